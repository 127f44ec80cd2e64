//! Take a power of a prime, 1 included. Those include 1 to 5 and no multiple of 6, so the value
//! is the heap modulo 6.

use std::sync::Arc;

use super::Definition;
use super::game::taken;
use crate::engines::{Evaluator, Grundy, Parts, Period, heap_parts};
use crate::numbers::{Meter, Natural, Result, abridged};
use crate::rules::{Moves, Rules, least_factor};

pub(super) struct PrimePowers;

fn is_prime_power(mut amount: u64) -> bool {
    let prime = least_factor(amount);
    while amount > 1 && amount.is_multiple_of(prime) {
        amount /= prime;
    }
    amount == 1
}

/// What an amount must be modulo 6 to leave value `target`.
fn residue(heap: &Natural, target: &Natural) -> Option<u64> {
    target.to_u64().filter(|&target| target < 6).map(|target| (heap.modulo(6) + 6 - target) % 6)
}

/// For residues 2, 3 and 4, which only powers of 2 or of 3 have: the base and its exponents.
fn small_powers(heap: &Natural, residue: u64) -> (Natural, impl Iterator<Item = usize> + use<>) {
    let (base, first, step) = if residue == 3 { (3, 1, 1) } else { (2, residue as usize / 2, 2) };
    let last = if heap.is_zero() { 0 } else { heap.ilog(&base.into()) };
    (base.into(), (first..=last).step_by(step))
}

/// How many prime powers up to `most` are 1, and how many 5, modulo 6. The sieve of Legendre,
/// kept only at the quotients of `most`, takes O(most^(3/4)).
fn count_units(most: u64, meter: &mut Meter) -> Result<[u64; 2]> {
    let root = most.isqrt();
    meter.foresee(root.saturating_mul(root.isqrt()).saturating_add(root))?;
    meter.afford(32 * root)?;
    // `small[v]` counts the survivors above 1 up to v, and `large[d]` those up to most / d.
    let units = |v: u64| [v.saturating_sub(1) / 6, (v + 1) / 6];
    let mut small: Vec<_> = (0..=root).map(units).collect();
    let mut large: Vec<_> = (0..=root.max(1)).map(|d| units(most / d.max(1))).collect();
    let mut powers = [u64::from(most > 0), 0];
    for prime in 5..=root {
        let below = small[prime as usize - 1];
        if small[prime as usize] == below {
            continue;
        }
        let class = usize::from(prime % 6 == 5);
        let strike = |counts: &mut [u64; 2], cofactors: [u64; 2]| {
            (0..2).for_each(|c| counts[c ^ class] -= cofactors[c] - below[c])
        };
        let divisors = root.min(most / (prime * prime));
        meter.spend(4 * divisors)?;
        for d in 1..=divisors {
            let cofactors = if d * prime <= root {
                large[(d * prime) as usize]
            } else {
                small[(most / (d * prime)) as usize]
            };
            strike(&mut large[d as usize], cofactors);
        }
        for v in (prime * prime..=root).rev() {
            let cofactors = small[(v / prime) as usize];
            strike(&mut small[v as usize], cofactors);
        }
        (2..=most.ilog(prime)).for_each(|exponent| powers[class * (exponent as usize % 2)] += 1);
    }
    Ok([0, 1].map(|class| large[1][class] + powers[class]))
}

impl Rules for PrimePowers {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        (1..=position[0])
            .filter(|&take| is_prime_power(take))
            .try_for_each(|take| moves.leave_heap(position[0] - take))
    }
}

impl Definition for PrimePowers {
    fn evaluator(self: Arc<Self>) -> Box<dyn Evaluator> {
        Box::new(Self)
    }

    fn misere_like_nim(&self) -> bool {
        true
    }

    fn allows(&self, from: &[Natural], to: &Parts) -> Option<bool> {
        // Trial division is quick up to here.
        taken(from, to).map_or(Some(false), |take| {
            (take.bit_len() <= 56).then(|| is_prime_power(take.saturated()))
        })
    }
}

impl Evaluator for PrimePowers {
    fn value(&mut self, heap: &[Natural], _: &mut Meter) -> Result<Grundy> {
        Ok(heap[0].modulo(6).into())
    }

    fn count(&mut self, heap: &[Natural], target: &Natural, meter: &mut Meter) -> Result<Natural> {
        Ok(Natural::from(match residue(&heap[0], target) {
            Some(residue @ (1 | 5)) => {
                let counts = count_units(heap[0].saturated(), meter);
                counts.map_err(|error| {
                    error.while_doing(|| "counting the primes up to the heap".into())
                })?[residue as usize / 5]
            }
            Some(residue @ 2..) => small_powers(&heap[0], residue).1.count() as u64,
            _ => 0,
        }))
    }

    fn list(
        &mut self,
        heap: &[Natural],
        target: &Natural,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Parts>> {
        let amounts: Box<dyn Iterator<Item = Natural>> = match residue(&heap[0], target) {
            Some(residue @ (1 | 5)) => Box::new(
                (residue..=heap[0].saturated())
                    .step_by(6)
                    .filter(|&take| is_prime_power(take))
                    .map(Natural::from),
            ),
            Some(residue @ 2..) => {
                let (base, exponents) = small_powers(&heap[0], residue);
                Box::new(exponents.map(move |exponent| base.pow(exponent)))
            }
            _ => return Ok(Vec::new()),
        };
        let left = |(take, listed): (Natural, u64)| {
            meter.spend(1000).and_then(|()| meter.afford_moves(listed, &heap[0]))?;
            Ok(heap_parts(&heap[0] - take))
        };
        amounts.take(most).zip(1..).map(left).collect()
    }

    fn period(&self) -> Option<Period> {
        Some(Period::derived(0, 6, 0))
    }

    fn remark(&mut self, heap: &[Natural]) -> Option<String> {
        Some(format!(
            "1 to 5 may be taken and no multiple of 6, so the value is {} mod 6",
            abridged(&heap[0])
        ))
    }
}
