//! The rules of a turn: running, then spending, or else a discard.

use std::sync::Arc;

use super::action::Action;
use super::broken::{Broken, require};
use super::build::{PricedSection, build};
use super::pace::Stride;
use super::standing::{self, is_same_load};
use crate::board::{Board, Card, PostId, TrainKind};
use crate::game::{CallKind, ChosenCall, Conditions, Game, Player};
use crate::grid::{Drawn, Point};
use crate::money::Money;
use crate::names;
use crate::plan::{Position, Setting, StepKind};

/// One player's turn. How far it has come is in the game, so that it can be saved and taken up again.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(super) board: Arc<Board>,
    pub(super) seat: usize,
    has_discarded: bool,
}

/// What came of an action.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    /// The cards that left the hand, for the caller to replace.
    pub cards: Vec<Card>,
    /// What a delivery paid, or what track or a train cost.
    pub amount: Money,
    /// The rivals who were paid a fee, by name.
    pub fees_to: Vec<String>,
    /// Where a move set out.
    pub from: Option<Point>,
}

impl Turn {
    pub fn new(board: Arc<Board>, seat: usize) -> Self {
        Self { board, seat, has_discarded: false }
    }

    /// Carries out an action, or changes nothing.
    pub fn apply(&mut self, game: &mut Game, action: &Action) -> Result<Effect, Broken> {
        let mut next = game.clone();
        self.check_order(&next, action)?;
        let effect = self.carry_out(&mut next, action)?;
        self.has_discarded = *action == Action::Discard;
        *game = next;
        Ok(effect)
    }

    pub fn end(self, game: &mut Game) {
        let player = &mut game.players[self.seat];
        if player.turn.take().is_none() {
            player.to_crayon.clear();
            player.loses_turn = false;
        }
    }

    /// Whether the turn has room for this kind of action, after what it has done.
    pub(super) fn check_order(&self, game: &Game, action: &Action) -> Result<(), Broken> {
        let player = &game.players[self.seat];
        require(!self.has_discarded, Broken::AfterDiscard)?;
        require(player.lost_turn() != Some(0), Broken::LostTurn)?;
        let is_opening = standing::opening_turns_left(&self.board, game, self.seat) > 0;
        require(!is_opening || matches!(action, Action::Build { .. }), Broken::Opening)?;
        match action {
            Action::Build { .. } | Action::Upgrade { .. } => Ok(()),
            Action::Discard => require(player.turn.is_none(), Broken::LateDiscard),
            _ => require(player.spent().is_none(), Broken::AfterSpending),
        }
    }

    fn carry_out(&self, game: &mut Game, action: &Action) -> Result<Effect, Broken> {
        let conditions = self.conditions(game)?;
        let player = &mut game.players[self.seat];
        let mut effect = Effect::default();
        if matches!(action, Action::PickUp { .. } | Action::Deliver { .. }) {
            require(!conditions.bar_loading(self.city(player)?, 0), Broken::Strike)?;
        }
        player.begin_turn();
        match action {
            Action::Start { at } => {
                require(player.train.at.is_none() && self.board.city_at(*at).is_some(), Broken::Start)?;
                player.train.at = Some(*at);
            }
            Action::Move { path } => {
                effect.from = player.train.at;
                for &to in path {
                    effect.fees_to.extend(self.step(game, &conditions, to)?);
                }
            }
            Action::PickUp { load } => self.pick_up(game, load)?,
            Action::Drop { load } => _ = self.unload(player, load)?,
            Action::Deliver { load, card } => effect = self.deliver(player, load, *card)?,
            Action::Build { sections } => effect.amount = self.draw(game, sections)?,
            Action::Upgrade { to } => effect.amount = self.upgrade(player, to)?,
            Action::Discard => {
                effect.cards = std::mem::take(&mut player.hand);
                player.run.clear();
            }
        }
        Ok(effect)
    }

    pub(super) fn conditions(&self, game: &Game) -> Result<Conditions, Broken> {
        Conditions::new(&self.board, game, self.seat).map_err(|cause| Broken::BadGame(cause.to_string()))
    }

    fn train(&self, player: &Player) -> Result<TrainKind, Broken> {
        player.train_kind(self.board.rules()).map_err(|cause| Broken::BadGame(cause.to_string()))
    }

    pub(super) fn train_post(&self, player: &Player) -> Result<PostId, Broken> {
        player.train.at.and_then(|at| self.board.post(at)).ok_or(Broken::NotStarted)
    }

    /// Returns the rival who was paid for it, if any.
    pub(super) fn step(&self, game: &mut Game, conditions: &Conditions, next: Point) -> Result<Option<String>, Broken> {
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
        require(!conditions.bar_running(board, [from, to], 0), Broken::WayClosed(next))?;
        let (stride, is_slow) = (Stride::between(board, from, to), conditions.slow_down([from, to], 0));
        let pace = standing::pace_of(player, &train).in_weather(stride, is_slow).after(stride);
        let pace = pace.ok_or(Broken::TooFar(next))?;
        let paid = self.pay_fee(game, &owners)?;
        let player = &mut game.players[self.seat];
        (player.train.from, player.train.at) = (Some(at), Some(next));
        let so_far = player.begin_turn();
        (so_far.moved, so_far.half_rate) = (pace.moved, pace.half_rate);
        so_far.paid.extend(paid.clone());
        Ok(paid)
    }

    /// Pays one of `owners`, unless the player is one or has paid one this turn. Returns who was paid.
    fn pay_fee(&self, game: &mut Game, owners: &[usize]) -> Result<Option<String>, Broken> {
        let is_settled = |&owner: &usize| owner == self.seat || game.players[self.seat].has_paid(&game.players[owner]);
        if owners.iter().any(is_settled) {
            return Ok(None);
        }
        let fee = self.board.rules().track_fee();
        take_cash(&mut game.players[self.seat], fee)?;
        let rival = &mut game.players[owners[0]];
        rival.cash = rival.cash.map(|cash| cash + fee);
        Ok(Some(rival.name.clone()))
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

    fn deliver(&self, player: &mut Player, load: &str, card: usize) -> Result<Effect, Broken> {
        let city = self.unload(player, load)?;
        let demands = card.checked_sub(1).and_then(|index| player.hand.get(index)).into_iter().flatten();
        let met = demands
            .filter(|demand| is_same_load(&demand.load, load) && self.board.city_names().whole(&demand.to) == Ok(city));
        let pays = met.map(|demand| demand.pays).max().ok_or_else(|| Broken::NotDemanded(load.into()))?;
        player.cash = player.cash.map(|cash| cash + pays);
        self.strike_off(&mut player.run, load, city);
        Ok(Effect { cards: vec![player.hand.remove(card - 1)], amount: pays, ..Effect::default() })
    }

    /// Takes a delivery off the chosen run. With its last delivery the run is over.
    fn strike_off(&self, run: &mut Vec<ChosenCall>, load: &str, city: usize) {
        let is_made = |call: &ChosenCall| {
            call.kind == CallKind::Deliver
                && is_same_load(&call.load, load)
                && self.board.city_names().whole(&call.at) == Ok(city)
        };
        if let Some(index) = run.iter().position(is_made) {
            run.remove(index);
            let is_its_pickup = |call: &ChosenCall| call.kind == CallKind::PickUp && is_same_load(&call.load, load);
            run[..index].iter().position(is_its_pickup).map(|pickup| run.remove(pickup));
        }
        if run.iter().all(|call| call.kind == CallKind::PickUp) {
            run.clear();
        }
    }

    fn count_spending(&self, player: &mut Player, amount: Money) -> Result<(), Broken> {
        let spent = player.begin_turn().spend(amount);
        require(self.board.rules().turn_budget.is_none_or(|budget| spent <= budget), Broken::OverBudget)
    }

    /// Returns the price.
    fn upgrade(&self, player: &mut Player, name: &str) -> Result<Money, Broken> {
        let (rules, old) = (self.board.rules(), self.train(player)?);
        let is_offered = |train: &TrainKind| train.is_upgrade_from(&old) && names::key(&train.name) == names::key(name);
        require(rules.trains().iter().any(is_offered), Broken::NoSuchUpgrade(name.into()))?;
        let price = rules.upgrade_price();
        self.count_spending(player, price)?;
        (player.train.kind, player.speed) = (Some(name.into()), None);
        take_cash(player, price).map(|()| price)
    }

    /// Returns the cost.
    fn draw(&self, game: &mut Game, sections: &[Drawn]) -> Result<Money, Broken> {
        let board = self.board.clone();
        let position = Position::without_graph(board.clone(), Setting::of_player(game.clone().into(), self.seat))
            .map_err(|cause| Broken::BadGame(cause.to_string()))?;
        let mut reached = position.starts().to_vec();
        let mut room: Vec<_> = position.limits().all().iter().map(|limit| limit.room).collect();
        if let Some(first) = sections.first().filter(|_| position.may_start_anywhere()) {
            let first = Vec::from_iter(board.post(first.from));
            position.piece(&first).into_iter().for_each(|post| reached[post] = true);
        }
        let mut total = Money::ZERO;
        for &section in sections {
            let ends = board.ends(section.edge()).and(board.post(section.from).zip(board.post(section.to)));
            let (from, to) = ends.filter(|_| game.owner(section.edge()).is_none()).ok_or(Broken::Closed(section))?;
            let price = position.step(from, to).ok().filter(|price| price.kind == StepKind::Build);
            let cost = price.ok_or(Broken::Closed(section))?.total();
            require(reached[from], Broken::NotReached(section))?;
            let player = &mut game.players[self.seat];
            let starts = &mut player.begin_turn().starts;
            *starts = starts.saturating_add(board.major_at(from).is_some().into());
            require(board.rules().starts_per_turn().is_none_or(|most| *starts <= most), Broken::TooManyStarts)?;
            for limit in [from, to].into_iter().filter_map(|end| position.limits().index_at(end)) {
                room[limit] = room[limit].checked_sub(1).ok_or(Broken::NoRoom(section))?;
            }
            self.count_spending(player, cost)?;
            total += build(player, &[PricedSection { drawn: section, cost }]).map_err(|_| Broken::NoCredit)?;
            player.to_crayon.push(section);
            position.piece(&[to]).into_iter().for_each(|post| reached[post] = true);
        }
        Ok(total)
    }
}

fn take_cash(player: &mut Player, amount: Money) -> Result<(), Broken> {
    super::build::pay(player, amount).map_err(|_| Broken::NoCredit)
}
