//! `guess`, `--trust-guess` and `tally` on real problems.

use serde_json::json;

use crate::run;

#[test]
fn laws_answer_real_problems_at_their_full_size() {
    for (position, outcome, value) in [
        ("three-way-nim.lua 999999999", "first", json!("1000000000")),
        ("halving.lua:3 2^61", "first", json!("1")),
        ("proper-divisor.lua 10^14", "first", json!("14")),
        ("xor-down.lua 2^40+5", "first", json!("6")),
        ("take-two-give-one.lua 10^18 10^18+1", "second", json!("0")),
        ("king-walk.lua 10^9+1 10^9+3", "second", json!("0")),
    ] {
        let ran = run(&format!(
            "solve examples/{position} --trust-guess --json --max-seconds 4 --max-memory 200"
        ));
        let is_marked = ran.err.contains("guess: ");
        let answer = ran.json();
        assert_eq!((&answer["outcome"], &answer["value"]), (&json!(outcome), &value), "{position}");
        assert_eq!(answer["guessed"] == true, is_marked, "{position}");
        assert!(is_marked, "{position}");
    }
}

#[test]
fn a_guess_is_used_only_on_request_and_only_where_needed() {
    run("solve examples/xor-down.lua 2^40 --max-memory 16").refuses(3, &["--trust-guess"]);
    let exact = run("solve examples/xor-down.lua 21 + kayles 10^30 --trust-guess --json");
    assert!(exact.err.is_empty() && exact.json().get("guessed").is_none());
    assert_eq!(run("guess examples/two-divisors.lua --to 3000 --json").json()["kind"], "values");
    assert_eq!(run("guess take:squares --to 3000 --json").json()["found"], false);
}

#[test]
fn project_euler_counts() {
    for (options, side, count) in [
        ("0.07 --heaps 1 --from 1 --to 50", "first", "40"),
        ("0.07 --heaps 1 --from 1 --to 1e6", "first", "852938"),
        ("take:squares --heaps 3 --to 1e5 --sorted", "second", "2586528661783"),
        ("examples/proper-divisor.lua --heaps 3 --from 1 --to 100", "first", "735494"),
        ("examples/two-divisors.lua --heaps 5 --from 2 --to 10", "first", "40085"),
    ] {
        assert_eq!(run(&format!("tally {options} --json")).json()[side], count);
    }
}
