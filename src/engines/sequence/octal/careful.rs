//! Settles each heap before the next: for where rare heaps still come often, or no mask helps.
//!
//! The rare heaps give every common option. Each rare value below the first common one that is
//! missing then needs a witness. Threads work on the splits that lie wholly before a block.

use std::ops::Range;

use super::Kernel;
use super::hunt::{Digits, Hunt, SPAN, Wanted};
use super::{Rare, Survey};
use crate::engines::sequence::workers;

/// Heaps that share one pass over the rare heaps.
const LANES: usize = 8;
/// Rows of `Group::unmarked` that are compared at once.
const STRIDE: usize = 32;
/// The most rows there, which bounds its memory.
const MAX_UNMARKED: usize = 1 << 16;
/// In a longer table, a rare heap now and then is not worth the memory of a hunt.
const MOST_SCARCE_DIGITS: usize = if cfg!(test) { 1 << 13 } else { 1 << 19 };
/// No value is this large.
const NOTHING: u16 = u16::MAX;

/// By value and lane. Any `u16` indexes it, which spares the hottest loop its bounds checks.
type Seen = [[bool; LANES]; 1 << 16];

/// The values of the options found so far, for a group of heaps.
struct Group {
    seen: Box<Seen>,
    /// The options that the later rare heaps give. Few add anything to `seen`, so comparing them
    /// with what it lacks costs less than marking them all.
    unmarked: Vec<[u16; LANES]>,
    /// For each heap, the least value that no split before the block has.
    least: [usize; LANES],
    hunts: [Hunt; LANES],
}

#[derive(Default)]
pub(super) struct Careful {
    groups: Vec<Group>,
    /// Only while hunts pay for them.
    digits: Option<Digits>,
}

/// The values before a block.
#[derive(Clone, Copy)]
struct Known<'a> {
    cells: &'a [u16],
    digits: Option<&'a Digits>,
}

impl Group {
    fn new() -> Self {
        let seen = vec![[false; LANES]; 1 << 16].try_into().expect("the lengths are the same");
        Self { seen, unmarked: Vec::new(), least: [0; LANES], hunts: [Hunt::IDLE; LANES] }
    }

    /// Examines the splits of the heaps from `first` that have both their heaps in `cells`.
    #[inline(always)]
    fn start(&mut self, survey: &Survey, known: Known, first: usize, kernel: Kernel) {
        let cells = known.cells;
        self.seen[..2 * survey.bound].fill([false; LANES]);
        self.unmarked.clear();
        for split in &survey.shape.splits {
            let Some(total) = first.checked_sub(split.take) else {
                (0..LANES).for_each(|lane| self.mark_cuts(cells, split.cuts(first + lane), lane));
                continue;
            };
            // The rare heaps whose partner is known, and not empty, in every lane.
            let early =
                survey.rares.partition_point(|rare| rare.heap + cells.len() < total + LANES);
            let inside = survey.rares.partition_point(|rare| rare.heap < total).max(early);
            let share = if cfg!(test) { 50 } else { 4 * survey.bound };
            let late = ((inside - early).saturating_sub(share) * 13 / 16)
                .min(MAX_UNMARKED - self.unmarked.len());
            let old = self.unmarked.len();
            self.unmarked.resize(old + late, [0; LANES]);
            let (rows, rares) =
                (&mut self.unmarked[old..][..late], &survey.rares[inside - late..][..late]);
            for at in 0..late {
                let first = total - rares[at].heap;
                let mut row: [u16; LANES] = cells[first..first + LANES].as_chunks().0[0];
                for lane in 0..LANES {
                    row[lane] ^= rares[at].value;
                }
                rows[at] = row;
            }
            let whole = survey.rares[early..inside - late].iter();
            mark_lanes(&mut self.seen, cells, whole.map(|rare| (total - rare.heap, rare.value)));
            for &Rare { heap, value } in survey.rares[..early].iter().chain(&survey.rares[inside..])
            {
                for lane in (0..LANES).filter(|lane| heap < total + lane) {
                    if let Some(partner) = cells.get(total + lane - heap) {
                        self.seen[usize::from(partner ^ value)][lane] = true;
                    }
                }
            }
            // Most rare values have a witness among a few thousand splits that lie far apart.
            let least = (total + LANES).saturating_sub(cells.len()).max(1);
            let count = survey.witness_splits().min((total / 2).saturating_sub(least));
            let step = ((total / 2).saturating_sub(least) / count.max(1)).saturating_sub(1) | 1;
            let scattered = (1..count + 1).map(|nth| total / 2 - nth * step);
            mark_lanes(&mut self.seen, cells, scattered.map(|heap| (total - heap, cells[heap])));
        }
        if survey.shape.has_unequal() {
            // A rare heap may have been paired with its equal.
            self.seen[0] = [false; LANES];
        }
        for lane in 0..LANES {
            let options = survey.shape.unsplit_options(cells, first + lane);
            options.for_each(|value| self.seen[usize::from(value)][lane] = true);
        }
        self.unmarked.resize(self.unmarked.len().next_multiple_of(STRIDE), [NOTHING - 1; LANES]);
        self.mark_to_first_gap(survey, first, 0..LANES, kernel);
        if known.digits.is_some() {
            let wanted = wanted(&self.seen, survey, first, 0);
            for (lane, hunt) in self.hunts.iter_mut().enumerate() {
                hunt.start(first + lane, first + LANES);
                hunt.want(0, wanted[lane]);
            }
        }
        self.least = [0; LANES];
        self.find_least(survey, known, first, 0..LANES, kernel);
    }

    /// Marks values from `unmarked` until, in each of `lanes`, the least common value that `seen`
    /// lacks is missing there too. The rows are read round and round, for all the lanes at once.
    #[inline(always)]
    fn mark_to_first_gap(
        &mut self,
        survey: &Survey,
        first: usize,
        lanes: Range<usize>,
        kernel: Kernel,
    ) {
        let strides = self.unmarked.as_chunks::<STRIDE>().0;
        let gap = |seen: &Seen, lane: usize, from: u16| {
            let is_gap = |&value: &u16| {
                !seen[usize::from(value)][lane] && survey.mask.is_common(first + lane, value)
            };
            (from..survey.bound as u16).find(is_gap).unwrap_or(NOTHING)
        };
        let mut wanted = [NOTHING; LANES];
        lanes
            .filter(|_| !strides.is_empty())
            .for_each(|lane| wanted[lane] = gap(&self.seen, lane, 0));
        let mut quiet = 0;
        for rows in strides.iter().cycle() {
            if kernel.has_any(rows, wanted) {
                for lane in 0..LANES {
                    while rows.iter().any(|row| row[lane] == wanted[lane]) {
                        self.seen[usize::from(wanted[lane])][lane] = true;
                        wanted[lane] = gap(&self.seen, lane, wanted[lane]);
                    }
                }
                quiet = 0;
            }
            quiet += 1;
            if quiet == strides.len() {
                break;
            }
        }
    }

    /// Marks those of `cuts` whose heaps are both in `cells`.
    fn mark_cuts(&mut self, cells: &[u16], (total, cuts): (usize, Range<usize>), lane: usize) {
        for cut in cuts.filter(|cut| total - cut < cells.len()) {
            self.seen[usize::from(cells[cut] ^ cells[total - cut])][lane] = true;
        }
    }

    /// Raises `least` in each of `lanes` to the least value that no option within `known` has. The
    /// lanes take turns, so that they read each stretch of the table while it is in the cache.
    #[inline(always)]
    fn find_least(
        &mut self,
        survey: &Survey,
        known: Known,
        first: usize,
        lanes: Range<usize>,
        kernel: Kernel,
    ) {
        let mut open: u32 = lanes.map(|lane| 1 << lane).sum();
        while open != 0 {
            for lane in 0..LANES {
                if open >> lane & 1 == 1
                    && self.take_turn(survey, known, first + lane, lane, kernel)
                {
                    open ^= 1 << lane;
                }
            }
        }
    }

    /// Returns whether the least value of `lane` is no option.
    #[inline(always)]
    fn take_turn(
        &mut self,
        survey: &Survey,
        known: Known,
        heap: usize,
        lane: usize,
        kernel: Kernel,
    ) -> bool {
        let (seen, hunt) = (&mut *self.seen, &mut self.hunts[lane]);
        let mut least = self.least[lane] as u16;
        while seen[usize::from(least)][lane] {
            least += 1;
        }
        let value = usize::from(least);
        self.least[lane] = value;
        if value >= survey.bound || survey.mask.is_common(heap, least) {
            return true;
        }
        let Some(digits) = known.digits else {
            seen[value][lane] = survey.find_witness(known.cells, heap, least).is_some();
            return !seen[value][lane];
        };
        if !hunt.covers(value) {
            let base = value / SPAN * SPAN;
            hunt.want(base, wanted(seen, survey, heap - lane, base)[lane]);
        }
        let is_ruled_out = hunt.has_ruled_out(value);
        if !is_ruled_out {
            let found = |value: u16| seen[usize::from(value)][lane] = true;
            hunt.take_turn(survey, (known.cells, digits), found, kernel);
        }
        is_ruled_out
    }

    /// The value of the heap after `cells`, given what `start` found when there were `known`.
    #[inline(always)]
    fn finish(
        &mut self,
        survey: &Survey,
        cells: &[u16],
        known: Known,
        lane: usize,
        kernel: Kernel,
    ) -> usize {
        let heap = cells.len();
        survey
            .shape
            .unsplit_options(cells, heap)
            .for_each(|value| self.seen[usize::from(value)][lane] = true);
        for split in &survey.shape.splits {
            let (total, cuts) = split.cuts(heap);
            self.mark_cuts(
                cells,
                (total, 1..cuts.end.min((total + 1).saturating_sub(known.cells.len()))),
                lane,
            );
        }
        let least = self.least[lane];
        if !self.seen[least][lane] {
            return least;
        }
        self.mark_to_first_gap(survey, heap - lane, lane..lane + 1, kernel);
        self.find_least(survey, known, heap - lane, lane..lane + 1, kernel);
        self.least[lane]
    }
}

/// For each lane, the rare values of the span from `base` that have not been seen.
#[inline(always)]
fn wanted(seen: &Seen, survey: &Survey, first: usize, base: usize) -> [Wanted; LANES] {
    let mut wanted = [[[0; 8]; 16]; LANES];
    let rows = seen[base..survey.bound.clamp(base + 128, base + SPAN)].as_chunks::<128>().0;
    for (byte, rows) in rows.iter().enumerate() {
        let mut bits = [0u64; 16];
        for bit in 0..8 {
            for place in 0..16 {
                bits[place] |= u64::from_le_bytes(rows[16 * bit + place].map(u8::from)) << bit;
            }
        }
        for lane in 0..LANES {
            for place in 0..16 {
                wanted[lane][place][byte % 8] = !bits[place].to_le_bytes()[lane];
            }
        }
    }
    let common = survey.mask.common_tags(base);
    std::array::from_fn(|lane| {
        std::array::from_fn(|place| {
            let is_flipped = survey.mask.is_common(first + lane, place as u16);
            u64::from_le_bytes(wanted[lane][place]) & if is_flipped { common } else { !common }
        })
    })
}

/// Marks, for each heap and value of `pairs`, that value XOR those of the heaps from there on.
#[inline(always)]
fn mark_lanes(seen: &mut Seen, cells: &[u16], pairs: impl Iterator<Item = (usize, u16)>) {
    for (first, value) in pairs {
        // In words, as taking lanes out of a vector costs more.
        let (partners, with) = (&cells[first..][..LANES], u64::from(value) * 0x0001_0001_0001_0001);
        for half in [0, 4] {
            let word = (0..4)
                .fold(0, |word, at| word | u64::from(partners[half + at]) << (16 * at))
                ^ with;
            for at in 0..4 {
                seen[usize::from((word >> (16 * at)) as u16)][half + at] = true;
            }
        }
    }
}

impl Careful {
    /// Appends a block of values, cut short where one widens the survey's bound.
    pub(super) fn extend(
        &mut self,
        survey: &mut Survey,
        cells: &mut Vec<u16>,
        kernel: Kernel,
        threads: usize,
    ) {
        let (length, bound, is_scarce) = (cells.len(), survey.bound, survey.is_scarce(cells.len()));
        if !kernel.has_lookup() || is_scarce && length > MOST_SCARCE_DIGITS {
            self.digits = None;
        } else {
            self.digits.get_or_insert_default().follow(cells);
        }
        let threads = if is_scarce { 1 } else { threads };
        let count = if threads > 1 { 8 * threads } else { 1 };
        let Self { groups, digits } = self;
        groups.resize_with(groups.len().max(count), Group::new);
        let known = Known { cells, digits: digits.as_ref() };
        let start = |(index, group): (usize, &mut Group)| {
            kernel.run(
                #[inline(always)]
                |kernel| group.start(survey, known, length + index * LANES, kernel),
            );
        };
        workers::for_each(&mut groups[..count], threads, start);
        kernel.run(
            #[inline(always)]
            |kernel| {
                for offset in 0..count * LANES {
                    let known = Known { cells: &cells[..length], digits: digits.as_ref() };
                    let value =
                        groups[offset / LANES].finish(survey, cells, known, offset % LANES, kernel)
                            as u16;
                    survey.record(cells.len(), value);
                    cells.push(value);
                    if survey.bound > bound {
                        return;
                    }
                }
            },
        );
    }
}
