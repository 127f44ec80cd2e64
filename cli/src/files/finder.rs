use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use sprague::{Error, ErrorKind, Game, Limits, Natural, Position};

use super::graph;
use super::lua::RuleFile;
use crate::failure::{Failure, Result};
use crate::text::{Input, fold, fold_notation};

const ARGUMENTS: &str = "<arguments>";
/// A batch may give a rule file new parameters in every case; past this many, they are loaded anew.
const MAX_LOADED: usize = 64;

/// Turns a game's word into a game, loading each file once.
pub struct GameFinder {
    limits: Limits,
    loaded: HashMap<String, Game>,
}

enum FileGame<'a> {
    Graph(&'a str),
    Rules { path: &'a str, arguments: Option<&'a str> },
}

impl<'a> FileGame<'a> {
    fn of(word: &'a str) -> Option<Self> {
        let lower = word.to_ascii_lowercase();
        if lower.starts_with("graph:") {
            Some(Self::Graph(&word["graph:".len()..]))
        } else if lower.ends_with(".lua") {
            Some(Self::Rules { path: word, arguments: None })
        } else {
            let end = lower.rfind(".lua:")? + ".lua".len();
            Some(Self::Rules { path: &word[..end], arguments: Some(&word[end + 1..]) })
        }
    }

    fn exists(&self) -> bool {
        let (Self::Graph(path) | Self::Rules { path, .. }) = self;
        Path::new(path).is_file()
    }
}

impl GameFinder {
    pub fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), loaded: HashMap::new() }
    }

    /// Whether a file has been loaded. A rule file that hangs ends the program where it stands, so
    /// answers must not wait in a buffer.
    pub fn has_files(&self) -> bool {
        !self.loaded.is_empty()
    }

    pub fn find(&mut self, word: &str) -> std::result::Result<Game, Error> {
        let Some(file) = FileGame::of(word) else { return word.parse() };
        if let Some(game) = self.loaded.get(word) {
            return Ok(game.clone());
        }
        let game = match file {
            FileGame::Graph(path) => graph::read(word, path).map_err(in_file)?,
            FileGame::Rules { path, arguments } => {
                let arguments: Vec<i64> = arguments
                    .into_iter()
                    .flat_map(|list| list.split(','))
                    .map(argument)
                    .try_collect()?;
                Game::new(
                    word,
                    RuleFile::load(
                        path,
                        &read_text(path).map_err(in_file)?,
                        &arguments,
                        &self.limits,
                    )?,
                )
            }
        };
        if self.loaded.len() == MAX_LOADED {
            self.loaded.clear();
        }
        self.loaded.insert(word.to_owned(), game.clone());
        Ok(game)
    }

    /// The game that one argument names.
    pub fn game_argument(&mut self, word: &str) -> Result<Game> {
        let word = if FileGame::of(word).is_some() { word.to_owned() } else { fold_notation(word) };
        self.find(word.trim()).map_err(|error| Failure::parsing(error, ARGUMENTS, 1, word.trim()))
    }

    /// The position that the words of the command line give.
    pub fn position_argument(&mut self, words: &[String]) -> Result<Position> {
        let written = |word: &String| match FileGame::of(word).is_some_and(|file| file.exists()) {
            true if word.contains(|c: char| !c.is_alphanumeric() && !"./:_-".contains(c)) => {
                format!("\"{word}\"")
            }
            _ => fold_notation(word),
        };
        let text = words.iter().map(written).join(" ");
        let parsed = Position::parse_with(&text, |word| self.find(word));
        parsed.map_err(|error| Failure::parsing(error, ARGUMENTS, 1, &text))
    }
}

fn argument(text: &str) -> std::result::Result<i64, Error> {
    let refuse = |cause: String| {
        Error::new(ErrorKind::Input, format!("in the parameters of a rule file, {cause}"))
    };
    let number: Natural = text
        .chars()
        .map(fold)
        .collect::<String>()
        .parse()
        .map_err(|error: Error| refuse(error.to_string()))?;
    number
        .to_u64()
        .and_then(|number| number.try_into().ok())
        .ok_or_else(|| refuse("a number must be below 2^63".into()))
}

fn read_text(path: &str) -> Result<String> {
    let (mut input, mut text) = (Input::open(Path::new(path))?, String::new());
    while let Some((_, line)) = input.next_line(&mut std::io::sink())? {
        text.extend([line.trim_end_matches('\u{1A}'), "\n"]);
    }
    Ok(text)
}

fn in_file(failure: Failure) -> Error {
    let kind = if failure.exit() == crate::failure::Exit::Interrupted {
        ErrorKind::Interrupted
    } else {
        ErrorKind::File
    };
    Error::new(kind, failure.to_string())
}
