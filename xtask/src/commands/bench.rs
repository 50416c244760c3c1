use std::path::PathBuf;

use anyhow::Result;
use problem_lab::protocol::Part;
use problem_lab::{Seeded, Size};

use crate::bench::{self, Timing};
use crate::fault::{Blame, Kind, Status};
use crate::judge::{Conditions, Judge};
use crate::lab::Lab;
use crate::process::Job;
use crate::program::cargo::{self, Build};
use crate::program::{self, Program};
use crate::report;
use crate::text::{saved, visible};
use crate::workspace::{CaseKind, Problem, Workspace};

const SECONDS_A_RUN: u64 = 60;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to time [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Also time this source file or executable. It may be given more than once
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// Use a generated input of this size (max, 10x, supported), and not the largest case
    #[arg(long)]
    size: Option<Size>,
    /// Also time the binary linked statically
    #[arg(long = "static")]
    link_statically: bool,
}

struct Workload {
    name: String,
    input: String,
    /// A generated input has none.
    answer: Option<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let problems = workspace.select(&args.problems)?;
    if problems.len() != 1 && !args.against.is_empty() {
        return Err(Kind::Usage.error("--against needs exactly one PROBLEM"));
    }
    let (floor, build) = (bench::floor(workspace)?, cargo::binaries(workspace, &problems)?);
    for problem in problems {
        let mut programs = vec![("floor".to_owned(), floor.clone()), (problem.name.clone(), build.program(problem)?)];
        if args.link_statically {
            programs.push((format!("{}, static", problem.name), static_binary(workspace, problem)?));
        }
        for file in &args.against {
            programs.push((file.display().to_string(), program::from_file(workspace, file)?));
        }
        let workload = workload(workspace, problem, args.size)?;
        check_answers(workspace, problem, &programs[1..], &workload)?;

        let jobs: Vec<_> =
            programs.into_iter().map(|(name, program)| (name, Job::tool(program.trusted(), SECONDS_A_RUN))).collect();
        let progress = report::progress(&format!("{}, round", problem.name), None);
        let timings = bench::time(&jobs, &workload.input, || progress.inc(1))?;
        drop(progress);
        report::say(format_args!(
            "{}: {} ({} bytes), {} runs each",
            problem.name,
            workload.name,
            workload.input.len(),
            timings[0].runs
        ));
        print_table(jobs.iter().map(|(name, _)| name), &timings);
    }
    Ok(Status::Holds)
}

/// In a target folder of its own, so that the usual binary stays as it is.
fn static_binary(workspace: &Workspace, problem: &Problem) -> Result<Program> {
    let args = [
        "--release".to_owned(),
        format!("--package={}", problem.package.id),
        format!("--bin={}", problem.binary()?.name),
        format!("--target-dir={}", workspace.cache("static")?.display()),
        "--".to_owned(),
        bench::STATIC_FLAG.to_owned(),
    ];
    Build::run(workspace, "rustc", &args)?.program(problem)
}

fn workload(workspace: &Workspace, problem: &Problem, size: Option<Size>) -> Result<Workload> {
    if let Some(size) = size {
        let input = Lab::start(workspace, problem, &[Part::Generator])?.generate(Seeded { size, seed: 1 })?;
        return Ok(Workload { name: format!("generated, size {size}"), input, answer: None });
    }
    let cases = problem.cases()?.into_iter().filter(|case| case.kind == CaseKind::Ordinary);
    // Bytes say little of a simulation's length, so a case that is called `largest` is taken at its word.
    let case = cases.max_by_key(|case| (case.name == "largest", case.input.metadata().map_or(0, |file| file.len())));
    let case = case.ok_or_else(|| problem.no_cases())?;
    let answer = case.answer.as_deref().map(saved::read_clean).transpose().blame(Kind::Data)?;
    Ok(Workload { input: case.read_input()?, name: case.name, answer })
}

/// A wrong program's time means nothing. With no answer to go by, the problem's own binary gives it.
fn check_answers(
    workspace: &Workspace,
    problem: &Problem,
    programs: &[(String, Program)],
    workload: &Workload,
) -> Result<()> {
    let conditions = Conditions { jobs: 1, time_limit_ms: Some(SECONDS_A_RUN * 1000), memory_limit_mb: Some(2048) };
    let (own_name, own) = &programs[0];
    let own_answer =
        || saved::decode(Job::tool(own.trusted(), SECONDS_A_RUN).run(workload.input.as_bytes())?.stdout_of(own_name)?);
    let answer = workload.answer.clone().map_or_else(own_answer, Ok).blame(Kind::Unmet)?;
    for (name, program) in programs {
        if let Some(failure) =
            Judge::new(workspace, problem, program, conditions)?.test(&workload.input, &answer)?.0.failure
        {
            return Err(Kind::Unmet.error(format_args!("{name} fails on {}: {}", workload.name, failure.wrong.summary)));
        }
    }
    Ok(())
}

fn print_table<'a>(names: impl Iterator<Item = &'a String>, timings: &[Timing]) {
    let mut rows = vec![["", "program", "median", "middle half", "peak memory", "x floor"].map(String::from).to_vec()];
    for (name, timing) in names.zip(timings) {
        let [low, median, high] = timing.quartiles.map(report::milliseconds);
        let ratio = timing.quartiles[1].div_duration_f64(timings[0].quartiles[1]);
        let times = [format!("{median:.3} ms"), format!("{low:.3} to {high:.3}")];
        rows.push(
            [
                &[String::new(), visible::line(name)][..],
                &times,
                &[report::megabytes(timing.peak_kib), format!("{ratio:.2}")],
            ]
            .concat(),
        );
    }
    report::say(visible::columns(&rows).join("\n"));
}
