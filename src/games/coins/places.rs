//! Where the coins or the heads are: distinct places, which a component keeps in order.

use itertools::{EitherOrBoth, Itertools};

use crate::engines::Parts;
use crate::error::{Error, Result};
use crate::games::{Notation, Shape, Word};
use crate::message;
use crate::numbers::Natural;
use crate::sorting::sorted;
use crate::text::abridged;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Places {
    /// One number each, from 1.
    Row,
    /// The same from 0.
    RowFromZero,
    /// Two numbers each, from 0.
    Grid,
}

impl Places {
    /// `numbers` in order, or the index of one that is at fault.
    fn sorted(self, numbers: &[Natural]) -> std::result::Result<Vec<Natural>, (usize, Error)> {
        let (width, refuse) = (self.table_width(), |at, cause| Err((at, Error::input(cause))));
        if !numbers.len().is_multiple_of(width) {
            return refuse(
                numbers.len() - 1,
                message!("each head needs an x and a y; this one has no y"),
            );
        } else if let (Self::Row, Some(at)) = (self, numbers.iter().position(Natural::is_zero)) {
            return refuse(at, message!("places are counted from 1"));
        }
        let places = sorted(numbers.chunks(width).zip(0..));
        let repeats = places.iter().tuple_windows().filter(|(a, b)| a.0 == b.0);
        match repeats.map(|(_, second)| second).min_by_key(|(_, index)| index) {
            Some((place, index)) => {
                let place = abridged(place.iter().join(" "));
                refuse(
                    index * width,
                    message!("the place {place} is given twice; it holds one coin", place),
                )
            }
            None => Ok(places.into_iter().flat_map(|(place, _)| place).cloned().collect()),
        }
    }

    /// `heads` once `coins` are turned over. Both must be in order.
    pub(super) fn turned<T: Ord + Clone>(self, heads: &[T], coins: &[T]) -> Vec<T> {
        let (width, mut after) =
            (self.table_width(), Vec::with_capacity(heads.len() + coins.len()));
        for place in heads.chunks(width).merge_join_by(coins.chunks(width), Ord::cmp) {
            if let EitherOrBoth::Left(place) | EitherOrBoth::Right(place) = place {
                after.extend_from_slice(place);
            }
        }
        after
    }

    /// The coins that differ between `from` and the one part of `to`, if the last of them was a head.
    pub(super) fn turn(self, from: &[Natural], to: &Parts) -> Option<Vec<Natural>> {
        let [to] = &to[..] else { return None };
        let (coins, width) = (self.turned(from, to), self.table_width());
        from.chunks(width).contains(&coins.chunks(width).next_back()?).then_some(coins)
    }
}

impl Notation for Places {
    fn shape(&self) -> Shape {
        if *self == Self::Grid { Shape::Cells } else { Shape::Places }
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        Word::read_component(words, |_, word| word.parse(), |numbers| self.sorted(numbers))
    }

    fn check(&self, numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        self.sorted(numbers).map(Some).map_err(|(_, error)| error)
    }

    fn may_be_empty(&self) -> bool {
        true
    }

    fn table_width(&self) -> usize {
        if *self == Self::Grid { 2 } else { 1 }
    }

    /// A table has one coin at each place, and none at 0 where places count from 1.
    fn in_table(&self, numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        Ok((*self == Self::Row && numbers == [Natural::ZERO]).then(Vec::new))
    }
}

/// The least that a search from coins at `places` costs: the last has a move for each place.
pub(super) fn search_steps(places: &[u64]) -> u64 {
    places.last().map_or(0, |last| last.saturating_mul(10))
}
