//! A game's period and its laws, with their sentences as data and an automaton to draw.

use serde::Serialize;
use sprague::internal::{Drawing, Edge};
use sprague_front::failure::Result;
use sprague_front::request::{
    Guess, GuessAnswer, Period, PeriodAnswer, Prove, ProveAnswer, Request,
};
use ts_rs::TS;

use crate::problem::{Sentence, sentences};
use crate::question::Work;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Proved {
    #[serde(flatten)]
    answer: ProveAnswer,
    /// The description of a proved law, or why none is proved.
    sentence: Option<Sentence>,
    /// Those of a guess, where none is proved.
    lines: Vec<Sentence>,
    automaton: Option<Automaton>,
}

#[derive(Serialize, TS)]
pub(crate) struct Automaton {
    accepting: Vec<bool>,
    /// From a state to a state, with the symbols.
    edges: Vec<(u32, u32, Vec<String>)>,
}

pub(crate) fn prove(request: Prove, work: &mut Work) -> Result<Proved> {
    let answer = request.answer(&work.game()?, work.solver(false))?;
    let automaton = answer.drawing().map(|Drawing { accepting, edges }| Automaton {
        accepting,
        edges: edges.into_iter().map(|Edge { from, to, symbols }| (from, to, symbols)).collect(),
    });
    let sentence = answer.sentence().as_ref().map(Sentence::from);
    Ok(Proved { sentence, lines: sentences(&answer.guess_lines), automaton, answer })
}

#[derive(Serialize, TS)]
pub(crate) struct Guessed {
    #[serde(flatten)]
    answer: GuessAnswer,
    /// Those of its law.
    lines: Vec<Sentence>,
}

pub(crate) fn guess(request: Guess, work: &mut Work) -> Result<Guessed> {
    let answer = request.answer(&work.game()?, work.solver(false))?;
    Ok(Guessed { lines: sentences(&answer.lines), answer })
}

pub(crate) fn period(request: Period, work: &mut Work) -> Result<PeriodAnswer> {
    Ok(request.answer(&work.game()?, work.solver(false))?)
}
