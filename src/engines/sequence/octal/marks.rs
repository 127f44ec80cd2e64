//! Marks the options that the learned witnesses give eight heaps in a row.

use super::ValuedHeap;
use super::options::Options;
use super::shape::Split;

/// Heaps that share one pass over the rare heaps and the learned witnesses.
pub(super) const LANES: usize = 8;
/// A value for each of them.
pub(super) type Row = [u16; LANES];

/// A split's value depends only on the *total* that its digit leaves, so the marks are those of totals.
pub(super) struct Marks {
    /// By value and lane. Any `u16` indexes it, which spares the hottest loop its bounds checks.
    bytes: Box<[[u8; LANES]; 1 << 16]>,
    /// The marks of the totals before `next`: for each 64 values, eight words with a byte for each lane.
    earlier: Vec<[u64; 8]>,
    next: usize,
}

impl Default for Marks {
    fn default() -> Self {
        let bytes = vec![[0; LANES]; 1 << 16].try_into().expect("the lengths are the same");
        Self { bytes, earlier: Vec::new(), next: 0 }
    }
}

impl Marks {
    /// Marks the splits of the totals from `first` that have one of `witnesses`, if each total has one.
    #[inline(always)]
    pub(super) fn mark(&mut self, cells: &[u16], first: usize, witnesses: &[ValuedHeap]) {
        // Heap 0 is no partner.
        let (cells, first) = (cells.get(1..).unwrap_or_default(), first.wrapping_sub(1));
        let Some(last) = cells.len().checked_sub(LANES) else { return };
        let bytes = &mut *self.bytes;
        for witness in witnesses {
            let start = first.wrapping_sub(witness.heap);
            if start > last {
                continue;
            }
            // In pairs, as taking lanes out of a vector costs more.
            let (partners, with) = (row_at(cells, start), u32::from(witness.value) * 0x1_0001);
            for lane in [0, 2, 4, 6] {
                let pair = (u32::from(partners[lane]) | u32::from(partners[lane + 1]) << 16) ^ with;
                bytes[usize::from(pair as u16)][lane] = 1;
                bytes[(pair >> 16) as usize][lane + 1] = 1;
            }
        }
    }

    /// Moves the marks of the totals from `first`, which are below `bound`, to the heaps that leave
    /// them by the first of `splits`. They serve the heaps that leave them by the others too.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        (first, bound): (usize, usize),
        splits: &[Split],
        options: &mut [Options; LANES],
    ) {
        if splits.iter().any(|split| split.unequal) {
            // A heap may have been paired with its equal.
            self.bytes[0] = [0; LANES];
        }
        if std::mem::replace(&mut self.next, first + LANES) != first {
            self.earlier.clear();
        }
        self.earlier.resize(bound.div_ceil(64), [0; 8]);
        options.iter_mut().for_each(|options| options.clear(bound));
        let marks = self.bytes.as_chunks_mut::<64>().0;
        for (word, (earlier, marks)) in self.earlier.iter_mut().zip(marks).enumerate() {
            let mut own = [0u64; 8];
            for at in 0..8 {
                for bit in 0..8 {
                    own[at] |= u64::from_le_bytes(marks[8 * at + bit]) << bit;
                }
            }
            let mut all = own;
            for split in &splits[1..] {
                let shift = 8 * (split.take - splits[0].take).min(2 * LANES) as u32;
                for at in 0..8 {
                    let both = u128::from(own[at]) << 64 | u128::from(earlier[at]);
                    all[at] |= (both.unbounded_shl(shift) >> 64) as u64;
                }
            }
            (*marks, *earlier) = ([[0; LANES]; 64], own);
            for (options, bits) in options.iter_mut().zip(transposed(all)) {
                options.add_word(word, bits);
            }
        }
    }
}

#[inline(always)]
pub(super) fn row_at(cells: &[u16], start: usize) -> &Row {
    cells[start..].first_chunk().expect("the heaps are known")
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
