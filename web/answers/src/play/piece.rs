//! A component as it is drawn, with its moves.

use itertools::Itertools;
use serde::Serialize;
use sprague::internal::{self, Picture};
use sprague::{Component, Move, Shape, Solver};
use sprague_front::failure::Result;
use sprague_front::play::{as_typed, can_move, cells, objects, verb};
use sprague_front::show::abridge;
use ts_rs::TS;

use super::replay::room;
use crate::moves::MoveText;

/// All the moves of a small component are listed, up to this.
pub(super) const MOST_OPTIONS: usize = 1000;
const LARGEST_LISTED: u64 = 40;
const MOST_EDGES: usize = 60;
/// Those with no edge are drawn too, in a game of choosing them.
const MOST_VERTICES: usize = 2 * MOST_EDGES;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Piece {
    index: usize,
    name: String,
    /// In a row of pins, how many there were to its left.
    offset: u64,
    /// Whether it is small enough for its game's picture.
    pub(super) is_drawn: bool,
    /// Given if they are drawn.
    numbers: Option<Vec<u64>>,
    graph: Option<SmallGraph>,
    /// How a move is told by its objects, as in `2 cut 3`.
    verb: Option<&'static str>,
    /// For a board that is drawn, which cells of each row are free. It lists no options.
    cells: Option<Vec<Vec<bool>>>,
    can_move: bool,
    options: Vec<Offer>,
    has_more_options: bool,
}

/// The graph that a component is played on, and the component's own words.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SmallGraph {
    edges: Vec<[String; 2]>,
    has_arrows: bool,
    words: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub(crate) struct Offer {
    pub(super) typed: String,
    #[serde(rename = "move")]
    pub(super) text: MoveText,
    /// The coins, the cells, the edge or the vertex that it is about, in full.
    objects: Option<Vec<String>>,
}

impl From<&Move> for Offer {
    fn from(one: &Move) -> Self {
        Self { typed: as_typed(one), text: one.into(), objects: objects(one) }
    }
}

impl Piece {
    pub(super) fn new(
        (index, component): (usize, Component),
        offset: u64,
        solver: &mut Solver,
    ) -> Result<Self> {
        let (numbers, graph, cells) = (room(component), small_graph(component), cells(component));
        let most = most_listed(component, graph.is_some());
        // On a board that is drawn, the solver is told what was pointed at.
        let moves = if cells.is_some() {
            Vec::new()
        } else {
            solver.some_moves(&component.into(), most)?
        };
        let has_more_options = moves.len() == most;
        let has_graph = graph.is_some()
            && match internal::picture(component.game()) {
                Picture::Bush | Picture::Walk => true,
                Picture::Vertices | Picture::Edges => !has_more_options,
                _ => false,
            };
        let offer = |one: &Move| {
            let mut offer = Offer::from(one);
            // The moves were listed for this component alone.
            offer.typed.replace_range(..1, &(index + 1).to_string());
            offer.text.index = index;
            offer
        };
        Ok(Self {
            index,
            name: abridge(component, 60),
            offset,
            is_drawn: numbers.is_some() || cells.is_some() || has_graph,
            numbers,
            graph,
            verb: verb(component.game()),
            cells,
            can_move: can_move(&component.into(), solver)?,
            options: moves.iter().map(offer).collect(),
            has_more_options,
        })
    }
}

fn small_graph(component: Component) -> Option<SmallGraph> {
    let game = component.game();
    let edges =
        game.edges().take(MOST_EDGES + 1).map(|ends| ends.map(|end| end.to_string())).collect_vec();
    (1..=MOST_EDGES).contains(&edges.len()).then(|| SmallGraph {
        edges,
        has_arrows: game.has_arrows(),
        words: component.words().collect(),
    })
}

fn most_listed(component: Component, has_small_graph: bool) -> usize {
    let numbers = component.numbers();
    let are_small = numbers.len() <= 8
        && numbers.iter().all(|own| own.to_u64().is_some_and(|own| own <= LARGEST_LISTED));
    match component.game().shape() {
        Shape::Choices if has_small_graph => MOST_VERTICES + 1,
        Shape::Vertex => MOST_OPTIONS,
        Shape::Numbers if are_small => MOST_OPTIONS,
        _ if has_small_graph => MOST_OPTIONS,
        _ if numbers.len() > 100 => 2,
        _ => 12,
    }
}
