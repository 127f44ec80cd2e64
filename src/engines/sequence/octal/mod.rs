//! The fast engine for finite octal codes and Grundy's game. `docs/engine.md` explains it.
//!
//! Its choices of mask and method change only its speed: every value is proved before it stays.

mod ahead;
mod bands;
mod careful;
mod group;
mod history;
mod learned;
mod marker;
mod marks;
mod mask;
mod options;
mod plan;
mod propose;
mod ranks;
mod recurrence;
mod rows;
mod settler;
mod shape;
mod slices;
mod survey;
#[cfg(test)]
mod tests;
#[cfg(feature = "threads")]
mod threads;
mod verify;
mod window;

use super::workers::{Spend, Workers};
use crate::error::Result;
use crate::kernels::Kernel;
use crate::rules::Code;
use crate::schedule::Budget;
use ahead::Ahead;
use careful::Careful;
use mask::Mask;
use propose::Proposer;
pub(super) use recurrence::{Recurrence, Replay};
use shape::Shape;
use survey::{Survey, ValuedHeap};
pub(super) use verify::UNIT;
pub(super) use window::Window;

/// Values must stay below this, so that the next power of two fits 16 bits.
const MAX_BOUND: usize = 1 << 15;
/// A table shorter than this is done before threads would pay.
const THREADS_FROM: usize = 1 << 11;
/// Times the square of the bands, the heaps that the last eight rare ones must span. The more bands,
/// the less a proposal gains, and the longer it must run to pay for a failure.
const LEAST_SPAN: usize = if cfg!(test) { 32 } else { 256 };
/// With wide vectors the careful method is nearly as fast as a proposal, so the span must be longer.
const WIDE_SPANS: usize = if cfg!(test) { 1 } else { 3 };
/// The heaps that are settled at a time between two proposals.
const BRIEF: usize = 8;

pub(super) struct Octal {
    survey: Survey,
    /// The heaps that the survey covers.
    surveyed: usize,
    /// The mask is chosen again once the heaps that are not common pass this.
    next_choice: usize,
    careful_until: usize,
    pub(super) kernel: Kernel,
    workers: Workers,
    careful: Careful,
    ahead: Ahead,
}

impl Octal {
    pub(super) fn new(code: &Code) -> Option<Self> {
        Some(Self {
            survey: Survey::new(Shape::of(code)?),
            surveyed: 0,
            next_choice: 32,
            careful_until: 0,
            kernel: Kernel::choose(),
            workers: Workers::default(),
            careful: Careful::default(),
            ahead: Ahead::default(),
        })
    }

    /// Extends `cells` to at least `length`, unless the values grow too large for this engine.
    pub(super) fn extend(
        &mut self,
        cells: &mut Vec<u16>,
        length: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        self.careful.keep_within(budget.memory.left() / 4);
        let mut workers = std::mem::take(&mut self.workers);
        let work = |threads, spend: Spend| self.run(cells, length, threads, spend);
        let extended = workers.run(length > THREADS_FROM, budget, work);
        self.workers = workers;
        extended
    }

    fn run(
        &mut self,
        cells: &mut Vec<u16>,
        length: usize,
        threads: usize,
        spend: Spend,
    ) -> Result<()> {
        while cells.len() < length && self.catch_up(cells) {
            let bands = self.bands_if_faster_proposing(cells);
            let proposed = bands.map_or(Ok(()), |bands| {
                self.ahead.run((&self.survey, bands), cells, length, (self.kernel, threads), spend)
            });
            self.surveyed = cells.len();
            proposed?;
            if cells.len() < length {
                let known = cells.len();
                // After a proposal, one heap is in question. If it is rare, so are those within reach.
                let is_brief =
                    bands.is_some() || self.survey.is_scarce(known) && !self.may_propose(cells);
                let (end, threads) =
                    if is_brief { (length.min(known + BRIEF), 1) } else { (length, threads) };
                self.careful.extend((&mut self.survey, cells), end, (self.kernel, threads));
                self.surveyed = cells.len();
                spend((cells.len() - known) as u64 * self.survey.steps_per_careful_heap(known))?;
            }
        }
        Ok(())
    }

    /// Takes in the values that it has not seen, as after a resume. Returns false if they are too
    /// large for this engine.
    fn catch_up(&mut self, cells: &[u16]) -> bool {
        (self.surveyed..cells.len()).for_each(|heap| self.survey.record(heap, cells[heap]));
        self.surveyed = cells.len();
        let fits = self.survey.bound < MAX_BOUND;
        if fits {
            self.choose_mask(cells);
        }
        fits
    }

    fn may_propose(&self, cells: &[u16]) -> bool {
        self.survey.is_scarce(cells.len())
            && self.survey.since_rare(cells.len(), 0) > self.survey.shape.reach
    }

    /// The bands of a proposal, if that beats the careful method for all the work that each rare heap wastes.
    fn bands_if_faster_proposing(&mut self, cells: &[u16]) -> Option<usize> {
        if cells.len() < self.careful_until || !self.may_propose(cells) {
            return None;
        }
        let bands = Proposer::bands_for(&self.survey, cells);
        let spans = if self.kernel.is_wide() { WIDE_SPANS } else { 1 };
        let is_faster = Proposer::effort(&self.survey, &bands, self.kernel)
            < Careful::effort(&self.survey, bands.count)
            && self.survey.since_rare(cells.len(), 7) > spans * LEAST_SPAN * bands.count.pow(2);
        self.careful_until = if is_faster { 0 } else { cells.len() + UNIT };
        is_faster.then_some(bands.count)
    }

    /// What goes on from `cells` if no rare heap comes, where that seems likely.
    pub(super) fn recurrence(&mut self, cells: &[u16]) -> Option<Recurrence> {
        self.catch_up(cells).then_some(())?;
        (4 * self.survey.order() <= cells.len()
            && self.may_propose(cells)
            && Proposer::bands_for(&self.survey, cells).is_fit())
        .then(|| Recurrence { survey: self.survey.clone(), kernel: self.kernel })
    }

    /// Whether rare heaps are few, in the later half of the table.
    pub(super) fn may_end_rares(&mut self, cells: &[u16]) -> bool {
        let fits = self.catch_up(cells);
        let Survey { rares, mask, .. } = &self.survey;
        let late = rares.len() - rares.partition_point(|rare| rare.heap < cells.len() / 2);
        fits && !mask.is_none() && late < cells.len() / 128
    }

    fn choose_mask(&mut self, cells: &[u16]) {
        let uncommon =
            |survey: &Survey| if survey.mask.is_none() { cells.len() } else { survey.rares.len() };
        if uncommon(&self.survey) < self.next_choice {
            return;
        }
        let mask = Mask::best(cells, self.survey.bound, &self.survey.shape);
        if mask != self.survey.mask {
            self.survey.set_mask(mask, cells);
        }
        self.next_choice = uncommon(&self.survey) * 9 / 8 + 8;
    }
}
