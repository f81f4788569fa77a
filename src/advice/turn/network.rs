//! The track that is still missing from a winning network.

use super::lines::{Hop, LineFinder, Outset, Planned, Toll, Weights};
use super::rails::Rails;
use super::situation::Situation;

const MONEY_ALONE: Weights = Weights { track: 1.0, network_track: 1.0, milepost: None };
/// The most major cities that are tried as the root, for a player who has joined none.
const MAX_ROOTS: usize = 8;

/// Grown from one major city to the nearest other, again and again. That is quick, and close to the cheapest.
#[derive(Clone, Default)]
pub(super) struct Network {
    root: usize,
    /// The new sections, each reached by those before it.
    pub sections: Vec<Hop>,
    pub cost: i64,
}

impl Network {
    /// `None` if the player cannot join enough major cities.
    pub fn new(situation: &Situation, rails: &Rails, finder: &mut LineFinder, planned: &Planned) -> Option<Self> {
        let board = situation.board;
        if board.rules().majors_to_win.unwrap_or(0) == 0 {
            return Some(Self::default());
        }
        let on_my_track = situation.position.my_track().iter().find_map(|&post| board.major_at(post));
        let mut grow = |root| Self { root, ..Self::default() }.after(situation, rails, finder, planned);
        on_my_track.and_then(&mut grow).or_else(|| {
            let roots = board.majors().take(MAX_ROOTS);
            roots.filter_map(grow).min_by_key(|network| network.cost)
        })
    }

    /// The network from the same root, once some more track is built.
    pub fn after(
        &self,
        situation: &Situation,
        rails: &Rails,
        finder: &mut LineFinder,
        planned: &Planned,
    ) -> Option<Self> {
        let board = situation.board;
        let (mut planned, mut joined) = (planned.clone(), vec![self.root]);
        let mut network = Self { root: self.root, ..Self::default() };
        while joined.len() < board.rules().majors_to_win.unwrap_or(0) as usize {
            let outset = Outset { posts: board.area(self.root), behind: None, is_assumed: false };
            let is_new_city = |post| board.major_at(post).is_some_and(|city| !joined.contains(&city));
            let (mut line, end) = finder.line(&planned, outset, MONEY_ALONE, is_new_city)?;
            planned.add(situation, rails, &mut line)?;
            joined.extend(board.major_at(end));
            for hop in line {
                if let Toll::Build { cost, .. } = hop.toll {
                    network.cost += i64::from(cost);
                    network.sections.push(hop);
                }
            }
        }
        Some(network)
    }
}
