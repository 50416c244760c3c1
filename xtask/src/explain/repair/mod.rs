//! Looking for a small edit with which a solution passes every case, to point to its line.
//!
//! `editor` builds rounds of edits behind switches, and `trials` runs them. `climb` chooses which to try, `sifting` finds
//! what they do, and `proof` judges the winner from plain source.

mod cases;
mod climb;
mod editor;
mod proof;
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
use self::proof::Proof;
use self::sifting::Sifter;
use self::trials::Trials;
use super::{Evidence, Finding};
use crate::judge::habit::Habit;
use crate::judge::{Judge, Verdict};
use crate::oracle::Oracle;
use crate::process::{Invocation, Residents};
use crate::program::Source;
use crate::program::cargo::companion;
use crate::progress::Progress;
use crate::search::Request;
use crate::workspace::{Example, Workspace};

/// With fewer distinct cases, an edit could pass them all by luck. It gets about so many more if it has fewer than that.
const LEAST_CASES: usize = 50;
const WANTED_CASES: usize = 200;
/// The search runs the shortest cases, and leaves the rest to the proof.
const SEARCHED_PERCENT: usize = 80;

/// What `explain` has learnt of a solution that fails.
pub struct Lead {
    /// It humours the solution's habits.
    pub(super) judge: Judge,
    pub(super) evidence: Evidence,
    /// Where it crashes, if it does.
    pub(super) crash: Option<String>,
    /// It does something undefined, even if it then runs on.
    pub(super) fails_its_checks: bool,
}

pub enum Outcome {
    Found(Finding),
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
        let judged = judged_cases(&mut lead.evidence, judge, &mut supply, progress)?;
        let deadline = deadline + began.elapsed();
        let mut known: Vec<Example> =
            judged.iter().map(|(case, _)| case.clone()).chain(lead.evidence.unjudged()).collect();
        ensure!(
            known.len() >= LEAST_CASES,
            "with only {} distinct cases, an edit could pass them all by luck",
            known.len()
        );
        known.sort_by_key(|case| case.input.len());

        let _stage = progress.stage("looking for a small edit that mends it, run", None);
        let (fresh, stock, mended) = Default::default();
        let mut proof =
            Proof { workspace, progress, source, judge, editor, builder, supply, known, fresh, stock, mended };
        let failing = judged.iter().filter(|(_, passes)| !passes).count();
        let found = |proof: &Proof, other_lines: &[usize]| {
            wording::finding(proof, other_lines, (judged.len(), failing), lead.crash.as_deref()).map(Outcome::Found)
        };
        if lead.fails_its_checks && climb::with_longer_arrays(&mut proof, &editor.longer_arrays()?)? {
            return found(&proof, &[]);
        }

        let mut trials = trials.join().expect("no thread panicked")?;
        let mut sifter = Sifter::new(&mut trials, searched_of(&judged), deadline, judge.jobs(), progress)?;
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

/// The distinct cases that it has been run on, the shortest first, and whether it passes each.
fn judged_cases(
    evidence: &mut Evidence,
    judge: &Judge,
    supply: &mut Supply,
    progress: &Progress,
) -> Result<Vec<(Example, bool)>> {
    let missing = WANTED_CASES.saturating_sub(evidence.runs.len());
    evidence.add_probes(supply.take(missing as u64)?.into_iter().map(|case| (case.input, case.answer)).collect());
    evidence.observe_probes(judge, progress)?;
    let mut judged: Vec<(Example, bool)> =
        evidence.runs.iter().map(|run| (run.example.clone(), run.verdict == Verdict::AC)).collect();
    judged.sort_by(|(a, _), (b, _)| (a.input.len(), &a.input).cmp(&(b.input.len(), &b.input)));
    judged.dedup_by(|(a, _), (b, _)| a.input == b.input);
    Ok(judged)
}

/// The shortest cases, and at least the shortest that fails.
fn searched_of(judged: &[(Example, bool)]) -> Vec<(Example, bool)> {
    let (short, long) = judged.split_at(judged.len() * SEARCHED_PERCENT / 100);
    let lacking = 8_usize.saturating_sub(short.iter().filter(|(_, passes)| !passes).count());
    short.iter().chain(long.iter().filter(|(_, passes)| !passes).take(lacking)).cloned().collect()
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
