use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};
use crate::games::Game;
use crate::message::Message;

/// What a solver that trusts guesses has done with their laws. Clones share it.
#[derive(Clone, Default)]
pub(super) struct UsedLaws(Arc<Mutex<Record>>);

#[derive(Default)]
struct Record {
    /// Those that the present request rests on, each as a sentence.
    used: Vec<Arc<Message>>,
    /// Why the present answer is void: one of those has since failed.
    refusal: Option<Error>,
    /// The games whose law has failed, and why. This outlives the caches.
    dropped: Vec<(Game, Message)>,
}

impl UsedLaws {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn list(&self) -> Vec<Arc<Message>> {
        self.record().used.clone()
    }

    pub(super) fn has(&self, law: &Arc<Message>) -> bool {
        self.record().used.iter().any(|used| Arc::ptr_eq(used, law))
    }

    pub(super) fn add(&self, law: &Arc<Message>) {
        if !self.has(law) {
            self.record().used.push(Arc::clone(law));
        }
    }

    /// For the start of a request.
    pub(super) fn clear(&self) {
        let mut record = self.record();
        (record.used, record.refusal) = (Vec::new(), None);
    }

    pub(super) fn refuse(&self, refusal: Error) -> Error {
        self.record().refusal.insert(refusal).clone()
    }

    /// For the end of a question.
    pub(super) fn check(&self) -> Result<()> {
        self.record().refusal.take().map_or(Ok(()), Err)
    }

    pub(super) fn drop_law(&self, game: &Game, why: &Message) {
        self.record().dropped.push((game.clone(), why.clone()));
    }

    pub(super) fn why_dropped(&self, game: &Game) -> Option<Message> {
        let record = self.record();
        let found = record.dropped.iter().find(|(other, _)| other == game);
        found.map(|(_, why)| why.clone())
    }
}
