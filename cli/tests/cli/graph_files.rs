//! Graph files, as people and their tools save them.

use serde_json::json;

use crate::files::with_file;
use crate::judge_input::encodings;

/// Who wins, and what was said on standard error.
fn outcome(name: &str, text: impl AsRef<[u8]>, rest: &str) -> (String, String) {
    let ran = with_file(name, text, &format!("solve graph:{name} {rest} --json"));
    let err = ran.err.clone();
    (ran.json()["outcome"].as_str().unwrap().to_owned(), err)
}

#[test]
fn a_graph_may_be_saved_in_any_way() {
    for bytes in encodings("# arcs\r\n起点 -> b\r\n起点，b\r\n\r\nb;１,,\rb\t1\nalone\u{1A}")
    {
        let answer = with_file("g.txt", bytes, "solve graph:g.txt 起点 b alone --json").json();
        let moves = json!([{"component": 1, "from": ["起点"], "to": [["b"]]}, {"component": 2, "from": ["b"], "to": [["1"]]}]);
        assert_eq!(answer["moves"], moves);
    }
    with_file("g.txt", "a b", "solve graph:g.txt c").refuses(2, &["vertex `c`"]);
    with_file("g.txt", "a b\na b c", "solve graph:g.txt a").refuses(2, &["g.txt:2:5"]);
    with_file("g.txt", "a ->", "solve graph:g.txt a").refuses(2, &["g.txt:1:3"]);
}

#[test]
fn one_encoding_serves_the_whole_file() {
    // The second line alone is valid UTF-8.
    let gbk = b"\xB6\xFE \xD2\xBB\n\xD2\xBB a\n";
    assert_eq!(outcome("g.txt", gbk, "二"), ("second".into(), String::new()));
    let late = [&b"\xD2\xBB a\n"[..], &b"x y\n".repeat(400_000), b"\xB6\xFE \xD2\xBB\n"].concat();
    assert_eq!(outcome("g.txt", late, "二").0, "second");
    let saved = |encoding: &'static encoding_rs::Encoding, text| encoding.encode(text).0;
    assert_eq!(outcome("g.txt", saved(encoding_rs::GBK, "甲 乙\n乙 丙\n"), "甲").0, "second");
    assert_eq!(
        outcome("g.txt", saved(encoding_rs::GBK, "石头 剪刀\n剪刀 布\n"), "石头").0,
        "second"
    );
    let russian = saved(encoding_rs::WINDOWS_1251, "Москва Тверь\nТверь Псков\n");
    assert_eq!(outcome("g.txt", &russian, "Москва").0, "second");
    with_file("g.txt", russian, "solve graph:g.txt Омск").refuses(2, &["read as windows-1251"]);
    assert_eq!(outcome("g.txt", b"caf\xE9 th\xE9\nth\xE9 eau", "café").0, "second");
}

#[test]
fn each_form_is_the_same_path_of_two_arcs() {
    for (name, text, token, said) in [
        ("g.csv", "a,C#\nC#,d\n", "a", ""),
        ("g.txt", "a F#\nF# d # a note\n", "a", ""),
        ("g.csv", "a,F#m\nF#m,d\n", "a", ""),
        ("g.txt", "1 2# a note\n2 3#more\n", "1", ""),
        ("g.csv", "\"New York\",\"Boston, MA\"\n\"Boston, MA\", \"x\"\"y\"\n", "'New York'", ""),
        (
            "g.csv",
            "New York;Los Angeles\nLos Angeles;x\nSan Jose\n",
            "'\"New York\"' 'San Jose'",
            "",
        ),
        ("g.txt", "\"a b\" -> \"c->d\"\n\"c->d\" -> e\n", "'a b'", ""),
        ("g.csv", "\"# arcs, two\"\n\"a,b\"\nb c,\n", "a", ""),
        ("g.edgelist", "1 2 {}\n2 3 {'weight': 3, 'colour': 'red'}\n", "1", "columns 1 and 2"),
        ("g.csv", "Source,Target,Weight\np,q,1\nq,r,1\n", "p", "for a header"),
        ("g.csv", "p;q;1,5;\"two\nlines\"\nq;r;2;\n", "p --graph-columns 1,2", ""),
        ("g.dot", "digraph play {\n  node [shape=circle];\n  p -> q;\n  q -> r;\n}\n", "p", ""),
        (
            "g.gv",
            "Digraph { // a note\r起点 -> \"b c\":n -> -1.5 [label=<<b>x</b>>]; /* 1 -> 2 */ }",
            "起点",
            "",
        ),
        (
            "g.dot",
            "strict digraph { rankdir=LR {a b} -> {rank=same; c d} subgraph s { c -> e } d -> e }",
            "b",
            "",
        ),
        ("g.dot", "p q\nq r\n", "p", ""),
        (
            "g.dot",
            "digraph { a, b [label=\"x\"+\"y\"] a:p:n -> c, d; c -> e d -> \"\" + \"e\" }",
            "a",
            "",
        ),
        ("g.dot", "digraph { subgraph s { x } x -> y a -> subgraph s { } }", "a", ""),
        (
            "g.dot",
            &format!("digraph {{ {} a -> b\n{0} b -> c }}", "x -> y [k=v] ".repeat(3000)),
            "a",
            "",
        ),
        ("g.txt", "s{0} -> s{1}\ns{1} -> s{2}\n", "s{0}", ""),
        ("g.csv", "a,b,go,1\nb,c,x;y;z,x->y\n", "a --graph-columns 1,2", ""),
        ("g.csv", "####,,\n\"#note, x\"\n\"a->b\"\n\"b c # note, x\"\n", "a", ""),
    ] {
        for bytes in encodings(text).into_iter().take(4) {
            let (winner, err) = outcome(name, bytes, token);
            assert_eq!(winner, "second", "{text}");
            assert!(err.contains(said) && err.is_empty() == said.is_empty(), "{text}: {err}");
        }
    }
    assert_eq!(outcome("g.dot", "graph { a -- b }", "b").0, "draw");
}

#[test]
fn a_name_with_spaces_is_quoted_in_text_and_plain_in_json() {
    let (text, solve) = ("\"New York\",\"Boston\"\n", "solve graph:g.csv 'New York'");
    assert!(with_file("g.csv", text, solve).answer().contains("\"New York\" -> Boston"));
    let moves = &with_file("g.csv", text, &format!("{solve} --json")).json()["moves"];
    assert_eq!(moves, &json!([{"component": 1, "from": ["New York"], "to": [["Boston"]]}]));
    assert_eq!(outcome("g.csv", text, "Boston").0, "second");
    assert_eq!(outcome("g.txt", "a b\nc d", "'a c'").0, "second", "these are two tokens");
}

#[test]
fn a_header_is_read_as_the_options_say() {
    let text = "4 3\n1 2\n2 3\n2 4\n";
    with_file("g.txt", text, "solve graph:g.txt 4")
        .refuses(2, &["g.txt:1:1", " --graph-header", "--no-graph-header"]);
    assert_eq!(outcome("g.txt", text, "4 --no-graph-header"), ("first".into(), String::new()));
    assert_eq!(outcome("g.txt", text, "4 --graph-header"), ("second".into(), String::new()));
    assert_eq!(outcome("g.txt", "5 1\n1 2 9\n", "5 --graph-header").0, "second");
    assert_eq!(outcome("g.txt", "3\n0 1\n", "2 --graph-header").0, "second");
    with_file("g.txt", "3\n0 1\n", "solve graph:g.txt 3 --graph-header")
        .refuses(2, &["no vertex `3`"]);
    for text in ["Id,Source,Target\n3,1,2\n", "Target,Source\n2,1\n", ",source,target\n0,1,2\n"] {
        assert_eq!(outcome("g.csv", text, "1").0, "first", "{text}");
        assert_eq!(outcome("g.csv", text, "2 --graph-header").0, "second", "{text}");
    }
    with_file("g.txt", "4 9\n1 2\n", "solve graph:g.txt 1 --graph-header")
        .refuses(2, &["does not fit"]);
    with_file("g.txt", "5 1\n1 2 9\n", "solve graph:g.txt 1")
        .refuses(2, &["g.txt:1:1", "--graph-header"]);
}

#[test]
fn a_doubtful_file_is_refused_at_its_place() {
    for (name, text, place, cause) in [
        ("g.csv", "a,b\nb,#REF!\n", "g.csv:2:3", "`#REF!`"),
        ("g.csv", "a,b\n#N/A,c\n", "g.csv:2:1", "error cell"),
        ("g.csv", "a,\"b\nb,c\n", "g.csv:1:3", "never closed"),
        ("g.txt", "a, b c\n", "g.txt:1:4", "one name or several"),
        ("g.csv", "a,b\nb,#ARG!\n", "g.csv:2:3", "error cell"),
        ("g.csv", "a,b,1,x\nb,,0,y\n", "g.csv:2:1", "missing"),
        ("g.txt", "a -- b\n", "g.txt:1:3", "--graph-direction"),
        ("g.txt", "a b#note\nb c\n", "g.txt:1:3", "may start a comment"),
        ("g.csv", "a,b# first\nb,c#second\n", "g.csv:1:3", "may start a comment"),
        ("g.csv", "a,b\n#1,a\nb,\"#1\"\n", "g.csv:2:1", "may start a comment"),
        ("g.csv", "a,,5\nb,a,\n", "g.csv:1:1", "missing"),
        ("g.csv", "from,to,weight\na,,5\n", "g.csv:2:1", "missing"),
        ("g.csv", "a,b,go\nb,c,stop\n", "g.csv:1:5", "--graph-columns"),
        ("g.txt", "a -> b, c\nb -> d, e\n", "g.txt:1:9", "--graph-format adjacency"),
        ("g.dot", "graph {\n a -> b }", "g.dot:2:4", "`--`"),
        ("g.txt", "a -> b -> c\n", "g.txt:1:3", "each side"),
        ("g.dot", "digraph {\n a -> ;\n}", "g.dot:2:7", "Graphviz"),
        ("g.dot", &format!("digraph {}", "{".repeat(99_999)), "g.dot:1:60", "too deeply"),
    ] {
        with_file(name, text, &format!("solve graph:{name} a")).refuses(2, &[place, cause, "^"]);
    }
}

#[test]
fn a_plain_comment_and_a_colour_raise_no_doubt() {
    assert_eq!(outcome("g.csv", "#tail,head\na,b\n", "a"), ("first".into(), String::new()));
    let (winner, said) = outcome("g.txt", "1 2 {'weight': 3, 'color': '#f00'}\n", "1");
    assert!(winner == "first" && !said.contains("comment"), "{said}");
}

#[test]
fn a_list_passes_over_the_gaps_between_vertices_and_a_tally_does_not() {
    let run = |words: &str| with_file("g.txt", "5 -> 2\n2 -> 1\n", words);
    assert_eq!(run("list graph:g.txt --from 1 --to 5").answer().trim(), "1\n5");
    run("list graph:g.txt --to 5").refuses(2, &["no vertex `0`"]);
    run("tally graph:g.txt --from 1 --to 5").refuses(2, &["no vertex `3`"]);
}
