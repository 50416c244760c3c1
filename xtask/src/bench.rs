//! Timing whole processes against each other.

use std::time::Duration;

use anyhow::Result;

use crate::process::Job;
use crate::program::{Program, Recipe, rustc};
use crate::workspace::Workspace;

/// It only reads its input, so no solver in Rust can be faster.
const FLOOR: &str = "use std::io::Read;
fn main() {
    let mut chunk = [0; 1 << 14];
    while std::io::stdin().read(&mut chunk).is_ok_and(|len| len > 0) {}
}
";

/// The release profile's flags.
const FLOOR_FLAGS: [&str; 5] = ["-Copt-level=3", "-Clto", "-Ccodegen-units=1", "-Cpanic=abort", "-Cstrip=symbols"];
pub const STATIC_FLAG: &str = "-Ctarget-feature=+crt-static";

const LEAST_ROUNDS: usize = 5;
const TIME: Duration = Duration::from_secs(3);

pub struct Timing {
    /// The first quartile, the median and the third quartile of the wall time.
    pub quartiles: [Duration; 3],
    pub peak_kib: Option<u64>,
    pub runs: usize,
}

pub fn floor(workspace: &Workspace) -> Result<Program> {
    let recipe = Recipe::native(rustc().arg("--edition=2021").args(FLOOR_FLAGS), "main.rs", FLOOR);
    Ok(Program::executable(&Recipe::executable_in(&recipe.build(&workspace.cache("programs")?, "the floor")?)))
}

/// Runs the jobs in turn, round after round, so that whatever else the machine does slows them all alike.
pub fn time(jobs: &[(String, Job)], input: &str, on_round: impl Fn()) -> Result<Vec<Timing>> {
    let mut usages = vec![Vec::new(); jobs.len()];
    let (mut round, mut spent) = (0, Duration::ZERO);
    while round < LEAST_ROUNDS || spent < TIME {
        // Each round starts with another job, since a run is helped by what the last one left in the caches.
        for index in (0..jobs.len()).map(|turn| (turn + round) % jobs.len()) {
            let (name, job) = &jobs[index];
            let outcome = job.run(input.as_bytes())?;
            spent += outcome.usage.wall;
            usages[index].push(outcome.usage);
            outcome.stdout_of(name)?;
        }
        round += 1;
        on_round();
    }
    let timings = usages.into_iter().zip(jobs).map(|(mut usages, (_, job))| {
        // Measuring a small peak exactly takes time, so it has a run of its own.
        let peak_kib = Job { exact_peak: true, ..job.clone() }.run(input.as_bytes())?.usage.peak_kib;
        usages.sort_by_key(|usage| usage.wall);
        Ok(Timing {
            quartiles: [1, 2, 3].map(|quarter| usages[usages.len() * quarter / 4].wall),
            peak_kib,
            runs: usages.len(),
        })
    });
    timings.collect()
}
