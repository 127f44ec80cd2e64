//! The law of a game: found and proved, or the user's own, checked.

mod finding;
mod own_law;
mod testing;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Entry, Table};
use crate::engines::Period;
use crate::engines::prove::{Goal, Pattern, Prover};
use crate::error::{Error, Result};
use crate::games::Game;
use crate::language::{Int, Rule, Vocabulary};
use crate::laws::{Format, ProvedLaw};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::schedule::shares::Share;
use crate::schedule::{Budget, Limits, Spends, Turn};
use crate::sums::{Caches, no_misere_value};
use crate::text::abridged;

/// A law of your own, as an expression of the language of formulas. Its names are those of the rule.
/// For another game they are `a`, `b`, `c` and so on, or `n` for one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law<'a> {
    /// It holds just where the player to move loses.
    Lost(&'a str),
    /// It is the Grundy value.
    Value(&'a str),
}

/// What became of a law.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It holds for every position, and play always ends.
    Proved,
    /// It is wrong at the [counterexample](Proof::counterexample).
    Refuted,
    /// Neither, for a [reason](Proof::reason).
    Unproved,
}

/// A position where a law is really wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// Its numbers. For a game of one number it is the least, unless it lies beyond every table and
    /// either only a test has found it, or play climbs.
    pub numbers: Vec<Natural>,
    /// Its value, for a law of the values; or else who wins.
    pub truth: Entry,
}

/// What [`Solver::prove`](crate::Solver::prove) found.
#[derive(Clone)]
pub struct Proof {
    names: Vec<String>,
    /// The user's law, and whether that is one of the values.
    own: Option<(String, bool)>,
    finding: Finding,
}

#[derive(Clone)]
enum Finding {
    Proved(Box<ProvedLaw>),
    Refuted(Counterexample),
    Unproved { reason: Message, checked: Option<u64> },
}

impl Proof {
    /// Only a checker gives [`Verdict::Proved`].
    pub fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Proved(_) => Verdict::Proved,
            Finding::Refuted(_) => Verdict::Refuted,
            Finding::Unproved { .. } => Verdict::Unproved,
        }
    }

    /// Those of the numbers of a position.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn proved(&self) -> Option<&ProvedLaw> {
        if let Finding::Proved(law) = &self.finding { Some(law) } else { None }
    }

    /// Whether the law is one of the Grundy values, and not only of who wins.
    pub fn gives_values(&self) -> bool {
        self.own
            .as_ref()
            .map_or_else(|| self.proved().is_some_and(ProvedLaw::gives_values), |own| own.1)
    }

    /// The law as an expression: your own, or a short one that is proved equal to what was found.
    pub fn expression(&self) -> Option<String> {
        self.own.as_ref().map(|(text, _)| text.clone()).or_else(|| {
            let law = self.proved()?;
            law.print(if law.gives_values() { &law.value } else { &law.lost })
        })
    }

    /// A short condition that is proved to hold just where the player to move loses, if one was found.
    pub fn lost(&self) -> Option<String> {
        let law = self.proved()?;
        self.own.clone().filter(|own| !own.1).map(|own| own.0).or_else(|| law.print(&law.lost))
    }

    /// The automaton or the period of a proved law, in words that may change.
    pub fn description(&self) -> Option<String> {
        Some(self.proved()?.description().to_string())
    }

    /// That of a proved law of the values of one number, if it has a short one.
    pub fn period(&self) -> Option<Period> {
        self.proved()?.pattern.as_ref().map(Pattern::period)
    }

    /// What a proved law says of the position with these numbers: its value, or else who wins. `None` if
    /// nothing is proved, or there is no such position. O(digits × the size of the automaton).
    pub fn entry(&self, numbers: &[Natural]) -> Option<Entry> {
        let law = self.proved().filter(|_| numbers.len() == self.names.len())?;
        let budget = &mut Budget::new(Limits::default().with_time(Duration::MAX));
        let position: Vec<Int> = numbers.iter().map(Int::from).collect();
        let exists =
            law.rule.as_ref().is_none_or(|rule| rule.exists(&position, budget).unwrap_or(false));
        let value = match (&law.claim, &law.pattern) {
            (Some(claim), _) => claim.at(numbers, budget).ok()?,
            (_, pattern) => pattern.as_ref()?.value(&numbers[0]),
        };
        exists.then(|| testing::truth(value, law.gives_values()))
    }

    /// If the law is refuted.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        if let Finding::Refuted(found) = &self.finding { Some(found) } else { None }
    }

    /// Why nothing is proved, in words that may change.
    pub fn reason(&self) -> Option<String> {
        self.reason_as_message().map(ToString::to_string)
    }

    pub(crate) fn reason_as_message(&self) -> Option<&Message> {
        if let Finding::Unproved { reason, .. } = &self.finding { Some(reason) } else { None }
    }

    /// If nothing is proved: your law holds at all the positions whose numbers go up to this. With
    /// none of your own, a law was sought in the table up to this.
    pub fn checked(&self) -> Option<u64> {
        if let Finding::Unproved { checked, .. } = self.finding { checked } else { None }
    }

    /// A proved law in another language. O(the size of its automaton).
    ///
    /// # Errors
    ///
    /// If the law is not proved, or `format` cannot hold it.
    pub fn emit(&self, format: Format) -> Result<String> {
        match &self.finding {
            Finding::Proved(law) => law.emit(format),
            Finding::Refuted(Counterexample { numbers, .. }) => {
                let position = abridged(itertools::join(numbers, " "));
                Err(Error::input(message!(
                    "the law is wrong at {position}, so there is nothing to emit",
                    position
                )))
            }
            Finding::Unproved { reason, .. } => Err(Error::too_large(reason.clone())
                .after(message!("no law is proved, so there is nothing to emit"))),
        }
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Proof");
        fields
            .field("verdict", &self.verdict())
            .field("expression", &self.expression())
            .finish_non_exhaustive()
    }
}

/// The work on one game's law.
struct Inquiry<'a> {
    /// That whose table has the positions of the rule.
    game: Game,
    play: Play,
    vocabulary: Vocabulary,
    prover: Option<(Arc<Rule>, Prover)>,
    /// How far the user's law has held in a table.
    checked: Option<u64>,
    caches: &'a mut Caches,
}

const NO_FORMULA: Message =
    message!("only a rule in formulas can be proved, or a built-in game that formulas can state");

pub(crate) fn prove(
    game: &Game,
    play: Play,
    law: Option<Law>,
    caches: &mut Caches,
) -> Result<Proof> {
    let rule = game.stated_rule();
    let vocabulary = game.vocabulary(rule.as_deref());
    let game = match &rule {
        Some(rule) if rule.size() != game.table_width() => {
            Game::for_tables(game.name(), rule, Play::Normal)
        }
        _ => game.clone(),
    };
    Table::lent(&game, play, caches, |_| ())?;
    let prover =
        rule.map(|rule| (Arc::clone(&rule), Prover::new(&rule, play, game.facts.finite_code())));
    let mut inquiry = Inquiry { game, play, vocabulary, prover, checked: None, caches };
    let (own, finding) = match law {
        None => (None, inquiry.find()),
        Some(Law::Value(_)) if play == Play::Misere => return Err(no_misere_value()),
        Some(law @ (Law::Lost(text) | Law::Value(text))) => {
            let (statement, gives_values) =
                (inquiry.vocabulary.read("law", text)?, matches!(law, Law::Value(_)));
            (Some((text.trim().to_owned(), gives_values)), inquiry.check(&statement, gives_values))
        }
    };
    let finding = match finding {
        Err(limit) if limit.is_limit() => {
            Finding::Unproved { reason: limit.cause().clone(), checked: inquiry.checked }
        }
        finding => finding?,
    };
    Ok(Proof { names: inquiry.vocabulary.names, own, finding })
}

impl Inquiry<'_> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.caches.budget
    }

    /// Lets the prover go on towards `goal`. It gives the limit that stopped it, if one did.
    fn seek(&mut self, goal: Goal, share: Share) -> Result<Option<Error>> {
        let Some((rule, prover)) = &mut self.prover else { return Ok(None) };
        match Game::seek_law(rule, prover, goal, share, &mut self.caches.budget) {
            Ok(Turn::Done(())) => Ok(None),
            Ok(Turn::Paused(limit)) => Ok(Some(limit)),
            Err(limit) if limit.is_limit() => Ok(Some(limit)),
            Err(error) => Err(error),
        }
    }

    /// What `work` gives with a table of the game and so many `steps`, or `None` at a limit.
    fn with_table<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Table) -> Result<T>,
    ) -> Result<Option<T>> {
        match Table::lent(&self.game, self.play, self.caches, |table| table.within(steps, work))? {
            Err(error) if error.is_out_of_memory() => {
                self.caches.clear();
                Ok(None)
            }
            turn => turn.map(Turn::done),
        }
    }
}
