//! Compiling one Java file, with the neighbours that it needs.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result};

use super::{UTF8, tool};
use crate::fault::Kind;
use crate::files::{self, Scratch};
use crate::process::{Invocation, Outcome};
use crate::program::source::decoded_neighbour;
use crate::program::{Cache, Source, cache, compiler};

const FIND_MAIN: &str = include_str!("FindMain.java");
/// These tools end too soon to gain from being optimised as they run.
pub const SHORT_LIVED: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

#[derive(Clone)]
pub struct Classes {
    pub folder: PathBuf,
    /// What the source was called for javac, which insists on the public class's name.
    pub stem: String,
    pub main: String,
}

struct Compilation<'a> {
    source: &'a Source,
    folder: &'a Path,
    attempt: Attempt,
    /// Has a folder for each of the source's `roots`, with UTF-8 copies of the neighbours that need one.
    copies: Scratch,
}

#[derive(Clone, PartialEq)]
struct Attempt {
    stem: String,
    /// The files beside the source are only read if it needs them, since a `Queue.java` there would hide Java's own.
    reads_neighbours: bool,
    copied: BTreeSet<PathBuf>,
}

pub fn classes(source: &Source) -> Result<Classes> {
    let version = version(&source.name)?;
    let (name, key) = (source.file_name(), cache::key((version, &source.text, FIND_MAIN)));
    let folder = match source.cache.find(&name, key) {
        Some(folder) => folder,
        None => source.cache.add(&name, |folder| {
            let attempt = Attempt { stem: "Main".to_owned(), reads_neighbours: false, copied: BTreeSet::new() };
            let mut compilation = Compilation { source, folder, attempt, copies: Scratch::new()? };
            let names = [compilation.compile_and_find_main()?, compilation.attempt.stem];
            fs::write(folder.join("names"), names.join(" ")).context("cannot keep the compiled program")?;
            // What the neighbours hold is not in the key, so this build is not found again.
            Ok(if compilation.attempt.reads_neighbours { cache::key(SystemTime::now()) } else { key })
        })?,
    };
    let names = fs::read_to_string(folder.join("names"))?;
    let (main, stem) = names.split_once(' ').context("the compiled program is damaged")?;
    Ok(Classes { folder, stem: stem.to_owned(), main: main.to_owned() })
}

/// The folder with the classes of one of our own programs, from the names and the texts of its files.
pub fn runner(cache: &Cache, files: &[(&str, &str)]) -> Result<PathBuf> {
    let (name, _) = files[0];
    let key = cache::key((version(name)?, files));
    if let Some(folder) = cache.find(name, key) {
        return Ok(folder);
    }
    cache.add(name, |folder| {
        let files: Vec<PathBuf> = files.iter().map(|(name, text)| cache.text(name, text)).collect::<Result<_>>()?;
        compiler::run(javac().arg("-d").arg(folder).args(files), "", name)?.stdout_of("`javac`")?;
        Ok(key)
    })
}

/// Asking starts a JVM, so it is done once.
fn version(source_name: &str) -> Result<&'static str> {
    static VERSION: OnceLock<String> = OnceLock::new();
    if let Some(version) = VERSION.get() {
        return Ok(version);
    }
    let version = compiler::version(javac().arg("-version"), source_name)?;
    Ok(VERSION.get_or_init(|| version))
}

fn javac() -> Invocation {
    tool("javac").args(UTF8.iter().chain(&SHORT_LIVED).map(|flag| format!("-J{flag}")))
}

impl Compilation<'_> {
    fn compile_and_find_main(&mut self) -> Result<String> {
        self.compile_its_own_classes()?;
        // A neighbour may have a `main` too, so they are listed before the neighbours' join them.
        let own = class_names(self.folder);
        let name = &self.source.name;
        if self.attempt.reads_neighbours {
            self.run(&self.source.text, &["-Xprefer:source"])?.stdout_of("`javac`")?;
        }
        let finder = tool("java").args(UTF8).args(SHORT_LIVED).args(["-cp", ".", "xtask.FindMain", &self.attempt.stem]);
        let found = compiler::run_in(
            self.folder,
            finder.arg(self.source.path.file_stem().unwrap_or_default()).args(own),
            "",
            name,
        )?;
        match String::from_utf8_lossy(&found.stdout).trim() {
            _ if !found.succeeded() => Err(compiler::broken("java", &found)),
            "" => Err(Kind::Compile.error(format_args!("{name} has no `static void main` that can start"))),
            main => Ok(main.to_owned()),
        }
    }

    /// It tries again for as long as what javac says gives a reason to.
    fn compile_its_own_classes(&mut self) -> Result<()> {
        let mut tried = Vec::new();
        while !tried.contains(&self.attempt) {
            tried.push(self.attempt.clone());
            let outcome =
                self.run(&self.source.text, &["-XDrawDiagnostics", "-verbose", "-implicit:none", "-Xprefer:source"])?;
            let said = compiler::messages(&outcome);
            let misnamed = said.lines().find(|line| line.contains("compiler.err.class.public.should.be.in.file"));
            if self.copy_neighbours_in(&said)? {
                continue;
            } else if outcome.succeeded() {
                return Ok(());
            } else if let Some(name) = misnamed.and_then(|line| line.rsplit(' ').next()) {
                self.attempt.stem = name.to_owned();
            } else if said.contains("compiler.err.cant.resolve") || said.contains("compiler.err.doesnt.exist") {
                self.attempt.reads_neighbours = true;
            }
        }
        let outcome = self.run(&self.source.text, &[])?;
        Err(compiler::blame("javac", &outcome, || self.run("class Trivial {}", &[])))
    }

    /// Returns whether javac has read a neighbour that needs a copy, and had none.
    fn copy_neighbours_in(&mut self, verbose: &str) -> Result<bool> {
        let before = self.attempt.copied.len();
        for line in verbose.lines() {
            let Some(read) = line.strip_prefix("[parsing started DirectoryFileObject[") else { continue };
            let Some((root, relative)) = read.trim_end_matches(']').rsplit_once(':') else { continue };
            let file = Path::new(root).join(relative);
            let index = self.roots().position(|own| own == Path::new(root));
            if let Some(index) = index
                && let Some(text) = decoded_neighbour(&file)
            {
                self.copies.write(format!("{index}/{relative}"), text)?;
                self.attempt.copied.insert(file);
            }
        }
        Ok(self.attempt.copied.len() > before)
    }

    /// A file in a package has its neighbours found from some folder above it.
    fn roots(&self) -> impl Iterator<Item = &Path> {
        self.source.folder().ancestors().filter(|_| self.attempt.reads_neighbours)
    }

    fn run(&self, text: &str, flags: &[&str]) -> Result<Outcome> {
        let Source { cache, name, .. } = self.source;
        let copy = cache.text(&format!("{}.java", self.attempt.stem), text)?;
        let mut path = Vec::new();
        for (index, root) in self.roots().enumerate() {
            path.extend([self.copies.path().join(index.to_string()), root.to_owned()]);
        }
        let javac = javac().args(["-encoding", "UTF-8"]).args(flags).arg("-sourcepath").arg(env::join_paths(&path)?);
        let javac = javac.arg("-cp").arg(self.folder).arg("-d").arg(self.folder).arg(&copy);
        let mut outcome = compiler::run(javac.arg(cache.text("FindMain.java", FIND_MAIN)?), "", name)?;
        let mut said = compiler::messages(&outcome).replace(&copy.display().to_string(), name);
        for pair in path.chunks(2) {
            let [copies, root] = [&pair[0], &pair[1]].map(|folder| folder.join("").display().to_string());
            said = said.replace(&copies, &root);
        }
        (outcome.stdout, outcome.stderr) = (Vec::new(), said.into_bytes());
        Ok(outcome)
    }
}

/// Those of the user's classes below `folder`.
fn class_names(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for file in files::below(folder) {
        let relative = file.strip_prefix(folder).unwrap_or(&file).to_string_lossy().replace(MAIN_SEPARATOR, ".");
        names.extend(relative.strip_suffix(".class").filter(|name| !name.starts_with("xtask.")).map(str::to_owned));
    }
    names.sort();
    names
}
