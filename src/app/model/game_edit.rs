//! The changes that the window can make to the game.

use std::sync::Arc;

use super::state::State;
use crate::board::{Board, Card, PriceChanges};
use crate::game::{ChosenCall, Game, Misfit, Player};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::play::{self, PricedSection};
use crate::report::games;
use crate::words;

/// Those that name no seat are for the player who is advised.
#[derive(Clone, Debug)]
pub enum GameEdit {
    AddPlayer,
    SetPlayer(usize, Box<Player>),
    RemovePlayer(usize),
    SetCash(Money),
    SetHand(Vec<Card>),
    SetAboard(Vec<String>),
    SetOwnPrices(PriceChanges),
    SetRound(u32),
    /// Puts the train down, with no heading, or takes it off the map.
    PlaceTrain(Option<Point>),
    SetTrainKind(String),
    /// The milepost that the train came from.
    SetHeading(Point),
    /// Takes what has been spent as an earlier turn's, so that the train may run.
    StartTurnAfresh,
    /// The first round begins, and the player has the cash to start with.
    StartGame,
    /// With no calls, the advice follows the best run.
    ChooseRun(Vec<ChosenCall>),
    /// Sets how many rounds the event with this index still lasts. With 0 it is over.
    SetEventTurns(usize, u32),
    /// Builds some of a plan. The whole of it is done with the stops too.
    Build {
        board: Arc<Board>,
        sections: Vec<PricedSection>,
        is_whole_plan: bool,
    },
    /// Builds a line that was entered by hand.
    Draw {
        board: Arc<Board>,
        seat: usize,
        line: Vec<Point>,
    },
    Erase(Vec<Edge>),
    RemoveMisfits(Vec<Misfit>),
}

impl GameEdit {
    /// Returns what to say of it, or why it is refused.
    pub fn apply(self, state: &mut State) -> Result<Option<String>, String> {
        let game = Arc::make_mut(&mut state.game);
        let advised_seat = game.advised_seat();
        let advised = &mut game.players[advised_seat];
        match self {
            Self::AddPlayer => game.add_player(),
            Self::SetPlayer(seat, player) => {
                if let Some(seated) = game.players.get_mut(seat) {
                    *seated = *player;
                }
            }
            Self::RemovePlayer(seat) => _ = game.players.remove(seat),
            Self::SetCash(cash) => advised.cash = Some(cash),
            Self::SetHand(hand) => advised.hand = hand,
            Self::SetAboard(loads) => advised.aboard = loads,
            Self::SetOwnPrices(prices) => advised.prices = prices,
            Self::SetRound(round) => {
                advised.has_played = false;
                game.round = Some(round);
            }
            Self::PlaceTrain(at) => (advised.train.at, advised.train.from) = (at, None),
            Self::SetTrainKind(kind) => (advised.train.kind, advised.speed) = (Some(kind), None),
            Self::SetHeading(from) => advised.train.from = Some(from),
            Self::StartTurnAfresh => advised.turn = None,
            Self::StartGame => {
                advised.cash.get_or_insert(state.draft.rules.start_cash());
                game.round = Some(1);
            }
            Self::ChooseRun(calls) => advised.run = calls,
            Self::SetEventTurns(index, turns) => {
                game.events.get_mut(index).into_iter().for_each(|event| event.turns = turns);
                game.events.retain(|event| event.turns > 0);
            }
            Self::Build { board, sections, is_whole_plan } => {
                if is_whole_plan {
                    state.question.stops.clear();
                }
                let built = build(&board, game, advised_seat, &sections)?;
                game.players[advised_seat].to_crayon.extend(sections.iter().map(|section| section.drawn));
                return Ok(Some(built));
            }
            Self::Draw { board, seat, line } => {
                if seat >= game.players.len() {
                    return Err("That player has left the game.".into());
                }
                let drawn = play::price_line(&board, game, seat, &line).map_err(words::sentence)?;
                let built = build(&board, game, seat, &drawn.sections)?;
                let passed_over = games::passed_over(&drawn.passed_over, game, &board);
                return Ok(Some(itertools::join([built].into_iter().chain(passed_over), " ")));
            }
            Self::Erase(sections) => {
                let owners =
                    game.players.iter().filter(|player| sections.iter().any(|section| player.track.contains(section)));
                let whose = words::list(owners.map(|player| format!("{}'s", player.name)), "and");
                game.erase(|section| sections.contains(&section));
                return Ok(Some(format!("Erased some of {whose} track.")));
            }
            Self::RemoveMisfits(misfits) => {
                for (seat, player) in game.players.iter_mut().enumerate() {
                    player.track.retain(|&section| {
                        !misfits.iter().any(|misfit| misfit.seat == seat && misfit.section == section)
                    });
                }
            }
        }
        Ok(None)
    }
}

fn build(board: &Board, game: &mut Game, seat: usize, sections: &[PricedSection]) -> Result<String, String> {
    let recorded = play::record(board, game, seat, sections);
    let player = &game.players[seat];
    let cost = recorded.map_err(|short| games::not_enough_cash("That track", player, short))?;
    Ok(games::built(player, sections.len(), cost, board.rules().turn_budget))
}
