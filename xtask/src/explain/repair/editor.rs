//! `xtask/edits`, which parses the solution and writes its edits. Its `main.rs` has the protocol.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::files::Scratch;
use crate::process::{Invocation, Session};
use crate::program::language::{Builder, Switched};
use crate::program::{Program, Source};

const MARK: &str = "\u{1e}edits ";
const PATIENCE: Duration = Duration::from_secs(60);
const MEMORY_MB: u64 = 1024;
/// A compiler does not name every line that it rejects at once.
const MOST_BUILDS: usize = 8;

pub struct Editor(Mutex<Session>);

/// An edit, as a switched program has it.
#[derive(Deserialize)]
pub struct Candidate {
    /// The lower, the simpler.
    pub number: usize,
    pub line: usize,
    /// Each switch to set, and its value.
    pub switches: Vec<(usize, usize)>,
    /// It changes no run that enters none of these. Every run enters block 0.
    pub blocks: Vec<usize>,
}

/// One switched program, which lasts as long as its folder.
pub struct Round {
    pub program: Program,
    pub candidates: Vec<Candidate>,
    _folder: Scratch,
}

/// An edit in the user's own text.
#[derive(Deserialize)]
pub struct Written {
    pub line: usize,
    /// It completes "With ...".
    pub words: String,
    pub splices: Vec<(Range<usize>, String)>,
    /// Each with what was there, and what is.
    pub lines: Vec<(usize, String, String)>,
}

#[derive(Deserialize)]
struct Unbuilt {
    text: String,
    edits: Vec<Candidate>,
}

impl Editor {
    pub fn open(executable: &Invocation, language: &str, source: &Source) -> Result<Self> {
        let editor = Self(Session::start(executable, MEMORY_MB)?.into());
        match editor.ask::<Option<usize>>(&json!({ "language": language, "text": source.text }))? {
            Some(line) => bail!("the parser cannot read {} from line {line} on", source.name),
            None => Ok(editor),
        }
    }

    /// It has the edits of the round before it, and the next likeliest. `None` if there are no more.
    pub fn wider_round(&self, builder: &dyn Builder, source: &Source) -> Result<Option<Round>> {
        let Some(mut unbuilt) = self.ask::<Option<Unbuilt>>(&json!("Widen"))? else { return Ok(None) };
        let folder = Scratch::new()?;
        for _ in 0..MOST_BUILDS {
            match builder.switched(&unbuilt.text, folder.path())? {
                Switched::Built(program) => {
                    return Ok(Some(Round { program: *program, candidates: unbuilt.edits, _folder: folder }));
                }
                Switched::Rejected(lines) => match self.ask(&json!({ "Reject": lines }))? {
                    Some(without_those) => unbuilt = without_those,
                    None => break,
                },
            }
        }
        bail!("{} does not compile with the edits in it", source.name)
    }

    /// Edits that no round has. The first does all that the others do.
    pub fn longer_arrays(&self) -> Result<Vec<usize>> {
        self.ask(&json!("LongerArrays"))
    }

    pub fn write(&self, numbers: &[usize]) -> Result<Vec<Written>> {
        self.ask(&json!({ "Write": numbers }))
    }

    fn ask<T: DeserializeOwned>(&self, request: &Value) -> Result<T> {
        let reply = self.0.lock().expect("no thread panicked").ask(&request.to_string(), MARK, PATIENCE, |_| ());
        serde_json::from_slice(&reply.map_err(|ending| anyhow::anyhow!("the parser {ending}"))?)
            .context("cannot understand the parser")
    }
}
