//! Building a switched program: unoptimised, since it is large and its runs are short.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::Family;
use crate::process::{EXE_SUFFIX, IS_WINDOWS, Invocation, ascii_path};
use crate::program::language::crash::leading_number;
use crate::program::language::{Builder, Switchable, Switched, built_as_usual};
use crate::program::{Program, Purpose, Source, compiler};

const RUNNER: &str = include_str!("trials.c");
const NAME: &str = "switched";
/// An error inside a template names the line that asked for it only in a note.
const BLAMING: [&str; 3] = ["error: ", "required from here", "requested here"];
const ASKING_FOR_EXCEPTIONS: [&str; 2] = ["exception handling disabled", "with exceptions disabled"];

struct Variants<'a> {
    family: &'a Family,
    source: &'a Source,
    /// Without them it builds a quarter sooner, so they are off until the compiler asks for them.
    needs_exceptions: AtomicBool,
}

impl Switchable for Family {
    fn builder<'a>(&'a self, source: &'a Source) -> Result<Box<dyn Builder + 'a>> {
        Ok(Box::new(Variants { family: self, source, needs_exceptions: false.into() }))
    }
}

impl Builder for Variants<'_> {
    fn plain(&self, text: &str, _: &Path) -> Result<Option<Program>> {
        built_as_usual(self.family, self.source, text)
    }

    fn switched(&self, text: &str, folder: &Path) -> Result<Switched> {
        let Self { family, source, .. } = *self;
        let switched = Source { name: NAME.to_owned(), ..source.with_text(text.to_owned()) };
        let mut recipe = family.recipe(&switched, family.standards[0], Purpose::Solution)?;
        let version = compiler::version(Invocation::default().args(&recipe.words).arg("--version"), &source.name)?;
        // Every error is wanted, and at the line that uses a macro, not at the one that defines it.
        let errors: &[&str] = if version.contains("clang") {
            &["-ferror-limit=0"]
        } else {
            &["-fno-diagnostics-show-caret", "-ftrack-macro-expansion=0"]
        };
        let runner = source.cache.text(&format!("trials.{}", family.extensions[0]), RUNNER)?;
        recipe.words.extend(["-O0", "-w", "-pipe"].iter().chain(errors).map(|&flag| flag.to_owned()));
        if !self.needs_exceptions.load(Relaxed) {
            recipe.words.push("-fno-exceptions".to_owned());
        }
        recipe.words.push(ascii_path(&runner).display().to_string());
        if IS_WINDOWS {
            recipe.words.push("-Wl,--stack,268435456".to_owned());
        }

        let executable = folder.join(format!("switched{EXE_SUFFIX}"));
        let outcome = recipe.link(&recipe.copy, &executable)?;
        if outcome.succeeded() {
            // Or else every trial looks up the library's functions again.
            let trials = Invocation::new(executable).env("LD_BIND_NOW", "1");
            return Ok(Switched::Built(family.program(source, trials).into()));
        }
        let said = compiler::messages(&outcome);
        if ASKING_FOR_EXCEPTIONS.iter().any(|words| said.contains(words)) && !self.needs_exceptions.swap(true, Relaxed)
        {
            return self.switched(text, folder);
        }
        let blaming = said.lines().filter(|line| BLAMING.iter().any(|words| line.contains(words)));
        Ok(Switched::Rejected(
            blaming.filter_map(|line| leading_number(line.strip_prefix(NAME)?.strip_prefix(':')?)).collect(),
        ))
    }
}
