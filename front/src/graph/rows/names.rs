//! Names that may be something else: a part of a comment or of a tuple, or one number in two spellings.

use std::collections::HashMap;

use sprague::message;

use super::numbers::{is_natural, is_rounded, whole_number};
use super::split::MAY_BE_COMMENT;
use super::{Cell, Rows};
use crate::failure::Result;
use crate::show::abridge;

/// The first cell of each name.
fn distinct<'r>(rows: &'r Rows) -> impl Iterator<Item = Cell> + 'r {
    let mut is_met = vec![false; rows.builder.graph.names.count()];
    rows.cells
        .iter()
        .copied()
        .filter(move |cell| !std::mem::replace(&mut is_met[cell.name as usize], true))
}

fn has_inner_hash(name: &str) -> bool {
    name.trim_end_matches('#').contains('#')
}

fn is_balanced(name: &str) -> bool {
    name.matches(['(', '[', '{']).count() == name.matches([')', ']', '}']).count()
}

pub(super) fn check(rows: &Rows) -> Result<()> {
    let tails_have_hashes =
        rows.all().any(|row| row.len() > 1 && has_inner_hash(rows.name(row[0])));
    for cell in distinct(rows).filter(|&cell| !is_natural(rows.name(cell))) {
        let name = rows.name(cell);
        rows.builder.check_name(name, rows.written(cell))?;
        let cause = match rows.is_quoted(cell) {
            _ if name.contains(char::is_control) => {
                message!("expected a name, but this has a tab or a line break")
            }
            _ if is_rounded(name) => {
                message!("a spreadsheet has rounded this number; save the names as text")
            }
            false if has_inner_hash(name) && !tails_have_hashes => MAY_BE_COMMENT,
            false if !is_balanced(name) => {
                message!("a separator cuts these brackets; put a name that has one in quotes")
            }
            _ => continue,
        };
        return Err(rows.refusal(&[cell], cause));
    }
    let graph = &rows.builder.graph;
    match rows.commented.iter().find(|cell| graph.names.find(cell).is_some()) {
        Some(cell) => Err(rows.source().refusal(cell, MAY_BE_COMMENT)),
        None => Ok(()),
    }
}

/// Where all the names are whole numbers, spells them plainly: pandas saves `2` as `2.0` in a column
/// that has a gap. Among other names, two spellings of one number are refused.
pub(super) fn respell_numbers(rows: &mut Rows) -> Result<()> {
    let (mut respelled, mut has_others) = (Vec::new(), false);
    for cell in distinct(rows).filter(|&cell| !is_natural(rows.name(cell))) {
        match whole_number(rows.name(cell)) {
            Some(plain) if plain != rows.name(cell) => respelled.push((cell, plain)),
            plain => has_others |= plain.is_none(),
        }
    }
    if respelled.is_empty() {
        return Ok(());
    } else if has_others {
        let mut spellings: HashMap<String, Cell> = HashMap::new();
        for cell in distinct(rows) {
            if let Some(other) =
                whole_number(rows.name(cell)).and_then(|plain| spellings.insert(plain, cell))
            {
                let other = abridge(rows.name(other), 60);
                return Err(rows.refusal(
                    &[cell],
                    message!(
                        "this may be the vertex `{other}`, or another; spell each vertex in one \
                         way",
                        other
                    ),
                ));
            }
        }
        return Ok(());
    }
    let mut numbers = HashMap::new();
    for (cell, plain) in respelled {
        numbers.insert(cell.name, rows.builder.number(&plain)?);
    }
    for cell in &mut rows.cells {
        cell.name = numbers.get(&cell.name).copied().unwrap_or(cell.name);
    }
    Ok(())
}
