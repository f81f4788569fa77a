//! A designer's tables: the matrix, a comparison and the audit.

use std::sync::Arc;

use itertools::Itertools;

use super::cell::{Cell, row};
use super::plan::gap;
use super::table::{Highlight, Table, Topic};
use crate::audit::{
    Audit, Change, Comparison, Deck, Detour, MAX_CHOICES, Matrix, OUTLYING_PER_CENT, Payoff, WinningNetworks,
};
use crate::board::Board;
use crate::names;
use crate::plan::Stop;
use crate::words::{self, count, list};

fn name(board: &Board, city: usize) -> &str {
    &board.cities()[city].name
}

fn stop(board: &Board, city: usize) -> Stop {
    Stop::City(name(board, city).into())
}

/// Costs, lengths, and the pairs whose cheapest line is furthest from their shortest.
pub(super) fn matrix_tables(matrix: Matrix, detours: &[Detour], board: &Arc<Board>) -> Vec<Table> {
    let costs = Arc::new(matrix);
    let lengths = costs.clone();
    let rows = detours.iter().map(|&Detour { cities, cost, mileposts, shortest }| {
        let cells =
            row![name(board, cities[0]), name(board, cities[1]), cost, mileposts, shortest, mileposts - shortest];
        (cells, Highlight::Route(cities.map(|city| stop(board, city))))
    });
    vec![
        heat_table(Topic::Cost, board, move |from, to| Some(costs.cost(from, to)?.0 as i64)),
        heat_table(Topic::Length, board, move |from, to| Some(lengths.mileposts(from, to)? as i64)),
        Table::of_highlighted_rows(Topic::Detours, &["From", "To", "Cost", "Mileposts", "Shortest", "Longer by"], rows)
            .noted("The pairs whose cheapest line is furthest from their shortest."),
    ]
}

fn heat_table(
    topic: Topic,
    board: &Arc<Board>,
    value: impl Fn(usize, usize) -> Option<i64> + Send + Sync + 'static,
) -> Table {
    const HEAD: [&str; 2] = ["From", "Mean"];
    let order = (0..board.cities().len()).sorted_by_cached_key(|&city| names::fold(name(board, city))).collect_vec();
    let columns = HEAD.into_iter().chain(order.iter().map(|&city| name(board, city))).collect_vec();
    let stops = order.iter().map(|&city| stop(board, city)).collect_vec();
    let board = board.clone();
    let make_row = move |row: usize| {
        let from = order[row];
        let others = order.iter().filter(|&&to| to != from).filter_map(|&to| value(from, to)).collect_vec();
        let mean = (!others.is_empty()).then(|| others.iter().sum::<i64>() as f64 / others.len() as f64);
        let cells = order.iter().map(|&to| Cell::from(value(from, to)));
        row![name(&board, from), mean].into_iter().chain(cells).collect()
    };
    let mut table = Table::new(topic, &columns, stops.len(), make_row)
        .highlighting(move |row, column| {
            Some(Highlight::Route([stops[row].clone(), stops[column.checked_sub(HEAD.len())?].clone()]))
        })
        .noted("Each cell is the cheapest line drawn one way, from the row's city to the column's.");
    table.heat = true;
    table
}

pub(super) fn comparison_summary(comparison: &Comparison) -> Vec<String> {
    let changed = comparison.changes.iter().filter(|change| change.before != change.after).count();
    let moved = comparison.changes.iter().filter(|change| change.moved).count();
    let mut lines = vec![format!("Of {}, {changed} change cost and {moved} move.", count(comparison.pairs, "route"))];
    if !comparison.unmatched.is_empty() {
        lines.push(format!("Only one of the boards has {}.", list(&comparison.unmatched, "and")));
    }
    lines
}

pub(super) fn changes_table(changes: Vec<Change>, new_board: &Arc<Board>) -> Table {
    let (changes, board) = (Arc::new(changes), new_board.clone());
    let (listed, named) = (changes.clone(), board.clone());
    let make_row = move |row: usize| {
        let change = &listed[row];
        let route = match (change.before, change.after) {
            (None, _) => "opens",
            (_, None) => "closes",
            _ if change.moved => "moves",
            _ => "stays",
        };
        let [from, to] = change.cities.map(|city| name(&named, city.into()));
        row![from, to, change.before, change.after, change.difference(), route]
    };
    Table::new(Topic::Changes, &["From", "To", "Before", "After", "Change", "Route"], changes.len(), make_row)
        .highlighting(move |row, _| Some(Highlight::Route(changes[row].cities.map(|city| stop(&board, city.into())))))
        .noted("Lines drawn one way. A route moves when the old one is no longer among the cheapest.")
}

pub(super) fn audit_tables(audit: &Audit, board: &Board) -> Vec<Table> {
    vec![
        corridors(audit, board),
        unused_links(audit, board),
        chokepoints(audit, board),
        winning_networks(audit, board),
        payoffs(&audit.deck, board),
    ]
}

fn corridors(audit: &Audit, board: &Board) -> Table {
    let rows = audit.traffic.corridors(board).into_iter().map(|(edge, uses)| {
        let near = board.cities().iter().min_by_key(|city| board.grid().distance(edge.ends()[0], city.at));
        let [from, to] = edge.ends().map(|at| Cell::Place(at, None));
        let share = 100.0 * uses as f64 / audit.traffic.routes as f64;
        (row![near.map(|city| &city.name), from, to, uses, share], Highlight::Posts(edge.ends().into()))
    });
    Table::of_highlighted_rows(Topic::Corridors, &["Near", "From", "To", "Routes", "Per cent"], rows)
        .noted("The busiest steps of the cheapest one-way routes between all cities.")
}

fn unused_links(audit: &Audit, board: &Board) -> Table {
    let rows = audit.unused_links.iter().map(|unused| {
        let (link, note) = (&board.links()[unused.link], unused.used_at.is_none().then_some("unused even when free"));
        (row![link.label(), unused.price, unused.used_at, note], Highlight::Posts(link.ends.ends().into()))
    });
    Table::of_highlighted_rows(Topic::UnusedLinks, &["Link", "Price", "Used at", "Note"], rows)
        .noted("Ferries and tunnels that no cheapest route takes, and the highest price at which one would.")
}

fn chokepoints(audit: &Audit, board: &Board) -> Table {
    let rows = audit.chokepoints.iter().map(|pair| {
        let ([from, to], note) = (pair.cities, pair.second.is_none().then_some("shut out"));
        let cells = row![name(board, from), name(board, to), pair.first, pair.second, pair.extra(), note];
        (cells, Highlight::Network(vec![stop(board, from), stop(board, to)]))
    });
    Table::of_highlighted_rows(Topic::Chokepoints, &["From", "To", "First", "Second", "Extra", "Note"], rows)
        .noted("What a second player pays between major cities once the first has built the cheapest line.")
}

fn winning_networks(audit: &Audit, board: &Board) -> Table {
    let (note, networks) = match &audit.winning_networks {
        WinningNetworks::NoRule => ("The board has no majors_to_win.".into(), &[][..]),
        WinningNetworks::TooMany { wanted } => {
            (format!("Over the limit of {MAX_CHOICES} choices; `plan majors:{wanted}` finds the cheapest."), &[][..])
        }
        WinningNetworks::Each { wanted, networks } => {
            (format!("The cheapest network for each choice of {wanted} major cities."), &networks[..])
        }
    };
    let rows = networks.iter().map(|network| {
        let left_out = board.majors().filter(|city| !network.cities.contains(city)).map(|city| name(board, city));
        let left_out = Some(list(left_out, "and")).filter(|names| !names.is_empty()).unwrap_or("none".into());
        let cells = match &network.plan {
            Ok(plan) => row![left_out, plan.total, plan.turns, gap(plan)],
            Err(cause) => row![left_out, "", "", words::sentence(cause)],
        };
        (cells, Highlight::Network(network.cities.iter().map(|&city| stop(board, city)).collect()))
    });
    Table::of_highlighted_rows(Topic::WinningNetworks, &["Leaves out", "Cost", "Turns", "Note"], rows).noted(note)
}

fn payoffs(deck: &Deck, board: &Board) -> Table {
    let rows = deck.payoffs.iter().map(|payoff| {
        let (Payoff { card, demand, haul, .. }, excess) = (payoff, deck.excess(payoff));
        let outlier = deck.is_outlier(payoff).then_some(if excess > 0 { "generous" } else { "stingy" });
        let mut cells = row![*card, demand.to_string(), name(board, haul.supplier), haul.cost, demand.pays];
        cells.extend(row![deck.fair(payoff), excess, outlier, deck.excess_per_cent(payoff).round() as i64]);
        (cells, Highlight::Route([stop(board, haul.supplier), Stop::City(demand.to.clone())]))
    });
    let note = if deck.payoffs.is_empty() {
        "The board has no demands that can be served.".into()
    } else {
        format!(
            "The deck pays about {}% of the cost from the cheapest supplier, give or take {:.1}, with 1 for entering a major city. An outlier is over {OUTLYING_PER_CENT}% off.",
            deck.rate.per_cent(),
            deck.mean_error()
        )
    };
    let columns = ["Card", "Demand", "Supplier", "Cost", "Pays", "Fair", "Off by", "Outlier", "Off by %"];
    Table::of_highlighted_rows(Topic::Payoffs, &columns, rows).noted(note)
}
