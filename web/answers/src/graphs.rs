//! A short answer for each graph of a file that has several.

use serde::{Deserialize, Serialize};
use sprague::{Solution, message};
use sprague_front::failure::{Failure, Result};
use sprague_front::graph::Graphs;
use sprague_front::loader::FileGame;
use sprague_front::text::{Deaf, fold_notation};
use ts_rs::TS;

use crate::files::graph_file;
use crate::problem::Problem;
use crate::question::Work;
use crate::solve::{Known, Outcome};

/// Each graph may take the whole time limit, so a page has few.
const MOST_ROWS: u64 = 100;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct EachGraph {
    misere: bool,
    /// Counted from 0.
    first: u64,
    count: u64,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct GraphRows {
    rows: Vec<GraphRow>,
    has_more: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct GraphRow {
    number: u64,
    outcome: Option<Outcome>,
    value: Option<Known>,
    failure: Option<Problem>,
}

pub(crate) fn each(request: EachGraph, work: &mut Work) -> Result<GraphRows> {
    let (text, texts) = (fold_notation(&work.subject), &work.session.loader.files);
    let options = texts.options()?;
    let file = text.split([' ', '"']).find_map(|word| match FileGame::of(word)? {
        FileGame::Graph(game, path) => Some(graph_file(game, path, &options)),
        FileGame::Rules { .. } => None,
    });
    let file = file.ok_or_else(|| Failure::input(message!("the position names no graph")))?;
    let (mut graphs, mut rows) = (Graphs::of_text(texts.graph.clone(), &file)?, Vec::new());
    while graphs.count() < request.first.saturating_add(request.count.min(MOST_ROWS)) {
        let Some(graph) = graphs.next(&file, &mut Deaf)? else { break };
        if graphs.count() > request.first {
            work.session.loader.files.present = Some(graph);
            let solution = solve_present(request.misere, work);
            let (solved, failure) = (solution.as_ref().ok(), solution.as_ref().err());
            rows.push(GraphRow {
                number: graphs.count(),
                outcome: solved.map(|solution| solution.outcome.into()),
                value: solved.map(|solution| Known::value(&solution.value)),
                failure: failure.map(Problem::from),
            });
        }
    }
    Ok(GraphRows { rows, has_more: graphs.has_more(&file, &mut Deaf)? })
}

fn solve_present(misere: bool, work: &mut Work) -> Result<Solution> {
    work.session.loader.forget(|_| true);
    let position = work.position(misere);
    work.session.loader.files.present = None;
    work.session.loader.forget(|_| true);
    Ok(work.solver(false).solve(&position?, 0)?)
}
