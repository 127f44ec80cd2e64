//! A checkpoint for the searches of a request.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::Arc;

use super::Solver;
use crate::checkpoint::SearchFile;
use crate::error::{Error, Result};
use crate::games::Game;
use crate::message;
use crate::positions::{Play, Position};

impl Solver {
    /// Lets `work` ask about `position`, while its searches resume from the file at `path` and save there:
    /// about once a second, and however `work` ends. The file holds facts about parts of boards and
    /// graphs, so it also serves other positions.
    ///
    /// # Errors
    ///
    /// If `position` has no such search; or if the file is damaged, in use, a sequence's, or cannot be written.
    ///
    /// ```
    /// use sprague::Solver;
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("cram.ckpt");
    /// let position = "cram 5x6".parse()?;
    /// let value = Solver::new().with_checkpoint(&position, &path, |solver| solver.value(&position))??;
    /// assert_eq!(value.to_string(), "2");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn with_checkpoint<T>(
        &mut self,
        position: &Position,
        path: &Path,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        let mut games = position.terms.iter().map(|term| &term.game);
        let is_served = match position.play() {
            Play::Normal => games.any(Game::can_save_search),
            Play::Misere => games.all(Game::can_save_search),
        };
        if !is_served {
            return Err(Error::input(message!(
                "a checkpoint of a position holds a search of Cram, Queens, Notakto, Node Kayles or Arc Kayles, \
                 and in misère play of no other game; `table` and `period` save a sequence"
            )));
        }
        let outer = self.caches.budget.journal.replace(Arc::new(SearchFile::open(path)?));
        let done = catch_unwind(AssertUnwindSafe(|| work(self)));
        let own = std::mem::replace(&mut self.caches.budget.journal, outer);
        let done = done.unwrap_or_else(|panic| resume_unwind(panic));
        own.map_or(Ok(()), |journal| journal.save()).map(|()| done)
    }
}
