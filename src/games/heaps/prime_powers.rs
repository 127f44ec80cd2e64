//! Take a power of a prime, 1 included. Those include 1 to 5 and no multiple of 6, so the value
//! is the heap modulo 6.

use super::subtraction::Formula;
use crate::engines::Period;
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::numbers::{Factor, Natural, divide_out, least_factor};
use crate::schedule::Budget;
use crate::text::abridged;

#[derive(Clone)]
pub(super) struct PrimePowers;

fn is_prime_power(amount: u64) -> bool {
    let mut rest = Natural::from(amount);
    let Factor::Proper(prime) = least_factor(&rest, 2..u64::MAX) else { return true };
    divide_out(&mut rest, prime);
    rest == 1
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
fn count_units(most: u64, budget: &mut Budget) -> Result<[u64; 2]> {
    let root = most.isqrt();
    budget.check_steps(root.saturating_mul(root.isqrt()).saturating_add(root))?;
    budget.memory.check_for::<[u64; 2]>(2 * root)?;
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
        budget.spend(4 * divisors)?;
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

impl Formula for PrimePowers {
    fn amounts(&self, most: u64) -> impl Iterator<Item = u64> {
        (1..=most).filter(|&amount| is_prime_power(amount))
    }

    fn is_amount(&self, amount: &Natural) -> Option<bool> {
        // Trial division is quick up to here.
        (amount.bit_len() <= 56).then(|| is_prime_power(amount.saturated()))
    }

    fn value(&self, heap: &Natural) -> Natural {
        heap.modulo(6).into()
    }

    fn count(&self, heap: &Natural, target: &Natural, budget: &mut Budget) -> Result<Natural> {
        let counting =
            |error: Error| error.while_doing(|| message!("counting the primes up to the heap"));
        Ok(Natural::from(match residue(heap, target) {
            Some(residue @ (1 | 5)) => {
                count_units(heap.saturated(), budget).map_err(counting)?[residue as usize / 5]
            }
            Some(residue @ 2..) => small_powers(heap, residue).1.count() as u64,
            _ => 0,
        }))
    }

    fn options(&self, heap: &Natural, target: &Natural) -> impl Iterator<Item = Natural> {
        let amounts: Box<dyn Iterator<Item = Natural>> = match residue(heap, target) {
            Some(residue @ (1 | 5)) => {
                let candidates = (residue..=heap.saturated()).step_by(6);
                Box::new(candidates.filter(|&take| is_prime_power(take)).map(Natural::from))
            }
            Some(residue @ 2..) => {
                let (base, exponents) = small_powers(heap, residue);
                Box::new(exponents.map(move |exponent| base.pow(exponent)))
            }
            _ => Box::new(std::iter::empty()),
        };
        amounts.map(move |take| heap - take)
    }

    fn period(&self) -> Period {
        Period::derived(0, 6, 0)
    }

    fn remark(&self, heap: &Natural) -> Option<Message> {
        let heap = abridged(heap);
        Some(message!(
            "1 to 5 may be taken and no multiple of 6, so the value is {heap} mod 6",
            heap
        ))
    }
}
