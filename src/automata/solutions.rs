//! The tuples that an automaton accepts: one of them, or all that start with some given numbers.

use fastrand::Rng;
use itertools::Itertools;

use super::Automaton;
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::schedule::Budget;

/// An automaton that accepts finitely many tuples for any numbers on its first tracks.
pub(crate) struct Solutions {
    pub(super) automaton: Automaton,
    /// How many tracks those are.
    pub(super) given: usize,
    /// By how many digits the other numbers can be longer than those.
    pub(super) overhang: usize,
}

/// The words of one length whose first tracks are fixed.
struct Words<'a> {
    automaton: &'a Automaton,
    /// The fixed part of each symbol.
    fixed: &'a [usize],
    /// What a digit of the first free track adds to a symbol.
    weight: usize,
    /// The live states that each number of symbols can lead to, in order.
    reached: Vec<Vec<u32>>,
}

impl<'a> Words<'a> {
    fn new(
        automaton: &'a Automaton,
        (fixed, weight): (&'a [usize], usize),
        budget: &mut Budget,
    ) -> Result<Self> {
        let (end, mut bytes) = (automaton.sink(false), 0);
        let mut words = Self { automaton, fixed, weight, reached: vec![vec![0]] };
        for at in 0..fixed.len() {
            let states = &words.reached[at];
            budget.spend(words.steps(at))?;
            let next = states.iter().flat_map(|&state| words.next(at, state));
            let next = next.filter(|&to| Some(to) != end).sorted_unstable().dedup().collect_vec();
            bytes += 64 + 8 * next.len() as u64;
            budget.memory.check(bytes)?;
            words.reached.push(next);
        }
        Ok(words)
    }

    /// Where `state` leads at the place `at`, for each choice of the free digits.
    fn next(&self, at: usize, state: u32) -> impl Iterator<Item = u32> + use<'a> {
        self.automaton.row(state)[self.fixed[at]..].iter().step_by(self.weight).copied()
    }

    fn steps(&self, at: usize) -> u64 {
        60 + 4 * (self.reached[at].len() * self.automaton.alphabet.size() / self.weight) as u64
    }

    fn accepted(&self) -> Vec<u32> {
        let last = &self.reached[self.fixed.len()];
        last.iter().copied().filter(|&state| self.automaton.is_accepting(state)).collect()
    }

    fn count(&self, budget: &mut Budget) -> Result<Natural> {
        let mut states = &self.accepted();
        let mut ways = vec![Natural::ONE; states.len()];
        for at in (0..self.fixed.len()).rev() {
            let bytes = ways.iter().map(Natural::digit_bytes).max().unwrap_or(0);
            budget.spend(self.steps(at) * (2 + bytes / 16))?;
            let from = |&state: &u32| {
                let mut sum = Natural::ZERO;
                let places = self.next(at, state).filter_map(|to| states.binary_search(&to).ok());
                places.for_each(|place| sum += &ways[place]);
                sum
            };
            ways = self.reached[at].iter().map(from).collect();
            states = &self.reached[at];
        }
        Ok(ways.into_iter().sum())
    }

    /// Adds the numbers of the free tracks to `found`, each after `start`, in order and until it has `most`.
    fn list(
        &self,
        start: &[Natural],
        (found, most): (&mut Vec<Vec<Natural>>, usize),
        budget: &mut Budget,
    ) -> Result<()> {
        let (numeration, length) = (self.automaton.numeration(), self.fixed.len());
        let accepted = self.accepted();
        if accepted.is_empty() || found.len() == most {
            return Ok(());
        } else if self.weight == self.automaton.alphabet.size() {
            budget.memory.check_copies(found.len() + 1, start)?;
            found.push(start.to_vec());
            return Ok(());
        }
        // The digits are chosen from the highest down. Each place has the states from which those
        // above it are accepted, and the next digit to try below it.
        let (radix, mut digits) = (numeration.radix(), vec![0; length]);
        let mut chosen = vec![(accepted, 0)];
        while let (at, Some((above, digit))) = (length + 1 - chosen.len(), chosen.last_mut()) {
            if at == 0 {
                budget.spend(numeration.steps(length))?;
                let numbers = [start, &[numeration.number(&digits)]].concat();
                let symbol = |(own, &digit)| own + self.weight * usize::from(digit);
                let fixed = self.fixed.iter().zip(&digits).map(symbol).collect_vec();
                let rest = Words::new(self.automaton, (&fixed, self.weight * radix), budget)?;
                rest.list(&numbers, (found, most), budget)?;
            }
            if at == 0 || *digit == radix || found.len() == most {
                chosen.pop();
                continue;
            }
            budget.spend(self.steps(at - 1))?;
            let leads_on = |&state: &u32| {
                let mut next = self.next(at - 1, state).skip(*digit).step_by(radix);
                next.any(|to| above.binary_search(&to).is_ok())
            };
            let below = self.reached[at - 1].iter().copied().filter(leads_on).collect_vec();
            digits[at - 1] = *digit as u8;
            *digit += 1;
            chosen.extend((!below.is_empty()).then_some((below, 0)));
        }
        Ok(())
    }
}

impl Automaton {
    /// The first of the shortest tuples that it accepts. With one track, that is its least number.
    pub(crate) fn example(&self, budget: &mut Budget) -> Result<Option<Vec<Natural>>> {
        let Some(first) = self.states().find(|&state| self.is_accepting(state)) else {
            return Ok(None);
        };
        // States are numbered in the order of their distance from the start.
        let mut lengths = vec![0];
        for state in 0..first {
            let last = self.row(state).iter().max().map_or(0, |&last| last as usize);
            lengths.resize(lengths.len().max(last + 1), lengths[state as usize] + 1);
        }
        let (zeros, mut found) = (vec![0; lengths[first as usize]], Vec::new());
        Words::new(self, (&zeros, 1), budget)?.list(&[], (&mut found, 1), budget)?;
        Ok(found.pop())
    }

    /// Some tuple that it accepts, of up to `length` digits.
    pub(crate) fn random_example(
        &self,
        length: usize,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Natural>>> {
        budget.spend((length * (self.next.len() + 100)) as u64)?;
        budget.memory.check((length * self.accepting.len()) as u64)?;
        // For each count of symbols, the states from which so many can be accepted.
        let earlier = |goals: &Vec<bool>| {
            Some(
                self.states()
                    .map(|own| self.row(own).iter().any(|&to| goals[to as usize]))
                    .collect(),
            )
        };
        let mut live = std::iter::successors(Some(self.accepting.clone()), earlier)
            .take(length + 1)
            .collect_vec();
        let (mut state, mut digits) = (0, vec![Vec::new(); self.tracks().len()]);
        if !live.pop().is_some_and(|first| first[0]) {
            return Ok(None);
        }
        for goals in live.iter().rev() {
            let symbols = self.row(state).iter().positions(|&to| goals[to as usize]).collect_vec();
            let symbol = symbols[rng.usize(..symbols.len())];
            digits
                .iter_mut()
                .zip(self.alphabet.digits(symbol))
                .for_each(|(own, digit)| own.push(digit as u8));
            state = self.row(state)[symbol];
        }
        Ok(Some(digits.iter().map(|own| self.numeration().number(own)).collect()))
    }
}

impl Solutions {
    /// It is an error if some numbers on the first `given` tracks have solutions without end.
    pub(crate) fn new(automaton: Automaton, given: usize, budget: &mut Budget) -> Result<Self> {
        let weight = automaton.numeration().radix().pow(given as u32);
        let leading_to = |goals: &[bool], least: usize| {
            let next = |state| automaton.row(state).iter().step_by(weight).skip(least);
            automaton.states().map(|own| next(own).any(|&to| goals[to as usize])).collect_vec()
        };
        // The states from which a solution has just so many more digits.
        let (mut longer, mut overhang) = (leading_to(&automaton.accepting, 1), 0);
        while longer.contains(&true) {
            if overhang > longer.len() {
                return Err(Error::too_large(message!("there is no end to these numbers")));
            }
            budget.spend((automaton.next.len() / weight) as u64)?;
            (longer, overhang) = (leading_to(&longer, 0), overhang + 1);
        }
        Ok(Self { automaton, given, overhang })
    }

    pub(crate) fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    pub(crate) fn overhang(&self) -> usize {
        self.overhang
    }

    fn with_words<T>(
        &self,
        given: &[Natural],
        budget: &mut Budget,
        work: impl FnOnce(&Words, &mut Budget) -> Result<T>,
    ) -> Result<T> {
        let numeration = self.automaton.numeration();
        budget.spend(given.iter().map(|own| numeration.steps(own.bit_len())).sum())?;
        let mut fixed = self.automaton.word(given);
        fixed.resize(fixed.len() + self.overhang, 0);
        let weight = numeration.radix().pow(self.given as u32);
        work(&Words::new(&self.automaton, (&fixed, weight), budget)?, budget)
    }

    /// O(digits × states × symbols).
    pub(crate) fn count(&self, given: &[Natural], budget: &mut Budget) -> Result<Natural> {
        self.with_words(given, budget, |words, budget| words.count(budget))
    }

    /// The numbers of the other tracks in the first `most`, in lexicographic order.
    pub(crate) fn list(
        &self,
        given: &[Natural],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Natural>>> {
        let mut found = Vec::new();
        self.with_words(given, budget, |words, budget| {
            words.list(&[], (&mut found, most), budget)
        })?;
        Ok(found)
    }
}
