use std::collections::BTreeMap;
use std::io::Write;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use serde_json::json;
use sprague::{Game, Limits, Natural, Periodicity, Play, Progress, Table};

use crate::failure::{Failure, Result};
use crate::files::GameFinder;
use crate::options::{self, LongRunOptions};
use crate::render::json_line;
use crate::terminal::{self, Output};

const EXAMPLES: &str = "\
Examples:
  sprague period kayles take:2,5 lasker
  sprague period 0.{1..7}{0..7} --to 1e5 --json
  sprague period 0.454 --to 5e8 --checkpoint 0.454.ckpt";

const NO_THEOREM: &str = "no theorem can prove a period of this game from its values";

/// Find and prove the least period of each game's Grundy values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Period {
    /// Games on one heap
    #[arg(required = true, value_name = "GAME")]
    games: Vec<String>,
    /// Give up after heap N [default: on reaching a limit]
    #[arg(long, value_name = "N", value_parser = options::number, allow_negative_numbers = true)]
    to: Option<Natural>,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: LongRunOptions,
}

impl Period {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let limits = self.run.limits(self.to.is_some());
        let mut finder = GameFinder::new(&limits);
        let games: Vec<Game> =
            self.games.iter().map(|word| finder.game_argument(word)).collect::<Result<_>>()?;
        match &games[..] {
            [game] => self.print(0, &self.prove(game, limits)?, out),
            _ if self.run.checkpoint.is_some() => {
                Err(Failure::input("a checkpoint holds one game; name only one"))
            }
            _ => self.sweep(&games, &limits, out),
        }
    }

    fn prove(&self, game: &Game, limits: Limits) -> Result<Periodicity> {
        let mut table = Table::new(game, Play::Normal, limits)?;
        self.run.with_checkpoint(&mut table, |table| Ok(table.prove_period(self.to.as_ref())?))
    }

    /// Gives each thread a game at a time, and prints each result once those before it are out.
    fn sweep(&self, games: &[Game], limits: &Limits, out: &mut Output) -> Result<()> {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        const CANCELLED: usize = usize::MAX / 2;
        let workers = limits.threads().get().min(games.len());
        let total = games.len() as u64;
        let observer = move |mut progress: Progress| match NEXT.load(Relaxed) {
            CANCELLED.. => std::ops::ControlFlow::Break(()),
            next => {
                (progress.done, progress.total) =
                    (total.min(next.saturating_sub(workers) as u64), Some(total));
                terminal::observe(progress)
            }
        };
        let threads =
            NonZero::new(limits.threads().get() / workers).unwrap_or(NonZero::<usize>::MIN);
        let share =
            if self.to.is_some() { limits.memory() / workers as u64 } else { limits.memory() };
        let limits =
            limits.clone().with_threads(threads).with_memory(share).with_observer(observer);
        std::thread::scope(|scope| {
            let (results, finished) = mpsc::channel();
            for _ in 0..workers {
                let (results, limits) = (results.clone(), &limits);
                let indexes = std::iter::repeat_with(|| NEXT.fetch_add(1, Relaxed))
                    .take_while(|&index| index < games.len());
                scope.spawn(move || {
                    indexes.for_each(|index| {
                        drop(results.send((index, self.prove(&games[index], limits.clone()))))
                    })
                });
            }
            drop(results);
            let (mut waiting, mut printed) = (BTreeMap::new(), 0);
            let ended = finished.iter().try_for_each(|(index, result)| {
                waiting.insert(index, result);
                while let Some(result) = waiting.remove(&printed) {
                    self.print(printed, &result?, out)?;
                    printed += 1;
                }
                Ok(out.flush()?)
            });
            NEXT.store(CANCELLED, Relaxed);
            ended
        })
    }

    fn print(&self, index: usize, found: &Periodicity, out: &mut Output) -> Result<()> {
        let game = &self.games[index];
        let (json, text) = match found {
            Periodicity::Proved(found) => {
                let [preperiod, period, saltus] =
                    [found.preperiod(), found.period(), found.saltus()].map(Natural::to_string);
                let gain = if saltus == "0" { String::new() } else { format!(", saltus {saltus}") };
                let text = format!("period {period}{gain}, preperiod {preperiod} (proved)");
                (
                    json!({"game": game, "proved": true, "preperiod": preperiod, "period": period, "saltus": saltus}),
                    text,
                )
            }
            Periodicity::NotFound(searched) => {
                let further = if self.to.is_none() { " (--to looks further)" } else { "" };
                let text =
                    format!("no period is proved by the values up to heap {searched}{further}");
                (json!({"game": game, "proved": false, "searched": searched.to_string()}), text)
            }
            Periodicity::NoTheorem(searched) => {
                let text = format!("{NO_THEOREM} (`sprague guess` may suggest one)");
                (
                    json!({"game": game, "proved": false, "searched": searched.to_string(), "reason": NO_THEOREM}),
                    text,
                )
            }
        };
        Ok(if self.json { json_line(&json, out) } else { writeln!(out, "{game}: {text}") }?)
    }
}
