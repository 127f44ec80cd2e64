//! Times whole processes, for all the benchmarks.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub fn sprague(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprague"));
    command.args(arguments);
    command
}

pub fn peer_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name)
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

pub fn median(times: impl IntoIterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) / 2].midpoint(times[times.len() / 2])
}

/// The median time of `runs` runs in seconds, and what the last one printed.
pub fn time(command: &mut Command, input: Option<&Path>, runs: usize) -> (f64, String) {
    let printed = scratch("printed.txt");
    let mut run = || {
        command.stdin(input.map_or(Stdio::null(), |path| File::open(path).unwrap().into()));
        command.stdout(File::create(&printed).unwrap());
        let start = Instant::now();
        assert!(command.status().unwrap().success(), "{command:?} failed");
        start.elapsed().as_secs_f64()
    };
    let seconds = median((0..runs).map(|_| run()));
    (seconds, std::fs::read_to_string(printed).unwrap())
}

/// Peak resident memory in MiB, where GNU time can tell it.
pub fn peak_memory(arguments: &[&str]) -> String {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%M", env!("CARGO_BIN_EXE_sprague")]).args(arguments).stdout(Stdio::null());
    let kib = timed
        .output()
        .ok()
        .and_then(|done| String::from_utf8(done.stderr).ok()?.trim().parse::<f64>().ok());
    kib.map_or("unknown (needs GNU time)".to_owned(), |kib| format!("{:.1} MiB", kib / 1024.0))
}
