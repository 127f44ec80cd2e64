//! The positions of one value.

use itertools::Itertools;
use serde::Serialize;
use sprague_front::failure::Result;
use sprague_front::request::{List, Number, play};
use ts_rs::TS;

use crate::growing::{Growing, Part, grow};
use crate::question::{Work, check_numbers};
use crate::table::tabled_game;

const MOST_LISTED: usize = 100_000;
const FIRST_STRETCHES: [u64; 3] = [100, 10_000, 1_000_000];

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Listed {
    /// Each as its numbers, with spaces between them.
    positions: Vec<String>,
    has_more: bool,
}

impl Part for Listed {}

impl Listed {
    /// Returns whether there was room.
    fn add(&mut self, position: String) -> bool {
        self.has_more = self.positions.len() == MOST_LISTED;
        if !self.has_more {
            self.positions.push(position);
        }
        !self.has_more
    }
}

pub(crate) fn list(mut request: List, work: &mut Work) -> Result<Listed> {
    let List { from, to, value, .. } = &request;
    check_numbers(&[("from", Some(from)), ("to", Some(to)), ("value", value.as_ref())])?;
    let subject = tabled_game(work, &mut request.from, &mut request.to)?;
    let (from, to) = (request.from.get()?, request.to.get()?);
    let value = Number::optional(&request.value)?;
    grow(work, |work, growing: &Growing<Listed>| {
        subject.with_table(play(request.misere), work.solver(false), |table| {
            // A range that is too long is refused whole, so its first heaps are asked for by themselves.
            let cuts = FIRST_STRETCHES.map(|length| &from + length);
            let cuts = cuts.into_iter().filter(|cut| *cut < to && !table.is_grid()).collect_vec();
            let mut first = from.clone();
            for last in cuts.into_iter().chain([to.clone()]) {
                for numbers in table.list(first..=last.clone(), value.clone(), request.sorted)? {
                    let position = numbers?.iter().join(" ");
                    if !growing.change(|listed| listed.add(position)) {
                        return Ok(());
                    }
                }
                first = last + 1;
            }
            Ok(())
        })
    })
}
