//! Pajek: `*Vertices 6` with the labels, and then sections of edges and arcs. Vertices are from 1.

use std::collections::HashMap;

use itertools::Itertools;

use sprague::message;

use super::matrix;
use crate::failure::Result;
use crate::graph::builder::Builder;
use crate::graph::rows::is_number;
use crate::graph::source::{Source, is_blank, trimmed, words};
use crate::graph::{Graph, Way};
use crate::text;

#[derive(Clone, Copy)]
enum Section {
    Vertices,
    /// Two ends a line, and then a weight and how to draw them.
    Pairs(Way),
    /// A vertex and its neighbours.
    Lists(Way),
    Matrix {
        rows: u32,
    },
}

struct Reader<'a> {
    builder: Builder<'a>,
    vertices: u32,
    /// In a network of two kinds of vertices: how many are of the first.
    first_kind: Option<u32>,
    labels: HashMap<u32, String>,
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['%', '#'])
}

fn keyword(line: &str) -> String {
    words(line).next().unwrap_or_default().to_ascii_lowercase()
}

pub(super) fn has_signature(text: &str) -> bool {
    let mut lines = text::lines(text).map(trimmed);
    let first = lines.find(|line| !line.is_empty() && !is_comment(line));
    first.is_some_and(|line| ["*vertices", "*network"].contains(&&*keyword(line)))
}

pub(super) fn read(source: &Source) -> Result<Graph> {
    let mut lines = source.filled_lines().filter(|line| !is_comment(line)).peekable();
    lines.next_if(|line| keyword(line) == "*network");
    let mut reader = Reader::new(source, lines.next().unwrap_or(source.end()))?;
    let mut section = Section::Vertices;
    for line in lines {
        source.charge(0)?;
        if line.starts_with('*') {
            reader.end(section, line)?;
            section = match &*keyword(line) {
                "*edges" => Section::Pairs(Way::Undirected),
                "*arcs" => Section::Pairs(Way::Directed),
                "*edgeslist" => Section::Lists(Way::Undirected),
                "*arcslist" => Section::Lists(Way::Directed),
                "*matrix" => Section::Matrix { rows: 0 },
                _ => {
                    let cause = message!(
                        "expected `*Edges`, `*Arcs`, `*Edgeslist`, `*Arcslist` or `*Matrix`; a \
                         file holds one network"
                    );
                    return Err(source.refusal(line, cause));
                }
            };
        } else {
            reader.line(&mut section, line)?;
        }
    }
    reader.end(section, source.end())?;
    let is_other_number = |(vertex, label): (&u32, &String)| {
        label.parse::<u32>().is_ok_and(|number| number != vertex + 1 && number != *vertex)
    };
    if matches!(section, Section::Vertices) && reader.labels.iter().any(is_other_number) {
        let cause =
            message!("expected `*Edges` or `*Arcs`; the lines above may be labels, or edges");
        return Err(source.refusal(source.end(), cause));
    }
    reader.builder.relabel(reader.labels);
    Ok(reader.builder.graph)
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source<'a>, first: &str) -> Result<Self> {
        let counts: Option<Vec<u64>> = words(first).skip(1).map(|word| word.parse().ok()).collect();
        let (vertices, first_kind) = match (&*keyword(first), counts.as_deref()) {
            ("*vertices", Some(&[all])) => (all, None),
            ("*vertices", Some(&[all, first_kind])) if first_kind <= all => {
                (all, Some(first_kind as u32))
            }
            _ => {
                return Err(source.refusal(
                    first,
                    message!("expected the size of a graph, such as `*Vertices 6`"),
                ));
            }
        };
        let mut builder = Builder::new(source, first);
        builder.numbered(1..vertices.saturating_add(1), first)?;
        Ok(Self { builder, vertices: vertices as u32, first_kind, labels: HashMap::new() })
    }

    fn vertex(&self, word: &str) -> Result<u32> {
        match word.parse::<u32>() {
            Ok(number) if (1..=self.vertices).contains(&number) => Ok(number - 1),
            _ => Err(self.builder.source.refusal(
                word,
                message!("expected a vertex from 1 to {vertices}", vertices = self.vertices),
            )),
        }
    }

    fn line(&mut self, section: &mut Section, line: &str) -> Result<()> {
        let (source, cells) = (self.builder.source, words(line).collect_vec());
        match (section, &cells[..]) {
            (Section::Vertices, [number, ..]) => self.label(number, &line[number.len()..]),
            (Section::Pairs(way), [tail, head, ..]) => {
                self.builder.link(self.vertex(tail)?, self.vertex(head)?, *way)
            }
            (Section::Lists(way), [tail, heads @ ..]) => {
                let tail = self.vertex(tail)?;
                heads.iter().try_for_each(|head| self.builder.link(tail, self.vertex(head)?, *way))
            }
            (Section::Matrix { rows }, _) => {
                *rows += 1;
                self.matrix_row(*rows - 1, &cells, line)
            }
            _ => Err(source.refusal(line, message!("expected the two ends of an edge"))),
        }
    }

    fn label(&mut self, number: &str, rest: &str) -> Result<()> {
        let (source, vertex, rest) = (self.builder.source, self.vertex(number)?, trimmed(rest));
        let label = match rest.strip_prefix('"') {
            // igraph writes a quote in a label as `\"`.
            Some(inside) => {
                match inside.match_indices('"').find(|&(at, _)| !inside[..at].ends_with('\\')) {
                    Some((end, _)) => inside[..end].replace("\\\"", "\""),
                    None => {
                        return Err(
                            source.refusal(&rest[..1], message!("this quote is never closed"))
                        );
                    }
                }
            }
            None => rest.split(is_blank).next().unwrap_or_default().to_owned(),
        };
        self.builder.check_name(&label, rest)?;
        if !label.is_empty() && self.labels.insert(vertex, label).is_some() {
            return Err(source.refusal(
                number,
                message!("this vertex has a label already; edges come after `*Edges`"),
            ));
        }
        Ok(())
    }

    /// An entry is a weight, and 0 stands for no link.
    fn matrix_row(&mut self, row: u32, cells: &[&str], line: &str) -> Result<()> {
        let (first, rows) =
            (self.first_kind.unwrap_or(0), self.first_kind.unwrap_or(self.vertices));
        let columns = self.vertices - first;
        if row >= rows
            || cells.len() != columns as usize
            || !cells.iter().all(|cell| is_number(cell))
        {
            return Err(self.builder.source.refusal(
                line,
                message!("expected {rows} rows of {columns} numbers", rows, columns),
            ));
        }
        let way = if self.first_kind.is_some() { Way::Undirected } else { Way::Directed };
        for (column, cell) in (first..).zip(cells) {
            if matrix::entry(cell) != Some(false) {
                self.builder.link(row, column, way)?;
            }
        }
        Ok(())
    }

    fn end(&self, section: Section, next: &str) -> Result<()> {
        let wanted = self.first_kind.unwrap_or(self.vertices);
        match section {
            Section::Matrix { rows } if rows < wanted => Err(self.builder.source.refusal(
                next,
                message!(
                    "expected {wanted} rows of the matrix, but there are {rows}",
                    wanted,
                    rows
                ),
            )),
            _ => Ok(()),
        }
    }
}
