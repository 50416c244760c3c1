//! Runs the first two stages on the binary and on each crate that its code really names.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;

use super::graph::Crate;
use super::inline::inline;
use super::rewrite::{self, Module, Names};
use super::source::{self, Level};

pub struct Linked<'a> {
    /// The binary, and then the problem's library as a module.
    pub own: String,
    pub libraries: Vec<Library<'a>>,
}

pub struct Library<'a> {
    pub origin: &'a Crate,
    pub module: String,
    pub text: String,
}

pub fn link(crates: &[Crate]) -> Result<Linked<'_>> {
    let mut texts = BTreeMap::from([(0, load(&crates[0])?)]);
    let mut modules = name_modules(crates, &texts[&0])?;
    // A dependency that is declared but never named is not even read, so it cannot be refused either.
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        let (externs, names) = (&crates[index].externs, names(crates, &modules, index));
        let used = rewrite::rewrite(&texts[&index], &names)?.used;
        for &dependency in externs.values() {
            let is_named =
                used.contains(&modules[dependency].name) || brings_macros(&texts[&index], externs, dependency);
            if is_named && !texts.contains_key(&dependency) {
                let text = load(&crates[dependency])?;
                modules[dependency].exported_macros = rewrite::exported_macros(&text)?;
                texts.insert(dependency, text);
                pending.push(dependency);
            }
        }
    }

    let (mut linked, mut needs_alloc) = (Linked { own: String::new(), libraries: Vec::new() }, false);
    for (index, text) in texts {
        let (origin, module) = (&crates[index], modules[index].name.clone());
        let rewritten = rewrite::rewrite(&text, &names(crates, &modules, index))?;
        needs_alloc |= rewritten.needs_alloc && index > 0;
        if index == 0 {
            linked.own = rewritten.text.trim().to_owned() + "\n";
        } else if origin.is_own {
            // What the library offers its lab and its tests is unused here.
            linked.own +=
                &format!("\n#[allow(dead_code, unused_imports)]\nmod {module} {}\n", source::braced(&rewritten.text)?);
        } else {
            linked.libraries.push(Library { origin, module, text: rewritten.text });
        }
    }
    if needs_alloc && !linked.own.lines().any(|line| line == "extern crate alloc;") {
        linked.own += "\n#[allow(unused_extern_crates)]\nextern crate alloc;\n";
    }
    Ok(linked)
}

fn load(origin: &Crate) -> Result<String> {
    let refusal = || format!("cannot bundle `{}`", origin.package.name);
    if origin.is_proc_macro {
        bail!("{}: it is a procedural macro, which runs inside the compiler and cannot be inlined", refusal());
    }
    inline(&origin.root_file, &origin.config, !origin.is_own).with_context(refusal)
}

/// `#[macro_use] extern crate` uses a crate without any path to it.
fn brings_macros(text: &str, externs: &BTreeMap<String, usize>, dependency: usize) -> bool {
    externs.iter().any(|(name, &index)| index == dependency && text.contains(&format!("extern crate {name}")))
}

/// Each crate's own name, unless the binary's root or another version of the crate has it.
fn name_modules(crates: &[Crate], binary: &str) -> Result<Vec<Module>> {
    let mut taken = rewrite::submodules(&Level::new(source::lex(binary)?));
    let mut modules = vec![Module::default()];
    for origin in &crates[1..] {
        let mut name = origin.name.clone();
        while taken.contains(&name) {
            name.push('_');
        }
        taken.push(name.clone());
        modules.push(Module { name, exported_macros: Vec::new() });
    }
    Ok(modules)
}

fn names(crates: &[Crate], modules: &[Module], index: usize) -> Names {
    Names {
        own: (index > 0).then(|| modules[index].clone()),
        externs: crates[index].externs.iter().map(|(name, &other)| (name.clone(), modules[other].clone())).collect(),
        is_2015: crates[index].edition == Edition::E2015,
    }
}
