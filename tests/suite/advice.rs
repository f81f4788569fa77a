//! Alternatives, rent and sketches.

use fastrand::Rng;
use itertools::Itertools;
use milepost::advice::{Effort, advise, alternatives, rentals};
use milepost::board::Source;
use milepost::control::{Control, Stopped};
use milepost::money::Money;
use milepost::plan::{self, Closed, Question, SketchError};
use milepost::report;
use serde_json::{Value, json};

use crate::support::{self, draft, edge, in_game, point};
use crate::{oracles, random};

#[test]
fn the_front_of_alternatives_is_what_trying_every_line_finds() {
    let mut with_choices = 0;
    for seed in 0..1200 {
        let rng = &mut Rng::with_seed(seed);
        let mut draft = random::draft(rng, 4, 3, true);
        // A section that can be drawn one way only may call for a side line, which is no route.
        draft.rules.turn_budget = None;
        if draft.grid == milepost::grid::Grid::SquareDiagonal && seed % 8 > 0 {
            continue;
        }
        let position = random::position(rng, draft);
        let question = Question { detached: true, ..random::question(rng, &position, 2) };
        let Ok(plan) = plan::plan(&position, &question, &Control::default()) else { continue };
        if plan.stops.len() != 2 || question.stops.len() != 2 {
            continue;
        }
        let found = alternatives(&position, &question, &plan.clone().into(), &Control::default()).unwrap();
        found.iter().for_each(|other| oracles::replay(&position, &question, &other.plan));
        let fronts = oracles::settlements(&position, &question).into_iter().flat_map(|(groups, starts)| {
            oracles::front(&position, &vec![groups.get(2).unwrap_or(&groups[0]).clone(), groups[1].clone()], &starts)
        });
        // The cheapest plan comes first even if the same money buys a quicker one.
        let is_first_beaten = found.get(1).is_some_and(|second| second.plan.total == plan.total);
        assert_eq!(
            found.iter().skip(is_first_beaten.into()).map(|other| (other.plan.total.0, other.time)).collect_vec(),
            oracles::unbeaten(fronts.collect()),
            "seed {seed}"
        );
        with_choices += usize::from(found.len() > 1);
    }
    assert!(with_choices > 30, "{with_choices}");
}

#[test]
fn a_networks_alternatives_are_legal_near_its_price_and_shorten_a_trip() {
    let position = support::bundled("europe");
    let (question, plan) = (support::question(&position, &["majors:7"]), support::plan(&position, &["majors:7"]));
    let found = alternatives(&position, &question, &plan.clone().into(), &Control::default()).unwrap();
    assert!(found.len() > 1 && found.iter().any(|other| other.mileposts < found[0].mileposts));
    for other in &found[1..] {
        oracles::replay(&position, &question, &other.plan);
        assert!((plan.total.0..=plan.total.0 * 6 / 5).contains(&other.plan.total.0), "{:?}", other.gain);
    }
}

#[test]
fn a_ferry_that_saves_mileposts_and_costs_turns_is_no_shortcut() {
    let position = support::open(draft(json!({
        "grid": "square", "map": ["..  ..", ".    .", "......"], "links": [{ "kind": "ferry", "ends": "1,0 4,0", "price": 9 }],
    })));
    let offered = |ends: [&str; 2]| {
        let (question, plan) = (support::question(&position, &ends), support::plan(&position, &ends).into());
        let found = alternatives(&position, &question, &plan, &Control::default()).unwrap();
        found.iter().map(|other| (other.mileposts, other.train_turns)).collect_vec()
    };
    assert_eq!(offered(["0,0", "5,0"]), [(9, 1)]);
    // From the port itself there is no wait.
    assert_eq!(offered(["1,0", "5,0"]).last(), Some(&(2, 1)));
}

#[test]
fn paying_to_enter_major_cities_is_offered_where_it_saves_turns_of_building() {
    let city = |x: u32| json!({ "name": format!("C{x}"), "size": "major", "at": format!("{x},0") });
    let position = support::open(draft(json!({
        "grid": "square", "map": ["............."], "cities": [city(0), city(4), city(8), city(12)],
        "rules": { "turn_budget": 20, "major_city_starts": 2 },
    })));
    let (question, plan) =
        (support::question(&position, &["majors:4"]), support::plan(&position, &["majors:4"]).into());
    let found = alternatives(&position, &question, &plan, &Control::default()).unwrap();
    found.iter().for_each(|other| oracles::replay(&position, &question, &other.plan));
    assert_eq!(
        found.iter().map(|other| (other.plan.total.0, other.plan.turns)).collect_vec(),
        [(6, Some(3)), (14, Some(2))]
    );
    assert_eq!(report::advice::trade(&found[1], &plan, position.board()), "$8M more is built in 2 turns, not 3");
}

fn valley(rivals: Value) -> plan::Position {
    let board = draft(json!({
        "map": [". . . . . . .", " A A A A A A"], "rules": { "major_city_starts": 2, "players_allowed": { "small": 2 } },
        "cities": [{ "name": "Hub", "size": "major", "at": "0,0" }, { "name": "Town", "size": "small", "at": "12,0" }],
    }));
    in_game(board, [json!({ "name": "Me" })].into_iter().chain(rivals.as_array().unwrap().clone()).collect())
}

#[test]
fn riding_is_advised_where_it_is_cheaper_or_the_only_way_in() {
    let line = json!({ "name": "Red", "track": ["2,0 4,0", "4,0 6,0", "6,0 8,0", "8,0 10,0", "10,0 12,0"] });
    let advice = |position| rentals(&position, &support::question(&position, &["Town"]), &Control::default()).unwrap();
    let cheaper = advice(valley(json!([line])));
    assert_eq!((cheaper[0].fees, cheaper[0].track, cheaper[0].instead), (Money(4), Money(0), Some(Money(28))));
    assert_eq!(cheaper[0].trips_to_repay(), Some(8));
    assert_eq!(cheaper[0].line.last(), Some(&point("12,0")));
    let full = advice(valley(json!([line, { "name": "Green", "track": ["11,1 12,0"] }])));
    assert_eq!(
        report::advice::rental(&full[0], &valley(json!([line]))),
        "You cannot build to Town, but you can ride there in 1 turn: 5 mileposts of Red's track, about $4M in fees each way."
    );
    assert_eq!(advice(valley(json!([{ "name": "Red", "track": ["5,1 7,1"] }]))), []);
    let position = valley(json!([line, { "name": "Green", "track": ["11,1 12,0"] }]));
    let from_the_full_city = rentals(&position, &support::question(&position, &["Town", "3,1"]), &Control::default());
    assert_eq!(from_the_full_city.unwrap(), full);
}

#[test]
fn a_rivals_ferry_is_paid_for_in_the_turn_that_reaches_it_and_the_turn_that_crosses() {
    let board = draft(json!({
        "grid": "square", "map": ["....  .."], "links": [{ "kind": "ferry", "ends": "3,0 6,0", "price": 20 }],
    }));
    let red = json!({ "name": "Red", "track": ["1,0 2,0", "2,0 3,0", "6,0 7,0"] });
    let position = in_game(board, json!([{ "name": "Me", "track": ["0,0 1,0"] }, red]));
    let found = rentals(&position, &support::question(&position, &["7,0"]), &Control::default()).unwrap();
    assert_eq!((found[0].fees, found[0].journey.clock.turns()), (Money(8), 2));
}

#[test]
fn a_sketch_is_priced_as_drawn_or_refused_with_its_cause() {
    let position = valley(json!([{ "name": "Red", "track": ["6,0 8,0"] }]));
    let sketch = |line: &[&str]| {
        plan::price_sketch(&position, &line.iter().map(|at| point(at)).collect_vec(), false).map(|plan| plan.total)
    };
    assert_eq!(sketch(&["2,0", "3,1", "4,0"]), Ok(Money(6)));
    assert_eq!(sketch(&["4,0", "6,0", "8,0"]), Err(SketchError::Closed(edge("6,0 8,0"), Closed::Rival(1))));
}

#[test]
fn only_the_cheapest_alternative_is_called_proven_and_all_share_its_bound() {
    let answer = support::Folder::new().run("plan Ashby Eastwick --board tutorial --alternatives --format json").json();
    let found = answer["alternatives"].as_array().unwrap();
    assert!(found.len() > 1);
    for other in found {
        assert_eq!(other["lower_bound"], answer["total"]);
        assert_eq!(other["proven"], other["total"] == answer["total"]);
    }
}

#[test]
fn a_sketch_with_a_loop_is_priced_whole_and_closes_on_its_cheapest_milepost() {
    let position = support::open(draft(json!({ "map": ["A A ^", " A ."] })));
    let sketch = |line: &str| plan::price_sketch(&position, &line.split(' ').map(point).collect_vec(), false).unwrap();
    // Alpine 5, mountain 2 and clear 1, and the clear milepost again where the loop closes.
    let lasso = sketch("0,0 2,0 4,0 3,1 2,0");
    assert_eq!((lasso.total, lasso.sections().count()), (Money(9), 4));
    assert_eq!(lasso.sections().filter(|step| step.meets).map(|step| step.to).collect_vec(), [point("3,1")]);
    assert_eq!(sketch("0,0 2,0 4,0 2,0").total, Money(7));
}

#[test]
fn any_sketch_is_drawn_whole_legally_and_as_cheaply_as_it_can_be() {
    let mut with_loops = 0;
    for seed in crate::reading::fuzz_rounds(400) {
        let rng = &mut Rng::with_seed(seed);
        let mut draft = random::draft(rng, 4, 3, false);
        draft.rules.turn_budget = None;
        // A sketch takes no help from a free step that it does not pass, unless that leads out of a start.
        draft.rules.major_city_starts = Some(2);
        draft.links.retain(|link| link.kind == milepost::board::LinkKind::Tunnel);
        let position = support::open(draft);
        let (board, first) = (position.board(), milepost::board::PostId(0));
        let walk = std::iter::successors(Some(first), |&post| Some(rng.choice(position.graph().ways(post))?.to));
        let line = walk.take(10).map(|post| board.point(post)).collect_vec();
        let plan = plan::price_sketch(&position, &line, false).unwrap();
        oracles::replay(&position, &Question::joining(plan.stops.iter().map(|visit| visit.stop.clone())), &plan);
        assert_eq!(Some(plan.total.0), oracles::cheapest_drawing(&position, &line, plan.assumed_start), "seed {seed}");
        with_loops += usize::from(plan.steps.len() >= line.iter().unique().count());
    }
    assert!(with_loops > 100, "{with_loops}");
}

#[test]
fn past_the_deadline_no_ride_alternative_or_run_is_searched_for() {
    let board = Source::default().draft().unwrap();
    let section = random::steps(support::open(board.clone()).board())[500];
    let players = json!([{ "name": "Me", "hand": board.cards[..2] }, { "name": "Red", "track": [section] }]);
    let position = in_game(board, players);
    let (question, plan) =
        (support::question(&position, &["Chicago", "Denver"]), support::plan(&position, &["Chicago", "Denver"]).into());
    let late = Control::default().within(std::time::Duration::ZERO);
    while late.in_time().is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert_eq!(rentals(&position, &question, &late), Err(Stopped));
    assert_eq!(alternatives(&position, &question, &plan, &late), Err(Stopped));
    assert_eq!(advise(&position, Effort::Normal, &late), Err(Stopped.into()));
}
