/// The Walsh-Hadamard transform of a list whose length is a power of two, in place.
/// `butterfly` replaces a pair by its sum and its difference. O(n log n).
pub(crate) fn walsh_hadamard<T>(entries: &mut [T], mut butterfly: impl FnMut(&mut T, &mut T)) {
    for half in (0..entries.len().ilog2()).map(|level| 1 << level) {
        for block in entries.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| butterfly(a, b));
        }
    }
}
