//! Why a solution fails. Every finding is something that was measured, and is worded as that.
//!
//! Each kind of finding has a module that looks at the [`Evidence`] and returns what it is sure of.

mod evidence;
mod finding;
mod flaky;
mod habits;
mod loops;
pub mod repair;
mod rules;
mod runtime;
mod steps;

use std::thread;

use anyhow::Result;
use problem_lab::protocol::Told;
use serde::Serialize;

pub use finding::{Finding, FindingKind};

use self::evidence::Evidence;
use self::repair::Lead;
use crate::oracle::Oracle;
use crate::progress::Progress;
use crate::search::{self, Origin, Request, Rig};
use crate::workspace::Workspace;

/// As JSON, it is `stress`'s report with one more key.
#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub search: search::Report,
    /// The most certain come first.
    pub findings: Vec<Finding>,
    /// The captions of the right run on the counterexample.
    #[serde(skip)]
    pub steps: Told,
    /// What a search for an edit starts from, if there is a failure that no habit accounts for.
    #[serde(skip)]
    pub lead: Option<Lead>,
}

impl Report {
    pub fn without_findings(search: search::Report) -> Self {
        Self { search, findings: Vec::new(), steps: Told::default(), lead: None }
    }

    pub fn add(&mut self, outcome: repair::Outcome) {
        match outcome {
            repair::Outcome::Found(finding) => self.findings.push(*finding),
            repair::Outcome::Nothing(sentence) => self.search.notes.push(sentence),
        }
        self.findings.sort_by_key(|finding| finding.kind);
    }
}

pub fn explain(workspace: &Workspace, request: &Request, progress: &Progress) -> Report {
    let (mut findings, mut steps, mut lead) = (Vec::new(), Told::default(), None);
    let search = search::conduct(workspace, request, progress, |oracle, report| {
        (findings, steps, lead) = (Vec::new(), Told::default(), None);
        (findings, lead) = investigate(oracle, request, report)?;
        findings.sort_by_key(|finding| finding.kind);
        // The lab's frames are the crate's own steps, which are no guide when it is the one that fails.
        if let Some(found) = &report.failure
            && findings.iter().all(|finding| finding.kind != FindingKind::Habit)
            && !(request.solution.is_crate(oracle.problem)? && oracle.problem.lab().is_some())
        {
            steps = steps::that_matter(oracle, found, findings.iter_mut().find_map(|finding| finding.topic.take()));
        }
        Ok(())
    });
    Report { search, findings, steps, lead }
}

fn investigate(
    oracle: &Oracle,
    request: &Request,
    report: &mut search::Report,
) -> Result<(Vec<Finding>, Option<Lead>)> {
    let Oracle { workspace, problem, progress, .. } = *oracle;
    thread::scope(|scope| {
        // With sanitizers it compiles for seconds, so that goes on beside all the rest.
        let checked = scope.spawn(|| runtime::checked_build(workspace, problem, &request.solution));
        let rig = Rig::assemble(oracle, request)?;
        for lack in [rig.generator.as_ref().err(), rig.reference.as_ref().err()].into_iter().flatten() {
            report.notes.extend(lack.is_unfit.then(|| format!("Only the test data was run: {}", lack.fault)));
        }
        let mut evidence = Evidence::gather(oracle, &rig)?;
        rig.conclude(evidence.start(&rig, report)?, report)?;
        let found = report.failure.as_ref();
        if found.is_some_and(|found| matches!(found.origin, Origin::BeyondTheStatement(_))) {
            return Ok((Vec::new(), None));
        }

        let file = request.solution.file(problem)?;
        let (mut findings, mut judge, mut opening) = (Vec::new(), rig.judge.clone(), "");
        if let Some(confirmed) = habits::find(&rig, &evidence, file.as_deref(), found)? {
            // A habit hides everything else, so the rest is asked of the program with that set aside.
            findings.extend(confirmed.sentences.into_iter().map(|sentence| Finding::new(FindingKind::Habit, sentence)));
            (judge, opening) = (confirmed.judge, "With that set aside: ");
            evidence.observe_again(&judge, progress)?;
        } else {
            findings.extend(flaky::find(&judge, &evidence, found)?);
            if let Some(found) = found {
                evidence.add_counterexample(found);
            }
        }
        for finding in rules::find(oracle, &judge, &mut evidence, progress)? {
            findings.push(Finding { message: format!("{opening}{}", finding.message), ..finding });
        }

        let _stage = progress.stage("running it with checks", None);
        let checked = checked.join().expect("no thread panicked");
        let shown = found.map(|found| found.input.as_str());
        let scene =
            runtime::Scene { workspace, problem, file: file.as_deref(), judge: &judge, evidence: &evidence, shown };
        findings.extend(rig.residents.cold(|| scene.find(checked, &mut report.notes))?);
        if let Some(found) = found.filter(|_| findings.iter().all(|finding| finding.kind != FindingKind::Habit)) {
            findings.extend(loops::find(&scene, found, &mut report.notes)?);
        }
        // Beside a mistake that accounts for every output, a warning is not the bug.
        if findings.iter().any(|finding| finding.kind == FindingKind::Mistake) {
            findings.retain(|finding| finding.kind != FindingKind::Warning);
        }
        let crash = findings.iter().find_map(|finding| finding.crash.clone());
        let fails = report.failure.is_some() && evidence.has_a_failure();
        Ok((findings, fails.then_some(Lead { judge, evidence, crash })))
    })
}
