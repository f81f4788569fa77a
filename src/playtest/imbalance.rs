//! What a designer should look into. Nothing is named that chance could well explain.

use itertools::Itertools;

use super::results::{Part, Results};
use super::statistics::{Estimate, Share, is_surely_positive};
use crate::board::Board;

/// A city is shunned if it is built to in a smaller share of games than this, and a ferry or a tunnel likewise.
const SELDOM_FOR_A_CITY: f64 = 0.1;
const SELDOM_FOR_A_LINK: f64 = 0.05;
/// A load is shunned if a smaller share of its demands is met than this part of the usual share.
const SELDOM_FOR_A_LOAD: f64 = 0.1;
/// A city or a load is rich if a demand for it earns this many times the usual.
const RICH: f64 = 2.0;
/// A cheap link matters if it is built to in a larger share of games than this.
const OFTEN_FOR_A_LINK: f64 = 0.25;

#[derive(Clone, Debug, PartialEq)]
pub enum Imbalance {
    /// The games that nobody won.
    Unfinished(Share),
    /// It wins more or less than its share.
    Seat { seat: usize, wins: Share },
    /// Players whose first major city it is win more or less than their share.
    Start { city: usize, wins: Share },
    /// A demand for it earns this many times what the usual one does, for each time that it is dealt.
    Rich { part: Part, times_usual: Estimate },
    /// A ferry or a tunnel that costs less than the `mileposts` of the cheapest land that it spans.
    Cheap { link: usize, mileposts: u32, built: Share },
    /// A city or a link, and the games in which it was built to.
    Unbuilt { part: Part, built: Share },
    /// A load, and its demands that were met.
    Undelivered { part: Part, met: Share },
}

impl Imbalance {
    /// Its kind and what it is about, as a board's `accepted` lists it.
    pub fn key(&self, board: &Board) -> String {
        let kind = match self {
            Self::Unfinished(_) => "unfinished".into(),
            Self::Seat { seat, .. } => format!("seat {}", seat + 1),
            Self::Start { .. } => "start".into(),
            Self::Rich { .. } => "rich".into(),
            Self::Cheap { .. } => "cheap".into(),
            Self::Unbuilt { .. } => "unbuilt".into(),
            Self::Undelivered { .. } => "undelivered".into(),
        };
        [kind].into_iter().chain(self.part().map(|part| part.name(board))).join(" ")
    }

    /// Whether the board says that it is intended.
    pub fn is_accepted(&self, board: &Board) -> bool {
        board.draft().accepts(&self.key(board))
    }

    /// The part of the board that it is about.
    pub fn part(&self) -> Option<Part> {
        match *self {
            Self::Unfinished(_) | Self::Seat { .. } => None,
            Self::Start { city, .. } => Some(Part::City(city)),
            Self::Cheap { link, .. } => Some(Part::Link(link)),
            Self::Rich { part, .. } | Self::Unbuilt { part, .. } | Self::Undelivered { part, .. } => Some(part),
        }
    }
}

impl Results {
    /// The gravest kinds first.
    pub fn imbalances(&self) -> Vec<Imbalance> {
        let unfinished = self.share_of_games(|game| game.winner.is_none());
        let mut found = Vec::from_iter((unfinished.times > 0).then_some(Imbalance::Unfinished(unfinished)));
        found.extend(self.uneven_seats());
        found.extend(self.uneven_starts());
        found.extend(self.rich(&self.cities()));
        found.extend(self.rich(&self.loads()));
        found.extend(self.cheap_links());
        found.extend(self.unbuilt(&self.cities(), SELDOM_FOR_A_CITY));
        found.extend(self.unbuilt(&self.links(), SELDOM_FOR_A_LINK));
        found.extend(self.undelivered_loads());
        found
    }

    pub fn wins_from_seat(&self, seat: usize) -> Share {
        self.wins(|other, _| other == seat)
    }

    pub fn wins_from_start(&self, city: usize) -> Share {
        self.wins(|_, player| player.start == Some(city))
    }

    /// Too many wins and too few are two questions.
    fn is_uneven(&self, wins: Share, choices: usize) -> bool {
        let fair = 1.0 / self.players as f64;
        wins.is_surely_above(fair, 2 * choices) || wins.is_surely_below(fair, 2 * choices)
    }

    fn uneven_seats(&self) -> impl Iterator<Item = Imbalance> {
        (0..self.players).filter_map(|seat| {
            let wins = self.wins_from_seat(seat);
            self.is_uneven(wins, self.players).then_some(Imbalance::Seat { seat, wins })
        })
    }

    fn uneven_starts(&self) -> impl Iterator<Item = Imbalance> {
        let count = self.board.majors().count();
        self.board.majors().filter_map(move |city| {
            let wins = self.wins_from_start(city);
            self.is_uneven(wins, count).then_some(Imbalance::Start { city, wins })
        })
    }

    /// `parts` are all of the cities, or all of the loads.
    fn rich(&self, parts: &[Part]) -> Vec<Imbalance> {
        let uses = |part: Part| self.games.iter().map(move |game| part.use_in(game));
        let earned = |part: Part| uses(part).map(|used| used.earned.0 as f64).sum::<f64>();
        let dealt = |part: Part| uses(part).map(|used| f64::from(used.dealt)).sum::<f64>();
        let usual = parts.iter().copied().map(earned).sum::<f64>() / parts.iter().copied().map(dealt).sum::<f64>();
        let imbalance = |&part: &Part| {
            let beyond =
                |rate: f64| uses(part).map(|used| used.earned.0 as f64 - rate * f64::from(used.dealt)).collect_vec();
            is_surely_positive(&beyond(RICH * usual), parts.len()).then(|| {
                let (rate, dealt_in_a_game) = (earned(part) / dealt(part), dealt(part) / self.games.len() as f64);
                let margin = Estimate::mean(&beyond(rate)).margin.map(|margin| margin / dealt_in_a_game);
                Imbalance::Rich { part, times_usual: Estimate { value: rate, margin }.times(1.0 / usual) }
            })
        };
        parts.iter().filter_map(imbalance).collect()
    }

    fn cheap_links(&self) -> Vec<Imbalance> {
        let (board, links) = (&self.board, self.links());
        let prices = board.posts().map(|post| board.prices().amount(board.terrain(post)));
        let cheapest_land = prices.min().unwrap_or_default();
        let imbalance = |&part: &Part| {
            let Part::Link(link) = part else { return None };
            let ([a, b], price) =
                (board.links()[link].ends.ends(), board.prices().amount(board.prices().of_link(link)));
            let (mileposts, built) = (board.grid().distance(a, b), self.built_to(part));
            let is_cheap = price.0 < u64::from(mileposts) * cheapest_land.0;
            (is_cheap && built.is_surely_above(OFTEN_FOR_A_LINK, links.len())).then_some(Imbalance::Cheap {
                link,
                mileposts,
                built,
            })
        };
        links.iter().filter_map(imbalance).collect()
    }

    fn unbuilt(&self, parts: &[Part], seldom: f64) -> Vec<Imbalance> {
        let imbalance = |&part: &Part| {
            let built = self.built_to(part);
            built.is_surely_below(seldom, parts.len()).then_some(Imbalance::Unbuilt { part, built })
        };
        parts.iter().filter_map(imbalance).collect()
    }

    fn undelivered_loads(&self) -> Vec<Imbalance> {
        let loads = self.loads().into_iter().map(|part| (part, self.demands_met(part))).collect_vec();
        let total = |count: fn(Share) -> usize| loads.iter().map(|&(_, met)| count(met)).sum::<usize>() as f64;
        let usual = total(|met| met.times) / total(|met| met.of).max(1.0);
        let is_shunned = |(_, met): &&(Part, Share)| met.is_surely_below(SELDOM_FOR_A_LOAD * usual, loads.len());
        loads.iter().filter(is_shunned).map(|&(part, met)| Imbalance::Undelivered { part, met }).collect()
    }
}
