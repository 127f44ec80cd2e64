//! The values of a formula rule for all the positions in a box, in a dense table.
//!
//! Cells are computed in an order that a sample of moves suggests. A cell stays unknown if one of its
//! options comes later, lies outside the box or is unknown, or if the rule fails there. So a cell
//! that is known is right, whatever the rule does elsewhere.

mod across;
mod along;
mod builder;
mod cells;
mod full_blocks;
mod lanes;
mod layout;
mod marks;
mod options;
mod plan;
mod program;
mod threads;
mod window;
mod windows;
mod worker;

use crate::error::{Error, Result};
use crate::message;
use crate::schedule::{Budget, Charge};
use cells::{ABSENT, Cell, Cells, FIRST, UNKNOWN, ZERO, with_cells};
pub(crate) use plan::{Corners, Estimate, Plan};
use threads::Helpers;
use worker::Worker;

/// About so much work is done between two looks at the memory and the progress.
const BLOCK_STEPS: u64 = 1 << 22;
/// A grid that play runs off is made larger, until it would cost so many times as much, and a block.
const MOST_GROWTH: u64 = 32;

pub(crate) struct Grid {
    worker: Worker,
    helpers: Helpers,
    cells: Cells,
    /// The index of the next cell to compute.
    next: usize,
    /// What the last cells cost each.
    cell_steps: u64,
    charge: Charge,
}

impl Grid {
    /// Makes `grid` one by `plan`, and tells whether it has all the positions between `corners`.
    pub(crate) fn build(
        grid: &mut Option<Self>,
        (mut plan, mut estimate): (Plan, Estimate),
        corners: Corners,
        budget: &mut Budget,
    ) -> Result<bool> {
        let most = estimate
            .steps
            .saturating_add(estimate.bytes)
            .saturating_mul(MOST_GROWTH)
            .saturating_add(BLOCK_STEPS);
        loop {
            Self::free(grid, budget);
            budget.check_both(estimate.steps, estimate.bytes)?;
            let (worker, helpers, charge) =
                (estimate.worker, Helpers::default(), Charge::default());
            let cell_steps = BLOCK_STEPS / 16;
            *grid = Some(Self {
                worker,
                helpers,
                cells: Cells::new(),
                next: FIRST,
                cell_steps,
                charge,
            });
            if Self::reaches(grid, corners, budget)? {
                return Ok(true);
            }
            let Some(larger) = plan.enlarged() else { break };
            match larger.estimate(corners, budget) {
                Ok(Some(next))
                    if next.steps.saturating_add(next.bytes) <= most
                        && budget.check_both(next.steps, next.bytes).is_ok() =>
                {
                    (plan, estimate) = (larger, next)
                }
                Err(error) if !budget.outlasts(&error) => return Err(error),
                _ => break,
            }
        }
        Ok(false)
    }

    pub(crate) fn free(grid: &mut Option<Self>, budget: &mut Budget) {
        grid.take().into_iter().for_each(|grid| budget.memory.discharge(grid.charge));
    }

    /// How many positions have a cell.
    pub(crate) fn count(&self) -> u64 {
        self.worker.layout.count() as u64
    }

    /// Computes as far as the positions between `corners`, and tells whether `grid` then has them all.
    pub(crate) fn reaches(
        grid: &mut Option<Self>,
        corners: Corners,
        budget: &mut Budget,
    ) -> Result<bool> {
        let Some(own) = grid else { return Ok(false) };
        let Some(last) = own.worker.layout.last_index(corners) else { return Ok(false) };
        while own.next <= last {
            budget.report((own.next - FIRST) as u64, Some((last + 1 - FIRST) as u64));
            own.fill_block(last + 1, budget)?;
        }
        Ok(own.has_all(corners))
    }

    pub(crate) fn has_all(&self, corners: Corners) -> bool {
        let mut has_all =
            self.worker.layout.last_index(corners).is_some_and(|last| last < self.next);
        if has_all && self.worker.has_unknown {
            self.each_run(corners, |codes| has_all &= !codes.contains(&UNKNOWN));
        }
        has_all
    }

    fn fill_block(&mut self, end: usize, budget: &mut Budget) -> Result<()> {
        let was_tried = self.helpers.have_tried(self.next);
        let length = (BLOCK_STEPS / self.cell_steps).max(1) as usize;
        let block = self.next..end.min(self.next + length);
        // A grid may be asked for a few more cells at a time, which are not worth a thread.
        let (mut block, shared) = match block.len() < length / 8 && !was_tried {
            true => (block, Vec::new()),
            false => self.helpers.share(block, &self.worker, budget),
        };
        let capacity = FIRST + self.worker.layout.count();
        let bytes =
            self.cells.width() * capacity as u64 + self.worker.bytes() * (1 + shared.len() as u64);
        budget.memory.charge(&mut self.charge, bytes)?;
        if !self.cells.extend(shared.last().unwrap_or(&block).end, capacity) {
            return Err(Error::too_large(message!("it needs more memory than there is")));
        }
        let (before, count) = (budget.steps(), block.len() as u64);
        let Self { worker, helpers, cells, .. } = self;
        let filled =
            with_cells!(&*cells, |list| helpers.fill(worker, (&mut block, &shared), list, budget));
        self.next = block.start;
        filled?;
        if !was_tried {
            // The estimate may fall only slowly, as a few cheap cells say little of the next.
            self.cell_steps = ((budget.steps() - before) / count).max(self.cell_steps / 4).max(1);
        }
        if block.start < block.end {
            budget.memory.check(2 * self.cells.width() * block.end as u64)?;
            self.cells.widen();
        }
        Ok(())
    }

    /// That of the position whose numbers `number` gives, if it is known.
    #[inline]
    pub(crate) fn value(&self, number: impl Fn(usize) -> u64) -> Option<u32> {
        let index = self.worker.layout.index(number)?;
        with_cells!(&self.cells, |list| list.get(index)?.get()).checked_sub(ZERO)
    }

    /// Shows `visit` the values of the positions that exist between `corners`, a few at a time, with
    /// the last number changing fastest. The grid [has them all](Grid::has_all).
    pub(crate) fn each_value(&self, corners: Corners, mut visit: impl FnMut(&[u32])) {
        self.each_run(corners, |codes| {
            if codes.contains(&ABSENT) {
                codes.retain(|&code| code != ABSENT);
            }
            codes.iter_mut().for_each(|code| *code -= ZERO);
            visit(codes);
        });
    }

    /// The same, with `None` for each position that does not exist.
    pub(crate) fn each_cell(
        &self,
        corners: Corners,
        mut visit: impl FnMut(&mut dyn Iterator<Item = Option<u32>>),
    ) {
        self.each_run(corners, |codes| visit(&mut codes.iter().map(|code| code.checked_sub(ZERO))));
    }

    fn each_run(&self, [low, high]: Corners, mut visit: impl FnMut(&mut Vec<u32>)) {
        let (layout, last) = (&self.worker.layout, low.len() - 1);
        let (mut position, mut codes) = (low.to_vec(), Vec::new());
        while let Some(first) = layout.index(|number| position[number]) {
            let (count, stride) =
                ((high[last] - position[last] + 1).min(4096) as usize, layout.strides[last]);
            codes.clear();
            with_cells!(&self.cells, |list| match stride {
                1 => codes.extend(list[first..first + count].iter().map(Cell::get)),
                _ => codes.extend(
                    (0..count as i64).map(|at| list[(first as i64 + at * stride) as usize].get())
                ),
            });
            visit(&mut codes);
            position[last] += count as u64 - 1;
            let Some(at) = position.iter().zip(high).rposition(|(own, high)| own < high) else {
                break;
            };
            position[at] += 1;
            position[at + 1..].copy_from_slice(&low[at + 1..]);
        }
    }
}
