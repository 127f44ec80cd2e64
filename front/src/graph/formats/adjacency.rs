//! A vertex and its neighbours a line, with or without a colon. An edge may stand at both its ends.

use std::collections::HashSet;

use sprague::message;

use super::Format;
use crate::failure::Result;
use crate::graph::plain::Concern;
use crate::graph::rows::split::split;
use crate::graph::rows::{Rows, Word};
use crate::graph::source::{Source, trimmed};
use crate::graph::{Direction, Graph, Setting, Way};
use crate::text;

const COLONS: [char; 2] = [':', '：'];

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Vec<Graph>> {
    // In `10:30 11:00` the colons are in names.
    let has_one_colon = |line: &str| {
        line.starts_with('#') || line.split('#').next().unwrap_or(line).matches(COLONS).count() <= 1
    };
    let colons_part_words = source.filled_lines().all(has_one_colon);
    let (mut graphs, mut rows) = (Vec::new(), Rows::new(source, source.text)?);
    let (mut words, mut listed, mut follows_gap) = (Vec::new(), HashSet::new(), false);
    for line in text::lines(source.text).map(trimmed) {
        split(source, line, &mut words)?;
        let mark = take_separator(&mut words, colons_part_words);
        let Some(vertex) = words.first() else {
            follows_gap |= line.is_empty();
            continue;
        };
        let is_header = rows.len() == 0 && source.file.options.header == Some(true);
        if !is_header && !listed.insert(vertex.text.clone()) {
            if !follows_gap || rows.name(rows.row(0)[0]) != vertex.text {
                let cause = message!(
                    "this vertex has a line already; an empty line and the first vertex start \
                     another graph"
                );
                return Err(source
                    .refusal(vertex.written, cause)
                    .advise(source.file.format_advice(Format::Edges)));
            }
            graphs.push(finish(std::mem::replace(&mut rows, Rows::new(source, line)?))?);
            listed = HashSet::from([vertex.text.clone()]);
        }
        let is_bracketed = |word: &Word| word.written.starts_with(['(', '[', '{']);
        let is_odd = |word: &&Word| {
            word.arrow().is_some()
                || is_bracketed(word) != is_bracketed(vertex)
                || trimmed(&word.text).is_empty()
        };
        if let Some(odd) = words.iter().find(is_odd).filter(|_| !is_header) {
            return Err(source.refusal(odd.written, message!("expected the name of a neighbour")));
        }
        if !is_header {
            refuse_weights(source, &words)?;
        }
        follows_gap = false;
        rows.push(&words, mark)?;
    }
    graphs.push(finish(rows)?);
    Ok(graphs)
}

/// A neighbour such as `2(5)`, `2:5` or `2,5` may be one with its weight, unless the vertex is like it.
fn refuse_weights(source: &Source, words: &[Word]) -> Result<()> {
    let has_mark = |word: &Word| !word.is_quoted() && word.text.contains(['(', '[', ':', '/', '=']);
    let gap = |pair: &[Word]| {
        let both = source.span(pair[0].written, pair[1].written);
        both[pair[0].written.len()..both.len() - pair[1].written.len()].to_owned()
    };
    let gaps = || words[1..].windows(2).map(gap);
    let has_pairs = gaps().any(|gap| gap == ",") && gaps().any(|gap| gap != ",");
    let marked = words[1..].iter().find(|word| has_pairs || has_mark(word) && !has_mark(&words[0]));
    let cause = message!(
        "this may be a neighbour with its weight; remove the weights, or put the names in quotes"
    );
    marked.map_or(Ok(()), |word| Err(source.refusal(word.written, cause)))
}

/// Takes out the colon or the arrow after the vertex, and gives the way that it marks.
fn take_separator(words: &mut Vec<Word>, colons_part_words: bool) -> Option<Way> {
    if words.get(1).is_some_and(|word| word.arrow().is_some()) {
        return words.remove(1).arrow();
    }
    let at = usize::from(words.get(1).is_some_and(|word| word.written.starts_with(COLONS)));
    let written = words.get(at).filter(|word| !word.is_quoted())?.written;
    let (before, after) = match written.strip_suffix(COLONS) {
        Some(before) => (before, ""),
        None => written.split_once(COLONS).filter(|_| colons_part_words || at == 1)?,
    };
    words.splice(
        at..=at,
        [before, after].into_iter().filter(|name| !name.is_empty()).map(Word::plain),
    );
    Some(Way::Unstated)
}

fn finish(rows: Rows) -> Result<Graph> {
    let (source, start) = (rows.source(), rows.all().next().map(|row| rows.written_row(row)));
    let mut graph = rows.into_lists()?;
    graph.pair_links();
    let has = |way| graph.links.iter().any(|link| link.way == way && link.tail != link.head);
    if has(Way::Undirected) && has(Way::Unstated) && source.file.options.direction.is_none() {
        let advice = source.file.advice(&[
            (Setting::Direction(Direction::Directed), "reads each neighbour as an arc"),
            (Setting::Direction(Direction::Undirected), "as an edge"),
        ]);
        let cause = message!(
            "some edges are listed at both ends and some at one, so the graph may be directed"
        );
        graph.doubts.push((
            Concern::ArcsOrEdges,
            source.refusal(start.unwrap_or(source.text), cause).advise(advice),
        ));
    }
    Ok(graph)
}
