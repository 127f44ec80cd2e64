//! Take from L to R stones; Bash's game has L = 1. The value of heap n is (n mod (L + R)) div L.

use super::subtraction::Formula;
use crate::engines::Period;
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Amounts, Span};
use crate::schedule::Budget;
use crate::text::abridged;

#[derive(Clone)]
pub(crate) struct Interval {
    pub(super) least: Natural,
    /// `None` if there is no upper bound.
    pub(super) most: Option<Natural>,
}

/// The heaps of one value: a run of `width` in each period, from `start`.
struct Runs {
    period: Natural,
    start: Natural,
    width: Natural,
}

impl Runs {
    fn count_below(&self, end: &Natural) -> Natural {
        let (periods, rest) = end.div_rem(&self.period);
        let partial = rest.checked_sub(&self.start).unwrap_or_default();
        periods * &self.width + partial.min(self.width.clone())
    }

    fn nth(&self, index: &Natural) -> Natural {
        let (periods, rest) = index.div_rem(&self.width);
        periods * &self.period + &self.start + rest
    }
}

impl Interval {
    pub(crate) fn bash(most: &str) -> Result<Self> {
        let most: Natural = most.parse()?;
        if most.is_zero() {
            return Err(Error::input(message!(
                "Bash takes from 1 to M stones, so M must be at least 1"
            )));
        }
        Ok(Self { least: Natural::ONE, most: Some(most) })
    }

    /// With no upper bound, `heap` itself serves as one.
    fn most<'a>(&'a self, heap: &'a Natural) -> &'a Natural {
        self.most.as_ref().unwrap_or(heap)
    }

    /// The heaps of value `target`, and which of them, by index, one move from `heap` reaches.
    fn reached(&self, heap: &Natural, target: &Natural) -> Option<(Runs, Natural, Natural)> {
        let period = &self.least + self.most(heap);
        let start = target * &self.least;
        let width = period.checked_sub(&start)?.min(self.least.clone());
        let runs = Runs { period, start, width };
        let end = runs.count_below(&(heap.checked_sub(&self.least)? + 1));
        let first = runs.count_below(&heap.checked_sub(self.most(heap)).unwrap_or_default());
        Some((runs, first, end))
    }
}

impl Formula for Interval {
    fn xor_below(&self, end: &Natural) -> Option<Natural> {
        // Within a period, each value comes `least` times in a row.
        let in_period = |end: &Natural| {
            let (value, rest) = end.div_rem(&self.least);
            (value.xor_below() * u64::from(self.least.bit(0))) ^ (value * u64::from(rest.bit(0)))
        };
        let period = &self.least + self.most(end);
        let (periods, rest) = end.div_rem(&period);
        Some(in_period(&rest) ^ (in_period(&period) * u64::from(periods.bit(0))))
    }

    fn amounts(&self, most: u64) -> impl Iterator<Item = u64> {
        let most = self.most.as_ref().map_or(most, |own| own.saturated().min(most));
        self.least.to_u64().into_iter().flat_map(move |least| least..=most)
    }

    fn large_amounts(&self, most: &Natural) -> impl Iterator<Item = Natural> {
        self.least.clone().up_to(self.most(most).min(most).clone())
    }

    fn is_amount(&self, amount: &Natural) -> Option<bool> {
        Some(self.least <= *amount && amount <= self.most(amount))
    }

    fn value(&self, heap: &Natural) -> Natural {
        heap % (&self.least + self.most(heap)) / &self.least
    }

    fn count(&self, heap: &Natural, target: &Natural, _: &mut Budget) -> Result<Natural> {
        Ok(self.reached(heap, target).map_or(Natural::ZERO, |(_, first, end)| end - first))
    }

    fn options(&self, heap: &Natural, target: &Natural) -> impl Iterator<Item = Natural> {
        let reached = self.reached(heap, target);
        let count = reached.as_ref().map_or(0, |(_, first, end)| (end - first).index());
        (0..count).map(move |back| {
            reached
                .as_ref()
                .map_or(Natural::ZERO, |(runs, _, end)| runs.nth(&(end - back as u64 - 1)))
        })
    }

    fn search_steps(&self, heap: u64) -> u64 {
        (heap / self.least.saturated()).saturating_mul(100)
    }

    fn period(&self) -> Period {
        match &self.most {
            Some(most) => Period::derived(0, &self.least + most, 0),
            None => Period::derived(0, self.least.clone(), 1),
        }
    }

    fn remark(&self, heap: &Natural) -> Option<Message> {
        let (period, least) = (&self.least + self.most(heap), abridged(&self.least));
        let (rest, heap, period) = (abridged(heap % &period), abridged(heap), abridged(period));
        Some(match self.most {
            None => message!("the value is {heap} div {least}", heap, least),
            Some(_) if self.least == 1 => message!(
                "any take can be answered to make {period} in all, so the value is the remainder \
                 {heap} mod {period} = {rest}",
                period,
                heap,
                rest
            ),
            Some(_) => message!(
                "any take can be answered to make {period} in all, so the value is the remainder \
                 {heap} mod {period} = {rest}, divided by {least}",
                period,
                heap,
                rest,
                least
            ),
        })
    }

    fn span(&self) -> Option<Span> {
        self.most.is_some().then(|| Span { least: self.least.clone(), most: self.most.clone() })
    }

    fn formula(&self) -> Option<String> {
        let span = Span { least: self.least.clone(), most: self.most.clone() };
        Some(Amounts::Spans(vec![span]).formula())
    }

    fn largest_amount(&self) -> Natural {
        self.most.as_ref().unwrap_or(&self.least).clone()
    }
}
