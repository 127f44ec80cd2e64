//! The options that the rare heaps give a group of heaps. Few of them are news, so they are not
//! marked, but compared with what each heap still lacks.

use std::ops::Range;

use super::ValuedHeap;
use super::group::Known;
use super::options::LANES;
use super::ranks::Ranks;

/// A value for each heap of a group.
pub(super) type Row = [u16; LANES];
/// No value is this large.
pub(super) const NOTHING: u16 = u16::MAX;
/// Rare heaps that are compared between two looks at the outcome.
const STRIDE: usize = 32;

/// Each of `rares` must have a partner in the table, by each digit, in all the lanes from heap `first`.
/// A digit that needs unequal heaps may pair one with itself. That gives 0, which is then never common.
pub(super) struct Rows<'a> {
    pub(super) known: Known<'a>,
    /// Their places in the survey.
    pub(super) rares: Range<usize>,
    pub(super) first: usize,
}

impl Rows<'_> {
    /// Reads the rows round and round, until no lane has its value of `wanted` in any. `found` gets
    /// each lane that has, with the rare heap and the value, and gives the value that the lane wants next.
    #[inline(always)]
    pub(super) fn search(&self, mut wanted: Row, mut found: impl FnMut(usize, usize, u16) -> u16) {
        let Known { survey, kernel, .. } = self.known;
        // Only a wide kernel has ranks. Saying so leaves their code out of the others.
        let ranks = self.known.ranks.filter(|_| kernel.is_wide());
        let rank = |value: u16| ranks.map_or(0, |ranks| ranks.of(value));
        let mut wanted_ranks = wanted.map(rank);
        // A lane that wants nothing would only give false hits.
        let open =
            (0..LANES).fold(0, |open, lane| open | u32::from(wanted[lane] != NOTHING) << lane);
        let round = self.rares.len().div_ceil(STRIDE) * survey.shape.splits.len();
        // The strides that the wanted values have yet to last.
        let (mut left, mut split, mut start) = (round, 0, self.rares.start);
        while left > 0 {
            let total = self.first - survey.shape.splits[split].take;
            let stride = start..self.rares.end.min(start + STRIDE);
            let mut lanes = open
                & match ranks.filter(|_| stride.len() == STRIDE) {
                    // A constant length lets the compiler unroll the loop.
                    Some(ranks) => {
                        ranks.may_hit((total, start..start + STRIDE), &wanted_ranks, kernel)
                    }
                    None => self.hits(total, &survey.rares[stride.clone()], &wanted),
                };
            left -= 1;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                if let Some(rare) = self.giver(ranks, (total + lane, stride.clone()), wanted[lane])
                {
                    wanted[lane] = found(lane, rare, wanted[lane]);
                    (wanted_ranks[lane], left) = (rank(wanted[lane]), round);
                }
                lanes &= lanes - 1;
            }
            start = stride.end;
            if start == self.rares.end {
                (split, start) = ((split + 1) % survey.shape.splits.len(), self.rares.start);
            }
        }
    }

    /// The heap of one of `rares` that gives `total` the `wanted` value.
    #[inline(always)]
    fn giver(
        &self,
        ranks: Option<&Ranks>,
        (total, rares): (usize, Range<usize>),
        wanted: u16,
    ) -> Option<usize> {
        // The ranks are in the cache, and the values may not be.
        let likely =
            rares.filter(|&at| ranks.is_none_or(|ranks| ranks.may_give(total, at, wanted)));
        let gives = |rare: &ValuedHeap| self.known.cells[total - rare.heap] ^ rare.value == wanted;
        likely.map(|at| self.known.survey.rares[at]).find(gives).map(|rare| rare.heap)
    }

    /// A bit for each lane to which one of `rares` gives its wanted value.
    #[inline(always)]
    fn hits(&self, total: usize, rares: &[ValuedHeap], wanted: &Row) -> u32 {
        let (mut hits, wanted) = ([[0; 16]; LANES / 16], wanted.as_chunks().0);
        for rare in rares {
            let partners = self.partners(total, rare).as_chunks().0;
            for at in 0..LANES / 16 {
                self.known.kernel.or_equal(&mut hits[at], &partners[at], rare.value, &wanted[at]);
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
        assert!(self.known.cells.len() >= LANES && start <= self.known.cells.len() - LANES);
        &self.known.cells[start..][..LANES].as_chunks().0[0]
    }
}
