//! The numbers of one case, and the `--case` template that names them.

use std::ops::Range;

use sprague::internal::Message;
use sprague::{Natural, message};

use super::plain::Oddity;
use crate::failure::{Failure, Result};
use crate::place::Place;
use crate::text::fold;

/// The fields of the preamble and then those of a case, in order.
#[derive(Clone)]
pub struct Layout {
    pub fields: Vec<Field>,
    /// How many are the preamble's.
    pub preamble: usize,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    /// `None` for a single number.
    pub length: Option<Length>,
    /// The fields that it takes turns with, itself included, if it is in a repeated group.
    pub group: Option<Range<usize>>,
}

/// `times * field + plus`, for an earlier field, or just `plus`.
#[derive(Clone, Copy, PartialEq)]
pub struct Length {
    pub field: Option<usize>,
    times: u32,
    plus: i64,
}

/// The numbers of a case, as machine words; the few that are larger are kept aside.
#[derive(Clone, Default)]
pub struct Case {
    words: Vec<u64>,
    big: Vec<(usize, Natural)>,
    /// Where each field read so far ends.
    ends: Vec<usize>,
    /// How many words, large numbers and fields are the preamble's, which every case keeps.
    kept: [usize; 3],
    /// The length at which the case must end, and the error if it does not.
    must_end: Option<(usize, Failure)>,
}

impl Layout {
    pub fn parse(preamble: &str, case: &str) -> Result<Self> {
        let mut layout = Self { fields: Vec::new(), preamble: 0 };
        layout.add_fields("--preamble", preamble)?;
        layout.preamble = layout.fields.len();
        layout.add_fields("--case", case)?;
        if layout.of_case().is_empty() {
            return Err(Failure::input(message!(
                "--case names no number; expected a template such as 'n heaps[n]'"
            )));
        }
        Ok(layout)
    }

    fn add_fields(&mut self, option: &str, template: &str) -> Result<()> {
        let text: String = template.chars().map(fold).collect();
        for (start, word) in outside(&text, ['(', ')'], |c| c == ' ' || c == ',') {
            let place = || Place::in_line(option, 1, &text, start..start + word.len());
            self.add_word(word).map_err(|cause| Failure::input(cause).at(place()))?;
        }
        Ok(())
    }

    /// A field, or a group such as `(x k)[n]`.
    fn add_word(&mut self, word: &str) -> std::result::Result<(), Message> {
        let Some(group) = word.strip_prefix('(') else {
            return self.field(word).map(|field| self.fields.push(field));
        };
        let expected = message!(
            "expected a group of single numbers and how often it comes, such as `(x k)[n]`"
        );
        let (names, length) = group
            .split_once(")[")
            .filter(|(names, _)| !names.contains(['[', '(']))
            .ok_or(expected.clone())?;
        let names: Vec<_> = names.split([' ', ',']).filter(|name| !name.is_empty()).collect();
        let group = self.fields.len()..self.fields.len() + names.len();
        for name in &names {
            self.fields.push(Field {
                group: Some(group.clone()),
                ..self.field(&format!("{name}[{length}"))?
            });
        }
        if names.is_empty() { Err(expected) } else { Ok(()) }
    }

    /// The indexes of the fields that each case has.
    #[inline]
    pub fn of_case(&self) -> Range<usize> {
        self.preamble..self.fields.len()
    }

    fn field(&self, word: &str) -> std::result::Result<Field, Message> {
        let (name, length) = match word.strip_suffix(']').and_then(|word| word.split_once('[')) {
            Some((name, length)) => (name, Some(length)),
            None => (word, None),
        };
        if !name.starts_with(char::is_alphabetic)
            || name.contains(|c: char| !c.is_alphanumeric() && c != '_')
        {
            return Err(message!("expected a name such as `n`, or a list such as `heaps[n]`"));
        } else if self.find(name).is_some() {
            return Err(message!("the name `{name}` is used twice", name));
        }
        let length = length.map(|text| {
            let expected = message!(
                "expected a length such as `3`, `n`, `n-1` or `2*n`, where `n` is an earlier \
                 single number"
            );
            self.length(text).ok_or(expected)
        });
        Ok(Field { name: name.to_owned(), length: length.transpose()?, group: None })
    }

    fn length(&self, text: &str) -> Option<Length> {
        if let Ok(fixed @ 1..) = text.parse::<u32>() {
            return Some(Length { field: None, times: 0, plus: fixed.into() });
        }
        let (times, rest) = text.split_once('*').unwrap_or(("1", text));
        let (name, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let field = self.find(name).filter(|&field| self.fields[field].length.is_none())?;
        let plus: i32 = if plus.is_empty() { 0 } else { plus.parse().ok()? };
        Some(Length { field: Some(field), times: times.parse().ok()?, plus: plus.into() })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// Whether every case has the same amount of numbers.
    pub fn is_fixed(&self) -> bool {
        let lengths = self.fields[self.of_case()].iter().filter_map(|field| field.length?.field);
        lengths.max().is_none_or(|field| field < self.preamble)
    }
}

/// The pieces of `text` between the characters that `divide` it outside `brackets`, each with its start.
pub(super) fn outside(
    text: &str,
    brackets: [char; 2],
    divide: impl Fn(char) -> bool,
) -> Vec<(usize, &str)> {
    let (mut pieces, mut start, mut is_inside) = (Vec::new(), 0, false);
    for (at, c) in text.char_indices() {
        is_inside = c == brackets[0] || is_inside && c != brackets[1];
        if !is_inside && divide(c) {
            pieces.push((start, &text[start..at]));
            start = at + c.len_utf8();
        }
    }
    pieces.push((start, &text[start..]));
    pieces.retain(|(_, piece)| !piece.is_empty());
    pieces
}

impl Length {
    /// Its value in a case whose earlier fields are known.
    #[inline]
    pub fn of(&self, case: &Case) -> i128 {
        let base = self.field.map_or(0, |field| case.words[case.range(field).start]);
        i128::from(base) * i128::from(self.times) + i128::from(self.plus)
    }
}

impl Case {
    #[inline]
    pub fn clear(&mut self) {
        let [words, big, ends] = self.kept;
        self.words.truncate(words);
        self.big.truncate(big);
        self.ends.truncate(ends);
        self.must_end = None;
    }

    /// Makes all that it has the preamble.
    pub(super) fn keep(&mut self) {
        self.kept = [self.words.len(), self.big.len(), self.ends.len()];
    }

    #[inline]
    pub fn extend(&mut self, words: &[u64]) {
        match words {
            [word] => self.words.push(*word),
            _ => self.words.extend_from_slice(words),
        }
    }

    #[inline]
    pub fn end_field(&mut self) {
        self.ends.push(self.words.len());
    }

    /// Ends the `width` fields of a group, whose numbers have come by turns.
    #[cold]
    pub(super) fn end_group(&mut self, width: usize) {
        let start = self.ends.last().copied().unwrap_or(0);
        let by_turns = self.words.split_off(start);
        for first in 0..width {
            self.words.extend(by_turns.iter().skip(first).step_by(width));
            self.end_field();
        }
        let (length, end) = (by_turns.len() / width, self.words.len());
        for (index, _) in self.big.iter_mut().filter(|(index, _)| (start..end).contains(index)) {
            *index = start + (*index - start) % width * length + (*index - start) / width;
        }
        self.big.sort_unstable_by_key(|&(index, _)| index);
    }

    /// Records what is unusual about the number that will come `ahead` after the present ones.
    pub(super) fn note(&mut self, ahead: usize, oddity: Oddity) {
        let index = self.words.len() + ahead;
        match oddity {
            Oddity::Big(number) => self.big.push((index, number)),
            Oddity::Grouped { numbers, otherwise } => {
                self.must_end.get_or_insert((index + numbers, otherwise));
            }
        }
    }

    /// The error for a doubtful line in the case, unless the case `is_whole` and ends with it.
    #[inline]
    pub(super) fn doubt(&self, is_whole: bool) -> Option<Failure> {
        let (end, failure) = self.must_end.as_ref()?;
        (!is_whole || *end != self.words.len()).then(|| failure.clone())
    }

    /// Every number so far, after the preamble; one that is too large reads as `u64::MAX`.
    #[inline]
    pub fn all_words(&self) -> &[u64] {
        &self.words[self.kept[0]..]
    }

    #[inline]
    fn range(&self, field: usize) -> Range<usize> {
        field.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[field]
    }

    /// The numbers of `field`, if the whole case fits machine words.
    #[inline]
    pub fn words(&self, field: usize) -> Option<&[u64]> {
        self.big.is_empty().then(|| &self.words[self.range(field)])
    }

    pub fn numbers(&self, field: usize) -> impl ExactSizeIterator<Item = Natural> {
        self.range(field).map(|index| self.at(index))
    }

    /// One of [`Case::numbers`].
    pub(super) fn number(&self, field: usize, at: usize) -> Natural {
        self.at(self.range(field).start + at)
    }

    fn at(&self, index: usize) -> Natural {
        match self.big.binary_search_by_key(&index, |big| big.0) {
            Ok(at) => self.big[at].1.clone(),
            Err(_) => self.words[index].into(),
        }
    }
}
