//! What a command or a view has to say, before it has a format.

use std::sync::Arc;

use super::deck;
use super::orders::Orders;
use super::plan_json::{AlternativeJson, AnswerJson, rentals_json};
use super::table::{Table, Topic};
use super::{advice, findings, ledger, orders, plan, runs, studies, turn};
use crate::advice::{Advice, Alternative, Rental};
use crate::audit::{Audit, Comparison, Detour, Finding, Matrix, Severity};
use crate::board::{Draft, Source};
use crate::control::{Control, Stopped};
use crate::drawing::{Ink, Line, Overlay, Pin, Style};
use crate::grid::Point;
use crate::plan::{Plan, Position};
use crate::play::{self, Action};
use crate::{names, words};

/// The most rings that one finding gets on the map.
const MAX_RINGS: usize = 12;

/// It holds no control or direction characters, whatever the names that it was made from.
#[derive(Clone, Default)]
pub struct Report {
    pub title: String,
    /// Sentences, the most important first.
    pub summary: Vec<String>,
    /// What to draw, turn by turn.
    pub orders: Vec<Orders>,
    pub tables: Vec<Table>,
    /// What JSON holds in place of the tables, for a plan.
    pub answer: Option<AnswerJson>,
    /// The rest of the turn, which JSON holds beside the tables.
    pub actions: Option<Vec<Action>>,
    pub overlay: Overlay,
    /// What a picture closes in on; with none it shows the whole board.
    pub focus: Vec<Point>,
}

impl Report {
    pub(super) fn titled(title: String, tables: Vec<Table>) -> Self {
        Self { title: names::printable(title), tables, ..Self::default() }
    }

    /// With the position's track on the map, and a word on its changed prices.
    fn on_position(title: String, position: &Position, tables: Vec<Table>) -> Self {
        let overlay = Overlay::of_position(position);
        let prices = overlay.prices.iter().map(|(name, price)| format!("{name} at {}", price.0));
        let summary = (!overlay.prices.is_empty()).then(|| format!("With {}.", words::list(prices, "and")));
        Self { summary: summary.into_iter().collect(), overlay, ..Self::titled(title, tables) }
    }

    /// The board itself, with any track on it. As a PDF it is printed at playing size.
    pub fn of_board(position: &Position) -> Self {
        Self::on_position(position.board().name().into(), position, Vec::new())
    }

    /// `control` bounds the search for the train's trips.
    pub fn of_plan(position: &Position, plan: &Arc<Plan>, control: &Control) -> Self {
        let (board, trips) = (position.board(), play::trips(position, plan, control));
        let trips_found = trips.as_deref().unwrap_or_default();
        let title = format!("{}: {}", plan::title(plan, board), plan.total);
        let base = Self::on_position(title, position, ledger::tables(plan, board, trips_found));
        let mut summary = vec![format!("On {}: {}.", board.name(), plan::extent(plan))];
        summary.extend(plan::gap(plan));
        summary.extend(base.summary);
        summary.extend(plan::notes(plan, board));
        summary.extend(trips.is_err().then(|| stopped("the train's trips")));
        let orders = orders::orders(plan, position);
        Self {
            summary,
            orders: orders.clone(),
            answer: Some(AnswerJson::new(plan, board, orders, trips_found)),
            overlay: base.overlay.with_plan(plan.clone(), board),
            focus: plan.points().collect(),
            ..base
        }
    }

    pub fn with_alternatives(mut self, found: &Result<Vec<Alternative>, Stopped>, position: &Position) -> Self {
        let Ok(found) = found else {
            self.summary.push(stopped("alternatives"));
            return self;
        };
        let board = position.board();
        self.tables.push(advice::alternatives_table(found, board));
        if let Some(answer) = &mut self.answer {
            let json = |other| AlternativeJson::new(other, advice::trade(other, &found[0].plan, board), board);
            answer.alternatives = Some(found.iter().map(json).collect());
        }
        for other in found.iter().skip(1) {
            self.overlay.lines.push(Line::new(other.plan.edges(), Ink::Other, Style::Dashed));
            self.focus.extend(other.plan.points());
        }
        self
    }

    pub fn with_rentals(mut self, found: &Result<Vec<Rental>, Stopped>, position: &Position) -> Self {
        self.summary.extend(found.is_err().then(|| stopped("rides on rivals' track")));
        let rentals = found.as_deref().unwrap_or_default();
        for rental in rentals {
            self.summary.push(advice::rental(rental, position));
            self.overlay.lines.insert(0, Line::through(&rental.line, Ink::Other, Style::Glow));
            self.focus.extend(&rental.line);
        }
        if let Some(answer) = &mut self.answer {
            answer.rentals = Some(rentals_json(rentals, position));
        }
        self
    }

    pub fn of_advice(position: &Position, advice: &Advice) -> Self {
        let name = position.player().map_or("", |player| &player.name);
        let mut report = Self::on_position(format!("Advice for {name}"), position, runs::tables(advice, position));
        report.summary.splice(0..0, turn::summary(advice, position).into_iter().map(names::printable));
        report.summary.extend(deck::faults(position.board()));
        report.overlay.add(&runs::turn_overlay(&advice.actions, advice.followed(), position));
        Self { actions: Some(advice.actions.clone()), ..report }
    }

    pub fn of_findings(draft: &Draft, found: &[Finding]) -> Self {
        let title = format!("{}: {}", names::tidy(&draft.name), findings::verdict(found));
        let mut report =
            Self::titled(title, vec![findings::table(found.iter().map(|finding| (String::new(), finding)))]);
        for finding in found.iter().filter(|finding| finding.severity != Severity::Accepted) {
            let ink = if finding.severity == Severity::Error { Ink::Warning } else { Ink::Other };
            let ringed = finding.at.iter().step_by(finding.at.len().div_ceil(MAX_RINGS).max(1));
            report.overlay.pins.extend(ringed.map(|&at| (at, Pin::Ring(ink))));
        }
        report
    }

    pub fn of_findings_on_many(boards: &[(Source, Vec<Finding>)]) -> Self {
        let verdict = findings::verdict(boards.iter().flat_map(|(_, found)| found));
        let named =
            boards.iter().flat_map(|(source, found)| found.iter().map(move |finding| (format!("{source}: "), finding)));
        Self {
            summary: boards
                .iter()
                .map(|(source, found)| names::printable(format!("{source}: {}", findings::verdict(found))))
                .collect(),
            ..Self::titled(format!("{}: {verdict}", words::count(boards.len(), "board")), vec![findings::table(named)])
        }
    }

    pub fn of_matrix(position: &Position, matrix: Matrix, detours: &[Detour]) -> Self {
        let board = position.board();
        Self::on_position(
            format!("{}: from city to city", board.name()),
            position,
            studies::matrix_tables(matrix, detours, board),
        )
    }

    pub fn of_comparison(new: &Position, comparison: Comparison) -> Self {
        let mut report = Self::on_position(format!("{}: what changes", new.board().name()), new, Vec::new());
        report.summary.extend(studies::comparison_summary(&comparison));
        report.overlay.lines.extend(Line::flows(&comparison.left, Ink::Other));
        report.overlay.lines.extend(Line::flows(&comparison.taken, Ink::Plan));
        report.tables.push(studies::changes_table(comparison.changes, new.board()));
        report
    }

    pub fn of_audit(position: &Position, audit: &Audit) -> Self {
        let board = position.board();
        let mut report =
            Self::on_position(format!("{}: audit", board.name()), position, studies::audit_tables(audit, board));
        report.summary.extend(deck::faults(board));
        report.overlay.lines.extend(Line::flows(&audit.traffic.steps, Ink::Other));
        report
    }

    pub fn table(&self, topic: Topic) -> Option<&Table> {
        self.tables.iter().find(|table| table.topic == topic)
    }

    pub fn cell_count(&self) -> usize {
        self.tables.iter().map(|table| table.row_count() * table.columns.len()).sum()
    }

    /// The same report with one of its tables first, where CSV and pictures look.
    pub fn leading_with(mut self, topic: Topic) -> Self {
        self.tables.sort_by_key(|table| table.topic != topic);
        self
    }

    /// The same report with no orders, and only the table whose title was typed.
    pub fn only(mut self, typed: &str) -> Result<Self, String> {
        if self.tables.is_empty() {
            return Err("this has no tables to choose from".into());
        }
        let titles = || self.tables.iter().map(|table| table.topic.word());
        let index = names::Index::new("table", titles()).find(typed);
        let index = index
            .map_err(|_| format!("there is no table called \"{typed}\"; choose {}", words::list(titles(), "or")))?;
        Ok(Self { tables: vec![self.tables.swap_remove(index)], orders: Vec::new(), answer: None, ..self })
    }
}

fn stopped(sought: &str) -> String {
    format!("A limit ended the search for {sought}.")
}
