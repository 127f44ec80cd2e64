use std::io::{self, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sprague::internal::{self, Message};
use sprague::{Error, Play, Proof, Solver, message};

use super::{Answer, Decimal, NamedGame, Number, Request, Voice};
use crate::show::wrap;

const EXAMPLES: &str = "\
Examples:
  sprague guess examples/proper-divisor.lua
  sprague guess fibonacci-nim --to 400
  sprague solve examples/proper-divisor.lua 10^14 --trust-guess";

/// Look for a law in a game's table: of its values, or failing that, of who wins
#[derive(clap::Args, Deserialize)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Guess {
    /// The last heap of the table [default: what takes about a second and a half]
    #[arg(long, value_name = "N")]
    pub to: Option<Number>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct GuessAnswer {
    game: String,
    found: bool,
    /// Whether `law` has then been proved for every position.
    proved: bool,
    kind: Option<LawKind>,
    law: Option<String>,
    fitted: Decimal,
    checked: Decimal,
    tested: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped: Option<String>,
    /// Whether the values repeat, and gain something each time.
    #[serde(skip)]
    pub has_saltus: bool,
    /// Those of `law`.
    #[serde(skip)]
    pub lines: Vec<Message>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) enum LawKind {
    Values,
    Winner,
}

impl Request for Guess {
    type Subject = NamedGame;
    type Answer = GuessAnswer;

    fn answer(&self, subject: &NamedGame, solver: &mut Solver) -> Result<GuessAnswer, Error> {
        let to = Number::optional(&self.to)?.map(|to| to.to_u64().unwrap_or(u64::MAX));
        let (guess, proof) = solver.request(|solver| {
            let guess = subject.with_table(Play::Normal, solver, |table| table.guess(to))?;
            Ok::<_, Error>((guess, internal::proof_after_guess(solver, &subject.game)?))
        })?;
        let proved = proof.and_then(|proof| proved_law(&guess, &proof));
        let (lines, gives_values) = match &proved {
            Some((lines, gives_values)) => (Some(lines.clone()), *gives_values),
            None => (internal::lines_of_law(&guess), guess.gives_values()),
        };
        let law = lines.as_ref().map(|lines| lines.iter().join("\n"));
        let kind = if gives_values { LawKind::Values } else { LawKind::Winner };
        Ok(GuessAnswer {
            game: subject.name.clone(),
            found: law.is_some(),
            proved: proved.is_some(),
            kind: law.is_some().then_some(kind),
            law,
            fitted: guess.fitted().into(),
            checked: guess.checked().into(),
            tested: guess.tested().into(),
            dropped: guess.dropped().map(str::to_owned),
            has_saltus: internal::has_saltus(&guess),
            lines: lines.unwrap_or_default(),
        })
    }

    fn has_length(&self) -> bool {
        self.to.is_some()
    }
}

/// A law that says no less than `guess`, and whether it gives the values. Only a period can be told to be the guess
/// itself; any other law is put in the prover's words.
fn proved_law(guess: &sprague::Guess, proof: &Proof) -> Option<(Vec<Message>, bool)> {
    if proof.period().is_some_and(|period| internal::has_period(guess, &period)) {
        return Some((internal::lines_of_law(guess)?, true));
    } else if let Some(value) = proof.expression().filter(|_| proof.gives_values()) {
        let equation = format!("G({}) = {value}", proof.names().join(", "));
        return Some((vec![Message::foreign(equation)], true));
    } else if guess.gives_values() && !proof.gives_values() {
        return None;
    }
    if let Some(lost) = proof.lost().filter(|_| !guess.gives_values()) {
        return Some((vec![message!("the player to move loses exactly when {lost}", lost)], false));
    }
    let law = internal::description(proof)?;
    Some((vec![message!("{law}, which `prove` can emit"; law)], proof.gives_values()))
}

impl Answer for GuessAnswer {
    fn write(&self, voice: Voice, out: &mut dyn Write) -> io::Result<()> {
        let Self { fitted, checked, tested, .. } = self;
        let gives_values = self.kind == Some(LawKind::Values);
        if !gives_values {
            writeln!(out, "A law of the values: none found, up to {checked}.")?;
        }
        let Some(law) = &self.law else {
            writeln!(out, "A law of who wins: none found.")?;
            let mut dropped =
                self.dropped.iter().map(|why| format!("One law fits the table, but {why}."));
            return dropped.try_for_each(|text| writeln!(out, "{}", wrap(&text, 98, "")));
        };
        let heading = match (self.proved, gives_values) {
            (true, true) => "The law of the values:",
            (true, false) => "The law of who wins:",
            (false, true) => "A guess at the values:",
            (false, false) => "A guess at who wins:",
        };
        writeln!(out, "{}", voice.style.strong(heading))?;
        law.lines().try_for_each(|line| writeln!(out, "  {}", wrap(line, 90, "      ")))?;
        if self.proved {
            return writeln!(out, "It is proved for every position.");
        }
        writeln!(out, "Fitted up to {fitted}, it then held up to {checked}. It is not proved.")?;
        if tested.0 > checked.0 {
            writeln!(out, "Beyond that, it passed tests at scattered positions up to {tested}.")
        } else {
            writeln!(out, "It could not be tested beyond that.")
        }
    }
}
