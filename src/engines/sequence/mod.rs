//! Grundy sequences of games on one heap: computed in stages, and watched for a period.
#![allow(
    clippy::needless_range_loop,
    reason = "iterator adapters are not always inlined into a kernel"
)]

mod autosave;
mod checkpoint;
mod lookup;
mod octal;
mod plain;
mod prover;
mod run;
mod subtraction;
mod sweep;
#[cfg(test)]
mod tests;
mod totals;
mod values;
mod workers;

use std::time::Duration;

use crate::error::{Error, Result};
use crate::limits::{Charge, Meter, refuse_if_hopeless};
use crate::numbers::Natural;
use crate::rules::{Amounts, HeapRule};
use autosave::Autosave;
use octal::Octal;
use plain::Plain;
pub(crate) use prover::SmallPeriod;
use prover::{Theorem, Verdict};
use run::Run;
use subtraction::Subtraction;
pub(crate) use totals::Totals;
pub(crate) use values::Values;
use values::with_cells;

/// A stage is kept near this length, so that saves and estimates come often enough.
const STAGE_TIME: Duration = Duration::from_millis(200);
/// How many values past those asked for an engine may add.
const OVERSHOOT: usize = octal::UNIT + subtraction::BLOCK;
const BRIEF_LOOK: Duration = Duration::from_millis(600);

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
    /// Values a second, in the last stage.
    rate: f64,
    autosave: Option<Autosave>,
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
            rate: f64::INFINITY,
            autosave: None,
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
    fn fits(&self, length: u64, meter: &Meter) -> bool {
        let length = self.needed(length);
        let more = length.saturating_sub(self.values.len() as u64);
        length < isize::MAX as u64 / 8 && meter.check_memory(self.values.bytes(more)).is_ok()
    }

    /// Refuses a table of `length` that cannot fit in memory or would take years, unless a brief
    /// look finds a period.
    pub(crate) fn admit(&mut self, length: u64, meter: &mut Meter) -> Result<()> {
        let Some(refusal) = self.make_room(length, meter).err() else { return Ok(()) };
        let start = meter.elapsed();
        while self.period.is_none() {
            if !self.is_hopeful(meter) || self.run.is_some() || meter.elapsed() > start + BRIEF_LOOK
            {
                return Err(refusal);
            }
            self.advance_table(length, length, meter)?;
        }
        Ok(())
    }

    fn make_room(&mut self, length: u64, meter: &Meter) -> Result<()> {
        if self.period.is_some() {
            return Ok(());
        }
        let length = self.needed(length);
        let more = length.saturating_sub(self.values.len() as u64);
        let needed = format!("it takes {} MiB", self.values.bytes(length) >> 20);
        meter.check_memory(self.values.bytes(more)).map_err(|error| match error.remedies() {
            [] => error,
            _ => error.while_doing(|| needed.clone()),
        })?;
        refuse_if_hopeless(self.least_steps(length))?;
        // Reserving touches no memory, and shows a cap on the address space before the work does.
        let room = usize::try_from(length).unwrap_or(usize::MAX).saturating_add(OVERSHOOT);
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
    fn is_hopeful(&self, meter: &Meter) -> bool {
        self.theorem.is_some_and(|theorem| self.fits(theorem.least_length() as u64, meter))
    }

    /// Computes until there are `length` values or a period is proved, and reports progress
    /// towards heap `goal`.
    pub(crate) fn extend(&mut self, length: u64, goal: u64, meter: &mut Meter) -> Result<()> {
        while self.period.is_none() && (self.values.len() as u64) < length {
            self.advance_table(length, goal, meter)?;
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
    pub(crate) fn reach(&mut self, heap: &Natural, meter: &mut Meter) -> Result<()> {
        self.approach(heap, meter)?;
        if self.holds(heap) {
            return Ok(());
        }
        self.make_room(heap.saturated().saturating_add(1), meter).and(Err(no_more_memory()))
    }

    /// As [`Sequence::reach`], but it is enough that a run has passed `heap`.
    #[inline]
    pub(crate) fn approach(&mut self, heap: &Natural, meter: &mut Meter) -> Result<()> {
        if self.holds(heap) {
            return Ok(());
        }
        let reached = self.compute_to(heap.saturated().saturating_add(1), meter);
        reached.map_err(|error| error.while_doing(|| self.describe_search()))
    }

    #[inline]
    fn holds(&self, heap: &Natural) -> bool {
        self.period.is_some() || heap.saturated() < self.values.len() as u64
    }

    fn compute_to(&mut self, length: u64, meter: &mut Meter) -> Result<()> {
        let time = meter.limits().time();
        let hopeful = self.is_hopeful(meter);
        // A table that cannot be finished is still worth a while, for the period that it may show.
        let patience = if hopeful { time / 4 } else { time / 20 };
        self.run.iter_mut().for_each(Run::retry);
        while self.period.is_none() && (self.values.len() as u64) < length {
            let (fits, elapsed) = (self.fits(length, meter), meter.elapsed());
            if !fits && self.has_passed(length) {
                break;
            }
            let done = if fits { self.values.len() as u64 } else { self.proved() };
            let seconds = self.needed(length).saturating_sub(done) as f64 / self.rate;
            let has_way = fits || self.run.is_some();
            if !fits && !hopeful {
                meter.check_memory(self.values.bytes(length))?;
                return Err(no_more_memory());
            } else if elapsed > patience && (!has_way || seconds > time.as_secs_f64()) {
                return Err(meter.out_of_time());
            } else if fits || !self.advance_run(length, None, meter)? {
                self.advance_table(length, length, meter)?;
            }
        }
        Ok(())
    }

    fn describe_search(&self) -> String {
        let last = self.proved().saturating_sub(1);
        match self.theorem {
            _ if self.long_period().is_some() => {
                "a table of the preperiod and one period is needed".to_owned()
            }
            Some(_) if last == 0 => "no period is known, so a table is needed".to_owned(),
            Some(_) => {
                format!("no period is known (none shows up to heap {last}), so a table is needed")
            }
            None => "no period is known, as no theorem can prove one here, so a table is needed"
                .to_owned(),
        }
    }

    /// Computes some more values on the way to `length`.
    fn advance_table(&mut self, length: u64, goal: u64, meter: &mut Meter) -> Result<()> {
        let known = self.values.len();
        let mut end = self.needed(length).min((known + self.stage) as u64) as usize;
        if self.theorem.is_some() {
            end = end.min(self.next_look.max(known));
        }
        meter.report(known as u64, self.fits(goal, meter).then_some(goal));
        let room = end + OVERSHOOT;
        meter.charge(&mut self.charge, self.values.bytes(room as u64))?;
        if !self.values.reserve(room) {
            return Err(no_more_memory());
        }
        let start = meter.now();
        self.compute(end, meter)?;
        self.catch_up(meter);
        if self.values.len() >= self.next_look {
            self.prove(u64::MAX);
        }
        self.end_stage(self.values.len() - known, start, meter)
    }

    fn end_stage(&mut self, made: usize, start: Duration, meter: &mut Meter) -> Result<()> {
        let time = meter.now().saturating_sub(start);
        if made >= self.stage.min(run::MOST_STAGE) / 2 {
            self.rate = made as f64 / time.as_secs_f64();
            let stage = if time < STAGE_TIME { 2 * self.stage.min(made) } else { self.stage / 2 };
            self.stage = stage.max(1);
        }
        self.save_if_due(meter)?;
        meter.poll()
    }

    fn compute(&mut self, end: usize, meter: &mut Meter) -> Result<()> {
        if let (Engine::Octal(octal), Values::Narrow(cells)) = (&mut self.engine, &mut self.values)
        {
            octal.extend(cells, end, meter)?;
        }
        match (&mut self.engine, &self.rule) {
            _ if self.values.len() >= end => Ok(()),
            (Engine::Subtraction(engine), _) => engine.extend(&mut self.values, end, meter),
            (Engine::Plain(engine), _) => engine.extend(&mut self.values, end, meter),
            // The values have outgrown the octal engine.
            (engine, HeapRule::Code(code)) => {
                *engine = Engine::Plain(Plain::new(code.clone()));
                self.compute(end, meter)
            }
            (Engine::Octal(_), HeapRule::Take(_)) => {
                unreachable!("only codes get the octal engine")
            }
        }
    }
}

fn no_more_memory() -> Error {
    Error::too_large("the system will not give that much memory")
}
