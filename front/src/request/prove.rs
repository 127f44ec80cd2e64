use std::io::{self, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sprague::internal::{self, Drawing, Message};
use sprague::{Entry, Error, Format, Law, Outcome, Proof, Solver, Verdict, message};

use super::guess::LawKind;
use super::{Answer, Decimal, NamedGame, Request, Voice, play};
use crate::failure::input_error;
use crate::show::wrap;
use crate::text::fold;

const EXAMPLES: &str = "\
Examples:
  sprague prove --rule 'symmetric; a, b -> a - 2*i, b + i for i in 1..a // 2'
  sprague prove --rule 'n -> n - i for i in 1..n // 2' --lost 'n & (n + 1) == 0'
  sprague prove lasker --emit cpp";

/// An automaton with more states is not worth drawing.
const MOST_DRAWN: usize = 24;

/// Find the law of a game and prove it for every position, or check your own
#[derive(clap::Args, Deserialize)]
#[command(after_help = EXAMPLES)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Prove {
    /// Check that the player to move loses exactly where CONDITION holds
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    pub lost: Option<String>,
    /// Check that EXPRESSION is the Grundy value
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true, conflicts_with_all = ["lost", "misere"])]
    pub value: Option<String>,
    /// The player who cannot move wins
    #[arg(long)]
    pub misere: bool,
    /// Print the proved law in this language, and nothing else
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "json")]
    pub emit: Option<Language>,
}

#[derive(Clone, Copy, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Language {
    Python,
    Cpp,
    Dot,
    Walnut,
}

impl From<Language> for Format {
    fn from(language: Language) -> Self {
        match language {
            Language::Python => Self::Python,
            Language::Cpp => Self::Cpp,
            Language::Dot => Self::Dot,
            Language::Walnut => Self::Walnut,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct ProveAnswer {
    game: String,
    #[cfg_attr(feature = "ts", ts(type = "'proved' | 'refuted' | 'unproved'"))]
    verdict: &'static str,
    kind: Option<LawKind>,
    names: Vec<String>,
    /// An expression, or else the description.
    law: Option<String>,
    is_expression: bool,
    /// A condition for who loses, also where the law is one of the values.
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<Vec<Decimal>>,
    /// Its value, or who wins there.
    #[serde(skip_serializing_if = "Option::is_none")]
    truth: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<Decimal>,
    /// A law that fits a table, where none was given and none is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    guess: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    emitted: Option<String>,
    /// Those of `guess`.
    #[serde(skip)]
    pub guess_lines: Vec<Message>,
    #[serde(skip)]
    pub proof: Proof,
}

impl ProveAnswer {
    /// The description of its law or the reason why it has none, for a front to word.
    pub fn sentence(&self) -> Option<Message> {
        internal::description(&self.proof).or_else(|| internal::reason(&self.proof).cloned())
    }

    pub fn drawing(&self) -> Option<Drawing> {
        internal::drawing(&self.proof, MOST_DRAWN)
    }
}

impl Request for Prove {
    type Subject = NamedGame;
    type Answer = ProveAnswer;

    fn answer(&self, subject: &NamedGame, solver: &mut Solver) -> Result<ProveAnswer, Error> {
        solver.request(|solver| self.prove(subject, solver))
    }
}

impl Prove {
    fn prove(&self, subject: &NamedGame, solver: &mut Solver) -> Result<ProveAnswer, Error> {
        let [lost, value] = [&self.lost, &self.value]
            .map(|own| Some(own.as_ref()?.chars().map(fold).collect::<String>()));
        let own = match (&lost, &value) {
            (Some(_), Some(_)) => {
                return Err(input_error(message!(
                    "give a law of who wins or of the values, not both"
                )));
            }
            _ => lost.as_deref().map(Law::Lost).or(value.as_deref().map(Law::Value)),
        };
        let proof = solver.prove(&subject.game, play(self.misere), own)?;
        let emitted = self.emit.map(|language| proof.emit(language.into())).transpose()?;
        let (mut guess, mut gives_values, mut checked) =
            (None, proof.gives_values(), proof.checked());
        if own.is_none() && proof.verdict() == Verdict::Unproved {
            // The verdict stands, even where no guess can be made.
            if let Some(found) =
                internal::guess_after_proof(solver, &subject.game, play(self.misere))?
            {
                guess = internal::lines_of_law(&found);
                if guess.is_some() || checked.is_none() {
                    (gives_values, checked) = (found.gives_values(), Some(found.checked()));
                }
            }
        }
        let (law, found) =
            (proof.expression().or_else(|| proof.description()), proof.counterexample());
        let kind = if gives_values { LawKind::Values } else { LawKind::Winner };
        Ok(ProveAnswer {
            game: subject.name.clone(),
            verdict: match proof.verdict() {
                Verdict::Proved => "proved",
                Verdict::Refuted => "refuted",
                Verdict::Unproved => "unproved",
            },
            kind: (law.is_some() || guess.is_some()).then_some(kind),
            names: proof.names().to_vec(),
            law,
            is_expression: proof.expression().is_some(),
            lost: proof.lost(),
            counterexample: found
                .map(|found| found.numbers.iter().cloned().map(Decimal::from).collect()),
            truth: found.map(|found| found.truth.to_string()),
            reason: proof.reason(),
            checked: checked.map(Decimal::from),
            guess: guess.as_ref().map(|lines| lines.iter().join("\n")),
            guess_lines: guess.unwrap_or_default(),
            emitted,
            proof,
        })
    }
}

impl Answer for ProveAnswer {
    fn write(&self, voice: Voice, out: &mut dyn Write) -> io::Result<()> {
        if let Some(emitted) = &self.emitted {
            return out.write_all(emitted.as_bytes());
        } else if let Some(found) = self.proof.counterexample() {
            let position = self
                .names
                .iter()
                .zip(&found.numbers)
                .map(|(name, number)| format!("{name} = {number}"));
            let truth = match &found.truth {
                Entry::Value(value) => format!("the value is {value}"),
                Entry::Outcome(Outcome::Second) => "the player to move loses".to_owned(),
                Entry::Outcome(Outcome::First) => "the player to move wins".to_owned(),
                Entry::Outcome(Outcome::Draw) => "play is a draw".to_owned(),
            };
            return writeln!(
                out,
                "{} at {}: there {truth}.",
                voice.style.strong("Refuted"),
                position.format(", ")
            );
        } else if let Some(reason) = &self.reason {
            writeln!(out, "{} {reason}.", voice.style.strong("Not proved:"))?;
            return self.write_evidence(out);
        }
        let (proved, law) = (
            voice.style.strong("Proved for every position:"),
            self.law.as_deref().unwrap_or_default(),
        );
        let loses = |condition: &str| match condition {
            "0" => "player to move always wins".to_owned(),
            "1" => "player to move always loses".to_owned(),
            _ => format!("player to move loses exactly when {condition}"),
        };
        match (self.proof.gives_values(), self.is_expression, &self.lost) {
            (false, true, _) => writeln!(out, "{proved} the {}.", loses(law)),
            (false, false, _) => writeln!(out, "{proved} who wins is told by {law}.\n{EMIT}"),
            (true, true, None) => writeln!(out, "{proved} the value is {law}."),
            (true, true, Some(lost)) => {
                writeln!(out, "{proved} the value is {law}.\nThe {}.", loses(lost))
            }
            (true, false, None) => writeln!(out, "{proved} the values follow {law}.\n{EMIT}"),
            (true, false, Some(lost)) => {
                writeln!(out, "{proved} the {}.\nThe values follow {law}.\n{EMIT}", loses(lost))
            }
        }
    }
}

const EMIT: &str = "It can be emitted as a function in Python or C++.";

impl ProveAnswer {
    fn write_evidence(&self, out: &mut dyn Write) -> io::Result<()> {
        match (&self.checked, &self.guess) {
            (Some(checked), Some(guess)) => {
                let about =
                    if self.kind == Some(LawKind::Values) { "the values" } else { "who wins" };
                writeln!(out, "A guess at {about}, which holds up to {checked}:")?;
                guess.lines().try_for_each(|line| writeln!(out, "  {}", wrap(line, 90, "      ")))
            }
            (Some(checked), None) if self.law.is_some() => {
                writeln!(out, "The law holds at every position whose numbers go up to {checked}.")
            }
            (None, _) if self.law.is_some() => {
                writeln!(out, "No table was within the limits to test it on.")
            }
            _ => Ok(()),
        }
    }
}
