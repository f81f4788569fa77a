//! A plan, itemized: every step in travel order, with its price, its direction of drawing and its turn.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::reach::Direction;
use super::turns::{Limits, Scheduler, Section, turn_count};
use super::{Position, Price, Question, StepKind, Stop, Task, Tree};
use crate::board::{Board, PostId};
use crate::grid::{Edge, Heading, Point};
use crate::money::Money;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plan {
    pub total: Money,
    /// False only when a limit ended the search; the plan is then legal, and at most `total - lower_bound` too dear.
    pub proven: bool,
    pub lower_bound: Money,
    /// The milepost of the first stop that was taken as reached.
    pub assumed_start: Option<Point>,
    pub legal_opening: Option<LegalOpening>,
    pub outward_saving: Option<Saving>,
    /// `None` on a board without `turn_budget`.
    pub turns: Option<u32>,
    /// It is the limit on sections out of major cities, and not money, that costs a turn.
    pub starts_cost_a_turn: bool,
    pub stops: Vec<Visit>,
    /// The major cities that `majors:N` did without.
    pub left_out: Vec<String>,
    pub search: SearchWork,
    pub branches: Vec<Branch>,
    pub steps: Vec<Step>,
}

/// The same stops joined to a major city, where a game's first track must start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LegalOpening {
    pub total: Money,
    pub proven: bool,
}

/// What drawing from more than one start saved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Saving {
    pub saved: Money,
    /// Measured against this same track drawn one way, and not against the cheapest one-way plan.
    pub same_track: bool,
}

/// Where a plan satisfies a stop. `majors:N` has one for each city.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Visit {
    #[serde(serialize_with = "as_typed")]
    pub stop: Stop,
    pub at: Point,
    pub city: Option<String>,
    /// The rules added this stop to those asked for.
    pub added: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SearchWork {
    pub cheapest_step: f64,
    /// The mileposts that the search between two stops stepped on from; for more, those that the bound looked at.
    #[serde(serialize_with = "as_count")]
    pub explored: Vec<Point>,
}

/// A run of the ledger that a train travels without turning back.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Branch {
    pub from: Point,
    pub to: Point,
    pub steps: usize,
    pub subtotal: Money,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step {
    /// The direction of drawing; for a free step, of travel.
    pub from: Point,
    pub to: Point,
    pub heading: Heading,
    pub kind: StepKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// From 1.
    pub branch: usize,
    /// The price paid at `to`: a terrain, a city size or `ferry`.
    pub terrain: String,
    pub terrain_cost: Money,
    pub water: Option<String>,
    pub water_kind: Option<String>,
    pub water_cost: Money,
    /// The link taken or paid for, or `diagonal`.
    pub extra: Option<String>,
    pub extra_cost: Money,
    pub cost: Money,
    pub running_total: Money,
    /// It is drawn against the direction of travel.
    pub drawn_back: bool,
    /// It ends on track that is already there.
    pub meets: bool,
}

fn as_typed<S: serde::Serializer>(stop: &Stop, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(stop)
}

fn as_count<S: serde::Serializer>(points: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    points.len().serialize(serializer)
}

impl Step {
    pub fn edge(&self) -> Edge {
        Edge::new(self.from, self.to)
    }

    fn new(position: &Position, [from, to]: [PostId; 2], price: &Price, drawn_back: bool) -> Self {
        let (board, prices) = (position.board(), position.prices());
        let is_port = board.ferry_at(to).is_some();
        let water = price.water.map(|water| &board.waters()[water]);
        let port = Some(price.post).filter(|_| is_port && price.kind == StepKind::Build);
        Self {
            from: board.point(from),
            to: board.point(to),
            heading: board.grid().heading(board.point(from), board.point(to)),
            kind: price.kind,
            order: None,
            turn: None,
            branch: 0,
            terrain: if is_port { "ferry" } else { prices.name(price.post) }.into(),
            terrain_cost: price.post_cost,
            water: water.map(|water| water.label()),
            water_kind: price.water.map(|water| prices.name(board.water_price(water)).into()),
            water_cost: price.water_cost,
            extra: price.extra.or(port).map(|id| prices.name(id).into()),
            extra_cost: price.extra_cost,
            cost: price.total(),
            running_total: Money::ZERO,
            drawn_back,
            meets: false,
        }
    }
}

impl Visit {
    pub fn label(&self) -> String {
        match (&self.stop, &self.city) {
            (Stop::MyTrack, _) => "my track".into(),
            (Stop::Post(at), _) => at.to_string(),
            (_, city) => city.clone().unwrap_or_default(),
        }
    }
}

impl Plan {
    /// Itemizes a tree that satisfies the task, or gives `None` if there is no way to draw it. `start` is where the
    /// first stop is taken as reached, if it is.
    pub(crate) fn itemized(task: &Task, question: &Question, tree: &Tree, start: PostId) -> Option<Self> {
        let (position, board) = (task.position, task.position.board());
        let first = if task.assumed { start } else { end_in(tree, |post| task.places[0].holds(post))? };
        let track = task.places.iter().find(|place| place.stop == Stop::MyTrack && !task.one_way);
        let home = track.and_then(|track| end_in(tree, |post| track.holds(post))).unwrap_or(first);
        let (travel, branches) = in_travel_order(&tree.rooted_at(first));
        let mut plan = Self {
            total: Money::ZERO,
            proven: false,
            lower_bound: Money::ZERO,
            assumed_start: task.assumed.then(|| board.point(start)),
            legal_opening: None,
            outward_saving: None,
            turns: None,
            starts_cost_a_turn: false,
            stops: visits(task, &travel),
            left_out: Vec::new(),
            search: SearchWork { cheapest_step: position.estimate().cheapest_step(), explored: Vec::new() },
            branches: Vec::new(),
            steps: Vec::new(),
        };
        let urgent = plan.stops.iter().filter(|visit| Some(&visit.stop) == question.reach_first.as_ref());
        let urgent: Vec<_> = urgent.filter_map(|visit| board.post(visit.at)).collect();
        let mut drawn =
            plan.draw(position, &in_travel_order(&tree.rooted_at(home)).0, &task.reached(start), &urgent)?;
        for ([from, to], &branch) in travel.steps().zip(&branches[1..]) {
            let mut step = match drawn.remove(&board.edge(from, to)) {
                Some(section) => section,
                None => Step::new(position, [from, to], &position.step(from, to).ok()?, false),
            };
            plan.total += step.cost;
            (step.branch, step.running_total, step.drawn_back) = (branch, plan.total, step.from != board.point(from));
            if plan.branches.len() < branch {
                plan.branches.push(Branch {
                    from: board.point(from),
                    to: board.point(to),
                    steps: 0,
                    subtotal: Money::ZERO,
                });
            }
            let last = &mut plan.branches[branch - 1];
            (last.to, last.steps, last.subtotal) = (board.point(to), last.steps + 1, last.subtotal + step.cost);
            plan.steps.push(step);
        }
        if task.places.iter().any(|place| matches!(place.stop, Stop::Majors(_))) {
            let joined: Vec<_> = tree.posts.iter().filter_map(|&post| board.major_at(post)).collect();
            plan.left_out = board
                .majors()
                .filter(|city| !joined.contains(city))
                .map(|city| board.cities()[city].name.clone())
                .collect();
        }
        Some(plan)
    }

    /// The sections of a tree that is rooted where the train is, each with its direction, order and turn.
    fn draw(
        &mut self,
        position: &Position,
        tree: &Tree,
        reached: &[bool],
        urgent: &[PostId],
    ) -> Option<FxHashMap<Edge, Step>> {
        let (board, directions) = (position.board(), tree.directions(position.graph(), reached)?);
        let mut is_urgent: Vec<_> = tree.posts.iter().map(|post| urgent.contains(post)).collect();
        (1..tree.posts.len()).rev().for_each(|index| is_urgent[tree.parents[index]] |= is_urgent[index]);
        let (mut pieces, mut is_reached) = (vec![0], vec![reached[tree.posts[0]]]);
        let (mut sections, mut steps) = (Vec::new(), Vec::new());
        for index in 1..tree.posts.len() {
            let (parent, is_back) = (tree.parents[index], directions.of_step[index] == Direction::Back);
            let [from, to] = if is_back { [index, parent] } else { [parent, index] };
            let price = position.step(tree.posts[from], tree.posts[to]).ok()?;
            // A line that is drawn back to reach an urgent one is as urgent.
            is_urgent[index] |= is_back
                && is_urgent[parent]
                && (parent == 0 || directions.of_step[parent] == Direction::Back)
                && !reached[tree.posts[parent]];
            if price.kind != StepKind::Build {
                pieces.push(pieces[parent]);
                continue;
            }
            pieces.push(is_reached.len());
            is_reached.push(reached[tree.posts[index]]);
            let leaves_major = board.major_at(tree.posts[from]).is_some();
            sections.push(Section {
                from: pieces[from],
                to: pieces[to],
                cost: price.total(),
                leaves_major,
                is_urgent: is_urgent[index],
            });
            steps.push(Step::new(position, [tree.posts[from], tree.posts[to]], &price, is_back));
        }
        let (scheduler, limits) = (Scheduler::new(&sections, &is_reached), limits(position));
        let (schedule, has_turns) = (scheduler.schedule(limits), board.rules().turn_budget.is_some());
        self.turns = has_turns.then(|| turn_count(&schedule));
        self.starts_cost_a_turn = sections.iter().filter(|section| section.leaves_major).count() > limits.starts
            && turn_count(&scheduler.schedule(Limits { starts: usize::MAX, ..limits })) < turn_count(&schedule);
        for (order, &(index, turn)) in schedule.iter().enumerate() {
            let step = &mut steps[index];
            (step.order, step.turn) = (Some(order + 1), has_turns.then_some(turn));
            step.meets = std::mem::replace(&mut is_reached[sections[index].to], true);
        }
        Some(steps.into_iter().map(|step| (step.edge(), step)).collect())
    }

    /// Track that was picked and not searched for, so that no search is left unfinished.
    pub(crate) fn chosen(self) -> Self {
        Self { proven: true, lower_bound: self.total, ..self }
    }

    /// The sections, in the order of drawing.
    pub fn sections(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.kind == StepKind::Build).sorted_by_key(|step| step.order)
    }

    /// The sections as a game lists them.
    pub fn new_track(&self) -> impl Iterator<Item = Edge> {
        self.sections().map(Step::edge)
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.steps.iter().map(Step::edge)
    }

    /// Every milepost of the plan, some more than once.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.steps.iter().flat_map(|step| [step.from, step.to]).chain(self.stops.iter().map(|visit| visit.at))
    }

    /// The steps as mileposts of the board that the plan was made on.
    pub(crate) fn posts<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = [PostId; 2]> + 'a {
        self.steps.iter().filter_map(|step| Some([board.post(step.from)?, board.post(step.to)?]))
    }
}

fn limits(position: &Position) -> Limits {
    let rules = position.board().rules();
    let Some(budget) = rules.turn_budget else {
        return Limits { budget: Money(u64::MAX), first_budget: Money(u64::MAX), starts: usize::MAX };
    };
    let cash = position.player().and_then(|player| player.cash);
    let starts = rules.starts_per_turn().map_or(usize::MAX, |starts| starts as usize);
    Limits { budget, first_budget: cash.map_or(budget, |cash| cash.min(budget)), starts }
}

/// A milepost of the tree that passes `is_wanted`, at the end of a line if there is one.
fn end_in(tree: &Tree, is_wanted: impl Fn(PostId) -> bool) -> Option<PostId> {
    let wanted = tree.posts.iter().copied().zip(tree.degrees()).filter(|&(post, _)| is_wanted(post));
    wanted.min_by_key(|&(_, degree)| degree > 1).map(|(post, _)| post)
}

/// The tree depth first, the longest line before its side branches, with the branch that each milepost is on.
fn in_travel_order(tree: &Tree) -> (Tree, Vec<usize>) {
    let count = tree.posts.len();
    let (mut heights, mut children) = (vec![0; count], vec![Vec::new(); count]);
    for index in (1..count).rev() {
        let parent = tree.parents[index];
        heights[parent] = heights[parent].max(heights[index] + 1);
        children[parent].push(index);
    }
    let (mut ordered, mut branches, mut todo) =
        (Tree::line(Vec::new()), Vec::new(), std::collections::VecDeque::from([(0, 0)]));
    let mut branch = 0;
    while let Some((top, mut parent)) = todo.pop_front() {
        branch += 1;
        let mut next = Some(top);
        while let Some(index) = next {
            ordered.parents.push(parent);
            parent = ordered.posts.len();
            ordered.posts.push(tree.posts[index]);
            branches.push(branch);
            children[index].sort_by_key(|&child| Reverse(heights[child]));
            next = children[index].first().copied();
            todo.extend(children[index].iter().skip(1).map(|&child| (child, parent)));
        }
    }
    (ordered, branches)
}

fn visits(task: &Task, tree: &Tree) -> Vec<Visit> {
    let (board, mut visits) = (task.position.board(), Vec::<Visit>::new());
    for (index, place) in task.places.iter().enumerate() {
        let posts = tree.posts.iter().filter(|&&post| place.holds(post)).unique_by(|&&post| board.city_index(post));
        for &post in posts.take(if place.quota() > 0 { usize::MAX } else { 1 }) {
            let at = board.point(post);
            let city = board.city_at(at).map(|city| city.name.clone());
            if place.quota() == 0 || visits.iter().all(|visit| visit.stop == Stop::MyTrack || visit.city != city) {
                visits.push(Visit { stop: place.stop.clone(), at, city, added: index >= task.asked });
            }
        }
    }
    visits
}
