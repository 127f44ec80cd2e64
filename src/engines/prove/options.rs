//! The moves of a position of any size, as the paths of an automaton.

use itertools::Itertools;

use super::checker::nim_addition;
use super::logic::{Branch, Part};
use super::{Checker, Coding, Found, Logic, Obstacle, Theorem};
use crate::automata::{Automaton, Solutions};
use crate::engines::Parts;
use crate::error::{Error, Result};
use crate::language::Linear;
use crate::message;
use crate::numbers::Natural;
use crate::schedule::{Budget, Charge};
use crate::sorting::sorted;

/// The parts of a move are put in order by trying each order.
const MOST_SORTED_PARTS: u64 = 4;

/// For each count of parts, an automaton of some given numbers and the parts in order.
pub(crate) struct Options {
    all: Vec<Solutions>,
    /// How many numbers a part has.
    size: usize,
}

impl Options {
    /// All the moves. A position is given.
    pub(crate) fn all(checker: &Checker, budget: &mut Budget) -> Result<Self> {
        let size = checker.encoding().rule.size();
        Self::of(all_moves(checker, budget), [size, size], budget)
    }

    /// The moves to a value, which is given after the position; or by a law of who wins, those that win.
    pub(crate) fn aimed(theorem: &Theorem, budget: &mut Budget) -> Result<Self> {
        let all = all_moves(theorem.checker(), budget);
        let aimed = all
            .and_then(|all| all.iter().map(|moves| with_value(theorem, moves, budget)).collect());
        Self::of(aimed, [theorem.automaton().tracks().len(), theorem.rule().size()], budget)
    }

    /// The moves of all the heaps in a run that change its value by so much, and the heaps that have such a
    /// move. The ends of the run and that change are given, and a heap comes before its parts.
    pub(crate) fn of_runs(theorem: &Theorem, budget: &mut Budget) -> Result<[Self; 2]> {
        let moves = all_moves(theorem.checker(), budget)
            .and_then(|all| all.iter().map(|moves| in_runs(theorem, moves, budget)).collect());
        let moves = Self::of(moves, [3, 1], budget)?;
        let mut heaps =
            Automaton::truth(theorem.automaton().numeration(), false).widened(0..4, budget)?;
        for own in &moves.all {
            heaps =
                heaps.or(&own.automaton().clone().projected(|track| track < 4, budget)?, budget)?;
        }
        Ok([moves, Self::of(Ok(vec![heaps]), [3, 1], budget)?])
    }

    fn of(
        built: Found<Vec<Automaton>>,
        [given, size]: [usize; 2],
        budget: &mut Budget,
    ) -> Result<Self> {
        let built = built.map_err(|obstacle| match obstacle {
            Obstacle::Error(error) => error,
            _ => Error::too_large(message!(
                "its moves leave too many parts for an automaton to list"
            )),
        })?;
        let all: Vec<_> =
            built.into_iter().map(|own| Solutions::new(own, given, budget)).try_collect()?;
        let bytes = all.iter().map(|own| own.automaton().bytes()).sum();
        // It lives as long as the caches do.
        budget.memory.charge(&mut Charge::default(), bytes)?;
        Ok(Self { all, size })
    }

    /// Moves that leave the same parts count once.
    pub(crate) fn count(&self, given: &[Natural], budget: &mut Budget) -> Result<Natural> {
        self.all.iter().map(|moves| moves.count(given, budget)).sum()
    }

    /// The first `most`: by how many parts they leave, and then by their numbers.
    pub(crate) fn list(
        &self,
        given: &[Natural],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Parts>> {
        // A list that cannot fit is refused before it is begun.
        if most > 1 << 10 {
            let count = self.count(given, budget)?.index().min(most);
            budget.memory.check_copies(count, given)?;
        }
        let mut found = Vec::new();
        for moves in &self.all {
            let lists = moves.list(given, most - found.len(), budget)?;
            found.extend(
                lists.iter().map(|numbers| numbers.chunks(self.size).map(<[_]>::to_vec).collect()),
            );
        }
        Ok(found)
    }

    pub(crate) fn has(&self, given: &[Natural], to: &Parts) -> bool {
        let numbers = [given.to_vec(), sorted(to.clone()).concat()].concat();
        let mut all = self.all.iter().map(Solutions::automaton);
        all.any(|moves| moves.tracks().len() == numbers.len() && moves.accepts(&numbers))
    }
}

/// Each has the tracks of a position, and then those of the parts.
pub(super) fn all_moves(checker: &Checker, budget: &mut Budget) -> Found<Vec<Automaton>> {
    let (encoding, size) = (checker.encoding(), checker.encoding().rule.size());
    let mut logic = encoding.logic(budget);
    let tracks = (0..MOST_SORTED_PARTS as usize * size).map(|_| logic.new_track()).collect_vec();
    let mut by_count = vec![logic.truth(false); MOST_SORTED_PARTS as usize + 1];
    for Branch { when, parts } in &encoding.branches {
        let count = parts.iter().try_fold(0u64, |all, part| all.checked_add(part.copies?));
        let count =
            count.filter(|&count| count <= MOST_SORTED_PARTS).ok_or(Obstacle::Splits)? as usize;
        let copies = parts
            .iter()
            .flat_map(|part| std::iter::repeat_n(&part.numbers, part.copies.unwrap_or(0) as usize));
        let mut own = when.clone();
        for (number, &track) in copies.flatten().zip(&tracks) {
            own = logic.equal([number, &Linear::name(track)], &own)?;
        }
        let own = own.projected(|track| track < size || tracks.contains(&track), logic.budget)?;
        by_count[count] = by_count[count].or(&own, logic.budget)?;
    }
    let mut all = Vec::new();
    for (count, moves) in by_count.iter().enumerate().filter(|(_, moves)| !moves.is_empty()) {
        let parts = tracks.chunks(size).take(count).collect_vec();
        let moves = moves.widened((0..size).chain(parts.concat()), logic.budget)?;
        let (in_order, mut sorted) = (in_order(&parts, &mut logic)?, logic.truth(false));
        for order in parts.iter().copied().permutations(count) {
            let turned =
                moves.renamed(&(0..size).chain(order.concat()).collect_vec(), logic.budget)?;
            sorted = sorted.or(&turned.and(&in_order, logic.budget)?, logic.budget)?;
        }
        all.push(sorted);
    }
    Ok(all)
}

/// Each of `parts` is lexicographically no greater than the next.
fn in_order(parts: &[&[usize]], logic: &mut Logic) -> Found<Automaton> {
    let mut all = logic.truth(true);
    for (first, second) in parts.iter().tuple_windows() {
        let mut rest = logic.truth(true);
        for (&a, &b) in first.iter().zip(*second).rev() {
            let [a, b] = [a, b].map(Linear::name);
            let below = logic.at_most([&a.clone().raised(1), &b], &logic.truth(true))?;
            rest = logic.equal([&a, &b], &rest)?.or(&below, logic.budget)?;
        }
        all = all.and(&rest, logic.budget)?;
    }
    Ok(all)
}

/// `moves` with the value that each reaches; or by a law of who wins, those that win.
fn with_value(theorem: &Theorem, moves: &Automaton, budget: &mut Budget) -> Found<Automaton> {
    let (size, logic) = (theorem.rule().size(), &mut theorem.checker().encoding().logic(budget));
    logic.spare += MOST_SORTED_PARTS as usize * size;
    let part = |tracks: &[usize]| Part {
        numbers: tracks.iter().copied().map(Linear::name).collect(),
        copies: Some(1),
        is_odd: true,
    };
    let parts = moves.tracks()[size..].chunks(size).map(part).collect_vec();
    match theorem.gives_values() {
        true => theorem.checker().worth(
            &Branch { when: moves.clone(), parts },
            theorem.automaton(),
            logic,
        ),
        false => logic.applied(theorem.automaton(), &parts[0].numbers, moves),
    }
}

/// `moves` of one heap, after the ends of a run that has it and the XOR of the values before and after.
fn in_runs(theorem: &Theorem, moves: &Automaton, budget: &mut Budget) -> Found<Automaton> {
    if theorem.coding() != Coding::Value {
        return Err(Error::too_large(message!(
            "its values are logarithms, so the moves of a run cannot be counted"
        ))
        .into());
    }
    let ([first, last, change, heap], values) = ([0, 1, 2, 3], theorem.automaton());
    let [before, after] = [4, 5].map(|more| moves.tracks().len() + more);
    let tracks =
        [heap, after].into_iter().chain(heap + 1..heap + moves.tracks().len()).collect_vec();
    let aimed = with_value(theorem, moves, budget)?.renamed(&tracks, budget)?;
    let mut logic = Logic::new(values.numeration(), after + 1, budget);
    let changed = nim_addition(values, [before, after, change], &mut logic)?;
    let changed = changed.and(&values.renamed(&[heap, before], logic.budget)?, logic.budget)?;
    let changed = changed.projected(|track| track != before, logic.budget)?;
    let all = aimed.and(&changed, logic.budget)?.projected(|track| track != after, logic.budget)?;
    let [first, last, heap] = [first, last, heap].map(Linear::name);
    let all = logic.at_most([&first, &heap], &all)?;
    logic.at_most([&heap, &last], &all)
}
