//! Maximum Nim: take 1 to f(n) from a heap of n, where f gains 0 or 1 with each stone.
//!
//! By Levine ("Fractal sequences and restricted Nim", 2006), a heap where f rises has the value f(n),
//! and any other has that of heap n - f(n) - 1. A heap and its options have each value up to f(n) once.

use itertools::Itertools;

use crate::engines::{Evaluator, Grundy, Parts};
use crate::error::Result;
use crate::language::Operator::{Add, AtMost, Divide, Less, Max, Min, Subtract};
use crate::language::{Clause, Expression, Function, Int, Items, Kind, Linear, Rule, steps};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::schedule::{Budget, Purse};

/// A function of the heap that gains 0 or 1 with each stone.
#[derive(Clone)]
enum Slow {
    Heap,
    Constant(Int),
    Plus(Box<Slow>, Int),
    /// The heap less that.
    Rest(Box<Slow>),
    /// Divided by a positive number.
    Over(Box<Slow>, Int),
    /// These two of one that is never negative.
    Isqrt(Box<Slow>),
    BitLength(Box<Slow>),
    Least(Box<[Slow; 2]>),
    Greatest(Box<[Slow; 2]>),
}

impl Slow {
    fn of(expression: &Expression) -> Option<Self> {
        let inner = |own| Self::of(own).map(Box::new);
        let natural = |own| inner(own).filter(|own| !own.at(&Int::ZERO).is_negative());
        Some(match expression.kind() {
            Kind::Name(0) => Self::Heap,
            Kind::Number(number) => Self::Constant(number.clone()),
            Kind::Binary(Add, [a, b] | [b, a]) if b.constant().is_some() => {
                Self::Plus(inner(a)?, b.constant()?.clone())
            }
            Kind::Binary(Subtract, [a, b])
                if *a.kind() == Kind::Name(0) && b.constant().is_none() =>
            {
                Self::of(b)?.rest()
            }
            Kind::Binary(Subtract, [a, b]) => Self::Plus(inner(a)?, &Int::ZERO - b.constant()?),
            Kind::Binary(Divide, [a, b]) => {
                Self::Over(inner(a)?, b.constant().filter(|&by| *by > Int::ZERO)?.clone())
            }
            Kind::Binary(Min, [a, b]) => Self::Least([Self::of(a)?, Self::of(b)?].into()),
            Kind::Binary(Max, [a, b]) => Self::Greatest([Self::of(a)?, Self::of(b)?].into()),
            Kind::Call(Function::Isqrt, a) => Self::Isqrt(natural(a)?),
            Kind::Call(Function::BitLength, a) => Self::BitLength(natural(a)?),
            _ => return None,
        })
    }

    fn rest(self) -> Self {
        if let Self::Rest(own) = self { *own } else { Self::Rest(self.into()) }
    }

    fn at(&self, heap: &Int) -> Int {
        match self {
            Self::Heap => heap.clone(),
            Self::Constant(number) => number.clone(),
            Self::Plus(own, number) => &own.at(heap) + number,
            Self::Rest(own) => heap - &own.at(heap),
            Self::Over(own, number) => own.at(heap).div_floor(number),
            Self::Isqrt(own) => {
                Function::Isqrt.apply(&own.at(heap), &mut Purse(u64::MAX)).unwrap_or(Int::ZERO)
            }
            Self::BitLength(own) => own.at(heap).bits().into(),
            Self::Least(both) => both[0].at(heap).min(both[1].at(heap)),
            Self::Greatest(both) => both[0].at(heap).max(both[1].at(heap)),
        }
    }

    /// Whether [`Slow::first`] takes a step for each bit.
    fn bisects(&self) -> bool {
        match self {
            Self::Heap | Self::Constant(_) => false,
            Self::Rest(_) => true,
            Self::Plus(own, _) | Self::Over(own, _) | Self::Isqrt(own) | Self::BitLength(own) => {
                own.bisects()
            }
            Self::Least(both) | Self::Greatest(both) => both.iter().any(Self::bisects),
        }
    }

    /// The first heap where it is `least` or more. `None` if there is none up to `last`.
    fn first(&self, least: &Int, last: &Int) -> Option<Int> {
        match self {
            Self::Heap => (least <= last).then(|| least.max(&Int::ZERO).clone()),
            Self::Constant(number) => (number >= least).then_some(Int::ZERO),
            Self::Plus(own, number) => own.first(&(least - number), last),
            Self::Over(own, number) => own.first(&(least * number), last),
            Self::Isqrt(_) | Self::BitLength(_) if *least <= Int::ZERO => Some(Int::ZERO),
            _ if self.at(last) < *least => None,
            Self::Rest(_) => {
                let (mut low, mut high) = (Int::Small(-1), last.clone());
                while &low + &Int::ONE < high {
                    let middle = (&low + &high).div_floor(&Int::Small(2));
                    let is_enough = self.at(&middle) >= *least;
                    *if is_enough { &mut high } else { &mut low } = middle;
                }
                Some(high)
            }
            Self::Isqrt(own) => own.first(&(least * least), last),
            Self::BitLength(own) => {
                own.first(&(&(Natural::ONE << (least.to_u64()? as usize - 1))).into(), last)
            }
            Self::Least(both) => Some(both[0].first(least, last)?.max(both[1].first(least, last)?)),
            Self::Greatest(both) => both.iter().filter_map(|own| own.first(least, last)).min(),
        }
    }
}

#[derive(Clone)]
pub(super) struct MaximumNim {
    /// From 0 to the heap.
    most: Slow,
    size: u64,
}

impl MaximumNim {
    /// It reads `n -> n - i for i in 1..f` and `n -> i for i in g..n - 1`.
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let ([line], [], 1) = (&rule.lines[..], &rule.conditions[..], rule.size()) else {
            return None;
        };
        let clauses = line.clauses.iter().filter(|clause| !only_needs_a_stone(clause));
        let Ok(Clause::For(slot, Items::Range([low, high]))) = clauses.exactly_one() else {
            return None;
        };
        let (target, heap, item) =
            (Linear::of(&line.target()?[0])?, Linear::name(0), Linear::name(*slot));
        let most = match low.constant() {
            Some(Int::Small(1)) if target == heap.clone().minus(&item) => Slow::of(high)?,
            _ if target == item && Linear::of(high)? == heap.raised(-1) => Slow::of(low)?.rest(),
            _ => return None,
        };
        let within_heap = Slow::Least([most, Slow::Heap].into());
        let most = Slow::Greatest([within_heap, Slow::Constant(Int::ZERO)].into());
        Some(Self { most, size: low.size + high.size })
    }

    /// [`Slow::at`], paid for with a few more calls like it.
    fn most(&self, heap: &Int, budget: &mut Budget) -> Result<Int> {
        let each = heap.small().map_or_else(|| 4 * steps(heap.bits(), false), |_| 20);
        budget
            .spend(self.size * each * if self.most.bisects() { 1 + heap.bits() / 4 } else { 1 })?;
        Ok(self.most.at(heap))
    }

    fn value_of(&self, mut heap: Int, budget: &mut Budget) -> Result<Int> {
        loop {
            let most = self.most(&heap, budget)?;
            // All the steps among the heaps that have this `most` are equal, so they are taken at once.
            let (first, step) =
                (self.most.first(&most, &heap).unwrap_or(Int::ZERO), &most + &Int::ONE);
            heap = &heap - &(&step * &(&heap - &first).div_floor(&step));
            if heap == first {
                return Ok(most);
            }
            heap = &heap - &step;
        }
    }

    /// The last heap up to `last` that has `value`, which is no more than `last` may take.
    fn last_with(&self, value: &Int, last: &Int, budget: &mut Budget) -> Result<Int> {
        let mut heap = self.most.first(value, last).unwrap_or(Int::ZERO);
        loop {
            let step = &self.most(&heap, budget)? + &Int::ONE;
            let end = self.most.first(&step, last).map_or(last.clone(), |next| &next - &Int::ONE);
            heap = &heap + &(&step * &(&end - &heap).div_floor(&step));
            // The next with this value is the first that cannot reach `heap`.
            let (mut low, mut high) = (heap.clone(), last + &Int::ONE);
            while &low + &Int::ONE < high {
                let middle = (&low + &high).div_floor(&Int::Small(2));
                let reaches = &middle - &self.most(&middle, budget)? <= heap;
                *if reaches { &mut low } else { &mut high } = middle;
            }
            if high > *last {
                return Ok(heap);
            }
            heap = high;
        }
    }
}

/// As `if n > 0` does, which changes no move.
fn only_needs_a_stone(clause: &Clause) -> bool {
    let Clause::If(condition) = clause else { return false };
    let Kind::Binary(operator @ (Less | AtMost), [least, heap]) = condition.kind() else {
        return false;
    };
    *heap.kind() == Kind::Name(0) && least.constant() == Some(&(*operator == AtMost).into())
}

impl Evaluator for MaximumNim {
    fn value(&mut self, heap: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        Ok(self.value_of((&heap[0]).into(), budget)?.natural().unwrap_or_default().into())
    }

    fn count(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        let (heap, target) = (Int::from(&heap[0]), Int::from(target));
        let has_move =
            target <= self.most(&heap, budget)? && target != self.value_of(heap, budget)?;
        Ok(u64::from(has_move).into())
    }

    fn list(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        if most == 0 || self.count(heap, target, budget)?.is_zero() {
            return Ok(Vec::new());
        }
        let left = self.last_with(&target.into(), &(&heap[0]).into(), budget)?;
        Ok(vec![vec![Vec::from_iter(left.natural())]])
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "where f(n) is the most that may be taken, a heap has the value f(n) if f rises there, and \
              otherwise that of heap n - f(n) - 1"
        ))
    }
}
