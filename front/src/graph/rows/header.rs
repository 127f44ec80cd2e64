//! The first row, which may be a judge's `n m` or `n`, or the names of columns.

use std::collections::HashSet;

use itertools::Itertools;

use sprague::message;

use super::numbers::{is_natural, is_number};
use super::split::is_gap;
use super::{Cell, Rows};
use crate::failure::Result;
use crate::graph::plain::{Concern, paired};
use crate::graph::{Columns, Setting};
use sprague::internal::Message;

/// How the columns of the tails and the heads are named, less anything but letters and digits.
#[rustfmt::skip]
const COLUMN_NAMES: &[[&str; 2]] = &[
    ["source", "target"], ["source", "dest"], ["source", "destination"], ["src", "dst"], ["src", "dest"],
    ["src", "tgt"], ["src", "trg"], ["from", "to"], ["origin", "dest"], ["origin", "destination"],
    ["node1", "node2"], ["nodea", "nodeb"], ["vertex1", "vertex2"], ["源", "目标"],
];
/// These are just as good names for two vertices.
#[rustfmt::skip]
const COLUMN_OR_VERTEX_NAMES: &[[&str; 2]] = &[
    ["tail", "head"], ["parent", "child"], ["source", "sink"], ["start", "end"], ["u", "v"], ["x", "y"], ["起点", "终点"],
];
/// What may stand before or after such a name, as in `source_id` and `FromNodeId`.
const AFFIXES: [&str; 9] =
    ["", "id", "node", "nodeid", "vertex", "name", "label", "index", "state"];
/// How far down a row of column names is looked for, under a title.
const TITLE_ROWS: usize = 20;

pub(super) struct Header<'a> {
    written: &'a str,
    /// Its cells in lower case, less anything but letters and digits.
    pub(super) titles: Vec<String>,
    /// The columns that it names as the tails and the heads.
    pub(super) ends: Option<[usize; 2]>,
    pub(super) vertices: Option<u64>,
    pub(super) edges: Option<u64>,
}

fn titles(rows: &Rows, row: &[Cell]) -> Vec<String> {
    let plain = |&cell| rows.name(cell).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    row.iter().map(plain).collect()
}

fn named_ends(titles: &[String], pairs: &[[&str; 2]]) -> Option<[usize; 2]> {
    let find = |name: &str| {
        let affixes = if name.len() > 1 { &AFFIXES[..] } else { &AFFIXES[..1] };
        let is_named = |title: &String| {
            let rests = [title.strip_prefix(name), title.strip_suffix(name)];
            rests.into_iter().flatten().any(|rest| affixes.contains(&rest))
        };
        titles.iter().position(|title| title == name).or_else(|| titles.iter().position(is_named))
    };
    pairs.iter().find_map(|[tail, head]| Some([find(tail)?, find(head)?]))
}

fn count(rows: &Rows, row: &[Cell], column: usize) -> Option<u64> {
    rows.name(*row.get(column)?).parse().ok()
}

fn counts(rows: &Rows, row: &[Cell]) -> Option<(u64, u64)> {
    count(rows, row, 0).zip(count(rows, row, 1))
}

fn are_vertices(rows: &Rows, cells: &[Cell], vertices: u64) -> bool {
    (0..cells.len()).all(|at| count(rows, cells, at).is_some_and(|vertex| vertex <= vertices))
}

impl<'a> Header<'a> {
    fn new(rows: &Rows<'a>) -> Self {
        let (row, titles) = (rows.row(0), titles(rows, rows.row(0)));
        let ends =
            named_ends(&titles, COLUMN_NAMES).or(named_ends(&titles, COLUMN_OR_VERTEX_NAMES));
        // pandas names its columns 0, 1, 2, …, and its index not at all.
        let is_pandas = titles.len() > 1 && titles[..2] == ["0", "1"];
        let ends = ends.or((titles.len() > 2 && titles[..3] == ["", "0", "1"]).then_some([1, 2]));
        let vertices = count(rows, row, 0).filter(|_| !is_pandas);
        let edges = vertices.and(count(rows, row, 1));
        Self { written: rows.written_row(row), titles, ends, vertices, edges }
    }

    /// The first row, if the user has said that it is a header.
    fn as_given(rows: &Rows<'a>) -> Option<Self> {
        (rows.source().file.options.header == Some(true) && rows.len() > 0).then(|| Self::new(rows))
    }

    /// That, for lists of neighbours. A first row `n m` that fits the others is refused.
    pub(super) fn of_lists(rows: &Rows<'a>) -> Result<Option<Self>> {
        let file = rows.source().file;
        if file.options.header.is_none() && rows.len() > 2 && rows.rows[0].mark.is_none() {
            let listed: u64 = rows.all().skip(1).map(|row| row.len() as u64 - 1).sum();
            let fits = |(vertices, edges): (u64, u64)| {
                [edges, edges.saturating_mul(2)].contains(&listed)
                    && rows.all().skip(1).all(|row| are_vertices(rows, row, vertices))
            };
            if rows.row(0).len() == 2 && counts(rows, rows.row(0)).is_some_and(fits) {
                let cause =
                    message!("this line may be a header with counts, or a part of the graph");
                return Err(rows.refusal(rows.row(0), cause).advise(file.header_advice()));
            }
        }
        Ok(Self::as_given(rows))
    }

    /// That, or a first row that plainly names the columns. One that may be a header is refused.
    pub(super) fn of_edges(rows: &mut Rows<'a>) -> Result<Option<Self>> {
        let header = match rows.source().file.options.header {
            Some(false) => return Ok(None),
            Some(true) => Self::as_given(rows),
            None if rows.len() == 0 || rows.rows[0].mark.is_some() => None,
            None => Self::found(rows)?,
        };
        refuse_later_header(rows, header.as_ref())?;
        Ok(header)
    }

    fn found(rows: &mut Rows<'a>) -> Result<Option<Self>> {
        let (header, advice) = (Self::new(rows), rows.source().file.header_advice());
        let doubt = |rows: &Rows, what: Message| {
            rows.refusal(
                rows.row(0),
                message!("this line may be {what}, or a part of the graph"; what),
            )
            .advise(advice.clone())
        };
        if is_judge_input(rows) || counts_edges_once(rows) {
            return Err(doubt(rows, message!("a header with counts")));
        }
        refuse_commented_header(rows)?;
        let is_pandas = header.titles.iter().zip(0..).all(|(title, at)| title.parse() == Ok(at));
        let has_own_ends = |row: &[Cell]| counts(rows, row) == Some((0, 1));
        if header.titles.first().is_some_and(String::is_empty)
            && header.ends == Some([1, 2])
            && rows.name(rows.row(0)[1]) == "0"
        {
            return Ok(Some(header));
        } else if is_pandas && rows.all().filter(|row| has_own_ends(row)).count() > 1 {
            let doubt = doubt(rows, message!("the names that pandas gives its columns"));
            rows.builder.doubt(Concern::Count, |_| doubt);
        }
        let Some(ends) = header.ends.filter(|ends| !recur(rows, 0, *ends)) else { return Ok(None) };
        let has_number = |row: &[Cell], column: &usize| {
            row.get(*column).is_none_or(|&cell| is_number(rows.name(cell)))
        };
        let names_only_columns = named_ends(&header.titles, COLUMN_NAMES).is_some();
        let is_over_numbers =
            rows.all().skip(1).all(|row| ends.iter().all(|column| has_number(row, column)));
        if rows.len() > 1 && (names_only_columns || is_over_numbers) {
            let [tail, head] = ends.map(|column| rows.name(rows.row(0)[column]).to_owned());
            rows.builder.note(
                header.written,
                format_args!("took this line for a header; edges go from `{tail}` to `{head}`"),
            );
            return Ok(Some(header));
        }
        let doubt = doubt(rows, message!("the names of the columns"));
        if names_only_columns || ends != [0, 1] && rows.len() > 1 {
            return Err(doubt);
        } else if rows.len() > 1 {
            rows.builder.doubt(Concern::Whole, |_| doubt);
        }
        Ok(None)
    }

    /// Adds the vertices that it counts: from 1, or from 0 if there is a vertex 0.
    pub(super) fn declare_vertices(&self, rows: &mut Rows) -> Result<()> {
        let Some(vertices) = self.vertices else { return Ok(()) };
        let (source, links) = (rows.source(), &rows.builder.graph.links);
        let misfit = |what: Message| {
            source.refusal(self.written, message!("the header does not fit: {what}"; what))
        };
        if let Some(edges) = self.edges
            && edges != links.len() as u64
            && edges != paired(links).len() as u64
        {
            let help = message!(
                "the file may have been cut short; if the second number counts no edges, leave \
                 it out"
            );
            return Err(misfit(message!(
                "it says {edges} edges, and there are {count}",
                edges,
                count = links.len()
            ))
            .hint(help));
        }
        if !rows.cells.iter().all(|&cell| is_natural(rows.name(cell))) {
            let named = rows.cells.iter().unique_by(|cell| cell.name).count();
            let what =
                message!("it says {vertices} vertices, and {named} are named", vertices, named);
            return if named as u64 == vertices { Ok(()) } else { Err(misfit(what)) };
        }
        let first = u64::from(rows.cells.iter().all(|&cell| rows.name(cell) != "0"));
        let numbers = first..vertices.saturating_add(first);
        let is_counted = |name: &str| {
            name.parse().is_ok_and(|vertex| numbers.contains(&vertex))
                && (name == "0" || !name.starts_with('0'))
        };
        if let Some(&cell) = rows.cells.iter().find(|&&cell| !is_counted(rows.name(cell))) {
            let cause = message!(
                "the header counts {vertices} vertices from {first}, and this is not one of them",
                vertices,
                first
            );
            return Err(rows.refusal(&[cell], cause));
        }
        rows.builder.numbered(numbers, self.written)
    }
}

/// Whether a name in `columns` of one row is in another row that is not just the same.
fn recur(rows: &Rows, index: usize, columns: [usize; 2]) -> bool {
    let names = columns.map(|column| rows.row(index)[column].name);
    let is_same = |row: &[Cell]| {
        columns.map(|column| row.get(column).map(|cell| cell.name)) == names.map(Some)
    };
    rows.all().any(|row| !is_same(row) && row.iter().any(|cell| names.contains(&cell.name)))
}

/// The names of the columns may stand under a title, or again where two files were joined.
fn refuse_later_header(rows: &Rows, header: Option<&Header>) -> Result<()> {
    let names_columns = |&index: &usize| {
        let ends = named_ends(&titles(rows, rows.row(index)), COLUMN_NAMES);
        rows.rows[index].mark.is_none() && ends.is_some_and(|ends| !recur(rows, index, ends))
    };
    let names = |index| rows.row(index).iter().map(|cell| cell.name);
    let repeats = |&index: &usize| {
        header.is_some_and(|header| header.vertices.is_none() && header.ends.is_some())
            && names(index).eq(names(0))
    };
    let later = (1..rows.len().min(TITLE_ROWS))
        .find(names_columns)
        .or_else(|| (1..rows.len()).find(repeats));
    later.map_or(Ok(()), |index| {
        let cause = message!(
            "this line names the columns, but is not the first; remove the other titles, or put \
             `#` before them"
        );
        Err(rows.refusal(rows.row(index), cause))
    })
}

/// `numpy.savetxt` puts a `#` before the names of the columns, which may not start with the ends.
fn refuse_commented_header(rows: &Rows) -> Result<()> {
    let (source, first) = (rows.source(), rows.row(0));
    let above = source.text[..source.offset(source.line_of(rows.written(first[0])))].trim_end();
    let line = if above.is_empty() { above } else { source.line_of(&above[above.len()..]) };
    let plain = |word: &str| word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let titles = line.split(is_gap).map(plain).filter(|title| !title.is_empty()).collect_vec();
    match named_ends(&titles, COLUMN_NAMES).filter(|_| source.file.options.columns.is_none()) {
        Some(ends) if ends != [0, 1] && titles.len() == first.len() => {
            let advice = source.file.advice(&[
                (Setting::Columns(Columns(ends)), "follows it"),
                (Setting::Columns(Columns([0, 1])), "takes the first two"),
            ]);
            Err(source.refusal(line, message!("this comment may name the columns")).advise(advice))
        }
        _ => Ok(()),
    }
}

/// Whether the first row is `n m`, over m edges that are each listed both ways.
fn counts_edges_once(rows: &Rows) -> bool {
    let Some((vertices, edges)) = counts(rows, rows.row(0)) else { return false };
    let body = || rows.all().skip(1);
    if rows.len() as u64 - 1 != edges.saturating_mul(2)
        || !body().all(|row| row.len() > 1 && are_vertices(rows, &row[..2], vertices))
    {
        return false;
    }
    let arcs: HashSet<_> = body().map(|row| (row[0].name, row[1].name)).collect();
    edges > 0 && arcs.iter().all(|&(tail, head)| arcs.contains(&(head, tail)))
}

/// Whether the rows are one case of `n m` and m edges among n vertices, or several such cases.
fn is_judge_input(rows: &Rows) -> bool {
    let mut pairs = rows.all().filter(|row| row.len() > 1);
    let (mut cases, mut all_edges, mut ends_with_zeros) = (0, 0, false);
    let mut all_have_edges = true;
    while let Some(first) = pairs.next() {
        let Some((vertices, edges)) = counts(rows, first) else {
            return false;
        };
        let fits = |row: &[Cell]| are_vertices(rows, &row[..2], vertices);
        if !(0..edges).all(|_| pairs.next().is_some_and(fits)) {
            return false;
        }
        all_have_edges &= edges > 0;
        (cases, all_edges, ends_with_zeros) = (cases + 1, all_edges + edges, vertices == 0);
    }
    let is_counted = rows.row(0).len() == 1 && count(rows, rows.row(0), 0) == Some(cases);
    let is_bare = rows.row(0).len() > 1 && (cases == 1 || all_have_edges && all_edges > cases);
    all_edges > 0 && (is_bare || is_counted || ends_with_zeros)
}
