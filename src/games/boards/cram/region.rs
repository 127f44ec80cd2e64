//! Cuts a Cram board into regions, and gives each one key for all its places and orientations.

use crate::engines::Sum;
use crate::games::Reductions;
use crate::numbers::Bits;

/// A key of one word has the stride above this many cells. Any other starts with the stride.
const SHORT_KEY_CELLS: u32 = 58;

/// Free cells, row by row. A row is shorter than `stride`, so that a shift never joins two rows, and
/// there are no more rows than a row is long.
#[derive(Clone, Copy)]
pub(super) struct Region<B> {
    pub(super) cells: B,
    pub(super) stride: u32,
}

impl<B: Bits> Region<B> {
    /// `None` if it does not fit.
    #[inline(always)]
    pub(super) fn of_key(key: &[u64]) -> Option<Self> {
        let (stride, cells) = match key {
            [word] => (word >> SHORT_KEY_CELLS, &[word & u64::below(SHORT_KEY_CELLS)][..]),
            _ => (key[0], &key[1..]),
        };
        let fits = stride < B::WIDTH.into() && 64 * cells.len() <= B::WIDTH as usize;
        fits.then(|| Self { cells: B::from_words(cells), stride: stride as u32 })
    }

    #[inline(always)]
    fn write_key(self, sum: &mut Sum) {
        let length = self.cells.length();
        if length <= SHORT_KEY_CELLS {
            sum.write(self.cells.word(0) | u64::from(self.stride) << SHORT_KEY_CELLS);
        } else {
            sum.write(self.stride.into());
            (0..length.div_ceil(64)).for_each(|at| sum.write(self.cells.word(at as usize)));
        }
        sum.end_part(self.cells.count());
    }

    #[inline(always)]
    fn beside(self, cells: B) -> B {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    /// A region is the easier the sooner it falls apart: if few dominoes cross some line between its
    /// columns, and the larger side is small. The factors were tuned on boards of 30 to 40 cells.
    #[inline(always)]
    pub(super) fn difficulty(self) -> u32 {
        let Self { cells, stride } = self;
        let (across, down) = (cells & cells >> 1, cells & cells >> stride);
        let (mut column, mut row) = (B::only(0), stride);
        while row < cells.length() {
            (column, row) = (column | B::only(row), row + stride);
        }
        let count = cells.count();
        let (mut left, mut easiest) = (0, 16 * count);
        for _ in 2..stride {
            left += (cells & column).count();
            easiest = easiest.min(16 * left.max(count - left) + 72 * (across & column).count());
            column = column << 1;
        }
        20 * count + 8 * (across.count() + down.count()) + easiest
    }

    /// Adds its connected regions to `sum`.
    #[inline(always)]
    pub(super) fn split(self, reductions: Reductions, sum: &mut Sum) {
        let mut rest = match reductions.spare_cells {
            true => self.without_spare_cells(),
            false => self.cells & self.beside(self.cells),
        };
        while !rest.is_empty() {
            let (mut cells, mut before) = (rest ^ rest.without_lowest(), B::EMPTY);
            while cells != before && cells != rest {
                before = cells | self.beside(cells) & rest;
                cells = before | self.beside(before) & rest;
            }
            rest = rest ^ cells;
            Self { cells, ..self }.add_connected(reductions, sum);
        }
    }

    /// A *leaf* has one neighbour, its *hub*. Any domino on a hub strands its leaves, so one leaf gives
    /// the same moves as any other cell whose neighbours are all hubs.
    #[inline(always)]
    fn without_spare_cells(self) -> B {
        let Self { cells, stride } = self;
        let [left, right, up, down] = [cells << 1, cells >> 1, cells << stride, cells >> stride];
        let has_two = (left | right) & (up | down) | left & right | up & down;
        let leaves = cells & !has_two;
        let (mut hubs, mut kept) = (B::EMPTY, B::EMPTY);
        for step in [stride, 1] {
            let before = leaves >> step & cells & !hubs;
            let after = leaves << step & cells & !(hubs | before);
            (hubs, kept) = (hubs | before | after, kept | before << step | after >> step);
        }
        cells & (kept | self.beside(cells & !hubs))
    }

    #[inline(always)]
    fn add_connected(mut self, reductions: Reductions, sum: &mut Sum) {
        let row = B::below(self.stride);
        while (self.cells & row).is_empty() {
            self.cells = self.cells >> self.stride;
        }
        let (mut rest, mut columns, mut height) = (self.cells, B::EMPTY, 0);
        while !rest.is_empty() {
            (rest, columns, height) = (rest >> self.stride, columns | rest & row, height + 1);
        }
        self.cells = self.cells >> columns.lowest();
        let width = columns.length() - columns.lowest();
        let (rows, stride) = (height.min(width), height.max(width) + 1);
        let (plain, flipped) = match height <= width {
            true => self.packed(height, width),
            false => self.transposed(height, width),
        };
        let turned = |cells: B| cells.reversed(rows * stride - 1);
        let has_centre = (height | width) % 2 == 1;
        if reductions.mirror
            && plain == turned(plain)
            && !(has_centre && plain.has(rows / 2 * stride + (stride - 1) / 2))
        {
            // No domino meets its own image under a half turn, so that image is always an answer.
            return;
        }
        let least =
            |(plain, flipped): (B, B)| plain.min(flipped).min(turned(plain).min(turned(flipped)));
        let cells = match reductions.symmetry {
            true if height == width => {
                least((plain, flipped)).min(least(self.transposed(height, width)))
            }
            true => least((plain, flipped)),
            false => plain,
        };
        Self { cells, stride }.write_key(sum);
    }

    /// With the least stride; and the same upside down.
    #[inline(always)]
    fn packed(self, height: u32, width: u32) -> (B, B) {
        let (mut rest, mut plain, mut flipped) = (self.cells, B::EMPTY, B::EMPTY);
        for at in 0..height {
            let row = rest & B::below(width);
            plain = plain | row << (at * (width + 1));
            flipped = flipped << (width + 1) | row;
            rest = rest >> self.stride;
        }
        (plain, flipped)
    }

    /// [`Region::packed`], with its columns for rows.
    fn transposed(self, height: u32, width: u32) -> (B, B) {
        let (mut plain, mut flipped) = (B::EMPTY, B::EMPTY);
        for at in 0..height {
            for column in (self.cells >> (at * self.stride) & B::below(width)).members() {
                plain = plain | B::only(column * (height + 1) + at);
                flipped = flipped | B::only((width - 1 - column) * (height + 1) + at);
            }
        }
        (plain, flipped)
    }
}
