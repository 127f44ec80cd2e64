//! Grundy sequences of games on one heap: computed in stages, and watched for a period.
#![allow(
    clippy::needless_range_loop,
    reason = "iterator adapters are not always inlined into a kernel"
)]

mod far;
mod lookup;
mod octal;
mod plain;
mod prover;
mod run;
mod saving;
mod subtraction;
#[cfg(test)]
mod tests;
mod totals;
mod values;
mod workers;

use crate::checkpoint::Checkpoint;
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Amounts, HeapRule};
use crate::schedule::{Budget, Charge, refuse_if_hopeless, shares};
use octal::Octal;
use plain::Plain;
pub(crate) use prover::SmallPeriod;
use prover::{Theorem, Verdict};
use run::Run;
use subtraction::Subtraction;
pub(crate) use totals::Totals;
pub(crate) use values::Values;
use values::with_cells;

/// A stage is kept near so many steps, so that saves and estimates come often enough.
const STAGE_STEPS: u64 = 200_000_000;
/// How many values past those asked for an engine may add.
const OVERSHOOT: usize = octal::UNIT + subtraction::BLOCK;
/// The most values that an engine computes for later questions.
const MOST_AHEAD: usize = 1 << 14;

pub(crate) struct Sequence {
    rule: HeapRule,
    values: Values,
    engine: Engine,
    theorem: Option<Theorem>,
    /// Only once the table has the preperiod and one period.
    period: Option<SmallPeriod>,
    /// What is proved beyond the table.
    run: Option<Run>,
    /// The lengths at which the prover last looked, and should look next.
    examined: usize,
    next_look: usize,
    stage: usize,
    /// The steps for a thousand values: in the last stage of full length, and in the last of any.
    rate: u64,
    latest_rate: u64,
    checkpoint: Option<Checkpoint>,
    charge: Charge,
}

enum Engine {
    Octal(Box<Octal>),
    Plain(Plain),
    Subtraction(Box<Subtraction>),
}

impl Engine {
    fn new(rule: &HeapRule) -> Self {
        match rule {
            HeapRule::Take(amounts) => Self::Subtraction(Box::new(Subtraction::new(amounts))),
            HeapRule::Code(code) => match Octal::new(code) {
                Some(octal) => Self::Octal(Box::new(octal)),
                None => Self::Plain(Plain::new(code.clone())),
            },
        }
    }
}

impl Sequence {
    pub(crate) fn new(rule: HeapRule) -> Self {
        Self {
            values: Values::Narrow(Vec::new()),
            engine: Engine::new(&rule),
            theorem: Theorem::of(&rule),
            rule,
            period: None,
            run: None,
            examined: 0,
            next_look: 16,
            stage: 256,
            rate: 0,
            latest_rate: 0,
            checkpoint: None,
            charge: Charge::default(),
        }
    }

    pub(crate) fn has_theorem(&self) -> bool {
        self.theorem.is_some()
    }

    /// How long the table must be, to give the values below heap `length`.
    fn needed(&self, length: u64) -> u64 {
        self.long_period().map_or(length, |period| length.min(period.start + period.length))
    }

    /// Whether a table of the values below heap `length` would fit in memory.
    fn fits(&self, length: u64, budget: &Budget) -> bool {
        let length = self.needed(length);
        let more = length.saturating_sub(self.values.len() as u64);
        length < isize::MAX as u64 / 8 && budget.memory.check(self.values.bytes(more)).is_ok()
    }

    /// Refuses a table of `length` that cannot fit in memory or would take years, unless a brief
    /// look finds a period.
    pub(crate) fn admit(&mut self, length: u64, budget: &mut Budget) -> Result<()> {
        let Some(refusal) = self.make_room(length, budget).err() else { return Ok(()) };
        let end = budget.steps() + budget.share(shares::EARLY_PERIOD);
        while self.period.is_none() {
            if !self.may_prove(budget) || self.run.is_some() || budget.steps() > end {
                return Err(refusal);
            }
            self.advance_table(length, length, budget)?;
        }
        Ok(())
    }

    fn make_room(&mut self, length: u64, budget: &Budget) -> Result<()> {
        if self.period.is_some() {
            return Ok(());
        }
        let length = self.needed(length);
        let more = length.saturating_sub(self.values.len() as u64);
        let needed = message!("it takes {values} MiB", values = self.values.bytes(length) >> 20);
        budget.memory.check(self.values.bytes(more)).map_err(|error| match error.remedies() {
            [] => error,
            _ => error.while_doing(|| needed.clone()),
        })?;
        refuse_if_hopeless(self.least_steps(length))?;
        // Reserving touches no memory, and shows a cap on the address space before the work does.
        let room =
            usize::try_from(length).unwrap_or(usize::MAX).saturating_add(MOST_AHEAD + OVERSHOOT);
        self.values
            .reserve(room)
            .then_some(())
            .ok_or_else(|| no_more_memory().while_doing(|| needed))
    }

    /// What `length` values cost at the least, where each heap goes through all its moves.
    fn least_steps(&self, length: u64) -> u64 {
        let moves = match (&self.engine, &self.rule) {
            (Engine::Plain(_), HeapRule::Code(code)) if code.most_heaps() > 1 => length / 4,
            (_, HeapRule::Take(Amounts::Primes)) => length / 2000,
            (_, HeapRule::Take(Amounts::Squares)) => length.isqrt() / 4,
            _ => 1,
        };
        length.saturating_mul(moves)
    }

    /// Whether a proof of a period could fit in memory.
    fn may_prove(&self, budget: &Budget) -> bool {
        self.theorem.is_some_and(|theorem| self.fits(theorem.least_length() as u64, budget))
    }

    /// Computes until there are `length` values or a period is proved, and reports progress
    /// towards heap `goal`.
    pub(crate) fn extend(&mut self, length: u64, goal: u64, budget: &mut Budget) -> Result<()> {
        while self.period.is_none() && (self.values.len() as u64) < length {
            self.advance_table(length, goal, budget)?;
        }
        Ok(())
    }

    /// The period, if the first `length` values prove one.
    pub(crate) fn prove(&mut self, length: u64) -> Option<SmallPeriod> {
        let length = length.min(self.values.len() as u64) as usize;
        let theorem = self.theorem?;
        if self.period.is_some() && length < self.examined {
            let verdict = with_cells!(&self.values, |cells| theorem.examine(&cells[..length]));
            return self.period.filter(|_| matches!(verdict, Verdict::Proved(_)));
        } else if self.period.is_none() && length > self.examined {
            self.examined = length;
            match with_cells!(&self.values, |cells| theorem.examine(&cells[..length])) {
                Verdict::Proved(period) => self.period = Some(period),
                Verdict::Later(length) => self.next_look = length,
            }
        }
        self.period
    }

    /// Makes the table give the value of `heap`, perhaps by its period, or gives up in good time.
    #[inline]
    pub(crate) fn reach(&mut self, heap: &Natural, budget: &mut Budget) -> Result<()> {
        self.approach(heap, budget)?;
        if self.holds(heap) {
            return Ok(());
        }
        self.make_room(heap.saturated().saturating_add(1), budget).and(Err(no_more_memory()))
    }

    /// As [`Sequence::reach`], but it is enough that a run has passed `heap`.
    #[inline]
    pub(crate) fn approach(&mut self, heap: &Natural, budget: &mut Budget) -> Result<()> {
        if self.holds(heap) {
            return Ok(());
        }
        let reached = self.compute_to(heap.saturated().saturating_add(1), budget);
        reached.map_err(|error| error.while_doing(|| self.describe_search()))
    }

    #[inline]
    fn holds(&self, heap: &Natural) -> bool {
        self.period.is_some() || heap.saturated() < self.values.len() as u64
    }

    fn compute_to(&mut self, length: u64, budget: &mut Budget) -> Result<()> {
        let may_prove = self.may_prove(budget);
        // A table that cannot be finished is still worth a while, for the period that it may show.
        let look = if may_prove {
            budget.share(shares::PERIOD)
        } else {
            shares::TABLE_START.of(budget.most_steps())
        };
        let look_end = budget.steps().saturating_add(look);
        let target = length.max(self.least_next_length(budget));
        self.run.iter_mut().for_each(Run::retry);
        while self.period.is_none() && (self.values.len() as u64) < length {
            let fits = self.fits(length, budget);
            if !fits && self.has_passed(length) {
                break;
            }
            let done = if fits { self.values.len() as u64 } else { self.proved() };
            // Half of the estimate, as a fast machine may do that many more steps in the time.
            let least = (self.needed(length).saturating_sub(done) / 2000).saturating_mul(self.rate);
            let has_way = fits || self.run.is_some();
            if !fits && !may_prove {
                budget.memory.check(self.values.bytes(length))?;
                return Err(no_more_memory());
            } else if budget.steps() > look_end && (!has_way || least > budget.most_steps()) {
                return Err(budget.refusal());
            } else if fits || !self.advance_run(length, None, budget)? {
                self.advance_table(target, length, budget)?;
            }
        }
        Ok(())
    }

    /// How far the table grows at the least, for a caller that may ask for one heap after another.
    /// A vector engine takes as long for one heap as for a group, and a replay starts from a snapshot.
    fn least_next_length(&self, budget: &Budget) -> u64 {
        let (known, steps) = (self.values.len() as u64, budget.share(shares::TABLE_AHEAD));
        let affordable = 1000 * steps / self.latest_rate.max(1);
        let ahead = match self.engine {
            Engine::Octal(_) | Engine::Subtraction(_) => {
                (known / 16).min(MOST_AHEAD as u64).min(affordable)
            }
            Engine::Plain(_) => 0,
        };
        let replayed = self
            .run
            .as_ref()
            .map_or(0, |run| run.replayed_again(known).min(steps / run.steps_per_heap()));
        let length = known + ahead.max(replayed);
        if self.fits(length + OVERSHOOT as u64, budget) { length } else { 0 }
    }

    fn describe_search(&self) -> Message {
        let last = self.proved().saturating_sub(1);
        match self.theorem {
            _ if self.long_period().is_some() => {
                message!("a table of the preperiod and one period is needed")
            }
            Some(_) if last == 0 => message!("no period is known, so a table is needed"),
            Some(_) => {
                message!(
                    "no period is known (none shows up to heap {last}), so a table is needed",
                    last
                )
            }
            None => {
                message!(
                    "no period is known, and the periodicity theorem does not cover this rule, \
                     so a table is needed"
                )
            }
        }
    }

    /// Computes some more values on the way to `length`.
    fn advance_table(&mut self, length: u64, goal: u64, budget: &mut Budget) -> Result<()> {
        let known = self.values.len();
        let mut end = self.needed(length).min((known + self.stage) as u64) as usize;
        if self.theorem.is_some() {
            end = end.min(self.next_look.max(known));
        }
        let refill = self.run.as_ref().and_then(|run| run.refill_end(known, budget));
        if let Some(refill) = refill {
            end = refill.min(self.needed(length)) as usize;
        }
        budget.report(known as u64, self.fits(goal, budget).then_some(goal));
        let room = end + OVERSHOOT;
        budget.memory.charge(&mut self.charge, self.values.bytes(room as u64))?;
        if !self.values.reserve(room) {
            return Err(no_more_memory());
        }
        let start = budget.steps();
        match (&self.run, &mut self.values) {
            (Some(run), Values::Narrow(table)) if refill.is_some() && end > known => {
                run.refill(table, end, budget)?
            }
            _ => self.compute(end, budget)?,
        }
        self.catch_up(budget);
        if self.values.len() >= self.next_look {
            self.prove(u64::MAX);
        }
        self.end_stage(self.values.len() - known, start, budget)
    }

    fn end_stage(&mut self, made: usize, start: u64, budget: &mut Budget) -> Result<()> {
        let steps = budget.steps() - start;
        self.latest_rate = steps.saturating_mul(1000) / made.max(1) as u64;
        if made >= self.stage.min(run::MOST_STAGE) / 2 {
            self.rate = self.latest_rate;
            let stage = if steps < STAGE_STEPS { 2 * self.stage.min(made) } else { self.stage / 2 };
            self.stage = stage.max(1);
        }
        if self.checkpoint.is_some() {
            budget.save_if_due(|| self.save())?;
        }
        budget.poll()
    }

    fn compute(&mut self, end: usize, budget: &mut Budget) -> Result<()> {
        if let (Engine::Octal(octal), Values::Narrow(cells)) = (&mut self.engine, &mut self.values)
        {
            octal.extend(cells, end, budget)?;
        }
        match (&mut self.engine, &self.rule) {
            _ if self.values.len() >= end => Ok(()),
            (Engine::Subtraction(engine), _) => engine.extend(&mut self.values, end, budget),
            (Engine::Plain(engine), _) => engine.extend(&mut self.values, end, budget),
            // The values have outgrown the octal engine.
            (engine, HeapRule::Code(code)) => {
                *engine = Engine::Plain(Plain::new(code.clone()));
                self.compute(end, budget)
            }
            (Engine::Octal(_), HeapRule::Take(_)) => {
                unreachable!("only codes get the octal engine")
            }
        }
    }
}

fn no_more_memory() -> Error {
    Error::too_large(message!("the system will not give that much memory"))
}
