//! Counts and sums over all the positions in a range, by the cheapest exact way.

mod census;
mod convolution;
mod floors;
mod guessing;
mod histogram;
mod interval;
mod misere;
mod one_by_one;
mod paths;
mod polygons;
mod polynomial;
mod reach;
mod region;
mod sieving;
mod source;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::Table;
use crate::error::Result;
use crate::message::Message;
use crate::numbers::Natural;
use crate::schedule::Spends;
use census::{Census, Totals};
use region::Region;

/// The positions for [`Table::tally`] to count: all sums of so many components, with each number in a range.
#[derive(Clone, Debug)]
pub struct Tuples {
    heaps: u64,
    range: RangeInclusive<Natural>,
    sorted: bool,
    modulus: Option<Natural>,
    trusts_guess: bool,
    condition: Option<String>,
    weight: Option<String>,
}

/// How many positions each player wins, or what their weights add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Those that the player to move wins.
    pub first: Natural,
    /// Those that the player to move loses.
    pub second: Natural,
    /// Whether `first` and `second` stand for negative totals. That takes a weight, and no modulus.
    pub is_negative: [bool; 2],
    /// How they were found.
    pub way: Way,
    /// Whether the counts rest on a guessed law.
    pub guessed: bool,
    /// That law, as a sentence for people, with how far it was checked.
    pub guessed_law: Option<String>,
    pub(crate) law: Option<Message>,
}

/// What told a [`Tally`] who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Way {
    /// The entry of each position.
    Table,
    /// A proved period.
    Period,
    /// The automaton of a proved law.
    Automaton,
    /// Lines that bound the lost positions, under which it takes sums of floors.
    Floors,
    /// A sieve, where each lost position marks the lines through it.
    Sieve,
    /// The misère quotient.
    Quotient,
    /// A guessed law.
    Guess,
}

impl Tuples {
    /// Ordered tuples of so many components, counted exactly.
    pub fn new(heaps: u64, range: RangeInclusive<Natural>) -> Self {
        let (sorted, modulus, trusts_guess, condition, weight) = Default::default();
        Self { heaps, range, sorted, modulus, trusts_guess, condition, weight }
    }

    /// Only the tuples whose numbers never decrease.
    #[must_use]
    pub fn sorted(self) -> Self {
        Self { sorted: true, ..self }
    }

    /// Counts modulo any positive number.
    #[must_use]
    pub fn modulo(self, modulus: Natural) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// Lets a law from [`Table::guess`] give the values, if they are out of reach.
    #[must_use]
    pub fn trusting_guesses(self) -> Self {
        Self { trusts_guess: true, ..self }
    }

    /// Only the tuples where `condition` holds, which is in the language of formulas. For one component of
    /// a formula it has the rule's names, and otherwise `a`, `b`, `c` and so on.
    #[must_use]
    pub fn only_where(self, condition: &str) -> Self {
        Self { condition: Some(condition.to_owned()), ..self }
    }

    /// Each counts for `weight` in place of 1. That is an expression, with the names of a condition.
    #[must_use]
    pub fn weighted(self, weight: &str) -> Self {
        Self { weight: Some(weight.to_owned()), ..self }
    }
}

impl Table {
    /// Counts who wins among `tuples`. By a proved law, a period or sums of floors, the time grows with the
    /// digits of the range. Otherwise it grows as a table or a sieve of the range does; and with a condition,
    /// as the tuples do. `docs/tallies.md` has the ways.
    ///
    /// # Errors
    ///
    /// For a game of no fixed size, a draw, an empty range or a modulus of 0; for a mistake in the
    /// condition or the weight; or past the limits.
    ///
    /// ```
    /// use sprague::{Limits, Play, Table, Tuples};
    ///
    /// let mut table = Table::new(&"take:squares".parse()?, Play::Normal, Limits::default())?;
    /// assert_eq!(table.tally(&Tuples::new(3, 0.into()..=29.into()).sorted())?.second, 1160);
    /// let mut table = Table::new(&"euclid".parse()?, Play::Normal, Limits::default())?;
    /// let pairs = Tuples::new(1, 1.into()..=10_000.into()).only_where("a < b").weighted("a + b");
    /// assert_eq!(table.tally(&pairs)?.second, 230_312_207_313);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn tally(&mut self, tuples: &Tuples) -> Result<Tally> {
        let region = Region::new(&self.game, tuples)?;
        let Totals { all, lost, way, guessed_law: law } =
            self.request(|table| Census::new(table).totals(&region))?;
        let totals = [all - &lost, lost].map(|total| region.reduced(total));
        let is_negative = totals.each_ref().map(|total| *total < IBig::ZERO);
        let [first, second] = totals.map(|total| Natural::from_big(total.unsigned_abs()));
        let guessed_law = law.as_ref().map(Message::to_string);
        Ok(Tally { first, second, is_negative, way, guessed: law.is_some(), guessed_law, law })
    }

    /// The lost ones among `tuples` whose numbers are among the first `side` of its range, each less the start of that.
    pub(crate) fn lost_tuples(&mut self, tuples: &Tuples, side: u64) -> Result<Vec<Vec<u64>>> {
        let region = Region::new(&self.game, tuples)?.first(side);
        self.request(|table| Census::new(table).lost_tuples(&region))
    }

    /// [`Table::summary`] by a proved law, if one is found that tells enough.
    pub(super) fn summary_by_law(
        &mut self,
        range: &RangeInclusive<Natural>,
    ) -> Result<Option<super::Summary>> {
        let Ok(region) = Region::new(&self.game, &Tuples::new(1, range.clone())) else {
            return Ok(None);
        };
        Census::new(self).summary(&region)
    }
}
