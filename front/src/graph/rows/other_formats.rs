//! Rows that are no list of edges, though they could be read as one.

use std::collections::HashSet;

use sprague::internal::Message;
use sprague::message;

use super::columns::FIRST_TWO;
use super::numbers::whole_number;
use super::{Cell, Rows};
use crate::failure::Result;
use crate::graph::{Format, Setting};

/// Refuses rows that plainly are a matrix or adjacency lists, unless the user has said what they are.
pub(super) fn refuse(rows: &Rows) -> Result<()> {
    let file = rows.source().file;
    if file.options.format.is_some() || file.options.columns.is_some() || rows.len() == 0 {
        return Ok(());
    }
    let as_edges = (FIRST_TWO, "takes the first two words for an edge");
    if let Some(cause) = unread_format(rows) {
        return Err(rows.refusal(rows.row(0), cause).advise(file.advice(&[as_edges])));
    }
    // The first row may be a count or a title.
    let body = rows.all().skip(usize::from(rows.len() > 1));
    let is_side = |length: usize| length > 2 && (rows.len() - 1..=rows.len()).contains(&length);
    let is_bit =
        |&cell: &Cell| whole_number(rows.name(cell)).is_some_and(|bit| bit == "0" || bit == "1");
    let is_matrix_row = |row: &[Cell]| match row {
        [bits] => {
            is_side(rows.name(*bits).len())
                && rows.name(*bits).bytes().all(|bit| b"01".contains(&bit))
        }
        _ => row.len() > 2 && row.iter().all(is_bit),
    };
    let has_colon = |&cell: &Cell| !rows.is_quoted(cell) && rows.name(cell).contains([':', '：']);
    let is_list = |row: &[Cell]| {
        let (start, rest) = row
            .split_at(if row.get(1).is_some_and(|&cell| rows.name(cell) == ":") { 2 } else { 1 });
        start.iter().any(has_colon) && !rest.iter().any(has_colon)
    };
    let format = if body.clone().all(is_matrix_row) && rows.len() > 2 {
        Format::Matrix
    } else if body.clone().all(is_list) {
        Format::Adjacency
    } else {
        return Ok(());
    };
    let other = format.description();
    let cause = message!("expected an edge a line, but this looks like {other}"; other);
    let effect = format!("reads {}", format.description());
    let advice = file.advice(&[(Setting::Format(format), &effect), as_edges]);
    Err(rows.refusal(rows.row(0), cause).advise(advice))
}

/// What to say of rows in a format that has no reader here.
fn unread_format(rows: &Rows) -> Option<Message> {
    if is_trivial_graph_format(rows) {
        Some(message!(
            "this looks like the Trivial Graph Format; keep only the edges, below its `#`"
        ))
    } else if is_metis(rows) {
        Some(message!(
            "this looks like METIS, where each line has the neighbours of one vertex; write an \
             edge a line"
        ))
    } else {
        is_labelled_matrix(rows).then_some(message!(
            "this looks like a matrix with labels; save it without them, as a `.mat` file"
        ))
    }
}

/// Vertices with their labels, a line `#`, and edges among those vertices.
fn is_trivial_graph_format(rows: &Rows) -> bool {
    let source = rows.source();
    let Some(mark) = source.filled_lines().find(|&line| line == "#") else { return false };
    let count = rows.all().take_while(|row| (row[0].start as usize) < source.offset(mark)).count();
    let ids: HashSet<u32> = rows.all().take(count).map(|row| row[0].name).collect();
    let is_id = |cell: &Cell| ids.contains(&cell.name);
    let is_label = |row: &[Cell]| row[1..].iter().any(|cell| !is_id(cell));
    ids.len() == count
        && count > 1
        && rows.all().take(count).any(is_label)
        && (count < rows.len() || source.file.path.ends_with(".tgf"))
        && rows.all().skip(count).all(|row| row.iter().take(2).all(is_id))
}

/// `n m`, and for each vertex from 1 a line with its neighbours, which is empty if it has none.
fn is_metis(rows: &Rows) -> bool {
    let numbers = |row: &[Cell]| {
        row.iter().map(|&cell| rows.name(cell).parse::<u64>().ok()).collect::<Option<Vec<_>>>()
    };
    let Some(&[vertices, edges @ (1..)]) = numbers(rows.row(0)).as_deref() else { return false };
    if edges.checked_mul(2) != Some(rows.cells.len() as u64 - 2) || rows.len() as u64 - 1 > vertices
    {
        return false;
    }
    let line = |row: &[Cell]| rows.source().line_number(rows.written(row[0]));
    let (first, mut arcs) = (line(rows.row(0)), HashSet::new());
    for row in rows.all().skip(1) {
        let (vertex, neighbours) = (line(row) - first, numbers(row).unwrap_or_default());
        arcs.extend(neighbours.into_iter().map(|neighbour| (vertex, neighbour)));
    }
    arcs.len() as u64 == 2 * edges && arcs.iter().all(|&(a, b)| a != b && arcs.contains(&(b, a)))
}

/// The same names head the columns and the rows.
fn is_labelled_matrix(rows: &Rows) -> bool {
    let [corner, titles @ ..] = rows.row(0) else { return false };
    let is_bit =
        |&cell: &Cell| whole_number(rows.name(cell)).is_some_and(|bit| bit == "0" || bit == "1");
    corner.is_empty()
        && titles.len() > 2
        && rows.all().skip(1).map(|row| row[0].name).eq(titles.iter().map(|cell| cell.name))
        && rows.all().skip(1).all(|row| row[1..].iter().all(is_bit))
}
