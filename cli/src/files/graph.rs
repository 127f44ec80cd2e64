//! Graph files: an arc a line (`a b`, `a,b` or `a -> b`), or one name to declare a vertex.

use std::path::Path;

use sprague::Game;

use crate::failure::{Failure, Result};
use crate::text::{Input, fold, without_comment};

const ARROWS: [&str; 2] = ["->", "→"];

pub(super) fn read(name: &str, path: &str) -> Result<Game> {
    parse(name, Input::open(Path::new(path))?)
}

pub fn parse(name: &str, mut input: Input) -> Result<Game> {
    // All the names end to end, as a string for each would take several times the memory.
    let (mut names, mut vertices, mut arcs) = (String::new(), Vec::new(), Vec::new());
    while let Some((line, text)) = input.next_line(&mut std::io::sink())? {
        let text: String = text.chars().map(fold).collect();
        let text = without_comment(&text);
        let refuse = |cause: &str, word: &str| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            Err(Failure::input(cause).in_line(input.name(), line, text, start..start + word.len()))
        };
        let arrow = ARROWS.iter().find_map(|arrow| text.matches(arrow).next());
        let (before, after) = arrow.and_then(|arrow| text.split_once(arrow)).unwrap_or((text, ""));
        let tails = words(before).count();
        let mut found = words(before).chain(words(after));
        let mut keep = |word: &str| {
            names.push_str(word);
            names.len() - word.len()..names.len()
        };
        match (found.next(), found.next(), found.next(), arrow) {
            (_, _, Some(third), _) => {
                return refuse("expected at most two names on a line: the ends of one arc", third);
            }
            (_, head, _, Some(arrow))
                if tails != 1
                    || head.is_none_or(|head| ARROWS.iter().any(|arrow| head.contains(arrow))) =>
            {
                return refuse("expected one name on each side of the arrow", arrow);
            }
            (Some(_), ..) if text.contains(char::is_control) => {
                return refuse("expected text, but this line has control characters", text);
            }
            (Some(tail), Some(head), ..) => arcs.push((keep(tail), keep(head))),
            (Some(vertex), ..) => vertices.push(keep(vertex)),
            _ => {}
        }
    }
    let arcs = arcs.into_iter().map(|(tail, head)| (&names[tail], &names[head]));
    Ok(Game::graph(name, vertices.into_iter().map(|vertex| &names[vertex]), arcs))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', ';', '"']).filter(|word| !word.is_empty())
}
