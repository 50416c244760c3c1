//! Building a switched program: it is compiled once, for all the runners.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Python, inspect, interpreter};
use crate::process::Invocation;
use crate::program::language::crash::leading_number;
use crate::program::language::{Builder, Switchable, Switched, built_as_usual};
use crate::program::{Program, Source, compiler};

const RUNNER: &str = include_str!("trials.py");

struct Variants<'a> {
    source: &'a Source,
    python: Invocation,
    runner: PathBuf,
}

impl Switchable for Python {
    fn builder<'a>(&'a self, source: &'a Source) -> Result<Box<dyn Builder + 'a>> {
        let (python, runner) = (interpreter(&inspect(source)?.executable), source.cache.text("trials.py", RUNNER)?);
        Ok(Box::new(Variants { source, python, runner }))
    }
}

impl Builder for Variants<'_> {
    fn switched(&self, text: &str, folder: &Path) -> Result<Switched> {
        let Self { source, python, runner } = self;
        let (file, code) = (folder.join("switched.txt"), folder.join("switched.code"));
        fs::write(&file, text)?;
        let outcome = compiler::run(python.clone().arg(runner).arg("compile").arg(file).arg(&code), "", &source.name)?;
        if !outcome.succeeded() {
            let line = leading_number(&String::from_utf8_lossy(&outcome.stdout));
            return Ok(Switched::Rejected(Vec::from_iter(line)));
        }
        let arguments = vec![runner.clone().into(), "serve".into(), code.into(), source.path.clone().into()];
        Ok(Switched::Built(Program { arguments, ..Program::new(source.name.clone(), &Python, python.clone()) }.into()))
    }

    fn plain(&self, text: &str, _: &Path) -> Result<Option<Program>> {
        built_as_usual(&Python, self.source, text)
    }
}
