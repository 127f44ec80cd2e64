//! Positions as text.

mod parse;
mod print;
mod words;
