use std::path::PathBuf;

use anyhow::Result;

use crate::fault::Status;
use crate::workspace::{self, Workspace};
use crate::{import, report, scaffold};

#[derive(clap::Args)]
pub struct Args {
    /// The crate's name, such as baby-shark or boj-16236
    name: String,
    /// Take cases and settings from a folder, a Competitive Companion JSON file or a CPH .prob file
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// Also make a lab, for stress
    #[arg(long)]
    lab: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let name = &args.name;
    let imported = args.from.as_deref().map(import::read).transpose()?.unwrap_or_default();
    let (folder, added) = scaffold::create(workspace, name, &imported, args.lab)?;
    let file = |name| workspace::shown(&folder.join(name));
    let has_cases = !imported.cases.is_empty();
    let cases = if has_cases { format!(" and {added}") } else { String::new() };
    report::say(format_args!("Made {}{cases}\nNext:", workspace::shown(&folder)));
    let steps = [
        (!has_cases).then(|| format!("paste a sample:  cargo xtask case {name} sample-1")),
        Some(format!("write `parse` and `solve` in {}", file("src/lib.rs"))),
        Some(format!("judge it:  cargo xtask verify {name}")),
        args.lab.then(|| format!("write the generator and the reference in {}", file("lab/main.rs"))),
        args.lab.then(|| format!("look for a counterexample:  cargo xtask stress {name}")),
    ];
    steps.iter().flatten().zip(1..).for_each(|(step, number)| report::say(format_args!("  {number}. {step}")));
    Ok(Status::Holds)
}
