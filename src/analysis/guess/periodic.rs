//! Laws that repeat: with a saltus in one number, or in each of two numbers.

use std::iter::once;
use std::sync::Arc;

use itertools::Itertools;

use super::Law;
use super::sample::Sample;
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;

/// A list of entries whose last `period` repeat for ever, gaining `saltus` each time.
pub(super) struct Periodic {
    entries: Vec<u64>,
    period: usize,
    saltus: u64,
}

impl Periodic {
    /// The least period that is seen three times over, and in at least half of `entries`.
    pub(super) fn fit(entries: &[u64]) -> Option<Self> {
        let (length, mut suspect) = (entries.len(), 0);
        (1..=length / 4).find_map(|period| {
            let saltus = entries[length - 1].checked_sub(entries[length - 1 - period])?;
            let breaks = |&at: &usize| entries[at + period] != entries[at] + saltus;
            let latest = (length / 2).min(length - 3 * period);
            // Where one period fails, the next is likely to.
            if (latest..length - period).contains(&suspect) && breaks(&suspect) {
                return None;
            }
            let start = (0..length - period).rfind(breaks).map_or(0, |at| at + 1);
            suspect = start.saturating_sub(1);
            (start <= latest).then(|| Self {
                entries: entries[..start + period].to_vec(),
                period,
                saltus,
            })
        })
    }

    pub(super) fn get(&self, index: &Natural) -> Natural {
        let start = self.entries.len() - self.period;
        let Some(past) = index.checked_sub(&(start as u64).into()) else {
            return self.entries[index.saturated() as usize].into();
        };
        let (turns, rest) = past.div_rem(&(self.period as u64).into());
        turns * self.saltus + self.entries[start + rest.saturated() as usize]
    }

    /// The law as a function `name` of `x`.
    pub(super) fn formula(&self, name: &str, x: &str) -> Vec<Message> {
        let (period, saltus, start) = (self.period, self.saltus, self.entries.len() - self.period);
        let equation = match (period, saltus) {
            (1, 0) => format!("{name}({x}) = {}", self.entries[start]),
            (1, _) => {
                let offset = i128::from(self.entries[start]) - i128::from(saltus) * start as i128;
                let sum =
                    super::linear::sum([(saltus.into(), x.to_owned()), (offset, String::new())]);
                format!("{name}({x}) = {sum}")
            }
            (_, 0) => format!("{name}({x} + {period}) = {name}({x})"),
            _ => format!("{name}({x} + {period}) = {name}({x}) + {saltus}"),
        };
        let first = &self.entries[..if period == 1 { start } else { start + period }];
        once(holding_from(equation, x, start)).chain(listing(name, first)).collect()
    }
}

/// An equation that holds once `x` has reached `start`.
pub(super) fn holding_from(equation: String, x: &str, start: usize) -> Message {
    if start == 0 { Message::foreign(equation) } else { bounded(equation, x, start) }
}

fn bounded(equation: String, x: &str, start: usize) -> Message {
    message!("{equation} for {x} >= {start}", equation, x, start)
}

/// A line that gives the first values of the function `name`, if there are any.
pub(super) fn listing(name: &str, entries: &[u64]) -> Option<Message> {
    Some(match entries.len().checked_sub(1)? {
        0 => Message::foreign(format_args!("{name}(0) = {}", entries[0])),
        last @ ..500 => {
            Message::foreign(format!("{name}(0..{last}) = {}", entries.iter().join(", ")))
        }
        last => message!("{name}(0..{last}) as in the table", name, last),
    })
}

impl Law for Periodic {
    fn at(&self, position: &[Natural]) -> Option<Natural> {
        Some(self.get(&position[0]))
    }

    fn describe(&self, name: &str) -> Vec<Message> {
        self.formula(name, "n")
    }

    fn size(&self) -> usize {
        self.entries.len()
    }

    fn period(&self) -> Option<[u64; 3]> {
        Some([(self.entries.len() - self.period) as u64, self.period as u64, self.saltus])
    }
}

/// A square of entries whose last `period` rows, and columns, repeat.
struct Tiled {
    rows: Vec<Vec<u64>>,
    period: usize,
}

impl Law for Tiled {
    fn at(&self, position: &[Natural]) -> Option<Natural> {
        let start = (self.rows.len() - self.period) as u64;
        let fold = |n: &Natural| {
            n.checked_sub(&start.into())
                .map_or(n.saturated(), |past| start + past.modulo(self.period as u64))
        };
        Some(self.rows[fold(&position[0]) as usize][fold(&position[1]) as usize].into())
    }

    fn describe(&self, name: &str) -> Vec<Message> {
        let (period, last) = (self.period, self.rows.len() - 1);
        let start = last + 1 - period;
        let rows = self
            .rows
            .iter()
            .enumerate()
            .map(|(a, row)| format!("{name}({a}, 0..{last}) = {}", row.iter().join(", ")));
        let repeats = [
            bounded(format!("{name}(a + {period}, b) = {name}(a, b)"), "a", start),
            bounded(format!("{name}(a, b + {period}) = {name}(a, b)"), "b", start),
        ];
        repeats.into_iter().chain(rows.map(Message::foreign)).collect()
    }

    fn size(&self) -> usize {
        self.rows.len() * self.rows.len()
    }
}

pub(super) fn law(sample: &Sample) -> Option<Arc<dyn Law>> {
    if !sample.is_grid {
        return Periodic::fit(&sample.entries[..sample.fit()])
            .filter(|law| sample.confirms(law))
            .map(|law| Arc::new(law) as _);
    }
    let shapes =
        (1..=sample.fit() / 3).flat_map(|side| (1..=side).map(move |period| (side, period)));
    let tiled = |(side, period)| Tiled {
        rows: (0..side).map(|a| (0..side).map(|b| sample.get([a, b])).collect()).collect(),
        period,
    };
    shapes.take(600).map(tiled).find(|law| sample.confirms(law)).map(|law| Arc::new(law) as _)
}
