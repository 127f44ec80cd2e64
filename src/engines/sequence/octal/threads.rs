//! The careful method on several threads.
//!
//! Each thread starts a group from its own copy of the table, which lags a little. It then hands the
//! group in, finishes all those that are next in order, and takes another. So they seldom wait.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread::yield_now;

use super::group::Group;
use super::learned::Witness;
use super::options::LANES;
use super::settler::Settler;
use super::slices::Slices;
use super::{Kernel, Survey};
use crate::engines::sequence::workers;

/// A table with no slices may be huge, and soon back at proposals. Its copies take no more than this.
const MOST_BYTES: u64 = 1 << 30;
/// The most steps and heaps of a batch. Between two, limits are looked at, and the mask and the method.
const BATCH_STEPS: u64 = 50_000_000;
const BATCH_HEAPS: usize = 8192;
/// For each thread, how many groups may be unfinished.
const MOST_OPEN: usize = 4;
/// A thread that has waited so many times for an earlier group leaves the batch to the others.
const MOST_WAITS: usize = 10_000;

#[derive(Default)]
pub(super) struct Threads {
    /// The first thread has the caller's settler.
    settlers: Vec<Settler>,
    copies: Vec<Vec<u16>>,
    /// About what they take.
    bytes: u64,
}

/// What the threads share.
struct Batch<'a> {
    survey: &'a mut Survey,
    cells: &'a mut Vec<u16>,
    /// The bound for which the groups are started.
    bound: usize,
    /// The heaps that no thread has taken.
    untaken: Range<usize>,
    /// The groups that wait for an earlier one.
    started: Vec<Group>,
    /// How far past the table a group may start.
    most_ahead: usize,
    /// What all the threads have learned.
    witnesses: Vec<Witness>,
}

impl Threads {
    pub(super) fn keep_within(&mut self, spare: u64) {
        if self.bytes > spare {
            *self = Self::default();
        }
    }

    /// Gets ready as many of `threads` as fit in `spare` bytes. Returns whether they are several.
    pub(super) fn prepare(
        &mut self,
        threads: usize,
        (length, has_slices): (usize, bool),
        spare: u64,
    ) -> bool {
        // The copies of the table and of its rare heaps, the slices, the ranks and the marker.
        let each = 4 * length as u64 + u64::from(has_slices) * Slices::bytes(length) + (2 << 20);
        let room = if has_slices { spare } else { spare.min(MOST_BYTES) };
        let count = (room / each).min(threads as u64) as usize;
        if count < 2 {
            *self = Self::default();
            return false;
        }
        self.bytes = count as u64 * each;
        self.copies.resize_with(count, Vec::new);
        self.settlers.resize_with(count - 1, Settler::default);
        self.settlers.iter_mut().for_each(|settler| settler.use_slices(has_slices));
        true
    }

    /// Settles a batch of heaps below `end`. It stops where one widens the survey's bound.
    pub(super) fn extend(
        &mut self,
        first_settler: &mut Settler,
        (survey, cells): (&mut Survey, &mut Vec<u16>),
        end: usize,
        kernel: Kernel,
    ) {
        let (before, first, threads) = (survey.clone(), cells.len(), self.copies.len());
        let affordable = (BATCH_STEPS / survey.steps_per_careful_heap(first)) as usize;
        let count = affordable.min(first / 4).clamp(1, BATCH_HEAPS);
        let count = count.next_multiple_of(threads * Group::width(&survey.shape));
        let batch = Mutex::new(Batch {
            bound: survey.bound,
            survey,
            cells,
            untaken: first..end.min(first + count),
            started: Vec::new(),
            most_ahead: MOST_OPEN * threads * LANES,
            witnesses: Vec::new(),
        });
        let settlers = std::iter::once(first_settler).chain(&mut self.settlers);
        let mut all: Vec<_> = settlers.zip(&mut self.copies).collect();
        workers::for_each(&mut all, threads, |(_, (settler, copy))| {
            work(&batch, settler, (before.clone(), copy), (kernel, threads));
        });
    }
}

/// One thread's part in a batch.
fn work(
    batch: &Mutex<Batch>,
    settler: &mut Settler,
    (mut survey, cells): (Survey, &mut Vec<u16>),
    (kernel, threads): (Kernel, usize),
) {
    let (mut started, mut witnesses_seen, mut waits) = (None, 0, 0);
    // It may have come too late for the last batch.
    settler.to_learn.clear();
    while let Some(mut shared) = lock(batch) {
        settler.to_learn.extend_from_slice(&shared.witnesses[witnesses_seen..]);
        if let Some(group) = started.take() {
            shared.started.push(group);
            shared.witnesses.extend_from_slice(&settler.learned);
        }
        witnesses_seen = shared.witnesses.len();
        let finished = shared.finish_next(settler, kernel);
        if shared.untaken.is_empty() || waits == MOST_WAITS {
            return;
        }
        let Some(heaps) = shared.take() else {
            drop(shared);
            waits += 1;
            yield_now();
            continue;
        };
        cells.extend_from_slice(&shared.cells[cells.len()..]);
        survey.rares.extend_from_slice(&shared.survey.rares[survey.rares.len()..]);
        drop(shared);
        let group = started.insert(finished.unwrap_or_default());
        settler.start(group, heaps, (&survey, cells), (kernel, threads));
    }
}

/// Waits without sleeping, as waking takes longer than most groups take to finish. `None` if another thread has
/// panicked, which the pool passes on.
fn lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    loop {
        match mutex.try_lock() {
            Err(TryLockError::WouldBlock) => yield_now(),
            locked => return locked.ok(),
        }
    }
}

impl Batch<'_> {
    /// Finishes the groups that are next in order. Gives back the last, to be used again.
    fn finish_next(&mut self, settler: &mut Settler, kernel: Kernel) -> Option<Group> {
        let mut last = None;
        while self.survey.bound == self.bound
            && let Some(at) =
                self.started.iter().position(|group| group.heaps.start == self.cells.len())
        {
            settler.finish(
                last.insert(self.started.swap_remove(at)),
                (self.survey, self.cells),
                kernel,
            );
        }
        if self.survey.bound > self.bound {
            self.untaken.end = self.untaken.start;
        }
        last
    }

    /// The heaps of the next group, unless they are too far ahead.
    fn take(&mut self) -> Option<Range<usize>> {
        let start = self.untaken.start;
        (start < self.cells.len() + self.most_ahead).then(|| {
            self.untaken.start = self.untaken.end.min(start + Group::width(&self.survey.shape));
            start..self.untaken.start
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Threads;

    #[test]
    fn only_those_threads_work_that_have_room_for_a_copy() {
        let mut threads = Threads::default();
        // With slices, a million heaps take 22 MB and the rest 2 MiB. Without, a heap takes 4 bytes.
        for (length, has_slices, spare, count) in [
            (1_000_000, true, 1 << 30, 16),
            (1_000_000, true, 100_000_000, 4),
            (1_000_000, true, 40_000_000, 0),
            (100_000_000, false, 1 << 40, 2),
            (100_000_000, true, 1 << 40, 16),
        ] {
            assert_eq!(threads.prepare(16, (length, has_slices), spare), count > 0);
            assert_eq!(threads.copies.len(), count, "{length} heaps in {spare} bytes");
        }
        threads.keep_within(1 << 40);
        assert_eq!(threads.copies.len(), 16);
        threads.keep_within(1 << 30);
        assert!(threads.copies.is_empty() && threads.settlers.is_empty());
    }
}
