//! A table with an edge in each row. One delimiter serves the whole file.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use sprague::message;

use super::edges;
use crate::failure::Result;
use crate::graph::Graph;
use crate::graph::rows::split::{ATTRIBUTES, check_comment, has_arrow, has_several_words};
use crate::graph::rows::{Rows, Word, is_number};
use crate::graph::source::{Source, first_line, is_blank, trimmed};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// How many rows choose the delimiter.
const SAMPLE: usize = 1000;

/// The delimiter that a first line such as `sep=;` tells Excel.
pub(super) fn named_separator(source: &Source) -> Option<char> {
    let line = first_line(source.text).trim_matches([' ', '"']);
    let named =
        line.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).map(|_| &line[4..])?;
    named.parse().ok().filter(|mark: &char| mark.is_ascii_punctuation() || *mark == '\t')
}

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Graph> {
    let Some(delimiter) = choose_delimiter(source)? else { return edges::read_lines(source, true) };
    let (mut records, mut rows) =
        (Records::new(source, delimiter), Rows::new(source, source.text)?);
    let (mut cells, mut lone) = (Vec::new(), Vec::new());
    while let Some(line) = records.next(&mut cells)? {
        match &cells[..] {
            [cell] if cell.written.is_empty() => rows.skip_comment(line),
            // A spreadsheet quotes a comment that has a comma.
            [cell, rest @ ..]
                if cell.text.starts_with("# ") && rest.iter().all(|cell| cell.text.is_empty()) =>
            {
                continue;
            }
            // A first row of one cell is a title, or a vertex that is taken for one.
            [cell] if has_several_words(&cell.text) && rows.len() > 0 => lone.push(rows.len()),
            _ => {}
        }
        rows.push(&cells, None)?;
    }
    let has_spaces = |row: &[_]| {
        row.len() > 1 && row.iter().take(2).any(|&cell| has_several_words(rows.name(cell)))
    };
    let is_doubtful = |row: &&[_]| {
        let is_line = has_arrow(rows.name(row[0]))
            || rows.name(row[0]).contains(DELIMITERS) && !rows.is_quoted(row[0]);
        is_line || !rows.all().any(has_spaces)
    };
    if let Some(row) = lone.into_iter().map(|index| rows.row(index)).find(is_doubtful) {
        let cause = message!(
            "this cell may be one name or an edge; put '{delimiter}' after a name, and between \
             the ends of an edge",
            delimiter = delimiter.escape_debug()
        );
        return Err(rows.refusal(row, cause));
    }
    rows.into_edges()
}

/// The one that parts the most rows, and of those the one that leaves the others out of the names.
/// There is none if the table has one column, or arrows.
fn choose_delimiter(source: &Source) -> Result<Option<char>> {
    let named = named_separator(source);
    let mut scores: Vec<_> = named
        .as_slice()
        .iter()
        .chain(DELIMITERS.iter().filter(|_| named.is_none()))
        .map(|&delimiter| (score(source, delimiter), delimiter))
        .collect();
    scores.sort_unstable();
    match scores[..] {
        [.., ((0, _), _)] => Ok(None),
        [.., (second, one), (best, other)] if second == best => {
            let cause = message!(
                "'{one}' or '{other}' may part the columns; a first line such as `sep=;` says \
                 which",
                one = one.escape_debug(),
                other = other.escape_debug()
            );
            Err(source.refusal(source.filled_lines().next().unwrap_or(source.text), cause))
        }
        _ => Ok(scores.last().map(|&(_, delimiter)| delimiter)),
    }
}

fn score(source: &Source, delimiter: char) -> (usize, usize) {
    let (mut records, mut cells) = (Records::new(source, delimiter), Vec::new());
    let (mut parted, mut clean) = (0, 0);
    while parted < SAMPLE && records.next(&mut cells).is_ok_and(|line| line.is_some()) {
        cells.retain(|cell| !cell.text.is_empty());
        let is_plain = |cell: &Word| cell.is_quoted() || !cell.text.contains(DELIMITERS);
        match &cells[..] {
            [first, ..] if !first.is_quoted() && has_arrow(&first.text) => return (0, 0),
            [tail, head, ..] => {
                parted += 1;
                clean += usize::from(is_plain(tail) && is_plain(head));
            }
            _ => {}
        }
    }
    (parted, clean)
}

struct Records<'a, 's> {
    source: &'s Source<'a>,
    rest: &'a str,
    delimiter: char,
    reader: Reader,
}

impl<'a, 's> Records<'a, 's> {
    fn new(source: &'s Source<'a>, delimiter: char) -> Self {
        let skipped = named_separator(source).map_or(0, |_| first_line(source.text).len());
        let reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Self { source, rest: &source.text[skipped..], delimiter, reader }
    }

    /// Reads the next row into `cells`, up to its comment, and gives its first line.
    fn next(&mut self, cells: &mut Vec<Word<'a>>) -> Result<Option<&'a str>> {
        cells.clear();
        self.rest = self.rest.trim_start_matches(['\n', '\r']);
        let line = first_line(self.rest);
        while !line.is_empty() {
            self.source.charge(0)?;
            cells.push(self.cell(cells.len())?);
            match self.rest.strip_prefix(self.delimiter) {
                Some(rest) => self.rest = rest,
                None => return Ok(Some(line)),
            }
        }
        Ok(None)
    }

    /// Goes on to the delimiter or the end of the line after it.
    fn cell(&mut self, column: usize) -> Result<Word<'a>> {
        let (source, ends) = (self.source, ['\n', '\r', self.delimiter]);
        let is_padding = |c| is_blank(c) && !ends.contains(&c);
        let start = self.rest.trim_start_matches(is_padding);
        // networkx puts no quotes round the attributes of an edge.
        if let Some(end) =
            first_line(start).rfind('}').filter(|_| column == 2 && start.starts_with('{'))
        {
            self.rest = start[end + 1..].trim_start_matches(is_padding);
            if self.rest.is_empty() || self.rest.starts_with(ends) {
                return Ok(Word { text: ATTRIBUTES.into(), written: &start[..=end] });
            }
        }
        let (field, written) = match start.starts_with(ends) {
            true => (String::new(), &start[..0]),
            false => self.field(start),
        };
        let cell = match written.starts_with('"') {
            true => quoted(field, written).ok_or_else(|| {
                source.refusal(
                    &written[..1],
                    message!("this quote is never closed, or its cell goes on after it"),
                )
            })?,
            false => before_comment(written),
        };
        self.rest = start[cell.written.len()..].trim_start_matches(is_padding);
        if self.rest.starts_with('#') {
            let is_whole =
                cell.is_quoted() || is_number(&cell.text) || column == 0 && cell.text.is_empty();
            check_comment(source, self.rest, column < 2 && !is_whole)?;
            self.rest = &self.rest[first_line(self.rest).len()..];
        }
        Ok(cell)
    }

    /// The field that `text` starts with, and how it is written.
    fn field(&mut self, text: &'a str) -> (String, &'a str) {
        let (mut field, mut piece, mut length) = (Vec::new(), [0; 64], 0);
        self.reader.reset();
        loop {
            let (result, read, written) =
                self.reader.read_field(&text.as_bytes()[length..], &mut piece);
            field.extend(&piece[..written]);
            length += read;
            if result != ReadFieldResult::OutputFull {
                let delimiter = usize::from(result != ReadFieldResult::InputEmpty && read > 0);
                return (String::from_utf8_lossy(&field).into_owned(), &text[..length - delimiter]);
            }
        }
    }
}

/// The library forgives an open quote, and adds to the field what follows the closing one. Here that
/// may be only blanks and a comment.
fn quoted(mut field: String, written: &str) -> Option<Word<'_>> {
    let (written, after) = written.split_at(written.rfind('"')? + 1);
    field.truncate(field.strip_suffix(after)?.len());
    let is_whole = written.len() == field.len() + field.matches('"').count() + 2;
    let ends_there = trimmed(after).is_empty() || trimmed(after).starts_with('#');
    (is_whole && ends_there).then(|| Word { text: field.into(), written })
}

fn before_comment(written: &str) -> Word<'_> {
    let digits = written.bytes().take_while(u8::is_ascii_digit).count();
    let starts_comment = |&at: &usize| at == digits || written[..at].ends_with(is_blank);
    let end = written.match_indices('#').map(|(at, _)| at).find(starts_comment);
    Word::plain(written[..end.unwrap_or(written.len())].trim_end_matches(is_blank))
}
