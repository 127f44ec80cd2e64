//! The `--position` template, which says what position a case means.

use std::ops::Range;

use itertools::Itertools;
use sprague::{Game, Natural, Play, Position, Shape, message};

use super::layout::{Case, Layout, outside};
use super::pattern::{Filling, Pattern};
use crate::failure::{Failure, Result};
use crate::place::Place;
use crate::text::fold_notation;

/// Turns a game's word into a game.
pub type FindGame<'a> = Box<dyn FnMut(&str) -> std::result::Result<Game, sprague::Error> + 'a>;

pub struct Template<'a> {
    layout: Layout,
    terms: Vec<Term>,
    play: Play,
    find: FindGame<'a>,
}

struct Term {
    name: Pattern,
    /// The game of the last case, which the next one often shares.
    game: Option<(String, Game)>,
    numbers: Vec<Pattern>,
    /// A field of the repeated group that it comes once for each turn of.
    group: Option<usize>,
    /// Whether a word is a run of heaps.
    has_runs: bool,
}

/// A word of the template, and where it starts.
type Word<'a> = (usize, &'a str);

impl<'a> Template<'a> {
    /// `game` is that of a term that names none. With no `position`, it is played on the `heaps`.
    pub fn new(
        position: Option<&str>,
        game: &str,
        layout: &Layout,
        play: Play,
        find: FindGame<'a>,
    ) -> Result<Self> {
        let (option, text) = match position {
            Some(text) => ("--position", fold_notation(text)),
            None if layout.find("heaps").is_some() => ("--game", fold_notation(game)),
            None => {
                let fields =
                    layout.fields.iter().map(|field| format!("{{{}}}", field.name)).join(" ");
                return Err(Failure::input(message!(
                    "--case names no `heaps`, so it is not clear what position a case means"
                ))
                .help(format_args!("say it with --position, as in --position '{game} {fields}'")));
            }
        };
        let mut template = Self { layout: layout.clone(), terms: Vec::new(), play, find };
        let words = match position {
            Some(_) => outside(&text, ['{', '}'], char::is_whitespace),
            None => vec![(text.len() - text.trim_start().len(), text.trim()), (0, "{heaps}")],
        };
        for words in words.split(|&(_, word)| word == "+") {
            let names_game = |word: &str| {
                word.contains('.') && !is_run(word)
                    || !word.starts_with(|c: char| c == '{' || c.is_ascii_digit())
            };
            let term = match words {
                [name, numbers @ ..] if position.is_none() || names_game(name.1) => {
                    template.term(*name, numbers)
                }
                numbers => template.term((0, game), numbers),
            };
            template.terms.push(term.map_err(|(span, failure)| {
                failure.at_unless_shown(Place::in_line(option, 1, &text, span))
            })?);
        }
        Ok(template)
    }

    /// Checks all that can be checked before a case is read. An error comes with its bytes.
    fn term(
        &mut self,
        name: Word,
        numbers: &[Word],
    ) -> std::result::Result<Term, (Range<usize>, Failure)> {
        let layout = &self.layout;
        let blame = |(start, word): Word, failure: Failure| (start..start + word.len(), failure);
        let pattern = |(start, word): Word| {
            Pattern::parse(word, layout)
                .map_err(|(span, failure)| (start + span.start..start + span.end, failure))
        };
        let mut term = Term {
            name: pattern(name)?,
            game: None,
            numbers: Vec::new(),
            group: None,
            has_runs: numbers.iter().any(|word| is_run(word.1)),
        };
        if term.name.has_list(layout) && takes_one_number(name.1) {
            let cause =
                message!("this field is a list, but the game takes one number after its colon");
            let help = message!(
                plain "a list may be the heaps of a term, or the set of `take:{amounts}`; for \
                 numbers that come in pairs, write a group, as in `n (x k)[n]`"
            );
            return Err(blame(name, Failure::input(cause).hint(help)));
        }
        if term.name.is_constant() {
            let game = (self.find)(name.1).map_err(|error| blame(name, error.into()))?;
            term.game = Some((name.1.to_owned(), game));
        }
        for &(start, word) in numbers {
            for (offset, word) in outside(word, ['{', '}'], |c| c == ',') {
                term.numbers.push(pattern((start + offset, word))?);
                if !word.contains('{')
                    && !is_run(word)
                    && term.game.as_ref().is_none_or(|(_, game)| !has_names(game))
                {
                    word.parse::<Natural>()
                        .map_err(|error| blame((start + offset, word), error.into()))?;
                }
            }
        }
        let may_be_empty = term
            .game
            .as_ref()
            .is_some_and(|(_, game)| matches!(game.shape(), Shape::Choices | Shape::Edges));
        if term.numbers.is_empty() && !may_be_empty {
            return Err(blame(
                name,
                Failure::input(message!(plain "expected the numbers of a term, such as `{heaps}`")),
            ));
        }
        let fields = term.numbers.iter().chain([&term.name]).flat_map(Pattern::fields);
        let groups = fields.filter_map(|field| Some(layout.fields[field].group.as_ref()?.start));
        let group = groups.unique().at_most_one().map_err(|_| {
            blame(name, Failure::input(message!("a term can repeat with only one group")))
        })?;
        Ok(Term { group, ..term })
    }

    /// The game and the field, if every position is just one field under one game in normal play.
    pub fn single_field(&self) -> Option<(Game, usize)> {
        let [Term { name, game: Some((_, game)), numbers, group: None, has_runs: false }] =
            &self.terms[..]
        else {
            return None;
        };
        let [pattern] = &numbers[..] else { return None };
        (name.is_constant() && self.play == Play::Normal)
            .then_some((game.clone(), pattern.field()?))
    }

    /// For each term: its game in the last case, and the fields that are its numbers as they are.
    pub fn terms(&self) -> impl Iterator<Item = (&Game, Vec<usize>)> {
        self.terms.iter().filter_map(move |term| {
            Some((&term.game.as_ref()?.1, term.numbers.iter().filter_map(Pattern::field).collect()))
        })
    }

    pub fn position(&mut self, case: &Case) -> std::result::Result<Position, sprague::Error> {
        let mut position = Position::new().with_play(self.play);
        for term in &mut self.terms {
            for turn in 0..term.group.map_or(1, |field| case.numbers(field).len()) {
                position = term.add(
                    position,
                    Filling { layout: &self.layout, case, turn },
                    &mut self.find,
                )?;
            }
        }
        Ok(position)
    }
}

impl Term {
    fn add(
        &mut self,
        position: Position,
        filling: Filling,
        find: &mut FindGame,
    ) -> std::result::Result<Position, sprague::Error> {
        let name = self.name.text(filling)?;
        let game = match self.game.take() {
            Some((last, game)) if last == name => game,
            last => {
                drop(last);
                find(&name)?
            }
        };
        let game = &self.game.insert((name, game)).1;
        if has_names(game) || self.has_runs {
            let words: Vec<String> =
                self.numbers.iter().map(|pattern| pattern.text(filling)).try_collect()?;
            let words =
                words.iter().flat_map(|list| list.split(',')).filter(|word| !word.is_empty());
            // No board is written as one number, so numbers are its sides and its cells.
            let numbers = words
                .clone()
                .map(|word| word.parse::<Natural>().ok().filter(|_| game.shape() == Shape::Board));
            return match numbers.collect::<Option<Vec<_>>>() {
                Some(numbers) if !numbers.is_empty() => position.with(game, numbers),
                _ => position.with_words(game, words),
            };
        }
        let numbers: Vec<Natural> = self
            .numbers
            .iter()
            .map(|pattern| pattern.numbers(filling))
            .flatten_ok()
            .try_collect()?;
        position.with(game, numbers)
    }
}

/// Whether the catalog has the game of `word` with a single letter after its colon.
fn takes_one_number(word: &str) -> bool {
    let name = word.split(':').next().unwrap_or(word);
    let mut usages = Game::catalog().filter_map(|info| info.usage().split_once(':'));
    usages.any(|(own, parameter)| own.eq_ignore_ascii_case(name) && parameter.len() == 1)
}

fn is_run(word: &str) -> bool {
    word.contains("..") && !word.contains(':')
}

/// Whether its words may be the names of vertices, or boards.
fn has_names(game: &Game) -> bool {
    matches!(game.shape(), Shape::Cuts | Shape::Walk | Shape::Choices | Shape::Board | Shape::Rows)
}
