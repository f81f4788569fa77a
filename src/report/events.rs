//! Events in words.

use itertools::Itertools;

use super::places::{city_or_landmark, with_article};
use crate::board::Board;
use crate::game::{Area, AreaOrigin, Event, EventKind};
use crate::words::{count, list};

/// "flood of the Rhein", "snow within 4 of Wien".
pub fn title(event: &Event) -> String {
    match (&event.river, &event.area) {
        (Some(river), _) => format!("flood of {}", with_article(river)),
        (_, Some(Area { within, of })) => {
            let reach = if event.outside { "beyond" } else { "within" };
            let origin = match of {
                AreaOrigin::City(city) => city.clone(),
                AreaOrigin::Coast => "any coast".into(),
                AreaOrigin::CoastBetween([first, last]) => format!("the coast from {first} to {last}"),
            };
            format!("{} {reach} {within} of {origin}", event.kind)
        }
        _ => event.kind.to_string(),
    }
}

/// "half speed and no building".
pub fn effects(event: &Event) -> String {
    let first = match event.kind {
        EventKind::Flood => "nobody crosses it or builds over it",
        EventKind::Snow | EventKind::Fog | EventKind::Gale => "half speed",
        EventKind::Strike => "no picking up or delivering",
    };
    let more = [
        event.stops_building.then_some("no building"),
        event.closes_mountains.then_some("mountains closed"),
        event.closes_ferries.then_some("ferries closed"),
    ];
    list([first].into_iter().chain(more.into_iter().flatten()), "and")
}

/// Whose bridges a flood has erased, and where they were.
pub fn washed_out(event: &Event, board: &Board) -> Option<String> {
    event.river.as_ref()?;
    if event.washed_out.is_empty() {
        return Some("Nobody had a bridge over it.".into());
    }
    let owners = event.washed_out.chunk_by(|a, b| a.owner == b.owner).map(|bridges| {
        let places = bridges.iter().map(|bridge| city_or_landmark(bridge.section.ends()[0], board));
        let what = if bridges.len() == 1 { "bridge" } else { "bridges" };
        format!("{}'s {what} ({})", bridges[0].owner, places.into_iter().join("; "))
    });
    Some(format!("Erase {}.", list(owners, "and")))
}

/// "flood of the Rhein, for 2 turns: nobody crosses it or builds over it".
pub(super) fn in_force(event: &Event) -> String {
    format!("{}, for {}: {}", title(event), count(event.turns as usize, "turn"), effects(event))
}
