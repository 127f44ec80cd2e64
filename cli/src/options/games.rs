use sprague::{Error, Game, Position};

use crate::failure::{Failure, Result};
use crate::text::fold_notation;

const ARGUMENTS: &str = "<arguments>";

/// Turns a game's word into a game.
pub struct GameFinder;

impl GameFinder {
    pub fn new(_: &sprague::Limits) -> Self {
        Self
    }

    /// The game that one argument names.
    pub fn game_argument(&mut self, word: &str) -> Result<Game> {
        let word = fold_notation(word);
        self.find(word.trim()).map_err(|error| Failure::parsing(error, ARGUMENTS, 1, word.trim()))
    }

    pub fn find(&mut self, word: &str) -> std::result::Result<Game, Error> {
        word.parse()
    }

    /// The position that the words of the command line give.
    pub fn position_argument(&mut self, words: &[String]) -> Result<Position> {
        let text = fold_notation(&words.join(" "));
        let parsed = Position::parse_with(&text, |word| self.find(word));
        parsed.map_err(|error| Failure::parsing(error, ARGUMENTS, 1, &text))
    }
}
