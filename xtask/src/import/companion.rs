//! Competitive Companion's JSON, which CPH's .prob files also hold.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Imported;
use crate::workspace::store::NewCase;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    name: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    r#type: String,
}

pub fn parse(json: &str) -> Result<Imported> {
    let task: Task = serde_json::from_str(json).context("it is not Competitive Companion's JSON")?;
    ensure!(task.interactive != Some(true), "the problem is interactive, and those cannot be judged here");
    let standard = |stream: &Option<Stream>, name| stream.as_ref().is_none_or(|stream| stream.r#type == name);
    ensure!(
        standard(&task.input, "stdin") && standard(&task.output, "stdout"),
        "the problem reads or writes files, and only standard input and output can be judged here"
    );
    let mut cases = Vec::new();
    // CPH keeps a blank test for each box that was added and never filled in.
    for (test, number) in
        task.tests.iter().zip(1..).filter(|(test, _)| !(test.input.is_empty() && test.output.is_empty()))
    {
        ensure!(!test.output.trim().is_empty(), "test {number} has no answer");
        ensure!(!test.input.contains('\0') && !test.output.contains('\0'), "test {number} is not text");
        cases.push(NewCase::new(format_args!("sample-{number}"), &test.input, &test.output));
    }
    // For a problem made by hand, CPH's `url` is the path of a source file.
    let url = task.url.filter(|url| url.starts_with("http://") || url.starts_with("https://"));
    let title = task.name.filter(|name| !name.trim().is_empty());
    Imported { title, url, cases, ..Imported::default() }.with_limits(task.time_limit, task.memory_limit)
}
