//! Runs that are stopped and resumed, and files that must be refused.

use std::path::Path;
use std::time::Duration;

use crate::{command, finish, run};

const VERSION_1: &[u8] = include_bytes!("../data/officers-v1.ckpt");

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
        assert_eq!(finish(child).code, if signal == "INT" { 130 } else { -1 });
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
