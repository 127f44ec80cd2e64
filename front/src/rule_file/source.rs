//! The text of a rule file, and its errors.

use std::time::Duration;

use itertools::Itertools;
use sprague::{Error, ErrorKind};

use super::{CHUNK, Raised, Stop, Task};
use crate::failure::Failure;
use crate::place::Place;
use crate::show::{abridge, printable};
use crate::text;

#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// What one call may take.
    pub time: Duration,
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
        let (line, doing) = (own.unwrap_or(line), doing(task, position));
        let limit = |kind, cause: &str| {
            let failure = Failure::from(Error::new(kind, format!("{cause}{doing}")));
            failure.at(self.place(line)).into_error()
        };
        match stop {
            Stop::Interrupted => Error::new(ErrorKind::Interrupted, "interrupted"),
            Stop::BudgetSpent => {
                limit(ErrorKind::TimeLimit, "the rules need more than a tenth of the time limit")
            }
            Stop::Late => {
                let seconds = self.time.as_secs_f64();
                limit(
                    ErrorKind::TimeLimit,
                    &format!("the rules ran for over {seconds} s, a quarter of the time limit"),
                )
            }
            Stop::Error(problem) if problem.contains("not enough memory") => limit(
                ErrorKind::MemoryLimit,
                "the rules took more than their share of the memory limit",
            ),
            Stop::Error(problem) => self.fault(line, &problem, &doing),
        }
    }

    /// An error in the file. Lua's own `rules:LINE:` before `problem` overrides `line`.
    pub(super) fn fault(&self, line: usize, problem: &str, doing: &str) -> Error {
        let placed =
            problem.strip_prefix(CHUNK).and_then(|rest| rest.strip_prefix(':')?.split_once(": "));
        let (line, problem) = placed
            .and_then(|(line, rest)| Some((line.parse().ok()?, rest)))
            .unwrap_or((line, problem));
        let problem = abridge(printable(problem.lines().next().unwrap_or_default()), 300);
        Failure::input(format!("{problem}{doing}")).at(self.place(line)).into_error()
    }

    fn place(&self, line: usize) -> Place {
        // A file that ends too soon is at fault past its last line.
        let lines = text::lines(&self.text).take(line).filter(|text| !text.trim().is_empty());
        Place::whole_line(&self.name, line as u64, lines.last().unwrap_or_default())
    }
}

/// A clause to follow a message. It is empty for the run of the file itself.
pub(super) fn doing(task: Task, position: &[u64]) -> String {
    let work = match task {
        Task::Canonical => "in the hint `canonical` for",
        Task::Components => "in the hint `components` for",
        _ if position.is_empty() => return String::new(),
        _ => "while expanding",
    };
    format!(", {work} position ({})", abridge(position.iter().join(", "), 70))
}
