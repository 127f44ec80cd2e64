//! Answers as text, JSON and pictures.

mod explain;
mod plot;
mod sheet;
mod solution;

pub use explain::explain;
pub use plot::Plot;
pub use sheet::{Format, Sheet};
pub use solution::{solution_json, solution_text};

/// Cuts the middle out of a text that is longer than `width`.
pub fn abridge(text: impl std::fmt::Display, width: usize) -> String {
    let chars: Vec<char> = text.to_string().chars().collect();
    if chars.len() <= width {
        return chars.into_iter().collect();
    }
    let tail = width / 3;
    chars[..width - tail - 1].iter().chain(&['…']).chain(&chars[chars.len() - tail..]).collect()
}

/// Writes `value` as one line of JSON.
pub fn json_line(
    value: &impl serde::Serialize,
    out: &mut impl std::io::Write,
) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
