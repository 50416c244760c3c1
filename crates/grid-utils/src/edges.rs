//! Steps that wrap around the edges or bounce off them.

use crate::{Direction, Offset, Pos, Rect};

impl Rect {
    /// Where `times` steps lead when each edge joins the opposite one. Constant time.
    ///
    /// ```
    /// use grid_utils::{Dir4, Pos, Rect};
    ///
    /// // 1 o . 3 2
    /// assert_eq!(Rect::new(1, 5).wrap(Pos::new(0, 1), Dir4::Left, 3), Pos::new(0, 3));
    /// ```
    ///
    /// # Panics
    ///
    /// If the rectangle is empty.
    pub fn wrap(self, pos: Pos, step: impl Into<Offset>, times: u64) -> Pos {
        let along = |at: i32, step: i32, len: usize| {
            let travelled = i64::from(step) * (times % len as u64) as i64;
            (i64::from(at) + travelled).rem_euclid(len as i64) as i32
        };
        let (at, step) = (pos - self.top_left(), step.into());
        self.top_left() + Offset::new(along(at.rows, step.rows, self.rows()), along(at.cols, step.cols, self.cols()))
    }

    /// The cell and the direction after `times` steps that bounce off the edges. Constant time.
    ///
    /// The walker turns only when its next step would leave, so one that ends on an edge still faces it. A
    /// diagonal is mirrored like a billiard ball. Along an axis of one cell, it neither moves nor turns.
    ///
    /// ```
    /// use grid_utils::{Dir4::*, Pos, Rect};
    ///
    /// let lane = Rect::new(1, 4);
    /// assert_eq!(lane.bounce(Pos::new(0, 1), Right, 2), (Pos::new(0, 3), Right));
    /// assert_eq!(lane.bounce(Pos::new(0, 1), Right, 3), (Pos::new(0, 2), Left));
    /// ```
    ///
    /// # Panics
    ///
    /// If `pos` is outside.
    pub fn bounce<D: Direction>(self, pos: Pos, dir: D, times: u64) -> (Pos, D) {
        assert!(self.contains(pos), "{pos:?} is outside {self:?}");
        let (at, step) = (pos - self.top_left(), dir.into());
        let (row, down) = bounce_along(at.rows, step.rows, self.rows(), times);
        let (col, right) = bounce_along(at.cols, step.cols, self.cols(), times);
        let dir = D::from_offset(Offset::new(down, right)).expect("a mirrored direction is a direction");
        (self.top_left() + Offset::new(row, col), dir)
    }
}

/// The coordinate and the step after bouncing along one axis of `len` cells.
fn bounce_along(at: i32, step: i32, len: usize, times: u64) -> (i32, i32) {
    let last = len as i64 - 1;
    if step == 0 || last == 0 || times == 0 {
        return (at, step);
    }
    // Unfolded, the way there and back is a loop: phases 1 to `last` go forwards, and the rest go backwards.
    let period = 2 * last;
    let start = i64::from(at * step);
    let phase = (start + (times % period as u64) as i64).rem_euclid(period);
    if (1..=last).contains(&phase) { (phase as i32, 1) } else { (((period - phase) % period) as i32, -1) }
}
