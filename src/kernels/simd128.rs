//! The vectors of WebAssembly. A module has them or not as it is built.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{BitTable, Bytes, InstructionSet, Words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Simd128(());

impl InstructionSet for Simd128 {
    const LOOKUP_COST: usize = 2;

    fn detect() -> Option<Self> {
        Some(Self(()))
    }

    #[inline(always)]
    fn or_equal(self, hits: &mut Words, values: &Words, with: u16, wanted: &Words) {
        // SAFETY: each two types are any bytes of the same number.
        unsafe {
            let [old, values, wanted] =
                transmute::<[Words; 3], [[v128; 2]; 3]>([*hits, *values, *wanted]);
            let new = |at: usize| {
                v128_or(old[at], u16x8_eq(v128_xor(values[at], u16x8_splat(with)), wanted[at]))
            };
            *hits = transmute::<[v128; 2], Words>([new(0), new(1)]);
        }
    }

    #[inline(always)]
    fn set_bit(self, bits: &mut Bytes, places: &Bytes, table: &BitTable) {
        // SAFETY: each two types are any bytes of the same number.
        unsafe {
            let ([old, places], table) =
                ([halves(bits), halves(places)], transmute::<[u8; 16], v128>(table.bits));
            let new = |at: usize| v128_or(old[at], u8x16_swizzle(table, places[at]));
            *bits = transmute::<[v128; 2], Bytes>([new(0), new(1)]);
        }
    }

    #[inline(always)]
    fn or_xor(self, bits: &mut Bytes, first: &Bytes, second: &Bytes) {
        let ([low, high], first, second) = (halves(bits), halves(first), halves(second));
        let new = [
            v128_or(low, v128_xor(first[0], second[0])),
            v128_or(high, v128_xor(first[1], second[1])),
        ];
        // SAFETY: both types are any 32 bytes.
        *bits = unsafe { transmute::<[v128; 2], Bytes>(new) };
    }

    #[inline(always)]
    fn is_full(self, vectors: &[Bytes]) -> bool {
        let mut all = u8x16_splat(u8::MAX);
        for [low, high] in vectors.iter().map(halves) {
            all = v128_and(all, v128_and(low, high));
        }
        !v128_any_true(v128_not(all))
    }
}

#[inline(always)]
fn halves(bytes: &Bytes) -> [v128; 2] {
    // SAFETY: both types are any 32 bytes.
    unsafe { transmute::<Bytes, [v128; 2]>(*bytes) }
}
