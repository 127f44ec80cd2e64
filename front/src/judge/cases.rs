//! Cuts the stream of numbers into cases.

use sprague::internal::Message;
use sprague::message;

use super::layout::{Case, Field, Layout};
use super::numbers::Numbers;
use super::scan::{self, Scanner};
use super::shift::{Alignment, Shift};
use crate::failure::{Failure, Result};
use crate::place::Place;
use crate::text::{Input, Listener};

/// No input has lists this long, so a larger count is a mistake in it.
const ABSURD: i128 = 1 << 32;
/// What a number of a case takes, here and as part of a position.
const BYTES_PER_NUMBER: u64 = 40;

/// How the cases end.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Ending {
    /// At a case that starts with 0 (all zeros, if its length is fixed), or at the end of input
    Zero,
    /// Their number comes first
    Counted,
    /// At the end of input
    Eof,
    /// The input is one case
    Once,
}

pub struct Cases {
    numbers: Numbers,
    layout: Layout,
    ending: Ending,
    is_fixed: bool,
    /// For counted cases: how many were announced, and where.
    announced: Option<(u64, Place)>,
    awaits_preamble: bool,
    read: u64,
    alignment: Alignment,
    memory: u64,
    max_numbers: usize,
}

impl Cases {
    /// A case may take up to `memory` bytes.
    pub fn new(input: Input, layout: Layout, ending: Ending, memory: u64) -> Self {
        Self::with_scanner(input, layout, ending, memory, Some(scan::choose()))
    }

    pub fn with_scanner(
        input: Input,
        layout: Layout,
        ending: Ending,
        memory: u64,
        scanner: Option<Scanner>,
    ) -> Self {
        Self {
            numbers: Numbers::new(input, scanner),
            is_fixed: layout.is_fixed(),
            awaits_preamble: layout.preamble > 0,
            layout,
            ending,
            announced: None,
            read: 0,
            alignment: Alignment::default(),
            memory,
            max_numbers: usize::try_from(memory / BYTES_PER_NUMBER).unwrap_or(usize::MAX),
        }
    }

    /// Where the last case starts.
    pub fn place(&self) -> Place {
        self.numbers.marked()
    }

    /// How many cases have been read.
    #[inline]
    pub fn count(&self) -> u64 {
        self.read
    }

    /// A sign that the cases were not read as they were meant. Ask when the reading has ended.
    pub fn shift(&self) -> Option<&Shift> {
        self.alignment.shift()
    }

    /// Reads the next case into `case`, or returns false after the last. Each call must get the same
    /// `case`, which keeps the preamble.
    #[inline]
    pub fn next(&mut self, case: &mut Case, listener: &mut dyn Listener) -> Result<bool> {
        if self.awaits_preamble {
            self.read_preamble(case, listener)?;
        }
        let has_ended = match self.ending {
            Ending::Counted => !self.expects_more(case, listener)?,
            Ending::Once => self.read == 1,
            Ending::Zero | Ending::Eof => false,
        };
        if has_ended {
            return Ok(self.finish(message!("the last case"), listener));
        } else if !self.numbers.mark_next(listener)? {
            if self.ending == Ending::Once {
                return Err(self.missing(message!("a case")));
            }
            self.alignment.ends_badly = self.announced.is_some();
            return self.announced.take().map_or(Ok(false), |(count, place)| {
                let message = message!(
                    "expected {count} cases, but the input ends after {read}",
                    count,
                    read = self.read
                );
                Err(Failure::input(message).at(place))
            });
        }
        case.clear();
        let begins_line = self.numbers.next_begins_line();
        for index in self.layout.of_case() {
            if let Err(failure) = self.read_field(index, case, listener) {
                self.alignment.add(begins_line, || self.numbers.marked());
                return Err(case.doubt(false).unwrap_or(failure));
            }
            if self.ending == Ending::Zero && !self.is_fixed && case.all_words().first() == Some(&0)
            {
                self.alignment.runs_on = !begins_line;
                return Ok(self.finish(message!("the final 0"), listener));
            }
        }
        if self.ending == Ending::Zero && case.all_words().iter().all(|&word| word == 0) {
            self.alignment.runs_on = !begins_line;
            return Ok(self.finish(message!("the final case of zeros"), listener));
        }
        if case.all_words().is_empty() && self.ending == Ending::Eof {
            return Err(Failure::input(message!(
                "by the preamble a case has no number, so none can be read"
            ))
            .at(self.place()));
        }
        self.read += 1;
        if !case.all_words().is_empty() {
            self.alignment.add(begins_line, || self.numbers.marked());
        }
        case.doubt(true).map_or(Ok(true), Err)
    }

    #[cold]
    fn read_preamble(&mut self, case: &mut Case, listener: &mut dyn Listener) -> Result<()> {
        if !self.numbers.mark_next(listener)? {
            return Err(self.missing(message!("the preamble")));
        }
        (0..self.layout.preamble).try_for_each(|index| self.read_field(index, case, listener))?;
        case.doubt(true).map_or(Ok(()), Err)?;
        case.keep();
        self.awaits_preamble = false;
        Ok(())
    }

    #[cold]
    fn missing(&self, what: Message) -> Failure {
        let has_preamble = self.layout.preamble > 0 && !self.awaits_preamble;
        let input =
            if has_preamble { message!("ends after the preamble") } else { message!("is empty") };
        Failure::input(message!("expected {what}, but the input {input}"; what, input))
            .at(self.place())
    }

    fn expects_more(&mut self, case: &mut Case, listener: &mut dyn Listener) -> Result<bool> {
        if self.announced.is_none() {
            case.clear();
            if !self.numbers.mark_next(listener)? {
                return Err(self.missing(message!("the number of cases")));
            }
            self.numbers.take(1, case, listener)?;
            case.doubt(true).map_or(Ok(()), Err)?;
            self.announced = Some((case.all_words()[0], self.place()));
        }
        Ok(self.announced.as_ref().is_some_and(|(count, _)| self.read < *count))
    }

    #[inline]
    fn read_field(
        &mut self,
        index: usize,
        case: &mut Case,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        let Field { length, group, .. } = &self.layout.fields[index];
        let width = match group {
            // Its first field has read it all.
            Some(group) if group.start < index => return Ok(()),
            Some(group) => group.len(),
            None => 1,
        };
        let length = length.map_or(1, |length| length.of(case)) * width as i128;
        if !(0..ABSURD).contains(&length) {
            return Err(self.bad_length(index, case));
        }
        // Room is taken only as numbers arrive, so a false count allocates nothing.
        let mut missing = length as usize;
        while missing > 0 {
            let taken = self.numbers.take(missing, case, listener)?;
            if taken == 0 || case.all_words().len() > self.max_numbers {
                self.alignment.ends_badly = true;
                return Err(self.unfinished(index, length as usize, missing, taken == 0));
            }
            if self.alignment.looks_inside() && !self.awaits_preamble {
                self.watch_breaks(
                    case.all_words().len() - taken,
                    (length as usize - missing, width),
                    taken,
                );
            }
            missing -= taken;
        }
        if width == 1 {
            case.end_field()
        } else {
            case.end_group(width)
        }
        Ok(())
    }

    /// Looks at the numbers just `taken`, which have so many before them in the case and the field. A
    /// group of `width` numbers may well have a line each time.
    #[cold]
    fn watch_breaks(&mut self, in_case: usize, (in_field, width): (usize, usize), taken: usize) {
        for (at, begins_line) in self.numbers.lines_begun(taken).enumerate() {
            if begins_line && in_case + at > 0 {
                self.alignment.inner_break(if width > 1 {
                    (in_field + at) % width > 0
                } else {
                    in_field + at > 0
                });
            }
        }
    }

    #[cold]
    fn bad_length(&self, index: usize, case: &Case) -> Failure {
        let Field { name, length, .. } = &self.layout.fields[index];
        let source = length.and_then(|length| length.field).unwrap_or(0);
        let count: String = case
            .numbers(source)
            .flat_map(|n| n.to_string().into_bytes())
            .take(40)
            .map(char::from)
            .collect();
        let source = &self.layout.fields[source].name;
        Failure::input(message!(
            "in this case `{source}` is {count}, which cannot count `{name}`; expected a list of \
             0 to {absurd} numbers",
            source,
            count,
            name,
            absurd = ABSURD - 1
        ))
        .at(self.place())
    }

    #[cold]
    fn unfinished(&self, index: usize, length: usize, missing: usize, ended: bool) -> Failure {
        let fields = self.layout.fields[index].group.clone().unwrap_or(index..index + 1);
        let name = itertools::join(self.layout.fields[fields].iter().map(|field| &field.name), " ");
        let found = length - missing;
        let part =
            if self.awaits_preamble { message!("the preamble") } else { message!("this case") };
        let numbers = if length == 1 { message!("number") } else { message!("numbers") };
        match ended {
            true => Failure::input(message!(
                "{part} is cut off: expected {length} {numbers} for `{name}`, but the input ends \
                 after {found}",
                length, name, found; part, numbers
            )),
            false => Failure::out_of_memory(
                message!("a list of {length} numbers for `{name}`", length, name),
                self.memory,
            ),
        }
        .at(self.place())
    }

    #[cold]
    fn finish(&mut self, last: Message, listener: &mut dyn Listener) -> bool {
        if let Some(place) = self.numbers.leftover() {
            self.alignment.ends_badly = true;
            listener.note_at(&place, &message!("ignored the text after {last}"; last));
        }
        false
    }
}
