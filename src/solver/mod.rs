//! The questions that a user asks about a position.

mod elements;
mod playing;
mod request;
mod saving;
mod solution;
mod trust;
mod used_laws;

use std::fmt;

use crate::analysis::{Quotient, quotient_of};
use crate::engines::Outcome;
use crate::error::{Error, ErrorKind, Result};
use crate::games::Game;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::{Component, Move, Play, Position};
use crate::schedule::Limits;
use crate::sums::{Caches, Effort, Strategy, Value, no_misere_value, strategy, value_of};
pub use elements::Elements;
pub use solution::Solution;
use used_laws::UsedLaws;

const MOST_FAILURES: usize = 24;

/// Answers questions about positions, and keeps its tables from one question to the next.
///
/// Every answer is exact, unless [`Solver::trusting_guesses`] is asked for. Earlier questions may
/// bring more within reach, but change no answer. A question costs the sum of what its components cost: a formula where the game
/// has one, otherwise a table or a search. Misère play searches the whole sum, which can cost the
/// product, unless every game in it [has a formula](Game::has_misere_formula), or its
/// [quotient](crate::Quotient) comes sooner.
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
        let mut solver = Self::without_proofs(limits);
        solver.caches.make = Box::new(Game::proving_evaluator);
        solver
    }

    /// It links none of the prover, which the page's first load has no room for.
    pub(crate) fn without_proofs(limits: Limits) -> Self {
        Self { caches: Caches::new(limits), used_laws: None }
    }

    /// Sets the limits of later questions, and keeps all that it has learned. O(1).
    pub fn set_limits(&mut self, limits: Limits) {
        self.caches.budget.set_limits(limits);
    }

    /// The limits of its questions.
    pub fn limits(&self) -> &Limits {
        self.caches.budget.limits()
    }

    /// Forgets all that it has learned, and frees the memory. No answer changes.
    pub fn clear(&mut self) {
        self.caches.clear();
    }

    #[inline]
    fn forget_laws(&self) {
        if let Some(used) = self.used_laws.as_ref().filter(|_| !self.caches.budget.is_held()) {
            used.clear();
        }
    }

    fn ask<T>(
        &mut self,
        position: &Position,
        question: impl Fn(&mut dyn Strategy, &mut Caches) -> Result<T>,
    ) -> Result<T> {
        self.ask_caches(position, |caches| question(&mut *strategy(position, caches)?, caches))
    }

    fn ask_caches<T>(
        &mut self,
        position: &Position,
        question: impl FnMut(&mut Caches) -> Result<T>,
    ) -> Result<T> {
        self.forget_laws();
        let answer = self.caches.ask(position, question);
        let Some(used) = &self.used_laws else { return answer };
        answer
            .and_then(|answer| used.check().map(|()| answer))
            .map_err(|error| trust::with_advice(error, position))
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
    /// long, is out of reach. Each other part gets a tenth of the limit, but in Chomp and in your
    /// own rules it may take all that is left. If those run out, the solution has the parts
    /// that were finished, and is [cut](Solution::cut).
    pub fn solve(&mut self, position: &Position, most: usize) -> Result<Solution> {
        let solution = self.ask(position, |sum, caches| solve(sum, position, most, caches))?;
        Ok(Solution { guessed: self.guessed(), ..solution })
    }

    /// The misère quotient of all that play can reach from `position`, whatever its own play; a built-in
    /// heap brings all the smaller ones. A limit is no error, but [ends it early](Quotient::stopped).
    ///
    /// ```
    /// let quotient = sprague::Solver::new().quotient(&"notakto 3x3".parse()?)?;
    /// assert_eq!(quotient.order(), 18);
    /// assert!(!quotient.is_losing(quotient.map()[0]));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn quotient(&mut self, position: &Position) -> Result<Quotient> {
        self.ask_caches(position, |caches| quotient_of(position, caches))
    }

    /// A sentence for people on why `component` has its value, if its game offers one. It uses
    /// what earlier questions found and solves nothing, and its wording may change.
    pub fn remark(&mut self, component: Component) -> Option<String> {
        self.remark_as_message(component).map(|remark| remark.to_string())
    }

    pub(crate) fn remark_as_message(&mut self, component: Component) -> Option<Message> {
        let slot = self.caches.slot_of(component.game());
        component
            .game()
            .with_recognition(self.caches.evaluator_at(slot).0.remark(component.numbers()))
    }

    /// The value of each component in normal play. Together they are one part of a solution.
    pub(crate) fn values(&mut self, position: &Position) -> Result<Vec<Result<Value>>> {
        let count = position.components().count();
        let values = self.ask_caches(position, |caches| {
            let (mut values, mut failures) = (Vec::new(), 0);
            let ended = part(position, caches, |caches| {
                for indexed in position.components().enumerate() {
                    values.push(optional(value_of(indexed, caches))?.map(Value::from));
                    failures += usize::from(values.last().is_some_and(Result::is_err));
                    // After the end of the share, a few more are tried: they may take no work.
                    if failures > MOST_FAILURES {
                        caches.budget.poll()?;
                    }
                }
                Ok(())
            })?;
            if let Err(limit) = ended {
                values.resize(count, Err(limit));
            }
            Ok(values)
        });
        match values {
            Err(limit) if limit.kind() == ErrorKind::TimeLimit && self.has_ended() => {
                self.used_laws.iter().try_for_each(UsedLaws::check)?;
                Ok(vec![Err(limit); count])
            }
            values => values,
        }
    }
}

fn solve(
    sum: &mut dyn Strategy,
    position: &Position,
    most: usize,
    caches: &mut Caches,
) -> Result<Solution> {
    let outcome = sum.outcome(caches)?;
    let found = match outcome == Outcome::First && most > 0 {
        true => optional(sum.found_move(caches))?.unwrap_or(None),
        false => None,
    };
    let value = match position.play() {
        Play::Normal => part(position, caches, |caches| sum.value(caches))?,
        Play::Misere => Err(no_misere_value()),
    };
    let moves =
        part(position, caches, |caches| sum.winning_moves(most, Effort::WithinReach, caches))?;
    let count = part(position, caches, |caches| sum.count(caches))?;
    let drawing_moves = match outcome {
        Outcome::Draw => part(position, caches, |caches| sum.drawing_moves(most, caches))?,
        _ => Ok(Vec::new()),
    };
    let is_list_cut = moves.as_ref().is_err_and(needs_more_work);
    let (mut moves, mut unlisted) = (moves.unwrap_or_default(), drawing_moves.clone().err());
    if moves.is_empty() {
        moves.extend(found);
    }
    let is_short =
        |moves: &[Move]| count.as_ref().is_ok_and(|count| moves.len() < most.min(count.index()));
    // Beside a known count, a list that a limit has cut short would pass for the one asked for.
    if is_short(&moves) {
        match sum.winning_moves(most, Effort::Whole, caches) {
            Ok(all) => moves = all,
            Err(error) if error.is_unlistable() => {
                // Those before the first that cannot be written out are still given.
                let mut too_many = most.min(count.as_ref().map_or(most, Natural::index));
                while moves.len() + 1 < too_many {
                    let half = moves.len().midpoint(too_many);
                    match sum.winning_moves(half, Effort::Whole, caches) {
                        Ok(some) if some.len() == half => moves = some,
                        Err(error) if !error.is_limit() => return Err(error),
                        _ => too_many = half,
                    }
                }
                unlisted = Some(error);
            }
            Err(error) if error.is_limit() && !caches.budget.outlasts(&error) => {
                unlisted = Some(error)
            }
            Err(error) => return Err(error.while_doing(|| message!("listing so many moves"))),
        }
    }
    let missing = [value.as_ref().err(), count.as_ref().err(), unlisted.as_ref()];
    let cut = missing.into_iter().flatten().any(needs_more_work) || is_list_cut && count.is_err();
    Ok(Solution {
        outcome,
        value,
        count,
        moves,
        unlisted,
        drawing_moves: drawing_moves.unwrap_or_default(),
        method: sum.method(),
        guessed: false,
        cut,
    })
}

/// Whether more time or more steps might give the part that `error` stands for.
fn needs_more_work(error: &Error) -> bool {
    error.kind() == ErrorKind::TimeLimit && !error.remedies().is_empty()
}

/// Works on a part of a solution that the answer can do without.
fn part<T>(
    position: &Position,
    caches: &mut Caches,
    work: impl FnOnce(&mut Caches) -> Result<T>,
) -> Result<Result<T>> {
    let has_costly_moves = position.terms.iter().any(|term| term.game.facts.has_costly_moves);
    let takes_the_rest = has_costly_moves && position.play() == Play::Normal;
    let done = if takes_the_rest { work(caches) } else { caches.within_part(work) };
    // A limit that the rules have met may be the deadline.
    optional(done.inspect_err(|error| _ = caches.budget.outlasts(error)))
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
        f.debug_struct("Solver")
            .field("limits", self.caches.budget.limits())
            .finish_non_exhaustive()
    }
}
