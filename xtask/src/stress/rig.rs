//! A solution with all that testing it takes. It connects `problem_lab::hunt` to real programs.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use problem_lab::hunt::Subject;
use problem_lab::{Choice, Drawn, Seeded, Size};

use super::Request;
use crate::fault::{Blame, Kind};
use crate::judge::{Judge, Judgement, Verdict};
use crate::oracle::{Generator, Oracle, Reference, Validator};
use crate::process::Outcome;
use crate::program;
use crate::progress::Progress;
use crate::text::visible;
use crate::workspace::{Problem, Workspace, store};

/// A reference that answers so many inputs with nothing does not print.
const SILENT_ANSWERS: u64 = 30;

pub struct Rig<'a> {
    pub judge: Judge,
    pub generator: Option<Generator>,
    pub reference: Option<Reference>,
    pub validator: Option<Validator>,
    pub progress: &'a Progress,
    /// Whether the validator can be trusted with edited texts.
    can_refuse: bool,
    seed: u64,
    size: Option<Size>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    input_hashes: HashSet<u64>,
    quickest_pass: Option<Duration>,
    pace: Pace,
    had_choices: bool,
    why_no_choices: Option<String>,
}

#[derive(Clone)]
pub struct Failing {
    pub judgement: Judgement,
    pub expected: String,
    pub actual: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pace {
    #[default]
    Usual,
    /// Under a short time limit, while a time-out is reduced.
    Hurried,
}

impl Failing {
    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }
}

impl<'a> Rig<'a> {
    pub fn assemble(
        workspace: &Workspace,
        problem: &Problem,
        oracle: &Oracle,
        request: &Request,
        progress: &'a Progress,
    ) -> Result<Self> {
        if let Some(name) = &request.save {
            store::check_name(name)?;
        }
        if request.size.is_some_and(|size| !size.is_within_statement()) {
            return Err(Kind::Usage.error("stress keeps within the statement, so --size goes up to max"));
        }
        let program = request.solution.build(workspace, problem)?;
        oracle.build_all();
        let generator = if request.input.is_some() { None } else { oracle.generator()? };
        if let Some(generator) = &generator {
            generator.check_size(request.size)?;
        }
        let validator = oracle.proven_validator()?;
        Ok(Self {
            judge: Judge::new(workspace, problem, program, request.conditions)?,
            generator,
            reference: oracle.reference(&request.solution)?,
            can_refuse: validator.as_ref().is_some_and(Validator::can_refuse),
            validator,
            progress,
            seed: request.seed,
            size: request.size,
            seen: Mutex::default(),
        })
    }

    /// `None` if the solution gives `expected`.
    pub fn test(&self, input: &str, expected: String) -> Result<Option<Failing>> {
        let Seen { pace, quickest_pass, .. } = *self.seen();
        let (judgement, outcome) = match pace {
            Pace::Usual => self.judge.test(input, &expected)?,
            Pace::Hurried => self.judge.in_a_hurry(quickest_pass).test(input, &expected)?,
        };
        self.progress.step();
        if judgement.passed() {
            let (time, mut seen) = (outcome.usage.time(), self.seen());
            seen.quickest_pass = Some(seen.quickest_pass.unwrap_or(time).min(time));
            return Ok(None);
        }
        Ok(Some(Failing { judgement, expected, actual: kept_output(&outcome).to_vec() }))
    }

    pub fn set_pace(&self, pace: Pace) {
        self.seen().pace = pace;
    }

    /// Whether a failure can be reduced by editing its text.
    pub fn can_edit(&self) -> bool {
        self.can_refuse && self.reference.is_some()
    }

    pub fn distinct_inputs(&self) -> usize {
        self.seen().input_hashes.len()
    }

    pub fn why_it_was_not_reduced(&self) -> Option<String> {
        let seen = self.seen();
        let advice = match (&self.reference, &self.validator) {
            _ if seen.had_choices => return None,
            (None, _) => "there is no reference to answer smaller ones",
            _ if self.can_refuse => return None,
            (_, Some(_)) => "the validator accepts junk, so it cannot vouch for an edited text",
            (_, None) => "editing its text takes a validator",
        };
        let first = seen.why_no_choices.as_ref().map_or(String::new(), |why| format!("{why}, and "));
        Some(format!("The input was not reduced any further: {first}{advice}."))
    }

    /// With no sample to prove it on, a reference with a leftover `freopen` would get every solution blamed.
    pub fn check_that_the_reference_prints(&self) -> Result<()> {
        let reference = self.reference()?;
        for index in 0..SILENT_ANSWERS {
            if self.generator.is_none() || reference.check_that_it_has_printed().is_ok() {
                break;
            }
            reference.answer(&self.input(index)?)?;
        }
        reference.check_that_it_has_printed()
    }

    fn generator(&self) -> Result<&Generator> {
        self.generator.as_ref().context("there is no generator")
    }

    fn reference(&self) -> Result<&Reference> {
        self.reference.as_ref().context("there is no reference")
    }

    fn case(&self, index: u64) -> Result<Seeded> {
        let case = self.generator()?.case(self.seed, index);
        Ok(Seeded { size: self.size.unwrap_or(case.size), ..case })
    }

    /// Nobody is blamed for an input until it is known to be valid.
    fn vouch_for(&self, input: &str) -> Result<()> {
        match self.validator.as_ref().map(|validator| validator.check_loosely(input)) {
            Some(Err(error)) if Kind::of(&error) == Kind::InvalidInput => {
                Err(with_input(error.context("the generator made an invalid input"), input)).blame(Kind::Generator)
            }
            Some(Err(error)) => Err(error),
            _ => Ok(()),
        }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("no thread panicked")
    }
}

impl Subject for Rig<'_> {
    type Failure = Failing;
    type Error = anyhow::Error;

    fn input(&self, index: u64) -> Result<String> {
        let input = self.generator()?.input(self.case(index)?)?;
        let hash = program::key(&input);
        self.seen().input_hashes.insert(hash);
        Ok(input)
    }

    fn choices(&self, index: u64) -> Result<Vec<Choice>> {
        let choices = self.generator()?.choices(self.case(index)?);
        match &choices {
            Ok(_) => self.seen().had_choices = true,
            Err(error) => self.seen().why_no_choices = Some(format!("{error:#}")),
        }
        choices
    }

    fn replay(&self, choices: Vec<Choice>) -> Result<Drawn> {
        self.generator()?.replay(choices)
    }

    fn judge(&self, input: &str) -> Result<Option<Failing>> {
        let expected = match self.reference()?.answer(input) {
            Ok(expected) => expected,
            Err(error) => {
                self.vouch_for(input)?;
                return Err(with_input(error, input)).blame(Kind::Reference);
            }
        };
        let failing = self.test(input, expected)?;
        if failing.is_some() {
            self.vouch_for(input)?;
        }
        Ok(failing)
    }

    fn same_kind(a: &Failing, b: &Failing) -> bool {
        a.verdict() == b.verdict()
    }

    fn allows(&self, input: &str) -> bool {
        let validator = self.validator.as_ref().filter(|_| self.can_edit());
        validator.is_some_and(|validator| validator.check(input).is_ok())
    }
}

/// The first MiB. Many runs are kept, and an endless printer's would fill the memory.
pub fn kept_output(outcome: &Outcome) -> &[u8] {
    &outcome.stdout[..outcome.stdout.len().min(1 << 20)]
}

fn with_input(error: anyhow::Error, input: &str) -> anyhow::Error {
    anyhow!("{error:#}\nThe input was:\n{}", visible::head(input, 30))
}
