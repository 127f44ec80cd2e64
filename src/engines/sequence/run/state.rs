//! A run as a list of numbers, for a checkpoint. `docs/checkpoints.md` gives their order.

use super::trail::{BLOCK, Snapshot, Trail};
use super::{Recurrence, Run};
use crate::engines::Repeats;
use crate::engines::sequence::Totals;
use crate::rules::Code;

/// No run gets this far, and no sum of a few such heaps overflows.
const MOST_HEAPS: u64 = 1 << 60;

impl Run {
    pub(in super::super) fn to_numbers(&self) -> impl Iterator<Item = u64> {
        let Trail { snapshots, spacing, tip } = &self.trail;
        let pair = |repeats: Option<Repeats>| repeats.map_or([0; 2], |own| [own.start, own.length]);
        let snapshot = |snapshot: &Snapshot| {
            let Totals { sum, zeros, max } = snapshot.totals;
            [sum as u64, (sum >> 64) as u64, zeros, max.into()]
        };
        itertools::chain!(
            [
                self.trail.start(),
                *spacing,
                snapshots.len() as u64,
                tip.heap,
                self.depth as u64,
                self.verified_from
            ],
            self.recurrence.to_numbers(),
            pair(self.repeat),
            pair(self.period.map(|(period, _)| period)),
            self.trail.all().flat_map(move |own| {
                snapshot(own).into_iter().chain(own.before.iter().map(|&value| value.into()))
            }),
        )
    }

    /// `None` if the numbers are not those of a run of `code` from `table`.
    pub(in super::super) fn from_numbers(
        code: &Code,
        table: &[u16],
        numbers: &mut impl Iterator<Item = u64>,
    ) -> Option<Self> {
        let mut head = [0; 13];
        for number in &mut head {
            *number = numbers.next().filter(|&number| number < MOST_HEAPS)?;
        }
        let [start, spacing, count, end, depth, verified_from, bound, bits, parity, a, b, c, d] =
            head;
        let table = table.get(..usize::try_from(start).ok()?)?;
        let recurrence = Recurrence::from_numbers(code, [bound, bits, parity], table)?;
        let (length, depth) = (recurrence.order() + BLOCK, usize::try_from(depth).ok()?);
        let last = spacing
            .checked_mul(count.checked_sub(1)?)?
            .checked_add(start)
            .filter(|&last| last <= end)?;
        let fits = [start, spacing, end].iter().all(|number| number.is_multiple_of(BLOCK as u64))
            && count <= Trail::capacity(length) as u64
            && end - last < spacing
            && length <= table.len()
            && verified_from <= end
            && (length..=usize::MAX / 16).contains(&depth)
            && depth.is_multiple_of(2)
            && Self::can_start(&recurrence, depth, end)
            && a <= end
            && b <= end
            && c + d <= end;
        let mut snapshot = |heap: u64| {
            let [low, high, zeros, max] = [(); 4].map(|()| numbers.next());
            let sum = u128::from(high.filter(|&high| high < 1 << 16)?) << 64 | u128::from(low?);
            let totals = Totals {
                sum,
                zeros: zeros.filter(|&zeros| zeros <= spacing)?,
                max: max?.try_into().ok()?,
            };
            let value = |_| numbers.next().filter(|&value| value < bound).map(|value| value as u16);
            Some(Snapshot { heap, before: (0..length).map(value).collect::<Option<_>>()?, totals })
        };
        let heaps = fits.then(|| (0..count).map(|nth| start + nth * spacing))?;
        let snapshots = heaps.map(&mut snapshot).collect::<Option<_>>()?;
        let trail = Trail { snapshots, spacing, tip: snapshot(end)? };
        let mut run = Self::at(recurrence, trail, depth, verified_from);
        let repeats = |start, length| (length > 0).then_some(Repeats { start, length });
        run.repeat = repeats(a, b);
        run.period = repeats(c, d).zip(run.proof_end());
        numbers.next().is_none().then_some(run)
    }
}
