//! One program on one input: run it under the problem's limits and give a verdict.

mod parallel;
mod verdict;

use std::time::Duration;

use anyhow::{Context, Result};

pub use parallel::cores;
pub use verdict::{Failure, Judgement, Verdict};

use crate::check::{Check, Wrong};
use crate::fault::{Blame, Kind};
use crate::process::{End, Job, Limits, Outcome};
use crate::program::{self, Program};
use crate::text::saved;
use crate::workspace::{Case, CheckSetting, Problem, Workspace};

/// On top of twice the answer's size.
const OUTPUT_BYTES: u64 = 32 << 20;

/// Small peaks are measured exactly for up to so many cases, and always under a limit that is this tight.
const FEW_CASES: usize = 500;
const TIGHT_MEMORY_MB: u64 = 16;

/// What runtimes say when an allocation fails. That is too much memory, though it ends as a crash.
const OUT_OF_MEMORY: [&str; 5] =
    ["std::bad_alloc", "memory allocation of ", "MemoryError", "heap out of memory", "Array buffer allocation failed"];

/// What the command line may change.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub jobs: usize,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_mb: Option<u64>,
}

pub struct Judge {
    job: Job,
    check: Check,
    jobs: usize,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { jobs: cores(), time_limit_ms: None, memory_limit_mb: None }
    }
}

impl Judge {
    pub fn new(workspace: &Workspace, problem: &Problem, program: &Program, conditions: Conditions) -> Result<Self> {
        let settings = problem.settings()?;
        let check = match settings.check {
            CheckSetting::Rule(rule) => Check::Rule(rule),
            CheckSetting::Program(file) => {
                let checker = program::from_file(workspace, &problem.folder.join(file));
                Check::Program(checker.context("cannot build the checker").blame(Kind::Checker)?.trusted())
            }
        };
        let time_ms = conditions.time_limit_ms.unwrap_or(program.runtime.time_ms(settings.time_limit_ms));
        let memory_mb = conditions.memory_limit_mb.unwrap_or(settings.memory_limit_mb);
        let limits = Limits {
            time: Duration::from_millis(time_ms),
            // With more jobs than cores, an honest program also spends time waiting for its turn.
            wall: Duration::from_millis(2 * time_ms * conditions.jobs.div_ceil(cores()) as u64 + 1000),
            memory_mb: Some(program.runtime.memory_mb(memory_mb)),
            output_bytes: OUTPUT_BYTES,
        };
        let job = Job { exact_peak: memory_mb <= TIGHT_MEMORY_MB, ..Job::new(program.invocation(memory_mb), limits) };
        Ok(Self { job, check, jobs: conditions.jobs })
    }

    /// For a report that shows the memory of so many cases.
    pub fn for_reporting(mut self, cases: usize) -> Self {
        self.job.exact_peak |= cases <= FEW_CASES;
        self
    }

    pub fn limits(&self) -> Limits {
        self.job.limits
    }

    /// Judges the cases in parallel, and returns the judgements in the cases' order.
    pub fn cases(&self, cases: &[Case], on_done: impl Fn() + Sync) -> Result<Vec<Judgement>> {
        parallel::map(cases, self.jobs, |case| {
            self.case(case).with_context(|| format!("case {}", case.name)).inspect(|_| on_done())
        })
    }

    fn case(&self, case: &Case) -> Result<Judgement> {
        let Some(answer) = &case.answer else {
            return self.refusal(&saved::read_bytes(&case.input).blame(Kind::Data)?);
        };
        let answer = saved::read_clean(answer).blame(Kind::Data)?;
        Ok(self.test(&case.read_input()?, &answer)?.0)
    }

    /// The judgement, and all that the program printed.
    pub fn test(&self, input: &str, answer: &str) -> Result<(Judgement, Vec<u8>)> {
        let mut job = self.job.clone();
        job.limits.output_bytes += 2 * answer.len() as u64;
        let outcome = job.run(input.as_bytes())?;
        let failed = match outcome.end {
            End::Exited(0) => {
                self.check.find_fault(input.as_bytes(), answer, &outcome.stdout)?.map(|wrong| (Verdict::WA, wrong))
            }
            _ => Some(abnormal_end(&outcome, &job.limits)),
        };
        Ok((Judgement::new(input.as_bytes(), &outcome, failed), outcome.stdout))
    }

    /// An invalid input must get exit code 1, a message, and no answer.
    fn refusal(&self, input: &[u8]) -> Result<Judgement> {
        let outcome = self.job.run(input)?;
        let wrong = |summary: &str| Some((Verdict::WA, Wrong { summary: summary.to_owned(), excerpts: None }));
        let failed = match outcome.end {
            End::Exited(0) => wrong("accepted an invalid input; expected exit code 1"),
            End::Exited(1) if !outcome.stdout.is_empty() => wrong("refused the input, but also printed an answer"),
            End::Exited(1) if outcome.stderr.is_empty() => wrong("refused the input without saying why"),
            End::Exited(1) => None,
            _ => Some(abnormal_end(&outcome, &self.job.limits)),
        };
        Ok(Judgement::new(input, &outcome, failed))
    }
}

fn abnormal_end(outcome: &Outcome, limits: &Limits) -> (Verdict, Wrong) {
    // The JVM gives its reason on standard output.
    let last_words = |bytes: &[u8]| String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(8192)..]).into_owned();
    let last_words = last_words(&outcome.stdout) + &last_words(&outcome.stderr);
    let (time_ms, memory_mb) = (limits.time.as_millis(), limits.memory_mb.unwrap_or_default());
    let (verdict, summary) = match &outcome.end {
        End::TooMuchOutput => (Verdict::OLE, format!("printed more than {} MiB", limits.output_bytes >> 20)),
        End::TooMuchMemory => (Verdict::MLE, format!("used more than {memory_mb} MB")),
        End::TooLong if outcome.usage.cpu.is_some_and(|cpu| cpu <= limits.time) => {
            (Verdict::TLE, format!("had not ended after {} ms on the clock; is it waiting?", limits.wall.as_millis()))
        }
        End::TooLong => (Verdict::TLE, format!("took more than {time_ms} ms")),
        _ if OUT_OF_MEMORY.iter().any(|words| last_words.contains(words)) => {
            (Verdict::MLE, "asked for more memory than it could get".to_owned())
        }
        crash => (Verdict::RE, crash.to_string()),
    };
    (verdict, Wrong { summary, excerpts: None })
}
