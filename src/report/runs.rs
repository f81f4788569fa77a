//! Runs and single demands, as tables and as a few lines each.

use itertools::Itertools;

use super::cell::{Cell, row};
use super::orders::way;
use super::table::{Table, Topic};
use crate::advice::{Advice, Hindrance, RankedRun, Run, RunCall, RunSection, Served, SingleDemand};
use crate::board::Board;
use crate::drawing::{Ink, Line, Overlay, Pin, Style};
use crate::money::Money;
use crate::plan::Position;
use crate::play::{self, Action};
use crate::words::{self, count};

pub(super) fn tables(advice: &Advice, position: &Position) -> Vec<Table> {
    let board = position.board();
    let numbered = || (1usize..).zip(advice.runs.iter().map(|ranked| &ranked.run));
    let calls = numbered().flat_map(|(number, run)| call_rows(number, run, board));
    let track = numbered().flat_map(|(number, run)| track_rows(number, run, board));
    vec![
        demands_table(&advice.demands, position),
        runs_table(&advice.runs),
        Table::of_rows(Topic::Calls, &["Run", "Turn", "Call", "City", "Cash"], calls)
            .noted("Turn 1 is this one. Cash is yours after the call."),
        Table::of_rows(Topic::Track, &["Run", "For", "From", "To", "Cost", "Way"], track)
            .noted("In the order that the train needs it. From and To are the direction of drawing."),
    ]
}

fn runs_table(runs: &[RankedRun]) -> Table {
    let rows = runs.iter().enumerate().map(|(index, RankedRun { run, turns_behind, winning_turn, .. })| {
        let winning_turn = winning_turn.map(|turn| turn.round() as usize);
        row![
            index + 1,
            deliveries(run),
            run.pays(),
            run.track_cost(),
            run.fees,
            run.net(),
            run.turns(),
            winning_turn,
            *turns_behind
        ]
    });
    let columns = ["Run", "Deliveries", "Pays", "Track", "Fees", "Net", "Turns", "Win in", "Turns behind"];
    Table::of_rows(Topic::Runs, &columns, rows)
        .noted("Each can be paid for as it goes. Win in and Turns behind are estimates, in turns from now.")
}

fn deliveries(run: &Run) -> String {
    run.deliveries().map(|call| &call.demand).join("; ")
}

fn call_rows(number: usize, run: &Run, board: &Board) -> Vec<Vec<Cell>> {
    let call = |call: &RunCall| {
        let verb = if call.is_delivery { "Deliver" } else { "Pick up" };
        row![number, call.turn, format!("{verb} {}", call.demand.load), &board.cities()[call.city].name, call.cash]
    };
    let mut rows = run.calls.iter().map(call).collect_vec();
    if let Some(upgrade) = &run.upgrade {
        let place = run.calls.partition_point(|call| call.turn <= upgrade.turn);
        rows.insert(place, row![number, upgrade.turn, format!("Buy the {}", upgrade.train), "", ""]);
    }
    rows
}

/// One row for each line that is drawn without lifting the crayon.
fn track_rows(number: usize, run: &Run, board: &Board) -> Vec<Vec<Cell>> {
    let row = |line: &[RunSection]| {
        let drawn = line.iter().map(|section| section.drawn).collect_vec();
        let (from, to) = (Cell::landmark(board, drawn[0].from), Cell::landmark(board, drawn[drawn.len() - 1].to));
        let cost: Money = line.iter().map(|section| section.cost).sum();
        let city = run.calls.get(line[0].for_call).map(|call| &board.cities()[call.city].name);
        row![number, city, from, to, cost, way(&drawn, board)]
    };
    run.track.chunk_by(|a, b| a.drawn.to == b.drawn.from && a.for_call == b.for_call).map(row).collect()
}

fn demands_table(demands: &[SingleDemand], position: &Position) -> Table {
    let rows = demands.iter().map(|single| {
        let served = single.served.as_ref().ok();
        let run = served.map(|served| &served.run);
        row![
            single.card,
            single.demand.to_string(),
            run.map(|run| supplier(run, position.board())),
            single.demand.pays,
            run.map(Run::track_cost),
            run.map(Run::net),
            served.and_then(|served| served.build_turns),
            run.map(Run::mileposts),
            run.map(Run::turns),
            run.and_then(|run| start_city(run, position)),
            note(single),
        ]
    });
    let columns = [
        "Card",
        "Demand",
        "Supplier",
        "Pays",
        "Track",
        "Net",
        "Build turns",
        "Mileposts",
        "Train turns",
        "Start from",
        "Note",
    ];
    Table::of_rows(Topic::Demands, &columns, rows)
        .noted("Each alone. Mileposts and Train turns are from where the train stands, with any wait for track.")
}

fn supplier<'a>(run: &Run, board: &'a Board) -> &'a str {
    run.calls.first().filter(|call| !call.is_delivery).map_or("aboard", |call| &board.cities()[call.city].name)
}

/// The city to draw from first, for a player who has no track.
fn start_city<'a>(run: &Run, position: &'a Position) -> Option<&'a str> {
    let first = run.track.first().filter(|_| !position.has_track())?;
    Some(&position.board().city_at(first.drawn.from)?.name)
}

fn note(single: &SingleDemand) -> String {
    match &single.served {
        Ok(Served { run, shortfall, .. }) => {
            let fees = (run.fees > Money::ZERO).then(|| format!("{} in fees", run.fees));
            words::list(fees.into_iter().chain(shortfall.map(|short| format!("{short} over your cash"))), "and")
        }
        Err(Hindrance::Name(cause)) => words::sentence(cause),
        Err(Hindrance::NoChipLeft) => format!("All the {} is on trains.", single.demand.load),
        Err(Hindrance::NoWay) => "The train has no way there, by new track or a rival's.".into(),
        Err(Hindrance::Undecided) => "A limit ended the search.".into(),
    }
}

/// A run on the map: the train's way, the new track, and a numbered pin for each city that it calls at.
pub fn overlay(run: &Run, board: &Board) -> Overlay {
    styled(run, board, [Style::Glow, Style::Dashed])
}

fn styled(run: &Run, board: &Board, [way, track]: [Style; 2]) -> Overlay {
    let cities = run.calls.iter().map(|call| board.cities()[call.city].at).dedup();
    let pins = cities.enumerate().unique_by(|&(_, at)| at).map(|(index, at)| (at, Pin::Stop(index + 1)));
    let sections = run.track.iter().map(|section| section.drawn.edge());
    Overlay {
        lines: vec![Line::through(&run.line, Ink::Plan, way), Line::new(sections, Ink::Plan, track)],
        pins: pins.collect(),
        ..Overlay::default()
    }
}

/// A turn on the map: what it runs and builds in bold, and the rest of its run fainter.
pub fn turn_overlay(actions: &[Action], run: Option<&Run>, position: &Position) -> Overlay {
    let faint = |run| styled(run, position.board(), [Style::FaintGlow, Style::FaintDashed]);
    let mut overlay = run.map(faint).unwrap_or_default();
    let train_at = position.player().and_then(|player| player.train.at);
    let way = train_at.into_iter().chain(actions.iter().flat_map(Action::path).copied()).collect_vec();
    let built = actions.iter().flat_map(Action::sections).map(|section| section.edge());
    overlay.lines.push(Line::through(&way, Ink::Plan, Style::Glow));
    overlay.lines.push(Line::new(built, Ink::Plan, Style::Track));
    overlay.pins.extend(way.last().filter(|&&end| Some(end) != train_at).map(|&end| (end, Pin::Ring(Ink::Plan))));
    overlay
}

/// A run or a demand as a few lines, where a table's row would be too wide.
#[derive(Clone, Debug)]
pub struct RunText {
    pub title: String,
    pub figure: String,
    pub detail: String,
    /// A line for each pickup and delivery of a run.
    pub calls: Vec<String>,
    pub is_over_cash: bool,
    pub overlay: Overlay,
}

impl RunText {
    /// `number` counts from 1.
    pub fn of_run(number: usize, ranked: &RankedRun, position: &Position) -> Self {
        let (run, board) = (&ranked.run, position.board());
        let now = position.setting().game.as_ref().map_or(1, |(game, seat)| play::round(board, game, *seat));
        let round = |turn: usize| now as usize + turn - 1;
        let call = |call: &RunCall| {
            let (load, city) = (&call.demand.load, &board.cities()[call.city].name);
            let cash = call.cash.map(|cash| format!(", leaving {cash}")).unwrap_or_default();
            let what = if call.is_delivery {
                format!("deliver {load} to {city}{cash}")
            } else {
                format!("pick up {load} at {city}")
            };
            format!("Round {}: {what}", round(call.turn))
        };
        let mut figures = costs(run);
        figures.push(format!("by {}", run.calls.iter().map(|call| &board.cities()[call.city].name).dedup().join(", ")));
        figures
            .extend(run.upgrade.as_ref().map(|upgrade| format!("{} in round {}", upgrade.train, round(upgrade.turn))));
        figures.extend((number > 1).then(|| format!("{:.1} turns behind", ranked.turns_behind)));
        Self {
            title: format!("{number}.  {}", deliveries(run)),
            figure: net_in_turns(run),
            detail: figures.join(" · "),
            calls: run.calls.iter().map(call).collect(),
            is_over_cash: false,
            overlay: overlay(run, board),
        }
    }

    pub fn of_demand(single: &SingleDemand, position: &Position) -> Self {
        let (board, served) = (position.board(), single.served.as_ref().ok());
        let mut parts = Vec::new();
        if let Some(Served { run, .. }) = served {
            parts = costs(run);
            let is_aboard = run.calls.len() == 1;
            parts.push(format!("{}{}", if is_aboard { "" } else { "from " }, supplier(run, board)));
            parts.push(count(run.mileposts(), "milepost"));
            parts.extend(start_city(run, position).map(|city| format!("draw from {city}")));
            parts.extend(served.and_then(|served| served.shortfall).map(|short| format!("{short} over your cash")));
        } else {
            parts.push(note(single));
        }
        Self {
            title: single.demand.to_string(),
            figure: served.map(|served| net_in_turns(&served.run)).unwrap_or_default(),
            detail: parts.join(" · "),
            calls: Vec::new(),
            is_over_cash: served.is_some_and(|served| served.shortfall.is_some()),
            overlay: served.map(|served| overlay(&served.run, board)).unwrap_or_default(),
        }
    }
}

fn net_in_turns(run: &Run) -> String {
    format!("{:+} in {}", run.net(), count(run.turns(), "turn"))
}

fn costs(run: &Run) -> Vec<String> {
    let fees = (run.fees > Money::ZERO).then(|| format!("fees {}", run.fees.0));
    [format!("Pays {}", run.pays().0), format!("track {}", run.track_cost().0)].into_iter().chain(fees).collect()
}
