//! The tolerant path: reads one line, or a piece of a long one, that the scanner would not.

use sprague::Natural;

use crate::failure::{Failure, Place};
use crate::terminal::note;
use crate::text::{fold, is_title, without_comment};

/// What is unusual about a number.
pub enum Oddity {
    /// It does not fit a machine word.
    Big(Natural),
    /// It starts a line such as `2,100,200`, which is several numbers only if they end the case.
    Grouped { numbers: usize, otherwise: Failure },
}

#[derive(Default)]
pub struct Line {
    pub numbers: Vec<u64>,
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
    pub in_comment: bool,
    pub any_number: bool,
    /// The error to give for a skipped title, if no number ever follows.
    pub title: Option<Failure>,
}

impl Context {
    pub fn start_line(&mut self) {
        (self.column, self.line_has_words, self.in_comment) = (0, false, false);
    }

    /// Reads `text`, whose line is at `place`.
    pub fn read(&mut self, text: &str, ends_line: bool, place: Place) -> Line {
        let folded: String = text.chars().map(fold).collect();
        let data = if self.in_comment { "" } else { without_comment(&folded) };
        let words = split(data, &[' ', ';', '"']).filter(|(_, word)| word.contains(|c| c != ','));
        let alone = !self.line_has_words && (ends_line || data.len() < folded.len());
        let alone = alone && words.clone().count() == 1;
        let at = |column| Place { column: self.column + column + 1, ..place.clone() };
        let mut line = Line::default();
        line.fault = words.into_iter().try_for_each(|word| line.read_word(word, alone, &at)).err();
        line.columns.iter_mut().for_each(|column| *column += self.column + 1);
        if line.fault.is_some() && !self.any_number && self.title.is_none() && is_title(data) {
            let shown: String = data.trim().chars().take(60).collect();
            note(format_args!("{}: skipped the title line `{shown}`", at(0)));
            self.title = line.fault;
            line = Line::default();
        }
        self.any_number |= !line.numbers.is_empty();
        self.line_has_words |= !line.numbers.is_empty();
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
        at: &dyn Fn(u64) -> Place,
    ) -> Result<(), Failure> {
        // Among other words, `1,000,` is as doubtful as `1,000`. Alone, it ends in an empty cell.
        let marked = if alone { word } else { word.strip_suffix(',').unwrap_or(word) };
        if let Some(error) = thousands_error(marked) {
            let otherwise = Failure::from(error).at(at(column));
            if !alone {
                return Err(otherwise);
            }
            let numbers = word.split(',').count();
            self.oddities.push((self.numbers.len(), Oddity::Grouped { numbers, otherwise }));
        }
        for (offset, piece) in split(word, &[',']) {
            let number = piece.parse::<Natural>();
            let number = number.map_err(|error| Failure::from(error).at(at(column + offset)))?;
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
