//! From the draft and the game to what is drawn and planned on.

use std::sync::Arc;

use egui::Context;

use crate::app::by_address::ByAddress;
use crate::app::job::{Job, Status};
use crate::app::model::{Mode, State};
use crate::board::{Board, Draft, Faults};
use crate::drawing::{Atlas, Overlay, Trade};
use crate::game::{self, Game, Misfit};
use crate::plan::{Position, Setting};
use crate::words;

/// A position, with the track and closed places that it shows.
struct Prepared {
    position: ByAddress<Position>,
    overlay: Overlay,
    /// The demands of the advised player.
    trade: Option<Arc<Trade>>,
}

/// How a game lies on its board.
pub struct Fit {
    pub misfits: Vec<Misfit>,
    pub fitting_fingerprints: Vec<String>,
}

#[derive(Default)]
pub struct Setup {
    atlas: Job<ByAddress<Draft>, Atlas>,
    board: Job<ByAddress<Draft>, Result<Arc<Board>, Faults>>,
    position: Job<(ByAddress<Board>, Setting), Result<Prepared, String>>,
    fit: Job<(ByAddress<Board>, ByAddress<Game>), Fit>,
}

impl Setup {
    pub(super) fn update(&mut self, ctx: &Context, state: &State, mode: Mode) {
        let draft = Some(ByAddress(state.draft.clone()));
        self.atlas.ask(ctx, draft.clone(), |draft, _| Atlas::new(&draft));
        self.board.ask(ctx, draft, |draft, _| Board::new(Draft::clone(&draft)).map(Arc::new));
        let board = self.board.latest().and_then(|board| board.as_ref().ok()).cloned().map(ByAddress);
        let game = (mode == Mode::Game).then(|| ByAddress(state.game.clone()));
        self.fit.ask(ctx, board.clone().zip(game), |(board, game), _| Fit {
            misfits: game.lay_on(&board).1,
            fitting_fingerprints: game::fitting_fingerprints(&board),
        });
        self.position.ask(ctx, board.map(|board| (board, state.setting(mode))), |(board, setting), _| {
            let position = Position::new(board.0, setting).map_err(words::sentence)?;
            let trade = position.player().map(|player| Trade::of_hand(&player.hand, position.board()).into());
            Ok(Prepared { trade, overlay: Overlay::of_position(&position), position: ByAddress(position.into()) })
        });
    }

    pub fn atlas(&self) -> Option<&Atlas> {
        self.atlas.latest()
    }

    /// The valid board that the draft now is.
    pub fn board(&self) -> Option<&Arc<Board>> {
        self.board.current()?.as_ref().ok()
    }

    /// The position, which on a large board may lag behind a change for a moment.
    pub fn position(&self) -> Option<&ByAddress<Position>> {
        Some(&self.position.latest()?.as_ref().ok()?.position)
    }

    pub fn overlay(&self) -> Option<&Overlay> {
        Some(&self.position.latest()?.as_ref().ok()?.overlay)
    }

    pub fn trade(&self) -> Option<Arc<Trade>> {
        self.position.latest()?.as_ref().ok()?.trade.clone()
    }

    pub fn fit(&self) -> Option<&Fit> {
        self.fit.latest()
    }

    /// Whether the position is that of the state as it now stands.
    pub fn is_current(&self) -> bool {
        self.board().is_some() && self.position.current().is_some()
    }

    /// Why there is no position to plan on.
    pub fn obstacle(&self) -> Option<String> {
        match self.board.latest()? {
            Err(faults) => Some(format!("The board has faults. Check, in Design mode, lists them all.\n{faults}")),
            Ok(_) => self.position.latest()?.as_ref().err().cloned(),
        }
    }

    pub(super) fn status(&self) -> Status<'_> {
        Status::of_all([self.atlas.status(), self.board.status(), self.position.status(), self.fit.status()])
    }
}
