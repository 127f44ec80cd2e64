//! What the page knows of the solver, as TypeScript: the types of its questions, and its games.

use std::collections::BTreeMap;

use serde::Serialize;
use sprague::{Game, GameInfo, internal};
use sprague_front::failure::Result;
use ts_rs::{Config, TS, TypeVisitor};

use crate::problem::Problem;
use crate::question::{Settings, Work};
use crate::{Visitor, each_question, json};

struct Declarations {
    config: Config,
    /// By their names.
    types: BTreeMap<String, String>,
    questions: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_declared = T::output_path().is_some();
        if !is_declared
            || self.types.insert(T::ident(&self.config), T::decl(&self.config)).is_none()
        {
            T::visit_dependencies(self);
            T::visit_generics(self);
        }
    }
}

impl Visitor for Declarations {
    fn visit<R: TS + 'static, A: TS + 'static>(
        &mut self,
        name: &str,
        _: fn(R, &mut Work) -> Result<A>,
    ) {
        self.questions +=
            &format!("  {name}: [{}, {}];\n", R::name(&self.config), A::name(&self.config));
        TypeVisitor::visit::<(R, A)>(self);
    }
}

#[derive(Serialize)]
struct Entry {
    usage: &'static str,
    example: &'static str,
    en: &'static str,
    zh: &'static str,
    /// Whether it has a table, and whether it has tallies.
    table: bool,
    tally: bool,
}

fn entries(games: impl Iterator<Item = &'static GameInfo>) -> String {
    let entry = |info: &'static GameInfo| {
        let game = info.example().split(' ').next().and_then(|word| word.parse::<Game>().ok());
        let tabled = game.filter(sprague::internal::has_table);
        Entry {
            usage: info.usage(),
            example: info.example(),
            en: info.rule(),
            zh: internal::rule_in_chinese(info),
            table: tabled.is_some(),
            tally: tabled.is_some_and(|game| game.size().is_some()),
        }
    };
    json(&games.map(entry).collect::<Vec<_>>())
}

/// The module `generated/solver.ts`.
pub fn typescript() -> String {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, types: BTreeMap::new(), questions: String::new() };
    each_question(&mut all);
    TypeVisitor::visit::<(Settings, Problem)>(&mut all);
    let types: String =
        all.types.values().map(|declaration| format!("export {declaration}\n")).collect();
    let on_graphs = entries(internal::graph_games().iter().map(|game| &game.info));
    format!(
        "{types}export interface Questions {{\n{}}}\nexport const GAMES = {};\nexport const GRAPH_GAMES = {on_graphs};\n",
        all.questions,
        entries(Game::catalog())
    )
}
