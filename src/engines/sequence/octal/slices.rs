//! The table as one plane for each bit of a value, to look for a value among 2,048 splits at once.
//!
//! The smaller heaps of a *stretch* of splits are folded into eight strips, one for each bit of a
//! byte. A split has the value if, in every plane, its two heaps differ just where the value has a bit.

use std::ops::Range;

use super::Kernel;
use super::shape::{Cut, Split};
use crate::kernels::Bytes;

/// The heaps of a strip.
const WIDTH: usize = 32 * VECTORS;
const VECTORS: usize = if cfg!(test) { 1 } else { 8 };
pub(super) const STRETCH: usize = 8 * WIDTH;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strips([u8; WIDTH]);

#[derive(Default)]
pub(super) struct Slices {
    planes: usize,
    /// By stretch and plane, the smaller heaps and their complement. Each strip runs backwards.
    smaller: Vec<[Strips; 2]>,
    /// By plane, `stride` bytes. Bit j of byte `WIDTH + heap` is that of the heap j strips before `heap`.
    larger: Vec<u8>,
    stride: usize,
    /// The heaps that it has as smaller ones, and as larger ones.
    lengths: [usize; 2],
}

impl Slices {
    /// About the most that they take, for a table of `length`.
    pub(super) fn bytes(length: usize) -> u64 {
        12 * room(length) as u64
    }

    pub(super) fn len(&self) -> usize {
        self.lengths[1]
    }

    /// Gets ready for the splits within `cells`, whose values are below `bound`, of the heaps below `end`.
    #[inline(always)]
    pub(super) fn follow(&mut self, cells: &[u16], bound: usize, end: usize) {
        let planes = bound.ilog2().max(1) as usize;
        if planes != self.planes || WIDTH + end > self.stride {
            // No two planes share a set of the cache.
            let stride = (WIDTH + room(end)).next_multiple_of(4096) + WIDTH + 64;
            // The old planes go first, so that both are never held.
            *self = Self::default();
            *self = Self { planes, larger: vec![0; planes * stride], stride, ..Self::default() };
        }
        let needed = (end / 2 / STRETCH + 1) * planes;
        self.smaller
            .resize(self.smaller.len().max(needed), [0, u8::MAX].map(|byte| Strips([byte; WIDTH])));
        // Whole strips, where the table has them.
        let half = (end / 2 + 1).next_multiple_of(WIDTH);
        let lengths = [cells.len().min(half).max(self.lengths[0]), cells.len()];
        let mut first = self.lengths[0];
        while first < lengths[0] {
            let values = &cells[first..lengths[0].min((first + 1).next_multiple_of(WIDTH))];
            let (last, strip) = (WIDTH - 1 - first % WIDTH, first % STRETCH / WIDTH);
            let planes = &mut self.smaller[first / STRETCH * planes..][..planes];
            for (bit, [own, complement]) in planes.iter_mut().enumerate() {
                for (byte, value) in own.0[..=last].iter_mut().rev().zip(values) {
                    *byte |= ((value >> bit & 1) as u8) << strip;
                }
                complement.0 = own.0.map(|byte| !byte);
            }
            first += values.len();
        }
        // A heap that is not known yet counts as 0, and is written again when it is.
        for (bit, plane) in self.larger.chunks_exact_mut(self.stride).enumerate() {
            for first in (self.lengths[1]..end).step_by(WIDTH) {
                let (before, own) =
                    plane[first..WIDTH + end.min(first + WIDTH)].split_at_mut(WIDTH);
                own.iter_mut().zip(before).for_each(|(own, before)| *own = *before << 1);
                let known = cells.get(first..).unwrap_or_default();
                own.iter_mut().zip(known).for_each(|(own, value)| *own |= (value >> bit & 1) as u8);
            }
        }
        self.lengths = lengths;
    }

    /// A cut of `heap` in `stretch` that has value `target` and both its heaps in `cells`.
    #[inline(always)]
    pub(super) fn find_witness(
        &self,
        cells: &[u16],
        (heap, split, stretch): (usize, Split, usize),
        target: u16,
        kernel: Kernel,
    ) -> Option<Cut> {
        let ((total, cuts), first) = (split.cuts(heap), stretch * STRETCH);
        if first >= cuts.end {
            return None;
        }
        let (mut differs, mut bits) = ([[0; 32]; VECTORS], usize::from(target));
        let mut start = total - first + 1;
        let last = self.larger.len().checked_sub(WIDTH)?;
        for smaller in &self.smaller[stretch * self.planes..][..self.planes] {
            // One check, where indexing would make two.
            assert!(start <= last);
            let smaller = smaller[bits % 2].0.as_chunks().0;
            let larger = self.larger[start..][..WIDTH].as_chunks().0;
            start += self.stride;
            for at in 0..VECTORS {
                kernel.or_xor(&mut differs[at], &smaller[at], &larger[at]);
            }
            bits /= 2;
        }
        if kernel.is_full(&differs) {
            return None;
        }
        first_cut(differs, cells, (total, first, cuts))
            .map(|smaller| Cut { smaller, take: split.take })
    }
}

/// The heaps for which new planes have room. A short table would soon outgrow less, and each time
/// that costs a page fault for all of them.
fn room(length: usize) -> usize {
    (length + length / 2).max(length.saturating_mul(8).min(1 << 17))
}

/// The smaller heap of a split that `differs` leaves, in the stretch from `first`.
#[cold]
#[inline(never)]
fn first_cut(
    differs: [Bytes; VECTORS],
    cells: &[u16],
    (total, first, cuts): (usize, usize, Range<usize>),
) -> Option<usize> {
    let words = differs.as_flattened().as_chunks::<8>().0;
    let mut open =
        (0..words.len()).fold(0u32, |open, at| open | u32::from(words[at] != [u8::MAX; 8]) << at);
    while open != 0 {
        let at = open.trailing_zeros() as usize;
        let mut same = !u64::from_le_bytes(words[at]);
        open &= open - 1;
        while same != 0 {
            let bit = 64 * at + same.trailing_zeros() as usize;
            let smaller = first + bit % 8 * WIDTH + (WIDTH - 1 - bit / 8);
            // A stretch may pass the ends.
            if cuts.contains(&smaller) && total - smaller < cells.len() {
                return Some(smaller);
            }
            same &= same - 1;
        }
    }
    None
}
