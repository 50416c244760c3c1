fn main() -> std::process::ExitCode {
    grid_utils::run(ward::INPUT_FORMAT, ward::parse, ward::solve)
}
