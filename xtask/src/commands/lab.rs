use anyhow::Result;

use crate::fault::Status;
use crate::workspace::{self, Workspace};
use crate::{report, scaffold};

#[derive(clap::Args)]
pub struct Args {
    /// The problem to add a lab to
    problem: String,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let source = workspace::shown(&scaffold::add_lab(workspace, workspace.problem(&args.problem)?)?);
    let next = format!("write its generator and its reference, then run `cargo xtask stress {}`", args.problem);
    report::say(format_args!("Made {source}\nNext: {next}"));
    Ok(Status::Holds)
}
