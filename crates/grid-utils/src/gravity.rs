use std::iter;

use crate::{Direction, Grid};

/// How a cell behaves when things [`fall`](Grid::fall).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    /// Things fall through it.
    Empty,
    /// It falls.
    Loose,
    /// It stays, and things land on it.
    Fixed,
}

impl<T> Grid<T> {
    /// Lets every loose cell fall as far as it can in `dir`. Loose cells keep their order.
    ///
    /// ```
    /// use grid_utils::{Dir4, Grid, Matter};
    ///
    /// let mut grid = Grid::from([['a', '.', '#', 'b', '.', 'c', '.']]);
    /// grid.fall(Dir4::Right, |&cell| match cell {
    ///     '.' => Matter::Empty,
    ///     '#' => Matter::Fixed,
    ///     _ => Matter::Loose,
    /// });
    /// assert_eq!(grid.joined("").to_string(), ".a#..bc");
    /// ```
    ///
    /// # Complexity
    ///
    /// Linear in the number of cells.
    pub fn fall(&mut self, dir: impl Direction, matter: impl Fn(&T) -> Matter) {
        let (board, up) = (self.bounds(), dir.into() * -1);
        for floor in board.ring().into_iter().filter(|&pos| board.step(pos, dir).is_none()) {
            let mut landing = floor;
            for pos in iter::successors(Some(floor), |&below| board.step(below, up)) {
                match matter(&self[pos]) {
                    Matter::Empty => {}
                    Matter::Fixed => landing = pos + up,
                    Matter::Loose => {
                        self.swap(pos, landing);
                        landing = landing + up;
                    }
                }
            }
        }
    }
}
