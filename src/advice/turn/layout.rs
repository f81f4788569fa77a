//! An order of calls laid out on the map, milepost by milepost, with shared track built once.

use super::legs;
use super::lines::{Hop, LineFinder, Outset, Planned, Toll, Weights};
use super::orders::Call;
use super::rails::Rails;
use super::situation::Situation;
use crate::board::PostId;

pub(super) struct Layout {
    pub stages: Vec<Stage>,
    /// The new track, in the order that the train needs it.
    pub sections: Vec<Section>,
}

#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub what: StageKind,
    /// How many of the layout's sections must be built first.
    pub needs: usize,
}

#[derive(Clone, Copy)]
pub(super) enum StageKind {
    Start(PostId),
    Move(Hop),
    Call(Call),
}

/// In the direction of drawing.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub from: PostId,
    pub to: PostId,
    pub cost: i64,
}

impl Section {
    pub fn of(hop: &Hop) -> Option<Self> {
        let Toll::Build { cost, is_drawn_back } = hop.toll else { return None };
        let (from, to) = if is_drawn_back { (hop.to, hop.from) } else { (hop.from, hop.to) };
        Some(Self { from, to, cost: cost.into() })
    }
}

impl Layout {
    /// Adds the layout's track to `planned`.
    pub fn new(
        situation: &Situation,
        rails: &Rails,
        finder: &mut LineFinder,
        planned: &mut Planned,
        calls: &[Call],
        weights: Weights,
    ) -> Option<Self> {
        let mut layout = Self { stages: Vec::new(), sections: Vec::new() };
        let (mut at, mut behind) = (situation.at, situation.behind);
        for &call in calls {
            let is_goal = |post| situation.board.city_index(post) == Some(call.city);
            let posts = at.map_or_else(|| legs::starts(situation), |at| vec![at]);
            let outset = Outset { posts: &posts, behind: behind.take(), is_assumed: false };
            // The line to the city where the train starts is only built.
            let weights = Weights { milepost: weights.milepost.filter(|_| at.is_some()), ..weights };
            let (mut line, end) = finder.line(planned, outset, weights, is_goal)?;
            planned.add(situation, rails, &mut line)?;
            for hop in line {
                layout.sections.extend(Section::of(&hop));
                if at.is_some() {
                    layout.push(StageKind::Move(hop));
                }
            }
            if at.replace(end).is_none() {
                layout.push(StageKind::Start(end));
            }
            layout.push(StageKind::Call(call));
        }
        Some(layout)
    }

    fn push(&mut self, what: StageKind) {
        self.stages.push(Stage { what, needs: self.sections.len() });
    }

    /// What the sections with these indices cost.
    pub fn cost(&self, sections: std::ops::Range<usize>) -> i64 {
        self.sections[sections].iter().map(|section| section.cost).sum()
    }
}
