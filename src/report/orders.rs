//! Drawing orders that can be followed at the table with a crayon.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::places::{self, landmark, with_article};
use crate::board::Board;
use crate::grid::{Drawn, Edge, Point};
use crate::money::Money;
use crate::plan::{Plan, Position, Step};
use crate::words;

/// What to draw in one turn, or in all if the board has no turns.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Orders {
    pub turn: Option<u32>,
    pub cost: Money,
    /// All the strokes as one sentence.
    pub text: String,
    pub strokes: Vec<Stroke>,
}

/// One line, drawn without lifting the crayon.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stroke {
    pub from: Point,
    pub to: Point,
    pub text: String,
}

impl Orders {
    /// "Turn 2, $18M".
    pub fn heading(&self) -> String {
        match self.turn {
            Some(turn) => format!("Turn {turn}, {}", self.cost),
            None => format!("For {}", self.cost),
        }
    }

    pub fn on_one_line(&self) -> String {
        format!("{}: {}", self.heading(), self.text)
    }

    /// A sentence for each stroke.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.strokes.iter().map(|stroke| words::sentence(&stroke.text))
    }
}

pub fn orders(plan: &Plan, position: &Position) -> Vec<Orders> {
    let track = position.player().map_or(&[][..], |player| &player.track);
    let mut narrator = Narrator::new(position.board(), track);
    let sections: Vec<_> = plan.sections().collect();
    let orders = |turn: &[&Step]| {
        let strokes = narrator.strokes(&turn.iter().map(|step| step.drawn()).collect_vec());
        Orders {
            turn: turn[0].turn,
            cost: turn.iter().map(|step| step.cost).sum(),
            text: strokes.iter().map(|stroke| &stroke.text).join("; then ") + ".",
            strokes,
        }
    };
    sections.chunk_by(|a, b| a.turn == b.turn).map(orders).collect()
}

/// Tells a player what to draw, and keeps count of what they have drawn.
pub(super) struct Narrator<'a> {
    board: &'a Board,
    /// How many of the player's sections end at each milepost.
    sections_at: FxHashMap<Point, usize>,
}

impl<'a> Narrator<'a> {
    pub fn new<'t>(board: &'a Board, track: impl IntoIterator<Item = &'t Edge>) -> Self {
        let mut narrator = Self { board, sections_at: FxHashMap::default() };
        track.into_iter().for_each(|&section| narrator.add(section));
        narrator
    }

    fn add(&mut self, section: Edge) {
        for end in section.ends() {
            *self.sections_at.entry(end).or_default() += 1;
        }
    }

    pub fn strokes(&mut self, sections: &[Drawn]) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for line in Drawn::strokes(sections) {
            let (from, to) = (line[0].from, line[line.len() - 1].to);
            let start = self.name(from).unwrap_or_else(|| landmark(from, self.board));
            let end = match self.name(to) {
                Some(name) => format!(" to {name}"),
                None => format!(", ending {}", landmark(to, self.board)),
            };
            let text = format!("from {start} {}{end}", way(line, self.board));
            strokes.push(Stroke { from, to, text });
            line.iter().for_each(|section| self.add(section.edge()));
        }
        strokes
    }

    /// What is at a milepost, unless it is open country.
    fn name(&self, at: Point) -> Option<String> {
        if self.board.city_at(at).is_some() {
            return Some(landmark(at, self.board));
        }
        places::port(at, self.board).or_else(|| {
            let what = if *self.sections_at.get(&at)? == 1 { "the end of your line" } else { "your line" };
            Some(format!("{what} ({})", landmark(at, self.board)))
        })
    }
}

/// "go 3 NE, cross the Rhein, 2 E to Bonn, 1 SE". A crossing is named before the sections that start with it.
pub(super) fn way(stroke: &[Drawn], board: &Board) -> String {
    let ends = |section: &Drawn| board.post(section.from).zip(board.post(section.to));
    let heading = |section: &Drawn| ends(section).map(|(from, to)| board.heading(from, to));
    let features = |section: &Drawn| ends(section).and_then(|(from, to)| board.features(from, to));
    let is_link = |section: &Drawn| features(section).is_some_and(|features| features.link.is_some());
    let water = |section: &Drawn| features(section).and_then(|features| features.waters.first());
    let goes_straight_on = |a: &Drawn, b: &Drawn| {
        heading(a) == heading(b) && water(b).is_none() && !is_link(a) && !is_link(b) && board.city_at(a.to).is_none()
    };
    let stretches = stroke.chunk_by(goes_straight_on).collect_vec();
    let mut parts = Vec::new();
    for (index, stretch) in stretches.iter().enumerate() {
        let (first, last) = (&stretch[0], &stretch[stretch.len() - 1]);
        let Some((from, to)) = ends(first) else { continue };
        let mut part = match board.link_between(from, to) {
            Some(link) => format!("take {}", with_article(&places::link_from(from, link, board))),
            None => {
                parts.extend(
                    water(first).map(|&water| format!("cross {}", with_article(&board.waters()[water].label()))),
                );
                format!("{}{} {}", if index == 0 { "go " } else { "" }, stretch.len(), board.heading(from, to))
            }
        };
        if let Some(city) = board.city_at(last.to).filter(|_| index + 1 < stretches.len()) {
            part += &format!(" to {}", city.name);
        }
        parts.push(part);
    }
    parts.join(", ")
}
