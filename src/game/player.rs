//! One player, as they are saved.

use serde::{Deserialize, Serialize};

use crate::board::{Card, PriceChanges, Rules, TrainKind};
use crate::grid::{Drawn, Edge, Point};
use crate::json;
use crate::keywords::keywords;
use crate::money::Money;
use crate::names::{self, NameError};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Crayon>,
    /// The window takes this player's side.
    #[serde(default, skip_serializing_if = "json::is_default")]
    pub advised: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cash: Option<Money>,
    /// Mileposts a turn, in place of the train's own speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<u32>,
    /// The player's own price list, where it differs from the board's.
    #[serde(default, deserialize_with = "json::unique_keys", skip_serializing_if = "PriceChanges::is_empty")]
    pub prices: PriceChanges,
    #[serde(default, skip_serializing_if = "json::is_default")]
    pub train: Train,
    /// There only in the middle of the player's turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<TurnSoFar>,
    /// The player has ended their turn, and the round waits for others whose cards are entered.
    #[serde(default, skip_serializing_if = "json::is_default")]
    pub has_played: bool,
    /// A derailment has cost the player their next whole turn.
    #[serde(default, skip_serializing_if = "json::is_default")]
    pub loses_turn: bool,
    /// The loads on the train.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aboard: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hand: Vec<Card>,
    /// What is left of the run that the player has chosen to follow, in place of the best.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub run: Vec<ChosenCall>,
    /// What the last turn built, which may not be on the table yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub to_crayon: Vec<Drawn>,
    #[serde(default)]
    pub track: Vec<Edge>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Train {
    /// One of the board's trains; the first, without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// `None` until the train has started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    /// The milepost that it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Point>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct TurnSoFar {
    /// The mileposts entered.
    pub moved: u32,
    /// The turn began with a ferry crossing, or has met bad weather.
    pub half_rate: bool,
    /// The rivals whose fee has been paid.
    pub paid: Vec<String>,
    /// On track and trains. It is there once the train has stopped for the turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spent: Option<Money>,
    /// The sections drawn out of major cities.
    #[serde(skip_serializing_if = "json::is_default")]
    pub starts: u32,
}

impl TurnSoFar {
    /// Returns all that the turn has now spent.
    pub fn spend(&mut self, amount: Money) -> Money {
        *self.spent.insert(Money(self.spent.unwrap_or_default().0.saturating_add(amount.0)))
    }
}

/// A pickup or a delivery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChosenCall {
    #[serde(rename = "do")]
    pub kind: CallKind,
    pub load: String,
    /// A city's name.
    pub at: String,
}

keywords! {
    CallKind { PickUp = "pick-up", Deliver = "deliver" }
}

keywords! {
    /// The colour that a player draws in.
    Crayon {
        Blue = "blue", Red = "red", Green = "green", Yellow = "yellow", Purple = "purple", Black = "black",
        Orange = "orange", Brown = "brown", Pink = "pink", Teal = "teal", Grey = "grey", Lime = "lime",
    }
}

impl Player {
    /// The turn that is under way, or else a new one.
    pub fn begin_turn(&mut self) -> &mut TurnSoFar {
        if self.turn.is_none() {
            self.to_crayon.clear();
        }
        self.turn.get_or_insert_default()
    }

    /// What the last turn built, unless it has been erased since.
    pub fn left_to_crayon(&self) -> impl Iterator<Item = Drawn> {
        self.to_crayon.iter().copied().filter(|section| self.track.contains(&section.edge()))
    }

    /// Where the player's crayon stopped: the end of their last section that the section before it did not come to.
    pub fn last_point(&self) -> Option<Point> {
        let (last, earlier) = self.track.split_last()?;
        let last_touched = |&end: &Point| earlier.iter().rposition(|section| section.touches(end));
        last.ends().into_iter().min_by_key(last_touched)
    }

    /// What this turn has spent, once it has begun to.
    pub fn spent(&self) -> Option<Money> {
        self.turn.as_ref()?.spent
    }

    /// The turn that a derailment has cost, from 0 for this one.
    pub fn lost_turn(&self) -> Option<usize> {
        self.loses_turn.then_some(self.turn.is_some().into())
    }

    /// Whether a rival has had their fee this turn.
    pub fn has_paid(&self, rival: &Self) -> bool {
        let mut paid = self.turn.iter().flat_map(|turn| &turn.paid);
        paid.any(|name| names::key(name) == names::key(&rival.name))
    }

    /// The player's kind of train, at the speed at which it runs for them.
    pub fn train_kind(&self, rules: &Rules) -> Result<TrainKind, NameError> {
        let trains = rules.trains();
        let kind = match &self.train.kind {
            Some(name) => {
                let as_spelt = trains.iter().position(|train| train.name == *name);
                let by_index = || names::Index::new("train", trains.iter().map(|train| &train.name)).whole(name);
                trains[as_spelt.map_or_else(by_index, Ok)?].clone()
            }
            None => rules.first_train(),
        };
        Ok(TrainKind { speed: self.speed.unwrap_or(kind.speed).max(1), ..kind })
    }
}
