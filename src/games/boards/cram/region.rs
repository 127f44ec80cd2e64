//! Cuts a Cram board into regions, and gives each one key for all its places and orientations.
//!
//! A *leaf* is a cell with one neighbour, its *hub*. Any domino on a hub strands its leaves, so it
//! does not matter where they lie or how many there are. They are left out, and the hub is marked as
//! a cell that can be covered by itself. Any other cell whose neighbours are all hubs is left
//! out too.

use crate::engines::Sum;
use crate::games::Reductions;
use crate::numbers::Bits;

/// A key of one word has the cells, the hubs and the stride, if its rows have so many places.
const SHORT_KEY_PLACES: u32 = 29;
/// A key of two words has the stride above so many cells, and then the hubs. Any other key has the
/// stride, and then the cells and the hubs by turns.
const MIDDLE_KEY_PLACES: u32 = 58;

/// Free cells, row by row. A row is shorter than `stride`, so that a shift never joins two rows, and
/// there are no more rows than a row is long.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Region<B> {
    pub(super) cells: B,
    pub(super) hubs: B,
    pub(super) stride: u32,
}

impl<B: Bits> Region<B> {
    /// `None` if it does not fit.
    #[inline(always)]
    pub(super) fn of_key(key: &[u64]) -> Option<Self> {
        let low = |word: u64, places| B::from_words(&[word & u64::below(places)]);
        let (cells, hubs, stride) = match *key {
            [word] => {
                let hubs = low(word >> SHORT_KEY_PLACES, SHORT_KEY_PLACES);
                (low(word, SHORT_KEY_PLACES), hubs, word >> MIDDLE_KEY_PLACES)
            }
            [word, hubs] => {
                (low(word, MIDDLE_KEY_PLACES), low(hubs, 64), word >> MIDDLE_KEY_PLACES)
            }
            _ if key[0] >= B::WIDTH.into() || 32 * (key.len() - 1) > B::WIDTH as usize => {
                return None;
            }
            _ => {
                let half = |first| {
                    B::from_words(&key[first..].iter().step_by(2).copied().collect::<Vec<_>>())
                };
                (half(1), half(2), key[0])
            }
        };
        Some(Self { cells, hubs, stride: stride as u32 })
    }

    #[inline(always)]
    fn write_key(self, places: u32, sum: &mut Sum) {
        let stride = u64::from(self.stride);
        let (cells, hubs) = (self.cells.word(0), self.hubs.word(0));
        if places <= SHORT_KEY_PLACES {
            sum.write(cells | hubs << SHORT_KEY_PLACES | stride << MIDDLE_KEY_PLACES);
        } else if places <= MIDDLE_KEY_PLACES {
            sum.write(cells | stride << MIDDLE_KEY_PLACES);
            sum.write(hubs);
        } else {
            sum.write(stride);
            for at in 0..places.div_ceil(64) as usize {
                sum.write(self.cells.word(at));
                sum.write(self.hubs.word(at));
            }
        }
        sum.end_part(self.weight());
    }

    #[inline(always)]
    pub(super) fn weight(self) -> u32 {
        self.cells.count() + self.hubs.count()
    }

    #[inline(always)]
    fn beside(self, cells: B) -> B {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    /// A region is the easier the sooner it falls apart: if few dominoes cross some line between its
    /// columns, and the larger side is small. The factors were tuned on boards of 30 to 40 cells.
    #[inline(always)]
    pub(super) fn difficulty(self) -> u32 {
        let Self { cells, hubs, stride } = self;
        let (across, down) = (cells & cells >> 1, cells & cells >> stride);
        let (mut column, mut row) = (B::only(0), stride);
        while row < cells.length() {
            (column, row) = (column | B::only(row), row + stride);
        }
        let count = cells.count();
        let (mut left, mut easiest) = (0, 16 * count);
        while left < count {
            left += (cells & column).count();
            easiest = easiest.min(16 * left.max(count - left) + 72 * (across & column).count());
            column = column << 1;
        }
        16 * count + 32 * hubs.count() + 8 * (across.count() + down.count()) + easiest
    }

    /// Adds its connected regions to `sum`.
    #[inline(always)]
    pub(super) fn split(mut self, reductions: Reductions, sum: &mut Sum) {
        self.hubs = self.hubs & self.cells;
        if reductions.spare_cells {
            self.mark_hubs();
        }
        let neighbours = if reductions.spare_cells { self.cells & !self.hubs } else { self.cells };
        let mut rest = self.cells & (self.hubs | self.beside(neighbours));
        let lone = rest & !self.beside(rest);
        let single = Self { cells: B::only(0), hubs: B::only(0), stride: 2 };
        match reductions.normal_play {
            true => sum.heap ^= lone.count() % 2,
            false => lone.members().for_each(|_| single.write_key(1, sum)),
        }
        rest = rest ^ lone;
        while !rest.is_empty() {
            let (mut cells, mut before) = (rest ^ rest.without_lowest(), B::EMPTY);
            while cells != before && cells != rest {
                before = cells | self.beside(cells) & rest;
                cells = before | self.beside(before) & rest;
            }
            rest = rest ^ cells;
            Self { cells, hubs: self.hubs & cells, ..self }.add_connected(reductions, sum);
        }
    }

    #[inline(always)]
    fn mark_hubs(&mut self) {
        let Self { cells, hubs, stride } = *self;
        let [left, right, up, down] = [cells << 1, cells >> 1, cells << stride, cells >> stride];
        let has_two = (left | right) & (up | down) | left & right | up & down;
        let leaves = cells & !(has_two | hubs);
        // Of two leaves that touch, the first is the hub.
        let leaves = leaves & !(leaves >> 1 | leaves >> stride);
        self.hubs = hubs | self.beside(leaves) & cells;
    }

    #[inline(always)]
    fn add_connected(mut self, reductions: Reductions, sum: &mut Sum) {
        let row = B::below(self.stride);
        while (self.cells & row).is_empty() {
            self = self.lowered(self.stride);
        }
        let (mut rest, mut columns, mut height) = (self.cells, B::EMPTY, 0);
        while !rest.is_empty() {
            (rest, columns, height) = (rest >> self.stride, columns | rest & row, height + 1);
        }
        let (own, width) = (self.lowered(columns.lowest()), columns.length() - columns.lowest());
        // A square lies so that most of its dominoes are across, and is tried both ways in a tie.
        let dominoes = |step| (own.cells & own.cells >> step).count();
        let lie = (width, dominoes(1)).cmp(&(height, dominoes(own.stride)));
        let [plain, flipped] = if lie.is_ge() { own.packed(width) } else { own.transposed(height) };
        let (rows, stride) = (height.min(width), plain.stride);
        let places = rows * stride - 1;
        let turned = plain.turned(places);
        let has_centre =
            || (height | width) % 2 == 1 && plain.cells.has(rows / 2 * stride + (stride - 1) / 2);
        if plain == turned && reductions.normal_play && !has_centre() {
            // No domino meets its own image under a half turn, so that image is always an answer.
            return;
        }
        let mut least = plain.min(turned).min(flipped.least_turn(places));
        if lie.is_eq() {
            let [plain, flipped] = own.transposed(height);
            least = least.min(plain.least_turn(places)).min(flipped.least_turn(places));
        }
        if reductions.symmetry { least } else { plain }.write_key(places, sum);
    }

    #[inline(always)]
    fn lowered(self, places: u32) -> Self {
        Self { cells: self.cells >> places, hubs: self.hubs >> places, ..self }
    }

    #[inline(always)]
    fn turned(self, places: u32) -> Self {
        Self { cells: self.cells.reversed(places), hubs: self.hubs.reversed(places), ..self }
    }

    #[inline(always)]
    fn least_turn(self, places: u32) -> Self {
        self.min(self.turned(places))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        let is_less =
            (self.cells < other.cells) | (self.cells == other.cells) & (self.hubs < other.hubs);
        std::hint::select_unpredictable(is_less, self, other)
    }

    /// With the least stride; and the same upside down.
    #[inline(always)]
    fn packed(self, width: u32) -> [Self; 2] {
        Self::of_rows(self, self.stride, width, |bits| bits & B::below(width), |rest| rest)
    }

    /// [`Region::packed`], with its columns for rows.
    #[inline(always)]
    fn transposed(self, height: u32) -> [Self; 2] {
        let (mut first, mut shifts, mut last) = (B::only(0), B::only(0), 0);
        while !(self.cells >> last >> self.stride).is_empty() {
            (first, shifts) = (first << self.stride | first, shifts << (self.stride - 1) | shifts);
            last += self.stride;
        }
        // Copies of a column, each one place short of a row from the last, put its cells side by side.
        let column =
            |bits: B| (bits & first).repeated(shifts) >> (last + 1 - height) & B::below(height);
        Self::of_rows(self, 1, height, column, |rest| rest & !first)
    }

    /// Takes one row after another, each of `length`, from the bits that are `step` further on.
    #[inline(always)]
    fn of_rows(
        mut rest: Self,
        step: u32,
        length: u32,
        row: impl Fn(B) -> B,
        without_row: impl Fn(B) -> B,
    ) -> [Self; 2] {
        let (stride, mut place) = (length + 1, 0);
        let [mut plain, mut flipped] = [Self { cells: B::EMPTY, hubs: B::EMPTY, stride }; 2];
        while !rest.cells.is_empty() {
            let (cells, hubs) = (row(rest.cells), row(rest.hubs));
            (plain.cells, plain.hubs) = (plain.cells | cells << place, plain.hubs | hubs << place);
            flipped.cells = flipped.cells << stride | cells;
            flipped.hubs = flipped.hubs << stride | hubs;
            (rest.cells, rest.hubs) =
                (without_row(rest.cells) >> step, without_row(rest.hubs) >> step);
            place += stride;
        }
        [plain, flipped]
    }
}
