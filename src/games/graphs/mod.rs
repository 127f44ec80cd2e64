//! Games on a graph that the user gives.

pub(super) mod conflicts;
mod geography;
mod hackenbush;
mod matching;
mod names;
mod node_kayles;
mod token;
mod undirected;
mod vertices;

pub(crate) use undirected::Undirected;
