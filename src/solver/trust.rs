//! Lets a guessed law answer what is beyond exact methods.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Solver, UsedLaws};
use crate::analysis::{ByGuess, Examiner, Guess, Table, exact_or_guessed, without_law};
use crate::engines::{
    ByProof, Evaluator, Grundy, LISTING_STEPS, Parts, Shortcut, for_table, list_judged,
    machine_words, parts_of,
};
use crate::error::{Error, Remedy, Result};
use crate::games::{Game, Shape};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::{Play, Position};
use crate::schedule::{Budget, shares};
use crate::sorting::sorted;
use crate::sums::Caches;

/// The least that an exact method is ever given, in steps.
const LEAST_ATTEMPT: u64 = 1 << 20;
/// The least that a position of a table costs.
const POSITION_STEPS: u64 = 10;
const TESTED_PARTS: usize = 8;

impl Solver {
    /// Lets a law from [`Table::guess`] stand in where an exact answer would take more than about
    /// two seconds, or a tenth of the limit. The law is first tested at the position itself,
    /// while its share for such tests lasts.
    /// Ask [`Solver::guessed`] after each request. A law is looked for once a game, at the cost of
    /// [`Table::guess`].
    #[must_use]
    pub fn trusting_guesses(mut self) -> Self {
        let used = self.used_laws.insert(UsedLaws::default()).clone();
        self.caches.make = Box::new(move |game| Box::new(Trusting::new(game, &used)));
        self.clear();
        self
    }

    /// Whether the last request rests on a guess.
    pub fn guessed(&self) -> bool {
        self.used_laws.as_ref().is_some_and(|used| !used.list().is_empty())
    }

    /// The laws that the last request rests on. Each is a sentence for people, with its game and
    /// how far it was checked; its wording may change.
    pub fn guessed_laws(&self) -> Vec<String> {
        self.laws_used().iter().map(Message::to_string).collect()
    }

    pub(crate) fn laws_used(&self) -> Vec<Message> {
        self.used_laws.iter().flat_map(UsedLaws::list).map(Arc::unwrap_or_clone).collect()
    }
}

/// For a refusal although guesses are trusted: it must not advise them, and must say why none helped.
pub(super) fn with_advice(error: Error, position: &Position) -> Error {
    let is_explained = error.remedies().contains(&Remedy::LongerTable);
    let all_may_have_laws = position.play() == Play::Normal
        && position.terms.iter().all(|term| term.game.may_have_law());
    let was_tried = is_explained || all_may_have_laws || error.remedies().contains(&Remedy::Guess);
    match error.guessable(false) {
        error if was_tried => error,
        error => error.while_doing(|| message!("no guessed law applies to this")),
    }
}

struct Trusting {
    game: Game,
    exact: Box<dyn Evaluator>,
    /// What `exact` has charged to the budget.
    exact_bytes: u64,
    /// How often `exact` has failed. Each failure halves its next attempt.
    failures: u32,
    law: Law,
    /// The steps that its table had, if no law was found there.
    sought_with: Option<u64>,
    used: UsedLaws,
}

enum Law {
    /// No exact method has failed yet.
    NotSought,
    Found(Box<Found>),
    /// With the reason.
    Missing(Message),
}

struct Found {
    guess: Guess,
    statement: Arc<Message>,
    examiner: Examiner,
    /// The law answers the positions with a number this large. Exact methods have failed there.
    from: Option<Natural>,
    /// The last request and position whose moves took too much memory to list, and the refusal.
    unlistable: Option<(u64, Vec<Natural>, Error)>,
}

/// One question to a [`Trusting`].
struct Asking<'a>(&'a mut Trusting, &'a mut Budget);

impl crate::schedule::Spends for Asking<'_> {
    fn budget(&mut self) -> &mut Budget {
        self.1
    }
}

impl Trusting {
    fn new(game: &Game, used: &UsedLaws) -> Self {
        let (game, exact, used) = (game.clone(), game.proving_evaluator(), used.clone());
        let law = used.why_dropped(&game).map_or(Law::NotSought, Law::Missing);
        Self { game, exact, exact_bytes: 0, failures: 0, law, sought_with: None, used }
    }

    /// The law, if it is what answers for `component`.
    fn law_for(&self, component: &[Natural]) -> Option<&Found> {
        let Law::Found(found) = &self.law else { return None };
        let largest = self.game.law_numbers(component)?.iter().max()?;
        // A request that rests on a law of the values already loses nothing by using it again.
        let is_in_use = || found.guess.gives_values() && self.used.has(&found.statement);
        (largest >= found.from.as_ref()? || is_in_use()).then_some(found)
    }

    fn has_exact_shortcut(&mut self, component: &[Natural]) -> bool {
        self.exact.shortcut(component).is_some_and(|shortcut| !shortcut.is_search())
    }

    fn exactly<T>(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut dyn Evaluator, &mut Budget) -> Result<T>,
    ) -> Result<T> {
        let answer =
            budget.tracking(&mut self.exact_bytes, |budget| work(&mut *self.exact, budget));
        if answer.as_ref().is_err_and(Error::is_out_of_memory) {
            // What it has gathered would leave no room for the table of a law.
            self.exact = self.game.proving_evaluator();
            budget.memory.release(std::mem::take(&mut self.exact_bytes));
        }
        answer
    }

    /// Its table has caches of its own, which are freed afterwards, but this request's budget.
    fn seek_law(&self, budget: &mut Budget) -> Result<Law> {
        let (mut caches, before) = (Caches::new(budget.limits().clone()), budget.memory.used());
        std::mem::swap(budget, &mut caches.budget);
        let guess = Table::lent(&self.game, Play::Normal, &mut caches, Table::guess_to_use);
        std::mem::swap(budget, &mut caches.budget);
        budget.memory.release(budget.memory.used().saturating_sub(before));
        let guess = guess??;
        Ok(match guess.statement(&self.game) {
            None => Law::Missing(guess.why_none()),
            Some(statement) => Law::Found(Box::new(Found {
                guess,
                statement: statement.into(),
                examiner: Examiner::new(budget),
                from: None,
                unlistable: None,
            })),
        })
    }

    /// The steps of an exact attempt at `numbers`. A search gets few where no table could reach
    /// them: it ends soon if play meets few positions, and otherwise never.
    fn attempt(&self, numbers: &[Natural], budget: &Budget) -> u64 {
        let steps = budget.share(shares::EXACT_FIRST);
        let table = numbers
            .iter()
            .fold(POSITION_STEPS, |all, own| all.saturating_mul(own.saturated().max(1)));
        let is_brief = table > steps && self.game.facts.heap_rule.is_none();
        let steps = if is_brief { budget.share(shares::EXACT_FIRST_BRIEFLY) } else { steps };
        LEAST_ATTEMPT.max(steps.unbounded_shr(self.failures))
    }

    fn answer<T>(
        &mut self,
        component: &[Natural],
        budget: &mut Budget,
        exact: impl Fn(&mut dyn Evaluator, &mut Budget) -> Result<T>,
        by_law: impl Fn(&Guess, &[Natural]) -> Option<T>,
    ) -> Result<T> {
        if self.sought_with.take_if(|steps| *steps < budget.share(shares::LAW_TABLE)).is_some() {
            self.law = Law::NotSought;
        }
        let numbers =
            self.game.law_numbers(component).filter(|_| self.game.shape() == Shape::Numbers);
        let is_decided = matches!(self.law, Law::Missing(_)) || self.law_for(component).is_some();
        let is_tried_first = !is_decided || self.has_exact_shortcut(component);
        // Work that the answer can do without is not worth a guess.
        let Some(numbers) = numbers.filter(|_| !(is_tried_first && budget.is_optional())) else {
            return self.exactly(budget, exact);
        };
        let steps = is_tried_first.then(|| self.attempt(numbers, budget));
        let exactly = |Asking(own, budget): &mut Asking| own.exactly(budget, &exact);
        exact_or_guessed(&mut Asking(self, budget), steps, exactly, |Asking(own, budget)| {
            if is_tried_first {
                own.failed_at(numbers, budget)?;
            }
            if own.law_for(component).is_some() {
                own.test_law(numbers, budget)?;
            }
            let Some(found) = own.law_for(component) else {
                return Ok(ByGuess::CannotAnswer(match &own.law {
                    Law::Missing(why) => why.clone(),
                    _ => message!(
                        "this is within the table of the guessed law, which is not used there"
                    ),
                }));
            };
            budget.spend(found.guess.steps(numbers))?;
            if let Some(answer) = by_law(&found.guess, numbers) {
                own.used.add(&found.statement);
                return Ok(ByGuess::Answers(answer));
            }
            let is_beyond = numbers.iter().max() >= found.from.as_ref();
            match is_beyond && !own.has_exact_shortcut(component) {
                true => Err(silent(budget)),
                false => Ok(ByGuess::CannotAnswer(SILENT)),
            }
        })
    }

    fn failed_at(&mut self, numbers: &[Natural], budget: &mut Budget) -> Result<()> {
        self.failures = self.failures.saturating_add(1);
        if matches!(self.law, Law::NotSought) {
            self.law = self
                .seek_law(budget)
                .map_err(|error| error.while_doing(|| message!("looking for a law")))?;
            let is_missing = matches!(self.law, Law::Missing(_));
            self.sought_with = is_missing.then(|| budget.share(shares::LAW_TABLE));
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
    fn test_law(&mut self, numbers: &[Natural], budget: &mut Budget) -> Result<()> {
        let Law::Found(found) = &mut self.law else { return Ok(()) };
        let Some(why) = found.examiner.fault((&found.guess, &self.game), numbers, budget)? else {
            return Ok(());
        };
        let was_used = self.used.has(&found.statement);
        let refusal = without_law(budget.refusal(), why.clone());
        self.used.drop_law(&self.game, &why);
        self.law = Law::Missing(why);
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
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let request = budget.request_number();
        if let Some((last_request, last, why)) = &self.unlistable
            && *last_request == request
            && last == component
        {
            return Err(why.clone());
        }
        let (mut distinct, mut is_silent) = (FxHashSet::default(), false);
        let reaches = |parts: &[&[u64]]| {
            let parts = parts_of(parts);
            let reaches = self.guess.gives(game, &parts, target);
            is_silent |= reaches.is_none();
            reaches == Some(true) && distinct.insert(sorted(parts))
        };
        let steps = LISTING_STEPS / 2 + self.guess.steps(component);
        let moves = machine_words(component).and_then(|from| {
            list_judged(&*game.rules(), &from, usize::MAX, budget, (reaches, steps))
        });
        let why = moves.as_ref().err().filter(|why| why.is_out_of_memory());
        self.unlistable = why.map(|why| (request, component.to_vec(), why.clone()));
        moves.and_then(|moves| if is_silent { Err(silent(budget)) } else { Ok(moves) })
    }
}

const SILENT: Message = message!("the guessed law does not tell this, and without it");

fn silent(budget: &Budget) -> Error {
    without_law(budget.refusal(), SILENT)
}

impl Evaluator for Trusting {
    fn foresee(&mut self, component: &[Natural], crowd: bool, budget: &mut Budget) -> Result<()> {
        self.exactly(budget, |exact, budget| exact.foresee(component, crowd, budget))
    }

    fn by_proof(&mut self) -> Option<&mut dyn ByProof> {
        self.exact.by_proof()
    }

    fn value(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        self.answer(
            component,
            budget,
            |exact, budget| exact.value(component, budget),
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
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        match self.lists_by_law(component, target) {
            true => Ok(Vec::new()),
            false => self.exactly(budget, |exact, budget| {
                exact.list_quickly(component, target, most, budget)
            }),
        }
    }

    fn for_table(&mut self) -> Option<&mut dyn Evaluator> {
        Some(for_table(&mut *self.exact))
    }

    fn is_pruned(&mut self, component: &[Natural], budget: &mut Budget) -> Result<bool> {
        self.exactly(budget, |exact, budget| exact.is_pruned(component, budget))
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        match (self.lists_by_law(component, target), &mut self.law) {
            (true, Law::Found(found)) => {
                let moves = found.list(&self.game, (component, target), budget)?;
                self.used.add(&found.statement);
                // A move is advised for what the law says of where it leads.
                for part in moves.iter().flatten().take(TESTED_PARTS) {
                    let numbers = self.game.law_numbers(part);
                    numbers.map_or(Ok(()), |numbers| self.test_law(numbers, budget))?;
                }
                Ok(moves.into_iter().take(most).collect())
            }
            _ => self.exactly(budget, |exact, budget| exact.list(component, target, most, budget)),
        }
    }

    fn count(
        &mut self,
        component: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        match self.lists_by_law(component, target) {
            true => Ok((self.list(component, target, usize::MAX, budget)?.len() as u64).into()),
            false => self.exactly(budget, |exact, budget| exact.count(component, target, budget)),
        }
    }

    fn counter(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Option<u32>> {
        match self.law_for(component) {
            Some(found) if self.used.has(&found.statement) => Ok(None),
            _ => self.exactly(budget, |exact, budget| exact.counter(component, budget)),
        }
    }

    fn remark(&mut self, component: &[Natural]) -> Option<Message> {
        let is_exact = self.has_exact_shortcut(component);
        match self.law_for(component).filter(|_| !is_exact) {
            Some(found) => {
                let law = found.guess.law_in_one_line()?;
                Some(message!("by a guessed law: {law}"; law))
            }
            None => self.exact.remark(component),
        }
    }
}

impl Shortcut for Trusting {
    fn has_value(
        &mut self,
        component: &[Natural],
        value: &Natural,
        budget: &mut Budget,
    ) -> Result<bool> {
        let game = self.game.clone();
        self.answer(
            component,
            budget,
            |exact, budget| match exact.shortcut(component) {
                Some(shortcut) => shortcut.has_value(component, value, budget),
                None => Ok(exact.value(component, budget)? == value.clone().into()),
            },
            |guess, _| guess.gives(&game, &vec![component.to_vec()], value),
        )
    }

    fn difficulty(&mut self, component: &[Natural]) -> u64 {
        self.exact.shortcut(component).map_or(u64::MAX, |shortcut| shortcut.difficulty(component))
    }

    fn is_finite(&mut self, component: &[Natural], budget: &mut Budget) -> Result<bool> {
        let has_law = self.law_for(component).is_some();
        match self.exact.shortcut(component) {
            Some(shortcut) if !has_law => shortcut.is_finite(component, budget),
            _ => Ok(has_law),
        }
    }
}
