//! A token on a directed graph, which may have cycles.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Definition, Game};
use crate::engines::{Evaluator, Search};
use crate::numbers::{Error, Natural, Result, abridged};
use crate::rules::{Moves, Rules};

/// A vertex named by a number below this stands for itself. The others are numbered from here.
const FIRST_WORD: u64 = 1 << 63;

#[derive(Default)]
struct Graph {
    arcs: FxHashMap<u64, Vec<u64>>,
    words: Vec<String>,
    numbers: FxHashMap<String, u64>,
}

fn as_number(name: &str) -> Option<u64> {
    let is_plain = name == "0" || name.starts_with(|c| matches!(c, '1'..='9'));
    name.parse().ok().filter(|&number| is_plain && number < FIRST_WORD)
}

impl Game {
    /// The game of pushing a token along an arc. Each component is a token, named by its vertex.
    ///
    /// The graph has `vertices` and the ends of `arcs`; a repeated arc counts once. Cycles are
    /// allowed. Solving takes O(arcs), and with cycles that much for each distinct value.
    ///
    /// ```
    /// use sprague::{Game, Outcome, Position, Solver};
    ///
    /// let game = Game::graph("loop", ["end"], [("a", "b"), ("b", "a")]);
    /// let position = Position::parse_with("loop a end", |_| Ok(game.clone()))?;
    /// assert_eq!(Solver::new().outcome(&position)?, Outcome::Draw);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn graph<'a>(
        name: &str,
        vertices: impl IntoIterator<Item = &'a str>,
        arcs: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let mut graph = Graph::default();
        for vertex in vertices {
            graph.declare(vertex);
        }
        for (tail, head) in arcs {
            let (tail, head) = (graph.declare(tail), graph.declare(head));
            graph.arcs.entry(tail).or_default().push(head);
        }
        Self::unique(name, graph)
    }
}

impl Graph {
    fn find(&self, name: &str) -> Option<u64> {
        as_number(name).or_else(|| self.numbers.get(name).copied())
    }

    fn declare(&mut self, name: &str) -> u64 {
        let vertex = self.find(name).unwrap_or_else(|| {
            let vertex = FIRST_WORD + self.words.len() as u64;
            self.words.push(name.to_owned());
            self.numbers.insert(name.to_owned(), vertex);
            vertex
        });
        self.arcs.entry(vertex).or_default();
        vertex
    }
}

fn unknown(name: impl std::fmt::Display) -> Error {
    Error::input(format!("the graph has no vertex `{}`", abridged(name)))
}

impl Rules for Graph {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        self.arcs.get(&position[0]).into_iter().flatten().try_for_each(|&head| moves.to(&[head]))
    }
}

impl Definition for Graph {
    fn evaluator(self: Arc<Self>) -> Box<dyn Evaluator> {
        let vertices: Vec<u64> = self.arcs.keys().copied().collect();
        Box::new(Search::new(self).expecting(vertices.into_iter().map(|vertex| vec![vertex])))
    }

    fn completes(&self) -> bool {
        true
    }

    fn complete(&self, tokens: &mut Vec<Natural>) -> Result<()> {
        let is_known =
            |token: &&Natural| token.to_u64().is_some_and(|vertex| self.arcs.contains_key(&vertex));
        tokens.iter().find(|token| !is_known(token)).map_or(Ok(()), |token| Err(unknown(token)))
    }

    fn read(&self, word: &str) -> Result<Natural> {
        let vertex = self.find(word).filter(|vertex| self.arcs.contains_key(vertex));
        vertex.map(Natural::from).ok_or_else(|| unknown(word))
    }

    fn write(&self, number: &Natural) -> String {
        let word = number
            .saturated()
            .checked_sub(FIRST_WORD)
            .and_then(|index| self.words.get(index as usize));
        word.cloned().unwrap_or_else(|| number.to_string())
    }
}
