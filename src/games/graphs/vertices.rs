//! The vertices of a graph, and the numbers that stand for them in a component.

use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::message;
use crate::names::Names;
use crate::numbers::Natural;
use crate::text::{abridged, half_width};

/// A vertex named by a number below this stands for itself. The others are numbered from here.
const FIRST_WORD: u64 = 1 << 63;

#[derive(Default)]
pub(super) struct Vertices {
    /// Those that are named by numbers.
    numbers: FxHashSet<u64>,
    /// The least and the largest of those.
    ends: Option<[u64; 2]>,
    words: Names,
}

fn as_number(name: &str) -> Option<u64> {
    let is_plain = name == "0" || name.starts_with(|c| matches!(c, '1'..='9'));
    name.parse().ok().filter(|&number| is_plain && number < FIRST_WORD)
}

fn unknown(name: impl std::fmt::Display) -> Error {
    Error::input(message!("the graph has no vertex `{name}`", name = abridged(name)))
}

impl Vertices {
    pub(super) fn declare(&mut self, name: &str) -> u64 {
        let Some(number) = as_number(name) else {
            return FIRST_WORD + self.words.number(name) as u64;
        };
        self.numbers.insert(number);
        let [least, most] = self.ends.unwrap_or([number; 2]);
        self.ends = Some([least.min(number), most.max(number)]);
        number
    }

    pub(super) fn find(&self, name: &str) -> Option<u64> {
        match as_number(name) {
            Some(number) => self.numbers.get(&number).copied(),
            None => self.words.find(name).map(|word| FIRST_WORD + word as u64),
        }
    }

    /// A name that is typed in full-width characters is the plain one, unless the graph has both.
    pub(super) fn read(&self, name: &str) -> Result<Natural> {
        let vertex = self.find(name).or_else(|| self.find(&half_width(name)));
        vertex.map(Natural::from).ok_or_else(|| unknown(name))
    }

    pub(super) fn write(&self, vertex: &Natural) -> String {
        self.word(vertex.saturated()).map_or_else(|| vertex.to_string(), str::to_owned)
    }

    pub(super) fn check(&self, vertex: &Natural) -> Result<u64> {
        let is_known = |vertex: &u64| self.numbers.contains(vertex) || self.word(*vertex).is_some();
        vertex.to_u64().filter(is_known).ok_or_else(|| unknown(vertex))
    }

    pub(super) fn ends(&self) -> Option<[u64; 2]> {
        self.ends
    }

    /// Whether `number` is no vertex, but lies between two that are named by numbers.
    pub(super) fn is_gap(&self, number: u64) -> bool {
        self.ends.is_some_and(|[least, most]| (least..most).contains(&number))
            && !self.numbers.contains(&number)
    }

    fn word(&self, vertex: u64) -> Option<&str> {
        self.words.get(vertex.checked_sub(FIRST_WORD)?.try_into().ok()?)
    }
}
