//! The tolerant path: reads one line, or a piece of a long one, that the scanner would not.

use std::ops::Range;

use sprague::internal::Message;
use sprague::{Natural, message};

use crate::failure::Failure;
use crate::place::Place;
use crate::text::{error_cell, fold, is_separator, is_title, spaced_number, without_comment};

/// What is unusual about a number.
pub enum Oddity {
    /// It does not fit a machine word.
    Big(Natural),
    /// It starts a line such as `2,100,200`, which is several numbers only if they end the case.
    Grouped { numbers: usize, otherwise: Failure },
}

/// A line, or a piece of a long one.
pub struct Fragment {
    pub text: String,
    pub start: Place,
    /// Where each character starts.
    offsets: Vec<u32>,
}

impl Fragment {
    pub fn new(bytes: &[u8], start: Place) -> Self {
        let text = String::from_utf8_lossy(bytes).into_owned();
        Self { offsets: text.char_indices().map(|(at, _)| at as u32).collect(), text, start }
    }

    fn offset(&self, column: usize) -> usize {
        self.offsets.get(column).map_or(self.text.len(), |&at| at as usize)
    }

    /// The place of `width` characters that have `column` before them.
    fn place(&self, column: u64, width: usize) -> Place {
        let span = self.offset(column as usize)..self.offset(column as usize + width);
        Place { column: self.start.column + column, ..self.start.clone() }.showing(&self.text, span)
    }

    pub fn word_at(&self, column: u64) -> Place {
        let word = self.text[self.offset(column as usize)..]
            .chars()
            .take_while(|&c| !is_separator(fold(c)));
        self.place(column, word.count())
    }
}

#[derive(Default)]
pub struct Line {
    pub numbers: Vec<u64>,
    /// Of each number, the characters before it in its piece.
    pub columns: Vec<u64>,
    /// By index in `numbers`.
    pub oddities: Vec<(usize, Oddity)>,
    /// What stopped the reading, after `numbers`.
    pub fault: Option<Failure>,
}

/// What must be known of the text before a piece.
#[derive(Default)]
pub struct Context {
    /// The characters before it on its line.
    pub column: u64,
    pub line_has_words: bool,
    /// It comes straight after a comma or a semicolon.
    pub after_cell: bool,
    pub in_comment: bool,
    pub any_number: bool,
    has_noted_spaces: bool,
    /// Those that are not yet passed on.
    pub notes: Vec<(Place, Message)>,
    /// The error to give for a skipped title, if no number ever follows.
    pub title: Option<Failure>,
}

impl Context {
    pub fn start_line(&mut self) {
        (self.column, self.line_has_words, self.in_comment) = (0, false, false);
        self.after_cell = false;
    }

    /// What a `#` starts depends on the line before it, so a piece gets a stand-in for that.
    fn uncommented<'a>(&self, folded: &'a str) -> Result<&'a str, Range<usize>> {
        if self.in_comment {
            return Ok("");
        }
        let before = match (self.line_has_words, self.after_cell) {
            (true, true) => "0,",
            (true, false) => "0 ",
            (false, true) => ",",
            (false, false) => "",
        };
        match without_comment(&[before, folded].concat()) {
            Ok(data) => Ok(&folded[..data.len() - before.len()]),
            Err(cell) => Err(cell.start - before.len()..cell.end - before.len()),
        }
    }

    pub fn read(&mut self, piece: &Fragment, ends_line: bool) -> Line {
        let folded: String = piece.text.chars().map(fold).collect();
        let uncommented = self.uncommented(&folded);
        let data = uncommented.clone().unwrap_or_else(|cell| &folded[..cell.start]);
        let words = split(data, &[' ', ';', '"']).filter(|(_, word)| word.contains(|c| c != ','));
        let alone = !self.line_has_words && (ends_line || data.len() < folded.len());
        let alone = alone && words.clone().count() == 1;
        let mut line = Line::default();
        line.fault =
            words.into_iter().try_for_each(|word| line.read_word(word, alone, piece)).err();
        if let (None, Err(cell)) = (&line.fault, uncommented) {
            let column = data.chars().count() as u64;
            line.fault = Some(error_cell(&folded[cell]).at(piece.word_at(column)));
        } else if line.fault.is_some() && !self.any_number && self.title.is_none() && is_title(data)
        {
            let shown: String = data.trim().chars().take(60).collect();
            let note = message!("skipped the title line `{shown}`", shown);
            self.notes.push((piece.start.clone(), note));
            self.title = line.fault;
            line = Line::default();
        }
        let is_doubtful =
            line.numbers.len() > 1 && !self.has_noted_spaces && !piece.text.is_ascii();
        if let Some(doubt) = is_doubtful.then(|| spaced_number(&piece.text, false)).flatten() {
            self.notes.push((piece.start.clone(), doubt));
            self.has_noted_spaces = true;
        }
        self.any_number |= !line.numbers.is_empty();
        self.line_has_words |= !line.numbers.is_empty();
        self.after_cell = folded.ends_with([',', ';']);
        self.in_comment |= data.len() < folded.len();
        self.column += folded.chars().count() as u64;
        line
    }
}

impl Line {
    fn read_word(
        &mut self,
        (column, word): (u64, &str),
        alone: bool,
        piece: &Fragment,
    ) -> Result<(), Failure> {
        // Among other words, `1,000,` is as doubtful as `1,000`. Alone, it ends in an empty cell.
        let marked = if alone { word } else { word.strip_suffix(',').unwrap_or(word) };
        if let Some(error) = thousands_error(marked) {
            let otherwise = Failure::from(error).at(piece.place(column, marked.len()));
            if !alone {
                return Err(otherwise);
            }
            let numbers = word.split(',').count();
            self.oddities.push((self.numbers.len(), Oddity::Grouped { numbers, otherwise }));
        }
        for (offset, cell) in split(word, &[',']) {
            let number = cell.parse::<Natural>();
            let number =
                number.map_err(|error| Failure::from(error).at(piece.word_at(column + offset)))?;
            self.numbers.push(number.to_u64().unwrap_or(u64::MAX));
            self.columns.push(column + offset);
            if number.to_u64().is_none() {
                self.oddities.push((self.numbers.len() - 1, Oddity::Big(number)));
            }
        }
        Ok(())
    }
}

/// The notation's own refusal of `word`, if it may be one number with thousands marks.
fn thousands_error(word: &str) -> Option<sprague::Error> {
    let (_, groups) = word.split_once(',')?;
    let shaped = groups.split(',').all(|group| group.len() == 3)
        && word.bytes().all(|byte| byte == b',' || byte.is_ascii_digit());
    shaped.then(|| word.parse::<sprague::Position>().err())?
}

/// The non-empty pieces of `text` between `marks`, each with the characters before it.
fn split<'a>(text: &'a str, marks: &'a [char]) -> impl Iterator<Item = (u64, &'a str)> + Clone {
    let placed = text.split(marks).scan(0, |column, piece| {
        let start = *column;
        *column += piece.chars().count() as u64 + 1;
        Some((start, piece))
    });
    placed.filter(|(_, piece)| !piece.is_empty())
}
