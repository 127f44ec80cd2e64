//! The fast engine for finite octal codes and Grundy's game. `docs/engine.md` explains it.
//!
//! Its choices of mask and method change only its speed: every value is proved before it stays.

mod careful;
mod mask;
mod propose;
mod shape;
mod verify;
mod witnesses;

use super::workers::{Spend, Workers, beside};
use crate::engines::kernel::Kernel;
use crate::error::Result;
use crate::limits::Meter;
use crate::rules::Code;
use mask::Mask;
use propose::Proposer;
use shape::Shape;
use verify::{UNIT, Verifier};

/// How many values past those asked for the engine may add.
pub(super) const OVERSHOOT: usize = UNIT;
/// Values must stay below this, so that the next power of two fits 16 bits.
const MAX_BOUND: usize = 1 << 15;
const MAX_CHUNK: usize = if cfg!(test) { 2 * UNIT } else { 64 * UNIT };
/// A table shorter than this is done before threads would pay.
const THREADS_FROM: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Rare {
    heap: usize,
    value: u16,
}

/// What is known of the table so far.
struct Survey {
    shape: Shape,
    /// A power of two above every value.
    bound: usize,
    mask: Mask,
    /// Every rare heap but 0, in order; none if there is no mask.
    rares: Vec<Rare>,
}

impl Survey {
    fn record(&mut self, heap: usize, value: u16) {
        self.bound = self.bound.max((usize::from(value) + 1).next_power_of_two());
        if heap > 0 && !self.mask.is_none() && !self.mask.is_common(heap, value) {
            self.rares.push(Rare { heap, value });
        }
    }

    /// How many splits of each digit are worth marking before single values are searched for.
    fn witness_splits(&self) -> usize {
        (if self.mask.is_none() { 6 } else { 3 }) * self.bound / self.shape.splits.len()
    }
}

pub(super) struct Octal {
    survey: Survey,
    /// The heaps that the survey covers.
    surveyed: usize,
    /// The mask is chosen again once the heaps that are not common pass this.
    next_choice: usize,
    pub(super) kernel: Kernel,
    workers: Workers,
    groups: Vec<careful::Group>,
    proposer: Proposer,
    /// The heaps that the proposer is known to have right.
    trusted: usize,
    verifier: Verifier,
}

impl Octal {
    pub(super) fn new(code: &Code) -> Option<Self> {
        Some(Self {
            survey: Survey {
                shape: Shape::of(code)?,
                bound: 1,
                mask: Mask::default(),
                rares: Vec::new(),
            },
            surveyed: 0,
            next_choice: 32,
            kernel: Kernel::choose(),
            workers: Workers::default(),
            groups: Vec::new(),
            proposer: Proposer::default(),
            trusted: 0,
            verifier: Verifier::default(),
        })
    }

    /// Extends `cells` to at least `length`, unless the values grow too large for this engine.
    pub(super) fn extend(
        &mut self,
        cells: &mut Vec<u16>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut workers = std::mem::take(&mut self.workers);
        let work = |threads, spend: Spend| self.run(cells, length, threads, spend);
        let extended = workers.run(length > THREADS_FROM, meter, work);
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
        (self.surveyed..cells.len()).for_each(|heap| self.survey.record(heap, cells[heap]));
        self.surveyed = cells.len();
        while cells.len() < length && self.survey.bound < MAX_BOUND {
            self.choose_mask(cells);
            let proposed = self
                .planes(cells)
                .map_or(Ok(()), |planes| self.run_ahead(cells, length, planes, threads, spend));
            self.surveyed = cells.len();
            proposed?;
            if cells.len() < length {
                let known = cells.len();
                careful::extend(&mut self.survey, &mut self.groups, cells, self.kernel, threads);
                self.surveyed = cells.len();
                let splits = if self.survey.mask.is_none() {
                    known / 4
                } else {
                    self.survey.rares.len() / 2
                };
                spend((cells.len() - known) as u64 * (self.survey.bound + splits) as u64)?;
            }
        }
        Ok(())
    }

    fn choose_mask(&mut self, cells: &[u16]) {
        let uncommon =
            |survey: &Survey| if survey.mask.is_none() { cells.len() } else { survey.rares.len() };
        if uncommon(&self.survey) < self.next_choice {
            return;
        }
        let mask = Mask::best(cells, self.survey.bound, &self.survey.shape);
        if mask != self.survey.mask {
            (self.survey.mask, self.survey.rares) = (mask, Vec::new());
            cells.iter().enumerate().for_each(|(heap, &value)| self.survey.record(heap, value));
        }
        self.next_choice = uncommon(&self.survey) * 9 / 8 + 8;
    }

    /// The heaps since the `nth` latest rare one.
    fn since_rare(&self, cells: &[u16], nth: usize) -> usize {
        cells.len() - self.survey.rares.iter().rev().nth(nth).map_or(0, |rare| rare.heap)
    }

    /// The planes to propose with, if rare heaps have become scarce enough for that to pay.
    fn planes(&self, cells: &[u16]) -> Option<usize> {
        let reach = self.survey.shape.reach;
        let is_scarce = self.since_rare(cells, 0) > reach
            && self.since_rare(cells, 7) > 2 * UNIT
            && cells.len() > 2 * reach;
        (is_scarce && !self.survey.mask.is_none())
            .then(|| Proposer::planes_for(self.survey.mask, &cells[cells.len() - UNIT..]))?
    }

    /// Proposes and verifies chunks, the one beside the other, until a proposal fails.
    fn run_ahead(
        &mut self,
        cells: &mut Vec<u16>,
        length: usize,
        planes: usize,
        threads: usize,
        spend: Spend,
    ) -> Result<()> {
        self.proposer.prepare(&self.survey, planes, cells, self.trusted);
        self.trusted = cells.len();
        let (mut proposal, mut pending, kernel) = (Vec::new(), Vec::new(), self.kernel);
        loop {
            std::mem::swap(&mut proposal, &mut pending);
            let chunk = cells.len()..cells.len() + pending.len();
            // The longer since a rare heap, the less likely that a long proposal is wasted.
            let next =
                (self.since_rare(cells, 1) / 8).min(self.proposer.longest()).clamp(1, MAX_CHUNK);
            proposal.resize(next.min(length.saturating_sub(chunk.end)).next_multiple_of(UNIT), 0);
            let Self { survey, proposer, verifier, .. } = self;
            proposer.fetch(cells, proposal.len());
            let mut verify = || {
                verifier.prepare(survey, cells, MAX_CHUNK);
                cells.extend_from_slice(&pending);
                (!chunk.is_empty())
                    .then(|| verifier.first_failure(survey, cells, chunk.clone(), kernel))?
            };
            let mut propose = || proposer.propose(&mut proposal, kernel);
            let failure = match threads {
                1 => verify().or_else(|| {
                    propose();
                    None
                }),
                _ => beside(propose, verify),
            };
            cells.truncate(failure.unwrap_or(chunk.end));
            self.trusted = cells.len();
            spend(chunk.len() as u64 * (5 + self.survey.rares.len() as u64 / 10))?;
            if failure.is_some() || proposal.is_empty() {
                return Ok(());
            }
        }
    }
}
