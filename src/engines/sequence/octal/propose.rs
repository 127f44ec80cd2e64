//! Proposes values on the assumption that no rare heap comes: each heap gets the least common
//! value that none of its options has. `verify` then proves or corrects that.
//!
//! Values are handled by rank. The options from far back are gathered for many heaps at once, in
//! *bands* of 16 ranks. Those from nearby are pushed forward from each heap, in *words* of 32 ranks.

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
    /// Whether no source at distance 1 changes a rank.
    has_plain_step: bool,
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
            } else {
                sources.push(Source { distance: distance as u32, rank });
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
            self.rows = vec![vec![[u32::MAX; NEAR + GROUP]; last_rank + 1]; words];
            for (source, rank) in itertools::iproduct!(&near, 0..=last_rank) {
                let option = rank ^ usize::from(source.rank);
                if let Some(rows) = self.rows.get_mut(option / 32) {
                    rows[rank][source.distance as usize] &= !(1 << (option % 32));
                }
            }
        }
        self.has_plain_step = near.iter().all(|source| source.distance > 1 || source.rank == 0);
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
                for at in 0..BLOCK {
                    let byte = |bytes: &[Bytes; 4]| u32::from(bytes[block][at]);
                    missing[at] &= !(byte(a) | byte(b) << 8 | byte(c) << 16 | byte(d) << 24);
                }
            }
            for group in block * BLOCK / GROUP..(block + 1) * BLOCK / GROUP {
                let beyond = (remote, &mut *seen);
                match self.has_plain_step {
                    true => self.finish_group::<true>(history, missing, group, beyond),
                    false => self.finish_group::<false>(history, missing, group, beyond),
                }
            }
        }
        for missing in missing {
            missing.copy_within(LONG.., 0);
            missing[NEAR..].fill(u32::MAX);
        }
    }

    /// This is the chain that sets the pace of a sparse code. Where the step from one heap to the
    /// next is `PLAIN`, and so leaves the rank as it is, that link needs no load.
    #[inline(always)]
    fn finish_group<const PLAIN: bool>(
        &self,
        history: &mut History,
        missing: &mut [Missing],
        group: usize,
        (remote, seen): (Remote, &mut Vec<bool>),
    ) {
        let (start, known) = (group * GROUP, 16 * self.bands);
        let low_rows: &[Row; 32] = &self.rows[0].as_chunks().0[0];
        let step = (!low_rows[0][1] & 1).wrapping_neg();
        let low_ranks = if known > 16 { u32::MAX } else { 0xFFFF };
        let mut first: [u32; GROUP] = missing[0].as_chunks().0[group];
        let mut later: [u32; NEAR] = missing[0][start + GROUP..].as_chunks().0[0];
        let (mut ranks, mut low_bytes) = ([0; GROUP], 0);
        // The compiler would not unroll a loop, and the lanes must stay in registers.
        macro_rules! lanes {
            ($($lane:literal)*) => {$({
                let own = first[$lane];
                let (row, lowest) = if own & low_ranks != 0 {
                    let rank = own.trailing_zeros() % 32;
                    ranks[$lane] = rank as u16;
                    low_bytes |= u64::from(rank) << (8 * $lane);
                    (&low_rows[rank as usize], own & own.wrapping_neg())
                } else {
                    let mut rank = self.later_rank(missing, start, &ranks, $lane);
                    if rank >= known {
                        rank = self.rank_beyond_bands(history, &ranks[..$lane], remote, start, seen);
                    }
                    ranks[$lane] = rank as u16;
                    low_bytes |= u64::from(history.place_early(rank, $lane)) << (8 * $lane);
                    (&self.rows[0][rank], 1u32.unbounded_shl(rank as u32))
                };
                for lane in $lane + 1..GROUP {
                    let is_plain = PLAIN && lane == $lane + 1;
                    first[lane] &= if is_plain { !(lowest & step) } else { row[lane - $lane] };
                }
                for at in 0..NEAR {
                    later[at] &= row[GROUP - $lane + at];
                }
            })*};
        }
        lanes!(0 1 2 3 4 5 6 7);
        missing[0][start + GROUP..][..NEAR].copy_from_slice(&later);
        history.push_group(ranks, low_bytes);
        for word in 1..missing.len() {
            let (later, rows) = (&mut missing[word][start + GROUP..][..NEAR], &self.rows[word]);
            let mut own: [u32; NEAR] = later.as_chunks().0[0];
            for lane in 0..GROUP {
                let row = &rows[usize::from(ranks[lane])];
                for at in 0..NEAR {
                    own[at] &= row[GROUP - lane + at];
                }
            }
            later.copy_from_slice(&own);
        }
    }

    /// The least rank past the first word that the heap in `lane` of a group seems to lack.
    #[inline(always)]
    fn later_rank(
        &self,
        missing: &[Missing],
        start: usize,
        ranks: &[u16; GROUP],
        lane: usize,
    ) -> usize {
        for word in 1..missing.len() {
            let rows = &self.rows[word];
            let mut own = missing[word][start + lane];
            for earlier in 0..lane {
                own &= rows[usize::from(ranks[earlier])][lane - earlier];
            }
            if own != 0 {
                return 32 * word + own.trailing_zeros() as usize;
            }
        }
        usize::MAX
    }

    #[cold]
    #[inline(never)]
    fn rank_beyond_bands(
        &self,
        history: &mut History,
        earlier: &[u16],
        remote: Remote,
        start: usize,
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
