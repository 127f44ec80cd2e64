//! The program, run as a user runs it.

mod boards;
mod check_and_play;
mod checkpoints;
mod docs;
mod files;
mod formulas;
mod graph_files;
mod guesses;
mod judge_input;
mod layouts;
mod limits;
mod long_runs;
mod many_graphs;
mod messages;
mod misere;
mod proofs;
mod rule_checks;
mod solve;
#[cfg(target_os = "linux")]
mod system;
mod tables;
mod textbook;

use std::io::Write;
use std::process::{Child, Command, Stdio};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprague"));
    command.args(shell_words::split(line).unwrap()).current_dir(ROOT);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A script's `&` and `nohup` start the tests with signals ignored. Children would inherit that,
/// but a signal that has a handler here has its usual effect there.
#[cfg(unix)]
fn let_children_heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    use signal_hook::flag;
    use std::sync::{Arc, Once};

    static DONE: Once = Once::new();
    DONE.call_once(|| {
        for signal in [SIGINT, SIGQUIT] {
            flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
        // Under `nohup` the tests themselves must outlive the terminal.
        flag::register(SIGHUP, Arc::default()).unwrap();
    });
}

fn finish(child: Child) -> Ran {
    let done = child.wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { code: done.status.code().unwrap_or(-1), out: text(done.stdout), err: text(done.stderr) }
}

fn feed(line: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(line).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may rightly stop reading early.
    std::thread::spawn(move || stdin.write_all(&input));
    finish(child)
}

fn run(line: &str) -> Ran {
    feed(line, "")
}

impl Ran {
    #[track_caller]
    fn answer(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.answer()).unwrap()
    }

    #[track_caller]
    fn refuses(&self, code: i32, mentions: &[&str]) {
        assert_eq!(self.code, code, "{self:?}");
        assert!(mentions.iter().all(|text| self.err.contains(text)), "{mentions:?} in {self:?}");
    }
}
