//! Turns the expressions and the moves of a rule into automata.
//!
//! Each track holds a number from 0 up. An expression is worked out on a set of tuples, which it
//! divides into *cases*. In each case its value is a linear sum of tracks, some of them new ones
//! that the case ties to the old. A sum may also have the *count* of a track: how many of its digits
//! are not 0. That is how it has a logarithm.

mod bits;
mod encoding;
mod lists;
mod terms;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Found, Obstacle};
use crate::automata::{Automaton, Comparison, Numeration, Track};
use crate::error::{Error, Result};
use crate::language::{Int, Linear};
use crate::message;
use crate::numbers::Natural;
use crate::schedule::Budget;
pub(crate) use encoding::{Branch, Encoding, Part};

/// In a sum, the slot of a track's count is this and the track.
pub(crate) const COUNTS: usize = usize::MAX / 2;
const MOST_CASES: usize = 1024;
/// An operand with no more values than this can be tried at each.
const FEW_VALUES: usize = 130;

/// Where `when` holds, the value `is` this sum.
#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) when: Automaton,
    pub(crate) is: Linear,
}

pub(crate) struct Logic<'a> {
    pub(crate) numeration: Numeration,
    /// No automaton at hand has this track, or a later one.
    pub(crate) spare: Track,
    pub(crate) budget: &'a mut Budget,
}

fn count_of(track: Track) -> Linear {
    Linear::name(COUNTS + track)
}

fn constant_of(sum: &Linear) -> Option<&Int> {
    sum.factors.is_empty().then_some(&sum.constant)
}

fn has_track(sum: &Linear, track: Track) -> bool {
    sum.factors.contains_key(&track) || sum.factors.contains_key(&(COUNTS + track))
}

/// The track that `sum` is, if it is just one.
fn plain_track(sum: &Linear) -> Option<Track> {
    let (&slot, _) = sum.factors.first_key_value()?;
    (slot < COUNTS && *sum == Linear::name(slot)).then_some(slot)
}

/// Its tracks with its constant, and its counts.
fn divided(sum: &Linear) -> [Linear; 2] {
    let mut numbers = sum.clone();
    let counts = numbers.factors.split_off(&COUNTS);
    [numbers, Linear { constant: Int::ZERO, factors: counts }]
}

/// The factor of each track's count.
fn counted(sum: &Linear) -> BTreeMap<Track, Int> {
    sum.factors.range(COUNTS..).map(|(slot, factor)| (slot - COUNTS, factor.clone())).collect()
}

fn has_counts(sum: &Linear) -> bool {
    sum.factors.keys().any(|&slot| slot >= COUNTS)
}

impl<'a> Logic<'a> {
    pub(crate) fn new(numeration: Numeration, spare: Track, budget: &'a mut Budget) -> Self {
        Self { numeration, spare, budget }
    }

    pub(crate) fn new_track(&mut self) -> Track {
        self.spare += 1;
        self.spare - 1
    }

    pub(crate) fn truth(&self, holds: bool) -> Automaton {
        Automaton::truth(self.numeration, holds)
    }

    /// The part of `given` where `sum` compares so with 0.
    pub(crate) fn having(
        &mut self,
        sum: &Linear,
        comparison: Comparison,
        given: &Automaton,
    ) -> Found<Automaton> {
        let [numbers, counts] = divided(sum);
        if let Some(constant) = constant_of(sum) {
            return Ok(if comparison.holds(constant) { given.clone() } else { self.truth(false) });
        } else if given.is_empty() {
            return Ok(given.clone());
        } else if counts.factors.is_empty() {
            let sum = (&sum.factors, &sum.constant);
            let relation = Automaton::linear(self.numeration, sum, comparison, self.budget)?;
            return Ok(given.and(&relation, self.budget)?);
        } else if numbers.factors.is_empty() {
            let sum = (&counted(sum), &sum.constant);
            let [relation, lost] =
                Automaton::counting(self.numeration, sum, comparison, self.budget)?;
            if given.and(&lost, self.budget)?.is_empty() {
                return Ok(given.and(&relation, self.budget)?);
            }
        }
        let (cases, rest) = match self.constants(&counts, given) {
            Err(Obstacle::Outside(_)) if !numbers.factors.is_empty() => {
                (self.constants(&numbers, given)?, counts)
            }
            cases => (cases?, numbers),
        };
        let mut all = self.truth(false);
        for Case { when, is } in cases {
            let part = self.having(&is.plus(&Int::ONE, &rest), comparison, &when)?;
            all = all.or(&part, self.budget)?;
        }
        Ok(all)
    }

    /// That part, and the rest.
    fn divide(
        &mut self,
        sum: &Linear,
        comparison: Comparison,
        given: &Automaton,
    ) -> Found<[Automaton; 2]> {
        let yes = self.having(sum, comparison, given)?;
        let no = given.minus(&yes, self.budget)?;
        Ok([yes, no])
    }

    pub(crate) fn at_most(&mut self, [a, b]: [&Linear; 2], given: &Automaton) -> Found<Automaton> {
        self.having(&a.clone().minus(b), Comparison::AtMost, given)
    }

    pub(crate) fn equal(&mut self, [a, b]: [&Linear; 2], given: &Automaton) -> Found<Automaton> {
        self.having(&a.clone().minus(b), Comparison::Equal, given)
    }

    /// The part of `given` where `sum` is negative, and the rest.
    fn signs(&mut self, sum: &Linear, given: &Automaton) -> Found<[Automaton; 2]> {
        self.divide(&sum.clone().raised(1), Comparison::AtMost, given)
    }

    /// A track that has `sum`, and `given` with that track. It has nothing where `sum` is negative.
    fn on_track(&mut self, sum: &Linear, given: &Automaton) -> Found<(Track, Automaton)> {
        if let Some(track) = plain_track(sum) {
            return Ok((track, given.clone()));
        }
        let track = self.new_track();
        Ok((track, self.equal([sum, &Linear::name(track)], given)?))
    }

    /// The part of `given` where `relation` accepts `sums`, one for each of its tracks.
    pub(crate) fn applied(
        &mut self,
        relation: &Automaton,
        sums: &[Linear],
        given: &Automaton,
    ) -> Found<Automaton> {
        let first = self.spare;
        let tracks = sums.iter().map(|sum| plain_track(sum).unwrap_or_else(|| self.new_track()));
        let tracks = tracks.collect_vec();
        let mut all = relation.renamed(&tracks, self.budget)?;
        // Only in `given` may a count have few values.
        let is_early = sums.iter().any(has_counts);
        if is_early {
            all = all.and(given, self.budget)?;
        }
        for (sum, &track) in sums.iter().zip(&tracks).filter(|(_, track)| **track >= first) {
            all = self.equal([sum, &Linear::name(track)], &all)?;
            all = all.projected(|own| own != track, self.budget)?;
        }
        Ok(if is_early { all } else { all.and(given, self.budget)? })
    }

    /// `sum` as cases that are each a constant, if it has few values.
    pub(crate) fn constants(&mut self, sum: &Linear, given: &Automaton) -> Found<Vec<Case>> {
        if constant_of(sum).is_some() {
            return Ok(vec![Case { when: given.clone(), is: sum.clone() }]);
        }
        // The values are found on just the tracks that matter, as there may be too many.
        let all = given.clone().projected(|track| has_track(sum, track), self.budget)?;
        let mut rest = all.clone();
        let (mut values, is_pure) =
            (Vec::new(), divided(sum).iter().any(|own| own.factors.is_empty()));
        while let Some(example) = rest.example(self.budget)? {
            let value = Linear::number(self.value_at(sum, (rest.tracks(), &example)));
            let difference = sum.clone().minus(&value);
            if values.len() == FEW_VALUES || !is_pure || !self.can_count(&difference, &all)? {
                return Err(Obstacle::Outside(None));
            }
            [_, rest] = self.divide(&difference, Comparison::Equal, &rest)?;
            values.push(value);
        }
        let case = |is: Linear| Ok(Case { when: self.equal([sum, &is], given)?, is });
        values.into_iter().map(case).collect()
    }

    /// Whether the counts of `sum` can be followed all over `given`.
    fn can_count(&mut self, sum: &Linear, given: &Automaton) -> Result<bool> {
        if !has_counts(sum) {
            return Ok(true);
        }
        let sum = (&counted(sum), &sum.constant);
        let [_, lost] = Automaton::counting(self.numeration, sum, Comparison::Equal, self.budget)?;
        Ok(given.and(&lost, self.budget)?.is_empty())
    }

    /// Where `tracks` have `numbers`, and the others 0.
    fn value_at(&self, sum: &Linear, (tracks, numbers): (&[Track], &[Natural])) -> Int {
        tracks.iter().zip(numbers).fold(sum.constant.clone(), |all, (&track, number)| {
            let count = self.numeration.digits(number).iter().filter(|&&digit| digit > 0).count();
            let of_count = sum.factor(COUNTS + track) * &Int::from(count as u64);
            &(&all + &of_count) + &(sum.factor(track) * &Int::from(number))
        })
    }

    /// One case for each sum, with no track from `first` on but those of that sum.
    fn merged(&mut self, cases: Vec<Case>, first: Track) -> Result<Vec<Case>> {
        let mut merged: Vec<Case> = Vec::new();
        for Case { when, is } in cases.into_iter().filter(|case| !case.when.is_empty()) {
            let when =
                when.projected(|track| track < first || has_track(&is, track), self.budget)?;
            match merged.iter_mut().find(|case| case.is == is) {
                Some(case) => case.when = case.when.or(&when, self.budget)?,
                None => merged.push(Case { when, is }),
            }
        }
        self.admit(merged.iter().map(|case| &case.when)).map(|()| merged)
    }

    /// Refuses to keep too many automata.
    fn admit<'b>(&self, all: impl ExactSizeIterator<Item = &'b Automaton>) -> Result<()> {
        if all.len() > MOST_CASES {
            return Err(Error::too_large(message!("a proof would have over 1024 cases")));
        }
        self.budget.memory.check(all.map(Automaton::bytes).sum())
    }

    /// The cases that `next` makes of each of `cases`.
    fn each(
        &mut self,
        cases: Vec<Case>,
        mut next: impl FnMut(&mut Self, &Linear, &Automaton) -> Found<Vec<Case>>,
    ) -> Found<Vec<Case>> {
        let mut all = Vec::new();
        for case in cases.iter().filter(|case| !case.when.is_empty()) {
            all.extend(next(self, &case.is, &case.when)?);
            self.admit(all.iter().map(|case| &case.when))?;
        }
        Ok(all)
    }
}
