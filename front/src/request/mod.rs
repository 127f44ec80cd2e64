//! The commands, one a file: what each asks, how it is answered, and how the answer is written.
//!
//! A request is the options of a command, and the fields of a question from the page. An answer is
//! that command's JSON, where every number that can be large is a decimal string. Fields may be
//! added to it, but none may go or change its meaning.

mod guess;
mod list;
mod numbers;
mod period;
mod prove;
mod quotient;
mod solve;
mod subject;
mod table;
mod tally;
mod value;

use std::io::{self, Write};

use serde::Serialize;
use sprague::internal::Message;
use sprague::{Error, Play, Solver};

use crate::show::Style;
pub use guess::{Guess, GuessAnswer};
pub use list::List;
pub use numbers::{Decimal, Number};
pub use period::{Period, PeriodAnswer, PeriodFigures};
pub use prove::{Language, Prove, ProveAnswer};
pub use quotient::{Quotient, QuotientAnswer, QuotientOfPosition};
pub use solve::{Solve, SolveAnswer};
pub use subject::{NamedGame, saving};
pub use table::Table;
pub use tally::{Tally, TallyAnswer};
pub use value::{Value, ValueAnswer};

pub trait Request {
    /// What it is about: a position, or a [`NamedGame`].
    type Subject;
    type Answer: Answer;

    /// It is one request to the limits of `solver`.
    fn answer(&self, subject: &Self::Subject, solver: &mut Solver) -> Result<Self::Answer, Error>;

    /// Whether the user has asked for the work by its length, which lifts the default limits.
    fn has_length(&self) -> bool {
        false
    }

    /// Whether it needs a solver that [trusts guesses](Solver::trusting_guesses).
    fn trusts_guess(&self) -> bool {
        false
    }
}

pub trait Answer: Serialize {
    /// In English.
    fn write(&self, voice: Voice, out: &mut dyn Write) -> io::Result<()>;

    /// The guessed laws that it rests on.
    fn laws(&self) -> &[Message] {
        &[]
    }
}

/// What differs from front to front in an answer's text.
#[derive(Clone, Copy)]
pub struct Voice {
    pub style: Style,
    /// A limit that was reached, and what would help.
    pub limit: fn(&Error) -> String,
    /// How the user gives `max_moves`.
    pub max_moves: &'static str,
}

pub fn play(misere: bool) -> Play {
    if misere { Play::Misere } else { Play::Normal }
}

fn is_false(flag: &bool) -> bool {
    !flag
}
