//! The threads of a sequence. Without the `threads` feature there is only the caller's.

use crate::error::Result;
use crate::schedule::{Budget, cores};

const MAX_THREADS: usize = if cfg!(feature = "threads") { 16 } else { 1 };

/// Counts steps of work, and says when to stop.
pub(super) type Spend<'a> = &'a mut dyn FnMut(u64) -> Result<()>;

#[derive(Default)]
pub(super) struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl Workers {
    /// Runs `work`, and tells it how many threads it has. They are started once they would pay.
    pub(super) fn run(
        &mut self,
        would_pay: bool,
        budget: &mut Budget,
        work: impl FnOnce(usize, Spend) -> Result<()> + Send,
    ) -> Result<()> {
        #[cfg(feature = "threads")]
        if let Some(pool) = pooled::get(&mut self.pool, would_pay, budget) {
            return pooled::run(pool, budget, work);
        }
        let _ = would_pay;
        work(1, &mut |steps| budget.spend(steps))
    }
}

/// The threads that a sequence may have.
pub(super) fn count(budget: &Budget) -> usize {
    let allowed = budget.limits().threads().get().min(MAX_THREADS);
    // A thread with no core holds up all the others. Unit tests take any number.
    if cfg!(test) { allowed } else { allowed.min(cores().get()) }
}

/// Runs `first` beside `second`, and returns what that gives. Only for work with several threads.
pub(super) fn beside<T: Send>(first: impl FnOnce() + Send, second: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "threads")]
    return rayon::join(first, second).1;
    #[cfg(not(feature = "threads"))]
    (first(), second()).1
}

/// Calls `each` on every item and its index, in any order.
pub(super) fn for_each<T: Send>(
    items: &mut [T],
    threads: usize,
    each: impl Fn((usize, &mut T)) + Send + Sync,
) {
    #[cfg(feature = "threads")]
    if threads > 1 {
        use rayon::prelude::*;
        return items.par_iter_mut().enumerate().for_each(each);
    }
    let _ = threads;
    items.iter_mut().enumerate().for_each(each);
}

#[cfg(feature = "threads")]
mod pooled {
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::time::Duration;

    use rayon::{ThreadPool, ThreadPoolBuilder};

    use super::{Budget, Result, Spend};

    const POLL_INTERVAL: Duration = Duration::from_millis(10);

    pub(super) fn get<'a>(
        pool: &'a mut Option<ThreadPool>,
        would_pay: bool,
        budget: &Budget,
    ) -> Option<&'a ThreadPool> {
        if pool.is_none() && !would_pay {
            return None;
        }
        let threads = super::count(budget);
        if pool.as_ref().is_none_or(|own| own.current_num_threads() != threads) {
            // If the system gives no threads, one will do.
            *pool = (threads > 1)
                .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())
                .flatten();
        }
        pool.as_ref()
    }

    /// The caller's thread keeps the budget, since a host may see signals on that one only.
    pub(super) fn run(
        pool: &ThreadPool,
        budget: &mut Budget,
        work: impl FnOnce(usize, Spend) -> Result<()> + Send,
    ) -> Result<()> {
        let (steps, stop) = (&AtomicU64::new(0), &OnceLock::new());
        let (finish, finished) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                let mut spend = |more| {
                    steps.fetch_add(more, Relaxed);
                    stop.get().cloned().map_or(Ok(()), Err)
                };
                let _ = finish.send(work(pool.current_num_threads(), &mut spend));
            });
            loop {
                let ended = finished.recv_timeout(POLL_INTERVAL);
                // Steps stand for time, so those of the threads do not add up.
                let each = steps.swap(0, Relaxed) / pool.current_num_threads() as u64;
                if let Err(error) = budget.spend(each).and_then(|()| budget.poll()) {
                    let _ = stop.set(error);
                }
                match ended {
                    Err(RecvTimeoutError::Timeout) => {}
                    // With no result the work has panicked, which the scope passes on.
                    ended => return stop.get().cloned().map_or(ended.unwrap_or(Ok(())), Err),
                }
            }
        })
    }
}
