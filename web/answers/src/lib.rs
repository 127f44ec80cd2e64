//! The solver for the web page: JSON in, JSON out. The page's types are made from those here.

mod declarations;
mod files;
mod graphs;
mod growing;
mod host;
mod judge;
mod laws;
mod list;
mod lua;
mod moves;
mod play;
mod problem;
mod question;
mod quotient;
mod solve;
mod table;
mod tally;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sprague::Solver;
use sprague_front::failure::{Failure, Result};
use sprague_front::loader::Loader;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

pub use declarations::typescript;
use files::Texts;
use problem::Problem;
use question::{Question, Work, needs_full, parse};

/// Otherwise the linker drops all that this guards. `needsFull` in `client.ts` knows what that is.
const IS_FULL: bool = cfg!(feature = "full");

/// Shows `visitor` each question of the page.
fn each_question(visitor: &mut impl Visitor) {
    visitor.visit("solve", solve::solve);
    visitor.visit("board", play::board);
    visitor.visit("bestMove", play::advice);
    if IS_FULL {
        visitor.visit("table", table::table);
        visitor.visit("download", table::download);
        visitor.visit("genus", table::genus);
        visitor.visit("list", list::list);
        visitor.visit("quotient", quotient::of_game);
        visitor.visit("quotientOfPosition", quotient::of_position);
        visitor.visit("period", laws::period);
        visitor.visit("prove", laws::prove);
        visitor.visit("guess", laws::guess);
        visitor.visit("tally", tally::tally);
        visitor.visit("lost", tally::lost);
        visitor.visit("eachGraph", graphs::each);
        visitor.visit("judge", judge::answers);
        visitor.visit("cases", judge::cases);
    }
}

trait Visitor {
    fn visit<R, A>(&mut self, name: &str, answer: fn(R, &mut Work) -> Result<A>)
    where
        R: DeserializeOwned + TS + 'static,
        A: Serialize + TS + 'static;
}

/// All that the worker keeps between questions.
#[wasm_bindgen]
pub struct Session {
    exact: Solver,
    trusting: Option<Solver>,
    loader: Loader<Texts>,
}

#[wasm_bindgen]
impl Session {
    /// A session that knows nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { exact: solver(), trusting: None, loader: Loader::default() }
    }

    /// Answers one question. `input` is the text that it is about, if any, in UTF-8.
    pub fn ask(&mut self, question: &str, input: Vec<u8>) -> String {
        match parse(question).and_then(|question| self.answer(question, input)) {
            Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
            Err(failure) if failure == needs_full() => r#"{"needsFull":true}"#.to_owned(),
            Err(failure) => format!(r#"{{"failure":{}}}"#, json(&Problem::from(&failure))),
        }
    }
}

impl Session {
    fn answer(&mut self, question: Question, input: Vec<u8>) -> Result<String> {
        let Question { ask, subject, request, settings } = question;
        let limits = settings.limits();
        if IS_FULL && self.loader.files.update(settings, limits.time()) {
            self.loader.clear();
            (self.exact, self.trusting) = (solver(), None);
        }
        let work = Work { session: self, subject, limits, input };
        let mut answering = Answering { name: &ask, request: request.get(), work, answer: None };
        each_question(&mut answering);
        answering.answer.unwrap_or_else(|| {
            Err(Failure::input(sprague::message!("there is no question `{ask}`", ask)))
        })
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

fn solver() -> Solver {
    if IS_FULL { Solver::new() } else { sprague::internal::solver_without_proofs() }
}

/// Answers the question that has this name.
struct Answering<'a> {
    name: &'a str,
    request: &'a str,
    work: Work<'a>,
    answer: Option<Result<String>>,
}

impl Visitor for Answering<'_> {
    fn visit<R: DeserializeOwned, A: Serialize>(
        &mut self,
        name: &str,
        answer: fn(R, &mut Work) -> Result<A>,
    ) {
        if name == self.name {
            let answer = parse(self.request).and_then(|request| answer(request, &mut self.work));
            self.answer = Some(answer.map(|answer| json(&answer)));
        }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
