//! Ruler: turn a run of adjacent coins whose rightmost is a head.
//!
//! A head's value is the lowest set bit of its place. Those of places 1 to n XOR to n's Gray code.

use std::sync::Arc;

use itertools::Itertools;

use super::places::{Places::Row, search_steps};
use crate::engines::{Evaluator, Grundy, Parts};
use crate::error::{Error, Result};
use crate::games::{AllMoves, Definition, LargeMoves, Notation};
use crate::games::{Facts, Picture};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::{Budget, move_bytes};
use crate::text::abridged;

const COIN_BYTES: u64 = 24;
/// A move whose coins take more is counted, but not listed.
const LISTED_RUN_BYTES: u64 = COIN_BYTES << 20;

pub(crate) struct Ruler;

fn row_value(heads: &[Natural]) -> Natural {
    heads.iter().fold(Natural::ZERO, |sum, head| sum ^ head & (head ^ (head - 1)))
}

/// Each move to value `target`, as its head and the length of its run.
fn runs<'a>(
    heads: &'a [Natural],
    target: &Natural,
) -> impl Iterator<Item = (&'a Natural, Natural)> {
    // The Gray code is linear, so the number with this code takes a run's end to the place before it.
    let (mut step, mut shift) = (row_value(heads) ^ target, 1);
    while shift < step.bit_len() {
        (step, shift) = (&step >> shift ^ &step, 2 * shift);
    }
    let run = move |head| Some((head, Natural::checked_sub(head, &(head ^ &step))?));
    heads.iter().filter_map(run).filter(|(_, length)| !length.is_zero())
}

/// What the coins of a run take, with their places as numbers and as text.
fn run_bytes(head: &Natural, length: &Natural) -> u64 {
    length.saturated().saturating_mul(COIN_BYTES + 4 * head.digit_bytes())
}

fn after_run(heads: &[Natural], head: &Natural, length: u64) -> Parts {
    vec![Row.turned(heads, &(0..length).rev().map(|back| head - back).collect_vec())]
}

impl Rules for Ruler {
    fn moves(&self, heads: &[u64], moves: &mut Moves) -> Result<()> {
        for back in 0..heads.last().copied().unwrap_or(0) {
            for &head in heads.iter().filter(|&&head| head > back) {
                moves.to(&Row.turned(heads, &(head - back..=head).collect_vec()))?;
            }
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for Ruler {
    fn facts(&self) -> Facts {
        Facts::drawn_as(Picture::Run)
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Self))
    }

    fn notation(&self) -> &dyn Notation {
        &Row
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }

    fn search_steps(&self, heads: &[u64]) -> u64 {
        search_steps(heads).saturating_pow(2) / 100
    }
}

impl LargeMoves for Ruler {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        let is_run = |coins: Vec<Natural>| coins.iter().tuple_windows().all(|(a, b)| a + 1 == *b);
        Some(Row.turn(from, to).is_some_and(is_run))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        Box::new((1..).take_while(|_| !from.is_empty()).flat_map(move |length: u64| {
            let heads = from.iter().filter(move |head| head.saturated() >= length);
            heads.map(move |head| after_run(from, head, length))
        }))
    }
}

impl Evaluator for Ruler {
    fn value(&mut self, heads: &[Natural], _: &mut Budget) -> Result<Grundy> {
        Ok(row_value(heads).into())
    }

    fn count(&mut self, heads: &[Natural], target: &Natural, _: &mut Budget) -> Result<Natural> {
        Ok((runs(heads, target).count() as u64).into())
    }

    fn list(
        &mut self,
        heads: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let (short, long): (Vec<_>, Vec<_>) = runs(heads, target)
            .partition(|(head, length)| run_bytes(head, length) <= LISTED_RUN_BYTES);
        if let Some((head, length)) =
            long.first().filter(|_| short.len() < most && !budget.is_optional())
        {
            let (first, last) = (abridged(*head + 1 - length), abridged(head));
            let cause = message!(
                "turning the coins {first} to {last} leaves too many heads to list",
                first,
                last
            );
            return Err(Error::unlistable(cause));
        }
        let short = &short[..most.min(short.len())];
        let row_bytes = move_bytes(heads);
        let bytes = |(head, length): &(&Natural, Natural)| row_bytes + 2 * run_bytes(head, length);
        budget.memory.check(short.iter().map(bytes).sum())?;
        let turn = |run @ (head, length): &(&Natural, Natural)| {
            budget.spend(bytes(run) / 8).map(|()| after_run(heads, head, length.saturated()))
        };
        short.iter().map(turn).collect()
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "the value is the XOR over the heads, where each has the largest power of two that \
             divides its place: 1, 2, 1, 4, 1, 2, 1, 8, …, like the marks on a ruler"
        ))
    }
}
