//! Rule files: games written in Lua 5.4, run in a sandbox. Each front brings its own Lua.

mod interpreter;
mod rewrite;
mod source;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use sprague::internal::{self, Allowance, Message};
use sprague::{Error, ErrorKind, Moves, Remedy, Rules, message};

use crate::rule_cost::CallCost;

pub use interpreter::{
    CHUNK, Call, Interpreter, PRELUDE, Raised, Signature, Stop, TICK, Task, unpack,
};
pub use rewrite::{Unreadable, rewrite};
pub use source::Source;

/// The first moves are checked and counted, so that a file that hangs is shown its very line.
const CAREFUL_NUMBERS: usize = 20_000;
/// What a call costs besides its ticks.
const CALL_STEPS: u64 = 2000;
/// What a tick costs while it is counted, and otherwise.
const COUNTED_TICK_STEPS: u64 = 10 * TICK as u64;
const TICK_STEPS: u64 = 4 * TICK as u64;

pub struct RuleFile<I> {
    lua: I,
    source: Source,
    signature: Signature,
    is_acyclic: bool,
    /// The other hints that the file has given, each with its line.
    hints: Vec<(Task, usize)>,
    /// The place of `moves`.
    origin: String,
    /// How many more numbers are to be listed carefully.
    careful: AtomicUsize,
    cost: CallCost,
}

impl<I: Interpreter> RuleFile<I> {
    /// Runs the file, in the interpreter that `open` makes of its chunk.
    pub fn load(
        source: Source,
        open: impl FnOnce(&Source, &str) -> Result<I, Raised>,
    ) -> Result<Self, Error> {
        let refuse = |raised| source.error(raised, 1, (Task::Work, &[]));
        let chunk = source.chunk();
        let mut lua = match rewrite(&chunk) {
            Ok(exact) => open(&source, &exact).map_err(refuse)?,
            Err(Unreadable { line }) => {
                // Lua has the better words for a syntax error. Nothing is run.
                open(&source, &chunk).map_err(refuse)?;
                let cause =
                    message!("this is too long or too deeply nested; split it into statements");
                return Err(source.fault(line, cause));
            }
        };
        let signature = Signature { line: 1, size: None };
        let allowed = source.steps.map_or(u64::MAX, |steps| steps / COUNTED_TICK_STEPS + 1);
        let call = Call {
            position: &[],
            task: Task::Work,
            signature,
            carefully: true,
            ticks: Some(allowed.min(source.most_ticks())),
            time: source.time,
        };
        lua.run(call, &mut Vec::new()).map_err(|raised| match (&raised.stop, source.steps) {
            (Stop::OutOfTicks, Some(steps)) if allowed < source.most_ticks() => {
                let cause = message!(
                    "loading {path} needs more than the limit of {steps} steps",
                    path = source.name,
                    steps
                );
                internal::with_remedies(
                    internal::error(ErrorKind::TimeLimit, &[], cause),
                    &[Remedy::MoreSteps],
                )
            }
            _ => refuse(raised),
        })?;
        let missing =
            message!("expected a global function `moves`, as in `function moves(n) … end`");
        let signature = lua.find_moves().ok_or_else(|| source.fault(1, missing))?;
        if signature.size == Some(0) {
            let cause =
                message!("`moves` needs a parameter for each number of a position, or `...`");
            return Err(source.fault(signature.line, cause));
        }
        let mut given = Vec::new();
        lua.run(Call { task: Task::ListHints, ..call }, &mut given).map_err(refuse)?;
        let hints = [Task::Canonical, Task::Components].into_iter();
        let hints = hints.filter_map(|task| Some((task, *given.get(task as usize)? as usize)));
        let hints = hints.filter(|&(_, line)| line > 0).collect();
        let origin = format!("{}:{}:1", source.name, signature.line);
        Ok(Self {
            lua,
            source,
            signature,
            is_acyclic: given.first() == Some(&1),
            hints,
            origin,
            careful: CAREFUL_NUMBERS.into(),
            cost: CallCost::default(),
        })
    }

    fn run(&self, call: Call, list: &mut Vec<i64>) -> Result<(), Error> {
        self.lua.run(call, list).map_err(|raised| {
            self.source.error(raised, call.signature.line, (call.task, call.position))
        })
    }

    /// Fills `list` as the prelude does. If the allowance ends, it has the moves until then.
    fn list(
        &self,
        (task, position): (Task, &[u64]),
        allowance: &mut Allowance,
        list: &mut Vec<i64>,
    ) -> Result<(), Error> {
        let largest = position.iter().copied().max().unwrap_or(0);
        if i64::try_from(largest).is_err() {
            let cause = source::doing(message!("Lua's integers end below 2^63"), task, position);
            return Err(self.error(ErrorKind::MemoryLimit, cause).without_remedies());
        }
        let allowed = allowance.steps.map_or(u64::MAX, |steps| steps / COUNTED_TICK_STEPS + 1);
        let is_careful = self.careful.load(Relaxed) > 0 || allowance.is_probe;
        let is_counted = is_careful || self.cost.must_count(largest, allowance);
        let line = self.line_of(task).unwrap_or(self.signature.line);
        let call = Call {
            position,
            task,
            signature: Signature { line, ..self.signature },
            carefully: is_careful,
            ticks: is_counted.then_some(allowed.min(self.source.most_ticks())),
            time: allowance.time.min(self.source.time),
        };
        let listed = self.run(call, list);
        allowance.spent += CALL_STEPS
            + if is_counted { COUNTED_TICK_STEPS * self.lua.ticks() } else { self.cost.estimate() };
        match listed {
            // The quick path passes only what is plainly right. The careful one judges the rest.
            Err(error) if !is_careful && error.kind() == ErrorKind::File => {
                self.careful.store(usize::MAX, Relaxed);
                list.clear();
                return self.list((task, position), allowance, list);
            }
            listed => listed?,
        }
        if is_counted && task == Task::Work {
            self.cost.learn(largest, TICK_STEPS * self.lua.ticks(), allowance);
        }
        if is_careful && !allowance.is_probe {
            self.careful.store(self.careful.load(Relaxed).saturating_sub(list.len() + 1), Relaxed);
        }
        Ok(())
    }

    fn error(&self, kind: ErrorKind, cause: Message) -> Error {
        internal::error(kind, &[Message::foreign(&self.origin)], cause)
    }

    /// Shows `visit` the parts of each move in a list.
    #[inline]
    fn each_move(
        &self,
        list: Vec<i64>,
        mut visit: impl FnMut(&[&[u64]]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let list = list.into_iter().map(i64::cast_unsigned).collect_vec();
        let malformed = || self.error(ErrorKind::File, message!("a move is malformed"));
        let (mut rest, mut parts) = (&list[..], Vec::new());
        while let Some(&first) = rest.first() {
            if first.cast_signed() >= 0 {
                visit(&[rest.split_off(..self.size().unwrap_or(1)).ok_or_else(malformed)?])?;
                continue;
            }
            rest = &rest[1..];
            parts.clear();
            for _ in 0..!first {
                let length =
                    self.size().or_else(|| rest.split_off_first().map(|&length| length as usize));
                parts.push(
                    length.and_then(|length| rest.split_off(..length)).ok_or_else(malformed)?,
                );
            }
            visit(&parts)?;
        }
        Ok(())
    }

    fn line_of(&self, hint: Task) -> Option<usize> {
        self.hints.iter().find(|&&(given, _)| given == hint).map(|&(_, line)| line)
    }

    fn hint(&self, task: Task, position: &[u64]) -> Result<Option<Vec<Vec<u64>>>, Error> {
        let mut given = None;
        if self.line_of(task).is_some() {
            let mut list = Vec::new();
            self.list((task, position), &mut { Allowance::ANY }, &mut list)?;
            self.each_move(list, |parts| {
                given = Some(parts.iter().map(|part| part.to_vec()).collect());
                Ok(())
            })?;
        }
        Ok(given)
    }
}

impl<I: Interpreter> Rules for RuleFile<I> {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<(), Error> {
        let mut list = Vec::new();
        let listed = self.list((Task::Work, position), internal::allowance(moves), &mut list);
        self.each_move(list, |parts| moves.split(parts)).and(listed)
    }

    fn is_acyclic(&self) -> bool {
        self.is_acyclic
    }

    fn canonical(&self, position: &[u64]) -> Result<Option<Vec<u64>>, Error> {
        Ok(self.hint(Task::Canonical, position)?.and_then(|mut parts| parts.pop()))
    }

    fn components(&self, position: &[u64]) -> Result<Option<Vec<Vec<u64>>>, Error> {
        self.hint(Task::Components, position)
    }

    fn size(&self) -> Option<usize> {
        self.signature.size
    }

    fn origin(&self) -> Option<&str> {
        Some(&self.origin)
    }
}
