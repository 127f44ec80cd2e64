//! Proves proposed values, by finding a witness for every rare value below each.
//!
//! A chunk of heaps is folded into eight strips, one for each bit of a byte. The *plane* of a
//! frequent value has a bit for each heap of that value. A split whose smaller heap is fixed then
//! reads a plane at a fixed distance, so one load finds witnesses for hundreds of heaps.
//!
//! Where the mask counts parity, a value and its [twin](Mask::twin) share a plane and are sought together.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Kernel;
use super::{Mask, Survey};
use crate::engines::sequence::workers;
use crate::sorting::sort_by_key;

const STRIPS: usize = 8;
/// The bytes of a plane that are verified together.
const LANES: usize = 128;
/// The length of a chunk is a multiple of this.
pub(in super::super) const UNIT: usize = STRIPS * LANES;
/// Loads between two looks at whether any heap still lacks a witness.
const ROUND: usize = 8;
/// Past this many loads for a target, the few heaps that are left are sooner searched one by one.
const MAX_WITNESSES: usize = 1024;
const MAX_PLANES: usize = 16;
const MAX_DEPTH: usize = 1 << 15;
/// Witnesses come from the first layer of this many heaps, then from the second, and so on. Most loads
/// then find their part of a plane in the cache.
const LAYER: usize = if cfg!(test) { 1 << 9 } else { 1 << 13 };
const MAX_LIFETIME: usize = 1 << 27;
/// Targets that share one mask of the heaps that need them.
const BAND: u16 = 8;

#[derive(Default)]
pub(super) struct Verifier {
    /// The values that have a plane.
    frequent: Vec<u16>,
    /// How far the planes reach back before each strip.
    depth: usize,
    /// For each target: where in `planes` to look for witnesses, most promising first.
    offsets: Vec<Vec<u32>>,
    planes: Vec<u8>,
    stride: usize,
    planned_for: (usize, Mask),
    /// The heaps that the plan has served, and that it may.
    served: usize,
    lifetime: usize,
    searchers: Vec<Searcher>,
}

/// Finds the witnesses that the planes lack. Each thread has one.
#[derive(Default)]
struct Searcher {
    /// For each target, smaller heaps that have been witnesses.
    learned: Vec<Vec<usize>>,
}

impl Verifier {
    /// Chooses planes and witnesses anew, if the table has changed enough, for chunks up to `longest`.
    pub(super) fn prepare(&mut self, survey: &Survey, cells: &[u16], longest: usize) {
        if self.served < self.lifetime && self.planned_for == (survey.bound, survey.mask) {
            return;
        }
        self.planned_for = (survey.bound, survey.mask);
        (self.served, self.lifetime) = (0, (2 * self.lifetime).max(cells.len()).min(MAX_LIFETIME));
        let recent = &cells[cells.len() - (cells.len() / 2).min(1 << 15)..];
        let mut counts = vec![0; survey.bound];
        let twin = survey.mask.twin();
        recent.iter().for_each(|&value| counts[usize::from(value & !twin)] += 1);
        self.frequent =
            (0..survey.bound as u16).filter(|&value| counts[usize::from(value)] > 0).collect();
        sort_by_key(&mut self.frequent, |&value| std::cmp::Reverse(counts[usize::from(value)]));
        self.frequent.truncate(MAX_PLANES.min(4 + self.frequent.len() / 4));
        // A witness from a plane serves one heap in this many.
        let odds = |value: u16| recent.len().div_ceil(counts[usize::from(value)]);
        // Staying below half of every heap keeps the two heaps of a witness unequal.
        let smaller = (cells.len().saturating_sub(survey.shape.reach) / 2)
            .min(MAX_DEPTH.min(survey.depth))
            .min(survey.bound * 64);
        self.depth = smaller + survey.shape.reach;
        self.stride = self.depth + longest / STRIPS;
        self.planes.resize(self.frequent.len() * self.stride, 0);

        let mut distances = vec![Vec::new(); survey.bound];
        distances[0]
            .extend(survey.shape.singles.iter().filter(|&&take| !survey.mask.keeps_class(take)));
        // Scattered within each layer, as neighbouring heaps tend to be witnesses for the same heaps.
        let layer = smaller.next_power_of_two().min(LAYER);
        let scattered = |step: usize| step / layer * layer + step % layer * 40_503 % layer;
        let is_usable = |&heap: &usize| heap < smaller && survey.mask.is_common(heap, cells[heap]);
        for heap in (1..smaller.next_multiple_of(layer)).map(scattered).filter(is_usable) {
            distances[usize::from(cells[heap] & !twin)]
                .extend(survey.shape.splits.iter().map(|split| heap + split.take));
        }
        let offsets = |target: usize| {
            if !is_sought(survey.mask, target as u16) {
                return Vec::new();
            }
            // Some witnesses from each plane before all from one: a plane may miss a residue class.
            // The rarer its value, the later a plane joins in.
            let mut lists: Vec<_> = (self.frequent.iter().enumerate())
                .map(|(plane, &value)| {
                    let usable = &distances[target ^ usize::from(value)];
                    (
                        odds(value),
                        plane * self.stride + self.depth,
                        &usable[..usable.len().min(12 * odds(value))],
                    )
                })
                .collect();
            let (mut offsets, mut turn) = (Vec::new(), 0);
            while let Some(&(first, ..)) = lists.first().filter(|_| offsets.len() < MAX_WITNESSES) {
                turn = first.max(turn + 1);
                for (_, end, usable) in lists.iter_mut().take_while(|list| list.0 <= turn) {
                    let taken = usable.split_off(..usable.len().min(2)).unwrap_or_default();
                    offsets.extend(taken.iter().map(|distance| (*end - distance) as u32));
                }
                lists.retain(|list| !list.2.is_empty());
            }
            offsets.resize(
                offsets.len().next_multiple_of(ROUND),
                offsets.first().copied().unwrap_or(0),
            );
            offsets
        };
        self.offsets = (0..survey.bound).map(offsets).collect();
    }

    /// The first heap of `chunk` that is not proved, if any. All before `chunk` must be.
    pub(super) fn first_failure(
        &mut self,
        survey: &Survey,
        cells: &[u16],
        chunk: Range<usize>,
        (kernel, threads): (Kernel, usize),
    ) -> Option<usize> {
        self.served += chunk.len();
        let strip = chunk.len() / STRIPS;
        let widening = kernel.run(
            #[inline(always)]
            |_| {
                self.fill_planes(survey, cells, chunk.start, strip);
                // A value that widens the bound is left to the caller.
                let top = cells[chunk.clone()].iter().fold(0, |bits, value| bits | value);
                let widens = |heap: &usize| usize::from(cells[*heap]) >= survey.bound;
                (usize::from(top) >= survey.bound).then(|| chunk.clone().find(widens)).flatten()
            },
        );
        let (failure, next) =
            (AtomicUsize::new(widening.unwrap_or(chunk.end)), AtomicUsize::new(0));
        let mut searchers = std::mem::take(&mut self.searchers);
        searchers.resize_with(threads, Searcher::default);
        workers::for_each(&mut searchers, threads, |(_, searcher)| {
            searcher.learned.resize(survey.bound, Vec::new());
            let blocks = std::iter::repeat_with(|| next.fetch_add(LANES, Relaxed));
            for at in blocks.take_while(|&at| at < strip) {
                let block = (chunk.start + at, strip, at);
                kernel.run(
                    #[inline(always)]
                    |_| self.verify_block(survey, cells, block, searcher, &failure),
                );
            }
        });
        self.searchers = searchers;
        Some(failure.into_inner()).filter(|&heap| heap < chunk.end)
    }

    #[inline(always)]
    fn fill_planes(&mut self, survey: &Survey, cells: &[u16], start: usize, strip: usize) {
        let strips: [&[u16]; STRIPS] =
            std::array::from_fn(|bit| &cells[start + bit * strip..][..strip]);
        let (key, from) = (!survey.mask.twin(), start - self.depth);
        let mut before: Vec<u16> = cells[from..start].iter().map(|value| value & key).collect();
        // A rare heap would pass for its twin.
        let rares = survey.rares.iter().rev().take_while(|rare| rare.heap >= from);
        rares.for_each(|rare| before[rare.heap - from] = u16::MAX);
        for (plane, &value) in self.planes.chunks_mut(self.stride).zip(&self.frequent) {
            fold_strips(&mut plane[self.depth..][..strip], strips, |cell| cell & key == value);
            // What lies before a strip is the strip before it, which has the next lower bit.
            let mut end = self.depth;
            while end > 0 {
                let first = end.saturating_sub(strip);
                let (bytes, later) = plane[first..].split_at_mut(strip);
                let before = &before[first..end];
                let (bytes, later) = (&mut bytes[..before.len()], &later[..before.len()]);
                for at in 0..before.len() {
                    bytes[at] = later[at] << 1 | u8::from(before[at] == value);
                }
                end = first;
            }
        }
    }

    /// Verifies `LANES` heaps of each strip, from heap `first`, which is byte `at` of the planes.
    #[inline(always)]
    fn verify_block(
        &self,
        survey: &Survey,
        cells: &[u16],
        (first, strip, at): (usize, usize, usize),
        searcher: &mut Searcher,
        failure: &AtomicUsize,
    ) {
        let strips: [&[u16]; STRIPS] =
            std::array::from_fn(|bit| &cells[first + bit * strip..][..LANES]);
        let top =
            strips.iter().map(|strip| strip.iter().fold(0, |top, &value| top.max(value))).max();
        let (mut exempt, mut band) = ([0; LANES], None);
        let targets = 0..top.unwrap_or(0).min(survey.bound as u16);
        for target in targets.filter(|&target| is_sought(survey.mask, target)) {
            if band.replace(target / BAND) != Some(target / BAND) {
                fold_strips(&mut exempt, strips, |cell| cell <= target);
            }
            let mut done = [0; LANES / 8];
            for at in 0..LANES / 8 {
                done[at] = word(&exempt, at);
            }
            if cover(&mut done, &self.planes[at..], &self.offsets[usize::from(target)]) {
                continue;
            }
            for (word, mut open) in done.into_iter().map(|done| !done).enumerate() {
                while open != 0 {
                    let bit = 64 * word + open.trailing_zeros() as usize;
                    let heap = first + bit % STRIPS * strip + bit / STRIPS;
                    open &= open - 1;
                    let is_twin = survey.mask.is_common(heap, target);
                    let target = if is_twin { target ^ survey.mask.twin() } else { target };
                    if heap < failure.load(Relaxed)
                        && cells[heap] > target
                        && !searcher.search(survey, cells, heap, target)
                    {
                        failure.fetch_min(heap, Relaxed);
                    }
                }
            }
        }
    }
}

impl Searcher {
    /// Whether `heap` has an option of value `target`, by any move.
    #[inline(always)]
    fn search(&mut self, survey: &Survey, cells: &[u16], heap: usize, target: u16) -> bool {
        let (shape, learned) = (&survey.shape, &mut self.learned[usize::from(target)]);
        let serves = |&cut: &usize| {
            let mut splits = shape.splits.iter().map(|split| split.cuts(heap));
            splits.any(|(total, cuts)| {
                cuts.contains(&cut) && cells[cut] ^ cells[total - cut] == target
            })
        };
        if shape.unsplit_options(cells, heap).any(|value| value == target) {
            return true;
        } else if let Some(at) = learned.iter().position(serves) {
            learned.swap(at, at / 2);
            return true;
        }
        let witness = survey.find_witness(cells, heap, target);
        // One that was found soon is as quickly found again.
        if let Some(cut) = witness.map(|cut| cut.smaller).filter(|&cut| cut > 1 << 14) {
            learned.truncate(63);
            learned.insert(learned.len() / 2, cut);
        }
        witness.is_some()
    }
}

/// Whether `value` is rare at some heaps, and is the lesser of two twins.
#[inline(always)]
fn is_sought(mask: Mask, value: u16) -> bool {
    match mask.twin() {
        0 => !mask.is_common(0, value),
        twin => value & twin == 0,
    }
}

/// Sets bit `b` of each byte to whether `test` holds at that place of strip `b`.
#[inline(always)]
fn fold_strips(bytes: &mut [u8], strips: [&[u16]; STRIPS], test: impl Fn(u16) -> bool) {
    let strips = strips.map(|strip| &strip[..bytes.len()]);
    for at in 0..bytes.len() {
        let mut byte = 0u16;
        for (bit, strip) in strips.iter().enumerate() {
            byte |= u16::from(test(strip[at])) << bit;
        }
        bytes[at] = byte as u8;
    }
}

#[inline(always)]
fn word(bytes: &[u8; LANES], at: usize) -> u64 {
    u64::from_le_bytes(bytes.as_chunks().0[at])
}

/// ORs the planes at `offsets` into `done`, until it is full. Returns whether it is.
#[inline(always)]
fn cover(done: &mut [u64; LANES / 8], planes: &[u8], offsets: &[u32]) -> bool {
    let mut bits = *done;
    for round in offsets.as_chunks::<ROUND>().0 {
        for &offset in round {
            let witnesses = &planes[offset as usize..offset as usize + LANES].as_chunks().0[0];
            for at in 0..LANES / 8 {
                bits[at] |= word(witnesses, at);
            }
        }
        let mut all = u64::MAX;
        for at in 0..LANES / 8 {
            all &= bits[at];
        }
        if all == u64::MAX {
            return true;
        }
    }
    *done = bits;
    false
}
