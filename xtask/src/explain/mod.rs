//! Why a solution fails. Every finding is something that was measured, and is worded as that.
//!
//! Each kind of finding has a module that looks at the [`Evidence`] and returns what it is sure of.

mod evidence;
mod habits;
mod rules;
mod runtime;
mod steps;

use std::thread;

use anyhow::Result;
use serde::Serialize;

use self::evidence::Evidence;
use crate::oracle::Oracle;
use crate::progress::Progress;
use crate::stress::{self, Request, Rig};
use crate::workspace::{Problem, Workspace};

/// As JSON, it is `stress`'s report with one more key.
#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub stress: stress::Report,
    /// The most certain come first.
    pub findings: Vec<Finding>,
    /// The captions of the right run on the counterexample.
    #[serde(skip)]
    pub steps: Vec<String>,
}

#[derive(Serialize)]
pub struct Finding {
    pub kind: Kind,
    /// Of a known mistake.
    pub name: Option<String>,
    /// In the user's file.
    pub line: Option<usize>,
    pub message: String,
    /// That line's place and its text.
    #[serde(skip)]
    pub code: Option<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Runtime,
    Habit,
    Flaky,
    Mistake,
    Warning,
    Situation,
}

impl Finding {
    fn new(kind: Kind, message: String) -> Self {
        Self { kind, name: None, line: None, message, code: None }
    }
}

impl Report {
    pub fn without_findings(stress: stress::Report) -> Self {
        Self { stress, findings: Vec::new(), steps: Vec::new() }
    }
}

pub fn explain(workspace: &Workspace, request: &Request, progress: &Progress) -> Report {
    let (mut findings, mut steps) = (Vec::new(), Vec::new());
    let stress = stress::Report::of(request.seed, |report| {
        let problem = workspace.problem(&request.problem)?;
        let oracle = Oracle::new(workspace, problem, &request.helpers, progress)?;
        findings = investigate(workspace, problem, &oracle, request, progress, report)?;
        findings.sort_by_key(|finding| finding.kind);
        if let Some(found) = &report.failure
            && findings.iter().all(|finding| finding.kind != Kind::Habit)
        {
            steps = steps::that_matter(&oracle, &found.input);
        }
        Ok(())
    });
    Report { stress, findings, steps }
}

fn investigate(
    workspace: &Workspace,
    problem: &Problem,
    oracle: &Oracle,
    request: &Request,
    progress: &Progress,
    report: &mut stress::Report,
) -> Result<Vec<Finding>> {
    thread::scope(|scope| {
        // With sanitizers it compiles for seconds, so that goes on beside all the rest.
        let checked = scope.spawn(|| runtime::checked_build(workspace, problem, &request.solution));
        let rig = Rig::assemble(workspace, problem, oracle, request, progress)?;
        let mut evidence = Evidence::gather(problem, oracle, &rig)?;
        let start = evidence.start(&rig, request, report)?;
        stress::conclude(workspace, problem, &rig, request, start, report)?;

        let file = request.solution.file(problem)?;
        let (mut findings, habits) = habits::find(&rig, &evidence, file.as_deref(), report.failure.as_ref())?;
        // A habit hides everything else, so the rest is asked of the program with that set aside.
        let judge = rig.judge.humouring(habits.clone());
        if !habits.is_empty() {
            evidence.observe_again(&judge, progress)?;
        } else if let Some(found) = &report.failure {
            evidence.add_counterexample(found);
        }
        let opening = if habits.is_empty() { "" } else { "With that set aside: " };
        for finding in rules::find(oracle, &judge, &mut evidence, progress)? {
            findings.push(Finding { message: format!("{opening}{}", finding.message), ..finding });
        }

        let _stage = progress.stage("running it with checks", None);
        let checked = checked.join().expect("no thread panicked");
        let scene = runtime::Scene { workspace, problem, file: file.as_deref(), judge: &judge, evidence: &evidence };
        findings.extend(scene.find(checked, &mut report.notes)?);
        // Beside a mistake that accounts for every output, a warning is not the bug.
        if findings.iter().any(|finding| finding.kind == Kind::Mistake) {
            findings.retain(|finding| finding.kind != Kind::Warning);
        }
        Ok(findings)
    })
}
