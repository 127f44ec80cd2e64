//! Keeps a sequence's checkpoint up to date.

use std::path::Path;
use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::{Engine, Run, Sequence, Values};
use crate::error::Result;
use crate::limits::Meter;
use crate::rules::HeapRule;

const INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Autosave {
    checkpoint: Checkpoint,
    saved_at: Duration,
    pause: Duration,
}

impl Sequence {
    /// Takes the values in the file at `path`, if it exists, and saves new ones there.
    pub(crate) fn attach(&mut self, path: &Path, meter: &mut Meter) -> Result<()> {
        let can_run = matches!(Engine::new(&self.rule), Engine::Octal(_));
        let (checkpoint, saved) = Checkpoint::open(path, &self.rule.to_string(), can_run, meter)?;
        let run = checkpoint.state().map(|mut numbers| match (&self.rule, &saved) {
            (HeapRule::Code(code), Values::Narrow(table)) => {
                Run::from_numbers(code, table, &mut numbers)
            }
            _ => None,
        });
        let run = run.map(|run| run.ok_or_else(|| checkpoint.malformed_state())).transpose()?;
        if saved.len() > self.values.len() {
            meter.charge(&mut self.charge, saved.bytes(saved.len() as u64))?;
            (self.values, self.engine) = (saved, Engine::new(&self.rule));
        }
        let progress =
            |run: &Option<Run>| run.as_ref().map(|run| (run.period().is_some(), run.end()));
        if progress(&run) > progress(&self.run) {
            if let Some(old) = &mut self.run {
                old.rest(meter);
            }
            self.run = run;
        }
        self.catch_up(meter);
        self.autosave = Some(Autosave { checkpoint, saved_at: meter.now(), pause: INTERVAL });
        Ok(())
    }

    pub(crate) fn save(&mut self, meter: &mut Meter) -> Result<()> {
        let Some(Autosave { checkpoint, saved_at, pause }) = &mut self.autosave else {
            return Ok(());
        };
        let start = meter.now();
        checkpoint.save(&self.values, self.run.as_ref().map(Run::to_numbers))?;
        *saved_at = meter.now();
        // A slow disk gets fewer saves.
        *pause = INTERVAL.max(20 * saved_at.saturating_sub(start));
        Ok(())
    }

    pub(super) fn save_if_due(&mut self, meter: &mut Meter) -> Result<()> {
        // New limits bring a new clock, which may be behind the old one.
        let is_due = self
            .autosave
            .as_ref()
            .is_some_and(|own| meter.now().abs_diff(own.saved_at) >= own.pause);
        if is_due { self.save(meter) } else { Ok(()) }
    }
}
