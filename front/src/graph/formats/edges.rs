//! An edge a line: `a b`, `a,b`, `a -> b` or `a-b`. One name declares a vertex.

use std::cell::OnceCell;

use itertools::Itertools;

use sprague::message;

use super::{Format, pairs};
use crate::failure::Result;
use crate::graph::plain::Concern;
use crate::graph::rows::split::{has_several_words, split};
use crate::graph::rows::{Cell, Rows, Word, is_number};
use crate::graph::source::Source;
use crate::graph::{Columns, Direction, Graph, Setting, Way};
use crate::text::fold;

const DASHES: [char; 5] = ['-', '–', '—', '－', '−'];

/// What the lines of two words or more have. That tells what a line of one word is.
#[derive(Default)]
struct Edges {
    are_there: bool,
    have_spaces: bool,
    have_dashes: bool,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    rows: Rows<'a>,
    edges: OnceCell<Edges>,
    /// Whether the file is one column of a spreadsheet, with a line in each cell.
    is_one_column: bool,
}

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Graph> {
    read_lines(source, false)
}

pub(super) fn read_lines<'a>(source: &'a Source<'a>, is_one_column: bool) -> Result<Graph> {
    if pairs::are_there(source) {
        return pairs::read(source);
    }
    let rows = Rows::new(source, source.text)?;
    let (mut reader, mut words) =
        (Reader { source, rows, edges: OnceCell::new(), is_one_column }, Vec::new());
    for line in lines(source) {
        split(source, line, &mut words)?;
        if words.is_empty() {
            reader.rows.skip_comment(line);
        }
        reader.line(&mut words)?;
    }
    reader.refuse_dashes_in_names()?;
    reader.rows.into_edges()
}

fn lines<'a>(source: &Source<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let skipped = usize::from(super::csv::named_separator(source).is_some());
    source.filled_lines().skip(skipped)
}

fn is_dash(word: &Word) -> bool {
    word.written.chars().all(|c| DASHES.contains(&c))
}

/// The names between the dashes of a word such as `1-2`.
fn dashed(word: &str) -> Option<Vec<&str>> {
    let is_inner = !word.starts_with(DASHES) && !word.ends_with(DASHES) && word.contains(DASHES);
    is_inner.then(|| word.split(DASHES).filter(|name| !name.is_empty()).collect())
}

impl<'a> Reader<'a> {
    fn edges(&self) -> &Edges {
        self.edges.get_or_init(|| {
            let (mut edges, mut words) = (Edges::default(), Vec::new());
            let mut has_header = self.source.file.options.header == Some(true);
            for line in lines(self.source) {
                // The reading itself will come to a fault.
                if split(self.source, line, &mut words).is_err() || words.is_empty() {
                    continue;
                } else if !std::mem::take(&mut has_header) && words.len() > 1 {
                    edges.are_there = true;
                    edges.have_spaces |=
                        words.iter().any(|word| word.is_quoted() && has_several_words(&word.text));
                    edges.have_dashes |= words.iter().any(|word| dashed(&word.text).is_some());
                }
            }
            edges
        })
    }

    fn line(&mut self, words: &mut Vec<Word<'a>>) -> Result<()> {
        let is_header = self.rows.len() == 0 && self.source.file.options.header == Some(true);
        if let [word] = &words[..]
            && self.is_quoted_line(word, is_header)?
        {
            let inside = &word.written[1..word.written.len() - 1];
            split(self.source, inside, words)?;
        }
        match &words[..] {
            _ if is_header => self.rows.push(words, None),
            [word] if !word.is_quoted() && word.arrow().is_none() => self.lone_word(word),
            [_, dash, _, ..] if is_dash(dash) => {
                self.doubt_direction(words.remove(1).written);
                self.rows.push(words, Some(Way::Unstated))
            }
            _ => {
                let mark = self.take_arrow(words)?;
                if mark.is_none() {
                    self.check_gaps(words)?;
                }
                self.rows.push(words, mark)
            }
        }
    }

    /// Whether a word that is alone on its line is a whole line, which a spreadsheet has quoted.
    fn is_quoted_line(&self, word: &Word, is_header: bool) -> Result<bool> {
        if !word.is_quoted() || !has_several_words(&word.text) {
            return Ok(false);
        } else if self.is_one_column
            || is_header
            || word.text.starts_with("# ")
            || !self.edges().are_there
        {
            return Ok(true);
        } else if self.edges().have_spaces {
            return Ok(false);
        }
        Err(self.source.refusal(
            word.written,
            message!("this may be one name or an edge; leave the quotes off an edge"),
        ))
    }

    fn lone_word(&mut self, word: &Word<'a>) -> Result<()> {
        let Some(names) = dashed(word.written).filter(|_| !self.edges().have_dashes) else {
            return self.rows.push(std::slice::from_ref(word), None);
        };
        match names[..] {
            [tail, head] if !self.edges().are_there || is_number(tail) && is_number(head) => {
                self.doubt_direction(word.written);
                self.rows.push(&[Word::plain(tail), Word::plain(head)], Some(Way::Unstated))
            }
            _ => Err(self.source.refusal(word.written, message!(
                "this may be one name or several; put one name in quotes, or write each edge as \
                 `a b`"
            ))),
        }
    }

    fn doubt_direction(&mut self, dash: &str) {
        if self.source.file.options.direction.is_some() {
            return;
        }
        self.rows.builder.doubt(Concern::Arcs, |source| {
            let advice = source.file.advice(&[
                (Setting::Direction(Direction::Directed), "reads it as the arrow `->`"),
                (Setting::Direction(Direction::Undirected), "as an arc each way"),
            ]);
            source
                .refusal(dash, message!("a dash does not say which way a token may go"))
                .advise(advice)
        });
    }

    fn take_arrow(&self, words: &mut Vec<Word>) -> Result<Option<Way>> {
        let is_marks = |word: &&Word| word.written.chars().all(|c| "-=<>←⇒—".contains(c));
        let arrows = words.iter().take(4).positions(|word| word.arrow().is_some()).collect_vec();
        match arrows[..] {
            [1] if words.len() > 2 => Ok(words.remove(1).arrow()),
            [first, ..] => Err(self.source.refusal(
                words[first].written,
                message!("expected one name on each side of the arrow"),
            )),
            [] => match words.get(1).filter(is_marks).filter(|_| words.len() > 2) {
                Some(marks) => Err(self
                    .source
                    .refusal(marks.written, message!("expected a name, or the arrow `->`"))),
                None => Ok(None),
            },
        }
    }

    /// Where commas or tabs part the cells of a table, a space may be within a name.
    fn check_gaps(&self, words: &[Word]) -> Result<()> {
        let marks = |pair: &[Word]| {
            let both = self.source.span(pair[0].written, pair[1].written);
            let gap = &both[pair[0].written.len()..both.len() - pair[1].written.len()];
            gap.chars().filter(|&c| c == '\t' || fold(c) != ' ').map(fold).collect::<String>()
        };
        let (first, cause) = match words.windows(2).take(2).map(marks).collect_vec()[..] {
            [ref gap, ..] if gap.trim().len() > 1 => {
                (0, message!("there is an empty cell between these names"))
            }
            [ref before, ref after]
                if before.is_empty() != after.is_empty() && words[2].text != "{}" =>
            {
                (
                    usize::from(after.is_empty()),
                    message!(
                        "this may be one name or several; put one name in quotes, or use one \
                         kind of separator"
                    ),
                )
            }
            _ => return Ok(()),
        };
        let both = self.source.span(words[first].written, words[first + 1].written);
        Err(self.source.refusal(both, cause).advise(self.source.file.format_advice(Format::Csv)))
    }

    /// In `1-2 5` the edge is in the first word, and `1-2 2-3` has two.
    fn refuse_dashes_in_names(&self) -> Result<()> {
        let (rows, file) = (&self.rows, self.source.file);
        let ends = |&cell: &Cell| dashed(rows.name(cell)).filter(|_| !rows.is_quoted(cell));
        let is_edge = |cell: &Cell| ends(cell).is_some_and(|ends| ends.into_iter().all(is_number));
        let is_so = |row: &[Cell]| match row {
            [edge, weight] if is_number(rows.name(*weight)) => ends(edge).is_some(),
            row => row.len() > 1 && row.iter().all(is_edge),
        };
        if rows.len() == 0 || file.options.columns.is_some() || !rows.all().all(is_so) {
            return Ok(());
        }
        let cause = message!(
            "a dash here may be in a name, or join the ends of an edge; write each edge on its \
             own line, as `1 2`, or with its weight as `1 2 5`"
        );
        let advice =
            file.advice(&[(Setting::Columns(Columns([0, 1])), "takes each word for a name")]);
        Err(rows.refusal(rows.row(0), cause).advise(advice))
    }
}
