//! The value and the moves of a run of heaps: heap by heap if it is short, and else by a period or a law.

use std::sync::Arc;

use super::by_law::kept;
use crate::engines::prove::{Answers, Goal, Obstacle, Options, Pattern, Prover};
use crate::engines::{Evaluator, Grundy, Parts, for_table};
use crate::error::{Error, Result};
use crate::games::Game;
use crate::games::heaps::runs::after;
use crate::language::Rule;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::schedule::{Budget, Spends, Turn, shares};

/// A run of no more heaps is gone through with no thought of a law.
const SHORT: u64 = 256;
/// The most values that are kept of a period.
const LONGEST_PERIOD: u64 = 1 << 24;
const HEAP_STEPS: u64 = 30;

pub(super) struct ByRuns {
    game: Game,
    heaps: Box<dyn Evaluator>,
    /// One that is proved.
    pattern: Option<Pattern>,
    prover: Option<(Arc<Rule>, Prover)>,
    /// The steps that long runs have taken heap by heap, before a law was sought.
    spent: u64,
    /// The most steps that the prover has been given.
    given: u64,
    /// By the theorem: the moves of a run, and the heaps that have one.
    options: Option<Result<[Options; 2]>>,
}

fn length(run: &[Natural]) -> u64 {
    (&run[1] - &run[0]).saturated().saturating_add(1)
}

impl ByRuns {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            heaps: game.proving_evaluator(),
            pattern: None,
            prover: None,
            spent: 0,
            given: 0,
            options: None,
        }
    }

    fn heap_value(&mut self, heap: &Natural, budget: &mut Budget) -> Result<Natural> {
        budget.spend(HEAP_STEPS + heap.digit_bytes())?;
        match self.heaps.value(std::slice::from_ref(heap), budget)? {
            Grundy::Finite(value) => Ok(value),
            Grundy::Infinite(_) => Err(Error::input(message!(
                "a heap of a run has an infinite value; list such heaps one by one"
            ))),
        }
    }

    /// Shows `visit` each heap of `run` and its value, while that says to go on.
    fn each_heap(
        &mut self,
        run: &[Natural],
        budget: &mut Budget,
        mut visit: impl FnMut(&mut dyn Evaluator, Natural, Natural, &mut Budget) -> Result<bool>,
    ) -> Result<()> {
        // The last heap brings the table that the others need.
        self.heap_value(&run[1], budget)?;
        for heap in run[0].clone().up_to(run[1].clone()) {
            let value = self.heap_value(&heap, budget)?;
            if !visit(&mut *self.heaps, heap, value, budget)? {
                break;
            }
        }
        Ok(())
    }

    /// Looks for the period of a formula, or for one that the sequence proves on its way to `last`.
    fn seek_period(&mut self, last: &Natural, budget: &mut Budget) -> Result<()> {
        let mut period = self.game.facts.period.clone();
        if let Some(sequence) = for_table(&mut *self.heaps)
            .sequence()
            .filter(|own| period.is_none() && own.has_theorem())
        {
            // A code that leaves three heaps may have a saltus, which its sequence never finds.
            let steps = if self.game.facts.finite_code().is_some_and(|own| own.most_heaps() == 3) {
                shares::EXACT_BEFORE_PROOF
            } else {
                u64::MAX
            };
            budget.within(steps, |budget| sequence.reach(last, budget))?;
            period = sequence.proved_period(u64::MAX);
        }
        let Some(period) = period else { return Ok(()) };
        let (start, end) =
            (period.preperiod().index(), (period.preperiod() + period.period()).saturated());
        let (Ok(saltus), ..=LONGEST_PERIOD) = (period.saltus().saturated().try_into(), end) else {
            return Ok(());
        };
        budget.memory.check_for::<u32>(end)?;
        let value =
            |heap: u64| Ok(self.heap_value(&heap.into(), budget)?.saturated().try_into().ok());
        let values: Option<Vec<u32>> = (0..end).map(value).collect::<Result<_>>()?;
        self.pattern = values.map(|values| Pattern { start, saltus, values });
        Ok(())
    }

    /// `work`, while all such work has taken less than a short search for a law would.
    fn before_law<T>(
        &mut self,
        budget: &mut Budget,
        work: impl FnOnce(&mut Self, &mut Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        let (before, left) =
            (budget.steps(), budget.share(shares::PROOF_LATER).saturating_sub(self.spent));
        let turn = budget.within(left, |budget| work(self, budget));
        self.spent = self.spent.saturating_add(budget.steps() - before);
        turn.map(Turn::done)
    }

    /// The prover, once it has had its share.
    fn seek_law(&mut self, budget: &mut Budget) -> Result<Option<&Prover>> {
        if self.prover.is_none() {
            let with_prover = |rule: Arc<Rule>| {
                (Arc::clone(&rule), Prover::new(&rule, Play::Normal, self.game.facts.finite_code()))
            };
            self.prover = self.game.stated_rule().map(with_prover);
        }
        let Some((rule, prover)) = &mut self.prover else { return Ok(None) };
        if self.given < budget.share(shares::PROOF) {
            Game::seek_law(rule, prover, Goal::Values, shares::PROOF, budget)?;
            self.given = budget.share(shares::PROOF);
            let periodic = |theorem, budget: &mut Budget| {
                Answers::new(theorem, budget)?.pattern(budget).map_err(Obstacle::into_error)
            };
            let found =
                prover.theorem().map(|theorem| periodic(theorem, budget)).transpose()?.flatten();
            self.pattern =
                self.pattern.take().or(found).or_else(|| Some(prover.saltus()?.pattern().clone()));
        }
        Ok(Some(prover))
    }

    fn xor(&mut self, run: &[Natural], budget: &mut Budget) -> Result<Natural> {
        let ends = [&run[0], &(&run[1] + 1)];
        if let [Some(before), Some(all)] = ends.map(|end| self.heaps.xor_below(end)) {
            return Ok(before ^ all);
        } else if length(run) <= SHORT {
            return self.xor_by_heaps(run, budget);
        } else if self.pattern.is_none() && self.given == 0 {
            self.seek_period(&run[1], budget)?;
        }
        if self.pattern.is_none() {
            let has_theorem =
                self.prover.as_ref().is_some_and(|(_, own)| own.has_reached(Goal::Values));
            if !has_theorem
                && let Some(xor) =
                    self.before_law(budget, |own, budget| own.xor_by_heaps(run, budget))?
            {
                return Ok(xor);
            }
            let theorem = self
                .seek_law(budget)?
                .and_then(Prover::theorem)
                .filter(|own| own.gives_values())
                .cloned();
            if let Some(theorem) = theorem.filter(|_| self.pattern.is_none()) {
                return theorem
                    .claim()
                    .xor(&(run[0].clone()..=run[1].clone()), budget)
                    .map_err(Obstacle::into_error);
            }
        }
        match &self.pattern {
            Some(pattern) => {
                Ok(pattern.xor_below(ends[0], budget)? ^ pattern.xor_below(ends[1], budget)?)
            }
            None => self.xor_by_heaps(run, budget).map_err(|error| {
                error.while_doing(|| {
                    message!("with no proved law or period, a run is solved heap by heap")
                })
            }),
        }
    }

    fn xor_by_heaps(&mut self, run: &[Natural], budget: &mut Budget) -> Result<Natural> {
        budget.check_steps(length(run).saturating_mul(HEAP_STEPS))?;
        let mut xor = Natural::ZERO;
        self.each_heap(run, budget, |_, _, value, _| {
            xor ^= &value;
            Ok(true)
        })?;
        Ok(xor)
    }

    /// What `by_heaps` gives, if it is soon done or if no theorem is found; and otherwise what `by_options` does.
    fn of_moves<T>(
        &mut self,
        run: &[Natural],
        budget: &mut Budget,
        by_heaps: impl Fn(&mut Self, &mut Budget) -> Result<T>,
        by_options: impl FnOnce(&[Options; 2], &mut dyn Evaluator, &mut Budget) -> Result<T>,
    ) -> Result<T> {
        if length(run) <= SHORT {
            return by_heaps(self, budget);
        } else if !matches!(self.options, Some(Ok(_)))
            && let Some(answer) = self.before_law(budget, &by_heaps)?
        {
            return Ok(answer);
        }
        let theorem = self
            .seek_law(budget)?
            .and_then(Prover::theorem)
            .filter(|own| own.gives_values())
            .cloned();
        match theorem.map(|theorem| kept(&mut self.options, || Options::of_runs(&theorem, budget)))
        {
            Some(Ok(options)) => by_options(options, &mut *self.heaps, budget),
            Some(Err(error)) if !budget.outlasts(&error) => Err(error),
            // The first heaps of a run that cannot be gone through may still have the moves to list.
            _ if budget.check_steps(length(run).saturating_mul(HEAP_STEPS)).is_err() => {
                let steps = budget.share(shares::PROOF_BRIEFLY);
                budget.within(steps, |budget| by_heaps(self, budget))?.or_refusal()
            }
            _ => by_heaps(self, budget),
        }
    }
}

/// Adds to `found` the moves of `heap` to the value `target`, as moves of `run`, until it has `most`.
fn add_moves(
    (found, most): (&mut Vec<Parts>, usize),
    (game, heaps): (&Game, &mut dyn Evaluator),
    (run, heap, target): (&[Natural], &Natural, &Natural),
    budget: &mut Budget,
) -> Result<()> {
    let own = std::slice::from_ref(heap);
    let moves = heaps.list(own, target, most - found.len(), budget)?;
    found.extend(moves.into_iter().map(|parts| after(run, heap, game.as_written(own, parts))));
    budget.memory.check_moves(2 * found.len() as u64, heap)
}

impl Evaluator for ByRuns {
    fn value(&mut self, run: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        self.xor(run, budget).map(Grundy::from)
    }

    fn count(&mut self, run: &[Natural], target: &Natural, budget: &mut Budget) -> Result<Natural> {
        let change = self.xor(run, budget)? ^ target;
        let by_heaps = |own: &mut Self, budget: &mut Budget| {
            budget.check_steps(length(run).saturating_mul(2 * HEAP_STEPS))?;
            let mut count = Natural::ZERO;
            own.each_heap(run, budget, |heaps, heap, value, budget| {
                count += &heaps.count(&[heap], &(value ^ &change), budget)?;
                Ok(true)
            })?;
            Ok(count)
        };
        let given = [run, std::slice::from_ref(&change)].concat();
        self.of_moves(run, budget, by_heaps, |[moves, _], _, budget| moves.count(&given, budget))
    }

    fn list(
        &mut self,
        run: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let (change, game) = (self.xor(run, budget)? ^ target, self.game.clone());
        let by_heaps = |own: &mut Self, budget: &mut Budget| {
            let mut found = Vec::new();
            own.each_heap(run, budget, |heaps, heap, value, budget| {
                add_moves(
                    (&mut found, most),
                    (&game, heaps),
                    (run, &heap, &(value ^ &change)),
                    budget,
                )
                .map(|()| found.len() < most)
            })?;
            Ok(found)
        };
        self.of_moves(run, budget, by_heaps, |[_, movable], heaps, budget| {
            let mut found = Vec::new();
            for heap in
                movable.list(&[run, std::slice::from_ref(&change)].concat(), most, budget)?.concat()
            {
                if found.len() < most
                    && let Grundy::Finite(value) = heaps.value(&heap, budget)?
                {
                    add_moves(
                        (&mut found, most),
                        (&game, heaps),
                        (run, &heap[0], &(value ^ &change)),
                        budget,
                    )?;
                }
            }
            Ok(found)
        })
    }

    fn remark(&mut self, run: &[Natural]) -> Option<Message> {
        match length(run) {
            1 => self.heaps.remark(&run[..1]),
            _ => Some(message!("its value is the XOR of the values of all its heaps")),
        }
    }
}
