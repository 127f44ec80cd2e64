//! Files with one position a line.

use std::error::Error as _;

use sprague::{Error, Position, UnknownGame};

use super::{Input, Listener, error_cell, fold_notation, is_title, spaced_number, without_comment};
use crate::failure::{Failure, Result};
use crate::place::Place;

pub struct PositionFile {
    input: Input,
    has_position: bool,
    has_noted_spaces: bool,
    /// The error to give for a skipped title, if no position ever follows.
    title: Option<Failure>,
}

impl PositionFile {
    pub fn new(input: Input) -> Self {
        Self { input, has_position: false, has_noted_spaces: false, title: None }
    }

    /// The next position, as `parse` reads its line, and its place.
    pub fn next(
        &mut self,
        listener: &mut dyn Listener,
        mut parse: impl FnMut(&str) -> std::result::Result<Position, Error>,
    ) -> Result<Option<(Position, Place)>> {
        while let Some((line, typed)) = self.input.next_line(listener)? {
            let (name, folded) = (self.input.name(), fold_notation(&typed));
            let text = without_comment(&folded).map_err(|cell| {
                error_cell(&folded[cell.clone()]).at(Place::in_line(name, line, &folded, cell))
            })?;
            if text.chars().all(|c| " ,;\"".contains(c)) {
                continue;
            }
            let place = Place::whole_line(name, line, text);
            match parse(text) {
                Ok(position) => {
                    let data = typed.split('#').next().filter(|_| !self.has_noted_spaces);
                    if let Some(doubt) = data.and_then(|data| spaced_number(data, true)) {
                        listener.note(&format!("{place}: {doubt}"));
                        self.has_noted_spaces = true;
                    }
                    self.has_position = true;
                    return Ok(Some((position, place)));
                }
                Err(error)
                    if !self.has_position && self.title.is_none() && is_heading(text, &error) =>
                {
                    listener.note(&format!("{place}: skipped the title line"));
                    self.title = Some(Failure::parsing(error, name, line, text));
                }
                Err(error) if error.is_limit() => return Err(Failure::from(error).at(place)),
                Err(error) => return Err(Failure::parsing(error, name, line, text)),
            }
        }
        self.title.take().filter(|_| !self.has_position).map_or(Ok(None), Err)
    }
}

/// Whether a first line that is no position is a title, and not a mistyped game such as `nmi 5`.
fn is_heading(text: &str, error: &Error) -> bool {
    let Some(unknown) = error.source().and_then(|source| source.downcast_ref::<UnknownGame>())
    else {
        return false;
    };
    let words = text.split([' ', ',', ';']).filter(|word| word.contains(char::is_alphabetic));
    let wordy =
        words.count() > 1 || !text.is_ascii() || !text.contains(|c: char| c.is_ascii_digit());
    let says_so =
        ["input", "sample", "example"].iter().any(|word| text.to_lowercase().contains(word));
    is_title(text) && !text.contains('+') && (says_so || wordy && unknown.closest().is_none())
}
