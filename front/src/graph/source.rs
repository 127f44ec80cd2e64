//! The text of a graph file. Readers keep slices of it, and a slice tells its own place.

use std::cell::Cell;

use sprague::internal::Message;
use sprague::message;

use super::GraphFile;
use crate::failure::{Cause, Failure, Result};
use crate::place::Place;
use crate::text::{self, fold};

/// How many items are read between two polls.
const POLL_INTERVAL: u32 = 4096;

pub(super) struct Source<'a> {
    pub(super) file: &'a GraphFile<'a>,
    pub(super) text: &'a str,
    first_line: u64,
    /// An offset and its line. Places are mostly asked for in order.
    counted: Cell<(usize, u64)>,
    items: Cell<u32>,
    bytes: Cell<u64>,
}

impl<'a> Source<'a> {
    pub(super) fn new(file: &'a GraphFile, text: &'a str, first_line: u64) -> Result<Self> {
        if u32::try_from(text.len()).is_err() {
            let cause =
                message!("{path} is over 4 GiB, which is the most for one graph", path = file.path);
            return Err(Failure::new(Cause::MemoryLimit, cause));
        }
        let (counted, items, bytes) = (Cell::new((0, first_line)), Cell::new(0), Cell::new(0));
        Ok(Self { file, text, first_line, counted, items, bytes })
    }

    /// Its lines without their blanks, and without those that have nothing else.
    pub(super) fn filled_lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        text::lines(self.text).map(trimmed).filter(|line| !line.is_empty())
    }

    pub(super) fn offset(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        offset.min(self.text.len())
    }

    /// All from the start of `first` to the end of `last`.
    pub(super) fn span(&self, first: &str, last: &str) -> &'a str {
        &self.text[self.offset(first)..self.offset(last) + last.len()]
    }

    /// The empty slice after the last word.
    pub(super) fn end(&self) -> &'a str {
        let end = self.text.trim_end().len();
        &self.text[end..end]
    }

    pub(super) fn line_number(&self, part: &str) -> u64 {
        let offset = self.offset(part);
        let known = Some(self.counted.get()).filter(|&(from, _)| from <= offset);
        let (from, line) = known.unwrap_or((0, self.first_line));
        let bytes = self.text.as_bytes();
        let ends_line = |&at: &usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let line = line + (from..offset).filter(ends_line).count() as u64;
        self.counted.set((offset, line));
        line
    }

    /// The line that `part` starts in.
    pub(super) fn line_of(&self, part: &str) -> &'a str {
        let offset = self.offset(part);
        let start = self.text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        first_line(&self.text[start..])
    }

    pub(super) fn place(&self, part: &str) -> Place {
        let line = self.line_of(part);
        let start = self.offset(part) - self.offset(line);
        let span = start..line.len().min(start + part.len());
        Place::in_line(self.file.path, self.line_number(part), line, span)
    }

    pub(super) fn refusal(&self, part: &str, cause: Message) -> Failure {
        Failure::input(cause).at(self.place(part))
    }

    /// Counts one item that has been read, and the `bytes` that it will take.
    pub(super) fn charge(&self, bytes: u64) -> Result<()> {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        if !self.has_room_for(0) {
            return Err(Failure::too_large_to_load(self.file.path, self.file.memory));
        }
        self.items.set((self.items.get() + 1) % POLL_INTERVAL);
        if self.items.get() == 0 { (self.file.poll)() } else { Ok(()) }
    }

    pub(super) fn has_room_for(&self, bytes: u64) -> bool {
        self.bytes.get().saturating_add(bytes) <= self.file.memory
    }
}

pub(super) fn is_blank(c: char) -> bool {
    fold(c) == ' '
}

pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(is_blank)
}

pub(super) fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_blank).filter(|word| !word.is_empty())
}
