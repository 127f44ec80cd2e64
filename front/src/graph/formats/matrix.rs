//! Adjacency matrices: rows of 0 and 1, perhaps under their number. Vertices are from 0.

use itertools::Itertools;

use sprague::message;

use crate::failure::Result;
use crate::graph::builder::Builder;
use crate::graph::rows::whole_number;
use crate::graph::source::{Source, trimmed};
use crate::graph::{Graph, Way};
use crate::text::{self, fold};

/// Whether `word` is 1 or 0, however it is spelled.
pub(super) fn entry(word: &str) -> Option<bool> {
    match word {
        "0" => Some(false),
        "1" => Some(true),
        _ => whole_number(word)
            .and_then(|number| ["0", "1"].iter().position(|it| *it == number))
            .map(|one| one == 1),
    }
}

/// The entries of a row may stand in brackets, or with nothing between them.
fn cells(line: &str) -> Vec<&str> {
    let is_gap = |c| " ,;[]{}\"".contains(fold(c));
    let cells = line.split(is_gap).filter(|cell| !cell.is_empty()).collect_vec();
    match cells[..] {
        [digits] if digits.bytes().all(|byte| b"01".contains(&byte)) => {
            digits.matches(['0', '1']).collect()
        }
        _ => cells,
    }
}

pub(super) fn read(source: &Source) -> Result<Vec<Graph>> {
    let is_data = |line: &&str| !line.starts_with('#') || line.starts_with("#N/A");
    let mut lines = text::lines(source.text).map(trimmed).filter(is_data).peekable();
    if source.file.options.header == Some(true) {
        lines.find(|line| !line.is_empty());
    }
    let mut rows = lines
        .enumerate()
        .map(|(at, line)| (at, line, cells(line)))
        .filter(|(.., cells)| !cells.is_empty())
        .peekable();
    let (mut graphs, mut last) = (Vec::new(), None);
    while let Some((at, first, mut row)) = rows.next() {
        let mut line = first;
        if let Some(next) = rows.next_if(|(.., next)| first == next.len().to_string()) {
            (last, line, row) = (Some(next.0), next.1, next.2);
        } else if last.replace(at).is_some_and(|last| at == last + 1) {
            let cause = message!(
                "the matrix has more rows than columns; an empty line starts another graph"
            );
            return Err(source.refusal(first, cause));
        }
        let (side, mut builder) = (row.len(), Builder::new(source, first));
        builder.numbered(0..side as u64, first)?;
        for tail in 0..side {
            if tail > 0 {
                let short =
                    || message!("the matrix has {side} columns, but only {tail} rows", side, tail);
                let next = rows.next().ok_or_else(|| source.refusal(line, short()))?;
                (last, line, row) = (Some(next.0), next.1, next.2);
            }
            if row.len() != side {
                return Err(source.refusal(
                    line,
                    message!(
                        "expected {side} entries, as in the first row, but there are {count}",
                        side,
                        count = row.len()
                    ),
                ));
            }
            read_row(tail as u32, &row, &mut builder)?;
        }
        builder.graph.pair_links();
        graphs.push(builder.graph);
    }
    Ok(graphs)
}

fn read_row(tail: u32, row: &[&str], builder: &mut Builder) -> Result<()> {
    for (head, cell) in (0..).zip(row) {
        match entry(cell) {
            Some(true) => builder.link(tail, head, Way::Directed)?,
            Some(false) => builder.source.charge(0)?,
            None => {
                return Err(builder.source.refusal(
                    cell,
                    message!("expected 0 or 1; a matrix has no labels and no weights"),
                ));
            }
        }
    }
    Ok(())
}
