//! The same work on many items at once, with a result that does not depend on how many run at a time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;
use problem_lab::hunt::first_in_order;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Results keep the items' order, and the first error stops the rest.
pub fn map<T: Sync, R: Send + Sync>(items: &[T], jobs: usize, work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
    map_until(items, jobs, work, (|_| false, 1))
}

/// As [`map`], but it ends with the `enough`th result that `counts`.
pub fn map_until<T: Sync, R: Send + Sync>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> Result<R> + Sync,
    (counts, enough): (impl Fn(&R) -> bool + Sync, usize),
) -> Result<Vec<R>> {
    let slots: Vec<OnceLock<Result<R>>> = items.iter().map(|_| OnceLock::new()).collect();
    let counted = AtomicUsize::new(0);
    first_in_order(items.iter().zip(&slots), jobs.min(items.len()), |(item, slot)| {
        let is_last = match slot.get_or_init(|| work(item)) {
            Ok(result) => counts(result) && counted.fetch_add(1, Relaxed) + 1 >= enough,
            Err(_) => true,
        };
        is_last.then_some(())
    });

    let (mut results, mut counted) = (Vec::new(), 0);
    for result in slots.into_iter().map_while(OnceLock::into_inner) {
        let result = result?;
        counted += usize::from(counts(&result));
        results.push(result);
        if counted == enough {
            break;
        }
    }
    Ok(results)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    fn the_end_does_not_depend_on_the_jobs(#[values(1, 2, 16)] jobs: usize) {
        let work = |&number: &u32| if number == 9 { anyhow::bail!("nine") } else { Ok(number) };
        let until = |enough| super::map_until(&[1, 2, 3, 4, 5, 9, 6], jobs, work, (|number| number % 2 == 0, enough));
        assert_eq!(until(2).unwrap(), [1, 2, 3, 4]);
        assert_eq!(until(3).unwrap_err().to_string(), "nine");
    }
}
