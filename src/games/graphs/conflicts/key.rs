//! A graph as bits: its vertices less one, and then for each vertex which earlier ones it is joined to.

use crate::engines::Sum;
use crate::numbers::Bits;

const COUNT_BITS: u32 = 8;

pub(super) fn vertices(key: &[u64]) -> u32 {
    (key[0] & u64::below(COUNT_BITS)) as u32 + 1
}

/// The pieces of the row of `vertex`: the index of a word, and how many of its bits count.
#[inline(always)]
fn pieces(vertex: u32) -> impl Iterator<Item = (usize, u32)> {
    (0..vertex.div_ceil(64)).map(move |at| (at as usize, (vertex - 64 * at).min(64)))
}

/// Each of `rows` has only earlier vertices.
#[inline(always)]
pub(super) fn write<B: Bits>(rows: &[B], sum: &mut Sum) {
    let (mut word, mut filled) = (rows.len() as u64 - 1, COUNT_BITS);
    for (vertex, row) in (0..).zip(rows) {
        for (at, length) in pieces(vertex) {
            word |= row.word(at) << filled;
            filled += length;
            if filled >= 64 {
                sum.write(word);
                filled -= 64;
                word = row.word(at).unbounded_shr(length - filled);
            }
        }
    }
    if filled > 0 {
        sum.write(word);
    }
    sum.end_part(rows.len() as u32);
}

pub(super) fn read<B: Bits>(key: &[u64], neighbours: &mut Vec<B>) {
    neighbours.clear();
    neighbours.resize(vertices(key) as usize, B::EMPTY);
    let mut start = COUNT_BITS;
    for vertex in 0..vertices(key) {
        for (at, length) in pieces(vertex) {
            let (index, shift) = (start as usize / 64, start % 64);
            let high = key.get(index + 1).map_or(0, |next| next.unbounded_shl(64 - shift));
            for bit in ((key[index] >> shift | high) & u64::below(length)).members() {
                let other = 64 * at + bit as usize;
                neighbours[vertex as usize] = neighbours[vertex as usize] | B::only(other as u32);
                neighbours[other] = neighbours[other] | B::only(vertex);
            }
            start += length;
        }
    }
}
