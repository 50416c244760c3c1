//! Runs of a switched program. They only choose what is worth proving: no finding rests on one.
//!
//! Each language has a runner that stays up in a scratch folder. A request is a line of numbers: the most steps, the most
//! milliseconds, 1 to trace, and each switch with its value. The run reads `xt-input` and writes `xt-output`. A traced one
//! writes a block and the steps so far to `xt-trace`, for each new block and at each power of two. The reply is 1 if it
//! ended well. Each file is removed before it is written again, since some file systems flush one that is overwritten.

use std::collections::HashSet;
use std::fs;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::editor::{Candidate, Editor, Round};
use crate::files::saved;
use crate::judge::Judge;
use crate::judge::habit::{Habit, humoured_input, humoured_output};
use crate::process::Session;
use crate::program::Source;
use crate::program::language::Builder;
use crate::workspace::Example;

const MARK: &str = "\u{1e}trial ";
const TIME_TO_START: Duration = Duration::from_secs(10);
/// A loop that takes no steps is stopped by the clock, after so long and a millisecond for every so many steps.
const LEAST_MILLIS: u64 = 60;
const STEPS_A_MILLISECOND: u64 = 500;

/// A wider round has up to three times the edits, but much of a build is the same for any.
const SLOWER_BUILD: f32 = 1.5;

/// What a search asks of runs. Their work is counted in steps, and edits are known by their numbers.
pub trait Tester: Sync {
    /// Those that can be run, in the order of their numbers.
    fn candidates(&self) -> &[Candidate];
    /// Adds to those, unless there are no more.
    fn widen(&mut self) -> bool;
    fn time_to_widen(&self) -> Duration;
    fn passes(&self, edits: &[usize], case: &Example, most_steps: u64) -> Result<bool>;
    fn trace(&self, edits: &[usize], case: &Example, most_steps: u64) -> Result<Trace>;

    fn candidate(&self, number: usize) -> Option<&Candidate> {
        let all = self.candidates();
        all.binary_search_by_key(&number, |candidate| candidate.number).ok().map(|index| &all[index])
    }
}

pub struct Trace {
    pub passes: bool,
    /// It crashed, or was stopped.
    pub is_cut_short: bool,
    pub blocks: HashSet<usize>,
    /// Within a factor of two.
    pub work: u64,
}

pub struct Trials<'a> {
    editor: &'a Editor,
    source: &'a Source,
    builder: &'a dyn Builder,
    /// How long the last round took to build, if a wider one may follow.
    build_time: Option<Duration>,
    /// They end before their round's folder goes.
    idle: Mutex<Vec<Runner>>,
    round: Round,
    /// Of that round's program.
    judge: Judge,
}

struct Runner {
    session: Session,
    /// What its folder holds.
    input: Option<String>,
}

impl<'a> Trials<'a> {
    /// It builds the first round. `judge` is the solution's.
    pub fn new(editor: &'a Editor, source: &'a Source, builder: &'a dyn Builder, judge: &Judge) -> Result<Self> {
        let began = Instant::now();
        let round = editor.wider_round(builder, source)?.context("it has nothing that can be edited")?;
        let (judge, build_time) = (judge.for_variant(round.program.clone()), Some(began.elapsed()));
        Ok(Self { editor, source, builder, build_time, idle: Mutex::default(), round, judge })
    }

    /// Whether it passes, if it ends well, and the text of its trace.
    fn run(&self, edits: &[usize], case: &Example, most_steps: u64, is_traced: bool) -> Result<(Option<bool>, String)> {
        let (limits, habits) = (self.judge.limits(), self.judge.habits());
        let idle = self.idle.lock().expect("no thread panicked").pop();
        let Runner { mut session, input } = match idle {
            Some(runner) => runner,
            None => Runner {
                session: Session::start(self.judge.invocation(), limits.memory_mb.unwrap_or(u32::MAX.into()))?,
                input: None,
            },
        };
        let folder = session.folder().to_owned();
        if input.as_ref() != Some(&case.input) {
            let given = humoured_input(habits, case.input.as_bytes());
            let others = habits
                .iter()
                .filter_map(|habit| if let Habit::ReadsFile(name) = habit { Some(name.as_str()) } else { None });
            for name in others.chain(["xt-input"]) {
                let file = folder.join(name);
                let _ = fs::remove_file(&file);
                fs::create_dir_all(file.parent().unwrap_or(&folder)).and_then(|()| fs::write(file, &given))?;
            }
        }

        let millis = (LEAST_MILLIS + most_steps / STEPS_A_MILLISECOND).min(limits.time.as_millis() as u64);
        let mut request = format!("{most_steps} {millis} {}", u8::from(is_traced));
        for (switch, value) in edits.iter().filter_map(|&edit| self.candidate(edit)).flat_map(|edit| &edit.switches) {
            request += &format!(" {switch} {value}");
        }
        let patience =
            Duration::from_millis(2 * millis + 700) + if input.is_none() { TIME_TO_START } else { Duration::ZERO };
        // An edit that takes its runner with it has failed, and the next trial gets a new one.
        let reply = session.ask(&request, MARK, patience, |_| ());
        let take = |name: &str| {
            let bytes = saved::read_bytes(&folder.join(name)).unwrap_or_default();
            let _ = fs::remove_file(folder.join(name));
            bytes
        };
        let trace = if is_traced { String::from_utf8_lossy(&take("xt-trace")).into_owned() } else { String::new() };
        let Ok(reply) = reply else { return Ok((None, trace)) };
        let output = Some(take("xt-output")).filter(|_| reply.starts_with(b"1"));
        self.idle.lock().expect("no thread panicked").push(Runner { session, input: Some(case.input.clone()) });

        let Some(mut output) = output else { return Ok((None, trace)) };
        if !habits.is_empty() {
            output = humoured_output(habits, &output, &case.answer);
        }
        // A checker may choke on what a random edit prints.
        let is_right = || matches!(self.judge.check.mismatch(&case.input, &case.answer, &output), Ok(None));
        Ok((Some(output == case.answer.as_bytes() || is_right()), trace))
    }
}

impl Tester for Trials<'_> {
    fn candidates(&self) -> &[Candidate] {
        &self.round.candidates
    }

    fn widen(&mut self) -> bool {
        let began = Instant::now();
        // One that does not build takes nothing from the round that did.
        let wider = self.build_time.take().and_then(|_| self.editor.wider_round(self.builder, self.source).ok()?);
        let Some(round) = wider else { return false };
        self.idle = Mutex::default();
        (self.judge, self.build_time) = (self.judge.for_variant(round.program.clone()), Some(began.elapsed()));
        self.round = round;
        true
    }

    fn time_to_widen(&self) -> Duration {
        self.build_time.unwrap_or_default().mul_f32(SLOWER_BUILD)
    }

    fn passes(&self, edits: &[usize], case: &Example, most_steps: u64) -> Result<bool> {
        Ok(self.run(edits, case, most_steps, false)?.0 == Some(true))
    }

    fn trace(&self, edits: &[usize], case: &Example, most_steps: u64) -> Result<Trace> {
        let (passes, text) = self.run(edits, case, most_steps, true)?;
        let (passes, is_cut_short) = (passes == Some(true), passes.is_none());
        let mut trace = Trace { passes, is_cut_short, blocks: HashSet::from([0]), work: 0 };
        for (block, steps) in text.lines().filter_map(|line| line.split_once(' ')) {
            trace.blocks.extend(block.parse::<usize>());
            trace.work = steps.parse().unwrap_or(trace.work);
        }
        Ok(trace)
    }
}
