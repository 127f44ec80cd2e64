//! Marks with vectors the options that the learned witnesses give a group, where the values are small.
//!
//! The values fall into *bands* of 32, each with the witnesses that have served it. Under a mask a
//! band is 32 ranks of one class, as with common partners a witness has all its options in one class.

use std::ops::Range;

use super::learned::{Learned, Witness};
use super::marker::Marker;
use super::options::{LANES, Options};
use super::{Kernel, Mask, Survey};

const BAND: usize = 32;
/// The ranks of a page, and the most pages.
const PAGE: usize = 128;
const PAGES: usize = 8;
/// A page has this bit at each heap whose rank is in it.
const PRESENT: u8 = 0x80;
/// The latest heaps that a page has, in a ring.
const RING: usize = if cfg!(test) { 1 << 12 } else { 1 << 16 };
/// The most that a move may take, and the heaps that may be witnesses. Their partners are then in the ring.
pub(super) const MOST_TAKE: usize = 1000;
pub(super) const WITNESSES: usize = RING - MOST_TAKE - 4 * LANES;
/// The bits of a place in the pages, which are two rings apart.
const PLACE: usize = (2 * RING * PAGES - 1) & !RING;
/// A band learns from only a part of the searches, so it keeps its witnesses this many times longer.
const LIFETIMES: usize = 8;

pub(super) struct Bands {
    mask: Mask,
    /// For each page, the low bits of the ranks of the common heaps, or of all if there is no mask.
    /// The start of a ring is repeated after it.
    pages: Box<[u8; 2 * RING * PAGES]>,
    /// The heaps that the pages have had.
    length: usize,
    /// The heaps below this have had their places cleared of those a ring before.
    cleared: usize,
    /// By rank, how many of the `length` heaps have it.
    counts: Vec<u32>,
    /// By band, the witnesses of rare options and those of common ones.
    learned: Vec<[Learned<Read>; 2]>,
}

/// A witness for one band.
#[derive(Clone, Copy, Default)]
struct Read {
    /// The place of its partner for a total of 0.
    place: u32,
    /// Four times the byte that turns a partner's byte into its option's place in the band.
    with: u32,
}

impl Bands {
    pub(super) fn new(mask: Mask) -> Self {
        let pages = vec![0; 2 * RING * PAGES].try_into().expect("the lengths are the same");
        Self { mask, pages, length: 1, cleared: RING, counts: Vec::new(), learned: Vec::new() }
    }

    /// Whether they can serve a table of `length`, and beat [`Marks`](super::marks::Marks).
    #[inline(always)]
    pub(super) fn suit(survey: &Survey, length: usize, kernel: Kernel) -> bool {
        let Survey { shape, bound, mask, .. } = survey;
        // In a long table, large values need witnesses that the ring has no room for.
        let (most, is_short) = (PAGE * PAGES, length < WITNESSES);
        kernel.is_wide()
            && shape.reach <= MOST_TAKE
            && match mask.is_none() {
                true => is_short && bound * shape.splits.len() <= most,
                false => {
                    mask.has_ranks_by_words() && (*bound <= most || is_short && bound / 2 <= most)
                }
            }
    }

    /// Gets ready for the splits within `cells` of the heaps below `end`.
    fn follow(&mut self, survey: &Survey, cells: &[u16], end: usize) {
        let ranks = if self.mask.is_none() { survey.bound } else { survey.bound / 2 };
        self.counts.resize(ranks, 0);
        self.learned.resize_with(ranks.div_ceil(BAND), Default::default);
        let cleared = self.cleared.max(end + LANES);
        let oldest = cleared.saturating_sub(RING);
        for page in 0..ranks.div_ceil(PAGE) {
            (self.cleared.max(oldest)..cleared).for_each(|heap| self.set(page, heap, 0));
        }
        self.cleared = cleared;
        for heap in self.length.max(oldest)..cells.len() {
            if let Some(rank) = self.rank(heap, cells[heap]) {
                self.counts[rank] = self.counts[rank].saturating_add(1);
                self.set(rank / PAGE, heap, rank as u8 | PRESENT);
            }
        }
        self.length = self.length.max(cells.len());
    }

    fn set(&mut self, page: usize, heap: usize, byte: u8) {
        let place = 2 * RING * page + heap % RING;
        self.pages[place] = byte;
        if heap % RING < LANES {
            self.pages[place + RING] = byte;
        }
    }

    /// `None` for a rare heap, which is in no page.
    fn rank(&self, heap: usize, value: u16) -> Option<usize> {
        (self.mask.is_none() || self.mask.is_common(heap, value))
            .then(|| self.mask.rank(value).into())
    }

    /// For each total from `first`, the bits of a band that `reads` give it.
    #[inline(always)]
    fn mark(&self, reads: &Learned<Read>, first: usize, kernel: Kernel) -> [u32; LANES] {
        let (pages, first, mut bytes) = (&*self.pages, first % RING, [[0; LANES]; 4]);
        for read in reads.kept() {
            let partners = &pages[(read.place as usize + first) & PLACE..][..LANES];
            kernel.set_band(&mut bytes, &partners.as_chunks().0[0], read.with);
        }
        let mut bits = [0; LANES];
        for lane in 0..LANES {
            for at in 0..4 {
                bits[lane] |= u32::from(bytes[at][lane]) << (8 * at);
            }
        }
        bits
    }

    /// The word of 64 values that `band` is in, and for each total from `first` its options there.
    #[inline(always)]
    fn options_in(
        &self,
        band: usize,
        (first, take): (usize, usize),
        kernel: Kernel,
    ) -> (usize, [u64; LANES]) {
        let [rare, common] = &self.learned[band];
        let (mut bits, rare) = ([0; LANES], self.mark(rare, first, kernel));
        if self.mask.is_none() {
            for lane in 0..LANES {
                bits[lane] = u64::from(rare[lane]) << (band % 2 * BAND);
            }
            return (band / 2, bits);
        }
        let common = self.mask.values_of_ranks(self.mark(common, first, kernel));
        let rare = self.mask.values_of_ranks(rare);
        let class = |lane: usize| self.mask.common_values(first + take + lane)(64 * band as u16);
        let classes = [class(0), class(1)];
        for lane in 0..LANES {
            bits[lane] = rare[lane] & !classes[lane % 2] | common[lane] & classes[lane % 2];
        }
        (band, bits)
    }
}

impl Marker for Bands {
    fn mask(&self) -> Option<Mask> {
        Some(self.mask)
    }

    fn add_options(
        &mut self,
        (survey, cells): (&Survey, &[u16]),
        heaps: Range<usize>,
        options: &mut Options,
        kernel: Kernel,
    ) {
        self.follow(survey, cells, heaps.end);
        for (cluster, first) in survey.shape.clusters(heaps.start) {
            kernel.run(
                #[inline(always)]
                |kernel| {
                    for (band, [rare, common]) in self.learned.iter().enumerate() {
                        if !(rare.kept().is_empty() && common.kept().is_empty()) {
                            let (word, bits) =
                                self.options_in(band, (first, cluster[0].take), kernel);
                            options.add_totals((&survey.shape, cluster), word, 0, &bits);
                        }
                    }
                },
            );
        }
    }

    /// The one with the scarcer value, whose partners are then the more frequent.
    fn choose(&mut self, cells: &[u16], [smaller, larger]: [usize; 2]) -> usize {
        let count = |heap: usize| self.rank(heap, cells[heap]).map_or(0, |rank| self.counts[rank]);
        if larger < WITNESSES && count(larger) < count(smaller) { larger } else { smaller }
    }

    fn learn(&mut self, Witness { heap, value, target }: Witness) {
        let band = usize::from(self.mask.rank(target)) / BAND;
        // With a common partner, a rare heap gives a common option.
        let gives_common = self.rank(heap, value).is_none();
        if let Some(learned) = self.learned.get_mut(band).filter(|_| heap < WITNESSES) {
            let partners = usize::from(self.mask.rank(value)) ^ (band * BAND);
            let place = (partners / PAGE * 2 * RING + RING - heap) as u32;
            let with = u32::from_le_bytes([partners as u8 | PRESENT; 4]);
            learned[usize::from(gives_common)].push(Read { place, with });
        }
    }

    fn age(&mut self, heaps: usize, lifetime: usize) {
        self.learned
            .as_flattened_mut()
            .iter_mut()
            .for_each(|learned| learned.age(heaps, LIFETIMES * lifetime));
    }
}
