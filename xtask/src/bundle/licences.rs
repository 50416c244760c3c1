//! The notices that third-party code must carry.

use std::fs;

use cargo_metadata::Package;

use crate::text::visible;

/// As comments. Crates under the same terms share one copy of them, each with its own copyright lines.
pub fn notices(packages: &[&Package]) -> String {
    let mut groups: Vec<(Vec<String>, String)> = Vec::new();
    for package in packages {
        let text = licence_text(package).unwrap_or_default();
        let (copyright, terms): (Vec<&str>, Vec<&str>) =
            text.lines().map(str::trim).partition(|line| line.starts_with("Copyright"));
        let licence = package.license.as_deref().unwrap_or("no licence stated");
        let heading = [format!("{} {} ({licence})", package.name, package.version)].into_iter();
        let heading = heading.chain(copyright.iter().map(|line| format!("  {line}")));
        let terms = terms.join("\n").trim().to_owned();
        match groups.iter_mut().find(|(_, known)| known.split_whitespace().eq(terms.split_whitespace())) {
            Some((headings, _)) => headings.extend(heading),
            None => groups.push((heading.collect(), terms)),
        }
    }
    let text: String =
        groups.iter().map(|(headings, terms)| format!("\n{}\n\n{terms}\n", headings.join("\n"))).collect();
    text.lines().map(|line| format!("// {}", visible::line(line)).trim_end().to_owned() + "\n").collect()
}

/// Where there is a choice, MIT's is the shortest.
fn licence_text(package: &Package) -> Option<String> {
    let files = fs::read_dir(package.manifest_path.parent()?).ok()?.flatten().map(|entry| entry.path());
    let name = |path: &std::path::Path| path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let licences = files.filter(|path| {
        path.is_file() && ["LICEN", "COPYING", "UNLICEN"].iter().any(|start| name(path).starts_with(start))
    });
    let chosen = package
        .license_file()
        .map(Into::into)
        .or_else(|| licences.min_by_key(|path| (!name(path).contains("MIT"), name(path))))?;
    fs::read_to_string(chosen).ok()
}
