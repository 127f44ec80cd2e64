//! Goes through the positions of a tally.

use std::ops::ControlFlow::{Break, Continue};

use dashu_int::IBig;
use itertools::Itertools;

use super::source::{Part, Source};
use super::{Region, paths};
use crate::analysis::Table;
use crate::engines::Outcome;
use crate::engines::prove::attempt;
use crate::error::{Error, Result};
use crate::language::{Int, Rule};
use crate::message;
use crate::numbers::Natural;
use crate::positions::{Play, Position};
use crate::schedule::{Budget, Payer, shares};
use crate::sums::strategy;

/// The least that a position costs, and each of its numbers.
const POSITION_STEPS: u64 = 40;
const NUMBER_STEPS: u64 = 15;

impl Payer for Table {
    fn pay(&mut self, steps: u64) -> Result<()> {
        self.caches.budget.spend(steps)
    }
}

/// Refuses `region` at once if its positions are plainly too many.
fn admit(region: &Region, budget: &mut Budget) -> Result<usize> {
    let too_many =
        || Error::too_large(message!("its positions have too many numbers to go through"));
    let (size, side) = (region.size().ok_or_else(too_many)?, region.side().saturated());
    let orders = (1..=size as u64).filter(|_| region.is_sorted).fold(1, u64::saturating_mul);
    let mut count = Natural::from(side).pow(size).div_rem(&orders.into()).0.saturated();
    let each = POSITION_STEPS + NUMBER_STEPS * size as u64;
    if budget.check_steps(count.saturating_mul(each)).is_err()
        && side < u64::MAX
        && !region.linear_conditions().is_empty()
    {
        let narrowed = Region {
            existing: region.linear_conditions(),
            heaps: 1,
            width: size,
            condition: None,
            weight: None,
            modulus: None,
            ..region.clone()
        };
        let counted = attempt(budget.share(shares::PROOF_BRIEFLY), budget, |budget| {
            paths::weight_of(&narrowed, budget)
        })?;
        count = counted
            .ok()
            .and_then(|own| own.try_into().ok())
            .map_or(count, |own: u64| own.max(side));
    }
    budget.check_steps(count.saturating_mul(each)).map(|()| size)
}

/// Shows `visit` each tuple of the range that may meet the conditions; and the same less the start of the range.
fn each_tuple(
    table: &mut Table,
    region: &Region,
    mut visit: impl FnMut(&mut Table, &[Natural], &[u64]) -> Result<()>,
) -> Result<()> {
    let size = admit(region, &mut table.caches.budget)?;
    let rule = Rule::of_box(size, (&region.range, region.is_sorted), &region.linear_conditions());
    let (mut numbers, side) = (vec![Natural::ZERO; size], region.side().saturated());
    // The rule would take a mistake in the condition for its own.
    let mut failure = Ok(());
    rule.each_move(&rule.lines, &vec![0; size], table, |left, table| {
        let offsets = left.only().unwrap_or_default();
        numbers
            .iter_mut()
            .zip(offsets)
            .for_each(|(own, &offset)| *own = region.range.start() + offset);
        table.caches.budget.report(offsets[0], Some(side));
        failure = table.pay(POSITION_STEPS).and_then(|()| visit(table, &numbers, offsets));
        Ok(if failure.is_ok() { Continue(()) } else { Break(()) })
    })?;
    failure
}

/// The weight of `region`, whoever wins.
pub(super) fn weight_of(table: &mut Table, region: &Region) -> Result<IBig> {
    let (rule, mut all) = (table.game.facts.rule.clone(), Int::ZERO);
    each_tuple(table, region, |table, numbers, _| {
        let position = numbers.iter().map(Int::from).collect_vec();
        if rule.as_ref().map_or(Ok(true), |rule| rule.exists(&position, table))? {
            all = &all + &region.weigh(numbers, &mut table.caches.budget)?.unwrap_or(Int::ZERO);
        }
        Ok(())
    })?;
    Ok(all.big())
}

/// Shows `visit` each position of `region` less the start of its range, with its weight and whether it is lost.
pub(super) fn each_position(
    table: &mut Table,
    region: &Region,
    source: &mut Source,
    mut visit: impl FnMut(&[u64], Int, bool),
) -> Result<()> {
    admit(region, &mut table.caches.budget)?;
    source.prepare(table, region)?;
    let (side, is_misere) = (region.side().saturated(), table.play == Play::Misere);
    // In a sum, each component comes many times.
    let cells = if region.heaps > 1 { side.saturating_pow(region.width as u32) } else { 0 };
    table.caches.budget.memory.check_for::<Option<Part>>(cells)?;
    let mut known = vec![None; cells as usize];
    each_tuple(table, region, |table, numbers, offsets| {
        let (mut xor, mut is_small, mut alone) = (Natural::ZERO, true, None);
        for (numbers, offsets) in numbers.chunks(region.width).zip(offsets.chunks(region.width)) {
            let slot = known.get_mut(
                offsets.iter().fold(0, |all: u64, own| all.wrapping_mul(side).wrapping_add(*own))
                    as usize,
            );
            let part = match slot {
                Some(Some(part)) => Part::clone(part),
                Some(slot) => slot.insert(source.part(table, numbers, region)?).clone(),
                None => source.part(table, numbers, region)?,
            };
            match part {
                Part::Absent => return Ok(()),
                Part::Value(value) => {
                    (is_small, xor) = (is_small && value.saturated() <= 1, xor ^ value)
                }
                Part::Alone(is_lost) => alone = Some(is_lost),
            }
        }
        let Some(weight) = region.weigh(numbers, &mut table.caches.budget)? else { return Ok(()) };
        let is_lost = match alone {
            None => xor.is_zero() != (is_misere && is_small),
            Some(is_lost) if region.heaps == 1 => is_lost,
            Some(_) => table.is_lost_sum(numbers.iter().cloned())?,
        };
        visit(offsets, weight, is_lost);
        Ok(())
    })
}

/// The weight of `region`, and that of its lost part.
pub(super) fn totals(table: &mut Table, region: &Region, source: &mut Source) -> Result<[IBig; 2]> {
    let is_whole_grid = region.heaps == 1
        && !region.is_sorted
        && region.condition.is_none()
        && region.weight.is_none();
    if is_whole_grid
        && matches!(source, Source::Table)
        && (table.is_searched() || table.play == Play::Normal)
    {
        source.prepare(table, region)?;
        let mut counts = [0; 2];
        let count = |values: &[u32]| {
            counts = [
                counts[0] + values.len(),
                counts[1] + values.iter().filter(|&&own| own == 0).count(),
            ]
        };
        if table.each_grid_value(&region.range, count) {
            return Ok(counts.map(IBig::from));
        }
    }
    let mut totals = [Int::ZERO, Int::ZERO];
    each_position(table, region, source, |_, weight, is_lost| {
        totals[usize::from(is_lost)] = &totals[usize::from(is_lost)] + &weight
    })?;
    Ok([(&totals[0] + &totals[1]).big(), totals[1].big()])
}

impl Table {
    /// By solving the sum of the components that have these numbers.
    pub(super) fn is_lost_sum(&mut self, numbers: impl Iterator<Item = Natural>) -> Result<bool> {
        let position = Position::new().with(&self.game, numbers)?.with_play(self.play);
        self.caches.load(&position)?;
        match strategy(&position, &mut self.caches)?.outcome(&mut self.caches)? {
            Outcome::Draw => Err(Error::input(message!(
                "`{position}` is a draw, and a tally needs a winner",
                position
            ))),
            outcome => Ok(outcome == Outcome::Second),
        }
    }
}
