//! Graphviz, with the vertices and the edges that its own `gvpr` finds.

mod edges;
mod tokens;

use std::collections::{HashMap, HashSet};
use std::iter::Peekable;

use sprague::internal::Message;
use sprague::message;

use crate::failure::{Failure, Result};
use crate::graph::Graph;
use crate::graph::builder::Builder;
use crate::graph::source::Source;
use edges::{Attributes, Edges};
use tokens::Tokens;

/// The parser recurses into subgraphs.
const MAX_DEPTH: usize = 50;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MEMBER_BYTES: u64 = 8;

fn is_graph(token: &str) -> bool {
    token.eq_ignore_ascii_case("graph") || token.eq_ignore_ascii_case("digraph")
}

pub(super) fn has_signature(text: &str) -> bool {
    let mut tokens = Tokens(text).skip_while(|token| token.eq_ignore_ascii_case("strict"));
    tokens.next().is_some_and(is_graph) && tokens.take(2).any(|token| token == "{")
}

/// A list of edges may have a name that ends in `.dot` too.
pub(super) fn may_be(text: &str) -> bool {
    text.contains('{') || Tokens(text).take(4).any(is_graph)
}

#[derive(Default)]
struct Subgraph<'a> {
    /// In the order of the text. The graph itself keeps none.
    members: Vec<u32>,
    is_member: HashSet<u32>,
    /// A name is looked up among the subgraphs of one parent, and may be opened again.
    named: HashMap<String, usize>,
    /// What `edge [dir=…]` has set here.
    dir: Option<&'a str>,
}

/// What stands on one side of an arrow.
enum Side {
    Vertices(Vec<u32>),
    Subgraph(usize),
}

struct Parser<'a, 't> {
    source: &'a Source<'a>,
    tokens: &'t mut Peekable<Tokens<'a>>,
    builder: Builder<'a>,
    edges: Edges<'a>,
    subgraphs: Vec<Subgraph<'a>>,
    /// Those that are open, from the graph itself inwards.
    open: Vec<usize>,
}

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Vec<Graph>> {
    let (mut tokens, mut graphs) = (Tokens(source.text).peekable(), Vec::new());
    while graphs.is_empty() || tokens.peek().is_some() {
        let builder = Builder::new(source, tokens.peek().unwrap_or(&source.end()));
        let (edges, subgraphs) = (Edges::default(), vec![Subgraph::default()]);
        let parser =
            Parser { source, tokens: &mut tokens, builder, edges, subgraphs, open: vec![0] };
        graphs.push(parser.graph()?);
    }
    Ok(graphs)
}

impl<'a> Parser<'a, '_> {
    fn peek(&mut self) -> &'a str {
        self.tokens.peek().copied().unwrap_or(self.source.end())
    }

    /// Takes the next token if it is `wanted`, in any letter case.
    fn take(&mut self, wanted: &str) -> bool {
        self.tokens.next_if(|token| token.eq_ignore_ascii_case(wanted)).is_some()
    }

    fn expected(&mut self, what: Message) -> Failure {
        self.source.refusal(self.peek(), message!("expected Graphviz, with {what} here"; what))
    }

    fn graph(mut self) -> Result<Graph> {
        self.edges.is_strict = self.take("strict");
        self.edges.is_directed = self.take("digraph");
        if !self.edges.is_directed && !self.take("graph") {
            return Err(self.expected(message!("`digraph` or `graph`")));
        }
        if self.peek() != "{" {
            self.name()?;
        }
        self.body()?;
        self.take(";");
        self.edges.finish(self.builder)
    }

    fn body(&mut self) -> Result<()> {
        let brace = self.peek();
        if !self.take("{") {
            return Err(self.expected(message!(plain "`{`")));
        } else if self.open.len() > MAX_DEPTH + 1 {
            return Err(self
                .source
                .refusal(brace, message!("the subgraphs are nested too deeply")));
        }
        while !self.take("}") {
            if self.tokens.peek().is_none() {
                return Err(self.source.refusal(brace, message!(plain "this `{` has no `}`")));
            }
            self.statement()?;
            self.take(";");
        }
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        let is_about_edges = self.take("edge");
        if is_about_edges || self.take("node") || self.take("graph") {
            if self.peek() != "[" {
                return Err(self.expected(message!("`[`")));
            }
            let (dir, here) = (self.attributes()?.dir, self.open[self.open.len() - 1]);
            if is_about_edges && dir.is_some() {
                self.subgraphs[here].dir = dir;
            }
            return Ok(());
        }
        if self.tokens.clone().nth(1) == Some("=") && tokens::name(self.peek()).is_some() {
            self.tokens.nth(1);
            return self.value().map(drop);
        }
        let mut sides = vec![self.side()?];
        while let Some(arrow) = self.tokens.next_if(|token| ["->", "--"].contains(token)) {
            match (arrow, self.edges.is_directed) {
                ("->", false) => {
                    return Err(self
                        .source
                        .refusal(arrow, message!("an edge of a `graph` is written `--`")));
                }
                ("--", true) => {
                    return Err(self
                        .source
                        .refusal(arrow, message!("an arc of a `digraph` is written `->`")));
                }
                _ => sides.push(self.side()?),
            }
        }
        let attributes = self.attributes()?;
        let inherited = self.open.iter().rev().find_map(|&open| self.subgraphs[open].dir);
        let sides = sides.iter().map(|side| match side {
            Side::Vertices(vertices) => vertices,
            Side::Subgraph(index) => &self.subgraphs[*index].members,
        });
        for (tails, heads) in sides.clone().zip(sides.skip(1)) {
            for &tail in tails {
                for &head in heads {
                    self.edges.add([tail, head], &attributes, inherited, &mut self.builder)?;
                }
            }
        }
        Ok(())
    }

    fn side(&mut self) -> Result<Side> {
        let is_named = self.take("subgraph") && self.peek() != "{";
        if is_named || self.peek() == "{" {
            let name = is_named.then(|| self.name()).transpose()?;
            return self.subgraph(name).map(Side::Subgraph);
        }
        let mut vertices = vec![self.vertex()?];
        while self.take(",") {
            vertices.push(self.vertex()?);
        }
        Ok(Side::Vertices(vertices))
    }

    fn subgraph(&mut self, name: Option<String>) -> Result<usize> {
        let (parent, new) = (self.open[self.open.len() - 1], self.subgraphs.len());
        let index =
            name.map_or(new, |name| *self.subgraphs[parent].named.entry(name).or_insert(new));
        if index == new {
            self.subgraphs.push(Subgraph::default());
            self.source.charge(size_of::<Subgraph>() as u64)?;
        }
        self.open.push(index);
        self.body()?;
        self.open.pop();
        Ok(index)
    }

    fn vertex(&mut self) -> Result<u32> {
        let (written, name) = (self.peek(), self.name()?);
        let vertex = self.builder.vertex(&name, written)?;
        // A port says where on its vertex an edge is drawn.
        while self.take(":") {
            self.name()?;
        }
        for &open in self.open[1..].iter().rev() {
            if self.subgraphs[open].is_member.insert(vertex) {
                self.subgraphs[open].members.push(vertex);
                self.source.charge(MEMBER_BYTES)?;
            }
        }
        Ok(vertex)
    }

    /// `+` joins strings into one name.
    fn name(&mut self) -> Result<String> {
        let mut name = String::new();
        loop {
            let token = self.peek();
            let is_keyword = KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(token));
            match tokens::name(token).filter(|_| !is_keyword) {
                Some(part) => name += &part,
                None if token.starts_with(['"', '<']) => {
                    return Err(self
                        .source
                        .refusal(&token[..1], message!("this quote is never closed")));
                }
                None if tokens::is_word(token) => {
                    return Err(self.source.refusal(
                        token,
                        message!("Graphviz does not read this as one name; put it in quotes"),
                    ));
                }
                None => return Err(self.expected(message!("a name"))),
            }
            self.tokens.next();
            if !token.starts_with('"') || !self.take("+") {
                return Ok(name);
            }
        }
    }

    /// The value of an attribute. Most say only how to draw, so any word will do.
    fn value(&mut self) -> Result<String> {
        match self.tokens.next_if(|token| tokens::is_word(token)) {
            Some(word) => Ok(word.to_owned()),
            None => self.name(),
        }
    }

    fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut attributes = Attributes::default();
        while let Some(bracket) = self.tokens.next_if_eq(&"[") {
            while !self.take("]") {
                let Some(token) =
                    self.tokens.next_if(|token| !["[", "{", "}", "->", "--"].contains(token))
                else {
                    return Err(self.source.refusal(bracket, message!("this `[` has no `]`")));
                };
                self.source.charge(0)?;
                match token.trim_matches('"') {
                    "key" if self.take("=") => attributes.key = Some(self.value()?),
                    "dir" if self.take("=") => attributes.dir = Some(self.peek()),
                    _ => {}
                }
            }
        }
        Ok(attributes)
    }
}
