//! The input.

use std::collections::HashSet;
use std::fmt;

use grid_utils::{InputError, Pos, Rect, Scanner};

pub const INPUT_FORMAT: &str = "\
n m                  the board's rows and columns
count row col ...    the queens
count row col ...    the knights
count row col ...    the pawns
Rows and columns count from 1. A count may be 0. No two pieces share a square.";

/// The largest values that an input may have.
pub struct Bounds {
    pub side: usize,
    pub pieces_of_a_kind: usize,
}

pub const STATEMENT: Bounds = Bounds { side: 1_000, pieces_of_a_kind: 100 };
pub const SUPPORTED: Bounds = Bounds { side: 100_000, pieces_of_a_kind: 100_000 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Queen,
    Knight,
    Pawn,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: Kind,
    pub pos: Pos,
}

/// Pieces on distinct squares of a board.
#[derive(Debug)]
pub struct Board {
    squares: Rect,
    pieces: Vec<Piece>,
}

pub fn parse(input: &mut Scanner, bounds: &Bounds) -> Result<Board, InputError> {
    let rows = input.int("the number of rows", 1..=bounds.side)?;
    let cols = input.int("the number of columns", 1..=bounds.side)?;
    input.end_line();

    let squares = Rect::new(rows, cols);
    let mut pieces = Vec::new();
    let mut taken = HashSet::new();
    for kind in [Kind::Queen, Kind::Knight, Kind::Pawn] {
        let count = input.int(format_args!("the number of {kind}s"), 0..=bounds.pieces_of_a_kind)?;
        taken.reserve(count);
        for number in 1..=count {
            let pos = input.pos(format_args!("{kind} {number}"), squares)?;
            if !taken.insert(pos) {
                return Err(input.refuse(format!("{kind} {number} is on {pos}, which already holds a piece")));
            }
            pieces.push(Piece { kind, pos });
        }
        input.end_line();
    }
    Ok(Board { squares, pieces })
}

impl Board {
    pub fn squares(&self) -> Rect {
        self.squares
    }

    /// The pieces, in input order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Where the pieces of one kind stand.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = Pos> + '_ {
        self.pieces.iter().filter(move |piece| piece.kind == kind).map(|piece| piece.pos)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Kind::Queen => "queen",
            Kind::Knight => "knight",
            Kind::Pawn => "pawn",
        })
    }
}
