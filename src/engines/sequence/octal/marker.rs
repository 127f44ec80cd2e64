//! What the careful method asks of a way to mark the options that the learned witnesses give a group.

use std::ops::Range;

use super::learned::Witness;
use super::options::Options;
use super::{Kernel, Mask, Survey};

pub(super) trait Marker: Send {
    /// The mask that it is made for, unless it serves any.
    fn mask(&self) -> Option<Mask>;

    /// Adds options of `heaps` that have both their heaps in `cells`. It may leave out any.
    fn add_options(
        &mut self,
        table: (&Survey, &[u16]),
        heaps: Range<usize>,
        options: &mut Options,
        kernel: Kernel,
    );

    /// Which to learn of the smaller and the larger heap of a split, which a search has found.
    fn choose(&mut self, cells: &[u16], both: [usize; 2]) -> usize;

    fn learn(&mut self, witness: Witness);

    /// Forgets what is old, as some more `heaps` have passed.
    fn age(&mut self, heaps: usize, lifetime: usize);
}
