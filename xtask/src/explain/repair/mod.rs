//! Looking for a small edit with which a solution passes every case, to point to its line.
//!
//! `editor` builds rounds of edits behind switches, and `trials` runs them. `climb` chooses which to try, `sifting` finds
//! what they do within what `patience` allows, and `proof` judges the winner from plain source, on the cases so far and on
//! the fresh ones that `screen` picks.

mod cases;
mod climb;
mod editor;
mod judged;
mod patience;
mod proof;
mod screen;
mod sifting;
#[cfg(test)]
mod tests;
mod trials;
mod wording;

use std::path::{Component, Path};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use self::cases::Supply;
use self::climb::Summit;
use self::editor::Editor;
use self::judged::Judged;
use self::proof::Proof;
use self::sifting::Sifter;
use self::trials::Trials;
use super::finding::CrashSite;
use super::{Evidence, Finding};
use crate::judge::Judge;
use crate::judge::habit::Habit;
use crate::oracle::Oracle;
use crate::process::{Invocation, Residents};
use crate::program::Source;
use crate::program::cargo::companion;
use crate::progress::Progress;
use crate::search::Request;
use crate::workspace::Workspace;

/// With fewer distinct cases, an edit could pass them all by luck.
const LEAST_CASES: usize = 50;
/// The search runs the shortest cases, and leaves the rest to the proof.
const SEARCHED_PERCENT: usize = 80;

/// What `explain` has learnt of a solution that fails.
pub struct Lead {
    /// It humours the solution's habits.
    pub(super) judge: Judge,
    pub(super) evidence: Evidence,
    /// Where it crashes, or does something undefined and runs on.
    pub(super) crash: Option<CrashSite>,
}

pub enum Outcome {
    Found(Box<Finding>),
    /// Why there is no finding, as a sentence.
    Nothing(String),
}

/// Whatever goes wrong here, the rest of the explanation stands.
pub fn search(workspace: &Workspace, request: &Request, lead: Lead, time: Duration, progress: &Progress) -> Outcome {
    try_to_search(workspace, request, lead, time, progress).unwrap_or_else(|error| {
        let cause = format!("{error:#}");
        Outcome::Nothing(format!(
            "No edit was searched for: {}.",
            cause.lines().next().unwrap_or_default().trim_end_matches('.')
        ))
    })
}

fn try_to_search(
    workspace: &Workspace,
    request: &Request,
    mut lead: Lead,
    time: Duration,
    progress: &Progress,
) -> Result<Outcome> {
    let problem = workspace.problem(&request.problem)?;
    let language = lead.judge.program.language;
    let (Some(switchable), Some(file)) = (language.switchable(), request.solution.file(problem)?) else {
        bail!("that takes a source file in C, C++, Java or Python");
    };
    let source = Source::read(workspace, &file)?;
    ensure!(lead.judge.habits().iter().all(|habit| can_be_humoured(habit, &source)), "mend its use of files first");

    let oracle = Oracle::new(workspace, problem, &request.helpers, progress)?.among(Residents::on());
    let mut supply = Supply::new(&oracle, request, lead.evidence.runs.iter().map(|run| &run.example))?;
    let parser = companion::EDITS
        .executable(workspace, progress)
        .context("the parser, which needs a C compiler, does not build")?;
    let deadline = Instant::now() + time;
    // Its compiler starts while the parser works.
    let builder = switchable.builder(&source)?;
    let editor = Editor::open(&Invocation::new(parser), language.name(), &source)?;
    let (source, editor, builder, judge) = (&source, &editor, &*builder, &lead.judge);
    thread::scope(|scope| {
        let trials = scope.spawn(|| Trials::new(editor, source, builder, judge));
        let began = Instant::now();
        let judged = Judged::gather(&mut lead.evidence, judge, &mut supply, progress)?;
        let (known, deadline) = (judged.for_the_proof(&lead.evidence)?, deadline + began.elapsed());

        let _stage = progress.stage("looking for a small edit that mends it, run", None);
        let slowest_run = judged::slowest_run(&lead.evidence);
        let mut proof = Proof {
            workspace,
            progress,
            source,
            judge,
            editor,
            builder,
            supply,
            known,
            slowest_run,
            rarity: judged.count() / judged.failures().max(1),
            fresh: 0,
            mended: None,
        };
        let fatal_crash = lead.crash.as_ref().filter(|crash| crash.is_fatal).map(|crash| crash.place.as_str());
        let found = |proof: &Proof, other_lines: &[usize]| {
            Ok(Outcome::Found(Box::new(wording::finding(proof, other_lines, &judged, fatal_crash)?)))
        };
        // Longer arrays may only move what is hit from outside one, as by an index below 0.
        if let Some(crash) = &lead.crash
            && climb::with_longer_arrays(&mut proof, &editor.longer_arrays()?)?
            && proof.passes_the_checks(&crash.input)?
        {
            return found(&proof, &[]);
        }

        let mut trials = trials.join().expect("no thread panicked")?;
        let mut sifter = Sifter::new(&mut trials, judged.for_the_search(), deadline, judge.jobs(), progress)?;
        ensure!(sifter.is_faithful()?, "built for that search, it does not fail as it does here");
        let (summit, tried) = (climb::climb(&mut sifter, &mut proof), sifter.tried.len());
        Ok(Outcome::Nothing(match summit {
            Ok(Summit::Mended { other_lines }) => return found(&proof, &other_lines),
            Ok(Summit::Exhausted) => wording::nothing(tried, None),
            Ok(Summit::OutOfTime) => wording::nothing(tried, Some(time)),
            Err(error) => format!("The search for an edit ended after {tried} were tried: {error:#}."),
        }))
    })
}

/// A trial has one folder, and its output is what it prints.
fn can_be_humoured(habit: &Habit, source: &Source) -> bool {
    match habit {
        Habit::ReadsFile(name) => {
            source.text.contains(name) && Path::new(name).components().all(|part| part != Component::ParentDir)
        }
        other => *other != Habit::WritesFile,
    }
}
