//! DIMACS: `p edge 6 7`, and then `e 1 3` for an edge or `a 1 3` for an arc. Vertices are from 1.

use itertools::Itertools;

use sprague::message;

use crate::failure::Result;
use crate::graph::builder::Builder;
use crate::graph::plain::paired;
use crate::graph::rows::is_number;
use crate::graph::source::{Source, trimmed, words};
use crate::graph::{Graph, Way};
use crate::text;

fn is_comment(line: &str) -> bool {
    line.starts_with(['c', 'C', '#', '%'])
}

/// The problem's name, and its counts of vertices and edges.
fn problem(line: &str) -> Option<(&str, u64, u64)> {
    match words(line).take(5).collect_vec()[..] {
        ["p" | "P", name, vertices, edges] if !is_number(name) => {
            Some((name, vertices.parse().ok()?, edges.parse().ok()?))
        }
        _ => None,
    }
}

pub(super) fn has_signature(text: &str) -> bool {
    let mut lines = text::lines(text).map(trimmed);
    lines.find(|line| !line.is_empty() && !is_comment(line)).and_then(problem).is_some()
}

pub(super) fn read(source: &Source) -> Result<Graph> {
    let mut lines = source.filled_lines().filter(|line| !is_comment(line));
    let first = lines.next().unwrap_or(source.end());
    let Some((_, vertices, edges)) = problem(first).filter(|(name, ..)| !name.ends_with("cnf"))
    else {
        return Err(
            source.refusal(first, message!("expected the size of a graph, such as `p edge 6 7`"))
        );
    };
    let mut builder = Builder::new(source, first);
    builder.numbered(1..vertices.saturating_add(1), first)?;
    let vertex = |word: &str| match word.parse::<u64>() {
        Ok(number) if (1..=vertices).contains(&number) => Ok(number as u32 - 1),
        _ => {
            Err(source.refusal(word, message!("expected a vertex from 1 to {vertices}", vertices)))
        }
    };
    for line in lines {
        let (way, tail, head) = match words(line).collect_vec()[..] {
            // The weight of a vertex, or its part in a flow.
            ["n", ..] => continue,
            [kind @ ("e" | "a"), tail, head, ref weights @ ..]
                if weights.iter().all(|word| is_number(word)) =>
            {
                (if kind == "a" { Way::Directed } else { Way::Undirected }, tail, head)
            }
            // The PACE contests leave the letter out.
            [tail, head] if is_number(tail) => (Way::Undirected, tail, head),
            _ => {
                return Err(source.refusal(
                    line,
                    message!("expected an edge, such as `e 1 3`, or an arc, such as `a 1 3`"),
                ));
            }
        };
        builder.link(vertex(tail)?, vertex(head)?, way)?;
    }
    let links = &builder.graph.links;
    if links.len() as u64 != edges && paired(links).len() as u64 != edges {
        let cause = message!(
            "this line says {edges} edges, but the file has {count}; it may have been cut short",
            edges,
            count = links.len()
        );
        return Err(source.refusal(first, cause));
    }
    Ok(builder.graph)
}
