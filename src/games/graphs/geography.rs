//! Geography on an undirected graph: step to a neighbour that is not on the walk.
//!
//! The player to move wins exactly when every maximum matching of what is left covers the token
//! (Fraenkel, Scheinerman and Ullman). No formula is known for the other values.

use std::sync::Arc;

use itertools::Itertools;

use super::matching::missable;
use super::undirected::Undirected;
use crate::engines::{Evaluator, Grundy, Naming, Parts, Remark, Search, Shortcut, machine_words};
use crate::error::{Error, Result};
use crate::games::{Definition, Game, Notation, Shape, Word};
use crate::limits::Meter;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::text::abridged;

/// What the matching takes for each vertex.
const VERTEX_BYTES: u64 = 64;

struct Geography(Undirected);

impl Game {
    /// Geography: a token steps along `edges`, and never to a vertex where it has been. A component
    /// is its walk so far. The graph also has `vertices`.
    ///
    /// The winner and the winning steps take one maximum matching, O(vertices × edges) at worst.
    /// Other values need a search.
    ///
    /// ```
    /// use sprague::{Game, Position, Solver};
    ///
    /// let game = Game::geography("path", [], [("a", "b"), ("b", "c"), ("c", "d")]);
    /// let position = Position::new().with_words(&game, ["b"])?;
    /// assert_eq!(Solver::new().winning_moves(&position, 9)?[0].to_string(), "path b -> b a");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn geography<'a>(
        name: &str,
        vertices: impl IntoIterator<Item = &'a str>,
        edges: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        Self::unique(
            name,
            Geography(Undirected::new(&mut vertices.into_iter(), &mut edges.into_iter())),
        )
    }
}

impl Geography {
    fn token(&self, walk: &[u64]) -> usize {
        self.0.index(walk[walk.len() - 1])
    }

    /// For each vertex, whether it is off the walk.
    fn free(&self, walk: &[u64]) -> Vec<bool> {
        let mut free = vec![true; self.0.numbers.len()];
        walk.iter().for_each(|&vertex| free[self.0.index(vertex)] = false);
        free
    }

    /// The vertices that the token can step to.
    fn steps(&self, walk: &[u64]) -> Vec<usize> {
        let mut free = self.free(walk);
        self.0.neighbours(self.token(walk)).filter(|&to| std::mem::take(&mut free[to])).collect()
    }

    /// For each vertex, whether the token can still come to it.
    fn ahead(&self, walk: &[u64]) -> Vec<bool> {
        let (free, mut waiting) = (self.free(walk), vec![self.token(walk)]);
        let mut ahead = vec![false; free.len()];
        while let Some(vertex) = waiting.pop() {
            let is_new = |&to: &usize| free[to] && !std::mem::replace(&mut ahead[to], true);
            waiting.extend(self.0.neighbours(vertex).filter(is_new));
        }
        ahead
    }

    fn after(&self, walk: &[u64], to: usize) -> Vec<u64> {
        [walk, &[self.0.numbers[to]]].concat()
    }

    /// The vertices of the walk that fence the token in, in order, and then the token.
    fn fence(&self, walk: &[u64]) -> Vec<u64> {
        let (ahead, token) = (self.ahead(walk), self.token(walk));
        let touches = |vertex: &&u64| {
            self.0.neighbours(self.0.index(**vertex)).any(|other| other == token || ahead[other])
        };
        let mut fence = walk[..walk.len() - 1].iter().filter(touches).copied().collect_vec();
        fence.sort_unstable();
        self.after(&fence, token)
    }

    /// The index of a vertex that makes `walk` no walk.
    fn check_walk(&self, walk: &[Natural]) -> std::result::Result<Vec<Natural>, (usize, Error)> {
        let (mut is_passed, mut last) = (vec![false; self.0.numbers.len()], None);
        for (at, number) in walk.iter().enumerate() {
            let vertex = self.0.index(self.0.vertices.check(number).map_err(|error| (at, error))?);
            let name = |at: usize| abridged(self.0.vertices.write(&walk[at]));
            if std::mem::replace(&mut is_passed[vertex], true) {
                return Err((
                    at,
                    Error::input(format!("the walk has been at `{}` before", name(at))),
                ));
            } else if last
                .replace(vertex)
                .is_some_and(|last| !self.0.neighbours(last).contains(&vertex))
            {
                let (from, to) = (name(at - 1), name(at));
                let cause =
                    format!("no edge joins `{from}` and `{to}`; the words are one token's walk");
                return Err((at, Error::input(cause)));
            }
        }
        Ok(walk.to_vec())
    }
}

impl Rules for Geography {
    fn moves(&self, walk: &[u64], moves: &mut Moves) -> Result<()> {
        self.steps(walk).into_iter().try_for_each(|to| moves.to(&self.after(walk, to)))
    }

    fn size(&self) -> Option<usize> {
        None
    }

    fn canonical(&self, walk: &[u64]) -> Result<Option<Vec<u64>>> {
        Ok(Some(self.fence(walk)))
    }
}

impl Definition for Geography {
    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        let naming = Naming::new(&*self, |_| "a later walk".into());
        let search = Search::new(Arc::new(Fenced(Arc::clone(&self))), naming);
        Some(Box::new(Matchings { game: self, search, last: None }))
    }

    fn notation(&self) -> &dyn Notation {
        self
    }

    fn graph(&self) -> Option<&Undirected> {
        Some(&self.0)
    }
}

impl Notation for Geography {
    fn shape(&self) -> Shape {
        Shape::Walk
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        Word::read_component(
            words,
            |_, name| self.0.vertices.read(name),
            |walk| self.check_walk(walk),
        )
    }

    fn write(&self, walk: &[Natural]) -> Vec<String> {
        walk.iter().map(|vertex| self.0.vertices.write(vertex)).collect()
    }

    fn check(&self, walk: &[Natural]) -> Result<Option<Vec<Natural>>> {
        self.check_walk(walk).map(Some).map_err(|(_, error)| error)
    }

    fn has_name(&self, phrase: &str) -> bool {
        self.0.vertices.find(phrase).is_some()
    }
}

/// The same game, where walks with the same future are one position.
struct Fenced(Arc<Geography>);

impl Rules for Fenced {
    fn moves(&self, walk: &[u64], moves: &mut Moves) -> Result<()> {
        self.0
            .steps(walk)
            .into_iter()
            .try_for_each(|to| moves.to(&self.0.fence(&self.0.after(walk, to))))
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

struct Matchings {
    game: Arc<Geography>,
    search: Search,
    /// The last walk asked about, and its winning steps.
    last: Option<(Vec<u64>, Vec<usize>)>,
}

impl Matchings {
    fn winning_steps(&mut self, walk: &[u64], meter: &mut Meter) -> Result<Vec<usize>> {
        if let Some((_, steps)) = self.last.as_ref().filter(|(last, _)| last == walk) {
            return Ok(steps.clone());
        }
        let graph = &self.game.0;
        meter.check_memory(VERTEX_BYTES * graph.numbers.len() as u64)?;
        meter.spend(10 * graph.size())?;
        let missable = missable(graph, &self.game.ahead(walk), meter)?;
        let steps = self.game.steps(walk).into_iter().filter(|&to| missable[to]).collect_vec();
        self.last = Some((walk.to_vec(), steps.clone()));
        Ok(steps)
    }

    fn value_of(&mut self, walk: &[u64], meter: &mut Meter) -> Result<u64> {
        let (winning, all) = (self.winning_steps(walk, meter)?.len(), self.game.steps(walk).len());
        if winning == 0 || winning == all {
            return Ok((winning > 0).into());
        }
        let fence = self.game.fence(walk).into_iter().map(Natural::from).collect_vec();
        if meter.is_optional() && !self.search.knows(&fence) {
            meter.check_time(self.likely_steps(walk))?;
        }
        match self.search.value(&fence, meter)? {
            Grundy::Finite(value) => Ok(value.saturated()),
            Grundy::Infinite(_) => unreachable!("a walk never returns"),
        }
    }

    /// A search grows with the independent cycles ahead. On a grid it doubles with every other one.
    fn likely_steps(&self, walk: &[u64]) -> u64 {
        let (graph, ahead) = (&self.game.0, self.game.ahead(walk));
        let edges =
            graph.edges.iter().filter(|&&[a, b]| a != b && ahead[a] && ahead[b]).count() as u64;
        let vertices = ahead.iter().filter(|&&is_ahead| is_ahead).count() as u64;
        let doublings = (edges.saturating_sub(vertices) / 2).min(vertices).min(40);
        (10 * vertices).saturating_mul(graph.size()).saturating_mul(1 << doublings).min(1 << 50)
    }
}

impl Evaluator for Matchings {
    fn value(&mut self, walk: &[Natural], meter: &mut Meter) -> Result<Grundy> {
        self.value_of(&machine_words(walk)?, meter).map(Grundy::from)
    }

    fn list(
        &mut self,
        walk: &[Natural],
        target: &Natural,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        let (words, game) = (machine_words(walk)?, Arc::clone(&self.game));
        let steps =
            if target.is_zero() { self.winning_steps(&words, meter)? } else { game.steps(&words) };
        let mut found = Vec::new();
        for to in steps {
            let after = [walk, &[game.0.numbers[to].into()]].concat();
            if found.len() < most && (target.is_zero() || self.has_value(&after, target, meter)?) {
                found.push(vec![after]);
                meter.check_memory_for_lists(found.len(), walk.len())?;
            }
        }
        Ok(found)
    }

    fn shortcut(&mut self, _: &[Natural]) -> Option<&mut dyn Shortcut> {
        Some(self)
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Remark> {
        Some(Remark::new(
            "the player to move wins this walk alone exactly when every maximum matching of what is left covers the token, and does so by always stepping along a matched edge",
        ))
    }
}

impl Shortcut for Matchings {
    fn has_value(&mut self, walk: &[Natural], value: &Natural, meter: &mut Meter) -> Result<bool> {
        let walk = machine_words(walk)?;
        Ok(match value.saturated() {
            0 => self.winning_steps(&walk, meter)?.is_empty(),
            value => {
                value <= self.game.steps(&walk).len() as u64
                    && self.value_of(&walk, meter)? == value
            }
        })
    }
}
