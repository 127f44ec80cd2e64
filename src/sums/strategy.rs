use super::by_law::LoneByLaw;
use super::lone::Lone;
use super::normal::NormalSum;
use super::raced::RacedSum;
use super::searched::SearchedSum;
use super::tame::TameSum;
use super::{Caches, Value};
use crate::engines::Outcome;
use crate::error::{Error, Result};
use crate::games::Game;
use crate::message;
use crate::numbers::Natural;
use crate::positions::{Component, Move, Play, Position};

/// In misère play a run is searched, so its heaps may be lowered in at most so many ways together.
const MISERE_RUN: u64 = 1 << 22;

/// How the winner of a position is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Normal play: by the XOR of the Grundy values.
    Normal,
    /// Misère play of games that [follow misère Nim](crate::Game::has_misere_formula), on those values.
    Tame,
    /// Misère play, by a search of the whole sum.
    Search,
    /// Misère play, by a [quotient](crate::Quotient).
    Quotient,
    /// Misère play of one large component, by a [proved](crate::Solver::prove) law of who wins.
    Law,
}

impl Method {
    /// The one place where a method is chosen. A search and a quotient race, whichever it names.
    pub(crate) fn of<'a>(play: Play, games: impl Iterator<Item = &'a Game> + Clone) -> Self {
        match play {
            Play::Normal => Self::Normal,
            Play::Misere if games.clone().all(Game::has_misere_formula) => Self::Tame,
            Play::Misere if games.clone().all(|game| game.facts.has_heaps) => Self::Quotient,
            Play::Misere => Self::Search,
        }
    }
}

/// How hard to try for a list of moves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// A limit is an error.
    Whole,
    /// Moves that are beyond a limit are left out.
    WithinReach,
}

/// One position, ready for any question.
pub(crate) trait Strategy {
    fn method(&self) -> Method;

    fn outcome(&mut self, caches: &mut Caches) -> Result<Outcome>;

    fn count(&mut self, caches: &mut Caches) -> Result<Natural>;

    /// The first `most`, by component; where play can cycle, those that make progress come first.
    fn winning_moves(
        &mut self,
        most: usize,
        effort: Effort,
        caches: &mut Caches,
    ) -> Result<Vec<Move>>;

    /// In a won position, the move that a pruned search for the winner has met, if there was one.
    fn found_move(&mut self, _: &mut Caches) -> Result<Option<Move>> {
        Ok(None)
    }

    fn value(&mut self, _: &mut Caches) -> Result<Value> {
        Err(no_misere_value())
    }

    /// Up to `most` moves that keep a drawn position drawn.
    fn drawing_moves(&mut self, _most: usize, _: &mut Caches) -> Result<Vec<Move>> {
        Ok(Vec::new())
    }
}

/// `caches` must have loaded `position`.
pub(crate) fn strategy<'a>(
    position: &'a Position,
    caches: &mut Caches,
) -> Result<Box<dyn Strategy + 'a>> {
    let is_long_run = |own: Component| {
        let ([first, last], Some(_)) = (own.numbers(), &own.game().facts.runs_of) else {
            return false;
        };
        let ways = |all: u64, heap: Natural| {
            all.checked_mul((heap + 1).to_u64()?).filter(|&all| all <= MISERE_RUN)
        };
        first.clone().up_to(last.clone()).try_fold(1, ways).is_none()
    };
    if position.play() == Play::Misere && position.components().any(is_long_run) {
        return Err(Error::too_large(message!(
            "misère play of a run is searched, so it must be short and small; list its heaps one \
             by one"
        )));
    }
    Ok(match Method::of(position.play(), position.terms.iter().map(|term| &term.game)) {
        Method::Normal => Box::new(NormalSum::new(position, caches)?),
        Method::Tame => Box::new(TameSum::new(position, caches)?),
        Method::Search | Method::Law => {
            if let Some(lone) = LoneByLaw::new(position, caches)? {
                Box::new(lone)
            } else if let Some(lone) = Lone::new(position, caches)? {
                Box::new(lone)
            } else if caches.is_for_table {
                Box::new(SearchedSum::new(position, caches)?)
            } else {
                Box::new(RacedSum::new(position, caches)?)
            }
        }
        Method::Quotient => Box::new(RacedSum::new(position, caches)?),
    })
}

pub(crate) fn no_misere_value() -> Error {
    Error::input(message!("Grundy values do not decide misère play"))
}
