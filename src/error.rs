use std::fmt;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use itertools::Itertools;

use crate::message;
use crate::message::Message;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a question got no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Bad notation, bad rules, or a question that does not apply to the game.
    Input,
    /// The answer needs more time or more steps than [`Limits`](crate::Limits) allows.
    TimeLimit,
    /// The answer needs more memory than [`Limits`](crate::Limits) allows.
    MemoryLimit,
    /// The observer in [`Limits`](crate::Limits) asked to stop.
    Interrupted,
    /// A file could not be read or written.
    File,
}

/// What might turn a refusal into an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// A higher [time limit](crate::Limits::with_time).
    MoreTime,
    /// A higher [memory limit](crate::Limits::with_memory).
    MoreMemory,
    /// [Trusting a guessed law](crate::Solver::trusting_guesses).
    Guess,
    /// A higher [limit on steps](crate::Limits::with_steps).
    MoreSteps,
    /// A smaller position, or a look for a law in a [longer table](crate::Table::guess), where a
    /// guess was trusted and none held.
    LongerTable,
}

/// A refusal, with its reason. The solver that returned it stays usable.
///
/// ```
/// use sprague::{ErrorKind, Position};
///
/// let error = "5 -7".parse::<Position>().unwrap_err();
/// assert_eq!((error.kind(), error.span()), (ErrorKind::Input, Some(2..4)));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    /// What was being done, from the outside in, and last what went wrong.
    messages: Vec<Message>,
    span: Option<Range<usize>>,
    remedies: Vec<Remedy>,
    /// Whether the message already says in which rules, and at which position, it arose.
    is_located: bool,
    /// Whether all that it refuses is to write down a move.
    is_unlistable: bool,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

// A source is only ever read, so a panic cannot leave it half changed.
impl UnwindSafe for Details {}
impl RefUnwindSafe for Details {}

impl Error {
    /// An error of your own, for a [`Rules`](crate::Rules) implementation to return.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::of(kind, Message::foreign(message.into()))
    }

    pub(crate) fn of(kind: ErrorKind, message: Message) -> Self {
        let remedies = match kind {
            ErrorKind::TimeLimit => vec![Remedy::MoreTime],
            ErrorKind::MemoryLimit => vec![Remedy::MoreMemory],
            _ => Vec::new(),
        };
        Self(Box::new(Details {
            kind,
            messages: vec![message],
            span: None,
            remedies,
            is_located: false,
            is_unlistable: false,
            source: None,
        }))
    }

    /// Carries a host's own error, which [`std::error::Error::source`] gives back.
    ///
    /// ```
    /// use std::error::Error as _;
    /// use sprague::{Error, ErrorKind};
    ///
    /// let error = Error::new(ErrorKind::Input, "the rules failed").with_source(std::fmt::Error);
    /// assert!(error.source().is_some_and(|source| source.is::<std::fmt::Error>()));
    /// ```
    #[must_use]
    pub fn with_source(mut self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(Arc::new(source));
        self
    }

    /// Says that no higher limit would help, as for a number that the rules cannot hold.
    #[must_use]
    pub fn without_remedies(mut self) -> Self {
        self.0.remedies.clear();
        self
    }

    /// What kind of refusal this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether the question is sound, but too large. [`Error::remedies`] says what might help.
    pub fn is_limit(&self) -> bool {
        matches!(self.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit)
    }

    /// What might give an answer. It is empty where nothing would.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The bytes at fault, if the error comes from parsing text.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    pub(crate) fn messages(&self) -> &[Message] {
        &self.0.messages
    }

    /// What went wrong, without what was being done.
    pub(crate) fn cause(&self) -> &Message {
        &self.0.messages[self.0.messages.len() - 1]
    }

    pub(crate) fn input(message: Message) -> Self {
        Self::of(ErrorKind::Input, message)
    }

    pub(crate) fn interrupted() -> Self {
        Self::of(ErrorKind::Interrupted, message!("interrupted"))
    }

    /// A size that is refused under any limits.
    pub(crate) fn too_large(message: Message) -> Self {
        Self::of(ErrorKind::MemoryLimit, message).without_remedies()
    }

    /// A move whose result is too long to write down.
    pub(crate) fn unlistable(message: Message) -> Self {
        let mut error = Self::too_large(message);
        error.0.is_unlistable = true;
        error
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        self.kind() == ErrorKind::MemoryLimit
    }

    pub(crate) fn is_unlistable(&self) -> bool {
        self.0.is_unlistable
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedies.retain(|&old| old != remedy);
        self.0.remedies.push(remedy);
        self
    }

    /// Says whether a guessed law might answer what this limit refused.
    pub(crate) fn guessable(mut self, is_guessable: bool) -> Self {
        self.0.remedies.retain(|&remedy| remedy != Remedy::Guess);
        let applies = is_guessable && self.is_limit();
        self.0.remedies.extend(applies.then_some(Remedy::Guess));
        self
    }

    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    pub(crate) fn unplaced(mut self) -> Self {
        self.0.span = None;
        self
    }

    /// Places an error from parsing a part of a text, which is `part` of the whole.
    pub(crate) fn within(self, part: Range<usize>) -> Self {
        match self.span() {
            Some(span) => self.at(part.start + span.start..part.start + span.end),
            None => self.at(part),
        }
    }

    /// Puts `context` before the message.
    pub(crate) fn after(mut self, context: Message) -> Self {
        self.0.messages.insert(0, context);
        self
    }

    /// Puts `context` before the message of a limit. Other errors name their own place.
    pub(crate) fn while_doing(self, context: impl FnOnce() -> Message) -> Self {
        if self.is_limit() { self.after(context()) } else { self }
    }

    /// [`Error::while_doing`], for a context that names a game and a position: once is enough.
    pub(crate) fn in_position(self, context: impl FnOnce() -> Message) -> Self {
        if self.is_located() { self } else { self.while_doing(context) }
    }

    pub(crate) fn located(mut self, is_located: bool) -> Self {
        self.0.is_located |= is_located;
        self
    }

    pub(crate) fn is_located(&self) -> bool {
        self.0.is_located
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.messages.iter().format(": ").fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}
