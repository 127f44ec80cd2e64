//! A run of heaps: one component for all the heaps of a game from one size to another.

use itertools::Itertools;

use crate::engines::{Parts, parts_of};
use crate::error::{Error, Result};
use crate::games::{Definition, Facts, Game, Notation, Shape, Word};
use crate::message;
use crate::numbers::Natural;
use crate::rules::{Moves, Rules};
use crate::schedule::Payer;
use crate::text::abridged;

/// A component is its first heap and its last.
struct Runs(Game);

impl Game {
    /// The game whose components are runs of its heaps, if it has single heaps.
    pub(crate) fn runs(&self) -> Option<Self> {
        let has_heaps = self.size() == Some(1) && self.shape() == Shape::Numbers;
        has_heaps.then(|| Self::unique(self.name(), Runs(self.clone())))
    }
}

/// What is left of `run` when its `heap` becomes `parts`.
pub(crate) fn after(run: &[Natural], heap: &Natural, parts: Parts) -> Parts {
    let before = (run[0] < *heap).then(|| vec![run[0].clone(), heap - 1]);
    let later = (*heap < run[1]).then(|| vec![heap + 1, run[1].clone()]);
    before
        .into_iter()
        .chain(parts.into_iter().map(|part| vec![part[0].clone(); 2]))
        .chain(later)
        .collect()
}

impl Rules for Runs {
    fn moves(&self, run: &[u64], moves: &mut Moves) -> Result<()> {
        let whole = run.iter().copied().map(Natural::from).collect_vec();
        for heap in run[0]..=run[1] {
            moves.pay(20)?;
            moves.through(&*self.0.definition, &[heap], |parts, moves| {
                let parts = self.0.as_written(&[heap.into()], parts_of(parts));
                let left = after(&whole, &heap.into(), parts)
                    .iter()
                    .map(|part| [0, 1].map(|end| part[end].saturated()))
                    .collect_vec();
                moves.split(&left.iter().map(|part| &part[..]).collect_vec())
            })?;
        }
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        Some(2)
    }
}

impl Definition for Runs {
    fn facts(&self) -> Facts {
        Facts { runs_of: Some(self.0.clone()), is_own: self.0.facts.is_own, ..Facts::default() }
    }

    fn notation(&self) -> &dyn Notation {
        self
    }
}

impl Notation for Runs {
    fn shape(&self) -> Shape {
        Shape::Other
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Vec<Natural>>> {
        let run = |word: &str| {
            let (first, last) = word.split_once("..").unwrap_or((word, word));
            if first.is_empty() || last.is_empty() {
                return Err(Error::input(message!(
                    "a run needs its first heap and its last, as in `5..9`"
                )));
            }
            let last = last
                .parse()
                .map_err(|error: Error| error.within(word.len() - last.len()..word.len()))?;
            let run =
                vec![first.parse().map_err(|error: Error| error.within(0..first.len()))?, last];
            self.check(&run).map(|_| run)
        };
        Ok(vec![Word::read_each(words, run)?.concat()])
    }

    fn write(&self, run: &[Natural]) -> Vec<String> {
        vec![run.iter().dedup().join("..")]
    }

    fn check(&self, numbers: &[Natural]) -> Result<Option<Vec<Natural>>> {
        for run in numbers.chunks_exact(2) {
            if run[0] > run[1] {
                let (first, last) = (abridged(&run[0]), abridged(&run[1]));
                return Err(Error::input(message!(
                    "the run from {first} to {last} is empty",
                    first,
                    last
                )));
            } else if run[0] < run[1]
                && self.0.facts.rule.as_ref().is_some_and(|rule| !rule.conditions.is_empty())
            {
                return Err(Error::input(message!(
                    "a rule with `where` has no runs, as some of their heaps might not exist"
                )));
            }
            self.0.notation().check(&run[..1])?;
        }
        Ok(None)
    }
}
