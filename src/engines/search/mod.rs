//! Sprague-Grundy values for any [`Rules`], by memoised search on an explicit stack.

mod cycles;

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::interner::Interner;
use super::{Evaluator, Grundy, Parts, machine_words, parts_of};
use crate::numbers::{Held, Meter, Natural, Result, abridged};
use crate::rules::{Rules, each_move};
use cycles::Cycles;

// What `Search::values` holds in place of a value.
const UNSOLVED: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;
const CYCLIC: u32 = u32::MAX - 2;

const STEPS_PER_MOVE: u64 = 12;

pub(crate) struct Search {
    rules: Arc<dyn Rules>,
    positions: Interner,
    values: Vec<u32>,
    stack: Stack,
    cycles: Cycles,
    held: Held,
}

/// The path from the position asked about to the one being solved.
#[derive(Default)]
struct Stack {
    frames: Vec<Frame>,
    /// The moves of each frame: the number of parts, then their ids.
    moves: Vec<u32>,
    /// The parts that each frame still waits for, the next one last.
    waiting: Vec<u32>,
    seen: Vec<bool>,
}

struct Frame {
    id: u32,
    moves: usize,
    waiting: usize,
}

impl Search {
    pub(crate) fn new(rules: Arc<dyn Rules>) -> Self {
        Self {
            rules,
            positions: Interner::default(),
            values: Vec::new(),
            stack: Stack::default(),
            cycles: Cycles::default(),
            held: Held::default(),
        }
    }

    /// Names positions to analyse along with the first cycle, so that one analysis serves them all.
    pub(crate) fn expecting(
        mut self,
        positions: impl Iterator<Item = Vec<u64>> + Send + 'static,
    ) -> Self {
        self.cycles.expected = Some(Box::new(positions));
        self
    }

    pub(crate) fn knows(&self, component: &[Natural]) -> bool {
        let words: Option<Vec<u64>> = component.iter().map(Natural::to_u64).collect();
        words
            .and_then(|words| self.positions.find(&words))
            .is_some_and(|id| self.values[id as usize] != UNSOLVED)
    }

    /// Solves `component` and all that it can reach, and returns its id.
    fn solve(&mut self, component: &[Natural], meter: &mut Meter) -> Result<u32> {
        let root = self.positions.intern(&machine_words(component, meter)?);
        self.values.resize(self.positions.len(), UNSOLVED);
        if self.values[root as usize] != UNSOLVED {
            return Ok(root);
        }
        let ended = self.descend(root, meter);
        let path: Vec<u32> = self.stack.frames.drain(..).map(|frame| frame.id).collect();
        self.values.resize(self.positions.len(), UNSOLVED);
        for &id in &path {
            self.values[id as usize] = UNSOLVED;
        }
        self.stack.moves.clear();
        self.stack.waiting.clear();
        match ended {
            Ok(None) => {}
            Ok(Some(repeated)) => self.solve_with_cycles(&path, repeated, meter)?,
            Err(error) => {
                self.stack = Stack::default();
                return Err(error.while_doing(|| self.describe_search(&path)));
            }
        }
        Ok(root)
    }

    /// Stops early, with that position, on meeting one that lies on or before a cycle.
    fn descend(&mut self, root: u32, meter: &mut Meter) -> Result<Option<u32>> {
        self.enter(root, meter)?;
        while let Some(frame) = self.stack.frames.last() {
            if self.stack.waiting.len() == frame.waiting {
                self.leave();
            } else if let Some(part) = self.stack.waiting.pop() {
                match self.values[part as usize] {
                    UNSOLVED => self.enter(part, meter)?,
                    ON_PATH | CYCLIC => return Ok(Some(part)),
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    fn enter(&mut self, id: u32, meter: &mut Meter) -> Result<()> {
        let Self { rules, positions, values, stack, held, .. } = self;
        let first_waiting = stack.waiting.len();
        stack.frames.push(Frame { id, moves: stack.moves.len(), waiting: first_waiting });
        values[id as usize] = ON_PATH;
        let position = positions.get(id).to_vec();
        each_move(&**rules, &position, |parts| {
            stack.moves.push(parts.len() as u32);
            for part in parts {
                let id = positions.intern(part);
                stack.moves.push(id);
                if values.get(id as usize).is_none_or(|&value| value >= CYCLIC) {
                    stack.waiting.push(id);
                    let bytes = positions.bytes() + stack.bytes() + 4 * values.capacity() as u64;
                    meter.hold(held, bytes)?;
                }
            }
            if stack.moves.len() % 4096 < 2 * parts.len().max(1) {
                meter.afford(stack.bytes())?;
            }
            meter.spend(STEPS_PER_MOVE).map(Continue)
        })?;
        values.resize(positions.len(), UNSOLVED);
        // Small positions first: their options are then known at once, and the stack stays short.
        stack.waiting[first_waiting..].sort_by(|&a, &b| positions.get(b).cmp(positions.get(a)));
        meter.report(positions.len() as u64, None);
        // A user's rules may be slow in ways that steps do not show.
        meter.poll()
    }

    fn leave(&mut self) {
        let Stack { frames, moves, seen, .. } = &mut self.stack;
        let Some(frame) = frames.pop() else { return };
        let mut rest = &moves[frame.moves..];
        seen.clear();
        seen.resize(rest.len() + 1, false);
        while let [count, tail @ ..] = rest {
            let (parts, tail) = tail.split_at(*count as usize);
            let value = parts.iter().fold(0, |sum, &part| sum ^ self.values[part as usize]);
            if let Some(slot) = seen.get_mut(value as usize) {
                *slot = true;
            }
            rest = tail;
        }
        self.values[frame.id as usize] = seen.iter().take_while(|&&seen| seen).count() as u32;
        moves.truncate(frame.moves);
    }

    fn describe_search(&self, path: &[u32]) -> String {
        let Some(&last) = path.last() else { return "searching".to_owned() };
        let (moves, last) = (path.len() - 1, self.show(last));
        let doubt = if moves > 100_000 { "; play is very long, or has no end" } else { "" };
        format!("{}expanding position {last}, {moves} moves deep{doubt}", self.origin())
    }

    fn origin(&self) -> String {
        self.rules.origin().map_or(String::new(), |origin| format!("{origin}: "))
    }

    fn show(&self, id: u32) -> String {
        format!("({})", abridged(self.positions.get(id).iter().join(", ")))
    }

    /// The value of a solved position, if it is finite.
    fn finite_value(&self, id: u32) -> Option<u32> {
        match self.values[id as usize] {
            CYCLIC => self.cycles.label(id).map(|label| label.value),
            value => (value < CYCLIC).then_some(value),
        }
    }

    /// Up to `most` distinct moves from a solved position to value `target`.
    fn moves_to(&self, id: u32, target: u64, most: usize, meter: &mut Meter) -> Result<Vec<Parts>> {
        let mut distinct = FxHashSet::default();
        let mut found = Vec::new();
        each_move(&*self.rules, self.positions.get(id), |parts| {
            if found.len() == most {
                return Ok(Break(()));
            }
            meter.spend(STEPS_PER_MOVE)?;
            let ids = parts.iter().map(|part| self.positions.find(part));
            let value = ids.clone().try_fold(0, |sum, id| Some(sum ^ self.finite_value(id?)?));
            if value.map(u64::from) == Some(target) && distinct.insert(ids.sorted().collect_vec()) {
                found.push(parts_of(parts));
                meter.afford(200 * found.len() as u64)?;
            }
            Ok(Continue(()))
        })?;
        Ok(found)
    }
}

impl Stack {
    fn bytes(&self) -> u64 {
        let ids = self.moves.capacity() + self.waiting.capacity();
        (size_of::<Frame>() * self.frames.capacity() + 4 * ids) as u64
    }
}

impl Evaluator for Search {
    fn value(&mut self, component: &[Natural], meter: &mut Meter) -> Result<Grundy> {
        let id = self.solve(component, meter)?;
        Ok(match self.finite_value(id) {
            Some(value) => u64::from(value).into(),
            None => Grundy::Infinite(self.cycles.finite_options(id)),
        })
    }

    fn list(
        &mut self,
        component: &[Natural],
        target: &Natural,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        let id = self.solve(component, meter)?;
        if self.values[id as usize] != CYCLIC {
            return self.moves_to(id, target.saturated(), most, meter);
        }
        let mut moves = self.moves_to(id, target.saturated(), usize::MAX, meter)?;
        moves.sort_by_cached_key(|parts| self.counter_change(component, parts));
        moves.truncate(most);
        Ok(moves)
    }

    fn cycles(&mut self, component: &[Natural], meter: &mut Meter) -> Result<bool> {
        let id = self.solve(component, meter)?;
        Ok(self.values[id as usize] == CYCLIC)
    }

    fn counter_change(&self, from: &[Natural], to: &Parts) -> i64 {
        let counter = |component: &[Natural]| {
            let words = component.iter().map(Natural::saturated).collect_vec();
            let label = self.positions.find(&words).and_then(|id| self.cycles.label(id));
            label.map_or(0, |label| i64::from(label.value) << 32 | i64::from(label.wave))
        };
        to.first().map_or(0, |part| counter(part)) - counter(from)
    }

    fn expect(&mut self, range: RangeInclusive<u64>, pairs: bool, meter: &mut Meter) -> Result<()> {
        let side = (range.end() - range.start()).saturating_add(1);
        meter.afford(side.saturating_mul(if pairs { side } else { 1 }).saturating_mul(24))?;
        let positions = std::iter::repeat_n(range, 1 + usize::from(pairs));
        self.cycles.expected.get_or_insert(Box::new(positions.multi_cartesian_product()));
        Ok(())
    }
}
