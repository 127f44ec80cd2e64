//! Cuts a line of a list into words: at blanks, commas and semicolons, and round arrows.

use sprague::internal::Message;
use sprague::message;

use super::Word;
use super::numbers::is_natural;
use crate::failure::Result;
use crate::graph::Way;
use crate::graph::source::{Source, first_line, is_blank};
use crate::text::{Hash, error_cell, fold};

/// The longer of two that start alike comes first.
const ARROWS: [(&str, Way); 6] = [
    ("-->", Way::Directed),
    ("->", Way::Directed),
    ("－＞", Way::Directed),
    ("→", Way::Directed),
    ("<->", Way::Undirected),
    ("↔", Way::Undirected),
];

/// What stands for the attributes that networkx writes in braces.
pub(in crate::graph) const ATTRIBUTES: &str = "{}";

pub(in crate::graph) fn is_gap(c: char) -> bool {
    matches!(fold(c), ' ' | ',' | ';')
}

fn starting_arrow(text: &str) -> Option<(&'static str, Way)> {
    ARROWS.into_iter().find(|(arrow, _)| text.starts_with(arrow))
}

pub(in crate::graph) fn has_arrow(text: &str) -> bool {
    ARROWS.iter().any(|(arrow, _)| text.contains(arrow))
}

/// Whether a cell would be several words on a line by itself.
pub(in crate::graph) fn has_several_words(text: &str) -> bool {
    text.trim_matches(is_gap).contains(is_gap) || has_arrow(text)
}

impl Word<'_> {
    /// Which way it points, if it is an arrow.
    pub(in crate::graph) fn arrow(&self) -> Option<Way> {
        starting_arrow(self.written).map(|(_, way)| way)
    }
}

/// Puts the words of `line` in `words`, up to its comment.
pub(in crate::graph) fn split<'a>(
    source: &Source,
    line: &'a str,
    words: &mut Vec<Word<'a>>,
) -> Result<()> {
    words.clear();
    let (mut rest, mut names) = (line, 0);
    loop {
        rest = rest.trim_start_matches(is_gap);
        let word = match rest.chars().next() {
            None => return Ok(()),
            Some('＃') => return Ok(()),
            Some('#') => {
                let stands_apart = line[..line.len() - rest.len()].ends_with(is_gap);
                return check_comment(source, rest, names == 1 && stands_apart);
            }
            Some('"') => quoted(source, rest)?,
            Some('{') if names >= 2 && rest.contains('}') => {
                Word { text: ATTRIBUTES.into(), written: &rest[..=rest.rfind('}').unwrap_or(0)] }
            }
            _ => Word::plain(
                &rest
                    [..starting_arrow(rest).map_or_else(|| length(rest), |(arrow, _)| arrow.len())],
            ),
        };
        rest = &rest[word.written.len()..];
        names += usize::from(word.arrow().is_none());
        words.push(word);
    }
}

fn length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        _ if c.is_ascii_alphanumeric() => false,
        '#' => is_natural(&text[..at]),
        _ => is_gap(c) || starting_arrow(&text[at..]).is_some(),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The word in quotes that `text` starts with. In it, `""` stands for a quote.
fn quoted<'a>(source: &Source, text: &'a str) -> Result<Word<'a>> {
    let mut end = 0;
    while text[end..].starts_with('"') {
        let inside = text[end + 1..].find('"');
        end += 2 + inside
            .ok_or_else(|| source.refusal(&text[..1], message!("this quote is never closed")))?;
    }
    let (written, rest) = text.split_at(end);
    if !rest.starts_with(['#', ':']) && length(rest) > 0 {
        return Err(source.refusal(
            &rest[..length(rest)],
            message!("expected a separator after the closing quote"),
        ));
    }
    Ok(Word { text: written[1..end - 1].replace("\"\"", "\"").into(), written })
}

/// Refuses a `#` at the start of `text` that may be no comment: a spreadsheet's error, or where a
/// name `may_be_cut`, one that has text right after it.
pub(in crate::graph) fn check_comment(source: &Source, text: &str, may_be_cut: bool) -> Result<()> {
    let line = source.line_of(text);
    if let Hash::ErrorCell(cell) = Hash::at(line, source.offset(text) - source.offset(line)) {
        return Err(error_cell(&line[cell.clone()]).at(source.place(&line[cell])));
    }
    let after = first_line(text).trim_start_matches('#');
    if may_be_cut && after.starts_with(|c| !is_blank(c)) {
        return Err(source.refusal(&text[..1], MAY_BE_COMMENT));
    }
    Ok(())
}

pub(super) const MAY_BE_COMMENT: Message = message!(
    "this `#` may start a comment, or be in a name; put spaces round it, or the name in quotes"
);
