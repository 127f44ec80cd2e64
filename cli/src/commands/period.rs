use std::io::Write;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Arc, RwLock};

use sprague::{Limits, Natural, Remedy, Solver, message};
use sprague_front::failure::{Failure, Result};
use sprague_front::request::{Guess, NamedGame, Period, PeriodAnswer, PeriodFigures, Request};

use super::asking::{Session, print};
use crate::options::{CheckpointOption, FileOptions, LimitOptions};
use crate::process::memory::{self, Origin};
use crate::process::pool::Pool;
use crate::terminal::{self, Output};

/// With several games, each thread gets at least this many bytes.
const LEAST_SHARE: u64 = 16 << 20;
/// A saltus is looked for up to this heap, and for so many steps.
const SALTUS_HEAPS: u64 = 4000;
const SALTUS_STEPS: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct PeriodCommand {
    /// Games on one heap
    #[arg(required_unless_present = "rule", value_name = "GAME")]
    games: Vec<String>,
    #[command(flatten)]
    request: Period,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    saving: CheckpointOption,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    files: FileOptions,
}

impl PeriodCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let limits = self.limits.unhurried_if(self.request.has_length());
        let mut games = self.files.finder(&self.limits.limits()).games(&self.games)?;
        match games.len() {
            1 => self
                .saving
                .around(games.remove(0), |game| self.print(game, &self.prove(game, limits)?, out)),
            _ if self.saving.checkpoint.is_some() => {
                Err(Failure::input(message!("a checkpoint holds one game; name only one")))
            }
            _ => self.prove_each(&games, &limits, out),
        }
    }

    fn prove(&self, game: &NamedGame, limits: Limits) -> Result<PeriodAnswer> {
        Session::new(limits, false).ask(&self.request, game)
    }

    /// Gives each thread a game at a time, and a share of the memory.
    fn prove_each(&self, games: &[NamedGame], limits: &Limits, out: &mut Output) -> Result<()> {
        let most = usize::try_from(limits.memory() / LEAST_SHARE).unwrap_or(usize::MAX).max(1);
        let workers = limits.threads().get().min(games.len()).min(most);
        let (pool, total) = (Arc::new(Pool::new(games.len(), workers)), games.len() as u64);
        let watched = Arc::clone(&pool);
        let whole = limits.clone().with_observer(move |mut progress| {
            let Some(done) = watched.done() else { return ControlFlow::Break(()) };
            (progress.done, progress.total) = (done as u64, Some(total));
            terminal::observe(progress)
        });
        let threads =
            NonZero::new(limits.threads().get() / workers).unwrap_or(NonZero::<usize>::MIN);
        let share =
            whole.clone().with_threads(threads).with_memory(limits.memory() / workers as u64);
        let share = share.with_memory_gauge(move || memory::used() / workers as u64);
        let room = RwLock::new(());
        let prove = |index: usize| {
            let guard = room.read();
            let found = self.prove(&games[index], share.clone());
            drop(guard);
            let remedies = found.as_ref().map_or_else(Failure::remedies, remedies);
            if !remedies.contains(&Remedy::MoreMemory) || workers == 1 {
                return found;
            }
            // The result must not depend on the number of threads, so it gets all the memory.
            let _alone = room.write();
            self.prove(&games[index], whole.clone())
        };
        pool.run(prove, |index, found| {
            self.print(&games[index], &found?, out)?;
            Ok(out.flush()?)
        })
    }

    fn print(&self, game: &NamedGame, found: &PeriodAnswer, out: &mut Output) -> Result<()> {
        if self.json {
            return print(found, true, out);
        }
        let advice = match &found.figures {
            PeriodFigures::NoTheorem { .. } => " (`sprague guess` may suggest one)",
            PeriodFigures::NotFound { searched } if found.stopped.is_some() => {
                self.advice(game, &searched.0, remedies(found))
            }
            _ => "",
        };
        write!(out, "{}: ", game.name)?;
        print(found, false, out)?;
        Ok(writeln!(out, "{advice}")?)
    }

    /// What else could be tried, where a limit has ended the look.
    fn advice(&self, game: &NamedGame, searched: &Natural, remedies: &[Remedy]) -> &'static str {
        let limits =
            Limits::default().with_memory(self.limits.limits().memory()).with_steps(SALTUS_STEPS);
        let guess = Guess { to: Some(searched.clone().min(SALTUS_HEAPS.into()).into()) };
        let guess = guess.answer(
            &NamedGame::new(&game.name, game.game.clone()),
            &mut Solver::with_limits(limits),
        );
        match remedies {
            _ if guess.is_ok_and(|guess| guess.has_saltus) => {
                " (they seem to have a saltus, which no theorem here covers; see `sprague guess`)"
            }
            [Remedy::MoreTime, ..] => " (time ran out; --max-seconds looks further)",
            [Remedy::MoreSteps, ..] => " (the steps ran out; --max-steps looks further)",
            [] => "",
            _ if memory::limit().origin == Origin::System => {
                " (memory ran out, and the system allows no more; see `ulimit -v`, or the job's memory)"
            }
            _ => " (memory ran out; --max-memory looks further)",
        }
    }
}

fn remedies(found: &PeriodAnswer) -> &[Remedy] {
    found.stopped.as_ref().map_or(&[], |limit| limit.remedies())
}
