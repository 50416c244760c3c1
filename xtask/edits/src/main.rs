//! Parses a solution, and writes the small edits that might mend it. It runs nothing.
//!
//! xtask sends a [`Solution`] as a line of JSON, and then [`Request`]s. Each gets a line with [`MARK`] and JSON.

mod arrays;
mod edit;
mod kinds;
mod macros;
mod outline;
mod rounds;
mod scope;
mod switched;
mod syntax;
mod tree;

use std::io;

use serde::{Deserialize, Serialize};

use self::outline::Outline;
use self::rounds::Rounds;
use self::syntax::{Language, Source};

const MARK: &str = "\u{1e}edits ";

/// It is answered with `null`, or with the line that cannot be read.
#[derive(Deserialize)]
struct Solution {
    language: Language,
    text: String,
}

/// An edit is known by its number, and a lower one is simpler.
#[derive(Deserialize)]
enum Request {
    /// A [`rounds::Round`] with more edits than the last, or `null` if there are no more.
    Widen,
    /// That round again, without whatever is on these lines of it, which the compiler has rejected.
    Reject(Vec<usize>),
    /// The numbers of the edits that make [`arrays::longer`]. They are in no round.
    LongerArrays,
    /// An [`edit::Written`] for each of these.
    Write(Vec<usize>),
}

fn main() -> io::Result<()> {
    let mut lines = io::stdin().lines();
    let Some(first) = lines.next() else { return Ok(()) };
    let Solution { language, text } = serde_json::from_str(&first?)?;
    let source = Source::parse(language, text);
    reply(&source.unreadable_line())?;

    let outline = Outline::of(&source);
    let mut edits = kinds::all_edits(&outline);
    let switchable = edits.len();
    edits.extend(arrays::longer(&source));
    let mut rounds = Rounds::new(&outline, &edits[..switchable]);
    for line in lines {
        match serde_json::from_str(&line?)? {
            Request::Widen => reply(&rounds.widen())?,
            Request::Reject(lines) => reply(&rounds.reject(&lines))?,
            Request::LongerArrays => reply(&Vec::from_iter(switchable..edits.len()))?,
            Request::Write(numbers) => reply(&Vec::from_iter(numbers.iter().map(|&at| edits[at].written(&outline))))?,
        }
    }
    Ok(())
}

fn reply(value: &impl Serialize) -> io::Result<()> {
    println!("{MARK}{}", serde_json::to_string(value)?);
    Ok(())
}
