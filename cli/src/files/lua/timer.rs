//! Bounds one call into a rule file, in time and in instructions.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sprague_front::rule_file::{Call, Raised, Source, Stop, Task};

use crate::process::{clock, signals};
use crate::watchdog;

/// How long past its limit a call may run before the program is ended.
const GRACE: Duration = Duration::from_secs(1);
/// The instructions between two calls of the hook.
pub(super) const HOOK_INTERVAL: u32 = 1000;
/// Roughly what they take, in nanoseconds.
const HOOK_STEPS: u64 = 5 * HOOK_INTERVAL as u64;

pub(super) struct Timer {
    limit: Duration,
    call: Mutex<Running>,
}

#[derive(Default)]
struct Running {
    until: Duration,
    /// What is left of the solver's budget, if it has set one.
    budget: Option<u64>,
    task: Option<Task>,
    position: Vec<u64>,
    line: usize,
}

impl Timer {
    /// With what the watchdog says if a call runs on where no hook can stop it.
    pub(super) fn new(source: &Source) -> (Arc<Self>, watchdog::Complaint) {
        let timer = Arc::new(Self { limit: source.time, call: Mutex::default() });
        let (watched, source) = (Arc::clone(&timer), source.clone());
        let complaint = move || {
            let call = watched.call();
            let doing = (call.task.unwrap_or(Task::Work), &call.position[..]);
            source.error(Raised { stop: Stop::Late, line: None }, call.line, doing).into()
        };
        (timer, Arc::new(complaint))
    }

    fn call(&self) -> MutexGuard<'_, Running> {
        self.call.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns when the watchdog must end the call.
    pub(super) fn start(&self, Call { position, task, signature, budget, .. }: Call) -> Duration {
        let mut call = self.call();
        (call.until, call.line, call.budget) =
            (clock::now().saturating_add(self.limit), signature.line, budget);
        call.task = Some(task);
        position.clone_into(&mut call.position);
        call.until.saturating_add(GRACE)
    }

    /// For the hook.
    pub(super) fn tick(&self) {
        let mut call = self.call();
        call.budget = call.budget.map(|left| left.saturating_sub(HOOK_STEPS));
    }

    /// Whether the budget has run out. It then bounds no more, so that the moves can be fetched.
    pub(super) fn end_budget(&self) -> bool {
        self.call().budget.take() == Some(0)
    }

    pub(super) fn is_overdue(&self) -> bool {
        clock::now() > self.call().until
    }

    pub(super) fn must_stop(&self) -> bool {
        let is_spent = self.call().budget == Some(0);
        is_spent || self.is_overdue() || signals::is_interrupted()
    }
}
