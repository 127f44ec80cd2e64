//! Text as people really save and type it.

mod decode;
mod fold;
mod input;

pub use decode::decode;
pub use fold::{fold, fold_arguments, fold_notation, is_title, without_comment};
pub use input::{Input, MARGIN};
