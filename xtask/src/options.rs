//! The flags that `verify` and `stress` share.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ValueEnum, value_parser};

use crate::judge::{self, Conditions};
use crate::process;
use crate::program::{self, Program};
use crate::report;
use crate::text::words;
use crate::workspace::{MEMORY_LIMITS_MB, TIME_LIMITS_MS, Workspace};

#[derive(clap::Args)]
pub struct Judging {
    /// Judge this .rs, .c, .cpp, .cc, .java, .py or .js file, or executable, and not the crate
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Judge this command, and not the crate. Quotes group words; there is no shell
    #[arg(long, value_name = "CMD", conflicts_with = "solution")]
    command: Option<String>,
    /// How many cases run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=64))]
    jobs: Option<u16>,
    /// CPU time for each case, with no allowance for the language [default: the problem's]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(TIME_LIMITS_MS))]
    time_limit: Option<u64>,
    /// Memory for each case [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(MEMORY_LIMITS_MB))]
    memory_limit: Option<u64>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "human")]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

impl Judging {
    /// Whether the problem's own binary is what is judged.
    pub fn judges_crate(&self) -> bool {
        self.solution.is_none() && self.command.is_none()
    }

    /// The program that `--solution` or `--command` names.
    pub fn users_program(&self, workspace: &Workspace) -> Option<Result<Program>> {
        let file = self.solution.as_ref().map(|file| program::from_file(workspace, file));
        file.or_else(|| self.command.as_deref().map(Program::from_command))
    }

    pub fn conditions(&self) -> Conditions {
        let jobs = self.jobs.map_or_else(judge::cores, usize::from);
        Conditions { jobs, time_limit_ms: self.time_limit, memory_limit_mb: self.memory_limit }
    }

    pub fn warn_of_what_is_not_measured(&self) {
        if !process::measures_resources() {
            report::note("note: here time is wall time, memory is not judged, and only the program itself is killed");
        }
    }

    /// The flags that decide a verdict, to put at the end of a command that repeats it.
    pub fn flags(&self) -> String {
        words::flags([
            ("solution", self.solution.as_ref().map(|file| file.display().to_string())),
            ("command", self.command.clone()),
            ("time-limit", self.time_limit.map(|limit| limit.to_string())),
            ("memory-limit", self.memory_limit.map(|limit| limit.to_string())),
        ])
    }
}
