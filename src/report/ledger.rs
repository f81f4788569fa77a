//! A plan in tables.

use std::sync::Arc;

use indexmap::IndexMap;

use super::cell::{Cell, row};
use super::plan::station_name;
use super::steps;
use super::table::{Table, Topic};
use crate::board::Board;
use crate::money::Money;
use crate::plan::{MAX_STOPS, Plan, Station, StepKind, Visit};
use crate::play::Trip;

/// One row a step, in travel order.
pub(super) fn ledger(plan: &Arc<Plan>, board: &Arc<Board>) -> Table {
    let place = ["Branch", "Turn", "Heading", "From", "To"];
    let prices = ["Terrain", "Price", "Water", "Crossing", "Link", "Surcharge", "Cost", "Total"];
    let (plan, board) = (plan.clone(), board.clone());
    let table = Table::new(Topic::Ledger, &[&place[..], &prices].concat(), plan.steps.len(), move |index| {
        let step = &plan.steps[index];
        let is_built = step.kind == StepKind::Build;
        let water = steps::water(step, &board).filter(|_| is_built);
        let water_cost = water.as_ref().map(|_| step.price.water_cost);
        row![
            (plan.branches.len() > 1).then_some(step.branch),
            step.turn,
            step.heading.word(),
            Cell::place(&board, step.from),
            Cell::place(&board, step.to),
            steps::paid_for(step, &board),
            is_built.then_some(step.price.post_cost),
            water,
            water_cost,
            steps::extra(step, &board),
            Some(step.price.extra_cost).filter(|&cost| cost > Money::ZERO),
            step.cost,
            step.running_total,
        ]
    });
    table.noted("In travel order; From and To are the direction of drawing.")
}

/// What a row of the receipt stands for, as an index into the plan's steps or branches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReceiptRow {
    Step(usize),
    Subtotal(usize),
}

/// The ledger for a narrow space, and what each row is. A network has a row for each branch's subtotal.
pub fn receipt(plan: &Arc<Plan>, board: &Arc<Board>) -> (Table, Arc<[ReceiptRow]>) {
    let (mut rows, mut first_step) = (Vec::new(), 0);
    for (index, branch) in plan.branches.iter().enumerate() {
        rows.extend((first_step..first_step + branch.steps).map(ReceiptRow::Step));
        rows.extend((plan.branches.len() > 1).then_some(ReceiptRow::Subtotal(index)));
        first_step += branch.steps;
    }
    let rows: Arc<[ReceiptRow]> = rows.into();
    let (plan, board, listed) = (plan.clone(), board.clone(), rows.clone());
    let make_row = move |row: usize| match listed[row] {
        ReceiptRow::Step(index) => {
            let step = &plan.steps[index];
            let (from, to) = (Cell::place(&board, step.from), Cell::place(&board, step.to));
            row![step.turn, step.heading.word(), from, to, steps::parts(step, &board), step.cost, step.running_total]
        }
        ReceiptRow::Subtotal(index) => {
            let branch = &plan.branches[index];
            let (from, to) = (Cell::place(&board, branch.from), Cell::place(&board, branch.to));
            row!["", "", from, to, format!("Branch {}", index + 1), branch.subtotal, ""]
        }
    };
    let columns = ["Turn", "Way", "From", "To", "Paid for", "Cost", "Total"];
    (Table::new(Topic::Ledger, &columns, rows.len(), make_row), rows)
}

/// How often one terrain, water or link was paid for, and how much that came to.
#[derive(Clone, Debug, PartialEq)]
pub struct Subtotal {
    pub name: String,
    pub times: usize,
    pub cost: Money,
}

/// They add up to the plan's total.
pub fn subtotals(plan: &Plan, board: &Board) -> Vec<Subtotal> {
    let sections = || plan.steps.iter().filter(|step| step.kind == StepKind::Build);
    let posts = sections().map(|step| (steps::paid_for(step, board), step.price.post_cost));
    let waters = sections().filter_map(|step| Some((steps::water_kind(step, board)?.into(), step.price.water_cost)));
    let extras = sections().filter_map(|step| Some((steps::surcharge(step, board)?.into(), step.price.extra_cost)));
    let mut sums = IndexMap::<String, Subtotal>::new();
    for (name, cost) in posts.chain(waters).chain(extras) {
        let sum =
            sums.entry(name).or_insert_with_key(|name| Subtotal { name: name.clone(), times: 0, cost: Money::ZERO });
        sum.times += 1;
        sum.cost += cost;
    }
    sums.into_values().collect()
}

/// The ledger, then the subtotals, and for a network its branches and the train's trips.
pub(super) fn tables(plan: &Arc<Plan>, board: &Arc<Board>, trips: &[Trip]) -> Vec<Table> {
    let subtotals = subtotals(plan, board).into_iter().map(|sum| row![sum.name, sum.times, sum.cost]);
    let mut tables =
        vec![ledger(plan, board), Table::of_rows(Topic::Subtotals, &["Paid for", "Times", "Cost"], subtotals)];
    if plan.branches.len() > 1 {
        let rows = plan.branches.iter().enumerate().map(|(index, branch)| {
            row![
                index + 1,
                Cell::place(board, branch.from),
                Cell::place(board, branch.to),
                branch.steps,
                branch.subtotal
            ]
        });
        tables.push(Table::of_rows(Topic::Branches, &["Branch", "From", "To", "Mileposts", "Subtotal"], rows));
    }
    if trips.len() > 1 {
        tables.push(trips_table(plan, board, trips));
    }
    tables
}

fn trips_table(plan: &Plan, board: &Board, trips: &[Trip]) -> Table {
    let place = |visit: &Visit| match visit.station() {
        Station::Post(at) => Cell::place(board, at),
        station => Cell::Place(visit.centre(board), Some(station_name(station, board))),
    };
    let rows = trips.iter().map(|Trip { from, to, journey }| {
        row![place(from), place(to), journey.mileposts, journey.ferries, journey.clock.turns()]
    });
    let stops = if plan.stations().len() > MAX_STOPS { format!("the first {MAX_STOPS} stops") } else { "stops".into() };
    Table::of_rows(Topic::Trips, &["From", "To", "Mileposts", "Ferries", "Turns"], rows)
        .noted(format!("The train's quickest way between {stops}."))
}
