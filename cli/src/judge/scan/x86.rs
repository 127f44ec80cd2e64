//! The scanner's vector kernels for AVX2 and AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{BLOCK, Classes, Pair, Scanned, Scanner, portable, scan};

pub(super) fn scanners() -> Vec<(&'static str, Scanner)> {
    let avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    let avx512 = avx2
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2");
    let mut all: Vec<(_, Scanner)> = Vec::new();
    if avx512 {
        // SAFETY: every feature that the function enables was detected above.
        all.push(("avx512", |text, out| unsafe { scan_avx512(text, out) }));
    }
    if avx2 {
        // SAFETY: every feature that the function enables was detected above.
        all.push(("avx2", |text, out| unsafe { scan_avx2(text, out) }));
    }
    all
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn scan_avx2(text: &[u8], out: &mut [u64]) -> Scanned {
    let classify = |block: &[u8; BLOCK]| {
        // SAFETY: both are 64 bytes, and any bytes are a valid vector.
        let halves: [__m256i; 2] = unsafe { std::mem::transmute(*block) };
        let between = |least: u8, most: u8| {
            let [low, high] = halves.map(|bytes| {
                let above = _mm256_sub_epi8(bytes, _mm256_set1_epi8(least as i8));
                let capped = _mm256_min_epu8(above, _mm256_set1_epi8((most - least) as i8));
                u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(above, capped)) as u32)
            });
            high << 32 | low
        };
        let equal = |byte| between(byte, byte);
        let spaces = equal(b' ') | equal(b'\t');
        Classes { digits: between(b'0', b'9'), spaces, feeds: equal(b'\n'), returns: equal(b'\r') }
    };
    scan(text, out, classify, portable::convert)
}

#[inline(always)]
fn vector(bytes: [u8; BLOCK]) -> __m512i {
    // SAFETY: both are 64 bytes, and any bytes are a valid vector.
    unsafe { std::mem::transmute(bytes) }
}

#[target_feature(enable = "avx512bw,avx512cd,avx512vbmi,avx512vbmi2,bmi1,bmi2,lzcnt,popcnt")]
fn scan_avx512(text: &[u8], out: &mut [u64]) -> Scanned {
    let all = |byte: u8| _mm512_set1_epi8(byte as i8);
    let places = vector(std::array::from_fn(|at| at as u8));
    let lane_of_byte = vector(std::array::from_fn(|at| at as u8 / 8));
    // From a number's end in the block to its last eight bytes in the pair of blocks.
    let last_eight = vector(std::array::from_fn(|at| 56 + at as u8 % 8));
    let classify = |block: &[u8; BLOCK]| {
        let equal = |byte| _mm512_cmpeq_epi8_mask(vector(*block), all(byte));
        let digits = _mm512_cmplt_epu8_mask(_mm512_sub_epi8(vector(*block), all(b'0')), all(10));
        Classes { digits, spaces: equal(b' ') | equal(b'\t'), feeds: equal(b'\n'), returns: equal(b'\r') }
    };
    let convert = |pair: &Pair, ends: u64, short: bool, out: &mut [u64]| {
        let ([before, block], true) = (pair.as_chunks().0, short) else {
            return portable::convert(pair, ends, short, out);
        };
        let end_places = _mm512_maskz_compress_epi8(ends, places);
        let mut eight_numbers = |first: usize| {
            let lane_ends = _mm512_permutexvar_epi8(_mm512_add_epi8(lane_of_byte, all(first as u8)), end_places);
            let sources = _mm512_add_epi8(lane_ends, last_eight);
            let bytes = _mm512_permutex2var_epi8(vector(*before), sources, vector(*block));
            // Clear each lane up to its last byte that is no digit.
            let others = _mm512_cmpge_epu8_mask(_mm512_sub_epi8(bytes, all(b'0')), all(10));
            let digit_bits = _mm512_lzcnt_epi64(_mm512_movm_epi8(others));
            let earlier = _mm512_srlv_epi64(all(0xFF), digit_bits);
            let digits = _mm512_andnot_si512(earlier, _mm512_and_si512(bytes, all(0x0F)));
            let twos = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10));
            let fours = _mm512_madd_epi16(twos, _mm512_set1_epi32(1 << 16 | 100));
            let high = _mm512_mul_epu32(fours, _mm512_set1_epi64(10_000));
            let values = _mm512_add_epi64(high, _mm512_srli_epi64::<32>(fours));
            // SAFETY: both are 64 bytes, and any bytes are valid integers.
            let values: [u64; 8] = unsafe { std::mem::transmute(values) };
            out[first..first + 8].copy_from_slice(&values);
        };
        // Sixteen at once, needed or not, keeps the branches predictable.
        eight_numbers(0);
        eight_numbers(8);
        if ends.count_ones() > 16 {
            eight_numbers(16);
            eight_numbers(24);
        }
        true
    };
    scan(text, out, classify, convert)
}
