//! Seeks a proof where a game's exact method is too slow, and then answers by it.
//!
//! The exact method goes first, briefly. A brief search for a proof follows. The whole search is for a
//! position that no table reaches, or that the exact method has refused.

use std::sync::Arc;

use super::by_law::{ByLaw, FEW_TO_LIST, kept};
use crate::engines::prove::{Goal, Options, Prover};
use crate::engines::{ByProof, Evaluator, Grid, Grundy, Parts, Shortcut, for_table, machine_words};
use crate::error::{Error, ErrorKind, Result};
use crate::games::{Game, Proofs};
use crate::language::Rule;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::schedule::shares::{self, Share};
use crate::schedule::{Budget, Charge, Spends, Turn};

/// A table of so many cells takes a second at the least.
const FAR_CELLS: u64 = 1 << 27;
/// In misère play, a search for a proof costs more than so many cells do.
const NEAR_CELLS: u64 = 1 << 14;

pub(super) struct Proving {
    game: Game,
    exact: Box<dyn Evaluator>,
    /// What `exact` has charged, and what it has spent.
    exact_bytes: u64,
    exact_steps: u64,
    /// For each goal, the cells of the largest position that `exact` has answered quickly.
    reached: [u64; 2],
    normal: Seeking,
    misere: Seeking,
    options: Option<Result<Options>>,
}

/// The search for a law in one kind of play.
#[derive(Default)]
struct Seeking {
    prover: Option<(Arc<Rule>, Prover)>,
    law: Option<ByLaw>,
    /// For each goal, the most steps that it has been given.
    given: [u64; 2],
    charge: Charge,
}

/// Those of a table that has `component`.
fn cells(component: &[Natural]) -> u64 {
    component.iter().fold(1, |all: u64, own| all.saturating_mul(own.saturated().saturating_add(1)))
}

impl Seeking {
    #[inline]
    fn has(&self, goal: Goal) -> bool {
        self.law.as_ref().is_some_and(|law| goal == Goal::Winner || law.gives_values())
    }

    /// Whether `share` could bring it no nearer to `goal`.
    #[inline]
    fn is_settled(&self, goal: Goal, share: Share, budget: &Budget) -> bool {
        self.has(goal)
            || self.given[goal as usize] > 0 && self.given[goal as usize] >= budget.share(share)
    }

    fn prover(&mut self, game: &Game, play: Play) -> Option<&mut (Arc<Rule>, Prover)> {
        if self.prover.is_none() {
            let rule = game.stated_rule()?;
            let prover = Prover::new(&rule, play, game.facts.finite_code());
            self.prover = Some((rule, prover));
        }
        self.prover.as_mut()
    }

    fn seek(
        &mut self,
        (game, play): (&Game, Play),
        goal: Goal,
        share: Share,
        budget: &mut Budget,
    ) -> Result<()> {
        if self.is_settled(goal, share, budget) {
            return Ok(());
        }
        let (steps, whole) = (budget.share(share), budget.share(shares::PROOF));
        let Some((rule, prover)) = self.prover(game, play) else { return Ok(()) };
        let given = match Game::seek_law(rule, prover, goal, share, budget) {
            Ok(Turn::Paused(_)) => steps,
            Ok(Turn::Done(())) => whole,
            // The rule fails somewhere, but perhaps not where play goes.
            Err(error) if error.kind() == ErrorKind::Input || error.is_out_of_memory() => whole,
            Err(error) => return Err(error),
        };
        let (law, bytes) = (ByLaw::new(game, rule, prover, budget)?, prover.bytes());
        let has_stopped_early = goal == Goal::Winner && law.is_some();
        self.given[..=goal as usize].iter_mut().for_each(|own| *own = given.max(*own).max(1));
        if goal == Goal::Winner && !has_stopped_early {
            self.given[Goal::Values as usize] = self.given[Goal::Winner as usize];
        }
        if self.law.is_none() || law.as_ref().is_some_and(ByLaw::gives_values) {
            self.law = law;
        }
        budget.memory.charge(&mut self.charge, bytes)
    }
}

impl Proving {
    pub(super) fn new(game: &Game) -> Self {
        let (exact_bytes, exact_steps, reached, normal, misere, options) = Default::default();
        Self {
            game: game.clone(),
            exact: game.evaluator(),
            exact_bytes,
            exact_steps,
            reached,
            normal,
            misere,
            options,
        }
    }

    fn exactly<T>(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut dyn Evaluator, &mut Budget) -> Result<T>,
    ) -> Result<T> {
        let before = budget.steps();
        let answer =
            budget.tracking(&mut self.exact_bytes, |budget| work(&mut *self.exact, budget));
        self.exact_steps = self.exact_steps.saturating_add(budget.steps() - before);
        answer
    }

    /// Frees the room that the exact method has taken, if `refusal` is for want of room.
    fn make_room(&mut self, refusal: &Error, budget: &mut Budget) {
        if refusal.is_out_of_memory() && !refusal.remedies().is_empty() {
            self.exact = self.game.evaluator();
            budget.memory.release(std::mem::take(&mut self.exact_bytes));
        }
    }

    /// Whether the exact method needs no more than `steps` for `goal`.
    fn is_quick(
        &mut self,
        component: &[Natural],
        goal: Goal,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<bool> {
        let question =
            |exact: &mut dyn Evaluator, budget: &mut Budget| match exact.shortcut(component) {
                Some(shortcut) if goal == Goal::Winner => {
                    shortcut.has_value(component, &Natural::ZERO, budget).map(drop)
                }
                _ => exact.value(component, budget).map(drop),
            };
        match budget.within(steps, |budget| self.exactly(budget, question)) {
            Ok(Turn::Paused(_)) => return Ok(false),
            Err(error) if error.is_out_of_memory() => {
                self.make_room(&error, budget);
                return Ok(false);
            }
            // The question itself will show an error of the rule, if it comes to that.
            Err(error) if error.kind() != ErrorKind::Input => return Err(error),
            _ => self.reached[goal as usize] = self.reached[goal as usize].max(cells(component)),
        }
        Ok(true)
    }

    #[inline]
    fn may_seek(&self, goal: Goal, budget: &Budget) -> bool {
        self.game.facts.proofs == Proofs::Always
            && !self.normal.is_settled(goal, shares::PROOF, budget)
    }

    /// Seeks a law for `goal`, as far as `component` calls for one.
    #[inline]
    fn approach(&mut self, component: &[Natural], goal: Goal, budget: &mut Budget) -> Result<()> {
        if !self.may_seek(goal, budget) {
            return Ok(());
        }
        let is_new = cells(component) > self.reached[goal as usize];
        if !self.normal.is_settled(goal, shares::PROOF_BRIEFLY, budget) {
            let left =
                (shares::EXACT_BEFORE_PROOF << goal as usize).saturating_sub(self.exact_steps);
            if left > 0 && (!is_new || self.is_quick(component, goal, left, budget)?) {
                return Ok(());
            }
            self.normal.seek((&self.game, Play::Normal), goal, shares::PROOF_BRIEFLY, budget)?;
        }
        let is_far = is_new && cells(component) > FAR_CELLS && self.may_seek(goal, budget);
        if is_far
            && !self.is_quick(component, goal, budget.share(shares::EXACT_WHERE_FAR), budget)?
        {
            self.normal.seek((&self.game, Play::Normal), goal, shares::PROOF, budget)?;
        }
        Ok(())
    }

    /// `question` is for a law that has `goal`, or else for the exact method.
    #[inline]
    fn ask<T>(
        &mut self,
        (component, goal): (&[Natural], Goal),
        budget: &mut Budget,
        question: impl Fn(&mut dyn Evaluator, &mut Budget) -> Result<T>,
    ) -> Result<T> {
        self.approach(component, goal, budget)?;
        if !self.normal.has(goal) {
            // A value that no table reaches must not take the time of the moves that a law can give.
            let answer = match self.normal.law.is_some() && cells(component) > FAR_CELLS {
                true => {
                    let steps = budget.share(shares::PART);
                    budget
                        .within(steps, |budget| self.exactly(budget, &question))
                        .and_then(Turn::or_refusal)
                }
                false => self.exactly(budget, &question),
            };
            match answer {
                Err(refusal) if self.may_seek(goal, budget) && budget.outlasts(&refusal) => {
                    self.make_room(&refusal, budget);
                    match self.normal.seek((&self.game, Play::Normal), goal, shares::PROOF, budget)
                    {
                        Err(error) if !error.is_limit() => return Err(error),
                        _ if !self.normal.has(goal) => return Err(self.explained(refusal)),
                        _ => {}
                    }
                }
                Err(refusal) => return Err(self.explained(refusal)),
                answer => return answer,
            }
        }
        question(self.normal.law.as_mut().expect("it has just been seen to have one"), budget)
    }

    /// That of the exact method, for a value.
    fn explained(&self, refusal: Error) -> Error {
        match self.normal.law.is_some() && refusal.is_limit() {
            true => refusal.after(message!("who wins is proved, but not the values")),
            false => refusal,
        }
    }

    fn is_lost_by_law(&mut self, component: &[Natural], budget: &mut Budget) -> Result<bool> {
        match &mut self.normal.law {
            Some(law) => Ok(law.value(component, budget)? == Natural::ZERO.into()),
            None => Ok(false),
        }
    }

    /// `None` if they are few enough to go through, or if no automaton has them.
    fn options(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Option<&Options>> {
        let has_few = |words: Vec<u64>| self.game.definition.search_steps(&words) <= FEW_TO_LIST;
        if !self.game.facts.is_own || machine_words(component).is_ok_and(has_few) {
            return Ok(None);
        }
        let Some((_, prover)) = self.normal.prover(&self.game, Play::Normal) else {
            return Ok(None);
        };
        let Some(checker) = prover.next_checker(&mut 0, budget)? else { return Ok(None) };
        match kept(&mut self.options, || Options::all(&checker, budget)) {
            Err(error) if budget.outlasts(&error) => Ok(None),
            options => options.map(Some),
        }
    }
}

fn goal_of(target: &Natural) -> Goal {
    if target.is_zero() { Goal::Winner } else { Goal::Values }
}

impl Evaluator for Proving {
    #[inline]
    fn foresee(&mut self, component: &[Natural], crowd: bool, budget: &mut Budget) -> Result<()> {
        self.approach(component, if crowd { Goal::Values } else { Goal::Winner }, budget)
    }

    fn by_proof(&mut self) -> Option<&mut dyn ByProof> {
        Some(self)
    }

    fn value(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        if !self.normal.has(Goal::Values) && self.is_lost_by_law(component, budget)? {
            return Ok(Natural::ZERO.into());
        }
        match self
            .ask((component, Goal::Values), budget, |own, budget| own.value(component, budget))
        {
            // The search may have found a law of who wins.
            Err(refusal) if refusal.is_limit() && self.is_lost_by_law(component, budget)? => {
                Ok(Natural::ZERO.into())
            }
            value => value,
        }
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        self.ask((component, goal_of(target)), budget, |own, budget| {
            own.list(component, target, most, budget)
        })
    }

    fn count(
        &mut self,
        component: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        self.ask((component, goal_of(target)), budget, |own, budget| {
            own.count(component, target, budget)
        })
    }

    fn list_quickly(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        match self.normal.law {
            Some(_) => Ok(Vec::new()),
            None => self.exactly(budget, |exact, budget| {
                exact.list_quickly(component, target, most, budget)
            }),
        }
    }

    fn is_pruned(&mut self, component: &[Natural], budget: &mut Budget) -> Result<bool> {
        self.exactly(budget, |exact, budget| exact.is_pruned(component, budget))
    }

    #[inline]
    fn shortcut(&mut self, component: &[Natural]) -> Option<&mut dyn Shortcut> {
        let is_offered = match &self.normal.law {
            Some(law) => !law.gives_values(),
            None => self.exact.shortcut(component).is_some(),
        };
        is_offered.then_some(self)
    }

    fn counter(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Option<u32>> {
        match self.normal.law {
            Some(_) => Ok(None),
            None => self.exactly(budget, |exact, budget| exact.counter(component, budget)),
        }
    }

    fn expect_lone_misere(&mut self, position: &[u64], budget: &mut Budget) -> Result<bool> {
        self.exactly(budget, |exact, budget| exact.expect_lone_misere(position, budget))
    }

    fn grid(&mut self, play: Play) -> Option<&Grid> {
        self.exact.grid(play)
    }

    fn for_table(&mut self) -> Option<&mut dyn Evaluator> {
        Some(for_table(&mut *self.exact))
    }

    fn remark(&mut self, component: &[Natural]) -> Option<Message> {
        match &mut self.normal.law {
            Some(law) => law.remark(component),
            None => self.exact.remark(component),
        }
    }
}

impl Shortcut for Proving {
    fn has_value(
        &mut self,
        component: &[Natural],
        value: &Natural,
        budget: &mut Budget,
    ) -> Result<bool> {
        if self.is_lost_by_law(component, budget)? {
            return Ok(value.is_zero());
        }
        self.ask((component, goal_of(value)), budget, |own, budget| match own.shortcut(component) {
            Some(shortcut) => shortcut.has_value(component, value, budget),
            None => Ok(own.value(component, budget)? == value.clone().into()),
        })
    }

    fn difficulty(&mut self, component: &[Natural]) -> u64 {
        match self.exact.shortcut(component) {
            Some(shortcut) => shortcut.difficulty(component),
            None => component.iter().map(|number| number.bit_len() as u64).sum(),
        }
    }

    fn is_finite(&mut self, component: &[Natural], budget: &mut Budget) -> Result<bool> {
        match self.exact.shortcut(component).filter(|_| self.normal.law.is_none()) {
            Some(shortcut) => shortcut.is_finite(component, budget),
            None => Ok(self.normal.law.is_some()),
        }
    }

    fn is_search(&self) -> bool {
        self.normal.law.is_none() && self.game.facts.proofs == Proofs::Always
    }
}

impl ByProof for Proving {
    fn misere(
        &mut self,
        component: &[Natural],
        budget: &mut Budget,
    ) -> Result<Option<&mut dyn Evaluator>> {
        let share = match cells(component) {
            ..NEAR_CELLS => return Ok(None),
            NEAR_CELLS..FAR_CELLS if self.game.facts.is_own => shares::PROOF_BRIEFLY,
            _ => shares::PROOF,
        };
        self.misere.seek((&self.game, Play::Misere), Goal::Winner, share, budget)?;
        Ok(self.misere.law.as_mut().map(|law| law as _))
    }

    fn allows(
        &mut self,
        component: &[Natural],
        parts: &Parts,
        budget: &mut Budget,
    ) -> Result<Option<bool>> {
        Ok(self.options(component, budget)?.map(|options| options.has(component, parts)))
    }

    fn some_moves(
        &mut self,
        component: &[Natural],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Parts>>> {
        self.options(component, budget)?
            .map(|options| options.list(component, most, budget))
            .transpose()
    }
}
