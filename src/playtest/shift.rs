//! What moved between two versions of a board, game by game on the same shuffles.

use itertools::Itertools;

use super::record::{PlayerRecord, Record};
use super::results::{Part, Results};
use super::statistics::{Estimate, is_surely_positive};
use crate::names;

/// Something that each game gives one number for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Rounds,
    /// These four are for each player.
    TrackCost,
    Fees,
    Deliveries,
    Discards,
    /// 100 if the seat won.
    SeatWins(usize),
    /// 100 if the winner started from this major city.
    StartWins(usize),
    /// 100 if somebody built to it.
    BuiltTo(Part),
    Earned(Part),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    /// As the later board numbers its parts.
    pub figure: Figure,
    pub before: f64,
    pub after: f64,
    pub change: Estimate,
    /// Chance does not explain it.
    pub is_sure: bool,
}

impl Figure {
    pub fn value(self, game: &Record) -> f64 {
        let for_each_player = |value: fn(&PlayerRecord) -> u64| {
            game.players.iter().map(value).sum::<u64>() as f64 / game.players.len() as f64
        };
        let per_cent = |holds: bool| if holds { 100.0 } else { 0.0 };
        match self {
            Self::Rounds => game.rounds.into(),
            Self::TrackCost => for_each_player(|player| player.track_cost.0),
            Self::Fees => for_each_player(|player| player.fees.0),
            Self::Deliveries => for_each_player(|player| player.deliveries.into()),
            Self::Discards => for_each_player(|player| player.discards.into()),
            Self::SeatWins(seat) => per_cent(game.winner == Some(seat)),
            Self::StartWins(city) => per_cent(game.winner.is_some_and(|seat| game.players[seat].start == Some(city))),
            Self::BuiltTo(part) => per_cent(part.use_in(game).builders > 0),
            Self::Earned(part) => part.use_in(game).earned.0 as f64,
        }
    }

    /// The part of the board that it is about.
    pub fn part(self) -> Option<Part> {
        match self {
            Self::StartWins(city) => Some(Part::City(city)),
            Self::BuiltTo(part) | Self::Earned(part) => Some(part),
            _ => None,
        }
    }
}

/// One of the parts that both boards have, as each numbers it.
#[derive(Clone, Copy)]
struct Matched {
    before: Part,
    after: Part,
}

impl Results {
    /// The figures of the whole game, and then those of the parts that surely moved. Parts are matched by name.
    pub fn shifts_since(&self, before: &Self) -> Vec<Shift> {
        let whole = [Figure::Rounds, Figure::TrackCost, Figure::Fees, Figure::Deliveries, Figure::Discards];
        let mut shifts = self.shifts(before, &whole.map(|figure| [figure; 2]));
        let seats = (0..self.players).map(|seat| [Figure::SeatWins(seat); 2]).collect_vec();
        let [cities, loads, links] = [Self::cities, Self::loads, Self::links].map(|parts| self.matched(before, parts));
        let start = |city: &Matched| match (city.before, city.after) {
            (Part::City(before), Part::City(after)) => Some([before, after].map(Figure::StartWins)),
            _ => None,
        };
        let of_each = |parts: &[Matched], figure: fn(Part) -> Figure| {
            parts.iter().map(|part| [figure(part.before), figure(part.after)]).collect_vec()
        };
        let of_parts = [
            seats,
            cities.iter().filter_map(start).collect(),
            of_each(&links, Figure::BuiltTo),
            of_each(&links, Figure::Earned),
            of_each(&cities, Figure::BuiltTo),
            of_each(&cities, Figure::Earned),
            of_each(&loads, Figure::Earned),
        ];
        shifts.extend(self.shifts(before, &of_parts.concat()).into_iter().filter(|shift| shift.is_sure));
        shifts
    }

    fn matched(&self, before: &Self, parts: fn(&Self) -> Vec<Part>) -> Vec<Matched> {
        let by_name = |results: &Self| {
            parts(results).into_iter().map(|part| (names::key(&part.name(&results.board)), part)).collect_vec()
        };
        let (mut earlier, mut matched) = (by_name(before), Vec::new());
        for (name, after) in by_name(self) {
            if let Some(index) = earlier.iter().position(|(other, _)| *other == name) {
                matched.push(Matched { before: earlier.remove(index).1, after });
            }
        }
        matched
    }

    /// Each figure comes as the earlier board numbers it, and as this one does.
    fn shifts(&self, before: &Self, figures: &[[Figure; 2]]) -> Vec<Shift> {
        let shift = |&[earlier, figure]: &[Figure; 2]| {
            let pairs = before.games.iter().zip(&self.games);
            let gains = pairs.map(|(old, new)| figure.value(new) - earlier.value(old)).collect_vec();
            let losses = gains.iter().map(|gain| -gain).collect_vec();
            Shift {
                figure,
                before: before.mean(|game| earlier.value(game)).value,
                after: self.mean(|game| figure.value(game)).value,
                change: Estimate::mean(&gains),
                is_sure: [gains, losses].iter().any(|changes| is_surely_positive(changes, 2 * figures.len())),
            }
        };
        figures.iter().map(shift).collect()
    }
}
