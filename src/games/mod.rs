//! One file a game: its rules and its formula, side by side.

mod catalog;
mod custom;
mod dispatch;
mod euclid;
mod game;
mod graph;
mod k_times;
mod moore;
mod staircase;
mod zero_first;
mod heap;
mod interval;
mod lasker;
mod nim;
mod powers;
mod prime_powers;
mod wythoff;

pub use catalog::GameInfo;
pub use game::Game;
pub(crate) use game::{Definition, Identity};
