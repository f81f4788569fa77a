//! A game in progress: its players, their track and their hands, as they are saved.

mod conditions;
mod event;
mod extent;
mod fit;
mod follow;
mod player;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use conditions::Conditions;
pub use event::{Area, AreaOrigin, Bridge, Event, EventKind, MAX_EVENT_TURNS, MAX_EVENTS, MAX_REACH};
pub use extent::{EventError, Extent};
pub use fit::{Misfit, fingerprint, fitting_fingerprints, section_fault};
pub use follow::Followed;
pub use player::{CallKind, ChosenCall, Crayon, Player, Train, TurnSoFar};

use crate::board::Source;
use crate::document::Document;
use crate::files::{self, FileError};
use crate::grid::{Edge, Point};
use crate::json;
use crate::names::{self, NameError};
use crate::words;

pub const MAX_PLAYERS: usize = 12;
/// The cards that a player usually holds.
pub const HAND_SIZE: usize = 3;
/// The orders in which a hand can be served multiply with each card.
pub const MAX_CARDS: usize = 4;
pub const MAX_DEMANDS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub format: u32,
    /// A bundled board's name, or a path from the game's file.
    pub board: String,
    /// Of the board, when the game was saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// The board's `shift` that the track's coordinates belong to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shift: Option<Point>,
    /// From 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    pub players: Vec<Player>,
}

impl Game {
    pub fn new(board: &Source, players: usize) -> Self {
        let mut game = Self {
            format: json::FORMAT,
            board: String::new(),
            fingerprint: None,
            shift: None,
            round: None,
            events: Vec::new(),
            players: Vec::new(),
        };
        game.set_board(board, None);
        (0..players).for_each(|_| game.add_player());
        game
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let game: Self = json::parse_saved(text, json::Kind::Game).map_err(|cause| cause.to_string())?;
        game.validate()?;
        Ok(game)
    }

    /// The game in a file, and the document that it was read from.
    pub fn open(path: &Path) -> Result<(Document<Self>, Arc<Self>), FileError> {
        Document::open(path, |text| Self::parse(text).map_err(|cause| FileError::content(path, cause)))
    }

    /// Where the board is, for a game whose file is at `path`.
    pub fn board_source(&self, path: &Path) -> Source {
        Source::named(self.board.trim(), &files::folder_of(path))
    }

    /// Names the board as a game saved at `path` must, or by its full path while there is no such file.
    pub fn set_board(&mut self, board: &Source, path: Option<&Path>) {
        self.board = match board {
            Source::Bundled(name) => (*name).into(),
            Source::File(board) => {
                let name = files::reference(board, path);
                let looks_bundled = Source::named(&name, Path::new("")).path().is_none();
                if looks_bundled { format!("./{name}") } else { name }
            }
        };
    }

    /// Seats a player named after the first crayon that is free.
    pub fn add_player(&mut self) {
        let taken = |crayon: Crayon| {
            (0..self.players.len())
                .any(|seat| self.crayon(seat) == crayon || names::key(&self.players[seat].name) == crayon.word())
        };
        let free = Crayon::ALL.iter().copied().find(|&crayon| !taken(crayon));
        if let Some(crayon) = free.filter(|_| self.players.len() < MAX_PLAYERS) {
            let name = words::capitalized(crayon.word());
            self.players.push(Player { name, color: Some(crayon), ..Player::default() });
        }
    }

    /// A player's colour: the one chosen, the one they are named after, or else their seat's.
    pub fn crayon(&self, seat: usize) -> Crayon {
        let player = &self.players[seat];
        player.color.or_else(|| player.name.parse().ok()).unwrap_or(Crayon::ALL[seat % Crayon::ALL.len()])
    }

    /// The seat whose side the window takes.
    pub fn advised_seat(&self) -> usize {
        self.players.iter().position(|player| player.advised).unwrap_or(0)
    }

    pub fn advise(&mut self, seat: usize) {
        for (index, player) in self.players.iter_mut().enumerate() {
            player.advised = index == seat;
        }
    }

    pub fn find_player(&self, typed: &str) -> Result<usize, NameError> {
        names::Index::new("player", self.players.iter().map(|player| &player.name)).find(typed)
    }

    /// Who has drawn a section.
    pub fn owner(&self, section: Edge) -> Option<usize> {
        self.players.iter().position(|player| player.track.contains(&section))
    }

    /// Every place at which the game names a city.
    pub fn city_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let areas = self.events.iter_mut().filter_map(|event| event.area.as_mut());
        let of_players = self.players.iter_mut().flat_map(|player| {
            let demanded = player.hand.iter_mut().flatten().map(|demand| &mut demand.to);
            demanded.chain(player.run.iter_mut().map(|call| &mut call.at))
        });
        areas.flat_map(|area| area.of.cities_mut()).chain(of_players)
    }

    /// Takes sections off the board, whoever has them.
    pub fn erase(&mut self, is_erased: impl Fn(Edge) -> bool) {
        self.players.iter_mut().for_each(|player| player.track.retain(|&section| !is_erased(section)));
    }

    /// A game with a name that is too long opens, so that it can be mended, but gets no advice.
    pub fn check_name_lengths(&self) -> Result<(), names::TooLong> {
        for player in &self.players {
            let in_hand = player.hand.iter().flatten().flat_map(|demand| [&demand.load, &demand.to]);
            let mut all = in_hand.chain(&player.aboard).chain(player.prices.keys()).chain([&player.name]);
            all.try_for_each(|name| names::check_length(name))?;
        }
        Ok(())
    }

    /// What must hold of a game whatever its board, and so before it is saved.
    pub fn validate(&self) -> Result<(), String> {
        match self.players.len() {
            0 => return Err("players: a game needs at least one player".into()),
            1..=MAX_PLAYERS => {}
            _ => return Err(format!("players: this is over the limit of {MAX_PLAYERS} players")),
        }
        if self.round == Some(0) {
            return Err("round: rounds count from 1".into());
        }
        if self.events.len() > MAX_EVENTS {
            return Err(format!("events: this is over the limit of {MAX_EVENTS} events"));
        }
        if let Some((index, cause)) =
            self.events.iter().enumerate().find_map(|(index, event)| Some((index, event.fault()?)))
        {
            return Err(format!("events[{index}]: {cause}"));
        }
        for (seat, player) in self.players.iter().enumerate() {
            let cause = if self.players[..seat].iter().any(|other| names::key(&other.name) == names::key(&player.name))
            {
                "another player has the same name".into()
            } else if player.speed == Some(0) {
                "a train must run at least 1 milepost a turn".into()
            } else if player.hand.len() > MAX_CARDS || player.hand.iter().any(|card| card.len() > MAX_DEMANDS) {
                format!("the hand is over the limit of {MAX_CARDS} cards of {MAX_DEMANDS} demands")
            } else if player.run.len() > 2 * MAX_CARDS {
                format!("the run is over the limit of {} calls", 2 * MAX_CARDS)
            } else if let Some(cause) = player.hand.iter().flatten().find_map(|demand| demand.pays.over_limit()) {
                cause
            } else {
                continue;
            };
            return Err(format!("players[{seat}] ({}): {cause}", player.name));
        }
        Ok(())
    }
}
