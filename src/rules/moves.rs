use std::ops::ControlFlow;

use crate::error::{Error, ErrorKind, Result};
use crate::message;
use crate::schedule::{Allowance, Budget, Payer, Purse};

/// The definition of an impartial game: the moves from each position.
///
/// A position is a list of numbers, which may mean anything: a heap, a pair of coordinates, a
/// board as bits. [`Game::new`](crate::Game::new) turns rules into a game that can be solved and
/// added to others. Solving lists the moves of the positions that the question needs, on the thread
/// that asked it. Three optional hints, the last methods here, can make those far fewer.
///
/// The moves must depend on the position alone. Listing one twice does no harm. Play may return
/// to a position, which allows draws, or may split positions, but not both.
///
/// ```
/// use sprague::{Error, Game, Moves, Position, Rules, Solver};
///
/// /// Take one stone or half of the heap, rounded up.
/// struct Halve;
///
/// impl Rules for Halve {
///     fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<(), Error> {
///         if let heap @ 1.. = position[0] {
///             moves.to(&[heap - 1])?;
///             moves.to(&[heap / 2])?;
///         }
///         Ok(())
///     }
/// }
///
/// let position = Position::new().with(&Game::new("halve", Halve), [3])?;
/// assert_eq!(Solver::new().count(&position)?, 1);
/// # Ok::<(), Error>(())
/// ```
pub trait Rules: Send + Sync + 'static {
    /// Records every move from `position`.
    ///
    /// # Errors
    ///
    /// Pass on any error from `moves` with `?`: that is how a search is stopped.
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()>;

    /// How many numbers make one position: 1 unless overridden, or `None` for any amount.
    fn size(&self) -> Option<usize> {
        Some(1)
    }

    /// Where the rules are written, such as a file and a line, for messages about them. Rules that
    /// have one should name it, and the position, in their own errors.
    fn origin(&self) -> Option<&str> {
        None
    }

    /// The name of `number`, if it only stands for something else, such as a string. Positions and
    /// messages then show the name, and no guessed law is applied to the number.
    fn name_of_number(&self, _number: u64) -> Option<String> {
        None
    }

    /// A hint: whether play can never return to a position. Equal parts then cancel, and nothing is
    /// spent on looking for a cycle. If one is met all the same, that is an error.
    fn is_acyclic(&self) -> bool {
        false
    }

    /// A hint: one position to search in place of all that play just as `position` does, such as its
    /// mirror images. `None` leaves it as it is.
    ///
    /// The solver checks a hint on small positions, and trusts it on the rest. It still lists moves
    /// as [`Rules::moves`] gives them, and may ask for a hint while that is running.
    ///
    /// # Errors
    ///
    /// Any error ends the question.
    fn canonical(&self, _position: &[u64]) -> Result<Option<Vec<u64>>> {
        Ok(None)
    }

    /// A hint: positions whose sum plays just as `position` does, such as the regions of a board.
    /// Those with no move may be left out. `None` leaves it whole.
    ///
    /// # Errors
    ///
    /// Any error ends the question.
    fn components(&self, _position: &[u64]) -> Result<Option<Vec<Vec<u64>>>> {
        Ok(None)
    }
}

trait Sink {
    fn record(&mut self, parts: &[&[u64]]) -> Result<()>;

    /// Whether a budget has taken `steps` at once.
    fn pay_now(&mut self, steps: u64) -> Result<bool>;
}

/// Where [`Rules::moves`] records moves.
pub struct Moves<'a> {
    sink: &'a mut dyn Sink,
    pub(crate) allowance: &'a mut Allowance,
}

/// For rules that may work long between two moves.
impl Payer for Moves<'_> {
    fn pay(&mut self, steps: u64) -> Result<()> {
        if self.sink.pay_now(steps)? {
            return Ok(());
        }
        let Allowance { steps: allowed, spent, .. } = self.spend(steps).allowance;
        match *spent > allowed.unwrap_or(u64::MAX).min(Purse::default().0) {
            true => Err(Error::of(
                ErrorKind::TimeLimit,
                message!("one call of the rule takes too long"),
            )
            .without_remedies()),
            false => Ok(()),
        }
    }
}

impl Moves<'_> {
    /// Records a move to one position.
    ///
    /// # Errors
    ///
    /// When the solver wants no more moves.
    #[inline]
    pub fn to(&mut self, position: &[u64]) -> Result<()> {
        self.sink.record(&[position])
    }

    /// Records a move that leaves a sum of positions, in any order. No parts leave nothing.
    ///
    /// # Errors
    ///
    /// When the solver wants no more moves.
    #[inline]
    pub fn split(&mut self, parts: &[&[u64]]) -> Result<()> {
        self.sink.record(parts)
    }

    /// Pays for work of the rules that is more than a move usually takes.
    pub(crate) fn spend(&mut self, steps: u64) -> &mut Self {
        self.allowance.spent += steps;
        self
    }

    /// Shows `visit` the parts left by each move of other `rules` from `position`, at the cost of these.
    pub(crate) fn through(
        &mut self,
        rules: &dyn Rules,
        position: &[u64],
        mut visit: impl FnMut(&[&[u64]], &mut Moves) -> Result<()>,
    ) -> Result<()> {
        let (sink, allowance) = (&mut *self.sink, &mut *self.allowance);
        let pay: Pay<&mut dyn Sink> = |sink, steps| sink.pay_now(steps);
        list(rules, position, allowance, (&mut { sink }, pay), |parts, sink| {
            visit(parts, &mut Moves { sink: &mut **sink, allowance: &mut { Allowance::ANY } })
                .map(ControlFlow::Continue)
        })
    }

    /// Records a move to one heap, which is dropped if it is empty.
    pub(crate) fn leave_heap(&mut self, heap: u64) -> Result<()> {
        if heap == 0 { self.split(&[]) } else { self.to(&[heap]) }
    }
}

/// Shows `visit` the parts left by each move from `position`, until it breaks. It spends what the
/// rules say that they cost.
pub(crate) fn each_move(
    rules: &dyn Rules,
    position: &[u64],
    budget: &mut Budget,
    visit: impl FnMut(&[&[u64]], &mut Budget) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut allowance = budget.allowance();
    let listed = list(
        rules,
        position,
        &mut allowance,
        (budget, |budget, steps| budget.spend(steps).map(|()| true)),
        visit,
    );
    budget.settle(allowance, listed)
}

/// [`each_move`], for a caller that pays later.
pub(crate) fn each_move_within(
    rules: &dyn Rules,
    position: &[u64],
    allowance: &mut Allowance,
    mut visit: impl FnMut(&[&[u64]]) -> Result<ControlFlow<()>>,
) -> Result<()> {
    list(rules, position, allowance, (&mut (), |(), _| Ok(false)), |parts, ()| visit(parts))
}

type Pay<C> = fn(&mut C, u64) -> Result<bool>;

struct Visitor<'a, C, V> {
    position: &'a [u64],
    size: Option<usize>,
    context: &'a mut C,
    pay: Pay<C>,
    visit: V,
    /// Kept here too, so that rules which drop an error cannot pass off a cut list as whole.
    ended: Option<Result<()>>,
}

impl<C, V: FnMut(&[&[u64]], &mut C) -> Result<ControlFlow<()>>> Sink for Visitor<'_, C, V> {
    fn record(&mut self, parts: &[&[u64]]) -> Result<()> {
        if self.ended.is_none() {
            let visited =
                match self.size.and_then(|size| parts.iter().find(|part| part.len() != size)) {
                    Some(misfit) => Err(wrong_size(self.position, misfit)),
                    None => (self.visit)(parts, self.context),
                };
            match visited {
                Ok(ControlFlow::Continue(())) => return Ok(()),
                other => self.ended = Some(other.map(drop)),
            }
        }
        Err(Error::of(ErrorKind::Interrupted, message!("no more moves are wanted")))
    }

    fn pay_now(&mut self, steps: u64) -> Result<bool> {
        (self.pay)(self.context, steps)
    }
}

fn list<C>(
    rules: &dyn Rules,
    position: &[u64],
    allowance: &mut Allowance,
    (context, pay): (&mut C, Pay<C>),
    visit: impl FnMut(&[&[u64]], &mut C) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut sink = Visitor { position, size: rules.size(), context, pay, visit, ended: None };
    let listed = rules.moves(position, &mut Moves { sink: &mut sink, allowance });
    sink.ended.unwrap_or_else(|| listed.map_err(|error| error.located(rules.origin().is_some())))
}

#[cold]
fn wrong_size(position: &[u64], part: &[u64]) -> Error {
    let size = position.len();
    Error::input(message!(
        "the rules move from [{position}] to [{part}], but a position has {size} number(s)",
        position = itertools::join(position, ", "),
        part = itertools::join(part, ", "),
        size
    ))
}

pub(crate) fn has_move(rules: &dyn Rules, position: &[u64]) -> Result<bool> {
    let mut found = false;
    each_move_within(rules, position, &mut { Allowance::ANY }, |_| {
        found = true;
        Ok(ControlFlow::Break(()))
    })?;
    Ok(found)
}
