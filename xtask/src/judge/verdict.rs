use std::fmt;

use serde::Serialize;

use crate::check::Wrong;
use crate::process::{Outcome, Usage};
use crate::text::visible;

/// An input is shown with its failure if it has no more lines and bytes than this.
const SHORT_INPUT: (usize, usize) = (16, 600);
const STDERR_LINES: usize = 10;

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

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub usage: Usage,
    pub failure: Option<Box<Failure>>,
}

/// All that a report needs, cropped and safe to print.
#[derive(Clone, Debug)]
pub struct Failure {
    pub wrong: Wrong,
    pub input_bytes: usize,
    pub short_input: Option<String>,
    pub stderr_tail: String,
}

impl Judgement {
    pub(super) fn new(input: &[u8], outcome: &Outcome, failed: Option<(Verdict, Wrong)>) -> Self {
        let Some((verdict, wrong)) = failed else {
            return Self { verdict: Verdict::AC, usage: outcome.usage, failure: None };
        };
        let (lines, bytes) = SHORT_INPUT;
        let is_short = input.len() <= bytes && input.iter().filter(|&&byte| byte == b'\n').count() <= lines;
        let failure = Failure {
            wrong,
            input_bytes: input.len(),
            short_input: is_short.then(|| visible::head(&String::from_utf8_lossy(input), lines + 1)),
            stderr_tail: visible::tail(&outcome.stderr, STDERR_LINES),
        };
        Self { verdict, usage: outcome.usage, failure: Some(Box::new(failure)) }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}
