//! The two output streams, the progress bar and Ctrl-C.

mod output;
mod watch;

pub use output::{Output, note, say};
pub use watch::{allow_time_to_stop, catch_interrupts, check_interrupt, observe};
