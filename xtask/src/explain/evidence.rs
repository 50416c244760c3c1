//! What the solution does on the committed cases, and on a few hundred small ones from the lab.

use std::collections::HashSet;
use std::{mem, thread};

use anyhow::Result;
use problem_lab::hunt::Found;
use problem_lab::protocol::{Observation, Probe};

use crate::judge::{Judge, Judgement, Verdict};
use crate::oracle::Oracle;
use crate::parallel;
use crate::process::Usage;
use crate::progress::Progress;
use crate::search::{Counterexample, Failing, Origin, Report, Rig, Start, kept_output};
use crate::workspace::Example;

/// After so many runs that a limit stopped, the other cases are left out. Small ones get a short time limit, and memory is
/// soon used up, so more of those can be afforded.
const TIME_OUTS: usize = 1;
const SMALL_TIME_OUTS: usize = 10;
/// A failure with more tokens than this is only the start if it can be edited, or if there is no other.
const SMALL_INPUT: usize = 40;

/// If so many of the shortest committed cases fail, one in so many of the others will do until a mistake is suspected.
const SHORT_CASES: usize = 40;
const MANY_FAILURES: usize = 3;
const ONE_LONG_IN: usize = 8;

pub struct Evidence {
    pub runs: Vec<Run>,
    committed: Vec<Example>,
    /// The long cases that a solution which fails many short ones has been spared so far.
    held_back: Vec<Example>,
    probes: Vec<Example>,
    /// Small cases that came after too many time-outs.
    left_out: Vec<Example>,
}

pub struct Run {
    pub example: Example,
    pub is_committed: bool,
    pub verdict: Verdict,
    /// `None` if it did not end well.
    pub output: Option<String>,
    pub usage: Usage,
    /// A thread can crash in a run that ends well.
    pub may_have_crashed: bool,
    /// Kept, since another takes the whole limit again.
    time_out: Option<Judgement>,
}

impl Evidence {
    pub fn gather(oracle: &Oracle, rig: &Rig) -> Result<Self> {
        let committed = rig.problem.ordinary_cases()?.iter().map(Example::read).collect::<Result<_>>()?;
        let mut evidence =
            Self { runs: Vec::new(), committed, held_back: Vec::new(), probes: Vec::new(), left_out: Vec::new() };
        let lab = oracle.lab_with_cases()?;
        thread::scope(|scope| -> Result<()> {
            let probes = scope.spawn(|| lab.map(|lab| lab.probes()).transpose());
            evidence.observe_committed(&rig.judge, rig.progress)?;
            evidence.probes = examples(probes.join().expect("no thread panicked")?.unwrap_or_default());
            Ok(())
        })?;
        // A program that passes next to nothing may have a habit, which is looked for first.
        if evidence.runs.is_empty() || 5 * evidence.failing().count() < 4 * evidence.runs.len() {
            evidence.observe_probes(&rig.judge, rig.progress)?;
        }
        Ok(evidence)
    }

    pub fn observe_again(&mut self, judge: &Judge, progress: &Progress) -> Result<()> {
        self.runs.clear();
        self.observe_committed(judge, progress)
    }

    /// Those that have not been run yet.
    pub fn observe_probes(&mut self, judge: &Judge, progress: &Progress) -> Result<()> {
        let is_new = |probe: &&Example| self.runs.iter().all(|run| run.example.input != probe.input);
        let probes: Vec<Example> = self.probes.iter().filter(is_new).cloned().collect();
        let has_timed_out = self.runs.iter().any(|run| run.verdict == Verdict::TLE);
        let quickest = self.runs.iter().filter(|run| run.output.is_some()).map(|run| run.usage.time()).min();
        let runs = if has_timed_out {
            observe(&judge.in_a_hurry(quickest), &probes, SMALL_TIME_OUTS, "small cases", progress)?
        } else if self.runs.iter().any(|run| run.verdict == Verdict::MLE) {
            observe(judge, &probes, SMALL_TIME_OUTS, "small cases", progress)?
        } else {
            observe(judge, &probes, TIME_OUTS, "small cases", progress)?
        };
        self.left_out.extend_from_slice(&probes[runs.len()..]);
        self.probes.clear();
        self.runs.extend(runs);
        Ok(())
    }

    pub fn add_probes(&mut self, probes: Vec<Probe>) {
        self.probes.extend(examples(probes));
    }

    /// It comes first, as the input to show.
    pub fn add_counterexample(&mut self, found: &Counterexample) {
        self.runs.retain(|run| run.example.input != found.input);
        let (example, verdict) = (found.example(), found.verdict);
        let output = (verdict == Verdict::WA).then(|| found.actual.clone());
        self.runs.insert(
            0,
            Run {
                example,
                is_committed: false,
                verdict,
                output,
                usage: found.judgement.usage,
                may_have_crashed: found.verdict.is_a_failure_within_the_limits(),
                time_out: None,
            },
        );
    }

    pub fn failing(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.verdict != Verdict::AC)
    }

    /// The cases that it has been spared, each once.
    pub fn unjudged(&self) -> Vec<Example> {
        let mut seen: HashSet<&str> = self.runs.iter().map(|run| run.example.input.as_str()).collect();
        self.committed.iter().chain(&self.left_out).filter(|example| seen.insert(&example.input)).cloned().collect()
    }

    pub fn has_a_failure(&self) -> bool {
        self.failing().next().is_some()
    }

    pub fn passing(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.verdict == Verdict::AC)
    }

    pub fn observations(&self) -> Vec<Observation> {
        let observation = |Run { example, verdict, output, .. }: &Run| {
            let (input, answer) = (example.input.clone(), example.answer.clone());
            Observation { input, answer, output: output.clone(), passed: *verdict == Verdict::AC }
        };
        self.runs.iter().map(observation).collect()
    }

    /// The failure to reduce: the user's, or the smallest that was seen, or else whatever a search finds.
    pub fn start(&self, rig: &Rig, report: &mut Report) -> Result<Option<Start>> {
        if let Some(file) = &rig.request.input {
            return rig.judge_file(file, report);
        }
        let tokens = |run: &Run| run.example.input.split_whitespace().count();
        let mut failing: Vec<&Run> = self.failing().collect();
        failing.sort_by_key(|run| tokens(run));
        for run in &failing {
            rig.add_verdict(run.verdict);
        }
        let will_do = failing.first().is_some_and(|run| tokens(run) <= SMALL_INPUT || rig.can_edit());
        if !will_do && rig.generator.is_ok() && rig.reference.is_ok() {
            if let Some(start) = rig.search(report)? {
                return Ok(Some(start));
            }
        } else if self.runs.is_empty() {
            anyhow::bail!("there are no cases, and no generator with a reference, so there is nothing to run it on");
        }
        report.cases_run += self.runs.len() as u64;
        if failing.first().is_some_and(|run| run.verdict == Verdict::TLE)
            && rig.can_edit()
            && let Some(Run { example, time_out: Some(judgement), .. }) =
                failing.iter().find(|run| run.is_committed && run.verdict == Verdict::TLE)
        {
            let failure =
                Failing { judgement: judgement.clone(), expected: example.answer.clone(), actual: Vec::new() };
            return Ok(Some((
                Origin::Case(example.name.clone()),
                Found { index: None, input: example.input.clone(), failure },
            )));
        }
        // It is judged again under the real limits. One that passes now is flaky, or was only slow.
        for Run { example, is_committed, .. } in failing.into_iter().take(5) {
            if let Some(failure) = rig.test(&example.input, example.answer.clone())? {
                let origin = if *is_committed { Origin::Case(example.name.clone()) } else { Origin::Probe };
                return Ok(Some((origin, Found { index: None, input: example.input.clone(), failure })));
            }
        }
        rig.first_failure_among(&rig.cases_beyond_the_statement()?)
    }

    /// A mistake is only named if it accounts for all the test data. Returns whether there was more.
    pub fn observe_held_back(&mut self, judge: &Judge, progress: &Progress) -> Result<bool> {
        let held_back = mem::take(&mut self.held_back);
        self.add_committed(judge, &held_back, progress).and(Ok(!held_back.is_empty()))
    }

    fn observe_committed(&mut self, judge: &Judge, progress: &Progress) -> Result<()> {
        let mut short = self.committed.clone();
        let mut long = short.split_off(SHORT_CASES.min(short.len()));
        self.add_committed(judge, &short, progress)?;
        self.held_back.clear();
        if self.failing().count() >= MANY_FAILURES {
            // The longest is among them, since it fills the arrays.
            let last = long.len().saturating_sub(1);
            for (at, example) in mem::take(&mut long).into_iter().enumerate() {
                if (last - at).is_multiple_of(ONE_LONG_IN) { long.push(example) } else { self.held_back.push(example) }
            }
        }
        self.add_committed(judge, &long, progress)
    }

    fn add_committed(&mut self, judge: &Judge, examples: &[Example], progress: &Progress) -> Result<()> {
        if !self.runs.iter().any(|run| run.is_committed && run.verdict.is_past_a_limit()) {
            let runs = observe(judge, examples, TIME_OUTS, "the test data", progress)?;
            self.runs.extend(runs.into_iter().map(|run| Run { is_committed: true, ..run }));
        }
        Ok(())
    }
}

fn examples(probes: Vec<Probe>) -> Vec<Example> {
    probes.into_iter().map(|(input, answer)| Example { name: "a small case".to_owned(), input, answer }).collect()
}

fn observe(
    judge: &Judge,
    examples: &[Example],
    time_outs: usize,
    label: &str,
    progress: &Progress,
) -> Result<Vec<Run>> {
    let _stage = progress.stage(label, Some(examples.len()));
    let run = |example: &Example| {
        let (judgement, outcome) = judge.test(&example.input, &example.answer)?;
        progress.step();
        let output = outcome.succeeded().then(|| String::from_utf8_lossy(kept_output(&outcome)).into_owned());
        let may_have_crashed = !judgement.passed() && judge.program.crash(&outcome).is_some();
        let Judgement { verdict, usage, .. } = judgement;
        let time_out = (verdict == Verdict::TLE).then_some(judgement);
        Ok(Run { example: example.clone(), is_committed: false, verdict, output, usage, may_have_crashed, time_out })
    };

    parallel::map_until(examples, judge.jobs(), run, (|run| run.verdict.is_past_a_limit(), time_outs))
}
