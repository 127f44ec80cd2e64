//! Pins: a row such as `oo.ooo`, where a move knocks down two standing pins that touch.

use crate::error::{Error, Result};
use crate::games::{Definition, Notation, Shape, Word};
use crate::message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};

/// A component has a number for each place: 1 for a pin, and 0 for a gap.
pub(crate) struct Pins;

impl Rules for Pins {
    fn moves(&self, row: &[u64], moves: &mut Moves) -> Result<()> {
        for at in (1..row.len()).filter(|&at| row[at - 1..=at] == [1, 1]) {
            moves.to(&[&row[..at - 1], &[0, 0], &row[at + 1..]].concat())?;
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        None
    }
}

impl Definition for Pins {
    fn notation(&self) -> &dyn Notation {
        self
    }
}

impl Notation for Pins {
    fn shape(&self) -> Shape {
        Shape::Other
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        let place = |c| match c {
            'o' | '.' => Ok(u64::from(c == 'o').into()),
            _ => Err(Error::input(message!("expected a row of `o` and `.`, such as `oo.ooo`"))),
        };
        Word::read_each(words, |row| row.chars().map(place).collect())
    }

    // A program can also give the numbers themselves.
    fn check(&self, row: &[Natural]) -> Result<Option<Vec<Natural>>> {
        match row.iter().all(|place| *place == 0 || *place == 1) {
            true => Ok(None),
            false => Err(Error::input(message!("a place is 0 or 1"))),
        }
    }

    fn write(&self, row: &[Natural]) -> Vec<String> {
        vec![row.iter().map(|place| if *place == 1 { 'o' } else { '.' }).collect()]
    }
}
