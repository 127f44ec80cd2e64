//! The `sprague` program: arguments, files, the terminal, Lua and child processes, around the
//! `sprague` library and what its fronts share.

mod commands;
mod files;
mod options;
mod process;
mod report;
mod terminal;
mod watchdog;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use report::{Exit, report};
use terminal::Output;

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    process::arenas::fit_into_cap();
    let cli = commands::Cli::parse_from(options::fold_arguments(std::env::args_os()));
    watchdog::start();
    let mut out = Output::new();
    let ran = cli.run(&mut out);
    // The answers before a failure come out before its message.
    let flushed = out.flush().map_err(Into::into);
    let exit = match (ran, flushed) {
        (Err(failure), _) | (Ok(Exit::Answered), Err(failure)) => report(&failure),
        (Ok(exit), _) => exit,
    };
    process::signals::pass_on();
    ExitCode::from(exit as u8)
}
