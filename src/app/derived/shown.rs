//! A plan, prepared for the window.

use std::sync::Arc;

use super::measured::MeasuredTable;
use crate::app::by_address::ByAddress;
use crate::control::{Control, DEFAULT_TIME_LIMIT};
use crate::plan::{Plan, Position, Question};
use crate::report::{self, ReceiptRow, Report, Subtotal, Topic};

/// A plan with all that the window shows of it, prepared off the window's thread.
pub struct Shown {
    pub position: ByAddress<Position>,
    pub question: Question,
    pub plan: Arc<Plan>,
    pub report: Arc<Report>,
    pub extent: String,
    pub notes: Vec<String>,
    pub receipt: MeasuredTable,
    pub receipt_rows: Arc<[ReceiptRow]>,
    pub subtotals: Vec<Subtotal>,
    pub trips: Option<MeasuredTable>,
}

impl Shown {
    pub fn new(position: &ByAddress<Position>, question: &Question, plan: impl Into<Arc<Plan>>) -> Arc<Self> {
        let (plan, board) = (plan.into(), position.board());
        let report = Report::of_plan(position, &plan, &Control::default().within(DEFAULT_TIME_LIMIT));
        let (receipt, receipt_rows) = report::receipt(&plan, board);
        Arc::new(Self {
            position: position.clone(),
            question: question.clone(),
            extent: report::plan::extent(&plan),
            notes: report::plan::notes(&plan, board),
            receipt: MeasuredTable::new(&receipt),
            receipt_rows,
            subtotals: report::subtotals(&plan, board),
            trips: report.table(Topic::Trips).map(MeasuredTable::new),
            report: report.into(),
            plan,
        })
    }
}
