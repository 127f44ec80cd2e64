//! What is known of a table as a whole.

use super::mask::Mask;
use super::shape::{Cut, Shape};
use super::verify::UNIT;

#[derive(Clone, Copy, Default)]
pub(super) struct ValuedHeap {
    pub(super) heap: usize,
    pub(super) value: u16,
}

#[derive(Clone)]
pub(super) struct Survey {
    pub(super) shape: Shape,
    /// A power of two above every value.
    pub(super) bound: usize,
    pub(super) mask: Mask,
    /// Every rare heap but 0, in order; none if there is no mask.
    pub(super) rares: Vec<ValuedHeap>,
    /// The largest smaller heap of a split that can be looked up. Only a window has such a limit.
    pub(super) depth: usize,
}

impl Survey {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, bound: 1, mask: Mask::default(), rares: Vec::new(), depth: usize::MAX }
    }

    pub(super) fn record(&mut self, heap: usize, value: u16) {
        if usize::from(value) == self.bound {
            self.mask.admit(heap, value);
        }
        self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
        if heap > 0 && !self.mask.is_none() && !self.mask.is_common(heap, value) {
            self.rares.push(ValuedHeap { heap, value });
        }
    }

    pub(super) fn set_mask(&mut self, mask: Mask, cells: &[u16]) {
        (self.mask, self.rares) = (mask, Vec::new());
        cells.iter().enumerate().for_each(|(heap, &value)| self.record(heap, value));
    }

    /// How many values decide the next common one, rounded up to whole vectors.
    pub(super) fn order(&self) -> usize {
        (self.rares.last().map_or(0, |rare| rare.heap) + self.shape.reach + 1).next_multiple_of(32)
    }

    /// The splits of a heap that leave a rare one, which are all that can have a common value.
    pub(super) fn rare_splits(&self) -> usize {
        self.rares.len().saturating_mul(self.shape.splits.len())
    }

    pub(super) fn steps_per_careful_heap(&self, heap: usize) -> u64 {
        let scan = if self.mask.is_none() { heap / 24 } else { self.rares.len() / 4 };
        (100 + 2 * self.bound) as u64 + scan as u64 * self.shape.splits.len() as u64
    }

    pub(super) fn steps_per_proposal(&self) -> u64 {
        5 + (self.rare_splits() * self.bound.min(512)) as u64 / 2048
    }

    /// The heaps of a table of `length` since the `nth` latest rare one.
    pub(super) fn since_rare(&self, length: usize, nth: usize) -> usize {
        length - self.rares.iter().rev().nth(nth).map_or(0, |rare| rare.heap)
    }

    /// Whether rare heaps have become so scarce that it pays to propose values.
    pub(super) fn is_scarce(&self, length: usize) -> bool {
        !self.mask.is_none()
            && self.since_rare(length, 7) > 2 * UNIT
            && length > 2 * self.shape.reach
    }

    /// A split of `heap` within `cells` that has value `target`.
    #[inline(always)]
    pub(super) fn find_witness(&self, cells: &[u16], heap: usize, target: u16) -> Option<Cut> {
        self.shape.find_witness(cells, heap, self.depth, target)
    }
}
