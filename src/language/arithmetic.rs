//! The operators and functions, as Python has them on whole numbers.

use dashu_int::IBig;
use dashu_int::ops::{Gcd, SquareRoot};

use super::Int;
use super::integer::div_floor;
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::{SAFE_BITS, is_prime};
use crate::schedule::Payer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Less,
    AtMost,
    Equal,
    Unequal,
    Min,
    Max,
    Gcd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Abs,
    Isqrt,
    BitLength,
    Popcount,
    TrailingZeros,
    IsSquare,
    IsPrime,
}

impl Operator {
    /// `None` if it is an error, or may not fit.
    #[inline(always)]
    pub(crate) fn on_words(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide => div_floor(a, b)?,
            Self::Modulo => a.wrapping_sub(b.wrapping_mul(div_floor(a, b)?)),
            Self::Power => a.checked_pow(b.try_into().ok()?)?,
            Self::ShiftLeft => a.checked_mul(2i64.checked_pow(b.try_into().ok()?)?)?,
            Self::ShiftRight => a >> u64::try_from(b).ok()?.min(63),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gcd if a == 0 && b == 0 => 0,
            Self::Gcd => a.unsigned_abs().gcd(b.unsigned_abs()).try_into().ok()?,
        })
    }

    #[inline]
    pub(crate) fn apply(self, a: &Int, b: &Int, payer: &mut dyn Payer) -> Result<Int> {
        match a.small().zip(b.small()).and_then(|(a, b)| self.on_words(a, b)) {
            Some(small) => Ok(Int::Small(small)),
            None => self.on_any(a, b, payer),
        }
    }

    #[cold]
    fn on_any(self, a: &Int, b: &Int, payer: &mut dyn Payer) -> Result<Int> {
        let amount = b.to_u64().unwrap_or(u64::MAX);
        let least_bits = match self {
            Self::Divide | Self::Modulo if b.is_zero() => {
                return Err(Error::input(message!("this divides by zero")));
            }
            Self::Power if b.is_negative() => {
                return Err(Error::input(message!(
                    "this exponent is negative, which gives a fraction"
                )));
            }
            Self::ShiftLeft | Self::ShiftRight if b.is_negative() => {
                return Err(Error::input(message!("this shifts by a negative amount")));
            }
            Self::Power if a.bits() <= 1 => {
                let is_odd = !Self::And.apply(b, &Int::ONE, payer)?.is_zero();
                return Ok(if is_odd { a.clone() } else { a * a });
            }
            Self::ShiftLeft if a.is_zero() => return Ok(Int::ZERO),
            Self::Power => amount.saturating_mul(a.bits() - 1),
            Self::ShiftLeft => amount.saturating_add(a.bits()),
            _ => 0,
        };
        refuse_past(least_bits)?;
        let is_linear =
            !matches!(self, Self::Multiply | Self::Divide | Self::Modulo | Self::Power | Self::Gcd);
        payer.pay(steps(least_bits.max(a.bits()).max(b.bits()), is_linear))?;
        let result: Int = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a.div_floor(b),
            Self::Modulo => a - &(b * &a.div_floor(b)),
            Self::Power => a.big().pow(amount as usize).into(),
            Self::ShiftLeft => (a.big() << amount as usize).into(),
            Self::ShiftRight if amount >= a.bits() => -&Int::from(a.is_negative()),
            Self::ShiftRight => a.div_floor(&(IBig::ONE << amount as usize).into()),
            Self::And => (a.big() & b.big()).into(),
            Self::Or => (a.big() | b.big()).into(),
            Self::Xor => (a.big() ^ b.big()).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Min => a.min(b).clone(),
            Self::Max => a.max(b).clone(),
            Self::Gcd => a.magnitude().gcd(b.magnitude()).into(),
        };
        refuse_past(result.bits()).map(|()| result)
    }
}

impl Function {
    /// `None` if it is an error, or does not fit.
    #[inline(always)]
    pub(crate) fn on_word(self, a: i64) -> Option<i64> {
        Some(match self {
            Self::Abs => a.checked_abs()?,
            Self::Isqrt => a.checked_isqrt()?,
            Self::BitLength => (64 - a.unsigned_abs().leading_zeros()).into(),
            Self::Popcount => a.unsigned_abs().count_ones().into(),
            Self::TrailingZeros => (a.trailing_zeros() % 64).into(),
            Self::IsSquare => a.checked_isqrt().is_some_and(|root| root * root == a).into(),
            Self::IsPrime => (a > 1 && is_prime(a.unsigned_abs())).into(),
        })
    }

    #[inline]
    pub(crate) fn apply(self, a: &Int, payer: &mut dyn Payer) -> Result<Int> {
        if self == Self::IsPrime && a.bits() > 20 {
            payer.pay(a.bits() * 8)?;
        }
        if let Some(small) = a.small().and_then(|a| self.on_word(a)) {
            return Ok(Int::Small(small));
        }
        payer.pay(steps(a.bits(), !matches!(self, Self::Isqrt | Self::IsSquare)))?;
        let size = a.magnitude();
        Ok(match self {
            Self::Abs => size.into(),
            Self::Isqrt if a.is_negative() => {
                return Err(Error::input(message!("this is the root of a negative number")));
            }
            Self::Isqrt => size.sqrt().into(),
            Self::BitLength => a.bits().into(),
            Self::Popcount => (size.count_ones() as u64).into(),
            Self::TrailingZeros => (size.trailing_zeros().unwrap_or(0) as u64).into(),
            Self::IsSquare | Self::IsPrime if a.is_negative() => Int::ZERO,
            Self::IsSquare => (size.sqrt().sqr() == size).into(),
            Self::IsPrime => {
                let too_large =
                    || Error::too_large(message!("`is_prime` takes numbers below 2^64"));
                is_prime(a.to_u64().ok_or_else(too_large)?).into()
            }
        })
    }
}

/// What an operation on numbers of so many bits costs.
pub(crate) fn steps(bits: u64, is_linear: bool) -> u64 {
    let words = bits / 64;
    60 + if is_linear { 4 * words } else { 8 * words * words.isqrt() }
}

fn refuse_past(bits: u64) -> Result<()> {
    match bits > SAFE_BITS as u64 {
        true => Err(Error::too_large(message!("this number would have over 100,000 digits"))),
        false => Ok(()),
    }
}
