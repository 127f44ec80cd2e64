use std::ops::Range;
use std::str::FromStr;

use super::Position;
use super::words::Words;
use crate::error::{Error, Result};
use crate::games::{Game, Shape, Word};
use crate::message;
use crate::numbers::Natural;
use crate::text::abridged;

impl FromStr for Position {
    type Err = Error;

    /// Reads terms joined by a `+` that stands alone. A term is a game, `nim` if left out, and
    /// its numbers: `nim 5 7 + bash:3 10^18 + wythoff 3 5`. In a game of one heap, `5..9` is one
    /// component with all those heaps. Its game is another, whose components have two numbers.
    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, str::parse)
    }
}

impl Position {
    /// Parses a position, letting `find_game` turn each game's word into a game. O(length),
    /// besides reading large numbers.
    ///
    /// # Errors
    ///
    /// On bad notation, or an error from `find_game`. [`Error::span`] has the place.
    ///
    /// ```
    /// use sprague::Position;
    ///
    /// let find = |word: &str| if word == "three" { "bash:3".parse() } else { word.parse() };
    /// assert_eq!(Position::parse_with("three 10 + 4", find)?.to_string(), "bash:3 10 + nim 4");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn parse_with(text: &str, find_game: impl FnMut(&str) -> Result<Game>) -> Result<Self> {
        Self::parse_with_default(text, None, find_game)
    }

    /// [`Position::parse_with`], where a term that names no game has the word `default`, if that is
    /// given, in place of Nim.
    ///
    /// # Errors
    ///
    /// As for [`Position::parse_with`].
    pub fn parse_with_default(
        text: &str,
        default: Option<&str>,
        mut find_game: impl FnMut(&str) -> Result<Game>,
    ) -> Result<Self> {
        let mut words = Words::new(text);
        let mut position = Self::new();
        let mut before = 0..text.len();
        loop {
            let first = match words.next(true)? {
                Some(word) if word.text != "+" => word,
                other => return Err(missing_term(other.map_or(before, |word| word.span))),
            };
            let (game, mut own): (Game, _) = match is_number(&first.text) {
                true => {
                    let game = default.map_or_else(|| "nim".parse(), &mut find_game);
                    (game.map_err(|error| error.at(first.span.clone()))?, vec![first.clone()])
                }
                false => {
                    let game = find_game(game_word(&first.text));
                    (game.map_err(|error| error.within(first.span.clone()))?, Vec::new())
                }
            };
            let plus = loop {
                if let Some(name) = words.next_name(game.notation()) {
                    own.push(name);
                    continue;
                }
                match words.next(false) {
                    Ok(Some(word)) if word.text != "+" => own.push(word),
                    end => break end,
                }
            };
            let last = &own.last().unwrap_or(&first).span;
            let placed = |error: Error| {
                let span = error.span().unwrap_or(first.span.start..last.end);
                error.at(span)
            };
            // A bad word is reported before a doubtful one that comes after it.
            let (lists, plus) = (read(&game, &own).map_err(placed)?, plus?);
            if lists.iter().all(|(_, numbers)| numbers.is_empty())
                && !game.notation().may_be_empty()
            {
                return Err(missing_numbers(&first, game.shape()));
            }
            for (game, numbers) in lists {
                position = position.with(&game, numbers).map_err(|error| error.at(last.clone()))?;
            }
            let Some(plus) = plus else { return Ok(position) };
            before = plus.span;
        }
    }

    /// [`Position::with`], for a term's [words](crate::Component::words), with no quotes. O(length).
    ///
    /// # Errors
    ///
    /// If the words do not make whole components of `game`.
    ///
    /// ```
    /// use sprague::{Game, Position};
    ///
    /// let game = Game::graph("trip", [], [("New York", "Boston")]);
    /// assert_eq!(Position::new().with_words(&game, ["New York"])?.components().count(), 1);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn with_words<'a>(
        self,
        game: &Game,
        words: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self> {
        let words: Vec<Word> =
            words.into_iter().map(|text| Word { text: text.into(), span: 0..0 }).collect();
        let lists = read(game, &words).map_err(Error::unplaced)?;
        lists.into_iter().try_fold(self, |position, (game, numbers)| position.with(&game, numbers))
    }
}

/// The numbers of a term's `words`, each list with its game. Those of a run have a game of their own.
fn read(game: &Game, words: &[Word]) -> Result<Vec<(Game, Vec<Natural>)>> {
    let is_run = |word: &Word| word.text.contains("..");
    let Some(runs) = words.iter().any(is_run).then(|| game.runs()).flatten() else {
        return Ok(game
            .notation()
            .read(words)?
            .into_iter()
            .map(|numbers| (game.clone(), numbers))
            .collect());
    };
    let some = |words: &[Word]| {
        let game = if is_run(&words[0]) { &runs } else { game };
        Ok((game.clone(), game.notation().read(words)?.concat()))
    };
    words.chunk_by(|a, b| is_run(a) == is_run(b)).map(some).collect()
}

/// A term's first word is a game if it has one point or starts with a letter.
fn is_number(word: &str) -> bool {
    let has_one_point = word.contains('.') && !is_range(word);
    word.starts_with(['-', '−', '+']) && !word.contains(|c: char| c.is_alphabetic() && c != 'e')
        || word.starts_with(|c: char| c.is_ascii_digit()) && !has_one_point
}

fn is_range(word: &str) -> bool {
    word.split_once("..").is_some_and(|(least, most)| {
        least.parse::<Natural>().is_ok() && (most.is_empty() || most.parse::<Natural>().is_ok())
    })
}

/// Drops the comma of `bash:3, 10, 20`. In `take:1, 3, 4 10` it stays, to be refused: the set may
/// go on.
fn game_word(word: &str) -> &str {
    let is_list = word.get(..5).is_some_and(|name| name.eq_ignore_ascii_case("take:"));
    if is_list { word } else { word.trim_end_matches(',') }
}

fn missing_term(span: Range<usize>) -> Error {
    Error::input(message!("expected a game or a number, as in `5 7 9` or `nim 5 + wythoff 3 5`"))
        .at(span)
}

fn missing_numbers(game: &Word, shape: Shape) -> Error {
    let name = abridged(&game.text);
    let is_fraction = game.text.chars().all(|c| c.is_ascii_digit() || c == '.');
    Error::input(match shape {
        _ if is_fraction => message!(
            "`{name}` is a fraction, or a code with no heap after it; a heap is a whole number",
            name
        ),
        Shape::Cuts => {
            message!("expected the ground vertex after `{name}`", name)
        }
        Shape::Board | Shape::Rows => {
            message!("expected a board after `{name}`, such as `3x4`", name)
        }
        Shape::Walk => {
            message!("expected the token's vertex after `{name}`", name)
        }
        _ => message!("expected the numbers of a position after `{name}`", name),
    })
    .at(game.span.clone())
}
