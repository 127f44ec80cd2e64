//! Games whose rules a user has written as formulas.

mod by_law;
mod by_runs;
mod constraints;
mod evaluator;
mod listing;
mod maximum_nim;
mod proving;
mod recognise;
mod slices;
mod stated;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::ControlFlow::Continue;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::{Definition, Facts, Game, Notation, Proofs};
use crate::engines::{Evaluator, OwnRules};
use crate::error::{Error, Result};
use crate::language::{Int, Rule, Source};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::{Payer, Purse};
use evaluator::Methods;
use maximum_nim::MaximumNim;
use recognise::BuiltIn;
use slices::Slices;

/// The rules of a game in the language of formulas, which `docs/formulas.md` describes.
///
/// ```
/// use sprague::{Position, RuleText, Solver};
///
/// let text: RuleText = "parameters k; n -> n - i for i in 1..n // k".parse()?;
/// let halves = text.game("halves", &[2.into()])?;
/// assert_eq!(Solver::new().count(&Position::new().with(&halves, [10u64.pow(18)])?)?, 1);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone)]
pub struct RuleText {
    source: Arc<Source>,
    parameters: Vec<String>,
}

impl RuleText {
    /// Reads `text`. Its errors name their place after `origin`, such as the path of its file. O(length).
    ///
    /// # Errors
    ///
    /// On a mistake in it. [`Error::span`] has the place.
    pub fn new(origin: &str, text: &str) -> Result<Self> {
        let source = Arc::new(Source { origin: origin.to_owned(), text: text.to_owned() });
        let parameters = Rule::parameters(text).map_err(|error| source.place(error))?;
        let any = vec![Natural::ONE; parameters.len()];
        Rule::parse(&source, &any).map_err(|error| source.place(error))?;
        Ok(Self { source, parameters })
    }

    /// The names in its line `parameters`.
    pub fn parameters(&self) -> &[String] {
        &self.parameters
    }

    /// Its game for these values of the parameters. The name appears in messages. Nothing is solved yet.
    ///
    /// # Errors
    ///
    /// If the values are not as many as the parameters.
    pub fn game(&self, name: &str, parameters: &[Natural]) -> Result<Game> {
        let rule =
            Rule::parse(&self.source, parameters).map_err(|error| self.source.place(error))?;
        Ok(game_of(name, rule))
    }
}

impl FromStr for RuleText {
    type Err = Error;

    /// [`RuleText::new`], with the origin `rule`.
    fn from_str(text: &str) -> Result<Self> {
        Self::new("rule", text)
    }
}

impl fmt::Debug for RuleText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RuleText").field(&self.source.text).finish()
    }
}

fn game_of(name: &str, rule: Rule) -> Game {
    let rule = Arc::new(rule);
    match recognise::built_in(&rule) {
        Some(BuiltIn { game, as_written: Some(as_written) }) => {
            let facts = Facts { as_written: Some(as_written), rule: Some(rule), ..facts_of(&game) };
            Game::alias(name, &game, facts)
        }
        found => declared(name, rule, found.map(|found| found.game)),
    }
}

fn declared(name: &str, rule: Arc<Rule>, like: Option<Game>) -> Game {
    let clipped = Arc::new(rule.clipped());
    let maximum_nim = MaximumNim::of(&rule).or_else(|| MaximumNim::of(&clipped));
    Game::unique(name, Declared { maximum_nim, rule, clipped, like, is_brief: false })
}

fn facts_of(built_in: &Game) -> Facts {
    Facts { recognised: Some(recognition(Some(built_in))), ..built_in.definition.facts() }
}

/// Of a built-in game, or else of Maximum Nim.
fn recognition(built_in: Option<&Game>) -> Message {
    match built_in {
        Some(game) => message!("its rule is that of `{game}`", game = crate::text::abridged(game)),
        None => message!("its rule is that of Maximum Nim"),
    }
}

#[derive(Clone)]
struct Declared {
    rule: Arc<Rule>,
    clipped: Arc<Rule>,
    /// A built-in game with the same values. Its moves are fewer, as it drops parts of 0.
    like: Option<Game>,
    maximum_nim: Option<MaximumNim>,
    /// Whether it leaves out pairs of many copies, which changes no value.
    is_brief: bool,
}

impl Rules for Declared {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        self.clipped.each_move(&self.clipped.lines, position, moves, |left, moves| {
            if let Some(only) = left.only() {
                return moves.to(only).map(Continue);
            }
            let kept =
                |copies: u64| if self.is_brief { copies.min(2 + copies % 2) } else { copies };
            let parts =
                listing::written_out(left.parts().map(|(part, copies)| (part, kept(copies))))?;
            moves.pay(4 * parts.len() as u64)?;
            moves.split(&parts).map(Continue)
        })
    }

    fn size(&self) -> Option<usize> {
        Some(self.rule.size())
    }
}

impl Definition for Declared {
    fn facts(&self) -> Facts {
        let own = Facts {
            is_own: true,
            has_costly_moves: true,
            rule: Some(Arc::clone(&self.rule)),
            proofs: Proofs::Always,
            largest_amount: self.rule.largest_constant().natural().unwrap_or_default(),
            recognised: self.maximum_nim.as_ref().map(|_| recognition(None)),
            ..Facts::default()
        };
        let Some(like) = self.like.as_ref().map(facts_of) else { return own };
        Facts { is_tame: like.is_tame, period: like.period, recognised: like.recognised, ..own }
    }

    fn evaluator(self: Arc<Self>) -> Option<Box<dyn Evaluator>> {
        let direct: Option<Box<dyn Evaluator>> = match (&self.like, &self.maximum_nim) {
            (Some(like), _) => Some(like.evaluator()),
            (_, Some(maximum_nim)) => Some(Box::new(maximum_nim.clone())),
            _ => Slices::of(&self.rule).map(|slices| Box::new(slices) as _),
        };
        let brief: Arc<dyn Definition> = Arc::new(Self { is_brief: true, ..Self::clone(&self) });
        let search = move || OwnRules::new(brief.clone(), super::game::naming(&brief));
        Some(Box::new(Methods::new(
            Arc::clone(&self.clipped),
            (direct, self.like.is_some()),
            search,
        )))
    }

    fn search_steps(&self, position: &[u64]) -> u64 {
        self.clipped.least_steps(position)
    }

    fn notation(&self) -> &dyn Notation {
        self
    }
}

impl Notation for Declared {
    fn check(&self, numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        for position in numbers.chunks_exact(self.rule.size()) {
            if !self.exists(position)? {
                let position = self.rule.show(&position.iter().map(Int::from).collect_vec());
                return Err(Error::input(message!(
                    "by the rule's `where`, there is no position {position}",
                    position
                )));
            }
        }
        Ok(None)
    }

    fn exists(&self, numbers: &[Natural]) -> Result<bool> {
        if self.rule.conditions.is_empty() {
            return Ok(true);
        }
        self.rule.exists(&numbers.iter().map(Int::from).collect_vec(), &mut Purse::default())
    }
}
