//! Many games, on every core, on one board or on two with the same shuffles.

use std::sync::{Arc, Mutex, PoisonError};

use super::dealer::playable_cards;
use super::game::{Match, PlayError, PlayedTurn, play_game, play_watched};
use super::record::Record;
use super::results::Results;
use crate::advice::Effort;
use crate::board::Board;
use crate::control::Control;
use crate::game::{Game, HAND_SIZE, MAX_PLAYERS};
use crate::workers::Workers;

pub const MAX_GAMES: usize = 5000;
/// A game that nobody has won by then is given up.
pub const MOST_ROUNDS: u32 = 200;
const MAX_POSTS: usize = 50_000;

/// What to play. The same trial of the same board gives the same games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub players: usize,
    pub games: usize,
    pub seed: u64,
}

impl Default for Trial {
    fn default() -> Self {
        Self { players: 4, games: 200, seed: 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Playtest {
    pub trial: Trial,
    /// With fewer games than the trial has, while it goes on or if it was stopped.
    pub results: Results,
    /// The same games on an earlier version of the board.
    pub before: Option<Results>,
}

#[derive(Debug, thiserror::Error)]
pub enum PlaytestError {
    #[error("a playtest has from 1 to {MAX_PLAYERS} players")]
    Players,
    #[error("a playtest has from 1 to 5,000 games")]
    Games,
    #[error("{0} is over the limit of 50,000 mileposts for a playtest")]
    TooLarge(String),
    #[error(
        "the deck of {board} has {cards} of the {needed} cards that this many players need; generate one with `milepost deck --board FILE --generate 120`"
    )]
    TooFewCards { board: String, cards: usize, needed: usize },
    #[error("the earlier version cannot be played: {0}")]
    Before(Box<Self>),
    #[error("cannot start the games: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("game {0}: {1}")]
    Game(usize, PlayError),
}

impl Trial {
    /// Whether it can be played on a board.
    pub fn check(self, board: &Board) -> Result<(), PlaytestError> {
        // Every hand, and a new one to draw.
        let (cards, needed) = (playable_cards(board).count(), HAND_SIZE * (self.players.min(MAX_PLAYERS) + 1));
        if !(1..=MAX_PLAYERS).contains(&self.players) {
            Err(PlaytestError::Players)
        } else if !(1..=MAX_GAMES).contains(&self.games) {
            Err(PlaytestError::Games)
        } else if board.post_count() > MAX_POSTS {
            Err(PlaytestError::TooLarge(board.name().into()))
        } else if cards < needed {
            Err(PlaytestError::TooFewCards { board: board.name().into(), cards, needed })
        } else {
            Ok(())
        }
    }

    fn setup(self) -> Match {
        Match { players: self.players, effort: Effort::Quick, most_rounds: MOST_ROUNDS }
    }

    /// Trials with seeds that are close share no game.
    fn shuffle(self, number: usize) -> u64 {
        fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(number as u64)
    }

    fn record(self, board: &Arc<Board>, number: usize, control: &Control) -> Result<Arc<Record>, PlayError> {
        Ok(Record::new(board, number, play_game(board, self.setup(), self.shuffle(number), control)?).into())
    }

    /// Plays the game with this number again, round by round.
    pub fn replay(self, board: &Arc<Board>, number: usize, control: &Control) -> Result<Vec<Round>, PlayError> {
        let mut rounds = Vec::new();
        let watch = |game: &Game, turns: &[PlayedTurn]| rounds.push(Round { game: game.clone(), turns: turns.into() });
        play_watched(board, self.setup(), self.shuffle(number), control, watch)?;
        Ok(rounds)
    }
}

/// One round of a game, and how the game stood after it.
pub struct Round {
    pub turns: Vec<PlayedTurn>,
    pub game: Game,
}

/// Plays a trial on a board, and on the board as it was `before`. `watch` sees the playtest after each game. If the
/// control stops it, it has the games that were finished.
pub fn playtest(
    board: &Arc<Board>,
    before: Option<&Arc<Board>>,
    trial: Trial,
    control: &Control,
    watch: impl Fn(&Playtest) + Sync,
) -> Result<Playtest, PlaytestError> {
    trial.check(board)?;
    before.map_or(Ok(()), |before| trial.check(before)).map_err(|cause| PlaytestError::Before(cause.into()))?;
    let no_games = |board: &Arc<Board>| Results { board: board.clone(), players: trial.players, games: Vec::new() };
    let so_far = Mutex::new(Playtest { trial, results: no_games(board), before: before.map(no_games) });
    let play = |number| -> Result<(), PlayError> {
        let game = trial.record(board, number, control)?;
        let earlier = before.map(|board| trial.record(board, number, control)).transpose()?;
        // A game that was cut short may have ended on advice that was cut short.
        control.wanted()?;
        let mut so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
        let place = so_far.results.games.partition_point(|other| other.number < number);
        so_far.results.games.insert(place, game);
        so_far.before.iter_mut().zip(earlier).for_each(|(before, game)| before.games.insert(place, game));
        watch(&so_far);
        Ok(())
    };
    // With threads of its own, it keeps no other work waiting for a minute.
    let outcomes = rayon::ThreadPoolBuilder::new().build()?.install(|| {
        let play = |index, (): &mut ()| play(index + 1).map_err(|cause| PlaytestError::Game(index + 1, cause));
        Workers::for_plans(board.post_count()).each(trial.games, "Game", control, play)
    });
    outcomes.into_iter().flatten().collect::<Result<(), _>>()?;
    Ok(so_far.into_inner().unwrap_or_else(PoisonError::into_inner))
}
