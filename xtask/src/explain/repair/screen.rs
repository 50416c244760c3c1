//! Choosing the fresh cases that a mended copy is judged on. Most of a short run is its start, which a trial is spared.

use std::time::Duration;

use anyhow::Result;

use super::patience::MOST_WORK;
use super::trials::Tester;
use crate::parallel;
use crate::workspace::Example;

pub const HANDFUL: u64 = 100;
/// Up to so many handfuls, in so much time. The first ones find the most, so they are worth a longer wait.
const FOR_ONE_EDIT: [(u32, Duration); 2] = [(12, Duration::from_secs(2)), (40, Duration::from_secs(1))];
/// Several edits are likelier than one to pass by hiding a bug.
const FOR_SEVERAL_EDITS: [(u32, Duration); 2] = [(40, Duration::from_secs(3)), (80, Duration::from_secs(2))];
/// One handful in so many is judged whole, since a plain build may fail where the switched one does not.
const ONE_WHOLE_IN: u32 = 8;

pub struct Screen<'a> {
    pub edits: &'a [usize],
    /// `None` if no switched program has the edits.
    pub tester: Option<&'a dyn Tester>,
    pub jobs: usize,
}

impl Screen<'_> {
    /// After `done` handfuls have taken that `time`. There is always one.
    pub fn wants_more(&self, done: u32, time: Duration) -> bool {
        let efforts = if self.edits.len() > 1 { FOR_SEVERAL_EDITS } else { FOR_ONE_EDIT };
        done == 0 || efforts.iter().any(|&(most, allowed)| done < most && time + time / done <= allowed)
    }

    /// Of the `nth` handful, from 0: the cases that fail a trial, or else all.
    pub fn worth_judging(&self, nth: u32, handful: Vec<Example>) -> Result<Vec<Example>> {
        let Some(tester) = self.tester.filter(|_| !nth.is_multiple_of(ONE_WHOLE_IN)) else { return Ok(handful) };
        let passed = parallel::map(&handful, self.jobs, |case| tester.passes(self.edits, case, MOST_WORK))?;
        Ok(handful.into_iter().zip(passed).filter(|(_, passed)| !passed).map(|(case, _)| case).collect())
    }
}
