//! Questions about a game as a whole: tables, periods, laws and tallies.

mod entry;
mod periodicity;
mod summary;
mod table;

pub use entry::Entry;
pub use periodicity::Periodicity;
pub use summary::Summary;
pub use table::Table;
