//! Looks for a law in a table. A law is fitted on the first half, and must then hold on the rest,
//! and at positions far beyond.

mod derived;
mod linear;
mod losing;
mod periodic;
mod regular;
mod sample;
mod standing_in;
#[cfg(test)]
mod tests;
mod trial;

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::Table;
use crate::error::{Error, ErrorKind, Result};
use crate::games::Game;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::schedule::{Budget, Spends, shares};
use crate::sorting::sort_by_key;
use crate::text::abridged;
use sample::{Sample, Samples};
pub(crate) use standing_in::{ByGuess, exact_or_guessed, without_law};
pub(crate) use trial::Examiner;

/// Fewer entries than this are too little evidence for any law.
const MIN_ENTRIES: usize = 32;
/// Of each kind. The others that fit are mostly the same law in longer forms.
const MAX_TRIED: usize = 3;

/// A rule that gives an entry for any position: its value, or 1 if it loses and 0 if not.
trait Law: Send + Sync {
    /// `None` where the law does not say.
    fn at(&self, position: &[Natural]) -> Option<Natural>;

    /// Lines that a person could code from, with `name` for the function.
    fn describe(&self, name: &str) -> Vec<Message>;

    /// Roughly how many numbers it takes to state. The simplest law is preferred.
    fn size(&self) -> usize;

    /// Roughly what one entry costs, at numbers of so many bits.
    fn steps(&self, _bits: u64) -> u64 {
        30
    }

    /// Each entry that the heaps `from..=to` have, and how often, if the law can count them.
    fn census(&self, _from: u64, _to: u64) -> Option<Vec<(Natural, u64)>> {
        None
    }

    /// Its preperiod, period and saltus, if it is periodic.
    fn period(&self) -> Option<[u64; 3]> {
        None
    }
}

/// What [`Table::guess`] found. A law here has been observed, and **not proved**.
#[derive(Clone)]
pub struct Guess {
    law: Option<Arc<dyn Law>>,
    gives_values: bool,
    fitted: u64,
    checked: u64,
    tested: u64,
    /// Why the simplest law failed, and the same in English.
    dropped: Option<(Message, String)>,
}

impl Guess {
    /// The law in words and formulas, if one was found. Its wording may change.
    pub fn law(&self) -> Option<String> {
        Some(self.lines()?.iter().join("\n"))
    }

    pub(crate) fn lines(&self) -> Option<Vec<Message>> {
        Some(self.law.as_ref()?.describe(if self.gives_values { "G" } else { "loses" }))
    }

    /// Whether there is a law of the Grundy values, and not only of who wins.
    pub fn gives_values(&self) -> bool {
        self.gives_values
    }

    /// The law was fitted on the positions whose numbers go up to this.
    pub fn fitted(&self) -> u64 {
        self.fitted
    }

    /// It then held on the unseen positions whose numbers go up to this.
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// Beyond those, it passed tests at scattered positions whose numbers go up to this. It equals
    /// [`Guess::checked`] if the law could not be tested there, as one of who wins where heaps split.
    pub fn tested(&self) -> u64 {
        self.tested
    }

    /// If no law is given although one fitted the table: a clause that says where that one fails.
    pub fn dropped(&self) -> Option<&str> {
        self.dropped.as_ref().map(|(_, english)| english.as_str())
    }

    /// Whether the law is that the values repeat, and gain something each time.
    pub(crate) fn has_saltus(&self) -> bool {
        self.period().is_some_and(|[.., saltus]| saltus > 0)
    }

    /// Its preperiod, period and saltus, if it is that the values repeat.
    pub(crate) fn period(&self) -> Option<[u64; 3]> {
        self.law_of_values().and_then(Law::period)
    }

    fn law_of_values(&self) -> Option<&dyn Law> {
        self.law.as_deref().filter(|_| self.gives_values)
    }

    pub(crate) fn law_in_one_line(&self) -> Option<Message> {
        self.lines()?.into_iter().rev().reduce(|rest, line| match line.template().ends_with(':') {
            true => message!("{line} {rest}"; line, rest),
            false => message!("{line}; {rest}"; line, rest),
        })
    }

    /// The law as a sentence, with its evidence.
    pub(crate) fn statement(&self, game: &Game) -> Option<Message> {
        let (Self { checked, tested, .. }, law) = (self, self.law_in_one_line()?);
        let beyond = match tested > checked {
            true => message!("here and there up to {tested}", tested),
            false => message!("not beyond"),
        };
        Some(message!(
            "for {game}, {law} (checked everywhere up to {checked}, and {beyond})",
            game = abridged(game), checked; law, beyond
        ))
    }

    /// Roughly what the law costs at `position`.
    pub(crate) fn steps(&self, position: &[Natural]) -> u64 {
        let bits = position.iter().map(Natural::bit_len).max().unwrap_or(0) as u64;
        self.law.as_ref().map_or(0, |law| law.steps(bits)) + bits / 16
    }

    pub(crate) fn value(&self, position: &[Natural]) -> Option<Natural> {
        let entry = self.law.as_ref()?.at(position)?;
        if self.gives_values { Some(entry) } else { (entry == 1).then_some(Natural::ZERO) }
    }

    pub(super) fn census(&self, from: u64, to: u64) -> Option<Vec<(Natural, u64)>> {
        self.law_of_values()?.census(from, to)
    }

    /// The preperiod and the period, if the values repeat with no saltus.
    pub(super) fn repeats(&self) -> Option<(u64, u64)> {
        let [preperiod, period, saltus] = self.law_of_values()?.period()?;
        (saltus == 0).then_some((preperiod, period))
    }

    fn none(side: usize) -> Self {
        let last = |length: usize| length.saturating_sub(1) as u64;
        let (fitted, checked) = (last(side / 2), last(side));
        Self { law: None, gives_values: false, fitted, checked, tested: checked, dropped: None }
    }

    /// The simplest law of the values, or else of who wins, in which `fault` finds none.
    fn of(
        values: Option<&Sample>,
        losing: &Sample,
        mut fault: impl FnMut(&mut Self) -> Result<Option<Message>>,
    ) -> Result<Self> {
        let mut none = Self::none(losing.side);
        let kinds = if losing.entries.len() < MIN_ENTRIES { &[][..] } else { &[true, false] };
        for &gives_values in kinds {
            let mut laws = match gives_values {
                true => values.map(general_laws).unwrap_or_default(),
                false => laws_of_losing(losing),
            };
            sort_by_key(&mut laws, |law| law.size());
            for law in laws.into_iter().take(MAX_TRIED) {
                let mut guess = Self { law: Some(law), gives_values, ..Self::none(losing.side) };
                let Some(why) = fault(&mut guess)? else { return Ok(guess) };
                none.dropped.get_or_insert_with(|| (why.clone(), why.to_string()));
            }
        }
        Ok(none)
    }
}

/// Whether a guess cannot go on past `error`. It must never be judged by fewer tests than it is due.
fn ends_request(error: &Error, budget: &mut Budget) -> bool {
    error.kind() == ErrorKind::Interrupted || error.is_limit() && !budget.outlasts(error)
}

fn laws_of_losing(losing: &Sample) -> Vec<Arc<dyn Law>> {
    // Where few positions lose, "none does" fits nearly everywhere, and needs more evidence.
    let is_dense = losing.unseen().filter(|&(_, loses)| loses == 1).count() >= 4;
    [if is_dense { general_laws(losing) } else { Vec::new() }, losing::laws(losing)].concat()
}

fn general_laws(sample: &Sample) -> Vec<Arc<dyn Law>> {
    let mut laws = derived::laws(sample);
    laws.extend(periodic::law(sample));
    laws.extend(regular::laws(sample));
    laws
}

impl Table {
    /// Looks for a law of the values and, failing that, of who wins, in the table up to `to`. With
    /// no `to`, it takes as much of the table as comes in 1.5 × 10<sup>9</sup> steps. A law is then
    /// tested at seeded positions up to 2<sup>50</sup>, where errors of the rules are passed over.
    /// Besides the table, each law takes O(entries) to check.
    ///
    /// # Errors
    ///
    /// In misère play, or if the table up to `to` is beyond the limits.
    ///
    /// ```
    /// use sprague::{Limits, Play, Table};
    ///
    /// let mut table = Table::new(&"wythoff".parse()?, Play::Normal, Limits::default())?;
    /// let guess = table.guess(Some(100))?;
    /// assert!(guess.law().is_some() && !guess.gives_values());
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn guess(&mut self, to: Option<u64>) -> Result<Guess> {
        if self.play == Play::Misere {
            return Err(Error::input(message!("laws are guessed for normal play only")));
        }
        let steps = self.caches.budget.share(shares::LAW_TABLE);
        self.request(|table| table.sample(to, steps).and_then(|samples| table.guess_from(&samples)))
    }

    /// A guess to answer by. No position of its table was asked about, so no error there counts.
    pub(crate) fn guess_to_use(&mut self) -> Result<Guess> {
        let [first, whole] = [shares::LAW_TABLE_FIRST, shares::LAW_TABLE]
            .map(|share| self.caches.budget.share(share));
        let guess = self.guess_within(first)?;
        // What the first table has computed is kept, so the second goes on from there.
        if guess.law.is_none() && whole > first {
            self.guess_within(whole - first)
        } else {
            Ok(guess)
        }
    }

    fn guess_within(&mut self, steps: u64) -> Result<Guess> {
        match self.sample(None, steps) {
            // A law of who loses would pass a draw off as a win.
            Ok(samples) if !samples.has_infinite => self.guess_from(&samples),
            Err(error) if ends_request(&error, &mut self.caches.budget) => Err(error),
            _ => Ok(Guess::none(0)),
        }
    }

    fn guess_from(&mut self, samples: &Samples) -> Result<Guess> {
        let (game, budget) = (&self.game, &mut self.caches.budget);
        let mut fatal = None;
        let fault = |guess: &mut Guess| guess.try_far_out(game, &mut fatal, budget);
        Guess::of(samples.values.as_ref(), &samples.losing, fault)
    }
}

impl fmt::Debug for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guess")
            .field("law", &self.law())
            .field("checked", &self.checked)
            .finish_non_exhaustive()
    }
}
