//! AArch64, where NEON is part of every target that has an operating system.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{BitTable, Bytes, InstructionSet, Words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Neon(());

impl InstructionSet for Neon {
    const LOOKUP_COST: usize = 2;

    fn detect() -> Option<Self> {
        Some(Self(()))
    }

    #[inline(always)]
    fn or_equal(self, hits: &mut Words, values: &Words, with: u16, wanted: &Words) {
        // SAFETY: this file is built only with NEON, and each two types are any bytes of the same number.
        unsafe {
            let [old, values, wanted] =
                transmute::<[Words; 3], [[uint16x8_t; 2]; 3]>([*hits, *values, *wanted]);
            let new = |at: usize| {
                vorrq_u16(old[at], vceqq_u16(veorq_u16(values[at], vdupq_n_u16(with)), wanted[at]))
            };
            *hits = transmute::<[uint16x8_t; 2], Words>([new(0), new(1)]);
        }
    }

    #[inline(always)]
    fn set_bit(self, bits: &mut Bytes, places: &Bytes, table: &BitTable) {
        // SAFETY: this file is built only with NEON, and both types are any 32 bytes.
        unsafe {
            // A lookup past its table, as of `NO_PLACE`, gives 0.
            let ([low, high], places, table) = (halves(bits), halves(places), vector(table.bits));
            let new = [
                vorrq_u8(low, vqtbl1q_u8(table, places[0])),
                vorrq_u8(high, vqtbl1q_u8(table, places[1])),
            ];
            *bits = transmute::<[uint8x16_t; 2], Bytes>(new);
        }
    }

    #[inline(always)]
    fn or_xor(self, bits: &mut Bytes, first: &Bytes, second: &Bytes) {
        let ([low, high], first, second) = (halves(bits), halves(first), halves(second));
        // SAFETY: this file is built only with NEON, and both types are any 32 bytes.
        unsafe {
            let new = [
                vorrq_u8(low, veorq_u8(first[0], second[0])),
                vorrq_u8(high, veorq_u8(first[1], second[1])),
            ];
            *bits = transmute::<[uint8x16_t; 2], Bytes>(new);
        }
    }

    #[inline(always)]
    fn is_full(self, vectors: &[Bytes]) -> bool {
        // SAFETY: this file is built only with NEON.
        unsafe {
            let mut all = vdupq_n_u8(u8::MAX);
            for [low, high] in vectors.iter().map(halves) {
                all = vandq_u8(all, vandq_u8(low, high));
            }
            vminvq_u8(all) == u8::MAX
        }
    }
}

#[inline(always)]
fn vector(bytes: [u8; 16]) -> uint8x16_t {
    // SAFETY: both types are any 16 bytes.
    unsafe { transmute::<[u8; 16], uint8x16_t>(bytes) }
}

#[inline(always)]
fn halves(bytes: &Bytes) -> [uint8x16_t; 2] {
    // SAFETY: both types are any 32 bytes.
    unsafe { transmute::<Bytes, [uint8x16_t; 2]>(*bytes) }
}
