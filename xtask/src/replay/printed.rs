//! A replay of the boards that a program prints, alone or beside a reference's.

use anstream::adapter::strip_str;
use anyhow::Result;
use grid_utils::{Grid, Pos, Rect};
use problem_lab::film::Film;

use super::boards::{self, Board};
use super::{Replay, Side, digits};
use crate::fault::Kind;
use crate::files::saved;
use crate::process::{End, Outcome};
use crate::program::Program;
use crate::text::{count, visible};

/// A program that had to be stopped may have printed boards without end.
const BOARDS_OF_A_LOOP: usize = 1000;

/// What one run printed.
pub struct Printed {
    program: Program,
    end: End,
    answer: String,
    /// Standard error, in the part that the program wrote and the part that its runtime added.
    own: String,
    crash_report: String,
}

pub struct Parsed<'a> {
    printed: &'a Printed,
    pub boards: Vec<Board<'a>>,
}

pub struct Difference {
    /// Counted from 0.
    pub board: usize,
    pub message: String,
}

impl Printed {
    pub fn new(program: &Program, outcome: Outcome) -> Self {
        let text = |bytes| saved::clean(strip_str(&String::from_utf8_lossy(bytes)).to_string());
        let mut own = text(&outcome.stderr);
        let crash_report =
            if outcome.succeeded() { String::new() } else { own.split_off(program.own_part(&own).len()) };
        let answer = visible::ends(text(&outcome.stdout).as_bytes(), 100);
        Self { program: program.clone(), end: outcome.end, answer, own, crash_report }
    }

    pub fn parse(&self) -> Parsed<'_> {
        let mut boards = boards::parse(&self.own);
        if self.was_stopped() {
            boards.truncate(BOARDS_OF_A_LOOP);
        }
        Parsed { printed: self, boards }
    }

    fn was_stopped(&self) -> bool {
        matches!(self.end, End::TooLong | End::TooMuchOutput)
    }

    fn ending(&self) -> Option<String> {
        let kept = if self.was_stopped() {
            format!(" Its first {BOARDS_OF_A_LOOP} boards at most are kept.")
        } else {
            String::new()
        };
        let report = visible::ends(self.crash_report.as_bytes(), 10);
        let ending = format!("{} {}.{kept}\n{report}", self.program.name, self.end);
        (self.end != End::Exited(0)).then(|| ending.trim_end().to_owned())
    }

    fn lack_of_boards(&self) -> anyhow::Error {
        let (name, lines) = (&self.program.name, self.program.language.board_printer());
        let ending = self.ending().map(|ending| format!("\n\n{ending}")).unwrap_or_default();
        Kind::Usage.error(format_args!(
            "{name} printed no board to standard error. After each turn, print one like this:\n\n{lines}{ending}"
        ))
    }

    /// As many frames as the longer of the two has boards, and then the answer.
    fn side(&self, own: &[Board], others: Option<&[Board]>) -> Result<Side> {
        let (mut film, nothing) = (Film::default(), Grid::new(0, 0, ""));
        for index in 0..own.len().max(others.map_or(0, <[_]>::len)) {
            let caption = own.get(index).map_or("(it printed no such board)", |board| &board.caption);
            let cells = own.get(index).map_or(&nothing, |board| &board.cells);
            let other = others.map_or(cells, |others| others.get(index).map_or(&nothing, |board| &board.cells));
            film.show_marking(cells, &differing_cells(cells, other), caption)?;
        }
        let answer = self.ending().map_or(self.answer.clone(), |ending| format!("{}\n{ending}", self.answer));
        Ok(Side { name: self.program.name.clone(), recording: film.finish(answer.trim().to_owned())? })
    }
}

pub fn replay(solution: Parsed, reference: Option<Parsed>) -> Result<Replay> {
    let mut runs: Vec<Parsed> = [solution].into_iter().chain(reference).collect();
    if let Some(silent) = runs.iter().find(|run| run.boards.is_empty()) {
        return Err(silent.printed.lack_of_boards());
    }
    // Where one was cut, what the other has beyond that is no difference.
    if runs.iter().any(|run| run.printed.was_stopped() && run.boards.len() == BOARDS_OF_A_LOOP) {
        for run in &mut runs {
            run.boards.truncate(BOARDS_OF_A_LOOP);
        }
    }
    let mut notes: Vec<String> = runs.iter().filter_map(|run| run.printed.ending()).collect();
    let mut boards: Vec<&mut [Board]> = runs.iter_mut().map(|run| &mut run.boards[..]).collect();
    notes.extend(digits::settle(&mut boards));
    let [own, right] = &runs[..] else {
        return Ok(Replay { sides: vec![runs[0].printed.side(&runs[0].boards, None)?], difference: None, notes });
    };
    let side = |run: &Parsed, other: &Parsed| run.printed.side(&run.boards, Some(&other.boards));
    let sides = vec![side(own, right)?, side(right, own)?];
    let difference = first_difference([(&sides[0].name, &own.boards), (&sides[1].name, &right.boards)]);
    Ok(Replay { sides, difference, notes })
}

fn first_difference(sides: [(&str, &[Board]); 2]) -> Option<Difference> {
    let [(own_name, own), (right_name, right)] = sides;
    for (board, (a, b)) in own.iter().zip(right).enumerate() {
        let Some(&pos) = differing_cells(&a.cells, &b.cells).first() else { continue };
        let [a, b] = [a, b].map(|Board { cells, .. }| match cells.get(pos) {
            Some(cell) => format!("`{}`", visible::cropped(cell.as_bytes(), 40)),
            None => format!("no such cell in its board of {} x {}", cells.rows(), cells.cols()),
        });
        let place = format!("The first difference is in board {}, at {pos}", board + 1);
        return Some(Difference { board, message: format!("{place}: {own_name} has {a}, and {right_name} has {b}.") });
    }
    let board = own.len().min(right.len());
    let (printed, expected) = (count(own.len(), "board"), right.len());
    let message = format!(
        "The first difference is board {}: {own_name} prints {printed}, and {right_name} {expected}.",
        board + 1
    );
    (own.len() != right.len()).then_some(Difference { board, message })
}

/// In reading order, those that only one of the two has included.
fn differing_cells(a: &Grid<&str>, b: &Grid<&str>) -> Vec<Pos> {
    let both = Rect::new(a.rows().max(b.rows()), a.cols().max(b.cols()));
    both.positions().filter(|&pos| a.get(pos) != b.get(pos)).collect()
}
