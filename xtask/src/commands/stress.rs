use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use problem_lab::Size;
use problem_lab::hunt::{self, Budget, Hunt};
use serde_json::json;

use crate::fault::{Fault, Kind, Status};
use crate::judge::Judge;
use crate::options::{Format, Judging};
use crate::program::cargo;
use crate::stress::{Counterexample, Oracle, Stress};
use crate::text::{count, words};
use crate::workspace::store::{self, IfTaken, NewCase};
use crate::workspace::{self, Problem, Workspace};
use crate::{output, replay, report};

const MOST_REDUCE_SECONDS: u64 = 600;

#[derive(clap::Args)]
pub struct Args {
    /// The problem to test
    problem: String,
    #[command(flatten)]
    judging: Judging,
    /// Take the answers from this trusted program, and not from the lab
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Take the inputs from this program, which gets a seed as its argument. The shortest failure is kept
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after so many cases [default: 10000, unless --seconds is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop looking after so long [default: 15, unless --cases is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    seconds: Option<u64>,
    /// Make every case tiny, small, medium, large or max [default: a mix, from tiny up]
    #[arg(long, conflicts_with = "generator")]
    size: Option<Size>,
    /// Add the counterexample to the test data, with the reference's answer
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Status> {
    let mut json = json!({ "seed": args.seed, "cases_run": 0, "failure": null, "error": null });
    let status = stress(workspace, args, &mut json).unwrap_or_else(|error| {
        let fault = Fault::from(&error);
        report::error(&fault);
        json["error"] = json!(fault);
        fault.status()
    });
    if args.judging.format == Format::Json {
        report::json(&json)?;
    }
    Ok(status)
}

fn stress(workspace: &Workspace, args: &Args, json: &mut serde_json::Value) -> Result<Status> {
    let problem = workspace.problem(&args.problem)?;
    args.save.as_deref().map_or(Ok(()), store::check_name)?;
    let (Hunt { cases_run, failure }, time) = search(workspace, problem, args)?;
    json["cases_run"] = json!(cases_run);
    let (name, seed, human) = (&problem.name, args.seed, args.judging.format == Format::Human);
    let Some((input, Counterexample { judgement, expected, actual })) = failure else {
        if human {
            let (cases, seconds) = (count(cases_run as usize, "case"), time.as_secs_f64());
            report::say(format_args!("{name}: no counterexample in {cases} (seed {seed}, {seconds:.1} s)"));
            report::note("To look further, pass more --seconds or another --seed.");
        }
        return Ok(Status::Holds);
    };

    let file = workspace.cache("stress")?.join(format!("{name}-{}.in", output::checksum(&input)));
    fs::write(&file, &input)?;
    let (shown, actual) = (workspace::shown(&file), String::from_utf8_lossy(&actual));
    json["failure"] =
        json!({ "verdict": judgement.verdict, "input": input, "expected": expected, "actual": actual, "file": file });
    if human {
        report::say(format_args!("{name}: case {cases_run} of seed {seed} failed. The smallest failure found:"));
        let mut hints = vec![("kept in", shown.clone()), ("repeat", args.command())];
        hints.extend(replay::hint(problem, &shown).map(|command| ("watch", command)));
        report::stress::print(name, &judgement, [&input, &expected, &actual], &hints);
    }
    if let Some(case) = &args.save {
        let added = store::add(&problem.testdata, &[NewCase::new(case, &input, &expected)], IfTaken::Refuse)?;
        report::note(format_args!("{}: {added}", workspace::shown(&problem.testdata)));
    }
    Ok(Status::Failed)
}

fn search(workspace: &Workspace, problem: &Problem, args: &Args) -> Result<(Hunt<Counterexample>, Duration)> {
    if args.size.is_some_and(|size| !size.is_within_statement()) {
        return Err(Kind::Usage.error("stress keeps within the statement, so --size goes up to max"));
    }
    args.judging.warn_of_what_is_not_measured();
    let program = args.judging.users_program(workspace).unwrap_or_else(|| cargo::binary(workspace, problem))?;
    let oracle = &Oracle::new(workspace, problem, args.generator.as_deref(), args.reference.as_deref())?;
    let judge = &Judge::new(workspace, problem, &program, args.judging.conditions())?;
    let (start, progress) = (Instant::now(), &report::progress(&problem.name, None).with_message("cases"));
    let hunt = hunt::hunt(&Stress { oracle, judge, seed: args.seed, size: args.size, progress }, args.budget())?;
    hunt.failure.as_ref().map_or(Ok(()), |(input, _)| oracle.vouch_for(input))?;
    Ok((hunt, start.elapsed()))
}

impl Args {
    fn budget(&self) -> Budget {
        let budget = Budget { jobs: self.judging.conditions().jobs, ..Budget::default() };
        if self.cases.is_none() && self.seconds.is_none() {
            return budget;
        }
        let search_time = self.seconds.map_or(Duration::MAX, Duration::from_secs);
        // Whoever waits longer for a slow solution's failure will also wait for a smaller one.
        let reduce_time =
            budget.reduce_time.max(Duration::from_secs(self.seconds.unwrap_or(0).min(MOST_REDUCE_SECONDS)));
        Budget { cases: self.cases.unwrap_or(u64::MAX), search_time, reduce_time, ..budget }
    }

    fn command(&self) -> String {
        let path = |file: &Option<PathBuf>| file.as_ref().map(|file| file.display().to_string());
        let flags = words::flags([
            ("reference", path(&self.reference)),
            ("generator", path(&self.generator)),
            ("size", self.size.map(|size| size.to_string())),
            ("cases", self.cases.map(|cases| cases.to_string())),
            ("seconds", self.seconds.map(|seconds| seconds.to_string())),
        ]);
        format!("cargo xtask stress {}{}{flags} --seed {}", self.problem, self.judging.flags(), self.seed)
    }
}
