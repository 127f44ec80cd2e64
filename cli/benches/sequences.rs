//! `sprague table --summary` against ogsolve's best method, if `ogsolve` is on the PATH.

mod common;

use std::process::Command;

use common::{is_installed, median, sprague, time};

const ROUNDS: usize = 5;
/// The peer sits out the later rounds once it has taken this long.
const PEER_SECONDS: f64 = 8.0;

/// Each way to run: its name, the kernel that it forces, and more options. A processor that lacks the
/// kernel takes its fastest.
const WAYS: [(&str, &str, &[&str]); 4] = [
    ("avx2", "avx2", &[]),
    ("avx2, 1 thread", "avx2", &["--threads", "1"]),
    ("fastest", "", &[]),
    ("portable", "portable", &[]),
];

/// Codes with dense or late rare heaps, each with its last heap and ogsolve's best method.
const HARD: [(&str, &str, &str); 7] = [
    ("0.06", "200000", "naive"),
    ("0.162", "200000", "naive"),
    ("0.76", "150000", "naive"),
    ("0.014", "1000000", "rcs"),
    ("0.172", "1000000", "rcs"),
    ("0.204", "1000000", "rc2s"),
    ("0.404", "2000000", "rcs"),
];

/// Tables that take ogsolve about a second, where the first heaps are much of the work.
const SHORT: [(&str, &str, &str); 8] = [
    ("0.6", "100000", "rc"),
    ("0.007", "50000", "rcs"),
    ("0.06", "50000", "naive"),
    ("0.76", "40000", "naive"),
    ("0.014", "100000", "rcs"),
    ("0.172", "100000", "rcs"),
    ("0.204", "100000", "rc2s"),
    ("0.404", "200000", "rcs"),
];

fn main() {
    let rows = include_str!("../tests/data/sequences.tsv").lines().skip(2);
    let known = rows.map(|row| match row.split('\t').collect::<Vec<_>>()[..] {
        [game, to, last, max, zeros, sum, method] => {
            (game, to, method, Some([last, max, zeros, sum].join(",")))
        }
        _ => panic!("a row has seven fields"),
    });
    race(known);
    for rows in [&HARD[..], &SHORT] {
        race(rows.iter().map(|&(game, to, method)| (game, to, method, None)));
    }
}

/// Where a row has no known summary, all the ways must agree.
fn race<'a>(rows: impl Iterator<Item = (&'a str, &'a str, &'a str, Option<String>)>) {
    let has_peer = is_installed("ogsolve");
    println!(
        "{:6} {:>9} {:>9}{}",
        "game",
        "to",
        "ogsolve",
        WAYS.map(|way| format!("{:>20}", way.0)).concat()
    );
    let mut ratios = [const { Vec::new() }; WAYS.len()];
    for (game, to, method, mut expected) in rows {
        let (mut peer_times, mut own_times) = (Vec::new(), [const { Vec::new() }; WAYS.len()]);
        // In turns, so that a slow spell of the machine meets all the programs alike.
        for _ in 0..ROUNDS {
            if has_peer && peer_times.iter().sum::<f64>() < PEER_SECONDS {
                peer_times.push(
                    time(Command::new("ogsolve").args([game, "-n", to, "-m", method]), None, 1).0,
                );
            }
            for ((_, kernel, options), times) in WAYS.iter().zip(&mut own_times) {
                let mut command =
                    sprague(&["table", game, "--to", to, "--summary", "--format", "csv"]);
                let (seconds, printed) =
                    time(command.args(*options).env("SPRAGUE_KERNEL", kernel), None, 1);
                let summary = printed.lines().last().unwrap_or_default();
                assert_eq!(summary, expected.get_or_insert_with(|| summary.to_owned()));
                times.push(seconds);
            }
        }
        let peer = if has_peer { median(peer_times) } else { f64::NAN };
        print!("{game:6} {to:>9} {peer:7.2} s");
        for (ours, ratios) in own_times.map(median).into_iter().zip(&mut ratios) {
            print!("{ours:11.3} s {:5.1}x", peer / ours);
            ratios.push(peer / ours);
        }
        println!();
    }
    let mean = |ratios: Vec<f64>| ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!(
        "{:26}{}",
        "geometric mean",
        ratios.map(|ratios| format!("{:19.1}x", mean(ratios))).concat()
    );
}
