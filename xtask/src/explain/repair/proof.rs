//! Whether edits really mend a solution: its plain source is built and judged, by the problem's check, within its limits.

use std::cmp::Reverse;
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Context, Result};

use super::SEARCHED_PERCENT;
use super::cases::Supply;
use super::climb::{Prover, Ruling};
use super::editor::{Editor, Written};
use crate::files::{Scratch, saved};
use crate::judge::Judge;
use crate::parallel;
use crate::process::Residents;
use crate::program::language::Builder;
use crate::program::{Purpose, Source};
use crate::progress::Progress;
use crate::workspace::{Example, Workspace};

/// Fresh cases come by the handful. There is always one, and as many more as fit in this time.
const HANDFUL: u64 = 100;
const MOST_HANDFULS: u32 = 5;
const TIME_FOR_FRESH_CASES: Duration = Duration::from_millis(700);
/// Several edits are likelier than one to pass by hiding a bug, so they get so many times as much of both.
const FOR_SEVERAL_EDITS: u32 = 3;
/// A resident runner repeats some runs cold. So many of the longest cases never go through one.
const COLD_CASES: usize = 2;

pub struct Proof<'a> {
    pub workspace: &'a Workspace,
    pub progress: &'a Progress,
    pub source: &'a Source,
    pub judge: &'a Judge,
    pub editor: &'a Editor,
    pub builder: &'a dyn Builder,
    pub supply: Supply,
    /// The test data, and all else that the solution has been judged on. The shortest come first.
    pub known: Vec<Example>,
    /// Of the solution as it is, if that tells what a right run may take.
    pub slowest_run: Option<Duration>,
    /// Handfuls of fresh cases that nothing has been run on.
    pub stock: Vec<Vec<Example>>,
    /// What the last edits to pass have passed besides.
    pub fresh: Vec<Example>,
    /// Those edits, and the user's file with them.
    pub mended: Option<(Vec<Written>, Vec<u8>)>,
}

impl Prover for Proof<'_> {
    fn prove(&mut self, edits: &[usize]) -> Result<Ruling> {
        let written = self.editor.write(edits)?;
        let mut splices: Vec<_> = written.iter().flat_map(|edit| edit.splices.clone()).collect();
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        if splices.windows(2).any(|pair| pair[0].0.end > pair[1].0.start) {
            return Ok(Ruling::Unbuilt);
        }
        // What is judged is what will be kept.
        let original = saved::read_bytes(&self.source.path)?;
        anyhow::ensure!(
            saved::decode(original.clone())? == self.source.text,
            "{} has changed meanwhile",
            self.source.name
        );
        let bytes = saved::spliced(&original, &splices);
        let (text, folder, builder) = (saved::decode(bytes.clone())?, Scratch::new()?, self.builder);
        let doubt = if edits.len() > 1 { FOR_SEVERAL_EDITS } else { 1 };
        let built = thread::scope(|scope| {
            let built = scope.spawn(|| builder.plain(&text, folder.path()));
            // A compiler leaves the other cores idle.
            while !built.is_finished() && self.stock.len() < (doubt * MOST_HANDFULS) as usize {
                self.stock.push(self.supply.take(HANDFUL)?);
            }
            built.join().expect("no thread panicked")
        });
        let Some(program) = built? else { return Ok(Ruling::Unbuilt) };
        // An edit that makes a case explode would otherwise use up the search's time.
        let limit = self.judge.limits().time;
        let usual = self.slowest_run.unwrap_or(limit).max(limit / 20);
        let (cold, residents) = (self.judge.for_variant(program).in_a_hurry(Some(usual)), Residents::on());
        let failed = match self.first_failure_of_all(&cold.clone().among(self.workspace, &residents), &cold, doubt) {
            Err(_) if residents.have_misled() => self.first_failure_of_all(&cold, &cold, doubt)?,
            failed => failed?,
        };
        if let Some(case) = failed {
            return Ok(Ruling::FailsOn(case));
        }
        self.mended = Some((written, bytes));
        Ok(Ruling::Proven)
    }
}

impl Proof<'_> {
    /// Whether the mended copy, built with checks, does nothing undefined on this input.
    pub fn passes_the_checks(&self, input: &str) -> Result<bool> {
        let (_, bytes) = self.mended.as_ref().context("no edit was proven")?;
        let source = self.source.with_text(saved::decode(bytes.clone())?);
        let checked = self.judge.for_checking(self.judge.program.language.build(&source, Purpose::Checked)?);
        let (_, outcome) = checked.run(input)?;
        Ok(checked.program.crash(&outcome).is_none())
    }

    fn first_failure_of_all(&mut self, quick: &Judge, cold: &Judge, doubt: u32) -> Result<Option<Example>> {
        // A failure is soonest found among the short ones.
        let (short, long) = self.known.split_at(self.known.len() * SEARCHED_PERCENT / 100);
        if let Some(failed) = self.first_failure(short.iter().map(|case| (quick, case)).collect())? {
            return Ok(Some(failed));
        }
        let (long, longest) = long.split_at(long.len().saturating_sub(COLD_CASES));
        let mut waiting = Vec::from_iter(longest.iter().map(|case| (cold, case)));
        waiting.extend(long.iter().map(|case| (quick, case)));
        let (began, mut fresh) = (Instant::now(), Vec::new());
        for done in 1..=doubt * MOST_HANDFULS {
            let handful = self.stock.pop().map_or_else(|| self.supply.take(HANDFUL), Ok)?;
            let mut runs = mem::take(&mut waiting);
            runs.extend(handful.iter().map(|case| (quick, case)));
            // Or else the other cores would wait for the last.
            runs.sort_by_key(|(_, case)| Reverse(case.input.len()));
            if let Some(failed) = self.first_failure(runs)? {
                return Ok(Some(failed));
            }
            fresh.extend(handful);
            if began.elapsed() / done * (done + 1) > doubt * TIME_FOR_FRESH_CASES {
                break;
            }
        }
        self.fresh = fresh;
        Ok(None)
    }

    fn first_failure(&self, runs: Vec<(&Judge, &Example)>) -> Result<Option<Example>> {
        let passes = |(judge, case): &(&Judge, &Example)| {
            self.progress.step();
            Ok(judge.test(&case.input, &case.answer)?.0.passed())
        };
        let passed = parallel::map_until(&runs, self.judge.jobs(), passes, (|passed| !passed, 1))?;
        Ok(passed.iter().position(|passed| !passed).map(|index| runs[index].1.clone()))
    }
}
