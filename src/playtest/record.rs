//! What is kept of a game: its figures, by player, city, load and link.

use itertools::Itertools;

use super::game::{Played, PlayedAction};
use crate::board::{Board, Demand, PostId};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::play::{self, Action};

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// From 1.
    pub number: usize,
    pub rounds: u32,
    pub winner: Option<usize>,
    pub players: Vec<PlayerRecord>,
    /// By the board's cities. A use is a delivery there.
    pub cities: Vec<Use>,
    /// By the board's cities. A use is a load from there that was delivered.
    pub suppliers: Vec<Use>,
    /// In the order of [`Board::loads`]. A use is a delivery.
    pub loads: Vec<Use>,
    /// By the board's links. A use is a crossing, and a link earns what the loads that crossed it were paid.
    pub links: Vec<Use>,
    /// The cards that were dealt, as indices into the board's deck.
    pub dealt: Vec<usize>,
    pub delivered: Vec<DemandId>,
}

/// A demand's place in the deck, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DemandId {
    pub card: usize,
    pub demand: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerRecord {
    /// The first major city that the player's track touched.
    pub start: Option<usize>,
    pub upgrades: Vec<Upgrade>,
    pub track: Vec<Edge>,
    pub track_cost: Money,
    pub fees: Money,
    pub earned: Money,
    pub deliveries: u32,
    pub discards: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Upgrade {
    pub train: String,
    pub round: u32,
}

/// What one game made of a city, a load or a link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Use {
    /// How many players built to it.
    pub builders: u32,
    /// How many demands for it were dealt.
    pub dealt: u32,
    pub times: u32,
    pub earned: Money,
}

impl Use {
    fn add(&mut self, earned: Money) {
        self.times += 1;
        self.earned += earned;
    }
}

/// A load on a train, and where it has been.
struct Cargo {
    load: String,
    supplier: Option<usize>,
    links: Vec<usize>,
}

#[derive(Default)]
struct Train {
    at: Option<PostId>,
    aboard: Vec<Cargo>,
}

impl Train {
    /// The rules take the first of two like loads too.
    fn unload(&mut self, load: &str) -> Option<Cargo> {
        let index = self.aboard.iter().position(|cargo| play::is_same_load(&cargo.load, load))?;
        Some(self.aboard.remove(index))
    }
}

/// Follows a game's actions, and fills in its record.
struct Recorder<'a> {
    board: &'a Board,
    loads: Vec<&'a str>,
    trains: Vec<Train>,
    record: Record,
}

impl Record {
    pub(super) fn new(board: &Board, number: usize, played: Played) -> Self {
        let (loads, unused) = (board.loads(), |count| vec![Use::default(); count]);
        let record = Self {
            number,
            rounds: played.rounds,
            winner: played.winner,
            players: vec![PlayerRecord::default(); played.game.players.len()],
            cities: unused(board.cities().len()),
            suppliers: unused(board.cities().len()),
            loads: unused(loads.len()),
            links: unused(board.links().len()),
            dealt: played.dealt,
            delivered: Vec::new(),
        };
        let trains = record.players.iter().map(|_| Train::default()).collect();
        let mut recorder = Recorder { board, loads, trains, record };
        recorder.count_dealt();
        for turn in &played.turns {
            turn.actions.iter().for_each(|action| recorder.follow(turn.seat, turn.round, action));
        }
        for (seat, player) in played.game.players.into_iter().enumerate() {
            recorder.count_track(seat, player.track);
        }
        recorder.record
    }
}

impl Recorder<'_> {
    fn city_of(&self, demand: &Demand) -> Option<usize> {
        self.board.city_names().whole(&demand.to).ok()
    }

    fn load_of(&self, demand: &Demand) -> Option<usize> {
        self.loads.iter().position(|load| play::is_same_load(load, &demand.load))
    }

    fn count_dealt(&mut self) {
        for demand in self.record.dealt.iter().flat_map(|&card| &self.board.draft().cards[card]) {
            if let Some((city, load)) = self.city_of(demand).zip(self.load_of(demand)) {
                self.record.cities[city].dealt += 1;
                self.record.loads[load].dealt += 1;
            }
        }
    }

    fn follow(&mut self, seat: usize, round: u32, played: &PlayedAction) {
        let (board, effect) = (self.board, &played.effect);
        let (player, train) = (&mut self.record.players[seat], &mut self.trains[seat]);
        player.fees += effect.fees_to.iter().map(|_| board.rules().track_fee()).sum();
        match &played.action {
            Action::Start { .. } | Action::Move { .. } => self.run(seat, played.action.path()),
            Action::PickUp { load } => {
                let supplier = train.at.and_then(|at| board.city_index(at));
                train.aboard.push(Cargo { load: load.clone(), supplier, links: Vec::new() });
            }
            Action::Drop { load } => _ = train.unload(load),
            Action::Deliver { load, .. } => {
                player.deliveries += 1;
                player.earned += effect.amount;
                self.deliver(seat, load, played.cards[0], effect.amount);
            }
            Action::Build { sections } => {
                let mut ends = sections.iter().flat_map(|section| [section.from, section.to]);
                player.start = player.start.or_else(|| ends.find_map(|at| board.major_at(board.post(at)?)));
                player.track_cost += effect.amount;
            }
            Action::Upgrade { to } => player.upgrades.push(Upgrade { train: to.clone(), round }),
            Action::Discard => player.discards += 1,
        }
    }

    fn run(&mut self, seat: usize, path: &[Point]) {
        let train = &mut self.trains[seat];
        for to in path.iter().filter_map(|&at| self.board.post(at)) {
            let from = train.at.replace(to);
            if let Some(link) = from.and_then(|from| self.board.features(from, to)?.link) {
                self.record.links[link].times += 1;
                train.aboard.iter_mut().for_each(|cargo| cargo.links.push(link));
            }
        }
    }

    fn deliver(&mut self, seat: usize, load: &str, card: usize, pays: Money) -> Option<()> {
        let (cargo, city) = (self.trains[seat].unload(load)?, self.board.city_index(self.trains[seat].at?)?);
        let demands = &self.board.draft().cards[card];
        let is_met = |demand: &Demand| {
            demand.pays == pays && play::is_same_load(&demand.load, load) && self.city_of(demand) == Some(city)
        };
        let demand = demands.iter().position(is_met)?;
        let load = self.load_of(&demands[demand])?;
        self.record.delivered.push(DemandId { card, demand });
        self.record.cities[city].add(pays);
        self.record.loads[load].add(pays);
        self.record.suppliers[cargo.supplier?].add(pays);
        cargo.links.into_iter().unique().for_each(|link| self.record.links[link].earned += pays);
        Some(())
    }

    fn count_track(&mut self, seat: usize, track: Vec<Edge>) {
        let board = self.board;
        let sections = track.iter().filter_map(|&section| board.ends(section)).collect_vec();
        let posts = || sections.iter().flatten().copied();
        for city in posts().filter_map(|post| board.city_index(post)).unique() {
            self.record.cities[city].builders += 1;
        }
        let tunnels = sections.iter().filter_map(|&[a, b]| board.features(a, b)?.link);
        for link in posts().filter_map(|post| board.ferry_at(post)).chain(tunnels).unique() {
            self.record.links[link].builders += 1;
        }
        self.record.players[seat].track = track;
    }
}
