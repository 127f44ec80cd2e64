//! Gives the table back the values that a run has proved and dropped. They need no witnesses again,
//! and each snapshot can start a thread.

use itertools::Itertools;

use super::Run;
use crate::engines::sequence::workers::{self, Spend, Workers};
use crate::error::Result;
use crate::schedule::Budget;

impl Run {
    /// How far one [`Run::refill`] should take a table of `length`, if the run has anything for it.
    pub(in super::super) fn refill_end(&self, length: usize, budget: &Budget) -> Option<u64> {
        // Each thread has a history of its own.
        let fitting = budget.memory.left() / 4 / self.recurrence.working_bytes();
        let threads = workers::count(budget).min(fitting as usize).max(1);
        let later = self.trail.all().map(|snapshot| snapshot.heap);
        later.filter(|&heap| heap > length as u64).take(threads).last()
    }

    /// The values that a [`Run::refill`] of a table of `length` makes before its first new one.
    pub(in super::super) fn replayed_again(&self, length: u64) -> u64 {
        let has_more = self.trail.all().any(|snapshot| snapshot.heap > length);
        let start = self.trail.latest_by(length).heap;
        if has_more { length.saturating_sub(start) } else { 0 }
    }

    /// Extends `table` to `end`. If it is stopped, the table keeps what has no gap before it.
    pub(in super::super) fn refill(
        &self,
        table: &mut Vec<u16>,
        end: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        let (first, known) = (self.trail.latest_by(table.len() as u64).heap as usize, table.len());
        let snapshots =
            self.trail.all().filter(|snapshot| (first..end).contains(&(snapshot.heap as usize)));
        table.resize(end, 0);
        let (mut rest, mut spans) = (&mut table[..], Vec::new());
        for snapshot in snapshots.rev() {
            let span = rest.split_off_mut(snapshot.heap as usize..).unwrap_or_default();
            spans.push((self.recurrence.replay(&snapshot.before), span, 0));
        }
        spans.reverse();
        let refilled = Workers::default().run(spans.len() > 1, budget, |threads, spend: Spend| {
            while spans.iter().any(|(_, span, done)| *done < span.len()) {
                let before: usize = spans.iter().map(|span| span.2).sum();
                workers::for_each(&mut spans, threads, |(_, (replay, span, done))| {
                    if *done < span.len() {
                        let values = replay.next((span.len() - *done) as u64);
                        span[*done..][..values.len()].copy_from_slice(values);
                        *done += values.len();
                    }
                });
                let made = spans.iter().map(|span| span.2).sum::<usize>() - before;
                spend(made as u64 * self.steps_per_heap())?;
            }
            Ok(())
        });
        let whole = spans.iter().take_while_inclusive(|(_, span, done)| *done == span.len());
        let length = first + whole.map(|span| span.2).sum::<usize>();
        table.truncate(length.max(known));
        refilled
    }
}
