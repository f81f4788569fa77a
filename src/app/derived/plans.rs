//! The plan for the stops, and what goes with it: alternatives, rides, the sketch and the heat map.

use std::sync::Arc;

use egui::Context;

use super::setup::Setup;
use super::shown::Shown;
use crate::advice::{self, Alternative};
use crate::app::by_address::ByAddress;
use crate::app::job::{Job, Status, Worker};
use crate::app::model::{Mode, Model, ReceiptPage, Tint};
use crate::control::{Control, DEFAULT_TIME_LIMIT, Stopped};
use crate::drawing::HeatMap;
use crate::grid::Point;
use crate::plan::{self, CostMap, Plan, Position, Question, Stop};
use crate::report::{self, Report};
use crate::words;

/// A plan, or in words why there is none.
pub type Answer = Result<Arc<Shown>, String>;

#[derive(Clone, PartialEq)]
struct Asked {
    position: ByAddress<Position>,
    question: Question,
}

#[derive(Clone, PartialEq)]
struct Sketched {
    position: ByAddress<Position>,
    line: Vec<Point>,
    one_way: bool,
}

#[derive(Clone, PartialEq)]
struct Tinted {
    asked: Asked,
    /// With a plan, tint the mileposts that its search explored; without, the costs from the first stop.
    explorer: Option<ByAddress<Plan>>,
}

pub struct Alternatives {
    /// The cheapest plan first.
    pub offers: Vec<Offer>,
    pub report: Arc<Report>,
}

pub struct Offer {
    pub alternative: Alternative,
    /// What it costs and gains, in words.
    pub trade: String,
    pub shown: Arc<Shown>,
}

/// A way over rivals' track.
pub struct Ride {
    pub says: String,
    pub line: Vec<Point>,
}

/// How far the plan on show can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It answers an earlier question, or was made on an earlier position.
    Outdated,
    /// It is legal, and the search for a better one goes on.
    Improving,
    Final,
}

#[derive(Default)]
pub struct Plans {
    answer: Job<Asked, Answer>,
    alternatives: Job<ByAddress<Shown>, Result<Alternatives, Stopped>>,
    rides: Job<Asked, Vec<Ride>>,
    sketch: Job<Sketched, Answer>,
    heat_map: Job<Tinted, Option<Arc<HeatMap>>>,
    picked: Option<Arc<Shown>>,
    is_position_current: bool,
}

impl Plans {
    pub(super) fn update(&mut self, ctx: &Context, model: &Model, setup: &Setup) {
        let (state, showing, mode) = (model.state(), &model.showing, model.showing.mode);
        self.is_position_current = setup.is_current();
        let (position, question) = (setup.position().cloned(), state.question(mode));
        let has_enough =
            question.stops.len() > 1 || mode == Mode::Game || matches!(question.stops[..], [Stop::Majors(_)]);
        let one_way = question.one_way;
        let asked =
            position.clone().filter(|_| !question.stops.is_empty()).map(|position| Asked { position, question });
        self.answer.ask(ctx, asked.clone().filter(|_| has_enough), answer);
        self.rides
            .ask(ctx, asked.clone().filter(|_| mode == Mode::Game), |asked, worker| rides(&asked, &worker.control));

        let cheapest = self.answer.settled().and_then(|answer| answer.clone().ok()).filter(|_| mode != Mode::Design);
        self.alternatives
            .ask(ctx, cheapest.map(ByAddress), |cheapest, worker| alternatives(&cheapest, &worker.control));
        let offers = self.alternatives.current().into_iter().flatten().flat_map(|found| &found.offers);
        let is_picked =
            |shown: &&Arc<Shown>| showing.picked.as_ref().is_some_and(|picked| Arc::ptr_eq(&picked.0, &shown.plan));
        self.picked = offers.map(|offer| &offer.shown).find(is_picked).cloned();

        let sketched = position.filter(|_| state.sketch.len() > 1 && mode != Mode::Design);
        let sketched = sketched.map(|position| Sketched { position, line: state.sketch.clone(), one_way });
        self.sketch.ask(ctx, sketched, |sketched, _| price(&sketched));

        let is_tinted = showing.has_receipt() && showing.receipt_page == ReceiptPage::Why;
        let explorer =
            self.cheapest().filter(|_| showing.tint == Tint::Explored).map(|shown| ByAddress(shown.plan.clone()));
        let tinted = asked.filter(|_| is_tinted).map(|asked| Tinted { asked, explorer });
        self.heat_map.ask(ctx, tinted, |tinted, _| heat_map(&tinted).map(Arc::new));
    }

    pub fn cheapest(&self) -> Option<&Arc<Shown>> {
        self.answer.latest()?.as_ref().ok()
    }

    /// The alternative that the user picked, or else the cheapest plan.
    pub fn shown(&self) -> Option<&Arc<Shown>> {
        self.picked.as_ref().or(self.cheapest())
    }

    /// Why there is no plan.
    pub fn refusal(&self) -> Option<&String> {
        self.answer.latest()?.as_ref().err()
    }

    pub fn standing(&self) -> Standing {
        if !self.is_position_current || self.answer.current().is_none() {
            Standing::Outdated
        } else if self.answer.settled().is_none() {
            Standing::Improving
        } else {
            Standing::Final
        }
    }

    pub fn alternatives(&self) -> Option<&Result<Alternatives, Stopped>> {
        self.alternatives.current()
    }

    pub fn rides(&self) -> &[Ride] {
        self.rides.current().filter(|_| self.is_position_current).map_or(&[], Vec::as_slice)
    }

    pub fn sketch(&self) -> Option<&Answer> {
        self.sketch.latest()
    }

    pub fn is_sketch_current(&self) -> bool {
        self.is_position_current && self.sketch.current().is_some()
    }

    pub fn heat_map(&self) -> Option<&Arc<HeatMap>> {
        self.heat_map.latest()?.as_ref()
    }

    pub(super) fn status(&self) -> Status<'_> {
        Status::of_all([
            self.answer.status(),
            self.alternatives.status(),
            self.rides.status(),
            self.sketch.status(),
            self.heat_map.status(),
        ])
    }
}

fn answer(Asked { position, question }: Asked, worker: &Worker<Answer>) -> Answer {
    worker.control.report("Searching");
    let mut show = |plan| worker.show(Ok(Shown::new(&position, &question, plan)));
    let plan = plan::plan_showing(&position, &question, &worker.control.within(DEFAULT_TIME_LIMIT), Some(&mut show));
    plan.map(|plan| Shown::new(&position, &question, plan)).map_err(words::sentence)
}

fn alternatives(cheapest: &Shown, control: &Control) -> Result<Alternatives, Stopped> {
    let Shown { position, question, plan, .. } = cheapest;
    control.report("Looking for alternatives");
    let found = advice::alternatives(position, question, plan, &control.within(DEFAULT_TIME_LIMIT));
    let report = Report::clone(&cheapest.report).with_alternatives(&found, position).into();
    let offer = |alternative: Alternative| Offer {
        trade: report::advice::trade(&alternative, plan, position.board()),
        shown: Shown::new(position, question, alternative.plan.clone()),
        alternative,
    };
    Ok(Alternatives { offers: found?.into_iter().map(offer).collect(), report })
}

fn rides(Asked { position, question }: &Asked, control: &Control) -> Vec<Ride> {
    let rentals = advice::rentals(position, question, &control.within(DEFAULT_TIME_LIMIT)).unwrap_or_default();
    rentals
        .into_iter()
        .map(|rental| Ride { says: report::advice::rental(&rental, position), line: rental.line })
        .collect()
}

fn price(Sketched { position, line, one_way }: &Sketched) -> Answer {
    let plan = plan::price_sketch(position, line, *one_way).map_err(|cause| cause.to_string())?;
    Ok(Shown::new(position, &Question::default(), plan))
}

fn heat_map(Tinted { asked, explorer }: &Tinted) -> Option<HeatMap> {
    let Asked { position, question } = asked;
    Some(match explorer {
        Some(plan) => HeatMap::of_posts(position.board(), &plan.search.explored),
        None => {
            HeatMap::of_costs(position.board(), &CostMap::new(position, &question.stops[0], question.one_way).ok()?)
        }
    })
}
