//! How much memory the process has, and how much it may have.

use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use memory_stats::memory_stats;
use sprague::internal::anonymous_bytes;

use super::clock;

const MIB: u64 = 1 << 20;
/// What the program takes before any work, and is not held against the limit.
const OWN_SIZE: u64 = 12 * MIB;
/// The part of that which is not its file.
const OWN_DATA: u64 = 4 * MIB;

static LIMIT: OnceLock<Limit> = OnceLock::new();

/// The memory limit of this run.
#[derive(Clone, Copy)]
pub struct Limit {
    pub bytes: u64,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// `--max-memory`, or its default.
    Option,
    FreeMemory,
    /// A cap on the address space or on the cgroup, which no option lifts.
    System,
}

/// Fixes the limit of this run: `wanted`, unless the system allows less.
pub fn set_limit(wanted: Limit) -> u64 {
    let choose = || {
        let own = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        // The rest is for what the watchdog lets pass.
        let cgroup = cgroup_room(Path::new("/sys/fs/cgroup"), &own).map(|room| room / 5 * 4);
        let cgroup = cgroup.map(|room| room.saturating_sub(2 * OWN_SIZE));
        // The lists of a search double as they grow. A long table reserves just what it needs.
        let tenths = if wanted.origin == Origin::FreeMemory { 9 } else { 5 };
        let caps = cgroup.into_iter().chain(address_room().map(|room| room / 10 * tenths));
        match caps.min().map(|cap| cap.max(MIB)).filter(|&cap| cap < wanted.bytes) {
            Some(bytes) => Limit { bytes, origin: Origin::System },
            None => wanted,
        }
    };
    LIMIT.get_or_init(choose).bytes
}

/// None is kept until it is set.
pub fn limit() -> Limit {
    LIMIT.get().copied().unwrap_or(Limit { bytes: u64::MAX, origin: Origin::Option })
}

/// The resident bytes that count against the limit, as of the last millisecond.
pub fn used() -> u64 {
    static LAST: Mutex<(Duration, u64)> = Mutex::new((Duration::ZERO, 0));
    let (mut last, now) = (LAST.lock().unwrap_or_else(PoisonError::into_inner), clock::now());
    if now >= last.0 {
        let (resident, own) = match anonymous_bytes() {
            Some(bytes) => (bytes, OWN_DATA),
            None => (memory_stats().map_or(0, |stats| stats.physical_mem as u64), OWN_SIZE),
        };
        *last = (now + Duration::from_millis(1), resident.saturating_sub(own));
    }
    last.1
}

/// The memory that the machine can give without swapping, if it tells.
pub fn free() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // On macOS sysinfo counts the pages that other programs are using as available.
    let free = match cfg!(target_vendor = "apple") {
        true => system.total_memory().saturating_sub(system.used_memory()),
        false => system.available_memory(),
    };
    Some(free).filter(|&free| free > 0)
}

/// The cap on the address space, as from `ulimit -v` or `ulimit -d`.
pub fn address_cap() -> Option<u64> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|cap| getrlimit(cap).current).min()
    }
    #[cfg(not(unix))]
    None
}

fn address_room() -> Option<u64> {
    // The program's own image, then the stacks of its threads.
    let room = address_cap()?.saturating_sub(2 * OWN_SIZE);
    Some(room - (room / 3).min(72 * MIB))
}

/// What the tightest of the process's cgroups and their ancestors has left. `own` is the text of
/// `/proc/self/cgroup`. Cached files do not count, as the kernel drops them when it must.
fn cgroup_room(root: &Path, own: &str) -> Option<u64> {
    let room = |folder: &Path, cap: &str, taken: &str| {
        let read = |name| std::fs::read_to_string(folder.join(name)).ok();
        // Version 1 writes "no cap" as a number near 2^63.
        let cap = read(cap)?.trim().parse::<u64>().ok().filter(|&cap| cap < 1 << 60)?;
        let statistics = read("memory.stat").unwrap_or_default();
        let taken = statistics.lines().find_map(|line| line.strip_prefix(taken)?.parse().ok());
        Some(cap.saturating_sub(taken.unwrap_or(0)))
    };
    let of_line = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let (root, cap, taken) = match controllers {
            "" => (root.to_owned(), "memory.max", "anon "),
            "memory" => (root.join("memory"), "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        Path::new(path).ancestors().filter_map(|group| room(&root.join(group), cap, taken)).min()
    };
    own.lines().filter_map(of_line).min()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tightest_cgroup_counts_in_either_version() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("slurm/memory.max", "900\n"),
            ("slurm/memory.stat", "anon 100\nfile 700\n"),
            ("slurm/job/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/job/memory.limit_in_bytes", "500\n"),
        ] {
            let file = root.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        }
        let room = |own| super::cgroup_room(root.path(), own);
        assert_eq!(room("0::/slurm/job\n"), Some(800));
        assert_eq!(room("5:cpu:/other\n4:memory:/job\n0::/\n"), Some(500));
        assert_eq!(room("4:memory:/\n0::/\n"), None);
    }
}
