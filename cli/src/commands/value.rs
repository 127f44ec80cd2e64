use std::io::Write;

use sprague_front::answer::json::ValueJson;
use sprague_front::failure::Result;
use sprague_front::show::{abridge, json_line};

use crate::options::{FileOptions, LimitOptions, TrustOption};
use crate::terminal::Output;

const EXAMPLES: &str = "\
Examples:
  sprague value cram 5x7
  sprague value 'kayles 10^18 + queens 8x8' --json";

/// Print the Grundy value of a position, and nothing else
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Value {
    /// Terms joined by +, each a game (default nim) and its numbers; see `sprague games`
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trust: TrustOption,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    files: FileOptions,
}

impl Value {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let limits = self.limits.limits();
        let position = self.files.finder(&limits).position_argument(&self.position)?;
        let mut solver = self.trust.solver(limits);
        let value = solver.value(&position).map_err(|error| self.trust.advise(error.into()))?;
        if solver.guessed() {
            let what = format_args!("the value of `{}` rests", abridge(&position, 60));
            self.trust.mark(what, &solver.guessed_laws());
        }
        match self.json {
            true => Ok(json_line(&ValueJson::new(&value, solver.guessed()), out)?),
            false => Ok(writeln!(out, "{value}")?),
        }
    }
}
