//! Where a solution crashes, or does what its language leaves undefined. No verdict ever comes from this.

use std::path::Path;

use anyhow::Result;

use super::evidence::Run;
use super::finding::CrashSite;
use super::{Evidence, Finding, FindingKind};
use crate::files::{self, saved};
use crate::judge::{Judge, Verdict};
use crate::parallel;
use crate::process::{End, Limits, usable_stack_mb};
use crate::program::cargo::{self, Profile};
use crate::program::language::{self, Crash, Overflow, Warning};
use crate::program::{Program, Purpose, Solution};
use crate::search;
use crate::workspace::{Problem, Workspace};

/// A checked build is slow to start, so it gets so many of the failing cases, and of the others.
const FAILING_TRIED: usize = 12;
const PASSING_TRIED: usize = 30;
const PASSING_TRIED_IF_NONE_FAILS: usize = 150;
const MOST_WARNINGS: usize = 3;

pub struct Scene<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    /// The solution's source, unless it is a crate or a command.
    pub file: Option<&'a Path>,
    pub judge: &'a Judge,
    pub evidence: &'a Evidence,
    /// The input that will be shown.
    pub shown: Option<&'a str>,
}

/// What one more run came to.
enum Tried {
    Clean,
    Crashed(Crash),
    /// A limit ended it, in this way.
    Stopped(String),
}

/// `None` for a language that always checks.
pub fn checked_build(workspace: &Workspace, problem: &Problem, solution: &Solution) -> Result<Option<Program>> {
    match solution.file(problem)? {
        Some(file) if language::of_file(&file).is_some_and(|language| language.has_a_checked_build()) => {
            Program::from_file(workspace, &file, Purpose::Checked).map(Some)
        }
        None if solution.is_crate(problem)? => cargo::binary(workspace, problem, Profile::Checked).map(Some),
        _ => Ok(None),
    }
}

impl Scene<'_> {
    pub fn find(&self, checked: Result<Option<Program>>, notes: &mut Vec<String>) -> Result<Vec<Finding>> {
        match checked {
            Ok(Some(program)) => {
                notes.extend(program.caveat.clone());
                let judge = self.judge.for_checking(program);
                let mut findings = Vec::from_iter(self.first_crash(&judge, self.suspicious_runs(), notes)?);
                self.add_warnings(&judge.program, &mut findings);
                return Ok(findings);
            }
            Ok(None) => {}
            Err(error) => {
                let cause = error.to_string().lines().last().unwrap_or_default().to_owned();
                notes.push(format!("It did not build with checks, so undefined behaviour was not looked for: {cause}"));
            }
        }
        let crashed = self.evidence.failing().filter(|run| run.may_have_crashed);
        Ok(Vec::from_iter(self.first_crash(self.judge, crashed.take(3).collect(), notes)?))
    }

    /// In a program that passes, a warning is not the bug, and a path that is never taken does no harm.
    fn add_warnings(&self, checked: &Program, findings: &mut Vec<Finding>) {
        if !self.evidence.has_a_failure() {
            return;
        }
        let has_crashed = self.evidence.failing().any(|run| run.verdict != Verdict::WA);
        for Warning { line, text, matters_only_in_a_crash } in &checked.warnings {
            let is_harmless = *matters_only_in_a_crash && !has_crashed;
            let is_new = findings.iter().all(|finding| finding.line != Some(*line));
            if !is_harmless && is_new && findings.len() < MOST_WARNINGS {
                let warning = Finding::new(FindingKind::Warning, format!("The compiler warns: {text}"));
                findings.push(self.at_line(&checked.name, *line, warning));
            }
        }
    }

    /// The failing ones, and then the others from the largest down, since those fill the arrays.
    fn suspicious_runs(&self) -> Vec<&Run> {
        let mut runs: Vec<&Run> = self.evidence.failing().take(FAILING_TRIED).collect();
        let mut passing: Vec<&Run> = self.evidence.passing().collect();
        passing.sort_by_key(|run| (!run.is_committed, usize::MAX - run.example.input.len()));
        passing.truncate(if runs.is_empty() { PASSING_TRIED_IF_NONE_FAILS } else { PASSING_TRIED });
        runs.extend(passing);
        runs
    }

    fn first_crash(&self, judge: &Judge, runs: Vec<&Run>, notes: &mut Vec<String>) -> Result<Option<Finding>> {
        let try_one = |run: &&Run| {
            // It would only use up the whole limit again.
            let judge = if run.verdict == Verdict::TLE { &judge.in_a_hurry(None) } else { judge };
            let (_, outcome) = judge.run(&run.example.input)?;
            let crash = judge.program.crash(&outcome).filter(|_| !outcome.succeeded() || run.verdict != Verdict::AC);
            Ok(match (crash, outcome.end) {
                (Some(crash), _) if self.is_only_the_checks_overflow(&crash, run) => {
                    Tried::Stopped("ran out of stack".into())
                }
                (Some(crash), _) => Tried::Crashed(crash),
                (None, end @ (End::TooLong | End::TooMuchMemory)) => Tried::Stopped(end.to_string()),
                (None, _) => Tried::Clean,
            })
        };
        let tried = parallel::map_until(&runs, judge.jobs(), try_one, (|tried| !matches!(tried, Tried::Clean), 2))?;
        let mut note = None;
        for (tried, run) in tried.into_iter().zip(runs) {
            match tried {
                Tried::Crashed(crash) => return Ok(Some(self.crash_finding(crash, run)?)),
                Tried::Stopped(how) if note.is_none() => {
                    let case = &run.example.name;
                    note =
                        Some(format!("With checks it {how} on {case}, so undefined behaviour may have gone unseen."));
                }
                _ => {}
            }
        }
        notes.extend(note);
        Ok(None)
    }

    /// A stack overflow counts only if the judged build ends as one would: with a crash, and much of its stack used.
    fn is_only_the_checks_overflow(&self, crash: &Crash, run: &Run) -> bool {
        let Limits { stack_mb, memory_mb, .. } = self.judge.limits();
        let room_kib = 1024 * usable_stack_mb(stack_mb).min(memory_mb.unwrap_or(stack_mb));
        match crash.overflow {
            None => false,
            Some(_) if !matches!(run.verdict, Verdict::RE | Verdict::MLE) => true,
            Some(Overflow::OneFrame) => false,
            Some(Overflow::Recursion) => run.usage.peak_kib.is_some_and(|peak| peak < room_kib / 2),
        }
    }

    fn crash_finding(&self, Crash { file, line, what, .. }: Crash, run: &Run) -> Result<Finding> {
        let luck =
            if run.verdict == Verdict::AC { " It passes that case here, but on a judge it may not." } else { "" };
        let is_apart = self.shown.is_some_and(|shown| shown != run.example.input) && self.judge.habits().is_empty();
        let apart =
            if is_apart { " That was not seen on the input below, so the two may be different bugs." } else { "" };
        let mut message = format!("On {}, {what}.{luck}{apart}", run.example.name);
        if !run.is_committed && self.shown != Some(&run.example.input) {
            let kept = search::keep(self.workspace, self.problem, &run.example.input)?;
            message += &format!(" The crash's input is in {}.", files::shown(&kept));
        }
        let mut finding = Finding::new(FindingKind::Runtime, message);
        if let Some(line) = line {
            finding = self.at_line(&file, line, finding);
        }
        if let Some((place, _)) = finding.code.first() {
            let (input, is_fatal) = (run.example.input.clone(), run.verdict == Verdict::RE);
            finding.crash = Some(CrashSite { place: place.clone(), input, is_fatal });
        }
        Ok(finding)
    }

    /// `name` is what the runtime calls the file. A line of anybody else's file is left out.
    pub fn at_line(&self, name: &str, line: usize, finding: Finding) -> Finding {
        let (path, is_the_users) = match self.file {
            Some(file) => (file.to_owned(), name == self.judge.program.name),
            None => (self.workspace.root.join(name), self.workspace.root.join(name).starts_with(&self.problem.folder)),
        };
        if is_the_users
            && let Ok(source) = saved::read_text(&path)
            && let Some(text) = line.checked_sub(1).and_then(|index| source.lines().nth(index))
        {
            let code = (format!("{}:{line}", files::shown(&path)), text.trim().to_owned());
            return Finding { line: Some(line), code: vec![code], ..finding };
        }
        finding
    }
}
