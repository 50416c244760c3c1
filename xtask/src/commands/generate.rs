use anyhow::Result;
use problem_lab::protocol::Part;
use problem_lab::{Seeded, Size};

use crate::fault::Status;
use crate::lab::Lab;
use crate::report;
use crate::workspace::store::{self, IfTaken, NewCase};
use crate::workspace::{self, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem to generate for
    problem: String,
    /// The same seed and size give the same input everywhere
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// tiny, small, medium, large or max, within the statement; 10x or supported, past it
    #[arg(long, default_value = "small")]
    size: Size,
    /// Write the generated-SIZE-SEED cases to testdata, with the reference's answers
    #[arg(long, conflicts_with_all = ["seed", "size"])]
    testdata: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let problem = workspace.problem(&args.problem)?;
    if !args.testdata {
        let lab = Lab::start(workspace, problem, &[Part::Generator])?;
        report::raw(&lab.generate(Seeded { size: args.size, seed: args.seed })?)?;
        return Ok(Status::Holds);
    }
    let lab = Lab::start(workspace, problem, &[Part::Generator, Part::Reference])?;
    let case = |seeded: Seeded| {
        let input = lab.generate(seeded)?;
        Ok(NewCase::new(format_args!("generated-{}-{}", seeded.size, seeded.seed), &input, &lab.reference(&input)?))
    };
    let cases = lab.testdata()?.into_iter().map(case).collect::<Result<Vec<_>>>()?;
    let added = store::add(&problem.testdata, &cases, IfTaken::Refuse).inspect_err(|_| {
        report::note("note: after a change to the generator or the reference, delete the generated-* files first");
    })?;
    report::say(format_args!("{}: {added}", workspace::shown(&problem.testdata)));
    Ok(Status::Holds)
}
