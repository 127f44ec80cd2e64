//! The moves of a finite octal code, in the form that the engine's loops want.

use std::ops::Range;

use crate::rules::Code;

/// How much more the last digit of a cluster may take than the first.
const MOST_LEAD: usize = 8;
/// The digits after so many clusters are left to the search.
const MOST_CLUSTERS: usize = 16;

#[derive(Clone)]
pub(super) struct Shape {
    /// The heaps that may be taken whole.
    wholes: Vec<usize>,
    /// The amounts that may be taken leaving one heap.
    pub(super) singles: Vec<usize>,
    pub(super) splits: Vec<Split>,
    /// The most that a move takes.
    pub(super) reach: usize,
    /// The first `splits`, in runs that take nearly the same, and so share the work of marking.
    clusters: Vec<Range<usize>>,
    /// The most that a digit takes beyond the first of its cluster.
    pub(super) lead: usize,
    pub(super) has_unequal: bool,
}

/// Taking `take` and leaving two heaps.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub(super) take: usize,
    pub(super) unequal: bool,
}

/// One way to split a heap.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) smaller: usize,
    pub(super) take: usize,
}

impl Split {
    /// The stones that it leaves of `heap`, and the smaller heap of each way to cut them.
    #[inline(always)]
    pub(super) fn cuts(self, heap: usize) -> (usize, Range<usize>) {
        let total = heap.saturating_sub(self.take);
        (total, 1..total.saturating_sub(self.unequal.into()) / 2 + 1)
    }
}

impl Shape {
    /// `None` unless the code is finite and leaves at most, and sometimes, two heaps.
    pub(super) fn of(code: &Code) -> Option<Self> {
        let leaving =
            |heaps| code.digits.iter().enumerate().filter(move |(_, digit)| digit.leaves(heaps));
        if !code.repeating.is_empty() || code.most_heaps() != 2 {
            return None;
        }
        let splits: Vec<_> =
            leaving(2).map(|(take, digit)| Split { take, unequal: digit.unequal }).collect();
        let (mut clusters, mut start, mut lead) = (Vec::new(), 0, 0);
        while start < splits.len() && clusters.len() < MOST_CLUSTERS {
            let end = splits.partition_point(|split| split.take <= splits[start].take + MOST_LEAD);
            lead = lead.max(splits[end - 1].take - splits[start].take);
            clusters.push(start..end);
            start = end;
        }
        Some(Self {
            wholes: leaving(0).map(|(take, _)| take).collect(),
            singles: leaving(1).map(|(take, _)| take).collect(),
            reach: code.digits.len() - 1,
            clusters,
            lead,
            has_unequal: splits.iter().any(|split| split.unequal),
            splits,
        })
    }

    /// A split's value depends only on the *total* that its digit leaves. This gives each cluster
    /// with the total that its first digit leaves of the heap that is `lead` below `heap`.
    pub(super) fn clusters(&self, heap: usize) -> impl Iterator<Item = (&[Split], usize)> {
        self.clusters.iter().map_while(move |cluster| {
            let splits = &self.splits[cluster.clone()];
            Some((splits, heap.checked_sub(splits[0].take + self.lead)?))
        })
    }

    /// The parity of the place of every splitting digit, if a mask may count a heap's parity.
    pub(super) fn phase(&self) -> Option<usize> {
        let phase = self.splits[0].take % 2;
        self.splits.iter().all(|split| split.take % 2 == phase && !split.unequal).then_some(phase)
    }

    /// The values of the options of `heap` that do not split it, as far as `cells` tells them.
    #[inline(always)]
    pub(super) fn unsplit_options(&self, cells: &[u16], heap: usize) -> impl Iterator<Item = u16> {
        let left = self
            .singles
            .iter()
            .filter(move |&&take| take < heap)
            .filter_map(move |take| cells.get(heap - take));
        left.copied().chain((heap <= self.reach && self.wholes.contains(&heap)).then_some(0))
    }

    /// A split of `heap` that has value `target`, a smaller heap up to `most`, and both heaps in `cells`.
    #[inline(always)]
    pub(super) fn find_witness(
        &self,
        cells: &[u16],
        heap: usize,
        most: usize,
        target: u16,
    ) -> Option<Cut> {
        // Witnesses crowd among the small heaps, so every digit's small heaps are tried first.
        let (mut start, mut width) = (1, 2048);
        let end = most.min(heap / 2) + 1;
        while start < end {
            for split in &self.splits {
                let (total, cuts) = split.cuts(heap);
                let first = start.max((total + 1).saturating_sub(cells.len()));
                let found =
                    find_cut(cells, total, first..cuts.end.min(start + width).min(end), target);
                if let Some(smaller) = found {
                    return Some(Cut { smaller, take: split.take });
                }
            }
            (start, width) = (start + width, 2 * width);
        }
        None
    }
}

/// The first of `cuts` that cuts `total` into two heaps whose values XOR to `target`.
#[inline(always)]
fn find_cut(cells: &[u16], total: usize, cuts: Range<usize>, target: u16) -> Option<usize> {
    const LANES: usize = 64;
    if cuts.is_empty() {
        return None;
    }
    let (small, large) = (&cells[cuts.clone()], &cells[total + 1 - cuts.end..=total - cuts.start]);
    let mut start = cuts.start;
    for (small, large) in
        small.as_chunks::<LANES>().0.iter().zip(large.as_rchunks::<LANES>().1.iter().rev())
    {
        let mut found = false;
        for lane in 0..LANES {
            found |= small[lane] ^ large[LANES - 1 - lane] == target;
        }
        if found {
            let hits = (0..LANES).map(|lane| {
                if small[lane] ^ large[LANES - 1 - lane] == target { lane as u16 } else { u16::MAX }
            });
            return Some(start + usize::from(hits.fold(u16::MAX, u16::min)));
        }
        start += LANES;
    }
    (start..cuts.end).find(|&cut| cells[cut] ^ cells[total - cut] == target)
}
