//! Solves games with cycles, working back from their ends.

use std::collections::VecDeque;
use std::fmt;

use crate::numbers::{Meter, Result};

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins.
    First,
    /// The player to move loses.
    Second,
    /// Neither can force a win, so play goes on for ever.
    Draw,
}

impl Outcome {
    /// `"first"`, `"second"` or `"draw"`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A directed graph on the vertices 0, 1, 2, …, with the arcs of each vertex side by side.
#[derive(Default)]
pub(super) struct Digraph {
    ends: Vec<usize>,
    heads: Vec<u32>,
}

/// A finite value, and the wave of the analysis that found it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub(super) value: u32,
    pub(super) wave: u32,
}

impl Digraph {
    /// Adds the next vertex.
    pub(super) fn push(&mut self, options: &mut Vec<u32>) {
        options.sort_unstable();
        options.dedup();
        self.heads.append(options);
        self.ends.push(self.heads.len());
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The memory that it takes while it is analysed.
    pub(super) fn bytes(&self) -> u64 {
        (56 * self.ends.capacity() + 8 * self.heads.capacity()) as u64
    }

    pub(super) fn options(&self, vertex: u32) -> &[u32] {
        let vertex = vertex as usize;
        &self.heads[if vertex == 0 { 0 } else { self.ends[vertex - 1] }..self.ends[vertex]]
    }

    fn vertices(&self) -> impl Iterator<Item = u32> + use<> {
        0..self.len() as u32
    }

    fn degrees(&self) -> Vec<u32> {
        self.vertices().map(|vertex| self.options(vertex).len() as u32).collect()
    }

    fn reversed(&self) -> Self {
        let mut ends = vec![0; self.len()];
        for &head in &self.heads {
            ends[head as usize] += 1;
        }
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        let mut heads = vec![0; self.heads.len()];
        for tail in self.vertices() {
            for &head in self.options(tail) {
                heads[ends[head as usize]] = tail;
                ends[head as usize] += 1;
            }
        }
        Self { ends, heads }
    }

    /// For each vertex, whether a cycle can be reached from it.
    pub(super) fn reaches_cycle(&self) -> Vec<bool> {
        let (parents, mut open) = (self.reversed(), self.degrees());
        let mut finished: Vec<u32> = self.vertices().filter(|&v| open[v as usize] == 0).collect();
        while let Some(vertex) = finished.pop() {
            for &parent in parents.options(vertex) {
                open[parent as usize] -= 1;
                if open[parent as usize] == 0 {
                    finished.push(parent);
                }
            }
        }
        open.into_iter().map(|options| options > 0).collect()
    }

    /// The generalised Sprague-Grundy values below `values` (Smith; Fraenkel and Perl).
    ///
    /// Round `v` labels a vertex `v` if it has options of every lower value, and each of its other
    /// options has an option already labelled `v`. What no round labels is infinite. Labels depend
    /// only on what a vertex can reach. O(arcs) a round.
    pub(super) fn labels(&self, values: u32, meter: &mut Meter) -> Result<Vec<Option<Label>>> {
        let (parents, mut unlabelled) = (self.reversed(), self.degrees());
        let mut labels: Vec<Option<Label>> = vec![None; self.len()];
        let mut candidates: Vec<u32> = self.vertices().collect();
        // For a candidate, the options that cannot yet be answered. Others never get to 0.
        let mut unanswered = vec![u32::MAX; self.len()];
        let mut answered_in = vec![u32::MAX; self.len()];
        for value in 0..values {
            let mut queue = VecDeque::new();
            for &vertex in &candidates {
                unanswered[vertex as usize] = unlabelled[vertex as usize];
                if unlabelled[vertex as usize] == 0 {
                    queue.push_back((vertex, 0));
                }
            }
            if queue.is_empty() {
                break;
            }
            while let Some((vertex, wave)) = queue.pop_front() {
                labels[vertex as usize] = Some(Label { value, wave });
                for &parent in parents.options(vertex) {
                    unlabelled[parent as usize] -= 1;
                    let repeated = std::mem::replace(&mut answered_in[parent as usize], value);
                    if repeated == value || labels[parent as usize].is_some() {
                        continue;
                    }
                    meter.spend(4 + parents.options(parent).len() as u64)?;
                    for &earlier in parents.options(parent) {
                        let left = &mut unanswered[earlier as usize];
                        *left -= 1;
                        if *left == 0 && answered_in[earlier as usize] != value {
                            queue.push_back((earlier, wave + 1));
                        }
                    }
                }
            }
            unanswered.fill(u32::MAX);
            candidates
                .retain(|&v| answered_in[v as usize] == value && labels[v as usize].is_none());
        }
        Ok(labels)
    }
}
