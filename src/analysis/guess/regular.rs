//! Recurrences in base 2 or 3: automatic and k-regular sequences (Allouche and Shallit).
//!
//! A *section* of G is n -> G(kᵉn + r). The law is a few sections such that each section one digit
//! deeper is a sum of multiples of them, of 1 and of the numbers themselves.

use std::sync::Arc;

use dashu_int::{IBig, UBig};
use itertools::Itertools;

use super::Law;
use super::linear::{Relation, sum};
use super::sample::{Point, Sample};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;

const MAX_SECTIONS: usize = 24;
/// The relations may fail where the greatest number is below one of these.
const STARTS: [usize; 4] = [0, 1, 3, 8];
/// The terms before the sections: 1, and the two numbers.
const PLAIN: usize = 3;

#[derive(Clone, Copy)]
struct Section {
    scale: usize,
    offset: Point,
}

impl Section {
    fn of(self, point: Point) -> Point {
        [0, 1].map(|at| self.scale * point[at] + self.offset[at])
    }
}

/// What a section is, one digit deeper.
enum Step {
    Section(usize),
    Sum(Relation),
}

struct Regular {
    base: usize,
    start: usize,
    sections: Vec<Section>,
    /// By section, then by digit or pair of digits.
    steps: Vec<Vec<Step>>,
    /// The part of the table that the recurrence ends in.
    first: Sample,
}

fn term(sections: &[Section], sample: &Sample, index: usize, point: Point) -> u64 {
    match index {
        0 => 1,
        1 | 2 => point[index - 1] as u64,
        _ => sample.get(sections[index - PLAIN].of(point)),
    }
}

fn digits(base: usize, is_grid: bool) -> impl Iterator<Item = Point> {
    (0..base).cartesian_product(0..if is_grid { base } else { 1 }).map(Point::from)
}

impl Regular {
    fn fit(sample: &Sample, base: usize, start: usize) -> Option<Self> {
        let (mut sections, mut steps) = (vec![Section { scale: 1, offset: [0, 0] }], Vec::new());
        while let Some(&parent) = sections.get(steps.len()) {
            let mut row = Vec::new();
            for digit in digits(base, sample.is_grid) {
                let child = Section { scale: parent.scale * base, offset: parent.of(digit) };
                let (terms, fit) = (PLAIN + sections.len(), sample.fit() / child.scale);
                let (seen, count) = (sample.points(start..fit), sample.points(start..fit).count());
                if count < 2 * terms + 8 || sections.len() > MAX_SECTIONS {
                    return None;
                }
                let spread =
                    seen.clone().take(150).chain(seen.clone().step_by((1 + count / 150) | 1));
                let equation = |point| {
                    (0..terms)
                        .map(|index| term(&sections, sample, index, point))
                        .chain([sample.get(child.of(point))])
                        .collect()
                };
                let holds = |relation: &Relation, point| {
                    relation.holds(
                        |index| term(&sections, sample, index, point),
                        sample.get(child.of(point)),
                    )
                };
                match Relation::suggest(spread.map(equation).collect())
                    .filter(|relation| seen.clone().all(|point| holds(relation, point)))
                {
                    Some(relation)
                        if sample
                            .points(fit..sample.side / child.scale)
                            .all(|point| holds(&relation, point)) =>
                    {
                        row.push(Step::Sum(relation))
                    }
                    Some(_) => return None,
                    None => {
                        row.push(Step::Section(sections.len()));
                        sections.push(child);
                    }
                }
            }
            steps.push(row);
        }
        let side = sections.last()?.scale * base * start.max(1);
        let entries = sample.points(0..side).map(|point| sample.get(point)).collect();
        Some(Self {
            base,
            start,
            sections,
            steps,
            first: Sample { is_grid: sample.is_grid, side, entries },
        })
    }
}

impl Law for Regular {
    /// Keeps the entry as a sum of multiples of the terms at `numbers`, and strips their digits.
    fn at(&self, position: &[Natural]) -> Option<Natural> {
        let mut numbers = [position[0].clone(), position.get(1).cloned().unwrap_or_default()];
        let (mut weights, mut divisor) = (vec![IBig::ZERO; PLAIN + self.sections.len()], IBig::ONE);
        weights[PLAIN] = IBig::ONE;
        let base = self.base as u64;
        while numbers.iter().any(|number| number.saturated() >= base * self.start.max(1) as u64) {
            let [a, b] = numbers.each_ref().map(|number| number.modulo(base) as usize);
            numbers = numbers.map(|number| number / base);
            let steps = || {
                self.steps
                    .iter()
                    .map(|row| &row[if self.first.is_grid { a * self.base + b } else { a }])
            };
            let divisors = steps()
                .map(|step| if let Step::Sum(relation) = step { relation.divisor } else { 1 });
            let common: i64 = divisors.unique().product();
            let mut next = vec![IBig::ZERO; weights.len()];
            next[0] = (&weights[0] + &weights[1] * a + &weights[2] * b) * common;
            (next[1], next[2]) = (&weights[1] * base * common, &weights[2] * base * common);
            for (weight, step) in
                weights[PLAIN..].iter().zip(steps()).filter(|(weight, _)| !weight.is_zero())
            {
                match step {
                    Step::Section(index) => next[PLAIN + index] += weight * common,
                    Step::Sum(Relation { coefficients, divisor }) => {
                        next.iter_mut().zip(coefficients).for_each(|(next, times)| {
                            *next += weight * (times * (common / divisor))
                        });
                    }
                }
            }
            (weights, divisor) = (next, divisor * common);
        }
        let point = numbers.map(|number| number.saturated() as usize);
        let total: IBig = weights
            .iter()
            .enumerate()
            .map(|(index, weight)| weight * term(&self.sections, &self.first, index, point))
            .sum();
        UBig::try_from(&total / &divisor)
            .ok()
            .filter(|_| (total % divisor).is_zero())
            .map(Natural::from_big)
    }

    fn describe(&self, name: &str) -> Vec<Message> {
        let variables: &[&str] = if self.first.is_grid { &["a", "b"] } else { &["n"] };
        let call = |section: Section| {
            let argument = |(x, offset): (&&str, usize)| {
                sum([(section.scale as i128, x.to_string()), (offset as i128, String::new())])
            };
            format!("{name}({})", variables.iter().zip(section.offset).map(argument).join(", "))
        };
        let term = |index: usize| match index {
            0 => String::new(),
            1 | 2 => variables.get(index - 1).map_or(String::new(), ToString::to_string),
            _ => call(self.sections[index - PLAIN]),
        };
        let (start, side) = (self.start, self.first.side);
        let largest = if self.first.is_grid { "max(a, b)" } else { "n" };
        let mut lines = vec![message!("for {largest} >= {start}:", largest, start)];
        for (parent, row) in self.sections.iter().zip(&self.steps) {
            for (digit, step) in digits(self.base, self.first.is_grid).zip(row) {
                if let Step::Sum(relation) = step {
                    let child =
                        Section { scale: parent.scale * self.base, offset: parent.of(digit) };
                    let equation = format!("{} = {}", call(child), relation.text(term));
                    lines.push(Message::foreign(equation));
                }
            }
        }
        lines.extend(match self.first.is_grid {
            true => {
                Some(message!("{name} as in the table where both are below {side}", name, side))
            }
            false => super::periodic::listing(name, &self.first.entries),
        });
        lines
    }

    fn steps(&self, bits: u64) -> u64 {
        bits * (300 + 60 * self.sections.len() as u64) / u64::from(self.base.ilog2())
    }

    fn size(&self) -> usize {
        self.start + 8 * self.steps.iter().map(Vec::len).sum::<usize>()
    }
}

pub(super) fn laws(sample: &Sample) -> Vec<Arc<dyn Law>> {
    let fits = [2, 3]
        .into_iter()
        .cartesian_product(STARTS)
        .filter_map(|(base, start)| Regular::fit(sample, base, start));
    fits.map(|law| Arc::new(law) as _).collect()
}
