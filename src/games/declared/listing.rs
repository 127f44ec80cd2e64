//! The moves of a formula to a value. Equal parts are counted, and written out only to be shown.

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::engines::{LISTING_STEPS, Parts, parts_of};
use crate::error::{Error, Result};
use crate::language::{MOST_PARTS, Rule};
use crate::message;
use crate::schedule::{Budget, list_move_bytes};

/// Parts, each with how many copies of it there are.
pub(super) type Counted = Vec<(Vec<u64>, u64)>;

pub(super) fn written_out<'a>(
    parts: impl Iterator<Item = (&'a [u64], u64)> + Clone,
) -> Result<Vec<&'a [u64]>> {
    match parts.clone().map(|(_, copies)| copies).fold(0, u64::saturating_add) {
        ..=MOST_PARTS => Ok(parts
            .flat_map(|(part, copies)| std::iter::repeat_n(part, copies as usize))
            .collect()),
        count => Err(Error::unlistable(message!(
            "a move leaves {count} parts, which are too many to write out",
            count
        ))),
    }
}

/// Up to `most` distinct moves from `position` to the value `target`. `value` gives that of a part, if
/// it is finite.
pub(super) fn moves_to(
    rule: &Rule,
    (position, target, most): (&[u64], u64, usize),
    budget: &mut Budget,
    mut value: impl FnMut(&[u64], &mut Budget) -> Result<Option<u64>>,
) -> Result<Vec<Counted>> {
    if most == usize::MAX {
        budget.check_steps(rule.least_steps(position))?;
    }
    let (mut found, mut seen, mut bytes) = (Vec::new(), FxHashSet::default(), 0);
    rule.each_move(&rule.lines, position, budget, |left, budget| {
        if found.len() == most {
            return Ok(Break(()));
        }
        let mut total = Some(0);
        for (part, _) in left.parts().filter(|(_, copies)| copies % 2 == 1) {
            budget.spend(10)?;
            total = total.zip(value(part, budget)?).map(|(total, own)| total ^ own);
        }
        if total == Some(target) && left.is_uncounted {
            return Err(Error::too_large(message!(
                "a move leaves 2^64 copies or more, which are too many to tell apart"
            )));
        } else if total == Some(target) {
            let parts: Counted =
                left.parts().map(|(part, copies)| (part.to_vec(), copies)).collect();
            bytes += list_move_bytes(parts.len() * position.len());
            budget.memory.check(bytes)?;
            budget.spend(LISTING_STEPS * (1 + parts.len() as u64))?;
            let in_order =
                parts.iter().map(|(part, copies)| (part.clone(), u128::from(*copies))).sorted();
            let merged = in_order
                .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
            found.extend(seen.insert(merged.collect_vec()).then_some(parts));
        }
        Ok(Continue(()))
    })?;
    Ok(found)
}

pub(super) fn as_parts(moves: &[Counted], budget: &mut Budget) -> Result<Vec<Parts>> {
    let mut bytes = 0;
    let write = |one: &Counted| {
        let parts = written_out(one.iter().map(|(part, copies)| (&part[..], *copies)))?;
        bytes += list_move_bytes(parts.iter().map(|part| 1 + part.len()).sum());
        budget.memory.check(bytes)?;
        budget.spend(20 * parts.len() as u64).map(|()| parts_of(&parts))
    };
    moves.iter().map(write).collect()
}
