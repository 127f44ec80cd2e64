//! Lasker's Nim: take any amount, or split a heap in two. The values are the heaps, with each
//! 4k + 3 and 4k + 4 swapped (Sprague).

use std::sync::Arc;

use crate::engines::{Evaluator, Grundy, Parts, Period, heap_parts};
use crate::error::Result;
use crate::games::{AllMoves, Definition, LargeMoves};
use crate::games::{Facts, Picture};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Code, Moves, Rules};
use crate::schedule::Budget;

/// Holds its code, `4.[3]`.
#[derive(Clone)]
pub(crate) struct Lasker(pub(super) Code);

/// The value of a heap, and so also the heap of a value.
fn swap(number: &Natural) -> Natural {
    match number.modulo(4) {
        0 if !number.is_zero() => number - 1,
        3 => number + 1,
        _ => number.clone(),
    }
}

/// The values x of one part of a split: `fixed` plus any subset of the bits of `free`.
struct Family {
    fixed: Natural,
    free: Natural,
}

/// The families of the ordered splits of `heap` into values x and y with x XOR y = `target`.
///
/// The low two bits of x give x + y. Above them, the sum and the XOR give x AND y. A family also
/// takes in x = 0 and y = 0, which stand for no heap.
fn families(heap: &Natural, target: &Natural) -> impl Iterator<Item = Family> {
    (0..4).filter_map(move |low: u64| {
        let other = low ^ target.modulo(4);
        // Four times what lies above the low bits, for both parts together.
        let heap_low = |low| [-1, 1, 2, 4][low as usize];
        let high =
            (heap + 2).checked_sub(&((2i64 + heap_low(low) + heap_low(other)) as u64).into())?;
        let free = target >> 2 << 2;
        let twice_shared = high.checked_sub(&free).filter(|twice| twice.modulo(8) == 0)?;
        let shared = twice_shared >> 1;
        (&shared & &free).is_zero().then(|| Family { fixed: shared + low, free })
    })
}

impl Rules for Lasker {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        self.0.moves(position, moves)
    }
}

impl Definition for Lasker {
    fn formula(&self) -> Option<String> {
        Some(self.0.formula())
    }

    fn facts(&self) -> Facts {
        let period = Some(Period::derived(1, 4, 4));
        Facts { has_heaps: true, period, ..Facts::drawn_as(Picture::Pins) }
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Self::clone(&self)))
    }

    fn search_steps(&self, position: &[u64]) -> u64 {
        position[0].saturating_mul(position[0]).saturating_mul(100)
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }
}

impl LargeMoves for Lasker {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        Some(self.0.allows(&from[0], to))
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        Box::new(self.0.large_moves(&from[0]))
    }
}

impl Evaluator for Lasker {
    fn value(&mut self, heap: &[Natural], _: &mut Budget) -> Result<Grundy> {
        Ok(swap(&heap[0]).into())
    }

    fn count(&mut self, heap: &[Natural], target: &Natural, _: &mut Budget) -> Result<Natural> {
        let heap = &heap[0];
        let ordered: Natural =
            families(heap, target).map(|family| Natural::ONE << family.free.count_ones()).sum();
        // x = 0 acts as a heap of -1, beside one of heap + 1; likewise y = 0.
        let phantoms = 2 * u64::from(swap(&(heap + 1)) == *target);
        let halves = u64::from(target.is_zero() && !heap.is_zero() && !heap.bit(0));
        Ok((ordered + halves - phantoms) / 2 + u64::from(swap(target) < *heap))
    }

    fn list(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let heap = &heap[0];
        let mut moves: Vec<Parts> =
            Some(swap(target)).filter(|left| left < heap).map(heap_parts).into_iter().collect();
        for Family { fixed, free } in families(heap, target) {
            let places: Vec<usize> =
                (0..free.bit_len()).filter(|&place| free.bit(place)).take(63).collect();
            for subset in 0..1u64 << places.len() {
                let chosen = places.iter().enumerate().filter(|(nth, _)| subset >> nth & 1 == 1);
                let part = swap(
                    &(chosen.map(|(_, &place)| Natural::ONE << place).sum::<Natural>() + &fixed),
                );
                // The parts grow with the subset, and each split is listed by its smaller part.
                if moves.len() >= most || &part * 2 > *heap {
                    break;
                } else if !part.is_zero() {
                    moves.push(vec![vec![part.clone()], vec![heap - part]]);
                    budget
                        .spend(200 + heap.digit_bytes())
                        .and_then(|()| budget.memory.check_moves(moves.len() as u64, heap))?;
                }
            }
        }
        moves.truncate(most);
        Ok(moves)
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!("the value is the heap, except that 4k + 3 and 4k + 4 swap"))
    }
}
