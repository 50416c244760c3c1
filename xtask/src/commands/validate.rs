use std::path::PathBuf;

use anyhow::Result;
use problem_lab::protocol::Part;

use crate::fault::{Blame, Fault, Kind, Status};
use crate::lab::Lab;
use crate::report;
use crate::text::{count, saved};
use crate::workspace::{self, CaseKind, Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem whose statement applies [default: every problem that has a lab]
    problem: Option<String>,
    /// The inputs to check [default: the problem's ordinary cases]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let mut statuses = Vec::new();
    for problem in workspace.select(args.problem.as_slice())? {
        if problem.lab().is_none() && args.problem.is_none() {
            report::say(format_args!("{}: not checked, since it has no lab", problem.name));
            continue;
        }
        statuses.push(validate(workspace, problem, &args.files).unwrap_or_else(|error| {
            report::error(&Fault::from(&error));
            Status::CannotJudge
        }));
    }
    statuses.into_iter().max().ok_or_else(|| Kind::Lab.error("no problem has a lab, so nothing was checked"))
}

fn validate(workspace: &Workspace, problem: &Problem, files: &[PathBuf]) -> Result<Status> {
    let mut files = files.to_vec();
    if files.is_empty() {
        files
            .extend(problem.cases()?.into_iter().filter(|case| case.kind == CaseKind::Ordinary).map(|case| case.input));
    }
    if files.is_empty() {
        return Err(problem.no_cases());
    }
    let lab = Lab::start(workspace, problem, &[Part::Bounds])?;
    let (mut invalid, mut layout_unchecked) = (0, false);
    for file in &files {
        let text = saved::decode(saved::read_bytes(file)?).blame(Kind::InvalidInput);
        match text.and_then(|text| lab.validate(&saved::clean(text))) {
            Ok(layout_checked) => layout_unchecked |= !layout_checked,
            Err(error) if Fault::from(&error).kind == Kind::InvalidInput => {
                report::say(format_args!("{}: {error}", workspace::shown(file)));
                invalid += 1;
            }
            Err(error) => return Err(error),
        }
    }
    let caveat =
        if layout_unchecked { "; line breaks were not checked, since `parse` never calls `end_line`" } else { "" };
    report::say(format_args!(
        "{}: {} of {} valid{caveat}",
        problem.name,
        files.len() - invalid,
        count(files.len(), "input")
    ));
    Ok(Status::holds_if(invalid == 0))
}
