//! The questions that a user asks about a position.

mod elements;
mod playing;
mod solution;
mod trust;
mod used_laws;

use std::fmt;

use crate::engines::{Outcome, Remark};
use crate::error::Result;
use crate::games::Game;
use crate::limits::Limits;
use crate::numbers::Natural;
use crate::positions::{Component, Move, Play, Position};
use crate::sums::{Caches, Effort, Strategy, Value, no_misere_value, strategy};
pub use elements::Elements;
pub use solution::Solution;
use used_laws::UsedLaws;

/// Answers questions about positions, and keeps its tables from one question to the next.
///
/// Every answer is exact, unless [`Solver::trusting_guesses`] is asked for, and none depends on
/// earlier questions. A question costs the sum of what its components cost: a formula where the game
/// has one, otherwise a table or a search. Misère play searches the whole sum, which can cost the
/// product, unless every game in it [has a formula](Game::has_misere_formula), or they are built-in
/// games on heaps whose [quotient](crate::Quotient) comes sooner.
///
/// # Errors
///
/// Any question fails if it passes the [`Limits`], or if a game's own rules fail.
///
/// ```
/// use sprague::{Outcome, Solver};
///
/// let mut solver = Solver::new();
/// let position = "5 7 9".parse()?;
/// assert_eq!(solver.outcome(&position)?, Outcome::First);
/// assert_eq!(solver.value(&position)?.to_string(), "11");
/// assert_eq!(solver.count(&position)?, 1);
/// assert_eq!(solver.winning_moves(&position, 20)?[0].to_string(), "nim 9 -> 2");
/// # Ok::<(), sprague::Error>(())
/// ```
pub struct Solver {
    caches: Caches,
    /// `None` unless guesses are trusted.
    used_laws: Option<UsedLaws>,
}

impl Solver {
    /// A solver with the default [`Limits`]. It allocates nothing yet.
    pub fn new() -> Self {
        Self::with_limits(Limits::default())
    }

    /// A solver with the given limits.
    pub fn with_limits(limits: Limits) -> Self {
        Self { caches: Caches::new(limits), used_laws: None }
    }

    /// Sets the limits of later questions, and keeps all that it has learned. O(1).
    pub fn set_limits(&mut self, limits: Limits) {
        self.caches.meter.set_limits(limits);
    }

    /// The limits of its questions.
    pub fn limits(&self) -> &Limits {
        self.caches.meter.limits()
    }

    /// Forgets all that it has learned, and frees the memory. No answer changes.
    pub fn clear(&mut self) {
        self.caches.clear();
    }

    #[inline]
    fn forget_laws(&self) {
        self.used_laws.iter().for_each(UsedLaws::clear);
    }

    fn ask<T>(
        &mut self,
        position: &Position,
        question: impl Fn(&mut dyn Strategy, &mut Caches) -> Result<T>,
    ) -> Result<T> {
        self.forget_laws();
        let make = |game: &Game| trust::evaluator(game, self.used_laws.as_ref());
        let answer = self
            .caches
            .ask(position, &make, |caches| question(&mut *strategy(position, caches)?, caches))?;
        self.used_laws.iter().try_for_each(UsedLaws::check).map(|()| answer)
    }

    /// Who wins. It is the cheapest question: some games tell it without a value.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome> {
        self.ask(position, |sum, caches| sum.outcome(caches))
    }

    /// The Grundy value. A misère position has none, which is an error.
    pub fn value(&mut self, position: &Position) -> Result<Value> {
        if position.play() == Play::Misere {
            return Err(no_misere_value());
        }
        self.ask(position, |sum, caches| sum.value(caches))
    }

    /// How many moves win. Games with a formula count them without listing them.
    ///
    /// One move is a component and the multiset of parts that it leaves: the splits 2 + 3 and
    /// 3 + 2 are one move, and equal heaps in different places give different moves.
    pub fn count(&mut self, position: &Position) -> Result<Natural> {
        self.ask(position, |sum, caches| sum.count(caches))
    }

    /// [`Solver::count`] for one term in normal play. For Nim it takes O(heaps) and allocates
    /// nothing, which suits millions of small cases.
    #[inline]
    pub fn count_heaps(&mut self, game: &Game, heaps: &[u64]) -> Result<Natural> {
        self.forget_laws();
        match game.definition.count_in_words(heaps) {
            Some(count) => Ok(count.into()),
            None => self.count(&Position::new().with(game, heaps.iter().copied())?),
        }
    }

    /// [`Solver::outcome`] for one term in normal play, as quick as [`Solver::count_heaps`].
    #[inline]
    pub fn outcome_of_heaps(&mut self, game: &Game, heaps: &[u64]) -> Result<Outcome> {
        self.forget_laws();
        match game.definition.count_in_words(heaps) {
            Some(0) => Ok(Outcome::Second),
            Some(_) => Ok(Outcome::First),
            None => self.outcome(&Position::new().with(game, heaps.iter().copied())?),
        }
    }

    /// The first `most` winning moves, ordered by component. Games with a formula find each
    /// without going through the others.
    ///
    /// Where play can cycle, the moves that make progress come first, so that always playing the
    /// first one does win. For your own [`Rules`](crate::Rules) that takes an analysis of all that
    /// play can reach; if that is beyond the limits, the first is the one that proved the win.
    pub fn winning_moves(&mut self, position: &Position, most: usize) -> Result<Vec<Move>> {
        self.ask(position, |sum, caches| sum.winning_moves(most, Effort::Whole, caches))
    }

    /// Answers all four questions, with up to `most` moves. It fails if the winner, or a list that
    /// long, is out of reach. Each other part gets a tenth of the time limit, but in Chomp, and in
    /// rules that no hint reduces, it may take all that is left.
    pub fn solve(&mut self, position: &Position, most: usize) -> Result<Solution> {
        let solution =
            self.ask(position, |sum, caches| solve(sum, position.play(), most, caches))?;
        Ok(Solution { guessed: self.guessed(), ..solution })
    }

    /// A sentence for people on why `component` has its value, if its game offers one. It uses
    /// what earlier questions found and solves nothing, and its wording may change.
    pub fn remark(&mut self, component: Component) -> Option<String> {
        self.remark_in_parts(component).map(|remark| remark.to_string())
    }

    /// [`Solver::remark`], for a program that puts it in its own words.
    #[doc(hidden)]
    pub fn remark_in_parts(&mut self, component: Component) -> Option<Remark> {
        let make = |game: &Game| trust::evaluator(game, self.used_laws.as_ref());
        self.caches.evaluator_of(component.game(), &make).0.remark(component.numbers())
    }
}

fn solve(sum: &mut dyn Strategy, play: Play, most: usize, caches: &mut Caches) -> Result<Solution> {
    let outcome = sum.outcome(caches)?;
    let found = match outcome == Outcome::First && most > 0 {
        true => optional(sum.found_move(caches))?.unwrap_or(None),
        false => None,
    };
    let value = match play {
        Play::Normal => optional(caches.on_a_budget(|caches| sum.value(caches)))?,
        Play::Misere => Err(no_misere_value()),
    };
    let moves = caches.on_a_budget(|caches| sum.winning_moves(most, Effort::WithinReach, caches));
    let count = optional(caches.on_a_budget(|caches| sum.count(caches)))?;
    let drawing_moves = match outcome {
        Outcome::Draw => optional(caches.on_a_budget(|caches| sum.drawing_moves(most, caches)))?,
        _ => Ok(Vec::new()),
    };
    let (mut moves, drawing_moves) =
        (optional(moves)?.unwrap_or_default(), drawing_moves.unwrap_or_default());
    if moves.is_empty() {
        moves.extend(found);
    }
    let mut unlisted = None;
    // Beside a known count, a list that a limit has cut short would pass for the one asked for.
    if count.as_ref().is_ok_and(|count| moves.len() < most.min(count.index())) {
        match sum.winning_moves(most, Effort::Whole, caches) {
            Ok(all) => moves = all,
            Err(error) if error.is_unlistable() => unlisted = Some(error),
            Err(error) => return Err(error.while_doing(|| "listing so many moves".to_owned())),
        }
    }
    Ok(Solution {
        outcome,
        value,
        count,
        moves,
        unlisted,
        drawing_moves,
        method: sum.method(),
        guessed: false,
    })
}

/// Keeps a limit as the reason for a missing part; any other error ends the question.
fn optional<T>(part: Result<T>) -> Result<Result<T>> {
    match part {
        Err(error) if !error.is_limit() => Err(error),
        part => Ok(part),
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("limits", self.caches.meter.limits()).finish_non_exhaustive()
    }
}
