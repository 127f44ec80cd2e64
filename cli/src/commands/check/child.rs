//! Runs the program under test, and sees that nothing of it is left afterwards.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::problem::{Problem, Solved};
use crate::failure::{Failure, Result};
use crate::render::abridge;
use crate::terminal::check_interrupt;

/// What a program may print beyond twice the right answers.
const SPARE_OUTPUT: usize = 1 << 20;

pub(super) struct Program {
    pub(super) command: Vec<OsString>,
    pub(super) timeout: Duration,
}

pub(super) struct Difference {
    pub(super) complaint: String,
    pub(super) printed: String,
    /// The first case with a wrong or missing answer.
    pub(super) case: Option<usize>,
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Reads up to `most` bytes on a thread. With `drain`, it then goes on reading, to no purpose.
fn collect(
    stream: Option<impl Read + Send + 'static>,
    most: usize,
    drain: bool,
) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut stream, mut bytes) = (stream?, Vec::new());
        stream.by_ref().take(most as u64).read_to_end(&mut bytes).ok()?;
        sender.send(bytes).ok().filter(|()| drain)?;
        std::io::copy(&mut stream, &mut std::io::sink()).ok()
    });
    receiver
}

impl Program {
    pub(super) fn try_cases(
        &self,
        cases: &[Solved],
        problem: &Problem,
    ) -> Result<Option<Difference>> {
        let (input, expected) = (problem.input(cases), Problem::output(cases));
        let most = 2 * expected.len() + SPARE_OUTPUT;
        let (status, bytes, errors) = self.run(input, most)?;
        let printed = String::from_utf8_lossy(&bytes);
        let mut words = printed.split_whitespace();
        let case = cases
            .iter()
            .position(|case| case.answer.split_whitespace().any(|word| words.next() != Some(word)));
        let complaint = match status {
            _ if bytes.len() >= most => {
                "The program printed without end, and was stopped.".to_owned()
            }
            None => format!(
                "The program ran out of time ({} s), and was stopped.",
                self.timeout.as_secs_f64()
            ),
            Some(status) if !status.success() => {
                format!("The program crashed ({status}).\n{}", shown(&errors)).trim_end().to_owned()
            }
            _ if case.is_some() => "The program gives a wrong answer.".to_owned(),
            _ if words.next().is_some() => "The program prints more than the answers.".to_owned(),
            _ => return Ok(None),
        };
        Ok(Some(Difference { complaint, printed: shown(&bytes), case }))
    }

    /// How it ended, if it did so by itself, and what it wrote to each stream.
    fn run(&self, input: String, most: usize) -> Result<(Option<ExitStatus>, Vec<u8>, Vec<u8>)> {
        let refuse = |error| Failure::file("run", self.command[0].display(), error);
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = Running(command.spawn().map_err(refuse)?);
        let stdin = child.0.stdin.take();
        // A program may rightly stop reading early.
        std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        let (output, errors) = (
            collect(child.0.stdout.take(), most, false),
            collect(child.0.stderr.take(), 2000, true),
        );
        let (started, mut printed) = (Instant::now(), None);
        let status = loop {
            check_interrupt()?;
            printed = printed.or_else(|| output.try_recv().ok());
            let status = child.0.try_wait().map_err(refuse)?;
            if status.is_some()
                || started.elapsed() > self.timeout
                || printed.as_ref().is_some_and(|bytes| bytes.len() >= most)
            {
                break status;
            }
            std::thread::sleep(Duration::from_micros(300));
        };
        drop(child);
        let rest = |stream: Receiver<Vec<u8>>| {
            stream.recv_timeout(Duration::from_secs(1)).unwrap_or_default()
        };
        Ok((status, printed.unwrap_or_else(|| rest(output)), rest(errors)))
    }
}

fn shown(bytes: &[u8]) -> String {
    abridge(
        crate::render::printable(String::from_utf8_lossy(bytes).replace('\r', "").trim_end()),
        300,
    )
}
