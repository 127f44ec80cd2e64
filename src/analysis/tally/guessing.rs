//! A tally by a guessed law, where that is trusted and the table is out of reach.

use super::source::Source;
use super::{Census, Region, Totals, Way};
use crate::analysis::guess::{ByGuess, Examiner, exact_or_guessed};
use crate::analysis::{Guess, Table};
use crate::automata::Numeration;
use crate::engines::prove::{Coding, Pattern, attempt};
use crate::error::Result;
use crate::message;
use crate::message::Message;
use crate::schedule::{Spends, shares};

/// A guessed law is tested at this many positions of the range.
const SAMPLES: u64 = 64;

impl Census<'_> {
    pub(super) fn by_table_or_guess(&mut self, region: &Region) -> Result<Totals> {
        let exact = |census: &mut Self| {
            census.admit_table(region)?;
            census.by_source(region, &mut Source::Table)
        };
        // A law can do no better than a period that is known.
        let may_help = |table: &mut Table| {
            table.game.may_have_law()
                && table.width() <= 2
                && !table.is_searched()
                && table.known_period().is_none()
        };
        if !region.trusts_guess || !may_help(self.table) {
            return exact(self)
                .map_err(|error| error.guessable(!region.trusts_guess && may_help(self.table)));
        }
        let steps = self.budget().share(shares::EXACT_FIRST);
        exact_or_guessed(self, Some(steps), exact, |census| {
            census.table.forget();
            let guess = census.table.by_values(Table::guess_to_use)?;
            let is_enough = guess.gives_values()
                || guess.law().is_some() && region.heaps == 1 && !census.is_tame();
            let fault = if is_enough {
                census.fault_in_range(&guess, region)?
            } else {
                Some(guess.why_none())
            };
            if let Some(why) = fault {
                return Ok(ByGuess::CannotAnswer(why));
            }
            let guessed_law = guess.statement(&census.table.game);
            Ok(ByGuess::Answers(Totals { guessed_law, ..census.by_guess(region, guess)? }))
        })
    }

    fn by_guess(&mut self, region: &Region, guess: Guess) -> Result<Totals> {
        let needs_automaton =
            region.condition.is_some() || region.weight.is_some() || guess.has_saltus();
        if let Some(pattern) = guess
            .period()
            .filter(|_| needs_automaton && region.width == 1)
            .and_then(|own| pattern_of(&guess, own))
        {
            let steps = self.budget().share(shares::PROOF_TABLE);
            if let Ok(claim) = attempt(steps, self.budget(), |budget| {
                pattern.claim(Numeration::BINARY, Coding::Value, budget)
            })? {
                return self.by_claim(region, claim, Way::Guess);
            }
        }
        let totals = self.by_source(region, &mut Source::Guess(guess));
        totals.map_err(|error| {
            error.while_doing(|| message!("the guessed law gives them one by one"))
        })
    }

    /// Why `guess` fails at the last position of `region` or at a seeded sample of them, if it does.
    fn fault_in_range(&mut self, guess: &Guess, region: &Region) -> Result<Option<Message>> {
        let (Table { game, caches, .. }, mut rng) = (&mut *self.table, fastrand::Rng::with_seed(1));
        let mut examiner = Examiner::new(&caches.budget);
        let mut sample = || {
            (0..region.width)
                .map(|_| region.range.start() + rng.u64(..region.side().saturated()))
                .collect()
        };
        let positions = std::iter::once(vec![region.range.end().clone(); region.width])
            .chain((0..SAMPLES).map(|_| sample()));
        positions
            .filter_map(|position| {
                examiner.fault((guess, game), &position, &mut caches.budget).transpose()
            })
            .next()
            .transpose()
    }
}

fn pattern_of(guess: &Guess, [start, length, saltus]: [u64; 3]) -> Option<Pattern> {
    let value = |heap: u64| guess.value(&[heap.into()])?.to_u64()?.try_into().ok();
    let values = (0..start + length).map(value).collect::<Option<_>>()?;
    Some(Pattern { start: start as usize, saltus: saltus.try_into().ok()?, values })
}
