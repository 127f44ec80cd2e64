//! Games on a board of square cells.

pub(super) mod attacks;
mod board;
pub(super) mod chomp;
pub(super) mod cram;
#[cfg(test)]
mod tests;
