//! Compiling one file, once: the result is kept under a hash of all that went into it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::fault::Kind;
use crate::process::{EXE_SUFFIX, Invocation, Job, Scratch};

const SECONDS: u64 = 120;

pub struct Recipe {
    /// It runs in a folder that holds only the source.
    pub compiler: Invocation,
    pub file_name: String,
    pub source: String,
    /// The text of other files that the compiler will read.
    pub includes: Vec<String>,
}

pub fn rustc() -> Invocation {
    Invocation::new(env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned()))
}

impl Recipe {
    /// A compiler that writes an executable where `-o` says.
    pub fn native(compiler: Invocation, file_name: &str, source: &str) -> Self {
        let compiler = compiler.args([file_name, "-o", &format!("main{EXE_SUFFIX}")]);
        Self { compiler, file_name: file_name.to_owned(), source: source.to_owned(), includes: Vec::new() }
    }

    /// What a [`native`](Self::native) recipe left in `folder`.
    pub fn executable_in(folder: &Path) -> PathBuf {
        folder.join(format!("main{EXE_SUFFIX}"))
    }

    pub fn is_built(&self, cache: &Path) -> bool {
        self.folder(cache).is_dir()
    }

    /// The folder with the source and whatever the compiler made of it. Errors call the source `shown_as`.
    pub fn build(&self, cache: &Path, shown_as: &str) -> Result<PathBuf> {
        let folder = self.folder(cache);
        if folder.is_dir() {
            return Ok(folder);
        }
        let staging = Scratch::staging(cache)?;
        let staged = staging.path().join("build");
        staging.write(staged.join(&self.file_name), &self.source)?;
        let compiler = &self.compiler.words[0];
        let outcome = Job::tool(self.compiler.clone(), SECONDS).in_folder(&staged).run(b"");
        let outcome = outcome.with_context(|| format!("{shown_as} needs `{compiler}`; is it installed?"))?;
        if !outcome.succeeded() {
            let message = String::from_utf8_lossy(&[outcome.stderr, outcome.stdout].concat()).into_owned();
            let staged_file = staged.join(&self.file_name).display().to_string();
            let message = message.replace(&staged_file, &self.file_name).replace(&self.file_name, shown_as);
            let message = if message.trim().is_empty() { format!("`{compiler}` {}", outcome.end) } else { message };
            return Err(Kind::Compile.error(message.lines().take(60).collect::<Vec<_>>().join("\n")));
        }
        // Another xtask may have built the same thing meanwhile, which is as good.
        match fs::rename(&staged, &folder) {
            Err(error) if !folder.is_dir() => Err(error).context("cannot keep the compiled program"),
            _ => Ok(folder),
        }
    }

    fn folder(&self, cache: &Path) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        (&self.compiler.words, &self.file_name, &self.source, &self.includes).hash(&mut hasher);
        cache.join(format!("{:016x}", hasher.finish()))
    }
}
