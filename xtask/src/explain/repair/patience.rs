//! How much work a trial is allowed before it counts as endless. Work is counted in the blocks that a run enters.

use super::judged::Case;
use super::trials::Trace;

/// A run is stopped after so many times what the case took without the edit.
pub const SLOWDOWN: u64 = 5;
/// For a run that nothing is known of.
pub const MOST_WORK: u64 = 3_000_000;
const LEAST_WORK: u64 = 2000;
/// One that must be let finish, if it can, gets so many times the usual work.
const PATIENCE: u64 = 10 * SLOWDOWN;

#[derive(Default)]
pub struct Patience {
    /// Of a few cases, the shortest first: the length of its input, and the work that it takes.
    typical: Vec<(usize, u64)>,
    /// What the least of the cases is allowed, and any of them.
    pub least: u64,
    pub most: u64,
}

impl Patience {
    /// `are_right` says whether the `typical` runs passed.
    pub fn new(mut typical: Vec<(usize, u64)>, cases: &[Case], are_right: bool) -> Self {
        typical.sort_unstable();
        let mut patience = Self { typical, least: 0, most: 0 };
        patience.most = patience.up_to(cases.last().map_or(0, |longest| longest.example.input.len()));
        patience.least = match patience.typical.first().filter(|_| are_right) {
            Some((_, shortest)) => LEAST_WORK.max(SLOWDOWN * shortest),
            None => patience.most / 10,
        };
        patience
    }

    /// Most edits leave an endless run endless, so each of them takes all that it is allowed.
    pub fn with(&self, case: &Case) -> u64 {
        if !case.verdict.is_past_a_limit() {
            return self.most;
        }
        let length = case.example.input.len();
        let next_longer = self.typical.iter().map(|&(own, _)| own).find(|&own| own >= length);
        self.up_to(next_longer.unwrap_or(length))
    }

    /// Of a run that is right. The case's own may be endless, or cut short.
    pub fn work_to_expect(&self, case: &Case, trace: &Trace) -> u64 {
        let patience = self.with(case);
        if 2 * trace.work >= patience {
            patience / PATIENCE
        } else if trace.is_cut_short {
            trace.work.max(self.usual_work(case.example.input.len()))
        } else {
            trace.work
        }
    }

    fn up_to(&self, length: usize) -> u64 {
        (PATIENCE * self.usual_work(length).max(LEAST_WORK)).min(MOST_WORK)
    }

    /// The most that a case up to that length takes, and more if all that were measured are shorter.
    fn usual_work(&self, length: usize) -> u64 {
        let longest = self.typical.last().map_or(length, |&(longest, _)| longest);
        let most = self.typical.iter().filter(|&&(own, _)| own <= length).map(|&(_, work)| work).max();
        most.unwrap_or(0) * length.div_ceil(longest.max(1)).max(1) as u64
    }
}
