//! A plan in sentences.

use itertools::Itertools;

use super::places::{city_or_landmark, landmark};
use crate::board::Board;
use crate::plan::{LegalOpening, Plan, Position, Station, StepKind, Stop, Visit};
use crate::words::{count, list};

pub(super) fn station_name(station: Station, board: &Board) -> String {
    match station {
        Station::City(city) => board.cities()[city].name.clone(),
        Station::Post(at) => at.to_string(),
        Station::MyTrack => "my track".into(),
    }
}

/// As [`station_name`], with no coordinates.
pub(super) fn station_in_words(station: Station, board: &Board) -> String {
    if let Station::Post(at) = station { landmark(at, board) } else { station_name(station, board) }
}

/// "Paris to Milano", or "Paris, Wien and Roma".
pub fn title(plan: &Plan, board: &Board) -> String {
    let names = plan.stations().iter().map(|visit| station_in_words(visit.station(), board)).collect_vec();
    match &names[..] {
        [from, to] => format!("{from} to {to}"),
        _ => list(names, "and"),
    }
}

/// "14 sections, 15 mileposts, 2 turns".
pub fn extent(plan: &Plan) -> String {
    let sections = plan.steps.iter().filter(|step| step.kind == StepKind::Build).count();
    let turns = plan.turns.filter(|&turns| turns > 0).map(|turns| count(turns as usize, "turn"));
    [count(sections, "section"), count(plan.steps.len(), "milepost")].into_iter().chain(turns).join(", ")
}

/// How far from the best a plan may be, if a limit ended its search.
pub fn gap(plan: &Plan) -> Option<String> {
    let (bound, gap) = (plan.lower_bound, plan.total.saturating_sub(plan.lower_bound));
    (!plan.proven && !plan.is_picked)
        .then(|| format!("Not proven: it may be up to {gap} above the cheapest, which costs at least {bound}."))
}

/// What the plan chose, assumed and saved.
pub fn notes(plan: &Plan, board: &Board) -> Vec<String> {
    let mut notes: Vec<_> = plan.stops.iter().filter_map(|visit| choice(visit, board)).collect();
    if !plan.left_out.is_empty() {
        notes.push(format!(
            "It leaves out {}.",
            list(plan.left_out.iter().map(|&city| &board.cities()[city].name), "and")
        ));
    }
    if let Some(start) = plan.assumed_start {
        let opening = match plan.legal_opening {
            None => String::new(),
            Some(LegalOpening::Undecided) => " A limit ended the search for a legal opening.".into(),
            Some(LegalOpening::Costs { total, proven }) => {
                let at_most = if proven { "" } else { "at most " };
                format!(" As a legal opening, from a major city, it costs {at_most}{total}.")
            }
        };
        notes.push(format!(
            "{} is taken as reached, as if your track were there.{opening}",
            city_or_landmark(start, board)
        ));
    }
    if let Some(later) = plan.after_events {
        notes.push(format!("It goes round an event. Once that is over, the cheapest track costs {later}."));
    }
    if let Some(saving) = plan.outward_saving {
        let other = if saving.same_track { "the same track drawn one way" } else { "the cheapest one-way line" };
        notes.push(format!(
            "Drawing out of major cities saves {}: {other} costs {}.",
            saving.saved,
            plan.total + saving.saved
        ));
    }
    if let Some(starts) = board.rules().starts_per_turn().filter(|_| plan.starts_cost_a_turn) {
        let limit = count(starts as usize, "section");
        notes.push(format!("It is the limit of {limit} a turn out of major cities, not money, that costs a turn."));
    }
    if plan.steps.iter().filter_map(|step| step.turn).min().is_some_and(|turn| turn > 1) {
        notes.push("Your cash pays for none of it this turn.".into());
    }
    notes
}

/// Where a stop that offered a choice was met.
fn choice(visit: &Visit, board: &Board) -> Option<String> {
    let place = city_or_landmark(visit.at, board);
    match &visit.stop {
        Stop::Load(load) => Some(format!("{load} comes from {place}.")),
        Stop::AnyMajor if visit.added => Some(format!("Track must start at a major city, so this opens at {place}.")),
        Stop::AnyMajor => Some(format!("The major city is {place}.")),
        Stop::MyTrack if visit.added => Some(format!("It joins your track at {place}.")),
        _ => None,
    }
}

/// The step that the search's estimate rests on, and what that does to the search.
pub fn cheapest_step(position: &Position) -> String {
    let (estimate, board) = (position.estimate(), position.board());
    let priced = |[from, to]: [_; 2]| {
        Some((position.step(board.post(from)?, board.post(to)?).ok()?, city_or_landmark(from, board)))
    };
    let Some((price, place)) = estimate.cheapest_at().and_then(priced) else {
        return "No step is open, so the estimate is zero.".into();
    };
    let cheapest = estimate.cheapest_step();
    if cheapest > 0.0 {
        let what = position.prices().name(price.extra.filter(|_| cheapest.fract() != 0.0).unwrap_or(price.post));
        let rounded = (cheapest * 100.0).round() / 100.0;
        return format!(
            "The cheapest step costs {rounded} a milepost ({what}), which draws the search towards the goal."
        );
    }
    let why_free = match price.kind {
        StepKind::City => format!("everyone's track at {place} is free"),
        StepKind::Own => "your own track is free".into(),
        StepKind::Ferry => "a ferry crossing is free once its port is paid for".into(),
        StepKind::Build => format!("a section from {place} costs nothing"),
    };
    format!("The cheapest step is 0, because {why_free}. So the estimate is zero, and the search spreads evenly.")
}
