//! Everything that is wrong with a board, or may be.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::waters;
use crate::board::{Board, CitySize, Draft, Fault, PostId};
use crate::grid::Point;
use crate::keywords::keywords;
use crate::names::{self};
use crate::plan::{Closed, Position, StepKind, Way};
use crate::table::{Cell, Highlight, Table, row};
use crate::words::{self, count};

keywords! {
    /// A note may be intended, and the board can mark it as accepted.
    Severity { Error = "error", Note = "note", Accepted = "accepted" }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub severity: Severity,
    /// The kind of finding and what it is about, as a board's `accepted` lists it.
    pub key: String,
    pub says: String,
    pub at: Vec<Point>,
}

impl Finding {
    pub(super) fn error(key: String, says: String, at: impl IntoIterator<Item = Point>) -> Self {
        Self { severity: Severity::Error, key, says, at: at.into_iter().collect() }
    }

    pub(super) fn note(key: String, says: String, at: impl IntoIterator<Item = Point>) -> Self {
        Self { severity: Severity::Note, ..Self::error(key, says, at) }
    }

    fn of_fault(fault: Fault) -> Self {
        Self::error("invalid".into(), format!("{fault}."), fault.at)
    }

    pub fn table(findings: &[Self]) -> Table {
        let rows = findings.iter().map(|finding| {
            let at = finding.at.first().map(|&at| Cell::Place(at, None));
            (row![finding.severity.word(), at, &finding.says, &finding.key], Highlight::Posts(finding.at.clone()))
        });
        Table::spotted("Findings", &["Level", "At", "Finding", "Key"], rows)
    }

    /// "2 errors and 1 note", or "clean".
    pub fn verdict(findings: &[Self]) -> String {
        let counts = [Severity::Error, Severity::Note].into_iter().filter_map(|severity| {
            let number = findings.iter().filter(|finding| finding.severity == severity).count();
            (number > 0).then(|| count(number, severity.word()))
        });
        Some(words::list(counts, "and")).filter(|counts| !counts.is_empty()).unwrap_or("clean".into())
    }
}

/// Every finding, errors first.
pub fn check(draft: &Draft) -> Vec<Finding> {
    let mut findings = Vec::new();
    // With the parts that lie nowhere taken off, the rest can still be checked.
    let board = Board::new(draft.clone()).or_else(|faults| {
        findings.extend(faults.0.into_iter().map(Finding::of_fault));
        Board::new(draft.without_strays())
    });
    if let Ok(board) = board {
        let position = Position::open(Arc::new(board));
        let board = position.board();
        findings.extend([cut_off(&position), cities(&position), waters::findings(board)].concat());
        // A city or water that was taken off would make its loads and its price look unused.
        if (board.cities().len(), board.waters().len()) == (draft.cities.len(), draft.waters.len()) {
            findings.extend([loads(board), prices(&position)].concat());
        }
    }
    let accepted: BTreeSet<_> = draft.accepted.iter().map(|key| names::fold(key)).collect();
    for finding in findings.iter_mut().filter(|finding| finding.severity == Severity::Note) {
        if accepted.contains(&names::fold(&finding.key)) {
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
        findings.extend(cities.iter().map(|city| {
            let says = format!("{} cannot be reached from the rest of the board.", city.name);
            Finding::error(format!("unreachable {}", city.name), says, [city.at])
        }));
        // Land that is merely too dear to enter is reported with the prices.
        let is_dear = |&post: &PostId| {
            board.beside(post).any(|from| {
                matches!(position.step(from, post), Err(Closed::TooDear(_)))
                    || matches!(position.step(post, from), Err(Closed::TooDear(_)))
            })
        };
        if cities.is_empty() && !land.iter().any(is_dear) {
            let says = format!(
                "An island of {} at {} has no city and no way to it.",
                count(land.len(), "milepost"),
                board.point(land[0])
            );
            let points = land.iter().map(|&post| board.point(post));
            findings.push(Finding::note(format!("island {}", board.point(land[0])), says, points));
        }
    }
    findings
}

fn cities(position: &Position) -> Vec<Finding> {
    let (board, mut findings) = (position.board(), Vec::new());
    for (index, city) in board.cities().iter().enumerate() {
        let (area, whole) = (board.area(index), board.grid().offsets().len() + 1);
        if city.size == CitySize::Major && area.len() < whole {
            let says = format!("{} is cut short by the coast: it has {} of {whole} mileposts.", city.name, area.len());
            findings.push(Finding::note(format!("short-major {}", city.name), says, [city.at]));
        }
        let ways = position.graph().ways(area[0]).len();
        if let Some(allowed) =
            board.rules().players_allowed.in_city(city.size).filter(|&allowed| ways < allowed as usize)
        {
            let noun = if ways == 1 { "way" } else { "ways" };
            let says = format!("{} allows {allowed} players but has {ways} {noun} in.", city.name);
            findings.push(Finding::note(format!("few-ways {}", city.name), says, [city.at]));
        }
    }
    let majors = board.majors().count();
    if let Some(wanted) = board.rules().majors_to_win.filter(|&wanted| wanted as usize > majors) {
        let says =
            format!("Nobody can win: majors_to_win is {wanted}, and the board has {}.", count(majors, "major city"));
        findings.push(Finding::error("unwinnable".into(), says, []));
    }
    findings
}

fn loads(board: &Board) -> Vec<Finding> {
    let (supplied, demands) = (board.loads(), board.draft().cards.iter().flatten());
    let demanded: BTreeMap<_, _> = demands.into_group_map_by(|demand| demand.load.as_str()).into_iter().collect();
    let unsupplied = demanded.iter().filter(|(load, _)| !supplied.contains(load)).map(|(load, demands)| {
        let at =
            demands.iter().filter_map(|demand| Some(board.cities()[board.city_names().whole(&demand.to).ok()?].at));
        Finding::error(format!("unsupplied {load}"), format!("Cards demand {load}, but no city supplies it."), at)
    });
    let undemanded = supplied.iter().filter(|load| !demanded.is_empty() && !demanded.contains_key(*load)).map(|load| {
        let at = board.suppliers(load).map(|city| board.cities()[city].at);
        Finding::note(format!("undemanded {load}"), format!("No card demands {load}."), at)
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
            let is_section = |price: crate::plan::Price| price.kind == StepKind::Build;
            if let Err(Closed::TooDear(cost)) = position.step(from, to).map(is_section) {
                let link = board.features(from, to).and_then(|features| features.link).or(board.ferry_at(to));
                let name = prices.name(link.map_or(board.terrain(to), |link| prices.of_link(link)));
                too_dear.entry((name, cost)).or_default().push(board.point(to));
            }
        }
    }
    let too_dear = too_dear.into_iter().map(|((name, cost), at)| {
        let says = format!("{} to {name} would cost {cost}, more than a turn may spend.", count(at.len(), "section"));
        Finding::note(format!("too-dear {name} {}", cost.0), says, at.into_iter().unique())
    });
    let unused = unused
        .into_iter()
        .map(|id| prices.name(id))
        .map(|name| Finding::note(format!("unused-price {name}"), format!("The price of {name} is never used."), []));
    too_dear.chain(unused).collect()
}
