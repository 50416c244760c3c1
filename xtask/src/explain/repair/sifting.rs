//! What edits do to the search's cases, found with as few runs as will do. Cases are known by their indices.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;

use super::judged::Case;
use super::patience::{MOST_WORK, Patience, SLOWDOWN};
use super::trials::{Tester, Trace};
use crate::judge::Verdict;
use crate::parallel;
use crate::progress::Progress;
use crate::workspace::Example;

/// How many failing cases and passing ones a first look runs, and how many a step is measured on.
const FIRST_LOOK: (usize, usize) = (8, 4);
const MEASURED_ON: (usize, usize) = (24, 16);
/// Of one batch: so many steps are measured, and so many kept.
const MOST_STEPS_MEASURED: usize = 8;
const MOST_STEPS_KEPT: usize = 4;
/// Of the cases, that have one answer.
const COMMON_PERCENT: usize = 20;
/// Two bugs can cancel, so a true step may break one of the cases that it is measured on.
const MOST_BROKEN: usize = 1;
/// Of all the cases, it mends far more than it breaks.
const MENDED_FOR_EACH_BROKEN: usize = 3;

pub struct Sifter<'a> {
    pub tester: &'a mut dyn Tester,
    /// The numbers of the edits that were run.
    pub tried: HashSet<usize>,
    /// The shortest come first.
    cases: Vec<Case>,
    /// Of each, once that is needed: what it takes with no edit, or `None` if it then fails though the solution passes.
    own_work: Mutex<HashMap<usize, Option<u64>>>,
    /// A case that one edit fails is the likeliest to stop the next.
    suspects: Vec<usize>,
    patience: Patience,
    deadline: Instant,
    jobs: usize,
    progress: &'a Progress,
}

/// Some of the cases that fail under some steps, and some that pass.
#[derive(Clone)]
pub struct Standing {
    steps: Vec<usize>,
    failing: Vec<usize>,
    passing: Vec<usize>,
}

/// What one more edit does to those.
pub struct Step {
    pub edit: usize,
    pub mended: Vec<usize>,
    pub misses: usize,
    pub broken: usize,
}

impl Step {
    /// Most edits that pass one case, and no other, do so by luck.
    pub fn is_doubtful(&self) -> bool {
        self.mended.len() <= 1 && self.misses > 2
    }
}

impl Standing {
    /// The shortest come first, but neighbours often fail alike.
    pub fn case_to_mend(&self, nth: usize) -> Option<usize> {
        self.failing.get(nth * self.failing.len().div_ceil(FIRST_LOOK.0)).copied()
    }

    pub fn forget(&mut self, case: usize) {
        self.failing.retain(|&failing| failing != case);
    }
}

impl<'a> Sifter<'a> {
    pub fn new(
        tester: &'a mut dyn Tester,
        cases: Vec<Case>,
        deadline: Instant,
        jobs: usize,
        progress: &'a Progress,
    ) -> Result<Self> {
        let (tried, own_work, suspects, patience) = Default::default();
        let mut sifter = Self { tester, tried, cases, own_work, suspects, patience, deadline, jobs, progress };
        let Standing { failing, passing, .. } = sifter.standing(&[])?;
        // Where nothing passes, the failures are all that there is to go by, and they may be endless or cut short.
        let mut sampled = if passing.is_empty() { sample(&failing, 2) } else { sample(&passing, 6) };
        // A rare failure may take far more work than any case that passes.
        sampled.extend(failing.iter().max().filter(|_| failing.len() <= FIRST_LOOK.0));
        sampled.retain(|&index| !sifter.cases[index].verdict.is_past_a_limit());
        let measure = |&index: &usize| {
            let case = &sifter.cases[index].example;
            let trace = sifter.tester.trace(&[], case, MOST_WORK)?;
            let is_typical = 2 * trace.work < MOST_WORK && (passing.is_empty() || !trace.is_cut_short);
            Ok(is_typical.then_some((case.input.len(), trace.work)))
        };
        let typical = Vec::from_iter(parallel::map(&sampled, jobs, measure)?.into_iter().flatten());
        sifter.patience = Patience::new(typical, &sifter.cases, !passing.is_empty());
        Ok(sifter)
    }

    pub fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    pub fn has_time_to_widen(&self) -> bool {
        Instant::now() + self.tester.time_to_widen() < self.deadline
    }

    pub fn line_of(&self, edit: usize) -> usize {
        self.tester.candidate(edit).map_or(0, |candidate| candidate.line)
    }

    /// Whether the switched program, with every switch off, fails where the solution does.
    pub fn is_faithful(&self) -> Result<bool> {
        let Standing { failing, passing, .. } = self.standing(&[])?;
        let fails = self.first_that(false, &[], &sample(&failing, 6))?.is_some();
        Ok(fails && (passing.is_empty() || self.first_that(true, &[], &sample(&passing, 6))?.is_some()))
    }

    /// A case that a proof has failed on.
    pub fn suspect(&mut self, example: Example) {
        let known = self.cases.iter().position(|known| known.example.input == example.input);
        self.suspects.push(known.unwrap_or(self.cases.len()));
        self.cases.extend(known.is_none().then_some(Case { example, verdict: Verdict::WA }));
    }

    /// Steps that break too many cases are left with none to mend.
    pub fn standing(&self, steps: &[usize]) -> Result<Standing> {
        let passes = |&index: &usize| match steps {
            [] => Ok(self.cases[index].is_passed()),
            _ => Ok(self.is_late() || self.may_pass(steps, index, self.patience(index))?),
        };
        let all = Vec::from_iter(0..self.cases.len());
        let passed = parallel::map_until(&all, self.jobs, passes, (|passed| !passed, 2 * MEASURED_ON.0))?;
        let (mut passing, failing): (Vec<usize>, Vec<usize>) = (0..passed.len()).partition(|&index| passed[index]);
        passing.extend((passed.len()..self.cases.len()).filter(|&index| self.cases[index].is_passed()));
        let (broken, mut failing): (Vec<usize>, Vec<usize>) =
            failing.into_iter().partition(|&index| self.cases[index].is_passed());
        let mended = passing.iter().filter(|&&index| !self.cases[index].is_passed()).count();
        if mended < MENDED_FOR_EACH_BROKEN * broken.len() {
            failing.clear();
        }
        // Any edit that switches a rule off passes a case whose answer is 0.
        failing.sort_by_cached_key(|&index| self.has_a_common_answer(index));
        let telling = Vec::from_iter(passing.iter().copied().filter(|&index| !self.has_a_common_answer(index)));
        if telling.len() >= FIRST_LOOK.1 {
            passing = telling;
        }
        Ok(Standing { steps: steps.to_vec(), failing, passing })
    }

    fn has_a_common_answer(&self, index: usize) -> bool {
        let alike = self.cases.iter().filter(|case| case.example.answer == self.cases[index].example.answer);
        100 * alike.count() > COMMON_PERCENT * self.cases.len()
    }

    pub fn trace(&self, steps: &[usize], case: usize) -> Result<Trace> {
        self.tester.trace(steps, &self.cases[case].example, self.patience(case))
    }

    /// The edits in the blocks that the case enters, but for those at the steps' own places.
    pub fn that_can_matter(&self, steps: &[usize], case: usize) -> Result<Vec<usize>> {
        let trace = self.trace(steps, case)?;
        let switches = steps.iter().filter_map(|&step| self.tester.candidate(step)).flat_map(|step| &step.switches);
        let taken: Vec<usize> = switches.map(|&(switch, _)| switch).collect();
        let mut edits = Vec::new();
        for edit in self.tester.candidates() {
            let is_entered = edit.blocks.iter().any(|block| trace.blocks.contains(block));
            if is_entered && edit.switches.iter().all(|(switch, _)| !taken.contains(switch)) {
                edits.push(edit.number);
            }
        }
        Ok(edits)
    }

    pub fn work_to_expect(&self, case: usize, trace: &Trace) -> u64 {
        self.patience.work_to_expect(&self.cases[case], trace)
    }

    fn patience(&self, case: usize) -> u64 {
        self.patience.with(&self.cases[case])
    }

    /// `own` is the work to expect of the case.
    pub fn that_pass(&mut self, steps: &[usize], edits: &[usize], case: usize, own: u64) -> Result<Vec<usize>> {
        let case = &self.cases[case].example;
        let allowed = self.patience.least.max(SLOWDOWN * own);
        let passes = |&edit: &usize| {
            self.progress.step();
            (!self.is_late()).then(|| self.tester.passes(&[steps, &[edit]].concat(), case, allowed)).transpose()
        };
        let passed = parallel::map_until(edits, self.jobs, passes, (Option::is_none, 1))?;
        let results = || edits.iter().copied().zip(&passed);
        self.tried.extend(results().filter(|(_, passed)| passed.is_some()).map(|(edit, _)| edit));
        Ok(results().filter(|(_, passed)| **passed == Some(true)).map(|(edit, _)| edit).collect())
    }

    /// On a few cases. This keeps those that break none.
    pub fn first_look(&self, standing: &Standing, edits: Vec<usize>) -> Result<Vec<Step>> {
        let failing = sample(&standing.failing[..standing.failing.len().min(MEASURED_ON.0)], FIRST_LOOK.0);
        // The longer half would take longer, and the shortest are too simple to break.
        let passing =
            sample(&standing.passing[standing.passing.len() / 8..standing.passing.len().div_ceil(2)], FIRST_LOOK.1);
        self.measure(standing, &edits, &failing, &passing, 0)
    }

    /// The best come first.
    pub fn best_of(&self, standing: &Standing, mut steps: Vec<Step>) -> Result<Vec<Step>> {
        let worth = |step: &Step| (step.misses + 3 * step.broken, Reverse(step.mended.len()), step.edit);
        steps.sort_by_key(worth);
        let edits: Vec<usize> = steps.iter().take(MOST_STEPS_MEASURED).map(|step| step.edit).collect();
        let (failing, passing) = (sample(&standing.failing, MEASURED_ON.0), sample(&standing.passing, MEASURED_ON.1));
        let mut steps = self.measure(standing, &edits, &failing, &passing, MOST_BROKEN)?;
        steps.retain(|step| step.mended.len() > 4 * step.broken);
        steps.sort_by_key(worth);
        steps.truncate(MOST_STEPS_KEPT);
        Ok(steps)
    }

    /// `None` if none has failed when the time is up.
    pub fn passes_all(&mut self, edits: &[usize], until: Option<Instant>) -> Result<Option<bool>> {
        // Those that failed are the likeliest to fail still, but any stretch of the order has some of both.
        let (passing, failing): (Vec<usize>, Vec<usize>) =
            (0..self.cases.len()).partition(|&index| self.cases[index].is_passed());
        let mut order =
            [self.suspects.clone(), sample(&failing, MEASURED_ON.0), sample(&passing, MEASURED_ON.1)].concat();
        let first = order.clone();
        order.extend(failing.into_iter().chain(passing).filter(|index| !first.contains(index)));
        let mut failed = self.first_that(false, edits, &first)?;
        for handful in order[first.len()..].chunks(MEASURED_ON.0) {
            if failed.is_some() {
                break;
            } else if until.is_some_and(|until| Instant::now() >= until) {
                return Ok(None);
            }
            failed = self.first_that(false, edits, handful)?;
        }
        self.suspects.extend(failed.filter(|index| !self.suspects.contains(index)));
        Ok(Some(failed.is_none()))
    }

    /// An edit is not blamed for a case that takes more than is `allowed` anyway, or that only the switches spoil.
    fn may_pass(&self, edits: &[usize], index: usize, allowed: u64) -> Result<bool> {
        let case = &self.cases[index];
        if self.tester.passes(edits, &case.example, allowed)? {
            return Ok(true);
        } else if case.verdict.is_past_a_limit() {
            return Ok(false);
        }
        match self.own_work(index)? {
            Some(own) if 2 * own > allowed => self.tester.passes(edits, &case.example, SLOWDOWN * own),
            own => Ok(own.is_none()),
        }
    }

    fn own_work(&self, index: usize) -> Result<Option<u64>> {
        let known = || self.own_work.lock().expect("no thread panicked");
        if let Some(&work) = known().get(&index) {
            return Ok(work);
        }
        let trace = self.tester.trace(&[], &self.cases[index].example, MOST_WORK)?;
        let is_spoilt = self.cases[index].is_passed() && !trace.passes;
        let work = (!is_spoilt).then_some(if trace.is_cut_short { 0 } else { trace.work });
        known().insert(index, work);
        Ok(work)
    }

    fn first_that(&self, passes: bool, edits: &[usize], cases: &[usize]) -> Result<Option<usize>> {
        let run = |&index: &usize| match edits {
            [] => self.tester.passes(edits, &self.cases[index].example, SLOWDOWN * self.patience.most),
            _ => self.may_pass(edits, index, SLOWDOWN * self.patience.most),
        };
        let passed = parallel::map_until(cases, self.jobs, run, (|passed| *passed == passes, 1))?;
        Ok(passed.iter().position(|passed| *passed == passes).map(|at| cases[at]))
    }

    /// Those that break more than `most_broken` are left out.
    fn measure(
        &self,
        standing: &Standing,
        edits: &[usize],
        failing: &[usize],
        passing: &[usize],
        most_broken: usize,
    ) -> Result<Vec<Step>> {
        let measure = |&edit: &usize| {
            let edits = [&standing.steps[..], &[edit]].concat();
            let passes = |index: usize| {
                anyhow::Ok(!self.is_late() && self.may_pass(&edits, index, self.patience(index) / SLOWDOWN)?)
            };
            let mut step = Step { edit, mended: Vec::new(), misses: 0, broken: 0 };
            for &index in passing {
                step.broken += usize::from(!passes(index)?);
                if step.broken > most_broken {
                    return Ok(None);
                }
            }
            for &index in failing {
                if passes(index)? { step.mended.push(index) } else { step.misses += 1 }
            }
            Ok(Some(step))
        };
        Ok(parallel::map(edits, self.jobs, measure)?.into_iter().flatten().collect())
    }
}

/// So many, evenly spaced, with the first among them.
fn sample(indices: &[usize], most: usize) -> Vec<usize> {
    indices.iter().copied().step_by(indices.len().div_ceil(most).max(1)).collect()
}
