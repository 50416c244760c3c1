//! Rings and spirals, and moving values along them.

use std::{iter, mem};

use crate::{Dir4, Grid, Offset, Pos, Rect};

impl Rect {
    /// The cells on the border, clockwise from the top left, each once.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let grid = Grid::from([[1, 2, 3], [8, 0, 4], [7, 6, 5]]);
    /// let border: Vec<i32> = grid.bounds().ring().into_iter().map(|pos| grid[pos]).collect();
    /// assert_eq!(border, [1, 2, 3, 4, 5, 6, 7, 8]);
    /// ```
    pub fn ring(self) -> Vec<Pos> {
        if self.rows() <= 1 || self.cols() <= 1 {
            return self.positions().collect();
        }
        let mut ring = vec![self.top_left()];
        for dir in [Dir4::Right, Dir4::Down, Dir4::Left, Dir4::Up] {
            let corner = ring[ring.len() - 1];
            ring.extend(self.ray(corner, dir));
        }
        ring.pop(); // The last side ends where the first began.
        ring
    }

    /// Every [`ring`](Self::ring), from the border inwards.
    pub fn rings(self) -> impl Iterator<Item = Vec<Pos>> {
        let inside = |outer: &Self| {
            Self::from_corners(outer.top_left() + Offset::new(1, 1), outer.bottom_right() + Offset::new(-1, -1))
        };
        iter::successors(self.intersect(self), inside).map(Self::ring)
    }

    /// Every cell, clockwise from the top left to the middle.
    ///
    /// Reversed, it is the usual tornado on an odd square: from the centre, left first, counter-clockwise.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let grid = Grid::from([[1, 2, 3], [8, 9, 4], [7, 6, 5]]);
    /// let inwards: Vec<i32> = grid.bounds().spiral().into_iter().map(|pos| grid[pos]).collect();
    /// assert_eq!(inwards, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    /// ```
    pub fn spiral(self) -> Vec<Pos> {
        self.rings().flatten().collect()
    }
}

impl<T> Grid<T> {
    /// Moves the values on a loop of distinct cells `by` places forwards, or backwards if that is negative.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let mut grid = Grid::from([[1, 2], [4, 3]]);
    /// grid.shift_along(&grid.bounds().ring(), 1);
    /// assert_eq!(grid, Grid::from([[4, 1], [3, 2]]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the path leaves the board.
    ///
    /// # Complexity
    ///
    /// Linear in the path, whatever `by` is.
    pub fn shift_along(&mut self, path: &[Pos], by: i64) {
        let Some(by) = by.checked_rem_euclid(path.len() as i64) else { return };
        // Reversing the whole and then both parts is a rotation that needs no copy.
        let (front, back) = path.split_at(by as usize);
        for part in [path, front, back] {
            for (&a, &b) in part[..part.len() / 2].iter().zip(part.iter().rev()) {
                self.swap(a, b);
            }
        }
    }

    /// Moves the values on a path one place forwards. `incoming` enters at the start, and the last is returned.
    ///
    /// ```
    /// # use grid_utils::Grid;
    /// let mut belt = Grid::from([[1, 2, 3]]);
    /// assert_eq!(belt.push_along(belt.bounds().positions(), 0), 3);
    /// assert_eq!(belt, Grid::from([[0, 1, 2]]));
    /// ```
    ///
    /// # Panics
    ///
    /// If the path leaves the board.
    pub fn push_along(&mut self, path: impl IntoIterator<Item = Pos>, incoming: T) -> T {
        path.into_iter().fold(incoming, |carried, pos| mem::replace(&mut self[pos], carried))
    }
}
