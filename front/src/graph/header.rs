//! The first line of a list of arcs, which may be a judge's `n m` or `n`, or the names of columns.

use itertools::Itertools;
use sprague::{Error, ErrorKind};

use super::row::Cell;
use super::{GraphFile, Names, Notice};
use crate::failure::{Failure, Result};
use crate::place::Place;

/// How the first two columns are often named, less anything but letters and digits.
#[rustfmt::skip]
const COLUMN_NAMES: &[[&str; 2]] = &[
    ["source", "target"], ["source", "dest"], ["source", "sink"], ["src", "dst"], ["src", "dest"], ["src", "tgt"],
    ["from", "to"], ["tail", "head"], ["parent", "child"], ["origin", "dest"], ["start", "end"], ["u", "v"],
    ["node1", "node2"], ["nodea", "nodeb"], ["vertex1", "vertex2"], ["起点", "终点"], ["源", "目标"],
];

pub(super) struct Header {
    cells: Vec<String>,
    pub(super) place: Place,
}

impl Header {
    pub(super) fn new(cells: &[Cell], place: Place) -> Self {
        Self { cells: cells.iter().map(|cell| cell.text.clone()).collect(), place }
    }

    /// Declares the vertices of a header, or objects to a line that may be one.
    pub(super) fn apply(&self, file: &GraphFile, names: &mut Names) -> Result<Option<Notice>> {
        let warn = |what: String| Some(Notice::Warning(format!("{}: {what}", self.place)));
        let is_arc = file.has_header != Some(true) && self.cells.len() > 1;
        let fit = self.fit(names, usize::from(is_arc));
        match (file.has_header, self.cells[0].parse::<u64>()) {
            (None, _)
                if fit && names.arc_count() > usize::from(is_arc)
                    || self.named_ends().is_some() =>
            {
                if !file.game.is_directed {
                    let failure =
                        Failure::input("this line may be a header, or a part of the graph");
                    return Err(failure.help(file.header_advice).at(self.place.clone()));
                }
                let read_as = if is_arc { "an arc" } else { "a vertex" };
                Ok(warn(format!(
                    "this line looks like a header, but was read as {read_as}; {}",
                    file.header_advice
                )))
            }
            (Some(true), Ok(count)) => {
                // A vertex with no edge stays free, whichever others are chosen.
                let most = file.game.most_vertices;
                if count.saturating_sub(2 * names.arc_count() as u64) > most {
                    let cause = format!(
                        "the header has {count} vertices, and a search may have at most {most}"
                    );
                    let error = Error::new(ErrorKind::MemoryLimit, cause).without_remedies();
                    return Err(Failure::from(error).at(self.place.clone()));
                }
                let first = u64::from(!names.ends_from(0).any(|name| name == "0"));
                for vertex in first..count.saturating_add(first) {
                    if vertex % 4096 == 0 {
                        (file.poll)()?;
                    }
                    names.add_vertex(itoa::Buffer::new().format(vertex));
                }
                let arcs = names.arc_count();
                Ok(warn(format!("the header does not fit the {arcs} arcs after it"))
                    .filter(|_| !fit))
            }
            _ => Ok(None),
        }
    }

    /// Whether it is `n` or `n m`, where the arcs from number `first` on are m, among n vertices.
    fn fit(&self, names: &Names, first: usize) -> bool {
        let Ok(numbers) =
            self.cells.iter().take(2).map(|cell| cell.parse::<u64>()).try_collect::<_, Vec<_>, _>()
        else {
            return false;
        };
        numbers.get(1).is_none_or(|&arcs| arcs == (names.arc_count() - first) as u64)
            && names
                .ends_from(first)
                .all(|name| name.parse().is_ok_and(|vertex: u64| vertex <= numbers[0]))
    }

    /// Whether it is all numbers, or names the columns.
    pub(super) fn is_plausible(&self) -> bool {
        self.named_ends().is_some() || self.cells.iter().all(|cell| cell.parse::<u64>().is_ok())
    }

    /// The cells that name the tails and the heads, if any do.
    pub(super) fn named_ends(&self) -> Option<[usize; 2]> {
        let plain = |cell: &String| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let cells = self.cells.iter().map(plain).collect_vec();
        // Longer forms, such as `source_id` and `FromNodeId`, count too.
        let find = |name: &str| {
            cells.iter().position(|cell| cell == name || name.len() > 1 && cell.starts_with(name))
        };
        COLUMN_NAMES.iter().filter_map(|[tail, head]| Some([find(tail)?, find(head)?])).min()
    }
}
