//! Proposes values on the assumption that no rare heap comes: each heap gets the least common
//! value that none of its options has. `verify` then proves or corrects that.

use super::history::{History, ranks_of};
use super::plan::{LONG, Plan, Remote, Row, Source};
use super::{Kernel, Survey};

const MAX_BANDS: usize = 24;
/// The ranks that may be copied from the table for one proposal.
const MAX_REMOTE: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Proposer {
    history: History,
    plan: Plan,
    /// The sources that lie before the history, and the ranks that each gives the next proposal.
    remote_sources: Vec<(usize, u16)>,
    remote: Vec<u16>,
}

/// A heap beyond the bands costs as much as this many of them.
const BEYOND: usize = 36;

/// How many bands a proposal has, and what a heap then costs, as a number of bands.
pub(super) struct Bands {
    pub(super) count: usize,
    pub(super) cost: usize,
}

impl Bands {
    /// Whether they beat marking each option.
    pub(super) fn is_fit(&self) -> bool {
        self.cost < BEYOND
    }
}

impl Proposer {
    /// The bands that make heaps like the last of `cells` cheapest.
    pub(super) fn bands_for(survey: &Survey, cells: &[u16]) -> Bands {
        let recent = &cells[cells.len().saturating_sub(2048)..];
        let mut counts = [0; MAX_BANDS + 1];
        for &value in recent {
            counts[usize::from(survey.mask.rank(value) / 16).min(MAX_BANDS)] += 1;
        }
        let cost = |bands| bands * recent.len() + BEYOND * counts[bands..].iter().sum::<usize>();
        let count = (1..=MAX_BANDS).min_by_key(|&bands| cost(bands)).unwrap_or(1);
        Bands { count, cost: cost(count) / recent.len().max(1) }
    }

    /// What a heap takes, in reads of one band for one source.
    pub(super) fn effort(survey: &Survey, bands: &Bands, kernel: Kernel) -> usize {
        const REMOTE: usize = 100;
        let reach = History::longest_reach(survey.bound / 2);
        let remote = survey.rares.len() - survey.rares.partition_point(|rare| rare.heap < reach);
        let each = bands.cost * kernel.lookup_cost();
        survey
            .rares
            .len()
            .saturating_mul(each)
            .saturating_add(remote.saturating_mul(REMOTE))
            .saturating_mul(survey.shape.splits.len())
    }

    /// The memory that it takes, if no rare heap comes.
    pub(super) fn most_bytes(survey: &Survey) -> u64 {
        let (last_rank, sources) = (survey.bound.max(64) / 2, survey.rare_splits());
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
            self.remote.extend(ranks_of(mask, cells, heaps).map(|rank| rank ^ with));
        }
    }

    /// Proposes the next `out.len()` values, a multiple of 128.
    pub(super) fn propose(&mut self, out: &mut [u16], kernel: Kernel) {
        let Self { history, plan, remote, .. } = self;
        let (mask, first, length) = (history.mask(), history.next_heap(), out.len());
        let mut work = plan.start_after(history.ranks());
        kernel.run(
            #[inline(always)]
            |kernel| {
                for (index, ranks) in out.as_chunks_mut::<LONG>().0.iter_mut().enumerate() {
                    let remote = Remote { ranks: remote, start: index * LONG, length };
                    history.make_room(LONG);
                    plan.propose_long(history, &mut work, remote, kernel);
                    ranks.copy_from_slice(&history.ranks()[history.ranks().len() - LONG..]);
                }
                mask.turn_into_values(first, out);
            },
        );
    }
}
