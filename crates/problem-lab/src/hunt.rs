//! The search behind `cargo xtask stress`: run cases until one fails, gather a few more failures like it, reduce
//! the smallest of them, and keep the best. Unless time runs out, the result does not depend on the jobs.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::reduce::{Trial, reduce, weight};
use crate::style::Random;
use crate::{Choice, Drawn, Seeded, Size};

/// After the first failure, up to so many more cases are run, for up to so many more failures.
const MORE_CASES: u64 = 500;
const MORE_FAILURES: usize = 20;
const FAILURES_TO_REDUCE: usize = 4;
const CANDIDATES: usize = 3000;

/// A solution, with the means to make inputs for it and to judge it.
pub trait Subject: Sync {
    /// What is known of a failure.
    type Failure: Send;
    /// Why it could not be judged.
    type Error: Send;

    /// The input of the case with this index.
    fn input(&self, index: u64) -> Result<String, Self::Error>;
    /// The choices behind that input. There are none if it cannot be reduced.
    fn choices(&self, index: u64) -> Result<Vec<Choice>, Self::Error>;
    /// The input that other choices make.
    fn replay(&self, choices: Vec<Choice>) -> Result<Drawn, Self::Error>;
    /// `None` if the solution is right on this input.
    fn judge(&self, input: &str) -> Result<Option<Self::Failure>, Self::Error>;
    /// A wrong answer must not be reduced into a crash, which may be another mistake.
    fn same_kind(a: &Self::Failure, b: &Self::Failure) -> bool;
    /// Called when the search is over and reducing begins.
    fn found(&self) {}
}

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The search ends after so many cases.
    pub cases: u64,
    /// It also ends after so long.
    pub search_time: Duration,
    /// The time after the first failure.
    pub reduce_time: Duration,
    /// How many cases run at once.
    pub jobs: usize,
}

/// What a hunt came to.
pub struct Hunt<F> {
    /// Up to and including the first that failed.
    pub cases_run: u64,
    /// The smallest failing input that was found, and how it fails.
    pub failure: Option<(String, F)>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { cases: 10_000, search_time: Duration::from_secs(15), reduce_time: Duration::from_secs(10), jobs: 1 }
    }
}

/// The case with this index in the hunt with this seed.
pub fn case(seed: u64, index: u64) -> Seeded {
    Seeded { size: Size::of_case(index), seed: Random(seed).next().wrapping_add(index) }
}

/// Looks for a small input on which `subject` fails.
pub fn hunt<S: Subject>(subject: &S, budget: Budget) -> Result<Hunt<S::Failure>, S::Error> {
    // Half the range, so that the shared counter cannot wrap as it runs past the end.
    let cases = 0..budget.cases.min(u64::MAX / 2);
    let (cases_run, mut failures) = scan(subject, cases, budget.search_time, budget.jobs, 1)?;
    let Some(first) = failures.pop() else { return Ok(Hunt { cases_run, failure: None }) };
    subject.found();
    let (cases_run, deadline) = (first.index + 1, Instant::now() + budget.reduce_time);

    let more = cases_run..cases_run + MORE_CASES;
    let (_, mut failures) = scan(subject, more, budget.reduce_time / 3, budget.jobs, MORE_FAILURES)?;
    failures.retain(|other| S::same_kind(&first.failure, &other.failure));
    failures.insert(0, first);
    failures.sort_by_key(|found| (found.input.split_ascii_whitespace().count(), found.input.len()));
    failures.truncate(FAILURES_TO_REDUCE);

    let mut starts = Vec::new();
    let mut judged = HashMap::new();
    for Found { index, input, failure } in failures {
        starts.push(Drawn { input: input.clone(), choices: subject.choices(index)? });
        judged.insert(input, Some(failure));
    }
    let mut trial = Candidates { subject, original: starts[0].input.clone(), judged, deadline, left: CANDIDATES };
    for start in &mut starts {
        if let Err(Some(error)) = reduce(start, &mut trial) {
            return Err(error);
        }
    }
    let smallest = starts.into_iter().min_by_key(weight).expect("there is a failure").input;
    let failure = trial.judged.remove(&smallest).flatten().expect("it was judged to fail");
    Ok(Hunt { cases_run, failure: Some((smallest, failure)) })
}

struct Found<F> {
    index: u64,
    input: String,
    failure: F,
}

/// How many cases were run, and the failures among them.
type Scanned<F> = (u64, Vec<Found<F>>);

/// The first `wanted` failures. Cases start in order and all that start are finished, so those are the same for
/// any number of jobs. The first case runs however short the time is.
fn scan<S: Subject>(
    subject: &S,
    cases: Range<u64>,
    time: Duration,
    jobs: usize,
    wanted: usize,
) -> Result<Scanned<S::Failure>, S::Error> {
    let (start, next, run) = (Instant::now(), AtomicU64::new(cases.start), AtomicU64::new(0));
    let events = Mutex::new(BTreeMap::new());
    let try_case = |index| {
        let input = subject.input(index)?;
        Ok(subject.judge(&input)?.map(|failure| Found { index, input, failure }))
    };
    let work = || {
        while let index = next.fetch_add(1, Relaxed)
            && index < cases.end
        {
            run.fetch_add(1, Relaxed);
            let event = try_case(index).transpose();
            let mut events = events.lock().expect("no thread panicked");
            let is_error = matches!(event, Some(Err(_)));
            events.extend(event.map(|event| (index, event)));
            if is_error || events.len() >= wanted || start.elapsed() >= time {
                next.fetch_max(cases.end, Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        (1..jobs).for_each(|_| drop(scope.spawn(work)));
        work();
    });
    let found =
        events.into_inner().expect("no thread panicked").into_values().take(wanted).collect::<Result<_, _>>()?;
    Ok((run.into_inner(), found))
}

/// Judges the reducer's candidates, each input once, within the budget.
struct Candidates<'a, S: Subject> {
    subject: &'a S,
    /// The input whose kind of failure is kept.
    original: String,
    judged: HashMap<String, Option<S::Failure>>,
    deadline: Instant,
    left: usize,
}

impl<S: Subject> Trial for Candidates<'_, S> {
    /// `None` when the budget is spent.
    type Stop = Option<S::Error>;

    fn replay(&mut self, choices: Vec<Choice>) -> Result<Drawn, Self::Stop> {
        self.left = self.left.checked_sub(1).filter(|_| Instant::now() < self.deadline).ok_or(None)?;
        Ok(self.subject.replay(choices)?)
    }

    fn still_fails(&mut self, input: &str) -> Result<bool, Self::Stop> {
        if !self.judged.contains_key(input) {
            self.judged.insert(input.to_owned(), self.subject.judge(input)?);
        }
        let pair = self.judged[input].as_ref().zip(self.judged[&self.original].as_ref());
        Ok(pair.is_some_and(|(candidate, original)| S::same_kind(candidate, original)))
    }
}
