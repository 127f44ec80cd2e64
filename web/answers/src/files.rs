//! The page has one formula, one rule file and one graph file.

use std::time::Duration;

use sprague::internal::GraphGame;
use sprague::{Error, Game, RuleText, message};
use sprague_front::failure::{Failure, Result, input_error};
use sprague_front::graph::{Graph, GraphFile, GraphOptions, Graphs, Setting};
use sprague_front::loader::{FileGame, Files, RULE};
use sprague_front::place::Place;
use sprague_front::rule_file::{RuleFile, Source};
use sprague_front::text::Deaf;

use crate::IS_FULL;
use crate::lua::Sandbox;
use crate::question::{MEMORY, Settings, parse};

#[derive(Default)]
pub(crate) struct Texts {
    rules: String,
    formula: String,
    /// The time limit that the rules were loaded with. They serve any shorter one too.
    time: Duration,
    pub(crate) graph: String,
    /// As JSON.
    graph_options: String,
    /// While the graphs of a file are gone through: the one that positions are on.
    pub(crate) present: Option<Graph>,
}

impl Texts {
    /// Takes the files of a question, and returns whether the games so far are out of date.
    pub(crate) fn update(&mut self, settings: Settings, time: Duration) -> bool {
        let options = settings.graph_options.unwrap_or_else(|| "{}".to_owned());
        let rules = settings.rules.filter(|text| *text != self.rules || time > self.time);
        let graph =
            settings.graph.filter(|text| *text != self.graph || options != self.graph_options);
        let formula = settings.rule.filter(|text| *text != self.formula);
        let has_changed = rules.is_some() || graph.is_some() || formula.is_some();
        if let Some(text) = formula {
            self.formula = text;
        }
        if let Some(text) = rules {
            (self.rules, self.time) = (text, time);
        }
        if let Some(text) = graph {
            (self.graph, self.graph_options) = (text, options);
        }
        has_changed
    }

    /// A mistake in one of those that are typed has the place of its field.
    pub(crate) fn options(&self) -> Result<GraphOptions> {
        let given: serde_json::Value = parse(&self.graph_options)?;
        let typed = [
            ("columns", message!("expected two different columns, counted from 1, such as `2,3`")),
            ("number", message!("expected the number of a graph, counted from 1")),
        ];
        for (name, expected) in typed {
            let Some(value) = given.get(name) else { continue };
            if GraphOptions::from_json(&serde_json::json!({ name: value }).to_string()).is_err() {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                return Err(Failure::input(expected).at(Place::whole_line(name, 1, &text)));
            }
        }
        GraphOptions::from_json(&self.graph_options)
    }

    fn graph_game(&self, word: &str, game: &'static GraphGame, path: &str) -> Result<Game> {
        let options = self.options()?;
        let file = graph_file(game, path, &options);
        match &self.present {
            Some(graph) => graph.game(word, &file),
            None => Graphs::of_text(self.graph.clone(), &file)?
                .only(&file, &mut Deaf)?
                .game(word, &file),
        }
    }
}

impl Files for Texts {
    const EXIST: bool = IS_FULL;

    fn formula(&mut self, path: Option<&str>) -> std::result::Result<RuleText, Error> {
        path.map_or_else(|| self.formula.parse(), |_| Err(only(RULE)))
    }

    fn load(&mut self, word: &str, file: FileGame) -> std::result::Result<Game, Error> {
        let own = match file {
            // The ending of a graph's name chooses its format.
            FileGame::Graph(game, path) if path.starts_with("graph.") => {
                return self.graph_game(word, game, path).map_err(Failure::into_error);
            }
            FileGame::Rules { path: path @ "rules.lua", .. } => {
                let (time, arguments) = (self.time, file.arguments()?);
                let source =
                    Source { name: path.to_owned(), text: self.rules.clone(), time, steps: None };
                let open =
                    |_: &Source, chunk: &str| Sandbox::open(chunk, &arguments, time, MEMORY / 4);
                return Ok(Game::new(word, RuleFile::load(source, open)?));
            }
            FileGame::Graph(game, _) => format!("{}:graph.txt", game.name()),
            FileGame::Rules { .. } => "rules.lua".to_owned(),
        };
        Err(only(&own))
    }
}

fn only(own: &str) -> Error {
    input_error(message!("the page has only `{own}`, whose text is under Own rules", own))
}

/// The page shows a failure's settings as buttons, and not its help, so they need no spelling.
pub(crate) fn graph_file<'a>(
    game: &'static GraphGame,
    path: &'a str,
    options: &'a GraphOptions,
) -> GraphFile<'a> {
    GraphFile { game, path, options, spell: Setting::value, memory: MEMORY / 4, poll: &|| Ok(()) }
}
