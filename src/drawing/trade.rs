//! What cities want and supply, written beside their names.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::atlas::Scene;
use super::{Ink, Stroke, Text, marks};
use crate::board::{Board, Card, City, CitySize};
use crate::names;

/// In pixels between mileposts: from here on there is room for the hand's tags, and for every city's loads.
const MIN_SCALE: f32 = 6.0;
const MIN_SCALE_FOR_ALL_LOADS: f32 = 17.0;

/// A hand's demands and their suppliers, by city.
#[derive(Debug)]
pub struct Trade(Vec<CityTrade>);

#[derive(Debug)]
struct CityTrade {
    city: City,
    /// "Wine 14", for each demand.
    wants: Vec<String>,
    /// The loads that it supplies and the hand asks for.
    offers: Vec<String>,
}

impl Trade {
    pub fn of_hand(hand: &[Card], board: &Board) -> Self {
        let mut wants = BTreeMap::<usize, Vec<String>>::new();
        for demand in hand.iter().flatten() {
            if let Ok(city) = board.city_names().whole(&demand.to) {
                wants.entry(city).or_default().push(format!("{} {}", names::tidy(&demand.load), demand.pays.0));
            }
        }
        let asked_for = hand.iter().flatten().map(|demand| names::fold(&demand.load)).collect_vec();
        let trade = |(index, city): (usize, &City)| CityTrade {
            city: city.clone(),
            wants: wants.remove(&index).unwrap_or_default(),
            offers: city.loads.iter().filter(|load| asked_for.contains(&names::fold(load))).cloned().collect(),
        };
        Self(board.cities().iter().enumerate().map(trade).collect())
    }

    /// Demands have the first claim on the room, then their suppliers, and then all other loads.
    pub(super) fn draw(&self, scene: &mut Scene) {
        let (palette, scale, size) = (scene.palette, scene.view.scale(), scene.size(0.45, 10.5, 13.0));
        if scale < MIN_SCALE {
            return;
        }
        let in_view = self.0.iter().filter(|trade| scene.view.screen.contains(scene.at(trade.city.at))).collect_vec();
        let gap = |city: &City| match city.size {
            CitySize::Major => 1.05 * scale,
            _ => marks::city_radius(scale),
        };
        for CityTrade { city, wants, .. } in in_view.iter().filter(|trade| !trade.wants.is_empty()) {
            let text = Text::new(scene.at(city.at), wants.join(", "), size, palette.paper).bold();
            scene.labels.near(text, gap(city), palette.city, Stroke::NONE);
        }
        for CityTrade { city, offers, .. } in in_view.iter().filter(|trade| !trade.offers.is_empty()) {
            let text = Text::new(scene.at(city.at), offers.join(", "), size, palette.ink(Ink::Plain));
            scene.labels.near(text, gap(city), palette.paper, Stroke::new(1.0, palette.city));
        }
        for CityTrade { city, offers, .. } in in_view.iter().filter(|_| scale >= MIN_SCALE_FOR_ALL_LOADS) {
            let others = city.loads.iter().filter(|load| !offers.contains(load)).join(", ");
            if !others.is_empty() {
                let text = Text::new(scene.at(city.at), others, size, palette.mark).bold();
                scene.labels.beside(text, gap(city), palette.land[0].gamma_multiply(0.8), true);
            }
        }
    }
}
