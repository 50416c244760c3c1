//! Whole-grid operations, against the `grid` and `pathfinding` crates or plain definitions.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use grid_utils::{Dir4, Dir8, Grid, KNIGHT_LEAPS, Matter, Offset, Pos, Rect};
use pathfinding::prelude::{bfs_reach, connected_components, dijkstra_all};
use proptest::prelude::*;

mod seeded;

const WALL: u8 = 1;

/// Grids of any shape, empty ones included when `least_side` is 0.
fn grids(least_side: usize) -> impl Strategy<Value = Grid<u8>> {
    (least_side..7, least_side..7_usize).prop_flat_map(|(rows, cols)| {
        prop::collection::vec(0..5_u8, rows * cols).prop_map(move |cells| Grid::from_vec(rows, cols, cells))
    })
}

/// A grid, two of its cells, and a set of moves in some order.
fn searches() -> impl Strategy<Value = (Grid<u8>, Pos, Pos, Vec<Offset>)> {
    let sets = [&Dir4::ALL.map(Offset::from)[..], &Dir8::ALL.map(Offset::from), &KNIGHT_LEAPS].map(<[_]>::to_vec);
    grids(1).prop_flat_map(move |grid| {
        let cell = prop::sample::select(grid.bounds().positions().collect::<Vec<_>>());
        (Just(grid), cell.clone(), cell, prop::sample::select(sets.to_vec()).prop_shuffle())
    })
}

/// Not the same both ways, so a swapped `from` and `to` would show.
fn can_step(grid: &Grid<u8>) -> impl Fn(Pos, Pos) -> bool {
    |from, to| grid[to] != WALL && grid[to] <= grid[from] + 3
}

fn successors(grid: &Grid<u8>, moves: &[Offset], from: Pos) -> Vec<Pos> {
    moves.iter().map(|&step| from + step).filter(|&to| grid.contains(to) && can_step(grid)(from, to)).collect()
}

fn peer_distances(grid: &Grid<u8>, moves: &[Offset], start: Pos) -> Grid<Option<u32>> {
    let found = dijkstra_all(&start, |&pos| successors(grid, moves, pos).into_iter().map(|to| (to, 1)));
    grid.map(|pos, _| if pos == start { Some(0) } else { found.get(&pos).map(|&(_, distance)| distance) })
}

fn by_peer(ours: &Grid<u8>, change: fn(&mut grid::Grid<u8>)) -> Grid<u8> {
    let mut peer = grid::Grid::from_vec(ours.cells().to_vec(), ours.cols());
    change(&mut peer);
    Grid::from_vec(peer.rows(), peer.cols(), peer.iter_rows().flatten().copied().collect())
}

fn changed(grid: &Grid<u8>, change: impl FnOnce(&mut Grid<u8>)) -> Grid<u8> {
    let mut copy = grid.clone();
    change(&mut copy);
    copy
}

#[test]
fn empty_grids_keep_their_shape() {
    for (rows, cols) in [(0, 0), (0, 3), (3, 0)] {
        let (grid, turned) = (Grid::new(rows, cols, 0), Grid::new(cols, rows, 0));
        assert_eq!([grid.rotated_right(), grid.rotated_left(), grid.transposed()], [(); 3].map(|()| turned.clone()));
        assert_eq!(changed(&grid, Grid::flip_up_down), grid);
        assert_eq!(grid.distances([], Dir4::ALL, |_, _| true), Grid::new(rows, cols, None));
        assert_eq!(grid.to_string(), "");
    }
}

proptest! {
    #![proptest_config(seeded::config())]

    #[test]
    fn transforms_match_the_grid_crate(grid in grids(1)) {
        prop_assert_eq!(changed(&grid, Grid::rotate_right), by_peer(&grid, grid::Grid::rotate_right));
        prop_assert_eq!(changed(&grid, Grid::rotate_left), by_peer(&grid, grid::Grid::rotate_left));
        prop_assert_eq!(changed(&grid, Grid::flip_left_right), by_peer(&grid, grid::Grid::flip_cols));
        prop_assert_eq!(changed(&grid, Grid::flip_up_down), by_peer(&grid, grid::Grid::flip_rows));
        prop_assert_eq!(grid.transposed(), by_peer(&grid, grid::Grid::transpose));
    }

    #[test]
    fn a_square_turns_like_a_grid_of_its_own((grid, corner, _, _) in searches(), side in 0..7_usize) {
        let side = side.min(grid.rows() - corner.row as usize).min(grid.cols() - corner.col as usize);
        let origin = Pos::new(0, 0);
        let part = Grid::from_fn(side, side, |pos| grid[corner + (pos - origin)]).rotated_right();
        let expected = grid.map(|pos, cell| *part.get(origin + (pos - corner)).unwrap_or(cell));
        prop_assert_eq!(&changed(&grid, |grid| grid.rotate_square_right(corner, side)), &expected);
        prop_assert_eq!(changed(&expected, |grid| grid.rotate_square_left(corner, side)), grid);
    }

    #[test]
    fn shifting_moves_each_value_along_the_path(grid in grids(0), by in -50..50_i64) {
        let path = grid.bounds().ring();
        let expected = changed(&grid, |next| {
            for (index, &pos) in path.iter().enumerate() {
                next[path[(index as i64 + by).rem_euclid(path.len() as i64) as usize]] = grid[pos];
            }
        });
        prop_assert_eq!(changed(&grid, |grid| grid.shift_along(&path, by)), expected);
    }

    #[test]
    fn falling_matches_one_step_at_a_time(grid in grids(0), dir in prop::sample::select(Dir8::ALL.to_vec())) {
        let matter = |&cell: &u8| match cell {
            0 | 4 => Matter::Empty,
            WALL => Matter::Fixed,
            _ => Matter::Loose,
        };
        let grid = grid.map(|_, &cell| cell % 4);
        let mut expected = grid.clone();
        while let Some(pos) = grid.bounds().positions().find(|&pos| expected[pos] > WALL && expected.get(pos + dir) == Some(&0)) {
            expected.swap(pos, pos + dir);
        }
        prop_assert_eq!(changed(&grid, |grid| grid.fall(dir, matter)), expected);
    }

    #[test]
    fn distances_and_floods_match_pathfinding((grid, a, b, moves) in searches()) {
        let (from_a, from_b) = (peer_distances(&grid, &moves, a), peer_distances(&grid, &moves, b));
        let from_either = from_a.map(|pos, &distance| distance.into_iter().chain(from_b[pos]).min());
        prop_assert_eq!(grid.distances([a], &moves[..], can_step(&grid)), from_a);
        prop_assert_eq!(grid.distances([a, b], &moves[..], can_step(&grid)), from_either);
        let reached: Vec<Pos> = bfs_reach(a, |&pos| successors(&grid, &moves, pos)).collect();
        prop_assert_eq!(grid.flood(a, &moves[..], can_step(&grid)), reached);
    }

    #[test]
    fn the_nearest_target_is_the_least_by_distance_and_rank((grid, start, _, moves) in searches()) {
        let distances = peer_distances(&grid, &moves, start);
        let rank = |pos: Pos| (grid[pos] == 2).then_some((Reverse(pos.col), pos.row));
        let best = distances.iter().filter_map(|(pos, &distance)| Some((distance?, rank(pos)?, pos))).min();
        let expected = best.map(|(distance, _, pos)| (pos, distance));
        prop_assert_eq!(grid.nearest(start, &moves[..], can_step(&grid), rank), expected);
    }

    #[test]
    fn the_path_takes_the_first_move_that_gets_closer((grid, start, goal, moves) in searches()) {
        let to_goal = |pos| peer_distances(&grid, &moves, pos)[goal];
        let expected = to_goal(start).map(|distance| {
            (0..distance).rev().fold(vec![start], |mut path, left| {
                let options = successors(&grid, &moves, path[path.len() - 1]);
                path.extend(options.into_iter().find(|&next| to_goal(next) == Some(left)));
                path
            })
        });
        prop_assert_eq!(grid.shortest_path(start, goal, &moves[..], can_step(&grid)), expected);
    }

    #[test]
    fn components_match_pathfinding(grid in grids(0)) {
        let joined = |a: Pos, b: Pos| grid[a].abs_diff(grid[b]) <= 2;
        let members: Vec<Pos> = grid.find_all(|&cell| cell != WALL).collect();
        let linked = |&a: &Pos| members.iter().copied().filter(move |&b| a.manhattan(b) == 1 && joined(a, b));
        let mut expected: Vec<BTreeSet<Pos>> =
            connected_components(&members, linked).into_iter().map(BTreeSet::from_iter).collect();
        expected.sort();
        let groups = grid.components(Dir4::ALL, |pos| grid[pos] != WALL, joined);
        prop_assert!(groups.iter().all(|group| group.iter().min() == group.first()));
        prop_assert_eq!(groups.into_iter().map(BTreeSet::from_iter).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn everything_moves_exactly_once(grid in grids(0)) {
        let board: Rect = grid.bounds();
        let mut piles = grid.map(|pos, &count| vec![pos; count.into()]);
        piles.move_things(|pos, _| board.step(pos, Dir8::DownRight));
        let counts = grid.scatter(|pos, &count, next| {
            next.get_mut(pos + Dir8::DownRight).into_iter().for_each(|cell| *cell += count);
        });
        prop_assert_eq!(piles.map(|_, things| things.len() as u8), counts.clone());
        let moved_once = piles.things().filter(|&(pos, &from)| from + Dir8::DownRight == pos).count();
        prop_assert_eq!(moved_once, counts.cells().iter().map(|&count| usize::from(count)).sum::<usize>());
    }
}
