//! The allocator of glibc reserves 64 MiB of addresses for each thread, its arena. Under `ulimit -v`
//! a few threads would so take all that there is, and leave nothing for the work.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs};

use rustix::process::{Resource, getrlimit};

/// The allocator's own variable cannot tell this, as the loader hides it from a privileged program.
const HAS_RESTARTED: &str = "SPRAGUE_ONE_ARENA";

/// Under such a cap, starts this process again with one arena for all its threads. No safe call
/// sets that in a running program. It must come before any input is read.
pub fn keep_to_one() {
    if getrlimit(Resource::As).current.is_none() || env::var_os(HAS_RESTARTED).is_some() {
        return;
    }
    // If the loader was started by hand, it is the program, and `env::args` lacks its options.
    let (Ok(program), Ok(line)) = (env::current_exe(), fs::read("/proc/self/cmdline")) else {
        return;
    };
    let mut words = line.split(|&byte| byte == 0).map(OsStr::from_bytes);
    // A zero ends each word, the last one too.
    words.next_back();
    let _ = Command::new(program)
        .arg0(words.next().unwrap_or_default())
        .args(words)
        .envs([("MALLOC_ARENA_MAX", "1"), (HAS_RESTARTED, "1")])
        .exec();
}
