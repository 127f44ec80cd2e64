//! Proposes values on the assumption that no rare heap comes: each heap gets the least common
//! value that none of its options has. `verify` then proves or corrects that.
//!
//! Values are handled by rank. The options from far back are gathered for many heaps at once, in
//! *bands* of 16 ranks. Those from nearby are pushed forward from each heap, in *words* of 32 ranks.

use std::ops::Range;

use super::history::{History, NO_RANK, rank_at};
use super::{Kernel, Survey};
use crate::engines::kernel::{Bytes, Reads};

/// Heaps that are finished one after another, in registers.
const GROUP: usize = 8;
/// Heaps that share a pass over the sources from [`NEAR`] on, and over those from [`FAR`] on.
const BLOCK: usize = 32;
const LONG: usize = 4 * BLOCK;
/// A little more than a block, so that what a pass reads has had time to be stored.
const NEAR: usize = BLOCK + GROUP;
const FAR: usize = LONG + BLOCK;
const MAX_BANDS: usize = 24;
/// With up to this many bands, most groups have all their ranks in the first word.
const MOSTLY_LOW: usize = 4;
/// The ranks that may be copied from the table for one proposal.
const MAX_REMOTE: usize = 1 << 22;

/// A common option of every heap: `rank` XOR the rank of the heap `distance` before it.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    distance: u32,
    rank: u16,
}

/// By distance, the ranks of one word that a heap does not give as options.
type Row = [u32; NEAR + GROUP];
/// By heap, the ranks of one word that are not known to be options.
type Missing = [u32; LONG + NEAR];

#[derive(Default)]
pub(super) struct Proposer {
    history: History,
    plan: Plan,
    /// The sources that lie before the history, and the ranks that each gives the next proposal.
    remote_sources: Vec<(usize, u16)>,
    remote: Vec<u16>,
}

#[derive(Default)]
struct Plan {
    bands: usize,
    /// No heap gets a higher rank. One that gets this has widened the bound, and is not trusted.
    last_rank: usize,
    sources: Vec<Source>,
    /// For each band, the sources from [`FAR`] on, and the others from [`NEAR`] on.
    reads: Vec<[Reads; 2]>,
    near: Vec<Source>,
    /// By word, and then by rank.
    rows: Vec<Vec<Row>>,
    chain: Chain,
}

/// How a heap's rank bears on the next few. A load from a [`Row`] is slow, and each heap waits for
/// those that reach it, so none is made for a distance at which there is no need.
#[derive(Clone, Copy, Default)]
struct Chain {
    /// Whether the next heap has this one's rank as an option.
    steps: bool,
    /// No other source is nearer than this.
    gap: usize,
}

/// A loop over the lanes of a group, unrolled so that they stay in registers.
macro_rules! each_lane {
    (|$lane:ident| $body:block) => {
        each_lane!($lane, $body, 0 1 2 3 4 5 6 7)
    };
    ($lane:ident, $body:block, $($index:literal)*) => {$({
        const $lane: usize = $index;
        $body
    })*};
}

impl Proposer {
    /// The number of bands that makes heaps like the last of `cells` cheapest, and whether that
    /// beats marking each option.
    pub(super) fn bands_for(survey: &Survey, cells: &[u16]) -> (usize, bool) {
        let recent = &cells[cells.len().saturating_sub(2048)..];
        // A heap beyond the bands costs as much as this many of them.
        const BEYOND: usize = 36;
        let mut counts = [0; MAX_BANDS + 1];
        for &value in recent {
            counts[usize::from(survey.mask.rank(value) / 16).min(MAX_BANDS)] += 1;
        }
        let cost = |bands| bands * recent.len() + BEYOND * counts[bands..].iter().sum::<usize>();
        let bands = (1..=MAX_BANDS).min_by_key(|&bands| cost(bands)).unwrap_or(1);
        (bands, cost(bands) < BEYOND * recent.len())
    }

    /// The memory that it takes, if no rare heap comes.
    pub(super) fn most_bytes(survey: &Survey) -> u64 {
        let (last_rank, sources) =
            (survey.bound.max(64) / 2, survey.rares.len() * survey.shape.splits.len());
        let bands = MAX_BANDS.min(last_rank / 16);
        let remote =
            if survey.order() > History::longest_reach(last_rank) { 2 * MAX_REMOTE } else { 0 };
        let plan = bands * (32 * sources + last_rank * size_of::<Row>() / 2);
        (History::bytes(last_rank, survey.order()) + remote + plan) as u64
    }

    /// Gets ready to go on from `cells`, which must end further than any move's reach after their
    /// last rare heap. What it holds of `cells[..trusted]` is still right.
    pub(super) fn prepare(&mut self, survey: &Survey, bands: usize, cells: &[u16], trusted: usize) {
        let Survey { mask, shape, rares, .. } = survey;
        let last_rank = (survey.bound / 2).max(16 * bands.next_power_of_two()).max(32);
        let singles = shape.singles.iter().filter(|&&take| mask.keeps_class(take));
        let splits = rares.iter().flat_map(|rare| {
            shape.splits.iter().map(|split| (rare.heap + split.take, mask.rank(rare.value)))
        });
        let (mut sources, mut reach) = (Vec::new(), 0);
        self.remote_sources.clear();
        for (distance, rank) in singles.map(|&take| (take, 0)).chain(splits) {
            if distance > History::longest_reach(last_rank) {
                self.remote_sources.push((distance, rank));
                continue;
            }
            // Neighbouring rare heaps of one value give the same source by different digits.
            let source = Source { distance: distance as u32, rank };
            if !sources.iter().rev().take(8).any(|&other| other == source) {
                sources.push(source);
                reach = reach.max(distance);
            }
        }
        self.history.follow(*mask, (last_rank, reach), cells, trusted);
        self.plan.renew(sources, bands, last_rank, &self.history);
    }

    /// The table has lost `count` values before those that are needed, an even number.
    pub(super) fn skip(&mut self, count: usize) {
        self.history.skip(count);
    }

    /// The longest proposal that the remote sources allow.
    pub(super) fn longest(&self) -> usize {
        match self.remote_sources.len() {
            0 => usize::MAX,
            count => (MAX_REMOTE / count).min(History::longest_reach(self.plan.last_rank) / 4),
        }
    }

    /// Copies from the table what a proposal of `length` needs of it, so that the table is free to
    /// grow meanwhile. `cells` may lack the proposal before.
    pub(super) fn fetch(&mut self, cells: &[u16], length: usize) {
        let (start, mask) = (self.history.next_heap(), self.history.mask());
        self.remote.clear();
        for &(distance, with) in &self.remote_sources {
            let heaps = start - distance..start - distance + length;
            self.remote.extend(heaps.map(|heap| rank_at(mask, cells, heap) ^ with));
        }
    }

    /// Proposes the next `out.len()` values, a multiple of 128.
    pub(super) fn propose(&mut self, out: &mut [u16], kernel: Kernel) {
        let Self { history, plan, remote, .. } = self;
        let (mask, first, length) = (history.mask(), history.next_heap(), out.len());
        let mut missing = plan.missing_after(history.ranks());
        let mut bands = vec![[[[0; 32]; 4]; 2]; 2 * missing.len()];
        let mut seen = Vec::new();
        kernel.run(
            #[inline(always)]
            |kernel| {
                for (index, ranks) in out.as_chunks_mut::<LONG>().0.iter_mut().enumerate() {
                    let remote = Remote { ranks: remote, start: index * LONG, length };
                    remote.clear_options(&mut missing);
                    history.make_room(LONG);
                    plan.propose_long(
                        history,
                        (&mut missing, &mut bands, &mut seen),
                        remote,
                        kernel,
                    );
                    ranks.copy_from_slice(&history.ranks()[history.ranks().len() - LONG..]);
                }
                mask.turn_into_values(first, out);
            },
        );
    }
}

/// The options that the remote sources give the heaps from `start` on, in a proposal of `length`.
#[derive(Clone, Copy)]
struct Remote<'a> {
    ranks: &'a [u16],
    start: usize,
    length: usize,
}

impl Remote<'_> {
    #[inline(always)]
    fn clear_options(self, missing: &mut [Missing]) {
        for ranks in self.ranks.chunks(self.length) {
            let ranks = &ranks[self.start..][..LONG];
            for (word, missing) in (0..).zip(&mut *missing) {
                for at in 0..LONG {
                    missing[at] &= !1u32.unbounded_shl(u32::from(ranks[at]) ^ (32 * word));
                }
            }
        }
    }
}

impl Plan {
    fn renew(&mut self, sources: Vec<Source>, bands: usize, last_rank: usize, history: &History) {
        self.reads.resize(bands, Default::default());
        for (band, reads) in self.reads.iter_mut().enumerate() {
            reads.iter_mut().for_each(Reads::clear);
            // The nearest go last, as they may have to wait for what was just stored.
            for &Source { distance, rank } in sources.iter().rev() {
                let (distance, band) = (distance as usize, band ^ usize::from(rank / 16));
                if distance >= NEAR {
                    let offset = history.offset(band, distance) as u32;
                    reads[usize::from(distance < FAR)].push(offset, rank as u8 % 16);
                }
            }
        }
        let near: Vec<Source> =
            sources.iter().copied().filter(|source| (source.distance as usize) < NEAR).collect();
        let words = bands.div_ceil(2);
        if near != self.near || last_rank != self.last_rank || words != self.rows.len() {
            self.rows = vec![vec![[u32::MAX; _]; last_rank + 1]; words];
            for (source, rank) in itertools::iproduct!(&near, 0..=last_rank) {
                let option = rank ^ usize::from(source.rank);
                if let Some(rows) = self.rows.get_mut(option / 32) {
                    rows[rank][source.distance as usize] &= !(1 << (option % 32));
                }
            }
        }
        let step = Source { distance: 1, rank: 0 };
        let others = near.iter().filter(|&&source| source != step);
        let gap = others.map(|source| source.distance as usize).min().unwrap_or(NEAR);
        self.chain = Chain { steps: near.contains(&step), gap };
        (self.sources, self.near, self.bands, self.last_rank) = (sources, near, bands, last_rank);
    }

    /// What the near sources among `ranks` leave missing for the heaps after them.
    fn missing_after(&self, ranks: &[u16]) -> Vec<Missing> {
        let mut missing = vec![[u32::MAX; LONG + NEAR]; self.bands.div_ceil(2)];
        for source in &self.near {
            for (at, rank) in ranks[ranks.len() - source.distance as usize..].iter().enumerate() {
                let option = usize::from(rank ^ source.rank);
                if let Some(missing) = missing.get_mut(option / 32) {
                    missing[at] &= !(1 << (option % 32));
                }
            }
        }
        missing
    }

    /// Adds [`LONG`] heaps to `history`.
    #[inline(always)]
    fn propose_long(
        &self,
        history: &mut History,
        (missing, bands, seen): (&mut [Missing], &mut [[[Bytes; 4]; 2]], &mut Vec<bool>),
        remote: Remote,
        kernel: Kernel,
    ) {
        for (options, [far, _]) in bands.iter_mut().zip(&self.reads) {
            *options = kernel.set_bits([[[0; 32]; 4]; 2], history.places(), far);
        }
        for block in 0..LONG / BLOCK {
            for ([low, high], [_, reads]) in bands.iter_mut().zip(&self.reads) {
                [[low[block]], [high[block]]] =
                    kernel.set_bits([[low[block]], [high[block]]], history.places(), reads);
            }
            for (missing, [[a, b], [c, d]]) in missing.iter_mut().zip(bands.as_chunks().0) {
                let missing = &mut missing.as_chunks_mut::<BLOCK>().0[block];
                let byte = |bytes: &[Bytes; 4], at: usize| u32::from(bytes[block][at]);
                if self.bands == 1 {
                    (0..BLOCK).for_each(|at| missing[at] &= !(byte(a, at) | byte(b, at) << 8));
                    continue;
                }
                for at in 0..BLOCK {
                    missing[at] &=
                        !(byte(a, at) | byte(b, at) << 8 | byte(c, at) << 16 | byte(d, at) << 24);
                }
            }
            let (mut start, end) = (block * BLOCK, (block + 1) * BLOCK);
            while start < end {
                if self.bands <= MOSTLY_LOW {
                    // Each arm is compiled for its own chain.
                    macro_rules! finish {
                        ($steps:literal, $gap:literal) => {
                            self.finish_low(
                                history,
                                missing,
                                start..end,
                                Chain { steps: $steps, gap: $gap },
                            )
                        };
                    }
                    start = match (self.chain.steps, self.chain.gap) {
                        (_, ..2) => finish!(false, 1),
                        (false, ..4) => finish!(false, 2),
                        (true, ..4) => finish!(true, 2),
                        (false, _) => finish!(false, 4),
                        (true, _) => finish!(true, 4),
                    };
                }
                if start < end {
                    self.finish_group(history, missing, start, (remote, seen));
                    start += GROUP;
                }
            }
        }
        for missing in missing {
            missing.copy_within(LONG.., 0);
            missing[NEAR..].fill(u32::MAX);
        }
    }

    /// Finishes the groups of `heaps` for as long as their ranks are in the bands and in the first
    /// word. Returns where it has stopped. This chain sets the pace of a sparse code, so it has no branch.
    #[inline(always)]
    fn finish_low(
        &self,
        history: &mut History,
        missing: &mut [Missing],
        heaps: Range<usize>,
        chain: Chain,
    ) -> usize {
        let rows: &[Row; 33] = &self.rows[0].as_chunks().0[0];
        let beyond = u64::from_le_bytes([if self.bands == 1 { !15 } else { !31 }; GROUP]);
        let mut start = heaps.start;
        while start < heaps.end {
            let window = &mut missing[0][start..start + GROUP + NEAR];
            let mut own: [u32; GROUP] = window.as_chunks().0[0];
            let mut later: [u32; NEAR] = window[GROUP..].as_chunks().0[0];
            let mut ranks = 0;
            each_lane!(|LANE| {
                let (rank, lowest) =
                    (own[LANE].trailing_zeros(), own[LANE] & own[LANE].wrapping_neg());
                let row = &rows[rank as usize];
                ranks |= u64::from(rank) << (8 * LANE);
                for lane in LANE + 1..GROUP {
                    own[lane] &= match lane - LANE {
                        distance if distance >= chain.gap => row[distance],
                        1 if chain.steps => !lowest,
                        _ => u32::MAX,
                    };
                }
                for at in 0..NEAR {
                    later[at] &= row[GROUP - LANE + at];
                }
            });
            if ranks & beyond != 0 {
                break;
            }
            window[GROUP..].copy_from_slice(&later);
            history.push_low(ranks);
            self.push_options(missing, 1, start, ranks.to_le_bytes().map(usize::from));
            start += GROUP;
        }
        start
    }

    /// Finishes the group from `start`, whatever its ranks.
    #[inline(always)]
    fn finish_group(
        &self,
        history: &mut History,
        missing: &mut [Missing],
        start: usize,
        (remote, seen): (Remote, &mut Vec<bool>),
    ) {
        let (mut ranks, low_rows) = ([0; GROUP], &self.rows[0][..]);
        let mut low: [u32; GROUP] = missing[0].as_chunks().0[start / GROUP];
        each_lane!(|LANE| {
            let mut rank = low[LANE].trailing_zeros() as usize;
            // The higher words are brought up to date only for a heap that needs them.
            for word in 1..missing.len() {
                if rank < 32 * word {
                    break;
                }
                let mut own = missing[word][start + LANE];
                for earlier in 0..LANE {
                    own &= self.rows[word][ranks[earlier]][LANE - earlier];
                }
                rank += own.trailing_zeros() as usize;
            }
            if rank >= 16 * self.bands {
                rank = self.rank_beyond_bands(history, &ranks[..LANE], (remote, start), seen);
            }
            ranks[LANE] = rank;
            for lane in LANE + 1..GROUP {
                low[lane] &= low_rows[rank][lane - LANE];
            }
        });
        history.push_all(ranks);
        self.push_options(missing, 0, start, ranks);
    }

    /// Gives the heaps after a group the options that it has for them, in the words from `first`.
    #[inline(always)]
    fn push_options(
        &self,
        missing: &mut [Missing],
        first: usize,
        start: usize,
        ranks: [usize; GROUP],
    ) {
        for word in first..missing.len() {
            let (later, rows) = (&mut missing[word][start + GROUP..][..NEAR], &self.rows[word]);
            let mut own: [u32; NEAR] = later.as_chunks().0[0];
            for lane in 0..GROUP {
                let row = &rows[ranks[lane]];
                for at in 0..NEAR {
                    own[at] &= row[GROUP - lane + at];
                }
            }
            later.copy_from_slice(&own);
        }
    }

    #[cold]
    #[inline(never)]
    fn rank_beyond_bands(
        &self,
        history: &mut History,
        earlier: &[usize],
        (remote, start): (Remote, usize),
        seen: &mut Vec<bool>,
    ) -> usize {
        let at = start + earlier.len();
        // Any XOR with a rank, or with none, is an index of this.
        seen.resize(2 * usize::from(NO_RANK), false);
        let (seen, ranks) = (&mut seen[..2 * usize::from(NO_RANK)], history.ranks_and(earlier));
        seen[..self.last_rank].fill(false);
        for source in &self.sources {
            seen[usize::from(ranks[ranks.len() - source.distance as usize] ^ source.rank)] = true;
        }
        for ranks in remote.ranks.chunks(remote.length) {
            seen[usize::from(ranks[remote.start + at])] = true;
        }
        let known = 16 * self.bands;
        known + seen[known..self.last_rank].iter().take_while(|&&seen| seen).count()
    }
}
