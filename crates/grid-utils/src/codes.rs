use std::ops::RangeInclusive;

/// A judge's own numbering of directions, or of anything else. [`Scanner::coded`](crate::Scanner::coded) reads one.
///
/// ```
/// use grid_utils::{Codes, Dir4::{self, *}};
///
/// // "1 is up, 2 is down, 3 is right and 4 is left."
/// const DIRECTIONS: Codes<Dir4, 4> = Codes::new(1, [Up, Down, Right, Left]);
///
/// assert_eq!(DIRECTIONS.decode(3), Some(Right));
/// assert_eq!(DIRECTIONS.decode(0), None);
/// assert_eq!(DIRECTIONS.encode(Left), Some(4));
/// assert_eq!(DIRECTIONS.range(), 1..=4);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Codes<T, const N: usize> {
    first: usize,
    values: [T; N],
}

impl<T: Copy + PartialEq, const N: usize> Codes<T, N> {
    /// Numbers `values` in order, starting at `first`.
    ///
    /// # Panics
    ///
    /// If there are no values.
    pub const fn new(first: usize, values: [T; N]) -> Self {
        assert!(N > 0, "a numbering needs at least one value");
        Self { first, values }
    }

    /// The numbers in use.
    pub const fn range(&self) -> RangeInclusive<usize> {
        self.first..=self.first + N - 1
    }

    /// What `code` stands for.
    pub fn decode(&self, code: usize) -> Option<T> {
        self.values.get(code.checked_sub(self.first)?).copied()
    }

    /// The number that stands for `value`.
    pub fn encode(&self, value: T) -> Option<usize> {
        Some(self.first + self.values.iter().position(|&known| known == value)?)
    }
}
