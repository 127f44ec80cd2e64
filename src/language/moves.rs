//! The moves of a rule, one by one and in exact numbers.

use std::ops::ControlFlow::{self, Continue};

use dashu_int::ops::BitTest;
use itertools::Itertools;

use super::evaluate::NODE_STEPS;
use super::{Clause, Expression, Int, Items, Line, Rule};
use crate::error::{Error, Result};
use crate::message;
use crate::schedule::{Payer, Purse};
use crate::text::abridged;

/// The most parts that one move is written out with.
pub(crate) const MOST_PARTS: u64 = 1 << 22;
const ITEM_STEPS: u64 = 4;

type Flow = Result<ControlFlow<()>>;

/// What a move leaves.
#[derive(Default)]
pub(crate) struct Left {
    numbers: Vec<u64>,
    /// For each part, and never 0.
    copies: Vec<u64>,
    /// Whether some part has 2^64 copies or more, so that only the parity of its count is right.
    pub(crate) is_uncounted: bool,
}

impl Left {
    /// Each with how many copies of it there are.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&[u64], u64)> + Clone {
        let size = self.numbers.len().checked_div(self.copies.len()).unwrap_or(1);
        self.numbers.chunks_exact(size).zip(self.copies.iter().copied())
    }

    /// The position that it is, unless it is a sum.
    pub(crate) fn only(&self) -> Option<&[u64]> {
        (self.copies == [1]).then_some(&self.numbers)
    }
}

/// The values of the names, and who pays for the work.
struct Scope<'a, P> {
    slots: Vec<Int>,
    payer: &'a mut P,
    /// What is not paid yet.
    steps: u64,
}

impl<P: Payer> Scope<'_, P> {
    #[inline]
    fn evaluate(&mut self, expression: &Expression) -> Result<Int> {
        self.steps += NODE_STEPS * expression.size;
        expression.evaluate(&self.slots, self.payer)
    }

    /// Calls `body` for each way through `clauses`.
    fn through(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self) -> Flow) -> Flow {
        for (at, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::If(condition) if self.evaluate(condition)?.is_zero() => {
                    return Ok(Continue(()));
                }
                Clause::If(_) => {}
                Clause::Let(slot, value) => self.slots[*slot] = self.evaluate(value)?,
                Clause::For(slot, items) => {
                    for item in self.items(items)? {
                        self.steps += ITEM_STEPS + item.small().map_or_else(|| item.bits(), |_| 0);
                        if self.steps > 4096 {
                            self.payer.pay(std::mem::take(&mut self.steps))?;
                        }
                        self.slots[*slot] = item;
                        if let stop @ ControlFlow::Break(()) =
                            self.through(&clauses[at + 1..], body)?
                        {
                            return Ok(stop);
                        }
                    }
                    return Ok(Continue(()));
                }
            }
        }
        body(self)
    }

    fn items(&mut self, items: &Items) -> Result<Box<dyn Iterator<Item = Int>>> {
        self.steps += 30;
        Ok(match items {
            Items::Range([low, high]) => match (self.evaluate(low)?, self.evaluate(high)?) {
                (Int::Small(low), Int::Small(high)) => Box::new((low..=high).map(Int::Small)),
                (low, high) => {
                    let all = std::iter::successors(Some(low), |item| Some(item + &Int::ONE));
                    Box::new(all.take_while(move |item| *item <= high))
                }
            },
            Items::Set(all) => {
                let all: Vec<Int> = all.iter().map(|item| self.evaluate(item)).try_collect()?;
                Box::new(all.into_iter())
            }
            Items::List(list, [number, base]) => {
                let items = list.items(self.evaluate(number)?, self.evaluate(base)?, self.payer);
                items.map_err(|error| number.blame(error))?
            }
        })
    }
}

impl Rule {
    /// Whether the position with these numbers exists.
    pub(crate) fn exists(&self, numbers: &[Int], payer: &mut dyn Payer) -> Result<bool> {
        for condition in &self.conditions {
            payer.pay(NODE_STEPS * condition.size)?;
            let truth = condition.evaluate(numbers, payer);
            if truth.map_err(|error| self.blame(error, numbers))?.is_zero() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The least that it costs to go through the moves of `position`.
    pub(crate) fn least_steps(&self, position: &[u64]) -> u64 {
        let mut slots = position.iter().copied().map(Int::from).collect_vec();
        slots.resize(self.slots, Int::ZERO);
        let mut scope = Scope { slots, payer: &mut Purse(1 << 20), steps: 0 };
        let mut steps = 0u64;
        for Line { clauses, .. } in &self.lines {
            let first = clauses.iter().position(|own| matches!(own, Clause::For(..))).unwrap_or(0);
            let Some(Clause::For(_, Items::Range([low, high]))) = clauses.get(first) else {
                continue;
            };
            // An error shows when the moves are listed.
            let _ = scope.through(&clauses[..first], &mut |scope| {
                let length = (&scope.evaluate(high)? - &scope.evaluate(low)?).max(Int::ZERO);
                steps = steps
                    .saturating_add(length.to_u64().unwrap_or(u64::MAX).saturating_mul(ITEM_STEPS));
                Ok(Continue(()))
            });
        }
        steps
    }

    /// Each of `numbers` after its name.
    pub(crate) fn show(&self, numbers: &[Int]) -> String {
        let own = self.names.iter().zip(numbers).map(|(name, number)| format!("{name} = {number}"));
        abridged(own.chain(self.fixed.iter().cloned()).format(", "))
    }

    /// Gives an error of the rule its place in the text, and the position where it arose.
    fn blame(&self, error: Error, numbers: &[Int]) -> Error {
        match error.span().is_some() && !error.is_located() {
            true => self
                .source
                .place(error.after(message!("at {position}", position = self.show(numbers)))),
            false => error,
        }
    }

    /// Shows `visit` each move that `lines` give from `position`, until it breaks. A move may come
    /// more than once. An error of the rule itself has a span.
    pub(crate) fn each_move<P: Payer>(
        &self,
        lines: &[Line],
        position: &[u64],
        payer: &mut P,
        mut visit: impl FnMut(&Left, &mut P) -> Flow,
    ) -> Result<()> {
        let mut slots = Vec::with_capacity(self.slots);
        slots.extend(position.iter().copied().map(Int::from));
        slots.resize(self.slots, Int::ZERO);
        let mut scope = Scope { slots, payer, steps: 60 };
        let (mut left, mut part) = (Left::default(), Vec::new());
        for line in lines {
            let flow = scope.through(&line.clauses, &mut |scope| match self
                .leave(line, scope, &mut left, &mut part)?
            {
                true => visit(&left, scope.payer),
                false => Ok(Continue(())),
            });
            if flow.map_err(|error| self.blame(error, &scope.slots))?.is_break() {
                break;
            }
        }
        scope.payer.pay(scope.steps)
    }

    /// Fills `left`, and tells whether that is a move. `part` is room for one part.
    fn leave<P: Payer>(
        &self,
        line: &Line,
        scope: &mut Scope<P>,
        left: &mut Left,
        part: &mut Vec<Int>,
    ) -> Result<bool> {
        left.numbers.clear();
        left.copies.clear();
        left.is_uncounted = false;
        let (mut is_move, mut too_large) = (true, None);
        // A part that is no position spares no other its errors.
        let _ = scope.through(&line.inner, &mut |scope| {
            for own in &line.parts {
                part.clear();
                for number in &own.numbers {
                    part.push(scope.evaluate(number)?);
                }
                let copies = own.copies.as_ref().map_or(Ok(Int::ONE), |own| scope.evaluate(own))?;
                if copies.is_zero() {
                    continue;
                }
                is_move = is_move
                    && !copies.is_negative()
                    && !part.iter().any(Int::is_negative)
                    && self.exists(part, scope.payer)?;
                if left.copies.len() as u64 == MOST_PARTS {
                    return Err(own.numbers[0]
                        .blame(Error::too_large(message!("a move leaves too many parts"))));
                }
                let word = |number: &Int| {
                    number.to_u64().unwrap_or_else(|| {
                        too_large = Some(&own.numbers[0]);
                        1
                    })
                };
                left.numbers.extend(part.iter().map(word));
                left.copies.push(copies.to_u64().unwrap_or_else(|| {
                    left.is_uncounted = true;
                    u64::MAX - u64::from(!copies.big().bit(0))
                }));
            }
            Ok(Continue(()))
        })?;
        match too_large.filter(|_| is_move) {
            Some(part) => Err(part.blame(Error::too_large(message!(
                "a move leads past 2^64, which is too large to search"
            )))),
            None => Ok(is_move),
        }
    }
}
