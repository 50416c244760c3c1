//! How results are shown. Results go to standard output, and progress and notes to standard error.
//!
//! Colour only repeats what the words say, and `anstream` drops it off a terminal and under `NO_COLOR`.

pub mod failure;
pub mod stress;
pub mod verify;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;

use crate::fault::Fault;
use crate::text::visible;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// A line of result that may hold other people's text.
pub fn say(message: impl Display) {
    anstream::println!("{}", visible::block(&message.to_string()));
}

pub fn note(message: impl Display) {
    anstream::eprintln!("{}", visible::block(&message.to_string()));
}

pub fn error(fault: &Fault) {
    anstream::eprintln!("{BAD}error:{BAD:#} {}", visible::block(&fault.message));
}

pub fn json(value: &Value) -> Result<()> {
    // JSON leaves DEL and the C1 controls raw, and a terminal may obey them.
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    let text = value.to_string();
    let text = if text.contains(char::is_control) { text.chars().map(escape).collect() } else { text };
    raw(&(text + "\n"))
}

/// Exactly this text, for a file or a pipe. A reader that stops early is no error.
pub fn raw(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// A bar that shows only on a terminal, and is wiped when dropped. With no `len` it is a counter.
pub fn progress(label: &str, len: Option<usize>) -> ProgressBar {
    let (bar, template) = match len {
        Some(len) => (ProgressBar::new(len as u64), "{prefix} [{bar:30}] {pos}/{len} {msg}"),
        None => (ProgressBar::no_length(), "{prefix} {pos} {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> ");
    bar.with_style(style).with_prefix(visible::line(label)).with_finish(ProgressFinish::AndClear)
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub fn megabytes(kib: Option<u64>) -> String {
    kib.map_or("unknown".to_owned(), |kib| format!("{:.1} MB", kib as f64 / 1024.0))
}
