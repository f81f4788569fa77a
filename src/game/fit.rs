//! Whether a game still fits its board.

use std::fmt;

use rustc_hash::FxHashMap;

use super::Game;
use crate::board::{Board, Draft, LinkKind};
use crate::grid::Edge;

/// A section in a game that cannot lie on the board. It stays in the game, and plans pass it over.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    pub seat: usize,
    pub player: String,
    pub section: Edge,
    pub cause: String,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}'s section {} ({})", self.player, self.section, self.cause)
    }
}

/// Why nobody could have drawn this section.
pub fn section_fault(board: &Board, section: Edge) -> Option<String> {
    if let Some(at) = section.ends().into_iter().find(|&at| board.post(at).is_none()) {
        return Some(format!("there is no milepost at {at}"));
    }
    let Some([a, b]) = board.ends(section) else { return Some("its ends are not neighbours".into()) };
    let link = board.link_between(a, b).map(|link| link.kind);
    let is_barrier = board.features(a, b).is_some_and(|features| features.barrier);
    if link == Some(LinkKind::Ferry) {
        Some("a ferry crossing is not drawn".into())
    } else if link == Some(LinkKind::Gate) {
        Some("a gate is everyone's track, and is not drawn".into())
    } else if is_barrier && link.is_none() {
        Some("it crosses a barrier".into())
    } else if board.is_city_hop(a, b) {
        Some("nothing is drawn inside a major city".into())
    } else {
        None
    }
}

impl Game {
    /// The seat that holds each section that fits, and the sections that do not.
    pub fn lay_on(&self, board: &Board) -> (FxHashMap<Edge, usize>, Vec<Misfit>) {
        let (mut owners, mut misfits) = (FxHashMap::default(), Vec::new());
        for (seat, player) in self.players.iter().enumerate() {
            for &section in &player.track {
                let cause = section_fault(board, section).or_else(|| {
                    let owner = *owners.entry(section).or_insert(seat);
                    (owner != seat).then(|| format!("{} has it too", self.players[owner].name))
                });
                misfits.extend(cause.map(|cause| Misfit { seat, player: player.name.clone(), section, cause }));
            }
        }
        (owners, misfits)
    }

    /// Whether the game was saved on another version of this board.
    pub fn board_changed(&self, board: &Board) -> bool {
        self.fingerprint.as_ref().is_some_and(|saved| !fitting_fingerprints(board).contains(saved))
    }
}

/// A digest of what on a board bears on a game. FNV-1a, because it must be the same in every release.
pub fn fingerprint(board: &Board) -> String {
    fingerprint_of(board.draft())
}

/// The fingerprints of the games that a board leaves as they were: its own, and its own before any sea was made into
/// places that cannot be entered. No track or train can be at either.
pub fn fitting_fingerprints(board: &Board) -> Vec<String> {
    let mut fingerprints = vec![fingerprint(board)];
    if board.draft().legend.values().any(Option::is_none) {
        let mut bare = board.draft().clone();
        let without_closed = |row: &String| row.replace(|symbol| !board.draft().is_post(symbol), " ");
        bare.map = bare.map.iter().map(without_closed).collect();
        bare.legend.retain(|_, terrain| terrain.is_some());
        fingerprints.push(fingerprint_of(&bare));
    }
    fingerprints
}

pub(super) fn fingerprint_of(draft: &Draft) -> String {
    use std::hash::Hasher;
    let Draft { grid, prices, legend, rules, map, cities, waters, barriers, links, .. } = draft;
    let map: Vec<_> = map.iter().map(|row| row.trim_end()).collect();
    let parts = serde_json::to_vec(&(grid, prices, legend, rules, map, cities, waters, barriers, links));
    let mut digest = fnv::FnvHasher::default();
    digest.write(&parts.unwrap_or_default());
    format!("{:016x}", digest.finish())
}
