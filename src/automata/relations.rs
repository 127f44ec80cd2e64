//! The automata that all others are built from.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Alphabet, Automaton, Numeration, Track};
use crate::error::{Error, Result};
use crate::language::Int;
use crate::message;
use crate::numbers::Natural;
use crate::schedule::Budget;

/// An automaton has about as many states as its factors add up to.
const MOST_FACTOR: i64 = 1 << 16;
/// Past this, a constant of a metallic numeration gets a track of its own.
const SMALL_CONSTANT: i64 = 8;

/// How a sum is compared with 0.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Comparison {
    Equal,
    AtMost,
}

impl Comparison {
    pub(crate) fn holds(self, sum: &Int) -> bool {
        sum.is_zero() || self == Self::AtMost && sum.is_negative()
    }
}

/// The factor of each track in a sum.
type Factors = BTreeMap<Track, Int>;

/// What each symbol adds to a sum, where a digit counts for what `worth` gives.
fn sums(
    numeration: Numeration,
    factors: &Factors,
    worth: fn(i64) -> i64,
) -> Result<(Alphabet, Vec<i64>)> {
    let small = |own: &Int| own.small().filter(|own| (-MOST_FACTOR..=MOST_FACTOR).contains(own));
    let small: Option<BTreeMap<Track, i64>> =
        factors.iter().map(|(&track, own)| Some((track, small(own)?))).collect();
    let too_large =
        || Error::too_large(message!("an automaton cannot multiply or divide by over 2^16"));
    let small = small.ok_or_else(too_large)?;
    let alphabet = Alphabet::new(numeration, small.keys().copied())?;
    let sums = alphabet.sums(|track, digit| small[&track] * worth(digit));
    Ok((alphabet, sums))
}

/// How far a running sum has got.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Running<T> {
    At(T),
    Above,
    Below,
    Unknown,
}

impl Automaton {
    /// The numbers whose sum, with these factors and this constant, compares so with 0.
    pub(crate) fn linear(
        numeration: Numeration,
        (factors, constant): (&Factors, &Int),
        comparison: Comparison,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (alphabet, sums) = sums(numeration, factors, |digit| digit)?;
        let is_small = |own: &i64| (-SMALL_CONSTANT..=SMALL_CONSTANT).contains(own);
        match (numeration, constant.small().filter(is_small)) {
            (Numeration::Base(base), _) => {
                let base = Int::Small(base.into());
                // The state is the carry, which starts as the constant.
                let step = |carry: &Option<Int>, symbol: usize| {
                    let sum = carry.as_ref()? + &Int::Small(sums[symbol]);
                    let carry = -&(-&sum).div_floor(&base);
                    (comparison == Comparison::AtMost || &carry * &base == sum).then_some(carry)
                };
                let weight = |carry: &Option<Int>| 10 + carry.as_ref().map_or(0, Int::bits) / 4;
                let accepts =
                    |own: &Option<Int>| own.as_ref().is_some_and(|own| comparison.holds(own));
                Self::explore_large(
                    alphabet,
                    (Some(constant.clone()), weight),
                    step,
                    accepts,
                    budget,
                )
            }
            (Numeration::Metallic(most), Some(constant)) => {
                from_the_top(alphabet, (&sums, constant), most.into(), comparison, budget)?
                    .reversed(budget)?
                    .well_written(budget)
            }
            (Numeration::Metallic(_), None) => {
                let spare = factors.keys().next_back().map_or(0, |last| last + 1);
                let sign = Int::Small(if constant.is_negative() { -1 } else { 1 });
                let size = (constant * &sign).natural().unwrap_or_default();
                let factors = factors.clone().into_iter().chain([(spare, sign)]).collect();
                Self::linear(numeration, (&factors, &Int::ZERO), comparison, budget)?
                    .and(&Self::points(numeration, &[spare], &[vec![size]], budget)?, budget)?
                    .projected(|track| track != spare, budget)
            }
        }
    }

    /// Just these tuples. `tracks` are in order.
    pub(crate) fn points(
        numeration: Numeration,
        tracks: &[Track],
        points: &[Vec<Natural>],
        budget: &mut Budget,
    ) -> Result<Self> {
        let alphabet = Alphabet::new(numeration, tracks.iter().copied())?;
        budget.spend(points.iter().flatten().map(|own| numeration.steps(own.bit_len())).sum())?;
        let writer = Self::truth(numeration, true);
        let words = points.iter().map(|point| writer.word(point)).collect_vec();
        let longest = words.iter().map(Vec::len).max().unwrap_or(0);
        // The state is how much has been read, and the points that start so.
        type State = (usize, Vec<usize>);
        let step = |(at, left): &State, symbol: usize| {
            let fits = |&point: &usize| words[point].get(*at).copied().unwrap_or(0) == symbol;
            let left = left.iter().copied().filter(fits).collect_vec();
            (if left.is_empty() { 0 } else { longest.min(at + 1) }, left)
        };
        let start = ((0, (0..words.len()).collect()), |(_, left): &State| 20 + left.len() as u64);
        let accepts = |(at, left): &State| left.iter().any(|&point| words[point].len() <= *at);
        Self::explore_large(alphabet, start, step, accepts, budget)
    }

    /// That of a small machine, which `step` moves by one digit of each of `tracks`, in their order.
    /// `None` is its refusal. Zeros at the high end must not change whether it accepts.
    pub(crate) fn machine<const N: usize>(
        (numeration, tracks): (Numeration, [Track; N]),
        step: impl Fn(usize, [usize; N]) -> Option<usize>,
        accepts: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Self> {
        let alphabet = Alphabet::new(numeration, 0..N)?;
        let digits = |symbol| alphabet.digits(symbol).collect_array().unwrap_or([0; N]);
        let step = |state: &Option<usize>, symbol| step((*state)?, digits(symbol));
        Self::explore(alphabet.clone(), Some(0), step, |own| own.is_some_and(&accepts), budget)?
            .well_written(budget)?
            .renamed(&tracks, budget)
    }

    /// As [`Automaton::linear`], of how many digits of each number are not 0. A count that goes far
    /// and turns back is lost. The second automaton accepts where that happens, and the first does not.
    pub(crate) fn counting(
        numeration: Numeration,
        (factors, constant): (&Factors, &Int),
        comparison: Comparison,
        budget: &mut Budget,
    ) -> Result<[Self; 2]> {
        let (alphabet, sums) = sums(numeration, factors, |digit| digit.min(1))?;
        let too_large = || Error::too_large(message!("an automaton cannot count past 2^16"));
        let start = constant.small().filter(|own| (-MOST_FACTOR..=MOST_FACTOR).contains(own));
        let start = start.ok_or_else(too_large)?;
        let far = start.abs() + sums.iter().map(|sum| sum.abs()).max().unwrap_or(0);
        let step = |state: &Running<i64>, symbol: usize| match (state, sums[symbol]) {
            (Running::At(count), more) if count + more > far => Running::Above,
            (Running::At(count), more) if count + more < -far => Running::Below,
            (Running::At(count), more) => Running::At(count + more),
            (Running::Above, 0..) => Running::Above,
            (Running::Below, ..=0) => Running::Below,
            _ => Running::Unknown,
        };
        let holds = |state: &Running<i64>| match *state {
            Running::At(count) => comparison.holds(&Int::Small(count)),
            Running::Below => comparison == Comparison::AtMost,
            Running::Above | Running::Unknown => false,
        };
        let is_lost = |state: &Running<i64>| *state == Running::Unknown;
        let mut build = |accepts: &dyn Fn(&Running<i64>) -> bool| {
            Self::explore(alphabet.clone(), Running::At(start), step, accepts, budget)?
                .well_written(budget)
        };
        Ok([build(&holds)?, build(&is_lost)?])
    }

    /// The numbers for which such a sum of counts, with no constant, leaves `rest` modulo `modulus`.
    pub(crate) fn counting_modulo(
        numeration: Numeration,
        factors: &Factors,
        (rest, modulus): (i64, i64),
        budget: &mut Budget,
    ) -> Result<Self> {
        let (alphabet, sums) = sums(numeration, factors, |digit| digit.min(1))?;
        let step = |count: &i64, symbol: usize| (count + sums[symbol]).rem_euclid(modulus);
        Self::explore(alphabet, 0, step, |&count| count == rest, budget)?.well_written(budget)
    }
}

/// A linear relation of a metallic numeration, read from the highest digit down.
///
/// The state is the sum so far, and what it would be with each place worth the one below it. Once
/// both are large enough, with one sign, no digits can bring them back.
fn from_the_top(
    alphabet: Alphabet,
    (sums, constant): (&[i64], i64),
    most: i64,
    comparison: Comparison,
    budget: &mut Budget,
) -> Result<Automaton> {
    let digit = sums.iter().map(|sum| sum.abs()).max().unwrap_or(0);
    let far = 2 * digit + constant.abs() + 1;
    let step = |state: &Running<[i64; 2]>, symbol: usize| {
        let &Running::At([sum, lower]) = state else { return state.clone() };
        match [most * sum + lower + sums[symbol], sum + sums[symbol]] {
            [sum, lower] if sum >= far && lower >= digit => Running::Above,
            [sum, lower] if sum <= -far && lower <= -digit => Running::Below,
            both => Running::At(both),
        }
    };
    let accepts = |state: &Running<[i64; 2]>| match *state {
        Running::At([sum, _]) => comparison.holds(&Int::Small(sum + constant)),
        Running::Below => comparison == Comparison::AtMost,
        Running::Above | Running::Unknown => false,
    };
    Automaton::explore(alphabet, Running::At([0, 0]), step, accepts, budget)
}
