//! Settles each heap before the next: for where rare heaps still come often, or no mask helps.
//!
//! The rare heaps give every common option. Each rare value below the first common one that is
//! missing then needs a witness. Threads work on the splits that lie wholly before a block.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::group::{Group, Known};
use super::learned::Learned;
use super::marks::{LANES, Marks};
use super::rows::Rows;
use super::slices::Slices;
use super::{Kernel, Survey};
use crate::engines::sequence::workers;
use crate::sorting::sort_by_key;

/// In a longer table, a rare heap now and then is not worth the memory of slices.
const MOST_SCARCE_SLICES: usize = if cfg!(test) { 1 << 13 } else { 1 << 19 };

/// The groups of a block, for each thread.
const SHARE: usize = 4;
const MOST_ROW_BYTES: u64 = 32 << 20;

#[derive(Default)]
pub(super) struct Careful {
    benches: Vec<Bench>,
    learned: Learned,
    slices: Option<Slices>,
    /// The bytes that the slices may take, and as many the rows. Without them it is only slower.
    spare: u64,
}

/// What one thread works with. It stays with that thread, and so in its cache.
#[derive(Default)]
#[repr(align(128))]
struct Bench {
    marks: Marks,
    /// The first `started` belong to the present block.
    groups: Vec<Group>,
    started: usize,
}

impl Bench {
    fn start(&mut self, known: Known, learned: &Learned, first: usize) {
        self.started += 1;
        self.groups.resize_with(self.groups.len().max(self.started), Group::default);
        self.groups[self.started - 1].start(known, (learned, &mut self.marks), first);
    }
}

impl Careful {
    /// What a heap takes, in the unit of a proposal's [effort](super::Proposer::effort), less its verification.
    pub(super) fn effort(survey: &Survey, bands: usize) -> usize {
        // The marks grow with the values, as `bands` do. Tests favour proposals, so that every kernel makes them.
        let marks = if cfg!(test) { 1 << 20 } else { 4000 + 1500 * bands };
        survey.rare_splits().saturating_mul(12).saturating_add(marks)
    }

    pub(super) fn keep_within(&mut self, spare: u64) {
        self.spare = spare;
        self.slices.take_if(|slices| Slices::bytes(slices.len()) > spare);
    }

    /// Appends a block of values, cut short where one widens the survey's bound.
    pub(super) fn extend(
        &mut self,
        survey: &mut Survey,
        cells: &mut Vec<u16>,
        kernel: Kernel,
        threads: usize,
    ) {
        let (length, bound) = (cells.len(), survey.bound);
        // A thread may take twice its share.
        let fitting = (self.spare.min(MOST_ROW_BYTES) / (2 * Rows::bytes(survey))) as usize;
        let threads = threads.min(fitting).max(1);
        let most = (fitting / threads).clamp(1, SHARE);
        let share = if threads > 1 { most } else { 1 };
        let count = share * threads;
        if survey.is_scarce(length) && length > MOST_SCARCE_SLICES
            || Slices::bytes(length) > self.spare
        {
            self.slices = None;
        } else {
            self.slices.get_or_insert_default().follow(cells, bound, length + count * LANES);
        }
        let Self { benches, learned, slices, .. } = self;
        benches.resize_with(threads.max(benches.len()), Bench::default);
        let (benches, slices) = (&mut benches[..threads], slices.as_ref());
        let (known, next) = (Known { survey, cells, slices, kernel }, AtomicUsize::new(0));
        workers::for_each(benches, threads, |(_, bench)| {
            bench.started = 0;
            bench.groups.truncate(2 * most);
            // With several digits, a group gains from the marks of the one before it.
            let each = survey.shape.splits.len().min(2).min(share);
            let tasks = std::iter::repeat_with(|| next.fetch_add(each, Relaxed));
            for task in tasks.take(2 * share / each).take_while(|&task| task < count) {
                for group in task..count.min(task + each) {
                    bench.start(known, learned, length + group * LANES);
                }
            }
        });
        let mut groups: Vec<_> =
            benches.iter_mut().flat_map(|bench| &mut bench.groups[..bench.started]).collect();
        sort_by_key(&mut groups, |group| group.first);
        for group in groups {
            for _ in 0..LANES {
                let value =
                    group.finish(Known { survey, cells: &cells[..length], slices, kernel }, cells);
                survey.record(cells.len(), value);
                cells.push(value);
                if survey.bound > bound {
                    return;
                }
            }
            // With no mask, a search takes longer as the table grows.
            let lifetime = if survey.mask.is_none() { 300 + length / 64 } else { 1000 };
            learned.renew(cells, &mut group.found, LANES, lifetime);
        }
    }
}
