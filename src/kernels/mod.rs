//! The vector kernels: one file for each instruction set, behind one trait.
//!
//! Each hot loop is written once and inlined into a function for each set, where the compiler
//! vectorises it. The steps that it does not vectorise reliably are the methods of [`InstructionSet`].
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
mod reads;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use reads::BitTable;
pub(crate) use reads::Reads;

/// A byte for each of 32 lanes.
pub(crate) type Bytes = [u8; 32];
/// A value for each of 16 lanes.
pub(crate) type Words = [u16; 16];
/// [`Kernel::set_bits`] sets no bit for a place that has this bit.
pub(crate) const NO_PLACE: u8 = 0x80;

/// A value of such a type is proof that the processor has the set. [`Kernel`] says what each step does.
trait InstructionSet: Copy {
    const LOOKUP_COST: usize = 1;
    const IS_WIDE: bool = false;

    fn detect() -> Option<Self>;

    /// Runs `work` in a function that is compiled for the set. The default suits one that the target always has.
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        work(self)
    }

    fn or_equal(self, hits: &mut Words, values: &Words, with: u16, wanted: &Words);

    /// ORs into each lane the byte that `table` has at that lane's place.
    fn set_bit(self, bits: &mut Bytes, places: &Bytes, table: &BitTable);

    /// The defaults of this step and the next are their definitions, and are slow.
    fn equal_lanes<'a>(
        self,
        count: usize,
        row: impl Fn(usize) -> (&'a Bytes, u32),
        wanted: &Bytes,
    ) -> u32 {
        let mut lanes = 0;
        for (bytes, with) in (0..count).map(row) {
            (0..32).for_each(|at| lanes |= u32::from(bytes[at] ^ with as u8 == wanted[at]) << at);
        }
        lanes
    }

    fn set_band(self, bits: &mut [Bytes; 4], places: &Bytes, with: u32) {
        for (lane, place) in places.iter().map(|place| place ^ with as u8).enumerate() {
            if let Some(bits) = bits.get_mut(usize::from(place / 8)) {
                bits[lane] |= 1 << (place % 8);
            }
        }
    }

    fn or_xor(self, bits: &mut Bytes, first: &Bytes, second: &Bytes);

    fn is_full(self, vectors: &[Bytes]) -> bool;
}

/// Makes [`Kernel`] the choice among these sets. Inside `run` each `match` is on a constant, and so is folded.
macro_rules! kernel_of {
    ($(#[$target:meta] $module:ident::$set:ident,)*) => {
        /// An instruction set that this processor has been seen to have.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Kernel {
            $(#[$target] $set($module::$set),)*
        }

        impl Kernel {
            /// Those that can run here, fastest first.
            pub(crate) fn available() -> Vec<Self> {
                [$(#[$target] $module::$set::detect().map(Self::$set),)*].into_iter().flatten().collect()
            }

            fn name(self) -> &'static str {
                match self { $(#[$target] Self::$set(_) => stringify!($module),)* }
            }

            /// Runs `work` with this kernel as a constant. `work`, and all that its hot loops call, must
            /// be `#[inline(always)]`.
            #[inline(always)]
            pub(crate) fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
                match self {
                    $(#[$target] Self::$set(set) => set.run(#[inline(always)] |set| work(Self::$set(set))),)*
                }
            }

            /// Sets all the bits of `hits` in each lane where the value XOR `with` is the wanted one.
            #[inline(always)]
            pub(crate) fn or_equal(self, hits: &mut Words, values: &Words, with: u16, wanted: &Words) {
                match self { $(#[$target] Self::$set(set) => set.or_equal(hits, values, with, wanted),)* }
            }

            #[inline(always)]
            fn set_bit(self, bits: &mut Bytes, places: &Bytes, table: &BitTable) {
                match self { $(#[$target] Self::$set(set) => set.set_bit(bits, places, table),)* }
            }

            /// In each lane sets bit `place ^ with` of 32, if there is one. `bits` has the lowest bytes
            /// first, and `with` has the same byte four times.
            #[inline(always)]
            pub(crate) fn set_band(self, bits: &mut [Bytes; 4], places: &Bytes, with: u32) {
                match self { $(#[$target] Self::$set(set) => set.set_band(bits, places, with),)* }
            }

            /// A bit for each lane in which one of `count` rows, XOR its byte, is as wanted. `row` gives
            /// each, with its byte four times.
            #[inline(always)]
            pub(crate) fn equal_lanes<'a>(self, count: usize, row: impl Fn(usize) -> (&'a Bytes, u32), wanted: &Bytes) -> u32 {
                match self { $(#[$target] Self::$set(set) => set.equal_lanes(count, row, wanted),)* }
            }

            /// Whether it has vectors of 256 bits. Only then are [`Kernel::set_band`] and
            /// [`Kernel::equal_lanes`] fast.
            #[inline(always)]
            pub(crate) fn is_wide(self) -> bool {
                match self { $(#[$target] Self::$set(_) => $module::$set::IS_WIDE,)* }
            }

            /// About how many times longer [`Kernel::set_bits`] takes than with AVX2.
            pub(crate) fn lookup_cost(self) -> usize {
                match self { $(#[$target] Self::$set(_) => $module::$set::LOOKUP_COST,)* }
            }

            /// ORs the XOR of `first` and `second` into `bits`.
            #[inline(always)]
            pub(crate) fn or_xor(self, bits: &mut Bytes, first: &Bytes, second: &Bytes) {
                match self { $(#[$target] Self::$set(set) => set.or_xor(bits, first, second),)* }
            }

            /// Whether every bit is set.
            #[inline(always)]
            pub(crate) fn is_full(self, vectors: &[Bytes]) -> bool {
                match self { $(#[$target] Self::$set(set) => set.is_full(vectors),)* }
            }
        }
    };
}

kernel_of! {
    #[cfg(target_arch = "x86_64")] avx512::Avx512,
    #[cfg(target_arch = "x86_64")] avx2::Avx2,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] neon::Neon,
    #[cfg(target_feature = "simd128")] simd128::Simd128,
    // A second copy of each loop would only make the page larger.
    #[cfg(not(target_feature = "simd128"))] portable::Portable,
}

impl Kernel {
    /// The one that `SPRAGUE_KERNEL` names, if it can run here, or else the fastest.
    pub(crate) fn choose() -> Self {
        static CHOSEN: LazyLock<Kernel> = LazyLock::new(|| {
            let (all, wanted) =
                (Kernel::available(), std::env::var("SPRAGUE_KERNEL").unwrap_or_default());
            *all.iter()
                .find(|kernel| kernel.name().eq_ignore_ascii_case(&wanted))
                .unwrap_or(&all[0])
        });
        *CHOSEN
    }
}

/// Starts to bring `place` into the cache, where the processor has a way to ask for that.
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    // SAFETY: every AArch64 has this instruction, which changes nothing that a program can see.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags));
    }
    let _ = place;
}
