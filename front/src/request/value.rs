use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sprague::internal::Message;
use sprague::{Error, Position, Solver};

use super::{Answer, Decimal, Request, Voice, is_false};

const EXAMPLES: &str = "\
Examples:
  sprague value cram 5x7
  sprague value 'kayles 10^18 + queens 8x8' --json
  geng -c 7 | sprague value node-kayles:- --graph-format graph6";

/// Print the Grundy value of a position, and nothing else
#[derive(clap::Args, Deserialize)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Value {
    /// Where an exact answer is out of reach, answer from a guessed law, and mark it
    #[arg(long)]
    pub trust_guess: bool,
}

#[derive(Serialize)]
pub struct ValueAnswer {
    /// `null` if it is infinite.
    pub value: Option<Decimal>,
    #[serde(skip_serializing_if = "is_false")]
    guessed: bool,
    #[serde(skip)]
    laws: Vec<Message>,
}

impl Request for Value {
    type Subject = Position;
    type Answer = ValueAnswer;

    fn answer(&self, position: &Position, solver: &mut Solver) -> Result<ValueAnswer, Error> {
        let value = solver.value(position)?.finite().cloned().map(Decimal);
        Ok(ValueAnswer {
            value,
            guessed: solver.guessed(),
            laws: sprague::internal::guessed_laws(solver),
        })
    }

    fn trusts_guess(&self) -> bool {
        self.trust_guess
    }
}

impl Answer for ValueAnswer {
    fn write(&self, _: Voice, out: &mut dyn Write) -> io::Result<()> {
        match &self.value {
            Some(value) => writeln!(out, "{value}"),
            None => writeln!(out, "{}", sprague::Value::Infinite),
        }
    }

    fn laws(&self) -> &[Message] {
        &self.laws
    }
}
