//! `table` and `period`.

use serde_json::json;

use crate::files::with_file;
use crate::run;

#[test]
fn every_format_has_the_same_entries() {
    for (options, printed) in [
        ("kayles --from 3 --to 5 --format csv", "n,value\n3,3\n4,1\n5,4\n"),
        ("kayles --from 1.2e1 --to 5", ""),
        ("kayles --from 10^30 --to 10^30 --format bfile", "1000000000000000000000000000000 1\n"),
        ("kayles --to 1 --misere --format csv", "n,outcome\n0,first\n1,second\n"),
        ("wythoff --from 1 --to 2 --format csv", "a,b,value\n1,1,2\n1,2,0\n2,1,0\n2,2,1\n"),
        ("fibonacci-nim --from 2 --to 3 --format bfile", "2 0\n3 0\n"),
    ] {
        assert_eq!(run(&format!("table {options}")).out, printed, "{options}");
    }
    assert_eq!(
        run("table wythoff --to 1 --json").json()["values"],
        json!([["0", "1"], ["1", "2"]])
    );
    run("table kayles --from 5 --to 3").refuses(2, &["--from"]);
}

#[test]
fn what_the_engine_learns_stays_within_the_memory_limit() {
    for (table, limits) in [
        ("0.273610110077 --to 20000", "--threads 2 --max-memory 32"),
        // It gets no more threads than there are cores.
        ("0.415 --to 70000", "--threads 16 --max-memory 128"),
    ] {
        let summary = |options| run(&format!("table {table} --summary {options}"));
        assert_eq!(summary(limits).answer(), summary("--threads 1").answer());
    }
}

#[test]
fn a_mantissa_with_a_point_is_refused_for_what_it_is() {
    run("table kayles --to 1.2e7").refuses(2, &["may have been rounded", "write it in full"]);
    run("table kayles --to 1.2e-7").refuses(2, &["is a fraction"]);
}

#[test]
fn a_b_file_has_two_integers_a_line() {
    let b_file = |source, options| {
        with_file("a.lua", source, &format!("table a.lua --format bfile {options}"))
    };
    // The value of (a, b) is b, so the order within an antidiagonal shows.
    let grid = "function moves(a, b) for left = 0, b - 1 do move(a, left) end end";
    assert_eq!(b_file(grid, "--to 2").answer(), "0 0\n1 1\n2 0\n3 2\n4 1\n5 0\n");
    assert_eq!(b_file(grid, "--from 1 --to 2").answer(), "1 1\n2 2\n3 1\n");
    assert_eq!(run("table nim --to 2 --misere --format bfile").answer(), "0 1\n1 0\n2 1\n");
    let circling = "function moves(n) move(n) end";
    b_file(circling, "--to 2").refuses(2, &["entry 0 is infinite", "CSV"]);
    b_file(circling, "--to 2 --misere").refuses(2, &["entry 0 is a draw"]);
    run("table kayles --to 2 --genus --format bfile").refuses(2, &["genus", "--format csv"]);
    run("table kayles --to 2 --summary --format bfile").refuses(2, &["summary"]);
}

#[test]
fn long_sequences_match_a_peer() {
    let rows = include_str!("../data/sequences.tsv").lines().skip(2);
    for row in rows
        .map(|row| row.split('\t').collect::<Vec<_>>())
        .filter(|row| ["0.376", "0.454"].contains(&row[0]))
    {
        let summary =
            run(&format!("table {} --to {} --summary --format json", row[0], row[1])).json();
        assert_eq!(summary, json!({"last": row[2], "max": row[3], "zeros": row[4], "sum": row[5]}));
    }
}

#[test]
fn a_table_that_cannot_fit_is_refused() {
    run("table officers --to 1e15 --format csv").refuses(3, &["--max-memory"]);
    run("table 0.007 --to 1e12 --summary").refuses(3, &["--max-memory"]);
    run("table grundy --to 1e15 --summary").refuses(3, &["years"]);
    run("table wythoff --to 1e9").refuses(3, &["--max-"]);
}

#[test]
fn plots_are_small_and_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    std::fs::write(path("<a&b>.lua"), "function moves(n) if n > 0 then move(n - 1) end end")
        .unwrap();
    let ran =
        crate::command("table <a&b>.lua --to 9 --plot a.svg").current_dir(&folder).spawn().unwrap();
    crate::finish(ran).answer();
    assert!(std::fs::read_to_string(path("a.svg")).unwrap().contains("of &lt;a&amp;b&gt;.lua<"));
    for game in ["0.354 --to 1e6", "wythoff --to 500", "nim --to 0", "kayles --to 9 --misere"] {
        run(&format!("table {game} --plot {}", path("b.png"))).answer();
        let picture = std::fs::read(path("b.png")).unwrap();
        assert!(picture.starts_with(b"\x89PNG") && picture.len() < 300_000);
    }
    run("table nim --to 5 --plot a.jpg").refuses(2, &[".svg or .png"]);
}

#[test]
fn periods_come_in_order_and_only_when_proved() {
    let printed =
        run("period 0.6 0.77 lasker grundy --to 20000 --json --threads 3 --max-steps 5e8").answer();
    let lines: Vec<serde_json::Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[0], json!({"game": "0.6", "proved": false, "searched": "20000"}));
    assert_eq!(
        lines[1],
        json!({"game": "0.77", "proved": true, "preperiod": "71", "period": "12", "saltus": "0"})
    );
    assert_eq!((&lines[2]["saltus"], &lines[3]["proved"]), (&json!("4"), &json!(false)));
    run("period wythoff").refuses(2, &["one heap"]);
}
