//! Looks for many values among the splits of one heap, working each split's value out only once.

use super::shape::Shape;

/// The splits of each digit that are worked out at a time.
const BATCH: usize = 1024;
/// Past this many, the values no longer stay in cache, and are not kept.
const MAX_KEPT: usize = if cfg!(test) { 1 << 11 } else { 1 << 16 };
const LANES: usize = 64;

#[derive(Default)]
pub(super) struct Witnesses {
    /// The values of the splits whose smaller heap is below `next`, padded to whole vectors.
    kept: Vec<[u16; LANES]>,
    next: usize,
}

impl Witnesses {
    /// Turns to another heap.
    pub(super) fn clear(&mut self) {
        self.kept.clear();
        self.next = 1;
    }

    /// Whether a split of `heap`, with both its heaps in `cells`, has value `target`.
    #[inline(always)]
    pub(super) fn has(&mut self, shape: &Shape, cells: &[u16], heap: usize, target: u16) -> bool {
        let mut searched = 0;
        loop {
            for values in &self.kept[searched..] {
                let mut found = false;
                for lane in 0..LANES {
                    found |= values[lane] == target;
                }
                if found {
                    return true;
                }
            }
            searched = self.kept.len();
            if self.next > heap / 2 || searched * LANES >= MAX_KEPT {
                return shape.find_witness(cells, heap, self.next, target).is_some();
            }
            self.work_out_more(shape, cells, heap);
        }
    }

    #[inline(always)]
    fn work_out_more(&mut self, shape: &Shape, cells: &[u16], heap: usize) {
        for split in &shape.splits {
            let (total, cuts) = split.cuts(heap);
            let (first, end) = (
                self.next.max((total + 1).saturating_sub(cells.len())),
                cuts.end.min(self.next + BATCH),
            );
            if first < end {
                let (small, small_rest) = cells[first..end].as_chunks::<LANES>();
                let (large_rest, large) =
                    cells[total + 1 - end..=total - first].as_rchunks::<LANES>();
                for at in 0..small.len() {
                    let (mut values, large) = (small[at], &large[large.len() - 1 - at]);
                    for lane in 0..LANES {
                        values[lane] ^= large[LANES - 1 - lane];
                    }
                    self.kept.push(values);
                }
                if !small_rest.is_empty() {
                    let mut values = [u16::MAX; LANES];
                    for at in 0..small_rest.len() {
                        values[at] = small_rest[at] ^ large_rest[large_rest.len() - 1 - at];
                    }
                    self.kept.push(values);
                }
            }
        }
        self.next += BATCH;
    }
}
