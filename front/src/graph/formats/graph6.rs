//! nauty's graph6, sparse6 and digraph6: one graph a line, six bits a character.

use sprague::internal::Message;
use sprague::message;

use super::{Format, by_signature, other_formats};
use crate::failure::Result;
use crate::graph::builder::Builder;
use crate::graph::source::{Source, trimmed};
use crate::graph::{Graph, Way};
use crate::text;

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

/// A line that has been checked.
struct Line<'a> {
    format: Format,
    vertices: u64,
    bits: Bits<'a>,
}

struct Bits<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Bits<'_> {
    fn left(&self) -> u64 {
        6 * self.bytes.len() as u64 - self.at
    }

    /// The next `count` bits as a number, the highest first.
    fn take(&mut self, count: u32) -> Option<u64> {
        let end = self.at + u64::from(count);
        let bit = |at: u64| u64::from((self.bytes[(at / 6) as usize] - 63) >> (5 - at % 6) & 1);
        let number = (u64::from(count) <= self.left())
            .then(|| (self.at..end).fold(0, |number, at| number << 1 | bit(at)))?;
        self.at = end;
        Some(number)
    }

    /// A first character of `~` says that the count is longer, and a second that it is longer still.
    fn vertex_count(&mut self) -> Option<u64> {
        let (marks, length) = match self.bytes {
            [b'~', b'~', ..] => (2, 36),
            [b'~', ..] => (1, 18),
            _ => (0, 6),
        };
        self.at = 6 * marks;
        self.take(length)
    }
}

fn without_header(line: &str) -> &str {
    HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

/// An error comes with the text at fault.
fn parse(line: &str) -> std::result::Result<Line<'_>, (&str, Message)> {
    let (format, data) = match line.as_bytes().first() {
        Some(b':') => (Format::Sparse6, &line[1..]),
        Some(b'&') => (Format::Digraph6, &line[1..]),
        Some(b';') => {
            let cause = message!(
                "this line gives only the changes to the graph before it; `copyg -s` writes \
                 whole graphs"
            );
            return Err((&line[..1], cause));
        }
        _ => (Format::Graph6, line),
    };
    if let Some((_, other)) = data.match_indices(|c| !('?'..='~').contains(&c)).next() {
        return Err((other, message!("expected a graph in the characters from `?` to `~`")));
    }
    let mut bits = Bits { bytes: data.as_bytes(), at: 0 };
    let vertices =
        bits.vertex_count().ok_or((line, message!("expected the number of vertices")))?;
    let cells = match (format, u128::from(vertices)) {
        (Format::Sparse6, _) => return Ok(Line { format, vertices, bits }),
        (Format::Digraph6, side) => side * side,
        (_, side) => side * side.saturating_sub(1) / 2,
    };
    let (wanted, found) = (cells.div_ceil(6), bits.left() / 6);
    if wanted != found.into() {
        let cause = message!(
            "{vertices} vertices take {wanted} characters after their number, but there are \
             {found}",
            vertices,
            wanted,
            found
        );
        return Err((line, cause));
    }
    let padding = (1 << (6 * wanted - cells)) - 1;
    if data.bytes().last().is_some_and(|last| (last - 63) & padding != 0) {
        return Err((
            &data[data.len() - 1..],
            message!("this character has more edges than the graph has room for"),
        ));
    }
    Ok(Line { format, vertices, bits })
}

/// Whether `text` starts with lines that are graphs, and has no others among its first.
pub(in crate::graph) fn has_lines(text: &str) -> bool {
    let mut lines = text::lines(text).map(trimmed).filter(|line| !line.is_empty()).peekable();
    lines.peek().is_some() && lines.take(100).all(|line| parse(without_header(line)).is_ok())
}

/// The graph of one line, unless that is empty.
pub(in crate::graph) fn read(source: &Source) -> Result<Option<Graph>> {
    let text = without_header(source.text);
    if text.is_empty() {
        return Ok(None);
    }
    let Line { format, vertices, mut bits } = parse(text).map_err(|(part, cause)| {
        let failure = source.refusal(part, cause);
        match by_signature(text) {
            Some(format) => failure.advise(source.file.format_advice(format)),
            None if text.contains([' ', '\t', ',']) => {
                failure.advise(other_formats(source, Format::Graph6))
            }
            None => failure,
        }
    })?;
    let mut builder = Builder::new(source, text);
    builder.numbered(0..vertices, text)?;
    let vertices = vertices as u32;
    if format == Format::Sparse6 {
        read_sparse(&mut bits, vertices, &mut builder)?;
        return Ok(Some(builder.graph));
    }
    for first in 0..vertices {
        for second in 0..if format == Format::Digraph6 { vertices } else { first } {
            match (bits.take(1), format) {
                (Some(1), Format::Digraph6) => builder.link(first, second, Way::Directed)?,
                (Some(1), _) => builder.link(second, first, Way::Undirected)?,
                _ => {}
            }
        }
        source.charge(0)?;
    }
    Ok(Some(builder.graph))
}

/// Each item is a bit, which moves on to the next vertex, and a vertex. One that is later than the
/// present vertex is moved to, and any other is its neighbour.
fn read_sparse(bits: &mut Bits, vertices: u32, builder: &mut Builder) -> Result<()> {
    let width = u32::BITS - vertices.saturating_sub(1).leading_zeros();
    let (vertices, mut present) = (u64::from(vertices), 0);
    while let Some((step, other)) = bits.take(1).zip(bits.take(width)) {
        present += step;
        if present >= vertices || other >= vertices {
            // Only the padding of the last character may lead past the last vertex.
            if bits.left() + u64::from(width) >= 6 {
                let source = builder.source;
                return Err(
                    source.refusal(source.text, message!("this line goes on past its last vertex"))
                );
            }
            break;
        } else if other > present {
            present = other;
        } else {
            builder.link(other as u32, present as u32, Way::Undirected)?;
        }
    }
    Ok(())
}
