//! GML: `graph [ node [ id 0 label "a" ] edge [ source 0 target 1 ] ]`.

use std::borrow::Cow;

use sprague::message;

use super::declared::Declared;
use crate::failure::Result;
use crate::graph::source::{Source, first_line, is_blank};
use crate::graph::{Graph, Way};

/// The words, strings and brackets of a text. A string that is never closed takes all the rest.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut rest = self.0.trim_start_matches(is_blank);
        while rest.starts_with('#') {
            rest = rest[first_line(rest).len()..].trim_start_matches(is_blank);
        }
        let length = match rest.chars().next()? {
            '[' | ']' => Some(1),
            '"' => rest[1..].find('"').map(|end| end + 2),
            _ => rest.find(|c| is_blank(c) || "[]\"".contains(c)),
        };
        let token;
        (token, self.0) = rest.split_at(length.unwrap_or(rest.len()));
        Some(token)
    }
}

pub(super) fn has_signature(text: &str) -> bool {
    // The name and the version of the program that wrote it may come first.
    let start: Vec<&str> = Tokens(text).take(8).collect();
    start.chunks(2).any(|pair| pair == ["graph", "["])
}

struct Reader<'a> {
    source: &'a Source<'a>,
    tokens: Tokens<'a>,
}

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Vec<Graph>> {
    let (mut reader, mut graphs) = (Reader { source, tokens: Tokens(source.text) }, Vec::new());
    while let Some((key, value)) = reader.entry(None)? {
        match (key, value) {
            ("graph", "[") => graphs.push(reader.graph(key, value)?),
            _ => reader.skip(value)?,
        }
    }
    if graphs.is_empty() {
        return Err(source.refusal(source.end(), message!("expected `graph [`")));
    }
    Ok(graphs)
}

/// A value without its quotes and its entities.
fn plain(value: &str) -> Cow<'_, str> {
    let inside = value.trim_matches('"');
    quick_xml::escape::unescape(inside).unwrap_or(inside.into())
}

impl<'a> Reader<'a> {
    /// The next key and the first token of its value, in the list that starts at `bracket`.
    fn entry(&mut self, bracket: Option<&str>) -> Result<Option<(&'a str, &'a str)>> {
        self.source.charge(0)?;
        let key = match (self.tokens.next(), bracket) {
            (None, None) | (Some("]"), Some(_)) => return Ok(None),
            (None, Some(bracket)) => {
                return Err(self.source.refusal(bracket, message!("this `[` has no `]`")));
            }
            (Some(key), _) if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => key,
            (Some(other), _) => {
                return Err(self
                    .source
                    .refusal(other, message!("expected a key of GML, such as `node`")));
            }
        };
        match self.tokens.next() {
            None | Some("]") => Err(self.source.refusal(key, message!("this key has no value"))),
            Some(value) if value.starts_with('"') && !value[1..].ends_with('"') => {
                Err(self.source.refusal(&value[..1], message!("this quote is never closed")))
            }
            Some(value) => Ok(Some((key, value))),
        }
    }

    fn skip(&mut self, value: &str) -> Result<()> {
        let mut depth = usize::from(value == "[");
        while depth > 0 {
            match self.entry(Some(value))? {
                Some((_, inner)) => depth += usize::from(inner == "["),
                None => depth -= 1,
            }
        }
        Ok(())
    }

    /// The values of `keys` in the list that starts at `bracket`.
    fn fields<const N: usize>(
        &mut self,
        bracket: &str,
        keys: [&str; N],
    ) -> Result<[Option<&'a str>; N]> {
        let mut values = [None; N];
        while let Some((key, value)) = self.entry(Some(bracket))? {
            match keys.iter().position(|wanted| *wanted == key) {
                Some(at) if values[at].is_none() && value != "[" => values[at] = Some(value),
                Some(_) => {
                    return Err(self
                        .source
                        .refusal(key, message!("expected one word or string for `{key}`", key)));
                }
                None if ["node", "edge", "graph"].contains(&key) && value == "[" => {
                    return Err(self.source.refusal(key, message!("expected a `]` before this")));
                }
                None => self.skip(value)?,
            }
        }
        Ok(values)
    }

    fn graph(&mut self, start: &str, bracket: &str) -> Result<Graph> {
        let (source, mut way) = (self.source, Way::Undirected);
        let mut graph = Declared::new(source, start);
        while let Some((key, value)) = self.entry(Some(bracket))? {
            match (&*key.to_ascii_lowercase(), value) {
                ("directed", "0") => way = Way::Undirected,
                ("directed", "1") => way = Way::Directed,
                ("directed", _) => return Err(source.refusal(value, message!("expected 0 or 1"))),
                ("node", "[") => match self.fields(value, ["id", "label"])? {
                    [Some(id), label] => {
                        let vertex = graph.declare(&plain(id), id)?;
                        label.map_or(Ok(()), |label| graph.label(vertex, &plain(label), label))?;
                    }
                    _ => return Err(source.refusal(key, message!("this node has no `id`"))),
                },
                ("edge", "[") => match self.fields(value, ["source", "target", "directed"])? {
                    [Some(tail), Some(head), own] => {
                        let own =
                            own.map(|own| if own == "0" { Way::Undirected } else { Way::Directed });
                        graph.link(
                            [&plain(tail), &plain(head)],
                            own.unwrap_or(Way::Unstated),
                            key,
                        )?;
                    }
                    _ => {
                        return Err(source
                            .refusal(key, message!("an edge needs a `source` and a `target`")));
                    }
                },
                _ => self.skip(value)?,
            }
        }
        graph.finish(way)
    }
}
