//! The command line.

use std::env;

use anyhow::Result;
use clap::Parser;
use serde_json::{Value, json};

use crate::commands::{list, verify};
use crate::fault::{Fault, Status};
use crate::workspace::Workspace;

/// A local judge for the problems under crates/.
///
/// Exit code: 0 if all holds, 1 if a solution or an input is at fault, 2 if it could not judge.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, after_help = "Example:\n  cargo xtask verify chess --solution my.cpp")]
pub enum Command {
    /// Judge the problems' binaries, or your own solution, on the test data
    #[command(
        after_help = "Examples:\n  cargo xtask verify\n  cargo xtask verify chess --solution my.cpp --case sample"
    )]
    Verify(verify::Args),
    /// Show each problem's title, limits and number of cases
    #[command(after_help = "Example:\n  cargo xtask list")]
    List,
}

impl Command {
    pub fn run(&self) -> Result<Status> {
        let workspace = &Workspace::find()?;
        match self {
            Self::Verify(args) => verify::run(workspace, args),
            Self::List => list::run(workspace),
        }
    }
}

/// The JSON of a command that ended with `fault`, if JSON was asked for.
///
/// This reads the raw arguments, since a script that got its flags wrong is owed JSON too.
pub fn json_of(fault: &Fault) -> Option<Value> {
    let args: Vec<_> = env::args_os().skip(1).collect();
    let asked =
        args.iter().any(|arg| arg == "--format=json") || args.windows(2).any(|pair| pair == ["--format", "json"]);
    asked.then(|| match args[0].to_str() {
        Some("stress") => json!({ "error": fault, "seed": null, "cases_run": 0, "failure": null }),
        _ => json!({ "error": fault, "passed": false, "problems": [] }),
    })
}
