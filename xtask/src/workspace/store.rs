//! Adding cases to a problem. Nothing is ever overwritten.

use std::collections::HashMap;
use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};

use super::{cases, shown};
use crate::fault::{Blame, Kind};
use crate::process::Scratch;
use crate::text::{count, saved};

const NAME_CHARS: usize = 60;

pub struct NewCase {
    pub name: String,
    pub content: Content,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Content {
    /// An input and its answer.
    Valid(String, String),
    /// An input to be refused, which is kept exactly as it is.
    Invalid(Vec<u8>),
}

/// What to do when another case has the name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfTaken {
    Refuse,
    /// `sample-1-2`, `sample-1-3` and so on.
    Renumber,
}

pub struct Added {
    new: usize,
    already_there: usize,
    renamed: Vec<(String, String)>,
}

impl NewCase {
    pub fn new(name: impl fmt::Display, input: &str, answer: &str) -> Self {
        let tidy = |text: &str| saved::with_final_newline(saved::clean(text.to_owned()));
        Self { name: name.to_string(), content: Content::Valid(tidy(input), tidy(answer)) }
    }

    pub fn read(case: &cases::Case) -> Result<Self> {
        Ok(match &case.answer {
            Some(answer) => Self::new(&case.name, &saved::read_text(&case.input)?, &saved::read_text(answer)?),
            None => Self { name: case.name.clone(), content: Content::Invalid(saved::read_bytes(&case.input)?) },
        })
    }
}

/// `name` as a file name that every system takes.
pub fn safe_name(name: &str) -> String {
    let kept = name.chars().map(|c| if c.is_alphanumeric() || "_.".contains(c) { c } else { '-' }).take(NAME_CHARS);
    let name = kept.collect::<String>().trim_matches(['.', '-']).to_owned();
    if name.is_empty() { "case".to_owned() } else { name }
}

pub fn check_name(name: &str) -> Result<()> {
    match safe_name(name) {
        safe if safe == name => Ok(()),
        safe => Err(Kind::Usage.error(format_args!("`{name}` cannot be a case's name; try `{safe}`"))),
    }
}

/// Adds all of `cases` to `folder`, or on an error none. A case that is there already is left alone.
pub fn add(folder: &Path, cases: &[NewCase], if_taken: IfTaken) -> Result<Added> {
    // Windows and macOS take `A.in` and `a.in` for one file.
    let on_disk = cases::find(folder).blame(Kind::Data)?;
    let on_disk: HashMap<String, _> = on_disk.iter().map(|case| (case.name.to_lowercase(), case)).collect();
    let mut planned: HashMap<String, (String, &Content)> = HashMap::new();
    let mut added = Added { new: 0, already_there: 0, renamed: Vec::new() };
    for case in cases {
        for attempt in 1.. {
            let name = if attempt == 1 { case.name.clone() } else { format!("{}-{attempt}", case.name) };
            let key = name.to_lowercase();
            let stored = on_disk.get(&key).map(|case| NewCase::read(case)).transpose().blame(Kind::Data)?;
            let refuse = |what| {
                Kind::Data.error(format_args!("{} has a case `{name}` with {what}; nothing was added", shown(folder)))
            };
            match (
                stored.as_ref().map(|case| &case.content).or(planned.get(&key).map(|&(_, content)| content)),
                &case.content,
            ) {
                (Some(there), new) if there == new => added.already_there += 1,
                (Some(Content::Valid(there, _)), Content::Valid(new, _)) if there == new => {
                    return Err(refuse("the same input and another answer"));
                }
                (Some(_), _) if if_taken == IfTaken::Refuse => return Err(refuse("another input")),
                (Some(_), _) => continue,
                (None, new) => {
                    added.renamed.extend((attempt > 1).then(|| (case.name.clone(), name.clone())));
                    planned.insert(key, (name, new));
                }
            }
            break;
        }
    }
    added.new = planned.len();
    write(folder, planned.into_values()).with_context(|| format!("cannot write to {}", shown(folder)))?;
    Ok(added)
}

/// Every file is written in full before any is moved into place.
fn write<'a>(folder: &Path, cases: impl Iterator<Item = (String, &'a Content)>) -> Result<()> {
    let files = cases.flat_map(|(name, content)| match content {
        Content::Valid(input, answer) => {
            vec![(name.clone() + ".out", answer.as_bytes()), (name + ".in", input.as_bytes())]
        }
        Content::Invalid(input) => vec![(name + ".in", &input[..])],
    });
    let staging = Scratch::staging(folder)?;
    let staged = files.map(|(name, bytes)| Ok((staging.write(&name, bytes)?, folder.join(name))));
    for (from, to) in staged.collect::<Result<Vec<_>>>()? {
        fs::create_dir_all(to.parent().unwrap_or(folder))?;
        fs::rename(from, to)?;
    }
    Ok(())
}

impl fmt::Display for Added {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "added {}", count(self.new, "case"))?;
        if self.already_there > 0 {
            write!(f, " ({} there already)", self.already_there)?;
        }
        self.renamed
            .iter()
            .try_for_each(|(old, new)| write!(f, "\n  another case is called {old}, so this one is {new}"))
    }
}
