use sprague::{Shape, message};
use sprague_front::failure::{Cause, Failure, Result};
use sprague_front::request::{NamedGame, Quotient, QuotientOfPosition, Request};

use super::asking::{Session, print};
use crate::files::{GameFinder, position_text};
use crate::options::{FileOptions, LimitOptions};
use crate::terminal::Output;

#[derive(clap::Args)]
pub struct QuotientCommand {
    /// A game on one heap, such as kayles; or a position, such as notakto 3x3
    #[arg(required_unless_present = "rule", value_name = "GAME|POSITION")]
    words: Vec<String>,
    #[command(flatten)]
    request: Quotient,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    files: FileOptions,
}

impl QuotientCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let mut finder = self.files.finder(&self.limits.limits());
        let mut session = Session::new(self.limits.unhurried_if(self.request.has_length()), false);
        let answer = match self.game(&mut finder)? {
            Some(game) => session.ask(&self.request, &game)?,
            None if self.request.has_length() => {
                return Err(Failure::input(message!(
                    "--to is for a game on heaps; a position says itself how far to go"
                )));
            }
            None => session
                .ask(&QuotientOfPosition {}, &finder.position(&position_text(&self.words))?)?,
        };
        print(&answer, self.json, out)
    }

    /// `None` if the words are a position. A graph with nothing chosen yet is one.
    fn game(&self, finder: &mut GameFinder) -> Result<Option<NamedGame>> {
        let ([] | [_]) = &self.words[..] else { return Ok(None) };
        let word = self.words.first().cloned();
        let is_position = |word: &String| {
            word.contains(char::is_whitespace) || word.parse::<sprague::Natural>().is_ok()
        };
        match finder.game(&word) {
            Err(failure)
                if failure.cause() != Cause::Interrupted
                    && word.as_ref().is_some_and(is_position) =>
            {
                Ok(None)
            }
            found => Ok(Some(found?)
                .filter(|own| !matches!(own.game.shape(), Shape::Choices | Shape::Edges))),
        }
    }
}
