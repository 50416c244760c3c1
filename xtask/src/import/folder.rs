//! A folder of `NAME.in` with `NAME.out` or `NAME.ans`, at any depth, or a Kattis problem package.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Imported;
use crate::text::saved;
use crate::workspace::store::{self, NewCase};
use crate::workspace::{self, CaseKind};

pub fn read(folder: &Path) -> Result<Imported> {
    // A package has other .in files too, for testing its validators.
    let data = Some(folder.join("data")).filter(|data| data.is_dir()).unwrap_or(folder.to_owned());
    let groups: Vec<&str> = ["sample", "secret"].into_iter().filter(|group| data.join(group).is_dir()).collect();
    let is_package = !groups.is_empty() && (data != folder || folder.ends_with("data"));
    let roots = if is_package {
        groups.iter().map(|group| (data.join(group), format!("{group}-"))).collect()
    } else {
        vec![(folder.to_owned(), String::new())]
    };

    let mut cases = Vec::new();
    for (root, prefix) in roots {
        for case in workspace::find_cases(&root)? {
            let name = match case.name.split_once('/').filter(|_| case.kind != CaseKind::Ordinary) {
                Some((kind, name)) => format!("{kind}/{}", store::safe_name(name)),
                None => store::safe_name(&format!("{prefix}{}", case.name)),
            };
            cases.push(NewCase { name, ..NewCase::read(&case)? });
        }
    }
    ensure!(!cases.is_empty(), "it has no NAME.in with a NAME.out or a NAME.ans");
    let imported = Imported { cases, ..Imported::default() };
    let manifest = folder.join("problem.yaml");
    if manifest.exists() { with_package_settings(imported, &saved::read_clean(&manifest)?) } else { Ok(imported) }
}

/// Only a few one-line values are wanted, which is not worth a YAML parser in every first build.
fn with_package_settings(imported: Imported, yaml: &str) -> Result<Imported> {
    let value = |key: &str| {
        let text = yaml.lines().find_map(|line| line.trim_start().strip_prefix(key)?.strip_prefix(':'))?.trim();
        let quoted = ['"', '\''].into_iter().find_map(|quote| Some(text.strip_prefix(quote)?.rsplit_once(quote)?.0));
        Some(quoted.or(text.split(" #").next())?.trim().to_owned()).filter(|text| !text.is_empty())
    };
    let interactive = ["type", "validation"].into_iter().filter_map(value).any(|kind| kind.contains("interactive"));
    ensure!(!interactive, "the problem is interactive, and those cannot be judged here");
    let number = |key| value(key).and_then(|text| text.parse::<f64>().ok());
    Imported { title: value("name").or(value("en")), url: value("source_url"), ..imported }
        .with_limits(number("time_limit").map(|seconds| seconds * 1000.0), number("memory"))
}
