//! Generating a deck, and making payoffs fair.

use itertools::Itertools;
use milepost::audit::Rate;
use milepost::balance::{self, BalanceError, Chosen, Recipe};
use milepost::board::{Card, CitySize, Demand, Draft, Source};
use milepost::control::Control;
use milepost::money::Money;
use serde_json::json;

use crate::support::{self, Folder};

fn generated(draft: &Draft, recipe: Recipe) -> Result<Vec<Card>, BalanceError> {
    Ok(balance::generate(support::open(draft.clone()).board(), recipe, &Control::default())?.cards)
}

#[test]
fn a_generated_deck_has_the_published_shape() {
    for (name, seed) in [("europe", 5), ("north-america", 6)] {
        let board = Source::Bundled(name).board().unwrap();
        let cards = generated(board.draft(), Recipe { seed, ..Recipe::default() }).unwrap();
        for card in &cards {
            assert_eq!(card.iter().map(|demand| &demand.load).unique().count(), 3);
            assert_eq!(card.iter().map(|demand| &demand.to).unique().count(), 3);
        }
        let mixed = cards.iter().filter(|card| 2 * card[0].pays.0 > 3 * card[2].pays.0).count();
        assert!(cards.len() == 120 && mixed >= 115, "{mixed}");

        let loads = cards.iter().flatten().counts_by(|demand| &demand.load);
        let (least, most) = loads.values().minmax().into_option().unwrap();
        assert!(loads.len() == board.loads().len() && most <= &(least + 3), "{least} to {most}");
        let wanted = cards.iter().flatten().counts_by(|demand| &demand.to);
        let of_size = |size| board.cities().iter().filter(move |city| city.size == size).map(|city| wanted[&city.name]);
        assert_eq!(wanted.len(), board.cities().len());
        assert!(of_size(CitySize::Major).min() > of_size(CitySize::Medium).max());
        assert!(of_size(CitySize::Medium).min() > of_size(CitySize::Small).max());
    }
}

#[test]
fn the_smallest_deck_that_can_use_every_load_and_city_does() {
    let draft = Source::Bundled("europe").draft().unwrap();
    let cards = generated(&draft, Recipe { cards: draft.cities.len().div_ceil(3), ..Recipe::default() }).unwrap();
    let loads = draft.cities.iter().flat_map(|city| &city.loads).unique().count();
    assert_eq!(cards.iter().flatten().unique_by(|demand| &demand.to).count(), draft.cities.len());
    assert_eq!(cards.iter().flatten().unique_by(|demand| &demand.load).count(), loads);
}

#[test]
fn a_small_board_keeps_the_shape_and_its_new_deck_is_fair_and_has_chips() {
    let mut draft = Source::Bundled("europe").draft().unwrap();
    draft.cities = draft.cities.into_iter().step_by(4).collect();
    draft.chips = [("Gone".into(), 3), (draft.cities[0].loads[0].clone(), 9)].into();
    let board = support::open(Draft { cards: Vec::new(), ..draft.clone() }).board().clone();
    let deck = balance::generate(&board, Recipe::default(), &Control::default()).unwrap();
    assert_eq!(deck.chips.keys().collect_vec(), board.loads());
    assert_eq!(deck.chips[&draft.cities[0].loads[0]], 9);
    let wanted = deck.cards.iter().flatten().counts_by(|demand| &demand.to);
    let of_size = |size| board.cities().iter().filter(move |city| city.size == size).map(|city| wanted[&city.name]);
    assert!(of_size(CitySize::Major).min() > of_size(CitySize::Medium).max());

    for per_cent in [60, 74, 85] {
        draft.cards = generated(&draft, Recipe { rate: Rate::of_per_cent(per_cent), ..Recipe::default() }).unwrap();
        let fair = balance::make_fair(support::open(draft.clone()).board(), &Chosen::All, None, &Control::default());
        assert_eq!(fair.unwrap(), draft.cards);
    }
}

#[test]
fn a_board_with_one_load_gets_cards_of_one_demand_and_one_with_none_is_refused() {
    let cities = json!([
        { "name": "Ash", "size": "small", "at": "0,0", "loads": ["Wool"] },
        { "name": "Birch", "size": "small", "at": "8,0" },
        { "name": "Isle", "size": "small", "at": "10,0" },
    ]);
    let mut draft = support::draft(json!({ "grid": "square", "map": ["......... ."], "cities": cities }));
    let cards = generated(&draft, Recipe { cards: 2, ..Recipe::default() }).unwrap();
    assert_eq!(json!(cards), json!(vec![[json!({ "load": "Wool", "to": "Birch", "pays": 7 })]; 2]));
    draft.cities[0].loads.clear();
    assert_eq!(generated(&draft, Recipe::default()), Err(BalanceError::NoHaul));
}

#[test]
fn fair_resets_the_payoffs_that_are_chosen_and_no_others() {
    let folder = Folder::new();
    let cards = |line: &str| Draft::parse(&folder.run(line).out).unwrap().cards;
    let fair = Draft::parse(&folder.run("deck --board europe --generate 40 --rate 90%").out).unwrap();
    let mut spoilt = fair.clone();
    spoilt.cards[2][0].pays += Money(1);
    spoilt.cards[6][1].pays += Money(30);
    folder.write("b.json", spoilt.to_text(None));
    assert_eq!(cards("deck --board b.json --fair"), fair.cards);
    for (chosen, reset, kept) in [("outliers", 6, 2), ("1,3-5", 2, 6)] {
        let cards = cards(&format!("deck --board b.json --fair {chosen}"));
        assert_eq!((&cards[reset], &cards[kept]), (&fair.cards[reset], &spoilt.cards[kept]));
    }
    assert!(cards("deck --board b.json --fair --rate 45")[0][0].pays.0.abs_diff(fair.cards[0][0].pays.0 / 2) <= 1);
    spoilt.cards[0].insert(0, Demand { load: String::new(), to: String::new(), pays: Money(0) });
    folder.write("gap.json", spoilt.to_text(None));
    assert!(folder.run("deck --board gap.json --fair").err.contains("changed 2 payoffs"));
    folder.run("deck --board b.json --fair 41").refuses("there is no card 41");
    folder.run("deck --board b.json --fair 9-3").refuses("3,7,12-20");
    folder.run("deck --board b.json --generate 0").refuses("from 1 to 2000 cards");
    folder.run("deck --board b.json --generate 9 --output b.json").refuses("--force");
    folder.run("deck --board b.json --generate 9 --output new.csv");
    assert_eq!(folder.read("new.csv").lines().count(), 1 + 27);
}
