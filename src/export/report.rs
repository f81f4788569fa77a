//! What a command or a view has to say, before it has a format.

use std::sync::Arc;

use serde_json::{Map, Value};

use crate::advice::{Advice, Alternative, Rental};
use crate::audit::{Audit, Comparison, Finding, Severity};
use crate::board::Draft;
use crate::drawing::{Ink, Line, Overlay, Pin, Style};
use crate::grid::Point;
use crate::names;
use crate::plan::{Plan, Position};
use crate::table::Table;
use crate::words;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub title: String,
    /// Sentences, the most important first.
    pub summary: Vec<String>,
    /// What to draw, turn by turn.
    pub orders: Vec<String>,
    pub tables: Vec<Table>,
    /// What JSON holds in place of the tables, if anything.
    pub fields: Map<String, Value>,
    pub overlay: Overlay,
    /// What a picture closes in on; with none it shows the whole board.
    pub focus: Vec<Point>,
}

fn to_value(value: impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

impl Report {
    pub fn of_tables(title: String, position: &Position, tables: Vec<Table>) -> Self {
        let overlay = Overlay::of_position(position);
        let prices = overlay.prices.iter().map(|(name, price)| format!("{name} at {}", price.0));
        let summary = (!overlay.prices.is_empty()).then(|| format!("With {}.", words::list(prices, "and")));
        Self { title, summary: summary.into_iter().collect(), tables, overlay, ..Self::default() }
    }

    /// The board itself, with any track on it. As a PDF it is printed at playing size.
    pub fn of_board(position: &Position) -> Self {
        Self::of_tables(position.board().name().into(), position, Vec::new())
    }

    pub fn of_plan(position: &Position, plan: &Arc<Plan>) -> Self {
        let (board, trips) = (position.board(), plan.trips(position));
        let base = Self::of_tables(format!("{}: {}", plan.title(), plan.total), position, plan.tables(board, &trips));
        let orders = plan.orders(board);
        let Value::Object(mut fields) = to_value(&**plan) else { unreachable!("a plan is a struct") };
        fields.insert("orders".into(), to_value(&orders));
        fields.insert("trips".into(), to_value(trips));
        let extent = format!("On {}: {}.", board.name(), plan.extent());
        Self {
            summary: [vec![extent], plan.gap().into_iter().collect(), base.summary, plan.notes(board)].concat(),
            orders: orders.iter().map(ToString::to_string).collect(),
            fields,
            overlay: base.overlay.with_plan(plan.clone(), board),
            focus: plan.points().collect(),
            ..base
        }
    }

    pub fn with_alternatives(mut self, alternatives: &[Alternative]) -> Self {
        self.tables.push(Alternative::table(alternatives));
        self.fields.insert("alternatives".into(), to_value(alternatives));
        for other in alternatives.iter().skip(1) {
            self.overlay.lines.push(Line::new(other.plan.edges(), Ink::Other, Style::Dashed));
            self.focus.extend(other.plan.points());
        }
        self
    }

    pub fn with_rentals(mut self, rentals: &[Rental]) -> Self {
        self.summary.extend(rentals.iter().map(|rental| rental.says.clone()));
        self.overlay
            .lines
            .splice(0..0, rentals.iter().map(|rental| Line::through(&rental.line, Ink::Other, Style::Glow)));
        self.focus.extend(rentals.iter().flat_map(|rental| &rental.line));
        self.fields.insert("rentals".into(), to_value(rentals));
        self
    }

    pub fn of_advice(position: &Position, advice: &Advice) -> Self {
        let (board, name) = (position.board(), position.player().map_or("", |player| &player.name));
        let mut report = Self::of_tables(format!("Demands for {name}"), position, advice.tables(board));
        if let Some(plan) = advice.combinations.first().and_then(|best| best.plan.clone().ok()) {
            report.overlay = report.overlay.with_plan(plan.into(), board);
        }
        report
    }

    pub fn of_findings(draft: &Draft, findings: &[Finding]) -> Self {
        let open = findings.iter().filter(|finding| finding.severity != Severity::Accepted);
        let ink = |finding: &Finding| if finding.severity == Severity::Error { Ink::Warning } else { Ink::Other };
        let pins = open.flat_map(|finding| {
            finding.at.iter().step_by(finding.at.len().div_ceil(12).max(1)).map(|&at| (at, Pin::Ring(ink(finding))))
        });
        Self {
            title: format!("{}: {}", names::tidy(&draft.name), Finding::verdict(findings)),
            tables: vec![Finding::table(findings)],
            overlay: Overlay { pins: pins.collect(), ..Overlay::default() },
            ..Self::default()
        }
    }

    pub fn of_matrix(position: &Position, tables: Vec<Table>) -> Self {
        Self::of_tables(format!("{}: from city to city", position.board().name()), position, tables)
    }

    pub fn of_comparison(new: &Position, comparison: &Comparison) -> Self {
        let mut report =
            Self::of_tables(format!("{}: what changes", new.board().name()), new, vec![comparison.table()]);
        report.summary.extend(comparison.summary());
        report
            .overlay
            .lines
            .extend([Line::flows(&comparison.left, Ink::Other), Line::flows(&comparison.taken, Ink::Plan)].concat());
        report
    }

    pub fn of_audit(position: &Position, audit: &Audit) -> Self {
        let mut report = Self::of_tables(format!("{}: audit", position.board().name()), position, audit.tables.clone());
        report.overlay.lines.extend(Line::flows(&audit.traffic.steps, Ink::Other));
        report
    }

    pub(super) fn cells(&self) -> usize {
        self.tables.iter().map(|table| table.rows.len() * table.columns.len()).sum()
    }

    /// The same report with one of its tables first, where CSV and pictures look.
    pub fn leading_with(mut self, title: &str) -> Self {
        self.tables.sort_by_key(|table| table.title != title);
        self
    }

    /// The same report with one of its tables and nothing else.
    pub fn only(mut self, table: &str) -> Result<Self, String> {
        let titles = || self.tables.iter().map(|table| &table.title);
        let index = names::Index::new("table", titles()).find(table);
        let index = index
            .map_err(|_| format!("there is no table called \"{table}\"; choose {}", words::list(titles(), "or")))?;
        Ok(Self { tables: vec![self.tables.swap_remove(index)], orders: Vec::new(), fields: Map::new(), ..self })
    }
}
