//! The table that laws are sought in.

use super::{Law, MIN_ENTRIES, ends_request};
use crate::analysis::{Entry, Table};
use crate::error::{Error, Result};
use crate::games::LAW_TABLE;
use crate::message;
use crate::numbers::{Natural, pair_index};

/// The largest default sides, past which the search for laws would take longer than the table.
const DEFAULT_SIDES: [u64; 2] = [LAW_TABLE, 1 << 8];

/// One number or two; the second is 0 if there is only one.
pub(super) type Point = [usize; 2];

/// Entries for all positions whose numbers are below `side`, in shells: those with a larger
/// greatest number come later.
pub(super) struct Sample {
    pub(super) is_grid: bool,
    pub(super) side: usize,
    pub(super) entries: Vec<u64>,
}

pub(super) struct Samples {
    /// If all are finite and small.
    pub(super) values: Option<Sample>,
    /// With 1 for a losing position.
    pub(super) losing: Sample,
    pub(super) has_infinite: bool,
}

/// The points whose greatest number is `top`, in the order that a sample has them.
fn shell(is_grid: bool, top: usize) -> impl Iterator<Item = Point> + Clone {
    let (before, after) = if is_grid { (top, top + 1) } else { (0, 1) };
    (0..before).map(move |a| [a, top]).chain((0..after).map(move |b| [top, b]))
}

impl Sample {
    /// Laws are fitted on the numbers below this.
    pub(super) fn fit(&self) -> usize {
        self.side / 2
    }

    pub(super) fn get(&self, [a, b]: Point) -> u64 {
        self.entries[if self.is_grid { pair_index(a, b) } else { a }]
    }

    /// The points whose greatest number is in `tops`.
    pub(super) fn points(
        &self,
        tops: std::ops::Range<usize>,
    ) -> impl Iterator<Item = Point> + Clone + use<> {
        let is_grid = self.is_grid;
        tops.flat_map(move |top| shell(is_grid, top))
    }

    pub(super) fn unseen(&self) -> impl Iterator<Item = (Point, u64)> {
        self.points(self.fit()..self.side).map(|point| (point, self.get(point)))
    }

    pub(super) fn numbers(&self, point: Point) -> Vec<Natural> {
        point[..1 + usize::from(self.is_grid)]
            .iter()
            .map(|&number| (number as u64).into())
            .collect()
    }

    /// Whether `law` is never wrong here, and says something of nine in ten unseen positions.
    pub(super) fn confirms(&self, law: &dyn Law) -> bool {
        let (mut said, mut silent) = (0, 0);
        // Backwards, as a false law fails soonest where it was not fitted.
        for top in (0..self.side).rev() {
            for point in shell(self.is_grid, top) {
                match law.at(&self.numbers(point)) {
                    Some(entry) if entry != self.get(point) => return false,
                    Some(_) => said += usize::from(top >= self.fit()),
                    None => silent += 1,
                }
            }
        }
        said > 9 * silent
    }
}

impl Table {
    /// Up to `to`, or else as far as `steps` reach.
    pub(super) fn sample(&mut self, to: Option<u64>, steps: u64) -> Result<Samples> {
        if self.width() > 2 {
            return Err(Error::input(message!("laws are guessed for games of one number or two")));
        }
        let is_grid = self.is_grid();
        let last = Natural::from(to.unwrap_or(DEFAULT_SIDES[usize::from(is_grid)] - 1));
        let budget = &mut self.caches.budget;
        let end = budget.steps() + steps;
        let count = (&last + 1).pow(1 + usize::from(is_grid)).saturated();
        // The two samples, and the working copies that the laws make of them.
        budget.memory.check_for::<[u64; 8]>(if to.is_some() { count } else { 0 })?;
        let (mut values, mut losing) = (Some(Vec::new()), Vec::new());
        let (mut side, mut has_infinite) = (0, false);
        'shells: while last >= (side as u64).into()
            && (to.is_some() || self.caches.budget.steps() < end)
        {
            // Asking for little more than is needed keeps a slow sequence within its share.
            let ahead = Natural::from(side as u64 + side as u64 / 8);
            for point in shell(is_grid, side) {
                let numbers = point.map(|number| Natural::from(number as u64));
                let (numbers, is_small) =
                    (&numbers[..1 + usize::from(is_grid)], losing.len() < MIN_ENTRIES);
                let entry = match self.entry(numbers, (&ahead).min(&last)) {
                    Err(error) if ends_request(&error, &mut self.caches.budget) => {
                        return Err(error);
                    }
                    // Many games start at 1 or 2, and a law may have exceptions there.
                    Err(error) if !error.is_limit() && numbers.iter().any(|n| n.bit_len() <= 1) => {
                        Entry::finite(0)
                    }
                    Err(_) if is_small && !self.game.notation().exists(numbers)? => {
                        Entry::finite(0)
                    }
                    Err(error) if to.is_none() && side > 0 && (error.is_limit() || !is_small) => {
                        break 'shells;
                    }
                    entry => entry?,
                };
                has_infinite |= entry.number().is_none();
                losing.push(u64::from(entry.is_losing()));
                match (&mut values, entry.number().and_then(Natural::to_u64)) {
                    (Some(values), Some(value @ ..0x100_0000_0000)) => values.push(value),
                    _ => values = None,
                }
            }
            side += 1;
        }
        let sample = |entries| Sample { is_grid, side, entries };
        Ok(Samples { values: values.map(sample), losing: sample(losing), has_infinite })
    }
}
