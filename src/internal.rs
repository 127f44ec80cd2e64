//! All that this project's own fronts need beyond the API. It may change in any release.

use std::ops::RangeInclusive;
use std::time::Duration;

pub use crate::analysis::{has_table, needs_position};
use crate::error::Result;
use crate::games::Proofs;
pub use crate::games::{Build, GraphGame, Links, Picture};
pub use crate::language::{Calculation, InText};
pub use crate::laws::{Drawing, Edge};
pub use crate::message::{Filling, Message};
pub use crate::names::Names;
use crate::schedule::shares;
pub use crate::schedule::{Allowance, anonymous_bytes};
pub use crate::solver::Elements;
pub use crate::text::cut_middle;
use crate::{
    Component, Entry, Error, ErrorKind, Game, GameInfo, Guess, Limits, Move, Moves, Natural,
    Period, Play, Position, Proof, Remedy, Solver, Table, Tally, Tuples, Value, Verdict,
};

/// An error whose words are data: the `last` of its [`messages`], and those `before` it.
pub fn error(kind: ErrorKind, before: &[Message], last: Message) -> Error {
    before.iter().rev().cloned().fold(Error::of(kind, last), Error::after)
}

/// `error`, with just these remedies.
pub fn with_remedies(error: Error, remedies: &[Remedy]) -> Error {
    remedies.iter().copied().fold(error.without_remedies(), Error::with_remedy)
}

/// What was being done, from the outside in, and last what went wrong.
pub fn messages(error: &Error) -> &[Message] {
    error.messages()
}

/// What the present call of the rules may take. They add to it what they have taken.
pub fn allowance<'a>(moves: &'a mut Moves) -> &'a mut Allowance {
    moves.allowance
}

/// [`Solver::request`], for one that has already taken `used`, as to load a file.
pub fn request_after<T>(
    solver: &mut Solver,
    used: Duration,
    work: impl FnOnce(&mut Solver) -> T,
) -> T {
    solver.request_after(used, work)
}

/// Gives `work` the share of a request that is for weighing the moves of a lost position.
pub fn within_weighing<T>(solver: &mut Solver, work: impl FnOnce(&mut Solver) -> T) -> T {
    solver.within_share(shares::WEIGHING, work)
}

/// The value of each of `parts`, or the limit that keeps it out of reach.
pub fn values<'a>(
    solver: &mut Solver,
    parts: impl Iterator<Item = Component<'a>>,
) -> Result<Vec<Result<Value>>> {
    solver.values(&Position::sum(parts))
}

/// A winning move, whichever is found soonest.
pub fn any_winning_move(solver: &mut Solver, position: &Position) -> Result<Option<Move>> {
    solver.any_winning_move(position)
}

/// [`Solver::remark`], as data.
pub fn remark(solver: &mut Solver, component: Component) -> Option<Message> {
    solver.remark_as_message(component)
}

/// The elements of `position` and of some of its `moves`, if an earlier question has left a quotient
/// that covers it.
pub fn elements(solver: &mut Solver, position: &Position, moves: &[Move]) -> Option<Elements> {
    solver.elements(position, moves)
}

/// [`Table::entries`] in the order of the OEIS, which reads a grid by its whole antidiagonals.
pub fn entries_as_sequence(
    table: &mut Table,
    range: RangeInclusive<Natural>,
) -> Result<Box<dyn Iterator<Item = Result<Entry>> + '_>> {
    table.entries_as_sequence(range)
}

/// The lost ones among `tuples` whose numbers are among the first `side` of its range, each less the start of that.
pub fn lost_tuples(table: &mut Table, tuples: &Tuples, side: u64) -> Result<Vec<Vec<u64>>> {
    table.lost_tuples(tuples, side)
}

/// Those of the numbers of each of `tuples`, as far as there are letters.
pub fn tally_names(game: &Game, tuples: &Tuples) -> Vec<String> {
    tuples.vocabulary(game).names
}

/// The game of the heaps, if the components of `game` are runs of them.
pub fn runs_of(game: &Game) -> Option<&Game> {
    game.facts.runs_of.as_ref()
}

/// The limit that ended the last [`Table::prove_period`] early, if one did.
pub fn period_stopped(table: &Table) -> Option<&Error> {
    table.stopped.as_ref()
}

/// The period, if a small share of the request proves one.
pub fn early_period(table: &mut Table) -> Result<Option<Period>> {
    table.early_period()
}

/// A proved law of the positions of the game's table, if a small share of the request finds one.
pub fn proof_after_guess(solver: &mut Solver, game: &Game) -> Result<Option<Proof>> {
    if game.stated_rule().is_none_or(|rule| rule.size() != game.table_width()) {
        return Ok(None);
    }
    match solver
        .within_share(shares::PROOF_OF_GUESS, |solver| solver.prove(game, Play::Normal, None))
    {
        // The guess has passed over positions where the rule fails.
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        proof => Ok(Some(proof?).filter(|proof| proof.verdict() == Verdict::Proved)),
    }
}

/// Whether the law is that the values have just this `period`.
pub fn has_period(guess: &Guess, period: &Period) -> bool {
    guess.period().is_some_and(|own| {
        [period.preperiod(), period.period(), period.saltus()]
            .iter()
            .zip(own)
            .all(|(a, b)| **a == b)
    })
}

/// A guess, if the game can have one and the request has room for it.
pub fn guess_after_proof(solver: &mut Solver, game: &Game, play: Play) -> Result<Option<Guess>> {
    if play == Play::Misere || game.table_width() > 2 {
        return Ok(None);
    }
    match solver.within_share(shares::LAW_TEST, |solver| {
        solver.with_table(game, play, |table| table.guess(None))
    })? {
        Err(error) if error.is_limit() => Ok(None),
        guess => guess.map(Some),
    }
}

/// The lines of [`Guess::law`], as data.
pub fn lines_of_law(guess: &Guess) -> Option<Vec<Message>> {
    guess.lines()
}

/// [`Solver::guessed_laws`], as data.
pub fn guessed_laws(solver: &Solver) -> Vec<Message> {
    solver.laws_used()
}

/// [`Tally::guessed_law`], as data.
pub fn law_of_tally(tally: &Tally) -> Option<&Message> {
    tally.law.as_ref()
}

/// [`Proof::description`], as data.
pub fn description(proof: &Proof) -> Option<Message> {
    Some(proof.proved()?.description())
}

/// [`Proof::reason`], as data.
pub fn reason(proof: &Proof) -> Option<&Message> {
    proof.reason_as_message()
}

/// The automaton of a proved law, if it has one with no more than `most` states.
pub fn drawing(proof: &Proof, most: usize) -> Option<Drawing> {
    let law = proof.proved()?;
    law.claim
        .as_ref()
        .filter(|claim| claim.automaton.states().len() <= most + 1)
        .and_then(|_| law.drawing())
}

/// A solver that never seeks a proof, and so links none of the prover.
pub fn solver_without_proofs() -> Solver {
    Solver::without_proofs(Limits::default())
}

/// Whether such a solver might refuse `position`, or be slow, where another would not.
pub fn may_need_proof(position: &Position) -> bool {
    position.components().any(|own| {
        let is_large = own.numbers().iter().any(|number| number.saturated() > 100);
        is_large
            && match own.game().facts.proofs {
                Proofs::Never => own.game().facts.runs_of.is_some(),
                Proofs::InMisere => position.play() == Play::Misere,
                Proofs::Always => position.play() == Play::Normal,
            }
    })
}

/// Whether the law is that the values repeat, and gain something each time.
pub fn has_saltus(guess: &Guess) -> bool {
    guess.has_saltus()
}

/// [`Natural::nim_product`], which `limits` can stop.
pub fn nim_product(a: &Natural, b: &Natural, limits: Limits) -> Result<Natural> {
    a.nim_product_within(b, limits)
}

/// On a board: what is left by the move at `cells`, each a row and a column from 0.
pub fn after_pointing(component: Component, cells: &[[u64; 2]]) -> Option<Position> {
    component.after_pointing(cells)
}

/// How the game is drawn and played.
pub fn picture(game: &Game) -> Picture {
    game.facts.picture
}

/// For a token on a graph: the least and the largest of the vertices that are numbers, if any are.
pub fn numbered_vertices(game: &Game) -> Option<[u64; 2]> {
    game.notation().table_ends()
}

/// For a game that is a finite code: each amount that may be taken, and how many heaps it may leave.
pub fn takes_of_code(game: &Game) -> Option<Vec<(u64, Vec<u32>)>> {
    let code = game.facts.finite_code()?;
    let takes = code.takes(code.digits.len() as u64);
    Some(
        takes
            .map(|(take, digit)| (take, (0..4).filter(|&heaps| digit.leaves(heaps)).collect()))
            .collect(),
    )
}

/// The games that are played on a graph file.
pub fn graph_games() -> &'static [GraphGame] {
    crate::games::ON_GRAPHS
}

/// [`GameInfo::rule`] in Chinese.
pub fn rule_in_chinese(info: &GameInfo) -> &'static str {
    info.rule_in_chinese
}
