//! Edges in brackets, as Python and JSON write them: `[(1, 2), (2, 3)]`, or one `(1, 2)` a line.

use sprague::message;

use crate::failure::{Failure, Result};
use crate::graph::rows::split::{ATTRIBUTES, is_gap};
use crate::graph::rows::{Rows, Word};
use crate::graph::source::{Source, first_line};
use crate::graph::{Graph, Way};

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

/// What is left of the text.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    /// The text from the next word or bracket on.
    fn peek(&mut self) -> &'a str {
        self.0 = self.0.trim_start_matches(is_gap);
        while self.0.starts_with('#') {
            self.0 = self.0[first_line(self.0).len()..].trim_start_matches(is_gap);
        }
        self.0
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(length);
        taken
    }

    fn bracket(&mut self, kinds: [char; 3]) -> Option<&'a str> {
        self.peek().starts_with(kinds).then(|| self.take(1))
    }

    fn word(&mut self) -> Option<Word<'a>> {
        let rest = self.peek();
        let quote = rest.chars().next().filter(|c| "'\"".contains(*c));
        let Some(quote) = quote else {
            let ends = |c| is_gap(c) || OPENING.contains(&c) || CLOSING.contains(&c) || c == ':';
            return Some(Word::plain(self.take(rest.find(ends).unwrap_or(rest.len()))))
                .filter(|word| !word.text.is_empty());
        };
        let inside = first_line(&rest[1..]).split_once(quote)?.0;
        // Python and JSON each have escapes of their own.
        (!inside.contains('\\') && !inside.is_empty())
            .then(|| Word { text: inside.into(), written: self.take(inside.len() + 2) })
    }

    fn attributes(&mut self) -> Option<Word<'a>> {
        let length = self.peek().strip_prefix('{')?.find('}')? + 2;
        Some(Word { text: ATTRIBUTES.into(), written: self.take(length) })
    }
}

/// Whether the file opens a bracket that its first word does not close.
pub(super) fn are_there(source: &Source) -> bool {
    let word = Rest(source.text).peek().split(is_gap).next().unwrap_or_default();
    word.starts_with(OPENING) && word.matches(OPENING).count() > word.matches(CLOSING).count()
}

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Graph> {
    let (mut rest, mut rows) = (Rest(source.text), Rows::new(source, source.text)?);
    let is_list = Rest(&rest.peek()[1..]).peek().starts_with(OPENING);
    let list = if is_list { rest.bracket(OPENING) } else { None };
    while rest.bracket(OPENING).is_some() {
        let mut words: Vec<Word> = std::iter::from_fn(|| rest.word()).collect();
        words.extend(rest.attributes().filter(|_| words.len() > 1));
        if words.len() < 2 || rest.bracket(CLOSING).is_none() {
            return Err(expected(source, &mut rest));
        }
        // In `(0, 0) (0, 1)` each pair may be a vertex.
        if !is_list && first_line(rest.0).trim_start_matches(is_gap).starts_with(OPENING) {
            let cause = message!(
                "this pair may be an edge or a vertex; put a list of edges in `[ ]`, or each \
                 name in quotes"
            );
            return Err(source.refusal(&rest.peek()[..1], cause));
        }
        rows.push(&words, Some(Way::Unstated))?;
    }
    match list {
        Some(bracket) if rest.peek().is_empty() => {
            Err(source.refusal(bracket, message!("this bracket is never closed")))
        }
        Some(_) if rest.bracket(CLOSING).is_none() => Err(expected(source, &mut rest)),
        _ if !rest.peek().is_empty() => Err(expected(source, &mut rest)),
        _ => rows.into_edges(),
    }
}

fn expected(source: &Source, rest: &mut Rest) -> Failure {
    source.refusal(
        first_line(rest.peek()),
        message!("expected pairs of plain names, such as `[(1, 2), (2, 3)]`"),
    )
}
