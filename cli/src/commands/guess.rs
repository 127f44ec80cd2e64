use sprague::{Play, Table};
use sprague_front::answer::guess_text;
use sprague_front::answer::json::GuessJson;

use crate::options::{self, FileOptions, LimitOptions};
use crate::terminal::Output;
use sprague_front::failure::Result;
use sprague_front::show::json_line;

const EXAMPLES: &str = "\
Examples:
  sprague guess examples/proper-divisor.lua
  sprague guess fibonacci-nim --to 400
  sprague solve examples/proper-divisor.lua 10^14 --trust-guess";

/// Look for a law in a game's table: of its values, or failing that, of who wins
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Guess {
    /// A game of one number or two
    game: String,
    /// The last heap of the table [default: what takes a second and a half]
    #[arg(long, value_name = "N", value_parser = options::count)]
    to: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    files: FileOptions,
}

impl Guess {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let limits = self.limits.unhurried_if(self.to.is_some());
        let game = self.files.finder(&self.limits.limits()).game_argument(&self.game)?;
        let guess = Table::new(&game, Play::Normal, limits)?.guess(self.to.map(|to| to as u64))?;
        Ok(match self.json {
            true => json_line(&GuessJson::new(&self.game, &guess), out),
            false => guess_text(&guess, out.style, out),
        }?)
    }
}
