//! A token on a directed graph, which may have cycles.

use super::vertices::Vertices;
use crate::error::Result;
use crate::games::{Definition, Game, Notation, Shape, Word};
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};

#[derive(Default)]
struct Graph {
    /// Sorted by tail, and otherwise in the order given.
    arcs: Vec<(u64, u64)>,
    vertices: Vertices,
}

impl Game {
    /// The game of pushing a token along an arc. Each component is a token, named by its vertex.
    ///
    /// The graph has `vertices` and the ends of `arcs`; a repeated arc counts once. Cycles are
    /// allowed. Solving takes O(log arcs) for each vertex and O(1) for each arc that a token can
    /// reach, and with cycles that much for each distinct value.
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
            graph.vertices.declare(vertex);
        }
        for (tail, head) in arcs {
            let arc = (graph.vertices.declare(tail), graph.vertices.declare(head));
            graph.arcs.push(arc);
        }
        graph.arcs.sort_by_key(|&(tail, _)| tail);
        Self::unique(name, graph)
    }
}

impl Rules for Graph {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        let later = &self.arcs[self.arcs.partition_point(|&(tail, _)| tail < position[0])..];
        let mut own = later.iter().take_while(|&&(tail, _)| tail == position[0]);
        own.try_for_each(|&(_, head)| moves.to(&[head]))
    }
}

impl Definition for Graph {
    fn notation(&self) -> &dyn Notation {
        self
    }
}

impl Notation for Graph {
    fn shape(&self) -> Shape {
        Shape::Vertex
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        Word::read_each(words, |name| self.vertices.read(name)).map(|tokens| vec![tokens])
    }

    fn write(&self, token: &[Natural]) -> Vec<String> {
        vec![self.vertices.write(&token[0])]
    }

    fn check(&self, tokens: &[Natural]) -> Result<Option<Vec<Natural>>> {
        tokens.iter().try_for_each(|token| self.vertices.check(token).map(drop)).map(|()| None)
    }

    fn exists(&self, token: &[Natural]) -> Result<bool> {
        Ok(!self.vertices.is_gap(token[0].saturated()))
    }

    fn table_ends(&self) -> Option<[u64; 2]> {
        self.vertices.ends()
    }

    fn has_name(&self, phrase: &str) -> bool {
        self.vertices.find(phrase).is_some()
    }
}
