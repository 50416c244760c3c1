//! One file to submit: `inline`, `rewrite`, `prune` and `print`, in that order.

mod cfg;
mod graph;
mod inline;
mod licences;
mod link;
mod print;
mod prune;
mod rewrite;
mod source;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{env, fs};

use anyhow::Result;
use indicatif::ProgressBar;

use crate::output;
use crate::process::Scratch;
use crate::program::cargo::Build;
use crate::workspace::{Problem, Workspace};

pub struct Bundle {
    pub text: String,
    /// How many of its bytes are whose.
    pub shares: Vec<(String, usize)>,
    pub from_cache: bool,
}

pub struct Options<'a> {
    pub edition: &'a str,
    pub minify: bool,
}

/// `build` is the problem's own build, which says what cargo resolved.
pub fn bundle(
    workspace: &Workspace,
    problem: &Problem,
    build: &Build,
    options: &Options,
    progress: &ProgressBar,
) -> Result<Bundle> {
    let crates = graph::resolve(workspace, problem, build)?;
    let link::Linked { own, libraries } = link::link(&crates)?;
    let modules =
        libraries.iter().map(|library| format!("{}\nmod {} {{\n{}\n}}\n", prune::LINTS, library.module, library.text));
    let (pruned, from_cache) = pruned(workspace, &own, &modules.collect::<String>(), options.edition, progress)?;

    let (name, edition) = (&problem.name, options.edition);
    let mut text =
        format!("// {name}, for Rust {edition}: the solution, and then what it uses of its libraries.\n\n{own}");
    let mut shares = vec![(name.clone(), text.len())];
    let mut third_party = Vec::new();
    // A library that was pruned to nothing has gone, along with its mark.
    for module in pruned.split(prune::LINTS).skip(1) {
        let name = source::words(module).nth(1);
        let origin =
            libraries.iter().find(|library| Some(library.module.as_str()) == name).expect("it was linked").origin;
        let printed = if options.minify { print::minified(module) } else { print::pretty(module) }?;
        text += &format!("\n#[allow(warnings)]\n{printed}");
        shares.push((origin.package.name.to_string(), printed.len()));
        third_party.extend(origin.is_third_party.then_some(&origin.package));
    }
    let text = output::sealed(&format!("{text}\n{}", licences::notices(&third_party)), ("// ", ""));
    shares.push(("notices".to_owned(), text.len() - shares.iter().map(|(_, bytes)| bytes).sum::<usize>()));
    Ok(Bundle { text, shares, from_cache })
}

/// Pruning takes nearly all the time, so its result is kept. Returns whether it came from there.
fn pruned(
    workspace: &Workspace,
    own: &str,
    libraries: &str,
    edition: &str,
    progress: &ProgressBar,
) -> Result<(String, bool)> {
    let mut hasher = DefaultHasher::new();
    (own, libraries, edition, env::current_exe()?.metadata()?.modified()?).hash(&mut hasher);
    let cache = workspace.cache("bundles")?;
    let file = cache.join(format!("{:016x}.rs", hasher.finish()));
    if let Ok(kept) = fs::read_to_string(&file) {
        return Ok((kept, true));
    }
    let pruned = prune::prune(own, libraries, edition, &|| progress.inc(1))?;
    fs::rename(Scratch::staging(&cache)?.write("pruned.rs", &pruned)?, file)?;
    Ok((pruned, false))
}
