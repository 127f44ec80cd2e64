//! Holds a search to its limits: it grows the table, starts helpers, and pauses when its turn ends.

use super::account::Budgeted;
use super::saving::Saving;
use super::space::{Nature, Space, Sum};
use super::threads::{Signal, Team};
use super::transpositions::Transpositions;
use super::worker::{Goal, Halt, Shared, Worker};
use crate::error::{Error, Result};
use crate::message;
use crate::schedule::{Budget, Charge};

/// A question gets helpers once it has taken this long.
const ALONE_STEPS: u64 = 300_000;
const MAX_THREADS: usize = 16;
/// What a thread takes besides its lists.
const THREAD_BYTES: u64 = 128 << 10;

/// What has been learned of one [`Space`], which every call must be given.
#[derive(Default)]
pub(super) struct Pruner {
    pub(super) table: Transpositions,
    worker: Worker,
    /// For look-ups, which must not disturb a search that is paused.
    reader: Worker,
    stack_charge: Charge,
    signal: Signal,
    saving: Saving,
    /// Its own in all its questions, without those of the rules.
    steps: u64,
    /// While it takes turns: when to pause, and the question at which it last did.
    pause_at: Option<u64>,
    paused: Option<(Sum, Goal)>,
}

/// How a search without an answer has ended.
pub(super) enum Unanswered {
    /// Play can return to a position.
    Cycle,
    /// Its turn is over.
    Paused,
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

impl Pruner {
    /// Whether `sum` has `value`, if that needs no search.
    pub(super) fn knows(&mut self, sum: &Sum, value: u32, nature: Nature) -> Option<bool> {
        self.look_up((sum, Goal::Has(value)), nature).map(|answer| answer == 1)
    }

    fn look_up(&mut self, (sum, goal): (&Sum, Goal), nature: Nature) -> Option<u32> {
        self.reader.start(sum, &self.table, nature);
        self.reader.look_up(goal, &self.table, nature)
    }

    /// Lets the next questions take `steps` in all.
    pub(super) fn start_turn(&mut self, steps: u64) {
        self.pause_at = Some(self.steps.saturating_add(steps));
    }

    pub(super) fn end_turns(&mut self, budget: &mut Budget) {
        (self.pause_at, self.paused) = (None, None);
        if self.worker.bytes() > 1 << 20 {
            self.worker.free_stack();
            budget.memory.discharge(std::mem::take(&mut self.stack_charge));
        }
    }

    pub(super) fn ask(
        &mut self,
        (sum, goal): (&Sum, Goal),
        space: &mut dyn Space,
        budget: &mut Budget,
    ) -> Result<Answer<u32>> {
        self.saving.resume(space, &mut self.table, budget)?;
        if let Some(answer) = self.look_up((sum, goal), space.nature()) {
            return Ok(Ok(answer));
        } else if self.paused.take().is_none_or(|paused| (&paused.0, paused.1) != (sum, goal)) {
            self.worker.start(sum, &self.table, space.nature());
        }
        let answer = self.search((sum, goal), space, budget);
        match answer {
            Ok(Err(Unanswered::Paused)) => self.paused = Some((sum.clone(), goal)),
            _ if self.pause_at.is_none() => self.end_turns(budget),
            _ => {}
        }
        answer
    }

    fn search(
        &mut self,
        (sum, goal): (&Sum, Goal),
        space: &mut dyn Space,
        budget: &mut Budget,
    ) -> Result<Answer<u32>> {
        let (mut team, mut team_due) = (None, self.steps + ALONE_STEPS);
        let saver = Saving::saver(space, budget);
        let turn_due = self.pause_at.unwrap_or(u64::MAX);
        loop {
            if self.steps >= turn_due {
                return Ok(Err(Unanswered::Paused));
            }
            if self.steps >= team_due {
                // The lists of a helper may grow to a few times what these are by now.
                let helpers = budget.memory.room() / 4 / (4 * self.worker.bytes() + THREAD_BYTES);
                let most = 1 + helpers.min(MAX_THREADS as u64 - 1) as usize;
                let threads = budget.limits().threads().get().min(most);
                (team, team_due) = (Team::new(threads, sum, space, &self.table), u64::MAX);
            }
            let Self { table, worker, stack_charge: charge, steps, signal, .. } = self;
            let (until, is_slow) = (turn_due.min(team_due), space.nature() != Nature::Bounded);
            let mut run = |shared: Shared| {
                let mut account = Budgeted { budget, charge, steps, until, signal, is_slow };
                worker.run(goal, space, shared, &mut account)
            };
            let shared = Shared { table, claims: None, saver: saver.as_ref() };
            let halt = match &mut team {
                Some(team) => team.run(goal, (shared, signal), run),
                None => run(shared),
            };
            let halt = halt.and_then(|halt| match halt {
                Halt::Crowded(length) => table.grow(length, !is_slow, budget).map(|()| halt),
                _ => Ok(halt),
            });
            match halt.map_err(|error| self.blame(error, goal, space))? {
                Halt::Answered(answer) => return Ok(Ok(answer)),
                Halt::Cycle if space.nature() == Nature::Acyclic => {
                    return Err(self.false_hint(space));
                }
                Halt::Cycle => return Ok(Err(Unanswered::Cycle)),
                Halt::Crowded(_) | Halt::Paused => {}
            }
        }
    }

    fn blame(&self, error: Error, goal: Goal, space: &dyn Space) -> Error {
        match (space.naming().zip(self.worker.deepest()), self.worker.least_value()) {
            (Some((naming, (key, depth))), _) => naming.blame(error, key, depth),
            (None, Some(least @ 1..)) if goal == Goal::Value => error
                .while_doing(|| message!("searching on, as its value is at least {least}", least)),
            _ => error,
        }
    }

    fn false_hint(&self, space: &dyn Space) -> Error {
        let Some((naming, (key, _))) = space.naming().zip(self.worker.deepest()) else {
            return Error::input(message!(
                "the rules are said to have no cycle, but play can return to a position"
            ));
        };
        let position = naming.show(key);
        naming.fault(match space.has_reduced() {
            true => message!("the rules are said to have no cycle, but play can return to a position {position}; \
                 the hint `canonical` or `components` may be what leads back to it", position),
            false => message!(
                "the rules are said to have no cycle, but play can return to a position \
                 {position}", position
            ),
        })
    }

    pub(super) fn report(&self, space: &dyn Space) -> Report {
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

    pub(super) fn forget(&mut self, budget: &mut Budget) {
        self.end_turns(budget);
        self.saving = Saving::default();
        self.table.forget(budget);
    }
}
