use std::time::{Duration, Instant};

use super::{Error, ErrorKind, Limits, Natural, Progress, Result};

/// Steps between looks at the clock.
const POLL_STEPS: u64 = 1 << 20;
const OBSERVER_INTERVAL: Duration = Duration::from_millis(10);

/// Holds one question to its [`Limits`].
///
/// Work is counted in *steps* of roughly a nanosecond. They say when to look at the clock, and let
/// hopeless work be refused before it starts, alike on every machine.
pub(crate) struct Meter {
    limits: Limits,
    /// Read at the first poll, so that a quick question never touches the clock.
    started: Option<Instant>,
    observed: Duration,
    steps: u64,
    next_poll: u64,
    aside: Option<Aside>,
    memory_used: u64,
    progress: Progress,
    /// Whether a guessed law has been used in this question.
    pub(crate) guessed: bool,
}

/// The smaller budget of work that the answer can do without.
#[derive(Clone, Copy)]
pub(crate) struct Aside {
    last_step: u64,
    deadline: Option<Duration>,
}

/// The bytes that one cache has charged to the meter.
#[derive(Default)]
pub(crate) struct Held(u64);

impl Meter {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            started: None,
            observed: Duration::ZERO,
            steps: 0,
            next_poll: POLL_STEPS,
            aside: None,
            memory_used: 0,
            progress: Progress::default(),
            guessed: false,
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Starts the clock afresh for a new question. Memory stays charged, as caches stay.
    pub(crate) fn restart(&mut self) {
        self.started = None;
        self.guessed = false;
        self.observed = Duration::ZERO;
        self.steps = 0;
        self.next_poll = POLL_STEPS;
        self.progress = Progress::default();
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < self.next_poll { Ok(()) } else { self.poll() }
    }

    pub(crate) fn report(&mut self, done: u64, total: Option<u64>) {
        self.progress = Progress { done, total };
    }

    pub(crate) fn elapsed(&mut self) -> Duration {
        self.started.get_or_insert_with(Instant::now).elapsed()
    }

    /// Looks at the clock and asks the observer.
    pub(crate) fn poll(&mut self) -> Result<()> {
        self.next_poll = self.steps.saturating_add(POLL_STEPS);
        let elapsed = self.elapsed();
        if elapsed >= self.observed + OBSERVER_INTERVAL {
            self.observed = elapsed;
            if self.limits.observer.as_ref().is_some_and(|see| see(self.progress).is_break()) {
                return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
            }
        }
        let allowance = self.aside_time().saturating_mul(2);
        let aside_over = self.aside.as_mut().is_some_and(|aside| {
            let deadline = *aside.deadline.get_or_insert(elapsed.saturating_add(allowance));
            self.steps > aside.last_step || elapsed > deadline
        });
        if aside_over || elapsed > self.limits.time { Err(self.out_of_time()) } else { Ok(()) }
    }

    /// Refuses at once work of `steps` that cannot end in time.
    pub(crate) fn foresee(&self, steps: u64) -> Result<()> {
        let last_step = self.aside.map_or(as_steps(self.limits.time), |aside| aside.last_step);
        if steps > last_step.saturating_sub(self.steps) { Err(self.out_of_time()) } else { Ok(()) }
    }

    /// Narrows the budget until [`Meter::resume`] gets the result back.
    pub(crate) fn step_aside(&mut self) -> Option<Aside> {
        let last_step = self.steps.saturating_add(as_steps(self.aside_time()));
        let outer = self.aside;
        self.aside.get_or_insert(Aside { last_step, deadline: None });
        outer
    }

    pub(crate) fn resume(&mut self, outer: Option<Aside>) {
        self.aside = outer;
    }

    fn aside_time(&self) -> Duration {
        (self.limits.time / 10).min(Duration::from_secs(3600))
    }

    pub(crate) fn out_of_time(&self) -> Error {
        let seconds = self.limits.time.as_secs_f64();
        let message = match self.aside {
            _ if self.limits.time == Duration::MAX => "the work would never end".to_owned(),
            Some(_) => format!("it needs more than a tenth of the time limit of {seconds} s"),
            None => format!("it needs more than the time limit of {seconds} s"),
        };
        Error::new(ErrorKind::TimeLimit, message)
    }

    /// Sets what a cache takes to `bytes`, unless that passes the limit.
    pub(crate) fn hold(&mut self, held: &mut Held, bytes: u64) -> Result<()> {
        self.afford(bytes.saturating_sub(held.0))?;
        self.memory_used = self.memory_used - held.0 + bytes;
        held.0 = bytes;
        Ok(())
    }

    /// Checks that `bytes` more would fit, for memory that is given back before the answer.
    pub(crate) fn afford(&self, bytes: u64) -> Result<()> {
        if bytes <= self.memory_left() { Ok(()) } else { Err(self.out_of_memory()) }
    }

    /// Checks that a list of `count` moves would fit, with numbers the size of `sample`.
    pub(crate) fn afford_moves(&self, count: u64, sample: &Natural) -> Result<()> {
        self.afford(count.saturating_mul(400 + sample.bit_len() as u64 / 2))
    }

    pub(crate) fn memory_left(&self) -> u64 {
        self.limits.memory.saturating_sub(self.memory_used)
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.memory_used
    }

    /// For the owner of every [`Held`], after dropping them all.
    pub(crate) fn release_all(&mut self) {
        self.memory_used = 0;
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        let limit = self.limits.memory >> 20;
        let message = format!("it needs more than the memory limit of {limit} MiB");
        Error::new(ErrorKind::MemoryLimit, message)
    }
}

/// One below the top, so that an estimate that saturated is always too much.
fn as_steps(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX - 1)
}
