//! Safe forms of the system calls that the supervisor needs.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{io, mem, ptr};

use libc::{c_int, pid_t};

pub struct Reaped {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_kib: u64,
}

/// A negative `pid` is a process group. One that is already gone is no error.
pub fn kill(pid: pid_t, signal: c_int) {
    // SAFETY: it takes no pointers.
    unsafe { libc::kill(pid, signal) };
}

/// Waits for a child to end.
pub fn reap(pid: pid_t) -> Option<Reaped> {
    // SAFETY: all zeros is a valid `rusage`.
    let (mut status, mut usage) = (0, unsafe { mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live locals.
    while unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } < 0 {
        if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return None;
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let units_in_a_kib = if cfg!(target_os = "macos") { 1024 } else { 1 };
    let (cpu, peak_kib) = (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 / units_in_a_kib);
    Some(Reaped { status: ExitStatus::from_raw(status), cpu, peak_kib })
}

/// Waits until the child ends, without reaping it, or until a signal arrives.
pub fn ends_before_a_signal(pid: pid_t) -> bool {
    peek(libc::P_PID, pid, 0) || io::Error::last_os_error().kind() != io::ErrorKind::Interrupted
}

pub fn has_children() -> bool {
    peek(libc::P_ALL, 0, libc::WNOHANG)
}

fn peek(which: libc::idtype_t, pid: pid_t, flags: c_int) -> bool {
    // SAFETY: all zeros is a valid `siginfo_t`, and it lives through the call.
    unsafe { libc::waitid(which, pid as libc::id_t, &mut mem::zeroed(), libc::WEXITED | libc::WNOWAIT | flags) == 0 }
}

/// The signal also interrupts a wait. `handler` must be async-signal-safe.
pub fn on_signal(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: all zeros is a valid `sigaction` with no flags, and the old action is not asked for.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler as libc::sighandler_t;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

/// As `nohup` leaves SIGHUP.
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Raises SIGALRM at this interval, which is under a second. Zero stops it.
pub fn tick_every(interval: Duration) {
    let time = libc::timeval { tv_sec: 0, tv_usec: interval.subsec_micros() as libc::suseconds_t };
    // SAFETY: the timer lives through the call, and the old one is not asked for.
    unsafe {
        libc::setitimer(libc::ITIMER_REAL, &libc::itimerval { it_interval: time, it_value: time }, ptr::null_mut())
    };
}

/// As near to `megabytes` as the system allows, which on macOS is 64.
pub fn set_stack_mb(megabytes: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointers are to a live local.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max.min((megabytes << 20) as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
        }
    }
}

/// After `posix_spawn` a child's peak starts at all of our memory, and after `fork` only at our heap. std forks
/// for a command that has a hook.
pub fn spawn_by_fork(command: &mut Command) {
    // SAFETY: the hook does nothing.
    unsafe { command.pre_exec(|| Ok(())) };
}

pub fn forbid_core_dumps() {
    // SAFETY: the limit lives through the call.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }) };
}
