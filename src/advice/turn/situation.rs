//! What the adviser knows, with loads and cities as numbers.

use std::sync::Arc;

use itertools::Itertools;

use crate::advice::line::Outset;
use crate::board::{Board, Card, Demand, PostId, TrainKind};
use crate::game::{Conditions, Game, MAX_DEMANDS};
use crate::grid::Point;
use crate::money::Money;
use crate::names::{self, NameError};
use crate::plan::{Closed, Position};
use crate::play::{self, Pace};

/// What stands in for cash that is not counted, and for a turn with no budget.
pub(super) const PLENTY: i64 = 1 << 40;
/// Each supplier that is weighed takes a search of the board.
pub(super) const MAX_SUPPLIERS: usize = 12;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SituationError {
    #[error("advice needs a game")]
    NoGame,
    #[error("the train stands at {0} (train.at), where there is no milepost")]
    OffTheMap(Point),
    #[error("the train stands at {0}, which is to be avoided")]
    Avoided(Point),
}

pub(super) struct Load {
    pub name: String,
    /// The cities that it may be fetched from: all that supply it, or the handiest few of very many.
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
    /// Without its events, which pass. Lines are laid out as if there were none, and the train waits where it must.
    pub position: &'a Position,
    pub conditions: &'a Conditions,
    pub board: &'a Arc<Board>,
    pub game: &'a Game,
    pub seat: usize,
    pub train: TrainKind,
    pub pace: Pace,
    /// The seats that have had their fee this turn.
    pub paid: Vec<usize>,
    pub at: Option<PostId>,
    /// The milepost that the train cannot go back to.
    pub behind: Option<PostId>,
    /// The turns before the train may run, this one included.
    pub waits: usize,
    /// The turn that a derailment has cost, from 0 for this one.
    pub lost_turn: Option<usize>,
    /// This turn has begun to spend, and so its running is over.
    pub has_stopped: bool,
    pub cash: i64,
    pub is_cash_counted: bool,
    pub budget: i64,
    pub majors: Vec<usize>,
    /// The mileposts from which a train that has not started may have its line drawn.
    first_posts: Vec<PostId>,
    pub loads: Vec<Load>,
    load_names: names::Index,
    pub aboard: Vec<usize>,
    pub hand: Vec<Vec<Want>>,
    pub deck: Vec<Vec<Want>>,
}

pub(super) fn amount(money: Money) -> i64 {
    money.0.min(PLENTY as u64) as i64
}

pub(super) fn money(amount: i64) -> Money {
    Money(amount.max(0) as u64)
}

impl<'a> Situation<'a> {
    pub fn new(position: &'a Position, conditions: &'a Conditions) -> Result<Self, SituationError> {
        let (game, seat) = position.setting().game.as_ref().ok_or(SituationError::NoGame)?;
        let (board, player) = (position.board(), &game.players[*seat]);
        let train = position.train();
        let at = player.train.at.map(|at| board.post(at).ok_or(SituationError::OffTheMap(at))).transpose()?;
        if let Some(at) = at.filter(|&at| position.closed(at) == Some(Closed::Avoided)) {
            return Err(SituationError::Avoided(board.point(at)));
        }
        let is_facing = at.is_some_and(|at| !play::may_turn_round(board, at));

        let supplied = board.loads();
        let is_strange = |name: &&str| !supplied.iter().any(|load| play::is_same_load(load, name));
        let strange = player.aboard.iter().map(String::as_str).filter(is_strange).unique_by(|name| names::fold(name));
        let load = |name: &str| Load {
            name: name.into(),
            suppliers: board.suppliers(name).collect(),
            chips: play::chips_left(board, game, name).map_or(usize::MAX, |chips| chips as usize),
        };
        let loads = supplied.iter().copied().chain(strange).map(load).collect_vec();
        let first_posts = if position.has_track() {
            position.my_track().to_vec()
        } else if position.may_start_anywhere() {
            board.posts().filter(|&post| board.city_index(post).is_some() && position.closed(post).is_none()).collect()
        } else {
            board.posts().filter(|&post| position.starts()[post]).collect()
        };
        let (pace, has_stopped) = (play::pace_of(player, &train), player.spent().is_some());
        let waits = play::opening_turns_left(board, game, *seat) as usize;
        let mut situation = Self {
            paid: game.players.iter().positions(|rival| player.has_paid(rival)).collect(),
            majors: board.majors().collect(),
            first_posts,
            position,
            conditions,
            board,
            game,
            seat: *seat,
            pace: if has_stopped && waits == 0 { pace.stopped() } else { pace },
            train,
            at,
            behind: player.train.from.and_then(|from| board.post(from)).filter(|_| is_facing),
            waits,
            lost_turn: player.lost_turn(),
            has_stopped,
            cash: player.cash.map_or(PLENTY, amount),
            is_cash_counted: player.cash.is_some(),
            budget: board.rules().turn_budget.map_or(PLENTY, amount),
            load_names: names::Index::new("load", loads.iter().map(|load| &load.name)),
            loads,
            aboard: Vec::new(),
            hand: Vec::new(),
            deck: Vec::new(),
        };
        situation.aboard = player.aboard.iter().filter_map(|name| situation.load(name).ok()).collect();
        situation.hand = player.hand.iter().map(|card| situation.wants(card)).collect();
        let deck = board.draft().cards.iter().map(|card| situation.wants(card));
        situation.deck = deck.filter(|card| !card.is_empty()).collect();
        situation.keep_handiest_suppliers();
        Ok(situation)
    }

    /// Those least out of the way, as the crow flies, between the train and a city that wants the load.
    fn keep_handiest_suppliers(&mut self) {
        let (grid, cities) = (self.board.grid(), self.board.cities());
        let here = self.at.or(self.position.my_track().first().copied()).map(|post| self.board.point(post));
        for (index, load) in self.loads.iter_mut().enumerate().filter(|(_, load)| load.suppliers.len() > MAX_SUPPLIERS)
        {
            let wanted_at =
                self.hand.iter().flatten().filter(|want| want.load == index).map(|want| cities[want.city].at);
            let way = |&supplier: &usize| {
                let at = cities[supplier].at;
                let onward = wanted_at.clone().map(|to| grid.distance(at, to)).min();
                here.map_or(0, |here| grid.distance(here, at)) + onward.unwrap_or(0)
            };
            load.suppliers.sort_by_cached_key(way);
            load.suppliers.truncate(MAX_SUPPLIERS);
        }
    }

    /// A demand in numbers. Names are looked for as they are spelt first, since that is quickest.
    pub fn want(&self, demand: &Demand) -> Result<Want, NameError> {
        let city = match self.board.cities().iter().position(|city| city.name == demand.to) {
            Some(city) => city,
            None => self.board.city_names().whole(&demand.to)?,
        };
        Ok(Want { load: self.load(&demand.load)?, city, pays: amount(demand.pays) })
    }

    pub fn load(&self, name: &str) -> Result<usize, NameError> {
        let as_spelt = self.loads.iter().position(|load| load.name == name);
        as_spelt.map_or_else(|| self.load_names.whole(name), Ok)
    }

    /// A demand that names no load or city of this board cannot be served, and is left out.
    fn wants(&self, card: &Card) -> Vec<Want> {
        card.iter().filter_map(|demand| self.want(demand).ok()).take(MAX_DEMANDS).collect()
    }

    pub fn fee(&self) -> i64 {
        amount(self.board.rules().track_fee())
    }

    pub fn speed(&self) -> f64 {
        self.train.speed.into()
    }

    /// Where the line to a train's first city sets out.
    pub fn first_outset(&self) -> Outset<'_> {
        Outset { posts: &self.first_posts, behind: None, is_assumed: self.position.may_start_anywhere() }
    }

    /// The train's milepost, if nobody's track comes to it, so that a line must first be built there.
    pub fn cut_off_at(&self) -> Option<PostId> {
        let at = self.at.filter(|&at| !self.position.starts()[at] && !self.position.may_start_anywhere())?;
        let joined = self.position.piece(&[at]).into_iter().map(|post| self.board.point(post)).collect_vec();
        let mut sections = self.game.players.iter().flat_map(|player| &player.track);
        sections.all(|section| !joined.iter().any(|&end| section.touches(end))).then_some(at)
    }

    /// Whether nothing has been done yet this turn.
    pub fn is_fresh(&self) -> bool {
        self.game.players[self.seat].turn.is_none()
    }

    /// `turn` counts from 0 for this one.
    pub fn may_run_in(&self, turn: usize) -> bool {
        turn >= self.waits && self.lost_turn != Some(turn) && (turn > 0 || !self.has_stopped)
    }

    /// Whether a turn may have to go by with nothing done, through no lack of money.
    pub fn may_hold_up(&self, turn: usize) -> bool {
        turn <= self.waits || self.lost_turn == Some(turn) || self.conditions.hold_in(turn)
    }

    pub fn may_build_in(&self, turn: usize, ends: [PostId; 2]) -> bool {
        self.lost_turn != Some(turn) && !self.conditions.bar_building(self.board, ends, turn)
    }

    pub fn may_discard(&self) -> bool {
        let has_cards = self.game.players[self.seat].hand.iter().any(|card| !card.is_empty());
        self.is_fresh() && self.may_run_in(0) && !self.deck.is_empty() && has_cards
    }

    /// A discard takes a whole turn, and so in the middle of one it must wait for the next.
    pub fn turns_to_discard(&self) -> f64 {
        if self.is_fresh() { 1.0 } else { 2.0 - self.pace.share_used() }
    }

    /// The cities that some cards want loads from or to. One may come more than once.
    pub fn cities_named_by(&self, cards: &[&[Want]]) -> impl Iterator<Item = usize> {
        let named = |want: &Want| self.loads[want.load].suppliers.iter().copied().chain([want.city]);
        cards.iter().copied().flatten().flat_map(named)
    }

    /// The cards that the player may yet draw.
    pub fn unseen_cards(&self) -> Vec<&[Want]> {
        let unseen = self.deck.iter().filter(|card| !self.hand.contains(card)).map(Vec::as_slice).collect_vec();
        if unseen.is_empty() { self.deck.iter().map(Vec::as_slice).collect() } else { unseen }
    }
}
