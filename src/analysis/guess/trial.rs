//! Tests a law far from its table. A right law satisfies the mex equation everywhere: no option of
//! a position has its value, and every smaller value is an option's.

use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::standing_in::dropped;
use super::{Guess, ends_request};
use crate::engines::{Parts, machine_words, parts_of};
use crate::error::Result;
use crate::games::Game;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::each_move_within;
use crate::schedule::{Allowance, Budget, shares};
use crate::text::abridged;

/// What a move costs besides the law and the rules.
const STEPS_PER_MOVE: u64 = 100;
/// What a request may always spend on tests: enough for about a thousand moves.
const LEAST_STEPS: u64 = 200_000;
/// A probe has this part of the steps of its magnitude.
const PROBE_PART: u64 = 3;
/// Probes stay below this, so that rules which compute with doubles are still exact.
const TOP_BITS: u32 = 50;
const PROBES_PER_MAGNITUDE: usize = 12;
/// However slow the law, a test takes so many moves if the rules give them.
const LEAST_MOVES: u64 = 16;

/// How a law did at one position.
#[derive(PartialEq)]
pub(super) enum Finding {
    /// It holds for all the moves.
    Holds,
    /// It holds for those that could be listed.
    HoldsSoFar,
    /// The options that could be listed neither bear it out nor go against it.
    Undecided,
    /// It says nothing here.
    Silent,
    /// With the reason, as a clause.
    Fails(Message),
}

/// What a law says of a position, or of a sum.
#[derive(PartialEq)]
enum Claim {
    Value(Natural),
    NotZero,
}

impl Guess {
    fn claim(&self, numbers: &[Natural]) -> Option<Claim> {
        let entry = self.law.as_ref()?.at(numbers)?;
        Some(match self.gives_values {
            true => Claim::Value(entry),
            false if entry.is_zero() => Claim::NotZero,
            false => Claim::Value(Natural::ZERO),
        })
    }

    fn claim_of_sum(&self, game: &Game, parts: &Parts) -> Option<Claim> {
        parts.iter().try_fold(Claim::Value(Natural::ZERO), |sum, part| {
            match (sum, self.claim(game.law_numbers(part)?)?) {
                (Claim::Value(sum), Claim::Value(value)) => Some(Claim::Value(sum ^ value)),
                (Claim::NotZero, Claim::NotZero) => None,
                _ => Some(Claim::NotZero),
            }
        })
    }

    /// Whether the law gives `parts` the value `target`, if it tells.
    pub(crate) fn gives(&self, game: &Game, parts: &Parts, target: &Natural) -> Option<bool> {
        match self.claim_of_sum(game, parts)? {
            Claim::Value(value) => Some(value == *target),
            Claim::NotZero => target.is_zero().then_some(false),
        }
    }

    /// Tests the law at `numbers`, on as many moves as `steps` allow. An error of the rules is
    /// passed on, unless it is a limit.
    fn test(
        &self,
        game: &Game,
        numbers: &[Natural],
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Finding> {
        let Some(own) = self.claim(numbers) else { return Ok(Finding::Silent) };
        let component = game.component_at(numbers)?;
        // The values that some option must have are those below this.
        let needed = if let Claim::Value(value) = &own { value.clone() } else { Natural::ONE };
        let (mut seen, mut equal, mut is_whole) = (Vec::new(), None, true);
        let law_steps = self.steps(numbers);
        let (mut listed, mut spent) = (0, law_steps);
        // So few moves cannot reach every value below this, so larger ones need no record.
        let recorded = needed.clone().min((steps / STEPS_PER_MOVE + 1).into());
        let mut judges_all = true;
        let mut visit = |parts: Parts| {
            spent += STEPS_PER_MOVE + law_steps * parts.len() as u64;
            match self.claim_of_sum(game, &parts) {
                Some(Claim::Value(value)) if value < recorded => {
                    seen.resize(seen.len().max(value.index() + 1), false);
                    seen[value.index()] = true;
                }
                Some(claim) if claim == own && own != Claim::NotZero => equal = Some(parts),
                claim => judges_all &= claim.is_some(),
            }
            listed += 1;
            is_whole &= spent < steps || listed < LEAST_MOVES;
            if equal.is_some() || !is_whole { Break(()) } else { Continue(()) }
        };
        let mut allowance = Allowance { steps: Some(steps), is_probe: true, ..budget.allowance() };
        let ended = match machine_words(&component) {
            Ok(words) => each_move_within(&*game.rules(), &words, &mut allowance, |parts| {
                Ok(visit(parts_of(parts)))
            }),
            Err(too_large) => game.large_moves(&component).ok_or(too_large).map(|mut all| {
                let _ = all.try_for_each(&mut visit);
            }),
        };
        budget.spend(spent + allowance.spent)?;
        // A test that the deadline has cut short must not pass for a whole one.
        budget.poll()?;
        let is_whole = match ended {
            Err(error) if !error.is_limit() => return Err(error),
            ended => is_whole && judges_all && ended.is_ok(),
        };
        let at = abridged(numbers.iter().join(" "));
        let has = match &own {
            Claim::Value(value) if self.gives_values => {
                message!("has value {value}", value = abridged(value))
            }
            Claim::Value(_) => message!("loses"),
            Claim::NotZero => message!("wins"),
        };
        let missing = Natural::from(seen.iter().take_while(|&&seen| seen).count() as u64);
        let but = match (equal, Some(&missing).filter(|&missing| is_whole && *missing < needed)) {
            (Some(parts), _) if parts.is_empty() => message!("so does its option nothing"),
            (Some(parts), _) => {
                let left = parts.iter().map(|part| part.iter().join(" ")).join(" + ");
                message!("so does its option {left}", left = abridged(left))
            }
            (None, Some(_)) if !self.gives_values => message!("none of its options loses"),
            (None, Some(missing)) => message!("none of its options has value {missing}", missing),
            (None, None) => {
                return Ok(match own {
                    _ if is_whole => Finding::Holds,
                    // One losing option shows a win, and no part of the options can refute it.
                    Claim::NotZero if !missing.is_zero() => Finding::Holds,
                    Claim::Value(_) if judges_all && listed > 0 => Finding::HoldsSoFar,
                    _ => Finding::Undecided,
                });
            }
        };
        Ok(Finding::Fails(
            message!("it fails at {at}, which by the law {has}, but {but}", at; has, but),
        ))
    }

    /// [`Guess::test`] at a position that no user has asked about, where the rules may well fail.
    fn probe(
        &self,
        game: &Game,
        point: &[u64],
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Finding> {
        let numbers = point.iter().map(|&number| number.into()).collect_vec();
        match catch_unwind(AssertUnwindSafe(|| self.test(game, &numbers, steps, budget))) {
            Ok(Err(error)) if ends_request(&error, budget) => Err(error),
            Ok(Ok(finding)) => Ok(finding),
            _ => Ok(Finding::Silent),
        }
    }

    /// Tests the law at seeded positions of every magnitude beyond its table, and records how far
    /// that went. It returns why the law fails, if it does. `fatal` is where an earlier law failed.
    pub(super) fn try_far_out(
        &mut self,
        game: &Game,
        fatal: &mut Option<Vec<u64>>,
        budget: &mut Budget,
    ) -> Result<Option<Message>> {
        let deep_steps = budget.share(shares::LAW_LONG_TEST);
        let magnitude_steps = budget.share(shares::LAW_MAGNITUDE);
        // The table is known to mislead there, so a law must do more than escape the test.
        if let Some(point) = fatal
            && self.probe(game, point, deep_steps / 4, budget)? != Finding::Holds
        {
            return Ok(Some(message!("it is not shown to hold where another law failed")));
        }
        let amount = &game.facts.largest_amount;
        if *amount > self.fitted.into() {
            let (end, amount) = (self.fitted, abridged(amount));
            return Ok(Some(message!(
                "it was fitted up to {end}, before the amount {amount} comes into play",
                end,
                amount
            )));
        }
        let mut unfinished = None;
        for bits in self.checked.max(1).ilog2() + 1..TOP_BITS {
            let (mut rng, started) = (Rng::with_seed(bits.into()), budget.steps());
            for round in 0..PROBES_PER_MAGNITUDE {
                let point = far_point(game, bits, round, &mut rng);
                let finding = self.probe(
                    game,
                    &point,
                    LEAST_STEPS.max(magnitude_steps / PROBE_PART),
                    budget,
                )?;
                if let Finding::Fails(why) = finding {
                    *fatal = Some(point);
                    return Ok(Some(why));
                } else if finding != Finding::Silent {
                    if finding != Finding::Undecided {
                        self.tested = point.iter().copied().fold(self.tested, u64::max);
                    }
                    unfinished = (finding != Finding::Holds).then_some(point);
                }
                if round > 0 && budget.steps() > started + magnitude_steps {
                    break;
                }
            }
        }
        let Some(point) = unfinished else { return Ok(None) };
        let Finding::Fails(why) = self.probe(game, &point, deep_steps, budget)? else {
            return Ok(None);
        };
        *fatal = Some(point);
        Ok(Some(why))
    }
}

/// A position whose first number has `bits` + 1 bits. Random numbers are too much alike, so some
/// are made round, and some pairs nearly equal.
fn far_point(game: &Game, bits: u32, round: usize, rng: &mut Rng) -> Vec<u64> {
    let mut first = rng.u64(1 << bits..2 << bits);
    if round % 3 == 2 {
        first -= first % [2u64, 10][round % 2].pow(rng.u32(..=bits / [1, 4][round % 2]));
    }
    let second = match round % 4 {
        0 => first + rng.u64(..3),
        1 => rng.u64(1 << bits..2 << bits),
        _ => rng.u64(..1 << bits) >> rng.u32(..=bits),
    };
    match game.table_width() {
        2 if rng.bool() => vec![first, second],
        2 => vec![second, first],
        _ => vec![first],
    }
}

/// Tests a law at the positions that it is asked about. Each gets half of what is left of one share,
/// so that many hard positions cost little more than one.
pub(crate) struct Examiner {
    steps_left: u64,
    /// The request that last had its least steps added.
    request: u64,
    passed: FxHashSet<Vec<Natural>>,
}

impl Examiner {
    pub(crate) fn new(budget: &Budget) -> Self {
        let steps_left = budget.share(shares::LAW_IN_USE);
        Self { steps_left, request: budget.request_number(), passed: FxHashSet::default() }
    }

    /// Why the law is dropped, if it fails at `numbers`.
    pub(crate) fn fault(
        &mut self,
        (guess, game): (&Guess, &Game),
        numbers: &[Natural],
        budget: &mut Budget,
    ) -> Result<Option<Message>> {
        if std::mem::replace(&mut self.request, budget.request_number()) != budget.request_number()
        {
            self.steps_left = self.steps_left.max(LEAST_STEPS);
        }
        if self.steps_left == 0 || self.passed.contains(numbers) {
            return Ok(None);
        }
        let before = budget.steps();
        let finding = guess.test(game, numbers, LEAST_STEPS.max(self.steps_left / 2), budget)?;
        self.steps_left = self.steps_left.saturating_sub(budget.steps() - before);
        if let Finding::Fails(why) = finding {
            return Ok(Some(dropped(why)));
        }
        // A question asks about each of its components several times, and a batch has many.
        if self.passed.len() == 1 << 16 {
            self.passed.clear();
        }
        self.passed.insert(numbers.to_vec());
        Ok(None)
    }
}
