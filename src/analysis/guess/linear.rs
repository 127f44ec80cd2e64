//! Finds small integer relations. Elimination modulo a prime suggests one; callers check it exactly.

const PRIME: u64 = (1 << 61) - 1;
const MAX_COEFFICIENT: u64 = 1 << 16;
const MAX_DIVISOR: u64 = 12;

/// `divisor` times the target is the sum of `coefficients` times the terms.
#[derive(Clone)]
pub(super) struct Relation {
    pub(super) coefficients: Vec<i64>,
    pub(super) divisor: i64,
}

fn times(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    ((product as u64 & PRIME) + (product >> 61) as u64) % PRIME
}

fn inverse(a: u64) -> u64 {
    (0..61).rev().fold(1, |power, bit| {
        times(times(power, power), if (PRIME - 2) >> bit & 1 == 1 { a } else { 1 })
    })
}

impl Relation {
    /// Each row has the values of the terms, then that of the target. Earlier terms are preferred.
    pub(super) fn suggest(mut rows: Vec<Vec<u64>>) -> Option<Self> {
        let terms = rows.first()?.len() - 1;
        let mut pivots = Vec::new();
        for term in 0..terms {
            let Some(found) = (pivots.len()..rows.len()).find(|&row| rows[row][term] != 0) else {
                continue;
            };
            rows.swap(pivots.len(), found);
            let scale = inverse(rows[pivots.len()][term]);
            let pivot: Vec<u64> =
                rows[pivots.len()].iter().map(|&entry| times(entry, scale)).collect();
            for row in rows.iter_mut().filter(|row| row[term] != 0) {
                let factor = PRIME - row[term];
                row.iter_mut()
                    .zip(&pivot)
                    .for_each(|(entry, &other)| *entry = (*entry + times(factor, other)) % PRIME);
            }
            rows[pivots.len()] = pivot;
            pivots.push(term);
        }
        if rows[pivots.len()..].iter().any(|row| row[terms] != 0) {
            return None;
        }
        (1..=MAX_DIVISOR).find_map(|divisor| {
            let mut coefficients = vec![0; terms];
            for (row, &term) in rows.iter().zip(&pivots) {
                coefficients[term] = match times(row[terms], divisor) {
                    small @ ..MAX_COEFFICIENT => small as i64,
                    large if PRIME - large < MAX_COEFFICIENT => -((PRIME - large) as i64),
                    _ => return None,
                };
            }
            Some(Self { coefficients, divisor: divisor as i64 })
        })
    }

    pub(super) fn holds(&self, term: impl Fn(usize) -> u64, target: u64) -> bool {
        let used =
            self.coefficients.iter().enumerate().filter(|(_, coefficient)| **coefficient != 0);
        let total: i128 = used
            .map(|(index, &coefficient)| i128::from(coefficient) * i128::from(term(index)))
            .sum();
        total == i128::from(self.divisor) * i128::from(target)
    }

    /// The right-hand side, with the name of each term; the constant's is empty.
    pub(super) fn text(&self, name: impl Fn(usize) -> String) -> String {
        let total = sum(self
            .coefficients
            .iter()
            .enumerate()
            .rev()
            .map(|(index, &coefficient)| (coefficient.into(), name(index))));
        if self.divisor == 1 { total } else { format!("({total}) / {}", self.divisor) }
    }
}

/// Writes a sum of multiples as a person would.
pub(super) fn sum(terms: impl IntoIterator<Item = (i128, String)>) -> String {
    let mut text = String::new();
    for (times, name) in terms.into_iter().filter(|(times, _)| *times != 0) {
        text += match (text.is_empty(), times < 0) {
            (true, negative) => {
                if negative {
                    "-"
                } else {
                    ""
                }
            }
            (false, negative) => {
                if negative {
                    " - "
                } else {
                    " + "
                }
            }
        };
        text += &match times.abs() {
            size if name.is_empty() => size.to_string(),
            1 => name,
            size => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}
