//! The steps and bytes of one request.

use std::sync::Arc;
use std::time::Duration;

use super::memory::Memory;
use super::shares::Share;
use super::watch::Watch;
use super::{Journal, Limits, Progress, Stage};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::message;

/// Steps between looks at the clock, and between looks at the gauge.
const POLL_STEPS: u64 = 1 << 20;
const GAUGE_STEPS: u64 = 1 << 23;
const CALLS_PER_POLL: u64 = 16;
/// Work of over a year is refused under any limits.
const HOPELESS_STEPS: u64 = 365 * 24 * 3600 * 1_000_000_000;

/// Holds one request to its [`Limits`].
///
/// Work is counted in *steps* of roughly a nanosecond. The [planned](Limits::planned_steps) steps
/// are shared out, and let work that cannot end in time be refused before it starts.
pub(crate) struct Budget {
    limits: Limits,
    pub(crate) memory: Memory,
    /// It is saved about once a second.
    pub(crate) journal: Option<Arc<dyn Journal>>,
    watch: Watch,
    steps: u64,
    next_poll: u64,
    next_gauge: u64,
    /// The last step of the innermost share, while work is [within](super::Spends::within) one.
    pub(super) share_end: Option<u64>,
    /// Whether the request goes on from one question to the next.
    is_held: bool,
    requests: u64,
}

/// What one call of a user's rules may take, and what it has taken.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// If given, the rules give up after so many, with [`ErrorKind::TimeLimit`]. The moves that they
    /// have recorded until then are used.
    pub steps: Option<u64>,
    /// Until the deadline of the request.
    pub time: Duration,
    /// Whether the position may be far more work than those before it, so that the rules must count
    /// their steps, and not estimate them.
    pub is_probe: bool,
    /// The rules add their steps to this.
    pub spent: u64,
}

impl Allowance {
    /// No limit but those that the rules keep themselves.
    pub const ANY: Self = Self { steps: None, time: Duration::MAX, is_probe: false, spent: 0 };
}

impl Budget {
    pub(crate) fn new(limits: Limits) -> Self {
        let (mut memory, watch) = (Memory::default(), Watch::default());
        memory.set_limits(&limits);
        let (steps, next_poll, next_gauge, share_end, is_held, requests) = Default::default();
        let mut budget = Self {
            limits,
            memory,
            journal: None,
            watch,
            steps,
            next_poll,
            next_gauge,
            share_end,
            is_held,
            requests,
        };
        budget.start();
        budget
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) {
        self.memory.set_limits(&limits);
        self.watch.change_clock();
        self.limits = limits;
        self.plan_poll();
    }

    /// Starts a request, unless one is held. Memory stays charged, as caches stay.
    pub(crate) fn start(&mut self) {
        if !self.is_held {
            (self.watch, self.steps, self.share_end) = (Watch::default(), 0, None);
            (self.next_gauge, self.requests) = (GAUGE_STEPS, self.requests + 1);
            self.memory.start_request();
            self.plan_poll();
        }
    }

    /// Starts a request that has already taken `used`, and that lasts until [`Budget::let_go`] gets
    /// the result back. Within a request it does nothing.
    pub(crate) fn hold(&mut self, used: Duration) -> bool {
        if !self.is_held {
            self.start();
            self.watch = Watch::after(used);
        }
        std::mem::replace(&mut self.is_held, true)
    }

    /// It tells one request from the next.
    pub(crate) fn request_number(&self) -> u64 {
        self.requests
    }

    pub(crate) fn is_held(&self) -> bool {
        self.is_held
    }

    pub(crate) fn let_go(&mut self, was_held: bool) {
        self.is_held = was_held;
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// Keeps `bytes` at what the caches of `work` have charged, so that their owner can drop them.
    #[inline]
    pub(crate) fn tracking<T>(&mut self, bytes: &mut u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.memory.used();
        let done = work(self);
        *bytes = (*bytes + self.memory.used()).saturating_sub(before);
        done
    }

    /// Those spent so far.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn share(&self, share: Share) -> u64 {
        share.of(self.limits.planned_steps())
    }

    /// The step after which the present work stops, if there is one.
    #[inline]
    pub(super) fn end(&self) -> Option<u64> {
        self.share_end.or(self.limits.steps)
    }

    pub(super) fn plan_poll(&mut self) {
        let past_end = self.end().map_or(u64::MAX, |end| end.saturating_add(1));
        self.next_poll = past_end.min(self.steps.saturating_add(POLL_STEPS));
    }

    /// Checks every limit now, and asks the observer if that is due.
    pub(crate) fn poll(&mut self) -> Result<()> {
        self.plan_poll();
        self.watch.read(&mut self.limits);
        if let Some(journal) = &self.journal {
            self.watch.save_if_due(&mut self.limits, || journal.save())?;
        }
        // A user's rules may take any amount of memory in few steps.
        if self.watch.observe(&self.limits)? || self.steps >= self.next_gauge {
            self.next_gauge = self.steps.saturating_add(GAUGE_STEPS);
            self.memory.check_gauge()?;
        }
        let is_over = self.is_late() || self.end().is_some_and(|end| self.steps > end);
        if is_over { Err(self.refusal()) } else { Ok(()) }
    }

    fn is_late(&self) -> bool {
        self.watch.elapsed > self.limits.time
    }

    /// Whether a look at the clock or at the steps has shown that the request is over.
    pub(crate) fn has_ended(&self) -> bool {
        self.is_late() || self.limits.steps.is_some_and(|most| self.steps > most)
    }

    /// Whether `error` is a limit that leaves the request free to try something else.
    pub(crate) fn outlasts(&mut self, error: &Error) -> bool {
        error.is_limit() && {
            self.watch.read(&mut self.limits);
            !self.has_ended()
        }
    }

    /// Refuses at once work of `steps` that cannot end in time.
    pub(crate) fn check_steps(&self, steps: u64) -> Result<()> {
        refuse_if_hopeless(steps)?;
        if steps > self.most_steps() { Err(self.refusal()) } else { Ok(()) }
    }

    /// The same for work that also takes `bytes`. The refusal has all the remedies that it takes.
    pub(crate) fn check_both(&self, steps: u64, bytes: u64) -> Result<()> {
        match (self.memory.check(bytes), self.check_steps(steps)) {
            (Err(memory), Err(time)) if !memory.remedies().is_empty() => Err(time
                .remedies()
                .first()
                .map_or(time.clone(), |&remedy| memory.with_remedy(remedy))),
            (memory, time) => memory.and(time),
        }
    }

    /// The most that the present work can hope for.
    pub(crate) fn most_steps(&self) -> u64 {
        let left = self.end().map_or(u64::MAX, |end| end.saturating_sub(self.steps));
        left.min(self.limits.planned_steps())
    }

    /// Whether the answer can do without the present work.
    pub(crate) fn is_optional(&self) -> bool {
        self.share_end.is_some()
    }

    #[inline]
    pub(crate) fn allowance(&self) -> Allowance {
        let steps = self.end().map(|end| end.saturating_sub(self.steps));
        Allowance {
            steps,
            time: self.limits.time.saturating_sub(self.watch.elapsed),
            ..Allowance::ANY
        }
    }

    /// Spends what rules have taken of an [`Budget::allowance`], in a call that ended with `result`.
    #[inline]
    pub(crate) fn settle(&mut self, allowance: Allowance, result: Result<()>) -> Result<()> {
        if allowance.spent > 0 {
            // The steps of an interpreter say little of the time that its library takes.
            self.next_poll = self.next_poll.saturating_sub(POLL_STEPS / CALLS_PER_POLL);
        }
        let is_used_up = allowance.steps.is_some_and(|steps| allowance.spent > steps);
        match (self.spend(allowance.spent), result) {
            // The rules cannot tell which limit their allowance came from.
            (Err(refusal), Err(own)) if is_used_up && own.kind() == ErrorKind::TimeLimit => {
                Err(refusal)
            }
            (paid, result) => result.and(paid),
        }
    }

    pub(crate) fn report(&mut self, done: u64, total: Option<u64>) {
        self.watch.progress = Progress { done, total, stage: None };
    }

    pub(crate) fn report_search(&mut self, done: u64, stage: Option<Stage>) {
        self.watch.progress = Progress { done, total: None, stage };
    }

    /// Calls `save` about once a second.
    pub(crate) fn save_if_due(&mut self, save: impl FnOnce() -> Result<()>) -> Result<()> {
        self.watch.save_if_due(&mut self.limits, save)
    }

    /// For work that needs more steps or more time. It names the limit that is in the way.
    pub(crate) fn refusal(&self) -> Error {
        let (seconds, is_share) = (self.limits.time.as_secs_f64(), self.is_optional());
        let is_share = is_share && !self.has_ended();
        let steps = self.limits.steps.filter(|&steps| steps == self.limits.planned_steps());
        let is_spent = self.limits.steps.filter(|&most| self.steps > most);
        let (message, remedy) = match is_spent.or(steps.filter(|_| !self.is_late())) {
            Some(steps) if is_share => (
                message!("it needs more than its share of the limit of {steps} steps", steps),
                Remedy::MoreSteps,
            ),
            Some(steps) => (
                message!("it needs more than the limit of {steps} steps", steps),
                Remedy::MoreSteps,
            ),
            None if self.limits.time == Duration::MAX => {
                return Error::of(
                    ErrorKind::TimeLimit,
                    message!("it needs more than its share of an endless time limit"),
                )
                .without_remedies();
            }
            None if is_share => (
                message!("it needs more than its share of the time limit of {seconds} s", seconds),
                Remedy::MoreTime,
            ),
            None => (
                message!("it needs more than the time limit of {seconds} s", seconds),
                Remedy::MoreTime,
            ),
        };
        Error::of(ErrorKind::TimeLimit, message).without_remedies().with_remedy(remedy)
    }
}

/// Refuses work of `steps` if no time limit would be enough.
pub(crate) fn refuse_if_hopeless(steps: u64) -> Result<()> {
    let years =
        || Error::of(ErrorKind::TimeLimit, message!("it would take years")).without_remedies();
    if steps > HOPELESS_STEPS { Err(years()) } else { Ok(()) }
}
