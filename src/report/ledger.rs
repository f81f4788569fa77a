//! A plan in tables.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::cell::{Cell, row};
use super::plan::station_name;
use super::steps;
use super::table::{Table, Topic};
use crate::board::Board;
use crate::money::Money;
use crate::plan::{MAX_STOPS, Plan, Station, Step, StepKind, Visit};
use crate::play::Trip;

/// One row a step, in travel order.
pub(super) fn ledger(plan: &Arc<Plan>, board: &Arc<Board>) -> Table {
    let place = ["Branch", "Turn", "Heading", "From", "To"];
    let prices = ["Terrain", "Price", "Water", "Crossing", "Link", "Surcharge", "Cost", "Total"];
    let (digest, plan, board) = (digest(plan, board), plan.clone(), board.clone());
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
    table.noted("In travel order; From and To are the direction of drawing.").with_digest(digest)
}

/// The plan's steps, by their indices, as people read them: each section alone, and a stretch of free steps together.
fn folded(plan: &Plan) -> Vec<Range<usize>> {
    let go_together =
        |a: &Step, b: &Step| a.kind != StepKind::Build && b.kind != StepKind::Build && a.branch == b.branch;
    let mut rows: Vec<Range<usize>> = Vec::new();
    for stretch in plan.steps.chunk_by(go_together) {
        let start = rows.last().map_or(0, |last| last.end);
        rows.push(start..start + stretch.len());
    }
    rows
}

/// The cells under Turn, Heading, To, Paid for, Cost and Total, for one of the [`folded`] rows.
fn folded_cells(stretch: &[Step], board: &Board) -> Vec<Cell> {
    let last = &stretch[stretch.len() - 1];
    let (heading, paid_for) = match stretch {
        [step] => (step.heading.word(), steps::parts(step, board)),
        _ => ("", steps::free_stretch(stretch, board)),
    };
    row![last.turn, heading, Cell::landmark(board, last.to), paid_for, last.cost, last.running_total]
}

fn digest(plan: &Arc<Plan>, board: &Arc<Board>) -> Table {
    let (rows, plan, board) = (folded(plan), plan.clone(), board.clone());
    let columns = ["Branch", "Turn", "Heading", "From", "To", "Paid for", "Cost", "Total"];
    Table::new(Topic::Ledger, &columns, rows.len(), move |row| {
        let stretch = &plan.steps[rows[row].clone()];
        let mut cells = folded_cells(stretch, &board);
        cells.insert(2, Cell::landmark(&board, stretch[0].from));
        cells.insert(0, (plan.branches.len() > 1).then_some(stretch[0].branch).into());
        cells
    })
}

/// What a row of the receipt stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct ReceiptRow {
    /// Indices into the plan's steps.
    pub steps: Range<usize>,
    pub is_subtotal: bool,
}

/// The ledger for a narrow space, and what each row is. A network has a row for each branch's subtotal.
pub fn receipt(plan: &Arc<Plan>, board: &Arc<Board>) -> (Table, Arc<[ReceiptRow]>) {
    let mut rows = Vec::new();
    for branch in folded(plan).chunk_by(|a, b| plan.steps[a.start].branch == plan.steps[b.start].branch) {
        rows.extend(branch.iter().map(|steps| ReceiptRow { steps: steps.clone(), is_subtotal: false }));
        if plan.branches.len() > 1 {
            rows.push(ReceiptRow { steps: branch[0].start..branch[branch.len() - 1].end, is_subtotal: true });
        }
    }
    let rows: Arc<[ReceiptRow]> = rows.into();
    let (plan, board, listed) = (plan.clone(), board.clone(), rows.clone());
    let make_row = move |row: usize| {
        let stretch = &plan.steps[listed[row].steps.clone()];
        if !listed[row].is_subtotal {
            return folded_cells(stretch, &board);
        }
        let number = stretch[0].branch;
        let branch = &plan.branches[number - 1];
        row!["", "", Cell::landmark(&board, branch.to), format!("Branch {number}"), branch.subtotal, ""]
    };
    let columns = ["Turn", "Way", "To", "Paid for", "Cost", "Total"];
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
                Cell::landmark(board, branch.from),
                Cell::landmark(board, branch.to),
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
        Station::Post(at) => Cell::landmark(board, at),
        station => Cell::Place(visit.centre(board), Some(station_name(station, board))),
    };
    let rows = trips.iter().map(|Trip { from, to, journey }| {
        row![place(from), place(to), journey.mileposts, journey.ferries, journey.clock.turns()]
    });
    let stops = if plan.stations().len() > MAX_STOPS { format!("the first {MAX_STOPS} stops") } else { "stops".into() };
    Table::of_rows(Topic::Trips, &["From", "To", "Mileposts", "Ferries", "Turns"], rows)
        .noted(format!("The train's quickest way between {stops}."))
}
