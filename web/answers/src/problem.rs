//! Failures and other sentences as data, for the page to put in its own words.

use serde::Serialize;
use sprague::Remedy;
use sprague::internal::{Filling, Message};
use sprague_front::failure::{Cause, Failure};
use ts_rs::TS;

use crate::IS_FULL;
use crate::question::SUBJECT;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Problem {
    #[ts(type = "'input' | 'limit'")]
    cause: &'static str,
    /// What was being done, from the outside in, and last what went wrong.
    messages: Vec<Sentence>,
    hints: Vec<Sentence>,
    shown: Option<Shown>,
    /// The field whose text is at fault.
    field: Option<Field>,
    #[ts(type = "('time' | 'steps' | 'guess')[]")]
    remedies: Vec<&'static str>,
    /// The ways to read the graph that might give an answer.
    settings: Option<Vec<GraphSetting>>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "FieldAtFault")]
pub(crate) enum Field {
    Subject,
    From,
    To,
    Value,
    Heaps,
    Modulus,
    Where,
    Sum,
    Law,
    Preamble,
    Case,
    Line,
    Words,
    Columns,
    Number,
}

impl Field {
    /// The one that the source of a place names, unless that is a file.
    fn of(source: &str) -> Option<Self> {
        Some(match source {
            SUBJECT | "--position" => Self::Subject,
            "from" => Self::From,
            "to" => Self::To,
            "value" => Self::Value,
            "heaps" => Self::Heaps,
            "modulus" => Self::Modulus,
            "where" => Self::Where,
            "sum" => Self::Sum,
            "law" => Self::Law,
            "--preamble" => Self::Preamble,
            "--case" => Self::Case,
            "line" => Self::Line,
            "words" => Self::Words,
            "columns" => Self::Columns,
            "number" => Self::Number,
            _ => return None,
        })
    }
}

/// The text at fault.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Shown {
    source: String,
    line: u64,
    column: u64,
    /// What comes before the place, the place, and what comes after it.
    parts: [String; 3],
}

/// One option with a value, as the address writes it.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct GraphSetting {
    #[ts(type = "'format' | 'header' | 'columns' | 'direction' | 'both_ways' | 'number'")]
    name: &'static str,
    value: String,
}

/// An English template, with what takes the place of each `{name}` in it.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Sentence {
    template: &'static str,
    values: Vec<(&'static str, Inserted)>,
}

#[derive(Serialize, TS)]
#[serde(untagged)]
enum Inserted {
    Text(String),
    Words(Sentence),
}

impl From<&Message> for Sentence {
    fn from(message: &Message) -> Self {
        let values = message.values().iter().map(|(name, value)| match value {
            Filling::Text(text) => (*name, Inserted::Text(text.clone())),
            Filling::Words(inner) => (*name, Inserted::Words(inner.into())),
        });
        Self { template: message.template(), values: values.collect() }
    }
}

pub(crate) fn sentences(messages: &[Message]) -> Vec<Sentence> {
    messages.iter().map(Sentence::from).collect()
}

impl From<&Failure> for Problem {
    fn from(failure: &Failure) -> Self {
        let remedies = failure.remedies().iter().filter_map(|remedy| match remedy {
            Remedy::MoreTime => Some("time"),
            Remedy::MoreSteps => Some("steps"),
            Remedy::Guess => Some("guess"),
            _ => None,
        });
        let settings = failure
            .settings()
            .iter()
            .map(|one| GraphSetting { name: one.name(), value: one.value() });
        let shown = failure.shown().and_then(|place| {
            let parts = place.excerpt.as_ref()?.parts().map(str::to_owned);
            Some(Shown {
                source: place.source.clone(),
                line: place.line,
                column: place.column,
                parts,
            })
        });
        // The page shows the place by itself.
        let place = failure.shown().map(Message::foreign);
        let messages = failure.messages().iter().filter(|&message| Some(message) != place.as_ref());
        Self {
            cause: if failure.cause() == Cause::Input { "input" } else { "limit" },
            messages: messages.map(Sentence::from).collect(),
            hints: sentences(failure.hints()),
            field: failure.shown().and_then(|place| Field::of(&place.source)),
            shown,
            remedies: remedies.collect(),
            settings: IS_FULL.then(|| settings.collect()),
        }
    }
}
