//! Misère play of heap games. Either their quotient or a search may be far the quicker, and nothing
//! tells which, so they take turns until one has the answer. Both keep what they have learned.

use std::time::Duration;

use super::by_quotient::HeapSum;
use super::searched::SearchedSum;
use super::{Caches, Effort, Method, Strategy};
use crate::engines::{Builder, Outcome};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Meter;
use crate::numbers::Natural;
use crate::positions::{Move, Position};
use crate::text::abridged;

/// What a quotient may take before any search. It is enough for Kayles.
const HEAD_START: u64 = 10_000_000;
/// A quotient gets an eighth of what the search has had, and as much again as it, up to this or a
/// tenth of the time limit.
const EQUAL_SHARE: u64 = 1_500_000_000;
/// By itself, a quotient gets a quarter of the time limit, or this if there is none.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct RacedSum<'a> {
    heaps: HeapSum<'a>,
    /// Or why the search has given up.
    searched: Result<SearchedSum<'a>>,
    is_covered: bool,
}

impl<'a> RacedSum<'a> {
    pub(super) fn new(position: &'a Position, caches: &mut Caches) -> Self {
        let (heaps, searched) =
            (HeapSum::new(position, caches), SearchedSum::new(position, caches));
        Self { heaps, searched, is_covered: false }
    }

    fn race<T>(
        &mut self,
        caches: &mut Caches,
        by_quotient: impl FnOnce(&HeapSum, &Builder, &mut Meter) -> Result<T>,
        by_search: impl Fn(&mut SearchedSum, &mut Caches) -> Result<T>,
    ) -> Result<T> {
        let mut has_hope = !self.heaps.is_hopeless(&self.heaps.joint(caches).0.builder);
        while !self.is_covered {
            let Ok(searched) = &mut self.searched else {
                self.cover_alone(has_hope, caches)?;
                break;
            };
            let (joint, meter) = self.heaps.joint(caches);
            let share = HEAD_START
                + joint.search_steps.min(meter.tenth().min(EQUAL_SHARE))
                + joint.search_steps / 8;
            let steps = if has_hope { share.saturating_sub(joint.own_steps) } else { 0 };
            let turn = meter.start_turn(steps);
            let covered =
                if steps > 0 { joint.builder.cover(&self.heaps.lasts, meter) } else { Ok(()) };
            joint.own_steps += meter.steps_in(&turn);
            match meter.end_turn(turn, covered) {
                Err(error) if error.is_out_of_memory() => has_hope = false,
                ended => drop(ended?),
            }
            self.is_covered = self.heaps.is_covered(&joint.builder);
            if !self.is_covered {
                // Turns grow, as what one leaves unfinished is done again in the next.
                let turn = meter.start_turn(HEAD_START + joint.search_steps / 2);
                let answer = by_search(searched, caches);
                let (joint, meter) = self.heaps.joint(caches);
                joint.search_steps += meter.steps_in(&turn);
                match meter.end_turn(turn, answer) {
                    Ok(Some(answer)) => return Ok(answer),
                    Ok(None) => {}
                    Err(error) if error.is_out_of_memory() => {
                        caches.misere.forget(&mut caches.meter);
                        self.searched = Err(error);
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        let (joint, meter) = self.heaps.joint(caches);
        by_quotient(&self.heaps, &joint.builder, meter)
    }

    /// For when the search has given up.
    fn cover_alone(&mut self, has_hope: bool, caches: &mut Caches) -> Result<()> {
        let (joint, meter) = self.heaps.joint(caches);
        let patience = Some(meter.limits().time())
            .filter(|&time| time < Duration::MAX)
            .map_or(PATIENCE, |time| time / 4);
        let turn = meter.start_timed_turn(patience);
        let covered = if has_hope { joint.builder.cover(&self.heaps.lasts, meter) } else { Ok(()) };
        let ended = meter.end_turn(turn, covered);
        self.is_covered = self.heaps.is_covered(&joint.builder);
        let refusal = match (ended, &self.searched) {
            _ if self.is_covered => return Ok(()),
            (Ok(Some(())), Err(refusal)) => return Err(refusal.clone()),
            (Err(error), _) => error,
            _ => Error::new(
                ErrorKind::TimeLimit,
                format!("it was given up after {} s", patience.as_secs_f64()),
            ),
        };
        let game = joint.builder.lacking(&self.heaps.lasts).unwrap_or(0);
        let (last, order) =
            (joint.builder.length(game).saturating_sub(1), joint.builder.monoid().order());
        let name = abridged(caches.game(self.heaps.slots[game]));
        Err(refusal.while_doing(|| {
            format!("misère play here is beyond a search, and its quotient is verified only to heap {last} of {name}, with order {order}")
        }))
    }
}

impl Strategy for RacedSum<'_> {
    fn method(&self) -> Method {
        if self.is_covered { Method::Quotient } else { Method::Search }
    }

    fn outcome(&mut self, caches: &mut Caches) -> Result<Outcome> {
        self.race(
            caches,
            |heaps, builder, _| Ok(heaps.outcome(builder)),
            |sum, caches| sum.outcome(caches),
        )
    }

    fn count(&mut self, caches: &mut Caches) -> Result<Natural> {
        self.race(
            caches,
            |heaps, builder, meter| heaps.count(builder, meter),
            |sum, caches| sum.count(caches),
        )
    }

    fn winning_moves(
        &mut self,
        most: usize,
        effort: Effort,
        caches: &mut Caches,
    ) -> Result<Vec<Move>> {
        let wanted = effort == Effort::WithinReach && !self.is_covered;
        let known =
            self.searched.as_mut().ok().filter(|_| wanted).map(|sum| sum.known_moves(most, caches));
        let moves = self.race(
            caches,
            |heaps, builder, meter| heaps.winning_moves(builder, most, meter),
            |sum, caches| sum.winning_moves(most, Effort::Whole, caches),
        );
        match (moves, known) {
            (Err(error), Some(known)) if error.is_limit() => known,
            (moves, _) => moves,
        }
    }
}
