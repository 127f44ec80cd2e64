//! Work that is too large is refused at once, or cut down to what can be done.

use crate::files::with_file;
use crate::{command, feed, finish, run};

#[test]
fn a_table_that_would_take_years_is_refused_or_answered_from_its_period() {
    let summary = run("table bash:3 --misere --to 10^18 --summary --json").json();
    assert_eq!(summary["second"], "250000000000000000");
    let folder = tempfile::tempdir().unwrap();
    let plot = format!("--plot {}", folder.path().join("a.png").display());
    run(&format!("table kayles --to 10^400 {plot}")).answer();
    for table in [
        format!("nim --to 10^400 {plot}"),
        "euclid --to 10^9 --summary".into(),
        "grundy --misere --to 10^18 --summary".into(),
        "bash:10^18 --to 10^19 --summary".into(),
        "0.F! --to 5e8 --format csv --max-memory 2000".into(),
    ] {
        run(&format!("table {table}")).refuses(3, &["years"]);
    }
    // Its values are 0 and 1 in turn.
    assert!(run("table 0.F! --to 5e8 --summary").answer().contains("zeros  250000001"));
}

#[test]
fn a_misere_count_that_is_out_of_reach_leaves_a_winning_move() {
    let answer =
        run("solve wythoff 300 300 + kayles 20 --misere --max-steps 3e9 --max-seconds 200 --json")
            .json();
    assert!(answer["outcome"] == "first" && answer["count"].is_null(), "{answer}");
    assert_ne!(answer["moves"], serde_json::json!([]));
}

#[test]
fn loading_a_graph_obeys_both_limits() {
    let arcs: String = (0..1_500_000).map(|at| format!("{at} {}\n", at + 1)).collect();
    for (limit, option) in
        [("--max-seconds 0.02", "--max-seconds"), ("--max-memory 20", "--max-memory")]
    {
        with_file("g.txt", &arcs, &format!("solve graph:g.txt 0 {limit}"))
            .refuses(3, &["loading g.txt", option]);
    }
    with_file("g.txt", "1000000000\n1 2", "solve graph:g.txt 1 --graph-header --max-memory 20")
        .refuses(3, &["--max-memory"]);
}

#[test]
fn many_games_get_the_same_periods_with_any_number_of_threads() {
    // The period of 0.376 needs more than half of this memory.
    let periods =
        |threads| run(&format!("period 0.376 0.77 --max-memory 40 --threads {threads}")).answer();
    let shared = periods(4);
    assert_eq!(shared, periods(1));
    assert_eq!(shared.matches("(proved)").count(), 2);
}

#[test]
fn with_a_limit_on_steps_each_run_prints_the_same() {
    for question in [
        "solve examples/xor-down.lua 3000 + nim 5 --explain",
        "guess examples/three-way-nim.lua",
        "period officers",
        "quotient 0.07",
    ] {
        let line = format!("{question} --threads 1 --max-steps 5e7");
        // Together they make the machine busy.
        let runs = [(); 3].map(|()| command(&line).spawn().unwrap()).map(finish);
        let alone = run(&line);
        assert!(runs.iter().all(|ran| (&ran.out, &ran.err) == (&alone.out, &alone.err)), "{line}");
    }
    run("value cram 5x7 --max-steps 1e6").refuses(3, &["limit of 1000000 steps", "--max-steps"]);
}

#[test]
fn work_ahead_of_rising_heaps_does_not_use_up_the_limit_of_a_case() {
    for (game, step, cases) in [("0.007", 1, 20_000), ("take:squares", 1000, 200)] {
        let input: String = (1..=cases).map(|case| format!("1 {}\n", case * step)).collect();
        let winners = |limit| feed(&format!("winner --game {game} --threads 1 {limit}"), &input);
        assert_eq!(winners("--max-steps 1e6").answer(), winners("").answer(), "{game}");
    }
}

#[test]
fn an_explanation_shares_the_limit_of_its_answer() {
    let answer = run("solve chomp 10x10 + nim 0 --explain --max-steps 1e6 --json").json();
    assert!(answer["outcome"] == "first" && answer["value"].is_null(), "{answer}");
    assert!(answer["explanation"].as_str().unwrap().contains("marked ?"));
    let cut = run("solve examples/xor-down.lua 4095 --max-steps 2e7 --json").json();
    assert!(cut["outcome"] == "first" && cut["cut"] == true, "{cut}");
}

#[test]
fn advice_names_all_that_it_would_take() {
    run("tally lasker --heaps 300 --to 2^32").refuses(3, &["--max-memory", "--max-seconds"]);
    run("winner --case 'n x[n] k[n]' --position 'bash:{k} {x}'")
        .refuses(2, &["--position:1:1", "is a list"]);
}

#[test]
fn under_any_limit_a_missing_part_is_marked_and_an_explanation_loses_nothing() {
    for position in ["5 7 9", "graph:examples/loop.txt a", "chomp 4x6", "queens 6x6"] {
        let whole = run(&format!("solve {position} --json")).json();
        for steps in ["300", "1e3", "1e4", "1e5", "1e6"] {
            let line = format!("solve {position} --json --threads 1 --max-steps {steps}");
            let plain = run(&line);
            if plain.code == 0 {
                for mut answer in [plain.json(), run(&format!("{line} --explain")).json()] {
                    answer.as_object_mut().unwrap().shift_remove("explanation");
                    assert!(answer == whole || answer["cut"] == true, "{line}: {answer}");
                }
            }
        }
    }
}
