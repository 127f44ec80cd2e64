//! The two output streams, the progress bar and Ctrl-C.

mod output;
mod watch;

pub use output::{Output, note, say};
pub use watch::{catch_interrupts, check_interrupt, observe};
