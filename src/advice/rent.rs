//! Build or rent: the way to a stop over rivals' track, where that is cheaper than building or is the only way.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::line::{Hop, LineFinder, Outset, Planned, Rails, Weights};
use crate::control::{Control, Stopped};
use crate::grid::Point;
use crate::money::Money;
use crate::plan::{NoPlan, PlanError, Position, Question, Stop, cheapest_plan};
use crate::play::{self, Journey};

/// One trip, one way.
#[derive(Clone, Debug, PartialEq)]
pub struct Rental {
    pub stop: Stop,
    /// The seat of each rival whose track is used, and how many mileposts of it.
    pub ridden: BTreeMap<usize, usize>,
    /// The fee for each rival and each turn on their track, for a train that sets out with a fresh turn.
    pub fees: Money,
    pub journey: Journey,
    /// The track that must still be built.
    pub track: Money,
    /// What building all the way costs, if it can be done.
    pub instead: Option<Money>,
    pub line: Vec<Point>,
}

impl Rental {
    fn new(position: &Position, stop: &Stop, line: &[Hop], track_before: Money, instead: Option<Money>) -> Self {
        let (board, speed) = (position.board(), position.train().speed);
        let fees = play::fees_due(speed, line.iter().map(|hop| (hop.stride, hop.rival())));
        let posts = line.first().map(|hop| hop.from).into_iter().chain(line.iter().map(|hop| hop.to));
        Self {
            stop: stop.clone(),
            ridden: line.iter().filter_map(|hop| hop.rival().map(usize::from)).counts().into_iter().collect(),
            fees: Money(board.rules().track_fee().0 * fees as u64),
            journey: Journey::along(board, speed, line.iter().map(|hop| [hop.from, hop.to])),
            track: track_before + Money(line.iter().map(|hop| u64::from(hop.cost())).sum()),
            instead,
            line: posts.map(|post| board.point(post)).collect(),
        }
    }

    /// Building all the way is the cheaper from this trip on. There and back is two trips.
    pub fn trips_to_repay(&self) -> Option<u64> {
        Some(self.instead?.saturating_sub(self.track).0.checked_div(self.fees.0)? + 1)
    }
}

/// The stops that cost less to ride to once than to build to, from the player's track or else from the first stop.
pub fn rentals(position: &Position, question: &Question, control: &Control) -> Result<Vec<Rental>, Stopped> {
    let Some((game, seat)) = &position.setting().game else { return Ok(Vec::new()) };
    let has_rival_track =
        game.players.iter().enumerate().any(|(other, rival)| other != *seat && !rival.track.is_empty());
    if !has_rival_track {
        return Ok(Vec::new());
    }
    let build = |stops: Vec<Stop>| {
        let question = Question { detached: question.detached, ..Question::joining(stops) };
        control.in_time()?;
        match cheapest_plan(position, &question, control) {
            Ok(plan) => Ok(Some(plan)),
            // A search that was cut short does not show that there is no way to build.
            Err(PlanError::NoPlan(NoPlan::Undecided { .. })) => Err(Stopped),
            Err(_) => Ok(None),
        }
    };
    let (first_stop, to_first_stop) = match &question.stops[..] {
        _ if position.has_track() && !question.detached => (Stop::MyTrack, None),
        [first, _, ..] => {
            build(vec![first.clone()])?.map_or((Stop::AnyMajor, None), |plan| (first.clone(), Some(plan)))
        }
        _ => (Stop::AnyMajor, None),
    };
    // The ride sets out from a first stop that has been built to.
    let track_before = to_first_stop.as_ref().map_or(Money::ZERO, |plan| plan.total);
    let after_first_stop = to_first_stop
        .as_ref()
        .filter(|plan| plan.sections().next().is_some())
        .map(|plan| position.after_building(plan.new_track()));
    let riding = after_first_stop.as_ref().unwrap_or(position);
    let Ok(mut from) = first_stop.posts(riding) else { return Ok(Vec::new()) };
    let is_assumed = from.iter().all(|&post| !riding.starts()[post]);
    from.retain(|&post| is_assumed || riding.starts()[post]);

    let rails = Rails::new(riding, game, *seat);
    let (mut finder, nothing) = (LineFinder::new(riding, &rails, control), Planned::nothing(riding, &rails));
    let mut rentals = Vec::new();
    for stop in question.stops.iter().unique().filter(|&stop| *stop != first_stop && !matches!(stop, Stop::Majors(_))) {
        let Ok(to) = stop.posts(position) else { continue };
        let outset = Outset { posts: &from, behind: None, is_assumed };
        let found = finder.line(&nothing, outset, Weights::THRIFTY, |post| to.contains(&post));
        control.may_improve()?;
        let Some((line, _)) = found.filter(|(line, _)| line.iter().any(|hop| hop.rival().is_some())) else { continue };
        let instead = build(vec![first_stop.clone(), stop.clone()])?.map(|plan| plan.total);
        let rental = Rental::new(position, stop, &line, track_before, instead);
        if instead.is_none_or(|instead| rental.fees + rental.track < instead) {
            rentals.push(rental);
        }
    }
    Ok(rentals)
}
