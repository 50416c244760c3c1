//! Checker programs, by testlib's convention: `checker INPUT OUTPUT ANSWER`.

use anyhow::Result;

use super::{Rule, Wrong};
use crate::fault::{Blame, Kind};
use crate::process::{End, Invocation, Job, Scratch};
use crate::text::{saved, visible};

const SECONDS: u64 = 30;

pub fn ask(checker: &Invocation, input: &[u8], answer: &str, output: &[u8]) -> Result<Option<Wrong>> {
    let scratch = Scratch::new()?;
    let files = [
        scratch.write("input", input)?,
        scratch.write("output", saved::plain_output(output))?,
        scratch.write("answer", answer)?,
    ];
    let job = Job::tool(checker.clone().args(files.iter().map(|file| file.display())), SECONDS);
    let outcome = job.run(b"").blame(Kind::Checker)?;
    // Python and Java also exit with 1 when they crash.
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    let crashed = ["Traceback (most recent call last)", "Exception in thread \"", "\nNode.js v"]
        .map(|mark| stderr.contains(mark));
    if !matches!(outcome.end, End::Exited(1 | 2)) || crashed.contains(&true) {
        return outcome.stdout_of("the checker").map(|_| None).blame(Kind::Checker);
    }
    let reason = visible::tail(&[outcome.stdout, outcome.stderr].concat(), 1);
    let summary =
        if reason.is_empty() { "the checker rejects it".to_owned() } else { format!("the checker says: {reason}") };
    Ok(Some(Wrong {
        summary,
        excerpts: Rule::Lines.compare(answer.as_bytes(), output).and_then(|wrong| wrong.excerpts),
    }))
}
