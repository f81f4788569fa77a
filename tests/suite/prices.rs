//! The price of one step, and how a plan is told.

use milepost::control::Control;
use milepost::money::Money;
use milepost::plan::{self, Closed, Position, Question, StepKind, Stop};
use serde_json::json;

use crate::support::{self, draft, in_game, open, point};

/// The milepost's price, the water's and the surcharge.
fn parts(position: &Position, from: &str, to: &str) -> Result<(StepKind, [u64; 3]), Closed> {
    let post = |at| position.board().post(point(at)).unwrap();
    position
        .step(post(from), post(to))
        .map(|price| (price.kind, [price.post_cost.0, price.water_cost.0, price.extra_cost.0]))
}

#[test]
fn a_section_costs_the_milepost_drawn_to_and_the_dearest_water() {
    let waters =
        json!([{ "kind": "river", "edges": ["0,0 2,0", "2,0 4,0"] }, { "kind": "lake", "edges": ["4,0 2,0"] }]);
    let position = open(draft(
        json!({ "map": [". ^ A ."], "waters": waters, "cities": [{ "name": "Z", "size": "small", "at": "6,0" }] }),
    ));
    assert_eq!(parts(&position, "0,0", "2,0"), Ok((StepKind::Build, [2, 2, 0])));
    assert_eq!(parts(&position, "2,0", "0,0"), Ok((StepKind::Build, [1, 2, 0])));
    assert_eq!(parts(&position, "2,0", "4,0"), Ok((StepKind::Build, [5, 3, 0])));
    assert_eq!(parts(&position, "4,0", "6,0"), Ok((StepKind::Build, [3, 0, 0])));
}

#[test]
fn links_and_diagonals_have_their_own_prices() {
    let links = json!([
        { "kind": "ferry", "ends": "2,0 6,0", "price": 8 }, { "kind": "tunnel", "ends": "0,0 8,0", "price": 19 }, { "kind": "seam", "ends": "0,0 10,0" },
    ]);
    let position = open(draft(json!({ "map": [". A   . . ^"], "links": links })));
    assert_eq!(parts(&position, "0,0", "2,0"), Ok((StepKind::Build, [8, 0, 0])));
    assert_eq!(parts(&position, "2,0", "6,0"), Ok((StepKind::Ferry, [0, 0, 0])));
    assert_eq!(parts(&position, "0,0", "8,0"), Ok((StepKind::Build, [1, 0, 19])));
    assert_eq!(parts(&position, "0,0", "10,0"), Ok((StepKind::Build, [2, 0, 0])));
    let square =
        open(draft(json!({ "grid": "square-diagonal", "prices": { "clear": 2, "diagonal": 1 }, "map": ["..", ".."] })));
    assert_eq!(parts(&square, "0,0", "1,1"), Ok((StepKind::Build, [2, 0, 1])));
}

#[test]
fn cities_and_own_track_are_free_and_barriers_rivals_and_dear_sections_are_closed() {
    let board = draft(json!({
        "map": [". . . . . A"], "rules": { "turn_budget": 4 }, "barriers": ["6,0 8,0"],
        "cities": [{ "name": "Hub", "size": "major", "at": "0,0" }], "waters": [{ "kind": "river", "edges": ["0,0 2,0"] }],
    }));
    let position =
        in_game(board, json!([{ "name": "Me", "track": ["2,0 4,0"] }, { "name": "You", "track": ["4,0 6,0"] }]));
    assert_eq!(parts(&position, "0,0", "2,0"), Ok((StepKind::City, [0, 0, 0])));
    assert_eq!(parts(&position, "4,0", "2,0"), Ok((StepKind::Own, [0, 0, 0])));
    assert_eq!(parts(&position, "4,0", "6,0"), Err(Closed::Rival(1)));
    assert_eq!(parts(&position, "6,0", "8,0"), Err(Closed::Barrier));
    assert_eq!(parts(&position, "8,0", "10,0"), Err(Closed::TooDear(Money(5))));
}

#[test]
fn two_lines_meet_on_the_cheapest_milepost_and_the_orders_say_so() {
    let position = open(draft(json!({
        "map": [". . A . A . ."], "rules": { "turn_budget": 20, "major_city_starts": 2 },
        "cities": [{ "name": "West", "size": "major", "at": "0,0" }, { "name": "East", "size": "major", "at": "12,0" }],
        "waters": [{ "name": "Tay", "kind": "river", "edges": ["4,0 6,0"] }],
    })));
    let plan = support::plan(&position, &["West", "East"]);
    assert_eq!((plan.total, plan.outward_saving.unwrap().saved), (Money(14), Money(4)));
    assert_eq!(
        milepost::report::orders(&plan, &position)[0].lines().collect::<Vec<_>>(),
        [
            "From West's east corner go 1 E, cross the Tay, 1 E, ending 3 E of West.",
            "From East's west corner go 2 W to the end of your line (3 E of West)."
        ]
    );
}

#[test]
fn the_largest_prices_do_not_overflow_and_prices_of_zero_work() {
    for price in [1_000_000, 0] {
        let position = open(draft(
            json!({ "grid": "square", "prices": { "clear": price }, "map": [".".repeat(5001), ".".repeat(5001)] }),
        ));
        assert_eq!(support::plan(&position, &["0,0", "5000,0"]).total, Money(5000 * price));
        assert_eq!(support::plan(&position, &["0,0", "5000,0", "2000,1"]).total, Money(5001 * price));
    }
}

#[test]
fn the_next_turn_keeps_within_cash_and_reaches_the_chosen_stop_first() {
    let board = draft(json!({ "map": [". . . . . . . . . . . ."], "rules": { "turn_budget": 20 } }));
    let position = in_game(board, json!([{ "name": "Me", "cash": 5, "track": ["10,0 12,0"] }]));
    for end in ["0,0", "22,0"] {
        let question =
            Question { reach_first: Some(Stop::Post(point(end))), ..support::question(&position, &["0,0", "22,0"]) };
        let plan = plan::plan(&position, &question, &Control::default()).unwrap();
        let next_turn: Vec<_> = plan.sections().filter(|step| step.turn == Some(1)).collect();
        assert_eq!((plan.total, next_turn.len(), next_turn[4].to), (Money(10), 5, point(end)));
    }
}

#[test]
fn a_network_names_its_supplier_the_cities_left_out_and_the_limit_that_costs_a_turn() {
    let position = support::bundled("europe");
    let plan = support::plan(&position, &["majors:7", "load:Wine"]);
    let notes = milepost::report::plan::notes(&plan, position.board()).join(" ");
    assert!(
        notes.contains("Wine comes from")
            && notes.contains(&format!("It leaves out {}.", position.board().cities()[plan.left_out[0]].name)),
        "{notes}"
    );
    assert_eq!(plan.branches.iter().map(|branch| branch.subtotal).sum::<Money>(), plan.total);
    let cities =
        (0..3).map(|index| json!({ "name": format!("M{index}"), "size": "major", "at": format!("{},0", 8 * index) }));
    let rules = json!({ "turn_budget": 20, "major_city_starts": 2 });
    let row =
        open(draft(json!({ "map": [". . . . . . . . ."], "rules": rules, "cities": cities.collect::<Vec<_>>() })));
    let plan = support::plan(&row, &["majors:3"]);
    assert_eq!((plan.total, plan.turns, plan.starts_cost_a_turn), (Money(4), Some(2), true));
}

#[test]
fn the_legal_opening_is_given_at_the_limit_of_stops() {
    let position = open(draft(json!({
        "grid": "square", "map": [".".repeat(70)], "rules": { "major_city_starts": 2 },
        "cities": [{ "name": "Hub", "size": "major", "at": "69,0" }],
    })));
    let stops = (0..plan::MAX_STOPS as i32).map(|x| Stop::Post(milepost::grid::Point::new(x, 0)));
    let plan = plan::plan(&position, &Question::joining(stops), &Control::default()).unwrap();
    assert_eq!(
        (plan.total, plan.legal_opening),
        (Money(63), Some(plan::LegalOpening::Costs { total: Money(68), proven: true }))
    );
}

#[test]
fn a_step_over_a_seam_is_headed_off_the_edge_of_the_map() {
    let seams = ["0,0 10,0", "0,0 11,1", "4,0 4,4"].map(|ends| json!({ "kind": "seam", "ends": ends }));
    let rows = [". . . . . .", " . . . . . .", ". . . . . .", " . . . . . .", ". . . . . ."];
    let position = open(draft(json!({ "map": rows, "links": seams })));
    let heading = |from, to| support::plan(&position, &[from, to]).steps[0].heading.word();
    assert_eq!([heading("0,0", "10,0"), heading("10,0", "0,0")], ["W", "E"]);
    assert_eq!([heading("0,0", "11,1"), heading("11,1", "0,0")], ["SW", "NE"]);
    assert_eq!([heading("4,0", "4,4"), heading("4,4", "4,0")], ["N", "S"]);
}

#[test]
fn a_turn_draws_whole_lines_where_that_costs_no_turn() {
    // Three arms of 13 from one city: two turns must cut one of them, and three turns need cut none.
    let arms = |budget: u64| {
        let (stem, bar) = ("             .", ".".repeat(27));
        let map = [bar.as_str()].into_iter().chain([stem; 13]).collect::<Vec<_>>();
        let position = open(draft(json!({ "grid": "square", "map": map, "rules": { "turn_budget": budget } })));
        let plan = support::plan(&position, &["13,0", "0,0", "26,0", "13,13"]);
        milepost::report::orders(&plan, &position).iter().map(|orders| orders.strokes.len()).collect::<Vec<_>>()
    };
    assert_eq!((arms(20), arms(19)), (vec![2, 2], vec![1, 1, 1]));
}
