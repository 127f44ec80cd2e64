use std::fmt;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::watch::Clock;

pub(super) type Gauge = dyn Fn() -> u64 + Send + Sync;
type Observer = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// What one request may cost. By default: 20 seconds, 1 GiB and every core.
///
/// A request is one question, or all those of a [`Solver::request`](crate::Solver::request). Limits
/// decide how much is answered, never what an exact answer is.
///
/// ```
/// use std::time::Duration;
/// use sprague::{Limits, Solver};
///
/// let limits = Limits::default().with_time(Duration::from_secs(1)).with_memory(64 << 20);
/// let error = Solver::with_limits(limits).value(&"wythoff 9000 9000".parse()?).unwrap_err();
/// assert!(error.is_limit());
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone)]
pub struct Limits {
    pub(super) time: Duration,
    pub(super) steps: Option<u64>,
    pub(super) memory: u64,
    threads: Option<NonZero<usize>>,
    pub(super) observer: Option<Arc<Observer>>,
    pub(super) clock: Clock,
    pub(super) gauge: Option<Arc<Gauge>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(20),
            steps: None,
            memory: 1 << 30,
            threads: None,
            observer: None,
            clock: Clock::System(None),
            gauge: None,
        }
    }
}

impl Limits {
    /// Sets the time for each request. `Duration::MAX` lifts the limit.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Bounds the counted work of each request. A step is roughly a nanosecond. With one thread, a
    /// request that ends before its time limit has the same result on every run.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Sets the bytes that a solver's tables and caches may take together.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets how many threads may compute a Grundy sequence or a formula's table, or search a board. One game uses at most 16, and only
    /// one without the `threads` feature.
    #[must_use]
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `observer` many times a second during long work, on the thread that asked the question.
    /// If it breaks, the question ends
    /// with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    #[must_use]
    pub fn with_observer(
        self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Reads the time from `clock`, which must never go back, in place of the system's. A host can
    /// so leave out the time for which it was suspended.
    #[must_use]
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Clock::Host(Arc::new(clock)), ..self }
    }

    /// Also holds the bytes that `gauge` measures, such as those of the whole process, to the
    /// memory limit. It is read about a hundred times a second, and when a new game is met.
    #[must_use]
    pub fn with_memory_gauge(self, gauge: impl Fn() -> u64 + Send + Sync + 'static) -> Self {
        Self { gauge: Some(Arc::new(gauge)), ..self }
    }

    /// The time for each request.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The steps for each request, if they are bounded.
    pub fn steps(&self) -> Option<u64> {
        self.steps
    }

    /// What shares are taken from: a step for each nanosecond of the time limit, unless there are fewer.
    pub(crate) fn planned_steps(&self) -> u64 {
        let in_time = u64::try_from(self.time.as_nanos()).unwrap_or(u64::MAX);
        in_time.min(self.steps.unwrap_or(u64::MAX))
    }

    /// The bytes for tables and caches.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The threads for a Grundy sequence or a board.
    pub fn threads(&self) -> NonZero<usize> {
        self.threads.unwrap_or_else(cores)
    }
}

/// Those that the process may use. The system is asked only once, as it reads files to tell.
pub(crate) fn cores() -> NonZero<usize> {
    static CORES: LazyLock<NonZero<usize>> =
        LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN));
    *CORES
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("steps", &self.steps)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// How far long work has come, in positions.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The positions solved so far.
    pub done: u64,
    /// How many there are to solve, if that is known.
    pub total: Option<u64>,
    /// In a pruned search, how far it is with the moves of the component in hand.
    pub stage: Option<Stage>,
}

/// A search asks the moves of a component in turn whether they lead to one value. The first that does
/// ends the stage.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// The value that is sought. In misère play it is 0, for a loss.
    pub value: u64,
    /// The moves that have been found not to lead there.
    pub done: u64,
    /// Those that need a search.
    pub total: u64,
}
