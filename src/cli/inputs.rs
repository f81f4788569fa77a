//! From the arguments that name a board or a game to a position.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::outcome::Failure;
use super::{args, terminal};
use crate::board::{Board, Draft, PriceChanges, Source};
use crate::files::FileError;
use crate::game::Game;
use crate::plan::{Avoid, Position, Setting};
use crate::{report, words};

pub(super) struct Inputs {
    pub board: Arc<Board>,
    pub setting: Setting,
    /// Every file that they come from.
    pub files: Vec<PathBuf>,
}

impl args::Prices {
    pub(super) fn changes(&self) -> PriceChanges {
        self.price.iter().cloned().collect()
    }
}

pub(super) fn source(name: &Path) -> Source {
    Source::named(name, Path::new(""))
}

/// A board's file and its photo.
pub(super) fn files_of(source: &Source, draft: &Draft) -> Vec<PathBuf> {
    source.path().into_iter().chain(draft.photo_path()).map(PathBuf::from).collect()
}

impl Inputs {
    pub fn read(question: &args::Question) -> Result<Self, Failure> {
        let mut inputs = match &question.game {
            Some(path) => Self::of_game(path, question.player.as_deref())?,
            None => Self::of_board(&question.board.as_deref().map(source).unwrap_or_default())?,
        };
        inputs.setting.prices = question.prices.changes();
        for place in &question.avoid {
            inputs.setting.avoid.extend(Avoid::parse(place, &inputs.board)?);
        }
        Ok(inputs)
    }

    pub fn of_board(source: &Source) -> Result<Self, Failure> {
        let board = Arc::new(source.board()?);
        Ok(Self { files: files_of(source, board.draft()), board, setting: Setting::default() })
    }

    fn of_game(path: &Path, player: Option<&str>) -> Result<Self, Failure> {
        let mut game = Game::clone(&Game::open(path)?.1);
        let source = game.board_source(path);
        if source.is_missing() {
            let cause = format!(
                "its board is not at {source}; open the game in the window to find it, or mend \"board\" in the file"
            );
            return Err(FileError::content(path, cause).into());
        }
        let mut inputs = Self::of_board(&source)?;
        report::games::followed(game.follow_after_reading(&inputs.board)).into_iter().for_each(terminal::say);
        let (misfits, has_changed) = (game.lay_on(&inputs.board).1, game.board_changed(&inputs.board));
        if !misfits.is_empty() {
            let changed = if has_changed { "the board has changed, and " } else { "" };
            let cause = format!("{changed}these do not fit the board: {}", words::list(misfits, "and"));
            return Err(FileError::content(path, cause).into());
        }
        if has_changed {
            terminal::say(format!("{source} has changed since the game was saved; all the track still fits"));
        }
        let seat = player.map_or(Ok(0), |name| game.find_player(name))?;
        inputs.setting.game = Some((Arc::new(game), seat));
        inputs.files.push(path.into());
        Ok(inputs)
    }

    pub fn position(&self) -> Result<Position, Failure> {
        Ok(Position::new(self.board.clone(), self.setting.clone())?)
    }
}
