//! The answer: its total, its subtotals, and the pages that itemize and explain it.

use egui::{RichText, Ui};
use itertools::Itertools;

use super::{alternatives, building, list, prices, why};
use crate::app::derived::{Answer, Previewed, Shown, Standing};
use crate::app::model::{Change, Mode, Navigation, Preview, ReceiptPage};
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::table::{TableOptions, table_ui};
use crate::app::views::widgets::{self, hint};
use crate::drawing::Ink;
use crate::money::Money;
use crate::plan::Step;
use crate::report::{self, ReceiptRow, Subtotal, Topic};

pub fn ui(ui: &mut Ui, cx: &mut ViewContext, lit: &mut Lit) {
    let plans = &cx.derived.plans;
    let (shown, sketch) = (plans.shown(), plans.sketch().and_then(|sketch| sketch.as_ref().ok()));
    let is_current = shown.is_none() && plans.refusal().is_none() || plans.standing() != Standing::Outdated;
    ui.separator();
    ui.scope(|ui| {
        widgets::fade_unless(ui, is_current);
        match (cx.derived.obstacle().or(plans.refusal().cloned()), shown) {
            (Some(cause), _) => widgets::warning(ui, cause),
            (None, Some(shown)) => total_ui(ui, cx, shown),
            (None, None) => welcome_ui(ui, cx),
        }
        for ride in plans.rides() {
            ui.colored_label(cx.palette.ink(Ink::Other), &ride.says);
        }
        if let Some(sketch) = plans.sketch() {
            sketch_line_ui(ui, cx, sketch);
        }
    });
    let page = tabs_ui(ui, cx);
    if page == ReceiptPage::Prices {
        return prices::ui(ui, cx);
    }
    widgets::fade_unless(ui, is_current);
    match (page, shown, sketch) {
        (ReceiptPage::Why, ..) => why::ui(ui, cx, lit),
        (ReceiptPage::Shorter, ..) => alternatives::ui(ui, cx, lit),
        (ReceiptPage::Ledger, Some(shown), _) | (ReceiptPage::Ledger | ReceiptPage::Sketch, _, Some(shown)) => {
            ledger_ui(ui, cx, shown, lit)
        }
        (ReceiptPage::Orders, Some(shown), _) => orders_ui(ui, shown, lit),
        (ReceiptPage::Trips, Some(shown), _) => {
            if let Some(trips) = &shown.trips {
                table_ui(ui, trips, &cx.palette, TableOptions { is_sortable: true, ..TableOptions::default() });
            }
        }
        _ => {
            hint(ui, "Every step will be listed here, with its price.");
            if let Some(credit) = &cx.state.draft.credit {
                widgets::heading(ui, "About this board");
                hint(ui, credit);
            }
        }
    }
}

/// Returns the page to show: the one chosen, if there is anything on it.
fn tabs_ui(ui: &mut Ui, cx: &mut ViewContext) -> ReceiptPage {
    let plans = &cx.derived.plans;
    let is_offered = |page: &ReceiptPage| match page {
        ReceiptPage::Ledger | ReceiptPage::Prices => true,
        ReceiptPage::Trips => plans.shown().is_some_and(|shown| shown.trips.is_some()),
        ReceiptPage::Sketch => matches!(plans.sketch(), Some(Ok(_))),
        ReceiptPage::Why => !cx.state.question.stops.is_empty(),
        ReceiptPage::Orders | ReceiptPage::Shorter => plans.shown().is_some(),
    };
    let pages = ReceiptPage::ALL.iter().copied().filter(is_offered).collect_vec();
    let shorter = plans.alternatives().into_iter().flatten().flat_map(|found| &found.offers).skip(1).count();
    let label = |page: ReceiptPage| {
        if page == ReceiptPage::Shorter && shorter > 0 { format!("{page} ({shorter})") } else { page.to_string() }
    };
    let page = Some(cx.showing.receipt_page).filter(|page| pages.contains(page)).unwrap_or(ReceiptPage::Ledger);
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut chosen = page;
        if widgets::choice(ui, &mut chosen, pages.into_iter().map(|page| (page, label(page)))) {
            cx.act(Navigation::ReceiptPage(chosen));
        }
    });
    ui.separator();
    page
}

fn large(total: Money) -> RichText {
    RichText::new(total.to_string()).size(42.0)
}

fn welcome_ui(ui: &mut Ui, cx: &ViewContext) {
    let (title, text) = match (cx.mode, cx.state.question.stops.len()) {
        (Mode::Game, _) => ("Where to next?", "Click the places to reach. To let your cards choose, go to My turn."),
        (_, 0) => (
            "Click two cities",
            "Milepost finds the track between them that costs the least money. Add more stops for a network.",
        ),
        _ => ("Now click where to go", "Move over the map to see what each place would cost."),
    };
    ui.allocate_ui(egui::vec2(ui.available_width(), 76.0), |ui| {
        ui.set_min_height(76.0);
        if let Some(Previewed { plan, of: Preview::Stop(_), board }) = cx.derived.previews.latest() {
            ui.label(large(plan.total).weak());
            hint(ui, format!("{}: {}", report::plan::title(plan, board), report::plan::extent(plan)));
        } else {
            ui.label(RichText::new(title).size(24.0));
            hint(ui, text);
        }
    });
}

fn total_ui(ui: &mut Ui, cx: &mut ViewContext, shown: &Shown) {
    let (plan, standing) = (&shown.plan, cx.derived.plans.standing());
    let verdict = match standing {
        Standing::Outdated => "The last answer; searching again",
        _ if plan.is_picked => "A shorter way that you picked",
        _ if plan.proven => "Proven cheapest",
        Standing::Improving => "Still searching",
        Standing::Final => "The best found",
    };
    ui.horizontal(|ui| {
        ui.label(large(plan.total).color(cx.palette.ink(Ink::Plan)));
        widgets::at_right(ui, |ui| {
            let table = (cx.showing.receipt_page == ReceiptPage::Trips).then_some(Topic::Trips);
            widgets::export_menu(ui, cx, &shown.report, table, standing != Standing::Outdated);
            ui.vertical(|ui| {
                ui.add_space(6.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add(egui::Label::new(&shown.extent).truncate());
                ui.weak(verdict);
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
    if cx.mode == Mode::Game {
        building::ui(ui, cx, plan);
    }
}

fn sketch_line_ui(ui: &mut Ui, cx: &mut ViewContext, sketch: &Answer) {
    let plans = &cx.derived.plans;
    let best = plans.shown().filter(|_| plans.standing() != Standing::Outdated && plans.is_sketch_current());
    let verdict = |total: Money| match best.map(|best| total.minus(best.plan.total)) {
        None => String::new(),
        Some(0) => ", the same as the plan".into(),
        Some(more) => {
            format!(", {} {} than the plan", Money(more.unsigned_abs()), if more > 0 { "more" } else { "less" })
        }
    };
    ui.horizontal_wrapped(|ui| {
        if widgets::remove_button(ui, "the sketch") {
            cx.act(Change::ClearSketch);
        }
        match sketch {
            Ok(sketch) => {
                let total = sketch.plan.total;
                ui.colored_label(cx.palette.ink(Ink::Other), format!("Your sketch costs {total}{}.", verdict(total)));
                widgets::export_menu(ui, cx, &sketch.report, None, plans.is_sketch_current());
            }
            Err(cause) => widgets::warning(ui, format!("Your sketch cannot be built: {cause}.")),
        }
    });
}

fn ledger_ui(ui: &mut Ui, cx: &ViewContext, shown: &Shown, lit: &mut Lit) {
    let edges = |row: &ReceiptRow| shown.plan.steps[row.steps.clone()].iter().map(Step::edge);
    let row_of = |edge| shown.receipt_rows.iter().position(|row| edges(row).contains(&edge));
    let is_subtotal = |row: usize| shown.receipt_rows[row].is_subtotal;
    let options =
        TableOptions { lit: lit.on_map.and_then(row_of), is_subtotal: Some(&is_subtotal), ..TableOptions::default() };
    if let Some(cell) = table_ui(ui, &shown.receipt, &cx.palette, options).hovered {
        lit.from_panel = edges(&shown.receipt_rows[cell.row]).collect();
    }
}

fn orders_ui(ui: &mut Ui, shown: &Shown, lit: &mut Lit) {
    let all = &shown.report.orders;
    if all.is_empty() {
        return hint(ui, "There is nothing to draw.");
    }
    for orders in all.iter().take(list::MAX_ENTRIES) {
        let title = orders.turn.map_or("Draw".into(), |turn| format!("Turn {turn}"));
        let entry = list::Entry {
            title,
            figure: orders.cost.to_string(),
            lines: orders.lines().collect(),
            ..list::Entry::default()
        };
        if entry.ui(ui).hovered() {
            lit.from_panel = shown.plan.sections().filter(|step| step.turn == orders.turn).map(Step::edge).collect();
        }
    }
    list::rest_ui(ui, all.len());
    hint(ui, report::places::HOW_TO_COUNT);
}
