//! From the arguments that name a board or a game to a position.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, args, terminal};
use crate::board::{Board, PriceChanges, Source};
use crate::export::Format;
use crate::files::FileError;
use crate::game::Game;
use crate::plan::{Avoid, Position, Setting};
use crate::words;

pub(super) struct Inputs {
    pub board: Arc<Board>,
    pub setting: Setting,
    pub format: Format,
}

impl args::Prices {
    pub(super) fn changes(&self) -> PriceChanges {
        self.price.iter().cloned().collect()
    }
}

pub(super) fn source(name: &Path) -> Source {
    Source::named(name, Path::new(""))
}

impl Inputs {
    /// `others` are further files that the output must spare.
    pub fn read(question: &args::Question, others: &[PathBuf]) -> Result<Self, Failure> {
        let (game, source) = match &question.game {
            Some(path) => {
                let game = Game::clone(&Game::open(path)?.1);
                let source = game.board_source(path);
                (Some((game, path)), source)
            }
            None => (None, question.board.as_deref().map(source).unwrap_or_default()),
        };
        let sources = question.game.iter().chain(others).cloned().chain(source.path().map(Into::into));
        let format = question.output.resolve(&sources.collect::<Vec<_>>())?;
        let board = Arc::new(source.board()?);
        let seated = |(game, path): (Game, &PathBuf)| -> Result<_, Failure> {
            let (misfits, has_changed) = (game.lay_on(&board).1, game.board_changed(&board));
            if !misfits.is_empty() {
                let changed = if has_changed { "the board has changed, and " } else { "" };
                let cause = format!("{changed}these do not fit the board: {}", words::list(misfits, "and"));
                return Err(FileError::content(path, cause).into());
            }
            if has_changed {
                terminal::say(format!("{source} has changed since the game was saved; all the track still fits"));
            }
            let seat = question.player.as_ref().map_or(Ok(0), |name| game.find_player(name))?;
            Ok((Arc::new(game), seat))
        };
        let game = game.map(seated).transpose()?;
        let avoid = question.avoid.iter().map(|place| Avoid::parse(place, &board)).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { setting: Setting { game, prices: question.prices.changes(), avoid: avoid.concat() }, board, format })
    }

    pub fn position(&self) -> Result<Position, Failure> {
        Ok(Position::new(self.board.clone(), self.setting.clone())?)
    }
}
