//! Settles each heap before the next: for where rare heaps still come often, or no mask helps.
//!
//! The rare heaps give every common option. Each rare value below the first common one that is
//! missing then needs a witness.

use super::group::Group;
use super::settler::Settler;
use super::slices::Slices;
#[cfg(feature = "threads")]
use super::threads::Threads;
use super::{Kernel, Survey};

/// In a longer table, a rare heap now and then is not worth the memory of slices.
const MOST_SCARCE_SLICES: usize = if cfg!(test) { 1 << 13 } else { 1 << 19 };

#[derive(Default)]
pub(super) struct Careful {
    settler: Settler,
    group: Group,
    #[cfg(feature = "threads")]
    threads: Threads,
    /// The bytes that the slices may take, as may the bands and ranks, and the other threads. Without them it is only slower.
    spare: u64,
}

impl Careful {
    /// What a heap takes, in the unit of a proposal's [effort](super::Proposer::effort), less its verification.
    pub(super) fn effort(survey: &Survey, proposal_bands: usize) -> usize {
        // The marks grow with the values, as a proposal's bands do. Tests favour proposals, so that every kernel makes them.
        let marks = if cfg!(test) { 1 << 20 } else { 4000 + 1500 * proposal_bands };
        survey.rare_splits().saturating_mul(12).saturating_add(marks)
    }

    pub(super) fn keep_within(&mut self, spare: u64) {
        self.spare = spare;
        self.settler.keep_within(spare);
        #[cfg(feature = "threads")]
        self.threads.keep_within(spare);
    }

    /// Appends some values below heap `end`. It stops where one widens the survey's bound.
    pub(super) fn extend(
        &mut self,
        (survey, cells): (&mut Survey, &mut Vec<u16>),
        end: usize,
        (kernel, threads): (Kernel, usize),
    ) {
        let length = cells.len();
        let has_slices = Slices::bytes(length) <= self.spare
            && !(survey.is_scarce(length) && length > MOST_SCARCE_SLICES);
        self.settler.prepare(has_slices, self.spare);
        #[cfg(feature = "threads")]
        if threads > 1 && self.threads.prepare(threads, (length, has_slices), self.spare) {
            return self.threads.extend(&mut self.settler, (survey, cells), end, kernel);
        }
        let _ = threads;
        let heaps = length..end.min(length + Group::width(&survey.shape));
        self.settler.start(&mut self.group, heaps, (survey, cells), (kernel, 1));
        self.settler.finish(&mut self.group, (survey, cells), kernel);
    }
}
