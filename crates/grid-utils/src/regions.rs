//! Flood fill and connected components.

use std::mem;
use std::ops::ControlFlow::Continue;

use crate::search::Search;
use crate::{Grid, Moves, Pos};

impl<T> Grid<T> {
    /// Every cell that can be reached from `start`, nearest first and `start` included.
    ///
    /// ```
    /// use grid_utils::{Dir4, Grid, Pos};
    ///
    /// let mut picture = Grid::from([[1, 1, 2], [2, 1, 2]]);
    /// for pos in picture.flood(Pos::new(0, 0), Dir4::ALL, |from, to| picture[from] == picture[to]) {
    ///     picture[pos] = 7;
    /// }
    /// assert_eq!(picture, Grid::from([[7, 7, 2], [2, 7, 2]]));
    /// ```
    ///
    /// # Panics
    ///
    /// If `start` is off the board.
    ///
    /// # Complexity
    ///
    /// Linear in the whole grid. To find many regions, call [`components`](Self::components) once.
    pub fn flood(&self, start: Pos, moves: impl Moves, can_step: impl FnMut(Pos, Pos) -> bool) -> Vec<Pos> {
        let mut search = Search::new(self, moves, can_step);
        search.start(start, ());
        search.spread(|_, ()| Continue(()));
        search.reached
    }

    /// The connected groups of the cells that are `members`, as lists of positions: a group's size is its `len()`.
    ///
    /// Two members one move apart are connected if they are `joined`, which like `moves` should hold both ways.
    /// Each group starts with its top-most, left-most cell, and the groups come in that order.
    ///
    /// ```
    /// use grid_utils::{Dir4, Grid};
    ///
    /// let map = Grid::from([[1, 1, 0, 1], [0, 1, 0, 1]]);
    /// let islands = map.components(Dir4::ALL, |pos| map[pos] == 1, |_, _| true);
    /// assert_eq!(islands.iter().map(Vec::len).collect::<Vec<_>>(), [3, 2]);
    /// ```
    ///
    /// # Complexity
    ///
    /// Linear in the number of cells.
    pub fn components(
        &self,
        moves: impl Moves,
        members: impl Fn(Pos) -> bool,
        mut joined: impl FnMut(Pos, Pos) -> bool,
    ) -> Vec<Vec<Pos>> {
        let mut groups = Vec::new();
        let mut search = Search::new(self, moves, |from, to| members(to) && joined(from, to));
        for first in self.bounds().positions() {
            if search.marks[first].is_none() && members(first) {
                search.start(first, ());
                search.spread(|_, ()| Continue(()));
                groups.push(mem::take(&mut search.reached));
            }
        }
        groups
    }
}
