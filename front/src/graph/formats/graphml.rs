//! GraphML, as networkx, igraph, Gephi and yEd write it.

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use sprague::internal::Message;
use sprague::message;

use super::declared::Declared;
use crate::failure::Result;
use crate::graph::source::{Source, trimmed};
use crate::graph::{Graph, Way};

pub(super) fn has_signature(text: &str) -> bool {
    ["<?xml", "<graphml", "<!--", "<!DOCTYPE", "<gexf"]
        .iter()
        .any(|start| trimmed(text).starts_with(start))
}

/// What an open element is to the graph.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Root,
    Graph,
    Node(u32),
    /// Something within that node.
    InNode(u32),
    Label(u32),
    Other,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    open: Vec<Element>,
    /// The ids of the keys that hold a node's label.
    label_keys: Vec<String>,
    label: String,
    /// The graph being read, and the way of its edges.
    graph: Option<(Declared<'a>, Way)>,
    graphs: Vec<Graph>,
}

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Vec<Graph>> {
    let text = trimmed(source.text);
    let mut xml = quick_xml::Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    let (open, label_keys, label, graphs) = Default::default();
    let mut reader = Reader { source, open, label_keys, label, graph: None, graphs };
    let between = |from: u64, to: u64| text.get(from as usize..to as usize).unwrap_or(source.end());
    loop {
        source.charge(0)?;
        let start = xml.buffer_position();
        let event = xml.read_event().map_err(|error| {
            let at = xml.error_position();
            source.refusal(between(at, at), message!("expected XML: {error}", error))
        })?;
        let written = between(start, xml.buffer_position());
        let is_label = matches!(reader.open.last(), Some(Element::Label(_)));
        match event {
            Event::Start(tag) => reader.start(&tag, written)?,
            Event::End(_) => reader.end(written)?,
            Event::Text(_) if reader.open.is_empty() && !trimmed(written).is_empty() => {
                return Err(source.refusal(trimmed(written), message!("expected `<graphml>`")));
            }
            Event::Text(text) if is_label => reader.label += &text.xml10_content(),
            Event::CData(text) if is_label => reader.label += &text.xml10_content(),
            Event::GeneralRef(_) if is_label => {
                let unknown =
                    |error| source.refusal(written, message!("expected XML: {error}", error));
                reader.label += &unescape(written).map_err(unknown)?;
            }
            Event::Eof if !reader.open.is_empty() => {
                return Err(
                    source.refusal(source.end(), message!("the file ends before `</graphml>`"))
                );
            }
            Event::Eof if reader.graphs.is_empty() => {
                return Err(source.refusal(source.end(), message!("expected a `<graph>`")));
            }
            Event::Eof => return Ok(reader.graphs),
            _ => {}
        }
    }
}

impl<'a> Reader<'a> {
    fn start(&mut self, tag: &BytesStart, written: &'a str) -> Result<()> {
        let source = self.source;
        let refuse = |cause: Message| source.refusal(written, cause);
        let attribute = |name: &str| -> Result<Option<String>> {
            let bad =
                |error: &dyn std::fmt::Display| refuse(message!("expected XML: {error}", error));
            let Some(found) = tag.try_get_attribute(name).map_err(|error| bad(&error))? else {
                return Ok(None);
            };
            let value =
                found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| bad(&error))?;
            Ok(Some(value.into_owned()))
        };
        let required = |name: &str| {
            attribute(name)?
                .ok_or_else(|| refuse(message!("expected the attribute `{name}`", name)))
        };
        let way = |name: &str| match attribute(name)?.as_deref() {
            None => Ok(Way::Unstated),
            Some("directed" | "true" | "1") => Ok(Way::Directed),
            Some("undirected" | "false" | "0") => Ok(Way::Undirected),
            Some(_) => Err(refuse(message!("the attribute `{name}` has no such value", name))),
        };
        let (name, parent) = (tag.local_name(), self.open.last().copied());
        let element = match (parent, name.as_ref(), &mut self.graph) {
            (None, "graphml", _) => Element::Root,
            (None, ..) => {
                return Err(refuse(message!("expected `<graphml>`; no other kind of XML is read")));
            }
            (Some(Element::Root), "key", _) => {
                if attribute("attr.name")?.is_some_and(|name| name.eq_ignore_ascii_case("label")) {
                    self.label_keys.push(required("id")?);
                }
                Element::Other
            }
            (Some(Element::Root), "graph", graph) => {
                *graph = Some((Declared::new(source, written), way("edgedefault")?));
                Element::Graph
            }
            (Some(Element::Graph), "node", Some((graph, _))) => {
                Element::Node(graph.declare(&required("id")?, written)?)
            }
            (Some(Element::Graph), "edge", Some((graph, _))) => {
                graph.link(
                    [&required("source")?, &required("target")?],
                    way("directed")?,
                    written,
                )?;
                Element::Other
            }
            (_, "hyperedge", _) => {
                return Err(refuse(message!("a hyperedge has no place in these games")));
            }
            (_, "locator", _) => {
                return Err(refuse(message!("this points to a graph in another file")));
            }
            (_, "graph" | "node" | "edge", _) if tag.name().prefix().is_none() => {
                return Err(refuse(message!(
                    "graphs within nodes or edges are not read; ungroup them, and save again"
                )));
            }
            (Some(Element::Node(vertex)), "data", _)
                if self.label_keys.contains(&required("key")?) =>
            {
                Element::Label(vertex)
            }
            (Some(Element::InNode(vertex)), "NodeLabel", _) => Element::Label(vertex),
            (Some(Element::Node(vertex) | Element::InNode(vertex)), ..) => Element::InNode(vertex),
            _ => Element::Other,
        };
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self, written: &str) -> Result<()> {
        match (self.open.pop(), self.graph.take()) {
            (Some(Element::Graph), Some((graph, way))) => self.graphs.push(graph.finish(way)?),
            (Some(Element::Label(vertex)), Some((mut graph, way))) => {
                graph.label(vertex, std::mem::take(&mut self.label).trim(), written)?;
                self.graph = Some((graph, way));
            }
            (_, graph) => self.graph = graph,
        }
        Ok(())
    }
}
