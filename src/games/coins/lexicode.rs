//! The values of `coins:K`, place by place: each is the least number that is no XOR of fewer than K
//! earlier ones. The losing rows are then the words of a lexicographic code (Conway and Sloane).

use std::ops::ControlFlow::{self, Continue};

use super::turning::Visit;
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::schedule::{Budget, Charge, held_by};

/// Values have at least K bits, so this also bounds K, and the depth of [`Lexicode::complete`].
const MAX_BITS: u64 = 40;

pub(super) struct Lexicode {
    /// K − 1: how many coins may go with a head.
    others: u64,
    /// From place 1.
    values: Vec<u64>,
    /// For each number, the fewest of `values` that XOR to it, or `u8::MAX` if over `others`.
    fewest: Vec<u8>,
    /// The numbers that take fewer than `others`.
    near: Vec<u64>,
    charge: Charge,
}

fn too_large() -> Error {
    Error::too_large(message!("the table of its values needs more memory than any machine has"))
}

impl Lexicode {
    pub(super) fn new(most: u64) -> Self {
        let (values, charge) = (Vec::new(), Charge::default());
        Self { others: most - 1, values, fewest: vec![0], near: vec![0], charge }
    }

    pub(super) fn value(&mut self, place: usize, budget: &mut Budget) -> Result<u64> {
        if self.others >= MAX_BITS {
            return Err(too_large());
        }
        // Each place goes through the XORs of two earlier values, at the least.
        let steps = |places: usize| (places as u64).saturating_pow(3) / 4;
        budget.check_steps(steps(place).saturating_sub(steps(self.values.len())))?;
        while self.values.len() < place {
            budget.report(self.values.len() as u64, Some(place as u64));
            self.add_place(budget)?;
        }
        Ok(self.values[place - 1])
    }

    fn add_place(&mut self, budget: &mut Budget) -> Result<()> {
        let Self { others, values, fewest, near, charge } = self;
        let last = values.last().map_or(0, |&last| last as usize);
        let value = last + fewest[last..].iter().take_while(|&&count| count != u8::MAX).count();
        let length = (value + 1).next_power_of_two();
        if u64::from(length.ilog2()) > MAX_BITS {
            return Err(too_large());
        }
        // All that can fail comes first, so that the table stays whole. `near` may double.
        budget.memory.charge(charge, length as u64 + 2 * held_by(near) + held_by(values))?;
        budget.spend(4 * near.len() as u64 + (length - fewest.len()) as u64)?;
        fewest.resize(length, u8::MAX);
        for at in 0..near.len() {
            let (count, sum) = (fewest[near[at] as usize] + 1, near[at] as usize ^ value);
            if u64::from(count) < *others && u64::from(fewest[sum]) >= *others {
                near.push(sum as u64);
            }
            fewest[sum] = fewest[sum].min(count);
        }
        values.push(value as u64);
        Ok(())
    }

    /// Shows `visit` each set of coins left of `head` whose values XOR to `rest`, with `head`. Its
    /// value must be known.
    pub(super) fn turns(
        &self,
        head: usize,
        rest: &Natural,
        budget: &mut Budget,
        visit: Visit,
    ) -> Result<ControlFlow<()>> {
        self.complete(&mut vec![head], rest.saturated(), budget, visit)
    }

    /// `coins` runs leftwards.
    fn complete(
        &self,
        coins: &mut Vec<usize>,
        rest: u64,
        budget: &mut Budget,
        visit: Visit,
    ) -> Result<ControlFlow<()>> {
        if rest == 0 {
            let places: Vec<Natural> =
                coins.iter().rev().map(|&coin| (coin as u64).into()).collect();
            // No more coins can be added: so few values never XOR to 0.
            return Ok(visit(&places));
        }
        let (spare, end) = (self.others + 1 - coins.len() as u64, coins[coins.len() - 1]);
        let fewest = usize::try_from(rest).ok().and_then(|rest| self.fewest.get(rest));
        if fewest.is_none_or(|&fewest| u64::from(fewest) > spare) {
            return Ok(Continue(()));
        }
        // The values grow, so the next coin has at least the bits of `rest`.
        let first = self.values.partition_point(|value| value.ilog2() < rest.ilog2()) + 1;
        budget.spend(20 + 5 * end.saturating_sub(first) as u64)?;
        for coin in first..end {
            coins.push(coin);
            let flow = self.complete(coins, rest ^ self.values[coin - 1], budget, visit)?;
            coins.pop();
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }
}
