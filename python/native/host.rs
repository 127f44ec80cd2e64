//! One piece of the solver's work inside Python: its limits, the GIL, Ctrl-C and the progress bar.

use std::num::NonZero;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sprague::{Error, Limits, Progress};

use crate::errors::{Overdue, exception};
use crate::watchdog;

/// Taking the GIL can mean waiting for another thread, so native work does it only this often.
const LOOK_INTERVAL: Duration = Duration::from_millis(40);
const QUIET_TIME: Duration = Duration::from_secs(1);

#[pyclass(frozen, from_py_object, module = "sprague._native")]
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) limits: Limits,
    has_own_time: bool,
    pub(crate) trusts_guess: bool,
    progress: Option<bool>,
}

#[pymethods]
impl Settings {
    #[new]
    pub(crate) fn new(
        seconds: Option<f64>,
        steps: Option<u64>,
        bytes: Option<u64>,
        threads: Option<NonZero<usize>>,
        trusts_guess: bool,
        progress: Option<bool>,
    ) -> Self {
        let time = seconds.map(|time| Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX));
        let limits = time.into_iter().fold(Limits::default(), Limits::with_time);
        let limits = steps.into_iter().fold(limits, Limits::with_steps);
        let limits = bytes.into_iter().fold(limits, Limits::with_memory);
        let limits = threads.into_iter().fold(limits, Limits::with_threads);
        Self { limits, has_own_time: time.is_some(), trusts_guess, progress }
    }
}

/// What sets one piece of work apart.
#[derive(Clone, Copy)]
pub(crate) struct Work {
    /// Whether it runs rules that are written in Python.
    pub(crate) calls_python: bool,
    /// Whether the user has asked for it by its length, which lifts the default time limit.
    pub(crate) is_bounded: bool,
}

#[derive(Default)]
struct Observer {
    /// When it was first called, and when it last looked at Python.
    times: Option<(Instant, Instant)>,
    bar: Option<Py<PyAny>>,
    /// How many calls of rules are waiting for this work.
    depth: usize,
    /// What a signal handler has raised.
    raised: Option<PyErr>,
}

impl Settings {
    /// Does `work` under limits that answer to Ctrl-C.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        Work { calls_python, is_bounded }: Work,
        work: impl FnOnce(Limits) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let observer =
            Arc::new(Mutex::new(Observer { depth: watchdog::depth(), ..Observer::default() }));
        let (shared, wanted) = (Arc::clone(&observer), self.progress);
        let mut limits = self
            .limits
            .clone()
            .with_observer(move |progress| lock(&shared).see(progress, wanted, calls_python));
        if is_bounded && !self.has_own_time {
            limits = limits.with_time(Duration::MAX);
        }
        // Taking the GIL anew for each call of a rule would wait for other threads each time.
        let result = match calls_python {
            true => work(limits.with_memory_gauge(growth_of_process())),
            false => py.detach(|| work(limits)),
        };
        let Observer { bar, raised, .. } = std::mem::take(&mut *lock(&observer));
        bar.map(|bar| bar.call_method0(py, "clear")).transpose()?;
        raised.map_or_else(|| result.map_err(exception), Err)
    }
}

fn lock(observer: &Mutex<Observer>) -> MutexGuard<'_, Observer> {
    observer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The solver cannot see what Python's values take, but the process can.
fn growth_of_process() -> impl Fn() -> u64 {
    let first = OnceLock::new();
    move || {
        let all = || memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64);
        let now = sprague::internal::anonymous_bytes().unwrap_or_else(all);
        now.saturating_sub(*first.get_or_init(|| now))
    }
}

impl Observer {
    fn see(&mut self, progress: Progress, wanted: Option<bool>, has_gil: bool) -> ControlFlow<()> {
        let now = Instant::now();
        let (started, looked) = self.times.get_or_insert((now, now));
        if self.raised.is_none() && (has_gil || now >= *looked + LOOK_INTERVAL) {
            *looked = now;
            let shows = now >= *started + QUIET_TIME;
            // If the interpreter is ending, nobody waits for the answer.
            let Some(()) = Python::try_attach(|py| {
                let looked = self.look(py, shows.then_some(progress), wanted);
                // The watchdog's exception ends this work only if it is meant for a rule outside it.
                let raised = looked.err().filter(|error| !error.is_instance_of::<Overdue>(py));
                let is_late = watchdog::is_stopped(self.depth);
                self.raised = raised.or_else(|| is_late.then(|| Overdue::new_err(())));
            }) else {
                return Break(());
            };
        }
        if self.raised.is_some() { Break(()) } else { Continue(()) }
    }

    fn look(
        &mut self,
        py: Python,
        progress: Option<Progress>,
        wanted: Option<bool>,
    ) -> PyResult<()> {
        // Other threads get their turn, also where native work goes on between calls of a rule.
        py.detach(|| ());
        py.check_signals()?;
        let Some(Progress { done, total, .. }) = progress else { return Ok(()) };
        let bar = match self.bar.take() {
            Some(bar) => bar,
            None => py.import("sprague._progress")?.call_method1("Bar", (wanted,))?.unbind(),
        };
        self.bar.insert(bar).call_method1(py, "show", (done, total)).map(drop)
    }
}
