//! Games on one heap that have no formula: their values come from a table and its period.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use super::far_amounts::FarAmounts;
use super::subtraction::taken;
use crate::engines::sequence::Sequence;
use crate::engines::{Evaluator, Grundy, Parts, Repeats, Splits, heap_parts, list_matching};
use crate::error::Result;
use crate::games::{AllMoves, Definition, LargeMoves};
use crate::games::{Facts, Picture, Proofs};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Amounts, Code, HeapRule, Span, each_move};
use crate::schedule::Budget;
use crate::text::abridged;

impl Definition for HeapRule {
    fn facts(&self) -> Facts {
        let (is_tame, largest_amount) = match self {
            Self::Code(code) => (code.is_subtraction(), (code.all_digits().count() as u64).into()),
            Self::Take(Amounts::Spans(spans)) => {
                let end = |last: &Span| last.most.as_ref().unwrap_or(&last.least).clone();
                (true, spans.last().map(end).unwrap_or_default())
            }
            Self::Take(_) => (true, Natural::ZERO),
        };
        let lacks_theorem = |code: &Code| {
            code.most_heaps() == 3
                || !code.repeating.is_empty()
                || code.all_digits().any(|own| own.unequal)
        };
        let proofs = match self {
            Self::Code(code) if lacks_theorem(code) => Proofs::Always,
            _ => Proofs::Never,
        };
        let picture = if is_tame { Picture::Stones } else { Picture::Pins };
        Facts {
            is_tame,
            has_heaps: true,
            heap_rule: Some(self.clone()),
            largest_amount,
            proofs,
            ..Facts::drawn_as(picture)
        }
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        let sequence = Sequence::new(Self::clone(&self));
        Some(match &*self {
            Self::Code(code) => Box::new(CodeTable { code: code.clone(), sequence }),
            Self::Take(amounts @ Amounts::Spans(spans)) => {
                FarAmounts::around(spans, Box::new(TakeTable::new(amounts, sequence)))
            }
            Self::Take(amounts) => Box::new(TakeTable::new(amounts, sequence)),
        })
    }

    fn formula(&self) -> Option<String> {
        Some(match self {
            Self::Code(code) => code.formula(),
            Self::Take(amounts) => amounts.formula(),
        })
    }

    fn search_steps(&self, position: &[u64]) -> u64 {
        match self {
            Self::Code(code) if code.most_heaps() > 1 => {
                position[0].saturating_mul(position[0]).saturating_mul(30)
            }
            Self::Code(code) => (position[0] / code.digits.len() as u64).saturating_mul(100),
            Self::Take(_) => 0,
        }
    }

    fn large_moves(&self) -> Option<&dyn LargeMoves> {
        Some(self)
    }
}

impl LargeMoves for HeapRule {
    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        match self {
            Self::Code(code) => Some(code.allows(&from[0], to)),
            Self::Take(Amounts::Spans(spans)) => Some(taken(from, to).is_some_and(|take| {
                spans.iter().any(|span| {
                    span.least <= take && span.most.as_ref().is_none_or(|most| take <= *most)
                })
            })),
            Self::Take(_) => None,
        }
    }

    fn all<'a>(&'a self, from: &'a [Natural]) -> AllMoves<'a> {
        let heap = &from[0];
        match self {
            Self::Code(code) => Box::new(code.large_moves(heap)),
            Self::Take(amounts) => {
                Box::new(amounts.up_to(heap).map(move |take| heap_parts(heap - take)))
            }
        }
    }
}

fn value(sequence: &mut Sequence, heap: &Natural, budget: &mut Budget) -> Result<Grundy> {
    sequence.approach(heap, budget)?;
    Ok(sequence.any_value(heap, budget)?.into())
}

fn remark(sequence: &Sequence, heap: &Natural) -> Option<Message> {
    let repeats = |(period, _): &(Repeats, u64)| heap.saturated() >= period.start + period.length;
    let Some((Repeats { start, length }, saltus)) = sequence.repeats().filter(repeats) else {
        return Some(message!(
            "its value is the least that none of its options has, found heap by heap from 0"
        ));
    };
    let like = (heap - start).modulo(length) + start;
    Some(match saltus {
        0 => message!(
            "from heap {start} the values have the proved period {period}, so it has the value \
             of heap {like}",
            start,
            period = length,
            like
        ),
        saltus => message!(
            "from heap {start} the values have the proved period {period}, so it has the value of heap \
             {like}, plus {saltus} for each of {turns} periods",
            start,
            period = length,
            like,
            saltus,
            turns = abridged((heap - like) / length)
        ),
    })
}

struct CodeTable {
    code: Code,
    sequence: Sequence,
}

impl CodeTable {
    fn has_value(&self, target: &Natural) -> impl Fn(&[&[u64]]) -> bool {
        let target = target.saturated();
        move |parts| {
            parts.iter().fold(0, |sum, part| sum ^ self.sequence.small_value(part[0])) == target
        }
    }

    fn splits<'a>(
        &'a self,
        heap: &Natural,
        is_hit: &'a dyn Fn(&[&[u64]]) -> bool,
    ) -> Option<Splits<'a>> {
        Splits::of_large(heap, &self.code, self.sequence.repeats()?.0, is_hit)
    }
}

impl Evaluator for CodeTable {
    fn value(&mut self, heap: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        value(&mut self.sequence, &heap[0], budget)
    }

    fn count(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        self.sequence.reach(&heap[0], budget)?;
        let (is_hit, mut count) = (self.has_value(target), 0);
        if let Some(splits) = self.splits(&heap[0], &is_hit) {
            return splits.count(&heap[0], budget);
        }
        each_move(&self.code, &[heap[0].saturated()], budget, |parts, budget| {
            count += u64::from(is_hit(parts));
            budget.spend(3).map(Continue)
        })?;
        Ok(count.into())
    }

    fn list(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        self.sequence.reach(&heap[0], budget)?;
        let is_hit = self.has_value(target);
        match self.splits(&heap[0], &is_hit) {
            Some(splits) => splits.list(&heap[0], most, budget),
            None => list_matching(&self.code, &[heap[0].saturated()], most, budget, &is_hit),
        }
    }

    /// Where no table fits, the moves that leave one heap or split off a small one.
    fn list_quickly(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let (heap, table) = (&heap[0], self.sequence.values());
        let (count, reach) = (table.len(), self.code.digits.len());
        let deepest = count.min(heap.index() / 2).saturating_sub(reach + 1);
        let Some(latest) = self.sequence.far_values(heap, count, budget)? else {
            return Ok(Vec::new());
        };
        let mut moves = Vec::new();
        for (take, digit) in self.code.takes(u64::MAX) {
            budget.spend(deepest as u64)?;
            let smaller = usize::from(!digit.leaves(1))..=if digit.leaves(2) { deepest } else { 0 };
            for (small, large) in
                smaller.clone().zip(latest.iter().rev().skip(take as usize + smaller.start()))
            {
                if moves.len() < most && *target == (table.get(small) ^ usize::from(*large)) as u64
                {
                    let parts = [(small as u64).into(), heap - (take + small as u64)];
                    moves.push(
                        parts
                            .into_iter()
                            .skip(usize::from(small == 0))
                            .map(|part| vec![part])
                            .collect(),
                    );
                    budget.memory.check_moves(moves.len() as u64, heap)?;
                }
            }
        }
        Ok(moves)
    }

    fn sequence(&mut self) -> Option<&mut Sequence> {
        Some(&mut self.sequence)
    }

    fn remark(&mut self, heap: &[Natural]) -> Option<Message> {
        remark(&self.sequence, &heap[0])
    }
}

struct TakeTable {
    sequence: Sequence,
    /// The ranges of amounts drawn so far from `upcoming`.
    ranges: Vec<(u64, u64)>,
    upcoming: Box<dyn Iterator<Item = (u64, u64)> + Send>,
}

impl TakeTable {
    fn new(amounts: &Amounts, sequence: Sequence) -> Self {
        Self { sequence, ranges: Vec::new(), upcoming: amounts.ranges() }
    }

    /// Shows `visit` the options of value `target`, in runs as [`Sequence::each_run`] does.
    fn each_run(
        &mut self,
        heap: &Natural,
        target: &Natural,
        budget: &mut Budget,
        mut visit: impl FnMut(Natural, Natural),
    ) -> Result<()> {
        self.sequence.reach(heap, budget)?;
        while self.ranges.last().is_none_or(|last| last.1 < heap.saturated()) {
            let Some(range) = self.upcoming.next() else { break };
            self.ranges.push(range);
        }
        for &(least, most) in self.ranges.iter().take_while(|range| range.0 <= heap.saturated()) {
            let largest = heap - least;
            if least != most {
                // A heap past 2^64 is reached only by a period, so a range that ends there is open.
                let smallest =
                    heap.checked_sub(&most.into()).filter(|_| most < u64::MAX).unwrap_or_default();
                self.sequence.each_run((&smallest, &largest), target, budget, &mut visit)?;
            } else if self.sequence.value(&largest) == *target {
                visit(largest, Natural::ONE);
            }
            budget.spend(10)?;
        }
        Ok(())
    }
}

impl Evaluator for TakeTable {
    fn value(&mut self, heap: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        value(&mut self.sequence, &heap[0], budget)
    }

    fn count(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        let mut count = Natural::ZERO;
        self.each_run(&heap[0], target, budget, |_, length| count += &length)?;
        Ok(count)
    }

    fn list(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let (mut runs, mut wanted) = (Vec::new(), most as u64);
        self.each_run(&heap[0], target, budget, |first, length| {
            let taken = length.saturated().min(wanted);
            runs.extend((taken > 0).then_some((first, taken)));
            wanted -= taken;
        })?;
        budget.memory.check_moves(most as u64 - wanted, &heap[0])?;
        let step = self.sequence.period().map_or(0, |period| period.length() as u64);
        let run = |(first, length): (Natural, u64)| {
            (0..length).map(move |turn| heap_parts(Natural::from(turn) * step + &first))
        };
        Ok(runs.into_iter().flat_map(run).collect())
    }

    fn sequence(&mut self) -> Option<&mut Sequence> {
        Some(&mut self.sequence)
    }

    fn remark(&mut self, heap: &[Natural]) -> Option<Message> {
        remark(&self.sequence, &heap[0])
    }
}
