//! The results, which fill in as the games finish.

use egui::Ui;
use egui_plot::{Bar, BarChart};

use super::form::Form;
use super::replay::Replay;
use crate::app::derived::{Found, Tested};
use crate::app::model::Navigation;
use crate::app::views::context::ViewContext;
use crate::app::views::panels::chart;
use crate::app::views::panels::list::{self, Entry};
use crate::app::views::panels::tables::{self, Tables};
use crate::app::views::widgets::{self, hint};
use crate::board::Draft;
use crate::drawing::Ink;
use crate::report::{Topic, playtest};

#[derive(Default)]
pub struct PlaytestPage {
    form: Form,
    replay: Replay,
    tables: Tables,
    /// A replay takes as much room, so that the table of games stays under the pointer.
    summary_height: f32,
}

impl PlaytestPage {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        self.form.ui(ui, cx);
        let Some((tested, asked)) = cx.derived.playtests.tested().zip(cx.showing.playtest.as_ref()) else {
            hint(ui, "Whole games show how long one lasts, which starts win, and what is never worth the trip.");
            return hint(ui, playtest::CAVEAT);
        };
        ui.separator();
        if asked.what_if != cx.state.what_if
            || !plays_alike(
                asked.board.draft(),
                cx.derived.setup.board().map_or(&cx.state.draft, |board| board.draft()),
            )
        {
            widgets::warning(ui, "The board or its prices have changed since these games.");
        }
        match cx.showing.replayed_game() {
            Some(number) => self.replay.ui(ui, cx, number, self.summary_height),
            None => self.summary_height = ui.vertical(|ui| summary_ui(ui, cx, tested)).response.rect.height(),
        }
        let measured = self.tables.choose(ui, &tested.tables);
        tables::note_ui(ui, cx, &tested.report, &measured.table, true);
        match measured.table.topic {
            Topic::Findings => findings_ui(ui, cx, &tested.findings),
            Topic::Games => {
                hint(ui, "Click a game to replay it on the map.");
                self.tables.ui(ui, cx, measured);
            }
            _ => self.tables.ui(ui, cx, measured),
        }
    }
}

fn summary_ui(ui: &mut Ui, cx: &ViewContext, tested: &Tested) {
    ui.heading(&tested.report.title);
    tested.headline.iter().for_each(|line| _ = ui.label(line));
    let bars = |lengths: &[(u32, usize)], offset: f64, width: f64, ink: Ink| {
        let bar = |&(rounds, games): &(u32, usize)| {
            Bar::new(f64::from(rounds) + offset, games as f64).width(width).fill(cx.palette.ink(ink))
        };
        BarChart::new("", lengths.iter().map(bar).collect()).allow_hover(false).color(cx.palette.ink(ink))
    };
    let chart = chart::chart(ui, "lengths", "rounds", "games", 130.0).set_margin_fraction(egui::vec2(0.03, 0.05));
    let chart = chart.show(ui, |plot| {
        if tested.lengths_before.is_empty() {
            plot.bar_chart(bars(&tested.lengths, 0.0, 0.8, Ink::Other));
        } else {
            plot.bar_chart(bars(&tested.lengths_before, -0.2, 0.4, Ink::Other));
            plot.bar_chart(bars(&tested.lengths, 0.2, 0.4, Ink::Plan));
        }
    });
    chart.response.accessible_name("Lengths of the games");
    let colors = if tested.lengths_before.is_empty() { "" } else { "Violet bars are the earlier version. " };
    hint(ui, format!("{colors}On the map, wider track is built more often. {}", playtest::CAVEAT));
}

/// Accepting a finding changes nothing in a game.
fn plays_alike(a: &Draft, b: &Draft) -> bool {
    let Draft { grid, prices, legend, rules, map, cities, waters, barriers, links, cards, chips, .. } = a;
    (grid, prices, legend, rules, map, cities) == (&b.grid, &b.prices, &b.legend, &b.rules, &b.map, &b.cities)
        && (waters, barriers, links, cards, chips) == (&b.waters, &b.barriers, &b.links, &b.cards, &b.chips)
}

fn findings_ui(ui: &mut Ui, cx: &mut ViewContext, findings: &[Found]) {
    if findings.is_empty() {
        ui.label("These games show nothing that is out of balance.");
    }
    for Found { sentence, key, highlight } in findings.iter().take(list::MAX_ENTRIES) {
        ui.horizontal(|ui| {
            list::accept_ui(ui, cx, key.clone(), cx.state.draft.accepts(key), true);
            let is_selected = cx.showing.highlight.as_ref() == Some(highlight);
            if ui
                .vertical(|ui| Entry { title: sentence.clone(), is_selected, ..Entry::default() }.ui(ui))
                .inner
                .clicked()
            {
                cx.act(Navigation::ToggleHighlight(highlight.clone()));
            }
        });
    }
    list::rest_ui(ui, findings.len());
}
