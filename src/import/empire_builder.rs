//! The transcription of Empire Builder's fifth edition, in `eb-board-mileposts.json` and the files beside it.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;

use super::builder::Builder;
use crate::board::{CitySize, Demand};
use crate::deck::MAX_CARD_NUMBER;
use crate::files::FileError;
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::{names, words};

pub(super) const MAP: &str = "eb-board-mileposts.json";
const CARDS: &str = "eb-demand-cards.json";
/// The board's key prices a lake channel as a river.
const CHANNEL_PRICE: Money = Money(2);
/// In columns and lines.
const MARGIN: i32 = 2;

#[derive(Deserialize)]
struct Map {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    a: i16,
    b: i16,
    cls: String,
}

#[derive(Deserialize)]
struct Cities {
    cities: Vec<City>,
}

#[derive(Deserialize)]
struct City {
    cell: [i16; 2],
    name: String,
    #[serde(rename = "type")]
    size: CitySize,
    #[serde(default)]
    loads: Vec<String>,
}

/// An edge is the `a` and `b` of one end, then of the other.
#[derive(Deserialize)]
struct Crossings {
    plus2: Vec<[i16; 4]>,
    impassable: Vec<[i16; 4]>,
    /// The lake channels.
    #[serde(default)]
    house_marked_crossings: Vec<[i16; 4]>,
}

#[derive(Deserialize)]
struct Wanted {
    city: String,
    load: String,
    payout: Money,
}

/// From the files' cells to the map. `a` runs down and to the right, and `b` straight down.
#[derive(Clone, Copy)]
struct Frame {
    shift: (i32, i32),
}

impl Frame {
    /// Leaves a margin at the left and the top of some cells.
    fn around(cells: &[&Cell]) -> Self {
        let points = cells.iter().map(|cell| Self { shift: (0, 0) }.point([cell.a, cell.b])).collect_vec();
        let least = |of: fn(&Point) -> i32| points.iter().map(of).min().unwrap_or(0);
        Self { shift: (MARGIN - least(|at| at.x), MARGIN - least(|at| at.y)) }
    }

    fn point(self, cell: [i16; 2]) -> Point {
        let [a, b] = cell.map(i32::from);
        Point::new(a, a + 2 * b).shifted(self.shift)
    }

    fn edge(self, &[a, b, far_a, far_b]: &[i16; 4]) -> Edge {
        Edge::new(self.point([a, b]), self.point([far_a, far_b]))
    }
}

pub(super) fn read(builder: &mut Builder) -> Result<(), FileError> {
    builder.price("lake", CHANNEL_PRICE);
    let frame = read_mileposts(builder)?;
    let cities: Option<Cities> = builder.read_optional("eb-cities-verified.json", "cities")?;
    let mut cities = cities.map_or(Vec::new(), |file| file.cities);
    if let Some(crossings) = builder.read_optional::<Crossings>("eb-crossings-verified.json", "rivers and lakes")? {
        let channels = &crossings.house_marked_crossings;
        channels.iter().for_each(|edge| builder.water(frame.edge(edge), "lake", None));
        let rivers = crossings.plus2.iter().map(|edge| frame.edge(edge));
        let channels = channels.iter().map(|edge| frame.edge(edge)).collect_vec();
        rivers.filter(|edge| !channels.contains(edge)).for_each(|edge| builder.water(edge, "river", None));
        crossings.impassable.iter().for_each(|edge| builder.barrier(frame.edge(edge)));
        builder.note(
            "Which lake channels may be crossed is the transcriber's house rule; hold them against your board.".into(),
        );
    }
    let deck = read_deck(builder)?;
    mend_slips(builder, &mut cities, &deck);
    for city in &cities {
        builder.city_on_post(frame.point(city.cell), &city.name, city.size);
        city.loads.iter().for_each(|load| builder.supply(&words::capitalized(load), std::slice::from_ref(&city.name)));
    }
    for card in deck {
        let demand =
            |wanted: Wanted| Demand { load: words::capitalized(&wanted.load), to: wanted.city, pays: wanted.payout };
        builder.card(card.into_iter().map(demand));
    }
    Ok(())
}

fn read_mileposts(builder: &mut Builder) -> Result<Frame, FileError> {
    let map: Map = builder.read(MAP)?;
    let on_land = map.cells.iter().filter(|cell| cell.cls != "none").collect_vec();
    let frame = Frame::around(&on_land);
    for cell in on_land {
        let at = frame.point([cell.a, cell.b]);
        match cell.cls.as_str() {
            "clear" | "city" => builder.post(at, "clear"),
            "mtn" => builder.post(at, "mountain"),
            "edge" => {
                builder.note(format!("The place at {at} is on a cut of the board and was never read; it was left out."))
            }
            other => return Err(builder.blame(format!("cls: \"{other}\" is no known kind of milepost"))),
        }
    }
    Ok(frame)
}

/// Each card in the place that its number gives it.
fn read_deck(builder: &mut Builder) -> Result<Vec<Vec<Wanted>>, FileError> {
    let in_own_folder = format!("../Cards/{CARDS}");
    let file = if builder.has(&in_own_folder) { &in_own_folder } else { CARDS };
    let cards: Option<IndexMap<String, Vec<Wanted>>> = builder.read_optional(file, "cards")?;
    let mut deck = Vec::new();
    for (key, card) in cards.into_iter().flatten() {
        let number = key.trim().parse().ok().filter(|number| (1..=MAX_CARD_NUMBER).contains(number));
        let number: usize = number.ok_or_else(|| builder.blame(format!("\"{key}\" is no card's number")))?;
        deck.resize_with(deck.len().max(number), Vec::new);
        if !deck[number - 1].is_empty() {
            return Err(builder.blame(format!("there are two cards with the number {number}")));
        }
        deck[number - 1] = card;
    }
    Ok(deck)
}

/// The cities' file was typed once, and each name on the cards many times. So a name that no card has, one letter away
/// from one that only cards have or that is a load already, is a slip.
fn mend_slips(builder: &mut Builder, cities: &mut [City], deck: &[Vec<Wanted>]) {
    let loads = deck.iter().flatten().map(|wanted| wanted.load.as_str()).unique().collect_vec();
    let is_city = |name: &str| cities.iter().any(|city| names::fold(&city.name) == names::fold(name));
    let places = deck.iter().flatten().map(|wanted| wanted.city.as_str());
    let (known_places, strange_places): (Vec<_>, Vec<_>) = places.duplicates().partition(|name| is_city(name));
    let mut mend = |name: &mut String, right: &[&str], spellings: &[&str]| {
        let distance = |other: &str| strsim::damerau_levenshtein(&names::fold(name), &names::fold(other));
        if right.iter().all(|other| distance(other) > 0)
            && let Ok(&spelling) = spellings.iter().filter(|other| distance(other) == 1).exactly_one()
        {
            builder.note(format!("\"{name}\" was taken for {spelling}, as the cards have it."));
            *name = spelling.into();
        }
    };
    for city in cities {
        mend(&mut city.name, &known_places, &strange_places);
        city.loads.iter_mut().for_each(|load| mend(load, &loads, &loads));
    }
}
