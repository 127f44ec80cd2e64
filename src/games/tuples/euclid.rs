//! Euclid's game: take a positive multiple of one heap from the other, until a heap is 0.
//!
//! With b = qa + r, the options of (a, b) are (a, r + ia) for i < q. Each reaches all the smaller
//! ones, so after the value g of (r, a) their values are 0, 1, 2, … with g left out.

use std::sync::Arc;

use crate::engines::{Evaluator, Grundy, Parts};
use crate::error::Result;
use crate::games::{AllMoves, Definition, Facts, LargeMoves};
use crate::language::Int;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::Budget;

pub(crate) struct Euclid;

impl Rules for Euclid {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        let (a @ 1.., b @ 1..) = (position[0], position[1]) else { return Ok(()) };
        (1..=a / b).try_for_each(|times| moves.to(&[a - times * b, b]))?;
        (1..=b / a).try_for_each(|times| moves.to(&[a, b - times * a]))
    }

    fn size(&self) -> Option<usize> {
        Some(2)
    }
}

/// A pair is lost if a heap is 0, or if the heaps differ and the larger is under φ times the smaller.
fn lost_polygons([p, q]: [Int; 2]) -> Vec<Vec<[Int; 3]>> {
    let side = |own: [i64; 3]| own.map(Int::Small);
    vec![
        vec![side([1, 0, 0])],
        vec![side([-1, 0, 1]), side([0, 1, 0])],
        vec![side([1, -1, 1]), [-&p, q.clone(), Int::ONE]],
        vec![side([-1, 1, 1]), [q, -&p, Int::ONE]],
    ]
}

impl Definition for Euclid {
    fn facts(&self) -> Facts {
        Facts { lost_polygons: Some(lost_polygons), ..Facts::default() }
    }

    fn formula(&self) -> Option<String> {
        Some("symmetric; a, b -> a - i * b, b if b > 0 for i in 1..a // b".into())
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Chain::default()))
    }

    fn search_steps(&self, position: &[u64]) -> u64 {
        let links =
            position[0].max(position[1]).checked_div(position[0].min(position[1])).unwrap_or(0);
        links.saturating_mul(links).saturating_mul(20)
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }
}

impl LargeMoves for Euclid {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        let [to] = &to[..] else { return Some(false) };
        let takes = |i: usize| {
            let other = &from[1 - i];
            to[1 - i] == *other
                && !other.is_zero()
                && to[i] < from[i]
                && ((&from[i] - &to[i]) % other).is_zero()
        };
        Some(takes(0) || takes(1))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        Box::new((0..2).filter(|&i| !from[1 - i].is_zero()).flat_map(move |i| {
            Natural::ONE.up_to(&from[i] / &from[1 - i]).map(move |times| {
                let mut to = from.to_vec();
                to[i] = &from[i] - times * &from[1 - i];
                vec![to]
            })
        }))
    }
}

/// The options of the last pair asked about, as each question needs them several times.
#[derive(Default)]
struct Chain {
    pair: Vec<Natural>,
    /// q, r and g of the module's description.
    quotient: Natural,
    remainder: Natural,
    base: Natural,
}

/// The value of link `index` of a chain whose link 0 has value `base`. Needs `index` ≥ 1.
fn link_value(index: &Natural, base: &Natural) -> Natural {
    if index <= base { index - 1 } else { index.clone() }
}

impl Chain {
    /// False if the pair has no move. O(digits²).
    fn follow(&mut self, pair: &[Natural], budget: &mut Budget) -> Result<bool> {
        let (small, large) = ((&pair[0]).min(&pair[1]), (&pair[0]).max(&pair[1]));
        if !small.is_zero() && self.pair != pair {
            let (quotient, remainder) = large.div_rem(small);
            let (mut a, mut b, mut quotients) = (remainder.clone(), small.clone(), Vec::new());
            while !a.is_zero() {
                budget.spend(20 + b.bit_len() as u64 / 32)?;
                let (quotient, rest) = b.div_rem(&a);
                quotients.push(quotient);
                (a, b) = (rest, a);
            }
            let base =
                quotients.iter().rev().fold(Natural::ZERO, |base, index| link_value(index, &base));
            *self = Self { pair: pair.to_vec(), quotient, remainder, base };
        }
        Ok(!small.is_zero())
    }
}

impl Evaluator for Chain {
    fn value(&mut self, pair: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        Ok(if self.follow(pair, budget)? {
            link_value(&self.quotient, &self.base).into()
        } else {
            0.into()
        })
    }

    fn list(
        &mut self,
        pair: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        if !self.follow(pair, budget)? {
            return Ok(Vec::new());
        }
        let index = if *target == self.base {
            Natural::ZERO
        } else {
            target + u64::from(*target < self.base)
        };
        let lowered =
            (0..2).filter(|&i| index < self.quotient && pair[i] >= pair[1 - i]).map(|i| {
                let mut to = pair.to_vec();
                to[i] = &index * &pair[1 - i] + &self.remainder;
                vec![to]
            });
        Ok(lowered.take(most).collect())
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "the value follows from the quotients of Euclid's algorithm, read from the last to \
             the first"
        ))
    }
}
