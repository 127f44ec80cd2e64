//! The values of all the shapes that fit in one bar. Chomp never splits and its values are large, so
//! pruning gains nothing: the shapes are numbered in lexicographic order, and fill an array.

use crate::error::{Error, Result};
use crate::message;
use crate::schedule::{Budget, Charge, held_by};

/// No machine has the memory for more shapes.
const MAX_SHAPES: u64 = 1 << 40;
/// The most tables that are kept, as the bars of a sum are asked about in turn.
const MAX_TABLES: usize = 8;

/// The table that was used last is at the end.
#[derive(Default)]
pub(super) struct Shapes(Vec<BarValues>);

struct BarValues {
    bar: Vec<u64>,
    /// By row and then by length: in how many ways that row can be shorter, with the rows after it.
    /// The number of a shape is the sum of these over its rows.
    shorter: Vec<Vec<usize>>,
    /// A value is less than the number of cells. The first entry, of no cell at all, is not used.
    values: Vec<u16>,
    charge: Charge,
}

fn fits(rows: &[u64], bar: &[u64]) -> bool {
    rows.len() <= bar.len() && rows.iter().zip(bar).all(|(own, most)| own <= most)
}

impl Shapes {
    /// `rows` must fit in what was covered last.
    pub(super) fn value(&self, rows: &[u64]) -> u64 {
        let BarValues { shorter, values, .. } = &self.0[self.0.len() - 1];
        let number = rows.iter().zip(shorter).map(|(&length, row)| row[length as usize]);
        values[number.sum::<usize>()].into()
    }

    /// Solves all that fits in `rows`.
    pub(super) fn cover(&mut self, rows: &[u64], budget: &mut Budget) -> Result<()> {
        if let Some(at) = self.0.iter().rposition(|table| fits(rows, &table.bar)) {
            self.0[at..].rotate_left(1);
            return Ok(());
        }
        let too_many = || Error::too_large(message!("the bar has too many shapes for any table"));
        let cells: u64 = rows.iter().sum();
        if cells > u16::MAX.into() {
            return Err(too_many());
        }
        let shorter = count_shorter(rows);
        let count = shorter[0][rows[0] as usize + 1] as u64;
        if count > MAX_SHAPES.min(isize::MAX as u64) {
            return Err(too_many());
        }
        budget.check_steps(count * (cells / 2 + 10))?;
        for table in self.0.extract_if(.., |table| fits(&table.bar, rows)) {
            budget.memory.discharge(table.charge);
        }
        while self.0.len() >= MAX_TABLES
            || !self.0.is_empty() && 2 * count > budget.memory.room() / 2
        {
            budget.memory.discharge(self.0.remove(0).charge);
        }
        budget.memory.check_for::<u16>(count)?;
        let (values, mut charge) = (fill(rows, &shorter, cells, budget)?, Charge::default());
        budget.memory.charge(&mut charge, held_by(&values))?;
        self.0.push(BarValues { bar: rows.to_vec(), shorter, values, charge });
        Ok(())
    }
}

/// Each row has one entry more, for all of its lengths.
fn count_shorter(bar: &[u64]) -> Vec<Vec<usize>> {
    let mut shorter: Vec<Vec<usize>> = Vec::new();
    for &most in bar.iter().rev() {
        let mut row = vec![0usize];
        for length in 0..=most as usize {
            let after = shorter.last().map_or(1, |next| next[(length + 1).min(next.len() - 1)]);
            row.push(row[length].saturating_add(after));
        }
        shorter.push(row);
    }
    shorter.reverse();
    shorter
}

fn fill(bar: &[u64], shorter: &[Vec<usize>], cells: u64, budget: &mut Budget) -> Result<Vec<u16>> {
    let count = shorter[0][bar[0] as usize + 1];
    let mut values = Vec::with_capacity(count);
    // Eating the poisoned cell leads here, to a value that no mex reaches.
    values.push(u16::MAX);
    let mut shape = vec![0; bar.len()];
    // By value: the last shape that had it as an option. Any `u16` is an index, which saves a check.
    let mut seen: Box<[u32; 1 << 16]> =
        vec![0; 1 << 16].try_into().unwrap_or_else(|_| unreachable!());
    // By the length that a row is cut to: how much lower that makes the number.
    let mut drops = vec![0; bar[0] as usize];
    for number in 1..count {
        advance(&mut shape, bar);
        let stamp = number as u32;
        if stamp == 0 {
            seen.fill(u32::MAX);
        }
        drops.fill(0);
        for (&length, row) in shape.iter().zip(shorter).rev() {
            for (drop, kept) in drops.iter_mut().zip(&row[..length]) {
                *drop += row[length] - kept;
                seen[usize::from(values[number - *drop])] = stamp;
            }
        }
        values.push(seen.iter().take_while(|&&last| last == stamp).count() as u16);
        budget.report(number as u64, Some(count as u64));
        budget.spend(cells / 2 + 10)?;
    }
    Ok(values)
}

/// To the next shape. There must be one.
fn advance(shape: &mut [usize], bar: &[u64]) {
    for row in (0..shape.len()).rev() {
        if shape[row] < bar[row] as usize && (row == 0 || shape[row] < shape[row - 1]) {
            shape[row] += 1;
            return;
        }
        shape[row] = 0;
    }
}
