//! A solution and its explanation, ready to be drawn.

use serde::Serialize;
use sprague::{Error, Method, Natural, Value};
use sprague_front::explanation::{self, Effect, Verdict};
use sprague_front::failure::Result;
use sprague_front::request::{Answer, Request, Solve};
use sprague_front::show::abridge;
use ts_rs::TS;

use crate::json;
use crate::moves::MoveText;
use crate::problem::{Sentence, sentences};
use crate::question::Work;

/// Long numbers are cut short, except in `json`, which is what `solve --json` prints.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Solved {
    json: String,
    outcome: Outcome,
    value: Known,
    count: Known,
    has_more_moves: bool,
    /// Why a winning move is not listed.
    unlisted: Option<Vec<Sentence>>,
    moves: Vec<MoveText>,
    drawing_moves: Vec<MoveText>,
    laws: Vec<Sentence>,
    is_cut: bool,
    explanation: Option<Explanation>,
}

#[derive(Serialize, TS)]
#[ts(type = "'first' | 'second' | 'draw'")]
pub(crate) struct Outcome(&'static str);

#[derive(Serialize, TS)]
#[serde(tag = "is", rename_all = "lowercase")]
pub(crate) enum Known {
    Given { text: String },
    Infinite,
    None,
    Beyond,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Explanation {
    #[ts(type = "'normal' | 'tame' | 'quotient' | 'search' | 'law'")]
    method: &'static str,
    rows: Vec<Row>,
    left_out: usize,
    xor: Option<Binary>,
    elements: Option<Elements>,
    /// The place value of each column from the left, as an exponent.
    places: Vec<usize>,
    has_more_places: bool,
    deciding: Option<usize>,
    verdict: Verdict,
    /// For each of the first winning moves.
    reasons: Vec<Reason>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Row {
    index: usize,
    name: String,
    value: Option<Binary>,
    is_infinite: bool,
    remark: Option<Sentence>,
    element: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Binary {
    text: String,
    bits: String,
}

/// A position in its misère quotient.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Elements {
    order: usize,
    losing: Vec<String>,
    product: String,
    /// For each of the first winning moves: the element that it leaves, and the product then.
    after: Vec<(String, String)>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Reason {
    effect: Effect,
    after: Option<Binary>,
    xor_after: Option<Binary>,
}

pub(crate) fn solve(request: Solve, work: &mut Work) -> Result<Solved> {
    let answer =
        request.answer(&work.position(request.misere)?, work.solver(request.trusts_guess()))?;
    let solution = &answer.solution;
    let listed = Natural::from(solution.moves.len() as u64);
    Ok(Solved {
        json: json(&answer.json(None)),
        outcome: solution.outcome.into(),
        value: Known::value(&solution.value),
        count: Known::of(&solution.count),
        has_more_moves: solution.unlisted.is_none()
            && solution.count.as_ref().is_ok_and(|count| *count > listed),
        unlisted: solution.unlisted.as_ref().map(|why| sentences(sprague::internal::messages(why))),
        moves: solution.moves.iter().map(MoveText::from).collect(),
        drawing_moves: solution.drawing_moves.iter().map(MoveText::from).collect(),
        laws: sentences(answer.laws()),
        is_cut: solution.cut,
        explanation: answer.explanation.as_ref().map(Explanation::from),
    })
}

impl From<sprague::Outcome> for Outcome {
    fn from(outcome: sprague::Outcome) -> Self {
        Self(outcome.as_str())
    }
}

impl Known {
    pub(crate) fn value(value: &std::result::Result<Value, Error>) -> Self {
        if matches!(value, Ok(Value::Infinite)) { Self::Infinite } else { Self::of(value) }
    }

    fn of(part: &std::result::Result<impl ToString, Error>) -> Self {
        match part {
            Ok(given) => Self::Given { text: abridge(given.to_string(), 400) },
            Err(error) if error.is_limit() => Self::Beyond,
            Err(_) => Self::None,
        }
    }
}

impl From<&explanation::Explanation> for Explanation {
    fn from(why: &explanation::Explanation) -> Self {
        let columns = &why.columns;
        let binary = |value: &Natural| Binary {
            text: abridge(value, 21),
            bits: columns.digits(value).map(|(is_one, _)| if is_one { '1' } else { '0' }).collect(),
        };
        let rows = why.rows.iter().map(|row| Row {
            index: row.index,
            name: abridge(&row.name, 32),
            value: row.finite().map(binary),
            is_infinite: row.value == Some(Value::Infinite),
            remark: row.remark.as_ref().map(Sentence::from),
            element: why.element(row).map(str::to_owned),
        });
        let reasons = why.reasons.iter().map(|reason| Reason {
            effect: reason.effect,
            after: reason.after.as_ref().map(binary),
            xor_after: reason.xor_after.as_ref().map(binary),
        });
        Self {
            method: match why.method {
                Method::Normal => "normal",
                Method::Tame => "tame",
                Method::Quotient => "quotient",
                Method::Law => "law",
                _ => "search",
            },
            rows: rows.collect(),
            left_out: why.left_out,
            xor: why.xor.as_ref().map(binary),
            elements: why.elements.clone().map(|all| Elements {
                order: all.order,
                losing: all.losing,
                product: all.product,
                after: all.after,
            }),
            places: columns.places.clone().rev().collect(),
            has_more_places: columns.is_cut_above || columns.places.start > 0,
            deciding: columns.deciding,
            verdict: why.verdict,
            reasons: reasons.collect(),
        }
    }
}
