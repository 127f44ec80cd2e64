//! A better candidate from a wrong one: count the copies of some heaps as well, and label again.

use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Origin};
use super::heaps::Heaps;
use super::reduce::{Automaton, reduce};
use crate::error::{Error, Result};
use crate::message;
use crate::schedule::Budget;

const UNREACHED: u32 = u32::MAX;

/// Counts the copies of a heap, and of others that act as products with it: exactly up to `exact`,
/// and from there modulo `modulus`.
#[derive(Clone)]
pub(super) struct Counter {
    /// By heap: how many copies it counts as.
    pub(super) weights: Vec<usize>,
    pub(super) exact: usize,
    pub(super) modulus: usize,
}

impl Counter {
    #[inline]
    fn reading(&self, count: usize) -> usize {
        let Self { exact, modulus, .. } = *self;
        if count < exact + modulus { count } else { exact + (count - exact) % modulus }
    }
}

/// An element of the candidate, and the readings of all the counters as one number.
type Pair = (usize, usize);

/// The product of a candidate and some counters.
pub(super) struct Refinement<'a> {
    candidate: &'a Candidate,
    counters: Vec<Counter>,
    /// By heap.
    pairs: Vec<Pair>,
    readings: usize,
}

impl<'a> Refinement<'a> {
    pub(super) fn new(candidate: &'a Candidate, counters: Vec<Counter>) -> Result<Self> {
        let mut pairs: Vec<Pair> = candidate.elements.iter().map(|&element| (element, 0)).collect();
        let mut readings = 1usize;
        for counter in &counters {
            for (pair, &weight) in pairs.iter_mut().zip(&counter.weights) {
                pair.1 = readings.saturating_mul(counter.reading(weight)).saturating_add(pair.1);
            }
            readings = readings.saturating_mul(counter.exact + counter.modulus);
        }
        if readings.saturating_mul(candidate.order()) >= 1 << 28 {
            return Err(Error::too_large(message!(
                "the next candidate would have too many elements"
            )));
        }
        Ok(Self { candidate, counters, pairs, readings })
    }

    #[inline]
    fn times(&self, (x, mut a): Pair, (y, mut b): Pair) -> Pair {
        let (product, mut sum, mut unit) = (self.candidate.times(x, y), 0, 1);
        if a == 0 || b == 0 {
            return (product, a + b);
        }
        for counter in &self.counters {
            let size = counter.exact + counter.modulus;
            sum += unit * counter.reading(a % size + b % size);
            (a, b, unit) = (a / size, b / size, unit * size);
        }
        (product, sum)
    }

    fn place(&self, (element, reading): Pair) -> usize {
        reading * self.candidate.order() + element
    }

    /// Labels each pair that the heaps reach as its least position is, and reduces them. It gives
    /// `None` if that leaves the label of the position `wrong` as it was.
    pub(super) fn relabel(
        &self,
        wrong: &[usize],
        heaps: &Heaps,
        budget: &mut Budget,
    ) -> Result<Option<Candidate>> {
        let places = self.readings * self.candidate.order();
        budget.memory.check_for::<u32>(places as u64)?;
        budget.spend(places as u64)?;
        let target =
            wrong.iter().fold((0, 0), |product, &heap| self.times(product, self.pairs[heap]));
        let (mut ids, mut found) = (vec![UNREACHED; places], vec![(0, 0)]);
        let (mut origins, mut losing) = (vec![Origin::default()], vec![false]);
        // By heap that reaches new pairs: the products of its options.
        let mut options = FxHashMap::<usize, Vec<Pair>>::default();
        ids[0] = 0;
        for (heap, &pair) in self.pairs.iter().enumerate() {
            if ids[self.place(pair)] != UNREACHED {
                continue;
            }
            options.insert(heap, self.options_of(heap, heaps, budget)?);
            let mut before = 0;
            while let Some(&earlier) = found.get(before) {
                let next = self.times(earlier, pair);
                if ids[self.place(next)] == UNREACHED {
                    ids[self.place(next)] = found.len() as u32;
                    origins.push(Origin { before, heap });
                    // A move is in one heap of the least position, between those before and after it.
                    let (mut last, mut after, mut moved, mut wins) =
                        (found.len(), (0, 0), None, false);
                    while last > 0 && !wins {
                        let Origin { before, heap } = origins[last];
                        if moved.replace(heap) != Some(heap) {
                            let rest = self.times(found[before], after);
                            let is_lost = |&option| {
                                losing[ids[self.place(self.times(rest, option))] as usize]
                            };
                            wins = options[&heap].iter().any(is_lost);
                            budget.spend(20 + 6 * options[&heap].len() as u64)?;
                        }
                        (last, after) = (before, self.times(after, self.pairs[heap]));
                    }
                    if next == target
                        && !wrong.is_empty()
                        && wins != self.candidate.losing[target.0]
                    {
                        return Ok(None);
                    }
                    budget.memory.check(4 * places as u64 + 128 * found.len() as u64)?;
                    found.push(next);
                    losing.push(!wins);
                }
                before += 1;
            }
        }
        let id = |pair| ids[self.place(pair)];
        budget.spend(10 * (found.len() * options.len()) as u64)?;
        budget.memory.check_for::<u32>((found.len() * (options.len() + 32)) as u64)?;
        let step = |heap: usize| {
            found.iter().map(|&pair| id(self.times(pair, self.pairs[heap]))).collect()
        };
        let steps = (0..self.pairs.len())
            .filter(|heap| options.contains_key(heap))
            .map(|heap| (heap, step(heap)));
        let elements = self.pairs.iter().map(|&pair| id(pair)).collect();
        reduce(&Automaton { steps: steps.collect(), losing, origins, elements }, budget).map(Some)
    }

    fn options_of(&self, heap: usize, heaps: &Heaps, budget: &mut Budget) -> Result<Vec<Pair>> {
        let (mut options, mut seen) = (Vec::new(), FxHashMap::default());
        let times = |product, part: usize| self.times(product, self.pairs[part]);
        heaps.each_option(heap, times, budget, |option| {
            seen.entry(self.place(option)).or_insert_with(|| options.push(option));
        })?;
        Ok(options)
    }
}
