use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::bundle::{self, Bundle, Options};
use crate::fault::{Kind, Status};
use crate::judge::{Conditions, Judge};
use crate::program::{Program, Recipe, cargo, rustc};
use crate::text::count;
use crate::workspace::{CaseKind, Problem, Workspace};
use crate::{output, report};

#[derive(clap::Args)]
pub struct Args {
    /// The problem to bundle
    problem: String,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The edition that the judge compiles with [default: the crate's]
    #[arg(long, value_parser = ["2021", "2024"])]
    edition: Option<String>,
    /// Squeeze the libraries. Your own code stays as it is
    #[arg(long)]
    minify: bool,
    /// Fail if the file would be larger
    #[arg(long, value_name = "N")]
    max_bytes: Option<usize>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let problem = workspace.problem(&args.problem)?;
    args.output.as_deref().map_or(Ok(()), output::check_replaceable)?;
    let build = cargo::binaries(workspace, &[problem])?;
    build.program(problem)?;

    let edition = args.edition.as_deref().unwrap_or(problem.binary()?.edition.as_str());
    report::note(format_args!("Bundling {} for edition {edition}", problem.name));
    let progress = report::progress("pruning, round", None);
    let bundle = bundle::bundle(workspace, problem, &build, &Options { edition, minify: args.minify }, &progress)?;
    drop(progress);
    check_size(&bundle, args)?;
    let proof = prove(workspace, problem, &bundle.text, edition)?;

    match &args.output {
        Some(file) => output::write(file, &bundle.text)?,
        None => report::raw(&bundle.text)?,
    }
    let name = args.output.as_ref().map_or(problem.name.clone(), |file| file.display().to_string());
    let cached = if bundle.from_cache { " (from the cache)" } else { "" };
    report::note(format_args!("{name}: {} bytes{cached}; {proof}", bundle.text.len()));
    Ok(Status::Holds)
}

fn check_size(bundle: &Bundle, args: &Args) -> Result<()> {
    let size = bundle.text.len();
    let Some(limit) = args.max_bytes.filter(|&limit| size > limit) else { return Ok(()) };
    let shares: String =
        bundle.shares.iter().map(|(name, bytes)| format!("\n{bytes:>9}  {:>3}%  {name}", bytes * 100 / size)).collect();
    let advice = if args.minify { "" } else { "\nTry --minify." };
    Err(Kind::Unmet.error(format_args!("the bundle is {size} bytes, which is over {limit}:{shares}{advice}")))
}

/// Compiles the file as a judge would and runs the cases. Invalid ones are left out: a bundle takes leftovers.
fn prove(workspace: &Workspace, problem: &Problem, text: &str, edition: &str) -> Result<String> {
    let recipe = Recipe::native(rustc().args(["-O", "--edition", edition]), "main.rs", text);
    let folder = recipe.build(&workspace.cache("programs")?, "bundle.rs").context("the bundle does not compile")?;
    let mut cases = problem.cases()?;
    cases.retain(|case| case.kind != CaseKind::Invalid);
    if cases.is_empty() {
        return Ok("there are no cases, so only compiling was checked".to_owned());
    }
    let judge =
        Judge::new(workspace, problem, &Program::executable(&Recipe::executable_in(&folder)), Conditions::default())?;
    for (case, judgement) in cases.iter().zip(judge.cases(&cases, || {})?) {
        if let Some(failure) = judgement.failure {
            let (name, verdict, why) = (&case.name, judgement.verdict, failure.wrong.summary);
            let message =
                format!("the bundle gets {verdict} on {name}, so it was not written: {why}\n{}", failure.stderr_tail);
            return Err(Kind::Unmet.error(message.trim_end()));
        }
    }
    Ok(format!("it compiles with `rustc -O` and passes {}", count(cases.len(), "case")))
}
