//! One file a game: its rules and its formula, side by side.

mod catalog;
mod custom;
mod game;
mod interval;
mod nim;
mod wythoff;

pub use catalog::GameInfo;
pub use game::Game;
pub(crate) use game::{Definition, Identity};
