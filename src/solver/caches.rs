use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Component, Position};
use crate::engines::{Evaluator, MisereSearch};
use crate::games::{Game, Identity};
use crate::numbers::{Limits, Meter, Result};

/// A batch may name a new game in every case; past this many, the caches start again.
const MAX_GAMES: usize = 256;

type Wrap = fn(&Game, Box<dyn Evaluator>) -> Box<dyn Evaluator>;

/// What a solver has learned: an evaluator for each game, and the misère memo.
pub(crate) struct Caches {
    /// Each game is kept so that its address stays its own.
    slots: Vec<(Game, Box<dyn Evaluator>)>,
    index: FxHashMap<Identity, usize>,
    /// The slot of each term of the position in question.
    term_slots: Vec<usize>,
    wrap: Wrap,
    pub(super) misere: MisereSearch,
    pub(crate) meter: Meter,
}

impl Caches {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            slots: Vec::new(),
            index: FxHashMap::default(),
            term_slots: Vec::new(),
            wrap: |_, exact| exact,
            misere: MisereSearch::default(),
            meter: Meter::new(limits),
        }
    }

    /// Answers one question about `position` within the limits.
    pub(super) fn ask<T>(
        &mut self,
        position: &Position,
        mut question: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.meter.restart();
        if self.slots.len() > MAX_GAMES + position.terms.len() {
            self.clear();
        }
        let crowded = self.meter.memory_used() > self.meter.limits().memory / 8;
        self.load(position);
        match question(self) {
            // Earlier questions must not take the room that this one is entitled to.
            Err(error) if crowded && error.kind() == crate::ErrorKind::MemoryLimit => {
                self.clear();
                self.load(position);
                question(self)
            }
            answer => answer,
        }
    }

    /// Starts again, with every evaluator passed through `wrap`.
    pub(crate) fn wrap_evaluators(&mut self, wrap: Wrap) {
        self.clear();
        self.wrap = wrap;
    }

    fn clear(&mut self) {
        self.slots.clear();
        self.index.clear();
        self.misere = MisereSearch::default();
        self.meter.release_all();
    }

    pub(super) fn load(&mut self, position: &Position) {
        self.term_slots.clear();
        for term in &position.terms {
            let slot = self.slot_of(&term.game);
            self.term_slots.push(slot);
        }
    }

    fn slot_of(&mut self, game: &Game) -> usize {
        *self.index.entry(game.identity()).or_insert_with(|| {
            self.slots
                .push((game.clone(), (self.wrap)(game, Arc::clone(&game.definition).evaluator())));
            self.misere.add_game(game.rules());
            self.slots.len() - 1
        })
    }

    /// The slot of a component of the position in question.
    pub(super) fn slot(&self, component: Component) -> usize {
        self.term_slots[component.term]
    }

    pub(super) fn evaluator(&mut self, component: Component) -> (&mut dyn Evaluator, &mut Meter) {
        let slot = self.slot(component);
        (&mut *self.slots[slot].1, &mut self.meter)
    }

    pub(crate) fn evaluator_of(&mut self, game: &Game) -> (&mut dyn Evaluator, &mut Meter) {
        // A table asks for the same game millions of times.
        let is_first = self
            .slots
            .first()
            .is_some_and(|(first, _)| Arc::ptr_eq(&first.definition, &game.definition));
        let slot = if is_first { 0 } else { self.slot_of(game) };
        (&mut *self.slots[slot].1, &mut self.meter)
    }

    /// Does work that the answer can do without, on a tenth of the budget.
    pub(super) fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.meter.step_aside();
        let result = work(self);
        self.meter.resume(outer);
        result
    }
}
