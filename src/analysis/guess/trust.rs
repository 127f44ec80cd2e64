//! Lets a guessed law answer what is beyond exact methods.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Guess;
use crate::analysis::Table;
use crate::engines::{Evaluator, Grundy, Parts, list_matching, machine_words, parts_of};
use crate::games::Game;
use crate::numbers::{Error, Meter, Natural, Result};
use crate::solver::{Play, Solver};

impl Solver {
    /// Lets a law from [`Table::guess`] stand in where an exact answer would take more than a tenth
    /// of the time limit. Ask [`Solver::guessed`] after each question.
    #[must_use]
    pub fn trusting_guesses(mut self) -> Self {
        self.caches.wrap_evaluators(|game, exact| {
            Box::new(Trusting { game: game.clone(), exact, guess: None, unlistable: None })
        });
        self
    }

    /// Whether the last answer rests on a guess.
    pub fn guessed(&self) -> bool {
        self.caches.meter.guessed
    }
}

struct Trusting {
    game: Game,
    exact: Box<dyn Evaluator>,
    /// Made when an exact method first fails.
    guess: Option<Guess>,
    /// The last position whose moves could not be listed, and why.
    unlistable: Option<(Vec<Natural>, Error)>,
}

impl Trusting {
    /// The numbers that a law reads: the position's own, if a table of the game has it.
    fn law_numbers<'a>(&self, component: &'a [Natural]) -> Option<&'a [Natural]> {
        let mut completed = component[..1].to_vec();
        let is_plain = self.game.size().is_some()
            || self.game.definition.complete(&mut completed).is_ok() && completed == component;
        is_plain.then(|| &component[..self.game.size().unwrap_or(1)])
    }

    /// The guess, if there is one and `component` lies beyond its table.
    fn beyond(&self, component: &[Natural]) -> Option<&Guess> {
        self.guess.as_ref().filter(|guess| {
            guess.law.is_some() && component.iter().any(|number| number.saturated() > guess.checked)
        })
    }

    /// Tries `exact` briefly, then `by_law`, and if the law does not say, `exact` in earnest.
    fn answer<T>(
        &mut self,
        component: &[Natural],
        meter: &mut Meter,
        exact: impl Fn(&mut dyn Evaluator, &mut Meter) -> Result<T>,
        by_law: impl Fn(&Guess, &[Natural]) -> Option<T>,
    ) -> Result<T> {
        let Some(numbers) = self.law_numbers(component).filter(|numbers| numbers.len() <= 2) else {
            return exact(&mut *self.exact, meter);
        };
        if self.beyond(component).is_none() || self.exact.values_are_costly() {
            let outer = meter.step_aside();
            let tried = exact(&mut *self.exact, meter);
            meter.resume(outer);
            if !tried.as_ref().is_err_and(Error::is_limit) {
                return tried;
            } else if self.guess.is_none() {
                self.guess = Some(
                    Table::new(&self.game, Play::Normal, meter.limits().clone())?.guess(None)?,
                );
            }
        }
        match self.guess.as_ref().and_then(|guess| by_law(guess, numbers)) {
            Some(answer) => {
                meter.guessed = true;
                Ok(answer)
            }
            None if self.beyond(component).is_some() && !self.exact.values_are_costly() => {
                Err(silent(meter))
            }
            None => exact(&mut *self.exact, meter),
        }
    }

    /// The moves to `target` by the law, which needs all the moves to be listed.
    fn list_by_law(
        &self,
        guess: &Guess,
        component: &[Natural],
        target: &Natural,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        let (mut distinct, mut is_silent) = (FxHashSet::default(), false);
        let reaches = |parts: &[&[u64]]| {
            let parts = parts_of(parts);
            let reaches = match &parts[..] {
                [part] if target.is_zero() => {
                    self.law_numbers(part).and_then(|numbers| guess.loses(numbers))
                }
                _ => parts
                    .iter()
                    .try_fold(Natural::ZERO, |sum, part| {
                        Some(sum ^ guess.value(self.law_numbers(part)?)?)
                    })
                    .map(|sum| sum == *target),
            };
            is_silent |= reaches.is_none();
            reaches == Some(true) && distinct.insert(parts.into_iter().sorted().collect_vec())
        };
        let moves = list_matching(
            &*self.game.rules(),
            &machine_words(component, meter)?,
            usize::MAX,
            meter,
            reaches,
        )?;
        meter.guessed = true;
        if is_silent { Err(silent(meter)) } else { Ok(moves) }
    }

    /// Whether the moves of `component` must come from the law.
    fn lists_by_law(&self, component: &[Natural], target: &Natural) -> bool {
        self.beyond(component).is_some() && !(target.is_zero() && self.exact.values_are_costly())
    }
}

fn silent(meter: &Meter) -> Error {
    meter
        .out_of_time()
        .while_doing(|| "the guessed law does not tell this, and without it".to_owned())
}

impl Evaluator for Trusting {
    fn value(&mut self, component: &[Natural], meter: &mut Meter) -> Result<Grundy> {
        self.answer(
            component,
            meter,
            |exact, meter| exact.value(component, meter),
            |guess, numbers| guess.value(numbers).map(Grundy::Finite),
        )
    }

    fn has_value(
        &mut self,
        component: &[Natural],
        value: &Natural,
        meter: &mut Meter,
    ) -> Result<bool> {
        let by_law = |guess: &Guess, numbers: &[Natural]| {
            if value.is_zero() {
                guess.loses(numbers)
            } else {
                Some(guess.value(numbers)? == *value)
            }
        };
        self.answer(
            component,
            meter,
            |exact, meter| exact.has_value(component, value, meter),
            by_law,
        )
    }

    fn values_are_costly(&self) -> bool {
        self.exact.values_are_costly()
            || self.guess.as_ref().is_none_or(|guess| !guess.gives_values)
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        let Some(guess) = self.guess.as_ref().filter(|_| self.lists_by_law(component, target))
        else {
            return self.exact.list(component, target, most, meter);
        };
        if let Some((_, why)) = self.unlistable.as_ref().filter(|(last, _)| last == component) {
            return Err(why.clone());
        }
        let moves = self.list_by_law(guess, component, target, meter);
        self.unlistable = moves.as_ref().err().map(|why| (component.to_vec(), why.clone()));
        Ok(moves?.into_iter().take(most).collect())
    }

    fn count(
        &mut self,
        component: &[Natural],
        target: &Natural,
        meter: &mut Meter,
    ) -> Result<Natural> {
        match self.lists_by_law(component, target) {
            true => Ok((self.list(component, target, usize::MAX, meter)?.len() as u64).into()),
            false => self.exact.count(component, target, meter),
        }
    }

    fn cycles(&mut self, component: &[Natural], meter: &mut Meter) -> Result<bool> {
        if meter.guessed && self.beyond(component).is_some() {
            Ok(false)
        } else {
            self.exact.cycles(component, meter)
        }
    }

    fn counter_change(&self, from: &[Natural], to: &Parts) -> i64 {
        self.exact.counter_change(from, to)
    }

    fn expect(&mut self, range: RangeInclusive<u64>, pairs: bool, meter: &mut Meter) -> Result<()> {
        self.exact.expect(range, pairs, meter)
    }

    fn remark(&mut self, component: &[Natural]) -> Option<String> {
        match self.beyond(component).filter(|_| !self.exact.values_are_costly()) {
            Some(guess) => Some(format!("by a guessed law: {}", guess.law()?.replace('\n', "; "))),
            None => self.exact.remark(component),
        }
    }
}
