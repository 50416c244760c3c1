//! One problem's results, for people and for scripts.

use anstream::println;
use serde_json::{Value, json};

use super::failure::{self, headline, section};
use super::{BAD, BOLD, DIM, GOOD, megabytes, milliseconds};
use crate::fault::{Fault, Kind, Status};
use crate::judge::{Judgement, Verdict};
use crate::process::Limits;
use crate::text::{count, visible};

/// Unless all is asked for, so many failures are shown in full: those with the shortest inputs.
const IN_FULL: usize = 3;

pub struct ProblemReport {
    pub name: String,
    pub result: Result<Judged, Fault>,
}

pub struct Judged {
    pub language: Option<String>,
    pub limits: Limits,
    pub cases: Vec<(String, Judgement)>,
}

/// Labelled commands to print under the failure of the named case.
pub type Hints<'a> = &'a dyn Fn(&str) -> Vec<(&'static str, String)>;

impl ProblemReport {
    pub fn status(&self) -> Status {
        match &self.result {
            Ok(judged) => Status::holds_if(judged.failed().next().is_none()),
            Err(fault) => fault.status(),
        }
    }

    pub fn json(&self) -> Value {
        let cases = self.result.iter().flat_map(|judged| &judged.cases).map(|(name, judgement)| {
            json!({
                "name": name,
                "verdict": judgement.verdict,
                "cpu_ms": judgement.usage.cpu.map(milliseconds),
                "wall_ms": milliseconds(judgement.usage.wall),
                "peak_kib": judgement.usage.peak_kib,
                "message": judgement.failure.as_ref().map(|failure| &failure.wrong.summary),
            })
        });
        json!({ "name": self.name, "error": self.result.as_ref().err(), "cases": cases.collect::<Value>() })
    }

    pub fn print(&self, name_width: usize, verbose: bool, hints: Hints) {
        let name = format!("{BOLD}{:name_width$}{BOLD:#}", self.name);
        match &self.result {
            Ok(judged) => {
                println!("{name}  {}", judged.summary());
                judged.print_cases(verbose, hints);
            }
            Err(fault) => {
                let label = if fault.kind == Kind::Compile { "CE   does not compile" } else { "error" };
                println!("{name}  {BAD}{label}{BAD:#}");
                visible::block(&fault.message).lines().for_each(|line| println!("    {line}"));
            }
        }
    }
}

impl Judged {
    fn failed(&self) -> impl Iterator<Item = &(String, Judgement)> {
        self.cases.iter().filter(|(_, judgement)| judgement.verdict != Verdict::AC)
    }

    fn summary(&self) -> String {
        let (all, failed) = (self.cases.len(), self.failed().count());
        let outcome = match self.failed().next() {
            Some((_, first)) => format!("{BAD}{:3}{BAD:#}  {failed} of {} failed", first.verdict, count(all, "case")),
            None => format!("{GOOD}AC {GOOD:#}  {} passed", count(all, "case")),
        };
        let usages = || self.cases.iter().map(|(_, judgement)| judgement.usage);
        let slowest = milliseconds(usages().map(|usage| usage.cpu.unwrap_or(usage.wall)).max().unwrap_or_default());
        let memory = match usages().filter_map(|usage| usage.peak_kib).max() {
            None => "memory unknown".to_owned(),
            peak => format!("{} of {}", megabytes(peak), self.limits.memory_mb.unwrap_or_default()),
        };
        let language =
            self.language.as_ref().map_or(String::new(), |language| format!("; {}", visible::line(language)));
        format!(
            "{outcome}  {DIM}(at most {slowest:.1} ms of {}, {memory}{language}){DIM:#}",
            self.limits.time.as_millis()
        )
    }

    fn print_cases(&self, verbose: bool, hints: Hints) {
        let mut in_full: Vec<usize> = (0..self.cases.len()).filter(|&at| self.cases[at].1.failure.is_some()).collect();
        let failed = in_full.len();
        if !verbose && failed > IN_FULL {
            self.failed().for_each(|(name, judgement)| println!("  {}", headline(name, judgement)));
            println!("\n  The {IN_FULL} with the shortest inputs (--verbose shows all {failed} in full):");
            in_full.sort_by_key(|&at| self.cases[at].1.failure.as_ref().map(|failure| failure.input_bytes));
            in_full.truncate(IN_FULL);
        }
        for (at, (name, judgement)) in self.cases.iter().enumerate() {
            match &judgement.failure {
                Some(failure) if verbose || in_full.contains(&at) => {
                    println!("\n  {}", headline(name, judgement));
                    failure.short_input.iter().for_each(|input| section("input", input));
                    failure::print_evidence(failure);
                    section("used", &failure::usage(&judgement.usage));
                    hints(name).iter().for_each(|(label, command)| section(label, &visible::line(command)));
                }
                None if verbose => println!("  {}", headline(name, judgement)),
                _ => {}
            }
        }
        if failed > 0 {
            println!();
        }
    }
}
