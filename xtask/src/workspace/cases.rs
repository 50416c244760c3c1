//! Finding a problem's cases.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::shown;
use crate::fault::{Blame, Kind};
use crate::text::saved;

const MAX_DEPTH: usize = 8;

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path below the problem's testdata, without the extension: `sample-1`, `invalid/empty`.
    pub name: String,
    pub kind: CaseKind,
    pub input: PathBuf,
    /// Only an invalid input has none.
    pub answer: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaseKind {
    /// Valid by the statement, so for anybody's solution.
    Ordinary,
    /// Past the statement's bounds, so only for the crate's own binary.
    Supported,
    /// The crate's own binary must refuse it.
    Invalid,
}

impl Case {
    pub fn read_input(&self) -> Result<String> {
        saved::read_input(&self.input).blame(Kind::Data)
    }
}

/// The files that share one name.
#[derive(Default)]
struct Files {
    input: Option<PathBuf>,
    out: Option<PathBuf>,
    ans: Option<PathBuf>,
}

/// Every case below `folder`. A file that looks like half of one is an error, so that none is skipped unseen.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    let mut by_name = BTreeMap::new();
    if folder.exists() {
        collect(folder, "", &mut by_name)?;
    }
    let mut cases = by_name.into_iter().map(|(name, files)| pair(name, files)).collect::<Result<Vec<_>>>()?;
    cases.sort_by_cached_key(|case| (case.kind, natural_key(&case.name)));
    Ok(cases)
}

fn collect(folder: &Path, prefix: &str, by_name: &mut BTreeMap<String, Files>) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", shown(folder)))? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.starts_with('.') {
            continue;
        }
        if !entry.file_type()?.is_file() && path.is_dir() {
            if prefix.matches('/').count() >= MAX_DEPTH {
                bail!("{} is more than {MAX_DEPTH} folders deep", shown(&path));
            }
            collect(&path, &format!("{prefix}{name}/"), by_name)?;
            continue;
        }
        let Some((stem, extension)) = name.rsplit_once('.') else { continue };
        let slot: fn(&mut Files) -> &mut Option<PathBuf> = match extension.to_ascii_lowercase().as_str() {
            "in" => |files| &mut files.input,
            "out" => |files| &mut files.out,
            "ans" => |files| &mut files.ans,
            "txt" if [".in", ".out", ".ans"].iter().any(|meant| stem.ends_with(meant)) => {
                bail!("{} ends in .txt, which Notepad adds unasked; rename it to {stem}", shown(&path))
            }
            _ => continue,
        };
        if let Some(twin) = slot(by_name.entry(format!("{prefix}{stem}")).or_default()).replace(path) {
            bail!("{} is there twice, in different letter cases", shown(&twin));
        }
    }
    Ok(())
}

fn pair(name: String, files: Files) -> Result<Case> {
    let kind = match name.split_once('/') {
        Some(("supported", _)) => CaseKind::Supported,
        Some(("invalid", _)) => CaseKind::Invalid,
        _ => CaseKind::Ordinary,
    };
    // In Kattis's layout an .out beside an .ans is only for display.
    match (files.input, files.ans.or(files.out)) {
        (Some(_), Some(answer)) if kind == CaseKind::Invalid => {
            bail!("{} is an answer, but an invalid input has none", shown(&answer))
        }
        (Some(input), None) if kind != CaseKind::Invalid => {
            bail!("{} has no answer: expected {}", shown(&input), shown(&input.with_extension("out")))
        }
        (Some(input), answer) => Ok(Case { name, kind, input, answer }),
        (None, answer) => bail!("{} is an answer with no .in file", shown(&answer.unwrap_or_default())),
    }
}

/// The case with exactly this name or else, with `*` for anything, every case whose name contains `pattern`.
pub fn matching(mut cases: Vec<Case>, pattern: &str) -> Vec<Case> {
    let exact = cases.iter().any(|case| case.name == pattern);
    let contains =
        |name: &str| pattern.split('*').try_fold(name, |rest, part| Some(rest.split_once(part)?.1)).is_some();
    cases.retain(|case| if exact { case.name == pattern } else { contains(&case.name) });
    cases
}

/// Runs of digits compare as numbers: 1, 2, 10.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    natural_key(a).cmp(&natural_key(b))
}

/// Pads each run of digits to one width. The name follows, to order `01` and `1`.
fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let padding = if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
        key.resize(key.len() + padding, b'0');
        key.extend_from_slice(run);
    }
    [&key, &b"\0"[..], name.as_bytes()].concat()
}
