//! Rewrites a rule into fewer shapes, with the same moves and the same errors.

use itertools::Itertools;

use super::{Clause, Expression, Int, Items, Kind, Line, Part, Rule};
use crate::error::{Error, Result};
use crate::message;

const MOST_SYMMETRIC_NUMBERS: usize = 7;
const MOST_SYMMETRIC_NODES: u64 = 1 << 20;
/// What the lines for the items of sets may add.
const MOST_ADDED_NODES: u64 = 1 << 15;
/// The most parts that a comprehension is written out with.
const MOST_UNROLLED: usize = 16;
/// A name is replaced by what it stands for if that is no larger.
const SMALL: u64 = 16;

impl Rule {
    /// Adds each line and each condition in every other order of the numbers.
    pub(super) fn make_symmetric(&mut self) -> Result<()> {
        let size = self.size();
        let nodes =
            self.lines.iter().map(Line::size).chain(self.conditions.iter().map(|own| own.size));
        if size > MOST_SYMMETRIC_NUMBERS
            || nodes.sum::<u64>() * (1..=size as u64).product::<u64>() > MOST_SYMMETRIC_NODES
        {
            return Err(Error::input(message!(
                "the rule is too large to try in every order; `symmetric` takes up to 7 numbers"
            )));
        }
        let (mut lines, mut conditions) = (Vec::new(), Vec::new());
        for order in (0..size).permutations(size) {
            let meaning = |slot: usize| order.get(slot).copied().map(Expression::name);
            conditions.extend(self.conditions.iter().map(|own| own.substituted(&meaning)));
            for mut line in self.lines.iter().map(|line| line.substituted(&meaning)) {
                for part in &mut line.parts {
                    for (&place, number) in order.iter().zip(part.numbers.clone()) {
                        part.numbers[place] = number;
                    }
                }
                lines.push(line);
            }
        }
        self.lines = lines.into_iter().unique().collect();
        self.conditions = conditions;
        Ok(())
    }

    /// Constants are worked out, each item of a set has a line of its own, small `let`s are gone,
    /// and no condition is an `and`.
    pub(super) fn tidied(mut self) -> Self {
        let conditions = self.conditions.iter().map(|own| own.substituted(&|_| None));
        self.conditions = conditions
            .flat_map(|own| own.conjuncts())
            .filter(|own| !always_holds(own))
            .unique()
            .collect();
        let mut waiting = self.lines.drain(..).rev().collect_vec();
        let mut room = MOST_ADDED_NODES;
        while let Some(line) = waiting.pop() {
            match line.by_items(&mut room) {
                Some(lines) => waiting.extend(lines.into_iter().rev()),
                None => self.lines.push(line.tidied()),
            }
        }
        self
    }
}

fn always_holds(condition: &Expression) -> bool {
    condition.constant().is_some_and(|truth| !truth.is_zero())
}

impl Line {
    /// The same with no comprehension, if that goes through few items, which are constants.
    pub(crate) fn unrolled(&self) -> Option<Self> {
        let (mut waiting, mut parts) =
            (vec![Self { clauses: Vec::new(), ..self.clone() }], Vec::new());
        while let Some(mut line) = waiting.pop() {
            if parts.len() + waiting.len() > MOST_UNROLLED {
                return None;
            } else if line.inner.is_empty() {
                parts.append(&mut line.parts);
                continue;
            }
            let (slot, items) = match line.inner.remove(0) {
                Clause::If(condition) => {
                    for Part { copies, .. } in &mut line.parts {
                        let [none, one] = [Int::ZERO, Int::ONE].map(Expression::number);
                        let choice = [condition.clone(), copies.take().unwrap_or(one), none];
                        *copies = Some(Expression::of(Kind::Choice(choice)));
                    }
                    waiting.push(line);
                    continue;
                }
                Clause::Let(slot, value) => (slot, vec![value]),
                Clause::For(slot, Items::Set(items)) => (slot, items),
                Clause::For(slot, Items::Range([low, high])) => {
                    let items = low.constant()?.small()?..=high.constant()?.small()?;
                    (
                        slot,
                        items
                            .take(MOST_UNROLLED + 1)
                            .map(|own| Expression::number(Int::Small(own)))
                            .collect(),
                    )
                }
                Clause::For(_, Items::List(..)) => return None,
            };
            for item in items.iter().rev() {
                let is_small = item.size <= SMALL && line.size() <= MOST_ADDED_NODES;
                waiting.push(
                    is_small
                        .then(|| line.substituted(&|own| (own == slot).then(|| item.clone())))?,
                );
            }
        }
        // An error must stay one, even where no part is left to show it.
        (!self.inner.iter().any(Clause::can_fail)).then(|| Self {
            clauses: self.clauses.clone(),
            inner: Vec::new(),
            parts,
        })
    }

    /// A line for each item of its first set.
    fn by_items(&self, room: &mut u64) -> Option<Vec<Self>> {
        let (at, slot, items) =
            self.clauses.iter().enumerate().find_map(|(at, clause)| match clause {
                Clause::For(slot, Items::Set(items)) => Some((at, *slot, items)),
                _ => None,
            })?;
        let rest = self.size() - items.iter().map(|item| item.size).sum::<u64>();
        *room = room.checked_sub((rest + 1) * items.len() as u64)?;
        let mut plain = self.clone();
        plain.clauses.remove(at);
        let with = |item: &Expression| {
            let mut line = plain.clone();
            line.clauses.insert(at, Clause::Let(slot, item.clone()));
            line
        };
        Some(items.iter().map(with).collect())
    }

    fn tidied(&self) -> Self {
        let mut line = self.substituted(&|_| None);
        let is_small = |own: &Clause| matches!(own, Clause::Let(_, value) if value.size <= SMALL && !value.can_fail());
        while let Some(at) = line.clauses.iter().position(is_small) {
            if let Clause::Let(slot, value) = line.clauses.remove(at) {
                line = line.substituted(&|own| (own == slot).then(|| value.clone()));
            }
        }
        let apart = |clause: &Clause| match clause {
            Clause::If(condition) => {
                let all = condition.conjuncts().into_iter();
                all.filter(|own| !always_holds(own)).map(Clause::If).collect()
            }
            _ => vec![clause.clone()],
        };
        line.clauses = line.clauses.iter().flat_map(apart).collect();
        line
    }
}
