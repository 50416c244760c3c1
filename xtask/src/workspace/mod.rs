//! The problems, their settings and their cases. The root is found at run time, from the current folder.

mod cases;
mod settings;
pub mod store;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package, Target};

use cases::natural_order;
pub use cases::{Case, CaseKind, find as find_cases, matching};
pub use settings::{CheckSetting, MEMORY_LIMITS_MB, Settings, TIME_LIMITS_MS};

use crate::fault::{Blame, Kind};
use crate::process::{Invocation, Job};

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// Every member, problem or not.
    pub members: Vec<String>,
    pub problems: Vec<Problem>,
}

/// A member under `crates/` that has a binary.
pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    pub testdata: PathBuf,
    pub package: Package,
}

/// The cargo that started us, so that a toolchain override holds.
pub fn cargo() -> Invocation {
    Invocation::new(env::var("CARGO").unwrap_or_else(|_| "cargo".to_owned()))
}

pub fn metadata(folder: &Path, flags: &[&str]) -> Result<Metadata> {
    let job = Job::tool(cargo().args(["metadata", "--format-version=1", "--color=never"]).args(flags), 600);
    let json = job.in_folder(folder).run(b"")?.stdout_of("`cargo metadata`")?;
    serde_json::from_slice(&json).context("cannot understand `cargo metadata`")
}

/// `path` from the current folder if it is below that, to keep messages short.
pub fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let metadata = metadata(&env::current_dir()?, &["--no-deps"]).context("cannot read the workspace here")?;
        let root: PathBuf = metadata.workspace_root.into();
        let members = metadata.packages.iter().map(|package| package.name.to_string()).collect();
        let mut problems: Vec<Problem> =
            metadata.packages.into_iter().filter_map(|package| Problem::new(&root, package)).collect();
        problems.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(Self { root, target: metadata.target_directory.into(), members, problems })
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.problems.iter().find(|problem| problem.name == name).ok_or_else(|| {
            let names = || self.problems.iter().map(|problem| problem.name.as_str());
            let hint = match nearest(name, names()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the problems are: {}", names().collect::<Vec<_>>().join(", ")),
            };
            Kind::Usage.error(format_args!("there is no problem `{name}`; {hint}"))
        })
    }

    /// The named problems, each once, or all of them if none is named.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Problem>> {
        names.iter().try_for_each(|name| self.problem(name).map(drop))?;
        if self.problems.is_empty() {
            return Err(Kind::Usage.error(format_args!("{} has no problem under crates/", self.root.display())));
        }
        Ok(self.problems.iter().filter(|problem| names.is_empty() || names.contains(&problem.name)).collect())
    }

    /// A folder under `target/` for things that can be made again.
    pub fn cache(&self, purpose: &str) -> Result<PathBuf> {
        let folder = self.target.join("xtask").join(purpose);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(folder)
    }
}

impl Problem {
    fn new(root: &Path, package: Package) -> Option<Self> {
        let folder: PathBuf = package.manifest_path.parent()?.into();
        let name = package.name.to_string();
        let is_problem = folder.starts_with(root.join("crates")) && package.targets.iter().any(Target::is_bin);
        is_problem.then(|| Self { testdata: root.join("testdata").join(&name), name, folder, package })
    }

    /// What `cargo run -p` would run.
    pub fn binary(&self) -> Result<&Target> {
        let wanted = |target: &&Target| self.package.default_run.as_ref().is_none_or(|name| *name == target.name);
        match self.package.targets.iter().filter(|target| target.is_bin()).filter(wanted).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ => Err(Kind::Settings.error(format_args!("{} has several binaries; set `default-run`", self.name))),
        }
    }

    pub fn lab(&self) -> Option<&Target> {
        self.package.targets.iter().find(|target| target.is_example() && target.name == format!("{}-lab", self.name))
    }

    pub fn settings(&self) -> Result<Settings> {
        let place = || format!("{}, [package.metadata.judge]", shown(self.package.manifest_path.as_ref()));
        Settings::parse(&self.package.metadata["judge"]).with_context(place).blame(Kind::Settings)
    }

    /// In natural order. There may be none.
    pub fn cases(&self) -> Result<Vec<Case>> {
        cases::find(&self.testdata).blame(Kind::Data)
    }

    pub fn no_cases(&self) -> anyhow::Error {
        let (name, folder) = (&self.name, shown(&self.testdata));
        Kind::Data.error(format_args!("{folder} has no cases; add one with `cargo xtask case {name} sample-1`"))
    }
}

/// The known name that `name` is probably a misspelling of.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.map(|known| (strsim::jaro_winkler(&name.to_lowercase(), known), known));
    scored.filter(|&(score, _)| score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
}
