//! Build or rent: the way to a stop over rivals' track, where that is cheaper than building or is the only way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use serde::Serialize;

use super::train_speed;
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::grid::Point;
use crate::money::Money;
use crate::plan::{Closed, Position, Question, Stop, Way, rough_plan};
use crate::words::{count, list};

const USUAL_FEE: Money = Money(4);

/// One trip, one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rental {
    pub says: String,
    /// An estimate: the fee for each rival and each turn on their track.
    pub fees: Money,
    /// The track that must still be built.
    pub track: Money,
    /// What building all the way costs, if it can be done.
    pub instead: Option<Money>,
    pub line: Vec<Point>,
}

/// The router's two states, and a third: a rival's track brings the train to a milepost, but nothing may be drawn
/// from there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum State {
    Reached,
    Waiting,
    Riding,
}

#[derive(Clone, Copy)]
struct Move {
    from: (PostId, State),
    track: u32,
    rival: Option<usize>,
}

/// The stops that are better ridden to than built to, from the player's track or else from the first stop.
pub fn rentals(position: &Position, question: &Question, control: &Control) -> Result<Vec<Rental>, Stopped> {
    let Some((game, seat)) = &position.setting().game else { return Ok(Vec::new()) };
    let has_rival_track =
        game.players.iter().enumerate().any(|(other, rival)| other != *seat && !rival.track.is_empty());
    let cost = |stops: Vec<Stop>| {
        let question = Question { detached: question.detached, ..Question::joining(stops) };
        rough_plan(position, &question, control).ok().map(|plan| plan.total)
    };
    let is_open = |stop: &Stop| cost(vec![stop.clone()]).is_some();
    let origin = match &question.stops[..] {
        _ if !has_rival_track => return Ok(Vec::new()),
        _ if position.has_track() && !question.detached => Stop::MyTrack,
        [first, _, ..] if is_open(first) => first.clone(),
        _ => Stop::AnyMajor,
    };
    let Ok(from) = origin.posts(position) else { return Ok(Vec::new()) };
    let (fee, speed) = (position.board().rules().track_fee.unwrap_or(USUAL_FEE), train_speed(position));
    let mut rentals = Vec::new();
    for stop in question.stops.iter().unique().filter(|&stop| *stop != origin && !matches!(stop, Stop::Majors(_))) {
        control.wanted()?;
        let Some((end, moves)) = stop.posts(position).ok().and_then(|to| ride(position, &from, &to, fee, speed)) else {
            continue;
        };
        let ridden = moves.iter().filter_map(|step| step.rival).counts().into_iter().sorted().collect_vec();
        let turns: usize = ridden.iter().map(|(_, mileposts)| mileposts.div_ceil(speed)).sum();
        let (fees, track) = (Money(fee.0 * turns as u64), Money(moves.iter().map(|step| u64::from(step.track)).sum()));
        let instead = cost(vec![origin.clone(), stop.clone()]);
        if ridden.is_empty() || instead.is_some_and(|instead| instead <= fees + track) {
            continue;
        }
        let whose = ridden.iter().map(|&(rival, mileposts)| {
            format!("{} of {}'s track", count(mileposts, "milepost"), game.players[rival].name)
        });
        let verdict = instead.map_or(format!("You cannot build to {stop}, but you can ride there"), |instead| {
            format!("Riding to {stop} is cheaper than building for {instead}")
        });
        let and_track = if track > Money::ZERO { format!(", and {track} of new track") } else { String::new() };
        let says = format!("{verdict}: {}, about {fees} in fees each way{and_track}.", list(whose, "and"));
        let posts = moves.iter().rev().map(|step| step.from.0).chain([end]);
        rentals.push(Rental {
            says,
            fees,
            track,
            instead,
            line: posts.map(|post| position.board().point(post)).collect(),
        });
    }
    Ok(rentals)
}

/// The last milepost and the moves, backwards, of the cheapest trip. A ridden milepost counts as its share of a
/// turn's fee, and boarding as half a fee for the turn that is left part used.
fn ride(position: &Position, from: &[PostId], to: &[PostId], fee: Money, speed: usize) -> Option<(PostId, Vec<Move>)> {
    let (board, starts, speed) = (position.board(), position.starts(), speed.min(1000) as u64);
    let mut best = rustc_hash::FxHashMap::<_, (u64, Option<Move>)>::default();
    let has_start = position.has_track() || board.rules().starts_per_turn().is_some();
    let settled = |post, state| (post, if starts[post] { State::Reached } else { state });
    let first = |&post| settled(post, if has_start { State::Riding } else { State::Reached });
    let mut queue: BinaryHeap<_> = from.iter().map(|post| Reverse((0, first(post)))).collect();
    best.extend(from.iter().map(|post| (first(post), (0, None))));
    while let Some(Reverse((score, at @ (post, state)))) = queue.pop() {
        let (known, last) = best[&at];
        if score > known {
            continue;
        }
        if state != State::Waiting && to.contains(&post) {
            return Some((post, std::iter::successors(last, |step| best[&step.from].1).collect()));
        }
        let mut offer = |next, added: u64, track, rival| {
            if best.get(&next).is_none_or(|&(known, _)| score + added < known) {
                best.insert(next, (score + added, Some(Move { from: at, track, rival })));
                queue.push(Reverse((score + added, next)));
            }
        };
        let has_room = |post| position.limits().room(post) != Some(1) || to.contains(&post) || from.contains(&post);
        for way in position.graph().ways(post).iter().filter(|way| has_room(way.to) || position.is_free(post, way)) {
            if state == State::Reached && way.out != Way::CLOSED {
                offer((way.to, State::Reached), u64::from(way.out) * speed, way.out, None);
            }
            if way.back != Way::CLOSED {
                offer(settled(way.to, State::Waiting), u64::from(way.back) * speed, way.back, None);
            }
        }
        let riding = last.and_then(|step| step.rival);
        for next in
            board.beside(post).filter(|&next| state != State::Waiting && position.closed(next) != Some(Closed::Avoided))
        {
            let crosses = board.needs_no_track(post, next);
            let rival = match position.step(post, next) {
                Err(Closed::Rival(rival)) => Some(rival),
                Err(Closed::Avoided) => None,
                _ => riding.filter(|_| crosses),
            };
            if rival.is_some() {
                let boarding = if rival == riding { 0 } else { fee.0 * speed / 2 };
                offer(settled(next, State::Riding), fee.0 + boarding, 0, rival);
            }
        }
    }
    None
}
