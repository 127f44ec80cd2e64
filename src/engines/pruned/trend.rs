//! Shows cheaply that some moves form no cycle: all of them lower one measure, or all raise it.

use std::cmp::Ordering;

/// Two bits for each measure: whether some move has failed to lower it, and to raise it.
#[derive(Clone, Copy, Default)]
pub(super) struct Trend(u8);

const BROKEN: u8 = 0b11_11_11;

impl Trend {
    pub(super) fn is_broken(self) -> bool {
        self.0 == BROKEN
    }

    pub(super) fn add_move(&mut self, from: &[u64], to: &[u64]) {
        let total = |key: &[u64]| key.iter().map(|&word| u128::from(word)).sum::<u128>();
        let bits = |key: &[u64]| key.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        let changes = [to.cmp(from), total(to).cmp(&total(from)), bits(to).cmp(&bits(from))];
        self.0 |= changes.into_iter().fold(0, |all, change| {
            all << 2
                | u8::from(change != Ordering::Less) << 1
                | u8::from(change != Ordering::Greater)
        });
    }
}
