//! The allocator of glibc reserves 64 MiB of addresses for each thread, its arena. Under `ulimit -v`
//! a few threads would so take all that there is, and leave nothing for the work.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

use rustix::process::{Resource, getrlimit};
use signal_hook::consts::SIGPIPE;

const MOST_ARENAS: &str = "MALLOC_ARENA_MAX";
/// The loader hides that variable from a privileged program, which must not start again for ever.
const HAS_RESTARTED: &str = "SPRAGUE_RESTARTED";
/// The main thread's arena reserves nothing. The others take a sixteenth of the cap at most.
const CAP_FOR_AN_ARENA: u64 = 1 << 30;

/// Under such a cap, starts this process again with fewer arenas, as no safe call sets their number
/// in a running program. It must come before any input is read.
pub fn fit_into_cap() {
    let Some(cap) = getrlimit(Resource::As).current else { return };
    if [MOST_ARENAS, HAS_RESTARTED].iter().any(|name| env::var_os(name).is_some()) {
        return;
    }
    let Some(mut command) = own_command() else { return };
    let arenas = 1 + cap / CAP_FOR_AN_ARENA;
    let _ = command.env(MOST_ARENAS, arenas.to_string()).env(HAS_RESTARTED, "1").exec();
    // It has failed, after making a closed pipe fatal.
    let _ = signal_hook::flag::register(SIGPIPE, Arc::default());
}

/// The command that started this process. There is none under an emulator or valgrind, or if the
/// file has been replaced.
fn own_command() -> Option<Command> {
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let program = env::current_exe().ok()?;
    if identity(&program)? != identity(Path::new("/proc/self/exe"))? {
        return None;
    }
    // If the loader was started by hand, it is the program, and `env::args` lacks its options.
    let line = fs::read("/proc/self/cmdline").ok()?;
    let mut words = line.strip_suffix(b"\0")?.split(|&byte| byte == 0).map(OsStr::from_bytes);
    let mut command = Command::new(program);
    command.arg0(words.next()?).args(words);
    Some(command)
}
