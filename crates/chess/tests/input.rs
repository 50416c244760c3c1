use chess::{Bounds, STATEMENT, SUPPORTED, parse, solve};
use grid_utils::read_str;

fn answer(text: &str, bounds: &Bounds) -> Result<u64, String> {
    read_str(text, |input| parse(input, bounds)).map(|board| solve(&board)).map_err(|error| error.to_string())
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    for (text, message) in [
        ("2 2\n1 1 2\n0\n1 1 2\n", "line 4, column 3: pawn 1 is on (1, 2), which already holds a piece"),
        ("2 3\n0\n1 3 1\n", "line 3, column 3: expected the row of knight 1 (an integer from 1 to 2), found `3`"),
        ("100001 1", "line 1, column 1: expected the number of rows (an integer from 1 to 100000), found `100001`"),
        ("1 1 100001", "line 1, column 5: expected the number of queens (an integer from 0 to 100000), found `100001`"),
    ] {
        assert_eq!(answer(text, &SUPPORTED), Err(message.to_owned()));
    }
}

#[test]
fn the_statement_is_narrower_than_what_is_supported() {
    assert_eq!(answer("1001 1 0 0 0", &SUPPORTED), Ok(1001));
    assert!(answer("1001 1 0 0 0", &STATEMENT).is_err());
}
