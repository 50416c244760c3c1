use std::fmt;

use serde::Serialize;

use super::check::Mismatch;
use crate::process::{Outcome, Usage};
use crate::text::visible;

/// An input is shown with its failure if it has no more lines and bytes than this.
const SHORT_INPUT: (usize, usize) = (16, 600);
/// From each end.
const STDERR_LINES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(clippy::upper_case_acronyms, reason = "every judge spells them so")]
pub enum Verdict {
    AC,
    WA,
    TLE,
    MLE,
    OLE,
    RE,
}

/// How much of a failure is kept and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Brief,
    Everything,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub usage: Usage,
    pub failure: Option<Box<Failure>>,
}

/// All that a report needs, safe to print.
#[derive(Clone, Debug)]
pub struct Failure {
    pub mismatch: Mismatch,
    pub input_bytes: usize,
    pub short_input: Option<String>,
    pub stderr: String,
}

impl Verdict {
    pub fn is_past_a_limit(self) -> bool {
        matches!(self, Self::TLE | Self::MLE | Self::OLE)
    }

    /// Such a run is quick to repeat, and what it printed is all that it had to.
    pub fn is_a_failure_within_the_limits(self) -> bool {
        matches!(self, Self::WA | Self::RE)
    }
}

impl Judgement {
    pub(super) fn new(input: &[u8], outcome: &Outcome, failed: Option<(Verdict, Mismatch)>, detail: Detail) -> Self {
        let Some((verdict, mismatch)) = failed else {
            return Self { verdict: Verdict::AC, usage: outcome.usage, failure: None };
        };
        let (lines, bytes) = SHORT_INPUT;
        let is_short = input.len() <= bytes && input.iter().filter(|&&byte| byte == b'\n').count() <= lines;
        let failure = Failure {
            mismatch,
            input_bytes: input.len(),
            short_input: is_short.then(|| visible::head(&String::from_utf8_lossy(input), lines + 1)),
            stderr: match detail {
                Detail::Brief => visible::ends(&outcome.stderr, STDERR_LINES),
                Detail::Everything => visible::block(&outcome.stderr),
            },
        };
        Self { verdict, usage: outcome.usage, failure: Some(Box::new(failure)) }
    }

    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    /// What went wrong, in a line.
    pub fn summary(&self) -> Option<&str> {
        self.failure.as_ref().map(|failure| failure.mismatch.summary.as_str())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}
