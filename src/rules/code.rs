//! Take-and-break codes such as `0.77`, `4!.0` and `4.[3]`.

use std::fmt;
use std::str::FromStr;

use super::{Moves, Rules};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::text::abridged;

/// What taking some amount may leave.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Digit {
    bits: u8,
    /// The heaps left must differ from each other.
    pub(crate) unequal: bool,
}

impl Digit {
    pub(crate) fn leaves(self, heaps: u32) -> bool {
        self.bits >> heaps & 1 == 1
    }

    pub(crate) fn most_heaps(self) -> u32 {
        self.bits.checked_ilog2().unwrap_or(0)
    }

    /// Whether it only takes stones, as in a subtraction game.
    pub(crate) fn only_takes(self) -> bool {
        self.bits == 3
    }

    pub(crate) fn is_zero(self) -> bool {
        self.bits == 0
    }
}

/// A code in its shortest form. Digit `k` is for taking `k` stones.
#[derive(Clone, PartialEq)]
pub(crate) struct Code {
    /// The digits before any that repeat, starting with the one before the point.
    pub(crate) digits: Vec<Digit>,
    pub(crate) repeating: Vec<Digit>,
}

impl Code {
    /// Lasker's Nim, `4.[3]`.
    pub(crate) fn lasker() -> Self {
        let digit = |bits| vec![Digit { bits, unequal: false }];
        Self { digits: digit(4), repeating: digit(3) }
    }

    /// That of a subtraction set, unless its `largest` amount would make it very long.
    pub(crate) fn taking(amounts: impl Iterator<Item = u64>, largest: &Natural) -> Option<Self> {
        let mut digits =
            vec![Digit::default(); 1 + Some(largest.index()).filter(|&largest| largest < 1 << 16)?];
        amounts.for_each(|amount| digits[amount as usize].bits = 3);
        Some(Self { digits, repeating: Vec::new() })
    }

    /// Each amount up to `heap` that may be taken, with its digit.
    pub(crate) fn takes(&self, heap: u64) -> impl Iterator<Item = (u64, Digit)> {
        let digits = self.digits.iter().chain(self.repeating.iter().cycle());
        (0..=heap).zip(digits.copied()).filter(|(_, digit)| !digit.is_zero())
    }

    pub(crate) fn all_digits(&self) -> impl Iterator<Item = Digit> {
        self.digits.iter().chain(&self.repeating).copied()
    }

    pub(crate) fn most_heaps(&self) -> u32 {
        self.all_digits().map(Digit::most_heaps).max().unwrap_or(0)
    }

    pub(crate) fn is_subtraction(&self) -> bool {
        self.all_digits().all(|digit| digit.is_zero() || digit.only_takes())
    }

    fn shortest(mut self) -> Self {
        let Self { digits, repeating } = &mut self;
        let length = repeating.len();
        let repeats =
            |&step: &usize| length % step == 0 && repeating[step..] == repeating[..length - step];
        repeating.truncate((1..length).find(repeats).unwrap_or(length));
        if repeating.iter().all(|digit| digit.is_zero()) {
            *repeating = vec![Digit::default()];
        }
        let same = digits[1..].iter().rev().zip(repeating.iter().rev().cycle());
        let absorbed = same.take_while(|(a, b)| a == b).count();
        digits.truncate(digits.len() - absorbed);
        let turn = absorbed % repeating.len();
        repeating.rotate_right(turn);
        if repeating == &[Digit::default()] {
            repeating.clear();
        }
        self
    }

    /// Its game in the language of formulas. A move that leaves nothing leads to 0.
    pub(crate) fn formula(&self) -> String {
        let (mut lines, length) = (Vec::new(), self.repeating.len());
        for (take, digit) in self.all_digits().enumerate() {
            let rest = match take < self.digits.len() {
                true => format!("let r = n - {take}"),
                false => format!("for t in 0..n let r = n - {take} - {length} * t"),
            };
            let gap = u8::from(digit.unequal);
            let kinds = [
                format!("n -> 0 {rest} if r == 0"),
                format!("n -> r {rest} if r > 0"),
                format!("n -> split(i, r - i) {rest} for i in 1..(r - {gap}) // 2"),
                format!(
                    "n -> split(i, j, r - i - j) {rest} for i in 1..r for j in i + {gap}..(r - i - {gap}) // 2"
                ),
            ];
            lines.extend(
                (0..).zip(kinds).filter(|(heaps, _)| digit.leaves(*heaps)).map(|(_, line)| line),
            );
        }
        if lines.is_empty() { "n -> n if False".to_owned() } else { lines.join("; ") }
    }

    /// Whether one move turns `heap` into `parts`, which are sorted.
    pub(crate) fn allows(&self, heap: &Natural, parts: &[Vec<Natural>]) -> bool {
        let Some(take) = heap.checked_sub(&parts.iter().flatten().cloned().sum()) else {
            return false;
        };
        let digit = match take.checked_sub(&(self.digits.len() as u64).into()) {
            None => self.digits[take.index()],
            Some(_) if self.repeating.is_empty() => return false,
            Some(past) => self.repeating[past.modulo(self.repeating.len() as u64) as usize],
        };
        let are_apart = !digit.unequal || parts.windows(2).all(|pair| pair[0] != pair[1]);
        parts.len() <= 3
            && digit.leaves(parts.len() as u32)
            && are_apart
            && !parts.iter().flatten().any(Natural::is_zero)
    }

    /// If its repeating digits only take whole heaps: the last amount before them.
    fn last_partial_take(&self) -> Option<u64> {
        let leaves_none = self.repeating.iter().all(|digit| digit.most_heaps() == 0);
        (leaves_none && !self.repeating.is_empty()).then(|| self.digits.len() as u64 - 1)
    }

    /// The moves of a `heap` past 2^64. No list could reach the end of the cuts that are given.
    pub(crate) fn large_moves(&self, heap: &Natural) -> impl Iterator<Item = Vec<Vec<Natural>>> {
        let whole = self.allows(heap, &[]).then(Vec::new);
        let takes = self.takes(self.last_partial_take().unwrap_or(1 << 62));
        let partial = takes.flat_map(move |(take, digit)| {
            let sizes = move |heaps| (1..1u64 << 60).take_while(move |_| digit.leaves(heaps));
            let small_parts = digit.leaves(1).then(Vec::new).into_iter();
            let small_parts = small_parts.chain(sizes(2).map(|size| vec![size]));
            let small_parts = small_parts.chain(sizes(3).map(|size| vec![1, size + 1]));
            small_parts.map(move |small| {
                let large = heap - take - small.iter().sum::<u64>();
                small.into_iter().map(Natural::from).chain([large]).map(|part| vec![part]).collect()
            })
        });
        whole.into_iter().chain(partial)
    }
}

impl Rules for Code {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        let last = self.last_partial_take().map_or(position[0], |last| last.min(position[0]));
        for (take, digit) in self.takes(last) {
            let (rest, gap) = (position[0] - take, u64::from(digit.unequal));
            // The smaller heap of each way to cut `total` in two, from `least` up.
            let cuts = |least: u64, total: u64| least..=total.saturating_sub(gap) / 2;
            if digit.leaves(u32::from(rest > 0)) {
                moves.leave_heap(rest)?;
            }
            if digit.leaves(2) {
                cuts(1, rest).try_for_each(|a| moves.split(&[&[a], &[rest - a]]))?;
            }
            for a in (1..=rest / 3).take_while(|_| digit.leaves(3)) {
                cuts(a + gap, rest - a)
                    .try_for_each(|b| moves.split(&[&[a], &[b], &[rest - a - b]]))?;
            }
        }
        if last < position[0] && self.allows(&position[0].into(), &[]) {
            moves.leave_heap(0)?;
        }
        Ok(())
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let refuse = |at: usize, cause: Message| {
            let width = word[at..].chars().next().map_or(0, char::len_utf8);
            Error::input(message!("in the code `{code}`, {cause}", code = abridged(word); cause))
                .at(at..at + width)
        };
        let mut code = Self { digits: Vec::new(), repeating: Vec::new() };
        let (mut point, mut open, mut closed, mut last) = (false, None, false, ' ');
        for (at, c) in word.char_indices() {
            let list = if open.is_some() { &mut code.repeating } else { &mut code.digits };
            match (c, c.to_digit(16), list.last_mut()) {
                _ if closed => {
                    return Err(refuse(at, message!("nothing may follow the repeating digits")));
                }
                (_, Some(bits), before) if !point && (before.is_some() || bits & 3 != 0) => {
                    let cause = message!(
                        "the point must follow one of 0, 4, 8 and C, as taking nothing has \
                                 to break the heap (a heap itself is a whole number, never a fraction)"
                    );
                    return Err(refuse(at, cause));
                }
                (_, Some(bits), _) => list.push(Digit { bits: bits as u8, unequal: false }),
                ('!', _, Some(digit)) if last.is_ascii_hexdigit() => {
                    digit.unequal = digit.most_heaps() > 1
                }
                ('!', ..) => return Err(refuse(at, message!("a `!` must follow a digit"))),
                ('.', ..) if !point => {
                    point = true;
                    list.resize(1, Digit::default());
                }
                ('[', ..) if point && open.is_none() => open = Some(at),
                (']', _, Some(_)) if open.is_some() => closed = true,
                _ => {
                    return Err(refuse(
                        at,
                        message!(
                            "expected a digit from 0 to F, not `{found}`",
                            found = abridged(c)
                        ),
                    ));
                }
            }
            last = c;
        }
        match open {
            Some(at) if !closed => Err(refuse(at, message!("this `[` has no `]`"))),
            _ if last == '.' || !point => {
                Err(refuse(word.len(), message!("expected a point and a digit after it")))
            }
            _ => Ok(code.shortest()),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let one =
            |digit: &Digit| format!("{:X}{}", digit.bits, if digit.unequal { "!" } else { "" });
        let text = |digits: &[Digit]| digits.iter().map(one).collect::<String>();
        let (whole, fraction) = (one(&self.digits[0]), text(&self.digits[1..]));
        match self.repeating.is_empty() {
            true => write!(f, "{whole}.{fraction:0<1}"),
            false => write!(f, "{whole}.{fraction}[{}]", text(&self.repeating)),
        }
    }
}
