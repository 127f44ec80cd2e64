//! Holds a search to its limits: it grows the table, starts helpers, and lets the caller take turns.

use super::space::{Nature, Space, Sum};
use super::stack::TOO_MANY_BYTES;
use super::table::Table;
use super::threads::{Signal, Team};
use super::worker::{Goal, Halt, Pace, Shared, Worker};
use crate::error::{Error, Result};
use crate::limits::{Charge, Meter};

/// A question gets helpers once it has taken this long.
const ALONE_STEPS: u64 = 300_000;
const MAX_THREADS: usize = 16;
/// What a thread takes besides its lists.
const THREAD_BYTES: u64 = 128 << 10;

/// What has been learned of one [`Space`], which every call must be given.
#[derive(Default)]
pub(super) struct Pruner {
    pub(super) table: Table,
    worker: Worker,
    stack_charge: Charge,
    /// Of all its questions.
    steps: u64,
}

/// How a search without an answer has ended.
pub(super) enum Unanswered {
    /// Play can return to a position.
    Cycle,
    /// The [`Rival`] has said so.
    GivenUp,
}

pub(super) type Answer<T> = std::result::Result<T, Unanswered>;

/// How the search has fared, over all its questions.
#[derive(Clone, Copy, Default)]
pub(super) struct Report {
    pub(super) steps: u64,
    /// About how many of them went to parts that it had expanded before.
    pub(super) repeated_steps: u64,
    pub(super) large_values: u64,
    /// Of its present path.
    pub(super) depth: usize,
    pub(super) is_board: bool,
    pub(super) has_reduced: bool,
}

/// Other work that takes turns with the search. It returns the steps that the search may take until
/// the next turn, or `None` to end it.
pub(super) type Rival<'a> = &'a mut dyn FnMut(Report, &mut Meter) -> Result<Option<u64>>;

/// The [`Rival`] of a search that has none.
pub(super) fn alone(_: Report, _: &mut Meter) -> Result<Option<u64>> {
    Ok(Some(u64::MAX))
}

impl Pruner {
    /// Whether `sum` has `value`, if that needs no search.
    pub(super) fn knows(&mut self, sum: &Sum, value: u32, nature: Nature) -> Option<bool> {
        self.worker.start(sum, &self.table, nature);
        self.worker.look_up(Goal::Has(value), &self.table, nature).map(|answer| answer == 1)
    }

    pub(super) fn ask(
        &mut self,
        (sum, goal): (&Sum, Goal),
        space: &mut dyn Space,
        rival: Rival,
        meter: &mut Meter,
    ) -> Result<Answer<u32>> {
        self.worker.start(sum, &self.table, space.nature());
        if let Some(answer) = self.worker.look_up(goal, &self.table, space.nature()) {
            return Ok(Ok(answer));
        }
        let answer = self.search((sum, goal), space, rival, meter);
        if self.worker.bytes() > 1 << 20 {
            self.worker.free_stack();
            meter.discharge(std::mem::take(&mut self.stack_charge));
        }
        answer
    }

    fn search(
        &mut self,
        (sum, goal): (&Sum, Goal),
        space: &mut dyn Space,
        rival: Rival,
        meter: &mut Meter,
    ) -> Result<Answer<u32>> {
        let (mut team, mut team_due) = (None, self.steps + ALONE_STEPS);
        let mut turn_due = self.steps;
        loop {
            if self.steps >= turn_due {
                let Some(steps) = rival(self.report(space), meter)? else {
                    return Ok(Err(Unanswered::GivenUp));
                };
                turn_due = self.steps.saturating_add(steps);
            }
            if self.steps >= team_due {
                // The lists of a helper may grow to a few times what these are by now.
                let helpers = meter.room() / 4 / (4 * self.worker.bytes() + THREAD_BYTES);
                let most = 1 + helpers.min(MAX_THREADS as u64 - 1) as usize;
                let threads = meter.limits().threads().get().min(most);
                (team, team_due) = (Team::new(threads, sum, space, &self.table), u64::MAX);
            }
            let Self { table, worker, stack_charge: charge, steps } = self;
            let (until, is_slow) = (turn_due.min(team_due), space.nature() != Nature::Bounded);
            let mut run = |shared: Shared, signal: Option<&Signal>| {
                let mut pace = Metered { meter, charge, steps, until, signal, is_slow };
                worker.run(goal, space, shared, &mut pace)
            };
            let halt = match &mut team {
                Some(team) => team.run(goal, table, |shared, signal| run(shared, Some(signal))),
                None => run(Shared { table, claims: None }, None),
            };
            let halt = halt.and_then(|halt| match halt {
                Halt::Crowded(length) => table.grow(length, meter).map(|()| halt),
                _ => Ok(halt),
            });
            match halt.map_err(|error| self.blame(error, space))? {
                Halt::Answered(answer) => return Ok(Ok(answer)),
                Halt::Cycle if space.nature() == Nature::Acyclic => {
                    return Err(self.false_hint(space));
                }
                Halt::Cycle => return Ok(Err(Unanswered::Cycle)),
                Halt::Crowded(_) | Halt::Paused => {}
            }
        }
    }

    fn blame(&self, error: Error, space: &dyn Space) -> Error {
        match space.naming().zip(self.worker.deepest()) {
            Some((naming, (key, depth))) => naming.blame(error, key, depth),
            None => error,
        }
    }

    fn false_hint(&self, space: &dyn Space) -> Error {
        let named = space.naming().zip(self.worker.deepest());
        let (origin, position) = named.map_or(Default::default(), |(naming, (key, _))| {
            (naming.origin(), format!(" {}", naming.show(key)))
        });
        let doubt = match space.has_reduced() {
            true => "; the hint `canonical` or `components` may be what leads back to it",
            false => "",
        };
        Error::input(format!(
            "{origin}the rules are said to have no cycle, but play can return to a position{position}{doubt}"
        ))
    }

    fn report(&self, space: &dyn Space) -> Report {
        let Self { steps, ref worker, .. } = *self;
        Report {
            steps,
            repeated_steps: steps / worker.expansions.max(1) * worker.repeats,
            large_values: worker.large_values,
            depth: worker.deepest().map_or(0, |(_, depth)| depth),
            is_board: space.is_board(),
            has_reduced: space.has_reduced(),
        }
    }

    pub(super) fn forget(&mut self, meter: &mut Meter) {
        self.table.forget(meter);
    }
}

/// The pace of the calling thread.
struct Metered<'a> {
    meter: &'a mut Meter,
    charge: &'a mut Charge,
    steps: &'a mut u64,
    until: u64,
    signal: Option<&'a Signal>,
    /// A user's rules may be slow in ways that steps do not show.
    is_slow: bool,
}

impl Pace for Metered<'_> {
    fn spend(&mut self, steps: u64, bytes: u64) -> Result<()> {
        if bytes >= TOO_MANY_BYTES {
            return Err(Error::too_large("the search goes too deep"));
        }
        *self.steps += steps;
        self.meter.charge(self.charge, bytes)?;
        self.meter.spend(steps)
    }

    fn should_pause(&mut self, expansions: u64) -> Result<bool> {
        self.meter.report(expansions, None);
        if self.is_slow {
            self.meter.poll()?;
        }
        Ok(*self.steps >= self.until || self.signal.is_some_and(Signal::is_raised))
    }

    fn budget(&self) -> Option<u64> {
        self.meter.steps_left()
    }
}
