use std::path::PathBuf;

use sprague::{Limits, Table};

use super::LimitOptions;
use crate::process::signals;
use crate::terminal;
use sprague_front::failure::{Cause, Result};

/// The options of commands that compute long sequences.
#[derive(clap::Args)]
pub struct LongRunOptions {
    /// Save the values in FILE as they come, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

impl LongRunOptions {
    /// `asked` says whether the user has asked for the work by its length.
    pub fn limits(&self, asked: bool) -> Limits {
        self.limits.unhurried_if(asked)
    }

    /// Does `work`, and saves what it computed however it ends.
    pub fn with_checkpoint<T>(
        &self,
        table: &mut Table,
        work: impl FnOnce(&mut Table) -> Result<T>,
    ) -> Result<T> {
        let Some(path) = &self.checkpoint else { return work(table) };
        signals::allow_time_to_stop();
        table.use_checkpoint(path)?;
        let result = work(table);
        table.save()?;
        if result.as_ref().is_err_and(|failure| failure.cause() == Cause::Interrupted) {
            terminal::note(format_args!(
                "saved {}; the same command resumes from it",
                path.display()
            ));
        }
        result
    }
}
