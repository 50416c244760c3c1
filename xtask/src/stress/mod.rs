//! Looking for a small input on which a solution fails.

mod report;
mod rig;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use problem_lab::Size;
use problem_lab::hunt::{self, Budget, Found, Subject};
use problem_lab::protocol::Part;

pub use report::{Counterexample, Origin, Report};
pub use rig::{Failing, Rig, kept_output};

use self::rig::Pace;
use crate::fault::{Blame, Kind};
use crate::files::{self, saved, sealed};
use crate::judge::{Conditions, Verdict};
use crate::oracle::{Helpers, Oracle};
use crate::parallel;
use crate::program::Solution;
use crate::progress::Progress;
use crate::workspace::store::{self, IfTaken, NewCase};
use crate::workspace::{Example, Problem, Workspace};

/// A search of fewer cases is thin. By default it goes on until it has them, for up to this much longer.
const LEAST_CASES: u64 = 300;
const OVERTIME: Duration = Duration::from_secs(90);
const MOST_REDUCE_TIME: Duration = Duration::from_secs(600);

pub struct Request {
    pub problem: String,
    pub solution: Solution,
    pub conditions: Conditions,
    pub helpers: Helpers,
    pub seed: u64,
    pub cases: Option<u64>,
    pub seconds: Option<u64>,
    /// The size of every case, in place of the ramp.
    pub size: Option<Size>,
    /// An input to reduce, in place of a search.
    pub input: Option<PathBuf>,
    /// The name under which to add the counterexample to the test data.
    pub save: Option<String>,
}

/// Where a failure came from, and the failure.
pub type Start = (Origin, Found<Failing>);

pub fn stress(workspace: &Workspace, request: &Request, progress: &Progress) -> Report {
    Report::of(request.seed, |report| {
        let problem = workspace.problem(&request.problem)?;
        let oracle = Oracle::new(workspace, problem, &request.helpers, progress)?;
        let rig = Rig::assemble(workspace, problem, &oracle, request, progress)?;
        if rig.generator.is_none() && request.input.is_none() {
            return Err(oracle.lacks(Part::Generator));
        }
        if rig.reference.is_none() {
            return Err(oracle.lacks(Part::Reference));
        }
        let start = match &request.input {
            Some(file) => judge_file(&rig, file, report)?,
            None => match search(&rig, request, report)? {
                Some(start) => Some(start),
                None => first_committed_failure(&rig, problem)?,
            },
        };
        conclude(workspace, problem, &rig, request, start, report)
    })
}

/// Runs generated cases until one fails or the budget is spent.
pub fn search(rig: &Rig, request: &Request, report: &mut Report) -> Result<Option<Start>> {
    let (budget, began) = (request.budget(), Instant::now());
    let _stage = rig.progress.stage(format_args!("{}: case", request.problem), None);
    let (mut cases_run, mut found) = hunt::search(rig, 0..budget.cases, budget.search_time, budget.jobs)?;
    if found.is_none() && request.cases.is_none() && request.seconds.is_none() && cases_run < LEAST_CASES {
        (cases_run, found) = hunt::search(rig, cases_run..LEAST_CASES, OVERTIME, budget.jobs)?;
    }
    (report.cases_run, report.search_time) = (cases_run, began.elapsed());
    if found.is_none() {
        let distinct = rig.distinct_inputs() as u64;
        if distinct * 10 <= cases_run {
            report.notes.push(format!("The generator made only {distinct} distinct input(s). Does it use its seed?"));
        } else if cases_run < LEAST_CASES && cases_run < budget.cases {
            report.notes.push(format!("This search was thin: many mistakes need {LEAST_CASES} cases or more to show."));
        }
    }
    Ok(found.map(|found| (Origin::Generated, found)))
}

pub fn judge_file(rig: &Rig, file: &Path, report: &mut Report) -> Result<Option<Start>> {
    let (name, input) = (files::shown(file), saved::read_input(file).blame(Kind::Usage)?);
    if let Some(validator) = &rig.validator {
        validator.check_loosely(&input).context(name.clone())?;
    }
    report.cases_run = 1;
    Ok(rig.judge(&input)?.map(|failure| (Origin::File(name), Found { index: None, input, failure })))
}

/// The generator may not reach all that the test data has.
fn first_committed_failure(rig: &Rig, problem: &Problem) -> Result<Option<Start>> {
    let cases = problem.ordinary_cases()?;
    let _stage = rig.progress.stage("the test data", Some(cases.len()));
    let judge_case = |case: &_| {
        let Example { name, input, answer } = Example::read(case)?;
        let failure = rig.test(&input, answer)?;
        Ok(failure.map(|failure| (Origin::Case(name), Found { index: None, input, failure })))
    };
    Ok(parallel::map_until(&cases, rig.judge.jobs(), judge_case, (Option::is_some, 1))?.pop().flatten())
}

/// Reduces the failure, if there is one, keeps it, and completes the report.
pub fn conclude(
    workspace: &Workspace,
    problem: &Problem,
    rig: &Rig,
    request: &Request,
    start: Option<Start>,
    report: &mut Report,
) -> Result<()> {
    report.notes.extend(rig.reference.as_ref().and_then(|reference| reference.caveat()));
    let Some((origin, first)) = start else { return Ok(()) };
    report.notes.extend(rig.judge.program.caveat.clone());
    if matches!(origin, Origin::Generated | Origin::File(_)) {
        rig.check_that_the_reference_prints()?;
    }
    let (input, failing) = reduce(rig, first, request.budget(), &mut report.notes)?;
    let is_flaky = is_flaky(rig, &input, &failing)?;
    if is_flaky {
        report.notes.push("The solution gave different outputs for this input, so it may not fail every time.".into());
    }

    let file = workspace.cache("stress")?.join(format!("{}-{}.in", problem.name, sealed::checksum(&input)));
    files::write_whole(&file, &input)?;
    let found = report.failure.insert(Counterexample::new(origin, input, failing, file, is_flaky));
    if let Some(name) = &request.save {
        let added =
            store::add(&problem.testdata, &[NewCase::new(name, &found.input, &found.expected)], IfTaken::Refuse)?;
        rig.progress.note(format_args!("{}: {added}", files::shown(&problem.testdata)));
    }
    Ok(())
}

fn reduce(rig: &Rig, first: Found<Failing>, budget: Budget, notes: &mut Vec<String>) -> Result<(String, Failing)> {
    let _stage = rig.progress.stage("one failed; looking for a smaller one, run", None);
    let (first_input, first_failure) = (first.input.clone(), first.failure.clone());
    let is_a_time_out = first_failure.verdict() == Verdict::TLE;
    rig.set_pace(if is_a_time_out { Pace::Hurried } else { Pace::Usual });
    let began = Instant::now();
    let reduced = hunt::reduce(rig, first, budget);
    rig.set_pace(Pace::Usual);

    notes.extend(rig.why_it_was_not_reduced());
    if reduced.was_cut_short {
        let longer = MOST_REDUCE_TIME.min(budget.reduce_time * 6);
        let time_would_help = began.elapsed() >= budget.reduce_time && longer > budget.reduce_time;
        let advice = if time_would_help { format!("--seconds {}", longer.as_secs()) } else { "another --seed".into() };
        notes.push(format!("Reducing was cut short, so a smaller input may fail too. Try {advice}."));
    }
    if !is_a_time_out {
        return Ok((reduced.input, reduced.failure));
    }
    // It failed under a shorter limit, which proves nothing.
    if reduced.input != first_input {
        if let Some(failing) = rig.judge(&reduced.input)? {
            return Ok((reduced.input, failing));
        }
        notes.push("It is slow rather than stuck, so the input was left as large as it was.".into());
    }
    Ok((first_input, first_failure))
}

/// A time-out is not run again: it is slow to, and where it was stopped always varies.
fn is_flaky(rig: &Rig, input: &str, failing: &Failing) -> Result<bool> {
    if !matches!(failing.verdict(), Verdict::WA | Verdict::RE) {
        return Ok(false);
    }
    let again = parallel::map(&[(); 4], rig.judge.jobs(), |()| rig.test(input, failing.expected.clone()))?;
    Ok(again.iter().any(|other| other.as_ref().is_none_or(|other| other.actual != failing.actual)))
}

impl Request {
    /// A limit that is given alone lifts the other.
    fn budget(&self) -> Budget {
        let budget = Budget { jobs: self.conditions.jobs, ..Budget::default() };
        if self.cases.is_none() && self.seconds.is_none() {
            return budget;
        }
        let asked = self.seconds.map(Duration::from_secs);
        // Whoever waits longer for a slow solution's failure will also wait for a smaller one.
        let reduce_time = asked.unwrap_or_default().clamp(budget.reduce_time, MOST_REDUCE_TIME);
        Budget {
            cases: self.cases.unwrap_or(u64::MAX),
            search_time: asked.unwrap_or(Duration::MAX),
            reduce_time,
            ..budget
        }
    }
}
