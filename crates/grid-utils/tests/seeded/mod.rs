use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, and no regression files.
pub fn config() -> Config {
    Config { cases: 500, rng_seed: RngSeed::Fixed(1986), failure_persistence: None, ..Config::default() }
}
