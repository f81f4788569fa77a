//! The changes that the window can make to the game.

use std::sync::Arc;

use super::state::State;
use crate::board::{Board, Card, PriceChanges};
use crate::game::{Game, Misfit, Player};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::play::{self, Action, PricedSection, Turn};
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
    /// Puts the train down at the start of a turn, free to go any way, or takes it off the map.
    PlaceTrain(Option<Point>),
    SetTrainKind(String),
    /// Carries out actions under the rules, and ends the turn unless they stop at a delivery.
    PlayTurn {
        board: Arc<Board>,
        actions: Vec<Action>,
    },
    /// Builds some of a plan. The whole of it is done with the stops too.
    Build {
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
            Self::SetRound(round) => game.round = Some(round),
            Self::PlaceTrain(at) => (advised.train.at, advised.train.from, advised.turn) = (at, None, None),
            Self::SetTrainKind(kind) => (advised.train.kind, advised.speed) = (Some(kind), None),
            Self::PlayTurn { board, actions } => return play_turn(board, game, advised_seat, &actions).map(Some),
            Self::Build { sections, is_whole_plan } => {
                if is_whole_plan {
                    state.question.stops.clear();
                }
                return build(advised, &sections).map(Some);
            }
            Self::Draw { board, seat, line } => {
                if seat >= game.players.len() {
                    return Err("That player has left the game.".into());
                }
                let drawn = play::price_line(&board, game, seat, &line).map_err(words::sentence)?;
                let built = build(&mut game.players[seat], &drawn.sections)?;
                let passed_over = games::passed_over(&drawn.passed_over, game, &board);
                return Ok(Some(itertools::join([built].into_iter().chain(passed_over), " ")));
            }
            Self::Erase(sections) => game.erase(|section| sections.contains(&section)),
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

fn build(player: &mut Player, sections: &[PricedSection]) -> Result<String, String> {
    let cost = play::build(player, sections).map_err(|short| games::not_enough_cash("That track", player, short))?;
    Ok(games::built(player, sections.len(), cost))
}

fn play_turn(board: Arc<Board>, game: &mut Game, seat: usize, actions: &[Action]) -> Result<String, String> {
    play::give_turn(&board, game, seat);
    let mut turn = Turn::new(board, seat);
    for action in actions {
        turn.apply(game, action).map_err(words::sentence)?;
    }
    if !matches!(actions.last(), Some(Action::Deliver { .. })) {
        turn.end(game);
        play::pass_turn(game, seat);
    }
    Ok(games::played(&game.players[seat], actions.last()))
}
