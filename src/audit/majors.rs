//! What it costs to join the major cities: as the second player to try, and to win.

use std::cmp::Reverse;

use itertools::Itertools;

use super::routes::each;
use crate::control::{Control, DEFAULT_TIME_LIMIT, Stopped};
use crate::plan::{Plan, Position, Question, Stop, cheapest_plan};
use crate::table::{Highlight, Table, row};
use crate::words::list;

const MAX_CHOICES: usize = 500;

fn major_names(position: &Position) -> Vec<String> {
    position.board().majors().map(|city| position.board().cities()[city].name.clone()).collect()
}

fn join(position: &Position, cities: &[String], control: &Control) -> Option<Plan> {
    let question = Question::joining(cities.iter().cloned().map(Stop::City));
    cheapest_plan(position, &question, &control.within(DEFAULT_TIME_LIMIT)).ok()
}

pub(super) fn chokepoints(position: &Position, control: &Control) -> Result<Table, Stopped> {
    let pairs = major_names(position).into_iter().combinations(2).collect_vec();
    let costs = each(pairs.len(), "Pair of major cities", control, |pair, (): &mut ()| {
        let first = join(position, &pairs[pair], control)?;
        Some((
            first.total,
            join(&position.after_rival_builds(first.new_track()), &pairs[pair], control).map(|plan| plan.total),
        ))
    })?;
    let costs = pairs.into_iter().zip(costs).filter_map(|(pair, costs)| {
        let (first, second) = costs?;
        Some((second.map(|second| second.minus(first)), pair, first, second))
    });
    let rows = costs.sorted_by_key(|row| Reverse(row.0.unwrap_or(i64::MAX))).map(|(extra, pair, first, second)| {
        let note = second.is_none().then_some("shut out");
        (row![&pair[0], &pair[1], first, second, extra, note], Highlight::Network(pair))
    });
    Ok(Table::spotted("Chokepoints", &["From", "To", "First", "Second", "Extra", "Note"], rows)
        .noted("What a second player pays between major cities once the first has built the cheapest line."))
}

pub(super) fn winning_networks(position: &Position, control: &Control) -> Result<Table, Stopped> {
    let majors = major_names(position);
    let wanted = position.board().rules().majors_to_win.filter(|&wanted| wanted > 0);
    let choices =
        wanted.iter().flat_map(|&wanted| majors.iter().cloned().combinations((wanted as usize).min(majors.len() + 1)));
    let choices = choices.take(MAX_CHOICES + 1).collect_vec();
    let note = match wanted {
        None => "The board has no majors_to_win.".into(),
        Some(wanted) if choices.len() > MAX_CHOICES => {
            format!("Over the limit of {MAX_CHOICES} choices; `plan majors:{wanted}` finds the cheapest.")
        }
        Some(wanted) => format!("The cheapest network for each choice of {wanted} major cities."),
    };
    let count = if choices.len() > MAX_CHOICES { 0 } else { choices.len() };
    let plans = each(count, "Choice of major cities", control, |choice, (): &mut ()| {
        join(position, &choices[choice], control)
    })?;
    control.wanted()?;
    let ranked =
        choices.into_iter().zip(plans).sorted_by_key(|(_, plan)| plan.as_ref().map_or(u64::MAX, |plan| plan.total.0));
    let rows = ranked.map(|(cities, plan)| {
        let left_out = list(majors.iter().filter(|city| !cities.contains(city)), "and");
        let left_out = if left_out.is_empty() { "none".into() } else { left_out };
        let note = plan.as_ref().map_or(Some("cannot be joined".into()), Plan::gap);
        let (cost, turns) = plan.map(|plan| (plan.total, plan.turns)).unzip();
        (row![left_out, cost, turns.flatten(), note], Highlight::Network(cities))
    });
    Ok(Table::spotted("Winning networks", &["Leaves out", "Cost", "Turns", "Note"], rows).noted(note))
}
