//! Laws of the form f(d), where d is a simple number derived from the position.

use std::sync::Arc;

use super::Law;
use super::periodic::{Periodic, holding_from, listing};
use super::sample::Sample;
use crate::message;
use crate::message::Message;
use crate::numbers::{Factor, Natural, divide_out, least_factor};

/// How many of the first heaps may be exceptions.
const EXCEPTIONS: [usize; 4] = [0, 1, 3, 8];
/// Factors are sought up to this, which settles every number up to its square.
const MAX_FACTOR: u64 = 30_000_000;

#[derive(Clone, Copy)]
struct Derivation {
    name: fn() -> Message,
    of: fn(&[Natural]) -> Option<Natural>,
    /// If it is how often a prime divides the heap: that prime.
    prime: Option<u64>,
}

const fn derivation(name: fn() -> Message, of: fn(&[Natural]) -> Option<Natural>) -> Derivation {
    Derivation { name, of, prime: None }
}

const fn multiplicity<const PRIME: u64>(name: fn() -> Message) -> Derivation {
    Derivation {
        name,
        of: |n| Some(divide_out(&mut n[0].clone(), PRIME).into()),
        prime: Some(PRIME),
    }
}

const OF_ONE: &[Derivation] = &[
    multiplicity::<2>(|| message!("the number of trailing zero bits of n")),
    multiplicity::<3>(|| message!("the number of times that 3 divides n")),
    derivation(
        || message!("the number of 1 bits of n"),
        |n| Some((n[0].count_ones() as u64).into()),
    ),
    derivation(|| message!("the number of bits of n"), |n| Some((n[0].bit_len() as u64).into())),
    derivation(
        || message!("n less its top bit"),
        |n| Some(&n[0] - (Natural::ONE << n[0].bit_len() >> 1)),
    ),
    derivation(
        || message!("the number of prime factors of n, with repeats"),
        |n| Some(exponents(&n[0])?.iter().sum::<u64>().into()),
    ),
    derivation(
        || message!("the number of distinct prime factors of n"),
        |n| Some((exponents(&n[0])?.len() as u64).into()),
    ),
    derivation(|| Message::foreign("floor(sqrt(n))"), |n| Some(n[0].isqrt())),
    derivation(|| Message::foreign("n - floor(sqrt(n))^2"), |n| Some(&n[0] - n[0].isqrt().pow(2))),
    derivation(|| message!("the largest t with t(t + 1)/2 <= n"), |n| Some(triangular_root(&n[0]))),
    derivation(
        || message!("n less the largest triangular number up to n"),
        |n| Some(&n[0] - triangular_root(&n[0]) * (triangular_root(&n[0]) + 1) / 2),
    ),
];

const OF_TWO: &[Derivation] = &[
    derivation(|| Message::foreign("|a - b|"), |n| Some((&n[0]).max(&n[1]) - (&n[0]).min(&n[1]))),
    derivation(|| Message::foreign("a + b"), |n| Some(&n[0] + &n[1])),
    derivation(|| Message::foreign("a xor b"), |n| Some(&n[0] ^ &n[1])),
    derivation(|| Message::foreign("min(a, b)"), |n| n.iter().min().cloned()),
    derivation(|| Message::foreign("max(a, b)"), |n| n.iter().max().cloned()),
];

/// Of each prime factor.
fn exponents(number: &Natural) -> Option<Vec<u64>> {
    let (mut rest, mut exponents, mut from) = (number.clone(), Vec::new(), 2);
    loop {
        match least_factor(&rest, from..MAX_FACTOR / (1 + number.bit_len() as u64 / 128)) {
            Factor::Proper(prime) => {
                exponents.push(divide_out(&mut rest, prime));
                from = prime + 1;
            }
            Factor::None => {
                exponents.extend((rest.bit_len() > 1).then_some(1));
                return Some(exponents);
            }
            Factor::Unknown => return None,
        }
    }
}

fn triangular_root(number: &Natural) -> Natural {
    ((number * 8 + 1).isqrt() - 1) / 2
}

struct Derived {
    derivation: Derivation,
    exceptions: Vec<u64>,
    /// f as far as it was seen, and its own law if it shows one.
    seen: Vec<u64>,
    pattern: Option<Periodic>,
    is_grid: bool,
}

impl Derived {
    fn fit(sample: &Sample, derivation: Derivation, exceptions: usize) -> Option<Self> {
        let mut seen: Vec<Option<u64>> = Vec::new();
        for point in sample.points(exceptions..sample.fit()) {
            let index = (derivation.of)(&sample.numbers(point))?.index();
            seen.resize(seen.len().max(index + 1), None);
            if *seen[index].get_or_insert(sample.get(point)) != sample.get(point) {
                return None;
            }
        }
        // The least values of d may belong to exceptions only; any entry serves for them.
        let unused = seen.iter().take_while(|entry| entry.is_none()).count();
        let seen: Vec<u64> = std::iter::repeat_n(0, unused)
            .chain(seen[unused..].iter().map_while(|&entry| entry))
            .collect();
        let exceptions =
            if sample.is_grid { Vec::new() } else { sample.entries[..exceptions].to_vec() };
        Some(Self {
            derivation,
            exceptions,
            pattern: Periodic::fit(&seen),
            seen,
            is_grid: sample.is_grid,
        })
    }
}

impl Law for Derived {
    fn at(&self, position: &[Natural]) -> Option<Natural> {
        let entry = |list: &[u64], index: &Natural| Some(Natural::from(*list.get(index.index())?));
        entry(&self.exceptions, &position[0]).or_else(|| {
            let derived = (self.derivation.of)(position)?;
            self.pattern
                .as_ref()
                .map_or_else(|| entry(&self.seen, &derived), |pattern| Some(pattern.get(&derived)))
        })
    }

    fn census(&self, from: u64, to: u64) -> Option<Vec<(Natural, u64)>> {
        let base = self.derivation.prime?;
        let (pattern, first) =
            (self.pattern.as_ref()?, from.max(self.exceptions.len().max(1) as u64));
        let multiples = |times: u32| {
            base.checked_pow(times)
                .map_or(0, |power| (to / power).saturating_sub((first - 1) / power))
        };
        let later = (0..64).map(|times| {
            Some((pattern.get(&u64::from(times).into()), multiples(times) - multiples(times + 1)))
        });
        (from..first.min(to + 1))
            .map(|heap| Some((self.at(&[heap.into()])?, 1)))
            .chain(later)
            .collect()
    }

    fn describe(&self, name: &str) -> Vec<Message> {
        let position = if self.is_grid { "a, b" } else { "n" };
        let equation =
            holding_from(format!("{name}({position}) = f(d)"), "n", self.exceptions.len());
        let derived = (self.derivation.name)();
        let mut lines = vec![message!("{equation}, where d is {derived}"; equation, derived)];
        match &self.pattern {
            Some(pattern) => lines.extend(pattern.formula("f", "d")),
            None => lines.extend(
                listing("f", &self.seen)
                    .map(|seen| message!("{seen}; beyond that, f was not seen"; seen)),
            ),
        }
        lines.extend(listing(name, &self.exceptions));
        lines
    }

    fn size(&self) -> usize {
        // A bare list answers less than any law that goes on for ever.
        2 + self.exceptions.len() + self.pattern.as_ref().map_or(1000 + self.seen.len(), Law::size)
    }
}

pub(super) fn laws(sample: &Sample) -> Vec<Arc<dyn Law>> {
    let (derivations, exceptions) =
        if sample.is_grid { (OF_TWO, &EXCEPTIONS[..1]) } else { (OF_ONE, &EXCEPTIONS[..]) };
    let confirmed = |&derivation: &Derivation| {
        let mut fits = exceptions
            .iter()
            .filter_map(|&exceptions| Derived::fit(sample, derivation, exceptions));
        fits.find(|law| {
            (law.pattern.is_some() || 8 * law.seen.len() < sample.entries.len())
                && sample.confirms(law)
        })
    };
    derivations.iter().filter_map(confirmed).map(|law| Arc::new(law) as _).collect()
}
