//! Build or rent: the way to a stop over rivals' track, where that is cheaper than building or is the only way.

use itertools::Itertools;
use serde::Serialize;

use super::ride::{Fare, Ride, cheapest_ride};
use super::train_speed;
use crate::control::{Control, Stopped};
use crate::grid::Point;
use crate::money::Money;
use crate::plan::{Position, Question, Stop, cheapest_plan};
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

/// The stops that are better ridden to than built to, from the player's track or else from the first stop.
pub fn rentals(position: &Position, question: &Question, control: &Control) -> Result<Vec<Rental>, Stopped> {
    let Some((game, seat)) = &position.setting().game else { return Ok(Vec::new()) };
    let has_rival_track =
        game.players.iter().enumerate().any(|(other, rival)| other != *seat && !rival.track.is_empty());
    let cost = |stops: Vec<Stop>| {
        let question = Question { detached: question.detached, ..Question::joining(stops) };
        cheapest_plan(position, &question, control).ok().map(|plan| plan.total)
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
        let Ok(to) = stop.posts(position) else { continue };
        let Some(Ride { line, moves }) = cheapest_ride(position, &from, &to, Fare { fee, speed }, control)? else {
            continue;
        };
        let ridden =
            moves.iter().filter_map(|step| step.rival.map(usize::from)).counts().into_iter().sorted().collect_vec();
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
        rentals.push(Rental {
            says,
            fees,
            track,
            instead,
            line: line.into_iter().map(|post| position.board().point(post)).collect(),
        });
    }
    Ok(rentals)
}
