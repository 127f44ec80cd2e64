//! Looks for a law in a table. A law is fitted on the first half, and must then hold on the rest.

mod derived;
mod linear;
mod losing;
mod periodic;
mod regular;
mod sample;
#[cfg(test)]
mod tests;
mod trust;

use std::fmt;
use std::sync::Arc;

use super::Table;
use crate::numbers::{Error, Natural, Result};
use crate::solver::Play;
use sample::Sample;

/// Fewer entries than this are too little evidence for any law.
const MIN_ENTRIES: usize = 32;

/// A rule that gives an entry for any position: its value, or 1 if it loses and 0 if not.
trait Law: Send + Sync {
    /// `None` where the law does not say.
    fn at(&self, position: &[Natural]) -> Option<Natural>;

    /// Lines that a person could code from, with `name` for the function.
    fn describe(&self, name: &str) -> String;

    /// Roughly how many numbers it takes to state. The simplest law is preferred.
    fn size(&self) -> usize;

    /// Each entry that the heaps `from..=to` have, and how often, if the law can count them.
    fn census(&self, _from: u64, _to: u64) -> Option<Vec<(Natural, u64)>> {
        None
    }

    /// Its preperiod and period, if it is periodic with no saltus.
    fn repeats(&self) -> Option<(u64, u64)> {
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
}

impl Guess {
    /// The law in words and formulas, if one was found. Its wording may change.
    pub fn law(&self) -> Option<String> {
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

    pub(super) fn value(&self, position: &[Natural]) -> Option<Natural> {
        let entry = self.law.as_ref()?.at(position)?;
        if self.gives_values { Some(entry) } else { (entry == 1).then_some(Natural::ZERO) }
    }

    fn loses(&self, position: &[Natural]) -> Option<bool> {
        Some(self.law.as_ref()?.at(position)?.is_zero() == self.gives_values)
    }

    pub(super) fn census(&self, from: u64, to: u64) -> Option<Vec<(Natural, u64)>> {
        self.law.as_ref().filter(|_| self.gives_values)?.census(from, to)
    }

    pub(super) fn repeats(&self) -> Option<(u64, u64)> {
        self.law.as_ref().filter(|_| self.gives_values)?.repeats()
    }

    fn of(values: Option<&Sample>, losing: &Sample) -> Self {
        let simplest = |laws: Vec<Arc<dyn Law>>| laws.into_iter().min_by_key(|law| law.size());
        let enough = losing.entries.len() >= MIN_ENTRIES;
        let of_values = values.filter(|_| enough).and_then(|sample| simplest(general_laws(sample)));
        let gives_values = of_values.is_some();
        let law = of_values.or_else(|| {
            // Where few positions lose, "none does" fits nearly everywhere, and needs more evidence.
            let general = if losing.unseen().filter(|&(_, loses)| loses == 1).count() >= 4 {
                general_laws(losing)
            } else {
                Vec::new()
            };
            simplest([general, losing::laws(losing)].concat()).filter(|_| enough)
        });
        let last = |length: usize| length.saturating_sub(1) as u64;
        Self { law, gives_values, fitted: last(losing.fit()), checked: last(losing.side) }
    }
}

fn general_laws(sample: &Sample) -> Vec<Arc<dyn Law>> {
    let mut laws = derived::laws(sample);
    laws.extend(periodic::law(sample));
    laws.extend(regular::laws(sample));
    laws
}

impl Table {
    /// Looks for a law of the values and, failing that, of who wins, in the table up to `to`. With
    /// no `to`, it takes as much of the table as comes in about a second and a half.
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
            return Err(Error::input("laws are guessed for normal play only"));
        }
        let (values, losing) = self.sample(to)?;
        Ok(Guess::of(values.as_ref(), &losing))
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
