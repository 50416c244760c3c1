fn main() -> std::process::ExitCode {
    grid_utils::run(chess::INPUT_FORMAT, |input| chess::parse(input, &chess::SUPPORTED), chess::solve)
}
