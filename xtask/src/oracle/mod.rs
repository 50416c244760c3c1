//! Where inputs come from, what their answers are, and which are valid.
//!
//! Each of the three comes from a flag, or else from a setting, or else from the lab. None is believed before it
//! has proved itself on what is known already.

mod generator;
mod lab;
mod python;
mod reference;
pub mod testdata;
mod validator;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use std::{env, slice};

use anyhow::{Context, Result};
use problem_lab::protocol::Part;

pub use generator::{Generator, PYTHON_TEMPLATE, is_python_template};
pub use lab::Lab;
pub use reference::Reference;
pub use validator::{Coverage, Validator};

use self::reference::Origin;
use crate::fault::{Blame, Fault, Kind};
use crate::files::{saved, shown};
use crate::judge::check::Check;
use crate::parallel;
use crate::process::{Invocation, Job, Outcome};
use crate::program::{Program, Purpose, Solution};
use crate::progress::Progress;
use crate::workspace::{CheckSetting, Problem, Settings, Workspace};

/// The programs that the command line names: in the current folder, or else in the problem's.
#[derive(Clone, Default)]
pub struct Helpers {
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
}

pub struct Oracle<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    progress: &'a Progress,
    /// With the flags in place of what they override.
    settings: Settings,
    built: Mutex<HashMap<PathBuf, Program>>,
    lab: OnceLock<Result<Arc<Lab>, Fault>>,
}

/// How long a reference, a generator or a validator may take for one input.
fn patience() -> Duration {
    Duration::from_secs(env::var("XTASK_PATIENCE_SECONDS").ok().and_then(|text| text.parse().ok()).unwrap_or(20))
}

fn run_helper(helper: Invocation, input: &str) -> Result<Outcome> {
    Job::tool(helper, patience().as_secs()).run(input.as_bytes())
}

/// What a helper prints, as clean text.
pub fn output_of(helper: Invocation, input: &str, who: &str) -> Result<String> {
    let output = run_helper(helper, input)?.stdout_of(who)?;
    saved::decode(output).map(saved::clean).with_context(|| format!("{who} printed something unreadable"))
}

impl<'a> Oracle<'a> {
    pub fn new(
        workspace: &'a Workspace,
        problem: &'a Problem,
        flags: &Helpers,
        progress: &'a Progress,
    ) -> Result<Self> {
        let mut settings = problem.settings()?;
        let find = |file: &PathBuf| {
            let in_the_problem = problem.folder.join(file);
            if !file.exists() && in_the_problem.exists() { in_the_problem } else { file.clone() }
        };
        if let Some(generator) = &flags.generator {
            settings.generators = vec![find(generator)];
        }
        settings.reference = flags.reference.as_ref().map(find).or(settings.reference);
        settings.validator = flags.validator.as_ref().map(find).or(settings.validator);
        Ok(Self { workspace, problem, progress, settings, built: Mutex::default(), lab: OnceLock::new() })
    }

    /// Compiles every helper at once, which otherwise happens as each is asked for. Errors come up again then.
    pub fn build_all(&self) {
        let Settings { generators, reference, validator, check, .. } = &self.settings;
        let checker = if let CheckSetting::Program(file, _) = check { slice::from_ref(file) } else { &[] };
        let files = [generators, reference.as_slice(), validator.as_slice(), checker].concat();
        let _stage = self.progress.stage("compiling helpers", Some(files.len()));
        let _ = parallel::map(&files, parallel::cores(), |file| {
            let built = self.build(file, "helper", Kind::Other);
            self.progress.step();
            built
        });
    }

    /// `None` if the problem has none.
    pub fn generator(&self) -> Result<Option<Generator>> {
        let files = &self.settings.generators;
        let generator = if files.is_empty() {
            self.lab_with(Part::Generator)?.map(Generator::Lab)
        } else {
            let build = |file: &PathBuf| Ok((file.clone(), self.build(file, "generator", Kind::Generator)?));
            Some(Generator::of_programs(self.workspace, files.iter().map(build).collect::<Result<_>>()?)?)
        };
        if let Some(generator) = &generator {
            generator.prove(self.problem)?;
        }
        Ok(generator)
    }

    pub fn required_generator(&self) -> Result<Generator> {
        self.generator()?.ok_or_else(|| self.lacks(Part::Generator))
    }

    /// When another program is `judged`, the problem's own solution serves as a last resort.
    pub fn reference(&self, judged: &Solution) -> Result<Option<Reference>> {
        let origin = if let Some(file) = &self.settings.reference {
            Origin::Program(self.build(file, "reference", Kind::Reference)?)
        } else if let Some(lab) = self.lab_with(Part::Reference)? {
            Origin::Lab(lab)
        } else if judged.is_other_than_own(self.problem)? {
            let own = Solution::Own.build(self.workspace, self.problem);
            Origin::OwnSolution(own.context("cannot build the problem's own solution").blame(Kind::Reference)?)
        } else {
            return Ok(None);
        };
        Reference::proven(origin, self.problem, &Check::new(self.workspace, &self.settings.check)?).map(Some)
    }

    pub fn validator(&self) -> Result<Option<Validator>> {
        match &self.settings.validator {
            Some(file) => Ok(Some(Validator::Program(self.build(file, "validator", Kind::Validator)?.into()))),
            None => Ok(self.lab_with(Part::Bounds)?.map(Validator::Lab)),
        }
    }

    /// One that has accepted the samples. The lab's bounds were not asked for, so if they fail they are only left out.
    pub fn proven_validator(&self) -> Result<Option<Validator>> {
        let proven = self.validator().and_then(|validator| validator.map(|it| it.proven(self.problem)).transpose());
        match proven {
            Err(error) if self.settings.validator.is_none() => {
                self.progress.note(format_args!("note: inputs are not checked against the lab's bounds: {error:#}"));
                Ok(None)
            }
            proven => proven,
        }
    }

    /// The answer to an input of the user's, which must be valid for the program that is `judged`.
    pub fn answer_for(&self, input: &str, name: &str, judged: &Solution) -> Result<Option<(String, Reference)>> {
        // Only the crate's own binary has promised to take more than the statement allows.
        let validator = if judged.is_crate(self.problem)? && self.problem.lab().is_some() {
            None
        } else {
            self.proven_validator()?
        };
        if let Some(validator) = validator {
            validator.check_loosely(input).context(name.to_owned())?;
        } else if let Some(lab) = self.lab_with(Part::Solver)? {
            lab.check_supported(input).context(name.to_owned())?;
        }
        let Some(reference) = self.reference(judged)? else { return Ok(None) };
        Ok(Some((reference.answer(input)?, reference)))
    }

    /// A run of the reference, if that is a file, for what it prints to standard error.
    pub fn run_reference_program(&self, input: &str) -> Result<Option<(Program, Outcome)>> {
        let Some(file) = &self.settings.reference else { return Ok(None) };
        let program = self.build(file, "reference", Kind::Reference)?;
        let mut outcome = run_helper(program.as_helper(), input)?;
        program.restore_name(&mut outcome.stderr);
        Ok(Some((program, outcome)))
    }

    pub fn lab(&self) -> Result<Arc<Lab>> {
        let start = || Lab::start(self.workspace, self.problem, self.progress).map(Arc::new);
        Ok(self.lab.get_or_init(|| start().map_err(|error| Fault::from(&error))).clone()?)
    }

    /// The error for a part that neither a flag, a setting nor the lab gives.
    pub fn lacks(&self, part: Part) -> anyhow::Error {
        let name = &self.problem.name;
        let (role, setting) = match part {
            Part::Generator => ("generator", r#"generators = ["gen.py"]"#),
            Part::Reference => ("reference", r#"reference = "FILE""#),
            _ => ("validator", r#"validator = "FILE""#),
        };
        let in_a_lab = match self.lab.get() {
            Some(Ok(lab)) => lab.how_to_add(part),
            _ => format!("in Rust, add one with `cargo xtask lab {name}`"),
        };
        let manifest = shown(self.problem.package.manifest_path.as_ref());
        Kind::Lab.error(format_args!(
            "{name} has no {role}; set `{setting}` in {manifest}, or pass --{role} FILE to a command that takes it; or {in_a_lab}"
        ))
    }

    /// `None` if the problem has no lab, or one without this part.
    pub fn lab_with(&self, part: Part) -> Result<Option<Arc<Lab>>> {
        if self.problem.lab().is_none() {
            return Ok(None);
        }
        Ok(Some(self.lab()?).filter(|lab| lab.has(part)))
    }

    /// The lab, if it can make cases of its own and answer them.
    pub fn lab_with_cases(&self) -> Result<Option<Arc<Lab>>> {
        Ok(self.lab_with(Part::Generator)?.filter(|lab| lab.has(Part::Reference)))
    }

    fn build(&self, file: &Path, role: &str, kind: Kind) -> Result<Program> {
        let built = || self.built.lock().expect("no thread panicked");
        if let Some(program) = built().get(file) {
            return Ok(program.clone());
        }
        let program = Program::from_file(self.workspace, file, Purpose::Helper);
        let program = program.with_context(|| format!("cannot build the {role}")).blame(kind)?;
        built().insert(file.to_owned(), program.clone());
        Ok(program)
    }
}
