//! Each kind of fault, planted and found.

use itertools::Itertools;
use milepost::audit::check;
use milepost::board::{BUNDLED, City, CitySize, Demand, Draft, Source};
use milepost::money::Money;
use serde_json::json;

use crate::support::{draft, edge, point};

fn tutorial() -> Draft {
    Source::Bundled("tutorial").draft().unwrap()
}

fn keys(plant: impl FnOnce(&mut Draft)) -> Vec<String> {
    let mut draft = tutorial();
    plant(&mut draft);
    check(&draft).iter().map(|finding| format!("{}: {}", finding.severity, finding.problem.key())).collect()
}

fn city(name: &str, size: CitySize, at: &str) -> City {
    City { name: name.into(), size, at: point(at), loads: Vec::new() }
}

#[test]
fn the_bundled_boards_are_clean() {
    for (name, _) in BUNDLED {
        assert_eq!(milepost::report::verdict(&check(&Source::Bundled(name).draft().unwrap())), "clean", "{name}");
    }
}

#[test]
fn an_island_is_a_note_that_can_be_accepted_and_a_city_on_it_is_an_error() {
    let island = |draft: &mut Draft| draft.paint(&[point("0,14")], '.');
    assert_eq!(keys(island), ["note: island 0,14"]);
    let with = |change: fn(&mut Draft)| {
        keys(|draft| {
            island(draft);
            draft.accepted = vec!["Island 0,14".into(), "unreachable Skerry".into()];
            change(draft);
        })
    };
    assert_eq!(with(|_| ()), ["accepted: island 0,14"]);
    assert_eq!(with(|draft| draft.cities.push(city("Skerry", CitySize::Small, "0,14"))), ["error: unreachable Skerry"]);
}

#[test]
fn any_edge_missing_from_the_middle_of_a_river_is_a_gap_and_a_shorter_river_is_none() {
    let edges = tutorial().waters[0].edges.clone();
    for (index, missing) in edges.iter().enumerate() {
        let errors = keys(|draft| _ = draft.waters[0].edges.remove(index))
            .into_iter()
            .filter(|key| key.starts_with("error"))
            .collect_vec();
        let is_end = index == 0 || index + 1 == edges.len();
        assert_eq!(errors, Vec::from_iter((!is_end).then(|| format!("error: gap {missing}"))));
    }
    assert_eq!(keys(|draft| draft.barriers.push(draft.waters[0].edges.remove(5))), [""; 0]);
}

#[test]
fn stray_water_is_found() {
    assert_eq!(keys(|draft| draft.waters[0].edges.push(edge("6,4 8,4"))), ["note: stray-water 6,4 8,4"]);
    assert_eq!(keys(|draft| draft.barriers.push(edge("24,8 26,8"))), ["note: stray-water 24,8 26,8"]);
}

#[test]
fn cramped_cities_are_found() {
    let found = keys(|draft| {
        draft.prices.insert("major".into(), Money(5));
        (draft.rules.players_allowed.medium, draft.rules.majors_to_win) = (Some(4), Some(2));
        draft.cities.extend([city("Cape", CitySize::Major, "20,0"), city("Nook", CitySize::Medium, "8,0")]);
    });
    assert_eq!(found, ["error: unwinnable", "note: short-major Cape", "note: few-ways Nook"]);
}

#[test]
fn loads_that_nobody_supplies_or_demands_are_found() {
    let card = ["Wool", "Steel", "Stone", "Flour", "Tea"].map(|load| Demand {
        load: load.into(),
        to: "Ashby".into(),
        pays: Money(9),
    });
    assert_eq!(keys(|draft| draft.cards.push(card.into())), ["error: unsupplied Tea", "note: undemanded Salt"]);
}

#[test]
fn sections_dearer_than_a_turn_and_unused_prices_are_found() {
    assert_eq!(keys(|draft| draft.prices["alpine"] = Money(21)), ["note: too-dear alpine 21"]);
    assert_eq!(keys(|draft| _ = draft.prices.insert("swamp".into(), Money(3))), ["note: unused-price swamp"]);
}

#[test]
fn a_fault_that_stops_the_board_loading_does_not_hide_the_others() {
    let found = keys(|draft| {
        draft.waters[1].edges.push(edge("0,0 2,0"));
        draft.waters[0].edges.remove(5);
    });
    assert_eq!(found, ["error: invalid", "error: gap 26,10 27,9"]);
}

#[test]
fn a_way_into_a_city_counts_only_if_it_leads_somewhere() {
    let few_ways = |second_row: &str| {
        let cities =
            json!([{ "name": "Hub", "size": "major", "at": "0,0" }, { "name": "Cape", "size": "small", "at": "8,0" }]);
        let rules = json!({ "players_allowed": { "small": 2 } });
        let board = draft(json!({ "map": [". . . . . . . .", second_row], "cities": cities, "rules": rules }));
        check(&board)
            .iter()
            .filter(|finding| finding.problem.key() == "few-ways Cape")
            .map(|finding| finding.problem.to_string())
            .join("")
    };
    assert_eq!(few_ways("         . . ."), "Cape allows 2 players but has 1 way in.");
    assert_eq!(few_ways(" .     ."), "Cape allows 2 players but has 1 way in.");
    assert_eq!(few_ways(" . . . ."), "");
}
