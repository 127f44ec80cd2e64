//! Boards as cells, and moves as the cells that a player points at.

use itertools::Itertools;
use sprague::internal::{Message, Picture, after_pointing, picture};
use sprague::{Component, Move, Natural, Position, Shape, message};

use crate::show::abridge;

/// The most cells that a bar is drawn with.
const MOST_CELLS: u64 = 1024;

/// Which cells of each row are free, if it is a board that can be drawn.
pub fn cells(component: Component) -> Option<Vec<Vec<bool>>> {
    let numbers: Vec<u64> =
        component.numbers().iter().map(Natural::to_u64).collect::<Option<_>>()?;
    match (component.game().shape(), &numbers[..]) {
        (Shape::Board, &[rows, columns, ref bits @ ..]) => {
            let is_free = |cell: u64| bits[cell as usize / 64] >> (cell % 64) & 1 == 1;
            Some(
                (0..rows)
                    .map(|row| (row * columns..(row + 1) * columns).map(is_free).collect())
                    .collect(),
            )
        }
        (Shape::Rows, &[longest, ..]) if longest * numbers.len() as u64 <= MOST_CELLS => Some(
            numbers.iter().map(|&length| (0..longest).map(|at| at < length).collect()).collect(),
        ),
        _ => None,
    }
}

/// The row and the column of each cell to point at for a move, from 1.
pub(super) fn pointed(one: &Move) -> Option<Vec<String>> {
    let (from, to) = (one.from(), one.to().next()?);
    let gone = match from.game().shape() {
        Shape::Rows => {
            let row = from.numbers().iter().zip(to.numbers()).take_while(|(a, b)| a == b).count();
            vec![[row as u64, to.numbers().get(row).and_then(Natural::to_u64).unwrap_or(0)]]
        }
        _ => {
            let (before, after) = (cells(from)?, cells(to)?);
            let places = (0..before.len()).cartesian_product(0..before[0].len());
            let gone = places.filter(|&(row, column)| before[row][column] != after[row][column]);
            gone.map(|(row, column)| [row as u64, column as u64]).collect()
        }
    };
    let left = Some(Position::from(to));
    let enough =
        gone.chunks(1).chain([&gone[..]]).find(|cells| after_pointing(from, cells) == left)?;
    Some(enough.iter().flatten().map(|place| (place + 1).to_string()).collect())
}

/// What pointing at `places` leaves. They are rows and columns in turn, from 1.
pub(super) fn left_after(component: Component, places: &[Natural]) -> Option<Position> {
    let places: Vec<u64> =
        places.iter().map(|place| place.to_u64()?.checked_sub(1)).collect::<Option<_>>()?;
    let (cells, []) = places.as_chunks() else { return None };
    after_pointing(component, cells)
}

/// Why pointing at `places` is no move, if they are as many as a move needs.
pub(super) fn fault(component: Component, places: &[Natural]) -> Option<Message> {
    let (board, is_domino) = (cells(component)?, picture(component.game()) == Picture::Dominoes);
    if places.len() != if is_domino { 4 } else { 2 } {
        return None;
    }
    let index = |place: &Natural| usize::try_from(place.to_u64()?.checked_sub(1)?).ok();
    for [row, column] in places.as_chunks().0 {
        let cell =
            index(row).zip(index(column)).and_then(|(row, column)| board.get(row)?.get(column));
        let cause = match cell {
            None => message!(
                "is off the board, which is {rows}x{columns}",
                rows = board.len(),
                columns = board[0].len()
            ),
            Some(false) => message!("is not free"),
            Some(true) => continue,
        };
        return Some(message!(
            "row {row}, column {column} {cause}",
            row = abridge(row, 20), column = abridge(column, 20); cause
        ));
    }
    is_domino.then(|| message!("the two cells must be side by side, in a row or a column"))
}
