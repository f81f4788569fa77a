//! The longer reports, each worked out only while its view is open.

use std::sync::Arc;

use egui::Context;

use super::job::{ByAddress, Job, Progress};
use super::measured::MeasuredTable;
use super::widgets;
use crate::advice;
use crate::audit::{self, Deck, Finding, Matrix};
use crate::board::{Draft, Source};
use crate::control::{Control, DEFAULT_TIME_LIMIT};
use crate::drawing::{Ink, Line, Overlay, Pin, Style};
use crate::plan::{self, Position, Question, Setting};
use crate::report::Highlight;
use crate::report::Report;
use crate::report::advice::ChoiceText;
use crate::words;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    /// Of the player in this seat.
    Hand(usize),
    Matrix,
    /// The board at its own prices, or an earlier version of it, against the position.
    Changes(Option<Source>),
    Audit,
}

pub(super) struct Study {
    pub report: Arc<Report>,
    pub tables: Vec<MeasuredTable>,
    pub deck: Deck,
    /// For a hand: each demand alone, and the combinations.
    pub demands: Vec<ChoiceText>,
    pub combinations: Vec<ChoiceText>,
    /// What a comparison was made against.
    pub old: Option<ByAddress<Position>>,
}

pub(super) struct Findings {
    pub list: Vec<Finding>,
    pub report: Arc<Report>,
}

/// A row of a table, as the map shows it.
#[derive(Default)]
pub(super) struct Spotlight {
    pub overlay: Overlay,
    pub points: Vec<crate::grid::Point>,
}

type Spotted = (Highlight, Option<ByAddress<Position>>, Option<ByAddress<Position>>);

#[derive(Default)]
pub(super) struct Studies {
    subject: Option<Subject>,
    pub study: Job<(Subject, ByAddress<Position>), Result<Study, String>>,
    pub findings: Job<ByAddress<Draft>, Findings>,
    pub spotlight: Job<Spotted, Spotlight>,
}

impl Studies {
    /// Each is wanted only if it is given.
    pub fn update(
        &mut self,
        ctx: &Context,
        position: Option<ByAddress<Position>>,
        subject: Option<Subject>,
        draft: Option<&Arc<Draft>>,
        spot: Option<Highlight>,
    ) {
        // An old study may stand in while it is worked out again, but not for another subject.
        if std::mem::replace(&mut self.subject, subject.clone()) != subject {
            self.study = Job::default();
        }
        self.study.ask(ctx, subject.zip(position.clone()), |(subject, position), worker| {
            study(subject, &position, &worker.control).map_err(words::sentence)
        });
        self.findings.ask(ctx, draft.cloned().map(ByAddress), |draft, worker| {
            worker.control.report("Checking");
            let list = audit::check(&draft);
            Findings { report: Report::of_findings(&draft, &list).into(), list }
        });
        let old = self.study.latest().and_then(|study| study.as_ref().ok()?.old.clone());
        self.spotlight.ask(ctx, spot.map(|spot| (spot, position, old)), |spotted, worker| {
            spotlight(spotted, &worker.control).unwrap_or_default()
        });
    }

    /// The study, or else what is shown in its place.
    pub fn study_ui(&mut self, ui: &mut egui::Ui) -> Option<&Study> {
        match self.study.latest() {
            Some(Ok(_)) => {}
            Some(Err(cause)) => {
                widgets::warning(ui, cause);
                if ui.button("Try again").clicked() {
                    self.study.retry();
                }
            }
            None => widgets::hint(ui, "Working…"),
        }
        self.study.latest()?.as_ref().ok()
    }

    pub fn progress(&self) -> Option<Progress> {
        self.study.progress().or(self.findings.progress()).or(self.spotlight.progress())
    }
}

fn study(subject: Subject, position: &Position, control: &Control) -> Result<Study, Box<dyn std::error::Error>> {
    let (mut deck, mut old) = (Deck::default(), None);
    let (mut demands, mut combinations) = (Vec::new(), Vec::new());
    let report = match &subject {
        Subject::Hand(_) => {
            let advice = advice::advise(position, &control.within(DEFAULT_TIME_LIMIT))?;
            demands.extend(advice.demands.iter().map(|(_, choice)| ChoiceText::new(&advice, choice, position)));
            combinations.extend(advice.combinations.iter().map(|choice| ChoiceText::new(&advice, choice, position)));
            Report::of_advice(position, &advice)
        }
        Subject::Matrix => {
            let matrix = Matrix::new(position, control)?;
            let detours = matrix.detours(position, control)?;
            Report::of_matrix(position, matrix, &detours)
        }
        Subject::Changes(source) => {
            let board =
                source.as_ref().map_or_else(|| Ok(position.board().clone()), |source| source.board().map(Arc::new))?;
            let before = old.insert(ByAddress(Arc::new(Position::new(board, Setting::default())?)));
            Report::of_comparison(position, audit::compare(before, position, control)?)
        }
        Subject::Audit => {
            let audit = audit::audit(position, control)?;
            deck = audit.deck.clone();
            Report::of_audit(position, &audit)
        }
    };
    Ok(Study {
        tables: report.tables.iter().map(MeasuredTable::new).collect(),
        report: report.into(),
        deck,
        demands,
        combinations,
        old,
    })
}

fn spotlight((spot, position, old): Spotted, control: &Control) -> Option<Spotlight> {
    let mut overlay = Overlay::default();
    let (stops, one_way) = match &spot {
        Highlight::Posts(points) => {
            overlay.pins = points.iter().take(200).map(|&at| (at, Pin::Ring(Ink::Plan))).collect();
            return Some(Spotlight { overlay, points: points.clone() });
        }
        Highlight::Route(cities) => (&cities[..], true),
        Highlight::Network(stops) => (&stops[..], false),
    };
    let plan_on = |position: &Position| {
        let question = Question { one_way, ..Question::joining(stops.to_vec()) };
        plan::cheapest_plan(position, &question, &control.within(DEFAULT_TIME_LIMIT)).ok()
    };
    let (position, mut points) = (position?, Vec::new());
    if let Some(plan) = old.and_then(|old| plan_on(&old)) {
        points.extend(plan.points());
        overlay.lines.push(Line::new(plan.edges(), Ink::Other, Style::Dashed));
    }
    if let Some(plan) = plan_on(&position) {
        points.extend(plan.points());
        overlay = overlay.with_plan(plan.into(), position.board()).with_total(position.board());
    }
    Some(Spotlight { overlay, points })
}
