//! The cheapest single trip, over new track and rivals' track together.

use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::{Closed, Departure, Found, Position, Reach, Search};

/// Scores are whole multiples of a turn's fee shared between this many mileposts at most.
const MAX_SPEED: usize = 100;

/// What riding costs: a fee for each turn, in which the train runs so many mileposts.
#[derive(Clone, Copy)]
pub(super) struct Fare {
    pub fee: Money,
    pub speed: usize,
}

pub(super) struct Ride {
    pub line: Vec<PostId>,
    /// One for each step of the line.
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    /// What the step costs to build.
    pub track: u32,
    /// The seat whose track is ridden.
    pub rival: Option<u8>,
}

/// How the train stands at a milepost.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// On the player's own line.
    Drawing(Reach),
    /// A rival's track brought it here, and so nothing may be drawn from here.
    Riding,
}

impl Standing {
    const ALL: [Self; 3] = [Self::Drawing(Reach::Reached), Self::Drawing(Reach::Waiting), Self::Riding];

    fn node(self, post: PostId) -> u32 {
        let index = Self::ALL.iter().position(|&other| other == self).unwrap_or(0);
        (post.index() * Self::ALL.len() + index) as u32
    }

    fn of_node(node: u32) -> (PostId, Self) {
        let count = Self::ALL.len() as u32;
        (PostId(node / count), Self::ALL[(node % count) as usize])
    }

    fn reach(self) -> Reach {
        match self {
            Self::Drawing(reach) => reach,
            Self::Riding => Reach::Waiting,
        }
    }
}

/// A ridden milepost counts as its share of a turn's fee, and boarding as half a fee for the turn that is left part
/// used.
pub(super) fn cheapest_ride(
    position: &Position,
    from: &[PostId],
    to: &[PostId],
    fare: Fare,
    control: &Control,
) -> Result<Option<Ride>, Stopped> {
    let (board, starts) = (position.board(), position.starts());
    let speed = fare.speed.min(MAX_SPEED) as u64;
    let has_start = position.has_track() || board.rules().starts_per_turn().is_some();
    let departure = Departure { posts: from, assumed: !has_start, starts: Some(starts) };
    let set_down =
        |post, is_reached| if is_reached { Standing::Drawing(Reach::Reached) } else { Standing::Riding }.node(post);
    let has_room = |post| position.limits().room(post) != Some(1) || to.contains(&post) || from.contains(&post);

    let nodes = board.post_count() * Standing::ALL.len();
    let (mut search, mut last_moves) = (Search::new(nodes), vec![Move::default(); nodes]);
    for &post in from {
        search.start_at(set_down(post, departure.reach_at(post) == Reach::Reached));
    }
    let mut visited = 0;
    let end = search.nearest(|search, node| {
        visited += 1;
        control.in_time_at(visited)?;
        let (post, standing) = Standing::of_node(node);
        let has_arrived = standing != Standing::Drawing(Reach::Waiting);
        if has_arrived && to.contains(&post) {
            return Ok::<_, Stopped>(Found::Goal);
        }
        let riding = last_moves[node as usize].rival;
        let mut offer = |next: u32, score: u64, step: Move| {
            if search.offer(node, next, score) {
                last_moves[next as usize] = step;
            }
        };
        for way in position.graph().ways(post).iter().filter(|way| has_room(way.to) || position.is_free(post, way)) {
            for (next, track) in departure.steps(standing.reach(), way) {
                offer(
                    Standing::Drawing(next.reach()).node(way.to),
                    u64::from(track) * speed,
                    Move { track, rival: None },
                );
            }
        }
        for next in board.beside(post).filter(|&next| has_arrived && position.closed(next) != Some(Closed::Avoided)) {
            let rival = match position.step(post, next) {
                Err(Closed::Rival(rival)) => Some(rival as u8),
                Err(Closed::Avoided) => None,
                _ => riding.filter(|_| board.needs_no_track(post, next)),
            };
            if rival.is_some() {
                let boarding = if rival == riding { 0 } else { fare.fee.0 * speed / 2 };
                offer(set_down(next, starts[next]), fare.fee.0 + boarding, Move { track: 0, rival });
            }
        }
        Ok(Found::Passed)
    })?;
    Ok(end.map(|end| {
        let mut nodes: Vec<u32> = search.path_back(end).collect();
        nodes.reverse();
        let line = nodes.iter().map(|&node| Standing::of_node(node).0).collect();
        Ride { line, moves: nodes[1..].iter().map(|&node| last_moves[node as usize]).collect() }
    }))
}
