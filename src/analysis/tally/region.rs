//! The positions of a tally, and what each counts for.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use itertools::{Itertools, iproduct};

use super::Tuples;
use crate::error::{Error, Result};
use crate::games::Game;
use crate::language::{Expression, Int, Kind, Linear, Operator, Statement, Vocabulary};
use crate::message;
use crate::numbers::Natural;
use crate::schedule::Budget;

/// There are so many letters to name them by.
const MOST_NAMED: u64 = 26;

#[derive(Clone)]
pub(super) struct Region {
    /// How many components a position has, and how many numbers each of those.
    pub(super) heaps: u64,
    pub(super) width: usize,
    pub(super) range: RangeInclusive<Natural>,
    pub(super) is_sorted: bool,
    pub(super) modulus: Option<IBig>,
    pub(super) trusts_guess: bool,
    /// Conditions that each component meets: those of its rule.
    pub(super) existing: Vec<Expression>,
    pub(super) condition: Option<Arc<Statement>>,
    pub(super) weight: Option<Arc<Statement>>,
}

impl Tuples {
    pub(crate) fn vocabulary(&self, game: &Game) -> Vocabulary {
        let own = game.vocabulary(game.facts.rule.as_deref());
        let size = self.heaps.saturating_mul(own.names.len() as u64).min(MOST_NAMED);
        match self.heaps {
            1 => own,
            _ => Vocabulary {
                names: Vocabulary::letters(size as usize),
                other_names: Vec::new(),
                ..own
            },
        }
    }
}

impl Region {
    pub(super) fn new(game: &Game, tuples: &Tuples) -> Result<Self> {
        let Tuples { heaps, range, condition, weight, .. } = tuples;
        let no_size = || {
            Error::input(message!(
                "a tally needs a game whose components have a fixed count of numbers"
            ))
        };
        let (width, rule) = (game.size().ok_or_else(no_size)?, game.facts.rule.as_deref());
        let size = heaps.saturating_mul(width as u64);
        if range.is_empty() {
            return Err(Error::input(message!("a tally needs a range that is not empty")));
        } else if tuples.modulus.as_ref().is_some_and(Natural::is_zero) {
            return Err(Error::input(message!("a tally needs a modulus of at least 1")));
        } else if *heaps != 1
            && !(1..=MOST_NAMED).contains(&size)
            && (condition.is_some() || weight.is_some())
        {
            return Err(Error::input(message!(
                "a condition or a weight names the numbers from `a` to `z`, so they must be from \
                 1 to 26"
            )));
        }
        let vocabulary = tuples.vocabulary(game);
        let read = |origin, text: &Option<String>| {
            text.as_ref().map(|text| vocabulary.read(origin, text).map(Arc::new)).transpose()
        };
        let whole = Self {
            heaps: *heaps,
            width,
            range: range.clone(),
            is_sorted: tuples.sorted && size > 1,
            modulus: tuples.modulus.as_ref().map(|own| own.to_big().into()),
            trusts_guess: tuples.trusts_guess,
            existing: rule.map(|rule| rule.conditions.clone()).unwrap_or_default(),
            condition: read("where", condition)?,
            weight: read("sum", weight)?,
        };
        Ok(Self { range: range.start().clone()..=whole.largest_number(), ..whole })
    }

    /// No position that counts has a larger one, as far as its linear conditions tell.
    fn largest_number(&self) -> Natural {
        let Some(size) = self.size().filter(|_| self.condition.is_some()) else {
            return self.range.end().clone();
        };
        let [least, most] =
            [self.range.start(), self.range.end()].map(|end| IBig::from(end.to_big()));
        let sums = self.conditions().iter().flat_map(never_positive).collect_vec();
        let mut bounds = vec![most; size];
        for (_, sum, slot) in iproduct!(0..size, &sums, 0..size) {
            let factor = |slot| sum.factor(slot).big();
            if factor(slot) > IBig::ZERO {
                let lowest = |other| (factor(other) * &least).min(factor(other) * &bounds[other]);
                let rest: IBig = (0..size).filter(|&other| other != slot).map(lowest).sum();
                let bound = -(rest + sum.constant.big()) / factor(slot);
                bounds[slot] = bound.clamp(least.clone(), bounds[slot].clone());
            }
        }
        Natural::from_big(bounds.into_iter().max().unwrap_or(least).unsigned_abs())
    }

    /// With just the first `side` numbers of its range.
    pub(super) fn first(&self, side: u64) -> Self {
        let last = (self.range.start() + (side - 1)).min(self.range.end().clone());
        Self { range: self.range.start().clone()..=last, ..self.clone() }
    }

    /// How many numbers a position has, if they are few enough to go through.
    pub(super) fn size(&self) -> Option<usize> {
        Some(self.heaps.saturating_mul(self.width as u64))
            .filter(|size| (1..=32).contains(size))
            .map(|size| size as usize)
    }

    /// How many numbers its range has.
    pub(super) fn side(&self) -> Natural {
        self.range.end() - self.range.start() + 1
    }

    /// How many positions a table of one component has, from 0.
    pub(super) fn cells(&self) -> u64 {
        self.range.end().saturated().saturating_add(1).saturating_pow(self.width as u32)
    }

    pub(super) fn reduced(&self, total: IBig) -> IBig {
        match &self.modulus {
            Some(modulus) => (total % modulus + modulus) % modulus,
            None => total,
        }
    }

    /// All that holds for a position that counts, but for its range; in the order to be looked at.
    pub(super) fn conditions(&self) -> Vec<Expression> {
        let (size, mut all) = (self.size().unwrap_or(0), Vec::new());
        let in_order = |at| Expression::name(at - 1).with(Operator::AtMost, &Expression::name(at));
        all.extend((1..size).filter(|_| self.is_sorted).map(in_order));
        for first in (0..size).step_by(self.width) {
            all.extend(
                self.existing
                    .iter()
                    .map(|own| own.substituted(&|slot| Some(Expression::name(first + slot)))),
            );
        }
        all.into_iter()
            .chain(self.condition.iter().flat_map(|own| own.expression.conjuncts()))
            .collect()
    }

    /// Those of its own condition that compare sums, and so narrow a loop.
    pub(super) fn linear_conditions(&self) -> Vec<Expression> {
        let all = self.condition.iter().flat_map(|own| own.expression.conjuncts());
        all.filter(|own| !never_positive(own).is_empty()).collect()
    }

    pub(super) fn weight(&self) -> Expression {
        self.weight.as_ref().map_or(Expression::number(Int::ONE), |own| own.expression.clone())
    }

    /// What a position that exists counts for, unless the condition leaves it out.
    #[inline]
    pub(super) fn weigh(&self, numbers: &[Natural], budget: &mut Budget) -> Result<Option<Int>> {
        if let Some(condition) = &self.condition
            && condition.at(numbers, budget)?.is_zero()
        {
            return Ok(None);
        }
        self.weight.as_ref().map_or(Ok(Int::ONE), |weight| weight.at(numbers, budget)).map(Some)
    }
}

/// Sums that are at most 0 where `condition` holds, if that compares two sums.
fn never_positive(condition: &Expression) -> Vec<Linear> {
    let Kind::Binary(operator, both) = condition.kind() else { return Vec::new() };
    let [Some(a), Some(b)] = both.each_ref().map(Linear::of) else { return Vec::new() };
    match operator {
        Operator::Less => vec![a.minus(&b).raised(1)],
        Operator::AtMost => vec![a.minus(&b)],
        Operator::Equal => vec![a.clone().minus(&b), b.minus(&a)],
        _ => Vec::new(),
    }
}
