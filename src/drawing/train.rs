//! A train on the map: its heading and its loads.

use emath::{Vec2, vec2};

use super::atlas::Scene;
use super::{Ink, Stroke, Text};
use crate::game::Game;
use crate::grid::Point;
use crate::names;

#[derive(Clone, Debug, PartialEq)]
pub struct Train {
    ink: Ink,
    /// The milepost that it came from.
    from: Option<Point>,
    loads: String,
}

impl Train {
    /// Where a player's train stands, if it has started.
    pub fn of_player(game: &Game, seat: usize) -> Option<(Point, Self)> {
        let player = &game.players[seat];
        let loads = itertools::join(player.aboard.iter().map(|load| names::tidy(load)), ", ");
        Some((player.train.at?, Self { ink: Ink::Player(game.crayon(seat)), from: player.train.from, loads }))
    }

    /// An engine from above, with a pointed nose if its heading is known.
    pub(super) fn draw(&self, point: Point, scene: &mut Scene) {
        let (at, size) = (scene.at(point), scene.size(0.5, 9.0, 17.0));
        let (ink, paper) = (scene.palette.ink(self.ink), scene.palette.paper);
        let heading = self.from.filter(|&from| from != point).map(|from| (at - scene.at(from)).normalized());
        let forward = heading.unwrap_or(Vec2::X);
        let place = |offset: Vec2| at + size * (offset.x * forward - offset.y * forward.rot90());
        let nose = heading.map(|_| vec2(1.6, 0.0));
        let body = [vec2(0.8, 0.75), vec2(-1.1, 0.75), vec2(-1.1, -0.75), vec2(0.8, -0.75)];
        let cab = [vec2(-0.3, 0.45), vec2(-0.8, 0.45), vec2(-0.8, -0.45), vec2(-0.3, -0.45)];
        scene.labels.claim_around(at, 1.2 * size);
        let canvas = &mut scene.labels.canvas;
        canvas.polygon(body.into_iter().chain(nose).map(place).collect(), ink, Stroke::new(2.0, paper));
        canvas.polygon(cab.map(place).into(), paper, Stroke::NONE);
        canvas.circle(place(vec2(0.45, 0.0)), 0.27 * size, paper, Stroke::NONE);
    }

    pub(super) fn draw_loads(&self, point: Point, scene: &mut Scene) {
        if !self.loads.is_empty() {
            let text = Text::new(scene.at(point), &self.loads, 11.5, scene.palette.paper).bold();
            scene.labels.beside(text, 1.3 * scene.size(0.5, 9.0, 17.0), scene.palette.ink(self.ink), true);
        }
    }
}
