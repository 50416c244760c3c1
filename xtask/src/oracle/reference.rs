//! A program whose answers are trusted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::{Lab, output_of};
use crate::fault::{Blame, Kind};
use crate::judge::check::Check;
use crate::program::Program;
use crate::workspace::Problem;

pub struct Reference {
    origin: Origin,
    has_printed: AtomicBool,
}

pub(super) enum Origin {
    Lab(Arc<Lab>),
    Program(Program),
    OwnSolution(Program),
}

impl Reference {
    /// One that has given the samples' answers.
    pub(super) fn proven(origin: Origin, problem: &Problem, check: &Check) -> Result<Self> {
        let reference = Self { origin, has_printed: false.into() };
        for sample in problem.samples()? {
            let failure = || format!("the reference fails {} (it is {})", sample.name, reference.name());
            let answer = reference.answer(&sample.input).with_context(failure).blame(Kind::Reference)?;
            if let Some(mismatch) = check.mismatch(&sample.input, &sample.answer, answer.as_bytes())? {
                return Err(Kind::Reference.error(format_args!(
                    "{}: {}; it or that answer is wrong",
                    failure(),
                    mismatch.summary
                )));
            }
        }
        Ok(reference)
    }

    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Lab(_) => "the lab's reference".to_owned(),
            Origin::Program(program) => format!("the reference {}", program.name),
            Origin::OwnSolution(program) => format!("the problem's own solution ({})", program.name),
        }
    }

    /// What a report must say of where its answers come from.
    pub fn caveat(&self) -> Option<String> {
        let is_own = matches!(self.origin, Origin::OwnSolution(_));
        let name = self.name();
        is_own.then(|| {
            format!("There is no other reference, so the answers come from {name}, which may be wrong itself.")
        })
    }

    pub fn answer(&self, input: &str) -> Result<String> {
        let answer = match &self.origin {
            Origin::Lab(lab) => lab.reference(input),
            Origin::Program(program) => output_of(program.as_helper(), input, "the reference"),
            Origin::OwnSolution(program) => output_of(program.as_helper(), input, &self.name()),
        };
        let answer = answer.blame(Kind::Reference)?;
        self.has_printed.fetch_or(!answer.trim().is_empty(), Relaxed);
        Ok(answer)
    }

    /// One of its answers so far must have been more than nothing.
    pub fn check_that_it_has_printed(&self) -> Result<()> {
        if self.has_printed.load(Relaxed) {
            return Ok(());
        }
        Err(Kind::Reference.error(format_args!("{} prints nothing; does it read or write a file?", self.name())))
    }
}
