//! A board with holes, and its notation: `3x4`, or its rows, as in `ooo/o.o`.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::games::{Notation, Shape, Word};
use crate::message;
use crate::numbers::{Bits, Natural, Wide};
use crate::text::abridged;

const MAX_CELLS: u64 = 256;

/// Cell `row * columns + column` is free if that bit is set.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) free: Wide,
}

impl Board {
    /// `numbers` must have passed [`Boards::check`].
    pub(super) fn of(numbers: &[u64]) -> Self {
        Self {
            rows: numbers[0] as u32,
            columns: numbers[1] as u32,
            free: Wide::from_words(&numbers[2..]),
        }
    }

    fn full(rows: u64, columns: u64) -> Result<Self> {
        match rows.saturating_mul(columns) {
            0 => Err(Error::input(message!("a board needs at least one row and one column"))),
            cells @ ..=MAX_CELLS => Ok(Self {
                rows: rows as u32,
                columns: columns as u32,
                free: Wide::below(cells as u32),
            }),
            _ => Err(Error::too_large(message!(
                "a board may have at most {most_cells} cells",
                most_cells = MAX_CELLS
            ))),
        }
    }

    fn numbers(self) -> Vec<u64> {
        let words =
            (0..(self.rows * self.columns).div_ceil(64)).map(|at| self.free.word(at as usize));
        [self.rows.into(), self.columns.into()].into_iter().chain(words).collect()
    }

    /// The numbers of what is left when `cells` go.
    pub(super) fn without(self, cells: Wide) -> Vec<u64> {
        Self { free: self.free & !cells, ..self }.numbers()
    }

    pub(super) fn free_cell(self, [row, column]: [u64; 2]) -> Option<u32> {
        let is_inside = row < self.rows.into() && column < self.columns.into();
        is_inside
            .then(|| row as u32 * self.columns + column as u32)
            .filter(|&cell| self.free.has(cell))
    }

    /// The row and the column of a cell.
    pub(super) fn place(self, cell: u32) -> (u32, u32) {
        (cell / self.columns, cell % self.columns)
    }
}

/// The rows and the columns of a word such as `3x4`, unless it has no `x`.
pub(super) fn dimensions(word: &str) -> Option<Result<[Natural; 2]>> {
    let (rows, columns) = word.split_once(['x', 'X', '×', '*'])?;
    let refuse = |_| {
        Error::input(message!(
            "expected ROWSxCOLUMNS, as in `3x4`, not `{word}`",
            word = abridged(word)
        ))
    };
    Some(rows.parse().and_then(|rows| Ok([rows, columns.parse()?])).map_err(refuse))
}

/// For a word such as `ooo/o.o`: which cells of each row are free.
pub(super) fn drawn_rows(word: &str) -> Result<Vec<Vec<bool>>> {
    let is_odd = |(_, c): &(usize, char)| !"oO./".contains(*c);
    if let Some((at, c)) = word.char_indices().find(is_odd) {
        let cause = message!(
            "expected a board: ROWSxCOLUMNS, as in `3x4`, or its rows, with `o` for a free \
                     cell and `.` for one that is gone, as in `ooo/o.o`"
        );
        return Err(Error::input(cause).at(at..at + c.len_utf8()));
    }
    Ok(word.split('/').map(|row| row.bytes().map(|cell| cell != b'.').collect()).collect())
}

fn read(word: &str) -> Result<Board> {
    if let Some(sides) = dimensions(word).filter(|_| !word.starts_with(['o', 'O', '.', 'x', 'X'])) {
        return sides
            .and_then(|[rows, columns]| Board::full(rows.saturated(), columns.saturated()));
    }
    let rows = drawn_rows(word)?;
    if let Some((at, row)) = rows.iter().find_position(|row| row.len() != rows[0].len()) {
        return Err(Error::input(message!(
            "row {at} has {count} cell(s), and row 1 has {other}; write `.` for a cell that is \
             gone",
            at = at + 1,
            count = row.len(),
            other = rows[0].len()
        )));
    }
    let full = Board::full(rows.len() as u64, rows[0].len() as u64)?;
    let free = rows.iter().flatten().positions(|&is_free| is_free);
    Ok(Board { free: free.fold(Wide::EMPTY, |free, cell| free | Wide::only(cell as u32)), ..full })
}

pub(super) struct Boards;

impl Notation for Boards {
    fn shape(&self) -> Shape {
        Shape::Board
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        Word::read_each(words, |word| Ok(read(word)?.numbers().into_iter().map_into().collect()))
    }

    fn write(&self, numbers: &[Natural]) -> Vec<String> {
        let board = Board::of(&numbers.iter().map(Natural::saturated).collect_vec());
        let Board { rows, columns, free } = board;
        let cell = |cell| if free.has(cell) { 'o' } else { '.' };
        let row = |row| (row * columns..(row + 1) * columns).map(cell).collect::<String>();
        match free.count() == rows * columns {
            true => vec![format!("{rows}x{columns}")],
            false => vec![(0..rows).map(row).join("/")],
        }
    }

    /// The rows and the columns alone give a board with no holes.
    fn check(&self, numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        let refuse = || {
            Error::input(message!(
                "expected the rows and the columns of a board, and perhaps its cells as bits"
            ))
        };
        let words: Vec<u64> =
            numbers.iter().map(Natural::to_u64).collect::<Option<_>>().ok_or_else(refuse)?;
        let [rows, columns, ref cells @ ..] = words[..] else { return Err(refuse()) };
        let full = Board::full(rows, columns)?;
        match cells {
            [] => Ok(Some(full.numbers().into_iter().map_into().collect())),
            _ if full.without(!Wide::from_words(cells)) == words => Ok(None),
            _ => Err(refuse()),
        }
    }
}
