use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::fault::{Blame, Kind, Status};
use crate::report;
use crate::text::saved;
use crate::workspace::store::{self, IfTaken, NewCase};
use crate::workspace::{self, Workspace};

const SEPARATOR: &str = "---";

#[derive(clap::Args)]
pub struct Args {
    /// The problem to add the case to
    problem: String,
    /// The case's name, such as sample-1
    name: String,
    /// Read the input from this file, in place of pasting
    #[arg(long, value_name = "FILE", requires = "answer")]
    input: Option<PathBuf>,
    /// Read the answer from this file
    #[arg(long, value_name = "FILE", requires = "input")]
    answer: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let problem = workspace.problem(&args.problem)?;
    store::check_name(&args.name)?;
    let [input, answer] = match args.input.as_ref().zip(args.answer.as_ref()) {
        Some((input, answer)) => {
            [saved::read_text(input), saved::read_text(answer)].map(|text| text.blame(Kind::Usage))
        }
        None if io::stdin().is_terminal() => ["input", "answer"].map(paste),
        None => split(&saved::read_stdin()?)?.map(Ok),
    };
    let (input, answer) = (input?, answer?);
    if answer.trim().is_empty() && args.answer.is_none() {
        return Err(Kind::Usage.error("the answer is empty; nothing was added"));
    }
    let added = store::add(&problem.testdata, &[NewCase::new(&args.name, &input, &answer)], IfTaken::Refuse)?;
    report::say(format_args!("{}: {added}", workspace::shown(&problem.testdata)));
    Ok(Status::Holds)
}

fn paste(what: &str) -> Result<String> {
    report::note(format_args!("Paste the {what}, then type {SEPARATOR} on a line of its own:"));
    let lines = io::stdin().lines().take_while(|line| !line.as_ref().is_ok_and(|line| line.trim() == SEPARATOR));
    lines.map(|line| Ok(line? + "\n")).collect::<io::Result<_>>().with_context(|| format!("cannot read the {what}"))
}

/// A grid may have a row of `---` too, so more than one separator is refused and not guessed at.
fn split(text: &str) -> Result<[String; 2]> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    match lines.split(|line| line.trim() == SEPARATOR).collect::<Vec<_>>()[..] {
        [input, answer] => Ok([input.concat(), answer.concat()]),
        [input, answer, rest] if rest.concat().trim().is_empty() => Ok([input.concat(), answer.concat()]),
        _ => Err(Kind::Usage.error(format_args!(
            "expected the input, one line with {SEPARATOR}, and the answer; or pass --input FILE --answer FILE"
        ))),
    }
}
