//! This turn as a short list, the button that plays it, and what the last one left to crayon.

use egui::{Button, RichText, Ui};

use crate::app::action::Action;
use crate::app::derived::AdviceView;
use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::panels::study;
use crate::app::views::widgets::{self, hint};
use crate::board::Board;
use crate::drawing::{Ink, Line, Overlay, Style};
use crate::game::HAND_SIZE;
use crate::report::turn;
use crate::{play, words};

pub fn ui(ui: &mut Ui, cx: &mut ViewContext, board: &Board, lit: &mut Lit) {
    let (studies, player) = (&cx.derived.studies, cx.state.player());
    let awaits_card = player.turn.is_some() && player.spent().is_none() && player.hand.len() < HAND_SIZE;
    let has_won = studies.scores().get(cx.state.seat()).is_some_and(|score| score.has_won) && player.turn.is_none();
    ui.horizontal(|ui| {
        ui.set_min_height(widgets::LARGE_BUTTON.y);
        buttons_ui(ui, cx, board, !awaits_card && !has_won);
    });

    if player.has_played {
        let waiting = cx.state.game.players.iter().filter(|other| !other.has_played && !other.hand.is_empty());
        let names = words::list(waiting.map(|other| &other.name), "and");
        widgets::warning(ui, format!("You have had your turn, and the round waits for {names}. Playing now ends it."));
    }
    if has_won {
        ui.label(RichText::new("You have won.").size(24.0).color(cx.palette.ink(Ink::Plan)));
        hint(ui, "The round is played out. If a rival qualifies in it too, the richer of you wins.");
    } else if player.hand.iter().all(Vec::is_empty) {
        ui.label("Enter your cards to see what to run, carry and build.");
    } else {
        if awaits_card {
            ui.horizontal(|ui| new_card_ui(ui, cx));
        }
        ui.scope(|ui| {
            if let Some(advice) = study::or_else_ui(ui, cx).and(studies.advice()) {
                advice_ui(ui, cx, advice);
                lit.advice = Some(advice.overlay.clone());
                lit.run.clone_from(&advice.points);
            }
        });
    }
    to_crayon_ui(ui, cx, board, lit);
}

/// The advice, if it is for the game as it now stands.
fn playable<'a>(cx: &ViewContext<'a>) -> Option<&'a AdviceView> {
    cx.derived.studies.advice().filter(|_| cx.derived.studies.is_study_current())
}

fn buttons_ui(ui: &mut Ui, cx: &mut ViewContext, board: &Board, may_play: bool) {
    let mut round = play::round(board, &cx.state.game, cx.state.seat());
    ui.label(RichText::new("Round").size(17.0));
    if widgets::number(ui, "Round", &mut round, 1..=999).changed() {
        cx.act(GameEdit::SetRound(round));
    }
    widgets::at_right(ui, |ui| {
        // It stays in colour while the advice is worked out again, so that it does not blink at each click.
        let is_offered = cx.derived.studies.advice().is_some() && may_play;
        let button = widgets::primary("Play this turn", cx).min_size(widgets::LARGE_BUTTON);
        if ui.add_enabled(is_offered, button).clicked()
            && let Some(advice) = playable(cx)
        {
            cx.play(advice.to_play());
        }
        let undo = Button::new("Undo").min_size(egui::vec2(0.0, widgets::LARGE_BUTTON.y));
        if ui.add_enabled(cx.model.can_undo(), undo).clicked() {
            cx.act(Action::Undo);
        }
    });
}

fn new_card_ui(ui: &mut Ui, cx: &mut ViewContext) {
    ui.label(RichText::new("Enter your new card, and play on.").color(cx.palette.ink(Ink::Plan)));
    if ui.small_button("Play without it").clicked()
        && let Some(advice) = playable(cx)
    {
        cx.play(advice.to_play());
    }
}

fn advice_ui(ui: &mut Ui, cx: &mut ViewContext, advice: &AdviceView) {
    if let Some(holdup) = cx.derived.setup.position().and_then(|position| turn::holdup(position)) {
        ui.horizontal_wrapped(|ui| {
            ui.label(holdup);
            if cx.state.player().spent().is_some() && ui.small_button("That was an earlier turn").clicked() {
                cx.act(GameEdit::StartTurnAfresh);
            }
        });
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let large = |text: String| RichText::new(text).size(16.0);
        if advice.instructions.is_empty() {
            let has_begun = cx.state.player().turn.is_some();
            ui.label(large(
                if has_begun { "That is all for this turn." } else { "Wait: there is nothing to do this turn." }.into(),
            ));
        }
        for instruction in &advice.instructions {
            let end = if instruction.strokes.is_empty() { '.' } else { ':' };
            ui.label(large(format!("{}{end}", words::capitalized(&instruction.text))));
            instruction.strokes.iter().for_each(|stroke| widgets::bullet(ui, words::sentence(stroke)));
        }
    });
    if !advice.reasons.is_empty() {
        hint(ui, advice.reasons.join(" "));
    }
    if cx.state.player().cash.is_none() {
        widgets::warning(ui, "Type your cash at the top. Until then, the advice takes it to be enough.");
    }
}

fn to_crayon_ui(ui: &mut Ui, cx: &ViewContext, board: &Board, lit: &mut Lit) {
    let player = cx.state.player();
    let strokes = turn::to_crayon(player, board);
    if strokes.is_empty() {
        return;
    }
    widgets::boxed(ui, cx.palette.paper.lerp_to_gamma(cx.palette.ink(Ink::Highlight), 0.22), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        hint(ui, "Still to crayon, from the turn that you played");
        strokes.iter().for_each(|stroke| widgets::bullet(ui, words::sentence(stroke)));
    });
    let sections = player.left_to_crayon().map(|section| section.edge());
    lit.marks.push(Overlay { lines: vec![Line::new(sections, Ink::Highlight, Style::Glow)], ..Overlay::default() });
}
