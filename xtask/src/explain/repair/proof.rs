//! Whether edits really mend a solution: its plain source is built and judged, by the problem's check, within its limits.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::SEARCHED_PERCENT;
use super::cases::Supply;
use super::climb::{Prover, Ruling};
use super::editor::{Editor, Written};
use super::screen::{HANDFUL, Screen};
use super::trials::Tester;
use crate::files::{Scratch, saved};
use crate::judge::Judge;
use crate::parallel;
use crate::process::Residents;
use crate::program::language::Builder;
use crate::program::{Purpose, Source};
use crate::progress::Progress;
use crate::workspace::{Example, Workspace};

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
    /// As it is, it fails one case in so many.
    pub rarity: usize,
    /// How many cases the last edits to pass have passed besides, from plain source.
    pub fresh: usize,
    /// Those edits, and the user's file with them.
    pub mended: Option<(Vec<Written>, Vec<u8>)>,
}

impl Prover for Proof<'_> {
    fn prove(&mut self, edits: &[usize], tester: Option<&dyn Tester>) -> Result<Ruling> {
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
        let mut screen = Screen::new(edits, tester, self.rarity);
        let (mut screening, began) = (Duration::ZERO, Instant::now());
        let built = thread::scope(|scope| {
            let built = scope.spawn(|| builder.plain(&text, folder.path()));
            // A compiler leaves the other cores idle.
            while !built.is_finished() && tester.is_some() && screen.wants_more(screening) {
                screen.pick_from(self.supply.take(HANDFUL)?, self.judge.jobs())?;
                screening = began.elapsed();
            }
            built.join().expect("no thread panicked")
        });
        let Some(program) = built? else { return Ok(Ruling::Unbuilt) };
        let (cold, residents) = (self.judge.for_variant(program), Residents::on());
        let warm = cold.clone().among(self.workspace, &residents);
        let mut first_failure = |quick: &Judge| match self.first_known_failure(quick, &cold)? {
            None => self.first_fresh_failure(quick, &mut screen, screening),
            failed => Ok(failed),
        };
        let failed = match first_failure(&warm) {
            Err(_) if residents.have_misled() => first_failure(&cold)?,
            failed => failed?,
        };
        if let Some(case) = failed {
            return Ok(Ruling::FailsOn(case));
        }
        (self.mended, self.fresh) = (Some((written, bytes)), screen.picked.len());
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

    fn first_known_failure(&self, quick: &Judge, cold: &Judge) -> Result<Option<Example>> {
        // An edit that makes a case explode would otherwise use up the search's time.
        let limit = self.judge.limits().time;
        let usual = self.slowest_run.unwrap_or(limit).max(limit / 20);
        let [quick, cold] = &[quick, cold].map(|judge| judge.in_a_hurry(Some(usual)));
        // A failure is soonest found among the short ones.
        let (short, long) = self.known.split_at(self.known.len() * SEARCHED_PERCENT / 100);
        let (long, longest) = long.split_at(long.len().saturating_sub(COLD_CASES));
        let mut runs = Vec::from_iter(short.iter().map(|case| (quick, case)));
        // The longest go first, or else the other cores would wait for the last.
        runs.extend(longest.iter().map(|case| (cold, case)));
        runs.extend(long.iter().rev().map(|case| (quick, case)));
        self.first_failure(runs)
    }

    /// They get the whole time limit: among thousands, one may be far slower than any before it.
    /// The `screen` has had some time `already`.
    fn first_fresh_failure(
        &mut self,
        judge: &Judge,
        screen: &mut Screen,
        already: Duration,
    ) -> Result<Option<Example>> {
        let (began, mut judged) = (Instant::now(), 0);
        loop {
            let failed = self.first_failure(screen.picked[judged..].iter().map(|case| (judge, case)).collect())?;
            judged = screen.picked.len();
            if failed.is_some() || !screen.wants_more(already + began.elapsed()) {
                return Ok(failed);
            }
            screen.pick_from(self.supply.take(HANDFUL)?, judge.jobs())?;
        }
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
