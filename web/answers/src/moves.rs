//! What a move does, as data for the page to put in words.

use itertools::Itertools;
use serde::Serialize;
use sprague::internal::{self, Picture};
use sprague::{Component, Move, Natural, Shape};
use sprague_front::play::objects;
use sprague_front::show::abridge;
use ts_rs::TS;

/// A move about more heaps or coins than this is told by what it leaves.
const MOST_NAMED: usize = 12;
const LONGEST_WORD: usize = 60;

#[derive(Serialize, TS)]
pub(crate) struct MoveText {
    pub(crate) index: usize,
    from: String,
    to: Vec<String>,
    pub(crate) deed: Deed,
}

#[derive(Serialize, TS)]
#[serde(tag = "is", rename_all = "camelCase")]
pub(crate) enum Deed {
    /// From one heap. An amount of 0 only splits it.
    Take { amount: String, left: Vec<String> },
    /// From a row that is drawn: the pins after the first `after` of all that it once had.
    Knock { after: u64, amount: u64, left: Vec<String> },
    /// From some of several heaps, each with its number.
    TakeEach { amounts: Vec<(usize, String)> },
    /// From a stair to the one below.
    Lower { amount: String, stair: usize },
    /// At coins, cells, an edge or a vertex. A run of coins is given by its ends.
    Point { picture: String, objects: Vec<String> },
    /// Only what it leaves is known.
    Leave,
}

impl From<&Move> for MoveText {
    fn from(one: &Move) -> Self {
        let (index, from) = (one.index(), abridge(one.from(), LONGEST_WORD));
        Self { index, from, to: parts(one), deed: deed(one).unwrap_or(Deed::Leave) }
    }
}

pub(crate) fn name_of(picture: Picture) -> String {
    format!("{picture:?}").to_ascii_lowercase()
}

fn parts(one: &Move) -> Vec<String> {
    let parts = one.to().filter(|part: &Component| !part.numbers().is_empty());
    parts.take(50).map(|part| abridge(part.words().join(" "), LONGEST_WORD)).collect()
}

fn short(word: impl std::fmt::Display) -> String {
    abridge(word, LONGEST_WORD)
}

fn deed(one: &Move) -> Option<Deed> {
    let game = one.from().game();
    match internal::picture(game) {
        Picture::Stones | Picture::Pins | Picture::Limit => taking(one),
        Picture::List if game.shape() == Shape::Vertex => {
            Some(Deed::Point { picture: name_of(Picture::Walk), objects: parts(one) })
        }
        // In a user's rule, or a run of heaps, the numbers may stand for anything.
        Picture::List if game.info().is_none() || game.shape() != Shape::Numbers => None,
        Picture::List | Picture::Queen => in_heaps(one),
        picture => pointing(one, picture),
    }
}

fn taking(one: &Move) -> Option<Deed> {
    let left = one.to().filter_map(|part| part.numbers().first()).filter(|heap| !heap.is_zero());
    let left = left.collect_vec();
    let heap = one.from().numbers().first()?.clone();
    let amount = left.iter().try_fold(heap, |rest, &part| (rest >= *part).then(|| rest - part))?;
    Some(Deed::Take { amount: short(amount), left: left.into_iter().map(short).collect() })
}

fn in_heaps(one: &Move) -> Option<Deed> {
    let (from, to) = (one.from().numbers(), one.to().exactly_one().ok()?.numbers());
    let heaps = || from.iter().zip(to).zip(1..);
    let taken = |((before, after), at): ((&Natural, &Natural), usize)| {
        (before > after).then(|| (at, short(before - after)))
    };
    let mut amounts = heaps().filter_map(taken).take(MOST_NAMED + 1).collect_vec();
    if heaps().any(|((before, after), _)| before < after) {
        return amounts.pop().map(|(stair, amount)| Deed::Lower { amount, stair });
    }
    (from.len() == to.len() && amounts.len() <= MOST_NAMED).then_some(Deed::TakeEach { amounts })
}

fn pointing(one: &Move, picture: Picture) -> Option<Deed> {
    let mut objects = objects(one)?;
    if matches!(picture, Picture::Coins | Picture::Run) {
        objects = in_order(objects, picture == Picture::Run)?;
    }
    let objects = (objects.len() <= MOST_NAMED).then(|| objects.iter().map(short).collect())?;
    Some(Deed::Point { picture: name_of(picture), objects })
}

/// The places of some coins from the left, or of a run only its ends.
fn in_order(places: Vec<String>, is_run: bool) -> Option<Vec<String>> {
    let mut sorted: Vec<String> = Vec::new();
    // A sort would add KiB to the first load.
    for place in places {
        let at = sorted.partition_point(|other| (other.len(), other) < (place.len(), &place));
        sorted.insert(at, place);
        if is_run && sorted.len() > 2 {
            sorted.remove(1);
        } else if sorted.len() > MOST_NAMED {
            return None;
        }
    }
    Some(sorted)
}
