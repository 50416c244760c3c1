//! What a supervisor sends back for one run: its outputs piece by piece, and then how it ended.
//!
//! A piece is a byte that says what it is, its length in four bytes, and its content.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::os::fd::AsFd;

use crate::process::streams::Outputs;
use crate::process::{End, Usage};

/// Or else why it could not be run. It is sent as JSON, in the piece after those of the two [`Outputs`].
pub type Ending = Result<(End, Usage), String>;
const ENDING: usize = 2;

/// The supervisor's end. All of a small run goes in one write, which wakes xtask only once.
pub struct Relay(BufWriter<File>);

impl Relay {
    pub fn to_stdout() -> io::Result<Self> {
        Ok(Self(BufWriter::with_capacity(1 << 16, io::stdout().as_fd().try_clone_to_owned()?.into())))
    }

    pub fn send(&mut self, output: usize, content: &[u8]) -> io::Result<()> {
        self.0.write_all(&[output as u8])?;
        self.0.write_all(&(content.len() as u32).to_le_bytes())?;
        self.0.write_all(content)
    }

    pub fn finish(&mut self, ending: &Ending) -> io::Result<()> {
        self.send(ENDING, &serde_json::to_vec(ending)?)?;
        self.0.flush()
    }
}

pub fn receive(relayed: &mut impl Read) -> io::Result<(Outputs, Ending)> {
    let mut received = [Vec::new(), Vec::new(), Vec::new()];
    while received[ENDING].is_empty() {
        let mut header = [0; 5];
        relayed.read_exact(&mut header)?;
        let [which, len @ ..] = header;
        let mut content = vec![0; u32::from_le_bytes(len) as usize];
        relayed.read_exact(&mut content)?;
        received[usize::from(which)].extend_from_slice(&content);
    }
    let [stdout, stderr, ending] = received;
    Ok(([stdout, stderr], serde_json::from_slice(&ending)?))
}
