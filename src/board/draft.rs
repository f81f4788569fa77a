//! A board as it is saved. A draft may be wrong; [`super::Board`] never is.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::{PlayersAllowed, Rules};
use crate::files;
use crate::grid::{Edge, Grid, Point};
use crate::json::{self, ParseError, is_default};
use crate::keywords::keywords;
use crate::money::Money;
use crate::names::{self};

/// A Milepost board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Milepost board")]
pub struct Draft {
    /// Where a text editor finds this schema.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the file format.
    pub format: u32,
    pub name: String,
    /// Who made the board, and from what.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    pub grid: Grid,
    /// The price of each terrain, city size and kind of water.
    #[serde(deserialize_with = "json::unique_keys")]
    pub prices: IndexMap<String, Money>,
    /// The terrain that each map character stands for, or null for a place that cannot be entered.
    #[serde(deserialize_with = "json::unique_keys")]
    pub legend: IndexMap<char, Option<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Rules,
    /// How many columns and lines growing or cropping has moved the map by in all. Saved games follow it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shift: Option<Point>,
    /// One line of text for each row. A space is no milepost.
    pub map: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cities: Vec<City>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waters: Vec<Water>,
    /// Edges that cannot be built.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub barriers: Vec<Edge>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// The demand deck.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Card>,
    /// How many there are of each load. One that is not listed is unlimited.
    #[serde(default, deserialize_with = "json::unique_keys", skip_serializing_if = "IndexMap::is_empty")]
    pub chips: IndexMap<String, u32>,
    /// The keys of the notes of `milepost check` and the findings of `milepost playtest` that are intended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepted: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub photo: Option<Photo>,
}

/// A picture of the printed board, which the window can show under the plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Photo {
    /// A path from the board's file. Once the board is read, it is a full path.
    pub file: String,
    /// The coordinates of the first of `pixels`.
    pub origin: Point,
    /// The columns and lines from one of `pixels` to the next.
    pub spacing: u8,
    /// Line by line, where a mesh of coordinates lies in the upright picture.
    pub pixels: Vec<Vec<[i32; 2]>>,
}

keywords! {
    /// A major city is its milepost and that milepost's neighbours; the others are one milepost.
    CitySize { Small = "small", Medium = "medium", Major = "major" }
}

keywords! {
    /// A ferry is paid for at its port, and a tunnel on top of the milepost. A seam is an ordinary section where the
    /// board wraps round. A gate is everyone's track.
    LinkKind { Ferry = "ferry", Tunnel = "tunnel", Seam = "seam", Gate = "gate" }
}

impl LinkKind {
    pub fn has_price(self) -> bool {
        matches!(self, Self::Ferry | Self::Tunnel)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct City {
    pub name: String,
    pub size: CitySize,
    pub at: Point,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loads: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Water {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// An entry of `prices`.
    pub kind: String,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Link {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub kind: LinkKind,
    pub ends: Edge,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Money>,
    /// How many players may build to this ferry, in place of the board's limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<u32>,
    /// False for a ferry that a train crosses without stopping.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stops: Option<bool>,
    /// The lowest level of train that this ferry carries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs_level: Option<u32>,
}

pub type Card = Vec<Demand>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Demand {
    pub load: String,
    /// The city that wants the load.
    pub to: String,
    pub pays: Money,
}

impl Draft {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        json::parse_saved(text, json::Kind::Board)
    }

    /// The text of the board's file, if it is saved at `path`.
    pub fn to_text(&self, path: Option<&Path>) -> String {
        let photo =
            self.photo.clone().map(|photo| Photo { file: files::reference(photo.file.as_ref(), path), ..photo });
        json::to_text(&Self { photo, ..self.clone() })
    }

    /// The columns and lines from where the map lay at an `earlier` shift to where it lies now.
    pub fn moved_since(&self, earlier: Option<Point>) -> (i32, i32) {
        earlier.unwrap_or(Point::ZERO).offset_to(self.shift.unwrap_or(Point::ZERO))
    }

    /// Each once, as it is spelt.
    pub fn supplied_loads(&self) -> impl Iterator<Item = &str> {
        self.cities.iter().flat_map(|city| &city.loads).map(String::as_str).unique()
    }

    /// Whether the note or the finding with this key is intended.
    pub fn accepts(&self, key: &str) -> bool {
        let key = names::fold(key);
        self.accepted.iter().any(|other| names::fold(other) == key)
    }

    /// `None` for a load that is unlimited.
    pub fn chips_of(&self, load: &str) -> Option<u32> {
        let load = names::fold(load);
        self.chips.iter().find(|(other, _)| names::fold(other) == load).map(|(_, &chips)| chips)
    }

    pub fn photo_path(&self) -> Option<&Path> {
        self.photo.as_ref().map(|photo| Path::new(&photo.file))
    }

    /// Whether a map character is a milepost.
    pub fn is_post(&self, symbol: char) -> bool {
        symbol != ' ' && self.legend.get(&symbol).is_some_and(Option::is_some)
    }

    /// Every character of the map but the spaces.
    pub fn symbols(&self) -> impl Iterator<Item = (Point, char)> {
        self.map.iter().enumerate().flat_map(|(y, row)| {
            let symbols = row.chars().enumerate().filter(|&(_, symbol)| symbol != ' ');
            symbols.map(move |(x, symbol)| (Point::new(x as i32, y as i32), symbol))
        })
    }

    /// The map's columns and lines.
    pub fn size(&self) -> (i32, i32) {
        let columns = self.map.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        (columns as i32, self.map.len() as i32)
    }

    /// Whether x + y is odd for most mileposts.
    pub fn is_odd(&self) -> bool {
        let posts = self.symbols().filter(|&(_, symbol)| self.is_post(symbol));
        posts.map(|(at, _)| if at.is_odd() { 1 } else { -1 }).sum::<i64>() > 0
    }
}

impl City {
    /// The mileposts that the city covers, its centre first.
    pub fn area(&self, grid: Grid, is_post: impl Fn(Point) -> bool) -> Vec<Point> {
        let ring = grid.neighbours(self.at, is_post).filter(|_| self.size == CitySize::Major);
        std::iter::once(self.at).chain(ring).collect()
    }
}

impl Water {
    pub fn is_river(&self) -> bool {
        Self::is_river_kind(&self.kind)
    }

    pub fn is_river_kind(kind: &str) -> bool {
        names::key(kind).contains("river")
    }

    pub fn given_name(&self) -> Option<String> {
        given(&self.name)
    }

    /// Its name, or else its kind.
    pub fn label(&self) -> String {
        self.given_name().unwrap_or_else(|| names::key(&self.kind))
    }
}

impl Link {
    /// With no name and no rules of its own. A kind that has no price ignores `price`.
    pub fn new(kind: LinkKind, ends: Edge, price: Money) -> Self {
        let price = kind.has_price().then_some(price);
        Self { name: None, kind, ends, price, players: None, stops: None, needs_level: None }
    }

    /// The same link as another kind, without the fields that the new kind lacks.
    pub fn with_kind(&self, kind: LinkKind) -> Self {
        if kind == self.kind {
            return self.clone();
        }
        Self { name: self.name.clone(), ..Self::new(kind, self.ends, self.price.unwrap_or_default()) }
    }

    /// Whether a train ends its turn at the port.
    pub fn stops_trains(&self) -> bool {
        self.kind == LinkKind::Ferry && self.stops != Some(false)
    }

    pub fn given_name(&self) -> Option<String> {
        given(&self.name)
    }

    /// Its name, or else its kind and ends.
    pub fn label(&self) -> String {
        self.given_name().unwrap_or_else(|| format!("{} {}", self.kind, self.ends))
    }
}

fn given(name: &Option<String>) -> Option<String> {
    name.as_deref().map(names::tidy).filter(|name| !name.is_empty())
}

impl Demand {
    /// Whether it is a row that nobody has filled in.
    pub fn is_blank(&self) -> bool {
        self.load.trim().is_empty() && self.to.trim().is_empty()
    }
}

impl std::fmt::Display for Demand {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} to {}", self.load, self.to)
    }
}

impl PlayersAllowed {
    pub fn in_city(&self, size: CitySize) -> Option<u32> {
        match size {
            CitySize::Small => self.small,
            CitySize::Medium => self.medium,
            CitySize::Major => None,
        }
    }
}
