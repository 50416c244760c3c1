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
//! With p pieces on n x m squares, that takes O(p log p + n m / 64) time and O(p + n + m) memory.

use grid_utils::{Pos, Rect};
use itertools::izip;

use crate::attacks::Ray;

/// Something that happens when the sweep reaches a row.
#[derive(Clone, Copy)]
enum Event {
    /// The columns from the first to the last are covered, in this row only.
    Span(u32, u32),
    /// From here on, the line with this bit is under attack, or no longer is.
    Line { family: u8, bit: u32, attacked: bool },
}

/// The families of lines, as columns moved for each row down: up-right diagonals, columns, down-right diagonals.
const SLOPES: [i32; 3] = [-1, 0, 1];

pub fn count_free(board: Rect, rays: &[Ray], squares: impl Iterator<Item = Pos>) -> u64 {
    let mut events: Vec<(i32, Event)> = squares.map(|pos| (pos.row, span(pos, pos))).collect();
    for ray in rays.iter().filter(|ray| ray.len > 0) {
        add_ray(&mut events, board, ray);
    }
    events.sort_unstable_by_key(|&(row, _)| row);
    let mut events = events.into_iter().peekable();

    let mut lines = SLOPES.map(|_| Bits::new(board.rows() + board.cols()));
    let mut spans = Bits::new(board.cols());
    let mut free = 0;
    for row in 0..board.rows() as i32 {
        spans.clear();
        while let Some((_, event)) = events.next_if(|&(at, _)| at == row) {
            match event {
                Event::Span(first, last) => spans.fill(first, last),
                // Two queens that face each other cover the same squares, so setting a bit twice is harmless.
                Event::Line { family, bit, attacked } => lines[usize::from(family)].set(bit, attacked),
            }
        }
        let window = |family: usize| lines[family].words_from(line_bit(board, SLOPES[family], Pos::new(row, 0)));
        let covered = izip!(spans.words_from(0), window(0), window(1), window(2)).map(|(a, b, c, d)| a | b | c | d);
        free += count_zeros(covered, board.cols());
    }
    free
}

fn add_ray(events: &mut Vec<(i32, Event)>, board: Rect, ray: &Ray) {
    let (near, far) = (ray.square(1), ray.square(ray.len));
    let (first, last) = (near.min(far), near.max(far));
    let step = ray.dir.offset();
    if step.rows == 0 {
        events.push((first.row, span(first, last)));
    } else {
        let slope = step.cols * step.rows;
        let (family, bit) = ((slope + 1) as u8, line_bit(board, slope, first));
        events.push((first.row, Event::Line { family, bit, attacked: true }));
        events.push((last.row + 1, Event::Line { family, bit, attacked: false }));
    }
}

fn span(first: Pos, last: Pos) -> Event {
    Event::Span(first.col as u32, last.col as u32)
}

/// Numbers the lines of one slope from left to right, starting at 0.
fn line_bit(board: Rect, slope: i32, pos: Pos) -> u32 {
    let leftmost = slope.max(0) * board.bottom_right().row;
    (leftmost + pos.col - slope * pos.row) as u32
}

/// The number of zeros among the first `len` bits.
fn count_zeros(mut words: impl Iterator<Item = u64>, len: usize) -> u64 {
    let whole: u64 = words.by_ref().take(len / 64).map(|word| u64::from(word.count_zeros())).sum();
    let rest = words.next().map_or(0, |word| (word | u64::MAX << (len % 64)).count_zeros());
    whole + u64::from(rest)
}

/// A row of bits, lowest first, with a spare word so that a window may start anywhere.
struct Bits(Vec<u64>);

impl Bits {
    fn new(len: usize) -> Self {
        Self(vec![0; len / 64 + 2])
    }

    fn clear(&mut self) {
        self.0.fill(0);
    }

    fn set(&mut self, bit: u32, value: bool) {
        let word = &mut self.0[bit as usize / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }

    fn fill(&mut self, first: u32, last: u32) {
        for index in first / 64..=last / 64 {
            let (low, high) = (first.saturating_sub(index * 64), (last - index * 64).min(63));
            self.0[index as usize] |= u64::MAX << low & u64::MAX >> (63 - high);
        }
    }

    /// The bits from `start` on, 64 at a time.
    fn words_from(&self, start: u32) -> impl Iterator<Item = u64> + '_ {
        let (words, shift) = (&self.0[start as usize / 64..], start % 64);
        // Shifting in two steps lets the total be 64.
        words.iter().zip(&words[1..]).map(move |(low, high)| low >> shift | high << 1 << (63 - shift))
    }
}
