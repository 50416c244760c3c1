//! The rules as written: unsorted piles, and a search through the players to learn who stands where.

use problem_lab::{Tokens, spaced};

const STEPS: [(i64, i64); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

struct Player {
    cell: (i64, i64),
    d: usize,
    s: i64,
    gun: Option<i64>,
    points: i64,
}

impl Player {
    fn ahead(&self) -> (i64, i64) {
        (self.cell.0 + STEPS[self.d].0, self.cell.1 + STEPS[self.d].1)
    }

    fn sum(&self) -> i64 {
        self.s + self.gun.unwrap_or(0)
    }

    fn keep_strongest(&mut self, pile: &mut Vec<i64>) {
        pile.extend(self.gun);
        let strongest = (0..pile.len()).max_by_key(|&at| pile[at]);
        self.gun = strongest.map(|at| pile.remove(at));
    }
}

pub fn play(input: &mut Tokens) -> String {
    let [n, m, k] = [(); 3].map(|()| input.read::<i64>());
    let mut piles: Vec<Vec<i64>> =
        (0..n * n).map(|_| Some(input.read()).into_iter().filter(|&gun| gun > 0).collect()).collect();
    let mut players: Vec<Player> = (0..m)
        .map(|_| Player { cell: (input.read(), input.read()), d: input.read(), s: input.read(), gun: None, points: 0 })
        .collect();
    let on_grid = |(row, col): (i64, i64)| 1 <= row && row <= n && 1 <= col && col <= n;
    let pile_at = |(row, col): (i64, i64)| ((row - 1) * n + col - 1) as usize;

    for i in (0..k).flat_map(|_| 0..m as usize) {
        if !on_grid(players[i].ahead()) {
            players[i].d = (players[i].d + 2) % 4;
        }
        let here = players[i].ahead();
        players[i].cell = here;

        let Some(j) = (0..players.len()).find(|&j| j != i && players[j].cell == here) else {
            players[i].keep_strongest(&mut piles[pile_at(here)]);
            continue;
        };

        let (a, b) = (players[i].sum(), players[j].sum());
        let (winner, loser) = if a > b || (a == b && players[i].s > players[j].s) { (i, j) } else { (j, i) };
        players[winner].points += (a - b).abs();

        piles[pile_at(here)].extend(players[loser].gun.take());
        while !on_grid(players[loser].ahead()) || players.iter().any(|other| other.cell == players[loser].ahead()) {
            players[loser].d = (players[loser].d + 1) % 4;
        }
        let there = players[loser].ahead();
        players[loser].cell = there;
        players[loser].keep_strongest(&mut piles[pile_at(there)]);

        players[winner].keep_strongest(&mut piles[pile_at(here)]);
    }
    spaced(players.iter().map(|player| player.points))
}
