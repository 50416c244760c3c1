//! Python. The user's own file is run, unless Python would read it as another text than it is, or on too small
//! a stack.

mod switched;

use std::sync::OnceLock;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::crash::{Crash, Meaning, in_plain_words, leading_number};
use super::{Allowance, Language, ResidentRunner, Switchable, last_lines};
use crate::fault::Kind;
use crate::process::{self, End, Invocation, Outcome};
use crate::program::{Cache, Program, Purpose, Source, compiler};

const INSPECT: &str = include_str!("inspect_source.py");
const RESIDENT: &str = include_str!("resident.py");
const RUN_DECODED: &str = include_str!("run_decoded.py");
const WATCH: &str = include_str!("watch.py");

/// It is fixed for every run, so that one program has one verdict.
pub const HASH_SEED: &str = "PYTHONHASHSEED";

const MEANINGS: [Meaning; 12] = [
    ("IndexError: pop from", "empty", "it takes from something empty"),
    ("IndexError", "", "an index is outside a list"),
    ("KeyError: 'pop from an empty set'", "", "it takes from something empty"),
    ("KeyError", "", "a key is not in the dictionary or the set"),
    ("RecursionError", "", "the recursion is deeper than `sys.setrecursionlimit` allows"),
    ("ZeroDivisionError", "", "it divides by zero"),
    ("EOFError", "", "it reads past the end of the input"),
    ("ValueError", "values to unpack", "a line or a tuple has more or fewer values than there are names for"),
    ("TypeError", "NoneType", "it uses something that is None"),
    ("AttributeError: 'NoneType'", "", "it uses something that is None"),
    ("AssertionError", "", "its own assertion fails"),
    ("FileNotFoundError", "", "it opens a file that a judge does not have"),
];

pub struct Python;

/// What `inspect_source.py` prints.
#[derive(Deserialize)]
struct Inspection {
    /// A version manager's shim would add its own start-up to every case, so the real interpreter is run.
    executable: String,
    syntax_error: Option<String>,
    reads_the_same: bool,
    /// Marshalled, in hex. Compiling it takes longer than a short run does.
    code: String,
}

impl Language for Python {
    fn name(&self) -> &'static str {
        "python"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn template(&self) -> (&'static str, &'static str) {
        ("main.py", include_str!("../../../../templates/main.py.in"))
    }

    fn build(&self, source: &Source, _: Purpose) -> Result<Program> {
        let inspection = inspect(source)?;
        if let Some(error) = inspection.syntax_error {
            return Err(Kind::Compile.error(error.trim_end()));
        }
        let mut arguments = Vec::new();
        if !inspection.reads_the_same || process::IS_WINDOWS {
            arguments.push(source.cache.text("run_decoded.py", RUN_DECODED)?.into());
            arguments.push(source.cache.text("decoded.txt", &source.text)?.into());
            arguments.push(source.cache.text("compiled.txt", &inspection.code)?.into());
        }
        arguments.push(source.path.clone().into());
        Ok(Program {
            label: Some("Python".to_owned()),
            arguments,
            alias: Some((source.path.display().to_string(), source.name.clone())),
            ..Program::new(source.name.clone(), &Python, interpreter(&inspection.executable))
        })
    }

    fn time_ms(&self, limit: u64) -> u64 {
        3 * limit + 2000
    }

    fn memory_mb(&self, limit: u64) -> u64 {
        2 * limit + 32
    }

    /// `run_decoded.py` reads it.
    fn flags(&self, allowed: Allowance) -> Vec<String> {
        if process::IS_WINDOWS { vec![format!("-Xstack_mb={}", allowed.stack_mb)] } else { Vec::new() }
    }

    fn resident_runner(&self, cache: &Cache, allowed: Allowance) -> Result<Option<ResidentRunner>> {
        let mode = if process::can_fork() { "fork" } else { "namespace" };
        let stack_mb = process::usable_stack_mb(allowed.stack_mb).to_string();
        let words = vec![cache.text("resident.py", RESIDENT)?.into(), stack_mb.into(), mode.into()];
        Ok(Some(ResidentRunner { words, cold_slowdown: 2 }))
    }

    fn ran_out_of_memory(&self, outcome: &Outcome) -> bool {
        // NumPy's is `numpy.core._exceptions._ArrayMemoryError`.
        let is_its_type = |name: &str| name == "MemoryError" || name.ends_with("._ArrayMemoryError");
        last_lines(&outcome.stderr).first().and_then(|line| line.split(':').next()).is_some_and(is_its_type)
    }

    fn watched(&self, source: &Source) -> Result<Option<Program>> {
        let files = [
            source.cache.text("watch.py", WATCH)?,
            source.cache.text("decoded.txt", &source.text)?,
            source.path.clone(),
        ];
        Ok(Some(Program { arguments: files.map(Into::into).to_vec(), ..self.build(source, Purpose::Solution)? }))
    }

    fn switchable(&self) -> Option<&dyn Switchable> {
        Some(self)
    }

    fn report_openings(&self) -> Vec<&'static str> {
        vec!["Traceback (most recent call last)", "Fatal Python error"]
    }

    fn board_printer(&self) -> &'static str {
        r#"    for row in board:
        print(row, file=sys.stderr)  # with import sys
    print(file=sys.stderr)"#
    }

    fn crash(&self, stderr: &str, end: &End, name: &str) -> Option<Crash> {
        let (before, report) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
        if *end == End::Exited(0) && !before.lines().any(|line| line.starts_with("Exception in thread ")) {
            return None;
        }
        let frame = format!("  File \"{name}\", line ");
        let line = report.lines().rev().find_map(|line| leading_number(line.strip_prefix(&frame)?));
        let message = report.lines().find(|line| !line.starts_with(' '))?;
        Some(Crash::new(name, line, in_plain_words(message, &MEANINGS)))
    }

    fn hash_seed_variable(&self) -> Option<&'static str> {
        Some(HASH_SEED)
    }

    fn threw(&self, stderr: &str) -> bool {
        stderr.contains("Traceback (most recent call last)")
    }
}

/// `-B` keeps `__pycache__` out of the user's folder.
fn interpreter(name: &str) -> Invocation {
    Invocation::new(name).args(["-Xutf8", "-B"]).env(HASH_SEED, "0")
}

fn inspect(source: &Source) -> Result<Inspection> {
    static EXECUTABLE: OnceLock<String> = OnceLock::new();
    let script = source.cache.text("inspect_source.py", INSPECT)?;
    let mut failures = Vec::new();
    let known = EXECUTABLE.get().map(String::as_str);
    for name in known.iter().chain(process::PYTHONS) {
        let asked = interpreter(name).arg(&script).arg(&source.path).arg(&source.name);
        match compiler::run(asked, &source.text, &source.name) {
            Ok(outcome) if outcome.succeeded() => {
                let inspection: Inspection =
                    serde_json::from_slice(&outcome.stdout).with_context(|| format!("cannot understand `{name}`"))?;
                EXECUTABLE.get_or_init(|| inspection.executable.clone());
                return Ok(inspection);
            }
            Ok(outcome) => failures.push(compiler::broken(name, &outcome)),
            Err(error) => failures.push(error),
        }
    }
    Err(failures.swap_remove(0))
}
