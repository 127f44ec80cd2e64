use sprague::{Limits, Solver};

use crate::failure::{Exit, Failure};
use crate::terminal;

#[derive(clap::Args)]
pub struct TrustOption {
    /// Where an exact answer is out of reach, answer from a guessed law, and mark it
    #[arg(long)]
    pub trust_guess: bool,
}

impl TrustOption {
    pub fn solver(&self, limits: Limits) -> Solver {
        let solver = Solver::with_limits(limits);
        if self.trust_guess { solver.trusting_guesses() } else { solver }
    }

    /// Adds to a refusal that a guess might still answer.
    pub fn advise(&self, failure: Failure) -> Failure {
        match failure.exit() == Exit::Limit && !self.trust_guess {
            true => failure
                .help("--trust-guess answers from an unproved law, if `sprague guess` finds one"),
            false => failure,
        }
    }

    pub fn mark(which: impl std::fmt::Display) {
        terminal::say("guess", format_args!("{which} rests on a guessed law, which is not proved"));
    }
}
