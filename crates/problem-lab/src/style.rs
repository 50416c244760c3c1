//! Where fresh choices come from.
//!
//! Uniform values almost never tie, and pieces spread over a large board almost never meet. So each case has a
//! style: how wide its values range, how full its grids are, and how closely its cells huddle. The style is not
//! recorded, only the numbers that it leads to. All of it is integer arithmetic, the same on every platform.

use grid_utils::Dir8;

use crate::{Seeded, Size};

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 to `most`, both included.
    pub fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.next()) * (u128::from(most) + 1)) >> 64) as u64
    }

    fn chance(&mut self, percent: u64) -> bool {
        self.up_to(99) < percent
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.up_to(options.len() as u64 - 1) as usize]
    }
}

/// The part of a range that values come from.
#[derive(Clone, Copy)]
enum Spread {
    Bottom(u64),
    Top(u64),
    Whole,
}

const SPREADS: [Spread; 10] = {
    use Spread::*;
    [Bottom(1), Bottom(2), Bottom(4), Bottom(8), Bottom(8), Bottom(30), Bottom(100), Top(4), Whole, Whole]
};

/// Every method returns an offset from 0 to `span`.
pub struct Style {
    random: Random,
    size: Size,
    /// Decides which ranges leave the case's spread for one of their own.
    salt: u64,
    spread: Spread,
    percent_filled: u64,
    percent_huddled: u64,
}

impl Style {
    pub fn new(Seeded { size, seed }: Seeded) -> Self {
        let mut random = Random(Random(seed).next() ^ size as u64);
        let salt = random.next();
        let (spread, percent_filled, percent_huddled) = if size.is_within_statement() {
            (random.pick(&SPREADS), random.pick(&[0, 15, 40, 70, 70, 100, 100]), random.pick(&[0, 0, 40, 80]))
        } else {
            (Spread::Whole, 70, 0)
        };
        Self { random, size, salt, spread, percent_filled, percent_huddled }
    }

    pub fn size(&mut self, span: u64) -> u64 {
        let random = &mut self.random;
        let reach = match self.size {
            Size::Tiny => 1 + self.salt % 3,
            Size::Small => 8,
            Size::Medium => span >> random.up_to(span.max(1).ilog2().saturating_sub(2).into()),
            Size::Large => match random.up_to(9) {
                0..=3 => return span,
                4 => return span - random.up_to(span.min(2)),
                5 => 1,
                6 | 7 => 8,
                _ => span,
            },
            Size::Max | Size::Tenfold | Size::Supported => return span,
        };
        random.up_to(reach.min(span))
    }

    pub fn uniform(&mut self, span: u64) -> u64 {
        self.random.up_to(span)
    }

    /// `room` is how many different values the caller needs at least.
    pub fn value(&mut self, span: u64, room: u64) -> u64 {
        let mut of_this_range = Random(self.salt ^ span);
        let own = self.size.is_within_statement() && of_this_range.chance(30);
        match if own { of_this_range.pick(&SPREADS) } else { self.spread } {
            Spread::Bottom(width) => self.random.up_to(width.max(room).min(span)),
            Spread::Top(width) => span - self.random.up_to(width.max(room).min(span)),
            Spread::Whole => self.favouring_ends(span),
        }
    }

    pub fn sparse(&mut self, span: u64) -> u64 {
        if span > 0 && self.random.chance(self.percent_filled) { 1 + self.value(span - 1, 0) } else { 0 }
    }

    /// A row and a column, perhaps close to an `earlier` cell or in line with one.
    pub fn cell(&mut self, spans: [u64; 2], earlier: &[[u64; 2]]) -> [u64; 2] {
        if earlier.is_empty() || !self.random.chance(self.percent_huddled) {
            return spans.map(|span| self.favouring_ends(span));
        }
        let anchor = self.random.pick(earlier);
        let shift = if self.random.chance(50) {
            [(); 2].map(|()| self.random.up_to(4) as i64 - 2)
        } else {
            let step = self.random.pick(&Dir8::ALL).offset();
            let reach = self.random.pick(&[3, spans[0].min(spans[1]) / 3]);
            let distance = 1 + self.random.up_to(reach) as i64;
            [i64::from(step.rows) * distance, i64::from(step.cols) * distance]
        };
        [0, 1].map(|axis| anchor[axis].saturating_add_signed(shift[axis]).min(spans[axis]))
    }

    fn favouring_ends(&mut self, span: u64) -> u64 {
        match self.random.up_to(15) {
            0 if self.size.is_within_statement() => 0,
            1 if self.size.is_within_statement() => span,
            _ => self.random.up_to(span),
        }
    }
}
