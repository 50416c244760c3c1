//! The guns that lie on one cell.

use smallvec::SmallVec;

/// A gun is its power.
pub type Gun = u32;

/// As in the input. It adds nothing in a fight and loses every comparison, so being unarmed is no special case.
pub const NO_GUN: Gun = 0;

/// A player took a stronger gun and left its own, which may be [`NO_GUN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    pub took: Gun,
    pub left: Gun,
}

/// Weakest first. Few piles pass four guns, and up to there a pile needs no allocation.
#[derive(Default)]
pub struct Pile(SmallVec<[Gun; 4]>);

impl Pile {
    pub fn add(&mut self, gun: Gun) {
        if gun != NO_GUN {
            self.0.insert(self.0.partition_point(|&other| other <= gun), gun);
        }
    }

    /// A player keeps the strongest of its own gun and those on the cell. The others stay.
    pub fn keep_strongest(&mut self, held: &mut Gun) -> Option<Swap> {
        let swap = Swap { took: *self.0.last().filter(|&strongest| strongest > held)?, left: *held };
        self.0.pop();
        self.add(swap.left);
        *held = swap.took;
        Some(swap)
    }
}
