//! Naming an imported board's ferries.

use itertools::Itertools;

use crate::board::{Board, Link};

/// A name for each link, after the cities nearest to its ends: "London to Paris ferry". Where several would be the same,
/// each is told apart by the name that it had, or else numbered from the west.
pub(super) fn names(board: &Board) -> Vec<Option<String>> {
    let by_cities = |link: &Link| {
        let [from, to] =
            board.ends(link.ends)?.map(|port| board.city_behind(port).map(|city| &board.cities()[city].name));
        let cities = [from?, to?].into_iter().sorted().dedup().join(" to ");
        Some(format!("{cities} {}", link.kind))
    };
    let plain = board.links().iter().map(by_cities).collect_vec();
    let told_apart = |(link, name): (&Link, &Option<String>)| {
        let alike = board
            .links()
            .iter()
            .zip(&plain)
            .filter(|(_, other)| *other == name)
            .map(|(other, _)| other.ends)
            .collect_vec();
        let number = 1 + alike.iter().filter(|&&ends| ends < link.ends).count();
        Some(match (name.as_ref()?, link.given_name()) {
            (name, _) if alike.len() == 1 => name.clone(),
            (name, Some(ports)) => format!("{name}, {ports}"),
            (name, None) => format!("{name} {number}"),
        })
    };
    board.links().iter().zip(&plain).map(told_apart).collect()
}
