//! Answers that were found elsewhere.

use sprague::{Periodicity, Play, Solver};

use crate::heaps::table;
use crate::{position, rows};

#[test]
fn positions() {
    let mut solver = Solver::new();
    for row in rows(include_str!("../data/positions.tsv")) {
        let normal = solver.solve(&position(row[0], Play::Normal), 0).unwrap();
        let misere = solver.solve(&position(row[0], Play::Misere), 0).unwrap();
        let (value, counts) =
            (normal.value.unwrap(), [normal.count.unwrap(), misere.count.unwrap()]);
        let found =
            format!("{value} {} {} {} {}", normal.outcome, counts[0], misere.outcome, counts[1]);
        assert_eq!(found, row[1..].join(" "), "{}", row[0]);
    }
}

#[test]
fn periods() {
    for row in rows(include_str!("../data/periods.tsv")) {
        let Periodicity::Proved(found) = table(row[0]).prove_period(None).unwrap() else {
            panic!("{row:?}")
        };
        assert_eq!(
            [found.preperiod(), found.period(), found.saltus()].map(ToString::to_string),
            [row[1], row[2], "0"]
        );
    }
}

#[test]
fn two_codes_that_tables_confuse_first_differ_at_heap_519() {
    let [a, b] = ["0.161", "0.36"].map(|code| {
        table(code).entries(0.into()..=600.into()).unwrap().map(Result::unwrap).collect::<Vec<_>>()
    });
    assert_eq!(a.iter().zip(&b).position(|(a, b)| a != b), Some(519));
}
