//! One module a language. It owns how a source is built, what it is allowed, and how its crashes read.

mod c;
mod crash;
mod java;
mod js;
pub mod python;
pub mod rust;

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

pub use crash::{Crash, Overflow};

use super::{Cache, Program, Purpose, Source};
use crate::fault::Kind;
use crate::process::{End, Outcome};

pub const ALL: [&dyn Language; 6] = [&rust::Rust, &c::C, &c::CPP, &java::Java, &python::Python, &js::JavaScript];
pub const KNOWN: &str = "a .rs, .c, .cpp, .cc, .java, .py or .js file";

pub const STACK_MARK: &str = "\u{1e}stack";

/// What one run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time_ms: u64,
    pub memory_mb: u64,
    pub stack_mb: u64,
}

/// A program that runs others in its own runtime.
pub struct ResidentRunner {
    /// They go before the program's own.
    pub words: Vec<OsString>,
    /// How many times as long a run may take cold, where nothing is warmed up.
    pub cold_slowdown: u32,
}

/// What a compiler says of a line, if that usually is the bug.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub line: usize,
    pub text: String,
    /// A function that returns no value does no harm while nobody uses one.
    pub matters_only_in_a_crash: bool,
}

/// A language in which edits can be tried without a build for each.
pub trait Switchable {
    fn builder<'a>(&'a self, source: &'a Source) -> Result<Box<dyn Builder + 'a>>;
}

/// It builds variants of one source, each in a folder that outlasts the program.
pub trait Builder: Sync {
    /// `text` has switches in it. The program answers requests for trials.
    fn switched(&self, text: &str, folder: &Path) -> Result<Switched>;

    /// `text` is plain source, and the program is judged as any other. `None` if it does not compile.
    fn plain(&self, text: &str, folder: &Path) -> Result<Option<Program>>;
}

/// [`Builder::plain`], for a language with no quicker way than the usual one.
fn built_as_usual(language: &dyn Language, source: &Source, text: &str) -> Result<Option<Program>> {
    match language.build(&source.with_text(text.to_owned()), Purpose::Solution) {
        Err(error) if Kind::of(&error) == Kind::Compile => Ok(None),
        built => built.map(Some),
    }
}

pub enum Switched {
    Built(Box<Program>),
    /// The lines that the compiler blames.
    Rejected(Vec<usize>),
}

pub trait Language: Sync {
    /// As `--language` spells it.
    fn name(&self) -> &'static str;

    /// The usual one comes first.
    fn extensions(&self) -> &'static [&'static str];

    /// The file that a new problem is solved in, and its first text.
    fn template(&self) -> (&'static str, &'static str);

    fn build(&self, source: &Source, purpose: Purpose) -> Result<Program>;

    /// The time that it gets for a problem's limit.
    fn time_ms(&self, limit: u64) -> u64 {
        limit
    }

    /// The memory that it gets for a problem's limit.
    fn memory_mb(&self, limit: u64) -> u64 {
        limit
    }

    /// The stack that it gets out of `memory_mb`, unless the problem limits that too.
    fn stack_mb(&self, memory_mb: u64) -> u64 {
        memory_mb.max(256)
    }

    /// What its runtime must be told of the allowance.
    fn flags(&self, _: Allowance) -> Vec<String> {
        Vec::new()
    }

    /// `None` if it starts quickly enough, or has no way to stay up.
    fn resident_runner(&self, _: &Cache, _: Allowance) -> Result<Option<ResidentRunner>> {
        Ok(None)
    }

    /// A build that runs for about half a second, and then prints where it is, many times over: [`STACK_MARK`] and a stack.
    fn watched(&self, _: &Source) -> Result<Option<Program>> {
        Ok(None)
    }

    /// The user's lines in one such stack, from the outermost in.
    fn stack(&self, printed: &str) -> Vec<usize> {
        printed.lines().next().unwrap_or_default().split_whitespace().filter_map(|line| line.parse().ok()).collect()
    }

    fn switchable(&self) -> Option<&dyn Switchable> {
        None
    }

    /// Whether a run that crashed did so because an allocation failed.
    fn ran_out_of_memory(&self, outcome: &Outcome) -> bool;

    /// Whether [`Purpose::Checked`] gives another program than the one that is judged.
    fn has_a_checked_build(&self) -> bool {
        false
    }

    /// From a run's standard error, where the user's file is called `name`. A thread may crash in a run that ends well.
    fn crash(&self, stderr: &str, end: &End, name: &str) -> Option<Crash>;

    /// The variable that decides the order of its hash tables, if one does.
    fn hash_seed_variable(&self) -> Option<&'static str> {
        None
    }

    /// What the first line of its runtime's report of a crash has, unless that is the file's name.
    fn report_openings(&self) -> Vec<&'static str>;

    /// The three lines that print a board to standard error, indented to be shown.
    fn board_printer(&self) -> &'static str;

    /// Whether standard error has the report of an uncaught exception. Those exit with 1, as a rejection does.
    fn threw(&self, _stderr: &str) -> bool {
        false
    }
}

pub fn of_file(path: &Path) -> Option<&'static dyn Language> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    ALL.into_iter().find(|language| language.extensions().contains(&extension.as_str()))
}

/// That of an executable or a command, which could be any.
pub struct Unknown;

impl Language for Unknown {
    fn name(&self) -> &'static str {
        "unknown"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn template(&self) -> (&'static str, &'static str) {
        ("", "")
    }

    fn build(&self, source: &Source, _: Purpose) -> Result<Program> {
        anyhow::bail!("{} is not {KNOWN}", source.name)
    }

    fn ran_out_of_memory(&self, outcome: &Outcome) -> bool {
        ALL.iter().any(|language| language.ran_out_of_memory(outcome))
    }

    /// It has no source to point into.
    fn crash(&self, _: &str, _: &End, _: &str) -> Option<Crash> {
        None
    }

    fn report_openings(&self) -> Vec<&'static str> {
        ALL.iter().flat_map(|language| language.report_openings()).collect()
    }

    fn board_printer(&self) -> &'static str {
        "    0 1 0\n    2 0 0\n    (and then a blank line)"
    }

    fn threw(&self, stderr: &str) -> bool {
        ALL.iter().any(|language| language.threw(stderr))
    }
}

/// The last lines of an output, from the end up. A runtime's own words start a line; a program's may be anywhere.
fn last_lines(output: &[u8]) -> Vec<String> {
    let end = &output[output.len().saturating_sub(8192)..];
    String::from_utf8_lossy(end).trim_end().lines().rev().map(str::to_owned).collect()
}
