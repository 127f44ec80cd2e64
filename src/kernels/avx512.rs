//! x86-64 with AVX-512. It gains in the loops that the compiler vectorises; its steps are those of AVX2.

use super::avx2::Avx2;
use super::{BitTable, Bytes, InstructionSet, Words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Avx512(Avx2);

impl InstructionSet for Avx512 {
    const IS_WIDE: bool = true;

    fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| has_all).map(Self)
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[target_feature(
            enable = "avx2,bmi1,bmi2,popcnt,lzcnt,avx512bw,avx512cd,avx512dq,avx512vl"
        )]
        #[inline(never)]
        fn enabled<S, T>(set: S, work: impl FnOnce(S) -> T) -> T {
            work(set)
        }
        // SAFETY: `detect` has seen all that is enabled.
        unsafe { enabled(self, work) }
    }

    #[inline(always)]
    fn or_equal(self, hits: &mut Words, values: &Words, with: u16, wanted: &Words) {
        self.0.or_equal(hits, values, with, wanted);
    }

    #[inline(always)]
    fn set_bit(self, bits: &mut Bytes, places: &Bytes, table: &BitTable) {
        self.0.set_bit(bits, places, table);
    }

    #[inline(always)]
    fn equal_lanes<'a>(
        self,
        count: usize,
        row: impl Fn(usize) -> (&'a Bytes, u32),
        wanted: &Bytes,
    ) -> u32 {
        self.0.equal_lanes(count, row, wanted)
    }

    #[inline(always)]
    fn set_band(self, bits: &mut [Bytes; 4], places: &Bytes, with: u32) {
        self.0.set_band(bits, places, with);
    }

    #[inline(always)]
    fn or_xor(self, bits: &mut Bytes, first: &Bytes, second: &Bytes) {
        self.0.or_xor(bits, first, second);
    }

    #[inline(always)]
    fn is_full(self, vectors: &[Bytes]) -> bool {
        self.0.is_full(vectors)
    }
}
