//! The pruned search, which looks at no more of a game than the question needs.
//! `docs/search.md` describes it.

mod account;
mod batch;
mod board_moves;
mod bucket;
mod hint_check;
mod known;
mod listing;
mod own_rules;
mod pages;
mod pruner;
mod race;
mod rule_space;
mod saving;
mod space;
mod stack;
mod threads;
mod transpositions;
mod trend;
mod whole_sum;
mod worker;

use std::sync::Arc;

use super::{Evaluator, Grundy, Parts, Shortcut, machine_words};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Rules, has_move};
use crate::schedule::Budget;
pub(crate) use batch::{Batch, LANES, Round, ShortKey};
pub(crate) use listing::Listing;
use listing::Proof;
pub(crate) use own_rules::OwnRules;
use pruner::{Answer, Pruner};
pub(crate) use rule_space::RuleSpace;
pub(crate) use space::{KeyFormat, Nature, Odds, Space, Sum, Visit};
pub(crate) use whole_sum::MisereSums;
use worker::Goal;

/// The search of one game, asked in the numbers of its rules.
pub(crate) struct Pruned {
    rules: Arc<dyn Rules>,
    space: Box<dyn Space>,
    pruner: Pruner,
    last_proof: Option<Proof>,
}

impl Pruned {
    pub(crate) fn new(rules: Arc<dyn Rules>, space: Box<dyn Space>) -> Self {
        Self { rules, space, pruner: Pruner::default(), last_proof: None }
    }

    fn ask(&mut self, position: &[u64], goal: Goal, budget: &mut Budget) -> Result<Answer<u32>> {
        let mut sum = Sum::default();
        self.space.split(position, &mut sum)?;
        budget.spend(sum.steps)?;
        self.space.check_hints(position, budget)?;
        let answer = self.pruner.ask((&sum, goal), &mut *self.space, budget)?;
        // The search may have been the first to make use of a hint.
        self.space.check_hints(position, budget).map(|()| answer)
    }

    fn ask_alone(&mut self, component: &[Natural], goal: Goal, budget: &mut Budget) -> Result<u32> {
        self.ask(&machine_words(component)?, goal, budget).and_then(certain)
    }
}

/// No part has so large a value.
fn small(value: &Natural) -> u32 {
    value.saturated().try_into().unwrap_or(u32::MAX)
}

/// For a game that ends, searched with no turns.
fn certain<T>(answer: Answer<T>) -> Result<T> {
    answer.map_err(|_| Error::input(message!("play returns to a position")))
}

/// For games whose play ends.
impl Evaluator for Pruned {
    fn value(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        self.ask_alone(component, Goal::Value, budget).map(|value| u64::from(value).into())
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let wanted = (small(target), Listing::First(most));
        self.moves(&machine_words(component)?, wanted, budget).and_then(certain)
    }

    fn list_quickly(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let wanted = (small(target), Listing::Known(most));
        self.moves(&machine_words(component)?, wanted, budget).and_then(certain)
    }

    fn shortcut(&mut self, _: &[Natural]) -> Option<&mut dyn Shortcut> {
        Some(self)
    }

    fn is_pruned(&mut self, _: &[Natural], _: &mut Budget) -> Result<bool> {
        Ok(true)
    }

    fn remark(&mut self, component: &[Natural]) -> Option<Message> {
        let (position, mut sum) = (machine_words(component).ok()?, Sum::default());
        self.space.split(&position, &mut sum).ok()?;
        Some(match sum.parts().next() {
            None if !has_move(&*self.rules, &position).ok()? => message!("it has no move"),
            None if sum.heap == 0 => message!("any move can be answered by its mirror image"),
            _ => message!("by a search of its independent parts"),
        })
    }
}

impl Shortcut for Pruned {
    fn has_value(
        &mut self,
        component: &[Natural],
        value: &Natural,
        budget: &mut Budget,
    ) -> Result<bool> {
        Ok(self.ask_alone(component, Goal::Has(small(value)), budget)? == 1)
    }

    fn difficulty(&mut self, component: &[Natural]) -> u64 {
        let mut sum = Sum::default();
        let split = machine_words(component).and_then(|words| self.space.split(&words, &mut sum));
        split.map_or(u64::MAX, |()| sum.cost(&*self.space).into())
    }
}
