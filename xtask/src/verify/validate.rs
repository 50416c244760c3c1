//! Checking inputs against the statement.

use std::path::PathBuf;

use anyhow::Result;
use problem_lab::protocol::Part;

use crate::fault::{Blame, Kind};
use crate::files::saved;
use crate::oracle::{Coverage, Oracle};
use crate::workspace::{CaseKind, Problem};

pub struct Report {
    pub checked: usize,
    /// Each file that is not valid, and why.
    pub invalid: Vec<(PathBuf, String)>,
    /// Whether the line layout of any was left unchecked.
    pub skipped_lines: bool,
}

/// With no `files`, the problem's ordinary cases are checked.
pub fn validate(problem: &Problem, oracle: &Oracle, files: &[PathBuf]) -> Result<Report> {
    let mut files = files.to_vec();
    if files.is_empty() {
        let ordinary = problem.cases()?.into_iter().filter(|case| case.kind == CaseKind::Ordinary);
        files.extend(ordinary.map(|case| case.input));
    }
    if files.is_empty() {
        return Err(problem.no_cases());
    }
    let validator = oracle.validator()?.ok_or_else(|| oracle.lacks(Part::Bounds))?;
    let mut report = Report { checked: files.len(), invalid: Vec::new(), skipped_lines: false };
    for file in files {
        let text = saved::decode(saved::read_bytes(&file)?).blame(Kind::InvalidInput);
        match text.and_then(|text| validator.check_loosely(&saved::clean(text))) {
            Ok(checked) => report.skipped_lines |= checked == Coverage::NotTheLines,
            Err(error) if Kind::of(&error) == Kind::InvalidInput => report.invalid.push((file, error.to_string())),
            Err(error) => return Err(error),
        }
    }
    Ok(report)
}
