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
/// How many groups may be unfinished, beyond one for each thread. The more a copy lags, the less it shows.
const MORE_OPEN: usize = 4;
/// A thread that has fallen behind learns only so many of the latest witnesses.
const MOST_TO_LEARN: usize = 1 << 12;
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
    /// What the threads have learned, but for the first `forgotten`.
    witnesses: Vec<Witness>,
    forgotten: usize,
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
        // The copies of the table and of its rare heaps, and the settler.
        let each =
            4 * length as u64 + u64::from(has_slices) * Slices::bytes(length) + Settler::BYTES;
        let room = if has_slices { spare } else { spare.min(MOST_BYTES) };
        let count = (room / each).min(threads as u64) as usize;
        if count < 2 {
            *self = Self::default();
            return false;
        }
        self.bytes = count as u64 * each;
        self.copies.resize_with(count, Vec::new);
        self.settlers.resize_with(count - 1, Settler::default);
        self.settlers.iter_mut().for_each(|settler| settler.prepare(has_slices, spare));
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
        let (first, threads) = (cells.len(), self.copies.len());
        let affordable = (BATCH_STEPS / survey.steps_per_careful_heap(first)) as usize;
        let count = affordable.min(first / 4).clamp(1, BATCH_HEAPS);
        let count = count.next_multiple_of(threads * Group::width(&survey.shape));
        let settlers = std::iter::once(first_settler).chain(&mut self.settlers);
        let mut all: Vec<_> = settlers
            .zip(&mut self.copies)
            .map(|(settler, copy)| (settler, survey.clone(), copy))
            .collect();
        let batch = Mutex::new(Batch {
            bound: survey.bound,
            survey,
            cells,
            untaken: first..end.min(first + count),
            started: Vec::new(),
            most_ahead: (threads + MORE_OPEN) * LANES,
            witnesses: Vec::new(),
            forgotten: 0,
        });
        workers::for_each(&mut all, threads, |(_, (settler, survey, copy))| {
            work(&batch, settler, (survey, copy), (kernel, threads));
        });
    }
}

/// One thread's part in a batch.
fn work(
    batch: &Mutex<Batch>,
    settler: &mut Settler,
    (survey, cells): (&mut Survey, &mut Vec<u16>),
    (kernel, threads): (Kernel, usize),
) {
    let (mut started, mut witnesses_seen, mut waits) = (None, 0, 0);
    // What is left from the last batch is old, and would take the room of news.
    settler.to_learn.clear();
    while let Some(mut shared) = lock(batch) {
        let learned = started.take().map_or(&[][..], |group| {
            shared.started.push(group);
            &settler.learned
        });
        shared.exchange(&mut witnesses_seen, learned, &mut settler.to_learn);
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
        settler.start(group, heaps, (survey, cells), (kernel, threads));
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
    /// Gives a thread the witnesses after those that it has `seen`, and takes what it has `learned`.
    fn exchange(&mut self, seen: &mut usize, learned: &[Witness], to_learn: &mut Vec<Witness>) {
        let news = &self.witnesses[seen.saturating_sub(self.forgotten)..];
        let room = MOST_TO_LEARN.saturating_sub(to_learn.len());
        to_learn.extend_from_slice(&news[news.len().saturating_sub(room)..]);
        self.witnesses.extend_from_slice(learned);
        *seen = self.forgotten + self.witnesses.len();
        if self.witnesses.len() > 2 * MOST_TO_LEARN {
            self.forgotten += self.witnesses.drain(..self.witnesses.len() - MOST_TO_LEARN).len();
        }
    }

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
    use super::super::Shape;
    use super::*;

    #[test]
    fn a_thread_learns_from_the_others_once_and_only_the_latest() {
        let mut batch = Batch {
            survey: &mut Survey::new(Shape::of(&"0.6".parse().unwrap()).unwrap()),
            cells: &mut Vec::new(),
            bound: 1,
            untaken: 0..0,
            started: Vec::new(),
            most_ahead: 0,
            witnesses: Vec::new(),
            forgotten: 0,
        };
        let (mut seen, mut to_learn) = ([0; 3], [const { Vec::new() }; 3]);
        let heaps =
            |witnesses: &[Witness]| Vec::from_iter(witnesses.iter().map(|witness| witness.heap));
        for first in (0..100_000).step_by(1000) {
            let witness = |heap| Witness { heap, value: 0, target: 0 };
            let learned = Vec::from_iter((first..first + 1000).map(witness));
            batch.exchange(&mut seen[0], &learned, &mut to_learn[0]);
            batch.exchange(&mut seen[1], &[], &mut to_learn[1]);
            assert_eq!(heaps(&std::mem::take(&mut to_learn[1])), heaps(&learned));
            assert!(to_learn[0].is_empty() && batch.witnesses.len() <= 2 * MOST_TO_LEARN);
        }
        batch.exchange(&mut seen[2], &[], &mut to_learn[2]);
        assert_eq!(heaps(&to_learn[2]), Vec::from_iter(100_000 - MOST_TO_LEARN..100_000));
    }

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
