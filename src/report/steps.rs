//! What one step of a plan pays for, by name.

use itertools::Itertools;

use super::places;
use crate::board::{Board, CitySize, Link, LinkKind};
use crate::money::Money;
use crate::plan::{Step, StepKind};

/// The link that a step goes by.
pub(super) fn link<'a>(step: &Step, board: &'a Board) -> Option<&'a Link> {
    board.link_between(board.post(step.from)?, board.post(step.to)?)
}

fn ends_at_port(step: &Step, board: &Board) -> bool {
    board.post(step.to).and_then(|post| board.ferry_at(post)).is_some()
}

/// The price paid at the far end: a terrain, a city size or `ferry`.
pub(super) fn terrain<'a>(step: &Step, board: &'a Board) -> &'a str {
    if ends_at_port(step, board) { "ferry" } else { board.prices().name(step.price.post) }
}

pub(super) fn water(step: &Step, board: &Board) -> Option<String> {
    Some(board.waters()[step.price.water?].label())
}

pub(super) fn water_kind<'a>(step: &Step, board: &'a Board) -> Option<&'a str> {
    Some(board.prices().name(board.water_price(step.price.water?)))
}

/// The link taken or paid for, or `diagonal`.
pub(super) fn extra<'a>(step: &Step, board: &'a Board) -> Option<&'a str> {
    let ferry_paid = || (step.kind == StepKind::Build && ends_at_port(step, board)).then_some(step.price.post);
    Some(board.prices().name(step.price.extra.or_else(ferry_paid)?))
}

/// The extra, where it adds to the price.
pub(super) fn surcharge<'a>(step: &Step, board: &'a Board) -> Option<&'a str> {
    extra(step, board).filter(|_| step.price.extra_cost > Money::ZERO)
}

/// What the step pays for at its far end, or why it is free.
pub(super) fn paid_for(step: &Step, board: &Board) -> String {
    match step.kind {
        StepKind::Build => match terrain(step, board) {
            "ferry" => "ferry port".into(),
            size if CitySize::ALL.iter().any(|other| other.word() == size) => format!("{size} city"),
            terrain => terrain.into(),
        },
        StepKind::City if link(step, board).is_some_and(|link| link.kind == LinkKind::Gate) => "gate".into(),
        StepKind::City => "city hop".into(),
        StepKind::Own => "own track".into(),
        StepKind::Ferry => "ferry crossing".into(),
    }
}

/// "mountain 2 + Ohio 2".
pub(super) fn parts(step: &Step, board: &Board) -> String {
    if step.kind != StepKind::Build {
        return paid_for(step, board);
    }
    let post = format!("{} {}", paid_for(step, board), step.price.post_cost.0);
    let water = water(step, board).map(|water| format!("{water} {}", step.price.water_cost.0));
    let link = link(step, board).zip(board.post(step.from)).map(|(link, from)| places::link_from(from, link, board));
    let extra =
        surcharge(step, board).map(|extra| format!("{} {}", link.as_deref().unwrap_or(extra), step.price.extra_cost.0));
    [post].into_iter().chain(water).chain(extra).join(" + ")
}

/// "5 × own track + 2 × city hop".
pub(super) fn free_stretch(stretch: &[Step], board: &Board) -> String {
    let kinds = stretch.iter().map(|step| paid_for(step, board)).collect_vec();
    let times = |kind: &String| kinds.iter().filter(|&other| other == kind).count();
    kinds.iter().unique().map(|kind| format!("{} × {kind}", times(kind))).join(" + ")
}
