//! The `--line` template, which says how an answer is printed.

use std::io::{self, Write};
use std::str::FromStr;

use sprague::internal::Message;
use sprague::message;

#[derive(Clone)]
pub struct Line {
    parts: Vec<LinePart>,
    /// What stands between two answers, unless each ends its line.
    separator: Option<String>,
}

#[derive(Clone, PartialEq)]
enum LinePart {
    Text(String),
    Case,
    Answer,
}

impl Line {
    /// In `separator`, `\n` is a line break.
    pub fn separated_by(self, separator: Option<&str>) -> Self {
        Self { separator: separator.map(|text| text.replace("\\n", "\n")), ..self }
    }

    /// What follows the last of so many answers.
    pub fn end(&self, count: u64) -> &'static str {
        if self.separator.is_some() && count > 0 { "\n" } else { "" }
    }

    /// Writes the answer of case `number`, after its separator or with its line break.
    #[inline]
    pub fn write<W: Write>(
        &self,
        number: u64,
        out: &mut W,
        answer: impl Fn(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        if let Some(separator) = self.separator.as_ref().filter(|_| number > 1) {
            out.write_all(separator.as_bytes())?;
        }
        for piece in &self.parts {
            match piece {
                LinePart::Answer => answer(out),
                LinePart::Case => out.write_all(itoa::Buffer::new().format(number).as_bytes()),
                LinePart::Text(text) => out.write_all(text.as_bytes()),
            }?;
        }
        if self.separator.is_none() { out.write_all(b"\n") } else { Ok(()) }
    }

    pub fn text(&self, number: u64, answer: &str) -> String {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = self.write(number, &mut bytes, |out| out.write_all(answer.as_bytes()));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl FromStr for Line {
    type Err = Message;

    fn from_str(mut rest: &str) -> Result<Self, Self::Err> {
        let text = |text: &str| LinePart::Text(text.to_owned());
        let marks = [
            ("{case}", LinePart::Case),
            ("{answer}", LinePart::Answer),
            ("{{", text("{")),
            ("}}", text("}")),
            ("\\n", text("\n")),
        ];
        let mut pieces = Vec::new();
        while let Some(first) = rest.chars().next() {
            let (length, piece) = match marks.iter().find(|(mark, _)| rest.starts_with(mark)) {
                Some((mark, piece)) => (mark.len(), piece.clone()),
                None if first == '{' => {
                    return Err(
                        message!(plain "expected {case} or {answer}; a plain `{` is written `{{`"),
                    );
                }
                None => (first.len_utf8(), LinePart::Text(first.into())),
            };
            match (pieces.last_mut(), piece) {
                (Some(LinePart::Text(last)), LinePart::Text(more)) => *last += &more,
                (_, piece) => pieces.push(piece),
            }
            rest = &rest[length..];
        }
        match pieces.contains(&LinePart::Answer) {
            true => Ok(Self { parts: pieces, separator: None }),
            false => Err(message!(plain "expected {answer} in it, as in 'Case {case}: {answer}'")),
        }
    }
}
