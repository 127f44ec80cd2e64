//! One file a game: its rules and its formula, side by side.

mod catalog;
mod custom;
mod dispatch;
mod game;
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
