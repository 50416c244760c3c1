//! The order in which edits are tried. It knows no language and no process.
//!
//! A batch of edits is tried on a short failing case, and the few that pass it on more. One that mends some cases, but
//! not all, is never shown: it is a step, on top of which batches are tried too. The likeliest batch always goes next.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::sifting::{Sifter, Standing, Step};
use super::trials::Tester;
use crate::workspace::Example;

const MOST_EDITS: usize = 3;
const BATCH: usize = 450;
/// Where a case fails for two reasons at once, no edit passes it, so others get their turn, at so many times the odds.
const ODDS_BY_CASE: [usize; 5] = [1, 5, 8, 12, 16];
/// The odds against a line of search: 10 at the start, and it is given up past this.
const WORST_ODDS: usize = 500;
/// What a step multiplies the odds by, in tenths, is the sum of these.
const FOR_A_STEP: usize = 14;
const FOR_EACH_EARLIER_STEP: usize = 3;
const FOR_EACH_RIVAL: usize = 25;
const FOR_MENDING_NOTHING: usize = 10;
const FOR_EACH_BROKEN_CASE: usize = 15;
const FOR_A_DOUBT: usize = 40;
const FOR_EACH_EARLIER_DOUBT: usize = 10;
/// An edit that mends some cases is often beside the one that mends all, which is then so many times as likely.
const NEAR_A_STEP: usize = 8;
const NEAR_LINES: usize = 2;
/// Of one batch. Where two bugs each spoil nearly every case, a true step mends only the shortest.
const MOST_DOUBTFUL: usize = 3;
/// What any run costs, as if it were steps.
const WORK_OF_A_START: u64 = 4000;
const MOST_LINES: usize = 4;
/// A proof finds what this has no time for, but costs a build.
const TIME_TO_WEED: Duration = Duration::from_millis(150);
const TIME_FOR_ONE_EDIT: Duration = Duration::from_secs(1);
const TIME_FOR_OTHER_LINES: Duration = Duration::from_millis(300);

/// It judges edits from plain source.
pub trait Prover {
    /// A `tester` that has the edits is a quicker way to a case that they fail.
    fn prove(&mut self, edits: &[usize], tester: Option<&dyn Tester>) -> Result<Ruling>;
}

pub enum Ruling {
    Proven,
    FailsOn(Example),
    /// The edits overlap, or the compiler rejects them.
    Unbuilt,
}

impl Ruling {
    fn is_proven(&self) -> bool {
        matches!(self, Self::Proven)
    }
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

/// Edits are tried on top of `steps`, on one of the cases that then fail.
#[derive(Clone, Default)]
struct Trail {
    steps: Vec<usize>,
    nth_case: usize,
    odds: usize,
    batches_done: usize,
    tried: HashSet<usize>,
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
    /// How many doubtful steps have been taken.
    doubts: usize,
    is_short_of_time: bool,
}

pub fn climb(sifter: &mut Sifter, prover: &mut dyn Prover) -> Result<Summit> {
    let trails = vec![Trail { odds: 10, ..Trail::default() }];
    let (standings, found) = Default::default();
    let mut climb = Climb { sifter, prover, trails, standings, found, doubts: 0, is_short_of_time: false };
    while let Some(trail) = climb.likeliest() {
        if climb.sifter.is_late() {
            return Ok(Summit::OutOfTime);
        } else if let Some(other_lines) = climb.follow(trail)? {
            return Ok(Summit::Mended { other_lines });
        }
    }
    Ok(if climb.is_short_of_time || climb.sifter.is_late() { Summit::OutOfTime } else { Summit::Exhausted })
}

/// Whether one of these edits is proven. The first does all that the others do, so if it fails they would too.
pub fn with_longer_arrays(prover: &mut dyn Prover, edits: &[usize]) -> Result<bool> {
    let Some((&all, parts)) = edits.split_first() else { return Ok(false) };
    if !prover.prove(&[all], None)?.is_proven() {
        return Ok(false);
    }
    for &part in parts.iter().take(MOST_LINES) {
        if prover.prove(&[part], None)?.is_proven() {
            break;
        }
    }
    Ok(true)
}

impl Climb<'_, '_> {
    /// Each batch is less likely than the one before it, and a slow case waits longer for its turn.
    fn likeliest(&mut self) -> Option<Trail> {
        let cost = |trail: &Trail| {
            let nth = trail.batches_done + 1;
            (trail.odds * (nth + nth * nth / 16)) as u64 * (WORK_OF_A_START + trail.work.unwrap_or(0)).isqrt()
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
        // A step is measured with less patience than a whole mend, so it may turn out to be one.
        if let (Some((&last, steps)), 0, None) = (trail.steps.split_last(), trail.nth_case, standing.case_to_mend(0)) {
            return self.first_proven(steps, &[last]);
        }
        let Some(case) = standing.case_to_mend(trail.nth_case) else { return Ok(None) };
        let Some(work) = trail.work else {
            let trace = self.sifter.trace(&trail.steps, case)?;
            // Built otherwise, a program that reads outside an array may pass by luck.
            if trace.passes {
                self.standings.entry(trail.steps.clone()).and_modify(|standing| standing.forget(case));
            }
            let work = (!trace.passes).then(|| self.sifter.work_to_expect(case, &trace));
            self.trails.push(Trail { work, ..trail });
            return Ok(None);
        };
        let batch = self.next_batch(&trail, case)?;
        if batch.is_empty() {
            return Ok(None);
        }
        let tried = trail.tried.iter().chain(&batch).copied().collect();
        self.trails.push(Trail { batches_done: trail.batches_done + 1, tried, ..trail.clone() });
        // Only a step can be found on another case: what mends all of them mends the first.
        if trail.batches_done == 0 && trail.nth_case + 1 < ODDS_BY_CASE.len() && trail.steps.len() + 1 < MOST_EDITS {
            let odds = trail.odds / ODDS_BY_CASE[trail.nth_case] * ODDS_BY_CASE[trail.nth_case + 1];
            self.add(Trail { steps: trail.steps.clone(), nth_case: trail.nth_case + 1, odds, ..Trail::default() });
        }

        let hopeful = self.sifter.that_pass(&trail.steps, &batch, case, work)?;
        let steps = self.sifter.first_look(&standing, hopeful)?;
        let whole: Vec<usize> = steps.iter().filter(|step| step.misses == 0).map(|step| step.edit).collect();
        if !whole.is_empty()
            && !trail.steps.is_empty()
            && let Some(other_lines) = self.with_one_edit()?
        {
            return Ok(Some(other_lines));
        }
        if let Some(other_lines) = self.first_proven(&trail.steps, &whole)? {
            return Ok(Some(other_lines));
        }
        if trail.steps.len() + 1 < MOST_EDITS {
            let (mut doubtful, likely): (Vec<Step>, Vec<Step>) = steps.into_iter().partition(Step::is_doubtful);
            doubtful.truncate(if trail.steps.is_empty() { MOST_DOUBTFUL } else { 0 });
            for step in self.sifter.best_of(&standing, likely)?.into_iter().chain(doubtful) {
                self.branch(&trail, step);
            }
        }
        Ok(None)
    }

    /// Several edits often do in a roundabout way what one does, so the single ones that are built in get their turn first.
    fn with_one_edit(&mut self) -> Result<Option<Vec<usize>>> {
        let until = Instant::now() + TIME_FOR_ONE_EDIT;
        while let Some(index) = self.trails.iter().position(|trail| trail.steps.is_empty() && trail.nth_case == 0) {
            let Some(case) = self.standings[&[][..]].case_to_mend(0) else { break };
            let tried = &self.trails[index].tried;
            if Instant::now() >= until || self.sifter.that_can_matter(&[], case)?.iter().all(|it| tried.contains(it)) {
                break;
            }
            let trail = self.trails.remove(index);
            if let Some(other_lines) = self.follow(trail)? {
                return Ok(Some(other_lines));
            }
        }
        Ok(None)
    }

    /// It is empty when there are no more.
    fn next_batch(&mut self, trail: &Trail, case: usize) -> Result<Vec<usize>> {
        loop {
            let mut batch = self.sifter.that_can_matter(&trail.steps, case)?;
            batch.retain(|edit| !trail.tried.contains(edit));
            batch.sort_by_cached_key(|&edit| if self.is_near_a_step(edit) { edit / NEAR_A_STEP } else { edit });
            batch.truncate(BATCH);
            batch.sort_unstable();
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

    fn is_near_a_step(&self, edit: usize) -> bool {
        let line = self.sifter.line_of(edit);
        self.found.values().flatten().any(|step| self.sifter.line_of(step.edit).abs_diff(line) <= NEAR_LINES)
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
        let tenths = FOR_A_STEP
            + FOR_EACH_EARLIER_STEP * found.len()
            + FOR_EACH_RIVAL * rivals
            + FOR_MENDING_NOTHING * step.misses / (step.misses + step.mended.len())
            + FOR_EACH_BROKEN_CASE * step.broken
            + (FOR_A_DOUBT + FOR_EACH_EARLIER_DOUBT * self.doubts) * usize::from(step.is_doubtful());
        let odds = from.odds / ODDS_BY_CASE[from.nth_case] * tenths / 10;
        if step.is_doubtful() {
            self.doubts += 1;
        } else {
            found.push(step);
        }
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
        for (index, &last) in whole.iter().enumerate() {
            let mut edits = [steps, &[last]].concat();
            if (index > 0 && self.sifter.is_late())
                || self.sifter.passes_all(&edits, Some(Instant::now() + TIME_TO_WEED))? == Some(false)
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
            match self.prover.prove(&edits, Some(self.sifter.tester))? {
                Ruling::Proven => return self.other_lines(&edits, steps, &whole[index + 1..]).map(Some),
                Ruling::FailsOn(case) => self.sifter.suspect(case),
                Ruling::Unbuilt => {}
            }
        }
        Ok(None)
    }

    /// Of those `rivals` that pass the search's cases on top of `steps`, away from the lines that are `proven`.
    fn other_lines(&mut self, proven: &[usize], steps: &[usize], rivals: &[usize]) -> Result<Vec<usize>> {
        let mut lines: Vec<usize> = proven.iter().map(|&edit| self.sifter.line_of(edit)).collect();
        let until = Instant::now() + TIME_FOR_OTHER_LINES;
        for &rival in rivals {
            let (line, edits) = (self.sifter.line_of(rival), [steps, &[rival]].concat());
            let is_wanted = lines.len() < MOST_LINES && !lines.contains(&line) && Instant::now() < until;
            if is_wanted && self.sifter.passes_all(&edits, Some(until + TIME_FOR_OTHER_LINES))? == Some(true) {
                lines.push(line);
            }
        }
        Ok(lines.split_off(proven.len()))
    }
}
