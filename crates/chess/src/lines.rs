//! Numbers for the parallel lines that cross a board, from 0 and from left to right.
//!
//! ```text
//! rows       columns    diagonals
//! 0 0 0      0 1 2      1 2 3    0 1 2
//! 1 1 1      0 1 2      0 1 2    1 2 3
//! ```

use grid_utils::{Dir8, Offset, Pos, Rect};

#[derive(Clone, Copy)]
pub struct Lines {
    board: Rect,
    /// How the number changes with a step down and with a step right.
    change: Offset,
}

impl Lines {
    /// The lines that run in `dir`, which are also those that run the opposite way.
    pub fn new(board: Rect, dir: Dir8) -> Self {
        let Offset { rows, cols } = dir.offset();
        Self { board, change: if rows == 0 { Offset::new(1, 0) } else { Offset::new(-rows * cols, 1) } }
    }

    pub fn count(self) -> usize {
        let last = self.board.bottom_right();
        (last.row * self.change.rows.abs() + last.col * self.change.cols) as usize + 1
    }

    pub fn through(self, pos: Pos) -> usize {
        let at_top_left = if self.change.rows < 0 { self.board.bottom_right().row } else { 0 };
        (at_top_left + pos.row * self.change.rows + pos.col * self.change.cols) as usize
    }
}
