//! Green Hackenbush: cut an edge, and all that no longer reaches the ground goes.

mod bush;
mod stalks;

use std::sync::Arc;

use itertools::Itertools;

use super::undirected::Undirected;
use crate::engines::{Evaluator, Grundy, Parts, machine_words};
use crate::error::{Error, Result};
use crate::games::{Definition, Game, Notation, Shape, Word};
use crate::games::{Facts, Picture};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::{Budget, Charge};
use crate::text::half_width;
use bush::Bush;

/// What an analysis takes for each vertex and each edge.
const ITEM_BYTES: u64 = 64;
const ITEM_STEPS: u64 = 50;

struct Hackenbush(Undirected);

impl Game {
    /// Green Hackenbush on a graph of `vertices` and `edges`. A component is the ground vertex, and
    /// then the edges cut so far, numbered from 1. Loops and repeated edges count.
    ///
    /// The value takes O(edges). So do all the winning cuts of a tree, and with cycles O(edges log edges).
    ///
    /// ```
    /// use sprague::{Game, Position, Solver};
    ///
    /// let game = Game::hackenbush("fork", [], [("a", "b"), ("b", "c"), ("a", "d")]);
    /// let position = Position::new().with_words(&game, ["a"])?;
    /// assert_eq!(Solver::new().winning_moves(&position, 9)?[0].to_string(), "fork a -> a 2");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn hackenbush<'a>(
        name: &str,
        vertices: impl IntoIterator<Item = &'a str>,
        edges: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        Self::unique(
            name,
            Hackenbush(Undirected::new(&mut vertices.into_iter(), &mut edges.into_iter())),
        )
    }
}

impl Hackenbush {
    fn bush(&self, position: &[u64]) -> Bush {
        let mut is_cut = vec![false; self.0.edges.len()];
        position[1..].iter().for_each(|&edge| is_cut[edge as usize - 1] = true);
        Bush::new(&self.0, self.0.index(position[0]), &is_cut)
    }

    /// The index of a number that is no vertex, or no edge left to cut.
    fn check_cuts(&self, numbers: &[Natural]) -> std::result::Result<Vec<Natural>, (usize, Error)> {
        let Some(ground) = numbers.first() else { return Ok(Vec::new()) };
        self.0.vertices.check(ground).map_err(|error| (0, error))?;
        let mut is_cut = vec![false; self.0.edges.len()];
        for (at, edge) in numbers.iter().enumerate().skip(1) {
            let index = self.0.edge(edge).map_err(|error| (at, error))?;
            if std::mem::replace(&mut is_cut[index], true) {
                return Err((at, Error::input(message!("edge {edge} is cut twice", edge))));
            }
        }
        Ok(numbers.to_vec())
    }
}

impl Rules for Hackenbush {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        let mut after = [position, &[0]].concat();
        for edge in self.bush(position).edges() {
            after[position.len()] = edge as u64 + 1;
            moves.spend(4 * self.0.walk_steps()).to(&after)?;
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }

    /// The ground, and the cuts that touch what still stands, in order.
    fn canonical(&self, position: &[u64]) -> Result<Option<Vec<u64>>> {
        let bush = self.bush(position);
        let touches =
            |edge: &u64| self.0.edges[*edge as usize - 1].iter().any(|&end| bush.has(end));
        let mut cuts = position[1..].iter().copied().filter(touches).collect_vec();
        cuts.sort_unstable();
        Ok(Some([&position[..1], &cuts].concat()))
    }
}

impl Definition for Hackenbush {
    fn facts(&self) -> Facts {
        Facts::drawn_as(Picture::Bush)
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Fusion { game: self, last: None, charge: Charge::default() }))
    }

    fn notation(&self) -> &dyn Notation {
        self
    }

    fn graph(&self) -> Option<&Undirected> {
        Some(&self.0)
    }
}

impl Notation for Hackenbush {
    fn shape(&self) -> Shape {
        Shape::Cuts
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        let no_edge = |_| {
            Error::input(message!("after the ground, expected the number of an edge that is cut"))
        };
        let read = |at, word: &str| {
            if at == 0 {
                self.0.vertices.read(word)
            } else {
                half_width(word).parse().map_err(no_edge)
            }
        };
        Word::read_component(words, read, |numbers| self.check_cuts(numbers))
    }

    fn write(&self, numbers: &[Natural]) -> Vec<String> {
        let cuts = numbers[1..].iter().map(Natural::to_string);
        [self.0.vertices.write(&numbers[0])].into_iter().chain(cuts).collect()
    }

    fn check(&self, numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        self.check_cuts(numbers).map(Some).map_err(|(_, error)| error)
    }

    fn has_name(&self, phrase: &str) -> bool {
        self.0.vertices.find(phrase).is_some()
    }
}

struct Fusion {
    game: Arc<Hackenbush>,
    /// One answer asks about its position several times.
    last: Option<(Vec<u64>, Bush)>,
    charge: Charge,
}

impl Fusion {
    fn bush(&mut self, numbers: &[Natural], budget: &mut Budget) -> Result<&Bush> {
        let (position, size) = (machine_words(numbers)?, self.game.0.size());
        budget.memory.charge(&mut self.charge, ITEM_BYTES * size)?;
        budget.spend(ITEM_STEPS * size)?;
        let known = self.last.take().filter(|(last, _)| *last == position);
        let bush = known.map_or_else(|| self.game.bush(&position), |(_, bush)| bush);
        Ok(&self.last.insert((position, bush)).1)
    }
}

impl Evaluator for Fusion {
    fn value(&mut self, numbers: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        Ok(self.bush(numbers, budget)?.value().into())
    }

    fn count(
        &mut self,
        numbers: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        Ok((self.bush(numbers, budget)?.cuts_to(target.saturated()).len() as u64).into())
    }

    fn list(
        &mut self,
        numbers: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let cuts = self.bush(numbers, budget)?.cuts_to(target.saturated());
        budget.memory.check_lists(cuts.len().min(most), numbers.len())?;
        let after = |&edge: &usize| vec![[numbers, &[(edge as u64 + 1).into()]].concat()];
        Ok(cuts.iter().take(most).map(after).collect())
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(message!(
            "a stalk of n edges is a Nim heap of n, so a vertex has the XOR of its branches, \
             each 1 more than the vertex above it; a cycle may first be fused into one vertex, \
             where each of its edges is a loop of value 1"
        ))
    }
}
