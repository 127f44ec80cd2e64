//! Chomp: eat a cell and all beyond it. A component has the lengths of its rows, none of them 0.

mod shapes;

use std::sync::Arc;

use itertools::Itertools;

use super::board::{dimensions, drawn_rows};
use crate::engines::{Evaluator, Grundy, Parts, Shortcut, list_matching, machine_words, parts_of};
use crate::error::{Error, Result};
use crate::games::{Definition, Notation, Shape, Word};
use crate::games::{Facts, Picture};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::Budget;
use shapes::Shapes;

/// The most rows, and the most columns.
const MAX_SIDE: u64 = 1 << 12;

pub(crate) struct Chomp;

impl Rules for Chomp {
    fn moves(&self, rows: &[u64], moves: &mut Moves) -> Result<()> {
        for (row, &length) in rows.iter().enumerate() {
            let mut left = rows.to_vec();
            for kept in (1..length).rev() {
                left[row..].iter_mut().for_each(|other| *other = kept.min(*other));
                moves.to(&left)?;
            }
            if row > 0 {
                moves.to(&rows[..row])?;
            }
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }

    fn is_acyclic(&self) -> bool {
        true
    }
}

impl Definition for Chomp {
    fn facts(&self) -> Facts {
        Facts { has_costly_moves: true, ..Facts::drawn_as(Picture::Bar) }
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        Some(Box::new(Bars::default()))
    }

    fn notation(&self) -> &dyn Notation {
        self
    }

    fn after_pointing(&self, rows: &[u64], cells: &[[u64; 2]]) -> Option<Vec<u64>> {
        let &[[row, kept]] = cells else { return None };
        let cut =
            (0..).zip(rows).map(|(at, &length)| if at < row { length } else { length.min(kept) });
        let left = cut.take_while(|&length| length > 0).collect_vec();
        (!left.is_empty() && left != rows).then_some(left)
    }
}

/// The rows that have a cell, or the index of one that is at fault.
fn check_rows(rows: &[Natural]) -> std::result::Result<Vec<Natural>, (usize, Error)> {
    let filled = rows.iter().take_while(|length| !length.is_zero()).cloned().collect_vec();
    if let Some(at) = rows.windows(2).position(|pair| pair[1] > pair[0]) {
        Err((
            at + 1,
            Error::input(message!(
                "a row cannot be longer than the one before; the poisoned row comes first"
            )),
        ))
    } else if filled.is_empty() {
        Err((0, Error::input(message!("the poisoned cell stays, so the first row has at least 1"))))
    } else if filled[0].saturated().max(filled.len() as u64) > MAX_SIDE {
        Err((0, too_large()))
    } else {
        Ok(filled)
    }
}

fn too_large() -> Error {
    Error::too_large(message!(
        "a bar may have at most {most_side} rows and {most_side} columns",
        most_side = MAX_SIDE
    ))
}

/// A whole bar in one word: `3x4`, or drawn as a board is.
fn read_bar(word: &str) -> Result<Vec<Natural>> {
    let rows = match dimensions(word).transpose()? {
        Some([rows, _]) if rows.saturated() > MAX_SIDE => return Err(too_large()),
        Some([rows, columns]) => vec![columns; rows.index()],
        None if word.starts_with(|c: char| c.is_ascii_digit()) => {
            return Err(Error::input(message!(
                "the lengths of rows make a term of their own; put `+ chomp` between bars"
            )));
        }
        None => {
            let length = |row: &Vec<bool>| match row.is_sorted_by(|a, b| a >= b) {
                true => Ok((row.iter().filter(|&&is_free| is_free).count() as u64).into()),
                false => Err(Error::input(message!(
                    "a bar has no holes: all beyond an eaten cell is eaten"
                ))),
            };
            drawn_rows(word)?.iter().map(length).try_collect()?
        }
    };
    check_rows(&rows).map_err(|(_, error)| error)
}

impl Notation for Chomp {
    fn shape(&self) -> Shape {
        Shape::Rows
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        let is_bar = |word: &Word| {
            dimensions(&word.text).is_some() || word.text.starts_with(['o', 'O', '.'])
        };
        match words.is_empty() || words.iter().any(is_bar) {
            true => Word::read_each(words, read_bar),
            false => Word::read_component(words, |_, word| word.parse(), check_rows),
        }
    }

    fn check(&self, rows: &[Natural]) -> Result<Option<Vec<Natural>>> {
        check_rows(rows).map(Some).map_err(|(_, error)| error)
    }
}

/// What an argument tells of a bar of any size.
enum Argument {
    /// One row and one column: two Nim heaps.
    Arms(u64),
    /// If eating the far corner does not win, the reply to it would have won at once.
    Rectangle,
    /// The first row is as long as the first column, so leaving just those wins.
    EqualArms,
}

fn argument(rows: &[u64]) -> Option<Argument> {
    match rows {
        [first] | [first, 1, ..] => Some(Argument::Arms((first - 1) ^ (rows.len() as u64 - 1))),
        _ if rows[0] == rows.len() as u64 => Some(Argument::EqualArms),
        _ => rows.iter().all_equal().then_some(Argument::Rectangle),
    }
}

#[derive(Default)]
struct Bars(Shapes);

impl Evaluator for Bars {
    fn value(&mut self, rows: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        let rows = machine_words(rows)?;
        match argument(&rows) {
            Some(Argument::Arms(value)) => Ok(value.into()),
            _ => self.0.cover(&rows, budget).map(|()| self.0.value(&rows).into()),
        }
    }

    fn list(
        &mut self,
        rows: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let rows = machine_words(rows)?;
        match argument(&rows) {
            Some(Argument::Arms(_)) => {}
            // Any other move in a square leaves a rectangle or equal arms, which are both won.
            Some(Argument::EqualArms) if target.is_zero() && rows.iter().all_equal() => {
                return Ok(only_arms(&rows, most));
            }
            _ => self.0.cover(&rows, budget)?,
        }
        let value = |left: &[u64]| match argument(left) {
            Some(Argument::Arms(value)) => value,
            _ => self.0.value(left),
        };
        list_matching(&Chomp, &rows, most, budget, |parts| *target == value(parts[0]))
    }

    fn list_quickly(
        &mut self,
        rows: &[Natural],
        target: &Natural,
        most: usize,
        _: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let rows = machine_words(rows)?;
        let applies = target.is_zero() && matches!(argument(&rows), Some(Argument::EqualArms));
        Ok(if applies { only_arms(&rows, most) } else { Vec::new() })
    }

    fn is_pruned(&mut self, _: &[Natural], _: &mut Budget) -> Result<bool> {
        Ok(true)
    }

    fn shortcut(&mut self, rows: &[Natural]) -> Option<&mut dyn Shortcut> {
        let is_nim = matches!(argument(&machine_words(rows).ok()?), Some(Argument::Arms(_)));
        (!is_nim).then_some(self)
    }

    fn remark(&mut self, rows: &[Natural]) -> Option<Message> {
        Some(match argument(&machine_words(rows).ok()?) {
            Some(Argument::Arms(_)) => {
                message!("the row and the column of the poisoned cell are two Nim heaps")
            }
            Some(Argument::EqualArms) => {
                message!("alone, it is won by leaving a row and a column of one length")
            }
            Some(Argument::Rectangle) => message!(
                "alone, it is won: if eating one cell lost, the reply to that would win at once"
            ),
            None => message!("from a table of every shape that fits in it"),
        })
    }
}

fn only_arms(rows: &[u64], most: usize) -> Vec<Parts> {
    let mut left = vec![1; rows.len()];
    left[0] = rows[0];
    [parts_of(&[&left])].into_iter().take(most).collect()
}

impl Shortcut for Bars {
    fn has_value(
        &mut self,
        rows: &[Natural],
        value: &Natural,
        budget: &mut Budget,
    ) -> Result<bool> {
        let words = machine_words(rows)?;
        let is_won = matches!(argument(&words), Some(Argument::Rectangle | Argument::EqualArms));
        let is_ruled_out = value.is_zero() && is_won || value.saturated() >= words.iter().sum();
        Ok(!is_ruled_out && self.value(rows, budget)? == value.clone().into())
    }
}
