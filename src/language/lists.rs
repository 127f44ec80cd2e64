//! The lists that a `for` can go through.

use std::iter::successors;
use std::sync::LazyLock;

use super::Int;
use super::arithmetic::steps;
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::{SIEVED, is_prime};
use crate::schedule::Payer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum List {
    Divisors,
    Primes,
    Fibonacci,
    Powers,
    Digits,
}

/// Those below [`SIEVED`], if that is all of them up to `last`.
pub(crate) fn sieved_primes(last: i64) -> Option<&'static [i64]> {
    static PRIMES: LazyLock<Vec<i64>> =
        LazyLock::new(|| (0..SIEVED).filter(|&n| is_prime(n)).map(u64::cast_signed).collect());
    (last < SIEVED.cast_signed()).then(|| &PRIMES[..PRIMES.partition_point(|&own| own <= last)])
}

impl List {
    /// Its items for `number`. Only powers and digits have a `base`.
    pub(crate) fn items(
        self,
        number: Int,
        base: Int,
        payer: &mut dyn Payer,
    ) -> Result<Box<dyn Iterator<Item = Int>>> {
        let last = number.clone();
        let is_within = move |item: &Int| *item <= last;
        Ok(match self {
            Self::Divisors if number.is_negative() => Box::new(std::iter::empty()),
            Self::Divisors => {
                let too_large =
                    || Error::too_large(message!("`divisors` takes numbers below 2^64"));
                let number = number.to_u64().ok_or_else(too_large)?;
                Box::new(divisors(number, payer)?.into_iter().map(Int::from))
            }
            Self::Primes => {
                let sieved = sieved_primes(SIEVED.cast_signed() - 1).unwrap_or_default();
                let later = (SIEVED..u64::MAX).filter(|&n| is_prime(n)).map(Int::from);
                Box::new(sieved.iter().copied().map(Int::Small).chain(later).take_while(is_within))
            }
            Self::Fibonacci => {
                let pairs =
                    successors(Some((Int::ONE, Int::ONE)), |(a, b)| Some((b.clone(), a + b)));
                Box::new(pairs.map(|(_, item)| item).take_while(is_within))
            }
            Self::Powers if base < Int::ONE => {
                return Err(Error::input(message!("the base of the powers must be at least 1")));
            }
            Self::Powers => {
                let next = move |power: &Int| (base != Int::ONE).then(|| power * &base);
                Box::new(successors(Some(Int::ONE), next).take_while(is_within))
            }
            Self::Digits if number.is_negative() || base <= Int::ONE => {
                return Err(Error::input(message!(
                    "digits need a number from 0 up, and a base from 2 up"
                )));
            }
            Self::Digits => Box::new(digits(number, &base, payer)?.into_iter().rev()),
        })
    }
}

/// From the lowest.
fn digits(mut number: Int, base: &Int, payer: &mut dyn Payer) -> Result<Vec<Int>> {
    let mut digits = Vec::new();
    while digits.is_empty() || !number.is_zero() {
        payer.pay(steps(number.bits(), true) / 4)?;
        let higher = number.div_floor(base);
        digits.push(&number - &(&higher * base));
        number = higher;
    }
    Ok(digits)
}

/// In order; 0 has none.
fn divisors(mut rest: u64, payer: &mut dyn Payer) -> Result<Vec<u64>> {
    let mut all = Vec::from_iter((rest > 0).then_some(1));
    let mut factor = 2;
    while rest > 1 {
        let first = factor;
        factor = if is_prime(rest) { rest } else { factor };
        while !rest.is_multiple_of(factor) {
            factor += 1 + factor % 2;
            if factor % 8192 == 1 {
                payer.pay(4096 * 4)?;
            }
        }
        payer.pay(40 + if factor == rest { 0 } else { (factor - first) % 8192 * 2 })?;
        let known = all.len();
        while rest.is_multiple_of(factor) {
            rest /= factor;
            let end = all.len();
            all.extend_from_within(end - known..);
            all[end..].iter_mut().for_each(|divisor| *divisor *= factor);
        }
    }
    all.sort_unstable();
    payer.pay(8 * all.len() as u64).map(|()| all)
}
