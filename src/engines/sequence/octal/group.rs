//! The options of some heaps in a row, as far as it takes to know their values.

use std::ops::Range;

use super::marker::Marker;
use super::options::{LANES, Options};
use super::ranks::Ranks;
use super::rows::{NOTHING, Row, Rows};
use super::shape::Cut;
use super::slices::{STRETCH, Slices};
use super::{Kernel, Shape, Survey};

/// Groups start their searches in so many different stretches, which gives more varied witnesses.
const STARTS: usize = 8;

/// A group tells of no more splits than this, which bounds the memory of what is learned.
const MOST_FOUND: usize = 64 * LANES;

/// A table, and the means to search it.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub(super) survey: &'a Survey,
    pub(super) cells: &'a [u16],
    pub(super) slices: Option<&'a Slices>,
    pub(super) ranks: Option<&'a Ranks>,
    pub(super) kernel: Kernel,
}

#[derive(Default)]
pub(super) struct Group {
    pub(super) heaps: Range<usize>,
    /// The length of the table from which it was started.
    known: usize,
    options: Options,
    /// The rare heaps that have rows.
    in_rows: Range<usize>,
    /// For each heap, the least value that none of the splits that were examined has.
    least: Row,
    /// The smaller and the larger heap of each split that had to be searched for, with its value.
    found: Vec<([usize; 2], u16)>,
}

impl Group {
    /// The most heaps that it can have.
    pub(super) fn width(shape: &Shape) -> usize {
        LANES - shape.lead
    }

    pub(super) fn found(&self) -> &[([usize; 2], u16)] {
        &self.found
    }

    /// Examines the splits of `heaps` that have both their heaps in `known`.
    pub(super) fn start(&mut self, known: Known, marker: &mut dyn Marker, heaps: Range<usize>) {
        let (Known { survey, cells, kernel, .. }, first, count) = (known, heaps.start, heaps.len());
        (self.heaps, self.known, self.least) = (heaps, cells.len(), [0; LANES]);
        self.found.clear();
        self.options.clear(survey.bound);
        marker.add_options((survey, cells), self.heaps.clone(), &mut self.options, kernel);
        self.take_in_rares(survey, cells);
        for lane in 0..count {
            let options = survey.shape.unsplit_options(cells, first + lane);
            options.for_each(|value| self.options.add(lane, value));
        }
        self.find_least(known, 0..count);
    }

    /// Gives a row to each rare heap whose partners are all known and not empty, and adds the
    /// options from the others.
    fn take_in_rares(&mut self, Survey { rares, shape, .. }: &Survey, cells: &[u16]) {
        let below = |heap: usize| rares.partition_point(|rare| rare.heap < heap);
        let first = self.heaps.start;
        let ahead = first - cells.len();
        let early = below(ahead + LANES);
        self.in_rows = early..below(first.saturating_sub(shape.reach)).max(early);
        let late = below(ahead.saturating_sub(shape.reach));
        for others in [late..early, self.in_rows.end..rares.len()] {
            for (split, rare) in itertools::iproduct!(&shape.splits, &rares[others]) {
                let distance = rare.heap + split.take;
                for heap in first.max(distance + 1)..self.heaps.end.min(distance + cells.len()) {
                    if !(split.unequal && heap - distance == rare.heap) {
                        self.options.add(heap - first, cells[heap - distance] ^ rare.value);
                    }
                }
            }
        }
    }

    /// Adds options from the rows until, in each of `lanes`, the least common value that is lacking
    /// is missing there too.
    #[inline(always)]
    fn add_to_first_gap(&mut self, known: Known, lanes: Range<usize>) {
        let Self { options, found, least, .. } = self;
        let (rares, first) = (self.in_rows.clone(), self.heaps.start);
        let gap = |options: &Options, lane: usize, from: u16| {
            options
                .lacks(lane, from, known.survey.mask.common_values(first + lane))
                .unwrap_or(NOTHING)
        };
        let mut wanted = [NOTHING; LANES];
        lanes.for_each(|lane| wanted[lane] = gap(options, lane, least[lane]));
        Rows { known, rares, first }.search(wanted, |lane, rare, value| {
            options.add(lane, value);
            note(found, [rare; 2], value);
            gap(options, lane, value)
        });
    }

    /// Raises `least` in each of `lanes` to the least value that no option within `known` has.
    fn find_least(&mut self, known: Known, lanes: Range<usize>) {
        let Known { survey, cells, slices, kernel, .. } = known;
        if !self.in_rows.is_empty() {
            kernel.run(
                #[inline(always)]
                |kernel| self.add_to_first_gap(Known { kernel, ..known }, lanes.clone()),
            );
        }
        kernel.run(
            #[inline(always)]
            |kernel| {
                if let Some(slices) = slices {
                    return self.hunt(Known { kernel, ..known }, slices, lanes);
                }
                for lane in lanes {
                    let heap = self.heaps.start + lane;
                    while self.needs_witness(survey, lane)
                        && let Some(cut) = survey.find_witness(cells, heap, self.least[lane])
                    {
                        self.accept(lane, cut);
                    }
                }
            },
        );
    }

    /// Goes round the stretches until each least value has lasted a whole round. The lanes take
    /// turns, so that they read a stretch while it is in the cache.
    #[inline(always)]
    fn hunt(
        &mut self,
        Known { survey, cells, kernel, .. }: Known,
        slices: &Slices,
        lanes: Range<usize>,
    ) {
        let stretches = (self.heaps.start + lanes.end - 1) / 2 / STRETCH + 1;
        // The lanes that are still searched, and for each the stretches that its value has yet to last.
        let (mut open, mut left, mut stretch) =
            (0u32, [stretches; LANES], self.heaps.start / LANES % stretches.min(STARTS));
        for lane in lanes {
            open |= u32::from(self.needs_witness(survey, lane)) << lane;
        }
        while open != 0 {
            let mut waiting = open;
            while waiting != 0 {
                let lane = waiting.trailing_zeros() as usize;
                let mut cut = None;
                for &split in &survey.shape.splits {
                    if cut.is_none() {
                        let place = (self.heaps.start + lane, split, stretch);
                        cut = slices.find_witness(cells, place, self.least[lane], kernel);
                    }
                }
                if let Some(cut) = cut {
                    self.accept(lane, cut);
                    left[lane] = stretches * usize::from(self.needs_witness(survey, lane));
                } else {
                    left[lane] -= 1;
                    waiting &= waiting - 1;
                }
                open &= !(u32::from(left[lane] == 0) << lane);
                waiting &= open;
            }
            stretch = if stretch + 1 == stretches { 0 } else { stretch + 1 };
        }
    }

    /// Raises `least` to a value that is lacking, and tells whether only a search can show an option with it.
    #[inline(always)]
    fn needs_witness(&mut self, survey: &Survey, lane: usize) -> bool {
        let least = self.options.lacks(lane, self.least[lane], |_| u64::MAX).unwrap_or(NOTHING);
        self.least[lane] = least;
        usize::from(least) < survey.bound && !survey.mask.is_common(self.heaps.start + lane, least)
    }

    #[inline(always)]
    fn accept(&mut self, lane: usize, cut: Cut) {
        self.options.add(lane, self.least[lane]);
        let larger = self.heaps.start + lane - cut.take - cut.smaller;
        note(&mut self.found, [cut.smaller, larger], self.least[lane]);
    }

    /// The value of the heap after `cells`, unless a heap that came since the start has changed it.
    pub(super) fn unchanged_value(&self, shape: &Shape, cells: &[u16]) -> Option<u16> {
        let (least, mut is_hit) = (self.least[cells.len() - self.heaps.start], false);
        each_late_option(shape, cells, self.known, |value| is_hit |= value == least);
        (!is_hit).then_some(least)
    }

    /// The value of the heap after all that is `known`.
    pub(super) fn value(&mut self, known: Known) -> u16 {
        let lane = known.cells.len() - self.heaps.start;
        let add = |value| self.options.add(lane, value);
        each_late_option(&known.survey.shape, known.cells, self.known, add);
        self.find_least(known, lane..lane + 1);
        self.least[lane]
    }
}

#[inline(always)]
fn note(found: &mut Vec<([usize; 2], u16)>, heaps: [usize; 2], value: u16) {
    if found.len() < MOST_FOUND {
        found.push((heaps, value));
    }
}

/// Visits the options of the heap after `cells` that do not split it, or that leave a heap from `known` on.
#[inline(always)]
fn each_late_option(shape: &Shape, cells: &[u16], known: usize, mut visit: impl FnMut(u16)) {
    shape.unsplit_options(cells, cells.len()).for_each(&mut visit);
    for split in &shape.splits {
        let (total, cuts) = split.cuts(cells.len());
        let count = cuts.end.min((total + 1).saturating_sub(known)).saturating_sub(1);
        if count > 0 {
            let (smaller, larger) = (&cells[1..][..count], &cells[total - count..total]);
            smaller.iter().zip(larger.iter().rev()).for_each(|(small, large)| visit(small ^ large));
        }
    }
}
