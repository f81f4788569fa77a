//! The designer's pages: findings, the matrix, a comparison and the audit.

use egui::Ui;

use super::deck::DeckPage;
use super::list::{self, Entry};
use super::playtest::PlaytestPage;
use super::tables::{self, Tables};
use super::{board, earlier, payoffs, prices, review, study};
use crate::app::derived::{Details, Findings, Standing, Study};
use crate::app::model::{DesignPage, Navigation};
use crate::app::views::context::ViewContext;
use crate::app::views::table::CellIndex;
use crate::app::views::tools::Editor;
use crate::app::views::widgets::{self, hint};
use crate::audit::{Finding, Severity};
use crate::drawing::Ink;
use crate::report::{self, Highlight, Topic};
use crate::words;

/// Of the page's width, beside the table of payoffs.
const CHART_SHARE: f32 = 0.38;

#[derive(Default)]
pub struct Design {
    tables: Tables,
    forms: board::Forms,
    deck: DeckPage,
    playtest: PlaytestPage,
    review: review::Review,
}

impl Design {
    pub fn is_wide(&self, cx: &ViewContext) -> bool {
        match cx.showing.design_page {
            DesignPage::Matrix => true,
            DesignPage::Audit => self.tables.topic == Some(Topic::Payoffs),
            _ => false,
        }
    }

    /// What stands above the pages.
    pub fn head_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, editor: &mut Editor) {
        self.review.ui(ui, cx);
        let findings = cx.derived.studies.findings().map_or(&[][..], |findings| &findings.list);
        let open = findings.iter().filter(|finding| finding.severity != Severity::Accepted).count();
        let label = |page: DesignPage| {
            if page == DesignPage::Check && open > 0 { format!("{page} ({open})") } else { page.to_string() }
        };
        let mut page = cx.showing.design_page;
        if ui
            .horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                widgets::choice(ui, &mut page, DesignPage::ALL.iter().map(|&page| (page, label(page))))
            })
            .inner
        {
            cx.act(Navigation::DesignPage(page));
        }
        ui.separator();
        if let Some(shown) = cx.derived.plans.shown() {
            ui.scope(|ui| {
                widgets::fade_unless(ui, cx.derived.plans.standing() != Standing::Outdated);
                ui.colored_label(cx.palette.ink(Ink::Plan), &shown.report.title);
            });
        }
        board::selection_ui(ui, cx, editor);
        if cx.showing.design_page == DesignPage::Deck {
            self.deck.head_ui(ui, cx);
        } else {
            self.deck.leave();
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let page = cx.showing.design_page;
        match page {
            DesignPage::Check => {
                cx.derived.studies.findings().into_iter().for_each(|findings| findings_ui(ui, cx, findings))
            }
            DesignPage::Deck => self.deck.ui(ui, cx),
            DesignPage::Playtest => self.playtest.ui(ui, cx),
            DesignPage::Board => self.forms.ui(ui, cx),
            DesignPage::Matrix | DesignPage::Compare | DesignPage::Audit => {
                let what_if = egui::CollapsingHeader::new("What-if prices").id_salt(page);
                what_if.default_open(page == DesignPage::Compare).show(ui, |ui| prices::ui(ui, cx));
                if page == DesignPage::Compare {
                    earlier::ui(ui, cx);
                }
                if let Some(study) = study::or_else_ui(ui, cx) {
                    self.study_ui(ui, cx, study);
                }
            }
        }
    }

    fn study_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, study: &Study) {
        let measured = self.tables.choose(ui, &study.tables);
        let table = &measured.table;
        study.report.summary.iter().for_each(|line| _ = ui.label(line));
        tables::note_ui(ui, cx, &study.report, table, cx.derived.studies.is_study_current());
        match &study.details {
            Details::Before(_) => {
                hint(ui, "On the map, old ways are violet and new ones orange. Click a row to see one route.");
                self.tables.ui(ui, cx, measured);
            }
            Details::Deck(deck) if table.topic == Topic::Payoffs && !deck.payoffs.is_empty() => {
                ui.horizontal_top(|ui| {
                    let chart = egui::vec2(CHART_SHARE * ui.available_width(), 0.0);
                    ui.allocate_ui_with_layout(chart, egui::Layout::top_down(egui::Align::Min), |ui| {
                        if let Some(row) = payoffs::ui(ui, cx, deck) {
                            self.tables.toggle(cx, table, CellIndex { row, column: 0 });
                        }
                    });
                    ui.vertical(|ui| self.tables.ui(ui, cx, measured));
                });
            }
            _ => self.tables.ui(ui, cx, measured),
        }
    }
}

fn findings_ui(ui: &mut Ui, cx: &mut ViewContext, findings: &Findings) {
    let is_current = cx.derived.studies.are_findings_current();
    widgets::fade_unless(ui, is_current);
    ui.horizontal(|ui| {
        ui.heading(words::sentence(report::verdict(&findings.list)));
        widgets::at_right(ui, |ui| widgets::export_menu(ui, cx, &findings.report, None, is_current));
    });
    if findings.list.is_empty() {
        hint(
            ui,
            "Every city can be reached, no river has a gap, and every price and load is used. The check follows each edit.",
        );
    }
    for finding in findings.list.iter().take(list::MAX_ENTRIES) {
        ui.horizontal(|ui| finding_ui(ui, cx, finding));
    }
    list::rest_ui(ui, findings.list.len());
}

fn finding_ui(ui: &mut Ui, cx: &mut ViewContext, Finding { problem, severity, at }: &Finding) {
    list::accept_ui(ui, cx, problem.key(), *severity == Severity::Accepted, *severity != Severity::Error);
    let entry = Entry {
        title: problem.to_string(),
        figure: severity.to_string(),
        color: (*severity == Severity::Error).then_some(ui.visuals().error_fg_color),
        is_selected: matches!(&cx.showing.highlight, Some(Highlight::Posts(shown)) if shown == at && !at.is_empty()),
        ..Entry::default()
    };
    if ui.vertical(|ui| entry.ui(ui)).inner.clicked() {
        cx.act(Navigation::ToggleHighlight(Highlight::Posts(at.clone())));
    }
}
