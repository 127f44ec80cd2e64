use std::io;
use std::path::Path;

use itertools::Itertools;
use sprague::{Error, ErrorKind, Game, Limits, Position, RuleText, Solver, message};
use sprague_front::failure::{Cause, Failure, Result, input_error};
use sprague_front::graph::GraphOptions;
use sprague_front::loader::{FileGame, Files, FormulaGame, Loader, RULE, path_of};
use sprague_front::request::NamedGame;
use sprague_front::rule_file::{RuleFile, Source};
use sprague_front::text::{self, fold_notation};

use super::graphs::GraphFiles;
use super::loading::{bytes, within_limits};
use super::lua::Sandbox;
use crate::process::memory;
use crate::terminal::note;

const ARGUMENTS: &str = "<arguments>";

/// Turns the words of the command line into games and positions.
pub struct GameFinder(pub(super) Loader<Disk>);

pub(super) struct Disk {
    limits: Limits,
    pub(super) graphs: GraphFiles,
    /// The text of `--rule`.
    rule: Option<String>,
}

impl Files for Disk {
    fn load(&mut self, word: &str, file: FileGame) -> std::result::Result<Game, Error> {
        let game = match file {
            FileGame::Graph(game, path) => self.graphs.game(word, game, path),
            FileGame::Rules { path, .. } => self.rules(word, path, &file.arguments()?),
        };
        game.map_err(Failure::into_error)
    }

    fn formula(&mut self, path: Option<&str>) -> std::result::Result<RuleText, Error> {
        match (path, &self.rule) {
            (Some(path), _) => {
                let text = within_limits(path, self.limits.time(), |_| read_text(path));
                RuleText::new(path, &text.map_err(Failure::into_error)?)
            }
            (_, Some(text)) if !text.contains("->") && path_of(text).is_some() => {
                Err(input_error(message!(
                    "--rule takes the text of a rule; name the file in place of a game, with no \
                     --rule"
                )))
            }
            (_, Some(text)) => RuleText::new("--rule", text),
            _ => Err(input_error(message!(
                "the game `rule` needs its text, as in --rule 'n -> n - 1'"
            ))),
        }
    }

    fn default_game(&self) -> Option<&'static str> {
        self.rule.as_ref().map(|_| RULE)
    }

    fn is_crowded(&self) -> bool {
        memory::used() > memory::limit().bytes / 2
    }
}

impl Disk {
    fn rules(&self, word: &str, path: &str, arguments: &[i64]) -> Result<Game> {
        let open =
            |source: &Source, chunk: &str| Sandbox::open(source, chunk, arguments, &self.limits);
        within_limits(path, self.limits.time(), |_| {
            let text = read_text(path)?;
            let source = Source {
                name: path.to_owned(),
                text,
                time: self.limits.time(),
                steps: self.limits.steps(),
            };
            Ok(Game::new(word, RuleFile::load(source, open)?))
        })
    }
}

fn read_text(path: &str) -> Result<String> {
    text::decode(bytes(path)?).map(|(text, _)| text).map_err(|error| match error.kind() {
        io::ErrorKind::OutOfMemory => Failure::too_large_to_load(path, memory::limit().bytes),
        _ => Failure::file("read", path, error),
    })
}

impl GameFinder {
    pub fn new(limits: &Limits, options: GraphOptions, rule: Option<String>) -> Self {
        let graphs = GraphFiles::new(options, limits.time());
        Self(Loader::new(Disk { limits: limits.clone(), graphs, rule }))
    }

    pub fn find(&mut self, word: &str) -> std::result::Result<Game, Error> {
        self.0.find(word)
    }

    pub fn parse(&mut self, text: &str) -> std::result::Result<Position, Error> {
        self.0.parse(text)
    }

    /// The word of the game for a term that names none.
    pub fn default_game(&self) -> &'static str {
        self.0.files.default_game().unwrap_or("nim")
    }

    /// The games that the arguments name, or else that of `--rule`. There is at least one.
    pub fn games(&mut self, words: &[String]) -> Result<Vec<NamedGame>> {
        let words = if words.is_empty() { &[RULE.to_owned()] } else { words };
        let is_rule = |word: &String| FormulaGame::of(word).is_some_and(|own| own.path.is_none());
        if self.0.files.rule.is_some() && !words.iter().any(is_rule) {
            let help = "leave the game out; to give the rule's parameters, write `rule:3,2`";
            return Err(Failure::input(message!(
                "--rule stands for the game, but another is named"
            ))
            .help(help));
        }
        words.iter().map(|word| Ok(NamedGame::new(word, self.0.game(word, ARGUMENTS)?))).collect()
    }

    pub fn game(&mut self, word: &Option<String>) -> Result<NamedGame> {
        self.games(word.as_slice()).map(|mut games| games.remove(0))
    }

    /// The position of a [`position_text`].
    pub fn position(&mut self, text: &str) -> Result<Position> {
        self.0.position(text, ARGUMENTS).map_err(|failure| self.add_doubts(failure))
    }

    /// Adds to an error in a position what else than the position could be at fault.
    pub fn add_doubts(&self, failure: Failure) -> Failure {
        let is_foreign = failure.cause() == Cause::Input && !failure.headline().is_ascii();
        self.0
            .files
            .graphs
            .encoding_doubt
            .iter()
            .filter(|_| is_foreign)
            .fold(failure, Failure::help)
    }
}

/// The words of the command line as one text, with the quotes that the shell has taken off.
pub fn position_text(words: &[String]) -> String {
    if let Some(doubt) = words.iter().find_map(|word| text::spaced_number(word, true)) {
        note(doubt);
    }
    let mut in_graph = false;
    let written = |word: &String| {
        let file = FileGame::of(word);
        // Round several words, quotes do no harm.
        let may_be_name = in_graph && word.contains([' ', ',', ';']) && !word.contains('"');
        in_graph = (in_graph || matches!(file, Some(FileGame::Graph(..))))
            && !word.trim_end().ends_with(['+', '＋']);
        let is_file = path_of(word).is_some_and(|path| Path::new(path).is_file());
        let needs_quotes = match is_file {
            true => word.contains(|c: char| !c.is_alphanumeric() && !"./:_-".contains(c)),
            false => may_be_name,
        };
        if needs_quotes { format!("\"{word}\"") } else { word.clone() }
    };
    fold_notation(&words.iter().map(written).join(" "))
}

/// Does work that may load a file, and once more if the solver's caches were in its way.
pub fn with_room<T>(
    solver: &mut Solver,
    mut work: impl FnMut() -> std::result::Result<T, Error>,
) -> std::result::Result<T, Error> {
    match work() {
        Err(error) if error.kind() == ErrorKind::MemoryLimit => {
            solver.clear();
            work()
        }
        done => done,
    }
}
