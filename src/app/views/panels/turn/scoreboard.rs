//! How near each player is to the win.

use egui::{Grid, RichText, Ui};

use crate::advice::Score;
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::widgets;
use crate::board::Board;
use crate::drawing::{Ink, Overlay, Pin};
use crate::report::games;
use crate::{names, play};

pub fn ui(ui: &mut Ui, cx: &ViewContext, board: &Board, lit: &mut Lit) {
    let (game, scores) = (&cx.state.game, cx.derived.studies.scores());
    let rows = || game.players.iter().zip(scores).enumerate();
    ui.scope(|ui| {
        widgets::fade_unless(ui, cx.derived.studies.are_scores_current());
        Grid::new("scoreboard").spacing([18.0, 2.0]).min_row_height(18.0).max_col_width(150.0).show(ui, |ui| {
            for title in ["Player", "Major cities", "Cost to finish"] {
                ui.label(RichText::new(title).small().weak());
            }
            ui.end_row();
            for (seat, (player, score)) in rows() {
                ui.horizontal(|ui| {
                    ui.spacing_mut().interact_size.y = 18.0;
                    widgets::swatch(ui, cx.palette.ink(Ink::Player(game.crayon(seat))));
                    ui.add(egui::Label::new(&player.name).truncate());
                });
                let wanted = board.rules().majors_to_win.map(|wanted| format!(" of {wanted}")).unwrap_or_default();
                ui.label(format!("{}{wanted}", score.majors_joined));
                ui.label(score.cost_to_finish.map_or("–".into(), |cost| cost.to_string()));
                ui.label(remark(cx, board, seat, score));
                ui.end_row();
            }
        });
    });
    for (seat, (player, score)) in rows() {
        let is_mine = seat == cx.state.seat();
        let whose = if is_mine { "Your".into() } else { format!("{}'s", names::tidy(&player.name)) };
        match games::loose_pieces(&whose, &score.loose_pieces, board) {
            Some(pieces) if is_mine => widgets::warning(ui, pieces),
            Some(pieces) => widgets::hint(ui, pieces),
            None => {}
        }
        let ink = Ink::Player(game.crayon(seat));
        let tags = score.loose_pieces.iter().filter(|_| is_mine).map(|&at| (at, Pin::Tag("not joined".into(), ink)));
        lit.marks.push(Overlay { pins: tags.collect(), ..Overlay::default() });
    }
}

/// For the advised player the round of the win, and for a rival what they have spent since the last turn.
fn remark(cx: &ViewContext, board: &Board, seat: usize, score: &Score) -> String {
    let game = &cx.state.game;
    if score.has_won {
        return "Has enough to win".into();
    }
    if seat != cx.state.seat() {
        return game.players[seat].spent().map(|spent| format!("Spent {spent}")).unwrap_or_default();
    }
    let turns = cx.derived.studies.advice().and_then(|advice| advice.winning_turn);
    let round = turns.map(|turns| f64::from(play::round(board, game, seat)) + turns.round() - 1.0);
    round.map(|round| format!("Wins about round {round}")).unwrap_or_default()
}
