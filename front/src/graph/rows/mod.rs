//! What lists of edges, tables and adjacency lists share: rows of names, with nothing to say what
//! each row is. A header, a title or a weight must not pass for a part of the graph.

mod columns;
mod header;
mod names;
mod numbers;
mod other_formats;
pub(super) mod split;
mod strays;

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::builder::Builder;
use super::source::{Source, trimmed};
use super::{Graph, Way};
use crate::failure::{Failure, Result};
use crate::text::fold;
use header::Header;
pub(super) use numbers::{is_number, whole_number};
use sprague::internal::Message;
use sprague::message;

/// A name or another cell, and how the file writes it.
#[derive(Clone)]
pub(super) struct Word<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) written: &'a str,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// The number of its text, which is 0 if that is empty.
    pub(super) name: u32,
    start: u32,
    length: u32,
}

#[derive(Clone, Copy)]
struct Row {
    /// Where its cells end.
    end: u32,
    /// Only if an arrow, a dash or brackets show that it is an edge: which way that goes.
    mark: Option<Way>,
}

pub(super) struct Rows<'a> {
    pub(super) builder: Builder<'a>,
    cells: Vec<Cell>,
    rows: Vec<Row>,
    /// The first cell of each line such as `#1,a`, which is a comment. It may also be a name.
    commented: Vec<&'a str>,
}

impl<'a> Word<'a> {
    pub(super) fn plain(written: &'a str) -> Self {
        Self { text: written.into(), written }
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.written.starts_with('"')
    }
}

impl Cell {
    fn is_empty(self) -> bool {
        self.name == 0
    }
}

/// One spelling for what looks the same: full-width digits, and accents that are stored apart.
fn spelled_alike(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else if text.chars().all(|c| fold(c).is_ascii_digit()) {
        text.chars().map(fold).collect()
    } else if is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect()
    }
}

impl<'a> Rows<'a> {
    pub(super) fn new(source: &'a Source<'a>, start: &str) -> Result<Self> {
        let mut builder = Builder::new(source, start);
        builder.number("")?;
        Ok(Self { builder, cells: Vec::new(), rows: Vec::new(), commented: Vec::new() })
    }

    /// Adds a row, unless all its words are empty.
    pub(super) fn push(&mut self, words: &[Word], mark: Option<Way>) -> Result<()> {
        let is_filled = |word: &Word| !trimmed(&word.text).is_empty();
        let Some(last) = words.iter().rposition(is_filled) else { return Ok(()) };
        for word in &words[..=last] {
            let name =
                if is_filled(word) { self.builder.number(&spelled_alike(&word.text))? } else { 0 };
            let (start, length) = (self.source().offset(word.written), word.written.len());
            self.cells.push(Cell { name, start: start as u32, length: length as u32 });
        }
        self.rows.push(Row { end: self.cells.len() as u32, mark });
        Ok(())
    }

    /// Keeps in mind a line that is a comment from its start.
    pub(super) fn skip_comment(&mut self, line: &'a str) {
        let cell = line.split_once([',', ';', '\t', ' ']).map(|(cell, _)| cell);
        self.commented.extend(cell.filter(|cell| cell.contains(char::is_alphanumeric)));
    }

    pub(super) fn source(&self) -> &'a Source<'a> {
        self.builder.source
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn row(&self, index: usize) -> &[Cell] {
        let start = index.checked_sub(1).map_or(0, |before| self.rows[before].end);
        &self.cells[start as usize..self.rows[index].end as usize]
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        (0..self.len()).map(|index| self.row(index))
    }

    pub(super) fn name(&self, cell: Cell) -> &str {
        self.builder.graph.name(cell.name)
    }

    pub(super) fn written(&self, cell: Cell) -> &'a str {
        &self.source().text[cell.start as usize..][..cell.length as usize]
    }

    pub(super) fn written_row(&self, row: &[Cell]) -> &'a str {
        let first = row.iter().map(|cell| cell.start).min().unwrap_or(0);
        let end = row.iter().map(|cell| cell.start + cell.length).max().unwrap_or(0);
        &self.source().text[first as usize..end as usize]
    }

    pub(super) fn is_quoted(&self, cell: Cell) -> bool {
        self.written(cell).starts_with(['"', '\''])
    }

    pub(super) fn refusal(&self, cells: &[Cell], cause: Message) -> Failure {
        self.source().refusal(self.written_row(cells), cause)
    }

    /// Of each row from `first` on, keeps the cells in `columns` that are filled, or else all.
    fn keep(&mut self, first: usize, columns: Option<[usize; 2]>) {
        let (mut start, mut end, mut kept) = (0, 0, Vec::new());
        for (index, row) in self.rows.iter_mut().enumerate() {
            let cells =
                &self.cells[std::mem::replace(&mut start, row.end as usize)..row.end as usize];
            kept.clear();
            match columns {
                _ if index < first => {}
                Some(ends) => kept.extend(
                    ends.iter().filter_map(|&at| cells.get(at)).filter(|cell| !cell.is_empty()),
                ),
                None => kept.extend(cells),
            }
            self.cells[end..end + kept.len()].copy_from_slice(&kept);
            end += kept.len();
            row.end = end as u32;
        }
        self.cells.truncate(end);
        self.rows.drain(..first);
    }

    /// The graph of a list or a table that has an edge in each row.
    pub(super) fn into_edges(mut self) -> Result<Graph> {
        other_formats::refuse(&self)?;
        let header = Header::of_edges(&mut self)?;
        columns::keep_ends(&mut self, header.as_ref())?;
        self.into_graph(header)
    }

    /// The graph whose rows each have a vertex and its neighbours.
    pub(super) fn into_lists(mut self) -> Result<Graph> {
        let header = Header::of_lists(&self)?;
        self.keep(usize::from(header.is_some()), None);
        self.into_graph(header)
    }

    /// Each row has only names by now.
    fn into_graph(mut self, header: Option<Header>) -> Result<Graph> {
        let source = self.source();
        if self.rows.is_empty() && header.as_ref().is_none_or(|header| header.vertices.is_none()) {
            return Err(source
                .refusal(source.end(), message!("expected a graph, but the file has no vertex")));
        }
        names::check(&self)?;
        names::respell_numbers(&mut self)?;
        if source.file.options.header != Some(false) {
            strays::check(&mut self, header.is_some())?;
        }
        let mut start = 0;
        for row in &self.rows {
            let cells =
                &self.cells[std::mem::replace(&mut start, row.end as usize)..row.end as usize];
            match cells {
                [vertex] => self.builder.graph.vertices.push(vertex.name),
                _ => {
                    for head in &cells[1..] {
                        self.builder.link(
                            cells[0].name,
                            head.name,
                            row.mark.unwrap_or(Way::Unstated),
                        )?;
                    }
                }
            }
        }
        header.map_or(Ok(()), |header| header.declare_vertices(&mut self))?;
        Ok(self.builder.graph)
    }
}
