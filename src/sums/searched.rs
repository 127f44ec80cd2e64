//! Misère play that has no formula, by a search of the whole sum.

use super::{Caches, Effort, Method, Strategy, pruned};
use crate::engines::{Listing, MisereSums, Outcome, Parts, Piece, Wanted, machine_words};
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::positions::{Move, Position};
use crate::schedule::{Budget, Spends, Turn, shares};
use crate::text::abridged;

pub(super) struct SearchedSum<'a> {
    position: &'a Position,
    pieces: Vec<Piece>,
    pub(super) cycles: bool,
    /// Whether it has a board, or rules too large for a full analysis.
    is_pruned: bool,
    hidden: Cycles,
    /// Whether its steps may end at any time. It then leaves the care for a hidden cycle to a later call.
    pub(super) is_in_turn: bool,
    /// Whether a move that it has listed so might only lead round a cycle.
    pub(super) may_circle: bool,
}

/// Whether a cycle lies where the pruned search has not looked.
#[derive(Clone, Copy, PartialEq)]
enum Cycles {
    NotSought,
    RuledOut,
    /// The full analysis is out of reach.
    Unknown,
}

impl<'a> SearchedSum<'a> {
    pub(super) fn new(position: &'a Position, caches: &mut Caches) -> Result<Self> {
        Self::admit(position, true, caches)
    }

    fn admit(position: &'a Position, may_prune: bool, caches: &mut Caches) -> Result<Self> {
        let mut sum = Self {
            position,
            pieces: Vec::new(),
            cycles: false,
            is_pruned: false,
            hidden: Cycles::NotSought,
            is_in_turn: false,
            may_circle: false,
        };
        for (index, component) in position.components().enumerate() {
            let slot = caches.slot(component) as u64;
            let (evaluator, budget) = caches.evaluator(component);
            let mut admit = || {
                let words = machine_words(component.numbers())?;
                budget.check_steps(component.game().definition.search_steps(&words))?;
                match may_prune && evaluator.is_pruned(component.numbers(), budget)? {
                    true => sum.is_pruned = true,
                    false => {
                        sum.cycles |= evaluator.counter(component.numbers(), budget)?.is_some()
                    }
                }
                sum.pieces.push([&[slot], &words[..]].concat());
                Ok(())
            };
            admit().map_err(component.blame(index)).map_err(|error: Error| {
                error.guessable(false).while_doing(|| message!("misère play here needs a search"))
            })?;
        }
        Ok(sum)
    }

    /// What the pruned search answers, if the sum is for that and has no cycle.
    fn by_pruning<T>(
        &mut self,
        caches: &mut Caches,
        question: impl FnOnce(&mut MisereSums, &[Piece], &mut Budget) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        if !self.is_pruned || self.cycles {
            return Ok(None);
        }
        let answer =
            pruned::ask(&self.pieces, caches, question).map_err(|error| self.blame(error))?;
        if answer.is_none() {
            *self = Self::admit(self.position, false, caches)?;
        }
        Ok(answer)
    }

    fn pruned_moves(&mut self, listing: Listing, caches: &mut Caches) -> Result<Option<Vec<Move>>> {
        let (mut may_circle, wanted) =
            (false, (listing, self.hidden == Cycles::Unknown && !self.is_in_turn));
        let moves = self.by_pruning(caches, |sums, pieces, budget| {
            sums.winning_moves(pieces, wanted, budget).inspect(|_| may_circle = sums.may_circle())
        })?;
        self.may_circle = moves.is_some() && may_circle;
        if self.may_circle && self.hidden == Cycles::NotSought && !self.is_in_turn {
            self.seek_cycle(caches)?;
            if self.hidden != Cycles::RuledOut {
                return self.pruned_moves(listing, caches);
            }
        }
        Ok(moves.map(|moves| self.as_moves(moves)))
    }

    /// Only the full analysis can tell which moves make progress round a cycle. It takes over
    /// if it finds one and solves the sum.
    fn seek_cycle(&mut self, caches: &mut Caches) -> Result<()> {
        self.hidden = Cycles::Unknown;
        let steps = caches.budget.share(shares::CYCLE).saturating_sub(caches.budget.steps() / 2);
        let solved = caches.within(steps, |caches| {
            let mut sum = Self::admit(self.position, false, caches)?;
            if sum.cycles { sum.outcome(caches).map(|_| Some(sum)) } else { Ok(None) }
        });
        match solved.map(Turn::done) {
            Ok(Some(Some(sum))) => *self = sum,
            Ok(Some(None)) => self.hidden = Cycles::RuledOut,
            Err(error) if !error.is_limit() => return Err(error),
            Err(error) if error.is_out_of_memory() => caches.misere.forget(&mut caches.budget),
            _ => {}
        }
        Ok(())
    }

    /// Whether the pruned search takes over after `error`, as it can do with any memory.
    fn turns_to_pruning(&mut self, error: &Error, caches: &mut Caches) -> bool {
        let has_own = self.position.terms.iter().any(|term| term.game.facts.is_own);
        let turns = error.is_out_of_memory() && has_own && !self.is_pruned && !self.cycles;
        if turns {
            caches.misere.forget(&mut caches.budget);
            (self.is_pruned, self.hidden) = (true, Cycles::RuledOut);
        }
        turns
    }

    fn as_moves(&self, moves: Vec<(usize, Parts)>) -> Vec<Move> {
        let components: Vec<_> = self.position.components().collect();
        moves.into_iter().map(|(index, to)| Move::new(index, components[index], to)).collect()
    }

    fn moves(&self, wanted: Wanted, caches: &mut Caches) -> Result<Vec<Move>> {
        let moves = caches.misere.moves(&self.pieces, self.cycles, wanted, &mut caches.budget);
        Ok(self.as_moves(moves.map_err(|error| self.blame(error))?))
    }

    /// The winning moves that need no more search. That for the winner has met at least one.
    pub(super) fn known_moves(&mut self, most: usize, caches: &mut Caches) -> Result<Vec<Move>> {
        if self.is_pruned && self.outcome(caches)? != Outcome::First {
            return Ok(Vec::new());
        }
        let wanted = Wanted { left: Outcome::Second, most, only_known: true };
        self.pruned_moves(Listing::Known(most), caches)?
            .map_or_else(|| self.moves(wanted, caches), Ok)
    }

    fn blame(&self, error: Error) -> Error {
        let (last, sum) = (self.pieces.len(), abridged(self.position));
        error.in_position(|| match last {
            1 => message!("misère play here needs a search of component 1 ({sum})", sum),
            _ => message!(
                "misère play here needs a search of components 1 to {last} ({sum})",
                last,
                sum
            ),
        })
    }
}

impl Strategy for SearchedSum<'_> {
    fn method(&self) -> Method {
        Method::Search
    }

    fn outcome(&mut self, caches: &mut Caches) -> Result<Outcome> {
        if let Some(outcome) = self.by_pruning(caches, MisereSums::outcome)? {
            return Ok(outcome);
        }
        match caches.misere.outcome(&self.pieces, self.cycles, &mut caches.budget) {
            Err(error) if self.turns_to_pruning(&error, caches) => {
                self.by_pruning(caches, MisereSums::outcome)?.ok_or_else(|| self.blame(error))
            }
            outcome => outcome.map_err(|error| self.blame(error)),
        }
    }

    fn count(&mut self, caches: &mut Caches) -> Result<Natural> {
        Ok((self.winning_moves(usize::MAX, Effort::Whole, caches)?.len() as u64).into())
    }

    fn winning_moves(
        &mut self,
        most: usize,
        effort: Effort,
        caches: &mut Caches,
    ) -> Result<Vec<Move>> {
        if self.outcome(caches)? != Outcome::First {
            return Ok(Vec::new());
        }
        let wanted = Wanted { left: Outcome::Second, most, only_known: false };
        let known = (effort == Effort::WithinReach).then(|| self.known_moves(most, caches));
        let pruned = self.pruned_moves(Listing::First(most), caches).transpose();
        let moves = match pruned.unwrap_or_else(|| self.moves(wanted, caches)) {
            Err(error) if self.turns_to_pruning(&error, caches) => {
                self.pruned_moves(Listing::First(most), caches).transpose().unwrap_or(Err(error))
            }
            moves => moves,
        };
        match (moves, known) {
            (Err(error), Some(known)) if error.is_limit() => known,
            (moves, _) => moves,
        }
    }

    fn found_move(&mut self, caches: &mut Caches) -> Result<Option<Move>> {
        Ok(self.pruned_moves(Listing::Known(1), caches)?.and_then(|mut moves| moves.pop()))
    }

    fn drawing_moves(&mut self, most: usize, caches: &mut Caches) -> Result<Vec<Move>> {
        self.moves(Wanted { left: Outcome::Draw, most, only_known: false }, caches)
    }
}
