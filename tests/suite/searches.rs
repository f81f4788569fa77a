//! The searches against the oracles, on seeded random boards.

use std::time::Duration;

use crate::reading::fuzz_rounds;
use fastrand::Rng;
use milepost::board::CitySize;
use milepost::control::Control;
use milepost::money::Money;
use milepost::plan::{self, CostMap, PlanError, Position, Question, Reason, Router, Stop};

use crate::{oracles, random, support};

/// The total of the plan, which must be proven and legal.
fn total(position: &Position, question: &Question) -> Option<u64> {
    match plan::plan(position, question, &Control::default()) {
        Ok(plan) => {
            oracles::replay(position, question, &plan);
            assert!(plan.proven && plan.lower_bound == plan.total);
            Some(plan.total.0)
        }
        Err(PlanError::NoPlan(_)) => None,
        Err(cause) => panic!("{cause}"),
    }
}

fn hold_against(
    oracle: fn(&Position, &Question) -> Option<u64>,
    seeds: u64,
    size: (u16, u16),
    has_limits: bool,
    most_stops: usize,
) {
    let mut with_plans = 0;
    for seed in fuzz_rounds(seeds) {
        let rng = &mut Rng::with_seed(seed);
        let draft = random::draft(rng, size.0, size.1, has_limits);
        let (position, count) = (random::position(rng, draft), rng.usize(2..=most_stops));
        let question = random::question(rng, &position, count);
        let found = total(&position, &question);
        assert_eq!(
            found,
            oracle(&position, &question),
            "seed {seed}: {question:?}\n{}",
            position.board().draft().to_text(None)
        );
        with_plans += u64::from(found.is_some_and(|total| total > 0));
    }
    assert!(with_plans > seeds / 3, "only {with_plans} of the boards tested anything");
}

#[test]
fn two_stops_cost_what_exhaustive_play_finds() {
    hold_against(oracles::exhaustive_play, 1500, (3, 3), true, 2);
}

#[test]
fn networks_cost_what_exhaustive_play_finds_with_limits_at_cities() {
    hold_against(oracles::exhaustive_play, 1000, (4, 2), true, 4);
}

#[test]
fn networks_on_crowded_boards_cost_what_the_plain_subset_dp_finds() {
    hold_against(oracles::subset_dp, 500, (9, 7), false, 6);
}

/// Enough stops for several strides of the exact search, and for sets that are shared between the cores.
#[test]
fn networks_of_many_stops_cost_what_the_plain_subset_dp_finds() {
    for seed in fuzz_rounds(12) {
        let rng = &mut Rng::with_seed(seed);
        let mut draft = random::draft(rng, 14, 10, false);
        draft.rules.turn_budget = None;
        let position = support::open(draft);
        let board = position.board();
        let stops = rng.choose_multiple(board.posts(), 9).into_iter().map(|post| Stop::Post(board.point(post)));
        let question = Question { one_way: seed % 4 == 0, ..Question::joining(stops) };
        assert_eq!(total(&position, &question), oracles::subset_dp(&position, &question), "seed {seed}");
    }
}

#[test]
fn some_of_many_major_cities_cost_what_the_best_choice_of_them_does() {
    for seed in fuzz_rounds(40) {
        let rng = &mut Rng::with_seed(seed);
        let mut draft = random::draft(rng, 14, 10, false);
        draft.cities.retain(|city| city.size == CitySize::Major);
        draft.cities.truncate(7);
        draft.rules.major_city_starts = Some(2);
        let position = random::position(rng, draft);
        let majors = position.board().majors().count();
        if majors < 4 {
            continue;
        }
        let question = Question { detached: true, ..Question::joining([Stop::Majors(rng.usize(3..majors.min(6)))]) };
        assert_eq!(total(&position, &question), oracles::subset_dp(&position, &question), "seed {seed}");
    }
}

#[test]
fn all_the_cities_of_europe_are_proven() {
    let position = support::bundled("europe");
    assert_eq!(total(&position, &many_cities(&position, 58)), Some(529));
}

#[test]
fn the_order_of_stops_does_not_matter_with_a_major_city_among_them() {
    let mut tested = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mut draft = random::draft(rng, 12, 9, true);
        draft.rules.major_city_starts = Some(2);
        let position = random::position(rng, draft);
        let Some(major) = position.board().majors().next() else { continue };
        let mut question = Question { one_way: false, ..random::question(rng, &position, 5) };
        question.stops.push(Stop::City(position.board().cities()[major].name.clone()));
        let first = total(&position, &question);
        rng.shuffle(&mut question.stops);
        assert_eq!(total(&position, &question), first, "seed {seed}");
        tested += usize::from(first.is_some());
    }
    assert!(tested > 60);
}

#[test]
fn the_estimate_is_never_above_the_true_cost() {
    let mut above_zero = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let mut draft = random::draft(rng, 6, 5, false);
        draft.cities.retain(|_| seed % 4 == 0);
        let (position, mut router) = (support::open(draft), Router::default());
        let board = position.board();
        for from in board.posts() {
            router.sweep_one_way(&position, &[from]);
            for (to, length) in board.posts().filter_map(|to| Some((to, router.length(to)?))) {
                let estimate = position.estimate().between(board.point(from), board.point(to));
                assert!(estimate <= length.cost().0, "seed {seed}");
                above_zero += usize::from(estimate > 0);
            }
        }
    }
    assert!(above_zero > 10_000);
}

#[test]
fn the_estimate_narrows_the_search_on_the_tutorial_where_cheapest_is_not_shortest() {
    let position = support::bundled("tutorial");
    let plan = support::plan(&position, &["Ashby", "Eastwick"]);
    assert_eq!(plan.search.cheapest_step, 1.0);
    assert!(plan.search.explored.len() < position.board().post_count() * 3 / 4);
    assert!(plan.steps.len() > 15, "the straight line is 15 steps");
}

#[test]
fn the_cost_map_agrees_with_the_plan_to_each_milepost() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut draft = random::draft(rng, 6, 5, false);
        draft.rules.turn_budget = None;
        let position = support::open(draft);
        let Question { stops, one_way, .. } = random::question(rng, &position, 1);
        let costs = CostMap::new(&position, &stops[0], one_way).unwrap();
        for post in position.board().posts() {
            let question =
                Question { one_way, ..Question::joining([stops[0].clone(), Stop::Post(position.board().point(post))]) };
            assert_eq!(costs.cost(post).map(|cost| cost.0), total(&position, &question), "seed {seed}: {question:?}");
        }
    }
}

fn many_cities(position: &Position, count: usize) -> Question {
    Question::joining(position.board().cities().iter().take(count).map(|city| Stop::City(city.name.clone())))
}

#[test]
fn with_no_time_the_answer_is_a_legal_plan_and_a_true_bound() {
    let position = support::bundled("europe");
    let (question, hurried) = (many_cities(&position, 16), Control::default().within(Duration::ZERO));
    let (rough, best) = (plan::plan(&position, &question, &hurried).unwrap(), total(&position, &question).unwrap());
    oracles::replay(&position, &question, &rough);
    assert!(!rough.proven && rough.lower_bound.0 <= best && best <= rough.total.0);
    assert!(milepost::report::plan::gap(&rough).unwrap().starts_with("Not proven"));
    let tight = Question { budget: Some(Money(best - 1)), ..question };
    let reason = |control| match plan::plan(&position, &tight, control) {
        Err(PlanError::NoPlan(none)) => none.reason(),
        other => panic!("{other:?}"),
    };
    assert_eq!((reason(&hurried), reason(&Control::default())), (Reason::Undecided, Reason::TooFar));
}

#[test]
fn plans_shown_on_the_way_are_legal_and_improve_and_the_last_is_always_the_same() {
    let position = support::bundled("north-america");
    let (question, mut shown) = (many_cities(&position, 18), Vec::new());
    let best =
        plan::plan_showing(&position, &question, &Control::default(), Some(&mut |plan| shown.push(plan))).unwrap();
    shown.iter().for_each(|plan| oracles::replay(&position, &question, plan));
    assert!(shown.iter().rev().map(|plan| plan.total).is_sorted());
    assert_eq!(shown.last().unwrap().total, best.total);
    assert_eq!(plan::plan(&position, &question, &Control::default()).unwrap(), best);
}
