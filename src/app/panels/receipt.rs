//! The answer: its total, its subtotals, and the pages that itemize and explain it.

use std::sync::Arc;

use egui::{RichText, Ui};
use itertools::Itertools;

use super::{Lit, alternatives, list, prices, why};
use crate::app::action::Desk;
use crate::app::results::{Results, Shown};
use crate::app::state::Mode;
use crate::app::table::{TableOptions, table_ui};
use crate::app::tools::Tools;
use crate::app::widgets::{self, hint, primary};
use crate::drawing::Ink;
use crate::grid::Edge;
use crate::money::Money;
use crate::plan::{Plan, Step};
use crate::report::{self, ReceiptRow, Subtotal, Topic};
use crate::words::count;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Ledger,
    Orders,
    Trips,
    Shorter,
    Sketch,
    Why,
    Prices,
}

#[derive(Default)]
pub(super) struct Receipt {
    page: Page,
    why: why::Why,
}

impl Receipt {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk, results: &mut Results, tools: &Tools, lit: &mut Lit) {
        let (shown, sketch) = (results.shown().cloned(), results.sketch.latest().cloned());
        ui.separator();
        match (&shown, results.obstacle().or_else(|| results.answer.latest()?.as_ref().err().cloned())) {
            (_, Some(cause)) => widgets::warning(ui, cause),
            (Some(shown), _) => total_ui(ui, desk, results, shown, (self.page == Page::Trips).then_some(Topic::Trips)),
            _ => welcome_ui(ui, desk, tools.previewed().zip(results.board())),
        }
        for rental in results.rentals.latest().into_iter().flatten().map(|(_, says)| says) {
            ui.colored_label(desk.palette.ink(Ink::Other), rental);
        }
        sketch.iter().for_each(|sketch| sketch_line_ui(ui, desk, sketch, shown.as_deref()));
        let others = results
            .alternatives
            .latest()
            .and_then(|found| found.as_ref().ok())
            .map_or(0, |found| found.choices.len().saturating_sub(1));
        let is_offered = |page: &Page| match page {
            Page::Ledger | Page::Prices => true,
            Page::Trips => shown.as_ref().is_some_and(|shown| shown.trips.is_some()),
            Page::Sketch => matches!(sketch, Some(Ok(_))),
            Page::Why => !desk.state.question.stops.is_empty(),
            Page::Orders | Page::Shorter => shown.is_some(),
        };
        let pages = [Page::Ledger, Page::Orders, Page::Trips, Page::Shorter, Page::Sketch, Page::Why, Page::Prices]
            .into_iter()
            .filter(is_offered)
            .collect_vec();
        let label = |page: Page| {
            if page == Page::Shorter && others > 0 { format!("Shorter ({others})") } else { format!("{page:?}") }
        };
        let mut page = if pages.contains(&self.page) { self.page } else { Page::Ledger };
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if widgets::choice(ui, &mut page, pages.into_iter().map(|page| (page, label(page)))) {
                self.page = page;
            }
        });
        ui.separator();
        match (page, &shown, &sketch) {
            (Page::Prices, ..) => prices::ui(ui, desk, results),
            (Page::Why, ..) => self.why.ui(ui, results, lit),
            (Page::Shorter, ..) => alternatives::ui(ui, desk, results, lit),
            (Page::Sketch, _, Some(Ok(shown)))
            | (Page::Ledger, Some(shown), _)
            | (Page::Ledger, None, Some(Ok(shown))) => ledger_ui(ui, desk, shown, lit),
            (Page::Orders, Some(shown), _) => orders_ui(ui, shown, lit),
            (Page::Trips, Some(shown), _) => {
                shown.trips.iter().for_each(|trips| {
                    _ = table_ui(
                        ui,
                        trips,
                        &desk.palette,
                        TableOptions { is_sortable: true, ..TableOptions::default() },
                    )
                });
            }
            _ => {
                hint(ui, "Every step will be listed here, with its price.");
                if let Some(credit) = &desk.state.draft.credit {
                    widgets::heading(ui, "About this board");
                    hint(ui, credit);
                }
            }
        }
    }
}

fn large(total: Money) -> RichText {
    RichText::new(total.to_string()).size(42.0)
}

fn welcome_ui(ui: &mut Ui, desk: &Desk, preview: Option<(&Plan, &Arc<crate::board::Board>)>) {
    let (title, text) = match (desk.mode, desk.state.question.stops.len()) {
        (Mode::Game, _) => (
            "Where to next?",
            "Click the places to reach, or let your cards choose. Enter rivals' turns with Draw or Line.",
        ),
        (_, 0) => (
            "Click two cities",
            "Milepost finds the track between them that costs the least money. Add more stops for a network.",
        ),
        _ => ("Now click where to go", "Move over the map to see what each place would cost."),
    };
    ui.allocate_ui(egui::vec2(ui.available_width(), 76.0), |ui| {
        ui.set_min_height(76.0);
        match preview {
            Some((plan, _)) => ui.label(large(plan.total).weak()),
            None => ui.label(RichText::new(title).size(24.0)),
        };
        hint(
            ui,
            preview.map_or(text.into(), |(plan, board)| {
                format!("{}: {}", report::plan::title(plan, board), report::plan::extent(plan))
            }),
        );
    });
}

fn total_ui(ui: &mut Ui, desk: &mut Desk, results: &Results, shown: &Arc<Shown>, table: Option<Topic>) {
    let plan = &shown.plan;
    ui.horizontal(|ui| {
        ui.label(large(plan.total).color(desk.palette.ink(Ink::Plan)));
        widgets::at_right(ui, |ui| {
            widgets::export_menu(ui, desk, &shown.report, table);
            ui.vertical(|ui| {
                ui.add_space(6.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add(egui::Label::new(report::plan::extent(plan)).truncate());
                ui.weak(match () {
                    _ if results.picked.is_some() => "A shorter way that you picked",
                    _ if plan.proven => "Proven cheapest",
                    _ if results.is_settled() => "The best found",
                    _ => "Still searching",
                });
            });
        });
    });
    report::plan::gap(plan).into_iter().for_each(|gap| widgets::warning(ui, gap));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(5.0, 4.0);
        for Subtotal { name, times, cost } in &shown.subtotals {
            let chip = egui::Button::new(RichText::new(format!("{times} × {name} = {}", cost.0)).size(13.0));
            ui.add(chip.fill(ui.visuals().faint_bg_color).sense(egui::Sense::hover()));
        }
    });
    if !shown.notes.is_empty() {
        hint(ui, shown.notes.join(" "));
    }
    if desk.mode == Mode::Game {
        build_ui(ui, desk, results, plan);
    }
}

/// "Build next turn" and "Build this plan".
pub(super) fn build_ui(ui: &mut Ui, desk: &mut Desk, results: &Results, plan: &Plan) {
    let next_turn = plan.sections().filter(|step| step.turn == Some(1)).collect_vec();
    let cost = |steps: &[&Step]| steps.iter().map(|step| step.cost).sum::<Money>();
    let mut choices = vec![("Build this plan", plan.sections().collect_vec())];
    choices.splice(0..0, plan.turns.map(|_| ("Build next turn", next_turn)));
    ui.horizontal(|ui| {
        for (index, (label, steps)) in choices.iter().enumerate() {
            let text = format!("{label}, {}", cost(steps));
            let button = if index == 0 { primary(text, desk) } else { egui::Button::new(text) };
            if ui
                .add_enabled(
                    results.is_settled()
                        && !steps.is_empty()
                        && crate::play::check_cash(desk.state.player(), cost(steps)).is_ok(),
                    button,
                )
                .accessible_name(*label)
                .clicked()
            {
                build(
                    desk,
                    steps.iter().map(|step| step.edge()).collect(),
                    cost(steps),
                    steps.len() == plan.sections().count(),
                );
            }
        }
    });
}

fn build(desk: &mut Desk, sections: Vec<Edge>, cost: Money, is_whole_plan: bool) {
    desk.change_saying(move |state| {
        if is_whole_plan {
            state.question.stops.clear();
        }
        let (player, built) = (state.player_mut(), count(sections.len(), "section"));
        player.track.extend(sections);
        player.cash = player.cash.map(|cash| cash.saturating_sub(cost));
        format!("Built {built} for {cost}{}.", player.cash.map(|cash| format!("; {cash} is left")).unwrap_or_default())
    });
}

fn sketch_line_ui(ui: &mut Ui, desk: &mut Desk, sketch: &Result<Arc<Shown>, String>, best: Option<&Shown>) {
    let verdict = |sketch: &Plan| match best.map(|best| sketch.total.minus(best.plan.total)) {
        None => String::new(),
        Some(0) => ", the same as the plan".into(),
        Some(more) => {
            format!(", {} {} than the plan", Money(more.unsigned_abs()), if more > 0 { "more" } else { "less" })
        }
    };
    ui.horizontal_wrapped(|ui| {
        if widgets::remove_button(ui, "the sketch") {
            desk.change(|state| state.sketch.clear());
        }
        match sketch {
            Ok(sketch) => {
                ui.colored_label(
                    desk.palette.ink(Ink::Other),
                    format!("Your sketch costs {}{}.", sketch.plan.total, verdict(&sketch.plan)),
                );
                widgets::export_menu(ui, desk, &sketch.report, None);
            }
            Err(cause) => widgets::warning(ui, format!("Your sketch cannot be built: {cause}.")),
        }
    });
}

fn ledger_ui(ui: &mut Ui, desk: &Desk, shown: &Shown, lit: &mut Lit) {
    let steps = &shown.plan.steps;
    let is_row_of = |edge, row: &ReceiptRow| matches!(*row, ReceiptRow::Step(index) if steps[index].edge() == edge);
    let row = lit.on_map.and_then(|edge| shown.receipt_rows.iter().position(|row| is_row_of(edge, row)));
    let is_subtotal = |row: usize| matches!(shown.receipt_rows[row], ReceiptRow::Subtotal(_));
    let options = TableOptions { lit: row, is_subtotal: Some(&is_subtotal), ..TableOptions::default() };
    if let Some(cell) = table_ui(ui, &shown.receipt, &desk.palette, options).hovered {
        lit.from_panel = match shown.receipt_rows[cell.row] {
            ReceiptRow::Step(index) => vec![steps[index].edge()],
            ReceiptRow::Subtotal(branch) => {
                steps.iter().filter(|step| step.branch == branch + 1).map(Step::edge).collect()
            }
        };
    }
}

fn orders_ui(ui: &mut Ui, shown: &Shown, lit: &mut Lit) {
    if shown.orders.is_empty() {
        hint(ui, "There is nothing to draw.");
    }
    for orders in shown.orders.iter().take(list::MAX_ENTRIES) {
        let title = orders.turn.map_or("Draw".into(), |turn| format!("Turn {turn}"));
        let entry = list::Entry {
            title,
            figure: orders.cost.to_string(),
            detail: crate::words::sentence(&orders.text),
            ..list::Entry::default()
        };
        if entry.ui(ui).hovered() {
            lit.from_panel = shown.plan.sections().filter(|step| step.turn == orders.turn).map(Step::edge).collect();
        }
    }
    list::rest_ui(ui, shown.orders.len());
}
