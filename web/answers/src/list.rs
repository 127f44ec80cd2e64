//! The positions of one value.

use itertools::Itertools;
use serde::Serialize;
use sprague_front::failure::Result;
use sprague_front::request::{List, play};
use ts_rs::TS;

use crate::growing::{Part, grow};
use crate::question::{Work, check_numbers};
use crate::table::tabled_game;

const MOST_LISTED: usize = 100_000;

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Listed {
    /// Each as its numbers, with spaces between them.
    positions: Vec<String>,
    has_more: bool,
}

impl Part for Listed {}

pub(crate) fn list(mut request: List, work: &mut Work) -> Result<Listed> {
    let List { from, to, value, .. } = &request;
    check_numbers(&[("from", Some(from)), ("to", Some(to)), ("value", value.as_ref())])?;
    let subject = tabled_game(work, &mut request.from, &mut request.to)?;
    grow(work, |work, growing| {
        subject.with_table(play(request.misere), work.solver(false), |table| {
            for (at, numbers) in request.positions(table)?.take(MOST_LISTED + 1).enumerate() {
                let position = numbers?.iter().join(" ");
                growing.change(|listed: &mut Listed| match at {
                    MOST_LISTED => listed.has_more = true,
                    _ => listed.positions.push(position),
                });
            }
            Ok(())
        })
    })
}
