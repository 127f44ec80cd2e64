//! Questions about a game as a whole: tables, periods, laws and tallies.

mod entry;
mod genus;
mod guess;
mod list;
mod periodicity;
mod pitfalls;
mod proof;
mod quotient;
mod summary;
mod table;
mod tally;

pub use entry::Entry;
pub use genus::Genus;
pub use guess::Guess;
pub(crate) use guess::{ByGuess, Examiner, exact_or_guessed, without_law};
pub use periodicity::Periodicity;
pub(crate) use proof::prove;
pub use proof::{Counterexample, Law, Proof, Verdict};
pub(crate) use quotient::{ElementNames, quotient_of};
pub use quotient::{Quotient, needs_position};
pub use summary::Summary;
pub use table::{Table, has_table};
pub use tally::{Tally, Tuples, Way};
