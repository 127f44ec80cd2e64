//! Rows that may be no part of the graph: a title, a count, a total, or a comment of another kind.

use itertools::Itertools;

use sprague::internal::Message;
use sprague::message;

use super::numbers::{is_natural, is_number};
use super::{Cell, Rows};
use crate::failure::{Failure, Result};
use crate::graph::plain::Concern;
use crate::graph::source::is_blank;
use crate::graph::{Setting, Way};

/// What people call a special vertex among numbered ones.
const SPECIAL_VERTICES: [&str; 11] =
    ["ground", "root", "start", "source", "end", "sink", "goal", "win", "lose", "起点", "终点"];
/// What programs write for a missing number.
const MISSING: [&str; 9] = ["nan", "na", "n/a", "<na>", "null", "none", "inf", "infinity", "-"];
const FOREIGN_COMMENTS: [&str; 7] = ["```", "%", "//", "|", "---", "===", "***"];
/// What may stand before the size or the name of a graph.
const LABELS: [&str; 10] =
    ["graph", "case", "test", "n", "m", "nodes", "vertices", "edges", "arcs", "图"];
/// What ends a list, or stands for an empty one.
const END_MARKS: [&str; 2] = ["-1", "-"];
/// More rows of words than this among numbers are taken for a part of the graph.
const MOST_TITLES: usize = 3;

/// The kinds of name that a program gives its vertices.
#[derive(PartialEq)]
enum Pattern<'a> {
    Number,
    Letter {
        is_capital: bool,
    },
    /// Such as `v1`.
    Numbered {
        stem: &'a str,
    },
}

fn pattern(name: &str) -> Option<Pattern<'_>> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name.chars().exactly_one() {
        _ if is_number(name) => Some(Pattern::Number),
        Ok(letter) => Some(Pattern::Letter { is_capital: letter.is_uppercase() }),
        _ => (stem != name).then_some(Pattern::Numbered { stem }),
    }
}

struct Survey<'r, 'a> {
    rows: &'r Rows<'a>,
    has_header: bool,
    /// By name: in how many cells it stands.
    uses: Vec<u32>,
}

pub(super) fn check(rows: &mut Rows, has_header: bool) -> Result<()> {
    let mut uses = vec![0_u32; rows.builder.graph.names.count()];
    rows.cells.iter().for_each(|cell| uses[cell.name as usize] += 1);
    let survey = Survey { rows, has_header, uses };
    survey.refuse_foreign_comments()?;
    survey.refuse_labels_and_end_marks()?;
    survey.refuse_unknown_separators()?;
    let mut doubts = survey.words_among_numbers()?;
    if !has_header && rows.len() > 0 && rows.rows[0].mark.is_none() {
        doubts.splice(0..0, survey.first_row());
    }
    for (concern, doubt) in doubts {
        rows.builder.doubt(concern, |_| doubt);
    }
    Ok(())
}

impl Survey<'_, '_> {
    fn failure(&self, row: &[Cell], cause: Message) -> Failure {
        let (file, failure) = (self.rows.source().file, self.rows.refusal(row, cause));
        if self.has_header {
            return failure.hint(message!(
                "a `#` before a line makes it a comment; with no header, every line can be taken \
                 as it is"
            ));
        } else if row[0].start == self.rows.cells[0].start {
            return failure.advise(file.header_advice());
        }
        let effect =
            "says that every line is a part of the graph; a `#` before a line makes it a comment";
        failure.advise(file.advice(&[(Setting::Header(false), effect)]))
    }

    /// The rows that no arrow shows to be edges.
    fn unmarked(&self) -> impl Iterator<Item = &[Cell]> {
        self.rows
            .all()
            .zip(&self.rows.rows)
            .filter(|(_, row)| row.mark.is_none())
            .map(|(cells, _)| cells)
    }

    fn is_used_once(&self, cell: &Cell) -> bool {
        self.uses[cell.name as usize] == 1
    }

    fn refuse_foreign_comments(&self) -> Result<()> {
        let is_foreign = |row: &&[Cell]| {
            let written = self.rows.written(row[0]);
            FOREIGN_COMMENTS.iter().any(|mark| written.starts_with(mark))
        };
        let cause = message!(
            "expected a name, but this looks like a comment, a ruled line or a code fence"
        );
        self.unmarked().find(is_foreign).map_or(Ok(()), |row| Err(self.failure(row, cause)))
    }

    /// Lines such as `Graph 1`, `n 3` and `-1 -1`, where no other vertex has such a name.
    fn refuse_labels_and_end_marks(&self) -> Result<()> {
        let rows = self.rows;
        let is_label = |cell: &Cell| {
            let name = rows.name(*cell).trim_end_matches([':', '=']);
            LABELS.iter().any(|label| label.eq_ignore_ascii_case(name))
        };
        let is_end_mark = |cell: &Cell| END_MARKS.contains(&rows.name(*cell));
        if let Some(row) = self.unmarked().find(|row| row.len() == 2 && is_label(&row[0])) {
            let own = pattern(rows.name(row[0]));
            let is_unlike = |cell: &Cell| !is_label(cell) && pattern(rows.name(*cell)) != own;
            let is_plain = |row: &[Cell]| {
                row[1..].iter().all(is_unlike) && (is_label(&row[0]) || is_unlike(&row[0]))
            };
            if rows.all().all(is_plain) && rows.all().any(|row| !is_label(&row[0])) {
                return Err(self.failure(
                    row,
                    message!("this line may be a title or a count, or a part of the graph"),
                ));
            }
        }
        let ends_early = |row: &[Cell]| {
            row[..row.len() - 1].iter().any(is_end_mark) && !row.iter().all(is_end_mark)
        };
        let is_negative = |cell: &Cell| rows.name(*cell).starts_with('-') && !is_end_mark(cell);
        let is_declared = rows.all().any(|row| row.len() == 1 && is_end_mark(&row[0]));
        let marked = rows.all().zip(&rows.rows).find(|(row, own)| {
            own.mark.is_none_or(|way| way == Way::Unstated) && row.last().is_some_and(is_end_mark)
        });
        match marked {
            Some((row, _))
                if !is_declared
                    && !rows.all().any(ends_early)
                    && !rows.cells.iter().any(is_negative) =>
            {
                Err(self.failure(
                    row,
                    message!("the last word of this line may mark an end, or be a vertex"),
                ))
            }
            _ => Ok(()),
        }
    }

    /// A lone name such as `1|2` may be an edge, unless the names in edges have that sign too.
    fn refuse_unknown_separators(&self) -> Result<()> {
        let rows = self.rows;
        let is_sign = |c: char| !c.is_alphanumeric() && !"_.'- ".contains(c);
        let inner_sign = |cell: Cell| {
            let inner = rows.name(cell).trim_matches(|c: char| !c.is_alphanumeric());
            inner.chars().find(|&c| is_sign(c)).filter(|_| !rows.is_quoted(cell))
        };
        let lone = self.unmarked().filter(|row| row.len() == 1 && self.is_used_once(&row[0]));
        let Some((row, sign)) = { lone }.find_map(|row| Some((row, inner_sign(row[0])?))) else {
            return Ok(());
        };
        let in_edges = rows.all().filter(|row| row.len() > 1).flatten();
        if { in_edges }.any(|&cell| rows.name(cell).contains(sign)) {
            return Ok(());
        }
        Err(rows.refusal(
            row,
            message!(
                "this may be one name or an edge; put one name in quotes, or write each edge as \
                 `a b`"
            ),
        ))
    }

    fn words_among_numbers(&self) -> Result<Vec<(Concern, Failure)>> {
        let rows = self.rows;
        let is_numbered = |&cell: &Cell| is_number(rows.name(cell));
        let numbered_edges =
            rows.all().filter(|row| row.len() > 1 && row.iter().all(is_numbered)).count();
        let is_missing =
            |&cell: &Cell| MISSING.iter().any(|word| word.eq_ignore_ascii_case(rows.name(cell)));
        if rows.cells.iter().all(|cell| is_numbered(cell) || is_missing(cell))
            && rows.cells.iter().any(is_numbered)
            && let Some(row) = self.unmarked().find(|row| row.iter().any(is_missing))
        {
            return Err(self.failure(row, message!("a number seems to be missing in this line")));
        }
        let is_word = |row: &[Cell], cell: &Cell| {
            let name = rows.name(*cell);
            let is_special = SPECIAL_VERTICES.iter().any(|word| word.eq_ignore_ascii_case(name));
            pattern(name).is_none() && !(is_special && row.len() > 1)
        };
        let wordy = self
            .unmarked()
            .filter(|row| row.iter().any(|cell| is_word(row, cell)))
            .take(MOST_TITLES + 1)
            .collect_vec();
        let mut doubts = Vec::new();
        if wordy.len() > MOST_TITLES || numbered_edges < wordy.len() {
            return Ok(doubts);
        }
        for row in wordy {
            let Some(column) =
                row.iter().rposition(|cell| is_word(row, cell) && self.is_used_once(cell))
            else {
                continue;
            };
            let doubt = self.failure(
                row,
                message!(
                    "the other vertices are numbers, so this line may be a title, or a part of the \
                 graph"
                ),
            );
            // No token comes to a part by itself, and none along arcs to a tail.
            if !row.iter().all(|cell| self.is_used_once(cell)) {
                doubts.push((
                    if column > 0 { Concern::Direction } else { Concern::ArcsOrEdges },
                    doubt.clone(),
                ));
            }
            doubts.push((Concern::Whole, doubt));
        }
        Ok(doubts)
    }

    fn first_row(&self) -> Vec<(Concern, Failure)> {
        let (rows, first) = (self.rows, self.rows.row(0));
        let later = || rows.cells[first.len()..].iter().map(|&cell| rows.name(cell));
        if self.has_own_separator() {
            let doubt = self.failure(
                first,
                message!(
                    "this line has another separator than the rest, so it may be a title or an edge"
                ),
            );
            return vec![(Concern::ArcsOrEdges, doubt.clone()), (Concern::Whole, doubt)];
        }
        let is_count = |&[cell]: &[Cell; 1]| {
            let count = rows.name(cell).parse::<u64>();
            let is_counted = |name: &str| {
                is_natural(name)
                    && name.parse().is_ok_and(|vertex| {
                        count.as_ref().is_ok_and(|&count: &u64| count >= vertex)
                    })
            };
            rows.all().any(|row| row.len() > 1) && later().all(is_counted)
        };
        let is_like_others = |cell: &Cell| {
            let own = pattern(rows.name(*cell));
            own.is_some() && (rows.len() == 1 || later().any(|name| pattern(name) == own))
        };
        let is_only_edge = rows.len() == 1 && first.len() > 1;
        let is_apart = !is_only_edge && first.iter().all(|cell| self.is_used_once(cell));
        let cause = if first.try_into().is_ok_and(is_count) {
            message!("this line may be a header with the number of vertices, or a vertex")
        } else if is_apart && !first.iter().all(is_like_others) {
            message!(
                "no other line has these names, so this may be a title, or a part of the graph"
            )
        } else {
            return Vec::new();
        };
        vec![(Concern::Whole, self.failure(first, cause))]
    }

    /// Whether the first row differs in that from all the other edges, which agree.
    fn has_own_separator(&self) -> bool {
        let separator = |row: &[Cell]| {
            let (tail, head) = (row.first()?, row.get(1)?);
            let between = self
                .rows
                .source()
                .text
                .get((tail.start + tail.length) as usize..head.start as usize)?;
            Some(between.chars().find(|&c| !is_blank(c) || c == '\t').unwrap_or(' '))
        };
        let later = self.rows.all().skip(1).filter_map(separator);
        separator(self.rows.row(0)).is_some_and(|first| {
            later.clone().nth(1).is_some()
                && later.clone().all_equal()
                && later.clone().next() != Some(first)
        })
    }
}
