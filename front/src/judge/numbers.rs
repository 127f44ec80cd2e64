//! A stream of numbers, read in batches by the scanner where it can and by `plain` elsewhere.

use super::layout::Case;
use super::plain::{Context, Fragment, Oddity};
use super::scan::{Batch, Scanner};
use crate::failure::{Failure, Result};
use crate::place::Place;
use crate::text::{Deaf, Input, Listener};
use std::collections::VecDeque;

/// The most bytes in a batch: its numbers should stay in the first-level cache.
const BATCH_BYTES: usize = 1 << 14;
/// A line longer than this is read in pieces.
const LONG_LINE: usize = 1 << 16;
/// The bytes on each side of a number that a message could show.
const SHOWN: usize = 64;

pub struct Numbers {
    input: Input,
    /// `None` sends everything through `plain`, to test the scanners against.
    scanner: Option<Scanner>,
    context: Context,
    batch: Batch,
    length: usize,
    next: usize,
    origin: Origin,
    oddities: VecDeque<(usize, Oddity)>,
    fault: Option<Failure>,
    mark: Mark,
}

/// Enough to find where a number of the batch stands, which is worked out only when asked.
enum Origin {
    Scanned { bytes: usize, first_column: u64 },
    Plain { piece: Fragment, columns: Vec<u64> },
}

enum Mark {
    Index(usize),
    Placed(Place),
}

impl Numbers {
    pub fn new(input: Input, scanner: Option<Scanner>) -> Self {
        Self {
            mark: Mark::Placed(input.place(1, 1)),
            origin: Origin::Scanned { bytes: 0, first_column: 0 },
            input,
            scanner,
            context: Context::default(),
            batch: Batch::new(BATCH_BYTES),
            length: 0,
            next: 0,
            oddities: VecDeque::new(),
            fault: None,
        }
    }

    /// Marks the next number, if there is one.
    #[inline]
    pub fn mark_next(&mut self, listener: &mut dyn Listener) -> Result<bool> {
        let found = self.next < self.length || self.refill(listener)?;
        if found {
            self.mark = Mark::Index(self.next);
        }
        Ok(found)
    }

    /// Whether the number just marked is the first of its line.
    #[inline]
    pub fn next_begins_line(&self) -> bool {
        self.batch.begins_line(self.next)
    }

    /// For each of the `count` numbers just taken, whether it is the first of its line.
    pub fn lines_begun(&self, count: usize) -> impl Iterator<Item = bool> {
        (self.next - count..self.next).map(|index| self.batch.begins_line(index))
    }

    /// The place of the marked number.
    pub fn marked(&self) -> Place {
        match &self.mark {
            Mark::Index(index) => self.place_of(*index),
            Mark::Placed(place) => place.clone(),
        }
    }

    /// Adds up to `count` numbers to `case`, and returns how many there were.
    #[inline]
    pub fn take(
        &mut self,
        count: usize,
        case: &mut Case,
        listener: &mut dyn Listener,
    ) -> Result<usize> {
        if self.next == self.length && !self.refill(listener)? {
            return Ok(0);
        }
        let end = self.length.min(self.next + count);
        while self.oddities.front().is_some_and(|(index, _)| *index < end) {
            if let Some((index, oddity)) = self.oddities.pop_front() {
                case.note(index - self.next, oddity);
            }
        }
        case.extend(&self.batch.numbers[self.next..end]);
        Ok(end - std::mem::replace(&mut self.next, end))
    }

    /// Where any text that is left begins. It never waits for input.
    pub fn leftover(&mut self) -> Option<Place> {
        while self.next == self.length && self.fault.is_none() {
            let waits = self.input.may_block() && !self.input.ended();
            if !self.read_batch(waits)
                && (waits || self.input.ended() || self.input.read_more(&mut Deaf).is_err())
            {
                return None;
            }
        }
        let fault = self.fault.as_ref().and_then(Failure::place).cloned();
        if self.next < self.length { Some(self.place_of(self.next)) } else { fault }
    }

    #[inline(never)]
    fn refill(&mut self, listener: &mut dyn Listener) -> Result<bool> {
        self.mark = Mark::Placed(self.marked());
        while self.next == self.length {
            if let Some(fault) = self.fault.take() {
                return Err(fault);
            } else if self.read_batch(false) {
                for (place, note) in self.context.notes.drain(..) {
                    listener.note_at(&place, &note);
                }
            } else if !self.input.ended() {
                self.input.read_more(listener)?;
            } else {
                let only_words = self.context.title.take().filter(|_| !self.context.any_number);
                return only_words.map_or(Ok(false), Err);
            }
        }
        Ok(true)
    }

    /// Reads some of the window; false if more input is needed first, unless `last`.
    fn read_batch(&mut self, last: bool) -> bool {
        (self.next, self.length) = (0, 0);
        self.input.skip_line_feed();
        let begins_line = !self.context.line_has_words;
        let has_read = self.scan() || self.read_plain(last || self.input.ended());
        if begins_line {
            self.batch.begin_line();
        }
        has_read
    }

    fn scan(&mut self) -> bool {
        let Some(scanner) = self.scanner.filter(|_| !self.context.in_comment) else { return false };
        let text = self.input.with_margins(self.input.window().len().min(BATCH_BYTES));
        let scanned = scanner(text, &mut self.batch);
        self.origin = Origin::Scanned { bytes: scanned.bytes, first_column: self.context.column };
        self.length = scanned.numbers;
        self.input.consume(scanned.bytes);
        self.input.line += scanned.line_breaks;
        let last_line = last_line(self.input.consumed(scanned.bytes));
        if last_line.len() < scanned.bytes {
            self.context.start_line();
        }
        self.context.column += last_line.len() as u64;
        self.context.line_has_words |= last_line.iter().any(u8::is_ascii_digit);
        self.context.after_cell &= scanned.bytes == 0;
        self.context.any_number |= scanned.numbers > 0;
        scanned.bytes > 0
    }

    fn read_plain(&mut self, last: bool) -> bool {
        let window = self.input.window();
        let near = &window[..window.len().min(LONG_LINE)];
        // What a `#` starts depends on the text after it, so it goes to the next piece.
        let before_hash = || {
            let hash = memchr::memchr(b'#', near).filter(|_| !self.context.in_comment)?;
            last_cut(&near[..hash])
        };
        let far_end = || {
            let at = window.iter().position(|byte| b"\n\r \t;,".contains(byte))?;
            Some(at + usize::from(!b"\n\r".contains(&window[at])))
        };
        let length = match memchr::memchr2(b'\n', b'\r', near) {
            None if near.len() == LONG_LINE => {
                before_hash().or_else(|| last_cut(near)).or_else(far_end)
            }
            end => end,
        };
        let Some(length) = length.or((last && !window.is_empty()).then_some(window.len())) else {
            return false;
        };
        let has_break = matches!(window.get(length), Some(b'\n' | b'\r'));
        let ends_line = has_break || (last && length == window.len());
        let start = self.input.place(self.input.line, self.context.column + 1);
        let piece = Fragment::new(&window[..length], start);
        let line = self.context.read(&piece, ends_line);
        self.length = line.numbers.len();
        self.batch.set_line(&line.numbers);
        self.origin = Origin::Plain { piece, columns: line.columns };
        (self.oddities, self.fault) = (line.oddities.into(), line.fault);
        self.input.consume(length + usize::from(has_break));
        if has_break {
            self.input.line += 1;
            self.context.start_line();
        }
        true
    }

    fn place_of(&self, index: usize) -> Place {
        let (text, first_column) = match &self.origin {
            Origin::Plain { piece, columns } => return piece.word_at(columns[index]),
            Origin::Scanned { bytes, first_column } => (self.input.consumed(*bytes), *first_column),
        };
        // From the end, as the number asked about is nearly always near it.
        let is_start =
            |&at: &usize| text[at].is_ascii_digit() && (at == 0 || !text[at - 1].is_ascii_digit());
        let start =
            (0..text.len()).rev().filter(is_start).nth(self.length - 1 - index).unwrap_or(0);
        let is_break = |pair: &&[u8]| pair[1] == b'\r' || (pair[1] == b'\n' && pair[0] != b'\r');
        let line = self.input.line - text[start..].windows(2).filter(is_break).count() as u64;
        let before = last_line(&text[..start]).len();
        let column = 1 + before as u64 + if before == start { first_column } else { 0 };
        let (before, onward) = (before.min(SHOWN), &self.input.around(text.len())[start..]);
        let after = onward.iter().take(SHOWN).take_while(|byte| !b"\n\r".contains(byte)).count();
        let shown =
            String::from_utf8_lossy(&self.input.around(text.len())[start - before..start + after]);
        let digits = onward.iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.input.place(line, column).showing(&shown, before..before + digits)
    }
}

/// The last place where a long line can be cut.
fn last_cut(text: &[u8]) -> Option<usize> {
    let blank = memchr::memrchr3(b' ', b'\t', b';', text);
    blank.or_else(|| memchr::memrchr(b',', text)).map(|at| at + 1)
}

fn last_line(text: &[u8]) -> &[u8] {
    &text[memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)..]
}
