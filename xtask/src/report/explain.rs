//! An explanation, on one screen.

use super::failure::{self, section};
use super::{BAD, BOLD, DIM, Hints, say, styled};
use crate::explain::{Finding, Kind, Report};
use crate::text::{count, visible};

const WIDTH: usize = 100;

/// An error has been shown already.
pub fn print(problem: &str, Report { stress, findings, steps }: &Report, hints: &Hints) {
    match &stress.failure {
        _ if stress.error.is_some() && stress.failure.is_none() => return,
        None => say(format_args!("{problem}: no counterexample in {}.", count(stress.cases_run as usize, "case"))),
        Some(_) if findings.is_empty() => {
            say(format_args!("{problem}: it fails, but nothing that was measured says why."))
        }
        Some(_) => say(format_args!("{problem}: it fails, and this is what was measured.")),
    }
    for found in findings {
        finding(found);
    }
    if let Some(found) = &stress.failure {
        say("");
        super::stress::counterexample(problem, found);
        if !steps.is_empty() {
            section("should go", &visible::block(steps.join("\n")));
        }
        failure::hints(hints);
    }
    for sentence in &stress.notes {
        say(sentence);
    }
}

fn finding(finding: &Finding) {
    let label = match finding.kind {
        Kind::Runtime => "crash",
        Kind::Habit => "habit",
        Kind::Flaky => "flaky",
        Kind::Mistake => "mistake",
        Kind::Warning => "warning",
        Kind::Situation => "pattern",
    };
    let mut lines = visible::wrapped(&finding.message, WIDTH);
    if let Some((place, text)) = &finding.code {
        let (place, text) = (visible::line(place), visible::cropped(text.replace('\t', " ").as_bytes(), WIDTH));
        lines.insert(0, format!("{BOLD}{place}{BOLD:#} {DIM}|{DIM:#} {text}"));
    }
    styled(format_args!("\n  {BAD}{label:8}{BAD:#} {}", lines.join("\n           ")));
}
