//! The longer reports, each worked out only while its page is open.

use std::error::Error;
use std::sync::Arc;

use egui::Context;

use super::advice::AdviceView;
use super::measured::MeasuredTable;
use super::setup::Setup;
use crate::advice::{self, Effort, Score};
use crate::app::by_address::ByAddress;
use crate::app::job::{Job, Status};
use crate::app::model::{DesignPage, Earlier, Mode, Model};
use crate::audit::{self, Deck, Finding, Matrix};
use crate::board::Draft;
use crate::control::{Control, DEFAULT_TIME_LIMIT};
use crate::drawing::{Ink, Line, Overlay, Pin, Style};
use crate::plan::{self, Position, Question, Setting};
use crate::report::{Highlight, Report};
use crate::words;

/// The most mileposts of one highlight that are ringed.
const MAX_RINGS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
enum Subject {
    /// Of the player in this seat.
    Hand(usize),
    Matrix,
    /// An earlier version of the board, at its own prices, against the position.
    Changes(Earlier),
    Audit,
}

pub struct Study {
    pub report: Arc<Report>,
    pub tables: Vec<MeasuredTable>,
    pub details: Details,
}

/// What a page shows beside a study's tables.
pub enum Details {
    None,
    Advice(Box<AdviceView>),
    /// What a comparison was made against.
    Before(ByAddress<Position>),
    Deck(Deck),
}

pub struct Findings {
    pub list: Vec<Finding>,
    pub report: Arc<Report>,
}

/// A highlight, and the positions to plan it on: the present one, and in a comparison the old one.
#[derive(Clone, PartialEq)]
struct Highlighted {
    highlight: Highlight,
    position: Option<ByAddress<Position>>,
    before: Option<ByAddress<Position>>,
}

#[derive(Default)]
pub struct Studies {
    subject: Option<Subject>,
    study: Job<(Subject, ByAddress<Position>, u32), Result<Study, String>>,
    scores: Job<ByAddress<Position>, Vec<Score>>,
    findings: Job<ByAddress<Draft>, Findings>,
    highlight: Job<Highlighted, Overlay>,
    is_position_current: bool,
}

impl Studies {
    pub(super) fn update(&mut self, ctx: &Context, model: &Model, setup: &Setup) {
        let (showing, position, subject) = (&model.showing, setup.position().cloned(), subject(model));
        self.is_position_current = setup.is_current();
        // An old study may stand in while it is worked out again, but not for another subject.
        let old = std::mem::replace(&mut self.subject, subject.clone());
        if old != subject && !matches!((&old, &subject), (Some(Subject::Changes(_)), Some(Subject::Changes(_)))) {
            self.study = Job::default();
        }
        let asked = subject.zip(position.clone()).map(|(subject, position)| (subject, position, showing.retries));
        self.study.ask(ctx, asked, |(subject, position, _), worker| {
            study(subject, &position, &worker.control).map_err(words::sentence)
        });

        self.scores.ask(ctx, position.clone().filter(|_| showing.is_my_turn()), |position, worker| {
            advice::scores(&position, &worker.control.within(DEFAULT_TIME_LIMIT)).unwrap_or_default()
        });

        let is_designing = showing.mode == Mode::Design;
        let checked = (is_designing && showing.review_step().is_none()).then(|| ByAddress(model.state().draft.clone()));
        self.findings.ask(ctx, checked, |draft, worker| {
            worker.control.report("Checking");
            let list = audit::check(&draft);
            Findings { report: Report::of_findings(&draft, &list).into(), list }
        });

        let before = match self.study() {
            Some(Ok(Study { details: Details::Before(before), .. })) => Some(before.clone()),
            _ => None,
        };
        let highlight = showing.highlight.clone().filter(|_| showing.review_step().is_none());
        let highlighted =
            highlight.filter(|_| is_designing).map(|highlight| Highlighted { highlight, position, before });
        self.highlight.ask(ctx, highlighted, |highlighted, worker| overlay(highlighted, &worker.control));
    }

    /// The open page's study, or why it failed. It may be for an earlier position.
    pub fn study(&self) -> Option<&Result<Study, String>> {
        self.study.latest()
    }

    pub fn is_study_current(&self) -> bool {
        self.is_position_current && self.study.current().is_some()
    }

    /// The advice on the My turn page. It may be for an earlier position.
    pub fn advice(&self) -> Option<&AdviceView> {
        match self.study()? {
            Ok(Study { details: Details::Advice(advice), .. }) => Some(advice),
            _ => None,
        }
    }

    /// For each seat, on the My turn page. They may be for an earlier position.
    pub fn scores(&self) -> &[Score] {
        self.scores.latest().map_or(&[], Vec::as_slice)
    }

    pub fn are_scores_current(&self) -> bool {
        self.is_position_current && self.scores.current().is_some()
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.findings.latest()
    }

    pub fn are_findings_current(&self) -> bool {
        self.findings.current().is_some()
    }

    /// The highlighted finding or row, as the map shows it.
    pub fn highlight(&self) -> Option<&Overlay> {
        self.highlight.latest()
    }

    pub(super) fn status(&self) -> Status<'_> {
        Status::of_all([self.study.status(), self.scores.status(), self.findings.status(), self.highlight.status()])
    }
}

fn subject(model: &Model) -> Option<Subject> {
    let (state, showing) = (model.state(), &model.showing);
    let has_cards = state.player().hand.iter().any(|card| !card.is_empty());
    match (showing.mode, showing.design_page) {
        _ if showing.is_my_turn() && has_cards => Some(Subject::Hand(state.seat())),
        (Mode::Design, DesignPage::Matrix) => Some(Subject::Matrix),
        (Mode::Design, DesignPage::Compare) => Some(Subject::Changes(model.earlier())),
        (Mode::Design, DesignPage::Audit) => Some(Subject::Audit),
        _ => None,
    }
}

fn study(subject: Subject, position: &Position, control: &Control) -> Result<Study, Box<dyn Error>> {
    let (report, details) = match subject {
        Subject::Hand(_) => {
            let advice = advice::advise(position, Effort::Normal, &control.within(DEFAULT_TIME_LIMIT))?;
            (Report::of_advice(position, &advice), Details::Advice(AdviceView::new(advice, position).into()))
        }
        Subject::Matrix => {
            let matrix = Matrix::new(position, control)?;
            let detours = matrix.detours(position, control)?;
            (Report::of_matrix(position, matrix, &detours), Details::None)
        }
        Subject::Changes(earlier) => {
            let before = Position::new(earlier.board()?, Setting::default())?;
            let report = Report::of_comparison(position, audit::compare(&before, position, control)?);
            (report, Details::Before(ByAddress(before.into())))
        }
        Subject::Audit => {
            let audit = audit::audit(position, control)?;
            (Report::of_audit(position, &audit), Details::Deck(audit.deck))
        }
    };
    Ok(Study { tables: report.tables.iter().map(MeasuredTable::new).collect(), report: report.into(), details })
}

fn overlay(Highlighted { highlight, position, before }: Highlighted, control: &Control) -> Overlay {
    let mut overlay = Overlay::default();
    let question = match highlight {
        Highlight::Posts(points) => {
            overlay.pins = points.iter().take(MAX_RINGS).map(|&at| (at, Pin::Ring(Ink::Plan))).collect();
            return overlay;
        }
        Highlight::Game(_) => return overlay,
        Highlight::Route(ends) => Question { one_way: true, ..Question::joining(ends) },
        Highlight::Network(stops) => Question::joining(stops),
    };
    let plan_on =
        |position: &Position| plan::cheapest_plan(position, &question, &control.within(DEFAULT_TIME_LIMIT)).ok();
    let Some(position) = position else { return overlay };
    if let Some(before) = before
        && let Some(plan) = plan_on(&before)
    {
        let moved_by = position.board().draft().moved_since(before.board().draft().shift);
        overlay.lines.push(Line::new(plan.edges().map(|edge| edge.shifted(moved_by)), Ink::Other, Style::Dashed));
    }
    match plan_on(&position) {
        Some(plan) => overlay.with_plan(plan.into(), position.board()).with_total(position.board()),
        None => overlay,
    }
}
