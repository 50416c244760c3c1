//! The cases that the solution has been run on as it is.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::cases::Supply;
use super::{LEAST_CASES, SEARCHED_PERCENT};
use crate::explain::Evidence;
use crate::judge::{Judge, Verdict};
use crate::progress::Progress;
use crate::workspace::Example;

/// It is run on more until it has about so many.
const WANTED_CASES: usize = 200;
/// The search takes long cases too, if it needs them to have so many that fail.
const WANTED_FAILURES: usize = 8;

#[derive(Clone)]
pub struct Case {
    pub example: Example,
    pub verdict: Verdict,
}

impl Case {
    pub fn is_passed(&self) -> bool {
        self.verdict == Verdict::AC
    }
}

/// They are distinct, and the shortest come first.
pub struct Judged(Vec<Case>);

impl Judged {
    pub fn gather(evidence: &mut Evidence, judge: &Judge, supply: &mut Supply, progress: &Progress) -> Result<Self> {
        let missing = WANTED_CASES.saturating_sub(evidence.runs.len());
        evidence.add_probes(supply.take(missing as u64)?.into_iter().map(|case| (case.input, case.answer)).collect());
        evidence.observe_probes(judge, progress)?;
        let mut judged =
            Vec::from_iter(evidence.runs.iter().map(|run| Case { example: run.example.clone(), verdict: run.verdict }));
        judged
            .sort_by(|a, b| (a.example.input.len(), &a.example.input).cmp(&(b.example.input.len(), &b.example.input)));
        judged.dedup_by(|a, b| a.example.input == b.example.input);
        Ok(Self(judged))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn failures(&self) -> usize {
        self.0.iter().filter(|case| !case.is_passed()).count()
    }

    /// These, and the cases that it was spared. The shortest come first.
    pub fn for_the_proof(&self, evidence: &Evidence) -> Result<Vec<Example>> {
        let mut known = Vec::from_iter(self.0.iter().map(|case| case.example.clone()).chain(evidence.unjudged()));
        let count = known.len();
        ensure!(count >= LEAST_CASES, "with only {count} distinct cases, an edit could pass them all by luck");
        known.sort_by_key(|case| case.input.len());
        Ok(known)
    }

    pub fn for_the_search(&self) -> Vec<Case> {
        let (short, long) = self.0.split_at(self.count() * SEARCHED_PERCENT / 100);
        let lacking = WANTED_FAILURES.saturating_sub(short.iter().filter(|case| !case.is_passed()).count());
        short.iter().chain(long.iter().filter(|case| !case.is_passed()).take(lacking)).cloned().collect()
    }
}

/// Of those that ended well, if one of them is long enough to tell what a right run may take.
pub fn slowest_run(evidence: &Evidence) -> Option<Duration> {
    let lengths = evidence.runs.iter().map(|run| run.example.input.len());
    let longest = lengths.chain(evidence.unjudged().iter().map(|case| case.input.len())).max()?;
    let ended = || evidence.runs.iter().filter(|run| run.output.is_some());
    let is_telling = ended().any(|run| 2 * run.example.input.len() >= longest);
    ended().map(|run| run.usage.time()).max().filter(|_| is_telling)
}
