use rustc_hash::FxHashMap;

use super::by_quotient::Joint;
use crate::engines::{Evaluator, MisereSearch, MisereSums};
use crate::error::{Remedy, Result};
use crate::games::{Game, Identity};
use crate::limits::{Limits, Meter};
use crate::positions::{Component, Position};

/// A batch may name a new game in every case; past this many, the caches start again.
const MAX_GAMES: usize = 256;
const STEPS_PER_TERM: u64 = 200;

/// Gives a game that is met for the first time its evaluator.
pub(crate) type MakeEvaluator<'a> = &'a dyn Fn(&Game) -> Box<dyn Evaluator>;

/// What a solver has learned: an evaluator for each game, the misère memo, and quotients.
pub(crate) struct Caches {
    /// Each game is kept so that its address stays its own.
    slots: Vec<(Game, Box<dyn Evaluator>)>,
    index: FxHashMap<Identity, usize>,
    /// The slot of each term of the position in question.
    pub(super) term_slots: Vec<usize>,
    pub(crate) misere: MisereSearch,
    /// These two are by the slots of their games.
    pub(super) quotients: FxHashMap<Vec<usize>, Joint>,
    pub(super) pruned_sums: FxHashMap<Vec<usize>, MisereSums>,
    pub(crate) meter: Meter,
}

impl Caches {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            slots: Vec::new(),
            index: FxHashMap::default(),
            term_slots: Vec::new(),
            misere: MisereSearch::default(),
            quotients: FxHashMap::default(),
            pruned_sums: FxHashMap::default(),
            meter: Meter::new(limits),
        }
    }

    /// Answers one question about `position` within the limits.
    pub(crate) fn ask<T>(
        &mut self,
        position: &Position,
        make: MakeEvaluator,
        mut question: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.meter.restart();
        if self.slots.len() > MAX_GAMES + position.terms.len() || self.must_make_way_for(position) {
            self.clear();
        }
        let is_fresh = self.slots.is_empty();
        let mut attempt =
            |caches: &mut Self| caches.load(position, make).and_then(|()| question(caches));
        match attempt(self) {
            // Earlier questions must not take the room that this one is entitled to.
            Err(error) if !is_fresh && error.remedies().contains(&Remedy::MoreMemory) => {
                self.clear();
                self.meter.restart();
                attempt(self)
            }
            answer => answer,
        }
    }

    /// Whether memory is short, and `position` turns to a new game.
    fn must_make_way_for(&self, position: &Position) -> bool {
        let mut games = position.terms.iter().map(|term| term.game.identity());
        !self.slots.is_empty()
            && games.any(|game| !self.index.contains_key(&game))
            && self.meter.is_crowded()
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.index.clear();
        self.misere = MisereSearch::default();
        self.quotients.clear();
        self.pruned_sums.clear();
        self.meter.release(u64::MAX);
    }

    /// Makes `position` the one in question.
    pub(crate) fn load(&mut self, position: &Position, make: MakeEvaluator) -> Result<()> {
        self.term_slots.clear();
        for term in &position.terms {
            let slot = self.slot_of(&term.game, make);
            self.term_slots.push(slot);
            self.meter.spend(STEPS_PER_TERM)?;
        }
        Ok(())
    }

    fn slot_of(&mut self, game: &Game, make: MakeEvaluator) -> usize {
        *self.index.entry(game.identity()).or_insert_with(|| {
            self.slots.push((game.clone(), make(game)));
            self.misere.add_game(game.rules(), game.definition.is_own());
            self.slots.len() - 1
        })
    }

    pub(super) fn game(&self, slot: usize) -> &Game {
        &self.slots[slot].0
    }

    /// The slot of a component of the position in question.
    pub(super) fn slot(&self, component: Component) -> usize {
        self.term_slots[component.term]
    }

    pub(super) fn evaluator(&mut self, component: Component) -> (&mut dyn Evaluator, &mut Meter) {
        let slot = self.slot(component);
        (&mut *self.slots[slot].1, &mut self.meter)
    }

    pub(crate) fn evaluator_of(
        &mut self,
        game: &Game,
        make: MakeEvaluator,
    ) -> (&mut dyn Evaluator, &mut Meter) {
        // A table asks for the same game millions of times.
        let is_same =
            |(first, _): &(Game, _)| std::sync::Arc::ptr_eq(&first.definition, &game.definition);
        let slot =
            if self.slots.first().is_some_and(is_same) { 0 } else { self.slot_of(game, make) };
        (&mut *self.slots[slot].1, &mut self.meter)
    }

    /// Does work that the answer can do without, in a tenth of the time.
    pub(crate) fn on_a_budget<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.meter.start_budget(self.meter.tenth());
        let result = work(self);
        self.meter.end_budget(outer);
        result
    }
}
