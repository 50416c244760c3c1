use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use problem_lab::protocol::Part;

use crate::fault::{Blame, Kind, Status};
use crate::lab::Lab;
use crate::replay::{self, Steps};
use crate::text::{count, saved};
use crate::workspace::{self, Problem, Workspace};
use crate::{output, report};

#[derive(clap::Args)]
pub struct Args {
    /// The problem whose solver to watch
    problem: String,
    /// The name of a case, an input file, or - for standard input
    #[arg(value_name = "CASE|FILE|-")]
    input: String,
    /// Only these steps, counted from 1 with both ends included: 3..8, 3.., ..8 or 3
    #[arg(long, value_name = "A..B", default_value = "..")]
    steps: Steps,
    /// Write a self-contained page that plays the steps
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let problem = workspace.problem(&args.problem)?;
    let title = problem.settings()?.title.unwrap_or(problem.name.clone());
    let input = read_input(problem, &args.input)?;
    args.html.as_deref().map_or(Ok(()), output::check_replaceable)?;
    let source = if args.input == "-" { "standard input" } else { &args.input };
    let recording = Lab::start(workspace, problem, &[Part::Frames])?.film(&input).context(source.to_owned())?;
    let steps = args.steps.within(recording.frames.len())?;
    match &args.html {
        Some(file) => {
            let page = replay::page(&title, source, recording, steps.clone())?;
            output::write(file, &output::sealed(&page, ("<!-- ", " -->")))?;
            report::say(format_args!(
                "Wrote {} ({}); open it in a browser",
                file.display(),
                count(steps.len(), "step")
            ));
        }
        None => replay::print(&recording, steps)?,
    }
    Ok(Status::Holds)
}

fn read_input(problem: &Problem, name: &str) -> Result<String> {
    if name == "-" {
        return saved::read_stdin();
    }
    // Broken test data is no reason to refuse a file.
    let is_file = Path::new(name).is_file();
    let cases = problem.cases().or_else(|error| if is_file { Ok(Vec::new()) } else { Err(error) })?;
    match cases.iter().find(|case| case.name == name) {
        Some(case) => case.read_input(),
        None if is_file => saved::read_input(name.as_ref()).blame(Kind::Usage),
        None => {
            let near = workspace::nearest(name, cases.iter().map(|case| case.name.as_str()));
            let hint = near.map_or(String::new(), |near| format!("; did you mean `{near}`?"));
            Err(Kind::Usage.error(format_args!("`{name}` is neither a case of {} nor a file{hint}", problem.name)))
        }
    }
}
