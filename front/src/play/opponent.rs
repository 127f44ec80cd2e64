use std::time::Duration;

use sprague::{Move, Outcome, Position, Solver};

use crate::failure::{Failure, Result};

/// How many moves the solver weighs when it cannot win.
const CANDIDATES: usize = 60;

pub fn can_move(position: &Position, solver: &mut Solver) -> Result<bool> {
    Ok(!solver.some_moves(position, 1)?.is_empty() || !solver.solve(position, 1)?.moves.is_empty())
}

/// A move that wins, or holds a draw, or else leaves the opponent the fewest ways to win. It weighs
/// losing moves for as long as `time_left` gives it any.
pub fn best_move(
    position: &Position,
    solver: &mut Solver,
    mut time_left: impl FnMut() -> Duration,
) -> Result<Move> {
    let good = match solver.outcome(position)? {
        Outcome::First => solver.any_winning_move(position)?,
        Outcome::Draw => solver.solve(position, 1)?.drawing_moves.into_iter().next(),
        Outcome::Second => None,
    };
    if let Some(good) = good {
        return Ok(good);
    }
    let each = (CANDIDATES / position.components().count().max(1)).max(1);
    let (candidates, limits) = (solver.some_moves(position, each)?, solver.limits().clone());
    let ways_to_win = |one: &Move| {
        let time = Some(time_left().min(limits.time())).filter(|time| !time.is_zero())?;
        solver.set_limits(limits.clone().with_time(time));
        solver.count(&position.after(one)).ok()?.to_u64()
    };
    let ways: Vec<_> = candidates.iter().map(ways_to_win).collect();
    solver.set_limits(limits);
    let fewest = candidates.into_iter().zip(ways).min_by_key(|&(_, ways)| ways.unwrap_or(u64::MAX));
    fewest.map(|(one, _)| one).ok_or_else(|| Failure::input("the solver found no move"))
}
