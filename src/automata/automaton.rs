//! An automaton as a plain table, its one builder and its one minimiser.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Alphabet, Numeration, Track};
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::schedule::Budget;

const MOST_TRANSITIONS: usize = 1 << 25;
const AUTOMATON_STEPS: u64 = 1000;
const TRANSITION_STEPS: u64 = 5;
const STATE_STEPS: u64 = 60;
const STATE_BYTES: u64 = 100;

/// It is deterministic, complete and minimal, and starts in state 0. Its states are numbered by the
/// first word that reaches each, so two are equal if they accept the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    pub(super) alphabet: Alphabet,
    /// A row for each state, with a column for each symbol.
    pub(super) next: Vec<u32>,
    pub(super) accepting: Vec<bool>,
}

impl Automaton {
    /// It has no tracks, and accepts everything or nothing.
    pub(crate) fn truth(numeration: Numeration, holds: bool) -> Self {
        Self { alphabet: Alphabet::empty(numeration), next: vec![0], accepting: vec![holds] }
    }

    /// That of a table from elsewhere, unless zeros at the high end change what it accepts.
    pub(crate) fn of_table(
        alphabet: Alphabet,
        (next, accepting): (&[u32], &[bool]),
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let size = alphabet.size();
        let step = |&state: &u32, symbol| next[state as usize * size + symbol];
        let own = Self::explore(alphabet, 0, step, |&state| accepting[state as usize], budget)?;
        let is_padded =
            own.states().all(|at| own.is_accepting(at) == own.is_accepting(own.row(at)[0]));
        is_padded.then(|| own.well_written(budget)).transpose()
    }

    /// Follows `step` from `start`, for each symbol, until no new state comes.
    pub(crate) fn explore<S: Clone + Eq + Hash>(
        alphabet: Alphabet,
        start: S,
        step: impl FnMut(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
        budget: &mut Budget,
    ) -> Result<Self> {
        Self::explore_large(alphabet, (start, |_: &S| 0), step, accepts, budget)
    }

    /// The same, where `weight` tells about how many steps a step from a state takes, and how many
    /// bytes the state does.
    pub(super) fn explore_large<S: Clone + Eq + Hash>(
        alphabet: Alphabet,
        (start, weight): (S, impl Fn(&S) -> u64),
        mut step: impl FnMut(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (size, mut bytes) = (alphabet.size(), 0);
        let mut numbers = FxHashMap::from_iter([(start.clone(), 0)]);
        let (mut states, mut next, mut accepting) = (vec![start], Vec::new(), Vec::new());
        while let Some(state) = states.get(accepting.len()).cloned() {
            budget.spend(STATE_STEPS + (TRANSITION_STEPS + weight(&state)) * size as u64)?;
            for symbol in 0..size {
                let count = states.len() as u32;
                next.push(*numbers.entry(step(&state, symbol)).or_insert_with_key(|new| {
                    bytes += STATE_BYTES + 2 * weight(new) + 12 * size as u64;
                    states.push(new.clone());
                    count
                }));
            }
            accepting.push(accepts(&state));
            if states.len().saturating_mul(size) > MOST_TRANSITIONS {
                return Err(Error::too_large(message!(
                    "an automaton would have over 2^25 transitions"
                )));
            }
            budget.memory.check(bytes)?;
        }
        Self { alphabet, next, accepting }.minimised(budget)
    }

    /// Splits classes of states until those of a class all lead to the same classes (Moore).
    fn minimised(self, budget: &mut Budget) -> Result<Self> {
        let mut classes = self.accepting.iter().map(|&own| u32::from(own)).collect_vec();
        let (mut firsts, mut row, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        let size = self.alphabet.size();
        budget.spend(AUTOMATON_STEPS)?;
        loop {
            budget.spend(2 * self.next.len() as u64 + 20 * classes.len() as u64)?;
            let (count, mut seen) = (firsts.len(), HashTable::<(u64, usize)>::new());
            firsts.clear();
            rows.clear();
            let mut finer = Vec::with_capacity(classes.len());
            for state in self.states() {
                row.clear();
                row.extend(self.row(state).iter().map(|&to| classes[to as usize]));
                row.push(classes[state as usize]);
                let hash = FxBuildHasher.hash_one(&row);
                let is_same = |&(_, class): &_| rows[class * (size + 1)..][..=size] == row;
                let entry = seen.entry(hash, is_same, |&(hash, _)| hash);
                let class = entry.or_insert((hash, firsts.len())).get().1;
                if class == firsts.len() {
                    firsts.push(state);
                    rows.extend_from_slice(&row);
                }
                finer.push(class as u32);
            }
            classes = finer;
            if firsts.len() == count || firsts.len() == classes.len() {
                break;
            }
        }
        let next = firsts.iter().flat_map(|&first| self.row(first)).map(|&to| classes[to as usize]);
        let accepting = firsts.iter().map(|&first| self.is_accepting(first)).collect();
        Ok(Self { next: next.collect(), accepting, alphabet: self.alphabet })
    }

    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub(crate) fn numeration(&self) -> Numeration {
        self.alphabet.numeration
    }

    pub(crate) fn tracks(&self) -> &[Track] {
        self.alphabet.tracks()
    }

    pub(crate) fn states(&self) -> std::ops::Range<u32> {
        0..self.accepting.len() as u32
    }

    /// Where each symbol leads from `state`.
    #[inline]
    pub(crate) fn row(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.alphabet.size()..][..self.alphabet.size()]
    }

    #[inline]
    pub(crate) fn is_accepting(&self, state: u32) -> bool {
        self.accepting[state as usize]
    }

    /// The state from which all is accepted, or else the one from which nothing is.
    pub(crate) fn sink(&self, accepts: bool) -> Option<u32> {
        let stays = |state| self.row(state).iter().all(|&to| to == state);
        self.states().find(|&state| self.is_accepting(state) == accepts && stays(state))
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    pub(crate) fn bytes(&self) -> u64 {
        4 * self.next.len() as u64 + STATE_BYTES
    }

    /// With a number for each track.
    pub(crate) fn accepts(&self, numbers: &[Natural]) -> bool {
        let word = self.word(numbers);
        self.is_accepting(word.into_iter().fold(0, |state, symbol| self.row(state)[symbol]))
    }

    /// The symbols of `numbers` on the first tracks, with 0 on the others.
    pub(super) fn word(&self, numbers: &[Natural]) -> Vec<usize> {
        let (mut word, mut weight) = (Vec::new(), 1);
        for number in numbers {
            let digits = self.numeration().digits(number);
            word.resize(word.len().max(digits.len()), 0);
            word.iter_mut()
                .zip(digits)
                .for_each(|(own, digit)| *own += weight * usize::from(digit));
            weight *= self.numeration().radix();
        }
        word
    }
}
