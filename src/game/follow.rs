//! Keeping a game's track where it was when its board is grown or cropped at the left or the top.

use std::cmp::Reverse;

use itertools::iproduct;

use super::Game;
use super::fit::fingerprint_of;
use crate::board::{Board, Draft};
use crate::edit::{Margins, shift_prices};

/// The search for margins that were added without a record goes through this many map characters at most.
const MAX_CHARACTERS_TRIED: usize = 10_000_000;

/// What became of the track of a game that was just read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Followed {
    Stayed,
    Moved,
    /// The board has been resized, and the game does not say whether it was written before that or after. It was
    /// taken as whichever suits its track better.
    Guessed {
        as_before: bool,
    },
}

impl Game {
    /// Moves the track as the map has moved since the game's `shift`.
    pub fn follow(&mut self, board: &Draft) {
        self.move_by(board.moved_since(self.shift));
        self.shift = board.shift;
    }

    /// As [`Self::follow`], for a game that was just read, whose file or board may lack the record of a shift.
    pub fn follow_after_reading(&mut self, board: &Board) -> Followed {
        let draft = board.draft();
        let has_track = self.players.iter().any(|player| !player.track.is_empty());
        let is_handwritten = self.fingerprint.is_none() && self.shift.is_none();
        let recorded = draft.moved_since(self.shift);
        self.shift = draft.shift;
        if is_handwritten && has_track && recorded != (0, 0) {
            let mut moved = self.clone();
            moved.move_by(recorded);
            let as_before = moved.suitability(board) > self.suitability(board);
            if as_before {
                *self = moved;
            }
            return Followed::Guessed { as_before };
        }
        let unrecorded = || {
            self.fingerprint
                .as_ref()
                .filter(|_| self.board_changed(board))
                .and_then(|saved| added_margins(draft, saved))
        };
        let by = if recorded == (0, 0) { unrecorded().unwrap_or_default() } else { recorded };
        self.move_by(by);
        if has_track && by != (0, 0) { Followed::Moved } else { Followed::Stayed }
    }

    fn move_by(&mut self, by: (i32, i32)) {
        if by == (0, 0) {
            return;
        }
        for bridge in self.events.iter_mut().flat_map(|event| &mut event.washed_out) {
            bridge.section = bridge.section.shifted(by);
        }
        for player in &mut self.players {
            player.track.iter_mut().for_each(|section| *section = section.shifted(by));
            let to_crayon = player.to_crayon.iter_mut().flat_map(|section| [&mut section.from, &mut section.to]);
            for at in to_crayon.chain(&mut player.train.at).chain(&mut player.train.from) {
                *at = at.shifted(by);
            }
            player.prices = shift_prices(&player.prices, by);
        }
    }

    /// Track in its right place fits the board, and runs to cities.
    fn suitability(&self, board: &Board) -> impl Ord + use<> {
        let (owners, misfits) = self.lay_on(board);
        let at_cities = owners.keys().flat_map(|section| section.ends()).filter(|&at| board.city_at(at).is_some());
        (Reverse(misfits.len()), at_cities.count())
    }
}

/// The empty columns at the left and lines at the top without which a board has the `saved` fingerprint.
fn added_margins(draft: &Draft, saved: &str) -> Option<(i32, i32)> {
    let is_empty = |row: &&String| row.trim().is_empty();
    let empty_left = draft.symbols().map(|(at, _)| at.x).min()?;
    let empty_top = draft.map.iter().take_while(is_empty).count() as i32;
    let empty_bottom = draft.map.iter().rev().take_while(is_empty).count() as i32;
    let (columns, lines) = draft.size();
    let tries = MAX_CHARACTERS_TRIED / (columns as usize * lines as usize);
    let crops = iproduct!((0..=empty_left).rev(), (0..=empty_top).rev(), (0..=empty_bottom).rev());
    crops.filter(|&(left, top, _)| left + top > 0).take(tries).find_map(|(left, top, bottom)| {
        let mut earlier = draft.clone();
        earlier.resize(Margins { left: -left, top: -top, right: 0, bottom: -bottom }).ok()?;
        (fingerprint_of(&earlier) == saved).then_some((left, top))
    })
}
