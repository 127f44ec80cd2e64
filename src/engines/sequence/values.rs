use std::ops::Range;

use super::Totals;
use crate::kernels::Kernel;

/// The Grundy values of heaps 0, 1, 2, …, in 16 bits each for as long as they fit.
pub(crate) enum Values {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// Runs `$body` with `$cells` bound to the list of values, whichever its width.
macro_rules! with_cells {
    ($values:expr, |$cells:ident| $body:expr) => {
        match $values {
            $crate::engines::sequence::Values::Narrow($cells) => $body,
            $crate::engines::sequence::Values::Wide($cells) => $body,
        }
    };
}
pub(crate) use with_cells;

/// A stored value.
pub(crate) trait Cell: Copy + Ord + Into<u32> {
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Cell for u16 {}
impl Cell for u32 {}

impl Values {
    pub(crate) fn len(&self) -> usize {
        with_cells!(self, |cells| cells.len())
    }

    #[inline]
    pub(crate) fn get(&self, heap: usize) -> usize {
        with_cells!(self, |cells| cells[heap].index())
    }

    pub(crate) fn totals(&self, heaps: Range<usize>) -> Totals {
        let mut totals = Totals::default();
        with_cells!(self, |cells| totals.add(&cells[heaps], Kernel::choose()));
        totals
    }

    #[inline]
    pub(super) fn push(&mut self, value: u32) {
        match (&mut *self, u16::try_from(value)) {
            (Self::Narrow(cells), Ok(value)) => cells.push(value),
            (Self::Wide(cells), _) => cells.push(value),
            (Self::Narrow(cells), Err(_)) => {
                *self = Self::Wide(cells.iter().map(|&cell| cell.into()).chain([value]).collect());
            }
        }
    }

    /// The memory that `length` values take.
    pub(super) fn bytes(&self, length: u64) -> u64 {
        length.saturating_mul(if matches!(self, Self::Narrow(_)) { 2 } else { 4 })
    }

    /// Makes room for `length` values; false if the system has none.
    pub(super) fn reserve(&mut self, length: usize) -> bool {
        with_cells!(self, |cells| reserve(cells, length))
    }
}

fn reserve<C>(cells: &mut Vec<C>, length: usize) -> bool {
    const OWN_PAGES: usize = 17 << 20;
    // glibc copies a block of under 32 MiB as it grows, and keeps it once it is freed. A larger
    // one has pages of its own, which cost nothing until they are touched.
    let is_growing = cfg!(target_env = "gnu")
        && (1 << 19..OWN_PAGES).contains(&length)
        && length > cells.capacity();
    // They do count against a cap on the address space, so there must be room for several such.
    if is_growing && cells.try_reserve_exact(4 * OWN_PAGES).is_ok() {
        cells.shrink_to(OWN_PAGES);
    }
    cells.try_reserve_exact(length.saturating_sub(cells.len())).is_ok()
}
