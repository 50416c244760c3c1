//! Running other programs under limits. All platform code and all `unsafe` is in here.
//!
//! A run's three streams are files in a scratch folder. So no pipe can fill up, and a grandchild that keeps a
//! stream open holds nothing up.

mod environment;
mod interrupt;
mod job;
mod platform;
mod portable;
mod runner;
mod scratch;
mod session;
mod streams;
#[cfg(unix)]
#[expect(unsafe_code, reason = "std cannot limit, measure or kill a tree of processes")]
mod unix;

pub use job::{End, Invocation, Job, Limits, Outcome, Usage};
pub use platform::{EXE_SUFFIX, PYTHONS, UTF8_LOCALE, is_executable};
pub use runner::{measures_resources, shut_down};
pub use scratch::Scratch;
pub use session::Session;

/// Call first in `main`. In the copy of xtask that supervises runs, it does that job and never returns.
pub fn start_up() {
    #[cfg(unix)]
    unix::start_up();
}
