//! What stands in the way of a proof.

use std::ops::Range;

use crate::error::Error;
use crate::language::{Expression, List};
use crate::message;
use crate::message::Message;
use crate::text::abridged;

pub(crate) type Found<T> = Result<T, Obstacle>;

#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    /// No automaton can follow the expression at this place in the text.
    Outside(Option<Range<usize>>),
    /// Nor this list.
    List(List),
    /// Nor a comprehension whose length varies.
    Comprehension,
    /// A rule that splits needs a law of its values, and a way to add them.
    Splits,
    /// In misère play, a rule that splits has no such law.
    MisereSplits,
    /// It is an error at some position.
    Undefined(Option<Range<usize>>),
    /// No measure is known that each move lowers.
    Endless,
    /// A limit, or an error of the rule.
    Error(Error),
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Obstacle {
    /// With the place of `expression`, unless it has one.
    pub(super) fn at(self, expression: &Expression) -> Self {
        let span = Some(expression.span()).filter(|span| !span.is_empty());
        match self {
            Self::Outside(None) => Self::Outside(span),
            Self::Undefined(None) => Self::Undefined(span),
            placed => placed,
        }
    }

    /// For work on automata that are known to be within the logic.
    pub(crate) fn into_error(self) -> Error {
        match self {
            Self::Error(error) => error,
            other => Error::too_large(other.reason("")),
        }
    }

    /// `text` is what its place is in.
    pub(crate) fn reason(&self, text: &str) -> Message {
        let quoted = |span: &Option<Range<usize>>| {
            abridged(span.clone().and_then(|span| text.get(span)).unwrap_or(text))
        };
        match self {
            Self::Outside(span) => {
                message!("`{text}` is outside the logic of the prover", text = quoted(span))
            }
            Self::List(list) => {
                let text = format!("{list:?}").to_lowercase();
                message!("`{text}` is outside the logic of the prover", text)
            }
            Self::Comprehension => {
                message!(
                    "a `split` into a varying list of parts is outside the logic of the prover"
                )
            }
            Self::Splits => {
                message!("the rule splits, and no law of its values was found that can be added up")
            }
            Self::MisereSplits => {
                message!(
                    "the rule splits, and in misère play no law of one part tells who wins a sum"
                )
            }
            Self::Undefined(span) => {
                message!("`{text}` is an error at some positions", text = quoted(span))
            }
            Self::Endless => {
                message!("no measure was found that each move lowers, so play may never end")
            }
            Self::Error(error) => error.cause().clone(),
        }
    }
}
