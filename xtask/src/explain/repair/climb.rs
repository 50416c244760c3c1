//! The order in which edits are tried. It knows no language and no process.
//!
//! A batch of edits is tried on a short failing case, and the few that pass it on more. One that mends some cases, but
//! not all, is never shown: it is a step, on top of which batches are tried too. The likeliest batch always goes next.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::sifting::{Sifter, Standing, Step};
use crate::workspace::Example;

const MOST_EDITS: usize = 3;
const BATCH: usize = 450;
/// Where a case fails for two reasons at once, no edit passes it, so so many cases get their turn.
const MOST_CASES: usize = 3;
/// The odds against a line of search: 10 at the start, and it is given up past this.
const WORST_ODDS: usize = 500;
/// What any run costs, as if it were steps.
const WORK_OF_A_START: u64 = 4000;
const MOST_LINES: usize = 4;
/// For weeding out edits before a proof, and again for naming other lines after it.
const TIME_TO_CHECK: Duration = Duration::from_millis(400);

/// It judges edits from plain source.
pub trait Prover {
    /// `None` if they pass everything, or else a case that shows why not, if there is one.
    fn objection(&mut self, edits: &[usize]) -> Result<Option<Option<Example>>>;
}

#[derive(Debug, PartialEq)]
pub enum Summit {
    /// Some edits are proven. At these lines, another last edit passed all of the search's cases.
    Mended {
        other_lines: Vec<usize>,
    },
    Exhausted,
    OutOfTime,
}

/// The edits from `next_edit` on are still to be tried on top of `steps`, on one of the cases that then fail.
#[derive(Clone, Default)]
struct Trail {
    steps: Vec<usize>,
    nth_case: usize,
    odds: usize,
    batches_done: usize,
    next_edit: usize,
    /// Of a run of its case, once that is known.
    work: Option<u64>,
}

struct Climb<'a, 'b> {
    sifter: &'a mut Sifter<'b>,
    prover: &'a mut dyn Prover,
    trails: Vec<Trail>,
    /// By the steps, in rising order.
    standings: HashMap<Vec<usize>, Standing>,
    /// The steps that have been found on top of each of those.
    found: HashMap<Vec<usize>, Vec<Step>>,
    is_short_of_time: bool,
}

pub fn climb(sifter: &mut Sifter, prover: &mut dyn Prover) -> Result<Summit> {
    let trails = vec![Trail { odds: 10, ..Trail::default() }];
    let (standings, found) = Default::default();
    let mut climb = Climb { sifter, prover, trails, standings, found, is_short_of_time: false };
    while let Some(trail) = climb.likeliest() {
        if climb.sifter.is_late() {
            return Ok(Summit::OutOfTime);
        } else if let Some(other_lines) = climb.follow(trail)? {
            return Ok(Summit::Mended { other_lines });
        }
    }
    Ok(if climb.is_short_of_time || climb.sifter.is_late() { Summit::OutOfTime } else { Summit::Exhausted })
}

impl Climb<'_, '_> {
    /// A slow case waits longer for its turn.
    fn likeliest(&mut self) -> Option<Trail> {
        let cost = |trail: &Trail| {
            (trail.odds * (trail.batches_done + 1)) as u64 * (WORK_OF_A_START + trail.work.unwrap_or(0))
        };
        let index = (0..self.trails.len()).min_by_key(|&at| cost(&self.trails[at]))?;
        Some(self.trails.remove(index))
    }

    /// One batch further. Returns the other lines if some edits are proven.
    fn follow(&mut self, trail: Trail) -> Result<Option<Vec<usize>>> {
        if !self.standings.contains_key(&trail.steps) {
            self.standings.insert(trail.steps.clone(), self.sifter.standing(&trail.steps)?);
        }
        let standing = self.standings[&trail.steps].clone();
        let Some(case) = standing.case_to_mend(trail.nth_case) else { return Ok(None) };
        let Some(work) = trail.work else {
            let trace = self.sifter.trace(&trail.steps, case)?;
            // Built otherwise, a program that reads outside an array may pass by luck.
            if trace.passes {
                self.standings.entry(trail.steps.clone()).and_modify(|standing| standing.forget(case));
            }
            self.trails.push(Trail { work: (!trace.passes).then_some(trace.work), ..trail });
            return Ok(None);
        };
        let batch = self.next_batch(&trail, case)?;
        let Some(last) = batch.last() else { return Ok(None) };
        self.trails.push(Trail { batches_done: trail.batches_done + 1, next_edit: last + 1, ..trail.clone() });
        // Only a step can be found on another case: what mends all of them mends the first.
        if trail.batches_done == 0 && trail.nth_case + 1 < MOST_CASES && trail.steps.len() + 1 < MOST_EDITS {
            let odds = trail.odds * if trail.nth_case == 0 { 5 } else { 2 };
            self.add(Trail { steps: trail.steps.clone(), nth_case: trail.nth_case + 1, odds, ..Trail::default() });
        }

        let hopeful = self.sifter.that_pass(&trail.steps, &batch, case, work)?;
        let steps = self.sifter.first_look(&standing, hopeful)?;
        let whole: Vec<usize> = steps.iter().filter(|step| step.misses == 0).map(|step| step.edit).collect();
        if let Some(other_lines) = self.first_proven(&trail.steps, &whole)? {
            return Ok(Some(other_lines));
        }
        if trail.steps.len() + 1 < MOST_EDITS {
            for step in self.sifter.best_of(&standing, steps)? {
                self.branch(&trail, step);
            }
        }
        Ok(None)
    }

    /// It is empty when there are no more.
    fn next_batch(&mut self, trail: &Trail, case: usize) -> Result<Vec<usize>> {
        loop {
            let mut batch = self.sifter.that_can_matter(&trail.steps, case)?;
            batch.retain(|&edit| edit >= trail.next_edit);
            batch.truncate(BATCH);
            if !batch.is_empty() {
                return Ok(batch);
            } else if !self.sifter.has_time_to_widen() {
                self.is_short_of_time = true;
                return Ok(batch);
            } else if !self.sifter.tester.widen() {
                return Ok(batch);
            }
        }
    }

    fn branch(&mut self, from: &Trail, step: Step) {
        let found = self.found.entry(from.steps.clone()).or_default();
        if found.iter().any(|known| known.edit == step.edit) {
            return;
        }
        let mut steps = [&from.steps[..], &[step.edit]].concat();
        steps.sort_unstable();
        // One that mends nothing new is most likely an earlier step in other words, or a poorer way to it.
        let rivals = found.iter().filter(|known| step.mended.iter().all(|case| known.mended.contains(case))).count();
        let tenths = 14
            + 3 * found.len()
            + 25 * rivals
            + 10 * step.misses / (step.misses + step.mended.len())
            + 15 * step.broken;
        let odds = from.odds / [1, 5, 10][from.nth_case] * tenths / 10;
        found.push(step);
        if !self.standings.contains_key(&steps) && self.trails.iter().all(|trail| trail.steps != steps) {
            self.add(Trail { steps, odds, ..Trail::default() });
        }
    }

    fn add(&mut self, trail: Trail) {
        if trail.odds <= WORST_ODDS {
            self.trails.push(trail);
        }
    }

    /// The simplest of `whole` that passes every case, here and then from plain source.
    fn first_proven(&mut self, steps: &[usize], whole: &[usize]) -> Result<Option<Vec<usize>>> {
        let with = |last: usize| [steps, &[last]].concat();
        for (index, &last) in whole.iter().enumerate() {
            let mut edits = with(last);
            if (index > 0 && self.sifter.is_late())
                || self.sifter.passes_all(&edits, Some(Instant::now() + TIME_TO_CHECK))? == Some(false)
            {
                continue;
            }
            // A later edit may have made a step needless.
            for step in steps {
                let without: Vec<usize> = edits.iter().copied().filter(|edit| edit != step).collect();
                if self.sifter.passes_all(&without, None)? == Some(true) {
                    edits = without;
                }
            }
            if let Some(objection) = self.prover.objection(&edits)? {
                objection.into_iter().for_each(|case| self.sifter.suspect(case));
                continue;
            }
            let mut lines: Vec<usize> = edits.iter().map(|&edit| self.sifter.line_of(edit)).collect();
            let until = Instant::now() + TIME_TO_CHECK;
            for &other in &whole[index + 1..] {
                let line = self.sifter.line_of(other);
                let is_wanted = lines.len() < MOST_LINES && !lines.contains(&line) && Instant::now() < until;
                if is_wanted && self.sifter.passes_all(&with(other), Some(until + TIME_TO_CHECK))? == Some(true) {
                    lines.push(line);
                }
            }
            return Ok(Some(lines.split_off(edits.len())));
        }
        Ok(None)
    }
}
