//! Tests a user's hints against the moves alone, on positions that are small enough to solve in
//! full. Passing proves nothing about larger ones.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;

use crate::engines::{Evaluator, Grundy, Naming, Search};
use crate::error::{Error, ErrorKind, Result};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules, each_move_within};
use crate::schedule::{Allowance, Budget, Spends, shares};
use crate::sorting::{sort_by_key, sorted};

/// The moves that each of the three stages may list.
const STAGE_MOVES: u64 = 4000;
/// The steps of one call, and how many moves a call that fails counts for.
const CALL_STEPS: u64 = 5_000_000;
const FAILURE_COST: u64 = STAGE_MOVES / 10;

type Position = Vec<u64>;

/// Solves small copies of `asked`, and the ends of play from it, and compares each with what the
/// hints make of it.
pub(super) fn check(
    (rules, naming): (&Arc<dyn Rules>, &Naming),
    asked: &[u64],
    is_misere: bool,
    budget: &mut Budget,
) -> Result<()> {
    let rationed = Arc::new(Rationed { rules: Arc::clone(rules), is_misere, left: 0.into() });
    let search = Search::new(rationed.clone(), naming.clone());
    let steps = budget.share(shares::HINTS);
    let checked = budget.within(steps, |budget| {
        let mut check = Check { rationed, naming, search, budget };
        let checked = check.stages(asked);
        check.search.forget(check.budget);
        checked
    });
    checked.map(drop)
}

/// `asked` with its numbers capped, and with all of them lowered alike. Both keep their order and
/// their zeros, so that the rules are likely to know the position.
fn small_copies(rules: &dyn Rules, asked: &[u64]) -> impl Iterator<Item = Position> + use<> {
    let is_amount = asked.iter().map(|&own| rules.name_of_number(own).is_none()).collect_vec();
    let numbers = asked.iter().copied().zip(is_amount).collect_vec();
    let largest = numbers.iter().filter(|own| own.1).map(|own| own.0).max().unwrap_or(0);
    (1..largest.min(STAGE_MOVES)).flat_map(move |cap| {
        let (mut capped, mut lowered) = (Vec::new(), Vec::new());
        for &(number, is_amount) in &numbers {
            let less = number.saturating_sub(largest - cap).max(number.min(1));
            capped.push(if is_amount { number.min(cap) } else { number });
            lowered.push(if is_amount { less } else { number });
        }
        [capped, lowered]
    })
}

struct Check<'a> {
    rationed: Arc<Rationed>,
    naming: &'a Naming,
    search: Search,
    budget: &'a mut Budget,
}

/// The rules may fail on a position that play never reaches, which then tells nothing.
fn unless_failed<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        result => Ok(result.ok()),
    }
}

impl Check<'_> {
    fn stages(&mut self, asked: &[u64]) -> Result<()> {
        self.rationed.refill();
        for copy in small_copies(&*self.rationed.rules, asked) {
            self.value(&[copy])?;
            if self.rationed.is_spent() {
                break;
            }
        }
        self.rationed.refill();
        self.value(&[asked.to_vec()])?;
        self.rationed.refill();
        self.solved().iter().try_for_each(|position| self.compare(position))
    }

    /// The value of a sum by the moves alone, if that is within reach.
    fn value(&mut self, parts: &[Position]) -> Result<Option<Grundy>> {
        if self.rationed.is_misere {
            return self.search_value(&joined(parts.iter().map(Vec::as_slice)));
        }
        let mut total = Natural::ZERO;
        for part in parts {
            match self.search_value(part)? {
                Some(Grundy::Finite(value)) => total ^= &value,
                infinite => return Ok(infinite.filter(|_| parts.len() == 1)),
            }
        }
        Ok(Some(total.into()))
    }

    fn search_value(&mut self, position: &[u64]) -> Result<Option<Grundy>> {
        let value = unless_failed(self.search.value(&naturals(position), self.budget))?;
        if value.is_none() {
            let _ = self.rationed.spend(FAILURE_COST);
        }
        Ok(value)
    }

    /// The single positions that have been solved, the smallest first.
    fn solved(&self) -> Vec<Position> {
        let single = |position: &[u64]| match self.rationed.is_misere {
            true => parts_of(position).exactly_one().ok().map(<[u64]>::to_vec),
            false => Some(position.to_vec()),
        };
        let mut solved = self.search.solved().filter_map(single).collect_vec();
        sort_by_key(&mut solved, |position| (position.len(), position.iter().max().copied()));
        solved
    }

    fn compare(&mut self, position: &Position) -> Result<()> {
        self.budget.poll()?;
        let rules = Arc::clone(&self.rationed.rules);
        if rules.is_acyclic() && !self.rationed.is_misere {
            let counter = self.search.counter(&naturals(position), self.budget);
            if unless_failed(counter)?.flatten().is_some() {
                let position = self.naming.show(position);
                return Err(self.naming.fault(message!(
                    "the rules are said to have no cycle, but play from {position} can return to \
                     a position",
                    position
                )));
            }
        }
        let Some(parts) = unless_failed(rules.components(position))? else { return Ok(()) };
        if let Some(parts) = &parts {
            self.compare_with(position, "components", parts)?;
        }
        // As in the search, `canonical` sees only what `components` leaves.
        for part in parts.as_deref().unwrap_or(std::slice::from_ref(position)) {
            if let Some(form) = unless_failed(rules.canonical(part))?.flatten() {
                self.compare_with(part, "canonical", &[form])?;
            }
        }
        Ok(())
    }

    fn compare_with(&mut self, position: &Position, hint: &str, parts: &[Position]) -> Result<()> {
        let size = self.rationed.rules.size();
        let is_misfit = |part: &Position| size.is_some_and(|size| part.len() != size);
        if is_misfit(position) || parts.iter().any(is_misfit) {
            return Ok(());
        }
        let values = self.value(std::slice::from_ref(position))?.zip(self.value(parts)?);
        let Some((own, hinted)) = values.filter(|(own, hinted)| own != hinted) else {
            return Ok(());
        };
        let position = self.naming.show(position);
        let parts = parts.iter().map(|part| self.naming.show(part)).join(" + ");
        let parts = if parts.is_empty() { message!("nothing") } else { Message::foreign(parts) };
        let values =
            if self.rationed.is_misere { message!("misère values") } else { message!("values") };
        Err(self.naming.fault(message!(
            "a hint is wrong: `{hint}` turns position {position} into {parts}, but by the moves \
             alone their {values} are {own} and {hinted}",
            hint, position, own = shown(&own), hinted = shown(&hinted); parts, values
        )))
    }
}

fn naturals(position: &[u64]) -> Vec<Natural> {
    position.iter().map(|&number| number.into()).collect()
}

fn shown(value: &Grundy) -> String {
    match value {
        Grundy::Finite(value) => value.to_string(),
        Grundy::Infinite(options) => format!("∞({})", options.iter().join(",")),
    }
}

/// The rules with no hints, and with so many moves left to list. In misère play a position is a
/// whole sum, as from [`joined`].
struct Rationed {
    rules: Arc<dyn Rules>,
    is_misere: bool,
    left: AtomicU64,
}

/// Some parts in order, each after its length.
fn joined<'a>(parts: impl Iterator<Item = &'a [u64]>) -> Position {
    sorted(parts).iter().flat_map(|part| [&[part.len() as u64], *part].concat()).collect()
}

fn parts_of(mut sum: &[u64]) -> impl Iterator<Item = &[u64]> {
    std::iter::from_fn(move || {
        let length = *sum.split_off_first()?;
        sum.split_off(..length as usize)
    })
}

impl Rationed {
    fn refill(&self) {
        self.left.store(STAGE_MOVES, Relaxed);
    }

    fn is_spent(&self) -> bool {
        self.left.load(Relaxed) == 0
    }

    fn spend(&self, moves: u64) -> Result<()> {
        self.left.store(self.left.load(Relaxed).saturating_sub(moves), Relaxed);
        if self.is_spent() {
            Err(Error::too_large(message!("the check has had its share")))
        } else {
            Ok(())
        }
    }

    fn each_move(
        &self,
        position: &[u64],
        moves: &mut Moves,
        mut visit: impl FnMut(&[&[u64]], &mut Moves) -> Result<()>,
    ) -> Result<()> {
        let cost = 1 + position.len() as u64 / 256;
        self.spend(cost)?;
        let mut own =
            Allowance { steps: Some(CALL_STEPS), is_probe: true, spent: 0, ..*moves.allowance };
        let listed = each_move_within(&*self.rules, position, &mut own, |parts| {
            self.spend(cost).and_then(|()| visit(parts, moves)).map(Continue)
        });
        moves.allowance.spent += own.spent;
        listed
    }
}

impl Rules for Rationed {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        if !self.is_misere {
            return self.each_move(position, moves, |parts, moves| moves.split(parts));
        }
        let (pieces, mut has_move) = (parts_of(position).collect_vec(), false);
        for (index, piece) in pieces.iter().enumerate() {
            self.each_move(piece, moves, |parts, moves| {
                has_move = true;
                let all = pieces[..index].iter().chain(&pieces[index + 1..]).chain(parts);
                moves.to(&joined(all.copied()))
            })?;
        }
        // A sum with no move is won, as if it had one more, to nothing.
        if has_move { Ok(()) } else { moves.split(&[]) }
    }

    fn size(&self) -> Option<usize> {
        None
    }
}
