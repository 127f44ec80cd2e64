//! Misère quotients (Plambeck and Siegel), heap by heap: propose a candidate, then verify it.

mod candidate;
mod components;
mod heaps;
mod pieces;
mod reduce;
mod refine;
mod set;
#[cfg(test)]
mod tests;
mod verify;

use std::sync::Arc;

use itertools::Itertools;

use super::Repeats;
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::rules::Code;
use crate::schedule::{Budget, Charge, held_by};
pub(crate) use candidate::Candidate;
use heaps::Heaps;
pub(crate) use heaps::Source;
pub(crate) use pieces::Pieces;
use refine::{Counter, Refinement};
use verify::{Flaw, Verifier, options_of, verify};

const ROUNDS_PER_STRETCH: usize = 100;

/// The quotient of some games, as far as it has been verified. An error leaves that as it is.
pub(crate) struct Builder {
    heaps: Heaps,
    /// By game.
    periods: Vec<Option<Repeats>>,
    verified: Arc<Candidate>,
    /// `None` until the first heap.
    verifier: Option<Verifier>,
    /// How far the work on one more heap has come: its game, a candidate, and the rounds so far.
    attempt: Option<(usize, Candidate, usize)>,
    charge: Charge,
}

impl Builder {
    pub(crate) fn new(games: Vec<Source>) -> Self {
        Self {
            periods: vec![None; games.len()],
            heaps: Heaps::new(games),
            verified: Arc::new(Candidate::trivial()),
            verifier: None,
            attempt: None,
            charge: Charge::default(),
        }
    }

    pub(crate) fn monoid(&self) -> &Arc<Candidate> {
        &self.verified
    }

    /// How many heaps of `game` are verified, from heap 0.
    pub(crate) fn length(&self, game: usize) -> usize {
        self.heaps.indexes[game].partition_point(|&heap| heap < self.verified.elements.len())
    }

    /// Its least period and preperiod, if they are proved.
    pub(crate) fn period(&self, game: usize) -> Option<Repeats> {
        self.periods[game]
    }

    pub(crate) fn code(&self, game: usize) -> Option<&Code> {
        match &self.heaps.games[game] {
            Source::Heaps(_, code) => code.as_ref(),
            Source::Pieces(_) => None,
        }
    }

    /// The game of a heap of [`Candidate::least_position`], and that heap for people.
    pub(crate) fn heap(&self, index: usize) -> (usize, String) {
        let (game, size) = self.heaps.get(index);
        (
            game,
            self.pieces(game).map_or_else(|| size.to_string(), |pieces| pieces.show(size as usize)),
        )
    }

    pub(crate) fn forget(self, budget: &mut Budget) {
        budget.memory.discharge(self.charge);
        for game in self.heaps.games {
            if let Source::Pieces(pieces) = game {
                budget.memory.discharge(pieces.charge);
            }
        }
    }

    /// `heap` must be covered.
    #[inline]
    pub(crate) fn small_element(&self, game: usize, heap: u64) -> usize {
        let heap = self.periods[game].map_or(heap, |period| period.fold(heap));
        self.verified.elements[self.heaps.indexes[game][heap as usize]]
    }

    /// `heap` must be covered.
    pub(crate) fn element(&self, game: usize, heap: &Natural) -> usize {
        self.small_element(
            game,
            self.periods[game].map_or(heap.saturated(), |period| period.fold_large(heap)),
        )
    }

    /// The game that is to get one more heap, unless each game on heaps has its heap of `lasts` or a period.
    pub(crate) fn lacking(&self, lasts: &[u64]) -> Option<usize> {
        let lacks = |&game: &usize| {
            self.pieces(game).is_none()
                && self.periods[game].is_none()
                && self.length(game) as u64 <= lasts[game]
        };
        (0..lasts.len()).filter(lacks).min_by_key(|&game| self.length(game))
    }

    /// Adds heaps until none is [lacking](Builder::lacking).
    pub(crate) fn cover(&mut self, lasts: &[u64], budget: &mut Budget) -> Result<()> {
        while let Some(game) = self.lacking(lasts) {
            self.add_heap(game, budget)?;
        }
        Ok(())
    }

    fn add_heap(&mut self, game: usize, budget: &mut Budget) -> Result<()> {
        let heap = self.verified.elements.len();
        budget.report(heap as u64, None);
        self.heaps.truncate(heap);
        self.heaps.push(game);
        self.attempt.take_if(|(other, ..)| *other != game);
        let kept =
            held_by(&self.verified.table) + self.verifier.as_ref().map_or(0, Verifier::bytes);
        budget.memory.charge(&mut self.charge, 2 * kept + 64 * heap as u64)?;
        let is_piece = self.pieces(game).is_some();
        if let (Some(verifier), None) = (&mut self.verifier, &self.attempt) {
            // Nearly every heap acts as some element that is there already.
            let options = options_of(heap, &self.verified, &self.heaps, budget)?;
            budget.spend(if is_piece { 100 } else { 2 * heap as u64 })?;
            if let Some(element) = verifier.place(&self.verified, &options, budget)? {
                Arc::make_mut(&mut self.verified).elements.push(element);
                self.periods[game] = self.proved_period(game);
                return Ok(());
            }
        }
        loop {
            let (candidate, rounds) = match &self.attempt {
                None => (self.first_candidate(budget)?, 0),
                Some((_, candidate, rounds)) => match verify(candidate, &self.heaps, budget)? {
                    Ok(verifier) => break self.verifier = Some(verifier),
                    Err(Flaw::At(wrong)) => {
                        (self.next_candidate(candidate, &wrong, *rounds, budget)?, rounds + 1)
                    }
                    Err(Flaw::Malformed) => return Err(unsteady()),
                },
            };
            self.attempt = Some((game, candidate, rounds));
        }
        self.verified = self
            .attempt
            .take()
            .map(|(_, candidate, _)| Arc::new(candidate))
            .ok_or_else(unsteady)?;
        // Elements that were one may now be two, so no period stands.
        self.periods = (0..self.periods.len()).map(|game| self.proved_period(game)).collect();
        Ok(())
    }

    fn first_candidate(&self, budget: &mut Budget) -> Result<Candidate> {
        let (mut base, heap) = (Candidate::clone(&self.verified), self.heaps.len() - 1);
        base.elements.push(0);
        let has_move = !options_of(heap, &base, &self.heaps, budget)?.is_empty();
        let weights = (0..=heap).map(|other| (other == heap).into()).collect();
        let counters =
            Vec::from_iter(has_move.then_some(Counter { weights, exact: 2, modulus: 2 }));
        Refinement::new(&base, counters)?.relabel(&[], &self.heaps, budget)?.ok_or_else(unsteady)
    }

    /// One that is right about `wrong`, and all before it. Counters for all its heaps would do, as
    /// it is then the least position of its element. Fewer make a smaller candidate; and those that
    /// count a heap as the generators that it is a product of mend many positions at once.
    fn next_candidate(
        &self,
        candidate: &Candidate,
        wrong: &[usize],
        rounds: usize,
        budget: &mut Budget,
    ) -> Result<Candidate> {
        // Where the rounds do not end, some heap may need a longer period than it shows so far.
        let stretch = [1, 2, 3][rounds / ROUNDS_PER_STRETCH % 3];
        let as_products =
            candidate.elements.iter().map(|&element| candidate.least_position(element));
        let as_themselves = (0..candidate.elements.len()).map(|heap| vec![heap]);
        for (words, most) in [(as_products.collect_vec(), 2), (as_themselves.collect(), usize::MAX)]
        {
            let mut letters =
                wrong.iter().flat_map(|&heap| words[heap].iter().copied()).collect_vec();
            letters.sort_unstable();
            let counter = |(count, &heap): (usize, &usize)| {
                let period = period_of(candidate.elements[heap], candidate);
                let weights =
                    words.iter().map(|word| word.iter().filter(|&&letter| letter == heap).count());
                // Counting well past the failure saves rounds.
                let (exact, modulus) = (2 * count + 2, stretch * period * (1 + period % 2));
                Counter { weights: weights.collect(), exact, modulus }
            };
            let counters = letters.iter().rev().dedup_with_count().map(counter).collect_vec();
            for some in
                counters.into_iter().powerset().skip(1).take_while(|some| some.len() <= most)
            {
                if let Some(better) =
                    Refinement::new(candidate, some)?.relabel(wrong, &self.heaps, budget)?
                {
                    return Ok(better);
                }
            }
        }
        Err(unsteady())
    }

    /// The periodicity theorem of `docs/misere.md`.
    fn proved_period(&self, game: usize) -> Option<Repeats> {
        let code = self.code(game)?;
        let heaps = &self.heaps.indexes[game][..self.length(game)];
        let reach =
            heaps.len().checked_sub(code.digits.len() - 1)? / code.most_heaps().max(2) as usize;
        let repeats = |at: usize, length: usize| {
            self.verified.elements[heaps[at]] == self.verified.elements[heaps[at + length]]
        };
        let length = (1..reach)
            .find(|&length| (reach - length..heaps.len() - length).all(|at| repeats(at, length)))?;
        let start = (0..reach - length).rfind(|&at| !repeats(at, length)).map_or(0, |at| at + 1);
        Some(Repeats { start: start as u64, length: length as u64 })
    }
}

/// How many powers of `element` come round for ever.
fn period_of(element: usize, candidate: &Candidate) -> usize {
    let powers =
        || std::iter::successors(Some(element), |&power| Some(candidate.times(power, element)));
    let mut late = powers().skip(candidate.order());
    let first = late.next();
    1 + late.take_while(|&power| Some(power) != first).count()
}

fn unsteady() -> Error {
    Error::input(message!(
        "the rules gave other moves when asked again; the moves must depend on the position alone"
    ))
}
