//! New problems and new labs.
//!
//! A folder under `crates/` without a sound manifest breaks every cargo command, xtask included. So a crate is
//! made elsewhere, shown to cargo there, and only then renamed into place.

mod manifest;
pub mod names;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::manifest::Manifest;
use crate::fault::Kind;
use crate::import::Imported;
use crate::process::Scratch;
use crate::text::saved;
use crate::workspace::store::{self, Added, IfTaken};
use crate::workspace::{self, Problem, Workspace};

const MAIN: &str = include_str!("../../templates/main.rs.in");
const LIB: &str = include_str!("../../templates/lib.rs.in");
const LAB: &str = include_str!("../../templates/lab.rs.in");
const README: &str = include_str!("../../templates/README.md.in");

/// Makes `crates/NAME` and `testdata/NAME`, and returns the crate's folder.
pub fn create(workspace: &Workspace, name: &str, imported: &Imported, with_lab: bool) -> Result<(PathBuf, Added)> {
    names::check(workspace, name)?;
    let mut manifest = Manifest::new(name)?;
    manifest.add_settings(imported)?;
    let staging = Scratch::staging(&workspace.root)?;
    let relative = Path::new("crates").join(name);
    let write = |file: &str, text: &str| staging.write(relative.join(file), text);
    if with_lab {
        manifest.add_lab(name)?;
        write("lab/main.rs", &lab_source(Some(name)))?;
    }
    write("Cargo.toml", &manifest.to_string())?;
    write("src/main.rs", &MAIN.replace("{{crate}}", &name.replace('-', "_")))?;
    write("src/lib.rs", LIB)?;
    write("README.md", &readme(name, imported))?;
    staging.write("Cargo.toml", Manifest::read(&workspace.root.join("Cargo.toml"))?.for_staging(&workspace.root))?;
    workspace::metadata(staging.path(), &["--no-deps"]).context("cargo would not accept the new crate")?;

    // Cases without a crate harm nothing, so the crate comes last.
    let added = store::add(&workspace.root.join("testdata").join(name), &imported.cases, IfTaken::Renumber)?;
    let folder = workspace.root.join(&relative);
    fs::create_dir_all(workspace.root.join("crates"))?;
    fs::rename(staging.path().join(&relative), &folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok((folder, added))
}

/// Adds the cases, and those settings that the problem does not have yet.
pub fn import_into(workspace: &Workspace, problem: &Problem, imported: &Imported) -> Result<Added> {
    let path = problem.package.manifest_path.as_ref();
    let mut manifest = Manifest::read(path)?;
    let changed = manifest.add_settings(imported)?;
    let added = store::add(&problem.testdata, &imported.cases, IfTaken::Renumber)?;
    if changed {
        replace(workspace, path, &manifest.to_string())?;
    }
    Ok(added)
}

/// Returns the lab's source file.
pub fn add_lab(workspace: &Workspace, problem: &Problem) -> Result<PathBuf> {
    let source = problem.folder.join("lab/main.rs");
    if let Some(existing) =
        problem.lab().map(|lab| lab.src_path.clone().into()).or(source.exists().then(|| source.clone()))
    {
        return Err(Kind::Usage.error(format_args!(
            "{} has a lab already: {}",
            problem.name,
            workspace::shown(&existing)
        )));
    }
    let path = problem.package.manifest_path.as_ref();
    let mut manifest = Manifest::read(path)?;
    manifest.add_lab(&problem.name)?;
    let library = problem.package.targets.iter().find(|target| target.is_lib()).filter(|library| {
        saved::read_text(library.src_path.as_ref())
            .is_ok_and(|text| text.contains("pub fn parse(") && text.contains("pub fn solve("))
    });
    // The manifest comes last, since cargo refuses one that names a missing file.
    replace(workspace, &source, &lab_source(library.map(|library| library.name.as_str())))?;
    replace(workspace, path, &manifest.to_string())?;
    Ok(source)
}

/// `library` is the crate with the problem's `parse` and `solve`, if it has one.
fn lab_source(library: Option<&str>) -> String {
    let lab = match library.map(|name| name.replace('-', "_")) {
        Some(name) => format!("Lab::new({name}::parse, {name}::solve);\n    let lab = lab.bounds({name}::parse)"),
        None => "Lab::without_solver()".to_owned(),
    };
    LAB.replace("{{lab}}", &lab)
}

fn readme(name: &str, imported: &Imported) -> String {
    let as_text = |text: &str| -> String {
        let escape = |c: char| if r"\`*_[]<>#&~|!$".contains(c) { format!("\\{c}") } else { c.to_string() };
        text.chars().map(|c| if c.is_control() { ' ' } else { c }).map(escape).collect()
    };
    let source = imported.url.as_deref().map_or(String::new(), |url| {
        let is_plain = url.starts_with("http") && url.chars().all(|c| c.is_ascii_graphic() && !"<>".contains(c));
        if is_plain { format!("<{url}>\n\n") } else { as_text(url) + "\n\n" }
    });
    format!("# {}\n\n{source}{README}", as_text(imported.title.as_deref().unwrap_or(name)))
}

fn replace(workspace: &Workspace, path: &Path, text: &str) -> Result<()> {
    let staging = Scratch::staging(&workspace.root)?;
    fs::create_dir_all(path.parent().unwrap_or(&workspace.root))?;
    fs::rename(staging.write("file", text)?, path).with_context(|| format!("cannot write {}", path.display()))
}
