//! A game in progress, which is a position and the moves typed since.

mod piece;
mod replay;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sprague::internal::{self, Picture};
use sprague::{Component, Move, Solver, message};
use sprague_front::failure::{Failure, Result};
use sprague_front::play::{best_move, can_move};
use ts_rs::TS;

use crate::moves::{MoveText, name_of};
use crate::question::Work;
use crate::solve::Outcome;
use piece::{MOST_OPTIONS, Offer, Piece};
use replay::{Replay, room};

const AREAS_A_PAGE: usize = 20;
/// A code that allows more amounts is not put in words.
const LONGEST_CODE: usize = 8;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct Playing {
    misere: bool,
    /// As they are typed.
    moves: Vec<String>,
    /// The first area to show.
    first: Option<usize>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Board {
    position: String,
    areas: Vec<Area>,
    /// For each component, the label of its area.
    labels: Vec<String>,
    page: Page,
    can_move: bool,
    /// With the label of its area.
    last: Option<(String, MoveText)>,
}

#[derive(Serialize, TS)]
pub(crate) struct Page {
    first: usize,
    size: usize,
    total: usize,
}

/// It keeps its place, its label and its size while its pieces are played.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Area {
    label: String,
    game: String,
    /// How it is drawn, unless it is too large for that.
    picture: Option<String>,
    /// The numbers that its picture had at first.
    room: Vec<u64>,
    /// For a row of pins: whether at first a move could knock some down, or only split it.
    takes: bool,
    cuts: bool,
    /// And whether one could leave three rows.
    leaves_three: bool,
    /// For a row with a short code: each amount that may be taken, and how many rows it may leave.
    code: Vec<(u64, Vec<u32>)>,
    /// Whether a second number is the most that may be taken.
    has_limit: bool,
    /// For each move so far on a board, the rows and columns that were pointed at, if any.
    played: Vec<Vec<u64>>,
    /// From the left.
    pieces: Vec<Piece>,
}

#[derive(Serialize, TS)]
pub(crate) struct Advice {
    outcome: Outcome,
    #[serde(flatten)]
    offer: Offer,
}

pub(crate) fn board(request: Playing, work: &mut Work) -> Result<Board> {
    let start = work.position(request.misere)?;
    work.solver(false).request(|solver| {
        let replay = Replay::of(start, &request.moves, solver)?;
        let total = replay.areas.len();
        let first = request.first.filter(|&first| first < total).unwrap_or(0);
        let shown = first..total.min(first + AREAS_A_PAGE);
        Ok(Board {
            position: replay.position.to_string(),
            areas: shown.map(|at| area(&replay, at, solver)).flatten_ok().try_collect()?,
            labels: replay.seats.iter().map(|seat| replay.areas[seat.area].label.clone()).collect(),
            page: Page { first, size: AREAS_A_PAGE, total },
            can_move: can_move(&replay.position, solver)?,
            last: replay.last,
        })
    })
}

fn area(replay: &Replay, at: usize, solver: &mut Solver) -> Result<Option<Area>> {
    let own = &replay.areas[at];
    let Some(first) = own.first.components().next() else { return Ok(None) };
    let mut pieces: Vec<(u64, Piece)> = Vec::new();
    for (component, seat) in replay.position.components().enumerate().zip(&replay.seats) {
        if seat.area == at {
            let place = pieces.partition_point(|&(offset, _)| offset <= seat.offset);
            pieces.insert(place, (seat.offset, Piece::new(component, seat.offset, solver)?));
        }
    }
    let (picture, room) = (internal::picture(first.game()), room(first));
    let is_drawn = room.is_some() || pieces.iter().any(|(_, piece)| piece.is_drawn);
    let moves = match picture {
        Picture::Pins if is_drawn => solver.some_moves(&own.first, MOST_OPTIONS)?,
        _ => Vec::new(),
    };
    let code = (picture == Picture::Pins).then(|| internal::takes_of_code(first.game())).flatten();
    Ok(Some(Area {
        label: own.label.clone(),
        game: first.game().name().to_owned(),
        picture: is_drawn.then(|| name_of(picture)),
        room: room.unwrap_or_default(),
        takes: moves.iter().any(|one| !takes_nothing(one)),
        cuts: moves.iter().any(takes_nothing),
        leaves_three: moves.iter().any(|one| one.to().len() > 2),
        code: code.filter(|takes| takes.len() <= LONGEST_CODE).unwrap_or_default(),
        has_limit: picture == Picture::Limit,
        played: own.played.clone(),
        pieces: pieces.into_iter().map(|(_, piece)| piece).collect(),
    }))
}

fn takes_nothing(one: &Move) -> bool {
    let pins = |row: Component| row.numbers().first().and_then(|own| own.to_u64()).unwrap_or(0);
    one.to().map(pins).sum::<u64>() == pins(one.from())
}

pub(crate) fn advice(request: Playing, work: &mut Work) -> Result<Advice> {
    let start = work.position(request.misere)?;
    work.solver(false).request(|solver| {
        let mut replay = Replay::of(start, &request.moves, solver)?;
        let (outcome, best) = best_move(&replay.position, solver)?;
        let best = best.ok_or_else(|| Failure::input(message!("the solver found no move")))?;
        let mut offer = Offer::from(&best);
        // As it would be told once it is made.
        replay.play(&best, &offer.typed);
        offer.text = replay.last.map_or(offer.text, |(_, text)| text);
        Ok(Advice { outcome: outcome.into(), offer })
    })
}
