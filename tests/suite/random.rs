//! Seeded boards crowded with major cities, ferries, water and track, and questions to ask of them.

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use milepost::board::{Board, City, CitySize, Draft, Link, LinkKind, Source, Water};
use milepost::game::{Game, section_fault};
use milepost::grid::{Edge, Grid};
use milepost::money::Money;
use milepost::plan::{Position, Question, Setting, Stop};

/// Makes a change if the board stays valid.
fn attempt(draft: &mut Draft, change: impl FnOnce(&mut Draft)) {
    let mut changed = draft.clone();
    change(&mut changed);
    if Board::new(changed.clone()).is_ok() {
        *draft = changed;
    }
}

pub fn steps(board: &Board) -> Vec<Edge> {
    board.posts().flat_map(|a| board.beside(a).map(move |b| board.edge(a, b))).unique().collect()
}

/// Without `has_limits`, no city limits a player's sections.
pub fn draft(rng: &mut Rng, across: u16, down: u16, has_limits: bool) -> Draft {
    let mut draft = Draft::blank("Random", Grid::ALL[rng.usize(..4)], across, down).unwrap();
    for (at, _) in draft.symbols().skip(2).collect_vec() {
        draft.paint(&[at], rng.choice(".....^^AA ".chars().collect_vec()).unwrap());
    }
    if rng.bool() {
        draft.prices.values_mut().for_each(|price| *price = Money(rng.u64(..7)));
    }
    draft.rules.turn_budget = rng.choice([None, Some(20), Some(20), Some(5)]).unwrap().map(Money);
    draft.rules.major_city_starts.take_if(|_| rng.u8(..4) == 0);
    draft.rules.city_sections = has_limits.then(|| rng.u32(1..4));
    if !has_limits {
        draft.rules.players_allowed = Default::default();
    }
    let posts = draft.symbols().map(|(at, _)| at).collect_vec();
    let edges = steps(&Board::new(draft.clone()).unwrap());
    for index in 0..rng.usize(..3 + posts.len() / 4) {
        let (size, at) = (CitySize::ALL[rng.usize(..3)], posts[rng.usize(..posts.len())]);
        let city =
            City { name: format!("C{index}"), size, at, loads: Vec::from_iter(rng.bool().then(|| "Coal".into())) };
        attempt(&mut draft, |draft| draft.cities.push(city));
    }
    for kind in ["river", "lake"] {
        draft.waters.push(Water {
            name: None,
            kind: kind.into(),
            edges: edges.iter().copied().filter(|_| rng.u8(..7) == 0).collect(),
        });
    }
    draft.barriers = edges.iter().copied().filter(|_| rng.u8(..14) == 0).collect();
    for _ in 0..rng.usize(..2 + posts.len() / 10) {
        let (kind, ends) = (LinkKind::ALL[rng.usize(..6) % 4], [(); 2].map(|()| posts[rng.usize(..posts.len())]));
        let mut link = Link::new(kind, Edge::new(ends[0], ends[1]), Money(rng.u64(..7)));
        link.players = (has_limits && kind == LinkKind::Ferry && rng.bool()).then(|| rng.u32(1..4));
        attempt(&mut draft, |draft| draft.links.push(link));
    }
    draft
}

/// Half are games, with scattered track.
pub fn position(rng: &mut Rng, draft: Draft) -> Position {
    let (board, mut game) = (Board::new(draft).unwrap(), Game::new(&Source::default(), rng.usize(1..4)));
    for section in steps(&board).into_iter().filter(|&section| section_fault(&board, section).is_none()) {
        game.players.get_mut(rng.usize(..14)).into_iter().for_each(|player| player.track.push(section));
    }
    Position::new(board.into(), Setting { game: rng.bool().then(|| (Arc::new(game), 0)), ..Setting::default() })
        .unwrap()
}

pub fn question(rng: &mut Rng, position: &Position, count: usize) -> Question {
    let board = position.board();
    let majors = board.majors().count();
    let mut stop = || match rng.u8(..12) {
        0 if majors > 0 => Stop::AnyMajor,
        1 if majors > 0 && count > 2 => Stop::Majors(rng.usize(1..=majors)),
        2 if !board.loads().is_empty() => Stop::Load("Coal".into()),
        3 if position.has_track() => Stop::MyTrack,
        4..8 if !board.cities().is_empty() => Stop::City(rng.choice(board.cities()).unwrap().name.clone()),
        _ => Stop::Post(board.point(board.posts().nth(rng.usize(..board.post_count())).unwrap())),
    };
    let stops = (0..count).map(|_| stop()).unique().collect_vec();
    Question { one_way: rng.u8(..5) == 0, detached: rng.bool(), ..Question::joining(stops) }
}
