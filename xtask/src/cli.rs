//! The command line.

use std::env;

use anyhow::Result;
use clap::Parser;
use serde_json::{Value, json};

use crate::commands::{bench, bundle, case, generate, import, lab, list, listen, new, stress, trace, validate, verify};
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
    /// Add a problem: a crate to fill in, and a folder for its cases
    #[command(
        after_help = "Examples:\n  cargo xtask new baby-shark\n  cargo xtask new baby-shark --from samples/ --lab"
    )]
    New(new::Args),
    /// Add a case by pasting its input, a line with ---, and its answer
    #[command(
        after_help = "Examples:\n  cargo xtask case chess mine\n  cargo xtask case chess mine --input in.txt --answer out.txt"
    )]
    Case(case::Args),
    /// Add the cases of a folder, a Competitive Companion JSON file or a CPH .prob file
    #[command(after_help = "Example:\n  cargo xtask import chess downloads/1986")]
    Import(import::Args),
    /// Make a crate for each problem that Competitive Companion sends
    #[command(after_help = "Example:\n  cargo xtask listen --port 10045")]
    Listen(listen::Args),
    /// Add a lab to a problem, for stress, generate, validate and trace
    #[command(after_help = "Example:\n  cargo xtask lab baby-shark")]
    Lab(lab::Args),
    /// Print one valid input, or write a problem's generated test data
    #[command(
        after_help = "Examples:\n  cargo xtask generate chess --seed 7 --size max\n  cargo xtask generate chess --testdata"
    )]
    Generate(generate::Args),
    /// Check inputs against the statement's bounds and line layout
    #[command(after_help = "Examples:\n  cargo xtask validate\n  cargo xtask validate chess my-input.txt")]
    Validate(validate::Args),
    /// Find a tiny input on which a solution is wrong
    #[command(
        after_help = "Examples:\n  cargo xtask stress chess --solution my.cpp\n  cargo xtask stress chess --reference slow.py --generator gen.py"
    )]
    Stress(stress::Args),
    /// Show the solver's steps on one input, here or as a page
    #[command(
        after_help = "Examples:\n  cargo xtask trace ward sample-1\n  cargo xtask trace battle-ground sample-3 --html replay.html"
    )]
    Trace(trace::Args),
    /// Write one .rs file to submit, with the libraries inlined and pruned
    #[command(
        after_help = "Examples:\n  cargo xtask bundle chess --output submit.rs\n  cargo xtask bundle chess --edition 2021 --minify --max-bytes 65536"
    )]
    Bundle(bundle::Args),
    /// Time each binary beside an empty program that reads the same input
    #[command(after_help = "Examples:\n  cargo xtask bench\n  cargo xtask bench chess --against my.cpp --static")]
    Bench(bench::Args),
}

impl Command {
    pub fn run(&self) -> Result<Status> {
        let workspace = &Workspace::find()?;
        match self {
            Self::Verify(args) => verify::run(workspace, args),
            Self::Bundle(args) => bundle::run(workspace, args),
            Self::Bench(args) => bench::run(workspace, args),
            Self::List => list::run(workspace),
            Self::New(args) => new::run(workspace, args),
            Self::Case(args) => case::run(workspace, args),
            Self::Import(args) => import::run(workspace, args),
            Self::Listen(args) => listen::run(workspace, args),
            Self::Lab(args) => lab::run(workspace, args),
            Self::Generate(args) => generate::run(workspace, args),
            Self::Validate(args) => validate::run(workspace, args),
            Self::Stress(args) => stress::run(workspace, args),
            Self::Trace(args) => trace::run(workspace, args),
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
