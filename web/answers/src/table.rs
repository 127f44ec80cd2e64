//! The table of a game: its entries, its genus symbols, and its downloads.

use std::iter::{repeat_n, successors};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sprague::{Entry, Natural, Outcome, Shape, Table, Value, internal, message};
use sprague_front::failure::{Cause, Failure, Result};
use sprague_front::place::Place;
use sprague_front::request::{self, NamedGame, Number, play};
use sprague_front::show::Style;
use sprague_front::table::{plot, refuse_wide};
use ts_rs::TS;

use crate::growing::{Growing, Part, grow};
use crate::host;
use crate::question::{SUBJECT, Work, check_numbers};

/// A plot of more entries than this cannot follow the pointer.
const MAX_ENTRIES: u64 = 5_000_000;
/// Up to here each entry may cost far more than the last, so each is shown as it comes.
const ONE_BY_ONE: u64 = 1000;
/// The entry for an infinite value, or a draw.
const ENDLESS: u32 = u32::MAX;
/// The entry for a position that does not exist.
const ABSENT: u32 = u32::MAX - 1;
const LAST_GENUS: u64 = 59;

/// The heaps from 0.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct Heaps {
    to: Number,
    misere: bool,
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct TableFigures {
    /// How many heaps there are. A grid has the square of that many entries.
    side: u64,
    is_grid: bool,
    max: u32,
    losing: usize,
    #[serde(skip)]
    entries: Vec<u32>,
}

impl Part for TableFigures {
    fn hand_over(&self) {
        host::entries(&self.entries);
    }
}

impl TableFigures {
    fn extend(&mut self, entries: impl IntoIterator<Item = u32>) {
        for entry in entries {
            self.max = self.max.max(if entry < ABSENT { entry } else { 0 });
            self.losing += usize::from(entry == 0);
            self.entries.push(entry);
        }
        let count = self.entries.len() as u64;
        self.side = if self.is_grid { count.isqrt() } else { count };
    }
}

/// The subject, if it has a table. On a graph, the range is narrowed to end at vertices.
pub(crate) fn tabled_game(
    work: &mut Work,
    from: &mut Number,
    to: &mut Number,
) -> Result<NamedGame> {
    let subject = work.game()?;
    let game = &subject.game;
    let ends = internal::numbered_vertices(game);
    if !internal::has_table(game) || game.shape() == Shape::Vertex && ends.is_none() {
        let cause = message!(
            "`{game}` has no table, as its positions are not numbers; it can be solved and played",
            game
        );
        return Err(Failure::input(cause).at(Place::whole_line(SUBJECT, 1, &work.subject)));
    } else if let Some([least, most]) = ends {
        let (first, last) = (from.get()?.max(least.into()), to.get()?.min(most.into()));
        if first > last {
            let cause =
                message!("the range has no vertex; they go from {least} to {most}", least, most);
            return Err(Failure::input(cause));
        }
        (*from, *to) = (first.into(), last.into());
    }
    Ok(subject)
}

/// The last heap that `table` is drawn to, and the refusal if that is short of `to`.
fn drawn_end(table: &Table, to: &Number) -> Result<(u64, Result<()>)> {
    refuse_wide(table)?;
    let most = if table.is_grid() { MAX_ENTRIES.isqrt() - 1 } else { MAX_ENTRIES };
    let too_long =
        message!("the page draws this table up to {most}; the command line goes further", most);
    Ok(match to.get()?.to_u64().filter(|&to| to <= most) {
        Some(to) => (to, Ok(())),
        None => (most, Err(Failure::new(Cause::MemoryLimit, too_long))),
    })
}

fn packed(cell: Option<Entry>) -> u32 {
    match cell {
        // No value is above its position's number of moves.
        Some(Entry::Value(Value::Finite(value))) => {
            value.to_u64().and_then(|value| value.try_into().ok()).unwrap_or(ENDLESS)
        }
        Some(Entry::Outcome(Outcome::Second)) => 0,
        Some(Entry::Outcome(Outcome::First)) => 1,
        Some(Entry::Value(Value::Infinite) | Entry::Outcome(Outcome::Draw)) => ENDLESS,
        None => ABSENT,
    }
}

pub(crate) fn table(Heaps { mut to, misere }: Heaps, work: &mut Work) -> Result<TableFigures> {
    check_numbers(&[("to", Some(&to))])?;
    let mut from = Natural::ZERO.into();
    let subject = tabled_game(work, &mut from, &mut to)?;
    let first = from.get()?.to_u64().unwrap_or(u64::MAX);
    grow(work, |work, growing| {
        subject.with_table(play(misere), work.solver(false), |table| {
            let (last, is_whole) = drawn_end(table, &to)?;
            if first == 0 {
                fill(table, last, growing)?;
            } else if first <= last {
                // The heaps before a graph's first vertex are drawn as gaps.
                growing.change(|figures| figures.extend(repeat_n(ABSENT, first as usize)));
                add_one_by_one(table, (first, last), growing)?;
            }
            is_whole
        })
    })
}

/// Makes tables of four times the entries each, so that one is there if the next is too much.
fn fill(table: &mut Table, last: u64, growing: &Growing<TableFigures>) -> Result<()> {
    let is_grid = table.is_grid();
    let smaller = |&end: &u64| (end > 8).then_some(end / if is_grid { 2 } else { 4 });
    for end in successors(Some(last), smaller).collect_vec().into_iter().rev() {
        let whole = if is_grid || end > ONE_BY_ONE { at_once(table, end)? } else { None };
        match whole {
            Some(entries) => growing.change(|figures| {
                *figures = TableFigures { is_grid, ..TableFigures::default() };
                figures.extend(entries);
            }),
            None => add_one_by_one(table, (0, end), growing)?,
        }
    }
    Ok(())
}

/// The entries up to `last`, if they are all numbers or those of a grid.
fn at_once(table: &mut Table, last: u64) -> Result<Option<Vec<u32>>> {
    let range = Natural::ZERO..=last.into();
    Ok(match table.values(range.clone()) {
        Ok(values) => {
            Some(values.into_iter().map(|own| own.try_into().unwrap_or(ENDLESS)).collect())
        }
        Err(error) if error.is_limit() => return Err(error.into()),
        // There are outcomes, gaps or infinite values. A fault of the rules comes again in its turn.
        Err(_) if table.is_grid() => Some(table.cells(range)?.map_ok(packed).try_collect()?),
        Err(_) => None,
    })
}

/// Adds the entries of those heaps from `first` to `last` that are not there yet.
fn add_one_by_one(
    table: &mut Table,
    (first, last): (u64, u64),
    growing: &Growing<TableFigures>,
) -> Result<()> {
    let known = growing.read(|figures| figures.side);
    for (heap, cell) in (first..).zip(table.cells(first.into()..=last.into())?) {
        let entry = packed(cell?);
        if heap >= known {
            growing.change(|figures| figures.extend([entry]));
        }
    }
    Ok(())
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Genera {
    /// That of each heap from 0.
    symbols: Vec<String>,
    /// Whether the range goes on past the last that the page lists.
    has_more: bool,
}

impl Part for Genera {}

pub(crate) fn genus(Heaps { to, misere }: Heaps, work: &mut Work) -> Result<Genera> {
    let (subject, to) = (work.game()?, to.get()?);
    let (has_more, last) = (to > LAST_GENUS.into(), to.min(LAST_GENUS.into()));
    grow(work, |work, growing| {
        subject.with_table(play(misere), work.solver(false), |table| {
            for genus in table.genera(Natural::ZERO..=last)? {
                let symbol = genus?.to_string();
                growing.change(|all: &mut Genera| {
                    all.symbols.push(symbol);
                    all.has_more = has_more;
                });
            }
            Ok(())
        })
    })
}

/// What `table` prints, or with no format, its plot as SVG.
pub(crate) fn download(mut request: request::Table, work: &mut Work) -> Result<String> {
    let subject = tabled_game(work, &mut request.from, &mut request.to)?;
    subject.with_table(play(request.misere), work.solver(false), |table| {
        drawn_end(table, &request.to)?.1?;
        if request.format.is_none() {
            return Ok(plot::svg(&plot::draw(&request.sheet(&subject.game, table)?, table)?));
        }
        let mut text = Vec::new();
        request.write(&subject.game, table, Style::Plain, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    })
}
