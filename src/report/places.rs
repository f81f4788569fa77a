//! Places as they can be found on the printed board: by cities, headings and counts.

use itertools::Itertools;

use crate::board::{Board, CitySize, Link, PostId};
use crate::grid::{Point, Stretch};
use crate::plan::Stop;

pub const HOW_TO_COUNT: &str = "A place such as 3 SW of a city is counted in mileposts from the city's centre.";

/// "Lyon", "Paris's east corner" or "3 SW of Paris". Only a board with no cities needs coordinates.
pub fn landmark(at: Point, board: &Board) -> String {
    match board.city_at(at) {
        Some(city) if city.size == CitySize::Major && city.at != at => {
            format!("{}'s {} corner", city.name, board.grid().heading(city.at, at).in_words())
        }
        Some(city) => city.name.clone(),
        None => bearing(at, board),
    }
}

/// As [`landmark`], where any milepost of a city will do.
pub fn city_or_landmark(at: Point, board: &Board) -> String {
    board.city_at(at).map_or_else(|| bearing(at, board), |city| city.name.clone())
}

/// A stop as it is typed, unless that is in coordinates.
pub fn stop(stop: &Stop, board: &Board) -> String {
    if let Stop::Post(at) = stop { landmark(*at, board) } else { stop.to_string() }
}

fn bearing(at: Point, board: &Board) -> String {
    let Some(bearing) = board.bearing(at) else { return at.to_string() };
    let stretch = |&Stretch { step, count }: &Stretch| {
        format!("{count} {}", board.grid().heading(Point::ZERO, Point::ZERO.shifted(step)))
    };
    format!("{} of {}", bearing.stretches.iter().map(stretch).join(" and "), board.cities()[bearing.city].name)
}

/// "the port of the Holland to London ferry (2 W of Holland)", if it is a port and no city.
pub(super) fn port(at: Point, board: &Board) -> Option<String> {
    let post = board.post(at).filter(|&post| board.city_index(post).is_none())?;
    let ferry = link_from(post, &board.links()[board.ferry_at(post)?], board);
    Some(format!("the port of {} ({})", with_article(&ferry), bearing(at, board)))
}

/// A link's name, or else the cities that it runs between, starting at the end `near`.
pub(super) fn link_from(near: PostId, link: &Link, board: &Board) -> String {
    let by_cities = || {
        let far = board.ends(link.ends)?.into_iter().find(|&end| end != near)?;
        let [from, to] = [near, far].map(|end| board.city_behind(end).map(|city| &board.cities()[city].name));
        let (from, to) = from.zip(to)?;
        Some(if from == to { format!("{from} {}", link.kind) } else { format!("{from} to {to} {}", link.kind) })
    };
    link.given_name().or_else(by_cities).unwrap_or_else(|| link.label())
}

/// The same for the link with this index, from whichever end.
pub(super) fn link_name(link: usize, board: &Board) -> String {
    let link = &board.links()[link];
    board.ends(link.ends).map_or_else(|| link.label(), |[near, _]| link_from(near, link, board))
}

pub(super) fn with_article(name: &str) -> String {
    let stands_alone = ["lake ", "loch ", "the "].iter().any(|word| name.to_lowercase().starts_with(word));
    if stands_alone { name.into() } else { format!("the {name}") }
}
