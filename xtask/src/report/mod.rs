//! How results are shown. Results go to standard output, and progress, notes and errors to standard error.
//!
//! Colour only repeats what the words say, and `anstream` drops it off a terminal and under `NO_COLOR`.

pub mod bench;
pub mod explain;
mod failure;
mod progress;
pub mod replay;
pub mod scaffold;
pub mod stress;
pub mod verify;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, bail};
use serde::Serialize;

pub use progress::progress;

use crate::fault::Fault;
use crate::text::visible;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

static WRITE_ERROR: OnceLock<io::Error> = OnceLock::new();

/// Labelled commands to print under a failure.
pub type Hints = Vec<(&'static str, String)>;

/// A line of result that may hold other people's text.
pub fn say(message: impl Display) {
    styled(visible::block(message.to_string()));
}

/// A line of result whose text is safe already.
fn styled(line: impl Display) {
    remember(anstream::stdout().write_all(format!("{line}\n").as_bytes()));
}

/// Exactly this text, for a file or a pipe.
pub fn raw(text: &str) {
    remember(io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()));
}

pub fn json(report: &impl Serialize) {
    // JSON leaves DEL and the C1 controls raw, and a terminal may obey them.
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    match serde_json::to_string(report) {
        Ok(text) if text.contains(char::is_control) => raw(&(text.chars().map(escape).collect::<String>() + "\n")),
        Ok(text) => raw(&(text + "\n")),
        Err(error) => remember(Err(error.into())),
    }
}

pub fn note(message: impl Display) {
    to_standard_error(visible::block(message.to_string()));
}

pub fn error(fault: &Fault) {
    to_standard_error(format_args!("{BAD}error:{BAD:#} {}", visible::head_of_block(&fault.message)));
}

/// Call last: a result that could not be written is an error. A reader that stops early is none.
pub fn finish() -> Result<()> {
    match WRITE_ERROR.get() {
        Some(error) if error.kind() != ErrorKind::BrokenPipe => bail!("cannot write to standard output: {error}"),
        _ => Ok(()),
    }
}

fn is_closed() -> bool {
    WRITE_ERROR.get().is_some()
}

fn remember(written: io::Result<()>) {
    if let Err(error) = written {
        WRITE_ERROR.get_or_init(|| error);
    }
}

fn to_standard_error(line: impl Display) {
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{line}");
}

fn megabytes(kib: Option<u64>) -> String {
    kib.map_or("unknown".to_owned(), |kib| format!("{:.1} MB", kib as f64 / 1024.0))
}
