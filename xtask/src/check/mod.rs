//! Is the output right?

mod checker;
mod compare;
mod describe;
mod excerpt;
mod pieces;

use anyhow::Result;

pub use compare::Rule;
pub use excerpt::Excerpt;

use crate::process::Invocation;

pub enum Check {
    Rule(Rule),
    Program(Invocation),
}

/// Why an output is wrong. It is cropped already, so it stays small however large the output was.
#[derive(Clone, Debug)]
pub struct Wrong {
    pub summary: String,
    /// Expected, then actual.
    pub excerpts: Option<[Excerpt; 2]>,
}

impl Check {
    /// An error means that the checker failed, which says nothing about the output.
    pub fn find_fault(&self, input: &[u8], answer: &str, output: &[u8]) -> Result<Option<Wrong>> {
        match self {
            Self::Rule(rule) => Ok(rule.compare(answer.as_bytes(), output)),
            Self::Program(checker) => checker::ask(checker, input, answer, output),
        }
    }
}
