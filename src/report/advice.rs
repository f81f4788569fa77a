//! A player's advice in sentences and tables: alternatives and rides.

use super::cell::row;
use super::places;
use super::plan::station_in_words;
use super::table::{Table, Topic};
use crate::advice::{Alternative, Gain, Rental};
use crate::board::Board;
use crate::money::Money;
use crate::names;
use crate::plan::{Plan, Position};
use crate::play::Journey;
use crate::words::{count, list};

/// What an alternative costs beyond the `cheapest` plan, and what it gains.
pub fn trade(other: &Alternative, cheapest: &Plan, board: &Board) -> String {
    let extra = match other.plan.total.saturating_sub(cheapest.total) {
        Money::ZERO => "The same money".into(),
        extra => format!("{extra} more"),
    };
    match other.gain {
        Gain::Nothing if cheapest.proven => "The cheapest".into(),
        Gain::Nothing => "The cheapest found".into(),
        Gain::Route { old, new } if is_by_ferry(old, new) => {
            format!("{extra} saves the train {:.1} turns", old.clock.time_in_turns() - new.clock.time_in_turns())
        }
        Gain::Route { old, new } => format!("{extra} saves {}", count(old.mileposts - new.mileposts, "milepost")),
        Gain::BuildTurns(turns) => {
            format!("{extra} is built in {}, not {}", count(turns as usize, "turn"), cheapest.turns.unwrap_or(0))
        }
        Gain::Trip { ends, old, new } => {
            let [from, to] = ends.map(|station| station_in_words(station, board));
            let figures = if is_by_ferry(old, new) {
                format!("{:.1} turns to {:.1}", old.clock.time_in_turns(), new.clock.time_in_turns())
            } else {
                format!("{} mileposts to {}", old.mileposts, new.mileposts)
            };
            format!("{extra} cuts {from} to {to} from {figures}")
        }
    }
}

/// Whether ferries make the time that is saved differ from the mileposts.
fn is_by_ferry(old: Journey, new: Journey) -> bool {
    old.clock.time() + new.mileposts != new.clock.time() + old.mileposts
}

/// The first of `alternatives` is the cheapest plan.
pub(super) fn alternatives_table(alternatives: &[Alternative], board: &Board) -> Table {
    let rows = alternatives.iter().map(|other| {
        let ferries = Some(other.ferries).filter(|&ferries| ferries > 0);
        row![
            other.plan.total,
            other.mileposts,
            ferries,
            other.train_turns,
            other.plan.turns,
            trade(other, &alternatives[0].plan, board)
        ]
    });
    let note = if alternatives.first().is_some_and(|first| first.plan.stations().len() > 2) {
        "Mileposts and Train turns are those of the trips between every pair of stops, added up."
    } else {
        "A ferry stops the train, which then runs a turn at half speed."
    };
    Table::of_rows(Topic::Alternatives, &["Cost", "Mileposts", "Ferries", "Train turns", "Build turns", "Trade"], rows)
        .noted(note)
}

pub fn rental(rental: &Rental, position: &Position) -> String {
    let Rental { stop, ridden, fees, journey, track, instead, .. } = rental;
    let stop = places::stop(stop, position.board());
    let players = position.setting().game.as_ref().map_or(&[][..], |(game, _)| &game.players);
    let whose = ridden.iter().map(|(&rival, &mileposts)| {
        format!("{} of {}'s track", count(mileposts, "milepost"), names::tidy(&players[rival].name))
    });
    let verdict = match instead {
        Some(_) => format!("You could ride to {stop}"),
        None => format!("You cannot build to {stop}, but you can ride there"),
    };
    let and_track = if *track > Money::ZERO { format!(", and {track} of new track") } else { String::new() };
    let (whose, turns) = (list(whose, "and"), count(journey.clock.turns(), "turn"));
    let building = match (instead, rental.trips_to_repay()) {
        (Some(instead), Some(2)) => format!(" If you come back, building all the way for {instead} is cheaper."),
        (Some(instead), Some(trips)) => {
            format!(" Building all the way for {instead} is cheaper from {trips} one-way trips up.")
        }
        _ => String::new(),
    };
    format!("{verdict} in {turns}: {whose}, about {fees} in fees each way{and_track}.{building}")
}
