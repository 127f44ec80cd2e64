//! Silver Dollar: slide a coin left, never onto or past another.
//!
//! A slide moves empty cells from the gap before a coin to the gap after it, so this is staircase
//! Nim, with the gap before the rightmost coin as stair 1.

use std::sync::Arc;

use itertools::Itertools;

use super::places::{Places::Row, search_steps};
use crate::engines::{Evaluator, Grundy, Parts};
use crate::error::Result;
use crate::games::tuples::staircase::{odd_stairs, shifts};
use crate::games::{AllMoves, Definition, LargeMoves, Notation};
use crate::games::{Facts, Picture};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::Budget;

pub(crate) struct SilverDollar;

fn stairs(cells: &[Natural]) -> Vec<Natural> {
    let between = cells.windows(2).rev().map(|pair| &pair[1] - &pair[0] - 1);
    between.chain(cells.first().map(|first| first - 1)).collect()
}

fn slid(cells: &[Natural], stair: usize, distance: &Natural) -> Parts {
    let (mut after, coin) = (cells.to_vec(), cells.len() - 1 - stair);
    after[coin] = &cells[coin] - distance;
    vec![after]
}

impl Rules for SilverDollar {
    fn moves(&self, cells: &[u64], moves: &mut Moves) -> Result<()> {
        let (mut after, mut before) = (cells.to_vec(), 0);
        for (coin, &cell) in cells.iter().enumerate() {
            for to in (before + 1..cell).rev() {
                after[coin] = to;
                moves.to(&after)?;
            }
            (after[coin], before) = (cell, cell);
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for SilverDollar {
    fn facts(&self) -> Facts {
        Facts::drawn_as(Picture::Slide)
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

    fn search_steps(&self, cells: &[u64]) -> u64 {
        search_steps(cells).saturating_sub(10 * cells.len() as u64)
    }
}

impl LargeMoves for SilverDollar {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        let [to] = &to[..] else { return Some(false) };
        let moved = from.iter().zip(to).filter(|(before, after)| before != after).exactly_one();
        let is_row =
            from.len() == to.len() && Row.check(to).is_ok_and(|row| row.as_ref() == Some(to));
        Some(is_row && moved.is_ok_and(|(before, after)| after < before))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        Box::new(stairs(from).into_iter().enumerate().flat_map(move |(stair, gap)| {
            Natural::ONE.up_to(gap).map(move |distance| slid(from, stair, &distance))
        }))
    }
}

impl Evaluator for SilverDollar {
    fn value(&mut self, cells: &[Natural], _: &mut Budget) -> Result<Grundy> {
        Ok(odd_stairs(&stairs(cells)).into())
    }

    fn count(&mut self, cells: &[Natural], target: &Natural, _: &mut Budget) -> Result<Natural> {
        Ok((shifts(&stairs(cells), target).count() as u64).into())
    }

    fn list(
        &mut self,
        cells: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let slides = shifts(&stairs(cells), target).take(most).collect_vec();
        budget.memory.check_copies(slides.len(), cells)?;
        Ok(slides.iter().map(|(stair, distance)| slid(cells, *stair, distance)).collect())
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "pair the coins from the right, a spare one with the edge; a gap that is widened can \
             be closed again at once, so the value is the XOR of the gaps inside the pairs"
        ))
    }
}
