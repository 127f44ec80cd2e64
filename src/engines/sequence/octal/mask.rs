//! The division of values into rare and common (Winning Ways; Gangolli and Plambeck).

use super::shape::Shape;
use crate::engines::walsh_hadamard;

/// A value is *common* at a heap if it has odd parity under `bits`, counting the heap's own parity
/// where `phase` says so; otherwise it is *rare*. A split has a common value exactly when one of
/// its heaps is rare and the other common. With no bits, every value is rare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mask {
    bits: u16,
    /// The parity that every splitting digit's place has, if the heap's parity counts.
    phase: Option<usize>,
}

impl Mask {
    /// The mask that leaves the fewest rare heaps in `cells`, whose values are below `bound`.
    pub(super) fn best(cells: &[u16], bound: usize, shape: &Shape) -> Self {
        let mut counts = vec![0i64; 2 * bound];
        for (heap, &value) in cells.iter().enumerate().skip(1) {
            counts[heap % 2 * bound + usize::from(value)] += 1;
        }
        // Each entry becomes the rare heaps less the common ones, under the mask that is its index.
        walsh_hadamard(&mut counts, |a, b| (*a, *b) = (*a + *b, *a - *b));
        let phase = shape.splits[0].take % 2;
        let has_phase =
            !shape.has_unequal() && shape.splits.iter().all(|split| split.take % 2 == phase);
        let plain = (1..bound).map(|bits| (counts[bits], bits, None));
        let sign = if phase == 0 { 1 } else { -1 };
        let phased = (1..bound)
            .filter(|_| has_phase)
            .map(|bits| (sign * counts[bound + bits], bits, Some(phase)));
        // Past three rare heaps in ten, listing them costs more than searching all the splits.
        let helps = |&(excess, ..): &(i64, _, _)| 10 * excess < -4 * cells.len() as i64;
        let best = plain.chain(phased).min().filter(helps);
        best.map_or(Self::default(), |(_, bits, phase)| Self { bits: bits as u16, phase })
    }

    pub(super) fn is_none(self) -> bool {
        self.bits == 0
    }

    #[inline(always)]
    pub(super) fn is_common(self, heap: usize, value: u16) -> bool {
        let own = self.phase.map_or(0, |phase| heap + phase);
        ((value & self.bits).count_ones() as usize + own) % 2 == 1
    }

    /// Whether taking `take` from a common heap, and leaving one, gives a common option.
    pub(super) fn keeps_class(self, take: usize) -> bool {
        self.phase.is_none() || take.is_multiple_of(2)
    }

    /// A value's place among those of its class: it loses the mask's lowest bit. This keeps the
    /// order within a class, and commutes with XOR.
    #[inline(always)]
    pub(super) fn rank(self, value: u16) -> u32 {
        let below = self.below();
        u32::from(value >> 1 & !below | value & below)
    }

    /// The common value at `heap` that has `rank`.
    pub(super) fn common_value(self, heap: usize, rank: u32) -> u16 {
        let (rank, below) = (rank as u16, self.below());
        let value = (rank & !below) << 1 | rank & below;
        if self.is_common(heap, value) { value } else { value | (below + 1) }
    }

    #[inline(always)]
    fn below(self) -> u16 {
        self.bits.wrapping_sub(1) & !self.bits
    }
}
