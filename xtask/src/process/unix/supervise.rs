//! One run, inside the supervisor.

use std::os::unix::process::{CommandExt, parent_id};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{io, process};

use libc::{SIGALRM, SIGHUP, SIGINT, SIGKILL, SIGTERM, c_int};

use super::{sys, tree};
use crate::process::streams::Streams;
use crate::process::{End, Job, Usage};

const TICK: Duration = Duration::from_millis(10);
const LEAST_STACK_MB: u64 = 256;

static RUNNING: AtomicBool = AtomicBool::new(false);
static TOLD_TO_STOP: AtomicBool = AtomicBool::new(false);

/// Sets this process up as a supervisor, and returns the id of the xtask that it works for.
pub fn prepare() -> u32 {
    extern "C" fn on_tick(_: c_int) {}
    extern "C" fn on_stop(_: c_int) {
        TOLD_TO_STOP.store(true, SeqCst);
        if !RUNNING.load(SeqCst) {
            signal_hook::low_level::exit(0);
        }
    }
    sys::on_signal(SIGALRM, on_tick);
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        sys::on_signal(signal, on_stop);
    }
    sys::forbid_core_dumps();
    tree::adopt_orphans();
    parent_id()
}

pub fn run(job: &Job, streams: &Streams, xtask: u32) -> io::Result<(End, Usage)> {
    // Even an xtask that was killed outright leaves nothing running.
    let must_stop = || TOLD_TO_STOP.load(SeqCst) || parent_id() != xtask;
    RUNNING.store(true, SeqCst);
    let result = run_until(job, streams, must_stop);
    RUNNING.store(false, SeqCst);
    if must_stop() {
        process::exit(0);
    }
    result
}

fn run_until(job: &Job, streams: &Streams, must_stop: impl Fn() -> bool) -> io::Result<(End, Usage)> {
    // The child inherits the limit.
    sys::set_stack_mb(job.limits.memory_mb.unwrap_or(0).max(LEAST_STACK_MB));
    let mut command = streams.command(job)?;
    command.process_group(0);
    if job.exact_peak {
        sys::spawn_by_fork(&mut command);
    }
    let start = Instant::now();
    let pid = command.spawn()?.id() as i32;

    sys::tick_every(TICK);
    let mut seen = Usage { cpu: Some(Duration::ZERO), ..Usage::default() };
    let mut stopped = None;
    while stopped.is_none() && !sys::ends_before_a_signal(pid) && !must_stop() {
        let (cpu, resident_kib) = tree::measure(pid);
        seen = Usage { cpu: Some(cpu), wall: start.elapsed(), peak_kib: seen.peak_kib.max(Some(resident_kib)) };
        stopped = job.limits.passed_by(&seen, streams.output_bytes().unwrap_or(0));
    }
    let wall = start.elapsed();
    sys::tick_every(Duration::ZERO);

    // The child is not reaped yet, so its id still names its own group and no other.
    sys::kill(-pid, SIGKILL);
    sys::kill(pid, SIGKILL);
    let child = sys::reap(pid).ok_or_else(io::Error::last_os_error)?;
    let (mut cpu, mut peak_kib) = (child.cpu, child.peak_kib);
    for orphan in tree::kill_orphans() {
        (cpu, peak_kib) = (cpu + orphan.cpu, peak_kib.max(orphan.peak_kib));
    }

    // The final figures decide, so a program that ends between two ticks gets no grace.
    let usage = Usage { cpu: seen.cpu.max(Some(cpu)), wall, peak_kib: seen.peak_kib.max(Some(peak_kib)) };
    let end = job.limits.passed_by(&usage, streams.output_bytes()?).or(stopped);
    Ok((end.unwrap_or_else(|| child.status.into()), usage))
}
