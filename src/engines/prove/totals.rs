//! Totals over the values that a law gives to all the positions in a range.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Claim, Coding, Found};
use crate::automata::{Gatherer, Numeration};
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::schedule::Budget;

const MOST_VALUES: usize = 1 << 12;

/// Reads the digit of a value off a symbol.
struct Values {
    /// What that digit adds to a symbol.
    weight: usize,
    is_unary: bool,
}

impl Values {
    /// What `symbol` adds to a value.
    fn worth(&self, symbol: usize, place: &Natural) -> Natural {
        let digit = (symbol / self.weight) as u64;
        if self.is_unary { digit.into() } else { place * digit }
    }
}

struct Counts(Values);
struct Xor(Values);
struct Figures(Values);

impl Gatherer for Counts {
    type Total = BTreeMap<Natural, Natural>;

    fn total(&self, has_empty_word: bool) -> Self::Total {
        has_empty_word.then_some((Natural::ZERO, Natural::ONE)).into_iter().collect()
    }

    fn extend(
        &self,
        to: &mut Self::Total,
        from: &Self::Total,
        symbol: usize,
        place: &Natural,
    ) -> Result<u64> {
        let more = self.0.worth(symbol, place);
        from.iter().for_each(|(value, count)| *to.entry(value + &more).or_default() += count);
        match to.len() {
            ..=MOST_VALUES => Ok(from.len() as u64 * (50 + place.digit_bytes())),
            _ => {
                Err(Error::too_large(message!("its values are too many to count each by its law")))
            }
        }
    }

    fn bytes(&self, total: &Self::Total) -> u64 {
        total.values().next().map_or(0, |count| total.len() as u64 * (100 + count.digit_bytes()))
    }
}

impl Gatherer for Xor {
    /// Whether the words are odd in number, and the XOR of their values, which are in base 2.
    type Total = (bool, Natural);

    fn total(&self, has_empty_word: bool) -> Self::Total {
        (has_empty_word, Natural::ZERO)
    }

    fn extend(
        &self,
        to: &mut Self::Total,
        (is_odd, xor): &Self::Total,
        symbol: usize,
        place: &Natural,
    ) -> Result<u64> {
        to.0 ^= is_odd;
        to.1 ^= xor;
        if *is_odd && symbol >= self.0.weight {
            to.1 ^= place;
        }
        Ok(10 + place.digit_bytes() / 4)
    }

    fn bytes(&self, (_, xor): &Self::Total) -> u64 {
        xor.digit_bytes()
    }
}

impl Gatherer for Figures {
    /// How many words there are, the sum of their values, and the largest.
    type Total = [Natural; 3];

    fn total(&self, has_empty_word: bool) -> Self::Total {
        [u64::from(has_empty_word), 0, 0].map(Natural::from)
    }

    fn extend(
        &self,
        to: &mut Self::Total,
        [count, sum, max]: &Self::Total,
        symbol: usize,
        place: &Natural,
    ) -> Result<u64> {
        let more = self.0.worth(symbol, place);
        *to = [&to[0] + count, &to[1] + sum + count * &more, (max + more).max(to[2].clone())];
        Ok(60 + sum.digit_bytes() * (1 + sum.digit_bytes().isqrt() / 4))
    }

    fn bytes(&self, total: &Self::Total) -> u64 {
        total.iter().map(Natural::digit_bytes).sum()
    }
}

/// Each needs a law of the values.
impl Claim {
    fn gather<G: Gatherer>(
        &self,
        range: &RangeInclusive<Natural>,
        gatherer: fn(Values) -> G,
        budget: &mut Budget,
    ) -> Found<G::Total> {
        let weight = self.automaton.alphabet().size() / self.automaton.numeration().radix();
        let (gatherer, overhang) = (
            gatherer(Values { weight, is_unary: self.coding == Coding::Unary }),
            self.overhang(budget)?,
        );
        Ok(self.automaton.gather((self.size(), range), overhang, &gatherer, budget)?)
    }

    /// How many positions have each value, if those are few.
    pub(crate) fn histogram(
        &self,
        range: &RangeInclusive<Natural>,
        budget: &mut Budget,
    ) -> Found<BTreeMap<Natural, Natural>> {
        self.gather(range, Counts, budget)
    }

    /// That of all their values.
    pub(crate) fn xor(
        &self,
        range: &RangeInclusive<Natural>,
        budget: &mut Budget,
    ) -> Found<Natural> {
        if self.coding == Coding::Value && self.automaton.numeration() == Numeration::BINARY {
            return Ok(self.gather(range, Xor, budget)?.1);
        }
        let odd = self.histogram(range, budget)?.into_iter().filter(|(_, count)| count.bit(0));
        Ok(odd.fold(Natural::ZERO, |all, (value, _)| all ^ value))
    }

    /// How many positions there are, the sum of their values, and the largest.
    pub(crate) fn figures(
        &self,
        range: &RangeInclusive<Natural>,
        budget: &mut Budget,
    ) -> Found<[Natural; 3]> {
        self.gather(range, Figures, budget)
    }
}
