//! The designer's views: findings, the matrix, a comparison and the audit.

use egui::Ui;
use itertools::Itertools;

use super::list::{self, Entry};
use super::review::Review;
use super::{alternatives, board, prices};
use crate::app::action::{Action, Desk};
use crate::app::results::Results;
use crate::app::saving::Purpose;
use crate::app::studies::{Findings, Subject};
use crate::app::table::{CellIndex, TableOptions, table_ui};
use crate::app::tools::Tools;
use crate::app::widgets::{self, hint};
use crate::audit::{Deck, Severity};
use crate::board::Source;
use crate::drawing::Ink;
use crate::report::{Highlight, Topic};

const MAX_NAMED_OUTLIERS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub(super) enum Page {
    #[default]
    Check,
    Matrix,
    Compare,
    Audit,
    Board,
}

#[derive(Default)]
pub(in crate::app) struct Design {
    pub other_version: Option<Source>,
    pub review: Review,
    page: Page,
    table: usize,
    /// The cell of the table that was last clicked.
    clicked: Option<CellIndex>,
    /// What was last clicked, and whether the map has still to turn to it.
    spot: Option<Highlight>,
    is_spot_new: bool,
    forms: board::Forms,
}

impl Design {
    pub(super) fn page(&self) -> Page {
        self.page
    }

    /// What stands above the pages. Returns what the open page needs worked out.
    pub(super) fn head_ui(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        results: &Results,
        tools: &mut Tools,
    ) -> (Option<Subject>, Option<Highlight>) {
        self.review.ui(ui, desk);
        let findings = results.studies.findings.latest().map_or(0, |findings| {
            findings.list.iter().filter(|finding| finding.severity != Severity::Accepted).count()
        });
        let label = |page| {
            if page == Page::Check && findings > 0 { format!("Check ({findings})") } else { format!("{page:?}") }
        };
        let pages =
            [Page::Check, Page::Matrix, Page::Compare, Page::Audit, Page::Board].map(|page| (page, label(page)));
        if ui.horizontal(|ui| widgets::choice(ui, &mut self.page, pages)).inner {
            (self.spot, self.table) = (None, 0);
        }
        ui.separator();
        if let Some(shown) = results.shown() {
            ui.colored_label(desk.palette.ink(Ink::Plan), &shown.report.title);
        }
        board::selection_ui(ui, desk, &mut tools.editor);
        if let Some(spotlight) = results.studies.spotlight.settled().filter(|_| std::mem::take(&mut self.is_spot_new)) {
            desk.act(Action::LookAt(spotlight.points.clone()));
        }
        let subject = match self.page {
            Page::Check | Page::Board => None,
            Page::Matrix => Some(Subject::Matrix),
            Page::Compare => Some(Subject::Changes(self.other_version.clone())),
            Page::Audit => Some(Subject::Audit),
        };
        (subject, self.review.current().map(|at| Highlight::Posts(vec![at])).or(self.spot.clone()))
    }

    /// A second click on the same thing lets it go.
    fn show(&mut self, ui: &Ui, spot: Option<Highlight>, results: &mut Results) {
        self.spot = spot.filter(|spot| self.spot.as_ref() != Some(spot));
        self.is_spot_new = matches!(&self.spot, Some(Highlight::Posts(points)) if !points.is_empty());
        results.studies.spotlight = Default::default();
        ui.ctx().request_repaint();
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, desk: &mut Desk, results: &mut Results) {
        let clicked = match self.page {
            Page::Check => results.studies.findings.latest().and_then(|findings| self.findings_ui(ui, desk, findings)),
            Page::Board => return self.forms.ui(ui, desk),
            _ => self.study_ui(ui, desk, results),
        };
        if clicked.is_some() {
            self.show(ui, clicked, results);
        }
    }

    fn findings_ui(&self, ui: &mut Ui, desk: &mut Desk, findings: &Findings) -> Option<Highlight> {
        ui.horizontal(|ui| {
            ui.heading(crate::words::sentence(crate::report::verdict(&findings.list)));
            widgets::at_right(ui, |ui| widgets::export_menu(ui, desk, &findings.report, None));
        });
        if findings.list.is_empty() {
            hint(
                ui,
                "Every city can be reached, no river has a gap, and every price and load is used. The check follows each edit.",
            );
        }
        let mut clicked = None;
        for finding in findings.list.iter().take(list::MAX_ENTRIES) {
            let (spot, key) = (Highlight::Posts(finding.at.clone()), finding.problem.key());
            let color = (finding.severity == Severity::Error).then_some(ui.visuals().error_fg_color);
            let is_selected = self.spot.as_ref() == Some(&spot) && !finding.at.is_empty();
            ui.horizontal(|ui| {
                let mut is_accepted = finding.severity == Severity::Accepted;
                let tick =
                    ui.add_visible(finding.severity != Severity::Error, egui::Checkbox::without_text(&mut is_accepted));
                if tick.accessible_name(format!("Accept {key}")).on_hover_text("Accept it as intended").changed() {
                    desk.change_draft(move |draft| {
                        draft.accepted.retain(|other| crate::names::fold(other) != crate::names::fold(&key));
                        draft.accepted.extend(is_accepted.then_some(key));
                    });
                }
                let entry = Entry {
                    title: finding.problem.to_string(),
                    figure: finding.severity.to_string(),
                    color,
                    is_selected,
                    ..Entry::default()
                };
                if ui.vertical(|ui| entry.ui(ui)).inner.clicked() {
                    clicked = Some(spot);
                }
            });
        }
        list::rest_ui(ui, findings.list.len());
        clicked
    }

    fn study_ui(&mut self, ui: &mut Ui, desk: &mut Desk, results: &mut Results) -> Option<Highlight> {
        let what_if =
            egui::CollapsingHeader::new("What-if prices").id_salt(self.page).default_open(self.page == Page::Compare);
        what_if.show(ui, |ui| prices::ui(ui, desk, results));
        if self.page == Page::Compare {
            self.versions_ui(ui, desk);
        }
        if let Some(cause) = results.obstacle() {
            widgets::warning(ui, cause);
            return None;
        }
        let study = results.studies.study_ui(ui)?;
        self.table = self.table.min(study.tables.len() - 1);
        let measured = &study.tables[self.table];
        if study.tables.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
                widgets::choice(
                    ui,
                    &mut self.table,
                    study.tables.iter().map(|measured| measured.table.topic).enumerate(),
                );
            });
        }
        study.report.summary.iter().for_each(|line| _ = ui.label(line));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            widgets::export_menu(ui, desk, &study.report, Some(measured.table.topic));
            ui.vertical(|ui| hint(ui, &measured.table.note));
        });
        if self.page == Page::Compare {
            hint(ui, "On the map, old ways are violet and new ones orange. Click a row to see one route.");
        }
        let from_chart = (measured.table.topic == Topic::Payoffs && !study.deck.payoffs.is_empty())
            .then(|| payoffs_ui(ui, desk, &study.deck))
            .flatten();
        let table = &measured.table;
        let is_shown = |cell: &CellIndex| {
            cell.row < table.row_count() && self.spot.is_some() && table.highlight(cell.row, cell.column) == self.spot
        };
        let lit = self.clicked.filter(|cell| !table.heat && is_shown(cell)).map(|cell| cell.row);
        let pointed =
            table_ui(ui, measured, &desk.palette, TableOptions { is_sortable: true, lit, ..TableOptions::default() });
        let clicked = pointed.clicked.or(from_chart.map(|row| CellIndex { row, column: 0 }))?;
        self.clicked = Some(clicked);
        table.highlight(clicked.row, clicked.column)
    }

    fn versions_ui(&self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            if ui.button("Against an earlier version…").clicked() {
                desk.act(Action::Choose(Purpose::Compare));
            }
            if let Some(source) = &self.other_version {
                if widgets::remove_button(ui, "the earlier version") {
                    desk.act(Action::CompareWith(None));
                }
                ui.weak(source.to_string());
            }
        });
    }
}

fn payoffs_ui(ui: &mut Ui, desk: &Desk, deck: &Deck) -> Option<usize> {
    let points = deck.payoffs.iter().map(|payoff| [payoff.cost.0 as f64, payoff.demand.pays.0 as f64]).collect_vec();
    let outliers = deck.payoffs.iter().zip(&points).filter(|(payoff, _)| deck.is_outlier(payoff)).collect_vec();
    let dearest = points.iter().map(|point| point[0]).fold(1.0, f64::max);
    let chart = alternatives::chart(ui, "payoffs", "build cost", "payoff", 230.0).show(ui, |plot| {
        plot.line(
            egui_plot::Line::new("", vec![[0.0, deck.base], [dearest, deck.base + deck.slope * dearest]])
                .color(desk.palette.mark),
        );
        plot.points(egui_plot::Points::new("", points.clone()).radius(2.5).color(desk.palette.water));
        plot.points(
            egui_plot::Points::new("", outliers.iter().map(|(_, point)| **point).collect_vec())
                .radius(4.0)
                .color(desk.palette.ink(Ink::Plan)),
        );
    });
    let mut taken = Vec::<egui::Rect>::new();
    for (payoff, point) in outliers {
        let galley =
            ui.painter().layout_no_wrap(payoff.demand.to_string(), egui::FontId::proportional(11.0), desk.palette.text);
        let at = chart.transform.position_from_point(&(*point).into());
        let sides =
            [egui::Align2::RIGHT_BOTTOM, egui::Align2::LEFT_TOP, egui::Align2::LEFT_BOTTOM, egui::Align2::RIGHT_TOP];
        let mut areas = sides.into_iter().map(|side| side.anchor_size(at - 3.0 * side.to_sign(), galley.size()));
        let is_free = |area: &egui::Rect| {
            chart.transform.frame().contains_rect(*area) && taken.iter().all(|other| !other.intersects(*area))
        };
        if let Some(area) = areas.find(is_free).filter(|_| taken.len() < MAX_NAMED_OUTLIERS) {
            ui.painter().galley(area.min, galley, desk.palette.text);
            taken.push(area);
        }
    }
    let pointed = alternatives::pointed_at(&chart, &points);
    let response = chart.response.accessible_name("Payoff against build cost");
    let index = pointed?;
    let payoff = &deck.payoffs[index];
    let text = format!("{} pays {}; fair would be {}", payoff.demand, payoff.demand.pays, deck.fair(payoff));
    response.on_hover_text_at_pointer(text).clicked().then_some(index)
}
