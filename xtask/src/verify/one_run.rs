//! One program on one input, with all that it prints.

use anyhow::{Context, Result};

use crate::judge::{Judge, Judgement};
use crate::oracle::Oracle;
use crate::process::Outcome;
use crate::program::Solution;

pub struct OneRun {
    pub outcome: Outcome,
    pub judgement: Judgement,
    /// Whether there was an answer to compare with. If not, a pass only means that it ended well.
    pub was_compared: bool,
    pub note: Option<String>,
}

/// With no `answer`, a reference is asked if there is one. The run is worth seeing even if that fails.
pub fn run(judge: &Judge, oracle: &Oracle, solution: &Solution, input: &str, answer: Option<String>) -> Result<OneRun> {
    let (answer, note) = match answer {
        Some(answer) => (Some(answer), None),
        None => match ask_the_reference(oracle, solution, input) {
            Ok((answer, caveat)) => (Some(answer), caveat),
            Err(error) => (None, Some(format!("There is no verdict: {error:#}"))),
        },
    };
    let (judgement, outcome) = match &answer {
        Some(answer) => judge.test(input, answer)?,
        None => judge.run(input)?,
    };
    Ok(OneRun { outcome, judgement, was_compared: answer.is_some(), note })
}

/// Its answer, and what must be said of where that comes from.
fn ask_the_reference(oracle: &Oracle, solution: &Solution, input: &str) -> Result<(String, Option<String>)> {
    let answered = oracle.answer_for(input, "the input", solution)?;
    let (answer, reference) = answered.context("the input has no answer, and the problem no reference")?;
    reference.check_that_it_has_printed()?;
    Ok((answer, reference.caveat()))
}
