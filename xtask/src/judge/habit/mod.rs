//! Habits from other judges and from debugging, which hide every other mistake.
//!
//! One is only believed once the program passes when it is humoured: when its file is there, say.

mod humour;

use std::collections::HashSet;

use anyhow::Result;

pub(super) use humour::run_humoured;
pub use humour::stays_inside;

use self::humour::{humoured_output, run};
use super::{Judge, Verdict};
use crate::workspace::Example;

const MOST_FILE_NAMES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Habit {
    ReadsFile(String),
    /// SWEA's `T`, before the input.
    ExpectsCaseCount,
    WritesFile,
    /// SWEA's `#1`, before the answer.
    PrintsCaseNumber,
    PrintsMore(AnswerAt),
}

/// Where the answer's lines are among the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerAt {
    End,
    Start,
    Anywhere,
}

/// The habits that a program has, and a case that it passes with them humoured.
pub struct Confirmed {
    pub habits: Vec<Habit>,
    pub case: String,
}

/// The string literals of a source that could be the name of a file. They are only candidates to try.
pub fn file_names(source: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for piece in source.split(['"', '\'', '`']) {
        let name = piece.replace("\\\\", "\\");
        let has_an_extension =
            [".txt", ".in", ".inp", ".out", ".dat"].iter().any(|end| name.to_lowercase().ends_with(end));
        if (has_an_extension || name == "input" || name == "in") && !name.contains('\n') && !names.contains(&name) {
            names.push(name);
        }
    }
    names.truncate(MOST_FILE_NAMES);
    names
}

/// The fewest habits that make most of `failing` pass, and all of `passing` still. `names` are files to try.
pub fn confirm(judge: &Judge, names: &[String], failing: &[Example], passing: &[Example]) -> Result<Option<Confirmed>> {
    let files = names.iter().filter(|name| stays_inside(name)).map(|name| Some(Habit::ReadsFile(name.clone())));
    for count in [None, Some(Habit::ExpectsCaseCount)] {
        for file in files.clone().chain([None]) {
            let on_input: Vec<Habit> = file.into_iter().chain(count.clone()).collect();
            if let Some(confirmed) = confirm_with(judge, &on_input, failing, passing)?
                && is_needed(judge, &confirmed, failing)?
            {
                return Ok(Some(confirmed));
            }
        }
    }
    Ok(None)
}

/// Runs each case once with the habits `on_input`, and tries those of the output on what that gave.
fn confirm_with(
    judge: &Judge,
    on_input: &[Habit],
    failing: &[Example],
    passing: &[Example],
) -> Result<Option<Confirmed>> {
    let mut runs = Vec::new();
    for example in failing.iter().chain(passing) {
        let (outcome, written) = run(&judge.job, on_input, example.input.as_bytes())?;
        if judge.abnormal_end(&outcome, &judge.job.limits).is_some_and(|(verdict, _)| verdict == Verdict::TLE) {
            return Ok(None);
        }
        runs.push((example, outcome, written));
    }
    let distinct_answers = failing.iter().map(|example| example.answer.trim()).collect::<HashSet<_>>().len();
    let mut more = vec![None, Some(AnswerAt::End), Some(AnswerAt::Start)];
    // One answer may well turn up among many numbers.
    more.extend((distinct_answers >= 3).then_some(Some(AnswerAt::Anywhere)));

    for at in more {
        for (file, number) in [(false, false), (false, true), (true, false), (true, true)] {
            let on_output = [
                file.then_some(Habit::WritesFile),
                number.then_some(Habit::PrintsCaseNumber),
                at.map(Habit::PrintsMore),
            ];
            let habits: Vec<Habit> = on_input.iter().cloned().chain(on_output.into_iter().flatten()).collect();
            let mut passes = Vec::new();
            for (example, outcome, written) in &runs {
                let output = humoured_output(&habits, outcome, written, &example.answer);
                passes.push(
                    outcome.succeeded() && judge.check.mismatch(&example.input, &example.answer, &output)?.is_none(),
                );
            }
            let (of_failing, of_passing) = passes.split_at(failing.len());
            let mended = of_failing.iter().filter(|&&passes| passes).count();
            if !habits.is_empty() && 2 * mended > failing.len() && !of_passing.contains(&false) {
                let first = of_failing.iter().position(|&passes| passes).unwrap_or(0);
                return Ok(Some(Confirmed { habits, case: failing[first].name.clone() }));
            }
        }
    }
    Ok(None)
}

/// A file that is there need not be read, and a `1` in front may give the right answer by luck.
fn is_needed(judge: &Judge, confirmed: &Confirmed, failing: &[Example]) -> Result<bool> {
    let example = failing.iter().find(|example| example.name == confirmed.case).expect("it is one of them");
    for habit in &confirmed.habits {
        let others: Vec<Habit> = confirmed.habits.iter().filter(|other| *other != habit).cloned().collect();
        let without = |input: &str| judge.humouring(others.clone()).test(input, &example.answer);
        let is_needed = match habit {
            Habit::ReadsFile(_) => !without(&example.input)?.0.passed(),
            Habit::ExpectsCaseCount => {
                let on_files: Vec<Habit> =
                    others.iter().filter(|other| !matches!(other, Habit::PrintsMore(_))).cloned().collect();
                let lines = |cases: usize| -> Result<usize> {
                    let input = format!("{cases}\n{}", example.input.repeat(cases));
                    let (outcome, written) = run(&judge.job, &on_files, input.as_bytes())?;
                    Ok(String::from_utf8_lossy(&humoured_output(&on_files, &outcome, &written, "")).lines().count())
                };
                lines(2)? > lines(1)?
            }
            _ => true,
        };
        if !is_needed {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Confirmed {
    /// What was seen, and what to do about it.
    pub fn sentences(&self) -> Vec<String> {
        let case = &self.case;
        let sentence = |habit: &Habit| match habit {
            Habit::ReadsFile(name) => {
                format!("It reads the file {name}, and passes {case} when that is there. A judge gives standard input.")
            }
            Habit::WritesFile => {
                format!("It writes to a file, which has the right answer to {case}. A judge reads standard output.")
            }
            Habit::ExpectsCaseCount => format!(
                "It expects a number of cases first, as on SWEA, and passes {case} when given one. This problem has none."
            ),
            Habit::PrintsCaseNumber => format!(
                "It prints `#1` before the answer, as on SWEA, and passes {case} without that. This problem wants none."
            ),
            Habit::PrintsMore(_) => format!(
                "It prints other lines too, and passes {case} without them. Debug prints belong on standard error."
            ),
        };
        self.habits.iter().map(sentence).collect()
    }
}
