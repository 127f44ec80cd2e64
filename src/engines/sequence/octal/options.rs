//! The values that the options of some heaps in a row are known to have.

use super::shape::{Shape, Split};

/// The most heaps that are examined together.
pub(super) const LANES: usize = 32;

/// For each lane, a set of values up to a bound, which is never in it.
#[derive(Default)]
pub(super) struct Options {
    /// By 64 values, and then by lane.
    words: Vec<[u64; LANES]>,
}

impl Options {
    #[inline(always)]
    pub(super) fn clear(&mut self, bound: usize) {
        self.words.clear();
        self.words.resize(bound / 64 + 1, [0; LANES]);
    }

    /// Adds `bits` of the 64 values from `64 * word` on, for the totals that come `later` than that
    /// of a [cluster](Shape::clusters). Each serves a heap for every digit of the cluster.
    #[inline(always)]
    pub(super) fn add_totals(
        &mut self,
        (shape, cluster): (&Shape, &[Split]),
        word: usize,
        later: usize,
        bits: &[u64],
    ) {
        // A heap may have been paired with its equal.
        let sure = !u64::from(word == 0 && shape.has_unequal);
        for split in cluster {
            let more = split.take - cluster[0].take;
            let own = &mut self.words[word][(later + more).saturating_sub(shape.lead)..];
            let bits = &bits[shape.lead.saturating_sub(later + more)..];
            own.iter_mut().zip(bits).for_each(|(own, bits)| *own |= bits & sure);
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, lane: usize, value: u16) {
        self.words[usize::from(value / 64)][lane] |= 1 << (value % 64);
    }

    /// The least value from `from` on that `lane` lacks, among the bits that `among` gives for each 64.
    #[inline(always)]
    pub(super) fn lacks(&self, lane: usize, from: u16, among: impl Fn(u16) -> u64) -> Option<u16> {
        let (mut word, mut skipped) = (from / 64, u64::MAX << (from % 64));
        loop {
            let lacking = !self.words.get(usize::from(word))?[lane] & among(64 * word) & skipped;
            if lacking != 0 {
                return Some(64 * word + lacking.trailing_zeros() as u16);
            }
            (word, skipped) = (word + 1, u64::MAX);
        }
    }
}
