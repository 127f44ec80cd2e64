//! Why a command stopped: the message, its place and the exit code.

use std::fmt::{self, Display, Write};
use std::io;

use sprague::ErrorKind;

use crate::terminal;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    /// The reader closed the pipe, which is no fault.
    Quiet = 0,
    /// `check` has shown a difference.
    Difference = 1,
    BadInput = 2,
    Limit = 3,
    Interrupted = 130,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    exit: Exit,
    message: String,
    place: Option<Place>,
    /// Lines below the message: the text at fault, and advice.
    below: String,
}

/// A place in a text, counted from 1 in lines and characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub source: String,
    pub line: u64,
    pub column: u64,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source, self.line, self.column)
    }
}

impl Failure {
    pub fn new(exit: Exit, message: impl Into<String>) -> Self {
        Self(Box::new(Details { exit, message: message.into(), place: None, below: String::new() }))
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(Exit::BadInput, message)
    }

    pub fn file(doing: &str, name: impl Display, error: impl Display) -> Self {
        Self::input(format!("cannot {doing} {name}: {error}"))
    }

    pub fn interrupted() -> Self {
        Self::new(Exit::Interrupted, "interrupted")
    }

    pub fn exit(&self) -> Exit {
        self.0.exit
    }

    pub fn place(&self) -> Option<Place> {
        self.0.place.clone()
    }

    /// Gives it a place, unless it has a closer one.
    pub fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub fn help(mut self, advice: impl Display) -> Self {
        let _ = write!(self.0.below, "\nhelp: {advice}");
        self
    }

    /// Places it at the bytes `span` of `text`, which is line `line` of `source`, and shows them.
    pub fn in_line(
        mut self,
        source: &str,
        line: u64,
        text: &str,
        span: std::ops::Range<usize>,
    ) -> Self {
        let before = text.get(..span.start).unwrap_or_default();
        let (column, width) =
            (before.chars().count(), text.get(span).map_or(1, |s| s.chars().count()));
        let skipped = column.saturating_sub(40);
        let shown = |c: char| if c.is_control() { ' ' } else { c };
        let excerpt: String = text.chars().skip(skipped).take(100).map(shown).collect();
        let carets = " ".repeat(column - skipped) + &"^".repeat(width.clamp(1, 60));
        self.0.below.insert_str(0, &format!("\n  | {}\n  | {carets}", excerpt.trim_end()));
        self.at(Place { source: source.to_owned(), line, column: column as u64 + 1 })
    }

    /// A library error from parsing `text`, which is line `line` of `source`.
    pub fn parsing(error: sprague::Error, source: &str, line: u64, text: &str) -> Self {
        if error.kind() != ErrorKind::Input {
            // It comes from a file that the text names, and has its own place.
            return error.into();
        }
        let span = error.span().unwrap_or(0..text.len());
        Self::from(error).in_line(source, line, text, span)
    }

    /// Tells the user, and returns the exit code.
    pub fn report(&self) -> u8 {
        match self.exit() {
            Exit::Quiet | Exit::Difference => {}
            Exit::Interrupted => terminal::say("note", self),
            _ => terminal::say("error", self),
        }
        self.exit() as u8
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.0.place {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}{}", self.0.message, self.0.below)
    }
}

/// The option that raises the limit that `error` reached.
pub fn remedy(error: &sprague::Error) -> Option<&'static str> {
    match error.kind() {
        ErrorKind::TimeLimit => Some("--max-seconds raises the time limit"),
        ErrorKind::MemoryLimit => Some("--max-memory raises the memory limit"),
        _ => None,
    }
}

impl From<sprague::Error> for Failure {
    fn from(error: sprague::Error) -> Self {
        match remedy(&error) {
            Some(remedy) => Self::new(Exit::Limit, error.to_string()).help(remedy),
            None if error.kind() == ErrorKind::Interrupted => Self::interrupted(),
            None => Self::input(error.to_string()),
        }
    }
}

/// For errors in writing answers. Errors on other files go through [`Failure::file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Exit::Quiet, ""),
            _ => Self::file("write to", "standard output", error),
        }
    }
}
