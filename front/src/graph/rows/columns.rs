//! Which two cells of a row are the ends of its edge, and whether the others can be left out.

use itertools::Itertools;

use sprague::message;

use super::header::Header;
use super::numbers::{is_natural, is_number, whole_number};
use super::split::ATTRIBUTES;
use super::{Cell, Rows};
use crate::failure::{Failure, Result};
use crate::graph::{Columns, Format, Setting, Way};

const WEIGHT_TITLES: [&str; 10] =
    ["weight", "w", "cost", "capacity", "length", "distance", "value", "score", "权重", "权值"];

pub(super) const FIRST_TWO: Setting = Setting::Columns(Columns([0, 1]));

/// Leaves of each row only the ends of its edge, or its one vertex, and drops the header.
pub(super) fn keep_ends(rows: &mut Rows, header: Option<&Header>) -> Result<()> {
    let first = usize::from(header.is_some());
    let given = rows.source().file.options.columns.map(|Columns(ends)| ends);
    // A header that is shorter than its rows does not stand over them, as when R names each row.
    let covers = |header: &&Header| rows.all().all(|row| row.len() <= header.titles.len());
    let named = header.filter(covers).and_then(|header| header.ends);
    let ends_in_numbers = rows.all().skip(first).all(|row| {
        row.last().is_some_and(|&cell| is_number(rows.name(cell)) || rows.name(cell) == ATTRIBUTES)
    });
    let uncertain =
        header.and_then(|own| own.ends).filter(|&ends| ends != [0, 1] || !ends_in_numbers);
    if let (Some(ends), None) = (uncertain, given.or(named)) {
        let cause = message!(
            "this header has fewer cells than its rows, so it is not clear which columns it names"
        );
        let advice = rows.source().file.advice(&[
            (Setting::Columns(Columns(ends)), "counts its names from the left"),
            (Setting::Columns(Columns(ends.map(|end| end + 1))), "after a column with no name"),
        ]);
        return Err(rows.refusal(rows.row(0), cause).advise(advice));
    }
    let margin =
        rows.all().skip(first).filter_map(|row| row.iter().position(|cell| !cell.is_empty())).min();
    let ends = given.or(named).or(margin.map(|margin| [margin, margin + 1])).unwrap_or([0, 1]);
    let table = EdgeRows { rows, first, ends };
    table.refuse_missing_ends()?;
    table.refuse_commented_rows()?;
    let further = table.body().find_map(|row| table.further(row).next());
    if let Some(further) = further.filter(|_| given.is_none()) {
        if named.is_none() {
            table.refuse_unless_weights(header)?;
        }
        let (written, [tail, head]) = (rows.written(further), ends.map(|column| column + 1));
        rows.builder.note(written, format_args!("ignored all but columns {tail} and {head}"));
    }
    let kinds = header.and_then(|header| header.titles.iter().position(|title| title == "type"));
    kinds.into_iter().for_each(|column| take_directions(rows, column));
    rows.keep(first, Some(ends));
    Ok(())
}

/// Gephi says in a column whether each edge is directed.
fn take_directions(rows: &mut Rows, column: usize) {
    for index in 0..rows.len() {
        let kind = rows.row(index).get(column).map(|&cell| rows.name(cell).to_lowercase());
        match kind.as_deref() {
            Some("directed") => rows.rows[index].mark = Some(Way::Directed),
            Some("undirected") => rows.rows[index].mark = Some(Way::Undirected),
            _ => {}
        }
    }
}

struct EdgeRows<'r, 'a> {
    rows: &'r Rows<'a>,
    /// The row after the header.
    first: usize,
    ends: [usize; 2],
}

impl<'r> EdgeRows<'r, '_> {
    fn body(&self) -> impl Iterator<Item = &'r [Cell]> + Clone {
        self.rows.all().skip(self.first)
    }

    fn ends_of(&self, row: &[Cell]) -> [Option<Cell>; 2] {
        self.ends.map(|column| row.get(column).copied().filter(|cell| !cell.is_empty()))
    }

    /// The filled cells of `row` that are no end.
    fn further(&self, row: &[Cell]) -> impl Iterator<Item = Cell> {
        let is_further =
            |(column, cell): &(usize, &Cell)| !self.ends.contains(column) && !cell.is_empty();
        row.iter().enumerate().filter(is_further).map(|(_, &cell)| cell)
    }

    fn refuse_missing_ends(&self) -> Result<()> {
        let lacks_an_end = |row: &&[Cell]| {
            self.ends_of(row).iter().any(Option::is_none) && self.further(row).next().is_some()
        };
        let Some(row) = self.body().find(lacks_an_end) else { return Ok(()) };
        let [tail, head] = self.ends.map(|column| column + 1);
        let cause = message!(
            "an end of this edge is missing: expected names in columns {tail} and {head}",
            tail,
            head
        );
        let filled = row.iter().positions(|cell| !cell.is_empty()).collect_array();
        let other = Setting::Columns(Columns(filled.unwrap_or([1, 2])));
        Err(self.with_header_advice(
            self.rows
                .refusal(row, cause)
                .advise(self.rows.source().file.advice(&[(other, "chooses other columns")])),
        ))
    }

    /// A first column that is no name, such as a colour, may well start with `#`.
    fn refuse_commented_rows(&self) -> Result<()> {
        let source = self.rows.source();
        let start = self.rows.all().next().map_or(0, |row| row[0].start as usize);
        match self.rows.commented.iter().find(|cell| source.offset(cell) > start) {
            Some(cell) if !self.ends.contains(&0) => {
                Err(source.refusal(cell, super::split::MAY_BE_COMMENT))
            }
            _ => Ok(()),
        }
    }

    fn with_header_advice(&self, failure: Failure) -> Failure {
        let file = self.rows.source().file;
        if self.first == 0 && file.options.header.is_none() {
            failure.advise(file.header_advice())
        } else {
            failure
        }
    }

    /// Further cells may be neighbours, or the real ends after a serial number.
    fn refuse_unless_weights(&self, header: Option<&Header>) -> Result<()> {
        let rows = self.rows;
        let edges = self.body().filter(|row| row.len() > self.ends[1]);
        let weights = edges.clone().map(|row| self.further(row).exactly_one().ok());
        let is_weight = |cell: Cell| rows.name(cell) == ATTRIBUTES || is_number(rows.name(cell));
        let odd =
            edges.clone().zip(weights.clone()).find(|(_, weight)| !weight.is_some_and(is_weight));
        if odd.is_none() && self.are_plainly_weights(header, &weights.flatten().collect_vec()) {
            return Ok(());
        }
        let shown = odd.and_then(|(row, _)| self.further(row).next());
        let shown = shown.or_else(|| edges.clone().find_map(|row| self.further(row).next()));
        let advice = rows.source().file.advice(&[
            (Setting::Columns(Columns(self.ends)), "takes those two columns and ignores the rest"),
            (Setting::Format(Format::Adjacency), "reads a vertex and all its neighbours"),
        ]);
        let cause = message!(
            "expected two names; this further column may be a weight, a neighbour or an end of \
             the edge"
        );
        Err(self.with_header_advice(rows.refusal(shown.as_slice(), cause).advise(advice)))
    }

    /// Each edge has one of `weights`, which are numbers or attributes.
    fn are_plainly_weights(&self, header: Option<&Header>, weights: &[Cell]) -> bool {
        let rows = self.rows;
        let names =
            || self.body().flat_map(|row| self.ends_of(row)).flatten().map(|cell| rows.name(cell));
        let is_announced = header.is_some_and(|header| {
            let title = header.titles.get(self.ends[1] + 1);
            header.edges.is_some() || title.is_some_and(|title| WEIGHT_TITLES.contains(&&**title))
        });
        let is_no_name = |&weight: &Cell| match rows.name(weight) {
            ATTRIBUTES => true,
            weight => whole_number(weight).is_none_or(|whole| whole.starts_with('-')),
        };
        let has_points = weights.iter().all(|&weight| rows.name(weight).contains('.'));
        // A vertex starts only one row of an adjacency list, and a serial number only one of a table.
        let tails =
            self.body().filter(|row| row.len() > self.ends[1]).map(|row| row[self.ends[0]].name);
        let is_unmarked = rows.rows.iter().all(|row| row.mark != Some(Way::Directed));
        let is_unnamed = header.is_none_or(|header| header.vertices.is_some());
        let is_square = weights.len() == 3 && names().all(is_number);
        is_announced
            || weights.iter().all(|&weight| rows.name(weight) == ATTRIBUTES)
            || !names().any(is_number)
            || (has_points || weights.iter().any(is_no_name))
                && names().all(|name| is_natural(name) || !is_number(name))
            || !{ tails }.all_unique()
                && is_unmarked
                && !is_square
                && is_unnamed
                && names().all(is_number)
    }
}
