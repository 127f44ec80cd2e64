//! `sprague table --summary` against ogsolve's best method, if `ogsolve` is on the PATH.

mod common;

use std::process::Command;

use common::{is_installed, sprague, time};

/// Each way to run: its name, the kernel that it forces, and more options.
const WAYS: [(&str, &str, &[&str]); 4] = [
    ("default", "", &[]),
    ("1 thread", "", &["--threads", "1"]),
    ("avx2", "avx2", &[]),
    ("portable", "portable", &[]),
];

fn main() {
    let rows = include_str!("../tests/data/sequences.tsv").lines().skip(2);
    let has_peer = is_installed("ogsolve");
    println!(
        "{:6} {:>9} {:>9}{}",
        "game",
        "to",
        "ogsolve",
        WAYS.map(|way| format!("{:>20}", way.0)).concat()
    );
    let mut ratios = [const { Vec::new() }; WAYS.len()];
    for row in rows.map(|row| row.split('\t').collect::<Vec<_>>()) {
        let [game, to, last, max, zeros, sum, method] = row[..] else {
            panic!("a row has seven fields")
        };
        let peer = || time(Command::new("ogsolve").args([game, "-n", to, "-m", method]), None, 1).0;
        let peer = if has_peer { peer() } else { f64::NAN };
        print!("{game:6} {to:>9} {peer:7.2} s");
        for ((_, kernel, options), ratios) in WAYS.iter().zip(&mut ratios) {
            let mut command = sprague(&["table", game, "--to", to, "--summary", "--format", "csv"]);
            let (ours, printed) =
                time(command.args(*options).env("SPRAGUE_KERNEL", kernel), None, 3);
            assert_eq!(printed.lines().last(), Some(&*[last, max, zeros, sum].join(",")));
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
