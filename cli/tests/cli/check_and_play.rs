use crate::{feed, run};

const SPRAGUE: &str = env!("CARGO_BIN_EXE_sprague");

#[test]
fn a_right_program_passes() {
    for options in [
        "",
        "--cases counted --game kayles --misere",
        "--case 'n m heaps[n]' --position 'bash:{m} {heaps}'",
    ] {
        let ranges =
            if options.contains("kayles") { "--range n=1..2 --range heaps=0..9" } else { "" };
        assert!(
            run(&format!("check {options} {ranges} --random 200 -- {SPRAGUE} count {options}"))
                .answer()
                .contains("No difference")
        );
    }
}

#[cfg(unix)]
#[test]
fn wrong_programs_are_caught_on_a_small_input() {
    let ran = run(&format!("check -- {SPRAGUE} count --game bash:999"));
    assert!(
        ran.code == 1 && ran.out.contains("1000") && ran.out.contains("Input:\n2\n"),
        "{ran:?}"
    );

    let doubles =
        "'{ a = $1 < $2 ? $1 : $2; b = $1 + $2 - a; print int((b - a) * (1 + sqrt(5)) / 2) != a }'";
    let options = "--words 1,0 --cases eof --case 'a b' --position 'wythoff {a} {b}' --range a=1..1e18 --range b=1..1e18";
    let ran = run(&format!(
        "check {options} -- awk {}",
        doubles.replace("print int", "print (int").replace("!= a }", "!= a) }")
    ));
    assert!(ran.code == 1 && ran.out.contains("wrong answer"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn each_way_to_fail_has_its_own_message() {
    for (command, message) in
        [("false", "crashed"), ("sleep 60", "out of time"), ("yes", "without end")]
    {
        let ran = run(&format!("check --timeout 0.3 --random 0 --per-run 2 -- {command}"));
        assert!(
            ran.code == 1 && ran.out.contains(message) && ran.out.contains("Input:\n2\n1 1\n0\n"),
            "{ran:?}"
        );
    }
    run("check -- 'true; true'").refuses(2, &["cannot run"]);
}

#[test]
fn emitted_tests_match_count_and_many_are_losing() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, options) = (folder.path().display(), "--per-run 99999");
    run(&format!("check {options} --emit {folder}")).answer();
    let answers = std::fs::read_to_string(format!("{folder}/1.out")).unwrap();
    assert_eq!(run(&format!("count {folder}/1.in")).answer(), answers);
    assert!(answers.lines().rev().take(2000).filter(|&count| count == "0").count() > 600);
    run(&format!("check {options} --seed 2 --emit {folder}")).refuses(2, &["another test"]);
}

#[test]
fn a_game_can_be_played_through_a_pipe() {
    let printed = feed("play 1 2", "2 5\n9 1\nhint\nwhy\n2 0\n").answer();
    for text in
        ["nim 2 cannot become 5", "from 1 to 2", "type `2 1`", "deciding bit", "The solver wins"]
    {
        assert!(printed.contains(text), "{text} in {printed}");
    }
    assert!(feed("play 2 2", "undo\n1 1\nundo\nquit\n").answer().matches("1  nim 2").count() == 2);
    assert!(feed("play kayles 3", "1 1 + 1\ntake 1 from 1\n").answer().contains("You win"));
    assert!(feed("play fibonacci-nim 4", "1 3\n").answer().contains("The solver plays"));
    assert!(feed("play 1 --misere --second", "").answer().contains("You win"));
}

#[test]
fn every_command_has_examples_and_is_in_the_manuals() {
    let (page, script) = (run("man").answer(), run("completions bash").answer());
    for command in
        "solve count winner table period guess tally check play games completions man".split(' ')
    {
        assert!(run(&format!("{command} --help")).answer().contains("Examples:\n  "), "{command}");
        assert!(page.contains(&command.to_uppercase()) && script.contains(command));
    }
}
