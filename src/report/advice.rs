//! A player's advice in sentences and tables: alternatives, rides and demands.

use itertools::Itertools;

use super::cell::{Cell, row};
use super::plan::station_name;
use super::table::{Highlight, Table, Topic};
use crate::advice::{Advice, Alternative, Choice, Delivery, Gain, Rental};
use crate::board::Board;
use crate::money::Money;
use crate::names;
use crate::plan::{Plan, Position, Stop};
use crate::words::{self, count, list};

/// The turns that a player spends building before the train first runs.
const OPENING_TURNS: u32 = 2;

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

/// The demands, then the combinations.
pub(super) fn demand_tables(advice: &Advice, position: &Position) -> Vec<Table> {
    let board = position.board();
    let figures = |choice: &Choice| row![choice.pays(), choice.cost(), choice.net(), build_turns(choice)];
    let remarks = |choice: &Choice| row![start_city(advice, choice, board), note(advice, choice, position)];
    let demands = advice.demands.iter().map(|(card, choice)| {
        let Delivery { demand, haul } = &choice.deliveries[0];
        let head = row![*card, demand.to_string(), supplier(choice, board)];
        let haul = row![haul.map(|haul| haul.mileposts), haul.map(|haul| haul.turns)];
        ([head, figures(choice), haul, remarks(choice)].concat(), Highlight::Network(choice.stops.clone()))
    });
    let combinations = advice.combinations.iter().enumerate().map(|(rank, choice)| {
        let cells: Vec<Cell> = [row![rank + 1, demands_of(choice)], figures(choice), remarks(choice)].concat();
        (cells, Highlight::Network(choice.stops.clone()))
    });
    let (figures, remarks) = (["Pays", "Track", "Net", "Build turns"], ["Start from", "Note"]);
    let demand_columns =
        [&["Card", "Demand", "Supplier"][..], &figures, &["Mileposts", "Train turns"], &remarks].concat();
    let combination_columns = [&["Rank", "Demands"][..], &figures, &remarks].concat();
    vec![
        Table::of_highlighted_rows(Topic::Demands, &demand_columns, demands)
            .noted("The train's run is from pickup to delivery."),
        Table::of_highlighted_rows(Topic::Combinations, &combination_columns, combinations)
            .noted("Up to one demand from each card, with shared track paid once."),
    ]
}

/// A choice of demands as a few lines, where a table's row would be too wide.
#[derive(Clone, Debug)]
pub struct ChoiceText {
    pub title: String,
    pub net: String,
    pub detail: String,
    pub is_over_cash: bool,
    pub stops: Vec<Stop>,
}

impl ChoiceText {
    pub fn new(advice: &Advice, choice: &Choice, position: &Position) -> Self {
        let board = position.board();
        let in_turns = build_turns(choice).map(|turns| format!(" in {}", count(turns as usize, "turn")));
        let mut parts = vec![format!("Pays {}", choice.pays().0)];
        parts.extend(choice.cost().map(|cost| format!("track {}{}", cost.0, in_turns.unwrap_or_default())));
        match choice.deliveries[..] {
            [Delivery { haul: Some(haul), .. }] => {
                parts.push(format!("from {}", board.cities()[haul.supplier].name));
                parts.push(format!("a run of {}, {}", count(haul.mileposts, "milepost"), count(haul.turns, "turn")));
            }
            [_] => parts.extend(supplier(choice, board).map(String::from)),
            _ => {}
        }
        parts.extend(start_city(advice, choice, board).map(|city| format!("start at {city}")));
        parts.extend(Some(note(advice, choice, position)).filter(|note| !note.is_empty()));
        Self {
            title: demands_of(choice),
            net: choice.net().map(|net| format!("net {net:+}")).unwrap_or_default(),
            detail: parts.join(" · "),
            is_over_cash: advice.shortfall(choice).is_some(),
            stops: choice.stops.clone(),
        }
    }
}

fn demands_of(choice: &Choice) -> String {
    choice.deliveries.iter().map(|delivery| &delivery.demand).join("; ")
}

fn build_turns(choice: &Choice) -> Option<u32> {
    choice.plan.as_ref().ok()?.turns
}

/// Where the load of a choice's first demand comes from.
fn supplier<'a>(choice: &Choice, board: &'a Board) -> Option<&'a str> {
    match choice.deliveries[0].haul {
        Some(haul) => Some(&board.cities()[haul.supplier].name),
        None => choice.plan.is_ok().then_some("aboard"),
    }
}

/// The major city to draw from first, for a player who has no track.
fn start_city<'a>(advice: &Advice, choice: &Choice, board: &'a Board) -> Option<&'a str> {
    let first = choice.plan.as_ref().ok().filter(|_| advice.is_opening)?.sections().next()?;
    Some(&board.city_at(first.from)?.name)
}

fn note(advice: &Advice, choice: &Choice, position: &Position) -> String {
    let plan = match &choice.plan {
        Ok(plan) => plan,
        Err(cause) => {
            let rides = choice.rentals.iter().filter(|ride| ride.instead.is_none()).map(|ride| rental(ride, position));
            return [words::sentence(cause)].into_iter().chain(rides).join(" ");
        }
    };
    let mut notes = Vec::new();
    if let Some(short) = advice.shortfall(choice) {
        notes.push(format!("{short} over your cash"));
    } else if advice.is_opening && plan.turns.is_some() {
        let early = plan.steps.iter().filter(|step| step.turn.is_some_and(|turn| turn <= OPENING_TURNS));
        let early: Money = early.map(|step| step.cost).sum();
        let amount = if early == plan.total { "all".into() } else { early.to_string() };
        notes.push(format!("{amount} in the two opening turns"));
    }
    if !plan.proven {
        notes.push(format!("not proven: at least {}", plan.lower_bound));
    }
    list(notes, "and")
}
