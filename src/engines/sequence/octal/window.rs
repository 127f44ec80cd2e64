//! Goes on with a table whose middle has been dropped.
//!
//! The first values, the *head*, are followed at once by the latest ones. A split whose smaller heap
//! is in the head then has its larger heap where the whole table would have it, counted from the
//! end. So the proposer and the verifier work as ever, provided that they look no deeper.

use super::ahead::Ahead;
use super::{Kernel, MAX_BOUND, Proposer, Recurrence, Survey};
use crate::engines::sequence::workers::{Spend, Workers};
use crate::error::Result;
use crate::schedule::Budget;

pub(in super::super) struct Window {
    cells: Vec<u16>,
    /// The heaps that are left out after the head. They are even, so an index has its heap's parity.
    skipped: u64,
    /// The largest smaller heap of a witness, which is even.
    depth: usize,
    ahead: Ahead,
    workers: Workers,
}

impl Window {
    /// The lengths of the head and of the latest values that a window of `depth` starts from.
    pub(in super::super) fn lengths(recurrence: &Recurrence, depth: usize) -> (usize, usize) {
        (depth + 2, depth + recurrence.survey.shape.reach.next_multiple_of(2) + 2 * super::UNIT)
    }

    /// `cells` has the head and then the latest values before heap `end`, which is even. `depth`
    /// must be at least the recurrence's order.
    pub(in super::super) fn new(cells: Vec<u16>, depth: usize, end: u64) -> Self {
        let skipped = end - cells.len() as u64;
        Self { cells, skipped, depth, ahead: Ahead::default(), workers: Workers::default() }
    }

    /// The first heap that is not proved.
    pub(in super::super) fn end(&self) -> u64 {
        self.skipped + self.cells.len() as u64
    }

    /// The `count` values before `heap`. They must be among the latest.
    pub(in super::super) fn before(&self, heap: u64, count: usize) -> &[u16] {
        let end = (heap - self.skipped) as usize;
        &self.cells[end - count..end]
    }

    /// Drops all that is not needed to go on from `heap`.
    pub(in super::super) fn slide(&mut self, recurrence: &Recurrence, heap: u64) {
        let (head, kept) = Self::lengths(recurrence, self.depth);
        let count = ((heap - self.skipped) as usize).saturating_sub(head + kept) / 2 * 2;
        self.cells.drain(head..head + count);
        self.ahead.skip(count);
        self.skipped += count as u64;
    }

    /// How many values it holds.
    pub(in super::super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Proves the values below heap `end`. Returns false if it has stopped at a heap that has no
    /// witness within the depth. That heap may be rare, or may have a deeper one.
    pub(in super::super) fn extend(
        &mut self,
        recurrence: &mut Recurrence,
        end: u64,
        budget: &mut Budget,
    ) -> Result<bool> {
        let Self { cells, ahead, workers, .. } = self;
        let (Recurrence { survey, kernel }, length) = (recurrence, (end - self.skipped) as usize);
        survey.depth = self.depth;
        workers.run(true, budget, |threads, spend: Spend| {
            while cells.len() < length && survey.bound < MAX_BOUND {
                let bands = Proposer::bands_for(survey, cells).count;
                ahead.run((survey, bands), cells, length, (*kernel, threads), spend)?;
                if cells.len() < length {
                    let Some(value) = settle(survey, cells, *kernel) else { break };
                    survey.record(cells.len(), value);
                    cells.push(value);
                }
            }
            Ok(())
        })?;
        Ok(cells.len() >= length)
    }
}

/// The value of the heap after `cells`, if it is common or widens the bound, and that can be proved.
fn settle(survey: &Survey, cells: &[u16], kernel: Kernel) -> Option<u16> {
    let (heap, mut seen) = (cells.len(), vec![false; survey.bound]);
    let splits = itertools::iproduct!(&survey.rares, &survey.shape.splits)
        .map(|(rare, split)| cells[heap - split.take - rare.heap] ^ rare.value);
    for value in splits.chain(survey.shape.unsplit_options(cells, heap)) {
        seen[usize::from(value)] = true;
    }
    kernel.run(
        #[inline(always)]
        |_| {
            for value in (0..survey.bound as u16).filter(|&value| !seen[usize::from(value)]) {
                if survey.mask.is_common(heap, value) {
                    return Some(value);
                }
                survey.find_witness(cells, heap, value)?;
            }
            Some(survey.bound as u16)
        },
    )
}
