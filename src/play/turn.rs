//! The rules of a turn: running, then spending, or else a discard.

use std::sync::Arc;

use super::action::Action;
use super::build::{PricedSection, build};
use super::pace::Stride;
use super::standing::{self, is_same_load};
use crate::board::{Board, Card, PostId, TrainKind};
use crate::game::{Game, Player, TurnSoFar};
use crate::grid::{Drawn, Point};
use crate::money::Money;
use crate::names;
use crate::plan::{Position, Setting, StepKind};

/// The rule that an action breaks.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Broken {
    #[error("nothing follows a discard")]
    AfterDiscard,
    #[error("a discard takes the whole turn")]
    LateDiscard,
    #[error("the opening turns are for building only")]
    Opening,
    #[error("the train runs before anything is bought")]
    AfterSpending,
    #[error("a train starts once, at a city")]
    Start,
    #[error("the train has not started")]
    NotStarted,
    #[error("a train cannot turn round at {0}")]
    TurningRound(Point),
    #[error("nobody has track from {0} to {1}")]
    NoTrack(Point, Point),
    #[error("this train may not use that ferry")]
    TrainTooLow,
    #[error("the train cannot get to {0} this turn")]
    TooFar(Point),
    #[error("loads are handled at cities only")]
    NotAtCity,
    #[error("there is no {0} to be had here")]
    NotSupplied(String),
    #[error("the train is full")]
    Full,
    #[error("no {0} is aboard")]
    NotAboard(String),
    #[error("that card does not want {0} here")]
    NotDemanded(String),
    #[error("there is no credit")]
    NoCredit,
    #[error("that is more than a turn may spend")]
    OverBudget,
    #[error("{0} is not a train of the next level")]
    NoSuchUpgrade(String),
    #[error("{0} is not open for building")]
    Closed(Drawn),
    #[error("{0} starts where no track reaches yet")]
    NotReached(Drawn),
    #[error("that is too many sections out of major cities")]
    TooManyStarts,
    #[error("there is no room for {0}")]
    NoRoom(Drawn),
    #[error("{0}")]
    BadGame(String),
}

/// One player's turn, as far as it has come.
#[derive(Clone, Debug)]
pub struct Turn {
    board: Arc<Board>,
    seat: usize,
    stage: Stage,
    spent: Money,
    /// The sections drawn out of major cities.
    starts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Running,
    Spending,
    Discarded,
}

fn require(holds: bool, otherwise: Broken) -> Result<(), Broken> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Turn {
    pub fn new(board: Arc<Board>, seat: usize) -> Self {
        Self { board, seat, stage: Stage::Running, spent: Money::ZERO, starts: 0 }
    }

    /// Carries out an action, or changes nothing. Returns the cards that leave the hand, for the caller to replace.
    pub fn apply(&mut self, game: &mut Game, action: &Action) -> Result<Vec<Card>, Broken> {
        let (mut turn, mut next) = (self.clone(), game.clone());
        let spent_cards = turn.carry_out(&mut next, action)?;
        (*self, *game) = (turn, next);
        Ok(spent_cards)
    }

    pub fn end(self, game: &mut Game) {
        game.players[self.seat].turn = None;
    }

    fn carry_out(&mut self, game: &mut Game, action: &Action) -> Result<Vec<Card>, Broken> {
        self.enter_stage(game, action)?;
        let player = &mut game.players[self.seat];
        match action {
            Action::Start { at } => {
                require(player.train.at.is_none() && self.board.city_at(*at).is_some(), Broken::Start)?;
                player.train.at = Some(*at);
            }
            Action::Move { path } => path.iter().try_for_each(|&to| self.step(game, to))?,
            Action::PickUp { load } => self.pick_up(game, load)?,
            Action::Drop { load } => _ = self.unload(player, load)?,
            Action::Deliver { load, card } => return Ok(vec![self.deliver(player, load, *card)?]),
            Action::Build { sections } => self.draw(game, sections)?,
            Action::Upgrade { to } => self.upgrade(player, to)?,
            Action::Discard => return Ok(std::mem::take(&mut player.hand)),
        }
        Ok(Vec::new())
    }

    fn enter_stage(&mut self, game: &mut Game, action: &Action) -> Result<(), Broken> {
        require(self.stage != Stage::Discarded, Broken::AfterDiscard)?;
        let is_opening = standing::opening_turns_left(&self.board, game, self.seat) > 0;
        require(!is_opening || matches!(action, Action::Build { .. }), Broken::Opening)?;
        let so_far = &mut game.players[self.seat].turn;
        self.stage = match action {
            Action::Build { .. } | Action::Upgrade { .. } => Stage::Spending,
            Action::Discard => {
                require(self.stage == Stage::Running && so_far.is_none(), Broken::LateDiscard)?;
                Stage::Discarded
            }
            _ => {
                require(self.stage == Stage::Running, Broken::AfterSpending)?;
                so_far.get_or_insert_default();
                Stage::Running
            }
        };
        Ok(())
    }

    fn train(&self, player: &Player) -> Result<TrainKind, Broken> {
        player.train_kind(self.board.rules()).map_err(|cause| Broken::BadGame(cause.to_string()))
    }

    fn train_post(&self, player: &Player) -> Result<PostId, Broken> {
        player.train.at.and_then(|at| self.board.post(at)).ok_or(Broken::NotStarted)
    }

    fn step(&self, game: &mut Game, next: Point) -> Result<(), Broken> {
        let (board, player) = (&self.board, &game.players[self.seat]);
        let (from, train) = (self.train_post(player)?, self.train(player)?);
        let at = board.point(from);
        require(player.train.from != Some(next) || standing::may_turn_round(board, from), Broken::TurningRound(at))?;
        let to = board.post(next).ok_or(Broken::NoTrack(at, next))?;
        let owners = if from != to && board.is_ferry_crossing(from, to) {
            require(standing::may_cross(board, &train, [from, to]), Broken::TrainTooLow)?;
            standing::ferry_owners(board, game, [from, to])
        } else if board.needs_no_track(from, to) {
            vec![self.seat]
        } else {
            game.owner(board.edge(from, to)).into_iter().collect()
        };
        require(!owners.is_empty(), Broken::NoTrack(at, next))?;
        let pace = standing::pace_of(player, &train).after(Stride::between(board, from, to));
        let pace = pace.ok_or(Broken::TooFar(next))?;
        let paid = self.pay_fee(game, &owners)?;
        let player = &mut game.players[self.seat];
        player.turn = Some(TurnSoFar { moved: pace.moved, half_rate: pace.half_rate, paid });
        (player.train.from, player.train.at) = (Some(at), Some(next));
        Ok(())
    }

    /// Pays one of `owners`, unless the player is one or has paid one this turn. Returns all who have been paid.
    fn pay_fee(&self, game: &mut Game, owners: &[usize]) -> Result<Vec<String>, Broken> {
        let mut paid = game.players[self.seat].turn.clone().unwrap_or_default().paid;
        let is_paid = |seat: usize| paid.iter().any(|name| names::key(name) == names::key(&game.players[seat].name));
        if !owners.iter().any(|&owner| owner == self.seat || is_paid(owner)) {
            let fee = self.board.rules().track_fee();
            take_cash(&mut game.players[self.seat], fee)?;
            let rival = &mut game.players[owners[0]];
            rival.cash = rival.cash.map(|cash| cash + fee);
            paid.push(rival.name.clone());
        }
        Ok(paid)
    }

    fn city(&self, player: &Player) -> Result<usize, Broken> {
        self.board.city_index(self.train_post(player)?).ok_or(Broken::NotAtCity)
    }

    fn pick_up(&self, game: &mut Game, load: &str) -> Result<(), Broken> {
        let is_left = standing::chips_left(&self.board, game, load) != Some(0);
        let player = &mut game.players[self.seat];
        let supplies = &self.board.cities()[self.city(player)?].loads;
        require(is_left && supplies.iter().any(|other| is_same_load(other, load)), Broken::NotSupplied(load.into()))?;
        require(player.aboard.len() < self.train(player)?.loads as usize, Broken::Full)?;
        player.aboard.push(load.into());
        Ok(())
    }

    /// Returns the city.
    fn unload(&self, player: &mut Player, load: &str) -> Result<usize, Broken> {
        let city = self.city(player)?;
        let index = player.aboard.iter().position(|other| is_same_load(other, load));
        player.aboard.remove(index.ok_or_else(|| Broken::NotAboard(load.into()))?);
        Ok(city)
    }

    fn deliver(&self, player: &mut Player, load: &str, card: usize) -> Result<Card, Broken> {
        let city = self.unload(player, load)?;
        let demands = card.checked_sub(1).and_then(|index| player.hand.get(index)).into_iter().flatten();
        let met = demands
            .filter(|demand| is_same_load(&demand.load, load) && self.board.city_names().whole(&demand.to) == Ok(city));
        let pays = met.map(|demand| demand.pays).max().ok_or_else(|| Broken::NotDemanded(load.into()))?;
        player.cash = player.cash.map(|cash| cash + pays);
        Ok(player.hand.remove(card - 1))
    }

    fn count_spending(&mut self, amount: Money) -> Result<(), Broken> {
        self.spent += amount;
        require(self.board.rules().turn_budget.is_none_or(|budget| self.spent <= budget), Broken::OverBudget)
    }

    fn upgrade(&mut self, player: &mut Player, name: &str) -> Result<(), Broken> {
        let (rules, old) = (self.board.rules(), self.train(player)?);
        let is_offered = |train: &TrainKind| train.is_upgrade_from(&old) && names::key(&train.name) == names::key(name);
        require(rules.trains().iter().any(is_offered), Broken::NoSuchUpgrade(name.into()))?;
        let price = rules.upgrade_price();
        self.count_spending(price)?;
        (player.train.kind, player.speed) = (Some(name.into()), None);
        take_cash(player, price)
    }

    fn draw(&mut self, game: &mut Game, sections: &[Drawn]) -> Result<(), Broken> {
        let board = self.board.clone();
        let position = Position::new(board.clone(), Setting::of_player(game.clone().into(), self.seat))
            .map_err(|cause| Broken::BadGame(cause.to_string()))?;
        let mut reached = position.starts().to_vec();
        let mut room: Vec<_> = position.limits().all().iter().map(|limit| limit.room).collect();
        if let Some(first) = sections.first().filter(|_| position.may_start_anywhere()) {
            let first = Vec::from_iter(board.post(first.from));
            position.piece(&first).into_iter().for_each(|post| reached[post] = true);
        }
        for &section in sections {
            let ends = board.ends(section.edge()).and(board.post(section.from).zip(board.post(section.to)));
            let (from, to) = ends.filter(|_| game.owner(section.edge()).is_none()).ok_or(Broken::Closed(section))?;
            let price = position.step(from, to).ok().filter(|price| price.kind == StepKind::Build);
            let cost = price.ok_or(Broken::Closed(section))?.total();
            require(reached[from], Broken::NotReached(section))?;
            self.starts += u32::from(board.major_at(from).is_some());
            require(board.rules().starts_per_turn().is_none_or(|most| self.starts <= most), Broken::TooManyStarts)?;
            for limit in [from, to].into_iter().filter_map(|end| position.limits().index_at(end)) {
                room[limit] = room[limit].checked_sub(1).ok_or(Broken::NoRoom(section))?;
            }
            self.count_spending(cost)?;
            build(&mut game.players[self.seat], &[PricedSection { edge: section.edge(), cost }])
                .map_err(|_| Broken::NoCredit)?;
            position.piece(&[to]).into_iter().for_each(|post| reached[post] = true);
        }
        Ok(())
    }
}

fn take_cash(player: &mut Player, amount: Money) -> Result<(), Broken> {
    require(player.cash.is_none_or(|cash| cash >= amount), Broken::NoCredit)?;
    player.cash = player.cash.map(|cash| cash.saturating_sub(amount));
    Ok(())
}
