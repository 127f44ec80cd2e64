//! Rule files: games written in Lua 5.4, run in a sandbox.

mod clock;
mod sandbox;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use sprague::{Error, ErrorKind, Limits, Moves, Rules};

use crate::render::abridge;
use sandbox::{Listed, Sandbox};

/// The first moves are all checked as they are made, which also catches a stray `nil`.
const CAREFUL_NUMBERS: usize = 20_000;
/// From here a float may have been rounded.
const INEXACT: u64 = 1 << 53;

pub struct RuleFile {
    sandbox: Sandbox,
    /// How many more numbers are to be listed with checks.
    careful: AtomicUsize,
    /// The largest number of any position that has been listed.
    largest: AtomicU64,
}

impl RuleFile {
    /// Runs `source`, the text of the file `name`, with `arguments` as `args`.
    pub fn load(
        name: &str,
        source: &str,
        arguments: &[i64],
        limits: &Limits,
    ) -> Result<Self, Error> {
        Ok(Self {
            sandbox: Sandbox::load(name, source, arguments, limits)?,
            largest: 0.into(),
            careful: CAREFUL_NUMBERS.into(),
        })
    }

    fn list(&self, position: &[u64]) -> Result<Listed, Error> {
        let is_small = |numbers: &[u64]| numbers.iter().all(|&number| number < INEXACT);
        let exact = is_small(position);
        // A leap in size may not end in time, and only a careful call can be stopped and survived.
        let largest = position.iter().copied().max().unwrap_or(0);
        let is_leap = largest / 2 > self.largest.load(Relaxed);
        if exact && !is_leap && self.careful.load(Relaxed) == 0 {
            match self.sandbox.list(position, false, exact) {
                // A negative number reads as a large one.
                Ok(listed) if is_small(&listed.lone) && is_small(&listed.sums) => {
                    return Ok(listed);
                }
                Err(error) if error.kind() != ErrorKind::File => return Err(error),
                _ => self.careful.store(usize::MAX, Relaxed),
            }
        }
        let listed = self.sandbox.list(position, true, exact)?;
        self.largest.fetch_max(largest, Relaxed);
        self.careful.store(self.careful.load(Relaxed).saturating_sub(listed.sums.len()), Relaxed);
        Ok(listed)
    }
}

impl Rules for RuleFile {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<(), Error> {
        let Listed { lone, sums } = self.list(position)?;
        lone.chunks(self.size().unwrap_or(1)).try_for_each(|to| moves.to(to))?;
        let (mut rest, mut parts) = (&sums[..], Vec::new());
        while let Some(&count) = rest.split_off_first() {
            parts.clear();
            for _ in 0..count {
                let length =
                    self.size().or_else(|| rest.split_off_first().map(|&length| length as usize));
                let part = length.and_then(|length| rest.split_off(..length));
                // Only rules that call `move` from inside `move`, by a metatable, can garble the list.
                parts.push(part.ok_or_else(|| {
                    Error::new(
                        ErrorKind::File,
                        format!("{}: a move is malformed", self.sandbox.origin),
                    )
                })?);
            }
            moves.split(&parts)?;
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        self.sandbox.size
    }

    fn origin(&self) -> Option<&str> {
        Some(&self.sandbox.origin)
    }
}

fn expanding(position: &[u64]) -> String {
    format!("while expanding position ({})", abridge(position.iter().join(", "), 70))
}
