//! How near each player is to a winning network.

use crate::control::Control;
use crate::grid::Point;
use crate::money::Money;
use crate::plan::{self, Position, Question, Setting, SettingError, Stop};
use crate::play;

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// The most that one piece of their track joins.
    pub majors_joined: usize,
    /// The cheapest track that would join enough major cities, if the board asks for any and they can be had.
    pub cost_to_finish: Option<Money>,
    /// A milepost of each piece of their track but the largest.
    pub loose_pieces: Vec<Point>,
    pub has_won: bool,
}

/// For each seat of the position's game. Events pass, and so are left out.
pub fn scores(position: &Position, control: &Control) -> Result<Vec<Score>, SettingError> {
    let Some((game, _)) = &position.setting().game else { return Ok(Vec::new()) };
    let of_seat = |seat| {
        let seated = Position::new(position.board().clone(), Setting::of_player(game.clone(), seat))?;
        Ok(score(&seated.after_events().unwrap_or(seated), control))
    };
    (0..game.players.len()).map(of_seat).collect()
}

fn score(position: &Position, control: &Control) -> Score {
    let wanted = position.board().rules().majors_to_win.filter(|&wanted| wanted > 0);
    let cost_to_finish = wanted.and_then(|wanted| {
        let question = Question { detached: true, ..Question::joining([Stop::Majors(wanted as usize)]) };
        plan::cheapest_plan(position, &question, control).ok().map(|plan| plan.total)
    });
    Score {
        majors_joined: if position.has_track() { play::majors_joined(position) } else { 0 },
        cost_to_finish,
        loose_pieces: position.loose_pieces(),
        has_won: play::has_won(position),
    }
}
