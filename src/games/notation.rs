//! How a game reads and writes its components. Inside, a component is always a list of numbers.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use super::Game;
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::text::abridged;

/// What the components of a game are, for a program that draws them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Numbers that stand for themselves, such as the sizes of heaps.
    Numbers,
    /// A token, named by its vertex.
    Vertex,
    /// The distinct places of some coins in a row, in order. They count from 1, or in Welter's game from 0.
    Places,
    /// The distinct cells of some coins in a grid, in order: the x and the y of each, from 0.
    Cells,
    /// A vertex of a graph, and then some of its [edges](crate::Game::edges), numbered from 1.
    Cuts,
    /// The vertices of a walk along the [edges](crate::Game::edges) of a graph.
    Walk,
    /// A board: its rows, its columns, and then its free cells row by row, as the bits of numbers
    /// below 2<sup>64</sup>, from the lowest bit of the first.
    Board,
    /// The lengths of the rows of a bar of Chomp, the poisoned row first.
    Rows,
    /// The vertices of a graph that have been chosen, no two joined by an [edge](crate::Game::edges).
    Choices,
    /// The [edges](crate::Game::edges) of a graph that have been chosen, numbered from 1. No two meet.
    Edges,
    /// Something that only its [words](crate::Component::words) tell.
    Other,
}

/// One word of a term, and its bytes in the text of the position.
#[derive(Clone)]
pub(crate) struct Word<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) span: Range<usize>,
}

/// The defaults are for a game whose words are its numbers.
pub(crate) trait Notation {
    fn shape(&self) -> Shape {
        Shape::Numbers
    }

    /// The numbers that the words of a term stand for. Each list is one component, or if the game
    /// has a fixed size, any amount of them. With no number at all, the term is refused.
    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        Word::read_each(words, str::parse).map(|numbers| vec![numbers])
    }

    /// The words that [`Notation::read`] would turn into `component`.
    fn write(&self, component: &[Natural]) -> Vec<String> {
        component.iter().map(Natural::to_string).collect()
    }

    /// Refuses numbers that mean nothing, wherever they come from, so that the rules never see
    /// them. It returns them in full if some were left out.
    fn check(&self, _numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        Ok(None)
    }

    /// Whether a table has a position at `numbers`.
    fn exists(&self, _numbers: &[Natural]) -> Result<bool> {
        Ok(true)
    }

    /// For a graph: the least and the largest of its vertices that are numbers, if it has any.
    fn table_ends(&self) -> Option<[u64; 2]> {
        None
    }

    /// Whether a term with no words is a component.
    fn may_be_empty(&self) -> bool {
        false
    }

    /// For a game of no fixed size: how many numbers a position of its table has.
    fn table_width(&self) -> usize {
        1
    }

    /// The component that stands at `numbers` in a table, unless that is just those numbers.
    fn in_table(&self, numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        self.check(numbers)
    }

    /// Whether a quoted phrase is one word of this game.
    fn has_name(&self, _phrase: &str) -> bool {
        false
    }
}

pub(super) struct Numbers;

impl Notation for Numbers {}

impl Word<'_> {
    /// What `read` makes of each word. An error gets the place of its word.
    pub(crate) fn read_each<T>(words: &[Self], read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let one = |Self { text, span }: &Self| {
            read(text).map_err(|error| {
                let is_game = text.starts_with(char::is_alphabetic) && text.parse::<Game>().is_ok();
                let lone =
                    || message!("a `+` must come before the game `{text}`", text = abridged(text));
                if is_game { Error::input(lone()) } else { error }.within(span.clone())
            })
        };
        words.iter().map(one).collect()
    }

    /// One component, of a number for each word. `read` also gets the index of the word, and `check`
    /// gives that of a number at fault.
    pub(crate) fn read_component(
        words: &[Self],
        read: impl Fn(usize, &str) -> Result<Natural>,
        check: impl FnOnce(&[Natural]) -> std::result::Result<Vec<Natural>, (usize, Error)>,
    ) -> Result<Vec<Vec<Natural>>> {
        let index = Cell::new(0);
        let numbers = Self::read_each(words, |word| read(index.replace(index.get() + 1), word))?;
        Ok(vec![check(&numbers).map_err(|(at, error)| error.at(words[at].span.clone()))?])
    }
}
