use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// `work` on every item, on `jobs` threads. Results keep the items' order, and the first error stops the rest.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], jobs: usize, work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    let results: Vec<OnceLock<Result<R>>> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        for _ in 0..jobs.min(items.len()) {
            scope.spawn(|| {
                while let index = next.fetch_add(1, Relaxed)
                    && index < items.len()
                {
                    if results[index].get_or_init(|| work(&items[index])).is_err() {
                        next.store(items.len(), Relaxed);
                    }
                }
            });
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
