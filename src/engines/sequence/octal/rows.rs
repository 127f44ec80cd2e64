//! The options that the rare heaps give a group of heaps. Few of them are news, so they are not
//! marked, but compared with what each heap still lacks.

use super::marks::{LANES, Row, row_at};
use super::{Kernel, Shape, Survey, ValuedHeap};

/// Rows that are compared at once.
const STRIDE: usize = 32;
/// The most rows, which bounds their memory.
pub(super) const MAX_ROWS: usize = if cfg!(test) { 200 } else { 1 << 16 };
/// No value is this large.
pub(super) const NOTHING: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct Rows {
    /// By splitting digit, and then by rare heap.
    rows: Vec<Row>,
}

impl Rows {
    pub(super) fn bytes(survey: &Survey) -> u64 {
        let count = survey.rare_splits();
        ((count.min(MAX_ROWS) + STRIDE) * size_of::<Row>()) as u64
    }

    /// Each of `rares` must have a partner in `cells`, by each digit, for all the heaps from `first`.
    /// A digit that needs unequal heaps may pair one with itself. That gives 0, which is then never common.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        shape: &Shape,
        cells: &[u16],
        rares: &[ValuedHeap],
        first: usize,
    ) {
        let count = rares.len() * shape.splits.len();
        self.rows.resize(count.next_multiple_of(STRIDE), [0; LANES]);
        self.rows[count..].fill([NOTHING - 1; LANES]);
        let Some(last) = cells.len().checked_sub(LANES).filter(|_| count > 0) else { return };
        for (split, rows) in shape.splits.iter().zip(self.rows.chunks_exact_mut(rares.len())) {
            let (rows, total) = (&mut rows[..rares.len()], first - split.take);
            for at in 0..rares.len() {
                let start = total.wrapping_sub(rares[at].heap);
                // One check, where indexing would make two.
                assert!(start <= last);
                let mut row = *row_at(cells, start);
                for lane in 0..LANES {
                    row[lane] ^= rares[at].value;
                }
                rows[at] = row;
            }
        }
    }

    /// Reads the rows round and round, until no lane has its value of `wanted` in any. `found` gets
    /// each lane and row that has, and gives the value that the lane wants next.
    pub(super) fn search(
        &self,
        mut wanted: Row,
        kernel: Kernel,
        mut found: impl FnMut(usize, usize, u16) -> u16,
    ) {
        let (strides, mut from) = (self.rows.as_chunks::<STRIDE>().0, 0);
        while let Some((at, places)) = kernel.run(
            #[inline(always)]
            |kernel| next_hit(strides, from, wanted, kernel),
        ) {
            for lane in (0..LANES).filter(|&lane| places[lane] > 0) {
                wanted[lane] =
                    found(lane, at * STRIDE + usize::from(places[lane] - 1), wanted[lane]);
            }
            from = at;
        }
    }
}

/// The first stride of a round from `from` that has a wanted value, and for each lane the number of
/// a row that has, counted from 1, or else 0.
#[inline(always)]
fn next_hit(
    strides: &[[Row; STRIDE]],
    from: usize,
    wanted: Row,
    kernel: Kernel,
) -> Option<(usize, Row)> {
    for part in [from..strides.len(), 0..from] {
        for at in part {
            if kernel.has_any(&strides[at], wanted) {
                let mut places = [0; LANES];
                for place in 0..STRIDE {
                    for lane in 0..LANES {
                        let is_hit = strides[at][place][lane] == wanted[lane];
                        places[lane] = if is_hit { place as u16 + 1 } else { places[lane] };
                    }
                }
                return Some((at, places));
            }
        }
    }
    None
}
