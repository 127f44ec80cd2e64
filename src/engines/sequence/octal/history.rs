//! The ranks of the latest heaps, in the two forms in which the proposer reads them.

use std::ops::Range;

use super::mask::Mask;
use crate::kernels::NO_PLACE;

/// The rank of a rare heap. No XOR with a rank makes a rank of it.
pub(super) const NO_RANK: u16 = 1 << 15;
/// The bytes of `places` that the reach may take.
const MOST_PLACES: usize = if cfg!(test) { 1 << 12 } else { 1 << 21 };
/// The least room after the reach. It is no multiple of a page, so that the bands share no cache set.
const ROOM: usize = if cfg!(test) { 300 } else { 16_704 };

#[derive(Default)]
pub(super) struct History {
    mask: Mask,
    /// How far back it must go.
    reach: usize,
    /// Its first `length` are in use.
    ranks: Vec<u16>,
    length: usize,
    /// For each band of 16 ranks, a list as long as `ranks`: the place of each in that band, if any.
    places: Vec<u8>,
    next_heap: usize,
    /// No rank is above this, unless it is below 32.
    top: usize,
}

impl History {
    /// The furthest that it can go back, if no rank is above `last_rank`.
    pub(super) fn longest_reach(last_rank: usize) -> usize {
        (MOST_PLACES / band_count(last_rank)).max(4 * super::UNIT)
    }

    pub(super) fn bytes(last_rank: usize, reach: usize) -> usize {
        (band_count(last_rank) + 2) * (2 * reach.min(Self::longest_reach(last_rank)) + ROOM)
    }

    /// Makes it end where `cells` do. What it holds of `cells[..trusted]` is still right.
    pub(super) fn follow(
        &mut self,
        mask: Mask,
        (last_rank, reach): (usize, usize),
        cells: &[u16],
        trusted: usize,
    ) {
        let (needed, trusted) = (cells.len() - reach, trusted.min(self.next_heap));
        let dropped = self.next_heap - trusted;
        let is_usable = self.mask == mask
            && self.places.len() == band_count(last_rank) * self.ranks.len()
            && self.ranks.len() >= reach + reach / 4 + ROOM / 2
            && trusted >= needed
            && self.length >= dropped + trusted - needed;
        self.reach = reach;
        if is_usable {
            self.truncate(self.length - dropped);
            self.next_heap = trusted;
        } else {
            reset(&mut self.ranks, 2 * reach + ROOM, 0);
            reset(&mut self.places, band_count(last_rank) * self.ranks.len(), NO_PLACE);
            (self.mask, self.length, self.next_heap, self.top) = (mask, 0, needed, 0);
        }
        for rank in ranks_of(mask, cells, self.next_heap..cells.len()) {
            self.make_room(1);
            self.push(rank);
        }
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.next_heap = self.next_heap.saturating_sub(count);
    }

    pub(super) fn mask(&self) -> Mask {
        self.mask
    }

    pub(super) fn next_heap(&self) -> usize {
        self.next_heap
    }

    #[inline(always)]
    pub(super) fn ranks(&self) -> &[u16] {
        &self.ranks[..self.length]
    }

    /// Where the places have the heap `distance` before the next one, in `band`.
    pub(super) fn offset(&self, band: usize, distance: usize) -> usize {
        band * self.ranks.len() + self.reach - distance
    }

    #[inline(always)]
    pub(super) fn places_from(&self, band: usize) -> &[u8] {
        &self.places[band * self.ranks.len() + self.length - self.reach..]
    }

    #[inline(always)]
    pub(super) fn bands_in_use(&self) -> usize {
        band_count(self.top.max(31))
    }

    #[inline(always)]
    pub(super) fn make_room(&mut self, count: usize) {
        if self.length + count > self.ranks.len() {
            self.slide();
        }
    }

    fn push(&mut self, rank: u16) {
        self.ranks[self.length] = rank;
        if rank != NO_RANK {
            self.top = self.top.max(rank.into());
            self.places[usize::from(rank / 16) * self.ranks.len() + self.length] = rank as u8 % 16;
        }
        (self.length, self.next_heap) = (self.length + 1, self.next_heap + 1);
    }

    #[inline(always)]
    pub(super) fn push_all(&mut self, ranks: [usize; 8]) {
        let (at, stride) = (self.length, self.ranks.len());
        self.ranks[at..][..8].copy_from_slice(&ranks.map(|rank| rank as u16));
        let places = &mut self.places[at..];
        for lane in 0..8 {
            places[ranks[lane] / 16 * stride + lane] = ranks[lane] as u8 % 16;
            self.top = self.top.max(ranks[lane]);
        }
        (self.length, self.next_heap) = (at + 8, self.next_heap + 8);
    }

    /// The ranks, followed by `more` that are not pushed yet.
    pub(super) fn ranks_and(&mut self, more: &[usize]) -> &[u16] {
        let ranks = &mut self.ranks[..self.length + more.len()];
        ranks[self.length..].iter_mut().zip(more).for_each(|(own, &rank)| *own = rank as u16);
        ranks
    }

    /// Adds eight heaps, whose ranks are the bytes of `ranks` and are below 32.
    #[inline(always)]
    pub(super) fn push_low(&mut self, ranks: u64) {
        const HIGH: u64 = u64::from_le_bytes([16; 8]);
        let (at, stride) = (self.length, self.ranks.len());
        self.ranks[at..][..8].copy_from_slice(&ranks.to_le_bytes().map(u16::from));
        let places = &mut self.places[at..][..stride + 8];
        let other_band = (ranks & HIGH) << 3;
        places[..8].copy_from_slice(&(ranks | other_band).to_le_bytes());
        places[stride..].copy_from_slice(&((ranks | other_band) ^ HIGH ^ HIGH << 3).to_le_bytes());
        (self.length, self.next_heap) = (at + 8, self.next_heap + 8);
    }

    fn slide(&mut self) {
        let kept = self.length - self.reach..self.length;
        self.places.chunks_mut(self.ranks.len()).for_each(|band| band.copy_within(kept.clone(), 0));
        self.ranks.copy_within(kept, 0);
        self.truncate(self.reach);
    }

    fn truncate(&mut self, length: usize) {
        for band in self.places.chunks_mut(self.ranks.len()) {
            band[length..self.length].fill(NO_PLACE);
        }
        self.length = length;
    }
}

/// Keeps the pages that `list` has, as a new one costs a fault.
fn reset<T: Copy>(list: &mut Vec<T>, length: usize, item: T) {
    list.clear();
    list.shrink_to(length);
    list.reserve_exact(length);
    list.resize(length, item);
}

fn band_count(last_rank: usize) -> usize {
    last_rank / 16 + 1
}

/// The ranks of `heaps`, with [`NO_RANK`] for the rare ones. Its loop has no branch, and so is vectorised.
#[inline(always)]
pub(super) fn ranks_of(
    mask: Mask,
    cells: &[u16],
    heaps: Range<usize>,
) -> impl Iterator<Item = u16> {
    let first = heaps.start;
    cells[heaps].iter().enumerate().map(move |(at, &value)| {
        if mask.is_common_in_lanes(first + at, value) { mask.rank(value) } else { NO_RANK }
    })
}
