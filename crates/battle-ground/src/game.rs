//! The rules, one function each.

use std::mem;

use grid_utils::{Grid, Pos};

use crate::pile::Pile;
use crate::{Gun, NO_GUN, Player, Points, Setup, Swap};

pub struct Game {
    players: Vec<Player>,
    piles: Grid<Pile>,
    /// The index of the player on each cell.
    occupants: Grid<Option<u16>>,
}

/// What happened in one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub turned_around: bool,
    pub to: Pos,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Alone(Option<Swap>),
    Fight(Fight),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fight {
    pub winner: usize,
    pub loser: usize,
    pub points: u32,
    pub dropped: Gun,
    pub loser_swap: Option<Swap>,
    pub winner_swap: Option<Swap>,
}

impl Game {
    pub fn new(setup: &Setup) -> Self {
        let piles = setup.guns().map(|_, &gun| {
            let mut pile = Pile::default();
            pile.add(gun);
            pile
        });
        let mut occupants = setup.guns().map(|_, _| None);
        for (index, player) in setup.players().iter().enumerate() {
            occupants[player.pos] = Some(index as u16);
        }
        Self { players: setup.players().to_vec(), piles, occupants }
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn points(&self) -> Points {
        Points(self.players.iter().map(|player| player.points).collect())
    }

    /// Plays one move of the player with index `mover`.
    #[inline]
    pub fn step(&mut self, mover: usize) -> Move {
        let turned_around = self.advance(mover);
        let to = self.players[mover].pos;
        let outcome = match self.occupants[to] {
            None => Outcome::Alone(self.settle(mover)),
            Some(defender) => Outcome::Fight(self.fight(mover, defender.into())),
        };
        Move { turned_around, to, outcome }
    }

    /// The mover leaves its cell and steps ahead. It first turns around, for good, if it faces the edge.
    fn advance(&mut self, mover: usize) -> bool {
        let player = &mut self.players[mover];
        self.occupants[player.pos] = None;
        let faces_edge = !self.occupants.contains(player.pos + player.dir);
        if faces_edge {
            player.dir = player.dir.reverse();
        }
        player.pos = player.pos + player.dir;
        faces_edge
    }

    /// A player takes its cell, and the strongest gun there.
    fn settle(&mut self, index: usize) -> Option<Swap> {
        let player = &mut self.players[index];
        self.occupants[player.pos] = Some(index as u16);
        self.piles[player.pos].keep_strongest(&mut player.gun)
    }

    /// The winner gains the difference in power. It picks last, so it may take the gun that the loser dropped.
    fn fight(&mut self, a: usize, b: usize) -> Fight {
        let (winner, loser) = if self.players[a].beats(&self.players[b]) { (a, b) } else { (b, a) };
        let points = self.players[winner].power() - self.players[loser].power();
        self.players[winner].points += u64::from(points);
        let dropped = self.drop_gun(loser);
        self.retreat(loser);
        let loser_swap = self.settle(loser);
        let winner_swap = self.settle(winner);
        Fight { winner, loser, points, dropped, loser_swap, winner_swap }
    }

    /// The loser leaves its gun where it lost.
    fn drop_gun(&mut self, loser: usize) -> Gun {
        let player = &mut self.players[loser];
        let gun = mem::replace(&mut player.gun, NO_GUN);
        self.piles[player.pos].add(gun);
        gun
    }

    /// The loser turns right until the cell ahead is free, and steps there. The mover's old cell always is.
    fn retreat(&mut self, loser: usize) {
        let player = &mut self.players[loser];
        while self.occupants.get(player.pos + player.dir) != Some(&None) {
            player.dir = player.dir.turn_right();
        }
        player.pos = player.pos + player.dir;
    }
}

impl Player {
    pub fn power(&self) -> u32 {
        self.strength + self.gun
    }

    /// The larger power wins, and on a tie the larger strength. Strengths are distinct, so there is no draw.
    fn beats(&self, other: &Self) -> bool {
        (self.power(), self.strength) > (other.power(), other.strength)
    }
}
