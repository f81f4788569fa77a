//! Drawing orders that can be followed at the table with a crayon.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::steps;
use crate::board::{Board, CitySize, Link};
use crate::grid::Point;
use crate::money::Money;
use crate::plan::{Plan, Step};

/// What to draw in one turn, or in all if the board has no turns.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Orders {
    pub turn: Option<u32>,
    pub cost: Money,
    pub text: String,
}

impl fmt::Display for Orders {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.turn {
            Some(turn) => write!(f, "Turn {turn}, {}: {}", self.cost, self.text),
            None => write!(f, "For {}: {}", self.cost, self.text),
        }
    }
}

pub fn orders(plan: &Plan, board: &Board) -> Vec<Orders> {
    let sections: Vec<_> = plan.sections().collect();
    let orders = |turn: &[&Step]| Orders {
        turn: turn[0].turn,
        cost: turn.iter().map(|step| step.cost).sum(),
        text: turn.chunk_by(|a, b| a.to == b.from).map(|stroke| describe(stroke, board)).join("; then ") + ".",
    };
    sections.chunk_by(|a, b| a.turn == b.turn).map(orders).collect()
}

/// One line, drawn without lifting the crayon. A crossing is named before the sections that start with it.
fn describe(stroke: &[&Step], board: &Board) -> String {
    let link = |step: &Step| steps::link(step, board).map(Link::label);
    let goes_straight_on = |a: &&Step, b: &&Step| {
        a.heading == b.heading
            && b.price.water.is_none()
            && link(a).or(link(b)).is_none()
            && board.city_at(a.to).is_none()
    };
    let runs: Vec<_> = stroke.chunk_by(goes_straight_on).collect();
    let mut parts = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let (first, last) = (run[0], run[run.len() - 1]);
        parts.extend(steps::water(first, board).map(|water| format!("cross {}", with_article(&water))));
        let way = match link(first) {
            Some(link) => format!("take {}", with_article(&link)),
            None => format!("{}{} {}", if index == 0 { "go " } else { "" }, run.len(), first.heading),
        };
        parts.push(match (last.meets, index + 1 == runs.len() || board.city_at(last.to).is_some()) {
            (true, _) if board.city_at(last.to).is_none() => {
                format!("{way} to meet your line at {}", place(last.to, board))
            }
            (_, true) => format!("{way} to {}", place(last.to, board)),
            _ => way,
        });
    }
    format!("from {} {}", place(stroke[0].from, board), parts.join(", "))
}

pub(super) fn place(at: Point, board: &Board) -> String {
    match (board.city_at(at), board.post(at).and_then(|post| board.ferry_at(post))) {
        (Some(city), _) if city.size == CitySize::Major && city.at != at => {
            format!("{}'s {} corner", city.name, board.grid().heading(city.at, at).in_words())
        }
        (Some(city), _) => city.name.clone(),
        (None, Some(ferry)) => format!("the port of {} at {at}", with_article(&board.links()[ferry].label())),
        (None, None) => at.to_string(),
    }
}

fn with_article(name: &str) -> String {
    let stands_alone = ["lake ", "loch ", "the "].iter().any(|word| name.to_lowercase().starts_with(word));
    if stands_alone { name.into() } else { format!("the {name}") }
}
