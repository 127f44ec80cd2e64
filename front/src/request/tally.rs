use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sprague::internal::Message;
use sprague::{Error, Natural, Solver, Tuples, Way, message};

use super::{Answer, NamedGame, Number, Request, Voice, is_false, play};
use crate::failure::{Cause, Failure};
use crate::text::fold;

const EXAMPLES: &str = "\
Examples:
  sprague tally 0.07 --from 1 --to 1e6
  sprague tally take:squares --heaps 3 --to 1e5 --sorted
  sprague tally kayles --heaps 1e18 --to 1e18 --mod 1e9+7
  sprague tally euclid --from 1 --to 1e16 --where 'a < b' --sum 'a + b' --explain";

/// Count the positions that each player wins, or add up a weight over them
#[derive(clap::Args, Deserialize)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Tally {
    /// How many components a position has
    #[arg(long, value_name = "K", default_value = "1")]
    pub heaps: Number,
    /// The largest number of a position
    #[arg(long, value_name = "B")]
    pub to: Number,
    /// The smallest number of a position
    #[arg(long, value_name = "A", default_value = "0")]
    pub from: Number,
    /// Count only the positions where CONDITION holds. Its names are the rule's, or else a, b, c, …
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    pub condition: Option<String>,
    /// Count each position for EXPRESSION, in place of 1
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    pub sum: Option<String>,
    /// Count only the positions whose numbers never decrease
    #[arg(long)]
    pub sorted: bool,
    /// Count modulo M
    #[arg(long = "mod", value_name = "M")]
    pub modulus: Option<Number>,
    /// The player who cannot move wins
    #[arg(long)]
    pub misere: bool,
    /// Say which way the totals were found
    #[arg(long)]
    pub explain: bool,
    /// Where an exact answer is out of reach, answer from a guessed law, and mark it
    #[arg(long)]
    pub trust_guess: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct TallyAnswer {
    first: String,
    second: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        feature = "ts",
        ts(
            optional,
            type = "'table' | 'period' | 'automaton' | 'floors' | 'sieve' | 'quotient' | 'guess'"
        )
    )]
    way: Option<&'static str>,
    #[serde(default, skip_serializing_if = "is_false")]
    guessed: bool,
    #[serde(skip)]
    explanation: Option<&'static str>,
    #[serde(skip)]
    law: Option<Message>,
}

/// Its name, and what it is in words.
fn described(way: Way) -> (&'static str, &'static str) {
    match way {
        Way::Period => ("period", "By a proved period of the values."),
        Way::Automaton => ("automaton", "By the automaton of a proved law."),
        Way::Floors => (
            "floors",
            "By sums of floors, as the lost positions lie between lines of golden slope.",
        ),
        Way::Sieve => {
            ("sieve", "By a sieve: each lost position marks the lines of moves that lead to it.")
        }
        Way::Quotient => ("quotient", "By products in the misère quotient."),
        Way::Guess => ("guess", "By a guessed law, which is not proved."),
        _ => ("table", "By a table of the game."),
    }
}

impl Tally {
    pub fn tuples(&self) -> Result<Tuples, Error> {
        let too_many = || {
            Failure::new(Cause::MemoryLimit, message!("the number of heaps must be below 2^64"))
                .into_error()
        };
        let heaps = self.heaps.get()?.to_u64().ok_or_else(too_many)?;
        let [condition, weight] = [&self.condition, &self.sum]
            .map(|own| Some(own.as_ref()?.chars().map(fold).collect::<String>()));
        let tuples = Tuples::new(heaps, self.from.get()?..=self.to.get()?);
        let tuples = Number::optional(&self.modulus)?.into_iter().fold(tuples, Tuples::modulo);
        let tuples = condition.as_deref().into_iter().fold(tuples, Tuples::only_where);
        let tuples = weight.as_deref().into_iter().fold(tuples, Tuples::weighted);
        let tuples = if self.sorted { tuples.sorted() } else { tuples };
        Ok(if self.trust_guess { tuples.trusting_guesses() } else { tuples })
    }
}

impl Request for Tally {
    type Subject = NamedGame;
    type Answer = TallyAnswer;

    fn answer(&self, subject: &NamedGame, solver: &mut Solver) -> Result<TallyAnswer, Error> {
        let tuples = self.tuples()?;
        let tally = subject.with_table(play(self.misere), solver, |table| table.tally(&tuples))?;
        let signed =
            |size: &Natural, is_negative| format!("{}{size}", if is_negative { "-" } else { "" });
        let (way, explanation) = self.explain.then(|| described(tally.way)).unzip();
        Ok(TallyAnswer {
            first: signed(&tally.first, tally.is_negative[0]),
            second: signed(&tally.second, tally.is_negative[1]),
            way,
            guessed: tally.guessed,
            explanation,
            law: sprague::internal::law_of_tally(&tally).cloned(),
        })
    }
}

impl Answer for TallyAnswer {
    fn write(&self, _: Voice, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "first  {}\nsecond {}", self.first, self.second)?;
        self.explanation.iter().try_for_each(|explanation| writeln!(out, "{explanation}"))
    }

    fn laws(&self) -> &[Message] {
        self.law.as_slice()
    }
}
