//! Tracing cities, straits and rivers, on a picture that is painted here so that all of it is known.

use emath::{Pos2, pos2};
use image::{Rgb, RgbImage};
use itertools::Itertools;
use milepost::board::{Board, CitySize, Draft};
use milepost::control::Control;
use milepost::edit::crossed_edges;
use milepost::grid::{Edge, Grid, Point};
use milepost::money::Money;
use milepost::trace::{self, Clicks, Picture, Traced};

use crate::support::point;

/// Pixels from one milepost to the next.
const PITCH: f32 = 36.0;
const CITIES: [(&str, CitySize); 9] = [
    ("8,4", CitySize::Major),
    ("40,18", CitySize::Major),
    ("10,18", CitySize::Major),
    ("16,4", CitySize::Medium),
    ("41,5", CitySize::Medium),
    ("17,13", CitySize::Medium),
    ("7,11", CitySize::Small),
    ("30,8", CitySize::Small),
    ("28,20", CitySize::Small),
];

fn position(at: &str) -> Pos2 {
    Grid::HexRows.position(point(at))
}

fn click(on_board: Pos2) -> [f32; 2] {
    (on_board * PITCH).into()
}

/// It runs from north to south.
fn river_at(y: f32) -> Pos2 {
    pos2(11.3 + 0.9 * (0.6 * y).sin(), y)
}

/// The lake lies between two lines of mileposts, and covers none.
fn is_lake(at: Pos2) -> bool {
    (16.2..20.8).contains(&at.x) && (at.y - 11.5 * Grid::HexRows.pitch().y).abs() < 0.22
}

fn colour(at: Pos2) -> [u8; 3] {
    let off_post = Grid::HexRows.position(Grid::HexRows.nearest(at, false)).distance(at);
    let is_in = |&(centre, size): &(&str, CitySize)| {
        let off = at - position(centre);
        match size {
            CitySize::Small => off.length() < 0.29,
            CitySize::Medium => off.abs().max_elem() < 0.29,
            CitySize::Major => off.length() < 0.93,
        }
    };
    match () {
        _ if !(1.3..23.7).contains(&at.x) || !(1.3..20.4).contains(&at.y) || is_lake(at) => [60, 140, 190],
        _ if off_post < 0.08 => [20, 20, 20],
        _ if CITIES.iter().any(is_in) => [200, 50, 40],
        _ if river_at(at.y).distance(at) < 0.06 => [50, 100, 150],
        _ => [235, 230, 215],
    }
}

fn traced() -> (Traced, Picture) {
    let pixels = RgbImage::from_fn(900, 790, |x, y| Rgb(colour(pos2(x as f32 + 0.5, y as f32 + 0.5) / PITCH)));
    let picture = Picture { path: "board.png".into(), pixels: image::imageops::fast_blur(&pixels, 0.7) };
    let clicks = Clicks {
        neighbours: ["32,14", "34,14", "33,15"].map(position).map(click).into(),
        examples: [("steppe".into(), ["6,8", "36,4", "34,20"].map(position).map(click).into())].into(),
        sea: vec![click(pos2(0.6, 9.0))],
        cities: [0, 3, 6].map(|city| (CITIES[city].1, vec![click(position(CITIES[city].0))])).into(),
        rivers: vec![click(river_at(4.7)), click(river_at(13.4))],
        prices: [("Steppe".into(), Money(2))].into(),
        ..Clicks::new(Grid::HexRows)
    };
    (trace::trace(&picture, &clicks, &Control::default()).unwrap(), picture)
}

/// The river's true course, or one beside it, on the traced map.
fn river_on(traced: &Traced, aside: f32) -> Vec<Pos2> {
    let at = traced.draft.cities[0].at;
    let shift = Grid::HexRows.position(at) - traced.pixels[&at] / PITCH;
    (14..203).map(|tenths| river_at(tenths as f32 / 10.0) + shift + emath::vec2(aside, 0.0)).collect()
}

/// The share of the edges of either that both have.
fn agreement(found: &[Edge], truth: &[Edge]) -> f32 {
    found.iter().filter(|edge| truth.contains(edge)).count() as f32 / found.iter().chain(truth).unique().count() as f32
}

#[test]
fn cities_a_strait_and_a_river_are_found_from_one_example_each() {
    let traced = traced().0;
    let on_print = |at: Point| Grid::HexRows.nearest(traced.pixels[&at] / PITCH, false);
    let Draft { cities, waters, rules, .. } = &traced.draft;
    let found = cities.iter().map(|city| (on_print(city.at), city.size)).sorted().collect_vec();
    assert_eq!(found, CITIES.iter().map(|&(at, size)| (point(at), size)).sorted().collect_vec());
    let board = Board::new(traced.draft.clone()).unwrap();
    assert!(board.majors().all(|city| board.area(city).len() == 7));
    assert_eq!((rules.majors_to_win, traced.draft.price_of("steppe")), (Some(2), Some(Money(2))));

    let [river, lake] = &waters[..] else { panic!("{waters:?}") };
    assert!(agreement(&river.edges, &crossed_edges(&traced.draft, &river_on(&traced, 0.0))) > 0.8);
    let is_wet =
        |edge: &Edge| is_lake(Grid::HexRows.middle(Edge::new(on_print(edge.ends()[0]), on_print(edge.ends()[1]))));
    assert_eq!((lake.kind.as_str(), lake.edges.iter().filter(|edge| is_wet(edge)).count()), ("lake", 10));
    assert_eq!(lake.edges.len(), 10);
}

#[test]
fn a_careless_stroke_is_pulled_onto_the_printed_river() {
    let (traced, picture) = traced();
    let (truth, careless) = (crossed_edges(&traced.draft, &river_on(&traced, 0.0)), river_on(&traced, 0.3));
    let followed = trace::follow_print(&careless, &traced.draft, &picture);
    let [before, after] = [careless, followed].map(|line| agreement(&crossed_edges(&traced.draft, &line), &truth));
    assert!(before < 0.6 && after > 0.75, "{before} {after}");
}
