//! Lets a guessed law answer what is beyond exact methods.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Solver, UsedLaws};
use crate::analysis::{Examiner, Guess, Table, without_law};
use crate::engines::{
    Evaluator, Grundy, Parts, Remark, Shortcut, list_matching, machine_words, parts_of,
};
use crate::error::{Error, ErrorKind, Result};
use crate::games::Game;
use crate::limits::Meter;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::sorting::sorted;

/// The least that an exact method is ever given, in steps.
const LEAST_ATTEMPT: u64 = 1 << 20;
const TESTED_PARTS: usize = 8;

impl Solver {
    /// Lets a law from [`Table::guess`] stand in where an exact answer would take more than a tenth
    /// of the time limit. The law must first pass a test at the position itself. Ask
    /// [`Solver::guessed`] after each question. A law is looked for once a game, at the cost of
    /// [`Table::guess`].
    #[must_use]
    pub fn trusting_guesses(mut self) -> Self {
        self.used_laws = Some(UsedLaws::default());
        self.clear();
        self
    }

    /// Whether the last answer rests on a guess.
    pub fn guessed(&self) -> bool {
        self.used_laws.as_ref().is_some_and(|used| !used.list().is_empty())
    }

    /// The laws that the last answer rests on. Each is a sentence for people, with its game and
    /// how far it was checked; its wording may change.
    pub fn guessed_laws(&self) -> Vec<String> {
        let used = self.used_laws.iter().flat_map(UsedLaws::list);
        used.map(|law| law.to_string()).collect()
    }
}

/// The evaluator of `game`, which may turn to a law if there is a record of the `used` ones.
pub(super) fn evaluator(game: &Game, used: Option<&UsedLaws>) -> Box<dyn Evaluator> {
    used.map_or_else(|| game.evaluator(), |used| Box::new(Trusting::new(game, used)))
}

struct Trusting {
    game: Game,
    exact: Box<dyn Evaluator>,
    /// What `exact` has charged to the meter.
    exact_bytes: u64,
    /// How often `exact` has failed. Each failure halves its next attempt.
    failures: u32,
    law: Law,
    used: UsedLaws,
}

enum Law {
    /// No exact method has failed yet.
    NotSought,
    Found(Box<Found>),
    /// With the reason, if there was one and it was dropped.
    Missing(Option<String>),
}

struct Found {
    guess: Guess,
    statement: Arc<str>,
    examiner: Examiner,
    /// The law answers the positions with a number this large. Exact methods have failed there.
    from: Option<Natural>,
    /// The last position whose moves could not be listed, and why.
    unlistable: Option<(Vec<Natural>, Error)>,
}

impl Trusting {
    fn new(game: &Game, used: &UsedLaws) -> Self {
        let (game, exact, used) = (game.clone(), game.evaluator(), used.clone());
        let law = used.why_dropped(&game).map_or(Law::NotSought, |why| Law::Missing(Some(why)));
        Self { game, exact, exact_bytes: 0, failures: 0, law, used }
    }

    /// The law, if it is what answers for `component`.
    fn law_for(&self, component: &[Natural]) -> Option<&Found> {
        let Law::Found(found) = &self.law else { return None };
        let largest = self.game.law_numbers(component)?.iter().max()?;
        (largest >= found.from.as_ref()?).then_some(found)
    }

    fn has_exact_shortcut(&mut self, component: &[Natural]) -> bool {
        self.exact.shortcut(component).is_some_and(|shortcut| !shortcut.is_search())
    }

    fn exactly<T>(
        &mut self,
        meter: &mut Meter,
        work: impl FnOnce(&mut dyn Evaluator, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        let before = meter.memory_used();
        let answer = work(&mut *self.exact, meter);
        self.exact_bytes = (self.exact_bytes + meter.memory_used()).saturating_sub(before);
        if answer.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit) {
            // What it has gathered would leave no room for the table of a law.
            self.exact = self.game.evaluator();
            meter.release(std::mem::take(&mut self.exact_bytes));
        }
        answer
    }

    fn seek_law(&self, meter: &Meter) -> Result<Law> {
        if self.game.definition.largest_amount().is_none() {
            return Ok(Law::Missing(None));
        }
        let guess = Table::new(&self.game, Play::Normal, meter.limits().clone())?.guess_to_use()?;
        Ok(match guess.statement(&self.game) {
            None => Law::Missing(guess.dropped().map(str::to_owned)),
            Some(statement) => Law::Found(Box::new(Found {
                guess,
                statement: statement.into(),
                examiner: Examiner::new(meter.tenth()),
                from: None,
                unlistable: None,
            })),
        })
    }

    /// Tries `exact` briefly, then the law, and if there is none, `exact` in earnest.
    fn answer<T>(
        &mut self,
        component: &[Natural],
        meter: &mut Meter,
        exact: impl Fn(&mut dyn Evaluator, &mut Meter) -> Result<T>,
        by_law: impl Fn(&Guess, &[Natural]) -> Option<T>,
    ) -> Result<T> {
        let Some(numbers) = self.game.law_numbers(component) else {
            return self.exactly(meter, exact);
        };
        let is_decided = matches!(self.law, Law::Missing(_)) || self.law_for(component).is_some();
        if !is_decided || self.has_exact_shortcut(component) {
            let steps = LEAST_ATTEMPT.max(meter.tenth().unbounded_shr(self.failures));
            let outer = meter.start_budget(steps);
            let tried = self.exactly(meter, &exact);
            meter.end_budget(outer);
            // Within work that was on a budget already, the attempt was all that there is time for.
            if outer.is_some() || !tried.as_ref().is_err_and(Error::is_limit) {
                return tried;
            }
            self.failed_at(numbers, meter)?;
        }
        if self.law_for(component).is_some() {
            self.test_law(numbers, meter)?;
        }
        if let Some(found) = self.law_for(component) {
            if let Some(answer) = by_law(&found.guess, numbers) {
                self.used.add(&found.statement);
                return Ok(answer);
            } else if !self.has_exact_shortcut(component) {
                return Err(silent(meter));
            }
        }
        self.exactly(meter, exact).map_err(|error| match &self.law {
            Law::Missing(dropped) => without_law(error, dropped.as_deref()),
            _ => error,
        })
    }

    fn failed_at(&mut self, numbers: &[Natural], meter: &mut Meter) -> Result<()> {
        self.failures = self.failures.saturating_add(1);
        if matches!(self.law, Law::NotSought) {
            self.law = meter.uncounted(|meter| self.seek_law(meter))?;
        }
        // What the law's own table reached is within reach of exact methods.
        if let (Law::Found(found), Some(largest)) = (&mut self.law, numbers.iter().max())
            && largest.saturated() > found.guess.checked()
        {
            found.from = found.from.iter().chain([largest]).min().cloned();
        }
        Ok(())
    }

    /// Drops the law if it fails at `numbers`.
    fn test_law(&mut self, numbers: &[Natural], meter: &mut Meter) -> Result<()> {
        let Law::Found(found) = &mut self.law else { return Ok(()) };
        let Some(why) = found.examiner.fault((&found.guess, &self.game), numbers, meter)? else {
            return Ok(());
        };
        let was_used = self.used.has(&found.statement);
        let refusal = without_law(meter.out_of_time(), Some(&why));
        self.used.drop_law(&self.game, &why);
        self.law = Law::Missing(Some(why));
        if was_used { Err(self.used.refuse(refusal)) } else { Ok(()) }
    }

    /// Whether the moves of `component` to `target` must come from the law.
    fn lists_by_law(&mut self, component: &[Natural], target: &Natural) -> bool {
        self.law_for(component).is_some()
            && !(target.is_zero() && self.has_exact_shortcut(component))
    }
}

impl Found {
    /// The moves to `target` by the law, which needs all the moves to be listed.
    fn list(
        &mut self,
        game: &Game,
        (component, target): (&[Natural], &Natural),
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        if let Some((_, why)) = self.unlistable.as_ref().filter(|(last, _)| last == component) {
            return Err(why.clone());
        }
        let (mut distinct, mut is_silent) = (FxHashSet::default(), false);
        let reaches = |parts: &[&[u64]]| {
            let parts = parts_of(parts);
            let reaches = self.guess.gives(game, &parts, target);
            is_silent |= reaches.is_none();
            reaches == Some(true) && distinct.insert(sorted(parts))
        };
        let moves = machine_words(component)
            .and_then(|from| list_matching(&*game.rules(), &from, usize::MAX, meter, reaches));
        self.unlistable = moves.as_ref().err().map(|why| (component.to_vec(), why.clone()));
        moves.and_then(|moves| if is_silent { Err(silent(meter)) } else { Ok(moves) })
    }
}

fn silent(meter: &Meter) -> Error {
    let context = || "the guessed law does not tell this, and without it".to_owned();
    meter.out_of_time().while_doing(context)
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

    fn shortcut(&mut self, component: &[Natural]) -> Option<&mut dyn Shortcut> {
        let tells_only_who_wins =
            self.law_for(component).is_some_and(|found| !found.guess.gives_values());
        let is_offered = match self.law_for(component) {
            Some(_) => tells_only_who_wins || self.has_exact_shortcut(component),
            None => self.exact.shortcut(component).is_some(),
        };
        is_offered.then_some(self)
    }

    fn list_quickly(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        match self.lists_by_law(component, target) {
            true => Ok(Vec::new()),
            false => self
                .exactly(meter, |exact, meter| exact.list_quickly(component, target, most, meter)),
        }
    }

    fn takes_whole_limit(&self) -> bool {
        self.exact.takes_whole_limit()
    }

    fn is_pruned(&mut self, component: &[Natural], meter: &mut Meter) -> Result<bool> {
        self.exactly(meter, |exact, meter| exact.is_pruned(component, meter))
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        match (self.lists_by_law(component, target), &mut self.law) {
            (true, Law::Found(found)) => {
                let moves = found.list(&self.game, (component, target), meter)?;
                self.used.add(&found.statement);
                // A move is advised for what the law says of where it leads.
                for part in moves.iter().flatten().take(TESTED_PARTS) {
                    let numbers = self.game.law_numbers(part);
                    numbers.map_or(Ok(()), |numbers| self.test_law(numbers, meter))?;
                }
                Ok(moves.into_iter().take(most).collect())
            }
            _ => self.exactly(meter, |exact, meter| exact.list(component, target, most, meter)),
        }
    }

    fn count(
        &mut self,
        component: &[Natural],
        target: &Natural,
        meter: &mut Meter,
    ) -> Result<Natural> {
        match self.lists_by_law(component, target) {
            true => Ok((self.list(component, target, usize::MAX, meter)?.len() as u64).into()),
            false => self.exactly(meter, |exact, meter| exact.count(component, target, meter)),
        }
    }

    fn counter(&mut self, component: &[Natural], meter: &mut Meter) -> Result<Option<u32>> {
        match self.law_for(component) {
            Some(found) if self.used.has(&found.statement) => Ok(None),
            _ => self.exactly(meter, |exact, meter| exact.counter(component, meter)),
        }
    }

    fn remark(&mut self, component: &[Natural]) -> Option<Remark> {
        let is_exact = self.has_exact_shortcut(component);
        match self.law_for(component).filter(|_| !is_exact) {
            Some(found) => Some(
                Remark::new("by a guessed law: {law}")
                    .with_text("law", found.guess.law_in_one_line()?),
            ),
            None => self.exact.remark(component),
        }
    }
}

impl Shortcut for Trusting {
    fn has_value(
        &mut self,
        component: &[Natural],
        value: &Natural,
        meter: &mut Meter,
    ) -> Result<bool> {
        let game = self.game.clone();
        self.answer(
            component,
            meter,
            |exact, meter| match exact.shortcut(component) {
                Some(shortcut) => shortcut.has_value(component, value, meter),
                None => Ok(exact.value(component, meter)? == value.clone().into()),
            },
            |guess, _| guess.gives(&game, &vec![component.to_vec()], value),
        )
    }

    fn difficulty(&mut self, component: &[Natural]) -> u64 {
        self.exact.shortcut(component).map_or(u64::MAX, |shortcut| shortcut.difficulty(component))
    }

    fn is_finite(&mut self, component: &[Natural]) -> bool {
        self.law_for(component).is_some()
            || self.exact.shortcut(component).is_some_and(|shortcut| shortcut.is_finite(component))
    }
}
