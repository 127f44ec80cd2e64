//! Looks for a symmetry that pairs off the vertices, each with one that is not its neighbour. The
//! second player then wins by always taking the partner of the vertex just taken.

use super::MAX_VERTICES;
use super::labels::Labels;
use crate::numbers::Bits;

/// How many pairs are tried for each vertex before the search is given up.
const TRIES: usize = 16;

#[inline(always)]
pub(super) fn exists<B: Bits>(neighbours: &[B], part: B, labels: &Labels<B>) -> bool {
    let colours_pair_off =
        || labels.order().iter().fold(0, |all, &vertex| all ^ labels.colour(vertex)) == 0;
    labels.order().len().is_multiple_of(2) && colours_pair_off() && search(neighbours, part, labels)
}

#[inline(never)]
fn search<B: Bits>(neighbours: &[B], part: B, labels: &Labels<B>) -> bool {
    let (mut partners, mut paired) = ([0u8; MAX_VERTICES], B::EMPTY);
    // For each pair so far: the place in the order of its first vertex, and the partners left to try.
    let mut choices: Vec<(usize, B)> = Vec::new();
    let (mut place, mut untried) = (0, None);
    for _ in 0..TRIES * labels.order().len() {
        let vertex = labels.order()[place];
        let own = neighbours[vertex as usize];
        // The partner of a vertex is next to the partners of its neighbours, and to no other.
        let images = (own & paired).members().map(|other| B::only(partners[other as usize].into()));
        let images = images.fold(B::EMPTY, |all, image| all | image);
        let mut left = untried.unwrap_or(part & !(paired | own | B::only(vertex)));
        let fits = |&other: &u32| {
            labels.colour(other) == labels.colour(vertex)
                && neighbours[other as usize] & paired == images
        };
        if let Some(partner) = left.members().find(fits) {
            left = left & !B::below(partner + 1);
            (partners[vertex as usize], partners[partner as usize]) = (partner as u8, vertex as u8);
            paired = paired | B::only(vertex) | B::only(partner);
            choices.push((place, left));
            let Some(next) = labels.order().iter().position(|&other| !paired.has(other)) else {
                return true;
            };
            (place, untried) = (next, None);
        } else if let Some((before, left)) = choices.pop() {
            let vertex = labels.order()[before];
            paired = paired ^ B::only(vertex) ^ B::only(partners[vertex as usize].into());
            (place, untried) = (before, Some(left));
        } else {
            break;
        }
    }
    false
}
