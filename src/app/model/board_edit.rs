//! The changes that the window can make to the board.

use std::sync::Arc;

use super::state::State;
use crate::balance::NewDeck;
use crate::board::{Card, City, CitySize, Link, LinkKind, Rules};
use crate::edit::{EditError, Margins};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::names;

/// What a new terrain or kind of water costs at first.
const FIRST_PRICE: Money = Money(2);

/// A number is an index into the draft's list of those things.
#[derive(Clone, Debug)]
pub enum BoardEdit {
    Rename(String),
    SetRules(Rules),
    Resize(Margins),
    ForgetPhoto,
    SetPrice(String, Money),
    AddPrice(String),
    AddTerrain(String),
    RemovePrice(String),
    Paint(Vec<Point>, char),
    /// Paints the whole stretch that a point lies in.
    Fill(Point, char),
    AddCity(Point, CitySize),
    SetCity(usize, City),
    RemoveCity(usize),
    AddLink(Edge, LinkKind),
    SetLink(usize, Link),
    RemoveLink(usize),
    AddWater {
        name: String,
        kind: String,
        edges: Vec<Edge>,
    },
    DescribeWater {
        water: usize,
        name: Option<String>,
        kind: String,
    },
    RemoveWater(usize),
    AddBarriers(Vec<Edge>),
    /// Takes water and barriers off.
    ClearEdges(Vec<Edge>),
    SetDeck(Vec<Card>),
    NewDeck(NewDeck),
    /// Marks the note with this key as intended, or no longer.
    Accept {
        key: String,
        is_accepted: bool,
    },
}

impl BoardEdit {
    pub fn apply(self, state: &mut State) -> Result<(), EditError> {
        if let Self::SetCity(index, city) = &self
            && state.draft.cities.get(*index).is_some_and(|old| old.name != city.name)
        {
            state.rename_city(*index, &city.name);
        }
        let draft = Arc::make_mut(&mut state.draft);
        // A traced board's rule follows its major cities, unless the user has set another.
        let is_traced = draft.photo.is_some();
        let keeps_usual_rule =
            is_traced && draft.rules.majors_to_win == draft.usual_majors_to_win() && !matches!(self, Self::SetRules(_));
        match self {
            Self::Rename(name) => draft.name = name,
            Self::SetRules(rules) => draft.rules = rules,
            Self::Resize(margins) => draft.resize(margins)?,
            Self::ForgetPhoto => draft.photo = None,
            Self::SetPrice(name, price) => _ = draft.prices.insert(name, price),
            Self::AddPrice(name) => draft.add_price(&name, FIRST_PRICE)?,
            Self::AddTerrain(name) => _ = draft.add_terrain(&name, FIRST_PRICE)?,
            Self::RemovePrice(name) => draft.remove_price(&name)?,
            Self::Paint(points, symbol) => draft.paint(&points, symbol),
            Self::Fill(at, symbol) => draft.paint(&draft.stretch(at), symbol),
            Self::AddCity(at, size) => {
                let city = draft.add_city(at, size)?;
                if is_traced {
                    draft.fill_city(city);
                }
            }
            Self::SetCity(index, city) => {
                let is_resized = draft.cities.get(index).is_some_and(|old| old.size != city.size);
                set(&mut draft.cities, index, city);
                if is_traced && is_resized {
                    draft.fill_city(index);
                }
            }
            Self::RemoveCity(index) => remove(&mut draft.cities, index),
            Self::AddLink(ends, kind) => _ = draft.add_link(ends, kind)?,
            Self::SetLink(index, link) => set(&mut draft.links, index, link),
            Self::RemoveLink(index) => remove(&mut draft.links, index),
            Self::AddWater { name, kind, edges } => draft.add_water(&name, &kind, &edges),
            Self::DescribeWater { water, name, kind } => {
                if let Some(water) = draft.waters.get_mut(water) {
                    (water.name, water.kind) = (name, kind);
                }
            }
            Self::RemoveWater(index) => remove(&mut draft.waters, index),
            Self::AddBarriers(edges) => draft.add_barriers(&edges),
            Self::ClearEdges(edges) => draft.drop_edges(|edge| edges.contains(&edge)),
            Self::SetDeck(cards) => draft.cards = cards,
            Self::NewDeck(deck) => (draft.cards, draft.chips) = (deck.cards, deck.chips),
            Self::Accept { key, is_accepted } => {
                draft.accepted.retain(|other| names::fold(other) != names::fold(&key));
                draft.accepted.extend(is_accepted.then_some(key));
            }
        }
        if keeps_usual_rule {
            draft.rules.majors_to_win = draft.usual_majors_to_win();
        }
        state.follow_map();
        Ok(())
    }
}

fn set<T>(list: &mut [T], index: usize, value: T) {
    if let Some(item) = list.get_mut(index) {
        *item = value;
    }
}

fn remove<T>(list: &mut Vec<T>, index: usize) {
    if index < list.len() {
        list.remove(index);
    }
}
