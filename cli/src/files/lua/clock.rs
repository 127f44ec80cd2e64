//! Bounds the time of one call into a rule file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::failure::Failure;

/// How long past its limit a call may run before the program is ended.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct Clock {
    limit: Duration,
    call: Mutex<Call>,
}

#[derive(Default)]
struct Call {
    started: Option<Instant>,
    /// The position being expanded, if the file has been loaded.
    position: Option<Vec<u64>>,
    file: String,
    line: usize,
}

impl Clock {
    pub(super) fn new(file: &str, limit: Duration) -> std::io::Result<Arc<Self>> {
        let clock = Arc::new(Self {
            limit,
            call: Mutex::new(Call { file: file.to_owned(), line: 1, ..Call::default() }),
        });
        let watched = Arc::downgrade(&clock);
        std::thread::Builder::new().spawn(move || watch(&watched)).map(|_| clock)
    }

    fn call(&self) -> MutexGuard<'_, Call> {
        self.call.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Times `work`, which runs the function that starts at `line`.
    pub(super) fn time<T>(
        &self,
        position: Option<&[u64]>,
        line: usize,
        work: impl FnOnce() -> T,
    ) -> (T, bool) {
        let mut call = self.call();
        (call.started, call.line) = (Some(Instant::now()), line);
        if let Some(position) = position {
            position.clone_into(call.position.get_or_insert_default());
        }
        drop(call);
        let result = work();
        let is_overdue = self.is_overdue();
        self.call().started = None;
        (result, is_overdue)
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.call().started.is_some_and(|started| started.elapsed() > self.limit)
    }

    pub(super) fn complaint(&self) -> String {
        format!(
            "the rules ran for over {} s, a quarter of the time limit",
            self.limit.as_secs_f64()
        )
    }
}

/// Ends the program if a call runs on with no hook, or is stuck in Lua's library where no hook runs.
fn watch(clock: &Weak<Clock>) {
    while let Some(clock) = clock.upgrade() {
        let call = clock.call();
        if call.started.is_some_and(|started| started.elapsed() > clock.limit.saturating_add(GRACE))
        {
            let doing =
                call.position.as_deref().map_or("while loading".to_owned(), super::expanding);
            let message = format!("{}:{}:1: {}, {doing}", call.file, call.line, clock.complaint());
            let failure =
                Failure::from(sprague::Error::new(sprague::ErrorKind::TimeLimit, message));
            std::process::exit(failure.report().into());
        }
        drop(call);
        drop(clock);
        std::thread::sleep(GRACE / 4);
    }
}
