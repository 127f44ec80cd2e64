//! The values and the moves of a game, by a proved law.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use itertools::Itertools;

use super::listing::{Counted, as_parts, moves_to};
use crate::engines::prove::{Answers, Obstacle, Options, Prover, Saltus};
use crate::engines::{Evaluator, Grundy, LISTING_STEPS, Parts, machine_words};
use crate::error::{Error, Result};
use crate::games::Game;
use crate::language::Rule;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::each_move;
use crate::schedule::{Budget, Spends, Turn};

/// Moves are gone through one by one while that takes so few steps: to count them, and to list them
/// in the order of the rule.
const FEW_TO_COUNT: u64 = 1 << 13;
pub(super) const FEW_TO_LIST: u64 = 1 << 26;

enum Law {
    /// With its moves to each value, once they have been needed.
    Automaton(Box<Answers>, Option<Result<Options>>),
    Saltus(Saltus),
}

/// If its law tells only who wins, a win has the value 1, and only moves to 0 can be asked for.
pub(super) struct ByLaw {
    game: Game,
    clipped: Rule,
    law: Law,
}

impl ByLaw {
    /// By the best that `prover` has.
    pub(super) fn new(
        game: &Game,
        rule: &Arc<Rule>,
        prover: &Prover,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let law = match (prover.saltus(), prover.theorem()) {
            (Some(saltus), _) => Law::Saltus(saltus.clone()),
            (_, Some(theorem)) => Law::Automaton(Box::new(Answers::new(theorem, budget)?), None),
            _ => return Ok(None),
        };
        Ok(Some(Self { game: game.clone(), clipped: rule.clipped(), law }))
    }

    #[inline]
    pub(super) fn gives_values(&self) -> bool {
        !matches!(&self.law, Law::Automaton(answers, _) if !answers.theorem().gives_values())
    }

    /// The moves to `target` one by one, unless that takes more than `steps`.
    fn one_by_one(
        &mut self,
        (component, target): (&[Natural], &Natural),
        (most, steps): (usize, u64),
        budget: &mut Budget,
    ) -> Result<Option<Vec<Counted>>> {
        let words =
            machine_words(component).ok().filter(|words| self.clipped.least_steps(words) <= steps);
        // Values are listed as machine words, where the largest stands for all beyond.
        let Some(words) = words.filter(|_| target.saturated() < u64::MAX) else { return Ok(None) };
        match budget.within(steps, |budget| self.go_through(&words, (target, most), budget)) {
            Err(error) if error.is_out_of_memory() => Ok(None),
            turn => turn.map(Turn::done),
        }
    }

    fn go_through(
        &mut self,
        position: &[u64],
        (target, most): (&Natural, usize),
        budget: &mut Budget,
    ) -> Result<Vec<Counted>> {
        let Self { game, clipped, law } = self;
        let mut value = |part: &[u64], budget: &mut Budget| {
            let value = law.value(&part.iter().map(|&own| own.into()).collect_vec(), budget)?;
            let too_large =
                || Error::too_large(message!("a value past 2^64 is too large to search"));
            value.map(|own| own.to_u64().ok_or_else(too_large)).transpose()
        };
        if game.facts.is_own {
            return moves_to(clipped, (position, target.saturated(), most), budget, value);
        }
        let mut found = Vec::new();
        each_move(&*game.definition, position, budget, |parts, budget| {
            // Only games on heaps can leave nothing, and their misère play goes by a quotient.
            let mut total = Some(0);
            for part in parts {
                total = total.zip(value(part, budget)?).map(|(total, own)| total ^ own);
            }
            if found.len() < most && total == target.to_u64() {
                budget.memory.check_lists(found.len(), 3 * position.len())?;
                budget.spend(LISTING_STEPS)?;
                found.push(parts.iter().map(|part| (part.to_vec(), 1)).collect());
            }
            Ok(if found.len() < most { Continue(()) } else { Break(()) })
        })?;
        Ok(found)
    }

    /// How many moves reach `target`, and the first `most`, in time that grows with the digits.
    fn all_at_once(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<(Natural, Vec<Parts>)> {
        let (answers, options) = match &mut self.law {
            Law::Saltus(saltus) => {
                return saltus
                    .moves(&component[0], target, most, budget)
                    .map_err(Obstacle::into_error);
            }
            Law::Automaton(answers, options) => (answers, options),
        };
        let theorem = answers.theorem();
        let options = kept(options, || Options::aimed(theorem, budget))?;
        let mut given = component.to_vec();
        if theorem.gives_values() {
            let Some(value) = theorem.coding().encode(target, theorem.automaton().numeration())
            else {
                return Ok(Default::default());
            };
            given.push(value);
        }
        let count = options.count(&given, budget)?;
        let moves = if most == 0 || count.is_zero() {
            Vec::new()
        } else {
            options.list(&given, most, budget)?
        };
        Ok((count, moves.into_iter().map(|parts| without_empty_heaps(&self.game, parts)).collect()))
    }

    /// The last resort, after `refusal`.
    fn however_many(
        &mut self,
        question: (&[Natural], &Natural),
        most: usize,
        refusal: Error,
        budget: &mut Budget,
    ) -> Result<Vec<Counted>> {
        match machine_words(question.0) {
            Ok(words) if budget.outlasts(&refusal) && question.1.saturated() < u64::MAX => {
                self.go_through(&words, (question.1, most), budget)
            }
            _ => Err(refusal),
        }
    }
}

impl Law {
    #[inline]
    fn value(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Option<Natural>> {
        match self {
            Self::Automaton(answers, _) => answers.value(component, budget),
            Self::Saltus(saltus) => Ok(Some(saltus.pattern().value(&component[0]))),
        }
    }
}

/// What `slot` has, or else what `build` gives. A refusal is kept unless other limits might lift it.
pub(super) fn kept<T>(
    slot: &mut Option<Result<T>>,
    build: impl FnOnce() -> Result<T>,
) -> Result<&T> {
    let built = match slot.take() {
        Some(known) => known,
        None => match build() {
            Err(error) if !error.is_limit() || !error.remedies().is_empty() => return Err(error),
            built => built,
        },
    };
    slot.insert(built).as_ref().map_err(Error::clone)
}

/// A built-in game on heaps drops those that its formula keeps.
fn without_empty_heaps(game: &Game, mut parts: Parts) -> Parts {
    parts.retain(|part| !game.facts.has_heaps || !part[0].is_zero());
    parts
}

impl Evaluator for ByLaw {
    #[inline]
    fn value(&mut self, component: &[Natural], budget: &mut Budget) -> Result<Grundy> {
        Ok(self.law.value(component, budget)?.unwrap_or(Natural::ONE).into())
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        let question = (component, target);
        if let Some(moves) = self.one_by_one(question, (most, FEW_TO_COUNT), budget)? {
            return as_parts(&moves, budget);
        }
        match self.all_at_once(component, target, most, budget) {
            Ok((count, moves)) if count.index() <= 1 => Ok(moves),
            Ok((_, moves)) => match self.one_by_one(question, (most, FEW_TO_LIST), budget)? {
                Some(in_order) => as_parts(&in_order, budget),
                None => Ok(moves),
            },
            Err(refusal) => as_parts(&self.however_many(question, most, refusal, budget)?, budget),
        }
    }

    fn count(
        &mut self,
        component: &[Natural],
        target: &Natural,
        budget: &mut Budget,
    ) -> Result<Natural> {
        let (question, length) =
            ((component, target), |moves: Vec<Counted>| Natural::from(moves.len() as u64));
        if let Some(moves) = self.one_by_one(question, (usize::MAX, FEW_TO_COUNT), budget)? {
            return Ok(length(moves));
        }
        match self.all_at_once(component, target, 0, budget) {
            Ok((count, _)) => Ok(count),
            Err(refusal) => self.however_many(question, usize::MAX, refusal, budget).map(length),
        }
    }

    fn remark(&mut self, _: &[Natural]) -> Option<Message> {
        Some(match &self.law {
            Law::Saltus(saltus) => {
                let pattern = saltus.pattern();
                message!(
                    "from heap {start} the values have the proved period {period}, with a gain \
                     of {saltus} each time",
                    start = pattern.start,
                    period = pattern.length(),
                    saltus = pattern.saltus
                )
            }
            _ if self.gives_values() => {
                message!("its value follows from a law that is proved for every position")
            }
            _ => {
                message!("whether it is lost follows from a law that is proved for every position")
            }
        })
    }
}
