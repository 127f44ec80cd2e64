//! Classifies and converts eight bytes at a time, in an ordinary register.

use super::{BLOCK, Classes, Pair};

const ONES: u64 = 0x0101_0101_0101_0101;
const TOPS: u64 = 0x80 * ONES;

/// The top bit of each byte of `word` that is below `bound`, which is at most 128.
#[inline(always)]
fn below(word: u64, bound: u8) -> u64 {
    !(((word & !TOPS) + u64::from(0x80 - bound) * ONES) | word) & TOPS
}

#[inline(always)]
pub(super) fn classify(block: &[u8; BLOCK]) -> Classes {
    // The comparisons vectorise; a multiplication then gathers eight answers into eight bits.
    let bits = |test: fn(u8) -> bool| {
        let answers: [u8; BLOCK] = std::array::from_fn(|at| test(block[at]).into());
        let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        answers.as_chunks().0.iter().rev().fold(0, |bits, &eight| bits << 8 | gather(eight))
    };
    Classes {
        digits: bits(|byte| byte.is_ascii_digit()),
        spaces: bits(|byte| byte == b' ' || byte == b'\t'),
        feeds: bits(|byte| byte == b'\n'),
        returns: bits(|byte| byte == b'\r'),
    }
}

/// The value of the digits, up to eight, that end before `end`, and how many they are.
#[inline(always)]
fn last_digits(pair: &Pair, end: usize) -> (u64, u32) {
    let word = pair[..end].last_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes)) ^ (0x30 * ONES);
    let digit_bits = (!below(word, 10) & TOPS).leading_zeros();
    let digits = word & !u64::MAX.unbounded_shr(digit_bits);
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, digit_bits / 8)
}

#[inline(always)]
pub(super) fn convert(pair: &Pair, mut ends: u64, short: bool, out: &mut [u64]) -> bool {
    for slot in &mut out[..ends.count_ones() as usize] {
        let end = BLOCK + ends.trailing_zeros() as usize % BLOCK;
        ends &= ends - 1;
        let (low, length) = last_digits(pair, end);
        *slot = low;
        if !short && length == 8 {
            let (middle, length) = last_digits(pair, end - 8);
            let (high, length) = if length == 8 { last_digits(pair, end - 16) } else { (0, 0) };
            if length > 3 {
                return false;
            }
            *slot += (high * 100_000_000 + middle) * 100_000_000;
        }
    }
    true
}
