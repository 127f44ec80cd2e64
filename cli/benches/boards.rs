//! `sprague value` on boards, against igsolve if that is on the PATH.

mod common;

use std::process::Command;

use common::{is_installed, sprague, time};

/// The game, its rows, its columns and its published value.
const RACES: [(&str, &str, &str, &str); 5] = [
    ("cram", "4", "9", "1"),
    ("cram", "5", "7", "1"),
    ("cram", "3", "13", "2"),
    ("cram", "5", "8", "1"),
    ("chomp", "12", "12", "41"),
];

fn main() {
    let has_peer = is_installed("igsolve");
    println!("{:12}{:>9}{:>19}{:>19}", "board", "igsolve", "default", "1 thread");
    let mut products = [1.0; 2];
    for (game, rows, columns, value) in RACES {
        let table: &[&str] = if game == "cram" { &["--tt", "hash-map"] } else { &[] };
        let mut igsolve = Command::new("igsolve");
        igsolve.args(table).args([game, "--rows", rows, "--cols", columns]);
        let peer = if has_peer { time(&mut igsolve, None, 3).0 } else { f64::NAN };
        let board = format!("{rows}x{columns}");
        print!("{game:6}{board:6}{peer:7.2} s");
        for (options, product) in [&[][..], &["--threads", "1"]].into_iter().zip(&mut products) {
            let (ours, printed) = time(sprague(&["value", game, &board]).args(options), None, 5);
            assert_eq!(printed.trim(), value);
            print!("{ours:10.3} s {:5.1}x", peer / ours);
            *product *= if game == "cram" { peer / ours } else { 1.0 };
        }
        println!();
    }
    let means = products.map(|product| format!("{:18.1}x", product.powf(0.25)));
    println!("{:21}{}", "geometric mean, Cram", means.concat());
}
