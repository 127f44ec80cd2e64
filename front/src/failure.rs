//! Why work stopped: the message, its place, and what might help.

use std::error::Error as _;
use std::fmt::{self, Display};
use std::io;

use itertools::Itertools;
use sprague::internal::{self, InText, Message};
use sprague::{ErrorKind, Remedy, message};

use crate::graph::{Advice, Setting};
use crate::place::Place;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// Bad input, or a file that cannot be used.
    Input,
    TimeLimit,
    MemoryLimit,
    Interrupted,
    /// The reader of the answers has gone, which is no fault.
    ClosedPipe,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    cause: Cause,
    /// What was being done, from the outside in, and last what went wrong.
    messages: Vec<Message>,
    place: Option<Place>,
    /// The text at fault, which may be in a file that the text at `place` names.
    shown: Option<Place>,
    /// Advice for any front; and that which names the options of one.
    hints: Vec<Message>,
    help: Vec<String>,
    /// Each front has its own words for these.
    remedies: Vec<Remedy>,
    /// Those that `help` names.
    settings: Vec<Setting>,
}

/// An error of the library's kind, for bad input.
pub fn input_error(message: Message) -> sprague::Error {
    internal::error(ErrorKind::Input, &[], message)
}

impl Failure {
    /// One that has no remedy.
    pub fn new(cause: Cause, message: Message) -> Self {
        let (place, shown, hints, help, remedies, settings) = Default::default();
        Self(Box::new(Details {
            cause,
            messages: vec![message],
            place,
            shown,
            hints,
            help,
            remedies,
            settings,
        }))
    }

    pub fn input(message: Message) -> Self {
        Self::new(Cause::Input, message)
    }

    pub fn file(doing: &'static str, name: impl Display, error: impl Display) -> Self {
        Self::input(message!("cannot {doing} {name}: {error}", doing, name, error))
    }

    pub fn interrupted() -> Self {
        Self::new(Cause::Interrupted, message!("interrupted"))
    }

    /// One that a higher limit might mend.
    pub fn limit(kind: ErrorKind, message: Message) -> Self {
        internal::error(kind, &[], message).into()
    }

    pub fn out_of_memory(what: Message, limit: u64) -> Self {
        let limit = limit >> 20;
        let message =
            message!("{what} needs more than the memory limit of {limit} MiB", limit; what);
        Self::limit(ErrorKind::MemoryLimit, message)
    }

    pub fn too_large_to_load(path: &str, limit: u64) -> Self {
        Self::out_of_memory(message!("loading {path}", path), limit)
    }

    /// A library error from parsing `text`, which is line `line` of `source`.
    pub fn parsing(error: sprague::Error, source: &str, line: u64, text: &str) -> Self {
        if error.kind() != ErrorKind::Input || in_rule(&error).is_some() {
            // It comes from a file that the text names, and has its own place.
            return error.into();
        }
        let span = error.span().unwrap_or(0..text.len());
        Self::from(error).at(Place::in_line(source, line, text, span))
    }

    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    pub fn is_limit(&self) -> bool {
        matches!(self.cause(), Cause::TimeLimit | Cause::MemoryLimit)
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    pub fn messages(&self) -> &[Message] {
        &self.0.messages
    }

    /// The closest place that has an excerpt.
    pub fn shown(&self) -> Option<&Place> {
        self.0.shown.as_ref()
    }

    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// Gives it a place, unless it has a closer one.
    pub fn at(mut self, place: Place) -> Self {
        if self.0.place.is_none() && self.cause() != Cause::Interrupted {
            self.0.shown =
                self.0.shown.take().or_else(|| place.excerpt.is_some().then(|| place.clone()));
            self.0.place = Some(place);
        }
        self
    }

    /// [`Failure::at`], unless it shows a text of its own.
    pub fn at_unless_shown(self, place: Place) -> Self {
        if self.shown().is_some() { self } else { self.at(place) }
    }

    /// Says where the text that it shows came from, in place of all that led to its last message.
    pub fn in_source(mut self, source: &str) -> Self {
        let shown = self.0.shown.take().map(|place| Place { source: source.to_owned(), ..place });
        self.0.messages.drain(..self.0.messages.len() - 1);
        (self.0.place, self.0.shown) = (shown.clone(), shown);
        self
    }

    pub fn hint(mut self, advice: Message) -> Self {
        self.0.hints.push(advice);
        self
    }

    pub fn hints(&self) -> &[Message] {
        &self.0.hints
    }

    pub fn help(mut self, advice: impl Display) -> Self {
        self.0.help.push(advice.to_string());
        self
    }

    pub fn advise(mut self, advice: Advice) -> Self {
        self.0.settings.extend(advice.settings);
        self.help(advice.text)
    }

    /// The settings of a graph file that might give an answer.
    pub fn settings(&self) -> &[Setting] {
        &self.0.settings
    }

    /// The place and the message, without the lines below them.
    pub fn headline(&self) -> String {
        let place = self.0.place.as_ref().map_or(String::new(), |place| format!("{place}: "));
        place + &self.0.messages.iter().join(": ")
    }

    /// The lines below the headline, each after a line break. `advice` comes before its own help.
    pub fn below(&self, advice: Option<&str>) -> String {
        let own = self.hints().iter().map(Message::to_string).chain(self.0.help.iter().cloned());
        let help = advice.map(str::to_owned).into_iter().chain(own);
        let shown = self.shown().filter(|_| self.cause() == Cause::Input);
        let excerpt = shown.into_iter().flat_map(|place| &place.excerpt).map(ToString::to_string);
        excerpt.chain(help.map(|advice| format!("\nhelp: {advice}"))).collect()
    }

    /// As an error that can pass through the library, and come back whole.
    pub fn into_error(self) -> sprague::Error {
        let kind = match self.cause() {
            Cause::Interrupted => ErrorKind::Interrupted,
            Cause::TimeLimit => ErrorKind::TimeLimit,
            Cause::MemoryLimit => ErrorKind::MemoryLimit,
            Cause::Input | Cause::ClosedPipe => ErrorKind::File,
        };
        let mut messages = self
            .place()
            .map(Message::foreign)
            .into_iter()
            .chain(self.messages().to_vec())
            .collect_vec();
        let last = messages.pop().unwrap_or(message!(""));
        let error = internal::error(kind, &messages, last);
        internal::with_remedies(error, self.remedies()).with_source(self)
    }
}

fn in_rule(error: &sprague::Error) -> Option<&InText> {
    error.source()?.downcast_ref()
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.headline(), self.below(None))
    }
}

impl std::error::Error for Failure {}

impl From<sprague::Error> for Failure {
    fn from(error: sprague::Error) -> Self {
        let cause = match error.kind() {
            ErrorKind::Interrupted => return Self::interrupted(),
            ErrorKind::TimeLimit => Cause::TimeLimit,
            ErrorKind::MemoryLimit => Cause::MemoryLimit,
            _ => Cause::Input,
        };
        let mut failure = Self::new(cause, message!(""));
        failure.0.messages = internal::messages(&error).to_vec();
        failure.0.remedies = error.remedies().to_vec();
        if let Some(Self(own)) = error.source().and_then(|source| source.downcast_ref()) {
            (failure.0.shown, failure.0.help) = (own.shown.clone(), own.help.clone());
            failure.0.hints.clone_from(&own.hints);
            failure.0.settings.clone_from(&own.settings);
        } else if let Some(InText { origin, line, text, span }) = in_rule(&error) {
            failure.0.shown = Some(Place::in_line(origin, *line, text, span.clone()));
        }
        failure
    }
}

/// For errors in writing answers. Errors on other files go through [`Failure::file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Cause::ClosedPipe, message!("")),
            _ => Self::file("write to", "standard output", error),
        }
    }
}
