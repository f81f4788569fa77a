//! The track that is still missing from a winning network.

use super::situation::Situation;
use crate::advice::line::{Hop, LineFinder, Outset, Planned, Toll, Weights};

/// The most major cities that are tried as the root, for a player who has joined none.
const MAX_ROOTS: usize = 8;

/// Grown from one major city to the nearest other, again and again. That is quick, and close to the cheapest.
#[derive(Clone, Default)]
pub(super) struct Network {
    root: usize,
    /// The new sections, each reached by those before it.
    pub sections: Vec<Hop>,
    pub cost: i64,
    /// What the dearest of its major cities adds.
    pub dearest_line: i64,
}

impl Network {
    /// `None` if the player cannot join enough major cities.
    pub fn new(situation: &Situation, finder: &mut LineFinder, planned: &Planned) -> Option<Self> {
        let board = situation.board;
        if board.rules().majors_to_win.unwrap_or(0) == 0 {
            return Some(Self::default());
        }
        let on_my_track = situation.position.my_track().iter().find_map(|&post| board.major_at(post));
        let mut grow = |root| Self { root, ..Self::default() }.after(situation, finder, planned);
        on_my_track.and_then(&mut grow).or_else(|| {
            let roots = board.majors().take(MAX_ROOTS);
            roots.filter_map(grow).min_by_key(|network| network.cost)
        })
    }

    /// Its cost alone, for when other track has made its sections unfit to build.
    pub fn without_sections(&self) -> Self {
        Self { sections: Vec::new(), ..*self }
    }

    /// The network from the same root, once some more track is built.
    pub fn after(&self, situation: &Situation, finder: &mut LineFinder, planned: &Planned) -> Option<Self> {
        let board = situation.board;
        let (mut planned, mut joined) = (planned.clone(), vec![self.root]);
        let mut network = Self { root: self.root, ..Self::default() };
        while joined.len() < board.rules().majors_to_win.unwrap_or(0) as usize {
            let outset = Outset { posts: board.area(self.root), behind: None, is_assumed: false };
            let is_new_city = |post| board.major_at(post).is_some_and(|city| !joined.contains(&city));
            let (mut line, end) = finder.line(&planned, outset, Weights::MONEY_ALONE, is_new_city)?;
            planned.add(situation.position, finder.rails, &mut line)?;
            joined.extend(board.major_at(end));
            let cost_before = network.cost;
            for hop in line {
                if let Toll::Build { cost, .. } = hop.toll {
                    network.cost += i64::from(cost);
                    network.sections.push(hop);
                }
            }
            network.dearest_line = network.dearest_line.max(network.cost - cost_before);
        }
        Some(network)
    }
}
