//! Gives each subtraction set and each code the quickest method that fits it, however it is written.

use std::sync::Arc;

use itertools::Itertools;

use super::Definition;
use super::interval::Interval;
use super::lasker::Lasker;
use super::powers::Powers;
use super::prime_powers::PrimePowers;
use crate::numbers::{Error, Natural, Result, abridged};
use crate::rules::{Amounts, Code, HeapRule, Span, parse_spans};

pub(super) fn take(set: &str) -> Result<Arc<dyn Definition>> {
    let amounts = match set {
        "squares" => Amounts::Squares,
        "fibonacci" => Amounts::Fibonacci,
        "primes" => Amounts::Primes,
        "prime-powers" => return Ok(Arc::new(PrimePowers)),
        _ if set.starts_with("powers-of-") => {
            let base = &set["powers-of-".len()..];
            return powers(base).map_err(|error| error.within(set.len() - base.len()..set.len()));
        }
        _ if set.starts_with(char::is_alphabetic) => {
            return Err(Error::input(format!(
                "there is no set `{}`; expected amounts such as `1,3..5,9..`, or one of squares, \
                 fibonacci, primes, prime-powers and powers-of-K",
                abridged(set)
            )));
        }
        _ => match <[Span; 1]>::try_from(parse_spans(set)?) {
            Ok([Span { least, most }]) => return Ok(Arc::new(Interval { least, most })),
            Err(spans) => Amounts::Spans(spans),
        },
    };
    Ok(Arc::new(HeapRule::Take(amounts)))
}

fn powers(base: &str) -> Result<Arc<dyn Definition>> {
    let base: Natural = base.parse()?;
    match base.saturated() {
        0 => Err(Error::input("the base of the powers must be at least 1")),
        1 => take("1"),
        _ => Ok(Arc::new(Powers(base))),
    }
}

pub(super) fn code(word: &str) -> Result<Arc<dyn Definition>> {
    let code: Code = word.parse()?;
    if code.to_string() == "4.[3]" {
        return Ok(Arc::new(Lasker(code)));
    } else if !code.is_subtraction() || code.repeating.len() > 1 || code.most_heaps() == 0 {
        return Ok(Arc::new(HeapRule::Code(code)));
    }
    let end = code.digits.len() as u64;
    take(
        &code
            .takes(end)
            .map(|(take, _)| if take == end { format!("{take}..") } else { take.to_string() })
            .join(","),
    )
}
