//! What one thread of the careful method does with a group.

use std::ops::Range;

use super::bands::Bands;
use super::group::{Group, Known};
use super::learned::Witness;
use super::marker::Marker;
use super::marks::Marks;
use super::ranks::Ranks;
use super::slices::Slices;
use super::{Kernel, Survey};

#[derive(Default)]
pub(super) struct Settler {
    marker: Option<Box<dyn Marker>>,
    indexes: Indexes,
    /// The witnesses that its last group has taught it.
    pub(super) learned: Vec<Witness>,
    /// Those of the other threads, which it has yet to learn.
    pub(super) to_learn: Vec<Witness>,
}

/// Other forms of the table, in which it is searched faster.
#[derive(Default)]
struct Indexes {
    slices: Option<Slices>,
    ranks: Option<Ranks>,
    /// Whether there is memory for ranks, and for bands.
    has_room: bool,
}

impl Settler {
    /// About what it takes with [`Bands`] and [`Ranks`], beside its slices.
    pub(super) const BYTES: u64 = 2 << 20;

    pub(super) fn prepare(&mut self, has_slices: bool, spare: u64) {
        self.indexes.slices = has_slices.then(|| self.indexes.slices.take().unwrap_or_default());
        self.indexes.has_room = spare >= Self::BYTES;
    }

    pub(super) fn keep_within(&mut self, spare: u64) {
        self.indexes.slices.take_if(|slices| Slices::bytes(slices.len()) > spare);
    }

    /// Examines the splits of `heaps` that lie within `cells`, as one of so many `threads`.
    pub(super) fn start(
        &mut self,
        group: &mut Group,
        heaps: Range<usize>,
        (survey, cells): (&Survey, &[u16]),
        (kernel, threads): (Kernel, usize),
    ) {
        let has_bands = Bands::suit(survey, cells.len(), kernel) && self.indexes.has_room;
        let bands_mask = has_bands.then_some(survey.mask);
        self.marker.take_if(|marker| marker.mask() != bands_mask);
        let marker = self.marker.get_or_insert_with(|| match bands_mask {
            Some(mask) => Box::new(Bands::new(mask)),
            None => Box::new(Marks::default()),
        });
        self.to_learn.drain(..).for_each(|witness| marker.learn(witness));
        // With no mask, a search takes longer as the table grows.
        let lifetime = if survey.mask.is_none() { 300 + cells.len() / 64 } else { 1000 };
        marker.age(threads * heaps.len(), lifetime);
        let known = self.indexes.follow((survey, cells), heaps.end, kernel);
        group.start(known, &mut **marker, heaps);
        self.learned.clear();
        for &(both, target) in group.found() {
            let heap = marker.choose(cells, both);
            let witness = Witness { heap, value: cells[heap], target };
            marker.learn(witness);
            self.learned.push(witness);
        }
    }

    /// Settles the heaps of `group`, which must come next. It stops where one widens the survey's bound.
    pub(super) fn finish(
        &mut self,
        group: &mut Group,
        (survey, cells): (&mut Survey, &mut Vec<u16>),
        kernel: Kernel,
    ) {
        let bound = survey.bound;
        for heap in group.heaps.clone() {
            let value = group.unchanged_value(&survey.shape, cells).unwrap_or_else(|| {
                group.value(self.indexes.follow((survey, cells), group.heaps.end, kernel))
            });
            survey.record(heap, value);
            cells.push(value);
            if survey.bound > bound {
                return;
            }
        }
    }
}

impl Indexes {
    /// Brings them up to date for the heaps below `end`.
    fn follow<'a>(
        &'a mut self,
        (survey, cells): (&'a Survey, &'a [u16]),
        end: usize,
        kernel: Kernel,
    ) -> Known<'a> {
        kernel.run(
            #[inline(always)]
            |kernel| {
                if let Some(slices) = &mut self.slices {
                    slices.follow(cells, survey.bound, end);
                }
                if self.has_room && Ranks::suit(survey, end, kernel) {
                    self.ranks.get_or_insert_with(|| Ranks::new(survey.mask)).follow(survey, cells);
                } else {
                    self.ranks = None;
                }
            },
        );
        Known { survey, cells, slices: self.slices.as_ref(), ranks: self.ranks.as_ref(), kernel }
    }
}
