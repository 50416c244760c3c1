//! What `verify` comes to. As JSON, it is what `--format json` prints.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Serialize, Serializer};

use crate::fault::{Fault, Status};
use crate::judge::{Judge, Judgement, Verdict};
use crate::process::Limits;
use crate::text::milliseconds;
use crate::workspace::CaseKind;

#[derive(Serialize)]
pub struct Report {
    passed: bool,
    /// The first reason why it could not judge.
    error: Option<Fault>,
    problems: Vec<ProblemReport>,
}

pub struct ProblemReport {
    pub name: String,
    pub result: Result<Judged, Fault>,
}

pub struct Judged {
    /// How the program was built.
    pub label: Option<String>,
    pub limits: Limits,
    pub cases: Vec<CaseReport>,
    /// The cases after those, which were left out since it had failed already.
    pub not_run: usize,
    pub notes: Vec<String>,
}

pub struct CaseReport {
    pub name: String,
    pub kind: CaseKind,
    pub input: PathBuf,
    pub judgement: Judgement,
}

impl Report {
    pub(super) fn new(problems: Vec<ProblemReport>) -> Self {
        let mut faults = problems.iter().filter_map(|problem| problem.result.as_ref().err());
        let error = faults.find(|fault| fault.status() == Status::CannotJudge).cloned();
        Self { passed: problems.iter().all(|problem| problem.status() == Status::Holds), error, problems }
    }

    pub fn of_fault(fault: Fault) -> Self {
        Self { passed: false, error: Some(fault), problems: Vec::new() }
    }

    pub fn status(&self) -> Status {
        self.problems.iter().map(ProblemReport::status).max().unwrap_or(Status::CannotJudge)
    }
}

impl ProblemReport {
    pub(super) fn new(name: &str, judged: Result<Judged>) -> Self {
        Self { name: name.to_owned(), result: judged.map_err(|error| Fault::from(&error)) }
    }

    fn status(&self) -> Status {
        match &self.result {
            Ok(judged) => Status::holds_if(judged.failed().next().is_none()),
            Err(fault) => fault.status(),
        }
    }
}

impl Judged {
    pub(super) fn new(judge: &Judge, cases: Vec<CaseReport>) -> Self {
        Self { label: judge.program.label.clone(), limits: judge.limits(), cases, not_run: 0, notes: Vec::new() }
    }

    pub fn failed(&self) -> impl Iterator<Item = &CaseReport> {
        self.cases.iter().filter(|case| !case.judgement.passed())
    }
}

impl Serialize for ProblemReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            name: &'a str,
            error: Option<&'a Fault>,
            cases: &'a [CaseReport],
            not_run: usize,
            notes: &'a [String],
        }
        let json = match &self.result {
            Ok(Judged { cases, not_run, notes, .. }) => {
                Json { name: &self.name, error: None, cases, not_run: *not_run, notes }
            }
            Err(fault) => Json { name: &self.name, error: Some(fault), cases: &[], not_run: 0, notes: &[] },
        };
        json.serialize(serializer)
    }
}

impl Serialize for CaseReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            name: &'a str,
            verdict: Verdict,
            cpu_ms: Option<f64>,
            wall_ms: f64,
            peak_kib: Option<u64>,
            message: Option<&'a str>,
        }
        let Judgement { verdict, usage, .. } = self.judgement;
        let (cpu_ms, wall_ms) = (usage.cpu.map(milliseconds), milliseconds(usage.wall));
        let message = self.judgement.summary();
        Json { name: &self.name, verdict, cpu_ms, wall_ms, peak_kib: usage.peak_kib, message }.serialize(serializer)
    }
}
