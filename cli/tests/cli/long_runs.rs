//! Periods and summaries that need more values than memory holds.

use crate::run;

/// Too little for the preperiod of 0.354, which Flammenkamp gives.
const SMALL: &str = "--max-memory 19";

#[test]
fn a_period_is_proved_from_about_its_preperiod_and_period() {
    for memory in [SMALL, ""] {
        let found = run(&format!("period 0.354 --to 11500000 --json {memory}")).json();
        assert!(found["preperiod"] == "10061916" && found["period"] == "1180", "{found}");
    }
    let early = run(&format!("period 0.354 --to 10063000 --json {SMALL}")).json();
    assert!(early["proved"] == false && early["searched"] == "10063000", "{early}");
}

#[test]
fn a_period_that_no_table_can_hold_still_gives_values_and_moves() {
    let solve = |option| {
        run(&format!("solve 0.354 10^30 + nim 1 --max-moves 3 --max-seconds 200 --json {option}"))
            .json()
    };
    let (small, large) = (solve(SMALL), solve(""));
    assert!(small["count"].is_null() && large["count"].is_string(), "{small}");
    assert_eq!((&small["value"], &small["moves"]), (&large["value"], &large["moves"]));
}

#[test]
fn dense_subtraction_sets_have_their_published_losing_heaps() {
    // OEIS A025043.
    let values = run("table take:primes --to 100 --json").json()["values"].take();
    let losing: Vec<usize> = (0..=100).filter(|&heap| values[heap] == "0").collect();
    assert_eq!(losing, [0, 1, 9, 10, 25, 34, 35, 49, 55, 85, 91, 100]);
}
