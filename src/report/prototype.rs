//! What a printed prototype says beside its board.

use itertools::Itertools;

use super::cell::row;
use super::table::{Table, Topic};
use crate::board::{Draft, Link, Rules};
use crate::names;
use crate::words::{count, list};

pub const HOW_TO_TAPE: &str = "The map above shows where each goes. Neighbours share a strip 10 mm wide: cut one along its frame, and tape it over the other. A sheet that would have no milepost is left out.";

/// A load with no limit is printed this often.
const CHIPS_WITHOUT_LIMIT: usize = 4;

fn supplied_loads(draft: &Draft) -> impl Iterator<Item = &str> {
    let loads = draft.cities.iter().flat_map(|city| &city.loads).map(String::as_str);
    loads.unique_by(|load| names::key(load)).sorted_by_cached_key(|load| names::fold(load))
}

/// Each load, and how many chips of it to print.
pub fn chips(draft: &Draft) -> Vec<(&str, usize)> {
    let chips = |load| (load, draft.chips_of(load).map_or(CHIPS_WITHOUT_LIMIT, |chips| chips as usize));
    supplied_loads(draft).map(chips).collect()
}

/// `None` on a board with no loads.
pub fn loads(draft: &Draft) -> Option<Table> {
    let line = |load: &str| {
        let cities =
            draft.cities.iter().filter(|city| city.loads.iter().any(|other| names::key(other) == names::key(load)));
        let chips = draft.chips_of(load).map_or("no limit".into(), |chips| chips.to_string());
        row![load, chips, list(cities.map(|city| names::tidy(&city.name)), "and")]
    };
    let table = Table::of_rows(Topic::Loads, &["Load", "Chips", "From"], supplied_loads(draft).map(line));
    (table.row_count() > 0).then_some(table)
}

/// The figures of the rules, for people who know the series.
pub fn rules(rules: &Rules) -> Vec<String> {
    let times = |number: u32, noun| count(number as usize, noun);
    let network = rules.majors_to_win.map(|majors| format!(", and track that joins {}", times(majors, "major city")));
    let mut lines = vec![
        format!("Start with {}, and {} for building only.", rules.start_cash(), times(rules.opening_turns(), "turn")),
        format!("Win with {}{}.", rules.cash_to_win(), network.unwrap_or_default()),
    ];
    lines.extend(rules.turn_budget.map(|budget| format!("Spend at most {budget} in a turn.")));
    lines.extend(
        rules
            .starts_per_turn()
            .map(|starts| format!("Draw at most {} a turn out of major cities.", times(starts, "section"))),
    );
    lines.extend(
        rules.city_sections.map(|most| format!("Build at most {} at a small or medium city.", times(most, "section"))),
    );
    let allowed = &rules.players_allowed;
    let places = [(allowed.small, "a small city"), (allowed.medium, "a medium city"), (allowed.ferry, "a ferry")];
    let limits = places.into_iter().filter_map(|(most, place)| Some(format!("{} to {place}", most?))).collect_vec();
    lines.extend((!limits.is_empty()).then(|| format!("Players who may build: {}.", list(limits, "and"))));
    lines.push(format!(
        "A turn on a rival's track costs {}, and a better train {}.",
        rules.track_fee(),
        rules.upgrade_price()
    ));
    for train in [rules.first_train()].iter().chain(&rules.trains()[1..]) {
        let (speed, loads) = (times(train.speed, "milepost"), times(train.loads, "load"));
        lines.push(names::printable(format!("{} (level {}) runs {speed} with {loads}.", train.name, train.level)));
    }
    lines
}

/// Where ferries differ from the series.
pub fn ferry_rules(draft: &Draft) -> Vec<String> {
    let of_link = |link: &Link| {
        let own_rules = [
            link.players.map(|players| format!("takes {}", count(players as usize, "player"))),
            (link.stops == Some(false)).then(|| "does not stop trains".into()),
            link.needs_level.map(|level| format!("needs a train of level {level}")),
        ];
        let own_rules = own_rules.into_iter().flatten().collect_vec();
        let nearest = |port| draft.cities.iter().min_by_key(|city| draft.grid.distance(city.at, port));
        let cities = link.ends.ends().into_iter().filter_map(nearest).map(|city| &city.name).dedup();
        let place = format!("{}, near {},", link.given_name().unwrap_or("The ferry".into()), list(cities, "and"));
        (!own_rules.is_empty()).then(|| names::printable(format!("{place} {}.", list(own_rules, "and"))))
    };
    let landing = (!draft.rules.ferry_landing_counts()).then(|| "A ferry's far port takes no movement.".into());
    landing.into_iter().chain(draft.links.iter().filter_map(of_link)).collect()
}
