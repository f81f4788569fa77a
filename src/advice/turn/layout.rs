//! An order of calls laid out on the map, milepost by milepost, with shared track built once.

use super::orders::Call;
use super::situation::Situation;
use crate::advice::line::{Hop, LineFinder, Outset, Planned, Toll, Weights};
use crate::board::{Board, PostId};
use crate::grid::Drawn;
use crate::play;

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

impl Stage {
    pub fn call(&self) -> Option<Call> {
        if let StageKind::Call(call) = self.what { Some(call) } else { None }
    }

    pub fn hop(&self) -> Option<Hop> {
        if let StageKind::Move(hop) = self.what { Some(hop) } else { None }
    }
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
    pub leaves_major: bool,
}

impl Section {
    pub fn new(board: &Board, from: PostId, to: PostId, cost: i64) -> Self {
        Self { from, to, cost, leaves_major: board.major_at(from).is_some() }
    }

    /// What a hop needs built, if anything.
    pub fn of(board: &Board, hop: &Hop) -> Option<Self> {
        let Toll::Build { cost, is_drawn_back } = hop.toll else { return None };
        let (from, to) = if is_drawn_back { (hop.to, hop.from) } else { (hop.from, hop.to) };
        Some(Self::new(board, from, to, cost.into()))
    }

    pub fn drawn(&self, board: &Board) -> Drawn {
        Drawn { from: board.point(self.from), to: board.point(self.to) }
    }
}

impl Layout {
    /// Adds the layout's track to `planned`.
    pub fn new(
        situation: &Situation,
        finder: &mut LineFinder,
        planned: &mut Planned,
        calls: &[Call],
        weights: Weights,
    ) -> Option<Self> {
        let (board, mut layout) = (situation.board, Self { stages: Vec::new(), sections: Vec::new() });
        let (mut posts, mut behind) = (Vec::from_iter(situation.at), situation.behind);
        if let Some(at) = situation.cut_off_at() {
            let (mut line, _) =
                finder.line(planned, situation.first_outset(), Weights::MONEY_ALONE, |post| post == at)?;
            planned.add(situation.position, finder.rails, &mut line)?;
            layout.sections.extend(line.iter().filter_map(|hop| Section::of(board, hop)));
        }
        for &call in calls {
            let has_started = !posts.is_empty();
            let is_assumed = layout.sections.is_empty() && situation.position.may_start_anywhere();
            let outset =
                if has_started { Outset { posts: &posts, behind, is_assumed } } else { situation.first_outset() };
            // The line to the city where the train starts is only built.
            let weights = Weights { milepost: weights.milepost.filter(|_| has_started), ..weights };
            let (mut line, end) =
                finder.line(planned, outset, weights, |post| board.city_index(post) == Some(call.city))?;
            planned.add(situation.position, finder.rails, &mut line)?;
            for &hop in &line {
                layout.sections.extend(Section::of(board, &hop));
                if has_started {
                    layout.push_move(layout.with_ferry_paid(situation, hop)?);
                }
            }
            if !has_started {
                layout.push(StageKind::Start(end));
                // It may start at any milepost of the city, and its first move settles which.
                posts = board
                    .area(call.city)
                    .iter()
                    .copied()
                    .filter(|&post| post == end || planned.reaches(post))
                    .collect();
            } else if !line.is_empty() {
                (posts, behind) = (vec![end], None);
            }
            layout.push(StageKind::Call(call));
        }
        Some(layout)
    }

    /// A port can be reached with no section drawn to it, as through a gate. Its ferry is then not the player's.
    fn with_ferry_paid(&self, situation: &Situation, hop: Hop) -> Option<Hop> {
        let ports = [hop.from, hop.to];
        if hop.toll != Toll::Free || !situation.board.is_ferry_crossing(hop.from, hop.to) {
            return Some(hop);
        }
        let owners = play::ferry_owners(situation.board, situation.game, ports);
        let is_planned =
            self.sections.iter().any(|section| ports.contains(&section.from) || ports.contains(&section.to));
        if is_planned || owners.contains(&situation.seat) {
            return Some(hop);
        }
        owners.first().map(|&rival| Hop { toll: Toll::Rent(rival as u8), ..hop })
    }

    fn push_move(&mut self, hop: Hop) {
        let is_first = self.stages.iter().all(|stage| stage.hop().is_none());
        if let Some(Stage { what: StageKind::Start(post), .. }) = self.stages.first_mut().filter(|_| is_first) {
            *post = hop.from;
        }
        self.push(StageKind::Move(hop));
    }

    fn push(&mut self, what: StageKind) {
        self.stages.push(Stage { what, needs: self.sections.len() });
    }

    /// How many stages come before the first on a rival's track.
    pub fn stages_without_fee(&self) -> usize {
        let is_free = |stage: &&Stage| stage.hop().is_none_or(|hop| hop.rival().is_none());
        self.stages.iter().take_while(is_free).count()
    }

    /// What the sections with these indices cost.
    pub fn cost(&self, sections: std::ops::Range<usize>) -> i64 {
        self.sections[sections].iter().map(|section| section.cost).sum()
    }
}
