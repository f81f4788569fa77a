//! What the adviser knows, with loads and cities as numbers.

use std::sync::Arc;

use itertools::Itertools;

use crate::board::{Board, Card, PostId, TrainKind};
use crate::game::{Game, MAX_DEMANDS};
use crate::grid::Point;
use crate::money::Money;
use crate::names::{self, NameError};
use crate::plan::Position;
use crate::play::{self, Pace};

/// What stands in for cash that is not counted, and for a turn with no budget.
const PLENTY: i64 = 1 << 40;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SituationError {
    #[error("advice needs a game")]
    NoGame,
    #[error(transparent)]
    Train(NameError),
    #[error("the train is at {0}, where there is no milepost")]
    OffTheMap(Point),
}

pub(super) struct Load {
    pub name: String,
    pub suppliers: Vec<usize>,
    /// How many are on no train.
    pub chips: usize,
}

/// A demand. `load` is an index into [`Situation::loads`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Want {
    pub load: usize,
    pub city: usize,
    pub pays: i64,
}

pub(super) struct Situation<'a> {
    pub position: &'a Position,
    pub board: &'a Arc<Board>,
    pub game: &'a Game,
    pub seat: usize,
    pub train: TrainKind,
    pub pace: Pace,
    pub at: Option<PostId>,
    /// The milepost that the train cannot go back to.
    pub behind: Option<PostId>,
    /// The turns before the train may run, this one included.
    pub waits: usize,
    pub cash: i64,
    pub is_cash_counted: bool,
    pub budget: i64,
    pub loads: Vec<Load>,
    pub aboard: Vec<usize>,
    pub hand: Vec<Vec<Want>>,
    pub deck: Vec<Vec<Want>>,
}

pub(super) fn amount(money: Money) -> i64 {
    money.0.min(PLENTY as u64) as i64
}

impl<'a> Situation<'a> {
    pub fn new(position: &'a Position) -> Result<Self, SituationError> {
        let (game, seat) = position.setting().game.as_ref().ok_or(SituationError::NoGame)?;
        let (board, player) = (position.board(), &game.players[*seat]);
        let train = play::train_of(board, player).map_err(SituationError::Train)?;
        let at = player.train.at.map(|at| board.post(at).ok_or(SituationError::OffTheMap(at))).transpose()?;
        let is_facing = at.is_some_and(|at| !play::may_turn_round(board, at));

        let all_names = board.loads().into_iter().chain(player.aboard.iter().map(String::as_str));
        let load = |name: &str| Load {
            name: name.into(),
            suppliers: board.suppliers(name).collect(),
            chips: play::chips_left(board, game, name).map_or(usize::MAX, |chips| chips as usize),
        };
        let loads = all_names.unique_by(|name| names::fold(name)).map(load).collect_vec();
        let folded = loads.iter().map(|load| names::fold(&load.name)).collect_vec();
        let find_load = |name: &str| {
            let as_spelt = loads.iter().position(|load| load.name == name);
            as_spelt.or_else(|| folded.iter().position(|other| *other == names::fold(name)))
        };
        let find_city = |name: &str| {
            let as_spelt = board.cities().iter().position(|city| city.name == name);
            as_spelt.or_else(|| board.city_names().whole(name).ok())
        };
        // A demand that names no load or city of this board cannot be served.
        let wants = |card: &Card| {
            let wants = card.iter().filter_map(|demand| {
                Some(Want { load: find_load(&demand.load)?, city: find_city(&demand.to)?, pays: amount(demand.pays) })
            });
            wants.take(MAX_DEMANDS).collect_vec()
        };
        Ok(Self {
            position,
            board,
            game,
            seat: *seat,
            pace: play::pace_of(player, &train),
            train,
            at,
            behind: player.train.from.and_then(|from| board.post(from)).filter(|_| is_facing),
            waits: play::opening_turns_left(board, game, *seat) as usize,
            cash: player.cash.map_or(PLENTY, amount),
            is_cash_counted: player.cash.is_some(),
            budget: board.rules().turn_budget.map_or(PLENTY, amount),
            aboard: player.aboard.iter().filter_map(|name| find_load(name)).collect(),
            hand: player.hand.iter().map(wants).collect(),
            deck: board.draft().cards.iter().map(wants).filter(|card| !card.is_empty()).collect(),
            loads,
        })
    }

    pub fn fee(&self) -> i64 {
        amount(self.board.rules().track_fee())
    }

    pub fn speed(&self) -> f64 {
        self.train.speed.into()
    }

    /// Whether the rival in a seat has been paid this turn.
    pub fn has_paid(&self, rival: usize) -> bool {
        let mut paid = self.game.players[self.seat].turn.iter().flat_map(|turn| &turn.paid);
        paid.any(|name| names::key(name) == names::key(&self.game.players[rival].name))
    }
}
