//! Which edges of a Graphviz file are one and the same, and which way each is drawn.

use std::collections::HashMap;

use sprague::message;

use crate::failure::Result;
use crate::graph::builder::Builder;
use crate::graph::plain::Concern;
use crate::graph::{Direction, Graph, Link, Setting, Way};

/// Those of a statement that bear on the graph.
#[derive(Default)]
pub(super) struct Attributes<'a> {
    pub(super) key: Option<String>,
    pub(super) dir: Option<&'a str>,
}

#[derive(Default)]
pub(super) struct Edges<'a> {
    pub(super) is_directed: bool,
    pub(super) is_strict: bool,
    /// The index of each link that a later statement may name again, by its ends and its key.
    named: HashMap<([u32; 2], Option<String>), usize>,
    /// The `dir` of each link that has one, by its index.
    dirs: HashMap<usize, &'a str>,
}

impl<'a> Edges<'a> {
    /// `inherited` is the `dir` of a new edge that has none of its own.
    pub(super) fn add(
        &mut self,
        [tail, head]: [u32; 2],
        own: &Attributes<'a>,
        inherited: Option<&'a str>,
        builder: &mut Builder,
    ) -> Result<()> {
        let new = builder.graph.links.len();
        let mut index = new;
        if self.is_strict || own.key.is_some() {
            let ends =
                if self.is_directed { [tail, head] } else { [tail.min(head), tail.max(head)] };
            let key = own.key.clone().filter(|_| !self.is_strict);
            builder.source.charge(0)?;
            index = *self.named.entry((ends, key)).or_insert(new);
        }
        if index == new {
            builder.link(
                tail,
                head,
                if self.is_directed { Way::Directed } else { Way::Undirected },
            )?;
        }
        self.dirs.extend(own.dir.or(inherited.filter(|_| index == new)).map(|dir| (index, dir)));
        Ok(())
    }

    pub(super) fn finish(self, mut builder: Builder) -> Result<Graph> {
        let links = &builder.graph.links;
        let redrawn = self.dirs.iter().filter_map(|(&index, &dir)| {
            let link = drawn(links[index], dir);
            (link != links[index] && !link.is_loop()).then_some((index, link, dir))
        });
        let redrawn: Vec<_> = redrawn.collect();
        match (
            builder.source.file.options.direction,
            redrawn.iter().min_by_key(|(index, ..)| index),
        ) {
            (Some(Direction::Drawn), _) => {
                redrawn.iter().for_each(|&(index, link, _)| builder.graph.links[index] = link)
            }
            (None, Some((.., dir))) => builder.doubt(Concern::Direction, |source| {
                let written =
                    if self.is_directed { Direction::Directed } else { Direction::Undirected };
                let advice = source.file.advice(&[
                    (Setting::Direction(Direction::Drawn), "follows the edges as they are drawn"),
                    (Setting::Direction(written), "as they are written"),
                ]);
                source
                    .refusal(
                        dir,
                        message!("this draws an edge with another direction than it is written"),
                    )
                    .advise(advice)
            }),
            _ => {}
        }
        Ok(builder.graph)
    }
}

fn drawn(link: Link, dir: &str) -> Link {
    match dir.trim_matches('"') {
        "forward" => Link { way: Way::Directed, ..link },
        "back" => Link { tail: link.head, head: link.tail, way: Way::Directed },
        "both" | "none" => Link { way: Way::Undirected, ..link },
        _ => link,
    }
}
