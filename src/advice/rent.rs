//! Build or rent: the way to a stop over rivals' track, where that is cheaper than building or is the only way.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::ride::{Fare, Ride, cheapest_ride};
use crate::control::{Control, Stopped};
use crate::grid::Point;
use crate::money::Money;
use crate::plan::{NoPlan, PlanError, Position, Question, Stop, cheapest_plan};

/// One trip, one way.
#[derive(Clone, Debug, PartialEq)]
pub struct Rental {
    pub stop: Stop,
    /// The seat of each rival whose track is used, and how many mileposts of it.
    pub ridden: BTreeMap<usize, usize>,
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
        control.in_time()?;
        match cheapest_plan(position, &question, control) {
            Ok(plan) => Ok(Some(plan.total)),
            // A search that was cut short does not show that there is no way to build.
            Err(PlanError::NoPlan(NoPlan::Undecided { .. })) => Err(Stopped),
            Err(_) => Ok(None),
        }
    };
    let first_stop = match &question.stops[..] {
        _ if !has_rival_track => return Ok(Vec::new()),
        _ if position.has_track() && !question.detached => Stop::MyTrack,
        [first, _, ..] if cost(vec![first.clone()])?.is_some() => first.clone(),
        _ => Stop::AnyMajor,
    };
    let Ok(from) = first_stop.posts(position) else { return Ok(Vec::new()) };
    let (fee, speed) = (position.board().rules().track_fee(), position.train().speed as usize);
    let mut rentals = Vec::new();
    for stop in question.stops.iter().unique().filter(|&stop| *stop != first_stop && !matches!(stop, Stop::Majors(_))) {
        control.in_time()?;
        let Ok(to) = stop.posts(position) else { continue };
        let Some(Ride { line, moves }) = cheapest_ride(position, &from, &to, Fare { fee, speed }, control)? else {
            continue;
        };
        let ridden: BTreeMap<_, _> =
            moves.iter().filter_map(|step| step.rival.map(usize::from)).counts().into_iter().collect();
        let turns: usize = ridden.values().map(|mileposts| mileposts.div_ceil(speed)).sum();
        let (fees, track) = (Money(fee.0 * turns as u64), Money(moves.iter().map(|step| u64::from(step.track)).sum()));
        if ridden.is_empty() {
            continue;
        }
        let instead = cost(vec![first_stop.clone(), stop.clone()])?;
        if instead.is_some_and(|instead| instead <= fees + track) {
            continue;
        }
        rentals.push(Rental {
            stop: stop.clone(),
            ridden,
            fees,
            track,
            instead,
            line: line.into_iter().map(|post| position.board().point(post)).collect(),
        });
    }
    Ok(rentals)
}
