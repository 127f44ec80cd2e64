//! Moore's Nim: take from 1 to K heaps at once. A position loses when each binary column holds a
//! multiple of K + 1 ones (Moore).
//!
//! A winning move is built from the top column down. A heap becomes *free* where one of its ones is
//! cleared; its lower bits may then be anything. Every partial move can be finished.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::engines::{Evaluator, Parts};
use crate::error::{Error, Result};
use crate::games::zero_first::{ZeroFirst, Zeros};
use crate::games::{AllMoves, Definition, LargeMoves};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::Budget;
use crate::sorting::sorted;

/// K, which past any number of heaps acts alike.
#[derive(Clone, Copy)]
pub(crate) struct Moore(usize);

/// A way to settle a column: so many more heaps become free, and so many free ones get a 1.
struct Choice {
    freed: usize,
    ones: usize,
}

impl Moore {
    pub(crate) fn new(most: &str) -> Result<Self> {
        match most.parse::<Natural>()?.saturated() {
            0 => Err(Error::input(message!(
                "a move takes from 1 to K heaps, so K must be at least 1"
            ))),
            most => Ok(Self(most.min(i32::MAX as u64) as usize)),
        }
    }

    /// The choices for a column where `fixed` heaps that are not free have a 1.
    fn choices(self, fixed: usize, free: usize) -> impl Iterator<Item = Choice> {
        let choice = move |freed| Choice {
            freed,
            ones: (self.0 + 1 - (fixed - freed) % (self.0 + 1)) % (self.0 + 1),
        };
        (0..=fixed.min(self.0 - free)).map(choice).filter(move |choice| choice.ones <= free)
    }
}

/// Each column from the top: its place, and the heaps with a 1 there.
fn columns(heaps: &[Natural]) -> impl Iterator<Item = (usize, Vec<usize>)> {
    let width = heaps.iter().map(Natural::bit_len).max().unwrap_or(0);
    (0..width).rev().map(|place| (place, heaps.iter().positions(|heap| heap.bit(place)).collect()))
}

/// `free` must be sorted.
fn without(ones: &[usize], free: &[usize]) -> Vec<usize> {
    ones.iter().copied().filter(|heap| free.binary_search(heap).is_err()).collect()
}

fn binomial(n: usize, k: usize) -> Natural {
    (0..k.min(n - k)).fold(Natural::ONE, |ways, i| ways * (n - i) as u64 / (i + 1) as u64)
}

/// A move so far: the free heaps, sorted, and all the heaps as they will be.
#[derive(Clone)]
struct Draft {
    free: Vec<usize>,
    heaps: Vec<Natural>,
}

impl Draft {
    fn settle(&mut self, place: usize, freed: &[usize], ones: &[usize]) {
        for &heap in freed {
            self.heaps[heap] = &self.heaps[heap] >> (place + 1) << (place + 1);
        }
        ones.iter().for_each(|&heap| self.heaps[heap].set_bit(place));
        self.free.extend(freed);
        self.free.sort_unstable();
    }
}

impl Zeros for Moore {
    fn is_losing(&mut self, heaps: &[Natural], budget: &mut Budget) -> Result<bool> {
        for (_, ones) in columns(heaps) {
            budget.spend(heaps.len() as u64)?;
            if !ones.len().is_multiple_of(self.0 + 1) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn winning_moves(
        &mut self,
        heaps: &[Natural],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let bytes: u64 = heaps.iter().map(|heap| 64 + heap.bit_len() as u64 / 4).sum();
        let mut drafts = vec![Draft { free: Vec::new(), heaps: heaps.to_vec() }];
        for (place, ones) in columns(heaps) {
            budget.spend(heaps.len() as u64)?;
            for index in 0..drafts.len() {
                let (free, fixed) =
                    (drafts[index].free.clone(), without(&ones, &drafts[index].free));
                budget.spend(100 + 10 * (ones.len() + free.len()) as u64)?;
                let ways = |choice: Choice| {
                    let (free, freed) = (&free, fixed.iter().copied().combinations(choice.freed));
                    freed.flat_map(move |freed| {
                        free.iter()
                            .copied()
                            .combinations(choice.ones)
                            .map(move |ones| (freed.clone(), ones))
                    })
                };
                let mut ways = self.choices(fixed.len(), free.len()).flat_map(ways);
                let first = ways.next().unwrap_or_default();
                for (freed, ones) in ways.take(most.saturating_sub(drafts.len())) {
                    budget
                        .spend(bytes)
                        .and_then(|()| budget.memory.check(bytes * drafts.len() as u64))?;
                    let mut other = drafts[index].clone();
                    other.settle(place, &freed, &ones);
                    drafts.push(other);
                }
                drafts[index].settle(place, &first.0, &first.1);
            }
        }
        Ok(drafts
            .into_iter()
            .filter(|draft| !draft.free.is_empty())
            .take(most)
            .map(|draft| vec![draft.heaps])
            .collect())
    }

    fn count_winning_moves(&mut self, heaps: &[Natural], budget: &mut Budget) -> Result<Natural> {
        // Partial moves with the same free heaps have the same future.
        let mut drafts = FxHashMap::from_iter([(Vec::new(), Natural::ONE)]);
        for (_, ones) in columns(heaps) {
            budget.spend(heaps.len() as u64)?;
            let mut next: FxHashMap<Vec<usize>, Natural> = FxHashMap::default();
            for (free, count) in &drafts {
                let fixed = without(&ones, free);
                for choice in self.choices(fixed.len(), free.len()) {
                    budget.spend(
                        10 * (ones.len() + free.len() * free.len() + count.bit_len() / 64) as u64,
                    )?;
                    let ways = count * binomial(free.len(), choice.ones);
                    let bytes =
                        (200 + 16 * (free.len() + choice.freed) + ways.bit_len() / 4) as u64;
                    budget.check_steps(
                        binomial(fixed.len(), choice.freed.min(8))
                            .saturated()
                            .min(
                                binomial(fixed.len(), (fixed.len() - choice.freed).min(8))
                                    .saturated(),
                            )
                            .saturating_mul(bytes),
                    )?;
                    for freed in fixed.iter().combinations(choice.freed) {
                        *next.entry(free.iter().merge(freed).copied().collect()).or_default() +=
                            &ways;
                        budget
                            .spend(bytes)
                            .and_then(|()| budget.memory.check(bytes * next.len() as u64))?;
                    }
                }
            }
            drafts = next;
        }
        Ok(drafts.into_iter().filter(|(free, _)| !free.is_empty()).map(|(_, count)| count).sum())
    }

    fn known_value(&self, heaps: &[Natural]) -> Option<Natural> {
        match self.0 {
            1 => Some(heaps.iter().fold(Natural::ZERO, |sum, heap| sum ^ heap)),
            // Any smaller total can be reached, as with one Nim heap.
            most => (heaps.iter().filter(|heap| !heap.is_zero()).count() <= most)
                .then(|| heaps.iter().cloned().sum()),
        }
    }

    fn remark(&self) -> Message {
        message!(
            "it loses exactly when each binary column of its heaps holds a multiple of K + 1 ones"
        )
    }
}

impl Rules for Moore {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        let stocked = position.iter().positions(|&heap| heap > 0).collect_vec();
        let sizes = 1..=self.0.min(stocked.len());
        for chosen in sizes.flat_map(|size| stocked.iter().copied().combinations(size)) {
            let mut after = position.to_vec();
            chosen.iter().for_each(|&heap| after[heap] = 0);
            // Counts through the amounts left like an odometer.
            loop {
                moves.to(&after)?;
                let Some(wheel) = chosen.iter().position(|&heap| after[heap] + 1 < position[heap])
                else {
                    break;
                };
                chosen[..wheel].iter().for_each(|&heap| after[heap] = 0);
                after[chosen[wheel]] += 1;
            }
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for Moore {
    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(ZeroFirst::boxed(*self, self))
    }

    fn search_steps(&self, position: &[u64]) -> u64 {
        let product = |heaps: &mut dyn Iterator<Item = u64>| heaps.fold(1, u64::saturating_mul);
        let positions = product(&mut position.iter().map(|heap| heap.saturating_add(1)));
        let moves =
            product(&mut sorted(position).into_iter().rev().take(self.0).map(|heap| heap / 2 + 1));
        positions.saturating_mul(moves).saturating_mul(20)
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }
}

impl LargeMoves for Moore {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        let [to] = &to[..] else { return Some(false) };
        let changed = from.iter().zip(to).filter(|(before, after)| before != after).collect_vec();
        let lowered = changed.iter().all(|(before, after)| after < before);
        Some(from.len() == to.len() && lowered && (1..=self.0).contains(&changed.len()))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        // The moves of the largest heap alone are too many.
        Box::new(from.iter().position_max().into_iter().flat_map(move |largest| {
            Natural::ONE.up_to(from[largest].clone()).map(move |take| {
                let mut to = from.to_vec();
                to[largest] = &from[largest] - take;
                vec![to]
            })
        }))
    }
}
