//! The two views of a lab's recording. Neither knows any problem.

mod html;
mod terminal;

use std::ops::Range;
use std::str::FromStr;

use anyhow::Result;

pub use html::page;
pub use terminal::print;

use crate::fault::Kind;
use crate::text::{count, words};
use crate::workspace::Problem;

/// `A..B`, counted from 1, with both ends included and either left out.
#[derive(Clone, Copy)]
pub struct Steps {
    first: usize,
    last: usize,
}

/// The command that replays a case or a file, if the problem has a lab to do it.
pub fn hint(problem: &Problem, input: &str) -> Option<String> {
    let end_of_flags = if input.starts_with('-') { "-- " } else { "" };
    problem.lab().map(|_| format!("cargo xtask trace {} {end_of_flags}{}", problem.name, words::quote(input)))
}

impl Steps {
    /// As indices into so many frames.
    pub fn within(self, frames: usize) -> Result<Range<usize>> {
        if self.first > frames {
            return Err(Kind::Usage.error(format_args!(
                "there is no step {}: the replay has {}",
                self.first,
                count(frames, "step")
            )));
        }
        Ok(self.first - 1..self.last.min(frames))
    }
}

impl FromStr for Steps {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let number = |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
        let steps = number(first, 1).zip(number(last, usize::MAX)).filter(|&(first, last)| 1 <= first && first <= last);
        steps.map(|(first, last)| Self { first, last }).ok_or("expected A..B, where 1 <= A <= B")
    }
}
