//! Reads numbers: `1000000`, `1_000_000`, `1e6`, `10^6`, `1e9+7`, `2^64-1`.

use std::str::FromStr;

use super::Natural;
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::text::abridged;

const MAX_DIGITS: usize = 100_000;
/// Every number of this many bits has at most `MAX_DIGITS` digits.
pub(crate) const SAFE_BITS: usize = 332_192;

impl FromStr for Natural {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        if let (Some(b'0'..=b'9'), Ok(small)) = (word.bytes().next(), word.parse::<u64>()) {
            return Ok(small.into());
        }
        let refuse = |cause: Message| {
            Error::input(message!("`{word}` {cause}", word = abridged(word); cause))
                .at(0..word.len())
        };
        numeral(word).map_err(refuse)
    }
}

type Reading = std::result::Result<Natural, Message>;

const NEGATIVE: Message = message!("is negative; expected a whole number from 0 up");
const TOO_LONG: Message = message!("is too large; a number may have up to 100,000 digits");

fn numeral(word: &str) -> Reading {
    let (head, offset) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
    let Some((left, right)) = head.split_once(['e', 'E', '^']) else {
        return if offset.is_empty() { decimal(word) } else { Err(diagnose(word)) };
    };
    let part =
        |text| decimal(text).map_err(|why| if why == TOO_LONG { why } else { diagnose(word) });
    let (left, right) = (part(left)?, part(right)?);
    let power = match head.contains('^') {
        true => power(&left, &right)?,
        false if left.is_zero() => left,
        false => left * power(&10.into(), &right)?,
    };
    let number = match offset.split_at_checked(1) {
        Some(("+", offset)) => power + part(offset)?,
        Some((_, offset)) => power.checked_sub(&part(offset)?).ok_or(NEGATIVE)?,
        None => power,
    };
    let fits = number.bit_len() <= SAFE_BITS || number < Natural::from(10).pow(MAX_DIGITS);
    if fits { Ok(number) } else { Err(TOO_LONG) }
}

fn decimal(word: &str) -> Reading {
    if !word.split('_').all(|run| !run.is_empty() && run.bytes().all(|b| b.is_ascii_digit())) {
        return Err(diagnose(word));
    }
    let digits = word.replace('_', "");
    match digits.trim_start_matches('0') {
        "" => Ok(Natural::ZERO),
        digits if digits.len() > MAX_DIGITS => Err(TOO_LONG),
        digits => Natural::from_digits(digits).ok_or_else(|| diagnose(word)),
    }
}

fn power(base: &Natural, exponent: &Natural) -> Reading {
    if base.bit_len() <= 1 {
        return Ok(if exponent.is_zero() { Natural::ONE } else { base.clone() });
    }
    // The size is checked first, so that 9^999999999 is never built.
    let least_bits = exponent.saturated().saturating_mul(base.bit_len() as u64 - 1);
    if least_bits > SAFE_BITS as u64 + 1 {
        return Err(TOO_LONG);
    }
    Ok(base.pow(exponent.saturated() as usize))
}

/// Why `word`, which is no number, is none.
fn diagnose(word: &str) -> Message {
    let numeric = word.bytes().any(|b| b.is_ascii_digit())
        && word.chars().all(|c| c.is_ascii_digit() || "_+-−./eE^".contains(c));
    let has = |marks: &[&str]| marks.iter().any(|mark| word.contains(mark));
    if !numeric {
        message!("is not a number; expected one such as 42, 1_000_000, 1e18 or 2^64-1")
    } else if word.starts_with(['-', '−']) {
        NEGATIVE
    } else if has(&[".."]) {
        message!("is a range; expected one whole number")
    } else if has(&["e+", "E+"]) || has(&["."]) && has(&["e", "E"]) && !has(&["e-", "E-"]) {
        message!("may have been rounded by a spreadsheet; write it in full, or in the form 1e18")
    } else if has(&[".", "/", "e-", "E-", "^-"]) {
        message!("is a fraction; expected a whole number")
    } else if word.starts_with('+') || word.ends_with('+') {
        message!("has a stray `+`; a `+` between games stands alone, as in `5 + 7`")
    } else if has(&["+", "-"]) && !has(&["e", "E", "^"]) {
        message!("is arithmetic, which only a power may have (1e9+7); to add games, write `5 + 7`")
    } else {
        message!("is a malformed number; expected one such as 42, 1_000_000, 1e18 or 2^64-1")
    }
}
