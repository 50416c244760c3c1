//! The runner for systems without Unix's process calls. It limits wall time and output, and kills only the child.

use std::time::{Duration, Instant};
use std::{io, thread};

use super::streams::Streams;
use super::{End, Job, Usage, environment};

pub fn supervise(job: &Job, streams: &Streams) -> io::Result<(End, Usage)> {
    let mut command = streams.command(job)?;
    environment::clear(&mut command);
    let start = Instant::now();
    let mut child = command.spawn()?;
    loop {
        let status = child.try_wait()?;
        let usage = Usage { wall: start.elapsed(), ..Usage::default() };
        if let Some(end) = job.limits.passed_by(&usage, streams.output_bytes()?).or(status.map(End::from)) {
            child.kill()?;
            child.wait()?;
            return Ok((end, usage));
        }
        // Short runs are timed closely, and long ones cost little to watch.
        thread::sleep((usage.wall / 20).min(Duration::from_millis(10)));
    }
}
