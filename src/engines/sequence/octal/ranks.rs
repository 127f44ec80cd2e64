//! The ranks of a table in a byte each, with which [rows](super::rows) take half the vectors.

use std::ops::Range;

use super::options::LANES;
use super::{Kernel, Mask, Survey};
use crate::kernels::Bytes;

/// The longest table that it can have.
pub(super) const HEAPS: usize = if cfg!(test) { 1 << 15 } else { 1 << 18 };
/// A rank has one bit less than its value.
const MOST_BOUND: usize = 2 << u8::BITS;
/// What a rare heap has. It passes for this rank, which is the scarcest.
const RARE: u8 = u8::MAX;

pub(super) struct Ranks {
    mask: Mask,
    /// That of a heap is at `HEAPS + heap`, so that no distance leads outside.
    bytes: Box<[u8; 2 * HEAPS + LANES]>,
    length: usize,
    /// For each rare heap, `HEAPS` less that heap, and its rank in each byte.
    rares: Vec<(u32, u32)>,
}

impl Ranks {
    pub(super) fn new(mask: Mask) -> Self {
        let bytes = vec![0; 2 * HEAPS + LANES].try_into().expect("the lengths are the same");
        Self { mask, bytes, length: 0, rares: Vec::new() }
    }

    /// Whether they can serve the heaps below `end`, and are worth having.
    #[inline(always)]
    pub(super) fn suit(survey: &Survey, end: usize, kernel: Kernel) -> bool {
        kernel.is_wide() && !survey.mask.is_none() && survey.bound <= MOST_BOUND && end <= HEAPS
    }

    /// Takes in the new `cells` and rare heaps.
    #[inline(always)]
    pub(super) fn follow(&mut self, survey: &Survey, cells: &[u16]) {
        if self.mask != survey.mask {
            *self = Self::new(survey.mask);
        }
        for heap in std::mem::replace(&mut self.length, cells.len())..cells.len() {
            self.bytes[HEAPS + heap] = self.of(cells[heap]);
        }
        for rare in &survey.rares[self.rares.len()..] {
            self.bytes[HEAPS + rare.heap] = RARE;
            let with = u32::from_le_bytes([self.of(rare.value); 4]);
            self.rares.push(((HEAPS - rare.heap) as u32, with));
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, value: u16) -> u8 {
        self.mask.rank(value) as u8
    }

    /// A bit for each total from `first` to which one of `rares` gives the wanted rank with a common
    /// partner. A few other bits may be set too, so each must be checked against the values.
    #[inline(always)]
    pub(super) fn may_hit(
        &self,
        (first, rares): (usize, Range<usize>),
        wanted: &Bytes,
        kernel: Kernel,
    ) -> u32 {
        let (bytes, rares) = (&self.bytes[first..][..HEAPS + LANES], &self.rares[rares]);
        kernel.equal_lanes(
            rares.len(),
            #[inline(always)]
            |at| {
                // The remainder changes nothing, and spares a bounds check.
                let (place, with) = rares[at];
                (&bytes[place as usize % HEAPS..][..LANES].as_chunks().0[0], with)
            },
            wanted,
        )
    }

    /// Whether the rare heap of this index may give `total` the `wanted` value.
    #[inline(always)]
    pub(super) fn may_give(&self, total: usize, rare: usize, wanted: u16) -> bool {
        let (place, with) = self.rares[rare];
        self.bytes[total + place as usize] ^ with as u8 == self.of(wanted)
    }
}
