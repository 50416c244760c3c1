//! Java. Whatever the file and its classes are called, javac says what it wants and the JVM where `main` is.

mod javac;
mod switched;

use anyhow::Result;

use super::crash::{Crash, Meaning, in_plain_words, line_in};
use super::{Allowance, Language, ResidentRunner, Switchable, last_lines};
use crate::process::{self, End, Invocation, Outcome};
use crate::program::{Cache, Program, Purpose, Source};

const RESIDENT: [(&str, &str); 2] =
    [("Resident.java", include_str!("Resident.java")), ("FreshLoader.java", include_str!("FreshLoader.java"))];
const WATCH: [(&str, &str); 1] = [("Watch.java", include_str!("Watch.java"))];
const UTF8: [&str; 3] = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
/// What the JVM itself needs, out of the memory that is allowed.
const OWN_MB: u64 = 64;
/// Baekjoon's.
const STACK_MB: u64 = 512;

const MEANINGS: [Meaning; 11] = [
    ("ArrayIndexOutOfBoundsException", "", "an index is outside an array"),
    ("StringIndexOutOfBoundsException", "", "an index is outside a string"),
    ("IndexOutOfBoundsException", "", "an index is outside a list"),
    ("NullPointerException", "", "it uses something that is null"),
    ("StackOverflowError", "", "the recursion overflows the stack"),
    ("ArithmeticException: / by zero", "", "it divides by zero"),
    ("NumberFormatException", "", "it reads something that is no `int`, or none at all"),
    ("java.util.InputMismatchException", "", "it reads something that is no `int`, or none at all"),
    ("java.util.NoSuchElementException", "", "it reads past the end of the input, or takes from something empty"),
    ("java.util.ConcurrentModificationException", "", "a collection is changed while it is looped over"),
    ("java.io.FileNotFoundException", "", "it opens a file that a judge does not have"),
];

pub struct Java;

fn program(source: &Source, javac::Classes { folder, stem, main }: javac::Classes) -> Program {
    Program {
        label: Some("Java".to_owned()),
        arguments: vec!["-cp".into(), folder.into(), main.into()],
        alias: Some((format!("({stem}.java:"), format!("({}:", source.name))),
        ..Program::new(source.name.clone(), &Java, tool("java"))
    }
}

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
        Ok(program(source, javac::classes(source)?))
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

    /// The JDK's own classes stay compiled, and reading the input is most of a short run.
    fn resident_runner(&self, cache: &Cache, _: Allowance) -> Result<Option<ResidentRunner>> {
        let classes = javac::runner(cache, &RESIDENT)?;
        let words = vec!["-XX:TieredStopAtLevel=1".into(), "-cp".into(), classes.into(), "xtask.Resident".into()];
        Ok(Some(ResidentRunner { words, cold_slowdown: 10 }))
    }

    /// The JVM gives its reason on standard output.
    fn ran_out_of_memory(&self, outcome: &Outcome) -> bool {
        let is_report = |line: &String| line.contains("Terminating due to java.lang.OutOfMemoryError");
        let is_uncaught = |line: &String| line.starts_with("Exception in thread \"main\" java.lang.OutOfMemoryError");
        (outcome.end == End::Exited(3) && last_lines(&outcome.stdout).first().is_some_and(is_report))
            || last_lines(&outcome.stderr).iter().any(is_uncaught)
    }

    /// Compiled code can only be stopped at a few of its lines.
    fn watched(&self, source: &Source) -> Result<Option<Program>> {
        let (program, file) =
            (self.build(source, Purpose::Solution)?, format!("{}.java", javac::classes(source)?.stem));
        let watcher = vec![
            "-Xint".into(),
            "-cp".into(),
            javac::runner(&source.cache, &WATCH)?.into(),
            "xtask.Watch".into(),
            file.into(),
        ];
        Ok(Some(Program { arguments: [watcher, program.arguments.clone()].concat(), ..program }))
    }

    fn switchable(&self) -> Option<&dyn Switchable> {
        Some(self)
    }

    fn report_openings(&self) -> Vec<&'static str> {
        vec!["Exception in thread \""]
    }

    fn board_printer(&self) -> &'static str {
        r#"    for (int[] row : board)
        System.err.println(java.util.Arrays.toString(row));
    System.err.println();"#
    }

    fn crash(&self, stderr: &str, _: &End, name: &str) -> Option<Crash> {
        let (_, report) = stderr.split_once("Exception in thread \"")?.1.split_once("\" ")?;
        let mut lines = report.rsplit("\nCaused by: ").next()?.lines();
        let what = in_plain_words(lines.next()?.trim_start_matches("java.lang."), &MEANINGS);
        Some(Crash::new(name, lines.find_map(|frame| line_in(frame, name)), what))
    }

    fn threw(&self, stderr: &str) -> bool {
        stderr.contains("Exception in thread \"")
    }
}

fn tool(name: &str) -> Invocation {
    Invocation::new(name).env("LC_ALL", process::UTF8_LOCALE)
}
