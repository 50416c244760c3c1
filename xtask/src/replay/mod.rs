//! A run as frames to step through, and the page that shows them. Nothing here knows any problem.

mod boards;
mod digits;
mod html;
mod printed;

use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use problem_lab::protocol::Part;
use problem_lab::recording::Recording;
use serde::Serialize;
use syn::visit::{self, Visit};

pub use html::page;

use self::printed::{Difference, Printed};
use crate::fault::Kind;
use crate::files::saved;
use crate::judge::{Conditions, Judge};
use crate::oracle::{Helpers, Oracle};
use crate::program::Solution;
use crate::progress::Progress;
use crate::text::count;
use crate::workspace::{Given, Problem, Workspace};

pub struct Request<'a> {
    pub problem: &'a Problem,
    pub given: &'a Given,
    pub solution: Solution,
    pub reference: Option<PathBuf>,
    pub conditions: Conditions,
}

pub struct Replay {
    /// One, or a solution and its reference, which have boards of one size and equally many frames.
    pub sides: Vec<Side>,
    pub difference: Option<Difference>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Side {
    pub name: String,
    pub recording: Recording,
}

/// `A..B`, counted from 1, with both ends included and either left out.
#[derive(Clone, Copy)]
pub struct Steps {
    first: usize,
    last: usize,
}

/// The lab's frames of the crate's solver if it has any and no other program is named, or else printed boards.
pub fn record(workspace: &Workspace, request: &Request, progress: &Progress) -> Result<Replay> {
    let Request { problem, given: Given { name, input, .. }, .. } = *request;
    let helpers = Helpers { reference: request.reference.clone(), ..Helpers::default() };
    let oracle = Oracle::new(workspace, problem, &helpers, progress)?;
    let is_the_solvers = request.solution.is_crate(problem)? && request.reference.is_none();
    if is_the_solvers && let Some(lab) = oracle.lab_with(Part::Frames)? {
        let recording = lab.film(input).context(name.clone())?;
        let sides = vec![Side { name: String::new(), recording }];
        return Ok(Replay { sides, difference: None, notes: Vec::new() });
    }

    let judge = Judge::new(workspace, problem, request.solution.build(workspace, problem)?, request.conditions)?;
    let printed = Printed::new(&judge.program, judge.run(input)?.1);
    let solution = printed.parse();
    if is_the_solvers && solution.boards.is_empty() && problem.lab().is_some() {
        return Err(Kind::Lab.error(oracle.lab()?.how_to_add(Part::Frames)));
    }
    let Some((program, outcome)) = oracle.run_reference_program(input)? else {
        return printed::replay(solution, None);
    };
    let printed = Printed::new(&program, outcome);
    let reference = printed.parse();
    if request.reference.is_some() || !reference.boards.is_empty() {
        let mut replay = printed::replay(solution, Some(reference))?;
        if let Err(error) = oracle.reference(&request.solution) {
            replay.notes.push(format!("Its boards may be the wrong ones: {error:#}"));
        }
        return Ok(replay);
    }
    let mut replay = printed::replay(solution, None)?;
    let (name, lines) = (&program.name, program.language.board_printer());
    replay.notes.push(format!("The reference {name} prints no boards to compare with. These lines would:\n\n{lines}"));
    Ok(replay)
}

impl Replay {
    pub fn frames(&self) -> usize {
        self.sides[0].recording.frames.len()
    }

    /// What comparing two sides came to.
    pub fn conclusion(&self) -> Option<String> {
        let [own, right] = &self.sides[..] else { return None };
        if let Some(difference) = &self.difference {
            return Some(difference.message.clone());
        }
        Some(format!("{} and {} print the same {}.", own.name, right.name, count(self.frames() - 1, "board")))
    }

    /// All of one side. Of two, the first board that differs with the one before it, or else the answers.
    pub fn telling_steps(&self) -> Range<usize> {
        match &self.difference {
            Some(difference) => difference.board.saturating_sub(1)..difference.board + 1,
            None if self.sides.len() > 1 => self.frames() - 1..self.frames(),
            None => 0..self.frames(),
        }
    }
}

pub fn has_boards(stderr: &str) -> bool {
    boards::parse(stderr).iter().any(|board| board.cells.rows() > 1)
}

/// Whether the problem's lab is seen to add frames. Asking the lab itself would mean building it, only for a hint.
pub fn seems_to_have_frames(problem: &Problem) -> bool {
    struct Finder(bool);

    impl Visit<'_> for Finder {
        fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
            self.0 |= call.method == "frames";
            visit::visit_expr_method_call(self, call);
        }
    }

    let mut finder = Finder(false);
    if let Some(file) =
        problem.lab().and_then(|lab| syn::parse_file(&saved::read_text(lab.src_path.as_ref()).ok()?).ok())
    {
        finder.visit_file(&file);
    }
    finder.0
}

impl Steps {
    /// As indices into so many frames.
    pub fn within(self, frames: usize) -> Result<Range<usize>> {
        if self.first > frames {
            let (first, all) = (self.first, count(frames, "step"));
            return Err(Kind::Usage.error(format_args!("there is no step {first}: the replay has {all}")));
        }
        Ok(self.first - 1..self.last.min(frames))
    }
}

impl FromStr for Steps {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let number = |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
        let steps = number(first, 1).zip(number(last, usize::MAX)).filter(|&(first, last)| 1 <= first && first <= last);
        steps.map(|(first, last)| Self { first, last }).ok_or("expected A..B, where 1 <= A <= B")
    }
}
