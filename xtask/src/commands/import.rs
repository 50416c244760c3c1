use std::path::PathBuf;

use anyhow::Result;

use crate::fault::Status;
use crate::workspace::Workspace;
use crate::{import, report, scaffold};

#[derive(clap::Args)]
pub struct Args {
    /// The problem to add the cases to
    problem: String,
    /// A folder of NAME.in with NAME.out or NAME.ans, a Kattis package, or a JSON or .prob file
    path: PathBuf,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let problem = workspace.problem(&args.problem)?;
    let added = scaffold::import_into(workspace, problem, &import::read(&args.path)?)?;
    report::say(format_args!("{}: {added}", problem.name));
    Ok(Status::Holds)
}
