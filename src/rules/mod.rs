//! How games are defined.

mod moves;

pub use moves::{Moves, Rules};
pub(crate) use moves::{each_move, has_move};
