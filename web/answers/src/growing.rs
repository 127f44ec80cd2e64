//! An answer that the page shows while it grows, and keeps if the work fails or is stopped.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use sprague_front::failure::Result;

use crate::question::{Work, observed};
use crate::{host, json};

/// An answer of which any beginning is worth showing.
pub(crate) trait Part: Default + Serialize + Send + 'static {
    /// Gives the host what its JSON leaves out.
    fn hand_over(&self) {}
}

/// The solver's observer shares it, so that a long wait for one item holds back none before it.
pub(crate) struct Growing<A>(Arc<Mutex<State<A>>>);

#[derive(Default)]
struct State<A> {
    answer: A,
    has_news: bool,
}

/// The answer that `fill` makes. If that fails, the page has been sent what there is.
pub(crate) fn grow<A: Part>(
    work: &mut Work,
    fill: impl FnOnce(&mut Work, &Growing<A>) -> Result<()>,
) -> Result<A> {
    let growing = Growing::<A>(Arc::default());
    let shared = Growing(Arc::clone(&growing.0));
    work.limits = observed(work.limits.clone(), move || shared.state().show_if_due());
    let filled = fill(work, &growing);
    let mut last = std::mem::take(&mut *growing.state());
    filled.inspect_err(|_| last.show())?;
    last.answer.hand_over();
    Ok(last.answer)
}

impl<A: Part> Growing<A> {
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut A) -> T) -> T {
        let mut state = self.state();
        let result = change(&mut state.answer);
        state.has_news = true;
        state.show_if_due();
        result
    }

    pub(crate) fn read<T>(&self, read: impl FnOnce(&A) -> T) -> T {
        read(&self.state().answer)
    }

    fn state(&self) -> MutexGuard<'_, State<A>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<A: Part> State<A> {
    fn show_if_due(&mut self) {
        if self.has_news && host::wants_part() {
            self.show();
        }
    }

    fn show(&mut self) {
        if std::mem::take(&mut self.has_news) {
            self.answer.hand_over();
            host::part(&json(&self.answer));
        }
    }
}
