//! Chooses the layout of a grid from a sample of moves, and tells what the grid would cost. A poor
//! choice only leaves cells unknown.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::cells::{Cells, FIRST, with_cells};
use super::layout::{Axis, Layout, Step, order};
use super::worker::Worker;
use crate::error::{Error, Result};
use crate::language::{Int, Rule};
use crate::message;
use crate::positions::Play;
use crate::schedule::{Budget, Purse};

const SAMPLED_POSITIONS: usize = 40;
/// For each position, the lines share so many moves and steps.
const SAMPLED_MOVES: usize = 60;
const SAMPLE_STEPS: u64 = 50_000;
const MANY_MOVES_STEPS: u64 = 1 << 21;
const REHEARSALS: u64 = 16;
const REHEARSAL_STEPS: u64 = 1 << 22;

/// The positions between two corners.
pub(crate) type Corners<'a> = [&'a [u64]; 2];

pub(crate) struct Plan {
    rule: Arc<Rule>,
    play: Play,
    axes: Vec<Axis>,
    lengths: Vec<u64>,
    /// For each axis, whether moves have been seen to head for its far end.
    may_overrun: Vec<bool>,
}

/// A plan that has been compiled.
pub(crate) struct Estimate {
    pub(super) worker: Worker,
    pub(crate) steps: u64,
    pub(crate) bytes: u64,
}

impl Plan {
    /// For the positions up to `high`, and all that they reach. `None` if the moves follow no order.
    pub(crate) fn new(
        rule: &Arc<Rule>,
        play: Play,
        high: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let steps = sample(rule, high, budget)?;
        let Some(axes) = order(rule.size(), &steps) else { return Ok(None) };
        let largest = high.iter().copied().max().unwrap_or(0);
        let total = high.iter().copied().fold(0, u64::saturating_add);
        // Where play climbs, what stops it is likely to be another number, or a constant.
        let ceiling = rule.largest_constant().to_u64().filter(|&own| own < 1 << 27).unwrap_or(0);
        let has_total = matches!(axes[0], Axis::Total(_));
        let extent = |&axis: &Axis| {
            let number = axis.number();
            let reach = steps
                .iter()
                .filter(|step| Axis::Rising(number).change(step).is_gt())
                .map(|step| step.1[number])
                .max();
            match (axis, reach) {
                (Axis::Total(_), _) => (total, false),
                (Axis::Rising(_), None) => (high[number], false),
                (_, _) if has_total => (total, false),
                (Axis::Rising(_), Some(reach)) => (reach.max(high[number]), true),
                (Axis::Falling(_), reach) => (reach.unwrap_or(0).max(largest).max(ceiling), true),
            }
        };
        let (lengths, may_overrun) =
            axes.iter().map(extent).map(|(last, own)| (last.saturating_add(1), own)).unzip();
        Ok(Some(Self { rule: Arc::clone(rule), play, axes, lengths, may_overrun }))
    }

    /// Whether `position` has so many moves that no search will get far from it.
    pub(crate) fn has_many_moves(&self, position: &[u64], budget: &mut Budget) -> Result<bool> {
        let mut purse = Purse(MANY_MOVES_STEPS);
        let listed =
            self.rule.each_move(&self.rule.lines, position, &mut purse, |_, _| Ok(Continue(())));
        budget.spend(MANY_MOVES_STEPS - purse.0)?;
        Ok(listed.is_err_and(|error| error.span().is_none()))
    }

    /// Doubles the axes that moves may have run off, if there are any.
    pub(super) fn enlarged(mut self) -> Option<Self> {
        let overrun = self.lengths.iter_mut().zip(&self.may_overrun).filter(|(_, may)| **may);
        overrun.for_each(|(length, _)| *length = length.saturating_mul(2));
        self.may_overrun.contains(&true).then_some(self)
    }

    /// For the cells up to the last of `corners`. `None` if the rule cannot be compiled.
    pub(crate) fn estimate(
        &self,
        corners: Corners,
        budget: &mut Budget,
    ) -> Result<Option<Estimate>> {
        let too_many = || Error::too_large(message!("a table of it would have over 2^31 cells"));
        let layout = Layout::new(self.axes.clone(), self.lengths.clone()).ok_or_else(too_many)?;
        let count = layout.last_index(corners).map_or(layout.count(), |last| last + 1 - FIRST);
        let bytes = layout.count() as u64;
        let Some(mut worker) = Worker::new(&self.rule, layout, self.play) else { return Ok(None) };
        budget.spend(worker.bytes().min(1 << 24))?;
        let (mut rng, cells, mut all) = (Rng::with_seed(1), Cells::new(), 0u64);
        let rehearsals = REHEARSALS.min(count as u64);
        for part in 0..rehearsals {
            let index =
                FIRST + ((part * count as u64 + rng.u64(..count as u64)) / rehearsals) as usize;
            let mut meter = Meter::default();
            // If it is cut short, the estimate is too low, and the limit itself ends the work.
            let _ = with_cells!(&cells, |list| worker.rehearse(index, list, &mut meter));
            budget.spend(meter.work)?;
            all = all.saturating_add(meter.steps);
        }
        let (steps, bytes) =
            ((all / rehearsals).saturating_mul(count as u64), bytes + worker.bytes());
        Ok(Some(Estimate { worker, steps, bytes }))
    }
}

/// It adds up the steps of a rehearsal, and ends one that is itself much work.
#[derive(Default)]
struct Meter {
    steps: u64,
    work: u64,
}

impl crate::schedule::Payer for Meter {
    fn pay(&mut self, steps: u64) -> Result<()> {
        (self.steps, self.work) =
            (self.steps.saturating_add(steps), self.work + steps.min(1 << 12));
        Purse(REHEARSAL_STEPS).pay(self.work)
    }
}

/// Some moves of some positions up to `high`, of every magnitude.
fn sample(rule: &Rule, high: &[u64], budget: &mut Budget) -> Result<Vec<Step>> {
    let (mut rng, mut steps) = (Rng::with_seed(0), Vec::new());
    let (most, allowed) =
        (SAMPLED_MOVES / rule.lines.len() + 2, SAMPLE_STEPS / rule.lines.len() as u64 + 5000);
    let positions = (0..SAMPLED_POSITIONS).map(|round| {
        let number = |&high: &u64| match round % 2 {
            _ if round == 0 => high,
            0 => rng.u64(..=high),
            _ => rng.u64(..=high) >> rng.u32(..=high.max(1).ilog2()),
        };
        high.iter().map(number).collect_vec()
    });
    for position in positions.unique() {
        let numbers = position.iter().copied().map(Int::from).collect_vec();
        if !rule.exists(&numbers, &mut Purse(SAMPLE_STEPS)).unwrap_or(false) {
            continue;
        }
        for line in rule.lines.chunks(1) {
            let (end, mut purse) = (steps.len() + most, Purse(allowed));
            // An error here may be at a position that play never reaches.
            let _ = rule.each_move(line, &position, &mut purse, |left, _| {
                steps.extend(
                    left.parts().take(most).map(|(part, _)| (position.clone(), part.to_vec())),
                );
                Ok(if steps.len() < end { Continue(()) } else { Break(()) })
            });
            budget.spend(allowed - purse.0 + 50 * most as u64)?;
        }
    }
    Ok(steps)
}
