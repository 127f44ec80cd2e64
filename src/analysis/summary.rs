use std::ops::RangeInclusive;

use super::table::refuse_empty;
use super::{Entry, Table};
use crate::engines::sequence::Totals;
use crate::engines::{Outcome, Period};
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::schedule::Spends;
use crate::sums::Value;

/// Figures of a range of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The entry of the last position.
    pub last: Entry,
    /// The largest finite value; 0 in misère play.
    pub max: Natural,
    /// The sum of the finite values; 0 in misère play.
    pub sum: Natural,
    /// How many positions the player to move loses. In normal play, those are the zeros.
    pub losing: Natural,
    /// How many entries are an infinite value or, in misère play, a draw.
    pub endless: Natural,
    /// How many positions there are. A formula's `where` may leave some out.
    pub positions: Natural,
}

#[derive(Clone, Default)]
struct Figures {
    max: Natural,
    sum: Natural,
    losing: Natural,
    endless: Natural,
    /// How many positions do not exist.
    absent: Natural,
}

/// What an entry costs at the least, when each is computed by itself.
const STEPS_PER_ENTRY: u64 = 50;

impl Figures {
    fn merge(&mut self, other: &Self) {
        self.max = (&self.max).max(&other.max).clone();
        self.sum += &other.sum;
        self.losing += &other.losing;
        self.endless += &other.endless;
        self.absent += &other.absent;
    }

    fn of_cell(cell: Option<Entry>) -> Self {
        let Some(entry) = cell else { return Self { absent: Natural::ONE, ..Self::default() } };
        let value = entry.number().cloned().unwrap_or_default();
        let endless =
            matches!(entry, Entry::Value(Value::Infinite) | Entry::Outcome(Outcome::Draw));
        Self {
            max: value.clone(),
            sum: value,
            losing: u64::from(entry.is_losing()).into(),
            endless: u64::from(endless).into(),
            absent: Natural::ZERO,
        }
    }

    fn of_totals(Totals { sum, zeros, max }: Totals) -> Self {
        let (max, sum) = (u64::from(max).into(), Natural::from_u128(sum));
        Self { max, sum, losing: zeros.into(), ..Self::default() }
    }

    /// The figures of `length` values once `added` is added to each.
    fn raised(mut self, added: &Natural, length: &Natural) -> Self {
        if !added.is_zero() && !length.is_zero() {
            (self.max, self.sum, self.losing) =
                (self.max + added, self.sum + added * length, Natural::ZERO);
        }
        self
    }
}

pub(super) fn no_position() -> Error {
    Error::input(message!("by the rule's `where`, the range has no position"))
}

impl Table {
    /// Sums up the entries of `range`. It costs what [`Table::entries`] does, or where a period is
    /// proved, O(preperiod + period) whatever the range. Where a table is out of reach, it seeks a proved law. Where the rare heaps of a code end early, a
    /// long range is not kept, so the memory does not grow.
    ///
    /// # Errors
    ///
    /// As for [`Table::entries`], and at once if going through the entries cannot end in time.
    ///
    /// ```
    /// use sprague::{Limits, Play, Table};
    ///
    /// let mut table = Table::new(&"bash:3".parse()?, Play::Normal, Limits::default())?;
    /// assert_eq!(table.summary(1.into()..="4e30".parse()?)?.losing, "1e30".parse::<sprague::Natural>()?);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn summary(&mut self, range: RangeInclusive<Natural>) -> Result<Summary> {
        refuse_empty(&range)?;
        self.request(|table| match table.summary_of(range.clone()) {
            Err(refusal) if table.caches.budget.outlasts(&refusal) => {
                table.forget();
                match table.summary_by_law(&range) {
                    Err(error) if !error.is_limit() => Err(error),
                    found => found.ok().flatten().ok_or(refusal),
                }
            }
            summary => summary,
        })
    }

    fn summary_of(&mut self, range: RangeInclusive<Natural>) -> Result<Summary> {
        let (from, to) = range.clone().into_inner();
        match self.sequence() {
            Some((sequence, budget)) => {
                let proved = sequence.prove_for_totals(to.saturated(), budget);
                proved.map_err(|error| error.while_doing(|| self.title(&to)))?;
            }
            None => self.prepare(&range)?,
        }
        let Figures { max, sum, losing, endless, absent } =
            self.figures_by_period(&from, &(&to + 1))?;
        let is_normal = self.play == Play::Normal;
        let last = match self.sequence().filter(|_| is_normal) {
            Some((sequence, budget)) => Entry::finite(sequence.any_value(&to, budget)?),
            None => self.last_entry(&range)?,
        };
        Ok(Summary { last, max, sum, losing, endless, positions: self.count(&range) - absent })
    }

    /// That of the last position of `range` that exists.
    fn last_entry(&mut self, range: &RangeInclusive<Natural>) -> Result<Entry> {
        let mut numbers = vec![range.end().clone(); self.width()];
        loop {
            if let Some(entry) = self.cell(&numbers, range.end())? {
                return Ok(entry);
            }
            let at = numbers.iter().rposition(|number| number > range.start());
            let at = at.ok_or_else(no_position)?;
            numbers[at] = &numbers[at] - 1;
            numbers[at + 1..].fill(range.end().clone());
        }
    }

    /// Those of `range`, if a grid has it.
    fn figures_of_grid(&mut self, range: &RangeInclusive<Natural>) -> Option<Figures> {
        let (mut max, mut sum, mut losing, mut count) = (0, 0, 0, 0);
        let has_grid = self.each_grid_value(range, |values| {
            max = values.iter().copied().fold(max, u32::max);
            sum += values.iter().copied().map(u64::from).sum::<u64>();
            losing += u64::from(values.iter().map(|&value| u32::from(value == 0)).sum::<u32>());
            count += values.len() as u64;
        });
        let [max, sum] = [max.into(), sum]
            .map(|own| if self.play == Play::Normal { own.into() } else { Natural::ZERO });
        has_grid.then(|| Figures {
            max,
            sum,
            losing: losing.into(),
            endless: Natural::ZERO,
            absent: self.count(range) - count,
        })
    }

    fn figures_by_period(&mut self, from: &Natural, end: &Natural) -> Result<Figures> {
        if self.is_searched() && self.game.facts.has_heaps {
            // The last heap brings the period of the quotient, if it needs one.
            self.entry(&[end - 1], end)?;
        }
        // A period that has not shown on the way can save nothing now.
        let is_unseen = self.sequence().is_some_and(|(sequence, _)| sequence.repeats().is_none());
        let Some(period) = (!is_unseen).then(|| self.known_period()).flatten() else {
            return self.figures(from, end);
        };
        if self.play == Play::Misere {
            return self.misere_figures(from, end, &period);
        }
        let (length, saltus) = (period.period(), period.saltus());
        let start = period.preperiod().clamp(from, end).clone();
        let (turns, rest) = (end - &start).div_rem(length);
        let mut figures = self.figures(from, &start)?;
        if !turns.is_zero() {
            let one = self.figures(&start, &(&start + length))?;
            let gained = saltus * length * (&turns * (&turns - 1) / 2);
            let losing = if saltus.is_zero() { one.losing * &turns } else { one.losing };
            let max = one.max + saltus * (&turns - 1);
            figures.merge(&Figures {
                max,
                sum: one.sum * &turns + gained,
                losing,
                ..Figures::default()
            });
        }
        figures.merge(&self.figures(&start, &(&start + &rest))?.raised(&(saltus * turns), &rest));
        Ok(figures)
    }

    /// Only a period of Grundy values has a saltus, and a heap then loses exactly when its value is 1.
    fn misere_figures(
        &mut self,
        from: &Natural,
        end: &Natural,
        period: &Period,
    ) -> Result<Figures> {
        let (start, length) = (period.preperiod().clamp(from, end), period.period());
        if !period.saltus().is_zero() {
            // Two periods on, every value is above 1.
            let settled = period.preperiod() + length * 2;
            return self.figures(from, (&settled).clamp(from, end));
        }
        let (turns, rest) = (end - start).div_rem(length);
        let mut figures = self.figures(from, &(start + rest))?;
        if !turns.is_zero() {
            figures.losing += &(self.figures(start, &(start + length))?.losing * turns);
        }
        Ok(figures)
    }

    fn figures(&mut self, from: &Natural, end: &Natural) -> Result<Figures> {
        let (mut figures, is_normal) = (Figures::default(), self.play == Play::Normal);
        if let Some((sequence, budget)) = self.sequence().filter(|_| is_normal) {
            if from < end
                && let Some(totals) = sequence.far_totals(from, &(end - 1), budget)?
            {
                return Ok(Figures::of_totals(totals));
            }
            let mut heap = from.clone();
            while heap < *end {
                let (stretch, added) =
                    sequence.stretch(&heap, (end - &heap).saturated().min(1 << 18));
                let length = Natural::from(stretch.len() as u64);
                budget.spend(length.saturated())?;
                let totals = sequence.values().totals(stretch);
                figures.merge(&Figures::of_totals(totals).raised(&added, &length));
                heap += &length;
            }
        } else if from < end {
            let range = from.clone()..=end - 1;
            if let Some(figures) = self.figures_of_grid(&range) {
                return Ok(figures);
            }
            let count = self.count(&range).saturated();
            let estimate = self.caches.budget.check_steps(count.saturating_mul(STEPS_PER_ENTRY));
            estimate.map_err(|error| error.while_doing(|| self.title(&(end - 1))))?;
            for cell in self.cells(range)? {
                figures.merge(&Figures::of_cell(cell?));
            }
        }
        Ok(figures)
    }
}
