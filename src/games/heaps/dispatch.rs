//! Gives each subtraction set and each code the quickest method that fits it, however it is written.

use std::sync::Arc;

use super::interval::Interval;
use super::lasker::Lasker;
use super::powers::Powers;
use super::prime_powers::PrimePowers;
use super::subtraction::Subtraction;
use crate::error::{Error, Result};
use crate::games::Definition;
use crate::message;
use crate::numbers::Natural;
use crate::rules::{Amounts, Code, HeapRule, Span, joined, parse_spans};
use crate::text::abridged;

pub(crate) fn take(set: &str) -> Result<Arc<dyn Definition>> {
    let amounts = match set {
        "squares" => Amounts::Squares,
        "fibonacci" => Amounts::Fibonacci,
        "primes" => Amounts::Primes,
        "prime-powers" => return Ok(Arc::new(Subtraction(PrimePowers))),
        _ if set.starts_with("powers-of-") => {
            let base = &set["powers-of-".len()..];
            return powers(base).map_err(|error| error.within(set.len() - base.len()..set.len()));
        }
        _ if set.starts_with(char::is_alphabetic) => {
            return Err(Error::input(message!(
                "there is no set `{set}`; expected amounts such as `1,3..5,9..`, or one of squares, \
                 fibonacci, primes, prime-powers and powers-of-K",
                set = abridged(set)
            )));
        }
        _ => return parse_spans(set).map(of_spans),
    };
    Ok(Arc::new(HeapRule::Take(amounts)))
}

pub(super) fn of_spans(spans: Vec<Span>) -> Arc<dyn Definition> {
    match <[Span; 1]>::try_from(spans) {
        Ok([Span { least, most }]) => Arc::new(Subtraction(Interval { least, most })),
        Err(spans) => Arc::new(HeapRule::Take(Amounts::Spans(spans))),
    }
}

fn powers(base: &str) -> Result<Arc<dyn Definition>> {
    let base: Natural = base.parse()?;
    match base.saturated() {
        0 => Err(Error::input(message!("the base of the powers must be at least 1"))),
        1 => take("1"),
        _ => Ok(Arc::new(Subtraction(Powers(base)))),
    }
}

pub(crate) fn code(word: &str) -> Result<Arc<dyn Definition>> {
    let code: Code = word.parse()?;
    if code == Code::lasker() {
        return Ok(Arc::new(Lasker(code)));
    } else if !code.is_subtraction() || code.repeating.len() > 1 || code.most_heaps() == 0 {
        return Ok(Arc::new(HeapRule::Code(code)));
    }
    // The one repeating digit, if there is one, stands for all the amounts from its own up.
    let repeating = code.digits.len() as u64;
    let span =
        |take: u64| Span { least: take.into(), most: (take < repeating).then(|| take.into()) };
    Ok(of_spans(joined(code.takes(repeating).map(|(take, _)| span(take)).collect())))
}
