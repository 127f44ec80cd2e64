//! The last resort. Work stops itself at a limit or a signal; this thread ends the process where
//! it does not: inside a library, a rule file, or a wait for input.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use sprague::message;
use sprague_front::failure::Failure;

use crate::process::group::Group;
use crate::process::{clock, memory, signals};
use crate::report::{Exit, report};
use crate::terminal;

/// How long work has to notice a signal, before it is taken to be waiting for input.
const GRACE: Duration = Duration::from_millis(250);
/// In bytes a millisecond: no program fills memory faster.
const FILL_RATE: u64 = 8 << 20;

pub type Complaint = Arc<dyn Fn() -> Failure + Send + Sync>;

static DEADLINE: Mutex<Option<(Duration, Complaint)>> = Mutex::new(None);

/// It must not outlive this process.
static CHILD: Mutex<Option<Group>> = Mutex::new(None);

fn deadline() -> MutexGuard<'static, Option<(Duration, Complaint)>> {
    DEADLINE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn start() {
    if memory::address_cap().is_some() {
        signals::exit_in_place_of_abort(Exit::Limit as i32);
    }
    // The process may be suspended before the thread has had its first turn.
    clock::tick();
    match std::thread::Builder::new().stack_size(1 << 17).spawn(watch) {
        Ok(_) => signals::catch_ctrl_c(),
        // Nothing could end a wait, so Ctrl-C must keep its own effect.
        Err(_) => clock::run_free(),
    }
}

/// Does `work`, and ends the process with `complaint` if that goes on past `until`.
pub fn bound<T>(until: Duration, complaint: &Complaint, work: impl FnOnce() -> T) -> T {
    let outer = deadline().replace((until, Arc::clone(complaint)));
    let result = work();
    *deadline() = outer;
    result
}

fn child() -> MutexGuard<'static, Option<Group>> {
    CHILD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the child that is to end, and to pause, along with this process.
pub fn start_child(command: &mut Command) -> io::Result<Child> {
    let mut own = child();
    let (group, started) = Group::start(command)?;
    *own = Some(group);
    Ok(started)
}

pub fn end_child() {
    *child() = None;
}

#[cfg(unix)]
fn suspend_with_child() {
    // The lock keeps another child from starting meanwhile.
    match &*child() {
        Some(group) => group.stopped(signals::suspend),
        None => signals::suspend(),
    }
}

fn watch() {
    let (mut interrupted_at, mut pause) = (None, 2);
    loop {
        std::thread::sleep(Duration::from_millis(pause));
        #[cfg(unix)]
        if signals::must_suspend() {
            suspend_with_child();
        }
        clock::tick();
        let now = clock::now();
        let grace = if signals::has_work_to_save() { 40 * GRACE } else { GRACE };
        if signals::is_interrupted() && now > *interrupted_at.get_or_insert(now) + grace {
            end(&Failure::interrupted());
        }
        if let Some((_, complaint)) = deadline().as_ref().filter(|(until, _)| now > *until) {
            end(&complaint());
        }
        let bytes = memory::limit().bytes;
        // Half of the margin that the manual allows. The rest is for what comes between two looks.
        match bytes.saturating_add(bytes / 8 + (12 << 20)).checked_sub(memory::used()) {
            // The limit may be about to be set, so the pauses grow slowly.
            Some(room) => pause = (room / FILL_RATE).clamp(1, 50).min(pause + 1),
            None => end(&Failure::out_of_memory(message!("the work"), bytes)),
        }
    }
}

fn end(failure: &Failure) -> ! {
    end_child();
    if failure.is_limit() {
        terminal::rescue_answers();
    }
    let exit = report(failure);
    signals::pass_on();
    std::process::exit(exit as i32)
}
