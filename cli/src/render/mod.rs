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

/// Breaks `text` at spaces into lines of about `width`, with `indent` before all but the first.
pub fn wrap(text: &str, width: usize, indent: &str) -> String {
    let (mut wrapped, mut used) = (String::new(), 0);
    for word in text.split_whitespace() {
        let length = word.chars().count();
        if used > 0 && used + 1 + length > width {
            (wrapped, used) = (wrapped + "\n" + indent, 0);
        } else if used > 0 {
            (wrapped, used) = (wrapped + " ", used + 1);
        }
        (wrapped, used) = (wrapped + word, used + length);
    }
    wrapped
}

/// A stranger's text must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t' && c != '\n', "\u{FFFD}")
}
