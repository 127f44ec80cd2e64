use std::fmt;
use std::iter::once;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use itertools::Itertools;

use super::Entry;
use crate::engines::sequence::Sequence;
use crate::engines::{Evaluator, Outcome};
use crate::error::{Error, Result};
use crate::games::{Game, Shape};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::{Play, Position};
use crate::schedule::{Budget, Limits, Spends};
use crate::sums::{Caches, Method, no_misere_value, strategy, tame_outcome};
use crate::text::abridged;

/// One game over a range of positions: its entries, their [summary](Table::summary), and its
/// [period](Table::prove_period).
///
/// A position is one heap; for a game of more numbers, each runs over the range. Each call is
/// one request to the [`Limits`]. Games computed as a sequence (codes and subtraction sets with
/// no formula) take 2 bytes a heap for their entries, until a period is proved.
///
/// ```
/// use sprague::{Limits, Play, Table};
///
/// let mut table = Table::new(&"kayles".parse()?, Play::Normal, Limits::default())?;
/// let entries = table.entries(0.into()..=5.into())?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(entries.iter().map(ToString::to_string).collect::<String>(), "012314");
/// # Ok::<(), sprague::Error>(())
/// ```
pub struct Table {
    pub(super) game: Game,
    pub(super) play: Play,
    pub(super) caches: Caches,
    /// The game's place in the caches.
    pub(super) slot: usize,
    /// Whether its entries come from a Grundy sequence.
    has_sequence: bool,
    /// The limit that ended the last look for a period.
    pub(crate) stopped: Option<Error>,
}

impl Spends for Table {
    fn budget(&mut self) -> &mut Budget {
        &mut self.caches.budget
    }
}

impl Table {
    /// A table of `game`. Nothing is computed yet.
    ///
    /// # Errors
    ///
    /// If the positions of the game are not numbers.
    pub fn new(game: &Game, play: Play, limits: Limits) -> Result<Self> {
        refuse_without_table(game)?;
        Ok(Self::on(game, play, Caches::new(limits)))
    }

    fn on(game: &Game, play: Play, mut caches: Caches) -> Self {
        caches.is_for_table = true;
        caches.make_way_for(once(game));
        let slot = caches.slot_of(game);
        let has_sequence =
            !is_searched(game, play) && caches.evaluator_at(slot).0.sequence().is_some();
        Self { game: game.clone(), play, caches, slot, has_sequence, stopped: None }
    }

    /// Does `work` with a table that has `caches` until then.
    pub(crate) fn lent<T>(
        game: &Game,
        play: Play,
        caches: &mut Caches,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        refuse_without_table(game)?;
        let spare = Caches::new(caches.budget.limits().clone());
        let mut table = Self::on(game, play, std::mem::replace(caches, spare));
        let done = catch_unwind(AssertUnwindSafe(|| work(&mut table)));
        table.sequence().into_iter().for_each(|(sequence, _)| sequence.detach());
        *caches = table.caches;
        caches.is_for_table = false;
        Ok(done.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Sets the limits of later calls, and keeps all that has been computed. O(1).
    pub fn set_limits(&mut self, limits: Limits) {
        self.caches.budget.set_limits(limits);
    }

    /// Whether a position has two numbers, or more.
    pub fn is_grid(&self) -> bool {
        self.width() > 1
    }

    /// How many numbers a position has.
    pub fn width(&self) -> usize {
        self.game.table_width()
    }

    /// How many positions `range` has, with those that do not exist.
    pub(super) fn count(&self, range: &RangeInclusive<Natural>) -> Natural {
        (range.end() + 1 - range.start()).pow(self.width())
    }

    /// Resumes from the checkpoint at `path`, or starts one, and locks it. From then on, long work
    /// saves there about once a second; call [`Table::save`] at the end.
    ///
    /// # Errors
    ///
    /// If the game is not computed as a sequence, or the file is damaged, in use or another
    /// game's. The file is then left as it was.
    pub fn use_checkpoint(&mut self, path: &Path) -> Result<()> {
        let name = abridged(&self.game);
        let (sequence, budget) = self.sequence().ok_or_else(|| {
            Error::input(message!(
                "a checkpoint holds the Grundy sequence of a code or a subtraction set that has no \
                 formula, and this table of `{name}` is not computed from one",
                name
            ))
        })?;
        sequence.attach(path, budget)
    }

    /// Saves all the values so far to the checkpoint, if there is one.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. What was saved before still loads.
    pub fn save(&mut self) -> Result<()> {
        self.sequence().map_or(Ok(()), |(sequence, _)| sequence.save())
    }

    /// The entries of the heaps in `range`, computed as they are drawn. For a grid all numbers
    /// run over `range`, the last one fastest. After an error there are no more. An entry costs
    /// what [`Solver::value`](crate::Solver::value) would, with all that came before it known.
    ///
    /// # Errors
    ///
    /// At once, if the range is empty, or the table cannot fit in memory or would take years to
    /// compute, and shows no early period. A position that a formula's `where` leaves out is an error
    /// in its turn; [`Table::cells`] has none.
    pub fn entries(
        &mut self,
        range: RangeInclusive<Natural>,
    ) -> Result<impl Iterator<Item = Result<Entry>> + use<'_>> {
        self.prepare(&range)?;
        Ok(self.each_position(range, Self::entry))
    }

    /// [`Table::entries`], with `None` for a position that does not exist.
    ///
    /// # Errors
    ///
    /// As for [`Table::entries`].
    pub fn cells(
        &mut self,
        range: RangeInclusive<Natural>,
    ) -> Result<impl Iterator<Item = Result<Option<Entry>>> + use<'_>> {
        self.prepare(&range)?;
        Ok(self.each_position(range, Self::cell))
    }

    /// [`Table::entries`] in the order of the OEIS. A grid is read by the antidiagonals that it has
    /// whole, with the first number rising.
    pub(crate) fn entries_as_sequence(
        &mut self,
        range: RangeInclusive<Natural>,
    ) -> Result<Box<dyn Iterator<Item = Result<Entry>> + '_>> {
        if !self.is_grid() {
            return Ok(Box::new(self.entries(range)?));
        }
        self.prepare(&range)?;
        let (from, to) = range.into_inner();
        let side = &to - &from + 1;
        let total = (&side * (&side + 1) / 2).saturated();
        let offsets = (0..side.saturated()).flat_map(|sum| (0..=sum).map(move |a| [a, sum - a]));
        let entries = offsets.zip(0..).map(move |(offsets, done)| {
            self.caches.budget.report(done, Some(total));
            self.entry(&offsets.map(|offset| &from + offset), &to)
        });
        Ok(Box::new(entries.take_while_inclusive(Result::is_ok)))
    }

    /// What `entry` gives for each position of `range`, and its last heap, until an error.
    pub(super) fn each_position<T>(
        &mut self,
        range: RangeInclusive<Natural>,
        entry: fn(&mut Self, &[Natural], &Natural) -> Result<T>,
    ) -> impl Iterator<Item = Result<T>> {
        let total = self.count(&range).saturated();
        let mut next = Some(vec![range.start().clone(); self.width()]);
        let mut done = 0;
        std::iter::from_fn(move || {
            let mut numbers = next.take()?;
            self.caches.budget.report(done, Some(total));
            done += 1;
            let entry = entry(self, &numbers, range.end());
            next = (entry.is_ok() && advance(&mut numbers, &range)).then_some(numbers);
            Some(entry)
        })
    }

    /// The Grundy values of [`Table::entries`], all at once. Where they come from a sequence or its
    /// period, each takes O(1), besides computing that.
    ///
    /// # Errors
    ///
    /// If the list is beyond the limits; in misère play; or if a value is infinite or past 2<sup>64</sup>.
    ///
    /// ```
    /// use sprague::{Limits, Play, Table};
    ///
    /// let mut table = Table::new(&"kayles".parse()?, Play::Normal, Limits::default())?;
    /// assert_eq!(table.values(2.into()..=5.into())?, [2, 3, 1, 4]);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn values(&mut self, range: RangeInclusive<Natural>) -> Result<Vec<u64>> {
        if self.play == Play::Misere {
            return Err(no_misere_value());
        }
        self.prepare(&range)?;
        let (from, to, title) = (range.start(), range.end(), self.title(range.end()));
        let count = self.count(&range);
        let in_table = |error: Error| error.while_doing(|| title.clone());
        self.caches.budget.memory.check_for::<u64>(count.saturated()).map_err(in_table)?;
        let no_word =
            || Error::input(message!("an entry is no number below 2^64")).after(title.clone());
        let mut values = Vec::new();
        let no_room =
            |_| in_table(Error::too_large(message!("it needs more memory than there is")));
        values.try_reserve_exact(count.index()).map_err(no_room)?;
        if let Some((sequence, budget)) = self.sequence() {
            sequence
                .extend(to.saturated().saturating_add(1), to.saturated(), budget)
                .map_err(in_table)?;
            while values.len() < count.index() {
                let done = values.len() as u64;
                let (stretch, added) = sequence.stretch(&(from + done), count.saturated() - done);
                let added = added.to_u64().ok_or_else(no_word)?;
                budget.spend(stretch.len() as u64)?;
                for heap in stretch {
                    values.push(
                        added
                            .checked_add(sequence.values().get(heap) as u64)
                            .ok_or_else(no_word)?,
                    );
                }
            }
            return Ok(values);
        }
        self.each_grid_value(&range, |run| values.extend(run.iter().copied().map(u64::from)));
        if values.len() < count.index() {
            values.clear();
            for entry in self.entries(range)? {
                values.push(entry?.number().and_then(Natural::to_u64).ok_or_else(no_word)?);
            }
        }
        Ok(values)
    }

    /// Starts a question about `range`, and refuses it if it is plain that it cannot be answered.
    pub(super) fn prepare(&mut self, range: &RangeInclusive<Natural>) -> Result<()> {
        let (from, to) = (range.start(), range.end());
        refuse_empty(range)?;
        self.caches.budget.start();
        let prepared = if let Some((sequence, budget)) = self.sequence() {
            sequence.admit(to.saturated().saturating_add(1), budget)
        } else if self.is_searched() {
            let (evaluator, budget) = self.evaluator();
            evaluator.expect_misere_table(from.saturated()..=to.saturated(), budget)
        } else {
            let is_grid = self.is_grid();
            let (evaluator, budget) = self.evaluator();
            evaluator.expect_table(from.saturated()..=to.saturated(), is_grid, budget)
        };
        prepared.map_err(|error| error.while_doing(|| self.title(to)))
    }

    /// Shows `visit` the values of the positions of `range` that exist, a few at a time, if a grid
    /// has them all. It tells whether one has.
    pub(super) fn each_grid_value(
        &mut self,
        range: &RangeInclusive<Natural>,
        visit: impl FnMut(&[u32]),
    ) -> bool {
        let ([low, high], play) = (
            [range.start(), range.end()].map(|end| vec![end.saturated(); self.width()]),
            self.play,
        );
        let grid = self.evaluator().0.grid(play).filter(|grid| grid.has_all([&low, &high]));
        grid.map(|grid| grid.each_value([&low, &high], visit)).is_some()
    }

    pub(super) fn title(&self, to: &Natural) -> Message {
        message!("a table of {game} to {to}", game = abridged(&self.game), to = abridged(to))
    }

    /// The entry of one position in a table that ends at `last`.
    pub(super) fn entry(&mut self, numbers: &[Natural], last: &Natural) -> Result<Entry> {
        let entry = self.caches.budget.spend(30).and_then(|()| self.compute(numbers, last));
        entry.map_err(|error| self.blame(error, numbers))
    }

    pub(super) fn cell(&mut self, numbers: &[Natural], last: &Natural) -> Result<Option<Entry>> {
        match self.game.notation().exists(numbers)? {
            true => self.entry(numbers, last).map(Some),
            false => self.caches.budget.spend(30).map(|()| None),
        }
    }

    pub(super) fn blame(&self, error: Error, numbers: &[Natural]) -> Error {
        error.guessable(false).in_position(|| {
            message!(
                "{game} at {position}",
                game = abridged(&self.game),
                position = abridged(itertools::join(numbers, " "))
            )
        })
    }

    fn compute(&mut self, numbers: &[Natural], last: &Natural) -> Result<Entry> {
        let play = self.play;
        if let Some((sequence, budget)) = self.sequence() {
            // Running a little ahead keeps the engine's stages long and the output prompt.
            let (heap, last) = (numbers[0].saturated(), last.saturated());
            if heap >= sequence.values().len() as u64 {
                let ahead = last.min(heap.saturating_add(heap / 16 + 1024)).saturating_add(1);
                sequence.extend(ahead, last, budget)?;
            }
            return Ok(match sequence.value(&numbers[0]) {
                value if play == Play::Normal => Entry::finite(value),
                value => Entry::Outcome(tame_outcome(&value)),
            });
        } else if let Some(value) =
            self.evaluator().0.grid(play).and_then(|grid| grid.value(|at| numbers[at].saturated()))
        {
            return Ok(match play {
                Play::Normal => Entry::finite(u64::from(value)),
                Play::Misere => {
                    Entry::Outcome(if value == 0 { Outcome::Second } else { Outcome::First })
                }
            });
        } else if self.play == Play::Misere {
            let component = self.game.component_at(numbers)?;
            let position = Position::new().with(&self.game, component)?.with_play(self.play);
            self.caches.load(&position)?;
            return strategy(&position, &mut self.caches)?
                .outcome(&mut self.caches)
                .map(Entry::Outcome);
        }
        let completed = self.game.notation().in_table(numbers)?;
        let (evaluator, budget) = self.evaluator();
        Ok(Entry::Value(evaluator.value(completed.as_deref().unwrap_or(numbers), budget)?.into()))
    }

    /// Frees what a search has gathered. A sequence stays, as it may have a checkpoint.
    pub(super) fn forget(&mut self) {
        if !self.has_sequence {
            self.caches.clear();
            self.slot = self.caches.slot_of(&self.game);
        }
    }

    pub(super) fn is_searched(&self) -> bool {
        is_searched(&self.game, self.play)
    }

    pub(super) fn evaluator(&mut self) -> (&mut dyn Evaluator, &mut Budget) {
        self.caches.evaluator_at(self.slot)
    }

    /// The Grundy sequence, if the entries come from one.
    pub(super) fn sequence(&mut self) -> Option<(&mut Sequence, &mut Budget)> {
        let (evaluator, budget) =
            Some(&mut self.caches).filter(|_| self.has_sequence)?.evaluator_at(self.slot);
        Some((evaluator.sequence()?, budget))
    }
}

/// Makes `numbers` the next position in `range`, with the last number fastest. It tells whether there is one.
#[inline]
pub(super) fn advance(numbers: &mut [Natural], range: &RangeInclusive<Natural>) -> bool {
    let Some(last) = numbers.iter().rposition(|number| number < range.end()) else { return false };
    numbers[last] += &Natural::ONE;
    numbers[last + 1..].fill_with(|| range.start().clone());
    true
}

/// Whether the positions of `game` are numbers.
pub fn has_table(game: &Game) -> bool {
    matches!(game.shape(), Shape::Numbers | Shape::Vertex | Shape::Places | Shape::Cells)
}

fn refuse_without_table(game: &Game) -> Result<()> {
    let name = abridged(game);
    if !has_table(game) {
        Err(Error::input(message!("`{name}` has no table, as its positions are not numbers", name)))
    } else if game.size() == Some(0) {
        Err(Error::input(message!("a position of `{name}` has no numbers", name)))
    } else {
        Ok(())
    }
}

/// Whether the entries do not follow from Grundy values.
fn is_searched(game: &Game, play: Play) -> bool {
    matches!(Method::of(play, once(game)), Method::Search | Method::Quotient)
}

pub(super) fn refuse_empty(range: &RangeInclusive<Natural>) -> Result<()> {
    if !range.is_empty() {
        return Ok(());
    }
    let (from, to) = (abridged(range.start()), abridged(range.end()));
    Err(Error::input(message!("the range from {from} to {to} is empty", from, to)))
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("game", &self.game)
            .field("play", &self.play)
            .finish_non_exhaustive()
    }
}
