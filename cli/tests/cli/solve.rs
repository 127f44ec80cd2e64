use serde_json::json;

use crate::judge_input::{encodings, full_width};
use crate::{feed, run};

const FIRST: &str = r#"{"outcome":"first","value":"11","count":"1","moves":[{"component":3,"from":["9"],"to":[["2"]]}]}"#;

#[test]
fn json_is_the_same_however_the_position_is_typed() {
    for words in
        ["5 7 9", "'5 7 9'", "NIM 5,7,9", "５，７\u{3000}９", "5 + 7 + nim 9", "'5;7\u{A0}9'"]
    {
        assert_eq!(run(&format!("solve {words} --json")).answer().trim_end(), FIRST);
    }
}

#[test]
fn heaps_are_dropped_when_empty_and_other_numbers_are_kept() {
    assert_eq!(run("solve 4 --json").json()["moves"][0]["to"], json!([]));
    assert_eq!(run("solve wythoff 0 4 --json").json()["moves"][0]["to"], json!([["0", "0"]]));
}

#[test]
fn what_is_not_known_is_null_and_the_text_says_why() {
    let answer = run("solve wythoff 10^18 10^18 --json").json();
    assert_eq!((&answer["outcome"], &answer["value"]), (&json!("first"), &json!(null)));
    assert!(run("solve wythoff 10^18 10^18 --explain").answer().contains("--max-seconds"));
    assert_eq!(run("solve 1 1 --misere --json").json()["value"], json!(null));
    run("solve kayles 10^18 --max-moves 10^12 --max-memory 8")
        .refuses(3, &["listing", "--max-memory"]);
    run("solve wythoff 10^18 10^18 + 5").refuses(3, &["component 1", "--max-seconds"]);
    run("solve wythoff 2000 2000 + 5 --max-memory 1").refuses(3, &["component 1", "--max-memory"]);
}

#[test]
fn a_file_has_one_position_a_line() {
    let text = full_width("Sample Input 1\r\n5 7 9 # a note\r\n,,\r\nnim,5,7,9,,\r\u{1A}");
    for bytes in encodings(&text) {
        assert_eq!(feed("solve --file - --json", bytes).answer(), format!("{FIRST}\n{FIRST}\n"));
    }
    let ran = feed("solve --file - --json", "5 7 9\n\n5 x\n");
    ran.refuses(2, &["<stdin>:3:3"]);
    assert_eq!(ran.out.trim_end(), FIRST);
    feed("solve --file -", "nmi 5\n3\n").refuses(2, &["<stdin>:1:1", "nim"]);
}

#[test]
fn every_listed_game_solves_its_example_without_colour() {
    let games = run("games").answer();
    let examples: Vec<&str> =
        games.lines().filter_map(|line| line.trim().strip_prefix("sprague ")).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        for options in ["--explain", "--explain --misere"] {
            let text = run(&format!("{example} {options}")).answer();
            assert!(text.contains("Winning moves") && !text.contains('\u{1B}'), "{text}");
        }
    }
}
