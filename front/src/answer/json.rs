//! The JSON of each answer. Every number that can be large is a decimal string. Fields may be added,
//! but none may go or change its meaning.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use sprague::{
    Component, Guess, Move, Natural, Outcome, Periodicity, Shape, Solution, Tally, Value,
};

use super::text::NO_THEOREM;

#[derive(Serialize)]
pub struct SolutionJson<'a> {
    outcome: &'static str,
    value: Option<String>,
    count: Option<String>,
    moves: Vec<MoveJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unlisted: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing_moves: Option<Vec<MoveJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guessed: bool,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    component: usize,
    from: WordsJson<'a>,
    to: Vec<WordsJson<'a>>,
}

struct WordsJson<'a>(Component<'a>);

#[derive(Serialize)]
pub struct ValueJson {
    /// `null` if it is infinite.
    value: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guessed: bool,
}

#[derive(Serialize)]
pub struct PeriodJson<'a> {
    game: &'a str,
    proved: bool,
    #[serde(flatten)]
    figures: PeriodFigures,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PeriodFigures {
    Proved { preperiod: String, period: String, saltus: String },
    NotFound { searched: String },
    NoTheorem { searched: String, reason: &'static str },
}

#[derive(Serialize)]
pub struct GuessJson<'a> {
    game: &'a str,
    found: bool,
    kind: Option<&'static str>,
    law: Option<String>,
    fitted: String,
    checked: String,
    tested: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped: Option<&'a str>,
}

#[derive(Serialize)]
pub struct TallyJson {
    first: String,
    second: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guessed: bool,
}

impl<'a> SolutionJson<'a> {
    pub fn new(solution: &'a Solution, explanation: Option<String>) -> Self {
        let list = |moves: &'a [Move]| moves.iter().map(MoveJson::new).collect();
        let value = solution.value.as_ref().ok().and_then(|value| value.finite());
        Self {
            outcome: solution.outcome.as_str(),
            value: value.map(Natural::to_string),
            count: solution.count.as_ref().ok().map(Natural::to_string),
            moves: list(&solution.moves),
            unlisted: solution.unlisted.as_ref().map(ToString::to_string),
            drawing_moves: (solution.outcome == Outcome::Draw)
                .then(|| list(&solution.drawing_moves)),
            explanation,
            guessed: solution.guessed,
        }
    }
}

impl<'a> MoveJson<'a> {
    fn new(one: &'a Move) -> Self {
        Self {
            component: one.index() + 1,
            from: WordsJson(one.from()),
            to: one.to().map(WordsJson).collect(),
        }
    }
}

impl Serialize for WordsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !matches!(self.0.game().shape(), Shape::Places | Shape::Cells) {
            return serializer.collect_seq(self.0.words());
        }
        // There may be millions of places.
        let mut list = serializer.serialize_seq(None)?;
        for place in self.0.numbers() {
            match place.to_u64() {
                Some(small) => list.serialize_element(itoa::Buffer::new().format(small)),
                None => list.serialize_element(&place.to_string()),
            }?;
        }
        list.end()
    }
}

impl ValueJson {
    pub fn new(value: &Value, guessed: bool) -> Self {
        Self { value: value.finite().map(Natural::to_string), guessed }
    }
}

impl<'a> PeriodJson<'a> {
    pub fn new(game: &'a str, found: &Periodicity) -> Self {
        let figures = match found {
            Periodicity::Proved(found) => PeriodFigures::Proved {
                preperiod: found.preperiod().to_string(),
                period: found.period().to_string(),
                saltus: found.saltus().to_string(),
            },
            Periodicity::NotFound(last) => PeriodFigures::NotFound { searched: last.to_string() },
            Periodicity::NoTheorem(last) => {
                PeriodFigures::NoTheorem { searched: last.to_string(), reason: NO_THEOREM }
            }
        };
        Self { game, proved: matches!(found, Periodicity::Proved(_)), figures }
    }
}

impl<'a> GuessJson<'a> {
    pub fn new(game: &'a str, guess: &'a Guess) -> Self {
        let law = guess.law();
        Self {
            game,
            found: law.is_some(),
            kind: law.as_ref().map(|_| if guess.gives_values() { "values" } else { "winner" }),
            law,
            fitted: guess.fitted().to_string(),
            checked: guess.checked().to_string(),
            tested: guess.tested().to_string(),
            dropped: guess.dropped(),
        }
    }
}

impl TallyJson {
    pub fn new(Tally { first, second, guessed, .. }: &Tally) -> Self {
        Self { first: first.to_string(), second: second.to_string(), guessed: *guessed }
    }
}
