//! Remembers splits that were hard to find. A heap that has served as a witness tends to do so again.

use super::ValuedHeap;

const SCORES: usize = 1 << 18;

/// A heap of each of the latest witnesses that a search had to find. Each stays for a lifetime of
/// heaps, so the list grows until marking it costs a little more than the searches do.
#[derive(Default)]
pub(super) struct Learned {
    /// Those before `dropped` are only waiting to be removed.
    witnesses: Vec<ValuedHeap>,
    dropped: usize,
    /// For each witness that is kept, the heaps since one was last dropped.
    age: usize,
    /// How often each heap has been found lately. Heaps that are [`SCORES`] apart share a count.
    scores: Vec<u8>,
}

impl Learned {
    pub(super) fn witnesses(&self) -> &[ValuedHeap] {
        &self.witnesses[self.dropped..]
    }

    /// Takes in the splits that have been `found` for some more `heaps`. Of the two heaps of each it
    /// keeps the one that has been found more often.
    pub(super) fn renew(
        &mut self,
        cells: &[u16],
        found: &mut Vec<[usize; 2]>,
        heaps: usize,
        lifetime: usize,
    ) {
        self.age += heaps * self.witnesses().len();
        self.dropped += (self.age / lifetime).min(self.witnesses().len());
        self.age %= lifetime;
        if self.dropped > self.witnesses.len() / 4 {
            self.witnesses.drain(..std::mem::take(&mut self.dropped));
        }
        self.scores.resize(cells.len().next_power_of_two().min(SCORES), 0);
        for both in found.drain(..) {
            let scores = both.map(|heap| self.count(heap));
            let heap = both[usize::from(scores[1] + both[0] % 2 > scores[0])];
            self.witnesses.push(ValuedHeap { heap, value: cells[heap] });
        }
    }

    fn count(&mut self, heap: usize) -> usize {
        if self.scores[heap % SCORES] == u8::MAX {
            self.scores.iter_mut().for_each(|score| *score /= 2);
        }
        self.scores[heap % SCORES] += 1;
        self.scores[heap % SCORES].into()
    }
}
