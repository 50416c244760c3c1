//! Building a source's variants, with a compiler that stays up: there are several, and a JVM is slow to warm up.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Java, UTF8, javac, program, tool};
use crate::process::Session;
use crate::program::language::{Builder, Switchable, Switched};
use crate::program::{Program, Source};

const RUNNERS: [(&str, &str); 2] =
    [("Trials.java", include_str!("Trials.java")), ("Compiler.java", include_str!("Compiler.java"))];
const MARK: &str = "\u{1e}compiled ";
const PATIENCE: Duration = Duration::from_secs(120);
const MEMORY_MB: u64 = 2048;

struct Variants<'a> {
    source: &'a Source,
    /// Of the source as it is. An edit changes no class's name.
    classes: javac::Classes,
    runners: PathBuf,
    compiler: Mutex<Session>,
}

impl Switchable for Java {
    fn builder<'a>(&'a self, source: &'a Source) -> Result<Box<dyn Builder + 'a>> {
        let (classes, runners) = (javac::classes(source)?, javac::runner(&source.cache, &RUNNERS)?);
        // A long chain of `else if` takes a deep stack.
        let java = tool("java").args(UTF8).args(javac::SHORT_LIVED).arg("-Xss64m").arg("-cp").arg(&runners);
        let compiler = Session::start(&java.arg("xtask.Compiler").arg(&runners), MEMORY_MB)?.into();
        Ok(Box::new(Variants { source, classes, runners, compiler }))
    }
}

impl Builder for Variants<'_> {
    fn switched(&self, text: &str, folder: &Path) -> Result<Switched> {
        if let Some(lines) = self.rejected_lines(text, folder)? {
            return Ok(Switched::Rejected(lines));
        }
        let (runners, main) = (self.runners.clone(), self.classes.main.clone());
        let arguments = vec!["-cp".into(), runners.into(), "xtask.Trials".into(), folder.into(), main.into()];
        // Its switches make a method so long that it would only be interpreted.
        let java = tool("java").args(["-XX:TieredStopAtLevel=1", "-XX:-DontCompileHugeMethods"]);
        Ok(Switched::Built(Program { arguments, ..Program::new(self.source.name.clone(), &Java, java) }.into()))
    }

    fn plain(&self, text: &str, folder: &Path) -> Result<Option<Program>> {
        let classes = javac::Classes { folder: folder.to_owned(), ..self.classes.clone() };
        Ok(self.rejected_lines(text, folder)?.is_none().then(|| program(self.source, classes)))
    }
}

impl Variants<'_> {
    /// `None` if it compiles.
    fn rejected_lines(&self, text: &str, folder: &Path) -> Result<Option<Vec<usize>>> {
        let file = folder.join(format!("{}.java", self.classes.stem));
        fs::write(&file, text)?;
        let request = STANDARD.encode(file.as_os_str().as_encoded_bytes());
        let reply = self.compiler.lock().expect("no thread panicked").ask(&request, MARK, PATIENCE, |_| ());
        serde_json::from_slice(&reply.map_err(|ending| anyhow::anyhow!("javac {ending}"))?)
            .context("cannot understand javac")
    }
}
