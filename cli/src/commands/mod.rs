//! One file a command: its options, its help and its work.

mod batch;
mod games;
mod period;
mod solve;
mod table;

use crate::failure::Result;
use crate::terminal::Output;

const EXAMPLES: &str = "\
Examples:
  sprague solve 5 7 9 --explain
  sprague solve nim 5 + bash:3 10^18 + wythoff 3 5
  printf '3\\n5 7 9\\n0\\n' | sprague count";

/// An exact solver for impartial games: who wins, by how many moves, which, and why
#[derive(clap::Parser)]
#[command(name = "sprague", version, after_help = EXAMPLES, max_term_width = 100)]
pub enum Cli {
    Solve(solve::Solve),
    Count(batch::Count),
    Winner(batch::Winner),
    Table(table::Table),
    Period(period::Period),
    Games(games::Games),
}

impl Cli {
    pub fn run(self, out: &mut Output) -> Result<()> {
        match self {
            Self::Solve(command) => command.run(out),
            Self::Count(command) => command.run(out),
            Self::Winner(command) => command.run(out),
            Self::Table(command) => command.run(out),
            Self::Period(command) => command.run(out),
            Self::Games(command) => command.run(out),
        }
    }
}
