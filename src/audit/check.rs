//! Everything that is wrong with a board, or may be.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::finding::{Finding, Problem, Severity};
use super::waters;
use super::ways_in::WaysIn;
use crate::board::{Board, CitySize, Draft, PostId};
use crate::game::MAX_PLAYERS;
use crate::grid::Point;
use crate::plan::{Closed, Position, Way};

/// Every finding, errors first.
pub fn check(draft: &Draft) -> Vec<Finding> {
    let mut findings = Vec::new();
    // With the parts that lie nowhere taken off, the rest can still be checked.
    let board = Board::new(draft.clone()).or_else(|faults| {
        findings.extend(faults.0.into_iter().map(|fault| Problem::Invalid(fault.clone()).found_at(fault.at)));
        Board::new(draft.without_strays())
    });
    if let Ok(board) = board {
        let position = Position::open(Arc::new(board));
        let board = position.board();
        findings.extend(board.deck_faults().iter().map(|fault| Problem::Invalid(fault.clone()).found_at(fault.at)));
        findings.extend([cut_off(&position), cities(&position), waters::findings(board)].concat());
        // A city or water that was taken off would make its loads and its price look unused.
        if (board.cities().len(), board.waters().len()) == (draft.cities.len(), draft.waters.len()) {
            findings.extend([loads(board), prices(&position)].concat());
        }
    }
    for finding in findings.iter_mut().filter(|finding| finding.severity == Severity::Note) {
        if draft.accepts(&finding.problem.key()) {
            finding.severity = Severity::Accepted;
        }
    }
    findings.sort_by_key(|finding| finding.severity);
    findings
}

fn cut_off(position: &Position) -> Vec<Finding> {
    let (board, graph) = (position.board(), position.graph());
    let mut seen = vec![false; board.post_count()];
    let is_open = |_, way: &Way| way.out != Way::CLOSED && way.back != Way::CLOSED || position.starts()[way.to];
    let mut lands: Vec<_> = (board.posts())
        .map(|post| graph.flood(&[post], |post| !std::mem::replace(&mut seen[post], true), is_open))
        .filter(|land| !land.is_empty())
        .collect();
    let cities_in = |land: &[PostId]| land.iter().filter_map(|&post| board.city_index(post)).unique().collect_vec();
    lands.sort_by_cached_key(|land| std::cmp::Reverse((cities_in(land).len(), land.len())));
    let mut findings = Vec::new();
    for land in lands.iter().skip(1) {
        let cities = cities_in(land).into_iter().map(|city| &board.cities()[city]).collect_vec();
        let is_dear = |&post: &PostId| {
            board.beside(post).any(|from| {
                matches!(position.step(from, post), Err(Closed::TooDear(_)))
                    || matches!(position.step(post, from), Err(Closed::TooDear(_)))
            })
        };
        let turn_budget = board.rules().turn_budget.filter(|_| land.iter().any(is_dear));
        for city in &cities {
            findings.push(Problem::Unreachable { city: city.name.clone(), turn_budget }.found_at([city.at]));
        }
        // Land that is merely too dear to enter is reported with the prices.
        if cities.is_empty() && turn_budget.is_none() {
            let island = Problem::Island { at: board.point(land[0]), posts: land.len() };
            findings.push(island.found_at(land.iter().map(|&post| board.point(post))));
        }
    }
    findings
}

fn cities(position: &Position) -> Vec<Finding> {
    let (board, mut findings) = (position.board(), Vec::new());
    let mut ways_in = WaysIn::new(position);
    for (index, city) in board.cities().iter().enumerate() {
        let (area, whole) = (board.area(index), board.grid().offsets().len() + 1);
        if city.size == CitySize::Major && area.len() < whole {
            findings
                .push(Problem::ShortMajor { city: city.name.clone(), posts: area.len(), whole }.found_at([city.at]));
        }
        let Some(allowed) = board.rules().players_allowed.in_city(city.size) else { continue };
        let allowed = (allowed as usize).min(MAX_PLAYERS);
        if let Some(ways) = ways_in.count(index, allowed).filter(|&ways| ways < allowed) {
            findings.push(Problem::FewWays { city: city.name.clone(), allowed, ways }.found_at([city.at]));
        }
    }
    let majors = board.majors().count();
    if let Some(wanted) = board.rules().majors_to_win.filter(|&wanted| wanted as usize > majors) {
        findings.push(Problem::Unwinnable { wanted, majors }.found_at([]));
    }
    findings
}

fn loads(board: &Board) -> Vec<Finding> {
    let (supplied, demands) = (board.loads(), board.draft().cards.iter().flatten());
    let demanded: BTreeMap<_, _> = demands.into_group_map_by(|demand| demand.load.as_str()).into_iter().collect();
    let unsupplied =
        demanded.iter().filter(|(load, _)| !load.is_empty() && !supplied.contains(load)).map(|(load, demands)| {
            let at =
                demands.iter().filter_map(|demand| Some(board.cities()[board.city_names().whole(&demand.to).ok()?].at));
            Problem::Unsupplied { load: load.to_string() }.found_at(at)
        });
    let undemanded = supplied.iter().filter(|load| !demanded.is_empty() && !demanded.contains_key(*load)).map(|load| {
        let at = board.suppliers(load).map(|city| board.cities()[city].at);
        Problem::Undemanded { load: load.to_string() }.found_at(at)
    });
    unsupplied.chain(undemanded).collect()
}

fn prices(position: &Position) -> Vec<Finding> {
    let (board, prices) = (position.board(), position.prices());
    let mut unused = prices.entries().collect_vec();
    let mut too_dear = BTreeMap::<_, Vec<Point>>::new();
    let waters = (0..board.waters().len()).filter(|&water| !board.waters()[water].edges.is_empty());
    let used = board.posts().map(|post| board.terrain(post)).chain(waters.map(|water| board.water_price(water)));
    used.chain(board.diagonal_price()).dedup().for_each(|id| unused.retain(|&other| other != id));
    for from in board.posts() {
        let is_closed = |&to: &PostId| position.graph().way(from, to).is_none_or(|way| way.out == Way::CLOSED);
        for to in board.beside(from).filter(is_closed) {
            if let Err(Closed::TooDear(cost)) = position.step(from, to) {
                let link = board.features(from, to).and_then(|features| features.link).or(board.ferry_at(to));
                let name = prices.name(link.map_or(board.terrain(to), |link| prices.of_link(link)));
                too_dear.entry((name, cost)).or_default().push(board.point(to));
            }
        }
    }
    let too_dear = too_dear.into_iter().map(|((name, cost), at)| {
        Problem::TooDear { price: name.into(), cost, sections: at.len() }.found_at(at.into_iter().unique())
    });
    let unused = unused.into_iter().map(|id| Problem::UnusedPrice { price: prices.name(id).into() }.found_at([]));
    too_dear.chain(unused).collect()
}
