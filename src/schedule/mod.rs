//! What a request may cost, and how its budget is shared out.
//!
//! Every choice is made by counted steps and charged bytes, so it is the same on every machine. The
//! clock is private to this module, and can only end a request.

mod budget;
mod journal;
mod limits;
mod memory;
mod payer;
pub(crate) mod shares;
mod turns;
mod watch;

pub use budget::Allowance;
pub(crate) use budget::{Budget, refuse_if_hopeless};
pub(crate) use journal::{Journal, Record};
pub(crate) use limits::cores;
pub use limits::{Limits, Progress, Stage};
pub use memory::anonymous_bytes;
pub(crate) use memory::{Charge, held_by, list_move_bytes, move_bytes, number_bytes};
pub(crate) use payer::{Payer, Purse};
pub(crate) use turns::{Race, Spends, Turn, take_turns};
