//! `sprague count` against the usual C++ solution of HDU 1850, on 100 MB of cases.

mod common;

use std::fmt::Write;
use std::process::Command;

use common::{peak_memory, peer_file, scratch, sprague, time};

fn main() {
    let (input, usual) = (scratch("hdu1850.txt"), scratch("usual"));
    let mut rng = fastrand::Rng::with_seed(1850);
    let mut text = String::new();
    while text.len() < 100_000_000 {
        let heaps: Vec<String> =
            (0..rng.u32(2..=100)).map(|_| rng.u32(1..=1_000_000).to_string()).collect();
        writeln!(text, "{}\n{}", heaps.len(), heaps.join(" ")).unwrap();
    }
    std::fs::write(&input, text + "0\n").unwrap();
    let compiled =
        Command::new("c++").arg("-O2").arg(peer_file("usual.cpp")).arg("-o").arg(&usual).status();
    assert!(compiled.expect("this benchmark needs a C++ compiler").success());

    let (peer, expected) = time(&mut Command::new(&usual), Some(&input), 5);
    println!("{:18} {:6.1} ms", "usual C++", peer * 1e3);
    for kernel in ["avx2", "portable"] {
        let (ours, answers) =
            time(sprague(&["count"]).env("SPRAGUE_KERNEL", kernel), Some(&input), 11);
        assert!(answers == expected, "the answers differ");
        println!("sprague, {kernel:9} {:6.1} ms  {:4.1} times faster", ours * 1e3, peer / ours);
    }
    println!("peak memory: {}", peak_memory(&["count", input.to_str().unwrap()]));
    println!("start-up: {:.2} ms", time(&mut sprague(&["count"]), None, 101).0 * 1e3);
}
