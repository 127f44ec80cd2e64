//! x86-64 with AVX2, and the instructions on bits that came with it.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BitTable, Bytes, InstructionSet, Words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Avx2(());

impl InstructionSet for Avx2 {
    const IS_WIDE: bool = true;

    fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt");
        has_all.then_some(Self(()))
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
        #[inline(never)]
        fn enabled<S, T>(set: S, work: impl FnOnce(S) -> T) -> T {
            work(set)
        }
        // SAFETY: `detect` has seen all that is enabled.
        unsafe { enabled(self, work) }
    }

    #[inline(always)]
    fn or_equal(self, hits: &mut Words, values: &Words, with: u16, wanted: &Words) {
        // SAFETY: `self` proves AVX2, and each two types are any bytes of the same number.
        unsafe {
            let [old, values, wanted] =
                transmute::<[Words; 3], [__m256i; 3]>([*hits, *values, *wanted]);
            let values = _mm256_xor_si256(values, _mm256_set1_epi16(with.cast_signed()));
            *hits = transmute::<__m256i, Words>(_mm256_or_si256(
                old,
                _mm256_cmpeq_epi16(values, wanted),
            ));
        }
    }

    #[inline(always)]
    fn set_bit(self, bits: &mut Bytes, places: &Bytes, table: &BitTable) {
        // SAFETY: `self` proves AVX2, and each two types are any bytes of the same number.
        unsafe {
            let [old, places] = transmute::<[Bytes; 2], [__m256i; 2]>([*bits, *places]);
            let table = transmute::<[[u8; 16]; 2], __m256i>([table.bits; 2]);
            let new = _mm256_or_si256(old, _mm256_shuffle_epi8(table, places));
            *bits = transmute::<__m256i, Bytes>(new);
        }
    }

    #[inline(always)]
    fn equal_lanes<'a>(
        self,
        count: usize,
        row: impl Fn(usize) -> (&'a Bytes, u32),
        wanted: &Bytes,
    ) -> u32 {
        // SAFETY: `self` proves AVX2, and both types are any 32 bytes.
        unsafe {
            let (wanted, mut hits) = (transmute::<Bytes, __m256i>(*wanted), _mm256_setzero_si256());
            for at in 0..count {
                let (bytes, with) = row(at);
                let bytes = _mm256_xor_si256(
                    transmute::<Bytes, __m256i>(*bytes),
                    _mm256_set1_epi32(with.cast_signed()),
                );
                hits = _mm256_or_si256(hits, _mm256_cmpeq_epi8(bytes, wanted));
            }
            _mm256_movemask_epi8(hits).cast_unsigned()
        }
    }

    #[inline(always)]
    fn set_band(self, bits: &mut [Bytes; 4], places: &Bytes, with: u32) {
        const ONE_HOT: i64 = 0x8040_2010_0804_0201_u64.cast_signed();
        // SAFETY: `self` proves AVX2, and each two types are any bytes of the same number.
        unsafe {
            let tables = [
                _mm256_set_epi64x(0, ONE_HOT, 0, ONE_HOT),
                _mm256_set_epi64x(ONE_HOT, 0, ONE_HOT, 0),
            ];
            let low = _mm256_xor_si256(
                transmute::<Bytes, __m256i>(*places),
                _mm256_set1_epi32(with.cast_signed()),
            );
            let halves = [low, _mm256_xor_si256(low, _mm256_set1_epi8(16))];
            let mut new = transmute::<[Bytes; 4], [__m256i; 4]>(*bits);
            for at in 0..4 {
                // A place from 16 on gets the top bit, for which a lookup gives 0.
                let places = _mm256_adds_epu8(halves[at / 2], _mm256_set1_epi8(0x70));
                new[at] = _mm256_or_si256(new[at], _mm256_shuffle_epi8(tables[at % 2], places));
            }
            *bits = transmute::<[__m256i; 4], [Bytes; 4]>(new);
        }
    }

    #[inline(always)]
    fn or_xor(self, bits: &mut Bytes, first: &Bytes, second: &Bytes) {
        // SAFETY: `self` proves AVX2, and each two types are any bytes of the same number.
        unsafe {
            let [old, first, second] =
                transmute::<[Bytes; 3], [__m256i; 3]>([*bits, *first, *second]);
            *bits =
                transmute::<__m256i, Bytes>(_mm256_or_si256(old, _mm256_xor_si256(first, second)));
        }
    }

    #[inline(always)]
    fn is_full(self, vectors: &[Bytes]) -> bool {
        // SAFETY: `self` proves AVX2, and both types are any 32 bytes.
        unsafe {
            let (full, mut all) = (_mm256_set1_epi8(-1), _mm256_set1_epi8(-1));
            for &vector in vectors {
                all = _mm256_and_si256(all, transmute::<Bytes, __m256i>(vector));
            }
            _mm256_testc_si256(all, full) == 1
        }
    }
}
