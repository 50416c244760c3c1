//! Battle Ground: players walk a grid, pick up guns and fight. What are their points after k rounds?
//!
//! ```text
//! . . .        . . .        . . .       A walks into B and wins. B, facing the
//! . A>B>  ->   . . AB  ->   . . A>      wall, drops its gun, turns right until
//! . . .        . . .        . . Bv      the way is free, and steps there.
//! ```
//!
//! There is no shortcut: every move is played. The work is in keeping a move cheap and the rules apart.
//!
//! - Each cell knows who stands on it, so no move searches the players or the board.
//! - Each cell keeps its guns sorted, so the strongest is at hand.
//! - The mover is lifted off the board before anything else. Its old cell is then free for a loser to retreat to,
//!   and no cell ever has two occupants.
//!
//! [`Game::step`] plays one move and returns what happened, which is what the replay draws.

mod game;
mod pile;
mod setup;

use std::fmt;

use itertools::Itertools;

pub use game::{Fight, Game, Move, Outcome};
pub use pile::{Gun, NO_GUN, Swap};
pub use setup::{Bounds, DIRECTIONS, INPUT_FORMAT, Player, STATEMENT, SUPPORTED, Setup, parse};

/// Each player's points, in input order.
#[derive(Debug, PartialEq, Eq)]
pub struct Points(pub Vec<u64>);

pub fn solve(setup: &Setup) -> Points {
    let mut game = Game::new(setup);
    for _ in 0..setup.rounds() {
        for mover in 0..setup.players().len() {
            game.step(mover);
        }
    }
    game.points()
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().format(" ").fmt(f)
    }
}
