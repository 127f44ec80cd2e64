//! The text of a rule file, and its errors.

use std::time::Duration;

use itertools::Itertools;
use sprague::internal::Message;
use sprague::{Error, ErrorKind, message};

use super::{CHUNK, Raised, Stop, TICK_STEPS, Task};
use crate::failure::Failure;
use crate::place::Place;
use crate::show::{abridge, printable};
use crate::text;

#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The time limit. One call that is counted may take a quarter of it.
    pub time: Duration,
    /// The limit on steps, which bounds the run of the file itself too.
    pub steps: Option<u64>,
}

impl Source {
    /// What Lua is to compile. Like Lua itself, it skips a first line that starts with `#`.
    pub(super) fn chunk(&self) -> String {
        let body = self.text.strip_suffix('\n').unwrap_or(&self.text);
        let lines = text::lines(body).flat_map(|line| [line.trim_end_matches('\u{1A}'), "\n"]);
        body.starts_with('#').then_some("-- ").into_iter().chain(lines).collect()
    }

    /// The error for a call that ended at `line`, unless it knows its own.
    pub fn error(
        &self,
        Raised { stop, line: own }: Raised,
        line: usize,
        (task, position): (Task, &[u64]),
    ) -> Error {
        let line = own.unwrap_or(line);
        let limit = |kind, cause| {
            Failure::limit(kind, doing(cause, task, position)).at(self.place(line)).into_error()
        };
        match stop {
            Stop::Interrupted => Failure::interrupted().into_error(),
            Stop::OutOfTicks => limit(
                ErrorKind::TimeLimit,
                message!("one call of the rules needs more than its share of the time limit"),
            ),
            Stop::Late => {
                limit(ErrorKind::TimeLimit, message!("the rules ran past the time limit"))
            }
            Stop::Error(problem) if problem.contains("not enough memory") => limit(
                ErrorKind::MemoryLimit,
                message!("the rules took more than their share of the memory limit"),
            ),
            Stop::Error(problem) => {
                // Lua's own `rules:LINE:` overrides `line`.
                let placed = problem
                    .strip_prefix(CHUNK)
                    .and_then(|rest| rest.strip_prefix(':')?.split_once(": "));
                let (line, problem) = placed
                    .and_then(|(line, rest)| Some((line.parse().ok()?, rest)))
                    .unwrap_or((line, &problem));
                let problem = abridge(printable(problem.lines().next().unwrap_or_default()), 300);
                self.fault(line, doing(Message::foreign(problem), task, position))
            }
        }
    }

    /// An error in the file.
    pub(super) fn fault(&self, line: usize, cause: Message) -> Error {
        Failure::input(cause).at(self.place(line)).into_error()
    }

    pub(super) fn most_ticks(&self) -> u64 {
        u64::try_from(self.time.as_nanos() / 4).unwrap_or(u64::MAX) / TICK_STEPS + 1
    }

    fn place(&self, line: usize) -> Place {
        // A file that ends too soon is at fault past its last line.
        let lines = text::lines(&self.text).take(line).filter(|text| !text.trim().is_empty());
        Place::whole_line(&self.name, line as u64, lines.last().unwrap_or_default())
    }
}

/// `cause`, with what the call was for, unless that was the run of the file itself.
pub(super) fn doing(cause: Message, task: Task, position: &[u64]) -> Message {
    let work = match task {
        Task::Canonical => message!("in the hint `canonical` for"),
        Task::Components => message!("in the hint `components` for"),
        _ if position.is_empty() => return cause,
        _ => message!("while expanding"),
    };
    let position = abridge(position.iter().join(", "), 70);
    message!("{cause}, {work} position ({position})", position; cause, work)
}
