//! Staircase Nim: move any positive number from a stair to the one below; from stair 1 they leave.
//!
//! Every move changes exactly one odd stair, so the value is the XOR of the odd stairs.

use std::sync::Arc;

use crate::engines::{Evaluator, Grundy, Parts};
use crate::error::{Error, Result};
use crate::games::{AllMoves, Definition, LargeMoves};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::Budget;

pub(crate) struct Staircase;

pub(crate) fn odd_stairs(stairs: &[Natural]) -> Natural {
    stairs.iter().step_by(2).fold(Natural::ZERO, |sum, stair| sum ^ stair)
}

/// Each move to value `target`, as the index of its stair and the amount moved.
pub(crate) fn shifts<'a>(
    stairs: &'a [Natural],
    target: &Natural,
) -> impl Iterator<Item = (usize, Natural)> + use<'a> {
    let change = odd_stairs(stairs) ^ target;
    (0..stairs.len()).step_by(2).filter_map(move |odd| {
        let (have, want) = (&stairs[odd], &stairs[odd] ^ &change);
        let (stair, amount) =
            if want < *have { (odd, have - want) } else { (odd + 1, want - have) };
        (!amount.is_zero() && amount <= *stairs.get(stair)?).then_some((stair, amount))
    })
}

fn shifted(stairs: &[Natural], stair: usize, amount: &Natural) -> Vec<Natural> {
    let mut after = stairs.to_vec();
    after[stair] = &stairs[stair] - amount;
    if stair > 0 {
        after[stair - 1] += amount;
    }
    after
}

impl Rules for Staircase {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        let too_large = || Error::too_large(message!("a stair past 2^64 is too large to search"));
        for stair in 0..position.len() {
            let mut after = position.to_vec();
            while after[stair] > 0 {
                after[stair] -= 1;
                if stair > 0 {
                    after[stair - 1] = after[stair - 1].checked_add(1).ok_or_else(too_large)?;
                }
                moves.to(&after)?;
            }
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for Staircase {
    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Self))
    }

    fn search_steps(&self, position: &[u64]) -> u64 {
        position
            .iter()
            .fold(0, |steps: u64, &stair| steps.saturating_add(stair.saturating_mul(stair)))
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }
}

impl LargeMoves for Staircase {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        let [to] = &to[..] else { return Some(false) };
        let lowered = from.iter().zip(to).position(|(before, after)| after < before);
        Some(lowered.is_some_and(|stair| shifted(from, stair, &(&from[stair] - &to[stair])) == *to))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        Box::new((0..from.len()).flat_map(move |stair| {
            let amounts = Natural::ONE.up_to(from[stair].clone());
            amounts.map(move |amount| vec![shifted(from, stair, &amount)])
        }))
    }
}

impl Evaluator for Staircase {
    fn value(&mut self, stairs: &[Natural], _: &mut Budget) -> Result<Grundy> {
        Ok(odd_stairs(stairs).into())
    }

    fn count(&mut self, stairs: &[Natural], target: &Natural, _: &mut Budget) -> Result<Natural> {
        Ok((shifts(stairs, target).count() as u64).into())
    }

    fn list(
        &mut self,
        stairs: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let shifts: Vec<_> = shifts(stairs, target).take(most).collect();
        budget.memory.check_copies(shifts.len(), stairs)?;
        Ok(shifts.iter().map(|(stair, amount)| vec![shifted(stairs, *stair, amount)]).collect())
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "what comes onto an odd stair can be passed on at once, so the value is the XOR of \
             stairs 1, 3, 5, …"
        ))
    }
}
