//! Connects `problem_lab::hunt` to real programs.

use std::path::Path;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use problem_lab::hunt::{self, Subject};
use problem_lab::protocol::Part;
use problem_lab::{Choice, Drawn, Seeded, Size};

use crate::fault::{Blame, Kind};
use crate::judge::{Judge, Judgement, Verdict};
use crate::lab::{Lab, PATIENCE_SECONDS};
use crate::process::{Invocation, Job};
use crate::program;
use crate::text::{saved, visible};
use crate::workspace::{Problem, Workspace};

/// Where inputs and their answers come from: the user's programs, and the lab for whichever is not given.
pub struct Oracle {
    lab: Option<Lab>,
    generator: Option<Invocation>,
    reference: Option<Invocation>,
}

pub struct Stress<'a> {
    pub oracle: &'a Oracle,
    pub judge: &'a Judge,
    pub seed: u64,
    /// The size of every case, in place of the ramp.
    pub size: Option<Size>,
    pub progress: &'a ProgressBar,
}

pub struct Counterexample {
    pub judgement: Judgement,
    pub expected: String,
    pub actual: Vec<u8>,
}

impl Oracle {
    pub fn new(
        workspace: &Workspace,
        problem: &Problem,
        generator: Option<&Path>,
        reference: Option<&Path>,
    ) -> Result<Self> {
        let build = |file: Option<&Path>, kind, who| {
            let program = file.map(|file| program::from_file(workspace, file)).transpose();
            program
                .with_context(|| format!("cannot build the {who}"))
                .blame(kind)
                .map(|program| program.map(|p| p.trusted()))
        };
        let generator = build(generator, Kind::Generator, Part::Generator)?;
        let reference = build(reference, Kind::Reference, Part::Reference)?;
        let parts = [(Part::Generator, &generator), (Part::Reference, &reference)];
        let needed: Vec<Part> = parts.iter().filter(|(_, given)| given.is_none()).map(|&(part, _)| part).collect();
        if problem.lab().is_none() && !needed.is_empty() {
            let flags = needed.iter().map(|part| format!("--{part} FILE")).collect::<Vec<_>>().join(" and ");
            let name = &problem.name;
            return Err(Kind::Lab
                .error(format_args!("{name} has no lab; add one with `cargo xtask lab {name}`, or pass {flags}")));
        }
        let lab = (!needed.is_empty()).then(|| Lab::start(workspace, problem, &needed)).transpose()?;
        Ok(Self { lab, generator, reference })
    }

    /// A lab checks its own inputs. One from the user's generator is checked here, before anyone is blamed for it.
    pub fn vouch_for(&self, input: &str) -> Result<()> {
        let Some((lab, _)) = self.lab.as_ref().zip(self.generator.as_ref()) else { return Ok(()) };
        let checked = lab.check_valid(input).context("the generator made an invalid input");
        checked.map_err(|error| with_input(&error, input)).blame(Kind::Generator)
    }

    fn lab(&self) -> &Lab {
        self.lab.as_ref().expect("the lab was started for whatever no file was given for")
    }

    fn answer(&self, input: &str) -> Result<String> {
        let answer = match &self.reference {
            Some(reference) => output_of(reference.clone(), input, "the reference"),
            None => self.lab().reference(input),
        };
        answer.or_else(|error| self.vouch_for(input).and(Err(with_input(&error, input)).blame(Kind::Reference)))
    }
}

impl Stress<'_> {
    fn seeded(&self, index: u64) -> Seeded {
        let seeded = hunt::case(self.seed, index);
        Seeded { size: self.size.unwrap_or(seeded.size), ..seeded }
    }
}

impl Subject for Stress<'_> {
    type Failure = Counterexample;
    type Error = anyhow::Error;

    fn input(&self, index: u64) -> Result<String> {
        let Some(generator) = &self.oracle.generator else { return self.oracle.lab().generate(self.seeded(index)) };
        let seed = self.seed.wrapping_add(index);
        let input = output_of(generator.clone().arg(seed), "", &format!("the generator, given seed {seed},"));
        input.map(saved::with_final_newline).blame(Kind::Generator)
    }

    fn choices(&self, index: u64) -> Result<Vec<Choice>> {
        if self.oracle.generator.is_some() { Ok(Vec::new()) } else { self.oracle.lab().choices(self.seeded(index)) }
    }

    fn replay(&self, choices: Vec<Choice>) -> Result<Drawn> {
        self.oracle.lab().replay(choices)
    }

    fn judge(&self, input: &str) -> Result<Option<Counterexample>> {
        let expected = self.oracle.answer(input)?;
        let (judgement, actual) = self.judge.test(input, &expected)?;
        self.progress.inc(1);
        Ok((judgement.verdict != Verdict::AC).then(|| Counterexample {
            judgement,
            expected,
            actual: first_mib(actual),
        }))
    }

    fn same_kind(a: &Counterexample, b: &Counterexample) -> bool {
        a.judgement.verdict == b.judgement.verdict
    }

    fn found(&self) {
        self.progress.set_message("cases; one failed, looking for a smaller one");
    }
}

fn output_of(program: Invocation, input: &str, who: &str) -> Result<String> {
    let output = Job::tool(program, PATIENCE_SECONDS).run(input.as_bytes())?.stdout_of(who)?;
    saved::decode(output).map(saved::clean).with_context(|| format!("{who} printed something unreadable"))
}

fn with_input(error: &anyhow::Error, input: &str) -> anyhow::Error {
    anyhow::anyhow!("{error:#}\nThe input was:\n{}", visible::head(input, 30))
}

/// Many failures are kept while reducing, and an endless printer's would fill the memory.
fn first_mib(mut output: Vec<u8>) -> Vec<u8> {
    output.truncate(1 << 20);
    output.shrink_to_fit();
    output
}
