//! Turns words into games and positions. Each front says only how it gets at a file.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use sprague::internal::{GraphGame, Message};
use sprague::{Error, Game, Natural, Position, RuleText, message};

use crate::failure::{Failure, input_error};
use crate::text::{fold, fold_notation};

/// Judge input may give a rule file new parameters in every case; past this many, they are loaded anew.
const MAX_LOADED: usize = 64;

/// The word for the game of a front's own formula.
pub const RULE: &str = "rule";

/// The files of a front.
pub trait Files {
    /// If not, none of the code for files is linked.
    const EXIST: bool = true;

    /// The game of `word`, which names `file`.
    fn load(&mut self, word: &str, file: FileGame) -> Result<Game, Error>;

    /// The formula in the file at `path`, or with none, that of the word [`RULE`].
    fn formula(&mut self, path: Option<&str>) -> Result<RuleText, Error>;

    /// The word of the game for a term that names none, unless that is Nim.
    fn default_game(&self) -> Option<&'static str> {
        None
    }

    /// Whether the games that have been loaded should make room.
    fn is_crowded(&self) -> bool {
        false
    }
}

/// It loads each file once.
#[derive(Default)]
pub struct Loader<F> {
    pub files: F,
    loaded: HashMap<String, Game>,
    /// By path.
    formulas: HashMap<Option<String>, RuleText>,
}

impl<F: Files> Loader<F> {
    pub fn new(files: F) -> Self {
        Self { files, loaded: HashMap::new(), formulas: HashMap::new() }
    }

    pub fn find(&mut self, word: &str) -> Result<Game, Error> {
        if !F::EXIST {
            return word.parse();
        }
        let (formula, file) = (FormulaGame::of(word), FileGame::of(word));
        if let Some(game) = self.loaded.get(word) {
            return Ok(game.clone());
        }
        if self.loaded.len() == MAX_LOADED || file.is_some() && self.files.is_crowded() {
            self.loaded.clear();
        }
        let game = match (file, formula) {
            (Some(file), _) => self.files.load(word, file)?,
            (_, Some(formula)) => self.formula_game(word, formula)?,
            _ => return built_in(word),
        };
        self.loaded.insert(word.to_owned(), game.clone());
        Ok(game)
    }

    fn formula_game(&mut self, word: &str, formula: FormulaGame) -> Result<Game, Error> {
        let text = match self.formulas.entry(formula.path.map(str::to_owned)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.files.formula(formula.path)?),
        };
        text.game(word, &formula.parameters()?)
    }

    pub fn parse(&mut self, text: &str) -> Result<Position, Error> {
        Position::parse_with_default(text, self.files.default_game(), |word| self.find(word))
    }

    /// The game of a word as it was typed. An error names `source` as its place.
    pub fn game(&mut self, word: &str, source: &str) -> Result<Game, Failure> {
        let word = if names_file(word) { word.to_owned() } else { fold_notation(word) };
        self.find(word.trim()).map_err(|error| Failure::parsing(error, source, 1, word.trim()))
    }

    /// The same for a position, whose text has been [folded](fold_notation).
    pub fn position(&mut self, text: &str, source: &str) -> Result<Position, Failure> {
        self.parse(text).map_err(|error| Failure::parsing(error, source, 1, text))
    }

    /// Forgets the games of the graph files and Lua files whose paths have `changed`.
    pub fn forget(&mut self, changed: impl Fn(&str) -> bool) {
        self.loaded.retain(|word, _| FileGame::of(word).is_none_or(|file| !changed(file.path())));
    }

    /// Forgets every formula and every file.
    pub fn clear(&mut self) {
        self.loaded.clear();
        self.formulas.clear();
    }
}

/// A word that names a file.
#[derive(Clone, Copy)]
pub enum FileGame<'a> {
    Graph(&'static GraphGame, &'a str),
    Rules { path: &'a str, arguments: Option<&'a str> },
}

/// A word that names a formula: [`RULE`] or a file, and perhaps numbers after a colon.
#[derive(Clone, Copy)]
pub struct FormulaGame<'a> {
    pub path: Option<&'a str>,
    arguments: Option<&'a str>,
}

impl<'a> FormulaGame<'a> {
    pub fn of(word: &'a str) -> Option<Self> {
        let (name, arguments) =
            word.split_once(':').map_or((word, None), |(name, rest)| (name, Some(rest)));
        let file = with_ending(word, ".rule")
            .map(|(path, arguments)| Self { path: Some(path), arguments });
        file.or(name.eq_ignore_ascii_case(RULE).then_some(Self { path: None, arguments }))
    }

    pub fn parameters(self) -> Result<Vec<Natural>, Error> {
        numbers(self.arguments)
    }
}

/// The path and what follows its colon, if `word` names a file with this `ending`.
fn with_ending<'a>(word: &'a str, ending: &str) -> Option<(&'a str, Option<&'a str>)> {
    let lower = word.to_ascii_lowercase();
    if lower.ends_with(ending) {
        return Some((word, None));
    }
    let end = lower.rfind(&format!("{ending}:"))? + ending.len();
    Some((&word[..end], Some(&word[end + 1..])))
}

/// The parameters after a colon.
fn numbers(list: Option<&str>) -> Result<Vec<Natural>, Error> {
    let read = |text: &str| {
        let number = text.chars().map(fold).collect::<String>().parse();
        number.map_err(|error| in_parameters(sprague::internal::messages(&error)[0].clone()))
    };
    list.into_iter().flat_map(|list| list.split(',')).map(read).collect()
}

fn in_parameters(cause: Message) -> Error {
    input_error(message!("in the parameters of a rule, {cause}"; cause))
}

/// The path of the file that `word` names, if it is one with sound parameters.
pub fn path_of(word: &str) -> Option<&str> {
    let formula = || FormulaGame::of(word).filter(|own| own.parameters().is_ok())?.path;
    FileGame::of(word).filter(|file| file.arguments().is_ok()).map(FileGame::path).or_else(formula)
}

/// The game of a word that names no file.
pub fn built_in(word: &str) -> Result<Game, Error> {
    word.parse().map_err(|error| match GraphGame::named(word) {
        Some(GraphGame { info, .. }) => input_error(message!(
            "this game is written `{usage}`, as in `{example}`",
            usage = info.usage(),
            example = info.example()
        )),
        None => error,
    })
}

pub fn names_graph(word: &str) -> bool {
    word.split_once(':').is_some_and(|(name, _)| GraphGame::exists(name))
}

/// Unlike [`FileGame::of`], it brings no game on a graph into the page's first module.
pub fn names_file(word: &str) -> bool {
    names_graph(word) || [".lua", ".rule"].iter().any(|ending| with_ending(word, ending).is_some())
}

impl<'a> FileGame<'a> {
    pub fn of(word: &'a str) -> Option<Self> {
        let graph = word
            .split_once(':')
            .and_then(|(name, path)| Some(Self::Graph(GraphGame::named(name)?, path)));
        graph.or_else(|| Self::rules(word))
    }

    fn rules(word: &'a str) -> Option<Self> {
        with_ending(word, ".lua").map(|(path, arguments)| Self::Rules { path, arguments })
    }

    pub fn path(self) -> &'a str {
        let (Self::Graph(_, path) | Self::Rules { path, .. }) = self;
        path
    }

    /// The numbers after the colon of a rule file.
    pub fn arguments(self) -> Result<Vec<i64>, Error> {
        let Self::Rules { arguments, .. } = self else { return Ok(Vec::new()) };
        let small = |number: Natural| number.to_u64().and_then(|number| number.try_into().ok());
        let all: Option<_> = numbers(arguments)?.into_iter().map(small).collect();
        all.ok_or_else(|| in_parameters(message!("a number must be below 2^63")))
    }
}
