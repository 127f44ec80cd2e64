//! Finds a law where the user has given none.

use super::{Finding, Inquiry, NO_FORMULA};
use crate::analysis::Table;
use crate::engines::prove::{Goal, Pattern};
use crate::error::{Error, Result};
use crate::laws::ProvedLaw;
use crate::message::Message;
use crate::positions::Play;
use crate::schedule::shares;

impl Inquiry<'_> {
    pub(super) fn find(&mut self) -> Result<Finding> {
        // A period that is known makes an automaton a mere convenience.
        let mut pattern = self.period(self.caches.budget.share(shares::PROOF_BRIEFLY))?;
        let stopped = self.seek(
            Goal::Values,
            if pattern.is_some() { shares::PROOF_LATER } else { shares::PROOF },
        )?;
        let prover = self.prover.as_ref().map(|(_, prover)| prover);
        let theorem = prover.and_then(|prover| prover.theorem()).cloned();
        pattern = pattern.or_else(|| Some(prover?.saltus()?.pattern().clone()));
        if pattern.is_none() && !theorem.as_ref().is_some_and(|own| own.gives_values()) {
            pattern = self.period(self.caches.budget.share(shares::PERIOD))?;
        }
        let law = match (theorem, pattern) {
            (Some(theorem), pattern) if theorem.gives_values() || pattern.is_none() => {
                ProvedLaw::of_theorem(&theorem, self.budget())?
            }
            (_, Some(pattern)) => self.law_of_pattern(pattern)?,
            _ => {
                let checked = self
                    .prover
                    .as_ref()
                    .map(|(_, prover)| prover.checked())
                    .filter(|&last| last > 0);
                return Ok(Finding::Unproved { reason: self.reason(stopped), checked });
            }
        };
        Ok(Finding::Proved(Box::new(law)))
    }

    pub(super) fn law_of_pattern(&mut self, pattern: Pattern) -> Result<ProvedLaw> {
        let (budget, names) = (&mut self.caches.budget, self.vocabulary.names.clone());
        let mut law = ProvedLaw::of_pattern(
            pattern,
            self.prover.as_ref().map(|(rule, _)| rule.clone()),
            names,
            budget,
        )?;
        if let Some((_, prover)) = &mut self.prover {
            law.measures =
                prover.next_checker(&mut 0, budget)?.map(|checker| checker.measures().to_vec());
        }
        Ok(law)
    }

    /// The period that the game's own formula or sequence proves within `steps`.
    pub(super) fn period(&mut self, steps: u64) -> Result<Option<Pattern>> {
        if self.play == Play::Misere || self.vocabulary.names.len() > 1 {
            return Ok(None);
        }
        let pattern = self.with_table(steps, Table::pattern);
        match pattern {
            // The prover may have a theorem all the same.
            Err(error) if error.is_limit() => Ok(None),
            pattern => pattern.map(Option::flatten),
        }
    }

    /// Why the prover has no theorem. It may have been `stopped` by a limit.
    pub(super) fn reason(&self, stopped: Option<Error>) -> Message {
        match (&self.prover, stopped) {
            (None, _) => NO_FORMULA,
            (Some((_, prover)), Some(limit)) if prover.obstacle().is_none() => {
                limit.cause().clone()
            }
            (Some((_, prover)), _) => prover.reason(),
        }
    }
}
