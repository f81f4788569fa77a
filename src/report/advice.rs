//! A player's advice in sentences and tables: alternatives and rides.

use super::cell::row;
use super::plan::station_name;
use super::table::{Table, Topic};
use crate::advice::{Alternative, Gain, Rental};
use crate::board::Board;
use crate::money::Money;
use crate::names;
use crate::plan::{Plan, Position};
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
        Gain::Mileposts(saved) => format!("{extra} saves {}", count(saved, "milepost")),
        Gain::Trip { ends, old, new } => {
            let [from, to] = ends.map(|station| station_name(station, board));
            format!("{extra} cuts {from} to {to} from {old} mileposts to {new}")
        }
    }
}

/// The first of `alternatives` is the cheapest plan.
pub(super) fn alternatives_table(alternatives: &[Alternative], board: &Board) -> Table {
    let rows = alternatives.iter().map(|other| {
        let ferries = Some(other.ferries).filter(|&ferries| ferries > 0);
        row![other.plan.total, other.mileposts, ferries, trade(other, &alternatives[0].plan, board)]
    });
    let note = if alternatives.first().is_some_and(|first| first.plan.stations().len() > 2) {
        "Mileposts are those of the trips between every pair of stops, added up."
    } else {
        "A ferry stops the train, which then runs a turn at half speed."
    };
    Table::of_rows(Topic::Alternatives, &["Cost", "Mileposts", "Ferries", "Trade"], rows).noted(note)
}

pub fn rental(rental: &Rental, position: &Position) -> String {
    let Rental { stop, ridden, fees, track, instead, .. } = rental;
    let players = position.setting().game.as_ref().map_or(&[][..], |(game, _)| &game.players);
    let whose = ridden.iter().map(|(&rival, &mileposts)| {
        format!("{} of {}'s track", count(mileposts, "milepost"), names::tidy(&players[rival].name))
    });
    let verdict = match instead {
        Some(instead) => format!("Riding to {stop} is cheaper than building for {instead}"),
        None => format!("You cannot build to {stop}, but you can ride there"),
    };
    let and_track = if *track > Money::ZERO { format!(", and {track} of new track") } else { String::new() };
    format!("{verdict}: {}, about {fees} in fees each way{and_track}.", list(whose, "and"))
}
