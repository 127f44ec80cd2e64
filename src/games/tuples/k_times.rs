//! Take at most K times the last take. Fibonacci Nim has K = 2.
//!
//! Each heap is, in one way, a sum of *terms* that are each more than K times the next. The
//! position loses when the least of them is above the limit (Schwenk).

use std::sync::Arc;

use crate::engines::{Evaluator, Parts};
use crate::error::{Error, Result};
use crate::games::zero_first::{ZeroFirst, Zeros};
use crate::games::{AllMoves, Definition, LargeMoves, Notation};
use crate::games::{Facts, Picture, Proofs};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::{Budget, Charge};

pub(crate) struct KTimes(Natural);

impl KTimes {
    pub(crate) fn new(times: &str) -> Result<Self> {
        let times: Natural = times.parse()?;
        if times.is_zero() {
            Err(Error::input(message!("K must be at least 1")))
        } else {
            Ok(Self(times))
        }
    }
}

/// The position after taking `take`.
fn after(heap: &Natural, take: &Natural, times: &Natural) -> Parts {
    let left = heap - take;
    vec![vec![left.clone(), (take * times).min(left)]]
}

impl Rules for KTimes {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        let (heap, times) = (position[0], self.0.saturated());
        (1..=position[1]).try_for_each(|take| {
            moves.to(&[heap - take, take.saturating_mul(times).min(heap - take)])
        })
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for KTimes {
    fn facts(&self) -> Facts {
        Facts {
            largest_amount: self.0.clone(),
            proofs: Proofs::InMisere,
            ..Facts::drawn_as(Picture::Limit)
        }
    }

    fn formula(&self) -> Option<String> {
        Some(format!("where m <= n; n, m -> n - i, min({} * i, n - i) for i in 1..m", self.0))
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        let terms = Terms {
            times: self.0.clone(),
            terms: vec![Natural::ONE],
            added: 0,
            bytes: 0,
            charge: Charge::default(),
        };
        Some(ZeroFirst::boxed(terms, self))
    }

    fn search_steps(&self, position: &[u64]) -> u64 {
        let heap = position[0];
        heap.saturating_mul(heap).saturating_mul(4 + heap / self.0.saturated())
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }

    fn notation(&self) -> &dyn Notation {
        self
    }
}

impl Notation for KTimes {
    fn check(&self, numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        match numbers {
            [heap] => {
                Ok(Some(vec![heap.clone(), heap.checked_sub(&Natural::ONE).unwrap_or_default()]))
            }
            [heap, limit] => Ok(Some(vec![heap.clone(), limit.min(heap).clone()])),
            _ => Err(Error::input(message!(
                "this game has one heap: expected `heap` or `heap limit`"
            ))),
        }
    }
}

impl LargeMoves for KTimes {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        let take = to.first().and_then(|part| from[0].checked_sub(part.first()?));
        Some(take.is_some_and(|take| {
            !take.is_zero() && take <= from[1] && after(&from[0], &take, &self.0) == *to
        }))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        Box::new(Natural::ONE.up_to(from[1].clone()).map(|take| after(&from[0], &take, &self.0)))
    }
}

struct Terms {
    times: Natural,
    terms: Vec<Natural>,
    /// The index of the term that was added to make the last one.
    added: usize,
    bytes: u64,
    charge: Charge,
}

impl Terms {
    /// The terms that add up to `heap`, least first. There are about K ln(heap / K) to choose from.
    fn summands(&mut self, heap: &Natural, budget: &mut Budget) -> Result<Vec<Natural>> {
        if *heap <= &self.times + 1 {
            return Ok(Some(heap.clone()).filter(|heap| !heap.is_zero()).into_iter().collect());
        }
        let doublings = (heap.bit_len() - self.times.bit_len()) as u64;
        let estimate = self.times.saturated().saturating_mul(1 + doublings / 2);
        budget.memory.check(
            estimate
                .saturating_mul(size_of::<Natural>() as u64 + doublings / 16)
                .saturating_sub(self.bytes),
        )?;
        while let Some(last) = self.terms.last().filter(|&last| last < heap) {
            while &self.terms[self.added] * &self.times < *last {
                self.added += 1;
            }
            let next = last + &self.terms[self.added];
            let bytes = 40 + next.bit_len() as u64 / 8;
            self.terms.push(next);
            self.bytes += bytes;
            budget
                .memory
                .charge(&mut self.charge, self.bytes)
                .and_then(|()| budget.spend(bytes))?;
        }
        let (mut rest, mut summands) = (heap.clone(), Vec::new());
        while !rest.is_zero() {
            let term = &self.terms[self.terms.partition_point(|term| *term <= rest) - 1];
            rest = rest - term;
            summands.push(term.clone());
        }
        summands.reverse();
        Ok(summands)
    }
}

impl Zeros for Terms {
    fn is_losing(&mut self, component: &[Natural], budget: &mut Budget) -> Result<bool> {
        Ok(self.summands(&component[0], budget)?.first().is_none_or(|least| *least > component[1]))
    }

    /// A winning take and what it leaves join to form the heap's sum, so it is some least terms.
    fn winning_moves(
        &mut self,
        component: &[Natural],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let summands = self.summands(&component[0], budget)?;
        let (mut take, mut moves) = (Natural::ZERO, Vec::new());
        for (index, term) in summands.iter().enumerate() {
            take += term;
            if take > component[1] || moves.len() == most {
                break;
            } else if summands.get(index + 1).is_none_or(|next| *next > &take * &self.times) {
                moves.push(after(&component[0], &take, &self.times));
                budget.spend(component[0].digit_bytes())?;
                budget.memory.check_moves(moves.len() as u64, &component[0])?;
            }
        }
        Ok(moves)
    }

    fn remark(&self) -> Message {
        message!(
            "as a sum of losing heaps, each over K times the next, it loses exactly when the \
             least is above the limit"
        )
    }
}
