//! What is worked out from the state: the board, the position, the plan and the advice about it.

use std::sync::Arc;

use egui::Context;

use super::job::{ByAddress, Job, Progress};
use super::measured::MeasuredTable;
use super::state::{Mode, State};
use super::studies::Studies;
use crate::advice::{self, Alternative, Rental};
use crate::board::{Board, Draft, Faults};
use crate::control::{Control, DEFAULT_TIME_LIMIT, Stopped};
use crate::drawing::{Atlas, HeatMap, Overlay};
use crate::game::{self, Game, Misfit};
use crate::grid::Point;
use crate::plan::{self, CostMap, Plan, Position, Question, Setting};
use crate::report::{self, Orders, ReceiptRow, Report, Subtotal, Topic};
use crate::words;

/// A plan with all that the window shows of it, prepared off the window's thread.
pub(super) struct Shown {
    pub position: ByAddress<Position>,
    pub question: Question,
    pub plan: Arc<Plan>,
    pub report: Arc<Report>,
    pub notes: Vec<String>,
    pub orders: Vec<Orders>,
    pub receipt: MeasuredTable,
    pub receipt_rows: Arc<[ReceiptRow]>,
    pub subtotals: Vec<Subtotal>,
    pub trips: Option<MeasuredTable>,
}

impl Shown {
    fn new(position: &ByAddress<Position>, question: &Question, plan: impl Into<Arc<Plan>>) -> Arc<Self> {
        let (plan, board) = (plan.into(), position.board());
        let report = Report::of_plan(position, &plan, &Control::default().within(DEFAULT_TIME_LIMIT));
        let (receipt, receipt_rows) = report::receipt(&plan, board);
        Arc::new(Self {
            position: position.clone(),
            question: question.clone(),
            notes: report::plan::notes(&plan, board),
            orders: report::orders(&plan, board),
            receipt: MeasuredTable::new(&receipt),
            receipt_rows,
            subtotals: report::subtotals(&plan, board),
            trips: report.table(Topic::Trips).map(MeasuredTable::new),
            report: report.into(),
            plan,
        })
    }
}

/// What tints the map, to show why a route was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tint {
    Explored,
    Costs,
}

pub(super) struct Alternatives {
    pub of: ByAddress<Shown>,
    pub choices: Vec<(Alternative, Arc<Shown>)>,
    pub report: Arc<Report>,
}

/// A position, with the track and closed places that it shows.
type Prepared = (ByAddress<Position>, Overlay);
pub(super) type Played = (ByAddress<Board>, ByAddress<Game>);
/// The plan whose search is shown, or with none, the costs.
type Tinted = (Asked, Option<ByAddress<Plan>>);
type Asked = (ByAddress<Position>, Question);
type Answer = Result<Arc<Shown>, String>;

#[derive(Default)]
pub(super) struct Results {
    pub atlas: Job<ByAddress<Draft>, Atlas>,
    board: Job<ByAddress<Draft>, Result<Arc<Board>, Faults>>,
    position: Job<(ByAddress<Board>, Setting), Result<Prepared, String>>,
    /// The sections that do not fit the board, and the board's fingerprint.
    pub fit: Job<Played, (Vec<Misfit>, String)>,
    pub answer: Job<Asked, Answer>,
    pub alternatives: Job<ByAddress<Shown>, Result<Alternatives, Stopped>>,
    /// The alternative that the user picked in place of the answer.
    pub picked: Option<Arc<Shown>>,
    pub rentals: Job<Asked, Vec<(Rental, String)>>,
    pub sketch: Job<(ByAddress<Position>, Vec<Point>, bool), Answer>,
    pub tint: Option<Tint>,
    pub heat_map: Job<Tinted, Option<Arc<HeatMap>>>,
    pub studies: Studies,
}

impl Results {
    pub fn update(&mut self, ctx: &Context, state: &State, mode: Mode) {
        let draft = Some(ByAddress(state.draft.clone()));
        self.atlas.ask(ctx, draft.clone(), |draft, _| Atlas::new(&draft));
        self.board.ask(ctx, draft, |draft, _| Board::new(Draft::clone(&draft)).map(Arc::new));
        let board = self.board.latest().and_then(|board| board.as_ref().ok()).cloned();
        let played =
            board.clone().filter(|_| mode == Mode::Game).map(|board| (ByAddress(board), ByAddress(state.game.clone())));
        self.fit.ask(ctx, played, |(board, game), _| (game.lay_on(&board).1, game::fingerprint(&board)));
        self.position.ask(ctx, board.map(|board| (ByAddress(board), state.setting(mode))), |(board, setting), _| {
            let position = Position::new(board.0, setting).map_err(words::sentence)?;
            let overlay = Overlay::of_position(&position);
            Ok((ByAddress(position.into()), overlay))
        });
        let (position, question) = (self.position().cloned(), state.question(mode));
        let has_enough =
            question.stops.len() > 1 || mode == Mode::Game || matches!(question.stops[..], [plan::Stop::Majors(_)]);
        let asked =
            position.clone().filter(|_| !question.stops.is_empty()).map(|position| (position, question.clone()));
        self.answer.ask(ctx, asked.clone().filter(|_| has_enough), |(position, question), worker| {
            worker.control.report("Searching");
            let mut show = |plan| worker.show(Ok(Shown::new(&position, &question, plan)));
            let plan =
                plan::plan_showing(&position, &question, &worker.control.within(DEFAULT_TIME_LIMIT), Some(&mut show));
            plan.map(|plan| Shown::new(&position, &question, plan)).map_err(words::sentence)
        });
        let answer = self.answer.settled().and_then(|answer| answer.clone().ok()).filter(|_| mode != Mode::Design);
        self.alternatives.ask(ctx, answer.map(ByAddress), |of, worker| {
            worker.control.report("Looking for alternatives");
            let found =
                advice::alternatives(&of.position, &of.question, &of.plan, &worker.control.within(DEFAULT_TIME_LIMIT))?;
            let with_shown = |other: Alternative| {
                let shown = Shown::new(&of.position, &of.question, other.plan.clone());
                (other, shown)
            };
            let report = Report::clone(&of.report).with_alternatives(&Ok(found.clone()), &of.position).into();
            Ok(Alternatives { report, choices: found.into_iter().map(with_shown).collect(), of })
        });
        self.picked.take_if(|picked| {
            asked
                .as_ref()
                .is_none_or(|(position, question)| picked.position != *position || picked.question != *question)
        });
        self.rentals.ask(ctx, asked.clone().filter(|_| mode == Mode::Game), |(position, question), worker| {
            let rentals =
                advice::rentals(&position, &question, &worker.control.within(DEFAULT_TIME_LIMIT)).unwrap_or_default();
            rentals.into_iter().map(|rental| (rental.clone(), report::advice::rental(&rental, &position))).collect()
        });
        let sketch = position.filter(|_| state.sketch.len() > 1 && mode != Mode::Design);
        self.sketch.ask(
            ctx,
            sketch.map(|position| (position, state.sketch.clone(), question.one_way)),
            |(position, line, one_way), _| {
                plan::price_sketch(&position, &line, one_way)
                    .map_err(|cause| cause.to_string())
                    .map(|plan| Shown::new(&position, &Question::default(), plan))
            },
        );
        let tinted = match self.tint {
            Some(Tint::Explored) => asked.zip(self.cheapest().map(|shown| Some(ByAddress(shown.plan.clone())))),
            Some(Tint::Costs) => asked.map(|asked| (asked, None)),
            None => None,
        };
        self.heat_map.ask(ctx, tinted, |((position, question), explorer), _| {
            Some(Arc::new(match explorer {
                Some(plan) => HeatMap::of_posts(position.board(), &plan.search.explored),
                None => HeatMap::of_costs(
                    position.board(),
                    &CostMap::new(&position, &question.stops[0], question.one_way).ok()?,
                ),
            }))
        });
    }

    /// The valid board that the draft now is.
    pub fn board(&self) -> Option<&Arc<Board>> {
        self.board.settled()?.as_ref().ok()
    }

    /// The position, which on a large board may lag behind a change for a moment.
    pub fn position(&self) -> Option<&ByAddress<Position>> {
        self.position.latest()?.as_ref().ok().map(|(position, _)| position)
    }

    pub fn position_overlay(&self) -> Option<&Overlay> {
        self.position.latest()?.as_ref().ok().map(|(_, overlay)| overlay)
    }

    /// Why there is no position to plan on.
    pub fn obstacle(&self) -> Option<String> {
        let faults = self
            .board
            .latest()?
            .as_ref()
            .err()
            .map(|faults| format!("The board has faults. Check, in Design mode, lists them all.\n{faults}"));
        faults.or_else(|| self.position.latest()?.as_ref().err().cloned())
    }

    pub fn cheapest(&self) -> Option<&Arc<Shown>> {
        self.answer.latest()?.as_ref().ok()
    }

    pub fn shown(&self) -> Option<&Arc<Shown>> {
        self.picked.as_ref().or(self.cheapest())
    }

    /// Whether the plan that is shown is final, and for the track as it now stands.
    pub fn is_settled(&self) -> bool {
        self.board().is_some() && self.position.settled().is_some() && self.answer.settled().is_some()
    }

    pub fn progress(&self) -> Option<Progress> {
        let jobs =
            [self.answer.progress(), self.alternatives.progress(), self.studies.progress(), self.rentals.progress()];
        let quick = [
            self.atlas.progress(),
            self.board.progress(),
            self.position.progress(),
            self.sketch.progress(),
            self.heat_map.progress(),
        ];
        jobs.into_iter().chain(quick).flatten().next()
    }
}
