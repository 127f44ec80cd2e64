//! Makes a graph within the limits, for the readers of all formats.

use std::collections::HashMap;
use std::ops::Range;

use sprague::internal::Names;
use sprague::message;

use super::plain::Concern;
use super::source::Source;
use super::{Graph, Link, Way};
use crate::failure::{Cause, Failure, Result};
use crate::show::abridge;

/// The least that each takes, here and in the game together.
const VERTEX_BYTES: u64 = 32;
const LINK_BYTES: u64 = 28;
/// Their numbers have 32 bits.
const MOST_NAMES: u64 = 1 << 31;

pub(super) struct Builder<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) graph: Graph,
}

impl<'a> Builder<'a> {
    /// For a graph whose text starts at `start`.
    pub(super) fn new(source: &'a Source<'a>, start: &str) -> Self {
        Self { source, graph: Graph { line: source.line_number(start), ..Graph::default() } }
    }

    /// The number of `name`. That alone does not make it a vertex.
    pub(super) fn number(&mut self, name: &str) -> Result<u32> {
        let known = self.graph.names.count();
        let number = self.graph.names.number(name);
        self.source.charge(if number == known { VERTEX_BYTES } else { 0 })?;
        Ok(number as u32)
    }

    /// The vertex of `name`, which the file writes as `written`.
    pub(super) fn vertex(&mut self, name: &str, written: &str) -> Result<u32> {
        let known = self.graph.names.count();
        let number = self.number(name)?;
        if number as usize == known {
            self.check_name(name, written)?;
            self.graph.vertices.push(number);
        }
        Ok(number)
    }

    pub(super) fn check_name(&self, name: &str, written: &str) -> Result<()> {
        let cause = if name.contains(|c: char| c.is_control() && !"\t\n\r".contains(c)) {
            message!("expected text, but this name has control characters")
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            message!("this name is not in the encoding of the rest of the file; save it as UTF-8")
        } else {
            return Ok(());
        };
        Err(self.source.refusal(written, cause))
    }

    /// Adds vertices that are named by `numbers`, as the count at `written` says.
    pub(super) fn numbered(&mut self, numbers: Range<u64>, written: &str) -> Result<()> {
        let (count, file) = (numbers.end - numbers.start, self.source.file);
        if count > MOST_NAMES || !self.source.has_room_for(count * VERTEX_BYTES) {
            let cause = message!(
                "there are {count} vertices, and a graph may have at most {most}",
                count,
                most = MOST_NAMES
            );
            let failure = match count > MOST_NAMES {
                true => Failure::new(Cause::MemoryLimit, cause),
                false => Failure::out_of_memory(
                    message!("a graph of {count} vertices", count),
                    file.memory,
                ),
            };
            return Err(failure.at(self.source.place(written)));
        }
        for number in numbers {
            let vertex = self.number(itoa::Buffer::new().format(number))?;
            self.graph.vertices.push(vertex);
        }
        Ok(())
    }

    pub(super) fn link(&mut self, tail: u32, head: u32, way: Way) -> Result<()> {
        self.graph.links.push(Link { tail, head, way });
        self.source.charge(LINK_BYTES)
    }

    /// Keeps the first doubt of each concern. A game that it touches is refused with it.
    pub(super) fn doubt(&mut self, concern: Concern, failure: impl FnOnce(&Source) -> Failure) {
        if self.graph.doubts.iter().all(|(known, _)| *known != concern) {
            self.graph.doubts.push((concern, failure(self.source)));
        }
    }

    pub(super) fn note(&mut self, part: &str, text: impl std::fmt::Display) {
        self.graph.notes.push(format!("{}: {text}", self.source.place(part)));
    }

    /// Names each vertex by its label, where it has one. Those that would then share a name get
    /// `#` and their own after it.
    pub(super) fn relabel(&mut self, labels: HashMap<u32, String>) {
        if labels.is_empty() {
            return;
        }
        let (graph, mut uses) = (&self.graph, HashMap::<&str, u32>::new());
        let label = |vertex: u32| labels.get(&vertex).map_or(graph.name(vertex), String::as_str);
        let all = 0..graph.names.count() as u32;
        all.clone().for_each(|vertex| *uses.entry(label(vertex)).or_default() += 1);
        let (mut names, mut note) = (Names::default(), None);
        for vertex in all {
            let mut name = label(vertex).to_owned();
            while uses.get(&*name).is_some_and(|&uses| uses > 1 || name != label(vertex))
                || names.find(&name).is_some()
            {
                name = format!("{name}#{}", graph.name(vertex));
                note.get_or_insert_with(|| name.clone());
            }
            names.number(&name);
        }
        let path = self.source.file.path;
        self.graph.notes.extend(note.map(|name| {
            format!("{path}: vertices that share a label are named as in `{}`", abridge(name, 60))
        }));
        self.graph.names = names;
    }
}
