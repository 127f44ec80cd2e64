//! Remembers splits that were hard to find. A heap that has served as a witness tends to do so again.

/// One heap of a split that had the value `target`, with its own `value`.
#[derive(Clone, Copy)]
pub(super) struct Witness {
    pub(super) heap: usize,
    pub(super) value: u16,
    pub(super) target: u16,
}

/// The latest witnesses, in some form. Each stays for a lifetime of heaps, so the list grows until
/// marking it costs a little more than the searches do.
#[derive(Default)]
pub(super) struct Learned<T> {
    /// Those before `dropped` are only waiting to be removed.
    list: Vec<T>,
    dropped: usize,
    /// For each witness that is kept, the heaps since one was last dropped.
    age: usize,
}

impl<T> Learned<T> {
    #[inline(always)]
    pub(super) fn kept(&self) -> &[T] {
        &self.list[self.dropped..]
    }

    pub(super) fn push(&mut self, witness: T) {
        self.list.push(witness);
    }

    /// Drops the oldest, as some more `heaps` have passed.
    pub(super) fn age(&mut self, heaps: usize, lifetime: usize) {
        self.age += heaps * self.kept().len();
        self.dropped += (self.age / lifetime).min(self.kept().len());
        self.age %= lifetime;
        if self.dropped > self.list.len() / 4 {
            self.list.drain(..std::mem::take(&mut self.dropped));
        }
    }
}
