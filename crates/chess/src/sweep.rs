//! Counts the squares that rays and single squares leave free, one row at a time.
//!
//! A ray that is not horizontal covers one square in each of its rows. So it is enough to know, a bit each,
//! which columns and which diagonals are under attack in the current row. Those bits change only where a ray
//! starts or ends, and a row's squares are a window onto them that slides by one for the diagonals:
//!
//! ```text
//! columns        0 0 1 0 0 0
//! diagonals  0 0[0 0 0 1 0 0]0      the window moves left in the next row
//! others         0 1 0 0 0 0
//! covered        0 1 1 1 0 0        64 squares in each OR
//! ```
//!
//! With p rays and squares on a board of n x m, that takes O(p + n m / 64) time and O(p + n + m) memory.

use grid_utils::{Dir8, Pos, Rect};

use crate::attacks::Ray;
use crate::bits::Bits;
use crate::lines::Lines;

/// The families of lines that cross the rows, by the columns that they move with each step down: -1, 0 and 1.
const FAMILIES: [Dir8; 3] = [Dir8::DownLeft, Dir8::Down, Dir8::DownRight];
const COLUMNS: usize = 1;

/// From some row on, this line is under attack, or no longer is.
#[derive(Clone, Copy)]
struct Change {
    family: u8,
    line: u32,
    attacked: bool,
}

pub fn count_free(board: Rect, rays: &[Ray], squares: impl Iterator<Item = Pos>) -> u64 {
    let families = FAMILIES.map(|dir| Lines::new(board, dir));
    let (changes, spans) = schedule(board, rays, squares);

    let mut attacked_lines = families.map(|lines| Bits::zeros(lines.count() + 64));
    let mut covered = Bits::zeros(board.cols());
    let mut free = 0;
    for row in 0..board.rows() as i32 {
        // Two queens that face each other cover the same squares, so setting a bit twice is harmless.
        changes.of(row).for_each(|change| attacked_lines[usize::from(change.family)].set(change.line, change.attacked));
        covered.copy_from(&attacked_lines[COLUMNS]);
        for diagonals in [COLUMNS - 1, COLUMNS + 1] {
            covered.add_window(&attacked_lines[diagonals], families[diagonals].through(Pos::new(row, 0)));
        }
        spans.of(row).for_each(|(first, last)| covered.fill(first as u32, last as u32));
        free += covered.count_zeros(board.cols());
    }
    free
}

/// For each row: the lines that change there, and the spans of columns that are covered in that row only.
fn schedule(board: Rect, rays: &[Ray], squares: impl Iterator<Item = Pos>) -> (ByRow<Change>, ByRow<(i32, i32)>) {
    let mut changes = ByRow::new(board.rows() + 1, 2 * rays.len());
    let mut spans = ByRow::new(board.rows(), rays.len());
    squares.for_each(|pos| spans.add(pos.row, (pos.col, pos.col)));
    for ray in rays.iter().filter(|ray| ray.len > 0) {
        let (near, far, step) = (ray.square(1), ray.square(ray.len), ray.dir.offset());
        let (first, last) = (near.min(far), near.max(far));
        if step.rows == 0 {
            spans.add(first.row, (first.col, last.col));
        } else {
            let (family, line) = ((step.cols * step.rows + 1) as u8, Lines::new(board, ray.dir).through(first) as u32);
            changes.add(first.row, Change { family, line, attacked: true });
            changes.add(last.row + 1, Change { family, line, attacked: false });
        }
    }
    (changes, spans)
}

/// A list for each row, linked through one `Vec`: no sorting, and no allocation for each row.
struct ByRow<T> {
    /// Each item, with the index of the one before it in its row.
    items: Vec<(T, u32)>,
    latest: Vec<u32>,
}

impl<T: Copy> ByRow<T> {
    const NONE: u32 = u32::MAX;

    fn new(rows: usize, capacity: usize) -> Self {
        Self { latest: vec![Self::NONE; rows], items: Vec::with_capacity(capacity) }
    }

    fn add(&mut self, row: i32, item: T) {
        let before = std::mem::replace(&mut self.latest[row as usize], self.items.len() as u32);
        self.items.push((item, before));
    }

    fn of(&self, row: i32) -> impl Iterator<Item = T> + '_ {
        let at = |index: u32| self.items.get(index as usize);
        std::iter::successors(at(self.latest[row as usize]), move |&&(_, before)| at(before)).map(|&(item, _)| item)
    }
}
