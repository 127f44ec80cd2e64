//! Proposes and verifies chunks of a table, the one beside the other.

use super::propose::Proposer;
use super::verify::{UNIT, Verifier};
use super::{Kernel, Survey};
use crate::engines::sequence::workers::{Spend, beside};
use crate::error::Result;

const MAX_CHUNK: usize = if cfg!(test) { 2 * UNIT } else { 128 * UNIT };

#[derive(Default)]
pub(super) struct Ahead {
    proposer: Proposer,
    verifier: Verifier,
    /// The heaps that the proposer is known to have right.
    trusted: usize,
}

impl Ahead {
    /// Extends `cells` to at least `length`, unless a proposal with so many `bands` fails first. `cells` must end further
    /// than any move's reach after their last rare heap.
    pub(super) fn run(
        &mut self,
        (survey, bands): (&Survey, usize),
        cells: &mut Vec<u16>,
        length: usize,
        (kernel, threads): (Kernel, usize),
        spend: Spend,
    ) -> Result<()> {
        let Self { proposer, verifier, trusted } = self;
        proposer.prepare(survey, bands, cells, *trusted);
        let (mut proposal, mut pending) = (Vec::new(), Vec::new());
        loop {
            std::mem::swap(&mut proposal, &mut pending);
            let chunk = cells.len()..cells.len() + pending.len();
            // The longer since a rare heap, the less likely that a long proposal is wasted.
            let next =
                (survey.since_rare(cells.len(), 1) / 8).min(proposer.longest()).clamp(1, MAX_CHUNK);
            proposal.resize(next.min(length.saturating_sub(chunk.end)).next_multiple_of(UNIT), 0);
            proposer.fetch(cells, proposal.len());
            let mut verify = || {
                verifier.prepare(survey, cells, MAX_CHUNK);
                cells.extend_from_slice(&pending);
                (!chunk.is_empty()).then(|| {
                    verifier.first_failure(survey, cells, chunk.clone(), (kernel, threads))
                })?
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
            *trusted = cells.len();
            spend(chunk.len() as u64 * survey.steps_per_proposal())?;
            if failure.is_some() || proposal.is_empty() {
                return Ok(());
            }
        }
    }

    /// The table has lost `count` values before those that are needed, an even number.
    pub(super) fn skip(&mut self, count: usize) {
        self.proposer.skip(count);
        self.trusted = self.trusted.saturating_sub(count);
    }
}
