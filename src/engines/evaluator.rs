use std::ops::{ControlFlow, RangeInclusive};

use rustc_hash::FxHashSet;

use super::Grid;
use super::sequence::Sequence;
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::rules::{Rules, each_move};
use crate::schedule::{Budget, list_move_bytes, move_bytes};
use crate::sorting::sorted;

/// What it costs to put a move into a list.
pub(crate) const LISTING_STEPS: u64 = 100;

/// What a move leaves of one component: a list of components.
pub(crate) type Parts = Vec<Vec<Natural>>;

/// A generalised Sprague-Grundy value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Grundy {
    Finite(Natural),
    /// Play can go on for ever. Holds the finite values of the options, sorted.
    Infinite(Vec<u64>),
}

impl From<Natural> for Grundy {
    fn from(value: Natural) -> Self {
        Self::Finite(value)
    }
}

impl From<u64> for Grundy {
    fn from(value: u64) -> Self {
        Self::Finite(value.into())
    }
}

/// Answers, for one game, the two questions that every question about a sum comes down to: what is
/// a component's value, and which of its moves reach a given value.
///
/// An evaluator owns its game's caches, and leaves them valid when it returns an error.
pub(crate) trait Evaluator: Send {
    fn value(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Grundy>;

    /// Announces questions about `component`. That is when a proof is sought, if one is needed.
    /// In a `crowd` of components, its value is sure to be needed.
    fn foresee(&mut self, _component: &[Natural], _crowd: bool, _: &mut Budget) -> Result<()> {
        Ok(())
    }

    /// What else it can do, if its rule can be made automata.
    fn by_proof(&mut self) -> Option<&mut dyn ByProof> {
        None
    }

    /// Up to `most` of the moves to value `target`.
    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>>;

    /// How many moves reach value `target`. Games that can have many override this.
    fn count(
        &mut self,
        component: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        Ok((self.list(component, target, usize::MAX, budget)?.len() as u64).into())
    }

    /// The XOR of the values of all the heaps below `end`, if a formula gives it.
    fn xor_below(&self, _end: &Natural) -> Option<Natural> {
        None
    }

    /// Some of the moves to value `target`, for where [`Evaluator::list`] may be out of reach.
    fn list_quickly(
        &mut self,
        _component: &[Natural],
        _target: &Natural,
        _most: usize,
        _: &mut Budget,
    ) -> Result<Vec<Parts>> {
        Ok(Vec::new())
    }

    /// Whether a misère sum with `component` is for the pruned search.
    fn is_pruned(&mut self, _component: &[Natural], _: &mut Budget) -> Result<bool> {
        Ok(false)
    }

    /// A quicker question than the value of `component`, if it has one.
    fn shortcut(&mut self, _component: &[Natural]) -> Option<&mut dyn Shortcut> {
        None
    }

    /// If play from `component` can return to a position: a counter that the winner can always
    /// drive down, among the positions of one value.
    fn counter(&mut self, _component: &[Natural], _: &mut Budget) -> Result<Option<u32>> {
        Ok(None)
    }

    /// Announces a table of the heaps, or of the pairs of numbers, in a range. Methods that solve
    /// many positions at once use it, and any may refuse what cannot fit.
    fn expect_table(
        &mut self,
        _range: RangeInclusive<u64>,
        _pairs: bool,
        _: &mut Budget,
    ) -> Result<()> {
        Ok(())
    }

    /// The same for a table of who wins misère play.
    fn expect_misere_table(&mut self, _range: RangeInclusive<u64>, _: &mut Budget) -> Result<()> {
        Ok(())
    }

    /// Fills a grid of who wins misère play as far as `position`, if that is its best method there.
    fn expect_lone_misere(&mut self, _position: &[u64], _: &mut Budget) -> Result<bool> {
        Ok(false)
    }

    /// The grid that it has filled, if it has one. In misère play, a loss has the value 0.
    fn grid(&mut self, _play: Play) -> Option<&Grid> {
        None
    }

    /// The part of it that a table uses, if that is another: one with no pruning, hints or guesses.
    fn for_table(&mut self) -> Option<&mut dyn Evaluator> {
        None
    }

    /// The Grundy sequence, if its values come from one.
    fn sequence(&mut self) -> Option<&mut Sequence> {
        None
    }

    /// Why `component` has its value.
    fn remark(&mut self, _component: &[Natural]) -> Option<Message> {
        None
    }
}

/// Each gives `None` where `component` is small enough for other methods, or if it finds no way.
pub(crate) trait ByProof {
    /// An evaluator for `component` alone in misère play, where a loss has the value 0 and a win 1.
    fn misere(
        &mut self,
        component: &[Natural],
        budget: &mut Budget,
    ) -> Result<Option<&mut dyn Evaluator>>;

    /// Whether one move turns `component` into `parts`.
    fn allows(
        &mut self,
        component: &[Natural],
        parts: &Parts,
        budget: &mut Budget,
    ) -> Result<Option<bool>>;

    /// Up to `most` of its moves.
    fn some_moves(
        &mut self,
        component: &[Natural],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Parts>>>;
}

/// For games that can tell whether a component has a given value, above all 0, far more cheaply
/// than they can find its value.
pub(crate) trait Shortcut {
    fn has_value(
        &mut self,
        component: &[Natural],
        value: &Natural,
        budget: &mut Budget,
    ) -> Result<bool>;

    /// Of the components of a sum, the most difficult is spared its value.
    fn difficulty(&mut self, component: &[Natural]) -> u64 {
        component.iter().map(|number| number.bit_len() as u64).sum()
    }

    /// Whether the value is known to be finite. If not, and the shortcut is still offered after it
    /// has said no, the component is won beside a Nim heap of that value.
    fn is_finite(&mut self, _component: &[Natural], _: &mut Budget) -> Result<bool> {
        Ok(true)
    }

    /// Whether it searches the rules as they are, so that a guessed law may reach further.
    fn is_search(&self) -> bool {
        false
    }
}

pub(crate) fn for_table(evaluator: &mut dyn Evaluator) -> &mut dyn Evaluator {
    match evaluator.for_table().is_some() {
        true => evaluator.for_table().expect("it has just given one"),
        false => evaluator,
    }
}

/// The parts for a move to one heap, which is dropped if it is empty.
pub(crate) fn heap_parts(heap: Natural) -> Parts {
    if heap.is_zero() { Vec::new() } else { vec![vec![heap]] }
}

pub(crate) fn parts_of(parts: &[&[u64]]) -> Parts {
    parts.iter().map(|part| part.iter().map(|&number| number.into()).collect()).collect()
}

/// What a list of moves takes.
pub(crate) fn listed_bytes(moves: &[Parts]) -> u64 {
    moves.iter().map(|parts| move_bytes(parts.iter().flatten())).sum()
}

/// The numbers of a component that is about to be searched.
pub(crate) fn machine_words(component: &[Natural]) -> Result<Vec<u64>> {
    let mut words = Vec::with_capacity(component.len());
    fill_machine_words(component, &mut words).map(|()| words)
}

pub(super) fn fill_machine_words(component: &[Natural], words: &mut Vec<u64>) -> Result<()> {
    let too_large = || Error::too_large(message!("a number past 2^64 is too large to search"));
    words.clear();
    for number in component {
        words.push(number.to_u64().ok_or_else(too_large)?);
    }
    Ok(())
}

/// Up to `most` of the moves from `position` that `wanted` accepts, by going through them all.
pub(crate) fn list_matching(
    rules: &dyn Rules,
    position: &[u64],
    most: usize,
    budget: &mut Budget,
    wanted: impl FnMut(&[&[u64]]) -> bool,
) -> Result<Vec<Parts>> {
    list_judged(rules, position, most, budget, (wanted, 4))
}

/// The same, where `wanted` takes so many `steps` for each part.
pub(crate) fn list_judged(
    rules: &dyn Rules,
    position: &[u64],
    most: usize,
    budget: &mut Budget,
    (mut wanted, steps): (impl FnMut(&[&[u64]]) -> bool, u64),
) -> Result<Vec<Parts>> {
    let (mut found, mut bytes) = (Vec::new(), 0);
    each_move(rules, position, budget, |parts, budget| {
        if found.len() < most && wanted(parts) {
            let length = parts.iter().map(|part| part.len()).sum();
            bytes += list_move_bytes(length);
            budget.memory.check(bytes)?;
            budget.spend(LISTING_STEPS + length as u64)?;
            found.push(parts_of(parts));
        }
        budget.spend(steps * parts.len().max(1) as u64 + position.len() as u64)?;
        Ok(if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    Ok(found)
}

/// Accepts each move once, in whatever order its parts come.
pub(crate) fn distinct() -> impl FnMut(&[&[u64]]) -> bool {
    let mut seen = FxHashSet::default();
    move |parts| seen.insert(sorted(parts.iter().map(|part| part.to_vec())))
}
