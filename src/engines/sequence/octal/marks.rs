//! Marks one by one the options that the learned witnesses give a group of heaps.

use std::ops::Range;

use super::learned::{Learned, Witness};
use super::marker::Marker;
use super::options::Options;
use super::{Kernel, Mask, Survey, ValuedHeap};

/// Totals that share one pass over the witnesses. With more, the marks outgrow the cache.
const PASS: usize = 8;
const SCORES: usize = 1 << 18;

pub(super) struct Marks {
    /// By value and total. Any `u16` indexes it, which spares the hottest loop its bounds checks.
    bytes: Box<[[u8; PASS]; 1 << 16]>,
    learned: Learned<ValuedHeap>,
    /// How often each heap has been found lately. Heaps that are [`SCORES`] apart share a count.
    scores: Vec<u8>,
}

impl Default for Marks {
    fn default() -> Self {
        let bytes = vec![[0; PASS]; 1 << 16].try_into().expect("the lengths are the same");
        Self { bytes, learned: Learned::default(), scores: vec![0; SCORES] }
    }
}

impl Marker for Marks {
    fn mask(&self) -> Option<Mask> {
        None
    }

    fn add_options(
        &mut self,
        (survey, cells): (&Survey, &[u16]),
        heaps: Range<usize>,
        options: &mut Options,
        kernel: Kernel,
    ) {
        let shape = &survey.shape;
        for (cluster, first) in shape.clusters(heaps.start) {
            for pass in (0..shape.lead + heaps.len()).step_by(PASS) {
                self.mark(cells, first + pass);
                kernel.run(
                    #[inline(always)]
                    |_| {
                        for word in 0..survey.bound.div_ceil(64) {
                            options.add_totals((shape, cluster), word, pass, &self.take(word));
                        }
                    },
                );
            }
        }
    }

    /// The one that has been found more often.
    fn choose(&mut self, _: &[u16], both: [usize; 2]) -> usize {
        let scores = both.map(|heap| usize::from(self.scores[heap % SCORES]));
        let chosen = usize::from(scores[1] + both[0] % 2 > scores[0]);
        self.count(both[1 - chosen]);
        both[chosen]
    }

    fn learn(&mut self, Witness { heap, value, .. }: Witness) {
        self.count(heap);
        self.learned.push(ValuedHeap { heap, value });
    }

    fn age(&mut self, heaps: usize, lifetime: usize) {
        self.learned.age(heaps, lifetime);
    }
}

impl Marks {
    fn count(&mut self, heap: usize) {
        if self.scores[heap % SCORES] == u8::MAX {
            self.scores.iter_mut().for_each(|score| *score /= 2);
        }
        self.scores[heap % SCORES] += 1;
    }

    /// Marks the splits of the totals from `first` that have a learned heap, if each total has one.
    // It gains nothing from a kernel, and needs every register.
    #[inline(never)]
    fn mark(&mut self, cells: &[u16], first: usize) {
        // Heap 0 is no partner.
        let (cells, first) = (cells.get(1..).unwrap_or_default(), first.wrapping_sub(1));
        let Some(last) = cells.len().checked_sub(PASS) else { return };
        let bytes = &mut *self.bytes;
        for witness in self.learned.kept() {
            let start = first.wrapping_sub(witness.heap);
            if start > last {
                continue;
            }
            // In pairs, as taking lanes out of a vector costs more.
            let (partners, with) = (&cells[start..][..PASS], u32::from(witness.value) * 0x1_0001);
            for at in [0, 2, 4, 6] {
                let pair = (u32::from(partners[at]) | u32::from(partners[at + 1]) << 16) ^ with;
                bytes[usize::from(pair as u16)][at] = 1;
                bytes[(pair >> 16) as usize][at + 1] = 1;
            }
        }
    }

    /// Clears the marks of the 64 values from `64 * word` on, and gives them as bits for each total.
    #[inline(always)]
    fn take(&mut self, word: usize) -> [u64; PASS] {
        let (marks, mut bits) = (&mut self.bytes.as_chunks_mut::<64>().0[word], [0u64; 8]);
        for at in 0..8 {
            for bit in 0..8 {
                bits[at] |= u64::from_le_bytes(marks[8 * at + bit]) << bit;
            }
        }
        *marks = [[0; PASS]; 64];
        transposed(bits)
    }
}

/// Byte `j` of word `i` becomes byte `i` of word `j`.
#[inline(always)]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (step, low) in [(1, 0x00FF_00FF_00FF_00FF), (2, 0x0000_FFFF_0000_FFFF), (4, 0xFFFF_FFFF)] {
        for at in 0..8 {
            if at & step == 0 {
                let swapped = (words[at] >> (8 * step) ^ words[at + step]) & low;
                words[at] ^= swapped << (8 * step);
                words[at + step] ^= swapped;
            }
        }
    }
    words
}
