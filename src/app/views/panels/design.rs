//! The designer's pages: findings, the matrix, a comparison and the audit.

use egui::Ui;

use super::deck::DeckPage;
use super::list::{self, Entry};
use super::{board, earlier, payoffs, prices, review, study};
use crate::app::derived::{Details, Findings, Standing, Study};
use crate::app::model::{BoardEdit, DesignPage, Navigation};
use crate::app::views::context::ViewContext;
use crate::app::views::table::{CellIndex, TableOptions, table_ui};
use crate::app::views::tools::Editor;
use crate::app::views::widgets::{self, hint};
use crate::audit::{Finding, Severity};
use crate::drawing::Ink;
use crate::report::{self, Highlight, Topic};
use crate::words;

#[derive(Default)]
pub struct Design {
    /// The table that was last chosen, of a study that has several.
    topic: Option<Topic>,
    /// The cell of a table that was last clicked.
    clicked: Option<CellIndex>,
    forms: board::Forms,
    deck: DeckPage,
    review: review::Review,
}

impl Design {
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
        let measured =
            study.tables.iter().find(|measured| Some(measured.table.topic) == self.topic).unwrap_or(&study.tables[0]);
        let (table, mut topic) = (&measured.table, measured.table.topic);
        if study.tables.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
                if widgets::choice(
                    ui,
                    &mut topic,
                    study.tables.iter().map(|other| (other.table.topic, other.table.topic)),
                ) {
                    self.topic = Some(topic);
                }
            });
        }
        study.report.summary.iter().for_each(|line| _ = ui.label(line));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            widgets::export_menu(ui, cx, &study.report, Some(table.topic), cx.derived.studies.is_study_current());
            ui.vertical(|ui| hint(ui, &table.note));
        });
        let mut clicked = None;
        match &study.details {
            Details::Before(_) => {
                hint(ui, "On the map, old ways are violet and new ones orange. Click a row to see one route.")
            }
            Details::Deck(deck) if table.topic == Topic::Payoffs && !deck.payoffs.is_empty() => {
                clicked = payoffs::ui(ui, cx, deck).map(|row| CellIndex { row, column: 0 });
            }
            _ => {}
        }
        let highlight_of =
            |cell: CellIndex| (cell.row < table.row_count()).then(|| table.highlight(cell.row, cell.column))?;
        let is_highlighted =
            |cell: &CellIndex| cx.showing.highlight.is_some() && highlight_of(*cell) == cx.showing.highlight;
        let lit = self.clicked.filter(|cell| !table.heat && is_highlighted(cell)).map(|cell| cell.row);
        let pointed =
            table_ui(ui, measured, &cx.palette, TableOptions { is_sortable: true, lit, ..TableOptions::default() });
        if let Some(cell) = pointed.clicked.or(clicked)
            && let Some(highlight) = highlight_of(cell)
        {
            self.clicked = Some(cell);
            cx.act(Navigation::ToggleHighlight(highlight));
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
    let (key, mut is_accepted) = (problem.key(), *severity == Severity::Accepted);
    let tick = ui.add_visible(*severity != Severity::Error, egui::Checkbox::without_text(&mut is_accepted));
    if tick.accessible_name(format!("Accept {key}")).on_hover_text("Accept it as intended").changed() {
        cx.act(BoardEdit::Accept { key, is_accepted });
    }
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
