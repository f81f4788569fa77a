//! What a game says of the player's train that the rules would hardly lead to.
//!
//! Each may be a slip or a house rule, and a flood can leave a train on no track. So the advice goes on, and says so.

use super::situation::Situation;
use crate::grid::{Edge, Point};
use crate::names::{self, NameError};

#[derive(Clone, Debug, PartialEq)]
pub enum Oddity {
    /// A load aboard that the board does not have.
    UnknownLoad(NameError),
    TooManyLoads {
        aboard: usize,
        room: usize,
    },
    /// Nobody's track comes to the train's milepost.
    OnNoTrack(Point),
    /// The train cannot have come from here in one step.
    FromAfar(Point),
    /// The fee is said to be paid to someone who is not playing.
    UnknownRival(String),
}

pub(super) fn find(situation: &Situation) -> Vec<Oddity> {
    let Situation { board, game, .. } = situation;
    let player = &game.players[situation.seat];
    let supplied = names::Index::new("supplied load", board.loads());
    let unknown_loads = player.aboard.iter().filter_map(|load| supplied.whole(load).err());
    let mut oddities: Vec<_> = unknown_loads.map(Oddity::UnknownLoad).collect();

    let (aboard, room) = (player.aboard.len(), situation.train.loads as usize);
    if aboard > room {
        oddities.push(Oddity::TooManyLoads { aboard, room });
    }
    oddities.extend(situation.cut_off_at().map(|at| Oddity::OnNoTrack(board.point(at))));
    if let Some((at, from)) = player.train.at.zip(player.train.from)
        && board.ends(Edge::new(at, from)).is_none()
    {
        oddities.push(Oddity::FromAfar(from));
    }
    let is_playing = |name: &String| game.players.iter().any(|rival| names::key(&rival.name) == names::key(name));
    let strangers = player.turn.iter().flat_map(|turn| &turn.paid).filter(|name| !is_playing(name));
    oddities.extend(strangers.cloned().map(Oddity::UnknownRival));
    oddities
}
