//! Welter's game: move a coin to any lower free cell.
//!
//! The value is the XOR of the cells, and for each pair of them of 2^(k+1) − 1, where they first differ
//! in bit k (Welter; Conway). So a coin's *share* of the value is its cell, with each bit k flipped once
//! for every other cell that has the same bits below k. A share gives the cell back, from its lowest bit.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::places::{Places::RowFromZero, search_steps};
use crate::engines::{Evaluator, Grundy, Parts};
use crate::error::Result;
use crate::games::{AllMoves, Definition, Facts, LargeMoves, Notation, Picture};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::Budget;
use crate::sorting::sort_by;

const STEPS_PER_BIT: u64 = 40;

pub(crate) struct Welter;

/// `cells` in order, once the coin on `from` is on `to`.
fn moved<T: Ord + Clone>(cells: &[T], from: &T, to: T) -> Vec<T> {
    RowFromZero.turned(cells, &[to, from.clone()])
}

impl Rules for Welter {
    fn moves(&self, cells: &[u64], moves: &mut Moves) -> Result<()> {
        // The coins that fill the first cells have no move.
        for (from, _) in cells.iter().zip(0..).skip_while(|&(&cell, index)| cell == index) {
            let mut free = (0..*from).rev().filter(|to| cells.binary_search(to).is_err());
            free.try_for_each(|to| {
                moves.spend(10 * cells.len() as u64).to(&moved(cells, from, to))
            })?;
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for Welter {
    fn facts(&self) -> Facts {
        Facts::drawn_as(Picture::Jump)
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Self))
    }

    fn notation(&self) -> &dyn Notation {
        &RowFromZero
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }

    fn search_steps(&self, cells: &[u64]) -> u64 {
        search_steps(cells).saturating_sub(10 * cells.len() as u64)
    }
}

impl LargeMoves for Welter {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        let is_jump = |changed: Vec<Natural>| changed.len() == 2 && to[0].len() == from.len();
        Some(RowFromZero.turn(from, to).is_some_and(is_jump))
    }

    fn all<'a>(&'a self, cells: &'a [Natural]) -> AllMoves<'a> {
        let movable = cells.iter().zip(0..).skip_while(|&(cell, index)| *cell == index);
        Box::new(movable.flat_map(move |(from, _)| {
            let free = Natural::ZERO.up_to(from - 1).filter(|to| cells.binary_search(to).is_err());
            free.map(move |to| vec![moved(cells, from, to)])
        }))
    }
}

/// The cells in the order of their bits from the lowest, so that those with the same low bits are a range.
struct ByLowBits<'a>(Vec<&'a Natural>);

impl<'a> ByLowBits<'a> {
    fn new(cells: &'a [Natural], budget: &mut Budget) -> Result<Self> {
        let compared = cells.len().checked_ilog2().map_or(0, u64::from);
        budget.spend(cells.iter().map(|cell| compared * (50 + cell.digit_bytes())).sum())?;
        let mut cells = cells.iter().collect_vec();
        sort_by(&mut cells, |&a, &b| {
            let place = (a ^ b).trailing_zeros();
            a.bit(place).cmp(&b.bit(place))
        });
        Ok(Self(cells))
    }

    /// The bits that the cells `among` these flip, but for the one at `own`. `bit` gives each bit of the
    /// cell that they are paired with, from its place and whether that is flipped.
    fn flips(
        &self,
        (mut among, own): (Range<usize>, usize),
        bit: impl Fn(usize, bool) -> bool,
        budget: &mut Budget,
    ) -> Result<Natural> {
        let (mut flips, mut place) = (Natural::ZERO, 0);
        while let others @ 1.. = among.len() - usize::from(among.contains(&own)) {
            if others % 2 == 1 {
                flips.set_bit(place);
            }
            let ones = among.start + self.0[among.clone()].partition_point(|cell| !cell.bit(place));
            among = if bit(place, others % 2 == 1) { ones..among.end } else { among.start..ones };
            place += 1;
            budget.spend(STEPS_PER_BIT)?;
        }
        Ok(flips)
    }

    /// That of the coin at `own`, beside those before `end`.
    fn share(&self, own: usize, end: usize, budget: &mut Budget) -> Result<Natural> {
        Ok(self.flips((0..end, own), |place, _| self.0[own].bit(place), budget)? ^ self.0[own])
    }

    fn value(&self, budget: &mut Budget) -> Result<Natural> {
        (0..self.0.len())
            .try_fold(Natural::ZERO, |value, own| Ok(value ^ self.share(own, own, budget)?))
    }

    /// The moves to value `target`, from the lowest coin. Each coin has just one cell that gives it.
    fn jumps(&self, target: &Natural, budget: &mut Budget) -> Result<Vec<(&'a Natural, Natural)>> {
        let (change, count, mut jumps) = (self.value(budget)? ^ target, self.0.len(), Vec::new());
        for (own, &from) in self.0.iter().enumerate() {
            let share = self.share(own, count, budget)? ^ &change;
            let bit = |place, is_flipped| share.bit(place) != is_flipped;
            let to = self.flips((0..count, own), bit, budget)? ^ &share;
            budget.spend(from.digit_bytes() + change.digit_bytes())?;
            jumps.extend((to < *from).then_some((from, to)));
        }
        sort_by(&mut jumps, Ord::cmp);
        Ok(jumps)
    }
}

impl Evaluator for Welter {
    fn value(&mut self, cells: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        ByLowBits::new(cells, budget)?.value(budget).map(Grundy::from)
    }

    fn count(
        &mut self,
        cells: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        Ok((ByLowBits::new(cells, budget)?.jumps(target, budget)?.len() as u64).into())
    }

    fn list(
        &mut self,
        cells: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let jumps = ByLowBits::new(cells, budget)?.jumps(target, budget)?;
        budget.memory.check_copies(jumps.len().min(most), cells)?;
        Ok(jumps.into_iter().take(most).map(|(from, to)| vec![moved(cells, from, to)]).collect())
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "by Welter's formula, the value is the XOR of the cells and, for each pair of them, \
             of 2p − 1, where p is the largest power of 2 that divides their difference"
        ))
    }
}
