//! The advice for a turn in sentences and a table.

use itertools::Itertools;

use super::cell::row;
use super::table::{Highlight, Table, Topic};
use crate::advice::{Run, RunCall, TurnAdvice};
use crate::board::Board;
use crate::grid::Point;
use crate::money::Money;
use crate::play::{Action, Drawn};
use crate::words::count;

/// What to do now, and why.
pub(super) fn summary(advice: &TurnAdvice, board: &Board) -> Vec<String> {
    let actions = advice.actions.iter().map(|action| describe(action, board)).join(", then ");
    let mut summary = vec![if actions.is_empty() {
        "There is nothing to do this turn.".into()
    } else {
        format!("This turn: {actions}.")
    }];
    if advice.has_cash_to_win {
        summary.push("You have the cash to win, with the winning network paid for.".into());
    } else if advice.actions == [Action::Discard] {
        summary.push(match advice.runs[..] {
            [] => "No demand in this hand can be paid for.".into(),
            _ => "A new hand is likely to make up for the lost turn.".into(),
        });
    } else if advice.runs.is_empty() {
        summary.push("No run was found that can be built and paid for.".into());
    } else if let [first, second, ..] = &advice.runs[..] {
        summary.push(comparison(first, second));
    }
    summary
}

fn describe(action: &Action, board: &Board) -> String {
    let place = |at: Point| board.city_at(at).map_or(at.to_string(), |city| city.name.clone());
    match action {
        Action::Start { at } => format!("start at {}", place(*at)),
        Action::Move { path } => {
            let end = path.last().map(|&at| format!(" to {}", place(at))).unwrap_or_default();
            format!("run {}{end}", count(path.len(), "milepost"))
        }
        Action::PickUp { load } => format!("pick up {load}"),
        Action::Drop { load } => format!("drop {load}"),
        Action::Deliver { load, card } => format!("deliver {load} for card {card}"),
        Action::Build { sections } => format!("build {}", lines(sections, place)),
        Action::Upgrade { to } => format!("upgrade to the {to}"),
        Action::Discard => "discard the hand".into(),
    }
}

/// "4 sections from Paris to 47,42 and 1 section from Wien to 80,38"
fn lines(sections: &[Drawn], place: impl Fn(Point) -> String) -> String {
    let line = |line: &[Drawn]| {
        format!("{} from {} to {}", count(line.len(), "section"), place(line[0].from), place(line[line.len() - 1].to))
    };
    sections.chunk_by(|a, b| a.to == b.from).map(line).join(" and ")
}

fn pays(run: &Run) -> Money {
    run.calls.iter().filter(|call| call.is_delivery).map(|call| call.demand.pays).sum()
}

fn turns(run: &Run) -> usize {
    run.calls.last().map_or(0, |call| call.turn)
}

fn comparison(first: &Run, second: &Run) -> String {
    let figures = |run: &Run| {
        format!("{} in {} for {} of track and fees", pays(run), count(turns(run), "turn"), run.track_cost + run.fees)
    };
    let lead = second.turns_behind;
    let verdict = if lead < 0.1 {
        "they are as good as each other".into()
    } else {
        format!("the first is better by about {lead:.1} turns")
    };
    format!(
        "Run 1 pays {}, and run 2 pays {}. With the position that each leaves, {verdict}.",
        figures(first),
        figures(second)
    )
}

pub(super) fn runs_table(runs: &[Run], board: &Board) -> Table {
    let call = |call: &RunCall| {
        let (load, city) = (&call.demand.load, &board.cities()[call.city].name);
        let cash = call.cash.map(|cash| format!(", {cash}")).unwrap_or_default();
        format!("{load} {} {city} (turn {}{cash})", if call.is_delivery { "to" } else { "from" }, call.turn)
    };
    let rows = runs.iter().enumerate().map(|(index, run)| {
        let calls = run.calls.iter().map(call).join("; ");
        let cities = run.calls.iter().map(|call| board.cities()[call.city].at).collect();
        (
            row![index + 1, pays(run), run.track_cost, run.fees, turns(run), run.turns_behind, calls],
            Highlight::Posts(cities),
        )
    });
    Table::of_highlighted_rows(Topic::Runs, &["Run", "Pays", "Track", "Fees", "Turns", "Turns behind", "Calls"], rows)
        .noted("Each call has its turn, from 1 for this one, and your cash after it. Turns behind is an estimate.")
}
