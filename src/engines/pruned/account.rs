//! What a thread of a search reports to, and what tells it when to stop.

use super::stack::TOO_MANY_BYTES;
use super::threads::Signal;
use super::worker::Worker;
use crate::error::{Error, Result};
use crate::message;
use crate::schedule::{Allowance, Budget, Charge};

pub(super) trait Account {
    /// `bytes` is the size of its stack.
    fn spend(&mut self, steps: u64, bytes: u64) -> Result<()>;

    /// Asked before each expansion.
    fn should_pause(&mut self, worker: &Worker) -> Result<bool>;

    /// For one call of the rules, and for paying it.
    fn allowance(&self) -> Allowance;
    fn pay(&mut self, allowance: Allowance, result: Result<()>) -> Result<()>;
}

/// The account of the calling thread, which keeps the limits for all.
pub(super) struct Budgeted<'a> {
    pub(super) budget: &'a mut Budget,
    pub(super) charge: &'a mut Charge,
    pub(super) steps: &'a mut u64,
    pub(super) until: u64,
    pub(super) signal: &'a Signal,
    /// A user's rules may be slow in ways that steps do not show.
    pub(super) is_slow: bool,
}

impl Account for Budgeted<'_> {
    fn spend(&mut self, steps: u64, bytes: u64) -> Result<()> {
        if bytes >= TOO_MANY_BYTES {
            return Err(Error::too_large(message!("the search goes too deep")));
        }
        *self.steps += steps;
        self.budget.memory.charge(self.charge, bytes)?;
        self.budget.spend(steps)
    }

    fn should_pause(&mut self, worker: &Worker) -> Result<bool> {
        if worker.expansions.is_multiple_of(16) {
            self.budget.report_search(worker.expansions + self.signal.expansions(), worker.stage());
        }
        if self.is_slow {
            self.budget.poll()?;
        }
        Ok(*self.steps >= self.until || self.signal.is_raised())
    }

    fn allowance(&self) -> Allowance {
        self.budget.allowance()
    }

    fn pay(&mut self, allowance: Allowance, result: Result<()>) -> Result<()> {
        self.budget.settle(allowance, result)
    }
}

/// That of a helper.
impl Account for &Signal {
    fn spend(&mut self, _: u64, _: u64) -> Result<()> {
        if self.is_over() { Err(Error::interrupted()) } else { Ok(()) }
    }

    fn should_pause(&mut self, worker: &Worker) -> Result<bool> {
        const COUNTED: u64 = 1024;
        let is_raised = self.is_raised();
        if !is_raised && (worker.expansions + 1).is_multiple_of(COUNTED) {
            self.count(COUNTED);
        }
        Ok(is_raised)
    }

    fn allowance(&self) -> Allowance {
        Allowance::ANY
    }

    fn pay(&mut self, _: Allowance, result: Result<()>) -> Result<()> {
        result
    }
}
