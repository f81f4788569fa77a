//! The matrix, comparisons and the audit.

use fastrand::Rng;
use itertools::Itertools;
use milepost::audit::{Matrix, audit, compare};
use milepost::board::Draft;
use milepost::control::Control;
use milepost::money::Money;
use milepost::plan::{self, Position, Question, Stop};
use milepost::report::{Report, Topic};
use serde_json::json;

use crate::random;
use crate::support::{self, draft, edge, open, rows};

#[test]
fn each_cell_of_the_matrix_is_the_one_way_plan() {
    let random = (0..80).map(|seed| open(random::draft(&mut Rng::with_seed(seed), 8, 6, true)));
    for position in random.chain([support::bundled("europe")]) {
        let (matrix, cities) = (Matrix::new(&position, &Control::default()).unwrap(), position.board().cities());
        for (from, to) in (0..cities.len()).cartesian_product(0..cities.len()) {
            let question = Question {
                one_way: true,
                ..Question::joining([from, to].map(|city| Stop::City(cities[city].name.clone())))
            };
            let plan = plan::cheapest_plan(&position, &question, &Control::default()).ok();
            assert_eq!(
                matrix.cost(from, to).zip(matrix.mileposts(from, to)),
                plan.map(|plan| (plan.total, plan.steps.len()))
            );
        }
    }
}

/// Straight over the alp, West to East is 1 + 5 + 1 + 3. Round it is a step longer and 3 cheaper.
fn pass() -> Draft {
    let cities = json!([{ "name": "West", "size": "small", "at": "0,0", "loads": ["Wool"] }, { "name": "East", "size": "small", "at": "8,0" }]);
    draft(json!({ "map": [". . A . .", "   . ."], "cities": cities }))
}

fn repriced(mut draft: Draft, name: &str, price: u64) -> Position {
    draft.prices[name] = Money(price);
    open(draft)
}

fn audit_rows(position: &Position, topic: Topic) -> Vec<String> {
    rows(Report::of_audit(position, &audit(position, &Control::default()).unwrap()).table(topic).unwrap())
}

#[test]
fn the_matrix_gives_means_and_the_pairs_that_detour() {
    let position = open(pass());
    let matrix = Matrix::new(&position, &Control::default()).unwrap();
    let detours = matrix.detours(&position, &Control::default()).unwrap();
    let tables = Report::of_matrix(&position, matrix, &detours).tables;
    assert_eq!(rows(&tables[0]), ["East|7.0|0|7", "West|7.0|7|0"]);
    assert_eq!(rows(&tables[2]), ["West|East|7|5|4|1"]);
}

#[test]
fn a_comparison_tells_a_route_that_moves_from_one_that_only_costs_more() {
    let against = |new| compare(&open(pass()), &new, &Control::default()).unwrap();
    let changes = |comparison| rows(&Report::of_comparison(&open(pass()), comparison).tables[0]);
    let moved = against(repriced(pass(), "alpine", 1));
    assert_eq!(changes(moved.clone()), ["West|East|7|6|-1|moves", "East|West|7|6|-1|moves"]);
    assert!(moved.left.contains(&(edge("3,1 5,1"), 2)) && moved.taken.contains(&(edge("2,0 4,0"), 2)));
    assert_eq!(changes(against(repriced(pass(), "small", 4)))[0], "West|East|7|8|1|stays");
    assert_eq!(against(repriced(pass(), "river", 9)).changes, []);
}

#[test]
fn an_unused_link_comes_with_the_highest_price_at_which_it_is_used() {
    let mut board = pass();
    board.links =
        serde_json::from_value(json!([{ "name": "Bore", "kind": "tunnel", "ends": "2,0 6,0", "price": 9 }])).unwrap();
    assert_eq!(audit_rows(&open(board), Topic::UnusedLinks), ["Bore|9|2|"]);
}

#[test]
fn the_audit_agrees_with_plans_and_names_a_planted_outlier() {
    let mut board = support::bundled("europe").board().draft().clone();
    board.cards[4][1].pays = Money(200);
    let position = open(board);
    let audit = audit(&position, &Control::default()).unwrap();
    let report = Report::of_audit(&position, &audit);
    let [corridors, _, chokepoints, networks, _] = &report.tables[..] else { panic!() };
    assert_eq!((corridors.row_count(), chokepoints.row_count(), networks.row_count()), (15, 28, 8));
    assert_eq!(networks.row(0)[1], support::plan(&position, &["majors:7"]).total.into());
    assert!(audit.chokepoints.iter().all(|pair| pair.extra().is_none_or(|extra| extra >= 0)));
    assert!(audit.chokepoints.iter().any(|pair| pair.extra() > Some(0)));
    let worst = &audit.deck.payoffs[0];
    assert!(worst.card == 5 && audit.deck.is_outlier(worst) && audit.deck.fair(worst) < Money(80));
}

#[test]
fn payoffs_on_the_bundled_boards_follow_build_cost() {
    for name in ["north-america", "europe"] {
        let deck = audit(&support::bundled(name), &Control::default()).unwrap().deck;
        assert_eq!(deck.payoffs.len(), 360);
        assert!(deck.rate.per_cent().abs_diff(74) <= 1 && !deck.payoffs.iter().any(|payoff| deck.is_outlier(payoff)));
    }
}

#[test]
fn an_outlier_is_judged_in_proportion() {
    let city = |name: &str, at: &str| json!({ "name": name, "size": "small", "at": at, "loads": [name] });
    let demand = |to: &str, pays: u64| json!([{ "load": "Home", "to": to, "pays": pays }]);
    let board = draft(json!({
        "grid": "square",
        "map": [".".repeat(80)],
        "cities": [city("Home", "0,0"), city("Near", "13,0"), city("Far", "77,0")],
        "cards": [demand("Far", 87), demand("Near", 18), demand("Near", 15), demand("Far", 81), demand("Far", 81)],
    }));
    let payoffs = audit_rows(&open(board), Topic::Payoffs);
    assert_eq!(payoffs[..2], ["2|Home to Near|Home|15|18|15|3|generous|20", "1|Home to Far|Home|81|87|81|6||7"]);
}
