//! When a guessed law stands in for an exact method.

use super::Guess;
use crate::error::{Error, Remedy, Result};
use crate::message;
use crate::message::Message;
use crate::schedule::{Spends, Turn};

/// What a law makes of a question.
pub(crate) enum ByGuess<T> {
    Answers(T),
    /// With the reason, as from [`Guess::why_none`].
    CannotAnswer(Message),
}

impl Guess {
    /// Why there is no law to answer by.
    pub(crate) fn why_none(&self) -> Message {
        match &self.dropped {
            Some((why, _)) => dropped(why.clone()),
            None if self.law.is_some() => {
                message!("the guessed law tells only who wins, and without it")
            }
            None => message!(
                "no law was found to guess by in the table up to {last}, and without one",
                last = self.checked
            ),
        }
    }
}

pub(super) fn dropped(why: Message) -> Message {
    message!("the guessed law was dropped, as {why}; and without it"; why)
}

/// Gives `exact` so many `steps`, if any; then asks the law; and if that cannot answer, gives `exact`
/// all that is left.
pub(crate) fn exact_or_guessed<S: Spends, T>(
    spender: &mut S,
    steps: Option<u64>,
    exact: impl Fn(&mut S) -> Result<T>,
    by_law: impl FnOnce(&mut S) -> Result<ByGuess<T>>,
) -> Result<T> {
    match steps.map(|steps| spender.within(steps, &exact)) {
        Some(Ok(Turn::Done(answer))) => return Ok(answer),
        Some(Err(error)) if !spender.budget().outlasts(&error) => return Err(error),
        _ => {}
    }
    match by_law(spender)? {
        ByGuess::Answers(answer) => Ok(answer),
        ByGuess::CannotAnswer(why) => exact(spender).map_err(|error| without_law(error, why)),
    }
}

/// Adds to a limit why no law could stand in, and what would help.
pub(crate) fn without_law(error: Error, why: Message) -> Error {
    match error.is_limit() {
        true => error.guessable(false).while_doing(|| why).with_remedy(Remedy::LongerTable),
        false => error,
    }
}
