//! What makes inputs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use problem_lab::{Choice, Drawn, Seeded, Size, hunt};

use super::python::PythonGenerator;
use super::{Lab, output_of};
use crate::fault::{Blame, Kind};
use crate::files::saved;
use crate::program::Program;
use crate::workspace::{Problem, Workspace};

pub const PYTHON_TEMPLATE: &str = include_str!("../../templates/gen.py");
/// What the lab's template gives for this case. A seed's input never changes, so every release's gives the same.
const LAB_TEMPLATE: (Seeded, &str) = (Seeded { size: Size::Tiny, seed: 4 }, "3 3\n54 2 84\n1 38 18\n97 69 4");

pub enum Generator {
    Lab(Arc<Lab>),
    /// They take turns, by the seed.
    Programs(Vec<Member>),
}

pub struct Member {
    program: Program,
    is_template: bool,
    python: Option<PythonGenerator>,
}

impl Generator {
    pub(super) fn of_programs(workspace: &Workspace, programs: Vec<(PathBuf, Program)>) -> Result<Self> {
        let mut members = Vec::new();
        for (file, program) in programs {
            let python = PythonGenerator::new(workspace, &program)?;
            let is_template = is_python_template(&file);
            members.push(Member { program, is_template, python });
        }
        Ok(Self::Programs(members))
    }

    /// The case with this index in a search with this seed. A program has no use for the size.
    pub fn case(&self, seed: u64, index: u64) -> Seeded {
        match self {
            Self::Lab(_) => hunt::case(seed, index),
            Self::Programs(_) => Seeded { size: Size::Small, seed: seed.wrapping_add(index) },
        }
    }

    pub fn check_size(&self, size: Option<Size>) -> Result<()> {
        if size.is_some() && matches!(self, Self::Programs(_)) {
            return Err(Kind::Usage.error("--size is for a lab's generator; a program only gets a seed"));
        }
        Ok(())
    }

    pub fn input(&self, case: Seeded) -> Result<String> {
        let member = match self {
            Self::Lab(lab) => return lab.generate(case),
            Self::Programs(members) => member(members, case),
        };
        let invocation = match &member.python {
            Some(python) => python.seeded(case.seed),
            None => member.program.as_helper().arg(case.seed.to_string()),
        };
        let who = format!("the generator {}, given seed {},", member.program.name, case.seed);
        output_of(invocation, "", &who).map(saved::with_final_newline).blame(Kind::Generator)
    }

    /// The choices behind a case, or why there are none. Later replays are of this case's generator.
    pub fn choices(&self, case: Seeded) -> Result<Vec<Choice>> {
        match self {
            Self::Lab(lab) => lab.choices(case),
            Self::Programs(members) => {
                let chosen = member(members, case);
                for python in members.iter().filter_map(|member| member.python.as_ref()) {
                    python.forget();
                }
                match &chosen.python {
                    Some(python) => python.record(case.seed, &self.input(case)?),
                    None => anyhow::bail!("{} is not a Python generator", chosen.program.name),
                }
            }
        }
    }

    pub fn replay(&self, choices: Vec<Choice>) -> Result<Drawn> {
        match self {
            Self::Lab(lab) => lab.replay(choices),
            Self::Programs(members) => {
                let mut replays = members.iter().filter_map(|member| member.python.as_ref()?.replay(&choices));
                replays.next().unwrap_or_else(|| Err(anyhow::anyhow!("no choices were recorded")))
            }
        }
    }

    /// A template that nobody has edited suits a problem only if the samples look like what it makes.
    pub(super) fn prove(&self, problem: &Problem) -> Result<()> {
        let Some(sample) = problem.samples()?.into_iter().find(|sample| !is_a_plain_grid(&sample.input)) else {
            return Ok(());
        };
        let template = match self {
            Self::Lab(lab) => {
                let (case, input) = LAB_TEMPLATE;
                // If the lab's bounds refuse the input, the error ends with it.
                let made = lab.generate(case).unwrap_or_else(|error| error.to_string());
                made.trim_end().ends_with(input).then_some(&lab.source)
            }
            Self::Programs(members) => {
                members.iter().find(|member| member.is_template).map(|member| &member.program.name)
            }
        };
        match template {
            None => Ok(()),
            Some(file) => Err(Kind::Generator.error(format_args!(
                "the generator in {file} is still the template, which makes `n m` and a grid; {} is not like that",
                sample.name
            ))),
        }
    }
}

pub fn is_python_template(file: &Path) -> bool {
    saved::read_text(file).is_ok_and(|text| text == PYTHON_TEMPLATE)
}

fn member(members: &[Member], case: Seeded) -> &Member {
    &members[(case.seed.wrapping_sub(1) % members.len() as u64) as usize]
}

fn is_a_plain_grid(input: &str) -> bool {
    let numbers: Option<Vec<i64>> = input.split_whitespace().map(|token| token.parse().ok()).collect();
    matches!(numbers.as_deref(), Some([rows, cols, cells @ ..]) if rows.checked_mul(*cols) == Some(cells.len() as i64))
}
