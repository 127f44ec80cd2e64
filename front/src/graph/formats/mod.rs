//! One file a format, and the choice among them.

mod adjacency;
mod csv;
mod declared;
mod dimacs;
mod dot;
mod edges;
mod gml;
pub(super) mod graph6;
mod graphml;
mod matrix;
mod pairs;
mod pajek;

use serde::Deserialize;

use sprague::internal::Message;
use sprague::message;

use super::source::{Source, trimmed};
use super::{Advice, Graph};
use crate::failure::{Cause, Result};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Edges,
    Csv,
    Dot,
    Graph6,
    Sparse6,
    Digraph6,
    Graphml,
    Gml,
    Pajek,
    Dimacs,
    Adjacency,
    Matrix,
}

impl Format {
    pub fn of_name(path: &str) -> Option<Self> {
        Some(match &*path.rsplit_once('.')?.1.to_ascii_lowercase() {
            "csv" | "tsv" => Self::Csv,
            "dot" | "gv" => Self::Dot,
            "g6" => Self::Graph6,
            "s6" => Self::Sparse6,
            "d6" => Self::Digraph6,
            "graphml" => Self::Graphml,
            "gml" => Self::Gml,
            "net" => Self::Pajek,
            "col" | "dimacs" => Self::Dimacs,
            "adjlist" | "lst" => Self::Adjacency,
            "mat" => Self::Matrix,
            _ => return None,
        })
    }

    /// Each line of these three says which it is, so one reader takes them all.
    pub(super) fn is_nautys(self) -> bool {
        matches!(self, Self::Graph6 | Self::Sparse6 | Self::Digraph6)
    }

    pub(super) fn description(self) -> Message {
        match self {
            Self::Edges => message!("an edge a line"),
            Self::Csv => message!("a table of edges"),
            Self::Dot => Message::foreign("Graphviz"),
            Self::Graph6 | Self::Sparse6 | Self::Digraph6 => {
                message!("a graph a line, as nauty writes them")
            }
            Self::Graphml => Message::foreign("GraphML"),
            Self::Gml => Message::foreign("GML"),
            Self::Pajek => Message::foreign("Pajek"),
            Self::Dimacs => Message::foreign("DIMACS"),
            Self::Adjacency => message!("a vertex and its neighbours a line"),
            Self::Matrix => message!("an adjacency matrix"),
        }
    }
}

/// The format that `text` announces by its first words.
pub(super) fn by_signature(text: &str) -> Option<Format> {
    type Test = fn(&str) -> bool;
    let signatures: [(Test, _); 5] = [
        (graphml::has_signature, Format::Graphml),
        (pajek::has_signature, Format::Pajek),
        (dimacs::has_signature, Format::Dimacs),
        (gml::has_signature, Format::Gml),
        (dot::has_signature, Format::Dot),
    ];
    signatures.into_iter().find_map(|(is_there, format)| is_there(text).then_some(format))
}

/// The graphs of a whole file, or `None` if it is to be read line by line.
pub(super) fn read(source: &Source) -> Result<Option<Vec<Graph>>> {
    let (file, format) = (source.file, choose(source)?);
    let graphs = match format {
        Format::Graph6 | Format::Sparse6 | Format::Digraph6 => return Ok(None),
        _ if trimmed(source.text).is_empty() => {
            return Err(
                source.refusal(source.end(), message!("expected a graph, but the file is empty"))
            );
        }
        Format::Edges => edges::read(source).map(|graph| vec![graph]),
        Format::Csv => csv::read(source).map(|graph| vec![graph]),
        Format::Dot => dot::read(source),
        Format::Graphml => graphml::read(source),
        Format::Gml => gml::read(source),
        Format::Pajek => pajek::read(source).map(|graph| vec![graph]),
        Format::Dimacs => dimacs::read(source).map(|graph| vec![graph]),
        Format::Adjacency => adjacency::read(source),
        Format::Matrix => matrix::read(source),
    };
    // Where only the name chose the format, it may be the name that is wrong.
    let is_by_name = file.options.format.is_none()
        && !matches!(format, Format::Edges | Format::Csv)
        && by_signature(source.text).is_none();
    graphs.map(Some).map_err(|failure| match is_by_name && failure.cause() == Cause::Input {
        true => failure.advise(other_formats(source, format)),
        false => failure,
    })
}

fn other_formats(source: &Source, taken: Format) -> Advice {
    let advice = source.file.format_advice(Format::Edges);
    let text = format!(
        "the file was taken to hold {}; {}, and there are other formats",
        taken.description(),
        advice.text
    );
    Advice { text, ..advice }
}

fn choose(source: &Source) -> Result<Format> {
    let (file, announced) = (source.file, by_signature(source.text));
    match (file.options.format, announced) {
        (Some(given), Some(announced)) if given != announced => {
            let start = source.filled_lines().next().unwrap_or(source.text);
            let (wanted, found) = (given.description(), announced.description());
            let cause = message!("expected {wanted}, but this is {found}"; wanted, found);
            Err(source.refusal(start, cause).advise(file.format_advice(announced)))
        }
        (Some(format), _) | (None, Some(format)) => Ok(format),
        (None, None) if graph6::has_lines(source.text) => Ok(Format::Graph6),
        (None, None) => Ok(match Format::of_name(file.path) {
            Some(Format::Dot) if !dot::may_be(source.text) => Format::Edges,
            named => named.unwrap_or(Format::Edges),
        }),
    }
}
