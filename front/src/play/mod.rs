//! Playing a game out: the solver as an opponent, and moves as a player types them.

mod action;
mod cells;
mod opponent;
mod picture;
mod typed;

pub use action::{action_help, objects, verb};
pub use cells::cells;
pub use opponent::{best_move, can_move};
pub use picture::picture;
pub use typed::{as_typed, in_component, read_move};
