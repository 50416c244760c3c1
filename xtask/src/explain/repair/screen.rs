//! Picking the fresh cases that a mended copy is judged on. Most of a short run is its start, which a trial is spared, so
//! trials can look through many more. Any that fails its trial is picked.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;

use super::patience::MOST_WORK;
use super::trials::Tester;
use crate::parallel;
use crate::workspace::Example;

pub const HANDFUL: u64 = 100;
/// Up to so many handfuls, in so much time. The first ones find the most, so they are worth a longer wait.
const FOR_ONE_EDIT: [(u32, Duration); 2] = [(12, Duration::from_millis(1500)), (40, Duration::from_secs(1))];
/// Several edits are likelier than one to pass by hiding a bug.
const FOR_SEVERAL_EDITS: [(u32, Duration); 2] = [(40, Duration::from_secs(3)), (80, Duration::from_secs(2))];
/// Only the cases that the solution fails can tell half a mend from a whole one, so it goes on until it has about so many.
const WANTED_FAILURES: u64 = 25;
const TIME_FOR_A_RARE_FAILURE: Duration = Duration::from_secs(8);
/// One handful in so many is picked whole, since a plain build may fail where the switched one does not.
const ONE_WHOLE_IN: u32 = 8;
/// A trial that fails may have looped, so after so many the rest of the handful is picked untried.
const MOST_FAILED_TRIALS: usize = 2;

pub struct Screen<'a> {
    edits: &'a [usize],
    /// `None` if no switched program has the edits. All cases are then picked.
    tester: Option<&'a dyn Tester>,
    efforts: Vec<(u32, Duration)>,
    handfuls: u32,
    pub picked: Vec<Example>,
}

impl<'a> Screen<'a> {
    /// As it is, the solution fails one case in `rarity`.
    pub fn new(edits: &'a [usize], tester: Option<&'a dyn Tester>, rarity: usize) -> Self {
        let mut efforts = Vec::from(if edits.len() > 1 { FOR_SEVERAL_EDITS } else { FOR_ONE_EDIT });
        if tester.is_some() {
            efforts.push(((WANTED_FAILURES * rarity as u64 / HANDFUL) as u32, TIME_FOR_A_RARE_FAILURE));
        }
        Self { edits, tester, efforts, handfuls: 0, picked: Vec::new() }
    }

    /// The handfuls so far have taken that `time`. There is always one.
    pub fn wants_more(&self, time: Duration) -> bool {
        let done = self.handfuls;
        done == 0 || self.efforts.iter().any(|&(most, allowed)| done < most && time + time / done <= allowed)
    }

    pub fn pick_from(&mut self, mut handful: Vec<Example>, jobs: usize) -> Result<()> {
        // Or else the other cores would wait for the last.
        handful.sort_by_key(|case| Reverse(case.input.len()));
        let mut passed = Vec::new();
        if let Some(tester) = self.tester.filter(|_| !self.handfuls.is_multiple_of(ONE_WHOLE_IN)) {
            let passes = |case: &Example| tester.passes(self.edits, case, MOST_WORK);
            passed = parallel::map_until(&handful, jobs, passes, (|passed| !passed, MOST_FAILED_TRIALS))?;
        }
        for (index, case) in handful.into_iter().enumerate() {
            if passed.get(index) != Some(&true) {
                self.picked.push(case);
            }
        }
        self.handfuls += 1;
        Ok(())
    }
}
