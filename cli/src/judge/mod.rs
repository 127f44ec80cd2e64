//! Judge input: bytes become numbers, numbers become cases, and a case becomes a position.

mod cases;
mod layout;
mod numbers;
mod plain;
mod scan;
mod template;
#[cfg(test)]
mod tests;

pub use cases::{Cases, Ending};
pub use layout::{Case, Layout};
pub use template::Template;
