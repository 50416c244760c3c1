//! A long-lived child that answers one line with another.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::interrupt::{self, OnInterrupt};
use super::{End, Invocation, Scratch, environment};
use crate::text::visible;

const REPLY_BYTES: u64 = 256 << 20;
/// How much else it may print for one request, and how many of those lines are kept to explain a crash.
const STRAY_BYTES: usize = 32 << 20;
const LAST_LINES: usize = 10;

pub struct Session {
    child: Child,
    /// Its standard output and standard error together.
    lines: Receiver<Vec<u8>>,
    /// Why it is gone, once it is.
    ended: Option<String>,
    cleanup: Option<OnInterrupt>,
    _folder: Scratch,
}

impl Session {
    pub fn start(invocation: &Invocation) -> Result<Self> {
        let (folder, (reader, writer)) = (Scratch::new()?, io::pipe()?);
        let mut command = invocation.command();
        environment::clear(&mut command);
        command.current_dir(folder.path()).stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn()?;

        let (sender, lines) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut reader = BufReader::new(reader);
            loop {
                let mut line = Vec::new();
                let read = reader.by_ref().take(REPLY_BYTES).read_until(b'\n', &mut line);
                if !matches!(read, Ok(1..)) || (line != b"\n" && sender.send(line).is_err()) {
                    break;
                }
            }
        });
        let id = child.id();
        let cleanup = Some(OnInterrupt::new(move || kill_group(id)));
        Ok(Self { child, lines, ended: None, cleanup, _folder: folder })
    }

    /// Sends `request`, and returns what follows `mark` on the next line that starts with it. Other lines go to
    /// `on_stray`. The text of an error continues a sentence about the child: "ran out of time".
    pub fn ask(
        &mut self,
        request: &str,
        mark: &str,
        time: Duration,
        mut on_stray: impl FnMut(&[u8]),
    ) -> Result<Vec<u8>> {
        if let Some(reason) = &self.ended {
            return Err(anyhow!("{reason}"));
        }
        let deadline = Instant::now() + time;
        // If it has gone, the end of its output says so below.
        let _ = self.child.stdin.as_mut().expect("it is piped").write_all(format!("{request}\n").as_bytes());
        let (mut stray_bytes, mut last_lines) = (0, VecDeque::new());
        let stopped_for = loop {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(mut line) if line.starts_with(mark.as_bytes()) => return Ok(line.split_off(mark.len())),
                Ok(line) if stray_bytes + line.len() > STRAY_BYTES => break Some(End::TooMuchOutput),
                Ok(line) if Instant::now() < deadline => {
                    stray_bytes += line.len();
                    on_stray(&line);
                    last_lines.push_back(line);
                    last_lines.drain(..last_lines.len().saturating_sub(LAST_LINES));
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => break Some(End::TooLong),
                Err(RecvTimeoutError::Disconnected) => break None,
            }
        };
        interrupt::wait_if_interrupted();
        let end = self.stop().map(|end| stopped_for.unwrap_or(end))?;
        let limit = if end == End::TooLong { format!(" ({} s)", time.as_secs()) } else { String::new() };
        let reason = format!("{end}{limit}\n{}", visible::tail(&Vec::from(last_lines).concat(), LAST_LINES));
        Err(anyhow!("{}", self.ended.insert(reason.trim_end().to_owned())))
    }

    fn stop(&mut self) -> io::Result<End> {
        // Once it is reaped, its id may be another process's.
        if self.cleanup.take().is_some() {
            kill_group(self.child.id());
        }
        self.child.kill()?;
        Ok(self.child.wait()?.into())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

#[cfg(unix)]
use super::unix::kill_group;

#[cfg(not(unix))]
fn kill_group(_leader: u32) {}
