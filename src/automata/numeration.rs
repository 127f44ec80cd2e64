//! The ways to write a number in digits.

use crate::message;
use crate::message::Message;
use crate::numbers::Natural;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Numeration {
    Base(u8),
    /// The places are worth 1, m + 1, and then m times the last and the one before it. A number is
    /// written greedily, so the digit below an m is 0.
    Metallic(u8),
}

impl Numeration {
    pub(crate) const BINARY: Self = Self::Base(2);
    /// Sums of Fibonacci numbers, no two of them neighbours.
    pub(crate) const ZECKENDORF: Self = Self::Metallic(1);

    /// How many digits it has.
    #[inline]
    pub(crate) fn radix(self) -> usize {
        match self {
            Self::Base(base) => base.into(),
            Self::Metallic(most) => usize::from(most) + 1,
        }
    }

    /// A place is worth the first times the one below it, and the second times the one below that.
    /// Below the lowest there is one more that is worth 1.
    pub(crate) fn recurrence(self) -> [u64; 2] {
        match self {
            Self::Base(base) => [base.into(), 0],
            Self::Metallic(most) => [most.into(), 1],
        }
    }

    /// What each place is worth, from the lowest.
    pub(crate) fn places(self) -> impl Iterator<Item = Natural> {
        let [last, earlier] = self.recurrence();
        let first = Some((Natural::ONE, Natural::ONE));
        std::iter::successors(first, move |(below, own)| {
            Some((own.clone(), own * last + below * earlier))
        })
        .map(|(_, own)| own)
    }

    /// From the lowest, with no zero at the high end.
    pub(crate) fn digits(self, number: &Natural) -> Vec<u8> {
        match self {
            Self::BINARY => (0..number.bit_len()).map(|place| number.bit(place).into()).collect(),
            Self::Base(base) => {
                let (mut digits, mut rest) = (Vec::new(), number.clone());
                while !rest.is_zero() {
                    digits.push(rest.modulo(base.into()) as u8);
                    rest = rest / u64::from(base);
                }
                digits
            }
            Self::Metallic(most) => greedy_digits(number, most.into()),
        }
    }

    pub(crate) fn number(self, digits: &[u8]) -> Natural {
        if self == Self::BINARY {
            let byte = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
            return Natural::from_le_bytes(&digits.chunks(8).map(byte).collect::<Vec<_>>());
        }
        digits.iter().zip(self.places()).map(|(&digit, place)| place * u64::from(digit)).sum()
    }

    /// Roughly what it costs to turn a number of so many `bits` into digits, or back.
    pub(crate) fn steps(self, bits: usize) -> u64 {
        let bits = bits as u64;
        if self == Self::BINARY { bits } else { bits * (20 + bits / 16) }
    }

    pub(crate) fn name(self) -> Message {
        match self {
            Self::Base(base) => message!("base {base}", base),
            Self::ZECKENDORF => message!("Zeckendorf's numeration"),
            Self::Metallic(_) => {
                message!(
                    "the places {places}, …",
                    places = itertools::join(self.places().take(5), ", ")
                )
            }
        }
    }
}

fn greedy_digits(number: &Natural, most: u64) -> Vec<u8> {
    let (mut below, mut place, mut length) = (Natural::ONE, Natural::ONE, 0);
    while place <= *number {
        (below, place, length) = (place.clone(), place * most + below, length + 1);
    }
    let (mut digits, mut rest) = (vec![0; length], number.clone());
    for digit in digits.iter_mut().rev() {
        (below, place) = (place - &below * most, below);
        while rest >= place {
            (rest, *digit) = (rest - &place, *digit + 1);
        }
    }
    digits
}
