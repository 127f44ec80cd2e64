//! What the search does on meeting a cycle: it maps the whole game, for retrograde analysis.

use std::ops::ControlFlow::Continue;

use itertools::Itertools;

use super::{CYCLIC, STEPS_PER_MOVE, Search, UNSOLVED};
use crate::engines::retrograde::{Digraph, Label};
use crate::numbers::{Error, Held, Meter, Result};
use crate::rules::each_move;

/// The vertex that a move to nothing leads to. Position `id` is vertex `id + 1`.
const NOTHING: u32 = 0;

#[derive(Default)]
pub(super) struct Cycles {
    graph: Digraph,
    labels: Vec<Option<Label>>,
    /// Mapped along with the first cycle, so that one analysis serves them all.
    pub(super) expected: Option<Box<dyn Iterator<Item = Vec<u64>> + Send>>,
    /// A cycle of the game, as text.
    example: String,
    held: Held,
}

impl Cycles {
    pub(super) fn label(&self, id: u32) -> Option<Label> {
        self.labels.get(id as usize + 1).copied().flatten()
    }

    pub(super) fn finite_options(&self, id: u32) -> Vec<u64> {
        let labels = self.graph.options(id + 1).iter().filter_map(|&to| self.labels[to as usize]);
        labels.map(|label| u64::from(label.value)).sorted().dedup().collect()
    }
}

impl Search {
    /// Solves every known position, after `path` led to `repeated`, on it or known to cycle.
    pub(super) fn solve_with_cycles(
        &mut self,
        path: &[u32],
        repeated: u32,
        meter: &mut Meter,
    ) -> Result<()> {
        if let Some(start) = path.iter().position(|&id| id == repeated) {
            let mut shown = path[start..].iter().take(12).map(|&id| self.show(id)).collect_vec();
            if path.len() - start > shown.len() {
                shown.push("…".to_owned());
            }
            self.cycles.example = format!("{} -> {}", shown.join(" -> "), self.show(repeated));
        }
        let mapped = self.map_game(meter);
        self.values.resize(self.positions.len(), UNSOLVED);
        mapped?;
        self.cycles.labels = self.cycles.graph.labels(u32::MAX, meter)?;
        let cyclic = self.cycles.graph.reaches_cycle();
        for (id, value) in self.values.iter_mut().enumerate() {
            let label = self.cycles.labels[id + 1].filter(|_| !cyclic[id + 1]);
            *value = label.map_or(CYCLIC, |label| label.value);
        }
        Ok(())
    }

    fn map_game(&mut self, meter: &mut Meter) -> Result<()> {
        if self.cycles.graph.len() == 0 {
            self.cycles.graph.push(&mut Vec::new());
        }
        for position in self.cycles.expected.take().into_iter().flatten() {
            self.positions.intern(&position);
            meter.afford(self.positions.bytes())?;
        }
        let mut options = Vec::new();
        while self.cycles.graph.len() <= self.positions.len() {
            let id = self.cycles.graph.len() as u32 - 1;
            self.map_position(id, &mut options, meter).map_err(|error| {
                error.while_doing(|| {
                    format!("{}expanding position {}", self.origin(), self.show(id))
                })
            })?;
        }
        Ok(())
    }

    fn map_position(&mut self, id: u32, options: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        let origin = self.origin();
        let Self { rules, positions, cycles, .. } = self;
        let position = positions.get(id).to_vec();
        each_move(&**rules, &position, |parts| {
            options.push(match parts {
                [] => NOTHING,
                [part] => positions.intern(part) + 1,
                _ => return Err(cycle_and_split(&origin, &cycles.example, &position)),
            });
            let bytes = positions.bytes() + cycles.graph.bytes() + 4 * options.capacity() as u64;
            meter.hold(&mut cycles.held, bytes)?;
            meter.spend(STEPS_PER_MOVE).map(Continue)
        })?;
        cycles.graph.push(options);
        meter.report(u64::from(id), None);
        meter.poll()
    }
}

fn cycle_and_split(origin: &str, cycle: &str, splitting: &[u64]) -> Error {
    Error::input(format!(
        "{origin}the rules both cycle and split, so a position can grow for ever and no method is exact: \
         play can go {cycle}, and position ({}) splits",
        splitting.iter().join(", ")
    ))
}
