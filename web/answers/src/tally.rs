//! A tally, and a picture of the positions that it counts.

use serde::Serialize;
use sprague::internal;
use sprague_front::failure::Result;
use sprague_front::request::{Answer, NamedGame, Request, Tally, TallyAnswer, play};
use ts_rs::TS;

use crate::problem::{Sentence, sentences};
use crate::question::{Work, check_numbers};
use crate::table::tabled_game;

/// For positions of one, two and three numbers.
const DRAWN_SIDES: [u64; 3] = [400, 64, 16];

#[derive(Serialize, TS)]
pub(crate) struct Tallied {
    #[serde(flatten)]
    answer: TallyAnswer,
    /// The guessed laws that it rests on.
    laws: Vec<Sentence>,
}

/// The lost positions at the start of a tally's range.
#[derive(Serialize, TS)]
pub(crate) struct Lost {
    names: Vec<String>,
    /// The least number, and how many from there are drawn.
    from: String,
    side: u64,
    /// Each number is counted from the least.
    positions: Vec<Vec<u64>>,
}

fn subject_of(request: &mut Tally, work: &mut Work) -> Result<NamedGame> {
    check_numbers(&[
        ("heaps", Some(&request.heaps)),
        ("from", Some(&request.from)),
        ("to", Some(&request.to)),
        ("modulus", request.modulus.as_ref()),
    ])?;
    tabled_game(work, &mut request.from, &mut request.to)
}

pub(crate) fn tally(mut request: Tally, work: &mut Work) -> Result<Tallied> {
    let subject = subject_of(&mut request, work)?;
    let answer = request.answer(&subject, work.solver(false))?;
    Ok(Tallied { laws: sentences(answer.laws()), answer })
}

/// `None` unless a position has one, two or three numbers.
pub(crate) fn lost(mut request: Tally, work: &mut Work) -> Result<Option<Lost>> {
    let subject = subject_of(&mut request, work)?;
    let (tuples, from) = (request.tuples()?, request.from.get()?);
    let names = internal::tally_names(&subject.game, &tuples);
    let Some(&most) = names.len().checked_sub(1).and_then(|at| DRAWN_SIDES.get(at)) else {
        return Ok(None);
    };
    subject.with_table(play(request.misere), work.solver(false), |table| {
        let positions = internal::lost_tuples(table, &tuples, most)?;
        let side = (request.to.get()? - &from + 1).to_u64().map_or(most, |side| side.min(most));
        Ok(Some(Lost { names, from: from.to_string(), side, positions }))
    })
}
