//! A problem's lab, as one long-lived process. Its crash or hang becomes an error that says whose it was.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use problem_lab::protocol::{Part, REPLY_MARK, Request, Trouble};
use problem_lab::recording::Recording;
use problem_lab::{Choice, Drawn, Seeded};
use serde::de::DeserializeOwned;

use crate::fault::{Blame, Kind};
use crate::process::{Invocation, Session};
use crate::program::cargo::Build;
use crate::report;
use crate::text::visible;
use crate::workspace::{self, Problem, Workspace};

/// How long a reference or a generator may take for one input.
pub const PATIENCE_SECONDS: u64 = 20;
const TESTDATA_SECONDS: u64 = 600;
const STRAY_LINES_SHOWN: usize = 20;

pub struct Lab {
    session: Mutex<Session>,
    parts: Vec<Part>,
    /// Its source file, for messages.
    source: String,
    stray_lines: AtomicUsize,
}

impl Lab {
    /// Builds and starts the lab, which must have the `needed` parts.
    pub fn start(workspace: &Workspace, problem: &Problem, needed: &[Part]) -> Result<Self> {
        let name = &problem.name;
        let target = problem.lab().ok_or_else(|| {
            let part = needed.first().map_or(String::new(), |part| format!(", and so no {part}"));
            Kind::Lab.error(format_args!("{name} has no lab{part}; add one with `cargo xtask lab {name}`"))
        })?;
        let args = [
            "--profile=lab".to_owned(),
            format!("--package={}", problem.package.id),
            format!("--example={}", target.name),
        ];
        let executable = Build::run(workspace, "build", &args)?.executable(problem, target);
        let executable = executable.with_context(|| format!("cannot build the lab of {name}")).blame(Kind::Lab)?;
        let mut lab = Self {
            session: Mutex::new(Session::start(&Invocation::new(executable.display())).blame(Kind::Lab)?),
            parts: Vec::new(),
            source: workspace::shown(target.src_path.as_ref()),
            stray_lines: AtomicUsize::new(0),
        };
        lab.parts = lab.ask(&Request::Parts)?;
        needed.iter().find(|&&part| !lab.has(part)).map_or(Ok(()), |&part| Err(lab.missing(part)))?;
        Ok(lab)
    }

    pub fn has(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    pub fn generate(&self, seeded: Seeded) -> Result<String> {
        self.ask(&Request::Generate(seeded))
    }

    pub fn choices(&self, seeded: Seeded) -> Result<Vec<Choice>> {
        self.ask(&Request::Choices(seeded))
    }

    pub fn replay(&self, choices: Vec<Choice>) -> Result<Drawn> {
        self.ask(&Request::Replay(choices))
    }

    pub fn reference(&self, input: &str) -> Result<String> {
        self.ask(&Request::Reference(input.to_owned()))
    }

    /// Fails if the statement does not allow `input`. Returns whether the line layout was checked too.
    pub fn validate(&self, input: &str) -> Result<bool> {
        self.ask(&Request::Validate(input.to_owned()))
    }

    /// As [`validate`](Self::validate), as far as this lab can tell.
    pub fn check_valid(&self, input: &str) -> Result<()> {
        if self.has(Part::Bounds) { self.validate(input).map(drop) } else { self.check_supported(input) }
    }

    /// Fails if the solver's own parser refuses `input`.
    pub fn check_supported(&self, input: &str) -> Result<()> {
        if self.has(Part::Solver) { self.ask(&Request::Parse(input.to_owned())) } else { Ok(()) }
    }

    pub fn testdata(&self) -> Result<Vec<Seeded>> {
        self.ask(&Request::Testdata)
    }

    pub fn film(&self, input: &str) -> Result<Recording> {
        self.ask(&Request::Film(input.to_owned()))
    }

    fn ask<T: DeserializeOwned>(&self, request: &Request) -> Result<T> {
        let (kind, who) = match request {
            Request::Reference(_) => (Kind::Reference, "the reference"),
            Request::Generate(_) | Request::Choices(_) | Request::Replay(_) => (Kind::Generator, "the generator"),
            Request::Film(_) => (Kind::Lab, "the replay"),
            _ => (Kind::Lab, "the lab"),
        };
        let seconds = if matches!(request, Request::Testdata) { TESTDATA_SECONDS } else { PATIENCE_SECONDS };
        let request = serde_json::to_string(request)?;
        let mut session = self.session.lock().expect("no thread panicked");
        let reply = session.ask(&request, REPLY_MARK, Duration::from_secs(seconds), |line| self.show_stray(line));
        drop(session);
        let reply = reply.map_err(|ending| kind.error(format_args!("{who} in {} {ending}", self.source)))?;
        let reply: Result<T, Trouble> = serde_json::from_slice(&reply).context("cannot understand the lab's reply")?;
        reply.map_err(|trouble| match trouble {
            Trouble::Missing(part) => self.missing(part),
            Trouble::Invalid(reason) => Kind::InvalidInput.error(reason),
            Trouble::Failed(reason) => kind.error(format_args!("{who} failed: {}", visible::head(&reason, 30))),
        })
    }

    fn show_stray(&self, line: &[u8]) {
        match self.stray_lines.fetch_add(1, Relaxed) {
            ..STRAY_LINES_SHOWN => report::note(format_args!("lab: {}", visible::tail(line, 1))),
            STRAY_LINES_SHOWN => report::note("lab: (further output is not shown)"),
            _ => {}
        }
    }

    fn missing(&self, part: Part) -> anyhow::Error {
        let call = if part == Part::Solver { "Lab::new(parse, solve)".to_owned() } else { format!(".{part}(...)") };
        Kind::Lab.error(format_args!("the lab has no {part}; add `{call}` in {} (see docs/labs.md)", self.source))
    }
}
