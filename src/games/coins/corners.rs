//! Turning Corners: turn the four corners of a rectangle whose corner of greatest x and y is a head.
//!
//! A head's value is the nim product of x and y. So the rectangle from (x ^ a, y ^ b) to (x, y)
//! changes the value by the nim product of a and b.

use std::sync::Arc;

use itertools::Itertools;

use super::places::Places::Grid;
use crate::engines::{Evaluator, Grundy, Parts};
use crate::error::Result;
use crate::games::{AllMoves, Definition, LargeMoves, Notation};
use crate::games::{Facts, Picture};
use crate::message;
use crate::message::Message;
use crate::numbers::{Natural, WORD_PRODUCT_STEPS, lowering_factors, product, quotient};
use crate::rules::{Moves, Rules};
use crate::schedule::{Budget, move_bytes, number_bytes};

/// What trying one side of a rectangle costs, in nim products.
const PRODUCTS_PER_TRIAL: u64 = 20;
/// Products of longer numbers count their own steps.
const WORD_TRIAL_STEPS: u64 = PRODUCTS_PER_TRIAL * WORD_PRODUCT_STEPS;
/// Where the trials are too many to finish and the list is optional, it gets this many steps.
const GLANCE_STEPS: u64 = 20_000_000;

pub(crate) struct Corners;

/// A head, and the opposite corner.
type Rectangle<'a> = (&'a [Natural], [Natural; 2]);

fn after<T: Ord + Clone>(heads: &[T], head: &[T], [left, bottom]: &[T; 2]) -> Vec<T> {
    let (right, top) = (&head[0], &head[1]);
    Grid.turned(heads, &[left, bottom, left, top, right, bottom, right, top].map(T::clone))
}

fn product_steps(head: &[Natural]) -> u64 {
    (&head[0]).max(&head[1]).nim_product_steps()
}

fn head_value(head: &[Natural], budget: &mut Budget) -> Result<Natural> {
    budget.spend(WORD_PRODUCT_STEPS)?;
    product(&head[0], &head[1], budget)
}

fn grid_value(heads: &[Natural], budget: &mut Budget) -> Result<Natural> {
    heads.chunks(2).try_fold(Natural::ZERO, |sum, head| Ok(sum ^ head_value(head, budget)?))
}

/// The heads whose field has `change`. No move from another can make it.
fn heads_for<'a>(heads: &'a [Natural], change: &Natural) -> impl Iterator<Item = &'a [Natural]> {
    let bits = change.bit_len();
    heads.chunks(2).filter(move |head| {
        (1..=(&head[0]).max(&head[1]).bit_len().next_power_of_two()).contains(&bits)
    })
}

fn trial_steps(head: &[Natural]) -> u64 {
    product_steps(head).saturating_mul(PRODUCTS_PER_TRIAL)
}

fn all_trial_steps(heads: &[Natural], change: &Natural) -> u64 {
    let steps =
        |head: &[Natural]| trial_steps(head).saturating_mul((&head[0]).min(&head[1]).saturated());
    heads_for(heads, change).map(steps).fold(0, u64::saturating_add)
}

/// No formula counts the moves. But one side of a rectangle fixes the other, so this tries each
/// length of the side that has fewer: a head, and where that side ends.
fn trials<'a>(
    heads: &'a [Natural],
    change: &Natural,
) -> impl Iterator<Item = (&'a [Natural], u64)> {
    heads_for(heads, change)
        .flat_map(|head| (0..(&head[0]).min(&head[1]).saturated()).map(move |near| (head, near)))
}

/// The opposite corner that one of the [`trials`] gives, if it gives one.
fn corner(
    (head, near): (&[Natural], u64),
    change: &Natural,
    budget: &mut Budget,
) -> Result<Option<[Natural; 2]>> {
    budget.spend(WORD_TRIAL_STEPS)?;
    let (short, long) = ((&head[0]).min(&head[1]), (&head[0]).max(&head[1]));
    let far = quotient(change, &(short ^ near), budget)? ^ long;
    let corner = if head[0] <= head[1] { [near.into(), far] } else { [far, near.into()] };
    Ok((corner[0] < head[0] && corner[1] < head[1]).then_some(corner))
}

/// A move for each head whose own value `change` makes smaller, as the theorem promises.
fn promised<'a>(
    heads: &'a [Natural],
    change: &Natural,
    most: usize,
    budget: &mut Budget,
) -> Result<Vec<Rectangle<'a>>> {
    let mut found = Vec::new();
    for head in heads_for(heads, change) {
        if found.len() == most {
            break;
        } else if head_value(head, budget)?.bit(change.bit_len() - 1) {
            budget.check_steps(10 * trial_steps(head))?;
            budget.spend(10 * WORD_TRIAL_STEPS)?;
            let [a, b] = lowering_factors(&head[0], &head[1], change, budget)?;
            found.push((head, [a ^ &head[0], b ^ &head[1]]));
        }
    }
    Ok(found)
}

impl Rules for Corners {
    fn moves(&self, heads: &[u64], moves: &mut Moves) -> Result<()> {
        for head in heads.chunks(2).filter(|head| head[1] > 0) {
            for (left, bottom) in (0..head[0]).cartesian_product(0..head[1]) {
                moves.to(&after(heads, head, &[left, bottom]))?;
            }
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for Corners {
    fn facts(&self) -> Facts {
        Facts::drawn_as(Picture::Corners)
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Self))
    }

    fn notation(&self) -> &dyn Notation {
        &Grid
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }

    fn search_steps(&self, heads: &[u64]) -> u64 {
        let steps = |head: &[u64]| head[0].saturating_mul(head[1]).saturating_mul(10);
        heads.chunks(2).map(steps).fold(0, u64::saturating_add)
    }
}

impl LargeMoves for Corners {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        Some(Grid.turn(from, to).is_some_and(|coins| match &coins[..] {
            [x0, y0, x1, y1, x2, y2, x3, y3] => x0 == x1 && x2 == x3 && y0 == y2 && y1 == y3,
            _ => false,
        }))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        let heads = from.chunks(2).filter(|head| !head.iter().any(Natural::is_zero));
        Box::new(heads.flat_map(move |head| {
            let below = |side: &Natural| Natural::ZERO.up_to(side - 1);
            let corners = below(&head[0]).cartesian_product(below(&head[1]));
            corners.map(move |(left, bottom)| vec![after(from, head, &[left, bottom])])
        }))
    }
}

impl Evaluator for Corners {
    fn value(&mut self, heads: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        grid_value(heads, budget).map(Grundy::Finite)
    }

    fn count(
        &mut self,
        heads: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        let (change, mut count) = (grid_value(heads, budget)? ^ target, 0);
        budget.check_steps(all_trial_steps(heads, &change))?;
        for trial in trials(heads, &change) {
            count += u64::from(corner(trial, &change, budget)?.is_some());
        }
        Ok(count.into())
    }

    fn list(
        &mut self,
        heads: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let change = grid_value(heads, budget)? ^ target;
        let mut found = promised(heads, &change, most, budget)?;
        let is_glance =
            budget.is_optional() && budget.check_steps(all_trial_steps(heads, &change)).is_err();
        let (known, mut steps) = (found.len(), 0);
        let mut trials = trials(heads, &change);
        let row_bytes = move_bytes(heads);
        let bytes_of = |(head, _): &Rectangle| row_bytes + 4 * number_bytes(*head);
        let mut bytes = found.iter().map(bytes_of).sum();
        while found.len() < most && !(is_glance && steps > GLANCE_STEPS) {
            let Some(trial @ (head, _)) = trials.next() else { break };
            steps = trial_steps(head).saturating_add(steps);
            let Some(corner) = corner(trial, &change, budget)? else { continue };
            let rectangle = (head, corner);
            if found[..known].binary_search(&rectangle).is_err() {
                bytes += bytes_of(&rectangle);
                budget.memory.check(bytes)?;
                found.push(rectangle);
            }
        }
        budget.memory.check(bytes)?;
        Ok(found.iter().map(|(head, corner)| vec![after(heads, head, corner)]).collect())
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "the value is the XOR over the heads, where the head at (x, y) has the nim product \
             of x and y: the least number that no three other corners XOR to"
        ))
    }
}
