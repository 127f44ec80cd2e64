//! How a search speaks of a game's positions in its messages.

use std::sync::Arc;

use crate::error::Error;
use crate::rules::Rules;
use crate::text::abridged;

type Write = dyn Fn(&[u64]) -> String + Send + Sync;

#[derive(Clone)]
pub(crate) struct Naming {
    origin: Option<String>,
    write: Arc<Write>,
}

impl Naming {
    pub(crate) fn new(
        rules: &dyn Rules,
        write: impl Fn(&[u64]) -> String + Send + Sync + 'static,
    ) -> Self {
        Self { origin: rules.origin().map(str::to_owned), write: Arc::new(write) }
    }

    /// The start of a message.
    pub(super) fn origin(&self) -> String {
        self.origin.as_ref().map_or(String::new(), |origin| format!("{origin}: "))
    }

    pub(super) fn show(&self, position: &[u64]) -> String {
        format!("({})", abridged((self.write)(position)))
    }

    /// Says in a limit which position was being expanded, `depth` moves from the one in question.
    pub(super) fn blame(&self, error: Error, position: &[u64], depth: usize) -> Error {
        let doubt = match depth {
            0 => String::new(),
            1..=100_000 => format!(", {depth} moves deep"),
            _ => format!(", {depth} moves deep; play is very long, or has no end"),
        };
        let context =
            || format!("{}expanding position {}{doubt}", self.origin(), self.show(position));
        error.in_position(context).located(self.origin.is_some())
    }
}
