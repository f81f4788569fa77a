//! The track that some lines add, and what each step of the next line then takes.

use super::rails::{Rail, RailKind, Rails};
use crate::board::PostId;
use crate::plan::{Direction, Position, Reach, Way};
use crate::play::Stride;

/// One step of a line.
#[derive(Clone, Copy)]
pub struct Hop {
    pub from: PostId,
    pub to: PostId,
    pub stride: Stride,
    pub toll: Toll,
    /// The player's own track will reach `to`.
    pub is_reached: bool,
}

impl Hop {
    /// The seat that is paid a fee for it.
    pub fn rival(&self) -> Option<u8> {
        if let Toll::Rent(rival) = self.toll { Some(rival) } else { None }
    }

    /// What it costs to build.
    pub fn cost(&self) -> u32 {
        if let Toll::Build { cost, .. } = self.toll { cost } else { 0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Toll {
    Free,
    /// The seat that is paid a fee.
    Rent(u8),
    Build {
        cost: u32,
        /// It is drawn from the hop's far end.
        is_drawn_back: bool,
    },
}

/// The track that earlier lines have added, which later ones use for nothing.
#[derive(Clone)]
pub struct Planned {
    /// For each rail.
    is_planned: Vec<bool>,
    /// For each milepost.
    is_reached: Vec<bool>,
    /// For each milepost, how many more sections may touch its city or port.
    room: Vec<u8>,
}

impl Planned {
    pub fn nothing(position: &Position, rails: &Rails) -> Self {
        let mut room = vec![u8::MAX; position.board().post_count()];
        for limit in position.limits().all() {
            limit.posts.iter().for_each(|&post| room[post] = limit.room.min(u8::MAX.into()) as u8);
        }
        Self { is_planned: vec![false; rails.all.len()], is_reached: position.starts().to_vec(), room }
    }

    /// Takes a line's new track as built. Fails if some city has no room for it.
    pub fn add(&mut self, position: &Position, rails: &Rails, line: &mut [Hop]) -> Option<()> {
        let limits = position.limits();
        for hop in line {
            self.is_reached[hop.to] |= hop.is_reached;
            if !matches!(hop.toll, Toll::Build { .. }) {
                continue;
            }
            // A train that goes to turn round may come back over the same new track.
            if rails.between(hop.from, hop.to).any(|rail| std::mem::replace(&mut self.is_planned[rail], true)) {
                hop.toll = Toll::Free;
                continue;
            }
            self.is_reached[hop.from] = true;
            for limit in [hop.from, hop.to].into_iter().filter_map(|end| limits.index_at(end)) {
                for &post in &limits.all()[limit].posts {
                    self.room[post] = self.room[post].checked_sub(1)?;
                }
            }
        }
        Some(())
    }

    /// Whether a milepost's city or port has room for so many more sections.
    #[inline]
    pub fn has_room(&self, post: PostId, sections: u8) -> bool {
        self.room[post] >= sections
    }

    pub fn reaches(&self, post: PostId) -> bool {
        self.is_reached[post]
    }

    /// The step along the rail with this index, if it can be taken. A train is *stranded* where none of the player's
    /// track reaches, as in the middle of a rival's.
    #[inline]
    pub fn hop(&self, from: PostId, is_stranded: bool, index: usize, rail: &Rail) -> Option<Hop> {
        let to = rail.way.to;
        let (toll, is_reached) = match rail.kind {
            RailKind::Unbuilt if !self.is_planned[index] => {
                // A line is built in the order that the train needs it, so no part of it waits to be met.
                let reach = if is_stranded { Reach::Waiting } else { Reach::Reached };
                let is_legal = |direction| reach.after(direction, self.is_reached[to]) == Some(Reach::Reached);
                let out = if is_legal(Direction::Outward) { rail.way.out } else { Way::CLOSED };
                let back = if is_legal(Direction::Back) { rail.way.back } else { Way::CLOSED };
                let cost = Some(out.min(back)).filter(|&cost| cost != Way::CLOSED)?;
                (Toll::Build { cost, is_drawn_back: back < out }, true)
            }
            RailKind::Ferry { rival, .. } if is_stranded && !self.is_reached[to] => (Toll::Rent(rival?), false),
            RailKind::Rival(rival) => (Toll::Rent(rival), self.is_reached[to]),
            _ => (Toll::Free, !is_stranded || self.is_reached[to]),
        };
        Some(Hop { from, to, stride: rail.stride, toll, is_reached })
    }
}
