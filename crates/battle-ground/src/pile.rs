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

pub struct Pile {
    /// Most visits only look at this one. It is [`NO_GUN`] in an empty pile.
    strongest: Gun,
    /// Weakest first. There are rarely more than four, and up to there they need no allocation.
    others: SmallVec<[Gun; 4]>,
}

impl Pile {
    pub fn of(gun: Gun) -> Self {
        Self { strongest: gun, others: SmallVec::new() }
    }

    pub fn add(&mut self, gun: Gun) {
        let weaker = gun.min(self.strongest);
        self.strongest = gun.max(self.strongest);
        if weaker != NO_GUN {
            self.others.insert(self.others.partition_point(|&other| other <= weaker), weaker);
        }
    }

    /// A player keeps the strongest of its own gun and those on the cell. The others stay.
    #[inline]
    pub fn keep_strongest(&mut self, held: &mut Gun) -> Option<Swap> {
        if self.strongest <= *held {
            return None;
        }
        let swap = Swap { took: self.strongest, left: *held };
        self.strongest = self.others.pop().unwrap_or(NO_GUN);
        self.add(swap.left);
        *held = swap.took;
        Some(swap)
    }
}
