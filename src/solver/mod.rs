//! Questions about sums of games.

mod caches;
mod misere;
mod playing;
mod position;
mod questions;
mod solution;
mod sum;

pub use position::{Component, Move, Play, Position};
pub use questions::Solver;
pub use solution::{Solution, Value};
