//! Every step that the train could take: over the player's track, over a rival's, or over track still to be built.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::board::{PostId, TrainKind};
use crate::game::Game;
use crate::plan::{Closed, Position, Way};
use crate::play::{self, Stride};

/// A turn's fee often pays for only some of its mileposts, so each costs this many times its even share.
const RENT_WASTE: f64 = 1.7;

#[derive(Clone, Copy)]
pub struct Rail {
    pub way: Way,
    pub kind: RailKind,
    pub stride: Stride,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RailKind {
    Free,
    Unbuilt,
    Rival(u8),
    /// Free once the player has built to a port. Until then, `rival` is paid, if any has.
    Ferry {
        rival: Option<u8>,
        carries_train: bool,
    },
}

pub struct Rails {
    first: Vec<usize>,
    pub all: Vec<Rail>,
    has_rented: bool,
    /// The train's mileposts in a turn, and what a turn on a rival's track costs.
    pub speed: f64,
    pub fee: f64,
}

impl Rails {
    pub fn new(position: &Position, game: &Game, seat: usize) -> Self {
        let (board, train) = (position.board(), &position.train());
        let mut rented = rented_rails(position, game, seat, train);
        let has_rented = !rented.is_empty();
        let (mut first, mut all) = (vec![0], Vec::new());
        for from in board.posts() {
            for &way in position.graph().ways(from) {
                let (kind, stride) = if !position.is_free(from, &way) {
                    (RailKind::Unbuilt, Stride::Milepost)
                } else if board.is_ferry_crossing(from, way.to) {
                    let rival = ferry_rival(position, game, seat, [from, way.to]);
                    let carries_train = play::may_cross(board, train, [from, way.to]);
                    (RailKind::Ferry { rival, carries_train }, Stride::between(board, from, way.to))
                } else {
                    (RailKind::Free, Stride::Milepost)
                };
                all.push(Rail { way, kind, stride });
            }
            all.extend(rented.remove(&from).unwrap_or_default());
            first.push(all.len());
        }
        Self { first, all, has_rented, speed: train.speed.into(), fee: board.rules().track_fee().0 as f64 }
    }

    pub fn has_rented(&self) -> bool {
        self.has_rented
    }

    /// A milepost's share of a turn's fee.
    pub fn rent_per_milepost(&self) -> f64 {
        RENT_WASTE * self.fee / self.speed
    }

    /// The indices in `all` of the rails that lead from a milepost.
    #[inline]
    pub fn from(&self, post: PostId) -> Range<usize> {
        self.first[post.index()]..self.first[post.index() + 1]
    }

    /// The indices of the rails between two mileposts, both ways.
    pub fn between(&self, a: PostId, b: PostId) -> impl Iterator<Item = usize> {
        let towards = |from, to| self.from(from).filter(move |&rail| self.all[rail].way.to == to);
        towards(a, b).chain(towards(b, a))
    }
}

fn ferry_rival(position: &Position, game: &Game, seat: usize, ports: [PostId; 2]) -> Option<u8> {
    let owners = play::ferry_owners(position.board(), game, ports);
    owners.into_iter().find(|&owner| owner != seat).map(|owner| owner as u8)
}

/// Rivals' sections, and the ferries that they have filled, by the milepost that each leads from.
fn rented_rails(position: &Position, game: &Game, seat: usize, train: &TrainKind) -> FxHashMap<PostId, Vec<Rail>> {
    let board = position.board();
    let tracks = game.players.iter().flat_map(|player| &player.track);
    let sections = tracks.unique().filter_map(|&section| {
        let rival = position.owner(section).filter(|&owner| owner != seat)?;
        Some((board.ends(section)?, rival as u8))
    });
    let full_ferries = board.links().iter().filter_map(|link| {
        let [a, b] = board.ends(link.ends).filter(|&[a, b]| board.is_ferry_crossing(a, b))?;
        let is_full = position.step(a, b).is_err_and(Closed::is_full) && play::may_cross(board, train, [a, b]);
        Some(([a, b], ferry_rival(position, game, seat, [a, b]).filter(|_| is_full)?))
    });
    let mut rented = FxHashMap::<_, Vec<_>>::default();
    for ([a, b], rival) in sections.chain(full_ferries) {
        if position.is_avoided([a, b]) {
            continue;
        }
        for (from, to) in [(a, b), (b, a)] {
            let way = Way { to, out: Way::CLOSED, back: Way::CLOSED };
            let rail = Rail { way, kind: RailKind::Rival(rival), stride: Stride::between(board, from, to) };
            rented.entry(from).or_default().push(rail);
        }
    }
    rented
}
