//! Finds games. The page has one rule file and one graph file.

use std::collections::HashMap;

use sprague::{Error, ErrorKind, Game, Limits, Position};
use sprague_front::failure::{Failure, Result};
use sprague_front::file_game::{self, FileGame, GraphGame};
use sprague_front::graph::{GraphFile, Notice};
use sprague_front::rule_file::{RuleFile, Source};
use sprague_front::text::fold_notation;

use crate::IS_FULL;
use crate::lua::Sandbox;
use crate::question::{MEMORY, Question};

/// Judge input may give the rule file new parameters in every case.
const MAX_LOADED: usize = 16;

#[derive(Default)]
pub(crate) struct Files {
    rules: String,
    graph: String,
    limits: Limits,
    loaded: HashMap<String, Game>,
}

impl Files {
    /// Takes the files that `question` carries, and returns whether the games so far are out of date.
    pub(crate) fn update(&mut self, question: &Question) -> bool {
        let (rules, graph, limits) =
            (question.0["rules"].as_str(), question.0["graph"].as_str(), question.limits());
        let has_changed = rules
            .is_some_and(|text| text != self.rules || limits.time() != self.limits.time())
            || graph.is_some_and(|text| text != self.graph);
        if has_changed {
            rules.into_iter().for_each(|text| text.clone_into(&mut self.rules));
            graph.into_iter().for_each(|text| text.clone_into(&mut self.graph));
            self.limits = limits;
            self.loaded.clear();
        }
        has_changed
    }

    pub(crate) fn position(&mut self, question: &Question) -> Result<Position> {
        let text = fold_notation(question.text("position"));
        let position = Position::parse_with(&text, |word| self.find(word));
        Ok(position
            .map_err(|error| Failure::parsing(error, "", 1, &text))?
            .with_play(question.play()))
    }

    pub(crate) fn game(&mut self, word: &str) -> Result<Game> {
        let word = fold_notation(word);
        self.find(word.trim()).map_err(|error| Failure::parsing(error, "", 1, word.trim()))
    }

    pub(crate) fn find(&mut self, word: &str) -> std::result::Result<Game, Error> {
        if !IS_FULL {
            return word.parse();
        }
        let Some(file) = FileGame::of(word) else { return file_game::built_in(word) };
        // The ending of a graph's name chooses its format.
        let (is_own, own) = match file {
            FileGame::Graph(game, path) => {
                (path.starts_with("graph."), format!("{}:graph.txt", game.name()))
            }
            FileGame::Rules { path, .. } => (path == "rules.lua", "rules.lua".to_owned()),
        };
        if !is_own {
            let cause = format!("the page has only `{own}`, whose text is under Own rules");
            return Err(Error::new(ErrorKind::Input, cause));
        }
        if let Some(game) = self.loaded.get(word) {
            return Ok(game.clone());
        }
        if self.loaded.len() == MAX_LOADED {
            self.loaded.clear();
        }
        let game = match file {
            FileGame::Graph(game, path) => {
                self.graph(word, game, path).map_err(Failure::into_error)?
            }
            FileGame::Rules { path, .. } => {
                let (time, arguments) = (self.limits.time() / 4, file.arguments()?);
                let source = Source { name: path.to_owned(), text: self.rules.clone(), time };
                let open =
                    |_: &Source, chunk: &str| Sandbox::open(chunk, &arguments, time, MEMORY / 4);
                Game::new(word, RuleFile::load(source, open)?)
            }
        };
        self.loaded.insert(word.to_owned(), game.clone());
        Ok(game)
    }

    fn graph(&self, word: &str, game: &'static GraphGame, path: &str) -> Result<Game> {
        let header_advice = "remove it if it is one, and otherwise move it further down";
        let file = GraphFile {
            game,
            path,
            text: self.graph.clone(),
            has_header: None,
            header_advice,
            poll: &|| Ok(()),
        };
        let (game, notices) = file.read(word)?;
        // The text is at hand to be mended, and a warning could be missed.
        let doubt = notices.into_iter().find_map(|notice| match notice {
            Notice::Warning(doubt) => Some(Failure::input(doubt)),
            Notice::Note(_) => None,
        });
        doubt.map_or(Ok(game), Err)
    }
}
