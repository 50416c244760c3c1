use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use problem_lab::protocol::Part;
use serde_json::{Value, json};

use crate::fault::{Blame, Fault, Kind, Status};
use crate::judge::Judge;
use crate::lab::Lab;
use crate::options::{Format, Judging};
use crate::program::{Program, cargo};
use crate::report::verify::{Judged, ProblemReport};
use crate::text::{saved, words};
use crate::workspace::{self, Case, CaseKind, Problem, Workspace};
use crate::{replay, report};

#[derive(clap::Args)]
pub struct Args {
    /// The problems to judge [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the case of this name, or else those whose names contain it; * stands for anything
    #[arg(long, value_name = "PATTERN")]
    case: Option<String>,
    /// Judge this one input against the lab's reference
    #[arg(long, value_name = "FILE", conflicts_with = "case")]
    input: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
    /// Show every case, and every failure in full
    #[arg(short, long)]
    verbose: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    if args.problems.len() != 1 && (!args.judging.judges_crate() || args.input.is_some()) {
        return Err(Kind::Usage.error("--solution, --command and --input need exactly one PROBLEM"));
    }
    let plans = plan(workspace, args)?;
    args.judging.warn_of_what_is_not_measured();

    let ready: Vec<&Problem> = plans.iter().filter(|(_, cases)| cases.is_ok()).map(|&(problem, _)| problem).collect();
    let build =
        (args.judging.judges_crate() && !ready.is_empty()).then(|| cargo::binaries(workspace, &ready)).transpose()?;
    let name_width = plans.iter().map(|(problem, _)| problem.name.len()).max().unwrap_or(0);
    let mut reports = Vec::new();
    for (problem, cases) in plans {
        let result = cases.and_then(|cases| {
            let own = || build.as_ref().expect("the crates were built").program(problem);
            let program = args.judging.users_program(workspace).unwrap_or_else(own)?;
            judge(workspace, problem, program, &cases, args)
        });
        let report = ProblemReport { name: problem.name.clone(), result: result.map_err(|error| Fault::from(&error)) };
        if args.judging.format == Format::Human {
            report.print(name_width, args.verbose, &|case| hints(problem, case, args));
        }
        reports.push(report);
    }

    let status = reports.iter().map(ProblemReport::status).max().unwrap_or(Status::CannotJudge);
    if args.judging.format == Format::Json {
        let mut faults = reports.iter().filter_map(|report| report.result.as_ref().err());
        let error = faults.find(|fault| fault.status() == Status::CannotJudge);
        let problems: Value = reports.iter().map(ProblemReport::json).collect();
        report::json(&json!({ "passed": status == Status::Holds, "error": error, "problems": problems }))?;
    }
    Ok(status)
}

/// A problem with the cases to run, or with what is wrong with it.
type Plan<'a> = (&'a Problem, Result<Vec<Case>>);

fn plan<'a>(workspace: &'a Workspace, args: &Args) -> Result<Vec<Plan<'a>>> {
    if args.input.is_some() {
        return Ok(vec![(workspace.problem(&args.problems[0])?, Ok(Vec::new()))]);
    }
    let mut plans: Vec<_> = workspace.select(&args.problems)?.into_iter().map(|p| (p, cases(p, args))).collect();
    let unmatched = |cases: &Result<Vec<Case>>| cases.as_ref().is_ok_and(Vec::is_empty);
    // A problem that was asked for by name may not drop out unseen.
    let missed =
        plans.iter().find(|(_, cases)| unmatched(cases) && !args.problems.is_empty()).map(|&(problem, _)| problem);
    plans.retain(|(_, cases)| !unmatched(cases));
    if missed.is_some() || plans.is_empty() {
        let whose = missed.map_or(String::new(), |problem| format!(" of {}", problem.name));
        return Err(Kind::Usage.error(format_args!("no case{whose} matches `{}`", args.case.as_deref().unwrap_or("*"))));
    }
    Ok(plans)
}

fn cases(problem: &Problem, args: &Args) -> Result<Vec<Case>> {
    problem.settings()?;
    let mut cases = problem.cases()?;
    cases.retain(|case| case.kind == CaseKind::Ordinary || args.judging.judges_crate());
    match &args.case {
        Some(pattern) => Ok(workspace::matching(cases, pattern)),
        // A program that refuses everything would pass on invalid inputs alone.
        None if cases.iter().all(|case| case.kind == CaseKind::Invalid) => Err(problem.no_cases()),
        None => Ok(cases),
    }
}

fn judge(workspace: &Workspace, problem: &Problem, program: Program, cases: &[Case], args: &Args) -> Result<Judged> {
    let judge = Judge::new(workspace, problem, &program, args.judging.conditions())?.for_reporting(cases.len());
    let cases = if let Some(file) = &args.input {
        let (input, answer) = reference_case(workspace, problem, file, args)?;
        vec![(file.display().to_string(), judge.test(&input, &answer)?.0)]
    } else {
        let bar = report::progress(&problem.name, Some(cases.len()));
        cases.iter().map(|case| case.name.clone()).zip(judge.cases(cases, || bar.inc(1))?).collect()
    };
    Ok(Judged { language: program.language, limits: judge.limits(), cases })
}

/// The user's own input, and the reference's answer to it.
fn reference_case(workspace: &Workspace, problem: &Problem, file: &Path, args: &Args) -> Result<(String, String)> {
    let input = saved::read_input(file).blame(Kind::Usage)?;
    let lab = Lab::start(workspace, problem, &[Part::Reference])?;
    // Only the crate's own binary has promised to take more than the statement allows.
    let checked = if args.judging.judges_crate() { lab.check_supported(&input) } else { lab.check_valid(&input) };
    checked.with_context(|| file.display().to_string())?;
    let answer = lab.reference(&input)?;
    Ok((input, answer))
}

fn hints(problem: &Problem, case: &str, args: &Args) -> Vec<(&'static str, String)> {
    let (name, flags) = (&problem.name, args.judging.flags());
    let which = words::flag(if args.input.is_some() { "input" } else { "case" }, case);
    let repeat = ("repeat", format!("cargo xtask verify {name}{which}{flags}"));
    let watch = replay::hint(problem, case).filter(|_| !case.starts_with("invalid/"));
    [repeat].into_iter().chain(watch.map(|command| ("watch", command))).collect()
}
