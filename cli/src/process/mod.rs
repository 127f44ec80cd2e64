//! The program as a process: its time, its memory, its threads and its signals.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod arenas;
pub mod clock;
pub mod group;
pub mod memory;
pub mod pool;
pub mod signals;
