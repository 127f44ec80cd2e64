//! What every question has, and what answers it.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use sprague::internal::{self, Message};
use sprague::{Limits, Position, Solver};
use sprague_front::failure::{Failure, Result};
use sprague_front::request::{NamedGame, Number, play};
use sprague_front::text::fold_notation;
use ts_rs::TS;

use crate::{IS_FULL, Session, host};

/// Browsers end a tab that takes much more, above all on a phone.
pub(crate) const MEMORY: u64 = 512 << 20;

/// The source of a mistake in the subject of a question.
pub(crate) const SUBJECT: &str = "subject";

/// The page then asks again, of the full module.
pub(crate) fn needs_full() -> Failure {
    Failure::input(Message::foreign("needs the full module"))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question<'a> {
    pub(crate) ask: String,
    /// A position or a game, or for judge input the template of a position.
    pub(crate) subject: String,
    #[serde(borrow)]
    pub(crate) request: &'a RawValue,
    pub(crate) settings: Settings,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Settings {
    seconds: Option<f64>,
    steps: Option<u64>,
    /// The text of the user's files, where the subject names them.
    pub(crate) rule: Option<String>,
    pub(crate) rules: Option<String>,
    pub(crate) graph: Option<String>,
    /// As JSON.
    pub(crate) graph_options: Option<String>,
}

impl Settings {
    pub(crate) fn limits(&self) -> Limits {
        let limits = observed(Limits::default().with_memory(MEMORY), || {});
        let time = self.seconds.and_then(|time| Duration::try_from_secs_f64(time).ok());
        self.steps
            .into_iter()
            .fold(time.into_iter().fold(limits, Limits::with_time), Limits::with_steps)
    }
}

/// `limits` under which long work reports its progress, and does something `more` each time.
pub(crate) fn observed(limits: Limits, more: impl Fn() + Send + Sync + 'static) -> Limits {
    limits.with_observer(move |progress| {
        host::progress(progress.done as f64, progress.total.map(|total| total as f64));
        more();
        ControlFlow::Continue(())
    })
}

/// Refuses the first mistake among the numbers of a request, each with the name of its field.
pub(crate) fn check_numbers(numbers: &[(&str, Option<&Number>)]) -> Result<()> {
    numbers.iter().try_for_each(|(field, number)| match number.map(Number::get) {
        Some(Err(error)) => Err(Failure::from(error).in_source(field)),
        _ => Ok(()),
    })
}

/// A field that is missing, unknown or of the wrong kind is an error.
pub(crate) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        Failure::input(sprague::message!("the question is malformed: {error}", error))
    })
}

/// The work on one question.
pub(crate) struct Work<'a> {
    pub(crate) session: &'a mut Session,
    pub(crate) subject: String,
    pub(crate) limits: Limits,
    pub(crate) input: Vec<u8>,
}

impl Work<'_> {
    pub(crate) fn position(&mut self, misere: bool) -> Result<Position> {
        let position = self
            .session
            .loader
            .position(&fold_notation(&self.subject), SUBJECT)?
            .with_play(play(misere));
        match !IS_FULL && internal::may_need_proof(&position) {
            true => Err(needs_full()),
            false => Ok(position),
        }
    }

    pub(crate) fn game(&mut self) -> Result<NamedGame> {
        let game = self.session.loader.game(&fold_notation(&self.subject), SUBJECT)?;
        Ok(NamedGame::new(game.name(), game.clone()))
    }

    pub(crate) fn solver(&mut self, trusts_guess: bool) -> &mut Solver {
        let solver = match trusts_guess && IS_FULL {
            true => self.session.trusting.get_or_insert_with(|| Solver::new().trusting_guesses()),
            false => &mut self.session.exact,
        };
        solver.set_limits(self.limits.clone());
        solver
    }
}
