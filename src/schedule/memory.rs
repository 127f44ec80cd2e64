//! The bytes of a budget. Caches charge it for what they keep.

use std::sync::Arc;

use super::Limits;
use super::limits::Gauge;
use crate::error::{Error, ErrorKind, Result};
use crate::message;
use crate::numbers::Natural;

/// What a listed move takes, here and in its answer, besides the digits of its numbers.
const MOVE_BYTES: u64 = 400;
const NUMBER_BYTES: u64 = 2 * size_of::<Natural>() as u64;
const HOPELESS_BYTES: u64 = 1 << 56;
/// What a gauge is taken to see besides the charged bytes: the program itself.
const UNCHARGED_BYTES: u64 = 8 << 20;

#[derive(Default)]
pub(crate) struct Memory {
    limit: u64,
    used: u64,
    gauge: Option<Arc<Gauge>>,
    /// What the gauge may read in this request.
    gauge_limit: Option<u64>,
}

/// The bytes that one cache has charged.
#[derive(Default)]
pub(crate) struct Charge(u64);

impl Memory {
    /// What is charged stays charged.
    pub(super) fn set_limits(&mut self, limits: &Limits) {
        (self.limit, self.gauge) = (limits.memory, limits.gauge.clone());
    }

    pub(super) fn start_request(&mut self) {
        self.gauge_limit = None;
    }

    pub(super) fn check_gauge(&mut self) -> Result<()> {
        let Some(bytes) = self.gauge.as_ref().map(|gauge| gauge()) else { return Ok(()) };
        // An allocator may keep what an earlier request freed. Using that again does no harm.
        let most = *self.gauge_limit.get_or_insert(self.limit.max(bytes));
        if bytes > most { Err(self.refusal()) } else { Ok(()) }
    }

    /// Whether half of it is in use, by the gauge too. It only decides what is kept between requests.
    pub(crate) fn is_crowded(&self) -> bool {
        self.used.max(self.gauge.as_ref().map_or(0, |gauge| gauge())) > self.limit / 2
    }

    /// Sets what a cache takes to `bytes`, unless that passes the limit.
    pub(crate) fn charge(&mut self, charge: &mut Charge, bytes: u64) -> Result<()> {
        self.check(bytes.saturating_sub(charge.0))?;
        self.used = self.used - charge.0 + bytes;
        charge.0 = bytes;
        Ok(())
    }

    /// Adds `bytes` to what a growing list takes, unless that passes the limit.
    pub(crate) fn charge_more(&mut self, charge: &mut Charge, bytes: u64) -> Result<()> {
        self.charge(charge, charge.0.saturating_add(bytes))
    }

    /// For a cache that has been dropped.
    pub(crate) fn discharge(&mut self, charge: Charge) {
        self.release(charge.0);
    }

    /// For the owner of the [`Charge`]s that had `bytes`, after dropping them.
    pub(crate) fn release(&mut self, bytes: u64) {
        self.used = self.used.saturating_sub(bytes);
    }

    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    pub(crate) fn left(&self) -> u64 {
        // No limit lets a 32-bit machine hold more than its addresses can tell apart.
        self.limit.min(isize::MAX as u64).saturating_sub(self.used)
    }

    /// What is left for a cache that could do with less, and so must not trip the gauge.
    pub(crate) fn room(&self) -> u64 {
        self.left().saturating_sub(if self.gauge.is_some() { UNCHARGED_BYTES } else { 0 })
    }

    /// Checks that `bytes` more would fit, for memory that is given back before the answer.
    pub(crate) fn check(&self, bytes: u64) -> Result<()> {
        match bytes {
            _ if bytes <= self.left() => Ok(()),
            ..HOPELESS_BYTES => Err(self.refusal()),
            _ => Err(Error::too_large(message!("it needs more memory than any machine has"))),
        }
    }

    /// Checks that `count` more values of type `T` would fit.
    pub(crate) fn check_for<T>(&self, count: u64) -> Result<()> {
        self.check(count.saturating_mul(size_of::<T>() as u64))
    }

    /// Checks that a list of `count` moves would fit, each with a few numbers the size of `sample`.
    pub(crate) fn check_moves(&self, count: u64, sample: &Natural) -> Result<()> {
        self.check(count.saturating_mul(MOVE_BYTES + 4 * sample.bit_len() as u64 / 8))
    }

    /// Checks that a list of `count` moves would fit, each with `length` small numbers.
    pub(crate) fn check_lists(&self, count: usize, length: usize) -> Result<()> {
        self.check(list_move_bytes(length).saturating_mul(count as u64))
    }

    /// Checks that a list of `count` moves would fit, each as large as `numbers`.
    pub(crate) fn check_copies(&self, count: usize, numbers: &[Natural]) -> Result<()> {
        self.check(move_bytes(numbers).saturating_mul(count as u64))
    }

    pub(crate) fn refusal(&self) -> Error {
        let limit = self.limit >> 20;
        let message = message!("it needs more than the memory limit of {limit} MiB", limit);
        Error::of(ErrorKind::MemoryLimit, message)
    }
}

/// What a listed move takes, if it leaves `length` small numbers.
pub(crate) fn list_move_bytes(length: usize) -> u64 {
    MOVE_BYTES + NUMBER_BYTES * length as u64
}

/// What a listed move takes, if it leaves `numbers`.
pub(crate) fn move_bytes<'a>(numbers: impl IntoIterator<Item = &'a Natural>) -> u64 {
    MOVE_BYTES + number_bytes(numbers)
}

/// What `numbers` add to a listed move.
pub(crate) fn number_bytes<'a>(numbers: impl IntoIterator<Item = &'a Natural>) -> u64 {
    numbers.into_iter().map(|number| NUMBER_BYTES + 2 * number.digit_bytes()).sum()
}

/// For a gauge: the resident bytes of this process without the pages of files, where the system
/// tells them apart. How much of the program's own file is resident varies by MiB from run to run.
pub fn anonymous_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}

/// The bytes that `list` has taken.
pub(crate) fn held_by<T>(list: &Vec<T>) -> u64 {
    (size_of::<T>() * list.capacity()) as u64
}
