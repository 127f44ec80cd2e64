//! What every command does with a request: asks it, marks a guess, and prints the answer.

use std::collections::HashSet;
use std::fmt::Display;

use sprague::{Limits, Position, Remedy, Solver, internal};
use sprague_front::failure::{Failure, Result};
use sprague_front::request::{Answer, Request, saving};
use sprague_front::show::{abridge, json_line};

use crate::files;
use crate::options::CheckpointOption;
use crate::report::voice;
use crate::terminal::{self, Output};

/// Judge input may bring a new game in every case.
const MOST_LAWS_NAMED: usize = 100;

pub struct Session {
    pub solver: Solver,
    /// The guessed laws that this run has named.
    named: HashSet<String>,
}

impl Session {
    pub fn new(limits: Limits, trusts_guess: bool) -> Self {
        let solver = Solver::with_limits(limits);
        Self {
            solver: if trusts_guess { solver.trusting_guesses() } else { solver },
            named: HashSet::new(),
        }
    }

    /// Makes one request of `work` and of the loading of its files.
    pub fn request<T>(&mut self, work: impl FnOnce(&mut Solver) -> T) -> T {
        internal::request_after(&mut self.solver, files::take_loading_time(), work)
    }

    pub fn ask<R: Request>(&mut self, request: &R, subject: &R::Subject) -> Result<R::Answer> {
        self.request(|solver| request.answer(subject, solver)).map_err(with_advice)
    }

    /// [`Session::ask`], with the searches saved as the user has asked.
    pub fn ask_saving<R: Request<Subject = Position>>(
        &mut self,
        request: &R,
        position: &Position,
        option: &CheckpointOption,
    ) -> Result<R::Answer> {
        let subject = (position, option.checkpoint.as_deref());
        let ask = |solver: &mut Solver| {
            saving(subject, solver, |solver| request.answer(position, solver))
        };
        option.guard("any search of a board or a graph is saved in", || {
            self.request(ask).map_err(with_advice)
        })
    }

    /// Says that `which` answer rests on those of `laws` that this run has not named yet.
    pub fn mark(&mut self, which: impl Display, laws: &[impl Display]) {
        let mut new: Vec<String> = laws.iter().map(ToString::to_string).collect();
        new.retain(|law| self.named.len() < MOST_LAWS_NAMED && self.named.insert(law.clone()));
        if !new.is_empty() {
            let laws = abridge(new.join("; "), 2000);
            terminal::say(
                "guess",
                format_args!("{which} on a guessed law, which is not proved: {laws}"),
            );
        }
    }
}

/// For a command that takes `--trust-guess`.
pub fn with_advice(error: sprague::Error) -> Failure {
    match Failure::from(error) {
        failure if failure.remedies().contains(&Remedy::Guess) => {
            failure.help("--trust-guess answers from an unproved law, if `sprague guess` finds one")
        }
        failure => failure,
    }
}

pub fn print(answer: &impl Answer, json: bool, out: &mut Output) -> Result<()> {
    Ok(if json { json_line(answer, out) } else { answer.write(voice(out.style), out) }?)
}
