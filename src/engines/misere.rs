//! Misère play by search of the whole sum, since Grundy values do not add there.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::interner::Interner;
use super::retrograde::Digraph;
use super::{Outcome, Parts, parts_of};
use crate::numbers::{Held, Meter, Result};
use crate::rules::{Rules, each_move, has_move};

const STEPS_PER_MOVE: u64 = 60;

/// A component: the index of its game, then its numbers.
pub(crate) type Piece = Vec<u64>;

/// A memo of sums, each kept as the sorted ids of its pieces that still have a move.
#[derive(Default)]
pub(crate) struct MisereSearch {
    games: Vec<Arc<dyn Rules>>,
    pieces: Interner,
    /// For each piece, the total of its numbers, or `None` if it has no move.
    weights: Vec<Option<u64>>,
    sums: Interner,
    outcomes: Vec<Option<Outcome>>,
    /// With cycles, how long each lost sum can hold out.
    waves: Vec<u32>,
    held: Held,
}

impl MisereSearch {
    /// Registers the game with the next index.
    pub(crate) fn add_game(&mut self, rules: Arc<dyn Rules>) {
        self.games.push(rules);
    }

    /// `cycles` must say whether any of `pieces` can reach a cycle.
    pub(crate) fn outcome(
        &mut self,
        pieces: &[Piece],
        cycles: bool,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        let sum = self.intern(&[], pieces)?;
        self.solve(sum, cycles, meter)
    }

    /// Every move that leaves a sum with outcome `left`, as the index of its piece and the parts.
    /// With cycles, the quickest wins come first.
    pub(crate) fn moves(
        &mut self,
        pieces: &[Piece],
        left: Outcome,
        cycles: bool,
        meter: &mut Meter,
    ) -> Result<Vec<(usize, Parts)>> {
        self.outcome(pieces, cycles, meter)?;
        let mut found = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            let others = [&pieces[..index], &pieces[index + 1..]].concat();
            let others = self.intern(&[], &others)?;
            let others = self.sums.get(others).to_vec();
            let mut distinct = FxHashSet::default();
            for parts in self.options(piece, meter)? {
                let sum = self.intern(&others, &parts)?;
                if self.solve(sum, cycles, meter)? == left
                    && distinct.insert(parts.iter().cloned().sorted().collect_vec())
                {
                    let numbers = parts.iter().map(|part| &part[1..]).collect_vec();
                    let wave = if cycles { self.waves.get(sum as usize).copied() } else { None };
                    found.push((wave, index, parts_of(&numbers)));
                }
            }
        }
        found.sort_by_key(|&(wave, ..)| wave);
        Ok(found.into_iter().map(|(_, index, parts)| (index, parts)).collect())
    }

    fn solve(&mut self, root: u32, cycles: bool, meter: &mut Meter) -> Result<Outcome> {
        // Each frame holds a sum and its options that may yet be lost, the next to try last.
        let mut frames: Vec<(u32, Vec<u32>)> = Vec::new();
        let mut stack_bytes = 0;
        let mut next = Some(root);
        loop {
            if let Some(outcome) = self.outcomes[root as usize] {
                return Ok(outcome);
            }
            if cycles {
                self.analyse(meter)?;
            } else if let Some(sum) = next.take() {
                let mut options = self.expand(sum, meter)?;
                let lost = |&option: &u32| self.outcomes[option as usize] == Some(Outcome::Second);
                if options.is_empty() || options.iter().any(lost) {
                    self.outcomes[sum as usize] = Some(Outcome::First);
                    continue;
                }
                // Light sums are solved soonest, and one lost option is enough.
                options.retain(|&option| self.outcomes[option as usize].is_none());
                options.sort_by_cached_key(|&option| std::cmp::Reverse(self.weight(option)));
                stack_bytes += 80 + 4 * options.capacity() as u64;
                meter.afford(stack_bytes)?;
                frames.push((sum, options));
            } else if let Some((sum, options)) = frames.last_mut() {
                let outcome = match options.last().map(|&option| self.outcomes[option as usize]) {
                    None => Outcome::Second,
                    Some(Some(Outcome::Second)) => Outcome::First,
                    Some(known) => {
                        next = if known.is_none() { options.last().copied() } else { None };
                        options.truncate(options.len() - usize::from(known.is_some()));
                        continue;
                    }
                };
                self.outcomes[*sum as usize] = Some(outcome);
                stack_bytes -= 80 + 4 * options.capacity() as u64;
                frames.pop();
            }
        }
    }

    /// Solves every known sum by retrograde analysis.
    fn analyse(&mut self, meter: &mut Meter) -> Result<()> {
        // Giving a sum with no move one last move, to vertex 0, turns misère into normal play.
        let mut graph = Digraph::default();
        graph.push(&mut Vec::new());
        while graph.len() <= self.sums.len() {
            let options = self.expand(graph.len() as u32 - 1, meter)?;
            let mut options = options.into_iter().map(|sum| sum + 1).pad_using(1, |_| 0).collect();
            graph.push(&mut options);
            meter.afford(graph.bytes())?;
        }
        let labels = graph.labels(1, meter)?;
        self.waves = labels[1..].iter().map(|label| label.map_or(0, |label| label.wave)).collect();
        for (sum, outcome) in self.outcomes.iter_mut().enumerate() {
            let wins =
                graph.options(sum as u32 + 1).iter().any(|&to| labels[to as usize].is_some());
            *outcome = Some(match labels[sum + 1] {
                Some(_) => Outcome::Second,
                None if wins => Outcome::First,
                None => Outcome::Draw,
            });
        }
        Ok(())
    }

    /// The sums that one move reaches from `sum`.
    fn expand(&mut self, sum: u32, meter: &mut Meter) -> Result<Vec<u32>> {
        let ids = self.sums.get(sum).to_vec();
        let mut options = Vec::new();
        let (mut option, mut part_piece) = (Vec::new(), Vec::new());
        for (index, &id) in ids.iter().enumerate().dedup_by(|a, b| a.1 == b.1) {
            let piece = self.pieces.get(id as u32).to_vec();
            let rules = Arc::clone(&self.games[piece[0] as usize]);
            each_move(&*rules, &piece[1..], |parts| {
                option.clear();
                option.extend(ids[..index].iter().chain(&ids[index + 1..]));
                for part in parts {
                    part_piece.clear();
                    part_piece.extend(piece[..1].iter().chain(*part));
                    option.extend(self.live_piece(&part_piece)?);
                }
                options.push(self.intern_ids(&mut option));
                let lists = 16 * self.weights.capacity() + self.outcomes.capacity();
                let bytes = self.pieces.bytes() + self.sums.bytes() + lists as u64;
                meter.hold(&mut self.held, bytes + 4 * options.capacity() as u64)?;
                meter.spend(STEPS_PER_MOVE + ids.len() as u64).map(Continue)
            })?;
        }
        meter.report(self.sums.len() as u64, None);
        meter.poll()?;
        Ok(options)
    }

    fn options(&self, piece: &[u64], meter: &mut Meter) -> Result<Vec<Vec<Piece>>> {
        let mut options = Vec::new();
        each_move(&*self.games[piece[0] as usize], &piece[1..], |parts| {
            options.push(parts.iter().map(|part| [&piece[..1], part].concat()).collect());
            meter.afford(options.len() as u64 * (128 + 8 * piece.len() as u64))?;
            meter.spend(STEPS_PER_MOVE).map(Continue)
        })?;
        Ok(options)
    }

    /// The id of the sum of the pieces with `ids` and of `pieces`.
    fn intern(&mut self, ids: &[u64], pieces: &[Piece]) -> Result<u32> {
        let mut ids = ids.to_vec();
        for piece in pieces {
            ids.extend(self.live_piece(piece)?);
        }
        Ok(self.intern_ids(&mut ids))
    }

    fn intern_ids(&mut self, ids: &mut [u64]) -> u32 {
        ids.sort_unstable();
        let sum = self.sums.intern(ids);
        self.outcomes.resize(self.sums.len(), None);
        sum
    }

    /// The id of `piece`, unless it has no move and so changes no sum.
    fn live_piece(&mut self, piece: &[u64]) -> Result<Option<u64>> {
        let id = match self.pieces.find(piece) {
            Some(id) => id,
            None => {
                let live = has_move(&*self.games[piece[0] as usize], &piece[1..])?;
                self.weights.push(live.then(|| total(piece[1..].iter().copied())));
                self.pieces.intern(piece)
            }
        };
        Ok(self.weights[id as usize].map(|_| u64::from(id)))
    }

    fn weight(&self, sum: u32) -> u64 {
        total(self.sums.get(sum).iter().filter_map(|&id| self.weights[id as usize]))
    }
}

fn total(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(0, u64::saturating_add)
}
