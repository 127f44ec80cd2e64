use std::fmt;
use std::ops::Range;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a question got no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Bad notation, bad rules, or a question that does not apply to the game.
    Input,
    /// The answer needs more time than [`Limits`](crate::Limits) allows.
    TimeLimit,
    /// The answer needs more memory than [`Limits`](crate::Limits) allows.
    MemoryLimit,
    /// The observer in [`Limits`](crate::Limits) asked to stop.
    Interrupted,
    /// A file could not be read or written.
    File,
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
    message: String,
    span: Option<Range<usize>>,
}

impl Error {
    /// An error of your own, for a [`Rules`](crate::Rules) implementation to return.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), span: None }))
    }

    /// What kind of refusal this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether higher [`Limits`](crate::Limits) might give an answer.
    pub fn is_limit(&self) -> bool {
        matches!(self.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit)
    }

    /// The bytes at fault, if the error comes from parsing text.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Places an error from parsing a part of a text, which is `part` of the whole.
    pub(crate) fn within(self, part: Range<usize>) -> Self {
        match self.span() {
            Some(span) => self.at(part.start + span.start..part.start + span.end),
            None => self.at(part),
        }
    }

    /// Puts `context` before the message of a limit. Other errors name their own place.
    pub(crate) fn while_doing(mut self, context: impl FnOnce() -> String) -> Self {
        if self.is_limit() {
            self.0.message = format!("{}: {}", context(), self.0.message);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// Text that is safe in a message: one short line, whatever the user gave.
pub(crate) fn abridged(text: impl fmt::Display) -> String {
    let shown = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let chars: Vec<char> = text.to_string().chars().map(shown).collect();
    if chars.len() <= 70 {
        return chars.into_iter().collect();
    }
    chars[..44].iter().chain(&['…']).chain(&chars[chars.len() - 16..]).collect()
}
