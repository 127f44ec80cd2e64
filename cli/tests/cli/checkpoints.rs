//! Runs that are stopped and resumed, and files that must be refused.

use std::path::Path;
use std::time::Duration;

use crate::{command, finish, run};

const VERSION_1: &[u8] = include_bytes!("../data/officers-v1.ckpt");
/// From `table 0.454 --to 2e7 --summary --max-memory 30`.
const VERSION_2: &[u8] = include_bytes!("../data/0.454-v2.ckpt");

fn summary(to: u64, file: Option<&Path>) -> crate::Ran {
    let option = file.map_or(String::new(), |file| format!("--checkpoint {}", file.display()));
    run(&format!("table 0.6 --to {to} --summary {option}"))
}

#[test]
fn a_version_1_file_opens_whole_and_resumes_to_any_length() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    std::fs::write(&file, VERSION_1).unwrap();
    for to in [10, 2000] {
        assert_eq!(summary(to, Some(&file)).answer(), summary(to, None).answer());
        assert_eq!(std::fs::read(&file).unwrap(), VERSION_1, "nothing was computed again");
    }
    for to in [30_000, 25_000, 50_000] {
        assert_eq!(summary(to, Some(&file)).answer(), summary(to, None).answer());
    }
}

/// Under this memory limit, a table of over 16 million values gives way to a run.
fn long_summary(code: &str, range: &str, file: &Path) -> crate::Ran {
    run(&format!("table {code} {range} --summary --max-memory 30 --checkpoint {}", file.display()))
}

#[test]
fn a_version_2_file_opens_whole_and_stays_small() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    std::fs::write(&file, VERSION_2).unwrap();
    let whole = |range| run(&format!("table 0.454 {range} --summary")).answer();
    for range in ["--to 10", "--to 19000001", "--from 400000 --to 3333333"] {
        assert_eq!(long_summary("0.454", range, &file).answer(), whole(range));
        assert!(std::fs::read(&file).unwrap() == VERSION_2, "nothing was proved again");
    }
    assert_eq!(long_summary("0.454", "--to 3e7", &file).answer(), whole("--to 3e7"));
    assert!(file.metadata().unwrap().len() < 1 << 20);
    // Entries need a table, which is saved before the run and does not displace it.
    let entries = "table 0.454 --from 999990 --to 1e6 --format csv";
    assert_eq!(
        run(&format!("{entries} --checkpoint {}", file.display())).answer(),
        run(entries).answer()
    );
    let before = std::fs::read(&file).unwrap();
    assert_eq!(long_summary("0.454", "--to 29e6", &file).answer(), whole("--to 29e6"));
    assert!(before.len() > 1_000_000 && std::fs::read(&file).unwrap() == before);
}

#[test]
fn a_version_1_file_keeps_its_values_when_a_run_takes_over() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    // The third nearly fills the memory of the run, and the last does not fit.
    for length in [2000, 200_000, 15_000_000, 17_000_000] {
        run(&format!("table 0.106 --to {length} --summary --checkpoint {}", file.display()))
            .answer();
        let old = std::fs::read(&file).unwrap();
        let whole = run("table 0.106 --to 2e7 --summary").answer();
        for _ in 0..2 {
            assert_eq!(long_summary("0.106", "--to 2e7", &file).answer(), whole);
            let new = std::fs::read(&file).unwrap();
            assert!((old[12], new[12]) == (1, 2) && new[56..].starts_with(&old[56..]));
        }
        std::fs::remove_file(&file).unwrap();
    }
}

#[test]
fn a_version_1_file_that_proves_a_period_needs_no_run() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("0.56 --checkpoint {}", folder.path().join("a").display());
    run(&format!("table {line} --from 7e5 --to 7e5")).answer();
    let old = std::fs::read(folder.path().join("a")).unwrap();
    assert_eq!(
        run(&format!("period {line}")).answer(),
        "0.56: period 144, preperiod 326640 (proved)\n"
    );
    assert!(std::fs::read(folder.path().join("a")).unwrap() == old);
}

#[test]
fn a_bad_version_2_file_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    let (run_at, end) =
        (u32::from_le_bytes(VERSION_2[24..28].try_into().unwrap()) as usize, VERSION_2.len());
    let flipped =
        [12, 24, 32, 39, 1000, run_at, run_at + 7, run_at + 9, end - 500, end - 1].map(|at| {
            let mut bytes = VERSION_2.to_vec();
            bytes[at] ^= 1;
            bytes
        });
    let cut = [run_at, run_at + 4, end - 1].map(|length| VERSION_2[..length].to_vec());
    for bytes in flipped.into_iter().chain(cut).chain([[VERSION_2, b"x"].concat()]) {
        std::fs::write(&file, &bytes).unwrap();
        long_summary("0.454", "--to 10", &file).refuses(2, &["damaged"]);
        assert!(std::fs::read(&file).unwrap() == bytes);
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_run_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (folder.path().join("a"), env!("CARGO_BIN_EXE_sprague"));
    std::fs::write(&file, VERSION_2).unwrap();
    let blocks = VERSION_2.len() / 512 + 100;
    let script = format!(
        "trap '' XFSZ; ulimit -f {blocks}; '{program}' table 0.454 --to 21e6 --summary --checkpoint {}",
        file.display()
    );
    let full = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    assert_eq!(full.status.code(), Some(2));
    let whole = run("table 0.454 --to 21e6 --summary").answer();
    assert_eq!(long_summary("0.454", "--to 21e6", &file).answer(), whole);
}

#[test]
fn a_bad_file_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    let flipped = |at: usize| {
        VERSION_1.iter().enumerate().map(|(place, byte)| byte ^ u8::from(place == at)).collect()
    };
    let cut = [0, 5, 20, 57, VERSION_1.len() - 1].map(|length| VERSION_1[..length].to_vec());
    let others = [b"some notes\n".to_vec(), [VERSION_1, b"x"].concat()];
    for bytes in (0..64).chain([1000]).map(flipped).chain(cut).chain(others) {
        std::fs::write(&file, &bytes).unwrap();
        summary(3000, Some(&file)).refuses(2, &["checkpoint"]);
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }
    std::fs::write(&file, VERSION_1).unwrap();
    run(&format!("period kayles --checkpoint {}", file.display())).refuses(2, &["0.6", "0.77"]);
    assert_eq!(std::fs::read(&file).unwrap(), VERSION_1);
}

#[cfg(unix)]
#[test]
fn a_run_resumes_after_ctrl_c_a_kill_or_a_full_disk() {
    crate::let_children_heed_signals();
    let expected = summary(120_000, None).answer();
    for signal in ["INT", "KILL"] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a");
        let child =
            command(&format!("table 0.6 --to 1e8 --summary --checkpoint {}", file.display()))
                .spawn()
                .unwrap();
        while file.metadata().map_or(true, |data| data.len() < 1000) {
            std::thread::sleep(Duration::from_millis(5));
        }
        let second = summary(10, Some(&file));
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(finish(child).code, -1);
        second.refuses(2, &["in use"]);
        assert_eq!(summary(120_000, Some(&file)).answer(), expected);
    }

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    std::fs::write(&file, VERSION_1).unwrap();
    let program = env!("CARGO_BIN_EXE_sprague");
    let script = format!(
        "trap '' XFSZ; ulimit -f 20; '{program}' table 0.6 --to 50000 --summary --checkpoint {}",
        file.display()
    );
    let full = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    assert_eq!(full.status.code(), Some(2));
    assert_eq!(summary(120_000, Some(&file)).answer(), expected);
}

/// From `value cram 4x7`, and then `value queens 9x9` and that of the board of Notakto below, each with `--threads 1`.
const SEARCH: &[u8] = include_bytes!("../data/search-v1.ckpt");

#[test]
fn a_stored_search_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    std::fs::write(&file, SEARCH).unwrap();
    for position in ["cram 4x7", "cram 7x4", "queens 9x9", "notakto ..ooo/oooo./o.ooo/o.o.o/ooooo"]
    {
        let line = format!("value {position} --threads 1 --max-steps 1000000");
        run(&line).refuses(3, &["--max-steps"]);
        let resumed = run(&format!("{line} --checkpoint {}", file.display()));
        assert_eq!(resumed.answer(), run(&format!("value {position}")).answer());
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_reaches_its_answer() {
    for asked in ["value cram 4x9 + 1", "solve cram 4x7 --misere --max-moves 0"] {
        let whole = run(asked).answer();
        for threads in [1, 3] {
            let folder = tempfile::tempdir().unwrap();
            let saving = format!("{asked} --checkpoint {}", folder.path().join("a").display());
            let line = format!("{saving} --threads {threads} --max-steps 5000000");
            let stops = (0..200).position(|_| run(&line).code == 0).expect(&line);
            // Helpers do work that is not counted, and on a busy machine they may do it all.
            assert!(stops > 0 || threads > 1, "{line}");
            assert_eq!(run(&saving).answer(), whole);
        }
    }
}

#[test]
fn a_search_leaves_alone_a_file_that_is_not_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a");
    let mut damaged = SEARCH.to_vec();
    *damaged.last_mut().unwrap() ^= 1;
    for (bytes, asked) in [
        (VERSION_1, "value cram 4x5"),
        (&damaged, "value cram 4x5"),
        (SEARCH, "table 0.6 --to 9"),
        (SEARCH, "value kayles 9"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        run(&format!("{asked} --checkpoint {}", file.display())).refuses(2, &["checkpoint"]);
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }
}
