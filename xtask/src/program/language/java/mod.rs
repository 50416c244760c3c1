//! Java. Whatever the file and its classes are called, javac says what it wants and the JVM where `main` is.

use std::path::Path;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result};

use super::{Allowance, Crash, Language, in_plain_words, last_lines, place_after};
use crate::fault::Kind;
use crate::process::{self, End, Invocation, Outcome};
use crate::program::{Program, Purpose, Source, cache, compiler};

const FIND_MAIN: &str = include_str!("FindMain.java");
const UTF8: [&str; 3] = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
/// javac ends too soon to gain from being optimised as it runs.
const SHORT_LIVED: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

/// What the JVM itself needs, out of the memory that is allowed.
const OWN_MB: u64 = 64;
/// Baekjoon's.
const STACK_MB: u64 = 512;

const MEANINGS: [(&str, &str); 9] = [
    ("IndexOutOfBounds", "an index is outside an array or a list"),
    ("NullPointer", "it uses something that is null"),
    ("StackOverflow", "the recursion overflows the stack"),
    ("/ by zero", "it divides by zero"),
    ("NumberFormat", "it reads something that is no `int`, or none at all"),
    ("InputMismatch", "it reads something that is no `int`, or none at all"),
    ("NoSuchElement", "it reads past the end of the input, or takes from something empty"),
    ("ConcurrentModification", "a collection is changed while it is looped over"),
    ("FileNotFound", "it opens a file that a judge does not have"),
];

pub struct Java;

impl Language for Java {
    fn name(&self) -> &'static str {
        "java"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn template(&self) -> (&'static str, &'static str) {
        ("Main.java", include_str!("../../../../templates/Main.java.in"))
    }

    fn build(&self, source: &Source, _: Purpose) -> Result<Program> {
        let version = compiler::version(compiler().arg("-version"), &source.name)?;
        let key = cache::key((version, &source.text, FIND_MAIN));
        let classes = match source.cache.find(key) {
            Some(classes) => classes,
            None => source.cache.add(|folder| {
                let attempt = compile(source, folder)?;
                // What the neighbours hold is not in the key, so this build is not found again.
                Ok(if attempt.neighbours == Neighbours::Read { cache::key(SystemTime::now()) } else { key })
            })?,
        };
        let stem = fs::read_to_string(classes.join("stem"))?;
        let finder = tool("java").args(UTF8).args(["-cp", ".", "xtask.FindMain", &stem]);
        let found = compiler::run_in(&classes, finder, "", &source.name)?;
        if !found.succeeded() {
            return Err(compiler::broken("java", &found));
        }
        let main_class = String::from_utf8_lossy(&found.stdout).trim().to_owned();
        if main_class.is_empty() {
            return Err(Kind::Compile.error(format_args!("{} has no `static void main` that can start", source.name)));
        }
        Ok(Program {
            label: Some("Java".to_owned()),
            arguments: vec!["-cp".into(), classes.into(), main_class.into()],
            alias: Some((format!("({stem}.java:"), format!("({}:", source.name))),
            ..Program::new(source.name.clone(), &Java, tool("java"))
        })
    }

    fn time_ms(&self, limit: u64) -> u64 {
        2 * limit + 1000
    }

    fn memory_mb(&self, limit: u64) -> u64 {
        (2 * limit + 16).max(limit + OWN_MB)
    }

    /// An endless recursion should overflow the stack, which names the line, before it passes the memory limit.
    fn stack_mb(&self, memory_mb: u64) -> u64 {
        STACK_MB.min(memory_mb.saturating_sub(OWN_MB + memory_mb / 16).max(8))
    }

    fn flags(&self, allowed: Allowance) -> Vec<String> {
        // A small young generation leaves room for one array of nearly all the memory. A heap that starts at half
        // of it is collected before mere garbage passes the limit.
        let (heap, stack) = (allowed.memory_mb, allowed.stack_mb);
        let sizes = [format!("-Xmx{heap}m"), format!("-Xms{}m", (heap / 2).min(256)), format!("-Xmn{}m", heap / 16)];
        let collector = ["-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData"];
        // With reserved pages, an overflow makes the JVM walk the stack, which takes six times its size in memory.
        let others = ["-XX:StackReservedPages=0", "-DONLINE_JUDGE=1", "-DBOJ=1"];
        let fixed = collector.into_iter().chain(UTF8).chain(others).map(String::from);
        sizes.into_iter().chain([format!("-Xss{stack}m")]).chain(fixed).collect()
    }

    /// The JVM gives its reason on standard output.
    fn ran_out_of_memory(&self, outcome: &Outcome) -> bool {
        let is_report = |line: &String| line.contains("Terminating due to java.lang.OutOfMemoryError");
        let is_uncaught = |line: &String| line.starts_with("Exception in thread \"main\" java.lang.OutOfMemoryError");
        (outcome.end == End::Exited(3) && last_lines(&outcome.stdout).first().is_some_and(is_report))
            || last_lines(&outcome.stderr).iter().any(is_uncaught)
    }

    fn report_openings(&self) -> Vec<&'static str> {
        vec!["Exception in thread \""]
    }

    fn board_printer(&self) -> &'static str {
        r#"    for (int[] row : board)
        System.err.println(java.util.Arrays.toString(row));
    System.err.println();"#
    }

    fn crash(&self, stderr: &str, name: &str) -> Option<Crash> {
        let (_, report) = stderr.split_once("Exception in thread \"")?.1.split_once("\" ")?;
        let report = report.rsplit("\nCaused by: ").next()?;
        let what = in_plain_words(report.lines().next()?.trim_start_matches("java.lang."), &MEANINGS);
        Some(Crash { file: name.to_owned(), line: place_after(report, &format!("({name}:")), what })
    }

    fn threw(&self, stderr: &str) -> bool {
        stderr.contains("Exception in thread \"")
    }
}

fn tool(name: &str) -> Invocation {
    Invocation::new(name).env("LC_ALL", process::UTF8_LOCALE)
}

fn compiler() -> Invocation {
    tool("javac").args(UTF8.iter().chain(&SHORT_LIVED).map(|flag| format!("-J{flag}")))
}

#[derive(Clone, PartialEq)]
struct Attempt {
    /// javac insists on the public class's name.
    stem: String,
    neighbours: Neighbours,
}

/// The files beside the source are only read if it needs them, since a `Queue.java` there would hide Java's own.
#[derive(Clone, Copy, PartialEq)]
enum Neighbours {
    Ignored,
    Read,
}

/// Leaves the classes in `folder`, with a file `stem`. It tries again for as long as javac's errors say how.
fn compile(source: &Source, folder: &Path) -> Result<Attempt> {
    let mut attempt = Attempt { stem: "Main".to_owned(), neighbours: Neighbours::Ignored };
    let mut tried = Vec::new();
    while !tried.contains(&attempt) {
        tried.push(attempt.clone());
        let outcome = javac(source, &source.text, &attempt, folder, &["-XDrawDiagnostics"])?;
        if outcome.succeeded() {
            fs::write(folder.join("stem"), &attempt.stem).context("cannot keep the compiled program")?;
            return Ok(attempt);
        }
        let errors = compiler::messages(&outcome);
        let misnamed = errors.lines().find(|line| line.contains("compiler.err.class.public.should.be.in.file"));
        if let Some(name) = misnamed.and_then(|line| line.rsplit(' ').next()) {
            attempt.stem = name.to_owned();
        } else if errors.contains("compiler.err.cant.resolve") || errors.contains("compiler.err.doesnt.exist") {
            attempt.neighbours = Neighbours::Read;
        }
    }
    let outcome = javac(source, &source.text, &attempt, folder, &[])?;
    Err(compiler::blame("javac", &outcome, || javac(source, "class Trivial {}", &attempt, folder, &[])))
}

fn javac(source: &Source, text: &str, attempt: &Attempt, folder: &Path, flags: &[&str]) -> Result<Outcome> {
    let copy = source.cache.text(&format!("{}.java", attempt.stem), text)?;
    let mut javac = compiler().args(["-encoding", "UTF-8"]).args(flags);
    // A file in a package has its neighbours found from some folder above it.
    let roots =
        if attempt.neighbours == Neighbours::Read { env::join_paths(source.folder().ancestors())? } else { "".into() };
    javac = javac.arg("-sourcepath").arg(roots).arg("-cp").arg(folder).arg("-d").arg(folder);
    let mut outcome =
        compiler::run(javac.arg(&copy).arg(source.cache.text("FindMain.java", FIND_MAIN)?), "", &source.name)?;
    outcome.stderr = compiler::messages(&outcome).replace(&copy.display().to_string(), &source.name).into_bytes();
    outcome.stdout.clear();
    Ok(outcome)
}
