//! Files with an arc a line (`a b`, `a,b` or `a -> b`), or one name to declare a vertex.

use std::collections::HashMap;
use std::ops::Range;

use super::header::Header;
use super::row::{Cell, Doubt, Row};
use super::{GraphFile, Names, Notice};
use crate::failure::{Failure, Result};
use crate::place::Place;
use crate::text;

/// How to read what is doubtful. The rest of the file decides, so it may be read a second time.
#[derive(Clone, Copy, Default, PartialEq)]
struct Habits {
    /// A line of one cell, such as `"New York"`, is then one name and not an arc.
    names_have_spaces: bool,
    /// `b#c` is then a name, and not one with a comment.
    names_have_hashes: bool,
}

struct Reading<'a> {
    file: &'a GraphFile<'a>,
    is_table: bool,
    assumed: Habits,
    shown: Habits,
    row: Row,
    line: u64,
    names: Names,
    header: Option<Header>,
    head_column: Option<usize>,
    first: First,
    separators: Separators,
    /// The first cell of each line such as `#1,a`, which is a comment. It may also be a name.
    commented: HashMap<String, u64>,
}

/// The first of each kind of line.
#[derive(Default)]
struct First {
    plain_arc: Option<Place>,
    further_column: Option<Place>,
    doubtful_comment: Option<Place>,
    hole: Option<Place>,
    /// One cell that was read as a whole line.
    lone_cell: Option<Place>,
    lone_quoted_cell: Option<Place>,
    has_two_cells: bool,
}

/// What stands between the ends of the arcs.
#[derive(Default)]
struct Separators {
    /// On the first line, if that is an arc.
    first: Option<char>,
    /// On the later lines, each kind once.
    later: Vec<char>,
    later_arcs: usize,
}

impl Separators {
    /// Whether the first line differs from all the others, which agree.
    fn suggest_title(&self) -> bool {
        self.later_arcs > 1
            && matches!((self.first, &self.later[..]), (Some(first), &[later]) if first != later)
    }
}

/// Whether `line` is the one by which a file tells Excel its separator, as `sep=,` does.
fn names_separator(line: &str) -> bool {
    let line = line.trim_matches([' ', '"']);
    line.len() == 5
        && line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sep="))
        && !line.ends_with(char::is_alphanumeric)
}

pub(super) fn read(file: &GraphFile) -> Result<(Names, Vec<Notice>)> {
    let mut reading = Reading::of(file, Habits::default())?;
    let habits = Habits {
        names_have_spaces: reading.shown.names_have_spaces && reading.first.lone_cell.is_some(),
        names_have_hashes: reading.shown.names_have_hashes
            && reading.first.doubtful_comment.is_some(),
    };
    if habits != Habits::default() {
        drop(reading);
        reading = Reading::of(file, habits)?;
    }
    reading.finish()
}

impl<'a> Reading<'a> {
    fn of(file: &'a GraphFile, assumed: Habits) -> Result<Self> {
        let mut reading = Self {
            file,
            is_table: file.has_ending(&[".csv", ".tsv"]),
            assumed,
            shown: Habits::default(),
            row: Row::new(assumed.names_have_hashes),
            line: 0,
            names: Names::default(),
            header: None,
            head_column: None,
            first: First::default(),
            separators: Separators::default(),
            commented: HashMap::new(),
        };
        let mut lines = (1..).zip(text::lines(&file.text));
        while let Some((line, text)) = lines.next() {
            if line % 4096 == 0 {
                (file.poll)()?;
            }
            if line == 1 && names_separator(text) {
                continue;
            }
            reading.line = line;
            if text.starts_with('#')
                && let Some((cell, _)) = text.split_once([',', ';', '\t'])
            {
                reading.commented.entry(cell.to_owned()).or_insert(line);
            }
            reading.read_row(text, &mut lines.by_ref().map(|(_, text)| text))?;
            reading.open_lone_cell()?;
            reading.take_row()?;
        }
        Ok(reading)
    }

    fn read_row<'t>(&mut self, text: &str, more: &mut impl Iterator<Item = &'t str>) -> Result<()> {
        self.row.read(text, more).map_err(|(failure, span)| failure.at(self.place(span)))
    }

    fn place(&self, span: Range<usize>) -> Place {
        Place::in_line(self.file.path, self.line, &self.row.line, span)
    }

    fn all_cells(&self) -> Range<usize> {
        let (first, last) = (self.row.cells.first(), self.row.cells.last());
        first.zip(last).map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }

    /// A spreadsheet may hold a whole line in one cell.
    fn open_lone_cell(&mut self) -> Result<()> {
        let (cells, span) = (&self.row.cells, self.all_cells());
        let is_line = |cell: &Cell| {
            cell.has_several_words() || cell.text.contains("->") || cell.text.contains('→')
        };
        let (text, is_quoted) = match &cells[..] {
            [cell] if cell.is_quoted && cell.text.starts_with('#') => {
                self.row.cells.clear();
                return Ok(());
            }
            [cell] if is_line(cell) => (cell.text.clone(), cell.is_quoted),
            [_, _, ..]
                if self.is_table
                    && self.row.is_cut_at_spaces()
                    && !cells.iter().any(|cell| cell.is_quoted) =>
            {
                (self.row.line[span.clone()].to_owned(), false)
            }
            _ => {
                self.first.has_two_cells |= cells.len() > 1;
                return Ok(());
            }
        };
        if self.assumed.names_have_spaces {
            self.row.cells = vec![Cell { text, span, is_quoted }];
            return Ok(());
        }
        if self.first.lone_cell.is_none() || is_quoted && self.first.lone_quoted_cell.is_none() {
            self.first.lone_cell = Some(self.place(span));
            self.first.lone_quoted_cell = self.first.lone_cell.clone().filter(|_| is_quoted);
        }
        self.read_row(&text, &mut std::iter::empty())
    }

    fn take_row(&mut self) -> Result<()> {
        let Some(last) = self.row.cells.last() else { return Ok(()) };
        let is_doubtful =
            self.row.doubt.is_some_and(|doubt| doubt == Doubt::Joined || self.is_table);
        if is_doubtful && self.first.doubtful_comment.is_none() {
            self.first.doubtful_comment = Some(self.place(last.span.clone()));
        }
        if self.header.is_none() {
            self.separators.first = self.row.separator();
            let place = self.place(self.all_cells());
            let ends = self.header.insert(Header::new(&self.row.cells, place.clone())).named_ends();
            if self.file.has_header == Some(true) {
                let is_reversed_edge = |ends| ends == [1, 0] && !self.file.game.is_directed;
                if ends.is_some_and(|ends| ends != [0, 1] && !is_reversed_edge(ends)) {
                    let cause = "the first two columns must be the tail and the head of each arc, in that order";
                    return Err(Failure::input(cause).at(place));
                }
                self.head_column = ends.and_then(|_| self.row.column(1));
                return Ok(());
            }
        } else if let Some(separator) = self.row.separator() {
            self.separators.later_arcs += 1;
            if !self.separators.later.contains(&separator) {
                self.separators.later.push(separator);
            }
        }
        self.row.cells.iter().take(2).try_for_each(|name| self.check_name(name))?;
        let [tail, head, further @ ..] = &self.row.cells[..] else {
            self.names.add_vertex(&last.text);
            return Ok(());
        };
        self.shown.names_have_spaces |= tail.has_several_words() || head.has_several_words();
        self.shown.names_have_hashes |= tail.text.trim_end_matches('#').contains('#');
        self.names.add_arc(&tail.text, &head.text);
        if self.is_table && self.first.hole.is_none() && self.row.has_hole() {
            self.first.hole = Some(self.place(self.all_cells()));
        }
        if !further.is_empty()
            && !head.is_quoted
            && head.text.chars().all(|c| "-=<>←↔⇒—".contains(c))
        {
            return Err(Failure::input("expected a name, or the arrow `->`")
                .at(self.place(head.span.clone())));
        }
        // Empty cells count for nothing, unless they would let another column pass for a name.
        if !further.is_empty() || self.head_column.is_some() {
            let column = self.row.column(1);
            self.head_column = self.head_column.or(column);
            if column.is_some() && column != self.head_column {
                let cause = "an end of this arc is missing, or is not in the same column as above";
                return Err(Failure::input(cause).at(self.place(self.all_cells())));
            }
        }
        match further.first() {
            None if self.first.plain_arc.is_none() => {
                self.first.plain_arc = Some(self.place(self.all_cells()))
            }
            Some(cell) if self.first.further_column.is_none() => {
                self.first.further_column = Some(self.place(cell.span.clone()))
            }
            _ => {}
        }
        Ok(())
    }

    fn check_name(&self, name: &Cell) -> Result<()> {
        let cause = if name.text.contains(char::is_control) {
            "expected text, but this name has control characters"
        } else if name.text.contains(char::REPLACEMENT_CHARACTER) {
            "this name is not in the encoding of the rest of the file; save it as UTF-8"
        } else if name.has_several_words() && !name.is_quoted && !self.is_table {
            "this may be one name or several; put one name in quotes, or use one kind of separator"
        } else {
            return Ok(());
        };
        Err(Failure::input(cause).at(self.place(name.span.clone())))
    }

    fn finish(mut self) -> Result<(Names, Vec<Notice>)> {
        let First {
            plain_arc,
            further_column,
            doubtful_comment,
            hole,
            lone_quoted_cell,
            has_two_cells,
            ..
        } = self.first;
        let mut notices = Vec::new();
        if let Some(further) = further_column {
            if let Some(plain) = plain_arc {
                let is_first = |line| {
                    self.header
                        .as_ref()
                        .is_some_and(|first| first.place.line == line && first.is_plausible())
                };
                let may_be_header = self.file.has_header.is_none()
                    && (is_first(plain.line) || is_first(further.line));
                let failure = Failure::input(format!(
                    "expected two names, as on line {}; further columns are ignored only if every arc has them",
                    plain.line
                ));
                return Err(if may_be_header {
                    failure.help(self.file.header_advice)
                } else {
                    failure
                }
                .at(further));
            }
            notices.push(Notice::Note(format!("{further}: ignored all but the first two columns")));
        }
        let warn = |place: Option<Place>, what: &str| {
            place.map(|at| Notice::Warning(format!("{at}: {what}")))
        };
        notices.extend(warn(
            doubtful_comment,
            "took the `#` after this name for a comment; quote a name that has one",
        ));
        let commented = self.names.ends_from(0).find_map(|name| self.commented.get_key_value(name));
        notices.extend(warn(
            commented.map(|(cell, line)| Place::in_line(self.file.path, *line, cell, 0..1)),
            "took this line for a comment; quote a name that starts with `#`",
        ));
        notices.extend(warn(hole, "read the cells on each side of an empty one as an arc"));
        notices.extend(warn(
            lone_quoted_cell.filter(|_| has_two_cells),
            "read this quoted text as an arc, not as one name",
        ));
        if let Some(header) = self.header {
            notices.extend(header.apply(self.file, &mut self.names)?);
            // A token never reaches a title, but in the other games it may change the answer.
            let may_matter = self.file.has_header.is_none() && !self.file.game.is_directed;
            if may_matter && self.separators.suggest_title() {
                let cause = "this line has another separator than the rest, so it may be a title or an edge";
                return Err(Failure::input(cause).help(self.file.header_advice).at(header.place));
            }
        }
        Ok((self.names, notices))
    }
}
