//! Subtraction sets: the amounts that a move may take.

use std::fmt;
use std::iter::successors;

use itertools::Itertools;

use super::{Moves, Rules};
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::{Natural, is_prime};
use crate::sorting::sort_by;
use crate::text::abridged;

/// The amounts from `least` to `most`, or without end.
#[derive(Clone)]
pub(crate) struct Span {
    pub(crate) least: Natural,
    pub(crate) most: Option<Natural>,
}

#[derive(Clone)]
pub(crate) enum Amounts {
    /// In order, with gaps between them.
    Spans(Vec<Span>),
    Squares,
    Fibonacci,
    Primes,
}

impl Amounts {
    /// The amounts that fit a machine word, in order, as ranges with both ends included.
    pub(crate) fn ranges(&self) -> Box<dyn Iterator<Item = (u64, u64)> + Send> {
        let lone = |amount| (amount, amount);
        match self {
            Self::Spans(spans) => {
                let end = |span: &Span| span.most.as_ref().map_or(u64::MAX, Natural::saturated);
                let ranges = spans.iter().map_while(|span| Some((span.least.to_u64()?, end(span))));
                Box::new(ranges.collect_vec().into_iter())
            }
            Self::Squares => Box::new((1..1 << 32).map(|root| root * root).map(lone)),
            Self::Fibonacci => {
                let pairs = successors(Some((1u64, 1u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
                Box::new(pairs.map(|(_, amount)| amount).map(lone))
            }
            Self::Primes => Box::new((2..).filter(|&n| is_prime(n)).map(lone)),
        }
    }

    /// Its game in the language of formulas.
    pub(crate) fn formula(&self) -> String {
        let line = |Span { least, most }: &Span| match most {
            Some(most) if most == least => format!("n -> n - {least}"),
            Some(most) => format!("n -> n - i for i in {least}..{most}"),
            None => format!("n -> n - i for i in {least}..n"),
        };
        match self {
            Self::Spans(spans) => spans.iter().map(line).join("; "),
            Self::Squares => "n -> n - i * i for i in 1..isqrt(n)".to_owned(),
            Self::Fibonacci => "n -> n - i for i in fibonacci(n)".to_owned(),
            Self::Primes => "n -> n - i for i in primes(n)".to_owned(),
        }
    }

    /// The amounts up to a `heap` of any size, in order. No list could reach the end of the
    /// squares or the primes of a machine word.
    pub(crate) fn up_to<'a>(&'a self, heap: &'a Natural) -> impl Iterator<Item = Natural> + 'a {
        let amounts: Box<dyn Iterator<Item = Natural>> = match self {
            Self::Spans(spans) => Box::new(spans.iter().flat_map(move |Span { least, most }| {
                least.clone().up_to(most.as_ref().unwrap_or(heap).clone())
            })),
            Self::Fibonacci => {
                let first = Some((Natural::ONE, Natural::ONE));
                Box::new(successors(first, |(a, b)| Some((b.clone(), a + b))).map(|(_, b)| b))
            }
            Self::Squares | Self::Primes => Box::new(self.ranges().map(|(lone, _)| lone.into())),
        };
        amounts.take_while(move |amount| amount <= heap)
    }
}

impl Rules for Amounts {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        let heap = position[0];
        let ranges = self.ranges().take_while(|&(least, _)| least <= heap);
        ranges
            .flat_map(|(least, most)| least..=most.min(heap))
            .try_for_each(|take| moves.leave_heap(heap - take))
    }
}

/// Reads items such as `1,3..14,20..`, and joins those that touch.
pub(crate) fn parse_spans(text: &str) -> Result<Vec<Span>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for item in text.split(',') {
        spans.push(parse_span(item).map_err(|error| error.within(start..start + item.len()))?);
        start += item.len() + 1;
    }
    Ok(joined(spans))
}

/// `spans` in order, with those that touch made one.
pub(crate) fn joined(mut spans: Vec<Span>) -> Vec<Span> {
    sort_by(&mut spans, |a, b| a.least.cmp(&b.least));
    let joined = spans.into_iter().coalesce(|a, b| match &a.most {
        Some(most) if most + 1 < b.least => Err((a, b)),
        _ => Ok(Span { least: a.least, most: a.most.zip(b.most).map(|(a, b)| a.max(b)) }),
    });
    joined.collect()
}

fn parse_span(item: &str) -> Result<Span> {
    let (least, most) = item.split_once("..").unwrap_or((item, item));
    let is_dashed = |(a, b): (&str, &str)| a.parse::<u64>().is_ok() && b.parse::<u64>().is_ok();
    if least.is_empty() || item.split_once('-').is_some_and(is_dashed) {
        return Err(Error::input(message!(
            "expected an amount or a range, with no space, as in `take:1,3..5,9..`"
        )));
    }
    let least: Natural = least.parse()?;
    let most = (!most.is_empty())
        .then(|| most.parse::<Natural>())
        .transpose()
        .map_err(|error| error.within(item.len() - most.len()..item.len()))?;
    if least.is_zero() {
        Err(Error::input(message!("taking 0 is no move; an amount must be at least 1")))
    } else if most.as_ref().is_some_and(|most| *most < least) {
        Err(Error::input(message!(
            "the range `{item}` is empty; expected the smaller end first",
            item = abridged(item)
        )))
    } else {
        Ok(Span { least, most })
    }
}

impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let item = |Span { least, most }: &Span| match most {
            Some(most) if most == least => least.to_string(),
            Some(most) => format!("{least}..{most}"),
            None => format!("{least}.."),
        };
        match self {
            Self::Spans(spans) => f.write_str(&spans.iter().map(item).join(",")),
            Self::Squares => f.write_str("squares"),
            Self::Fibonacci => f.write_str("fibonacci"),
            Self::Primes => f.write_str("primes"),
        }
    }
}
