//! The smaller module, which the page starts with. See `src/lib.rs`.

pub use sprague_answers::Session;
