//! A move told by what is done, as `turn 2 5` or `cut 3`, where what it leaves would be long to type.

use std::collections::HashSet;

use itertools::Itertools;
use sprague::internal::Message;
use sprague::internal::{Picture, picture};
use sprague::{Component, Move, Natural, Position, Shape, message};

use super::cells;
use crate::failure::{Failure, Result};

const LONGEST_RUN: u64 = 1 << 20;

/// The verb for the moves of a game, if it has one.
pub fn verb(game: &sprague::Game) -> Option<&'static str> {
    Some(match picture(game) {
        Picture::Coins | Picture::Run | Picture::Corners => "turn",
        Picture::Slide => "slide",
        Picture::Jump => "move",
        Picture::Crosses => "mark",
        Picture::Dominoes => "cover",
        Picture::Discs | Picture::Queens | Picture::Vertices | Picture::Edges => "choose",
        Picture::Bar => "eat",
        Picture::Bush => "cut",
        Picture::Walk => "step",
        _ => return None,
    })
}

/// How to type the moves of `component` by their verb, if they have one.
pub fn action_help(component: Component) -> Option<Message> {
    Some(match picture(component.game()) {
        Picture::Corners => message!("`turn 0 1 2 3` turns the rectangle from (0, 1) to (2, 3)"),
        Picture::Coins | Picture::Run => {
            message!("`turn 2 5` turns those coins, and `turn 2..5` a run")
        }
        Picture::Slide => message!("`slide 9 4` slides the coin on 9 to 4"),
        Picture::Jump => message!("`move 9 4` moves the coin on 9 to 4"),
        Picture::Edges => message!("`choose 3` chooses edge 3"),
        Picture::Crosses => {
            message!(
                "`mark 2 3` marks the free cell in row 2, column 3, on a board with no whole \
                 line marked"
            )
        }
        Picture::Bush => message!("`cut 3` cuts edge 3"),
        Picture::Dominoes => {
            message!("`cover 1 2 1 3` covers the free cells in row 1, columns 2 and 3")
        }
        Picture::Discs | Picture::Queens => {
            message!("`choose 2 3` chooses the free cell in row 2, column 3")
        }
        Picture::Vertices => message!("`choose b` chooses the vertex b"),
        Picture::Bar => {
            message!(
                "`eat 2 3` eats the cell in row 2, column 3, and all beyond it; the poisoned \
                 cell stays"
            )
        }
        Picture::Walk => message!("`step b` steps to b"),
        _ => return None,
    })
}

/// The coins, the cells, the edge or the vertex that a move is about, if its game has a verb.
pub fn objects(one: &Move) -> Option<Vec<String>> {
    let (from, to) = (one.from(), one.to().next()?);
    let written = |numbers: &[Natural]| numbers.iter().map(Natural::to_string).collect_vec();
    Some(match (verb(from.game())?, from.game().shape()) {
        (_, Shape::Cells) => {
            let corners = differing(from.numbers(), to.numbers(), 2);
            let bounds = |axis: usize| corners.iter().skip(axis).step_by(2).minmax().into_option();
            let ((left, right), (bottom, top)) = (bounds(0)?, bounds(1)?);
            written(&[left, bottom, right, top].map(Natural::clone))
        }
        (_, Shape::Board | Shape::Rows) => cells::pointed(one)?,
        (_, Shape::Places) => written(&differing(from.numbers(), to.numbers(), 1)),
        _ => to.words().last().into_iter().collect(),
    })
}

/// The places, of `width` numbers, that just one of two lists has. Those of the first come first.
fn differing(first: &[Natural], second: &[Natural], width: usize) -> Vec<Natural> {
    let only_in = |own: &[Natural], other: &[Natural]| {
        let other: HashSet<&[Natural]> = other.chunks(width).collect();
        own.chunks(width).filter(|place| !other.contains(place)).flatten().cloned().collect_vec()
    };
    [only_in(first, second), only_in(second, first)].concat()
}

/// What is left of `component` when its verb is done to `objects`. That may be no legal move.
pub(super) fn left_after(component: Component, objects: &[&str]) -> Result<Position> {
    let (game, from) = (component.game(), component.numbers());
    let expected = || Failure::input(action_help(component).unwrap_or(message!("")));
    let objects = objects.iter().copied().filter(|&word| word != "to" || objects.len() == 1);
    if let Shape::Cuts | Shape::Walk | Shape::Choices | Shape::Edges = game.shape() {
        let object = objects.exactly_one().map_err(|_| expected())?;
        let name = object.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        let words =
            component.words().chain([name.unwrap_or(object).replace("\"\"", "\"")]).collect_vec();
        return Ok(Position::new().with_words(game, words.iter().map(String::as_str))?);
    }
    let numbers: Vec<Natural> = objects.map(run).flatten_ok().try_collect()?;
    let left = match (game.shape(), &numbers[..]) {
        (Shape::Board | Shape::Rows, _) => {
            let fault = || cells::fault(component, &numbers).map_or_else(expected, Failure::input);
            return cells::left_after(component, &numbers).ok_or_else(fault);
        }
        (Shape::Cells, [x, y, u, v]) if x != u && y != v => {
            differing(from, &[x, y, x, v, u, y, u, v].map(Natural::clone), 2)
        }
        (Shape::Cells, _) | (_, []) => return Err(expected()),
        _ if !numbers.iter().all_unique() => {
            return Err(Failure::input(message!("a place is given twice")));
        }
        _ => differing(from, &numbers, 1),
    };
    Ok(Position::new().with(game, left)?)
}

/// A number, or those of a range such as `2..5`.
fn run(word: &str) -> Result<Vec<Natural>> {
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    let (first, last): (Natural, Natural) = (first.parse()?, last.parse()?);
    let (first, last) = ((&first).min(&last), (&first).max(&last));
    let length = (last - first).to_u64().filter(|&length| length < LONGEST_RUN);
    let length = length
        .ok_or_else(|| Failure::input(message!("that run leaves too many heads to write down")))?;
    Ok((0..=length).map(|offset| first + offset).collect())
}
