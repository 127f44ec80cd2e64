//! On an undirected graph, the player to move wins exactly when every maximum matching of what is
//! left covers the token (Fraenkel, Scheinerman and Ullman). No formula is known for the other values.

use std::sync::Arc;

use itertools::Itertools;

use super::Geography;
use crate::engines::{Evaluator, Grundy, Parts, Search, Shortcut, machine_words};
use crate::error::Result;
use crate::games::graphs::matching::missable;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::schedule::Budget;

/// What the matching takes for each vertex.
const VERTEX_BYTES: u64 = 64;

pub(super) struct Matchings {
    game: Arc<Geography>,
    search: Search,
    /// The last walk asked about, and its winning steps.
    last: Option<(Vec<u64>, Vec<usize>)>,
}

impl Matchings {
    pub(super) fn new(game: Arc<Geography>, search: Search) -> Self {
        Self { game, search, last: None }
    }

    fn winning_steps(&mut self, walk: &[u64], budget: &mut Budget) -> Result<Vec<usize>> {
        if let Some((_, steps)) = self.last.as_ref().filter(|(last, _)| last == walk) {
            return Ok(steps.clone());
        }
        let graph = &self.game.graph;
        budget.memory.check(VERTEX_BYTES * graph.numbers.len() as u64)?;
        budget.spend(10 * graph.size())?;
        let missable = missable(graph, &self.game.ahead(walk), budget)?;
        let steps = self.game.steps(walk).into_iter().filter(|&to| missable[to]).collect_vec();
        self.last = Some((walk.to_vec(), steps.clone()));
        Ok(steps)
    }

    fn value_of(&mut self, walk: &[u64], budget: &mut Budget) -> Result<u64> {
        let (winning, all) = (self.winning_steps(walk, budget)?.len(), self.game.steps(walk).len());
        if winning == 0 || winning == all {
            return Ok((winning > 0).into());
        }
        let fence = self.game.fence(walk).into_iter().map(Natural::from).collect_vec();
        if budget.is_optional() && !self.search.knows(&fence) {
            budget.check_steps(self.likely_steps(walk))?;
        }
        match self.search.value(&fence, budget)? {
            Grundy::Finite(value) => Ok(value.saturated()),
            Grundy::Infinite(_) => unreachable!("a walk never returns"),
        }
    }

    /// A search grows with the independent cycles ahead. On a grid it doubles with every other one.
    fn likely_steps(&self, walk: &[u64]) -> u64 {
        let (graph, ahead) = (&self.game.graph, self.game.ahead(walk));
        let edges =
            graph.edges.iter().filter(|&&[a, b]| a != b && ahead[a] && ahead[b]).count() as u64;
        let vertices = ahead.iter().filter(|&&is_ahead| is_ahead).count() as u64;
        let doublings = (edges.saturating_sub(vertices) / 2).min(vertices).min(40);
        (10 * vertices).saturating_mul(graph.size()).saturating_mul(1 << doublings).min(1 << 50)
    }
}

impl Evaluator for Matchings {
    fn value(&mut self, walk: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        self.value_of(&machine_words(walk)?, budget).map(Grundy::from)
    }

    fn list(
        &mut self,
        walk: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let (words, game) = (machine_words(walk)?, Arc::clone(&self.game));
        let steps =
            if target.is_zero() { self.winning_steps(&words, budget)? } else { game.steps(&words) };
        let mut found = Vec::new();
        for to in steps {
            let after = [walk, &[game.graph.numbers[to].into()]].concat();
            if found.len() < most && (target.is_zero() || self.has_value(&after, target, budget)?) {
                found.push(vec![after]);
                budget.memory.check_lists(found.len(), walk.len())?;
            }
        }
        Ok(found)
    }

    fn shortcut(&mut self, _: &[Natural]) -> Option<&mut dyn Shortcut> {
        Some(self)
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "the player to move wins this walk alone exactly when every maximum matching of what \
             is left covers the token, and does so by always stepping along a matched edge"
        ))
    }
}

impl Shortcut for Matchings {
    fn has_value(
        &mut self,
        walk: &[Natural],
        value: &Natural,
        budget: &mut Budget,
    ) -> Result<bool> {
        let walk = machine_words(walk)?;
        Ok(match value.saturated() {
            0 => self.winning_steps(&walk, budget)?.is_empty(),
            value => {
                value <= self.game.steps(&walk).len() as u64
                    && self.value_of(&walk, budget)? == value
            }
        })
    }
}
