//! The rules: what each piece attacks. A pawn attacks nothing, so it only shows up here as a blocker.
//!
//! Walking out from each queen would take as long as the board is wide. But once the pieces are sorted along a
//! line, whatever blocks a queen is simply her neighbour in that order:
//!
//! ```text
//! . . P x x Q x x x N . .     sorted: P Q N
//! ```

use grid_utils::{Dir8, KNIGHT_LEAPS, Pos};
use itertools::Itertools;

use crate::{Board, Kind, Piece};

/// The `len` empty squares that a queen on `from` attacks in one direction. `len` may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    pub from: Pos,
    pub dir: Dir8,
    pub len: u32,
}

/// One direction along each kind of line, the one that follows reading order.
const LINES: [Dir8; 4] = [Dir8::Right, Dir8::Down, Dir8::DownRight, Dir8::DownLeft];

/// A knight attacks its eight leaps, whatever is in between.
pub fn knight_targets(board: &Board, knight: Pos) -> impl Iterator<Item = Pos> {
    board.squares().neighbours(knight, KNIGHT_LEAPS)
}

/// Every queen's eight rays.
pub fn queen_rays(board: &Board) -> Vec<Ray> {
    let mut rays = Vec::new();
    let mut pieces = board.pieces().iter().copied().collect_vec();
    for dir in LINES {
        pieces.sort_unstable_by_key(|piece| (line_through(piece.pos, dir), piece.pos));
        for line in pieces.chunk_by(|a, b| line_through(a.pos, dir) == line_through(b.pos, dir)) {
            for (index, queen) in line.iter().enumerate().filter(|(_, piece)| piece.kind == Kind::Queen) {
                rays.push(queen_ray(board, queen.pos, dir, line.get(index + 1)));
                rays.push(queen_ray(board, queen.pos, dir.reverse(), line[..index].last()));
            }
        }
    }
    rays
}

/// A queen attacks up to the first piece of any kind, or else up to the edge.
fn queen_ray(board: &Board, from: Pos, dir: Dir8, blocker: Option<&Piece>) -> Ray {
    let len = match blocker {
        Some(Piece { pos, .. }) => pos.row.abs_diff(from.row).max(pos.col.abs_diff(from.col)) - 1,
        None => board.squares().steps_to_edge(from, dir),
    };
    Ray { from, dir, len }
}

/// A number that stays the same while walking in `dir`, and differs between parallel lines.
fn line_through(pos: Pos, dir: Dir8) -> i32 {
    let step = dir.offset();
    pos.col * step.rows - pos.row * step.cols
}

impl Ray {
    /// The square `steps` squares out from the queen.
    pub fn square(&self, steps: u32) -> Pos {
        self.from + self.dir.offset() * steps as i32
    }
}
