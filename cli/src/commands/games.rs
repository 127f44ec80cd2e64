use std::io::Write;

use sprague::Game;

use crate::failure::Result;
use crate::terminal::Output;

/// List the games, each with its rule and an example
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprague games")]
pub struct Games {}

impl Games {
    pub fn run(self, out: &mut Output) -> Result<()> {
        for game in Game::catalog() {
            let usage = out.strong(format_args!("{:15}", game.usage()));
            writeln!(out, "{usage} {}\n{:15} sprague solve {}", game.rule(), "", game.example())?;
        }
        Ok(())
    }
}
