//! Playtests of a small board that is the same from all four sides, and of faults that are planted in it.

use itertools::{Itertools, iproduct};
use milepost::audit::Rate;
use milepost::board::{Board, Demand, Draft, Link, LinkKind};
use milepost::control::Control;
use milepost::grid::Point;
use milepost::money::Money;
use milepost::playtest::{Figure, Playtest, Trial, playtest};
use milepost::report::{Report, Topic};
use serde_json::json;

use crate::support::{self, Folder, edge, point, rows};

const SIDE: i32 = 21;
const CORNERS: [&str; 4] = ["Ash", "Birch", "Cedar", "Damson"];

/// A quarter turn about the middle of the board.
fn turned(at: Point) -> Point {
    Point::new(SIDE - 1 - at.y, at.x)
}

/// Each corner has a major city, such as Ash, and two small ones, such as Ashby and Ashford. Each city supplies a load
/// of its own name, and wants that of every city in another corner.
fn symmetric() -> Draft {
    let mut cities = Vec::new();
    for (turns, corner) in CORNERS.into_iter().enumerate() {
        for (ending, size, at) in [("", "major", "4,4"), ("by", "small", "1,1"), ("ford", "small", "9,2")] {
            let (name, at) = (format!("{corner}{ending}"), (0..turns).fold(point(at), |at, _| turned(at)));
            cities.push(json!({ "name": name, "size": size, "at": at, "loads": [name] }));
        }
    }
    let rules = json!({ "turn_budget": 20, "major_city_starts": 2, "majors_to_win": 3, "cash_to_win": 100 });
    let map = vec![".".repeat(SIDE as usize); SIDE as usize];
    let mut draft = support::draft(json!({ "grid": "square", "map": map, "cities": cities, "rules": rules }));
    let demand = |from: usize, to: usize| {
        let (from, to) = (&draft.cities[from % 12], &draft.cities[to % 12]);
        let pays = Money((Rate::PUBLISHED.0 * f64::from(draft.grid.distance(from.at, to.at) + 2)) as u64);
        Demand { load: from.name.clone(), to: to.name.clone(), pays }
    };
    // The cities of the next corner come three later, so the deck is the same from all sides too.
    let card = |(first, kind): (usize, usize)| {
        let of_corner = |from: usize, ahead: usize| demand(from, from / 3 * 3 + 3 * ahead + (from + kind + ahead) % 3);
        vec![of_corner(first, 1), of_corner(first + 4, 2), of_corner(first + 8, 3)]
    };
    draft.cards = iproduct!(0..12, 0..3).map(card).collect();
    draft
}

fn played(draft: Draft, before: Option<Draft>, games: usize) -> Playtest {
    let board = |draft| Board::new(draft).unwrap().into();
    let trial = Trial { players: 2, games, seed: 7 };
    playtest(&board(draft), before.map(board).as_ref(), trial, &Control::default(), |_| {}).unwrap()
}

fn findings(playtest: &Playtest) -> Vec<String> {
    rows(Report::of_playtest(playtest).table(Topic::Findings).unwrap())
}

#[track_caller]
fn expect(findings: &[String], wanted: &str) {
    assert!(findings.iter().any(|finding| finding.contains(wanted)), "no \"{wanted}\" in {findings:#?}");
}

#[test]
fn a_symmetric_board_has_no_finding_and_its_books_balance() {
    let playtest = played(symmetric(), None, 150);
    assert_eq!(findings(&playtest), [""; 0]);
    for game in &playtest.results.games {
        let earned: Money = game.players.iter().map(|player| player.earned).sum();
        for uses in [&game.cities, &game.suppliers, &game.loads] {
            assert_eq!(uses.iter().map(|used| used.earned).sum::<Money>(), earned);
        }
    }
}

#[test]
fn doubled_payoffs_round_a_major_city_are_found() {
    let mut draft = symmetric();
    for demand in draft.cards.iter_mut().flatten().filter(|demand| demand.to.starts_with("Ash")) {
        demand.pays.0 *= 2;
    }
    let found = findings(&played(draft, None, 150));
    expect(&found, "A demand at Ash earns");
    assert!(!found.iter().any(|finding| CORNERS[1..].iter().any(|corner| finding.contains(&format!("at {corner}")))));
}

#[test]
fn a_city_behind_a_wall_of_alpine_is_found_and_can_be_accepted() {
    let mut draft = symmetric();
    let is_wall = |at: &Point| (1..=5).contains(&draft.grid.distance(*at, point("9,2")));
    let wall = draft.symbols().map(|(at, _)| at).filter(is_wall).collect_vec();
    draft.paint(&wall, 'A');
    draft.prices["alpine"] = Money(10);
    draft.accepted = vec!["Unbuilt ashford".into()];
    expect(&findings(&played(draft, None, 120)), "Nobody built to Ashford in 120 games.|unbuilt Ashford|yes");
}

#[test]
fn a_ferry_priced_0_is_found_and_a_comparison_shows_what_it_moves() {
    let with_ferry = |price| {
        let ferry =
            Link { name: Some("Long ferry".into()), ..Link::new(LinkKind::Ferry, edge("6,5 14,15"), Money(price)) };
        Draft { links: vec![ferry], ..symmetric() }
    };
    let playtest = played(with_ferry(0), Some(with_ferry(20)), 40);
    expect(&findings(&playtest), "The Long ferry costs $0M");
    let shifts = playtest.results.shifts_since(playtest.before.as_ref().unwrap());
    assert!(
        shifts.iter().any(|shift| shift.figure == Figure::TrackCost && shift.is_sure && shift.after < shift.before)
    );
}

#[test]
fn a_replay_is_the_game_that_was_played() {
    let Playtest { trial, results, .. } = played(symmetric(), None, 3);
    let rounds = trial.replay(&results.board, 3, &Control::default()).unwrap();
    assert_eq!(rounds.len(), results.games[2].rounds as usize);
    assert_eq!(rounds[rounds.len() - 1].game.players[1].track, results.games[2].players[1].track);
}

#[test]
fn the_same_seed_gives_the_same_report_and_what_cannot_be_played_is_refused() {
    let folder = Folder::new();
    folder.write("b.json", symmetric().to_text(None));
    let report = |more: &str| folder.run(&format!("playtest --board b.json --players 3 --games 6 {more}")).out;
    assert!(report("--seed 1").contains("The players are programs"));
    assert_eq!(report("--seed 1"), report("--seed 1"));
    assert_ne!(report("--format=csv --table=games"), report("--format=csv --table=games --seed=2"));
    assert!(report("b.json").contains("no change is sure after 6 games"));
    folder.run("playtest --board tutorial").refuses("--generate");
    folder.run("playtest --games 0").refuses("from 1 to 5,000 games");
    folder.run("playtest --players 13").refuses("players");
}
