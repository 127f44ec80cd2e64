//! Answers that were found elsewhere.

use sprague::{Play, Solver};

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
