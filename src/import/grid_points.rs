//! The transcription that lists its points, in `gridPoints.json`.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;

use super::builder::Builder;
use crate::board::{CitySize, Demand};
use crate::files::FileError;
use crate::grid::{Edge, Grid, Point};
use crate::money::Money;

pub(super) const MAP: &str = "gridPoints.json";

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GridPoint {
    id: String,
    r#type: String,
    name: Option<String>,
    grid_x: i16,
    grid_y: i16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ferries {
    ferry_points: Vec<Ferry>,
}

#[derive(Deserialize)]
struct Ferry {
    #[serde(rename = "Name")]
    name: String,
    connections: [String; 2],
    cost: Money,
}

/// Edges are written `row,column|row,column`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Crossings {
    river_edges: Vec<String>,
    non_river_water_edges: Vec<String>,
    #[serde(default)]
    river_attribution: IndexMap<String, Vec<String>>,
    #[serde(default)]
    overrides: Overrides,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Overrides {
    force_river_edges: Vec<String>,
    force_non_river_water_edges: Vec<String>,
    exclude_edges: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct River {
    name: String,
    edges: Vec<RiverEdge>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct RiverEdge {
    start: Place,
    end: Place,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Place {
    row: i16,
    col: i16,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Loads {
    load_configuration: Vec<Load>,
}

#[derive(Deserialize)]
struct Load {
    #[serde(default)]
    count: serde_json::Value,
    #[serde(flatten)]
    suppliers: IndexMap<String, Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Deck {
    demand_cards: Vec<Card>,
}

#[derive(Deserialize)]
struct Card {
    demands: Vec<Wanted>,
}

#[derive(Deserialize)]
struct Wanted {
    resource: String,
    city: String,
    payment: Money,
}

/// Odd rows stand half a milepost to the right.
fn point(column: i16, row: i16) -> Point {
    Point::new(2 * i32::from(column) + i32::from(row & 1), row.into())
}

pub(super) fn read(builder: &mut Builder) -> Result<(), FileError> {
    let points: Vec<GridPoint> = builder.read(MAP)?;
    for (index, post) in points.iter().enumerate() {
        let (at, name) = (point(post.grid_x, post.grid_y), post.name.as_deref());
        match post.r#type.as_str() {
            "Water" => {}
            "Milepost" | "Ferry Port" => builder.post(at, "clear"),
            "Mountain" | "Alpine" => builder.post(at, &post.r#type),
            "Small City" => builder.city(at, name, CitySize::Small),
            "Medium City" => builder.city(at, name, CitySize::Medium),
            "Major City" | "Major City Outpost" => builder.city(at, name, CitySize::Major),
            other => return Err(builder.blame(format!("[{index}].Type: \"{other}\" is no known kind of milepost"))),
        }
    }
    builder.centre_majors();
    let ferries: Option<Ferries> = builder.read_optional("ferryPoints.json", "ferries")?;
    for ferry in ferries.into_iter().flat_map(|ferries| ferries.ferry_points) {
        // Some ids are given twice, but only ports and cities have names.
        let port = |id: &String| {
            points
                .iter()
                .filter(|post| post.id == *id)
                .max_set_by_key(|post| post.name.is_some())
                .into_iter()
                .exactly_one()
                .ok()
        };
        match ferry.connections.each_ref().map(|id| port(id).map(|port| point(port.grid_x, port.grid_y))) {
            [Some(a), Some(b)] => builder.ferry(Some(ferry.name.replace('_', "-")), Edge::new(a, b), ferry.cost),
            _ => {
                builder.note(format!("The ferry {} was left out: its ports are not two points of the map.", ferry.name))
            }
        }
    }
    read_waters(builder)?;
    let loads: Option<Loads> = builder.read_optional("load_cities.json", "loads")?;
    for entry in loads.into_iter().flat_map(|loads| loads.load_configuration) {
        for (load, cities) in &entry.suppliers {
            builder.supply(load, cities);
            builder.chips(load, &entry.count);
        }
    }
    let deck: Option<Deck> = builder.read_optional("demand_cards.json", "cards")?;
    for card in deck.into_iter().flat_map(|deck| deck.demand_cards) {
        builder.card(card.demands.into_iter().map(|wanted| Demand {
            load: wanted.resource,
            to: wanted.city,
            pays: wanted.payment,
        }));
    }
    Ok(())
}

/// `waterCrossings.json` has every wet edge. `rivers.json` has a few edges of each river, from which that file's
/// names were spread; where a name spread to two rivers, the nearer of those edges settles it.
fn read_waters(builder: &mut Builder) -> Result<(), FileError> {
    let rivers: Vec<River> = builder.read_optional("rivers.json", "own list of rivers")?.unwrap_or_default();
    let samples =
        rivers.iter().flat_map(|river| river.edges.iter().map(|edge| (&river.name, edge.edge()))).collect_vec();
    let Some(crossings): Option<Crossings> =
        builder.read_optional("waterCrossings.json", "lakes and most of its rivers")?
    else {
        samples.iter().for_each(|&(name, edge)| builder.water(edge, "river", Some(name)));
        return Ok(());
    };
    let parse = |text: &String| {
        let numbers: Option<Vec<i16>> = text.split([',', '|']).map(|number| number.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[row, column, far_row, far_column]) => Ok(Edge::new(point(column, row), point(far_column, far_row))),
            _ => Err(builder.blame(format!("\"{text}\" is not an edge such as \"3,4|3,5\""))),
        }
    };
    let lists = [
        (&crossings.non_river_water_edges, Some("lake")),
        (&crossings.river_edges, Some("river")),
        (&crossings.overrides.force_non_river_water_edges, Some("lake")),
        (&crossings.overrides.force_river_edges, Some("river")),
        (&crossings.overrides.exclude_edges, None),
    ];
    let mut kinds = BTreeMap::new();
    for (text, kind) in lists.into_iter().flat_map(|(edges, kind)| edges.iter().map(move |text| (text, kind))) {
        kinds.insert(parse(text)?, (kind, crossings.river_attribution.get(text)));
    }
    let unlisted = samples.iter().filter(|(_, edge)| !kinds.contains_key(edge)).count();
    for (edge, (kind, names)) in kinds {
        let distance = |name: &&String| {
            let own = samples.iter().filter(|(river, _)| river == name);
            own.map(|(_, sample)| Grid::HexRows.distance(sample.ends()[0], edge.ends()[0])).min().unwrap_or(u32::MAX)
        };
        let name = names.filter(|_| kind == Some("river")).and_then(|names| names.iter().min_by_key(distance));
        kind.into_iter().for_each(|kind| builder.water(edge, kind, name.map(String::as_str)));
    }
    if unlisted > 0 {
        let edges = crate::words::count(unlisted, "edge");
        builder.note(format!("Left out, as waterCrossings.json does not have them: {edges} of rivers.json."));
    }
    Ok(())
}

impl RiverEdge {
    /// Some ends have their row and column the wrong way round, which shows in their not being neighbours.
    fn edge(&self) -> Edge {
        let (start, end) = (point(self.start.col, self.start.row), point(self.end.col, self.end.row));
        let swapped = point(self.end.row, self.end.col);
        let is_swapped = !Grid::HexRows.are_adjacent(start, end) && Grid::HexRows.are_adjacent(start, swapped);
        Edge::new(start, if is_swapped { swapped } else { end })
    }
}
