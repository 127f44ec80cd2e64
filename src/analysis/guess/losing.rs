//! Laws for sparse losing sets: finite ones, linear recurrences, and Beatty pairs.

use std::sync::Arc;

use dashu_int::IBig;
use itertools::Itertools;

use super::Law;
use super::linear::{Relation, sum};
use super::sample::{Point, Sample};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;

/// A losing set counts as finite if the table goes on this many times as far with no more.
const QUIET_FACTOR: usize = 16;
/// A recurrence that grows too slowly to reach a heap in this many steps says nothing of it.
const MAX_STEPS: usize = 2_000_000;

fn answer(loses: bool) -> Option<Natural> {
    Some(u64::from(loses).into())
}

struct Finite(Vec<Vec<Natural>>);

impl Law for Finite {
    fn at(&self, position: &[Natural]) -> Option<Natural> {
        answer(self.0.iter().any(|losing| losing == position))
    }

    fn describe(&self, _: &str) -> Vec<Message> {
        let positions = self.0.iter().map(|position| position.iter().join(" ")).join(", ");
        vec![message!("the player to move loses only at {positions}", positions)]
    }

    fn size(&self) -> usize {
        self.0.len()
    }
}

/// The losing heaps start with `first`; each next one is a constant plus multiples of the last few.
struct Recurrence {
    first: Vec<u64>,
    relation: Relation,
}

impl Recurrence {
    fn heaps(&self) -> impl Iterator<Item = IBig> {
        let mut last: Vec<IBig> = self.first.iter().map(|&heap| heap.into()).collect();
        let Relation { coefficients, divisor } = &self.relation;
        last.clone().into_iter().chain(std::iter::from_fn(move || {
            let next = (last
                .iter()
                .rev()
                .zip(&coefficients[1..])
                .map(|(heap, times)| heap * times)
                .sum::<IBig>()
                + coefficients[0])
                / divisor;
            last.rotate_left(1);
            *last.last_mut()? = next.clone();
            Some(next)
        }))
    }

    fn fit(heaps: &[u64], sample: &Sample, order: usize, skipped: usize) -> Option<Self> {
        let seen = &heaps[..heaps.partition_point(|&heap| heap < sample.fit() as u64)];
        let equation = |window: &[u64]| {
            [1].into_iter()
                .chain(window[..order].iter().rev().copied())
                .chain([window[order]])
                .collect()
        };
        let equations =
            seen.get(skipped..)?.windows(order + 1).take(50).map(equation).collect_vec();
        let relation = (equations.len() >= order + 4 && seen.len() < heaps.len())
            .then(|| Relation::suggest(equations))??;
        let law = Self { first: seen[..skipped + order].to_vec(), relation };
        let predicted = law.heaps().take_while(|heap| *heap < sample.side.into());
        predicted.eq(heaps.iter().map(|&heap| IBig::from(heap))).then_some(law)
    }
}

impl Law for Recurrence {
    fn at(&self, position: &[Natural]) -> Option<Natural> {
        let heap = IBig::from(position[0].to_big());
        answer(self.heaps().take(MAX_STEPS).find(|losing| *losing >= heap)? == heap)
    }

    fn describe(&self, _: &str) -> Vec<Message> {
        let next = self
            .relation
            .text(|back| if back == 0 { String::new() } else { format!("x(i - {back})") });
        vec![
            message!("the player to move loses exactly at the heaps x(i)"),
            message!("x starts {first}", first = self.first.iter().join(", ")),
            message!("x(i) = {next} from there", next),
        ]
    }

    fn steps(&self, bits: u64) -> u64 {
        100 * bits
    }

    fn size(&self) -> usize {
        self.first.len() + self.relation.coefficients.len()
    }
}

/// The pairs (⌊kα⌋, ⌊kα⌋ + tk) that use each number once; this holds t.
struct Beatty(u64);

impl Law for Beatty {
    fn at(&self, position: &[Natural]) -> Option<Natural> {
        let (small, large, t) = (position.iter().min()?, position.iter().max()?, self.0);
        let (k, rest) = (large - small).div_rem(&t.into());
        answer(rest.is_zero() && *small == ((&k * &k * (t * t + 4)).isqrt() + &k * 2 - k * t) / 2)
    }

    fn describe(&self, _: &str) -> Vec<Message> {
        let t = i128::from(self.0);
        let numerator = sum([(2 - t, "k".to_owned()), (1, format!("isqrt({}*k*k)", t * t + 4))]);
        let difference = sum([(t, "k".to_owned())]);
        vec![
            message!("the player to move loses exactly when, for a whole number k,"),
            message!(
                "|a - b| = {difference} and min(a, b) = floor(({numerator}) / 2)",
                difference,
                numerator
            ),
        ]
    }

    fn steps(&self, _: u64) -> u64 {
        200
    }

    fn size(&self) -> usize {
        4
    }
}

pub(super) fn laws(sample: &Sample) -> Vec<Arc<dyn Law>> {
    let losing: Vec<Point> =
        sample.points(0..sample.side).filter(|&point| sample.get(point) == 1).collect();
    let mut laws: Vec<Arc<dyn Law>> = Vec::new();
    if !losing.is_empty()
        && losing.iter().flatten().all(|&number| QUIET_FACTOR * (number + 4) < sample.side)
    {
        laws.push(Arc::new(Finite(losing.iter().map(|&point| sample.numbers(point)).collect())));
    } else if sample.is_grid {
        laws.extend(
            (1..=12)
                .map(Beatty)
                .find(|law| losing.len() >= 8 && sample.confirms(law))
                .map(|law| Arc::new(law) as _),
        );
    } else {
        let heaps = losing.iter().map(|point| point[0] as u64).collect_vec();
        let fits = (1..=8)
            .cartesian_product(0..=8)
            .filter_map(|(order, skipped)| Recurrence::fit(&heaps, sample, order, skipped));
        laws.extend(fits.map(|law| Arc::new(law) as _));
    }
    laws
}
