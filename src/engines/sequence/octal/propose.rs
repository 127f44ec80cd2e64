//! Proposes values on the assumption that no rare heap comes: each heap gets the least common
//! value that none of its options has. `verify` then proves or corrects that.
//!
//! Options are kept as bits by rank, in *planes* of 32 ranks, with one heap to each vector lane.

use super::Survey;
use super::kernel::Kernel;
use super::mask::Mask;

/// Heaps that are finished one after another, in registers.
const GROUP: usize = 8;
/// Heaps that share one pass over the far sources.
const BLOCK: usize = 16;
/// Sources this far back, or further, were stored long enough ago to be read at full speed.
const FAR: usize = 32;
/// The most ranks kept behind the present heap. Sources beyond are read from the table.
const WINDOW: usize = if cfg!(test) { 1 << 12 } else { 1 << 22 };
/// The rank of a rare heap, or of one not yet reached. No XOR with a rank brings it into a plane.
const NO_RANK: u32 = 1 << 31;
pub(super) const MAX_PLANES: usize = 8;

/// A common option of every heap: `rank` XOR the rank of the heap `distance` before it.
#[derive(Clone, Copy)]
struct Source {
    distance: usize,
    rank: u32,
}

#[derive(Default)]
pub(super) struct Proposer {
    mask: Mask,
    planes: usize,
    /// Furthest first, and parted at `WINDOW` and `FAR`.
    sources: Vec<Source>,
    windowed: usize,
    near: usize,
    /// For each rank and plane, the options that a heap of that rank gives the next few heaps.
    gifts: Vec<[u32; GROUP]>,
    /// For each rank, its common value at an even heap and at an odd one.
    values: Vec<[u16; 2]>,
    /// The ranks of the heaps from `first` on.
    ranks: Vec<u32>,
    first: usize,
}

impl Proposer {
    /// Gets ready to go on from `cells`, which must end further than any move's reach after their
    /// last rare heap. What it holds of `cells[..trusted]` is still right.
    pub(super) fn prepare(&mut self, survey: &Survey, planes: usize, cells: &[u16], trusted: usize) {
        let Survey { mask, shape, rares, .. } = survey;
        let singles = shape.singles.iter().filter(|&&take| mask.keeps_class(take));
        self.sources.clear();
        self.sources.extend(singles.map(|&distance| Source { distance, rank: 0 }));
        for split in &shape.splits {
            let source = |rare: &super::Rare| Source { distance: rare.heap + split.take, rank: mask.rank(rare.value) };
            self.sources.extend(rares.iter().map(source));
        }
        self.sources.sort_by_key(|source| std::cmp::Reverse((source.distance, source.rank)));
        self.sources.dedup_by_key(|source| (source.distance, source.rank));
        self.windowed = self.sources.partition_point(|source| source.distance > WINDOW);
        self.near = self.sources.partition_point(|source| source.distance >= FAR);
        self.planes = planes;

        // One rank past the bound has a row too: the proposal stops being trusted there.
        let ranks = 0..=(survey.bound as u32 / 2).max(32 * planes as u32);
        self.values = ranks.clone().map(|rank| [0, 1].map(|heap| mask.common_value(heap, rank))).collect();
        self.gifts = vec![[0; GROUP]; self.values.len() * planes];
        for source in self.sources.iter().filter(|source| source.distance < GROUP) {
            for (rank, option) in ranks.clone().map(|rank| (rank as usize, (rank ^ source.rank) as usize)) {
                if option / 32 < planes {
                    self.gifts[rank * planes + option / 32][source.distance] |= 1 << (option % 32);
                }
            }
        }

        let needed = cells.len() - self.reach();
        if self.mask != *mask || !(self.first..=self.first + self.ranks.len()).contains(&needed) || trusted < needed {
            (self.mask, self.first) = (*mask, needed);
            self.ranks.clear();
        }
        self.ranks.truncate(trusted.saturating_sub(self.first));
        let missing = self.first + self.ranks.len()..cells.len();
        self.ranks.extend(missing.map(|heap| rank_at(*mask, cells, heap)));
    }

    fn reach(&self) -> usize {
        self.sources.get(self.windowed).map_or(0, |source| source.distance)
    }

    /// Proposes the next `out.len()` values, a multiple of `BLOCK`. `cells` must come to within
    /// `WINDOW` of the last of them.
    pub(super) fn propose(&mut self, cells: &[u16], out: &mut [u16], kernel: Kernel) {
        let spare = self.ranks.len() - self.reach();
        if spare > self.reach() {
            self.ranks.drain(..spare);
            self.first += spare;
        }
        match self.planes {
            1 => kernel.run(#[inline(always)] || self.propose_in::<1>(cells, out)),
            2 => kernel.run(#[inline(always)] || self.propose_in::<2>(cells, out)),
            3 => kernel.run(#[inline(always)] || self.propose_in::<3>(cells, out)),
            4 => kernel.run(#[inline(always)] || self.propose_in::<4>(cells, out)),
            6 => kernel.run(#[inline(always)] || self.propose_in::<6>(cells, out)),
            _ => kernel.run(#[inline(always)] || self.propose_in::<MAX_PLANES>(cells, out)),
        }
    }

    /// The number of planes that makes heaps like `recent` cheapest, unless none is worth it.
    pub(super) fn planes_for(mask: Mask, recent: &[u16]) -> Option<usize> {
        // A plane costs about a twelfth of what a heap beyond the planes does.
        let beyond = |planes: usize| recent.iter().filter(|&&value| mask.rank(value) >= 32 * planes as u32).count();
        let costs = [1, 2, 3, 4, 6, MAX_PLANES].map(|planes| (planes * recent.len() + 14 * beyond(planes), planes));
        costs.into_iter().min().filter(|&(cost, _)| cost < 12 * recent.len()).map(|(_, planes)| planes)
    }

    #[inline(always)]
    fn propose_in<const PLANES: usize>(&mut self, cells: &[u16], out: &mut [u16]) {
        let start = self.ranks.len();
        self.ranks.resize(start + out.len(), NO_RANK);
        for block in (start..self.ranks.len()).step_by(BLOCK) {
            let mut far = [[0; BLOCK]; PLANES];
            for source in &self.sources[..self.windowed] {
                let ranks = std::array::from_fn(|lane| rank_at(self.mask, cells, self.first + block + lane - source.distance));
                add_options(&mut far, &ranks, source.rank);
            }
            gather(&mut far, &self.ranks, block, &self.sources[self.windowed..self.near]);
            for half in [0, GROUP] {
                let mut options: [[u32; GROUP]; PLANES] =
                    std::array::from_fn(|plane| std::array::from_fn(|lane| far[plane][half + lane]));
                gather(&mut options, &self.ranks, block + half, &self.sources[self.near..]);
                self.finish_group(options, block + half, cells);
            }
        }
        let parity = self.first + start;
        for (at, (value, &rank)) in out.iter_mut().zip(&self.ranks[start..]).enumerate() {
            *value = self.values[rank as usize][(parity + at) % 2];
        }
    }

    #[inline(always)]
    fn finish_group<const PLANES: usize>(&mut self, mut options: [[u32; GROUP]; PLANES], at: usize, cells: &[u16]) {
        let gifts = self.gifts.as_chunks::<PLANES>().0;
        for lane in 0..GROUP {
            let mut rank = 32 * PLANES as u32;
            for plane in (0..PLANES).rev() {
                let ones = options[plane][lane].trailing_ones();
                rank = std::hint::select_unpredictable(ones < 32, 32 * plane as u32 + ones, rank);
            }
            if rank == 32 * PLANES as u32 {
                rank = self.rank_beyond_planes(at + lane, cells);
            }
            self.ranks[at + lane] = rank;
            let gift = &gifts[rank as usize];
            for plane in 0..PLANES {
                for later in lane + 1..GROUP {
                    options[plane][later] |= gift[plane][later - lane];
                }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn rank_beyond_planes(&self, at: usize, cells: &[u16]) -> u32 {
        let last = self.values.len() - 1;
        let mut seen = vec![false; last + 1];
        let mut mark = |rank: u32, source: &Source| seen[((rank ^ source.rank) as usize).min(last)] = true;
        let (remote, windowed) = self.sources.split_at(self.windowed);
        remote.iter().for_each(|source| mark(rank_at(self.mask, cells, self.first + at - source.distance), source));
        windowed.iter().for_each(|source| mark(self.ranks[at - source.distance], source));
        seen[..last].iter().take_while(|&&seen| seen).count() as u32
    }
}

#[inline(always)]
fn rank_at(mask: Mask, cells: &[u16], heap: usize) -> u32 {
    if mask.is_common(heap, cells[heap]) { mask.rank(cells[heap]) } else { NO_RANK }
}

/// Adds the options that `sources` give the heaps from `at`.
#[inline(always)]
fn gather<const LANES: usize, const PLANES: usize>(
    options: &mut [[u32; LANES]; PLANES],
    ranks: &[u32],
    at: usize,
    sources: &[Source],
) {
    let ranks = &ranks[..at + LANES];
    for source in sources {
        let Some(earlier) = ranks.get(at.wrapping_sub(source.distance)..).and_then(<[u32]>::first_chunk) else {
            unreachable!("the window covers every source");
        };
        add_options(options, earlier, source.rank);
    }
}

#[inline(always)]
fn add_options<const LANES: usize, const PLANES: usize>(options: &mut [[u32; LANES]; PLANES], ranks: &[u32; LANES], with: u32) {
    for (plane, options) in options.iter_mut().enumerate() {
        for (options, rank) in options.iter_mut().zip(ranks) {
            *options |= 1u32.unbounded_shl(rank ^ with ^ (32 * plane as u32));
        }
    }
}
