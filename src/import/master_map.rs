//! The transcription whose mileposts list their neighbours, in `master_map.json`.

use indexmap::IndexMap;
use serde::Deserialize;

use super::builder::Builder;
use crate::board::{CitySize, Demand};
use crate::files::FileError;
use crate::grid::{Edge, Grid, Point};
use crate::money::Money;

pub(super) const MAP: &str = "master_map.json";

#[derive(Deserialize)]
struct Post {
    row: i16,
    col: i16,
    #[serde(rename = "type")]
    kind: String,
    city_name: Option<String>,
    neighbors: IndexMap<String, Crossing>,
    ferry_link: Option<Ferry>,
}

#[derive(Deserialize)]
struct Crossing {
    river: bool,
    river_name: Option<String>,
    lake: bool,
    lake_name: Option<String>,
}

#[derive(Deserialize)]
struct Ferry {
    to: String,
    cost_ecu: Money,
}

#[derive(Deserialize)]
struct Resource {
    cities: Vec<String>,
    #[serde(default)]
    amount: serde_json::Value,
}

#[derive(Deserialize)]
struct Route {
    city_name: String,
    resource_name: String,
    amount: Money,
}

impl Post {
    /// Odd rows stand half a milepost to the left.
    fn at(&self) -> Point {
        Point::new(2 * i32::from(self.col) + 1 - i32::from(self.row & 1), self.row.into())
    }
}

pub(super) fn read(builder: &mut Builder) -> Result<(), FileError> {
    let posts: IndexMap<String, Post> = builder.read(MAP)?;
    let places: rustc_hash::FxHashMap<_, _> = posts.iter().map(|(id, post)| (post.at(), id)).collect();
    for (id, post) in &posts {
        let (at, name) = (post.at(), post.city_name.as_deref());
        match post.kind.as_str() {
            "clear" | "ferry" => builder.post(at, "clear"),
            "mountain" | "alpine" => builder.post(at, &post.kind),
            "small_city" | "ferry_small_city" => builder.city(at, name, CitySize::Small),
            "medium_city" | "ferry_medium_city" => builder.city(at, name, CitySize::Medium),
            "large_city" => builder.city(at, name, CitySize::Major),
            other => return Err(builder.blame(format!("{id}.type: \"{other}\" is no known kind of milepost"))),
        }
        let edge_to = |other: &String| {
            let other = posts.get(other).ok_or_else(|| format!("{id} leads to {other}, which the file does not have"));
            other.map(|other| Edge::new(at, other.at()))
        };
        for (other, crossing) in &post.neighbors {
            let edge = edge_to(other).map_err(|cause| builder.blame(cause))?;
            if crossing.river {
                builder.water(edge, "river", crossing.river_name.as_deref());
            }
            if crossing.lake {
                builder.water(edge, "lake", crossing.lake_name.as_deref());
            }
        }
        for to in Grid::HexRows.neighbours(at, |at| places.contains_key(&at)) {
            if !post.neighbors.contains_key(places[&to]) && !posts[places[&to]].neighbors.contains_key(id) {
                builder.barrier(Edge::new(at, to));
            }
        }
        if let Some(ferry) = &post.ferry_link {
            builder.ferry(None, edge_to(&ferry.to).map_err(|cause| builder.blame(cause))?, ferry.cost_ecu);
        }
    }
    builder.centre_majors();
    let resources: Option<IndexMap<String, Resource>> = builder.read_optional("resources_to_cities.json", "loads")?;
    for (load, resource) in resources.iter().flatten() {
        builder.supply(load, &resource.cities);
        builder.chips(load, &resource.amount);
    }
    let cards: Option<Vec<Vec<Route>>> = builder.read_optional("route_cards.json", "cards")?;
    for card in cards.into_iter().flatten() {
        builder.card(card.into_iter().map(|route| Demand {
            load: route.resource_name,
            to: route.city_name,
            pays: route.amount,
        }));
    }
    Ok(())
}
