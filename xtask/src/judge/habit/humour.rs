//! Running a program as if its habits were right.

use std::fs;
use std::path::{Component, Path};

use anyhow::Result;

use super::{AnswerAt, Habit};
use crate::files::{Scratch, saved};
use crate::process::{Job, Outcome};

/// It runs so far down in its scratch folder, so that `../input.txt` is in there too.
const DEPTH: [&str; 3] = ["a", "b", "c"];

/// The outcome of `job` with its habits humoured, and with the output that it then stands for.
pub fn run_humoured(job: &Job, habits: &[Habit], input: &[u8], answer: &str) -> Result<Outcome> {
    let (outcome, written) = run(job, habits, input)?;
    Ok(Outcome { stdout: humoured_output(habits, &outcome, &written, answer), ..outcome })
}

/// Also returns what it wrote to a file in its folder.
pub fn run(job: &Job, habits: &[Habit], input: &[u8]) -> Result<(Outcome, Vec<u8>)> {
    let scratch = Scratch::new()?;
    let folder = DEPTH.iter().fold(scratch.path().to_owned(), |folder, name| folder.join(name));
    fs::create_dir_all(&folder)?;
    let input = if habits.contains(&Habit::ExpectsCaseCount) { [b"1\n", input].concat() } else { input.to_owned() };
    let mut given = None;
    for habit in habits {
        if let Habit::ReadsFile(name) = habit {
            given = scratch.write(folder.join(name), &input).ok();
        }
    }
    let outcome = job.clone().in_folder(&folder).run(&input)?;
    let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let written = files.filter(|file| file.is_file() && Some(file) != given.as_ref()).min();
    Ok((outcome, written.and_then(|file| saved::read_bytes(&file).ok()).unwrap_or_default()))
}

pub fn humoured_output(habits: &[Habit], outcome: &Outcome, written: &[u8], answer: &str) -> Vec<u8> {
    let printed = if habits.contains(&Habit::WritesFile) { written } else { &outcome.stdout };
    let text = String::from_utf8_lossy(&saved::plain_output(printed)).into_owned();
    let mut lines: Vec<&str> = text.trim_end().lines().collect();
    if habits.contains(&Habit::PrintsCaseNumber)
        && let Some(at) = lines.iter().rposition(|line| line.split_whitespace().next() == Some("#1"))
    {
        lines[at] = lines[at].trim_start()["#1".len()..].trim_start();
        if lines[at].is_empty() {
            lines.remove(at);
        }
    }
    let wanted: Vec<&str> = answer.trim_end().lines().map(str::trim_end).collect();
    match habits.last() {
        Some(Habit::PrintsMore(_)) if wanted.is_empty() => {}
        Some(Habit::PrintsMore(AnswerAt::End)) => lines = lines.split_off(lines.len().saturating_sub(wanted.len())),
        Some(Habit::PrintsMore(AnswerAt::Start)) => lines.truncate(wanted.len()),
        Some(Habit::PrintsMore(AnswerAt::Anywhere)) => {
            let mut rest = lines.iter();
            if wanted.iter().all(|wanted| rest.any(|line| line.trim_end() == *wanted)) {
                lines = wanted;
            }
        }
        _ => {}
    }
    lines.iter().flat_map(|line| [line, "\n"]).collect::<String>().into_bytes()
}

/// Nothing is ever written outside the scratch folder.
pub fn stays_inside(name: &str) -> bool {
    let components = || Path::new(name).components();
    let is_relative = components().all(|part| !matches!(part, Component::RootDir | Component::Prefix(_)));
    is_relative && components().filter(|part| *part == Component::ParentDir).count() <= DEPTH.len()
}
