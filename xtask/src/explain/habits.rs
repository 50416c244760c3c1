//! A habit that hides everything else.

use std::path::Path;

use anyhow::Result;

use super::evidence::Run;
use super::{Evidence, Finding, Kind};
use crate::files::saved;
use crate::judge::habit::{self, Habit};
use crate::stress::{Counterexample, Rig};
use crate::workspace::{Example, cases};

const FAILING_TRIED: usize = 5;
const PASSING_TRIED: usize = 2;

/// The findings, and the habits to humour from here on. `file` is the solution's.
pub fn find(
    rig: &Rig,
    evidence: &Evidence,
    file: Option<&Path>,
    found: Option<&Counterexample>,
) -> Result<(Vec<Finding>, Vec<Habit>)> {
    let Some(found) = found else { return Ok(Default::default()) };
    if found.is_flaky {
        let causes = "a variable that is never set, the order of a hash table, or a random number";
        let message = format!("It gave different outputs for the same input. The usual causes are {causes}.");
        return Ok((vec![Finding::new(Kind::Flaky, message)], Vec::new()));
    }
    let mut failing = with_distinct_answers(evidence.failing(), FAILING_TRIED);
    if failing.is_empty() {
        failing.push(found.example());
    }
    let source = file.and_then(|file| saved::read_text(file).ok());
    let names = source.as_deref().map_or(vec!["input.txt".to_owned()], habit::file_names);
    let passing = with_distinct_answers(evidence.passing(), PASSING_TRIED);
    if let Some(confirmed) = habit::confirm(&rig.judge, &names, &failing, &passing)? {
        let findings = confirmed.sentences().into_iter().map(|sentence| Finding::new(Kind::Habit, sentence));
        return Ok((findings.collect(), confirmed.habits));
    }

    // A file somewhere on its author's disk cannot be put there, so that habit shows in another way.
    let outputs: Vec<_> = evidence.runs.iter().map(|run| &run.output).collect();
    let ignores_its_input =
        failing.len() >= 3 && outputs[0].is_some() && outputs.iter().all(|output| *output == outputs[0]);
    let finding = names.iter().find(|name| !habit::stays_inside(name) && ignores_its_input).map(|name| {
        let message = format!(
            "It prints the same for all {} inputs, and its source names the file {name}. A judge gives standard input.",
            outputs.len()
        );
        Finding::new(Kind::Habit, message)
    });
    Ok((finding.into_iter().collect(), Vec::new()))
}

/// Samples come first, since their names mean something to the user.
fn with_distinct_answers<'a>(runs: impl Iterator<Item = &'a Run>, most: usize) -> Vec<Example> {
    let mut runs: Vec<&Run> = runs.collect();
    runs.sort_by_key(|run| !cases::is_sample(&run.example.name));
    let mut chosen: Vec<Example> = Vec::new();
    for run in runs {
        if chosen.len() < most && chosen.iter().all(|other| other.answer != run.example.answer) {
            chosen.push(run.example.clone());
        }
    }
    chosen
}
