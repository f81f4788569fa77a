//! The boards and games that are timed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use emath::pos2;
use fastrand::Rng;
use milepost::board::{Board, City, CitySize, Demand, Draft, Source, Water};
use milepost::control::Control;
use milepost::game::Game;
use milepost::grid::Grid;
use milepost::money::Money;
use milepost::plan::{self, Position, Question, Setting, Stop};

/// Mileposts across and down, for about 25,000, 250,000 and 1,000,000.
const SIZES: [u16; 3] = [159, 500, 1000];

/// Ranges of hills, lakes, rivers, 60 cities and a deck, from a fixed seed.
fn generated(side: u16) -> Draft {
    let (mut draft, rng) =
        (Draft::blank("Generated", Grid::HexRows, side, side).unwrap(), &mut Rng::with_seed(side.into()));
    let terrain = |(at, _): (milepost::grid::Point, char)| {
        let (x, y) = (at.x as f32 / 2.0, at.y as f32);
        let height = (x / 7.0 + (y / 11.0).sin()).sin() * (y / 6.0).cos()
            + (x / 61.0).sin() * (y / 47.0).sin()
            + 0.5 * rng.f32();
        [(1.55, 'A'), (0.65, '^'), (-1.35, '.')]
            .into_iter()
            .find(|&(least, _)| height > least)
            .map(|(_, symbol)| (at, symbol))
    };
    let posts: Vec<_> = draft.symbols().filter_map(terrain).collect();
    draft.set_map(&posts).unwrap();
    for river in 0..side / 25 {
        let stroke = (0..side).map(|y| {
            pos2(f32::from(river) * 25.0 + 12.0 + 6.0 * (f32::from(y + 9 * river) / 8.0).sin(), f32::from(y) * 0.866)
        });
        let edges = milepost::edit::crossed_edges(&draft, &stroke.collect::<Vec<_>>());
        draft.waters.push(Water { name: Some(format!("River {river}")), kind: "river".into(), edges });
    }
    while draft.cities.len() < 60 {
        let (index, (at, symbol)) = (draft.cities.len(), posts[rng.usize(..posts.len())]);
        if symbol == '^' && draft.cities.iter().all(|city| draft.grid.distance(city.at, at) > 4) {
            let size = if index < 8 { CitySize::Major } else { CitySize::ALL[index % 2] };
            draft.cities.push(City {
                name: format!("Town {index}"),
                size,
                at,
                loads: vec![format!("Load {}", index % 25)],
            });
        }
    }
    let mut demand = || Demand {
        load: format!("Load {}", rng.u8(..25)),
        to: format!("Town {}", rng.u8(..60)),
        pays: Money(rng.u64(10..60)),
    };
    draft.cards = (0..60).map(|_| vec![demand(), demand(), demand()]).collect();
    draft.rules.majors_to_win = Some(7);
    draft
}

/// The generated boards, as files in `folder`, each with a label.
pub fn large(folder: &Path) -> Vec<(String, PathBuf)> {
    let write = |(side, label): (u16, &str)| {
        let path = folder.join(format!("{label}.json"));
        std::fs::write(&path, generated(side).to_text(None)).unwrap();
        (label.into(), path)
    };
    SIZES.into_iter().zip(["25k", "250k", "1M"]).map(write).collect()
}

/// The tutorial, a full-size board and the generated ones.
pub fn all(folder: &Path) -> Vec<(String, PathBuf)> {
    ["tutorial", "europe"].map(|name| (name.into(), name.into())).into_iter().chain(large(folder)).collect()
}

pub fn open(name: impl AsRef<Path>) -> Position {
    Position::open(Source::named(name, Path::new("")).board().unwrap().into())
}

pub fn cities(board: &Board, rng: &mut Rng, count: usize) -> Question {
    let mut stops: Vec<_> = board.cities().iter().map(|city| Stop::City(city.name.clone())).collect();
    rng.shuffle(&mut stops);
    Question::joining(stops.into_iter().take(count))
}

/// Four players who have each built to `rounds` cities, the first with three cards of the deck.
pub fn mid_game(name: &Path, seed: u64, rounds: usize) -> (Game, Position) {
    let (source, rng) = (Source::named(name, Path::new("")), &mut Rng::with_seed(seed));
    let (board, mut game) = (Arc::new(source.board().unwrap()), Game::new(&source, 4));
    let seated = |game: &Game, seat| {
        Position::new(board.clone(), Setting { game: Some((game.clone().into(), seat)), ..Setting::default() }).unwrap()
    };
    for seat in (0..4).cycle().take(4 * rounds) {
        if let Ok(plan) = plan::cheapest_plan(&seated(&game, seat), &cities(&board, rng, 1), &Control::default()) {
            game.players[seat].track.extend(plan.sections().map(plan::Step::edge));
        }
    }
    game.players[0].hand = rng.choose_multiple(board.draft().cards.iter().cloned(), 3);
    let position = seated(&game, 0);
    (game, position)
}
