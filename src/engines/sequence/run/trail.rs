//! What a run keeps of its past: snapshots to replay from, and the figures of the stretches between.

use crate::engines::sequence::Totals;

/// Heaps are taken in by the block, and a snapshot is at the end of one.
pub(super) const BLOCK: usize = if cfg!(test) { 1 << 8 } else { 1 << 12 };
pub(super) const FIRST_SPACING: u64 = if cfg!(test) { 1 << 11 } else { 1 << 20 };
/// The values that the snapshots may have together, unless they are then too few.
const MOST_VALUES: usize = if cfg!(test) { 1 << 14 } else { 1 << 22 };

#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) heap: u64,
    /// The values before `heap`: the recurrence's order, and a block more.
    pub(super) before: Vec<u16>,
    /// Of the heaps from the snapshot before.
    pub(super) totals: Totals,
}

pub(super) struct Trail {
    /// Evenly spaced from the run's first heap.
    pub(super) snapshots: Vec<Snapshot>,
    pub(super) spacing: u64,
    /// Less than a spacing after the last of them.
    pub(super) tip: Snapshot,
}

impl Trail {
    pub(super) fn new(heap: u64, before: Vec<u16>) -> Self {
        let spacing = FIRST_SPACING.max(before.len().next_power_of_two() as u64);
        let tip = Snapshot { heap, before, totals: Totals::default() };
        Self { snapshots: vec![tip.clone()], spacing, tip }
    }

    /// The most snapshots that are kept, if each has `length` values. It is even.
    pub(super) fn capacity(length: usize) -> usize {
        (MOST_VALUES / length).clamp(4, 64) / 2 * 2
    }

    pub(super) fn start(&self) -> u64 {
        self.snapshots[0].heap
    }

    pub(super) fn next_snapshot(&self) -> u64 {
        self.start() + self.spacing * self.snapshots.len() as u64
    }

    /// Keeps the tip as a snapshot. Returns whether every second one has been dropped to make room.
    pub(super) fn keep_tip(&mut self) -> bool {
        self.snapshots.push(self.tip.clone());
        self.tip.totals = Totals::default();
        let is_full = self.snapshots.len() > Self::capacity(self.tip.before.len());
        if is_full {
            for at in (2..self.snapshots.len()).step_by(2) {
                let dropped = self.snapshots[at - 1].totals;
                self.snapshots[at].totals.merge(dropped);
            }
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
        is_full
    }

    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = &Snapshot> + Clone {
        self.snapshots.iter().chain([&self.tip])
    }

    /// The last snapshot that is not after `heap`, or else the first.
    pub(super) fn latest_by(&self, heap: u64) -> &Snapshot {
        self.all().rfind(|snapshot| snapshot.heap <= heap).unwrap_or(&self.snapshots[0])
    }
}
