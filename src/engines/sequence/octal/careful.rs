//! Settles each heap before the next: for where rare heaps still come often, or no mask helps.
//!
//! The rare heaps give every common option. Each rare value below the first common one that is
//! missing then needs a witness. Threads work on the splits that lie wholly before a block.

use rayon::prelude::*;

use super::kernel::Kernel;
use super::{Rare, Survey};

/// Heaps that share one pass over the rare heaps.
const LANES: usize = 8;

/// By value and lane. Any `u16` indexes it, which spares the hottest loop its bounds checks.
type Seen = [[bool; LANES]; 1 << 16];

/// The values of the options found so far, for a group of heaps.
pub(super) struct Group {
    seen: Box<Seen>,
    /// For each heap, the least value that no split before the block has.
    least: [usize; LANES],
}

impl Group {
    fn new() -> Self {
        let seen = vec![[false; LANES]; 1 << 16].try_into().expect("the lengths are the same");
        Self { seen, least: [0; LANES] }
    }

    /// Examines the splits of the heaps from `first` that have both their heaps in `cells`.
    #[inline(always)]
    fn start(&mut self, survey: &Survey, cells: &[u16], first: usize) {
        self.seen[..2 * survey.bound].fill([false; LANES]);
        for split in &survey.shape.splits {
            let Some(total) = first.checked_sub(split.take) else {
                (0..LANES).for_each(|lane| self.mark_cuts(cells, split.cuts(first + lane), lane));
                continue;
            };
            // The rare heaps whose partner is known, and not empty, in every lane.
            let known =
                survey.rares.partition_point(|rare| rare.heap + cells.len() < total + LANES);
            let inside = survey.rares.partition_point(|rare| rare.heap < total).max(known);
            let whole = survey.rares[known..inside].iter();
            mark_lanes(&mut self.seen, cells, whole.map(|rare| (total - rare.heap, rare.value)));
            for &Rare { heap, value } in survey.rares[..known].iter().chain(&survey.rares[inside..])
            {
                for lane in (0..LANES).filter(|lane| heap < total + lane) {
                    if let Some(partner) = cells.get(total + lane - heap) {
                        self.seen[usize::from(partner ^ value)][lane] = true;
                    }
                }
            }
            // Most rare values have a witness among any few hundred splits.
            let least = (total + LANES).saturating_sub(cells.len()).max(1);
            let middle = (least..total / 2).rev().take(survey.witness_splits());
            mark_lanes(&mut self.seen, cells, middle.map(|heap| (total - heap, cells[heap])));
        }
        if survey.shape.has_unequal() {
            // A rare heap may have been paired with its equal.
            self.seen[0] = [false; LANES];
        }
        for lane in 0..LANES {
            survey
                .shape
                .unsplit_options(cells, first + lane)
                .for_each(|value| self.seen[usize::from(value)][lane] = true);
            self.least[lane] = self.least_missing(survey, cells, first + lane, lane, 0);
        }
    }

    /// Marks those of `cuts` whose heaps are both in `cells`.
    fn mark_cuts(
        &mut self,
        cells: &[u16],
        (total, cuts): (usize, std::ops::Range<usize>),
        lane: usize,
    ) {
        for cut in cuts.filter(|cut| total - cut < cells.len()) {
            self.seen[usize::from(cells[cut] ^ cells[total - cut])][lane] = true;
        }
    }

    /// The least value from `from` up that no option within `cells` has.
    #[inline(always)]
    fn least_missing(
        &self,
        survey: &Survey,
        cells: &[u16],
        heap: usize,
        lane: usize,
        from: usize,
    ) -> usize {
        for value in from..survey.bound {
            let is_missing = !self.seen[value][lane]
                && (survey.mask.is_common(heap, value as u16)
                    || survey.shape.find_witness(cells, heap, 1, value as u16).is_none());
            if is_missing {
                return value;
            }
        }
        survey.bound
    }

    /// The value of the heap after `cells`, given what `start` found when there were `known`.
    #[inline(always)]
    fn finish(&mut self, survey: &Survey, cells: &[u16], known: usize, lane: usize) -> usize {
        let heap = cells.len();
        survey
            .shape
            .unsplit_options(cells, heap)
            .for_each(|value| self.seen[usize::from(value)][lane] = true);
        for split in &survey.shape.splits {
            let (total, cuts) = split.cuts(heap);
            self.mark_cuts(
                cells,
                (total, 1..cuts.end.min((total + 1).saturating_sub(known))),
                lane,
            );
        }
        match self.least[lane] {
            least if self.seen[least][lane] => {
                self.least_missing(survey, cells, heap, lane, least + 1)
            }
            least => least,
        }
    }
}

/// Marks, for each heap and value of `pairs`, that value XOR those of the heaps from there on.
#[inline(always)]
fn mark_lanes(seen: &mut Seen, cells: &[u16], pairs: impl Iterator<Item = (usize, u16)>) {
    const BATCH: usize = 64;
    let mut options = [[0; LANES]; BATCH];
    let mut length = 0;
    for (first, value) in pairs {
        let partners = &cells[first..first + LANES];
        for lane in 0..LANES {
            options[length][lane] = partners[lane] ^ value;
        }
        length += 1;
        if length == BATCH {
            scatter(seen, &options);
            length = 0;
        }
    }
    for row in &options[..length] {
        (0..LANES).for_each(|lane| seen[usize::from(row[lane])][lane] = true);
    }
}

/// Loads many values before storing any: a load may have to wait until the addresses of all the
/// stores before it are known.
#[inline(never)]
fn scatter(seen: &mut Seen, options: &[[u16; LANES]; 64]) {
    for rows in options.as_flattened().as_chunks::<4>().0.as_chunks::<8>().0 {
        let words = rows.map(|[a, b, c, d]| u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48);
        for at in 0..32 {
            seen[usize::from((words[at / 4] >> (16 * (at % 4))) as u16)][at % LANES] = true;
        }
    }
}

/// Appends a block of values, cut short where one widens the survey's bound.
pub(super) fn extend(
    survey: &mut Survey,
    groups: &mut Vec<Group>,
    cells: &mut Vec<u16>,
    kernel: Kernel,
    threads: usize,
) {
    let (known, bound) = (cells.len(), survey.bound);
    let count = if threads > 1 { 8 * threads.min(16) } else { 1 };
    groups.resize_with(groups.len().max(count), Group::new);
    let start = |(index, group): (usize, &mut Group)| {
        kernel.run(
            #[inline(always)]
            |_| group.start(survey, cells, known + index * LANES),
        );
    };
    if threads > 1 {
        groups[..count].par_iter_mut().enumerate().for_each(start);
    } else {
        groups[..count].iter_mut().enumerate().for_each(start);
    }
    kernel.run(
        #[inline(always)]
        |_| {
            for offset in 0..count * LANES {
                let value =
                    groups[offset / LANES].finish(survey, cells, known, offset % LANES) as u16;
                survey.record(cells.len(), value);
                cells.push(value);
                if survey.bound > bound {
                    return;
                }
            }
        },
    );
}
