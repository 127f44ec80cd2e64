//! The table of a game: its entries, its genus symbols, and its downloads.

use std::iter::successors;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sprague::{Entry, Game, Natural, Outcome, Position, Shape, Table, Value, message};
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

/// Whether the positions of `game` are numbers.
pub(crate) fn has_table(game: &Game) -> bool {
    matches!(game.shape(), Shape::Numbers | Shape::Vertex | Shape::Places | Shape::Cells)
}

fn has_vertex(graph: &Game, number: &Natural) -> bool {
    Position::new().with(graph, [number.clone()]).is_ok()
}

/// The subject, if it has a table. On a graph, the range is narrowed to end at vertices.
pub(crate) fn tabled_game(
    work: &mut Work,
    from: &mut Number,
    to: &mut Number,
) -> Result<NamedGame> {
    let subject = work.game()?;
    let game = &subject.game;
    let refuse = |cause| Failure::input(cause).at(Place::whole_line(SUBJECT, 1, &work.subject));
    if !has_table(game) {
        return Err(refuse(message!(
            "`{game}` has no table, as its positions are not numbers; it can be solved and played",
            game
        )));
    } else if game.shape() == Shape::Vertex {
        let (first, last) = (from.get()?, to.get()?);
        let numbers = (0..=MAX_ENTRIES).map(|offset| &first + offset);
        let vertices = numbers.take_while(|own| *own <= last).filter(|own| has_vertex(game, own));
        let (least, most) = vertices.minmax().into_option().ok_or_else(|| {
            refuse(message!(
                "a table of a graph needs vertices that are numbers, and this has none from \
                 {first} to {last}",
                first,
                last
            ))
        })?;
        *from = least.into();
        // Past the numbers that were looked at there may be more.
        if last <= first + MAX_ENTRIES {
            *to = most.into();
        }
    }
    Ok(subject)
}

/// Does `use_table` on the table of the subject, with the last heap that it can be drawn to.
fn with_table<T>(
    subject: &NamedGame,
    (to, misere): (&Number, bool),
    work: &mut Work,
    use_table: impl FnOnce(&mut Table, u64) -> Result<T>,
) -> Result<T> {
    subject.with_table(play(misere), work.solver(false), |table| {
        refuse_wide(table)?;
        let most = if table.is_grid() { MAX_ENTRIES.isqrt() - 1 } else { MAX_ENTRIES };
        let to = to.get()?.to_u64().unwrap_or(u64::MAX);
        let answer = use_table(table, to.min(most))?;
        let too_long =
            message!("the page draws this table up to {most}; the command line goes further", most);
        if to > most { Err(Failure::new(Cause::MemoryLimit, too_long)) } else { Ok(answer) }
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
    let subject = tabled_game(work, &mut Natural::ZERO.into(), &mut to)?;
    grow(work, |work, growing| {
        with_table(&subject, (&to, misere), work, |table, last| match subject.game.shape() {
            Shape::Vertex => fill_by_vertices(&subject.game, table, last, growing),
            _ => fill(table, last, growing),
        })
    })
}

/// Makes tables of four times the entries each, so that one is there if the next is too much.
fn fill(table: &mut Table, last: u64, growing: &Growing<TableFigures>) -> Result<()> {
    let (is_grid, mut known) = (table.is_grid(), 0);
    let smaller = |&last: &u64| (last > 8).then_some(last / if is_grid { 2 } else { 4 });
    for last in successors(Some(last), smaller).collect_vec().into_iter().rev() {
        let range = Natural::ZERO..=last.into();
        let entries = match (is_grid || last > ONE_BY_ONE).then(|| table.values(range.clone())) {
            Some(Ok(values)) => {
                values.into_iter().map(|own| own.try_into().unwrap_or(ENDLESS)).collect()
            }
            Some(Err(error)) if error.is_limit() => return Err(error.into()),
            // Outcomes and infinite values come only one by one.
            _ if is_grid => {
                table.cells(range)?.map_ok(packed).collect::<std::result::Result<Vec<_>, _>>()?
            }
            _ => {
                for cell in table
                    .cells(range)?
                    .enumerate()
                    .filter(|(at, cell)| *at >= known || cell.is_err())
                {
                    let entry = packed(cell.1?);
                    growing.change(|figures| figures.extend([entry]));
                }
                known = last as usize + 1;
                continue;
            }
        };
        known = entries.len();
        growing.change(|figures| {
            *figures = TableFigures { is_grid, ..TableFigures::default() };
            figures.extend(entries);
        });
    }
    Ok(())
}

fn fill_by_vertices(
    graph: &Game,
    table: &mut Table,
    last: u64,
    growing: &Growing<TableFigures>,
) -> Result<()> {
    for number in (0..=last).map(Natural::from) {
        let cell = match has_vertex(graph, &number) {
            true => table.entries(number.clone()..=number)?.next().transpose()?,
            false => None,
        };
        growing.change(|figures| figures.extend([packed(cell)]));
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
    with_table(&subject, (&request.to, request.misere), work, |table, last| {
        let request = request::Table {
            from: request.from.clone(),
            to: Natural::from(last).into(),
            ..request
        };
        if request.format.is_none() {
            return Ok(plot::svg(&plot::draw(&request.sheet(&subject.game, table)?, table)?));
        }
        let mut text = Vec::new();
        request.write(&subject.game, table, Style::Plain, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    })
}
