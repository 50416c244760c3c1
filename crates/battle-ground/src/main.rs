use battle_ground::{INPUT_FORMAT, SUPPORTED, parse, solve};

fn main() -> std::process::ExitCode {
    grid_utils::run(INPUT_FORMAT, |input| parse(input, &SUPPORTED), solve)
}
