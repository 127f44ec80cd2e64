use std::io::Write;

use serde_json::json;
use sprague::{Play, Table};

use crate::failure::Result;
use crate::files::GameFinder;
use crate::options::{self, LimitOptions};
use crate::render::{json_line, wrap};
use crate::terminal::Output;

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
    /// The last heap of the table [default: what takes about two seconds]
    #[arg(long, value_name = "N", value_parser = options::count)]
    to: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Guess {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let game = GameFinder::new(&self.limits.limits()).game_argument(&self.game)?;
        let limits = if self.to.is_some() {
            self.limits.over(options::unhurried())
        } else {
            self.limits.limits()
        };
        let guess = Table::new(&game, Play::Normal, limits)?.guess(self.to.map(|to| to as u64))?;
        let (law, fitted, checked) =
            (guess.law(), guess.fitted().to_string(), guess.checked().to_string());
        if self.json {
            let kind = law.as_ref().map(|_| if guess.gives_values() { "values" } else { "winner" });
            let json = json!({"game": self.game, "found": law.is_some(), "kind": kind, "law": law, "fitted": fitted, "checked": checked});
            return Ok(json_line(&json, out)?);
        }
        if !guess.gives_values() {
            writeln!(out, "A law of the values: none found, up to {checked}.")?;
        }
        let Some(law) = law else { return Ok(writeln!(out, "A law of who wins: none found.")?) };
        let heading =
            if guess.gives_values() { "A guess at the values:" } else { "A guess at who wins:" };
        writeln!(out, "{}", out.strong(heading))?;
        law.lines().try_for_each(|line| writeln!(out, "  {}", wrap(line, 90, "      ")))?;
        Ok(writeln!(out, "Fitted up to {fitted}, it then held up to {checked}. It is not proved.")?)
    }
}
