//! Chooses the way of a tally or a summary, from the cheapest to the dearest.

use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::reach::Reach;
use super::source::Source;
use super::{Region, Way, convolution, floors, one_by_one, paths, sieving};
use crate::analysis::summary::no_position;
use crate::analysis::{Summary, Table};
use crate::automata::Numeration;
use crate::engines::Sieve;
use crate::engines::prove::{
    Claim, Coding, Found, Goal, Obstacle, Pattern, Prover, attempt, sieve,
};
use crate::error::{Error, Result};
use crate::games::{Game, Proofs};
use crate::language::Rule;
use crate::message::Message;
use crate::numbers::Natural;
use crate::positions::Play;
use crate::schedule::shares::{self, Share};
use crate::schedule::{Budget, Spends, Turn};

/// For a table of more cells, the whole search for a law comes first.
const FAR_CELLS: u64 = 1 << 26;

pub(super) struct Totals {
    /// The weight of all the positions, and of the lost ones; each right up to the modulus.
    pub(super) all: IBig,
    pub(super) lost: IBig,
    pub(super) way: Way,
    pub(super) guessed_law: Option<Message>,
}

impl Totals {
    fn of([all, lost]: [IBig; 2], way: Way) -> Self {
        Self { all, lost, way, guessed_law: None }
    }
}

/// `None` if the way does not apply.
type Try<'a, C> = &'a dyn Fn(&mut C) -> Result<Option<Totals>>;

pub(super) struct Census<'a> {
    pub(super) table: &'a mut Table,
    prover: Option<(Arc<Rule>, Prover)>,
    pub(super) sieve: Option<Sieve>,
    sieve_refusal: Option<Error>,
    pub(super) reach: Option<Reach>,
}

impl Spends for Census<'_> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.table.caches.budget
    }
}

impl<'a> Census<'a> {
    pub(super) fn new(table: &'a mut Table) -> Self {
        let play = if table.is_searched() { table.play } else { Play::Normal };
        let prover = table.game.stated_rule().map(|rule| {
            (Arc::clone(&rule), Prover::new(&rule, play, table.game.facts.finite_code()))
        });
        Self { table, prover, sieve: None, sieve_refusal: None, reach: None }
    }

    pub(super) fn totals(&mut self, region: &Region) -> Result<Totals> {
        self.reach = None;
        self.by_cheapest(region).map_err(|error| self.with_reach(error, region))
    }

    fn by_cheapest(&mut self, region: &Region) -> Result<Totals> {
        if let Some(totals) = self.trying(|census| census.by_floors(region))? {
            return Ok(totals);
        }
        let facts = &self.table.game.facts;
        let is_convolved = region.convolvable_weight().is_some() && region.weight.is_none();
        let has_own_period = self.prover.is_some()
            && facts.proofs != Proofs::Always
            && facts.period.as_ref().is_none_or(|own| own.saltus().is_zero());
        // The sequence of a built-in game finds its own period. A law is then for one with a saltus.
        if is_convolved && region.width == 1 && has_own_period {
            let may_help = |census: &mut Self| census.table.known_period().is_some();
            return self.by_table_or_law(region, may_help);
        }
        let tuples = if is_convolved { 1 } else { region.heaps as u32 };
        let is_far = region.cells().saturating_pow(tuples) > FAR_CELLS;
        let briefly = |census: &mut Self| {
            let by_table = |own: &mut Self| own.by_source(region, &mut Source::Table);
            census.within(shares::EXACT_BEFORE_PROOF, by_table).map(Turn::done)
        };
        let ways: [Try<Self>; 4] = [
            &briefly,
            &|census| census.by_law(region, shares::PROOF_BRIEFLY),
            &|census| {
                census.find_sieve(region)?;
                // What follows may leave no time for this.
                census.reach = census.find_reach(region)?;
                census.by_known_sieve(region)
            },
            &|census| {
                if is_far { census.by_law(region, shares::PROOF_FOR_TALLY) } else { Ok(None) }
            },
        ];
        for way in ways {
            if let Some(totals) = self.trying(way)? {
                return Ok(totals);
            }
        }
        self.by_table_or_law(region, |_| !is_far)
    }

    /// A law is sought only if the table is refused, and one then `may_help`.
    fn by_table_or_law(
        &mut self,
        region: &Region,
        may_help: impl FnOnce(&mut Self) -> bool,
    ) -> Result<Totals> {
        let refusal = match self.by_table_or_guess(region) {
            Err(refusal) if self.budget().outlasts(&refusal) => refusal,
            totals => return totals,
        };
        let by_law = |census: &mut Self| census.by_law(region, shares::PROOF_FOR_TALLY);
        if may_help(self)
            && let Some(totals) = self.trying(by_law)?
        {
            return Ok(totals);
        }
        // A sieve goes further than a table does, so its limit is the one to lift.
        Err(self.sieve_refusal.take().unwrap_or(refusal))
    }

    /// `None` if `way` does not apply, or has met a limit that leaves room for another.
    fn trying<T>(&mut self, way: impl FnOnce(&mut Self) -> Result<Option<T>>) -> Result<Option<T>> {
        match way(self) {
            Err(refusal) if self.budget().outlasts(&refusal) => {
                if refusal.is_out_of_memory() {
                    self.table.forget();
                }
                Ok(None)
            }
            found => found,
        }
    }

    pub(super) fn by_floors(&mut self, region: &Region) -> Result<Option<Totals>> {
        if region.heaps != 1 || self.table.play != Play::Normal {
            return Ok(None);
        }
        let totals =
            applying(floors::totals(&self.table.game, region, &mut self.table.caches.budget))?;
        Ok(totals.map(|totals| Totals::of(totals, Way::Floors)))
    }

    pub(super) fn find_sieve(&mut self, region: &Region) -> Result<()> {
        (self.sieve, self.sieve_refusal) = (None, None);
        let is_alone =
            region.heaps == 1 && (self.table.play == Play::Normal || region.existing.is_empty());
        let budget = &mut self.table.caches.budget;
        if let Some((_, prover)) = self.prover.as_mut().filter(|_| is_alone)
            && let Some(checker) = prover.next_checker(&mut 0, budget)?
        {
            let steps = budget.share(shares::PROOF_TABLE);
            self.sieve = attempt(steps, budget, |budget| sieve(&checker, budget))?.ok().flatten();
        }
        Ok(())
    }

    pub(super) fn by_known_sieve(&mut self, region: &Region) -> Result<Option<Totals>> {
        let Some(sieve) = &self.sieve else { return Ok(None) };
        let totals = sieving::totals(self.table, region, sieve);
        self.sieve_refusal = totals.as_ref().err().cloned();
        Ok(Some(Totals::of(totals?, Way::Sieve)))
    }

    /// A proved law for `goal`, if one is found in `share`.
    fn law(&mut self, goal: Goal, share: Share) -> Result<Option<(Claim, Way)>> {
        let steps = self.budget().share(share).min(self.budget().share(shares::PERIOD));
        let briefly = steps.min(self.budget().share(shares::PROOF_BRIEFLY));
        let is_known = self.prover.as_ref().is_some_and(|(_, own)| own.has_reached(goal));
        let mut pattern = if is_known { None } else { self.pattern(briefly)? };
        let budget = &mut self.table.caches.budget;
        if let Some((rule, prover)) = self.prover.as_mut().filter(|_| pattern.is_none()) {
            Game::seek_law(rule, prover, goal, share, budget)?;
            if let Some(theorem) =
                prover.theorem().filter(|own| own.gives_values() || goal == Goal::Winner)
            {
                return Ok(Some((theorem.claim().clone(), Way::Automaton)));
            }
            pattern = prover.saltus().map(|own| own.pattern().clone());
        }
        if pattern.is_none() && steps > briefly {
            pattern = self.pattern(steps)?;
        }
        let Some(pattern) = pattern else { return Ok(None) };
        let claim = attempt(steps, self.budget(), |budget| {
            pattern.claim(Numeration::BINARY, Coding::Value, budget)
        })?;
        Ok(claim.ok().map(|claim| (claim, Way::Period)))
    }

    /// The period that the game's own formula or sequence proves within `steps`.
    fn pattern(&mut self, steps: u64) -> Result<Option<Pattern>> {
        if self.table.width() > 1 || self.table.is_searched() {
            return Ok(None);
        }
        let found = self.trying(|census| {
            census.table.by_values(|table| table.within(steps, Table::pattern)).map(Turn::done)
        });
        found.map(Option::flatten)
    }

    /// What a law must tell.
    fn goal(&self, region: &Region) -> Goal {
        if region.heaps > 1 || self.is_tame() { Goal::Values } else { Goal::Winner }
    }

    pub(super) fn is_tame(&self) -> bool {
        self.table.play == Play::Misere && !self.table.is_searched()
    }

    pub(super) fn by_law(&mut self, region: &Region, share: Share) -> Result<Option<Totals>> {
        let has_none = self.prover.is_none() && self.table.game.facts.period.is_none();
        if has_none || region.heaps == 0 || region.heaps > 1 && self.table.is_searched() {
            return Ok(None);
        }
        let Some((claim, way)) = self.law(self.goal(region), share)? else { return Ok(None) };
        self.by_claim(region, claim, way).map(Some)
    }

    pub(super) fn by_claim(&mut self, region: &Region, claim: Claim, way: Way) -> Result<Totals> {
        let (is_tame, mut source) =
            (self.is_tame(), Source::of_law(claim.clone(), way, self.budget())?);
        // The histogram of a few values serves any number of heaps.
        if region.heaps > 1 && region.weight.is_none() && region.convolvable_weight().is_some() {
            let steps = self.budget().share(shares::PROOF_TABLE);
            let convolved = |census: &mut Self| {
                census.within(steps, |own| own.by_source(region, &mut source)).map(Turn::done)
            };
            if let Some(totals) = self.trying(convolved)? {
                return Ok(totals);
            }
        }
        let by_paths = |census: &mut Self| {
            let (Some(size), budget) = (region.size(), census.budget()) else { return Ok(None) };
            let lost = claim.lost_sums(size / region.width, region.range.end(), is_tame, budget);
            applying(lost.and_then(|lost| paths::totals(region, &lost, budget)))
        };
        let steps = self.budget().share(shares::TALLY_BY_PATHS);
        match self.trying(|census| census.within(steps, by_paths)?.or_refusal())? {
            Some(totals) => Ok(Totals::of(totals, way)),
            None => self.by_source(region, &mut source),
        }
    }

    /// By convolution where that applies, and otherwise one position at a time.
    pub(super) fn by_source(&mut self, region: &Region, source: &mut Source) -> Result<Totals> {
        let gives_values = match source {
            Source::Table => !self.table.is_searched(),
            Source::Law(law) => law.claim.coding.gives_values(),
            Source::Guess(guess) => guess.gives_values(),
        };
        let is_of_heaps =
            region.width == 1 && region.weight.is_none() && region.existing.is_empty();
        // The quotient of one heap is a table that a formula may have more quickly.
        let has_quotient = is_of_heaps && (region.heaps != 1 || self.table.game.facts.has_heaps);
        let (totals, way) = match region.convolvable_weight() {
            Some(weight) if gives_values => {
                convolution::totals(self.table, region, &weight, source)?
            }
            Some(_) if has_quotient && matches!(source, Source::Table) => {
                self.table.count_in_misere(region)?
            }
            _ if region.heaps == 0 => {
                ([IBig::ONE, (self.table.play == Play::Normal).into()], Way::Table)
            }
            _ => (one_by_one::totals(self.table, region, source)?, source.way()),
        };
        Ok(Totals::of(totals, way))
    }

    /// Those of `region`, each less the start of its range.
    pub(super) fn lost_tuples(&mut self, region: &Region) -> Result<Vec<Vec<u64>>> {
        let list = |census: &mut Self, mut source| {
            let mut lost = Vec::new();
            let keep =
                |offsets: &[u64], _, is_lost: bool| lost.extend(is_lost.then(|| offsets.to_vec()));
            one_by_one::each_position(census.table, region, &mut source, keep).map(|()| lost)
        };
        let steps = self.budget().share(shares::PROOF_BRIEFLY);
        if let Some(lost) = self
            .trying(|census| census.within(steps, |own| list(own, Source::Table)).map(Turn::done))?
        {
            return Ok(lost);
        }
        let source = match self.law(self.goal(region), shares::PROOF_TABLE)? {
            Some((claim, way)) => Source::of_law(claim, way, self.budget())?,
            None => Source::Table,
        };
        list(self, source)
    }

    pub(super) fn summary(&mut self, region: &Region) -> Result<Option<Summary>> {
        let (play, is_tame) = (self.table.play, self.is_tame());
        let goal = if self.table.is_searched() { Goal::Winner } else { Goal::Values };
        // The sequence of a built-in game has sought its period already.
        let is_likely = self.table.game.facts.proofs != Proofs::Never && self.prover.is_some();
        let share = match self.table.game.facts.is_own || play == Play::Misere {
            true if is_likely => shares::PROOF,
            _ => shares::PROOF_BRIEFLY,
        };
        let Some((claim, way)) = self.law(goal, share)? else { return Ok(None) };
        let budget = &mut self.table.caches.budget;
        let lost = claim.lost_sums(1, region.range.end(), is_tame, budget);
        let Some(counts) = applying(lost.and_then(|lost| paths::totals(region, &lost, budget)))?
        else {
            return Ok(None);
        };
        let [_, sum, max] = match play {
            Play::Normal => claim.figures(&region.range, budget).map_err(Obstacle::into_error)?,
            Play::Misere => Default::default(),
        };
        let [positions, losing] = counts.map(|count| Natural::from_big(count.unsigned_abs()));
        let mut source = Source::of_law(claim, way, budget)?;
        let last = match self.prover.as_ref().and_then(|(_, own)| own.theorem()) {
            Some(theorem) if !region.existing.is_empty() => {
                let found = theorem.checker().last_position(&region.range, budget);
                found.map_err(Obstacle::into_error)?.ok_or_else(no_position)?
            }
            _ => vec![region.range.end().clone(); region.width],
        };
        let last = source.part(self.table, &last, region)?.entry(play).ok_or_else(no_position)?;
        Ok(Some(Summary { last, max, sum, losing, endless: Natural::ZERO, positions }))
    }
}

/// `None` if a way is outside its logic.
fn applying<T>(found: Found<T>) -> Result<Option<T>> {
    match found {
        Err(Obstacle::Error(error)) => Err(error),
        found => Ok(found.ok()),
    }
}
