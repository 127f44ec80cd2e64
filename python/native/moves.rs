//! Lists of moves, on their way to Python.

use pyo3::prelude::*;
use pyo3::types::PyList;
use sprague::{Component, Move, message};
use sprague_front::failure::Failure;

use crate::errors::exception_of;
use crate::position::Sum;

/// What a move takes here and in Python, besides its numbers.
const MOVE_BYTES: u64 = 700;
/// What a number takes here and in Python, besides its digits.
const NUMBER_BYTES: u64 = 64;

/// The number of its term, its index, what moves, what is left, and the move as text.
pub(crate) type MoveTuple<'py> = (usize, usize, Bound<'py, PyAny>, Bound<'py, PyList>, String);

/// The moves of `sum`, unless they would take more than `memory`.
pub(crate) fn tuples<'py>(
    py: Python<'py>,
    sum: &Sum,
    moves: &[Move],
    memory: u64,
) -> PyResult<Vec<MoveTuple<'py>>> {
    if moves.iter().map(bytes).sum::<u64>() > memory {
        return Err(exception_of(Failure::out_of_memory(message!("the list of moves"), memory)));
    }
    let mut tuples = Vec::with_capacity(moves.len());
    // The moves of one component share it, as it may be long.
    for run in moves.chunk_by(|a, b| a.index() == b.index()) {
        let (index, from) = (run[0].index(), run[0].from());
        let (term, game) = sum.term_of(index);
        let (before, has_text) = (game.component(py, from)?, is_printable(from));
        for one in run {
            py.check_signals()?;
            let text = if has_text { one.to_string() } else { String::new() };
            let after = game.components(py, one.to())?.to_list();
            tuples.push((term, index, before.clone(), after, text));
        }
    }
    Ok(tuples)
}

/// Each number that a move leaves is held twice. So is its text, which also has what moves.
fn bytes(one: &Move) -> u64 {
    let count: usize = one.to().map(|part| part.numbers().len()).sum();
    let left: u64 = one.to().map(bits).sum();
    let printed = if is_printable(one.from()) { bits(one.from()) + left } else { 0 };
    let digits = printed * 3 / 10;
    MOVE_BYTES + NUMBER_BYTES * count as u64 + 2 * (left / 8 + digits)
}

fn bits(component: Component) -> u64 {
    component.numbers().iter().map(|number| number.bit_len() as u64).sum()
}

/// Whether its text comes quickly enough to be made before anyone asks. If not, `repr` stands in.
pub(crate) fn is_printable(component: Component) -> bool {
    let bits = component.numbers().iter().map(|number| number.bit_len().max(64));
    bits.sum::<usize>() < 1 << 19
}
