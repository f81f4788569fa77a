//! The one validator: a draft gives a board, or every fault with its place.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::Rules;
use super::{Board, Draft, LinkKind, NO_POST, Post, PostId, PriceId, Prices, Rows};
use crate::grid::{Edge, Grid, Point};
use crate::money::Money;
use crate::names;

pub const MAX_POSTS: usize = 1_000_000;
const MAX_OPENING_TURNS: u32 = 100;
const MAX_CHARACTERS: usize = 4_000_000;
const MAX_CITIES: usize = 2_000;
/// Past this many, more faults tell a reader nothing.
const MAX_FAULTS: usize = 500;

/// Something that keeps a draft from being a board.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct Fault {
    /// The field or map line.
    pub field: String,
    pub at: Option<Point>,
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Faults(pub Vec<Fault>);

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 5;
        let lines: Vec<_> = self.0.iter().take(SHOWN).map(Fault::to_string).collect();
        f.write_str(&lines.join("\n  "))?;
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more, which `milepost check` lists"),
        }
    }
}

fn over(field: &str, limit: &str) -> Result<(), Fault> {
    Err(Fault { field: field.into(), at: None, cause: format!("this is over the limit of {limit}") })
}

/// Refuses a map of too many characters, before it is made.
pub fn check_map_size(characters: usize) -> Result<(), Fault> {
    if characters > MAX_CHARACTERS { over("map", "4,000,000 characters") } else { Ok(()) }
}

impl Draft {
    pub fn within_limits(&self) -> Result<(), Fault> {
        let characters: usize = self.map.iter().map(|row| row.chars().count().max(1)).sum();
        check_map_size(characters)?;
        if characters > MAX_POSTS && self.symbols().filter(|&(_, symbol)| self.is_post(symbol)).count() > MAX_POSTS {
            over("map", "1,000,000 mileposts")
        } else if self.cities.len() > MAX_CITIES {
            over("cities", "2,000 cities")
        } else {
            Ok(())
        }
    }
}

impl Board {
    pub fn new(mut draft: Draft) -> Result<Self, Faults> {
        draft.within_limits().map_err(|fault| Faults(vec![fault]))?;
        check_name_lengths(&draft)?;
        tidy_names(&mut draft);
        let mut checker = Checker::default();
        checker.read_prices(&draft);
        checker.read_rules(&draft.rules);
        let (ids, posts) = checker.read_map(&draft);
        let mut board = Board {
            size: draft.size(),
            prices: Prices::of(&draft),
            ids,
            posts,
            areas: Vec::new(),
            features: FxHashMap::default(),
            ferries: FxHashMap::default(),
            linked: FxHashMap::default(),
            water_prices: Vec::new(),
            deck_faults: Vec::new(),
            diagonal: (draft.grid == Grid::SquareDiagonal).then(|| checker.price("grid", None, "diagonal")),
            city_names: names::Index::new("city", draft.cities.iter().map(|city| &city.name)),
            draft,
        };
        checker.place_cities(&mut board);
        checker.place_waters_and_barriers(&mut board);
        checker.place_links(&mut board);
        let mut deck_checker = Checker::default();
        deck_checker.read_cards(&mut board);
        board.deck_faults = deck_checker.faults;
        for point in board.features.keys().flat_map(|edge| edge.ends()) {
            if let Some(post) = board.post(point) {
                board.posts[post.index()].featured = true;
            }
        }
        if checker.faults.is_empty() { Ok(board) } else { Err(Faults(checker.faults)) }
    }
}

/// These come before all other faults, whose messages would repeat the names. Such a draft still opens, to be mended.
fn check_name_lengths(draft: &Draft) -> Result<(), Faults> {
    let mut checker = Checker::default();
    let mut check = |field: &str, at: Option<Point>, name: &String| {
        if let Err(cause) = names::check_length(name) {
            checker.fault(field, at, cause);
        }
    };
    check("name", None, &draft.name);
    draft.prices.keys().for_each(|name| check("prices", None, name));
    draft.legend.values().flatten().for_each(|name| check("legend", None, name));
    draft.rules.trains().iter().for_each(|train| check("rules.trains", None, &train.name));
    for city in &draft.cities {
        city.loads.iter().chain([&city.name]).for_each(|name| check("cities", Some(city.at), name));
    }
    for water in &draft.waters {
        water.name.iter().chain([&water.kind]).for_each(|name| check("waters", None, name));
    }
    for link in &draft.links {
        link.name.iter().for_each(|name| check("links", Some(link.ends.ends()[0]), name));
    }
    draft
        .cards
        .iter()
        .flatten()
        .flat_map(|demand| [&demand.load, &demand.to])
        .for_each(|name| check("cards", None, name));
    if checker.faults.is_empty() { Ok(()) } else { Err(Faults(checker.faults)) }
}

/// Gives each load one spelling, the first met, so that later code can compare them plainly.
fn tidy_names(draft: &mut Draft) {
    draft.name = names::tidy(&draft.name);
    for city in &mut draft.cities {
        city.name = names::tidy(&city.name);
    }
    let mut spellings = FxHashMap::default();
    let supplied = draft.cities.iter_mut().flat_map(|city| &mut city.loads);
    for load in supplied.chain(draft.cards.iter_mut().flatten().map(|demand| &mut demand.load)) {
        *load = spellings.entry(names::key(load)).or_insert_with(|| names::tidy(load)).clone();
    }
}

#[derive(Default)]
struct Checker {
    faults: Vec<Fault>,
    price_ids: FxHashMap<String, PriceId>,
}

impl Checker {
    fn fault(&mut self, field: &str, at: Option<Point>, cause: impl ToString) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(Fault { field: field.into(), at, cause: cause.to_string() });
        }
    }

    fn amount(&mut self, field: &str, amount: Option<Money>) {
        if let Some(cause) = amount.and_then(Money::over_limit) {
            self.fault(field, None, cause);
        }
    }

    fn price(&mut self, field: &str, at: Option<Point>, name: &str) -> PriceId {
        self.price_ids.get(&names::key(name)).copied().unwrap_or_else(|| {
            self.fault(field, at, format!("\"{name}\" has no price; add it to prices"));
            PriceId(0)
        })
    }

    fn read_prices(&mut self, draft: &Draft) {
        for (index, (name, &amount)) in draft.prices.iter().enumerate() {
            self.amount(&format!("prices.{name}"), Some(amount));
            if self.price_ids.insert(names::key(name), PriceId(index as u32)).is_some() {
                self.fault("prices", None, format!("\"{name}\" is given twice"));
            }
        }
    }

    fn read_rules(&mut self, rules: &Rules) {
        self.amount("rules.track_fee", rules.track_fee);
        self.amount("rules.start_cash", rules.start_cash);
        self.amount("rules.cash_to_win", rules.cash_to_win);
        self.amount("rules.upgrade_price", rules.upgrade_price);
        if rules.opening_turns() > MAX_OPENING_TURNS {
            self.fault("rules.opening_turns", None, format!("there may be {MAX_OPENING_TURNS} at most"));
        }
        if rules.train_speed == Some(0) {
            self.fault("rules.train_speed", None, "a train must run at least 1 milepost a turn");
        }
        if rules.trains().is_empty() {
            self.fault("rules.trains", None, "there must be at least one train");
        }
        let mut seen = FxHashSet::default();
        for (index, train) in rules.trains().iter().enumerate() {
            let field = format!("rules.trains[{index}] ({})", train.name);
            if train.speed == 0 || train.loads == 0 {
                self.fault(&field, None, "a train needs a speed and loads of at least 1");
            }
            if !seen.insert(names::key(&train.name)) {
                self.fault(&field, None, "another train has the same name");
            }
        }
    }

    fn read_map(&mut self, draft: &Draft) -> (Rows<PostId>, Vec<Post>) {
        if draft.legend.get(&' ').is_some_and(Option::is_some) {
            self.fault("legend", None, "a space is no milepost, and cannot be given a terrain");
        }
        // A terrain needs a price only if the map uses it, so each is looked up when first met.
        let mut terrains: FxHashMap<char, Option<PriceId>> = FxHashMap::default();
        let (odd, mut shifted_line, mut posts) = (draft.is_odd(), None, Vec::new());
        let ids = Rows::new(&draft.map, |at, symbol| {
            if symbol == ' ' {
                return NO_POST;
            }
            let Some(price) = *terrains.entry(symbol).or_insert_with(|| self.terrain(draft, at, symbol)) else {
                return NO_POST;
            };
            if !draft.grid.on_lattice(at, odd) && shifted_line.replace(at.y) != Some(at.y) {
                let parity = if odd { "odd" } else { "even" };
                let cause = format!(
                    "the milepost at {at} is off the hex grid, where x + y is {parity}; is the line shifted by one?"
                );
                self.fault(&format!("map line {}", at.y), Some(at), cause);
            }
            posts.push(Post { at, price, city: None, featured: false });
            PostId(posts.len() as u32 - 1)
        });
        if posts.is_empty() {
            self.fault("map", None, "there are no mileposts");
        }
        (ids, posts)
    }

    fn terrain(&mut self, draft: &Draft, at: Point, symbol: char) -> Option<PriceId> {
        let cause = match draft.legend.get(&symbol) {
            Some(terrain) => {
                return terrain.as_ref().map(|name| self.price(&format!("legend.{symbol}"), Some(at), name));
            }
            None if symbol == '\t' => format!("there is a tab at {at}; use spaces, so that columns can be counted"),
            None => format!("{symbol:?} at {at} is not in the legend"),
        };
        self.fault(&format!("map line {}", at.y), Some(at), cause);
        None
    }

    fn post(&mut self, board: &Board, field: &str, at: Point) -> Option<PostId> {
        let post = board.post(at);
        if post.is_none() {
            self.fault(field, Some(at), format!("there is no milepost at {at}"));
        }
        post
    }

    fn place_cities(&mut self, board: &mut Board) {
        let mut seen = FxHashMap::default();
        for (index, city) in board.draft.cities.iter().enumerate() {
            let (field, at) = (format!("cities[{index}] ({})", city.name), Some(city.at));
            if city.name.is_empty() {
                self.fault(&field, at, "a city needs a name");
            } else if let Some(other) = seen.insert(names::key(&city.name), city.at) {
                self.fault(&field, at, format!("the city at {other} has the same name"));
            }
            let price = self.price(&field, at, city.size.word());
            self.post(board, &field, city.at);
            let points = city.area(board.grid(), |at| board.post(at).is_some());
            let area: Vec<_> = points.into_iter().filter_map(|at| board.post(at)).collect();
            if let Some(other) = area.iter().find_map(|&post| board.city_index(post)) {
                self.fault(&field, at, format!("it overlaps {}", board.cities()[other].name));
            }
            for post in &area {
                board.posts[post.index()] = Post { price, city: Some(index as u16), ..board.posts[post.index()] };
            }
            board.areas.push(area);
        }
    }

    fn ordinary_edge(&mut self, board: &Board, field: &str, edge: Edge) {
        let [a, b] = edge.ends();
        if self.post(board, field, a).and_then(|_| self.post(board, field, b)).is_some()
            && !board.grid().are_adjacent(a, b)
        {
            self.fault(field, Some(a), format!("{a} and {b} are not neighbours"));
        }
    }

    fn place_waters_and_barriers(&mut self, board: &mut Board) {
        for (index, water) in board.draft.waters.iter().enumerate() {
            let field = format!("waters[{index}] ({})", water.label());
            board.water_prices.push(self.price(&field, water.edges.first().map(|edge| edge.ends()[0]), &water.kind));
            for &edge in &water.edges {
                self.ordinary_edge(board, &field, edge);
                board.features.entry(edge).or_default().waters.push(index);
            }
        }
        for (index, &edge) in board.draft.barriers.iter().enumerate() {
            self.ordinary_edge(board, &format!("barriers[{index}]"), edge);
            board.features.entry(edge).or_default().barrier = true;
        }
    }

    fn place_links(&mut self, board: &mut Board) {
        for (index, link) in board.draft.links.iter().enumerate() {
            let (field, [a, b]) = (format!("links[{index}] ({})", link.label()), link.ends.ends());
            self.amount(&field, link.price);
            match (link.kind.has_price(), link.price) {
                (false, Some(_)) => self.fault(&field, Some(a), format!("a {} has no price", link.kind)),
                (true, None) => self.fault(&field, Some(a), format!("a {} needs a price", link.kind)),
                _ => {}
            }
            let has_ferry_rules = link.players.is_some() || link.stops.is_some() || link.needs_level.is_some();
            if has_ferry_rules && link.kind != LinkKind::Ferry {
                self.fault(&field, Some(a), "only a ferry has players, stops or needs_level");
            }
            let (Some(from), Some(to)) = (self.post(board, &field, a), self.post(board, &field, b)) else { continue };
            if from == to {
                self.fault(&field, Some(a), "both ends are the same milepost");
                continue;
            }
            if let Some(other) = board.features.entry(link.ends).or_default().link.replace(index) {
                self.fault(&field, Some(a), format!("{} joins the same mileposts", board.links()[other].label()));
                continue;
            }
            for (end, far) in [(from, to), (to, from)] {
                board.linked.entry(end).or_default().push(far);
                if link.kind != LinkKind::Ferry {
                    continue;
                }
                let at = board.point(end);
                if let Some(city) = board.major_at(end) {
                    let cause = format!("the port at {at} is part of {}, a major city", board.cities()[city].name);
                    self.fault(&field, Some(at), cause);
                }
                if let Some(other) = board.ferries.insert(end, index) {
                    self.fault(
                        &field,
                        Some(at),
                        format!("the port at {at} already serves {}", board.links()[other].label()),
                    );
                }
            }
        }
    }

    fn read_cards(&mut self, board: &mut Board) {
        let mut cities = FxHashMap::default();
        for (card, demands) in board.draft.cards.iter_mut().enumerate() {
            for (index, demand) in demands.iter_mut().enumerate().filter(|(_, demand)| !demand.is_blank()) {
                if self.faults.len() == MAX_FAULTS {
                    return;
                }
                let field = format!("cards[{card}][{index}] (card {})", card + 1);
                self.amount(&field, Some(demand.pays));
                if demand.load.is_empty() {
                    self.fault(&field, None, "the demand names no load");
                }
                match cities.entry(demand.to.clone()).or_insert_with(|| board.city_names.whole(&demand.to)) {
                    Ok(city) => demand.to.clone_from(&board.draft.cities[*city].name),
                    Err(_) if demand.to.trim().is_empty() => self.fault(&field, None, "the demand names no city"),
                    Err(cause) => self.fault(&field, None, cause),
                }
            }
            demands.retain(|demand| !demand.is_blank());
        }
    }
}
