//! Cuts one line of a graph file into its cells.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::failure::Failure;
use crate::text::{Hash, error_cell, fold, is_separator};

const ARROWS: [&str; 2] = ["->", "→"];
/// Spaces cut a line only if it has none of the others.
const DELIMITERS: [u8; 4] = *b";\t, ";
const SPACE: usize = 3;

/// A fault, and the bytes of [`Row::line`] that have it.
pub(super) type Fault = (Failure, Range<usize>);

pub(super) struct Cell {
    pub(super) text: String,
    pub(super) span: Range<usize>,
    pub(super) is_quoted: bool,
}

impl Cell {
    pub(super) fn has_several_words(&self) -> bool {
        words(&self.text).nth(1).is_some()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// A `#` that could be read in two ways.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    /// It is joined to the second name and has text after it, as in `a,b#c`.
    Joined,
    /// It stands in a cell, with no space after it, as in `a,Room #1`.
    InCell,
}

pub(super) struct Row {
    /// Folded, and without its comment. A quoted cell may make it several lines of the file.
    pub(super) line: String,
    pub(super) cells: Vec<Cell>,
    /// About the `#` that was taken to start its comment.
    pub(super) doubt: Option<Doubt>,
    /// Whether a `#` that is [`Doubt::Joined`] is a part of the name.
    joined_hashes_are_names: bool,
    readers: [Reader; 4],
    /// That of the last line which had one. A line that has several is cut at this.
    delimiter: Option<usize>,
    /// The bytes of `line`, with quotes for those that are inside quotes.
    bare: Vec<u8>,
}

impl Row {
    pub(super) fn new(joined_hashes_are_names: bool) -> Self {
        let reader = |delimiter| {
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build()
        };
        let (line, cells, bare, readers) =
            (String::new(), Vec::new(), Vec::new(), DELIMITERS.map(reader));
        Self { line, cells, doubt: None, joined_hashes_are_names, readers, delimiter: None, bare }
    }

    /// Reads `first`, and takes lines from `more` for as long as a quote is open.
    pub(super) fn read<'a>(
        &mut self,
        first: &str,
        more: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(), Fault> {
        self.line.clear();
        self.cells.clear();
        self.bare.clear();
        self.doubt = None;
        let mut open = self.append(first, None)?;
        while let Some(quote) = open {
            let unclosed = || (Failure::input("this quote is never closed"), quote..quote + 1);
            open = self.append(&format!("\n{}", more.next().ok_or_else(unclosed)?), open)?;
        }
        let end = self.line.len();
        let Some(arrow) = self.find_arrow(0..end) else {
            self.cut_with_attributes(0..end);
            return Ok(());
        };
        self.cut(0..arrow.start);
        if self.cells.len() > 2 {
            // The arrow is in a further column.
            return Ok(());
        }
        let tails = self.cells.len();
        self.cut_with_attributes(arrow.end..end);
        if tails != 1 || self.cells.len() < 2 || self.find_arrow(arrow.end..end).is_some() {
            return Err((Failure::input("expected one name on each side of the arrow"), arrow));
        }
        if let [_, head, next, ..] = &self.cells[..]
            && next.text != "{}"
            && self.bare[head.span.end..next.span.start].contains(&b',')
        {
            let cause = "this may be another head or a further column; write one arc a line";
            return Err((Failure::input(cause), next.span.clone()));
        }
        Ok(())
    }

    /// Whether there is an empty cell between the first two that are filled.
    pub(super) fn has_hole(&self) -> bool {
        let ([tail, head, ..], Some(kind)) = (&self.cells[..], self.delimiter) else {
            return false;
        };
        let between = &self.bare[tail.span.end..head.span.start];
        between.iter().filter(|&&byte| byte == DELIMITERS[kind]).count() > 1
    }

    /// The column of cell `index`, counting the empty ones, unless spaces cut the line.
    pub(super) fn column(&self, index: usize) -> Option<usize> {
        let mark = DELIMITERS[self.delimiter?];
        let before = &self.bare[..self.cells[index].span.start];
        Some(before.iter().filter(|&&byte| byte == mark).count()).filter(|&column| column > 0)
    }

    /// The first mark between its first two cells, or a space if there is none.
    pub(super) fn separator(&self) -> Option<char> {
        let [tail, head, ..] = &self.cells[..] else { return None };
        let between = self.line[tail.span.end..head.span.start].trim_matches(' ');
        Some(between.chars().next().map_or(' ', |mark| if mark == '→' { '-' } else { mark }))
    }

    /// Whether only spaces stand between its cells.
    pub(super) fn is_cut_at_spaces(&self) -> bool {
        let between = |pair: &[Cell]| {
            self.line[pair[0].span.end..pair[1].span.start].trim_matches(' ').is_empty()
        };
        self.cells.windows(2).all(between)
    }

    /// Adds `text` up to its comment. `open` is where a quote opened that is not yet closed.
    fn append(&mut self, text: &str, mut open: Option<usize>) -> Result<Option<usize>, Fault> {
        let start = self.line.len();
        self.line.extend(text.chars().map(|c| if "\t\n".contains(c) { c } else { fold(c) }));
        for at in start..self.line.len() {
            let byte = self.line.as_bytes()[at];
            match (byte, open) {
                (b'"', Some(_)) => open = None,
                (b'"', None) if self.starts_cell(at) => open = Some(at),
                (b'#', _) if self.starts_comment(at, open.is_some())? => {
                    self.line.truncate(at);
                    return Ok(None);
                }
                _ => {}
            }
            self.bare.push(if open.is_some() { b'"' } else { byte });
        }
        Ok(open)
    }

    /// Elsewhere, as in `5"`, a quote opens nothing.
    fn starts_cell(&self, at: usize) -> bool {
        self.line[..at].chars().next_back().is_none_or(|c| is_separator(c) || ">→".contains(c))
    }

    fn starts_comment(&mut self, at: usize, is_quoted: bool) -> Result<bool, Fault> {
        let (before, after) = (&self.line[..at], self.line[at + 1..].trim_start_matches('#'));
        let has_text = !after.starts_with([',', ';', '\t'])
            && after.contains(char::is_alphabetic)
            && !after.starts_with(" {");
        let is_in_second_name =
            words(&before.replace("->", " ").replace('→', " ")).nth(1).is_some();
        self.doubt = match Hash::at(&self.line, at) {
            Hash::ErrorCell(cell) => return Err((error_cell(&self.line[cell.clone()]), cell)),
            // A colour among networkx's attributes.
            _ if before.contains("{'") && after.trim_end().ends_with('}') => return Ok(false),
            _ if is_quoted => return Ok(false),
            Hash::Comment => {
                let is_in_cell = before.contains([',', ';']) && !after.starts_with(' ');
                is_in_cell.then_some(Doubt::InCell)
            }
            Hash::Name if has_text && is_in_second_name && !self.joined_hashes_are_names => {
                Some(Doubt::Joined)
            }
            // A lone name, with its comment.
            Hash::Name if has_text && !after.contains(is_separator) && !is_in_second_name => {
                Some(Doubt::Joined)
            }
            Hash::Name => return Ok(false),
        };
        Ok(true)
    }

    fn find_arrow(&self, within: Range<usize>) -> Option<Range<usize>> {
        let find = |arrow: &str| {
            let at = self.bare[within.clone()]
                .windows(arrow.len())
                .position(|it| it == arrow.as_bytes())?;
            Some(within.start + at..within.start + at + arrow.len())
        };
        ARROWS.into_iter().find_map(find)
    }

    /// networkx writes an arc's attributes in braces, which may hold any delimiter.
    fn cut_with_attributes(&mut self, span: Range<usize>) {
        let before = self.cells.len();
        let opens = |pair: &[u8]| DELIMITERS.contains(&pair[0]) && pair[1] == b'{';
        let brace = self.bare[span.clone()].windows(2).position(opens);
        if let Some(brace) = brace.filter(|_| self.line.trim_end().ends_with('}')) {
            let attributes = span.start + brace + 1..self.line.trim_end().len();
            self.cut(span.start..attributes.start);
            if self.cells.len() >= 2 {
                return self.cells.push(Cell {
                    text: "{}".into(),
                    span: attributes,
                    is_quoted: true,
                });
            }
            self.cells.truncate(before);
        }
        self.cut(span);
    }

    fn choose_delimiter(&mut self, span: Range<usize>) -> usize {
        let count = |&kind: &usize| {
            self.bare[span.clone()].iter().filter(|&&byte| byte == DELIMITERS[kind]).count()
        };
        let commonest = || (0..SPACE).rev().max_by_key(count);
        let kind = self
            .delimiter
            .filter(|kind| count(kind) > 0)
            .or_else(commonest)
            .filter(|kind| count(kind) > 0);
        self.delimiter = kind.or(self.delimiter);
        kind.unwrap_or(SPACE)
    }

    /// Adds the cells in `span` that are not empty.
    fn cut(&mut self, span: Range<usize>) {
        let is_padding = |byte: &&u8| DELIMITERS.contains(byte);
        let end = span.end - self.bare[span.clone()].iter().rev().take_while(is_padding).count();
        let mut at = span.start + self.bare[span.start..end].iter().take_while(is_padding).count();
        let kind = self.choose_delimiter(at..end);
        while at < end {
            let rest = &self.line.as_bytes()[at..end];
            let (text, length) = read_cell(&mut self.readers[kind], rest);
            let is_quoted = rest[0] == b'"';
            let text = if is_quoted { text.trim() } else { text.trim_matches(is_separator) };
            if !text.is_empty() {
                self.cells.push(Cell { text: text.to_owned(), span: at..at + length, is_quoted });
            }
            at += length;
            at += self.bare[at..end].iter().take_while(is_padding).count();
        }
    }
}

/// The first cell of `bytes`, without its quotes, and its length with them.
fn read_cell(reader: &mut Reader, bytes: &[u8]) -> (String, usize) {
    let (mut text, mut piece, mut length) = (Vec::new(), [0; 64], 0);
    reader.reset();
    loop {
        let (result, read, written) = reader.read_field(&bytes[length..], &mut piece);
        text.extend(&piece[..written]);
        length += read;
        if result != ReadFieldResult::OutputFull {
            let delimiter = usize::from(result != ReadFieldResult::InputEmpty && read > 0);
            return (String::from_utf8_lossy(&text).into_owned(), (length - delimiter).max(1));
        }
    }
}
