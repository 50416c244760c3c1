use battle_ground::{Fight, Game, Move, Outcome, SUPPORTED, Setup, Swap, parse};
use grid_utils::{Dir4, Pos, read_str};

fn setup(text: &str) -> Result<Setup, String> {
    read_str(&text.replace(" / ", "\n"), |input| parse(input, &SUPPORTED)).map_err(|error| error.to_string())
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    for (text, message) in [
        ("2 1 1 / 0 7 / 0 0 / 1 2 0 1", "line 4, column 1: player 1 starts on (1, 2), which holds a gun"),
        (
            "2 2 1 / 0 0 / 0 0 / 1 2 0 1 / 1 2 0 2",
            "line 5, column 1: player 2 starts on (1, 2), which already holds a player",
        ),
        (
            "2 2 1 / 0 0 / 0 0 / 1 2 0 5 / 1 1 0 5",
            "line 5, column 7: player 2 has strength 5, as an earlier player does",
        ),
        ("3 10 1", "line 1, column 3: expected the number of players m (an integer from 1 to 9), found `10`"),
        ("1001 1 1", "line 1, column 1: expected the grid's side n (an integer from 2 to 1000), found `1001`"),
        (
            "100 10000 10001",
            "line 1, column 11: expected the number of rounds k (an integer from 1 to 10000), found `10001`",
        ),
    ] {
        assert_eq!(setup(text).unwrap_err(), message);
    }
}

#[test]
fn a_step_reports_what_happened() {
    let mut game = Game::new(&setup("3 2 2 / 0 0 0 / 0 4 0 / 3 0 0 / 2 1 3 1 / 3 2 0 5").unwrap());
    let (middle, gun) = (Pos::new(1, 1), Some(Swap { took: 4, left: 0 }));
    assert_eq!(game.step(0), Move { turned_around: true, to: middle, outcome: Outcome::Alone(gun) });

    // 1 + 4 against 5 + 0 is a tie, which the larger strength wins.
    let fight = Fight { winner: 1, loser: 0, points: 0, dropped: 4, loser_swap: None, winner_swap: gun };
    assert_eq!(game.step(1), Move { turned_around: false, to: middle, outcome: Outcome::Fight(fight) });
    assert_eq!((game.players()[0].pos, game.players()[0].dir), (Pos::new(1, 2), Dir4::Right));
}

#[test]
fn a_gun_of_equal_power_is_left_alone() {
    let mut game = Game::new(&setup("3 1 2 / 0 4 4 / 0 0 0 / 0 0 0 / 1 1 1 1").unwrap());
    game.step(0);
    assert_eq!(game.step(0).outcome, Outcome::Alone(None));
}
