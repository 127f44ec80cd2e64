//! A user's rules. Pruning is far the quicker on a board, and the full analysis on a heap with large
//! values. Nothing tells which these are, so the two take turns. Only the full analysis can deal
//! with a cycle.

use std::sync::Arc;

use super::pruner::{Answer, Pruner, Rival};
use super::worker::Goal;
use super::{Listing, Nature, Pruned, RuleSpace, Unanswered, small};
use crate::engines::{Evaluator, Grundy, Naming, Parts, Search, Shortcut, machine_words};
use crate::error::Result;
use crate::limits::Meter;
use crate::numbers::Natural;
use crate::rules::Rules;

/// What the full analysis gets first, unless only the winner is asked. It solves a small game at the
/// least cost, and finds a cycle before moves are listed as if there were none.
const HEAD_START: u64 = 5_000_000;
const TURN: u64 = 200_000;

pub(crate) struct OwnRules {
    pruned: Pruned,
    full: Search,
    /// What the full analysis has had in turns.
    full_steps: u64,
    /// The last component that a head start was not enough for.
    unfinished: Option<Vec<Natural>>,
}

/// What the full analysis gets of the steps that pruning has taken.
#[derive(Clone, Copy)]
enum Share {
    /// Twice those that pruning has wasted. Who wins a game that never splits wastes none.
    Wasted,
    Equal,
}

impl OwnRules {
    pub(crate) fn new(rules: Arc<dyn Rules>, naming: Naming) -> Self {
        let space = RuleSpace::new(Arc::clone(&rules), naming.clone(), false);
        Self {
            pruned: Pruned::new(Arc::clone(&rules), Box::new(space)),
            full: Search::new(rules, naming),
            full_steps: 0,
            unfinished: None,
        }
    }

    fn is_acyclic(&self) -> bool {
        self.pruned.space.nature() != Nature::MayCycle
    }

    /// Returns whether the full analysis has solved `component`.
    fn head_start(&mut self, component: &[Natural], meter: &mut Meter) -> Result<bool> {
        // A faulty hint shows on a small position too.
        self.pruned.space.split(&machine_words(component)?, &mut Default::default())?;
        if !self.is_acyclic() && self.unfinished.as_deref() != Some(component) {
            match self.full.advance(component, HEAD_START, meter) {
                Err(error) if error.is_out_of_memory() => self.full.forget(meter),
                advanced => drop(advanced?),
            }
            self.unfinished = Some(component.to_vec());
        }
        Ok(self.full.knows(component))
    }

    /// What `pruning` answers, or `None` if that is left to the full analysis.
    fn race<T>(
        &mut self,
        (component, share): (&[Natural], Share),
        meter: &mut Meter,
        pruning: impl FnOnce(&mut Pruned, &[u64], Rival, &mut Meter) -> Result<Answer<T>>,
    ) -> Result<Option<T>> {
        if self.full.knows(component) {
            return Ok(None);
        }
        let position = machine_words(component)?;
        let Self { pruned, full, full_steps, .. } = self;
        // The full analysis makes no use of a canonical form or of components, so it has no hope there.
        pruned.space.split(&position, &mut Default::default())?;
        let (mut has_hope, mut has_failed) = (!pruned.space.has_reduced(), false);
        let mut take_turn = |pruner: &Pruner, meter: &mut Meter| {
            let due = match share {
                Share::Wasted => 2 * pruner.repeated_steps(),
                Share::Equal => pruner.steps(),
            };
            if has_hope && due > *full_steps {
                match full.advance(component, due - std::mem::replace(full_steps, due), meter) {
                    Ok(true) => return Ok(None),
                    Err(error) if error.is_out_of_memory() => {
                        (has_hope, has_failed) = (false, true);
                        full.forget(meter);
                    }
                    advanced => drop(advanced?),
                }
            }
            Ok(Some(TURN))
        };
        match pruning(pruned, &position, &mut take_turn, meter) {
            Ok(Err(Unanswered::Cycle | Unanswered::GivenUp)) => Ok(None),
            // The full analysis needs less for each move of a long play.
            Err(error) if error.is_out_of_memory() && !has_failed => {
                pruned.pruner.forget(meter);
                Ok(None)
            }
            answer => answer.map(Answer::ok),
        }
    }
}

impl Evaluator for OwnRules {
    fn value(&mut self, component: &[Natural], meter: &mut Meter) -> Result<Grundy> {
        self.head_start(component, meter)?;
        let value =
            self.race((component, Share::Equal), meter, |pruned, position, rival, meter| {
                pruned.ask(position, Goal::Value, rival, meter)
            })?;
        value.map_or_else(|| self.full.value(component, meter), |value| Ok(u64::from(value).into()))
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        self.head_start(component, meter)?;
        let moves =
            self.race((component, Share::Equal), meter, |pruned, position, rival, meter| {
                pruned.moves(position, (small(target), Listing::First(most)), rival, meter)
            })?;
        moves.map_or_else(|| self.full.list(component, target, most, meter), Ok)
    }

    fn list_quickly(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        self.head_start(component, meter)?;
        let moves =
            self.race((component, Share::Equal), meter, |pruned, position, rival, meter| {
                pruned.moves(position, (small(target), Listing::Known(most)), rival, meter)
            })?;
        Ok(moves.unwrap_or_default())
    }

    fn shortcut(&mut self, component: &[Natural]) -> Option<&mut dyn Shortcut> {
        (!self.full.knows(component)).then_some(self)
    }

    fn counter(&mut self, component: &[Natural], meter: &mut Meter) -> Result<Option<u32>> {
        if self.is_acyclic() { Ok(None) } else { self.full.counter(component, meter) }
    }

    fn is_pruned(&mut self, component: &[Natural], meter: &mut Meter) -> Result<bool> {
        Ok(!self.head_start(component, meter)?)
    }

    /// The value and the count of rules with no hints have always had it.
    fn takes_whole_limit(&self) -> bool {
        !self.pruned.space.has_reduced()
    }
}

impl Shortcut for OwnRules {
    fn has_value(
        &mut self,
        component: &[Natural],
        value: &Natural,
        meter: &mut Meter,
    ) -> Result<bool> {
        let answer =
            self.race((component, Share::Wasted), meter, |pruned, position, rival, meter| {
                pruned.ask(position, Goal::Has(small(value)), rival, meter)
            })?;
        match answer {
            Some(answer) => Ok(answer == 1),
            None => Ok(self.full.value(component, meter)? == value.clone().into()),
        }
    }

    fn is_search(&self) -> bool {
        true
    }

    fn is_finite(&mut self, _: &[Natural]) -> bool {
        self.is_acyclic()
    }
}
