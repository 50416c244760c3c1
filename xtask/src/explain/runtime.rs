//! Where a solution crashes, or does what its language leaves undefined. No verdict ever comes from this.

use std::path::Path;

use anyhow::Result;

use super::evidence::Run;
use super::{Evidence, Finding, Kind};
use crate::files::{self, saved};
use crate::judge::{Judge, Verdict};
use crate::parallel;
use crate::process::End;
use crate::program::cargo::{self, Profile};
use crate::program::language::{self, Crash};
use crate::program::{Program, Purpose, Solution};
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
                let mut findings = Vec::from_iter(self.first_crash(&judge, self.suspicious_runs())?);
                self.add_warnings(&judge.program, &mut findings);
                return Ok(findings);
            }
            Ok(None) => {}
            Err(error) => {
                let cause = error.to_string().lines().last().unwrap_or_default().to_owned();
                notes.push(format!("It did not build with checks, so undefined behaviour was not looked for: {cause}"));
            }
        }
        let crashed = self.evidence.failing().filter(|run| run.verdict == Verdict::RE);
        Ok(Vec::from_iter(self.first_crash(self.judge, crashed.take(2).collect())?))
    }

    /// In a program that passes, a warning is not the bug, and a path that is never taken does no harm.
    fn add_warnings(&self, checked: &Program, findings: &mut Vec<Finding>) {
        if !self.evidence.has_a_failure() {
            return;
        }
        let has_crashed = self.evidence.failing().any(|run| run.verdict != Verdict::WA);
        for (line, text) in &checked.warnings {
            let is_harmless = text.contains("control reaches end") && !has_crashed;
            let is_new = findings.iter().all(|finding| finding.line != Some(*line));
            if !is_harmless && is_new && findings.len() < MOST_WARNINGS {
                let warning = Finding::new(Kind::Warning, format!("The compiler warns: {text}"));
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

    fn first_crash(&self, judge: &Judge, runs: Vec<&Run>) -> Result<Option<Finding>> {
        let try_one = |run: &&Run| {
            let (_, outcome) = judge.run(&run.example.input)?;
            let stderr = String::from_utf8_lossy(&outcome.stderr);
            let crash = judge.program.language.crash(&stderr, &judge.program.name).filter(|_| !outcome.succeeded());
            Ok((crash, outcome.end == End::TooLong))
        };
        let ends_it = |(crash, timed_out): &(Option<Crash>, bool)| crash.is_some() || *timed_out;
        let tried = parallel::map_until(&runs, judge.jobs(), try_one, (ends_it, 2))?;
        let first = tried.into_iter().zip(runs).find_map(|((crash, _), run)| Some((crash?, run)));
        Ok(first.map(|(crash, run)| self.crash_finding(crash, run)))
    }

    fn crash_finding(&self, Crash { file, line, what }: Crash, run: &Run) -> Finding {
        let luck =
            if run.verdict == Verdict::AC { " It passes that case here, but on a judge it may not." } else { "" };
        let finding = Finding::new(Kind::Runtime, format!("On {}, {what}.{luck}", run.example.name));
        match line {
            Some(line) => self.at_line(&file, line, finding),
            None => finding,
        }
    }

    /// `name` is what the runtime calls the file. A line of anybody else's file is left out.
    fn at_line(&self, name: &str, line: usize, finding: Finding) -> Finding {
        let (path, is_the_users) = match self.file {
            Some(file) => (file.to_owned(), name == self.judge.program.name),
            None => (self.workspace.root.join(name), self.workspace.root.join(name).starts_with(&self.problem.folder)),
        };
        if is_the_users
            && let Ok(source) = saved::read_text(&path)
            && let Some(text) = line.checked_sub(1).and_then(|index| source.lines().nth(index))
        {
            let code = (format!("{}:{line}", files::shown(&path)), text.trim().to_owned());
            return Finding { line: Some(line), code: Some(code), ..finding };
        }
        finding
    }
}
