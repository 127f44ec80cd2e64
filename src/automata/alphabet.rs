//! What an automaton reads at each step: one digit of each of its numbers.

use itertools::Itertools;

use super::Numeration;
use crate::error::{Error, Result};
use crate::message;

const MOST_SYMBOLS: usize = 1 << 16;

/// The name of a number. Two automata speak of the same number where they share a track.
pub(crate) type Track = usize;

/// A *symbol* is the digits of the tracks as one number, with that of the first track lowest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Alphabet {
    pub(crate) numeration: Numeration,
    /// In order.
    tracks: Vec<Track>,
    size: usize,
}

impl Alphabet {
    pub(crate) fn new(
        numeration: Numeration,
        tracks: impl IntoIterator<Item = Track>,
    ) -> Result<Self> {
        let tracks = tracks.into_iter().sorted_unstable().dedup().collect_vec();
        match numeration.radix().saturating_pow(tracks.len() as u32) {
            size @ ..=MOST_SYMBOLS => Ok(Self { numeration, tracks, size }),
            _ => {
                Err(Error::too_large(message!("an automaton would read too many numbers at once")))
            }
        }
    }

    pub(super) fn empty(numeration: Numeration) -> Self {
        Self { numeration, tracks: Vec::new(), size: 1 }
    }

    pub(crate) fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Those of `symbol`, in the order of the tracks.
    pub(crate) fn digits(&self, mut symbol: usize) -> impl Iterator<Item = usize> + use<> {
        let radix = self.numeration.radix();
        (0..self.tracks.len()).map(move |_| {
            let digit = symbol % radix;
            symbol /= radix;
            digit
        })
    }

    /// For each symbol, the sum of what `worth` gives for each track and its digit.
    pub(crate) fn sums(&self, worth: impl Fn(Track, i64) -> i64) -> Vec<i64> {
        let mut sums = vec![0];
        for &track in &self.tracks {
            let worths = (0..self.numeration.radix() as i64).map(|digit| worth(track, digit));
            sums = worths.flat_map(|own| sums.iter().map(move |sum| sum + own)).collect();
        }
        sums
    }

    /// For each symbol, the one that is made of its digits on `tracks`, in that order.
    pub(super) fn narrowed(&self, tracks: &[Track]) -> Vec<usize> {
        let radix = self.numeration.radix() as i64;
        let weight = |track| -> i64 {
            tracks.iter().positions(|&own| own == track).map(|at| radix.pow(at as u32)).sum()
        };
        self.sums(|track, digit| weight(track) * digit)
            .into_iter()
            .map(|sum| sum as usize)
            .collect()
    }
}
