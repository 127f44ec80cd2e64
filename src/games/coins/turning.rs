//! `coins:K`: turn a head, and up to K − 1 coins to its left.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use itertools::Itertools;

use super::lexicode::Lexicode;
use super::places::{Places::Row, search_steps};
use crate::engines::{Evaluator, Grundy, Parts};
use crate::error::{Error, Result};
use crate::games::{AllMoves, Definition, LargeMoves, Notation};
use crate::games::{Facts, Picture};
use crate::message;
use crate::message::Message;
use crate::numbers::{Natural, SAFE_BITS};
use crate::rules::{Moves, Rules};
use crate::schedule::{Budget, move_bytes, number_bytes};

pub(crate) struct Turning {
    /// K.
    most: u64,
}

impl Turning {
    pub(crate) fn new(most: &str) -> Result<Self> {
        match most.parse::<Natural>()?.saturated() {
            0 => Err(Error::input(message!("a move turns at least 1 coin"))),
            most => Ok(Self { most }),
        }
    }
}

impl Rules for Turning {
    fn moves(&self, heads: &[u64], moves: &mut Moves) -> Result<()> {
        for others in 0..self.most.min(heads.last().copied().unwrap_or(0)) {
            for &head in heads.iter().filter(|&&head| head > others) {
                for mut coins in (1..head).combinations(others as usize) {
                    coins.push(head);
                    moves.to(&Row.turned(heads, &coins))?;
                }
            }
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for Turning {
    fn facts(&self) -> Facts {
        Facts::drawn_as(Picture::Coins)
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Values { most: self.most, table: Lexicode::new(self.most) }))
    }

    fn notation(&self) -> &dyn Notation {
        &Row
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }

    fn search_steps(&self, heads: &[u64]) -> u64 {
        if self.most == 1 { 0 } else { search_steps(heads) }
    }
}

impl LargeMoves for Turning {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        Some(Row.turn(from, to).is_some_and(|coins| coins.len() as u64 <= self.most))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        let alone = from.iter().map(|head| vec![head.clone()]);
        // The last head has too many moves with one other coin.
        let pairs = from.last().filter(|_| self.most > 1).into_iter().flat_map(|head| {
            Natural::ONE.up_to(head - 1).map(move |other| vec![other, head.clone()])
        });
        Box::new(alone.chain(pairs).map(|coins| vec![Row.turned(from, &coins)]))
    }
}

struct Values {
    most: u64,
    /// For K from 4, past place K.
    table: Lexicode,
}

/// Is shown the coins of a move, in order.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[Natural]) -> ControlFlow<()>;

/// The number with an odd count of 1 bits that has `index` such numbers below it.
fn odious(index: &Natural) -> Natural {
    (index << 1) + u64::from(!is_odious(index))
}

fn is_odious(number: &Natural) -> bool {
    number.count_ones() % 2 == 1
}

/// How many numbers below `end` have the bit at `place`.
fn having_bit(end: &Natural, place: usize) -> Natural {
    let (low, high) = end.split_bits(place + 1);
    (high << place) + low.checked_sub(&(Natural::ONE << place)).unwrap_or_default()
}

impl Values {
    fn of_head(&mut self, head: &Natural, budget: &mut Budget) -> Result<Natural> {
        budget.spend(10 + head.bit_len() as u64 / 16)?;
        Ok(match self.most {
            1 => Natural::ONE,
            2 => head.clone(),
            3 => odious(&(head - 1)),
            // With all the coins to its left free to turn, a head is a binary digit.
            most if head.saturated() <= most => {
                if head.saturated() > SAFE_BITS as u64 {
                    return Err(Error::too_large(message!(
                        "its value would have over 100,000 digits"
                    )));
                }
                budget.spend(head.saturated() / 16)?;
                Natural::ONE << (head.index() - 1)
            }
            _ => self.table.value(head.index(), budget)?.into(),
        })
    }

    fn of_row(&mut self, heads: &[Natural], budget: &mut Budget) -> Result<Natural> {
        heads
            .iter()
            .rev()
            .try_fold(Natural::ZERO, |sum, head| Ok(sum ^ self.of_head(head, budget)?))
    }

    /// Shows `visit` each move that ends at `head` and changes the value by `change`, which is not 0.
    fn turns(
        &mut self,
        (head, change): (&Natural, &Natural),
        budget: &mut Budget,
        visit: Visit,
    ) -> Result<ControlFlow<()>> {
        let rest = self.of_head(head, budget)? ^ change;
        let mut with_one = |other: Natural| {
            if other < *head { visit(&[other, head.clone()]) } else { Continue(()) }
        };
        Ok(match self.most {
            _ if rest.is_zero() => visit(std::slice::from_ref(head)),
            1 => Continue(()),
            2 => with_one(rest),
            3 if is_odious(&rest) => with_one((rest >> 1) + 1),
            3 => {
                // Two more coins, counted from 0, XOR to this. The later has its highest bit.
                let difference = rest >> 1;
                let top = Natural::ONE << (difference.bit_len() - 1);
                let next =
                    |later: &Natural| Some(later + 1).map(|next| (&next & &top ^ &top) ^ next);
                let laters = std::iter::successors(Some(top.clone()), next);
                laters.take_while(|later| later + 1 < *head).try_for_each(|later| {
                    visit(&[(&later ^ &difference) + 1, later + 1, head.clone()])
                })
            }
            most if head.saturated() > most => {
                return self.table.turns(head.index(), &rest, budget, visit);
            }
            _ if rest.bit_len() >= head.index() => Continue(()),
            _ => {
                let digits = (0..rest.bit_len()).filter(|&digit| rest.bit(digit));
                visit(
                    &digits
                        .map(|digit| (digit as u64 + 1).into())
                        .chain([head.clone()])
                        .collect_vec(),
                )
            }
        })
    }
}

impl Evaluator for Values {
    fn value(&mut self, heads: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        self.of_row(heads, budget).map(Grundy::Finite)
    }

    fn list(
        &mut self,
        heads: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let change = self.of_row(heads, budget)? ^ target;
        let (room, row_bytes) = (budget.memory.left(), move_bytes(heads));
        let (mut turns, mut bytes) = (Vec::new(), 0);
        for head in heads.iter().filter(|_| most > 0 && !change.is_zero()) {
            let mut keep = |coins: &[Natural]| {
                turns.push(coins.to_vec());
                bytes += row_bytes + number_bytes(coins);
                if turns.len() < most && bytes <= room { Continue(()) } else { Break(()) }
            };
            if self.turns((head, &change), budget, &mut keep)?.is_break() {
                break;
            }
        }
        budget.memory.check(bytes)?;
        Ok(turns.iter().map(|coins| vec![Row.turned(heads, coins)]).collect())
    }

    fn count(
        &mut self,
        heads: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        let (change, mut count) = (self.of_row(heads, budget)? ^ target, Natural::ZERO);
        for head in heads.iter().filter(|_| !change.is_zero()) {
            let rest = self.of_head(head, budget)? ^ &change;
            if self.most == 3 && !rest.is_zero() && !is_odious(&rest) {
                count += &having_bit(&(head - 1), rest.bit_len() - 2);
            } else {
                let _ = self.turns((head, &change), budget, &mut |_| {
                    count += &Natural::ONE;
                    Continue(())
                })?;
            }
        }
        Ok(count)
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(match self.most {
            1 => message!("each head is one move, so only their number counts: it is odd or even"),
            2 => message!(
                "a head at place n acts as a Nim heap of n, since turning it and a coin to its \
                 left is a take; so the value is the XOR of the places"
            ),
            3 => message!(
                "the value is the XOR over the heads, where the head at place n has the nth \
                 number with an odd count of 1 bits: 1, 2, 4, 7, 8, 11, …"
            ),
            most => message!(
                "the value is the XOR over the heads, where each place has the least number that \
                 is no XOR of up to {others} earlier places' values",
                others = most - 1
            ),
        })
    }
}
