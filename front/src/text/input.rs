//! A window on a stream of text, in UTF-8.

use std::io::{self, Read};

use sprague::internal::Message;
use sprague::message;

use super::decode::decoded;
use crate::failure::{Failure, Result};
use crate::place::Place;

/// Bytes that the buffer has on each side of the data, so that a scanner may read whole blocks.
pub const MARGIN: usize = 64;
/// Small enough to stay in cache between the read and the scan.
const READ_SIZE: usize = 1 << 17;
const MAX_WINDOW: usize = 1 << 28;
/// How far ahead a file is read to choose its encoding. A stream would be held up by that.
const LOOK_AHEAD: u64 = 1 << 20;

/// The front that reads a text.
pub trait Listener {
    /// Called before more input is awaited, as its writer may be waiting for the answers so far. It
    /// may stop the reading.
    fn before_reading(&mut self) -> Result<()> {
        Ok(())
    }

    /// Something that the user should know, with its place.
    fn note(&mut self, text: &str);

    /// The same as data, for a front with words of its own.
    fn note_at(&mut self, place: &Place, note: &Message) {
        self.note(&format!("{place}: {note}"));
    }
}

/// A listener that hears nothing.
pub struct Deaf;

impl Listener for Deaf {
    fn note(&mut self, _: &str) {}
}

pub struct Input {
    name: String,
    source: Box<dyn Read>,
    /// Whether reading on could wait for someone else.
    may_block: bool,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The line that the window starts in.
    pub line: u64,
}

impl Input {
    pub fn new(name: &str, source: Box<dyn Read>, may_block: bool) -> Self {
        let ahead = if may_block { 0 } else { LOOK_AHEAD };
        Self::of_utf8(name, Box::new(decoded(source, ahead)), may_block)
    }

    pub fn of_utf8(name: &str, source: Box<dyn Read>, may_block: bool) -> Self {
        let buffer = vec![0; READ_SIZE + 2 * MARGIN];
        let (name, start, end) = (name.to_owned(), MARGIN, MARGIN);
        Self { name, source, may_block, buffer, start, end, ended: false, line: 1 }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn place(&self, line: u64, column: u64) -> Place {
        Place::new(&self.name, line, column)
    }

    pub fn may_block(&self) -> bool {
        self.may_block
    }

    pub fn ended(&self) -> bool {
        self.ended
    }

    /// The bytes read and not yet consumed.
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The first `length` bytes of the window with a margin on each side. The last byte of the
    /// margin before them is the last one consumed.
    pub fn with_margins(&self, length: usize) -> &[u8] {
        &self.buffer[self.start - MARGIN..self.start + length + MARGIN]
    }

    /// The last `length` bytes consumed. They stay until the next [`Input::read_more`].
    pub fn consumed(&self, length: usize) -> &[u8] {
        &self.buffer[self.start - length..self.start]
    }

    /// The last `before` bytes consumed, and the window after them.
    pub fn around(&self, before: usize) -> &[u8] {
        &self.buffer[self.start - before..self.end]
    }

    pub fn consume(&mut self, length: usize) {
        self.start += length;
    }

    /// Widens the window.
    pub fn read_more(&mut self, listener: &mut dyn Listener) -> Result<()> {
        listener.before_reading()?;
        if self.start > MARGIN {
            self.buffer.copy_within(self.start - 1..self.end, MARGIN - 1);
            (self.start, self.end) = (MARGIN, MARGIN + self.end - self.start);
        }
        if self.end > MAX_WINDOW {
            let message = message!("this line runs past 256 MiB with no break; is the input text?");
            return Err(Failure::input(message).at(self.place(self.line, 1)));
        }
        // A long line is searched again after each read, so the reads grow with it.
        let room = self.end + (READ_SIZE / 2).max(self.end / 2) + MARGIN;
        self.buffer.resize(self.buffer.len().max(room), 0);
        let last = self.buffer.len() - MARGIN;
        loop {
            match self.source.read(&mut self.buffer[self.end..last]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                    listener.before_reading()?
                }
                Err(error) => return Err(Failure::file("read", &self.name, error)),
                Ok(length) => {
                    self.end += length;
                    self.ended = length == 0;
                    return Ok(());
                }
            }
        }
    }

    /// Consumes the line feed of a CR LF whose CR has been counted.
    pub fn skip_line_feed(&mut self) {
        if self.consumed(1) == b"\r" && self.window().starts_with(b"\n") {
            self.consume(1);
        }
    }

    /// The next line and its number, without its end.
    pub fn next_line(&mut self, listener: &mut dyn Listener) -> Result<Option<(u64, String)>> {
        let mut searched = 0;
        loop {
            self.skip_line_feed();
            let window = self.window();
            let end = memchr::memchr2(b'\n', b'\r', &window[searched..]).map(|at| searched + at);
            if let Some(length) = end.or((self.ended && !window.is_empty()).then_some(window.len()))
            {
                let text = String::from_utf8_lossy(&window[..length]).into_owned();
                self.consume(length + usize::from(end.is_some()));
                self.line += 1;
                return Ok(Some((self.line - 1, text)));
            } else if self.ended {
                return Ok(None);
            }
            searched = window.len();
            self.read_more(listener)?;
        }
    }
}
