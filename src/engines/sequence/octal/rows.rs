//! The options that the rare heaps give a group of heaps. Few of them are news, so they are not
//! marked, but compared with what each heap still lacks.

use super::options::LANES;
use super::{Kernel, Shape, ValuedHeap};

/// A value for each heap of a group.
pub(super) type Row = [u16; LANES];
/// No value is this large.
pub(super) const NOTHING: u16 = u16::MAX;
/// Rare heaps that are compared between two looks at the outcome.
const STRIDE: usize = 32;

/// Each of `rares` must have a partner in `cells`, by each digit, in all the lanes from heap `first`.
/// A digit that needs unequal heaps may pair one with itself. That gives 0, which is then never common.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) shape: &'a Shape,
    pub(super) cells: &'a [u16],
    pub(super) rares: &'a [ValuedHeap],
    pub(super) first: usize,
    pub(super) kernel: Kernel,
}

impl Rows<'_> {
    /// Reads the rows round and round, until no lane has its value of `wanted` in any. `found` gets
    /// each lane that has, with the rare heap and the value, and gives the value that the lane wants next.
    #[inline(always)]
    pub(super) fn search(self, mut wanted: Row, mut found: impl FnMut(usize, usize, u16) -> u16) {
        let round = self.rares.len().div_ceil(STRIDE) * self.shape.splits.len();
        // The strides that the wanted values have yet to last.
        let mut left = round;
        while left > 0 {
            for split in &self.shape.splits {
                let total = self.first - split.take;
                for rares in self.rares.chunks(STRIDE) {
                    let mut lanes = self.hits(total, rares, &wanted);
                    left = if lanes == 0 { left - 1 } else { round };
                    if left == 0 {
                        return;
                    }
                    while lanes != 0 {
                        let lane = lanes.trailing_zeros() as usize;
                        let gives = |rare: &&ValuedHeap| {
                            self.partners(total, rare)[lane] ^ rare.value == wanted[lane]
                        };
                        let rare = rares.iter().find(gives).expect("the lane has a hit");
                        wanted[lane] = found(lane, rare.heap, wanted[lane]);
                        lanes &= lanes - 1;
                    }
                }
            }
        }
    }

    /// A bit for each lane to which one of `rares` gives its wanted value.
    #[inline(always)]
    fn hits(self, total: usize, rares: &[ValuedHeap], wanted: &Row) -> u32 {
        let (mut hits, wanted) = ([[0; 16]; LANES / 16], wanted.as_chunks().0);
        for rare in rares {
            let partners = self.partners(total, rare).as_chunks().0;
            for at in 0..LANES / 16 {
                self.kernel.or_equal(&mut hits[at], &partners[at], rare.value, &wanted[at]);
            }
        }
        let mut lanes = 0;
        for at in 0..LANES / 16 {
            let mut bits = 0;
            for lane in 0..16 {
                bits |= hits[at][lane] & 1 << lane;
            }
            lanes |= u32::from(bits) << (16 * at);
        }
        lanes
    }

    #[inline(always)]
    fn partners(&self, total: usize, rare: &ValuedHeap) -> &Row {
        let start = total.wrapping_sub(rare.heap);
        // One check, where indexing would make two.
        assert!(self.cells.len() >= LANES && start <= self.cells.len() - LANES);
        &self.cells[start..][..LANES].as_chunks().0[0]
    }
}
