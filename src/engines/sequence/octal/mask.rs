//! The division of values into rare and common (Winning Ways; Gangolli and Plambeck).

use super::shape::Shape;
use crate::engines::walsh_hadamard;

/// For each bit, the values below 64 that have it.
const HAS_BIT: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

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
        let phase = shape.phase();
        let plain = (1..bound).map(|bits| (counts[bits], bits, None));
        let sign = if phase == Some(1) { -1 } else { 1 };
        let phased = (1..bound)
            .filter(|_| phase.is_some())
            .map(|bits| (sign * counts[bound + bits], bits, phase));
        // Past one rare heap in ten, listing them costs more than searching all the splits.
        let helps = |&(excess, ..): &(i64, _, _)| 10 * excess < -8 * cells.len() as i64;
        let best = plain.chain(phased).min().filter(helps);
        best.map_or(Self::default(), |(_, bits, phase)| Self { bits: bits as u16, phase })
    }

    /// Its bits, and whether it counts a heap's parity.
    pub(super) fn to_parts(self) -> (u16, bool) {
        (self.bits, self.phase.is_some())
    }

    pub(super) fn from_parts(bits: u16, counts_parity: bool, shape: &Shape) -> Option<Self> {
        Some(Self { bits, phase: if counts_parity { Some(shape.phase()?) } else { None } })
    }

    pub(super) fn is_none(self) -> bool {
        self.bits == 0
    }

    #[inline(always)]
    pub(super) fn is_common(self, heap: usize, value: u16) -> bool {
        let own = self.phase.map_or(0, |phase| heap + phase);
        ((value & self.bits).count_ones() as usize + own) % 2 == 1
    }

    /// [`Mask::is_common`] for a loop that is to be vectorised.
    #[inline(always)]
    pub(super) fn is_common_in_lanes(self, heap: usize, value: u16) -> bool {
        self.parity(value) != u16::from(self.is_common(heap, 0))
    }

    /// That of `value` under its bits, by steps that any vectors have.
    #[inline(always)]
    fn parity(self, value: u16) -> u16 {
        let mut parity = value & self.bits;
        for shift in [8, 4, 2, 1] {
            parity ^= parity >> shift;
        }
        parity & 1
    }

    /// For each multiple of 64, which of the values from there on are common at `heap`, as bits.
    #[inline(always)]
    pub(super) fn common_values(self, heap: usize) -> impl Fn(u16) -> u64 {
        let odd = (0..6).fold(0, |odd, bit| odd ^ (HAS_BIT[bit] * u64::from(self.bits >> bit & 1)));
        move |base| if self.is_common(heap, base) { !odd } else { odd }
    }

    /// If it counts parity, the bit that turns a value into its *twin*, which has the same rank and is
    /// common where the value is rare. Otherwise 0.
    #[inline(always)]
    pub(super) fn twin(self) -> u16 {
        self.phase.map_or(0, |_| self.below() + 1)
    }

    /// Whether taking `take` from a common heap, and leaving one, gives a common option.
    pub(super) fn keeps_class(self, take: usize) -> bool {
        self.phase.is_none() || take.is_multiple_of(2)
    }

    /// A value's place among those of its class: it loses the mask's lowest bit. This keeps the
    /// order within a class, and commutes with XOR.
    #[inline(always)]
    pub(super) fn rank(self, value: u16) -> u16 {
        let below = self.below();
        value >> 1 & !below | value & below
    }

    /// Whether each 64 values have 32 ranks in a row.
    pub(super) fn has_ranks_by_words(self) -> bool {
        self.below() < 32
    }

    /// Turns each set of 32 such ranks into the set of the 64 values that have them, in either class.
    #[inline(always)]
    pub(super) fn values_of_ranks<const SETS: usize>(self, ranks: [u32; SETS]) -> [u64; SETS] {
        let (lowest, mut sets) = (self.bits.trailing_zeros() as usize, [0; SETS]);
        for at in 0..SETS {
            sets[at] = u64::from(ranks[at]);
        }
        for bit in (lowest..5).rev() {
            for at in 0..SETS {
                sets[at] = (sets[at] | sets[at] << (1 << bit)) & !HAS_BIT[bit];
            }
        }
        for at in 0..SETS {
            sets[at] |= sets[at] << (1 << lowest);
        }
        sets
    }

    /// Turns the ranks of the heaps from `first` on into the common values that have them.
    #[inline(always)]
    pub(super) fn turn_into_values(self, first: usize, ranks: &mut [u16]) {
        let below = self.below();
        let flips: [u16; 16] = std::array::from_fn(|at| u16::from(!self.is_common(first + at, 0)));
        for ranks in ranks.as_chunks_mut::<16>().0 {
            for at in 0..16 {
                let value = (ranks[at] & !below) << 1 | ranks[at] & below;
                ranks[at] = value | ((self.parity(value) ^ flips[at]) * (below + 1));
            }
        }
    }

    /// Makes `value` common at `heap`, where it is a power of two above all earlier values. No
    /// earlier heap changes its class or its rank.
    pub(super) fn admit(&mut self, heap: usize, value: u16) {
        if !self.is_none() && !self.is_common(heap, value) {
            self.bits ^= value;
        }
    }

    #[inline(always)]
    fn below(self) -> u16 {
        self.bits.wrapping_sub(1) & !self.bits
    }
}
