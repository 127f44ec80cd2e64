//! Nim: take any positive number from one heap. A heap's value is its size (Bouton).

use std::sync::Arc;

use super::Definition;
use super::game::taken;
use crate::engines::{Evaluator, Grundy, Parts, Period, heap_parts};
use crate::numbers::{Meter, Natural, Result};
use crate::rules::{Moves, Rules};

pub(super) struct Nim;

/// A heap has one move to each smaller value, and no other.
#[inline]
fn reaches<T: Ord>(heap: T, target: T) -> bool {
    target < heap
}

impl Rules for Nim {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        (0..position[0]).rev().try_for_each(|left| moves.leave_heap(left))
    }
}

impl Definition for Nim {
    fn evaluator(self: Arc<Self>) -> Box<dyn Evaluator> {
        Box::new(Self)
    }

    fn misere_like_nim(&self) -> bool {
        true
    }

    fn search_steps(&self, position: &[u64]) -> u64 {
        position[0].saturating_mul(position[0])
    }

    fn count_in_words(&self, heaps: &[u64]) -> Option<u64> {
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        Some(heaps.iter().filter(|&&heap| reaches(heap, heap ^ sum)).count() as u64)
    }

    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        Some(taken(from, to).is_some())
    }
}

impl Evaluator for Nim {
    fn value(&mut self, heap: &[Natural], _: &mut Meter) -> Result<Grundy> {
        Ok(heap[0].clone().into())
    }

    fn count(&mut self, heap: &[Natural], target: &Natural, _: &mut Meter) -> Result<Natural> {
        Ok(u64::from(reaches(&heap[0], target)).into())
    }

    fn list(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        most: usize,
        _: &mut Meter,
    ) -> Result<Vec<Parts>> {
        let only = reaches(&heap[0], target).then(|| heap_parts(target.clone()));
        Ok(only.into_iter().take(most).collect())
    }

    fn period(&self) -> Option<Period> {
        Some(Period::derived(0, 1, 1))
    }
}
