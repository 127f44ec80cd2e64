//! Tallies of misère play that has no formula: by products in the quotient, or else one by one.

use dashu_int::IBig;
use itertools::Itertools;

use super::histogram::Heaps;
use super::{Region, Way};
use crate::analysis::Table;
use crate::engines::Candidate;
use crate::error::Result;
use crate::message;
use crate::numbers::Natural;
use crate::schedule::Budget;

/// So few sums are asked about one by one, as their quotient may be out of reach.
const FEW_SUMS: u64 = 5000;
const FEW_HEAPS: u64 = 64;

/// A count for each element.
type Counts = Vec<Natural>;

impl Table {
    /// How many positions `region` has and how many are lost, right up to its modulus; and the way. They are
    /// sums of heaps that all exist, with no condition and no weight.
    pub(super) fn count_in_misere(&mut self, region: &Region) -> Result<([IBig; 2], Way)> {
        region.admit_powers(&self.caches.budget)?;
        let (heaps, total) = (
            Heaps { from: region.range.start(), count: region.side() },
            IBig::from(region.side().to_big()),
        );
        let few = |sums: u64, more: u64| {
            Some(sums.checked_mul(heaps.count.to_u64()?.checked_add(more)?)? / (more + 1))
                .filter(|&sums| sums <= FEW_SUMS)
        };
        let (lost, way) =
            match region.heaps <= FEW_HEAPS && (0..region.heaps).try_fold(1, few).is_some() {
                true => (
                    self.lost_one_by_one(region, &heaps).map_err(|error| {
                        error.while_doing(|| message!("solving each sum of the tally"))
                    })?,
                    Way::Table,
                ),
                false => (self.lost_by_quotient(region, &heaps)?, Way::Quotient),
            };
        Ok(([region.signed(&total, &total, region.modulus.as_ref()), lost.to_big().into()], way))
    }

    fn lost_by_quotient(&mut self, region: &Region, heaps: &Heaps) -> Result<Natural> {
        let last = region.range.end();
        if self.game.facts.has_heaps {
            // It finds the quotient or a refusal, with no more patience than the heap deserves.
            self.entry(std::slice::from_ref(last), last)?;
        }
        let (builder, budget) = self.builder()?;
        builder.cover(&[last.saturated()], budget).map_err(|error| {
            error.while_doing(|| {
                message!(
                    "its misère quotient, verified to heap {builder}",
                    builder = builder.length(0).saturating_sub(1)
                )
            })
        })?;
        let monoid = builder.monoid();
        let mut single = vec![Natural::ZERO; monoid.order()];
        for (heap, times) in
            heaps.weighted(builder.period(0).map(|period| (period.start, period.length)))
        {
            single[builder.element(0, &heap)] += &times;
        }
        let counts = if region.is_sorted {
            sorted(&single, region.heaps, monoid, budget)
        } else {
            ordered(&single, region, monoid, budget)
        };
        Ok(counts?
            .into_iter()
            .enumerate()
            .filter(|&(element, _)| monoid.is_losing(element))
            .map(|(_, count)| count)
            .sum())
    }

    fn lost_one_by_one(&mut self, region: &Region, heaps: &Heaps) -> Result<Natural> {
        let mut lost = Natural::ZERO;
        for offsets in
            (0..heaps.count.saturated()).combinations_with_replacement(region.heaps as usize)
        {
            if self.is_lost_sum(offsets.iter().map(|&at| heaps.from + at))? {
                let copies =
                    offsets.iter().dedup_with_count().flat_map(|(count, _)| 1..=count as u64);
                let orders = copies
                    .zip(1..)
                    .fold(Natural::ONE, |orders, (copy, place)| orders * place / copy);
                lost += &if region.is_sorted { Natural::ONE } else { orders };
            }
        }
        Ok(lost)
    }
}

/// Roughly what a product of two numbers up to those of `counts` costs.
fn product_steps(counts: &Counts) -> u64 {
    let words = counts.iter().map(Natural::bit_len).max().unwrap_or(0) as u64 / 64;
    words.saturating_mul(words.isqrt()).saturating_mul(20).saturating_add(40)
}

/// The ordered tuples with each product, by squaring.
fn ordered(
    single: &Counts,
    region: &Region,
    monoid: &Candidate,
    budget: &mut Budget,
) -> Result<Counts> {
    let modulus = region.modulus.clone().and_then(|own| own.try_into().ok()).map(Natural::from_big);
    let mut times = |left: &Counts, right: &Counts| {
        let (mut product, steps) = (vec![Natural::ZERO; monoid.order()], product_steps(left));
        let present =
            |counts: &Counts| counts.iter().positions(|count| !count.is_zero()).collect_vec();
        for (a, b) in present(left).into_iter().cartesian_product(present(right)) {
            budget.spend(steps)?;
            product[monoid.times(a, b)] += &(&left[a] * &right[b]);
        }
        Ok(product
            .into_iter()
            .map(|count| modulus.iter().fold(count, |count, modulus| count % modulus))
            .collect())
    };
    let mut power = identity(monoid);
    for bit in (0..64 - region.heaps.leading_zeros()).rev() {
        power = times(&power, &power)?;
        if region.heaps >> bit & 1 == 1 {
            power = times(&power, single)?;
        }
    }
    Ok(power)
}

/// The multisets with each product. By Newton's identity, n times those of n heaps is the sum, over
/// each heap h and each k from 1, of h^k times those of n − k heaps.
fn sorted(single: &Counts, heaps: u64, monoid: &Candidate, budget: &mut Budget) -> Result<Counts> {
    let (none, mut last) = (vec![Natural::ZERO; monoid.order()], identity(monoid));
    // For each element that heaps have: that sum over k.
    let mut sums = single
        .iter()
        .positions(|count| !count.is_zero())
        .map(|element| (element, none.clone()))
        .collect_vec();
    budget.check_steps(heaps.saturating_mul(40 * (sums.len() * monoid.order()) as u64))?;
    for count in 1..=heaps {
        let (mut next, bits) =
            (none.clone(), last.iter().map(|count| count.bit_len() as u64 + 500).sum::<u64>());
        budget.memory.check(sums.len() as u64 * bits / 4)?;
        for (element, sum) in &mut sums {
            budget.spend(bits / 8)?;
            for (before, earlier) in std::mem::replace(sum, none.clone()).into_iter().enumerate() {
                sum[monoid.times(before, *element)] += &(earlier + &last[before]);
            }
            next.iter_mut().zip(sum).for_each(|(next, sum)| *next += &(&*sum * &single[*element]));
        }
        last = next.into_iter().map(|total| total / count).collect();
    }
    Ok(last)
}

fn identity(monoid: &Candidate) -> Counts {
    (0..monoid.order()).map(|element| u64::from(element == 0).into()).collect()
}
