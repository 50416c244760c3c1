//! Building the workspace's crates.
//!
//! After a compile error cargo leaves the old binary in place, so only what this build's messages name is run.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message, Target};

use super::Program;
use crate::fault::Kind;
use crate::process::{End, Job};
use crate::workspace::{self, Problem, Workspace};

const SECONDS: u64 = 1800;

/// What one run of cargo reported.
pub struct Build {
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    errors: Vec<CompilerMessage>,
    end: End,
}

/// Builds the problems' binaries in release. One that does not compile stops no other.
pub fn binaries(workspace: &Workspace, problems: &[&Problem]) -> Result<Build> {
    let packages = problems.iter().map(|problem| format!("--package={}", problem.package.id));
    let args: Vec<String> =
        ["--release", "--keep-going", "--bins"].map(String::from).into_iter().chain(packages).collect();
    Build::run(workspace, "build", &args)
}

pub fn binary(workspace: &Workspace, problem: &Problem) -> Result<Program> {
    binaries(workspace, &[problem])?.program(problem)
}

impl Build {
    pub fn run(workspace: &Workspace, subcommand: &str, args: &[String]) -> Result<Self> {
        let invocation = workspace::cargo().args([subcommand, "--message-format=json"]).args(args);
        let outcome =
            Job { shows_stderr: true, ..Job::tool(invocation, SECONDS).in_folder(&workspace.root) }.run(b"")?;
        let mut build = Self { artifacts: Vec::new(), scripts: Vec::new(), errors: Vec::new(), end: outcome.end };
        for message in Message::parse_stream(&outcome.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                Message::CompilerMessage(message) if message.message.level == DiagnosticLevel::Error => {
                    build.errors.push(message);
                }
                _ => {}
            }
        }
        Ok(build)
    }

    pub fn program(&self, problem: &Problem) -> Result<Program> {
        self.executable(problem, problem.binary()?).map(|path| Program::executable(&path))
    }

    pub fn executable(&self, problem: &Problem, target: &Target) -> Result<PathBuf> {
        let built = self.artifacts.iter().filter(|built| built.package_id == problem.package.id);
        let mut executables =
            built.filter(|built| built.target.name == target.name && built.target.kind == target.kind);
        executables.find_map(|built| built.executable.clone()).map(Into::into).ok_or_else(|| self.failure(problem))
    }

    fn failure(&self, problem: &Problem) -> anyhow::Error {
        let own = |error: &&CompilerMessage| error.package_id == problem.package.id;
        let in_a_library = |error: &&CompilerMessage| error.target.is_lib();
        let rendered = |filter: &dyn Fn(&&CompilerMessage) -> bool| -> String {
            self.errors.iter().filter(filter).filter_map(|error| error.message.rendered.as_deref()).collect()
        };
        match [rendered(&own), rendered(&in_a_library)].into_iter().find(|message| !message.is_empty()) {
            Some(message) => Kind::Compile.error(message.trim_end()),
            None => anyhow!("cargo {} and did not build {}; its message is above", self.end, problem.name),
        }
    }
}
