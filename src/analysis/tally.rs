//! Counts the positions that each player wins, by XOR convolution of the histogram of values.

use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};
use itertools::Itertools;

use super::{Guess, Table};
use crate::engines::walsh_hadamard;
use crate::numbers::{Error, ErrorKind, Meter, Natural, Result, abridged};
use crate::solver::Play;

/// The positions for [`Table::tally`] to count: all tuples of so many heaps from a range.
#[derive(Clone, Debug)]
pub struct Tuples {
    heaps: u64,
    range: RangeInclusive<Natural>,
    sorted: bool,
    modulus: Option<Natural>,
    trusts_guess: bool,
}

/// How many positions each player wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Those that the player to move wins.
    pub first: Natural,
    /// Those that the player to move loses.
    pub second: Natural,
    /// Whether the counts rest on a guessed law.
    pub guessed: bool,
}

impl Tuples {
    /// Ordered tuples, counted exactly.
    pub fn new(heaps: u64, range: RangeInclusive<Natural>) -> Self {
        Self { heaps, range, sorted: false, modulus: None, trusts_guess: false }
    }

    /// Only the tuples that never decrease.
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

    /// The tuples of `total` heaps, each counted as the product of its heaps' signs, where the signs
    /// add up to `balance`. Right modulo `modulus`, if there is one.
    fn signed(&self, total: u64, balance: i128, modulus: Option<&IBig>) -> IBig {
        match modulus {
            // The coefficients of 1 / ((1 - x)^plus (1 + x)^minus), from its derivative.
            _ if self.sorted => {
                (0..self.heaps)
                    .fold((IBig::ZERO, IBig::ONE), |(before, last), n| {
                        let next = (&last * balance
                            + before * (i128::from(total) + i128::from(n) - 1))
                            / (n + 1);
                        (last, next)
                    })
                    .1
            }
            Some(modulus) => {
                (0..64 - self.heaps.leading_zeros()).rev().fold(IBig::ONE, |power, bit| {
                    &power * &power * if self.heaps >> bit & 1 == 1 { balance } else { 1 } % modulus
                })
            }
            None if balance.abs() <= 1 => {
                IBig::from(balance).pow(self.heaps.min(2 - self.heaps % 2) as usize)
            }
            None => IBig::from(balance).pow(self.heaps as usize),
        }
    }

    /// Roughly what one call of `signed` costs.
    fn steps(&self, total: u64) -> u64 {
        let words = self
            .heaps
            .saturating_mul(u64::from((total - 1).checked_ilog2().map_or(0, |bits| bits + 1)))
            / 64;
        match &self.modulus {
            _ if self.sorted => {
                self.heaps.saturating_mul(words.saturating_mul(3).saturating_add(60))
            }
            Some(modulus) => 64 * (60 + (modulus.bit_len() as u64 / 64).pow(2)),
            None => words.saturating_mul(words.isqrt()).saturating_mul(40).saturating_add(100),
        }
    }
}

/// The number of heaps of each value.
#[derive(Default)]
struct Histogram(Vec<i128>);

impl Histogram {
    /// Counts the values of `from..=to`, taking one period of them if they repeat.
    fn of(
        (from, to): (u64, u64),
        repeats: Option<(u64, u64)>,
        mut value: impl FnMut(u64) -> Result<usize>,
    ) -> Result<Self> {
        let (start, period) =
            repeats.map_or((u64::MAX, 1), |(start, period)| (start.max(from), period));
        let mut histogram = Self::default();
        for heap in from..=to.min(start.saturating_add(period - 1)) {
            histogram.add(value(heap)?, if heap < start { 1 } else { (to - heap) / period + 1 });
        }
        Ok(histogram)
    }

    fn add(&mut self, value: usize, heaps: u64) {
        self.0.resize(self.0.len().max((value + 1).next_power_of_two()), 0);
        self.0[value] += i128::from(heaps);
    }
}

/// A value as a place in a histogram, if one that long fits.
fn place(value: &Natural, meter: &mut Meter) -> Result<usize> {
    meter.spend(20).and_then(|()| meter.afford(value.saturated().saturating_mul(96)))?;
    Ok(value.saturated() as usize)
}

impl Table {
    /// Counts who wins among `tuples`. The range may go to 2<sup>64</sup> - 2 where a period with
    /// no saltus is proved; otherwise each heap's value is needed. Then it takes one power, or
    /// for sorted tuples O(heaps) steps, for each value up to the largest.
    ///
    /// # Errors
    ///
    /// For a grid, misère play, infinite values, an empty range or a modulus of 0; or past the limits.
    ///
    /// ```
    /// use sprague::{Limits, Play, Table, Tuples};
    ///
    /// let mut table = Table::new(&"take:squares".parse()?, Play::Normal, Limits::default())?;
    /// assert_eq!(table.tally(&Tuples::new(3, 0.into()..=29.into()).sorted())?.second, 1160);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn tally(&mut self, tuples: &Tuples) -> Result<Tally> {
        if self.game.size() != Some(1) || self.play == Play::Misere {
            return Err(Error::input(
                "a tally needs a game whose components are single heaps, in normal play",
            ));
        } else if tuples.range.is_empty() || tuples.modulus.as_ref().is_some_and(Natural::is_zero) {
            return Err(Error::input(
                "a tally needs a range that is not empty, and a modulus of at least 1",
            ));
        }
        let (from, to) = (tuples.range.start().saturated(), tuples.range.end().saturated());
        if to == u64::MAX {
            return Err(Error::new(
                ErrorKind::MemoryLimit,
                "a tally's heaps must be below 2^64 - 1",
            ));
        }
        let total = to - from + 1;
        let too_many = |error: Error| {
            error.while_doing(|| {
                format!("counting tuples of {} heaps (a modulus helps ordered ones)", tuples.heaps)
            })
        };
        self.solver.caches.meter.restart();
        self.solver
            .caches
            .meter
            .foresee(tuples.steps(total).saturating_mul(2))
            .map_err(too_many)?;
        let (Histogram(mut balances), guessed) =
            self.histogram(from, to, tuples.trusts_guess).map_err(|error| {
                error.while_doing(|| format!("the values of {} up to {to}", abridged(&self.game)))
            })?;

        // Averaging the signed counts over all the characters leaves the tuples whose XOR is 0.
        walsh_hadamard(&mut balances, |a, b| (*a, *b) = (*a + *b, *a - *b));
        let characters = balances.len();
        let modulus = tuples.modulus.as_ref().map(|modulus| IBig::from(modulus.to_big()));
        // The extra factor keeps the division exact, also for an even modulus.
        let wider = modulus.as_ref().map(|modulus| modulus * characters);
        balances.sort_unstable();
        let meter = &mut self.solver.caches.meter;
        meter
            .foresee(tuples.steps(total).saturating_mul(balances.iter().dedup().count() as u64))
            .map_err(too_many)?;
        let mut sum = IBig::ZERO;
        for (times, balance) in balances.into_iter().dedup_with_count() {
            meter.spend(tuples.steps(total)).map_err(too_many)?;
            sum += tuples.signed(total, balance, wider.as_ref()) * times;
        }
        let second = sum / characters;
        let first = tuples.signed(total, total.into(), wider.as_ref()) - &second;
        let reduce = |count: IBig| {
            let count = modulus
                .as_ref()
                .map_or(count.clone(), |modulus| (count % modulus + modulus) % modulus);
            Natural::from_big(UBig::try_from(count).expect("a count is never negative"))
        };
        Ok(Tally { first: reduce(first), second: reduce(second), guessed })
    }

    fn histogram(&mut self, from: u64, to: u64, trusts_guess: bool) -> Result<(Histogram, bool)> {
        let outer = trusts_guess.then(|| self.solver.caches.meter.step_aside());
        let exact = self.exact_histogram(from, to);
        outer.into_iter().for_each(|outer| self.solver.caches.meter.resume(outer));
        if !(trusts_guess && exact.as_ref().is_err_and(Error::is_limit)) {
            return Ok((exact?, false));
        }
        match self.guess(None)? {
            guess if guess.gives_values() => Ok((self.guessed_histogram(&guess, from, to)?, true)),
            _ => Ok((self.exact_histogram(from, to)?, false)),
        }
    }

    fn exact_histogram(&mut self, from: u64, to: u64) -> Result<Histogram> {
        let last = Natural::from(to);
        if let Some((sequence, meter)) = self.sequence() {
            sequence.reach(&last, meter)?;
        }
        let period = self.known_period().filter(|period| period.saltus().is_zero());
        let repeats =
            period.map(|period| (period.preperiod().saturated(), period.period().saturated()));
        let (evaluator, meter) = self.evaluator();
        let count =
            repeats.map_or(u64::MAX, |(start, period)| start.saturating_add(period)).min(to - from);
        meter.foresee(count.saturating_mul(50))?;
        evaluator.expect(from..=to, false, meter)?;
        Histogram::of((from, to), repeats, |heap| self.exact_place(heap, &last))
    }

    fn guessed_histogram(&mut self, guess: &Guess, from: u64, to: u64) -> Result<Histogram> {
        let meter = &mut self.solver.caches.meter;
        if let Some(census) = guess.census(from, to) {
            let mut histogram = Histogram::default();
            for (value, heaps) in census {
                histogram.add(place(&value, meter)?, heaps);
            }
            return Ok(histogram);
        }
        let steps = if guess.repeats().is_some() { 0 } else { (to - from).saturating_mul(100) };
        meter.foresee(steps).map_err(|error| {
            error.while_doing(|| "the guessed law gives them one by one".to_owned())
        })?;
        Histogram::of((from, to), guess.repeats(), |heap| match guess.value(&[heap.into()]) {
            Some(value) => place(&value, &mut self.solver.caches.meter),
            None => self.exact_place(heap, &heap.into()),
        })
    }

    /// The value of `heap`, in a table that ends at `last`.
    fn exact_place(&mut self, heap: u64, last: &Natural) -> Result<usize> {
        match self.entry(&[heap.into()], last)?.number() {
            Some(value) => place(value, &mut self.solver.caches.meter),
            None => Err(Error::input(format!(
                "heap {heap} has an infinite value, and a tally needs finite ones"
            ))),
        }
    }
}
