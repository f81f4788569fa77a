//! From a tree to a plan: its steps in travel order, and its sections in an order that can be drawn.

use std::cmp::Reverse;
use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::joins::Joins;
use super::ledger::{Branch, Plan, SearchWork, Step, Visit};
use super::position::Position;
use super::price::StepKind;
use super::question::{Question, Stop};
use super::reach::Direction;
use super::task::Task;
use super::tree::Tree;
use super::turns::{Limits, Scheduler, Section, turn_count};
use crate::board::PostId;
use crate::grid::Edge;
use crate::money::Money;

impl Plan {
    /// Itemizes a tree that satisfies the task, or gives `None` if there is no way to draw it. `start` is where the
    /// first stop is taken as reached, if it is.
    pub(crate) fn itemized(task: &Task, question: &Question, tree: &Tree, start: PostId) -> Option<Self> {
        Self::itemized_with_loops(task, question, tree, &[], start)
    }

    /// As [`Self::itemized`], with further sections that close loops in the tree.
    pub(super) fn itemized_with_loops(
        task: &Task,
        question: &Question,
        tree: &Tree,
        closing: &[[PostId; 2]],
        start: PostId,
    ) -> Option<Self> {
        let (position, board) = (task.position, task.position.board());
        let first = if task.assumed { start } else { end_in(tree, |post| task.places[0].holds(post))? };
        let track = task.places.iter().find(|place| place.stop == Stop::MyTrack && !task.one_way);
        let home = track.and_then(|track| end_in(tree, |post| track.holds(post))).unwrap_or(first);
        let travel = TravelOrder::of(&tree.rooted_at(first).with_leaves(closing));
        let stops = visits(task, &travel.tree);

        let urgent = stops.iter().filter(|visit| Some(&visit.stop) == question.reach_first.as_ref());
        let urgent: Vec<_> = urgent.filter_map(|visit| board.post(visit.at)).collect();
        let from_home = TravelOrder::of(&tree.rooted_at(home).with_leaves(closing)).tree;
        let drawing = Drawing::of(task, &from_home, &task.reached(start), &urgent)?;

        let (mut steps, mut total) = (Vec::with_capacity(travel.tree.step_count()), Money::ZERO);
        for ([from, to], &branch) in travel.tree.steps().zip(&travel.branches[1..]) {
            let step = match drawing.sections.get(&board.edge(from, to)) {
                Some(drawn) => Step {
                    order: Some(drawn.order),
                    turn: drawn.turn,
                    meets: drawn.meets,
                    ..priced_step(position, drawn.ends)?
                },
                None => priced_step(position, [from, to])?,
            };
            total += step.cost;
            steps.push(Step { branch, running_total: total, drawn_back: step.from != board.point(from), ..step });
        }
        Some(Self {
            total,
            proven: false,
            lower_bound: Money::ZERO,
            is_picked: false,
            assumed_start: task.assumed.then(|| board.point(start)),
            legal_opening: None,
            outward_saving: None,
            after_events: None,
            turns: drawing.turns,
            starts_cost_a_turn: drawing.starts_cost_a_turn,
            stops,
            left_out: left_out(task, tree),
            search: SearchWork { cheapest_step: position.estimate().cheapest_step(), explored: Vec::new() },
            branches: steps.chunk_by(|a, b| a.branch == b.branch).map(branch).collect(),
            steps,
        })
    }
}

/// A step with its price, and as yet no place in a plan.
fn priced_step(position: &Position, [from, to]: [PostId; 2]) -> Option<Step> {
    let (board, price) = (position.board(), position.step(from, to).ok()?);
    Some(Step {
        from: board.point(from),
        to: board.point(to),
        heading: board.heading(from, to),
        kind: price.kind,
        order: None,
        turn: None,
        branch: 0,
        price,
        cost: price.total(),
        running_total: Money::ZERO,
        drawn_back: false,
        meets: false,
    })
}

fn branch(steps: &[Step]) -> Branch {
    let (first, last) = (&steps[0], &steps[steps.len() - 1]);
    Branch {
        from: if first.drawn_back { first.to } else { first.from },
        to: if last.drawn_back { last.from } else { last.to },
        steps: steps.len(),
        subtotal: steps.iter().map(|step| step.cost).sum(),
    }
}

/// How and when a tree's sections are drawn.
struct Drawing {
    sections: FxHashMap<Edge, Drawn>,
    turns: Option<u32>,
    starts_cost_a_turn: bool,
}

struct Drawn {
    /// In the direction of drawing.
    ends: [PostId; 2],
    order: usize,
    turn: Option<u32>,
    meets: bool,
}

impl Drawing {
    /// `tree` is rooted where the train is. The lines to the `urgent` mileposts are drawn first.
    fn of(task: &Task, tree: &Tree, is_start: &[bool], urgent: &[PostId]) -> Option<Self> {
        let (position, board) = (task.position, task.position.board());
        let directions = tree.directions(position.graph(), is_start, &task.barred)?.of_step;
        let is_urgent = urgency(tree, &directions, is_start, urgent);
        let (mut joins, mut to_draw) = (Joins::default(), Vec::new());
        for index in 1..tree.posts.len() {
            let [parent, child] = tree.step(index);
            let [from, to] = if directions[index] == Direction::Back { [child, parent] } else { [parent, child] };
            let price = position.step(from, to).ok()?;
            if price.kind == StepKind::Build {
                to_draw.push(([from, to], price.total(), is_urgent[index]));
            } else {
                joins.join(from, to);
            }
        }

        // Being reached spreads along free steps, so the scheduler sees the mileposts that they join as one piece.
        let (mut pieces, mut is_reached) = (FxHashMap::default(), Vec::new());
        let mut piece_of = |post: PostId| {
            *pieces.entry(joins.leader(post)).or_insert_with(|| {
                is_reached.push(is_start[post]);
                is_reached.len() - 1
            })
        };
        let section = |&([from, to], cost, is_urgent): &([PostId; 2], Money, bool)| Section {
            from: piece_of(from),
            to: piece_of(to),
            ends: [from, to],
            cost,
            leaves_major: board.major_at(from).is_some(),
            is_urgent,
        };
        let sections: Vec<_> = to_draw.iter().map(section).collect();

        let (scheduler, limits) = (Scheduler::new(&sections, &is_reached), turn_limits(position));
        let (schedule, has_turns) = (scheduler.schedule(limits), board.rules().turn_budget.is_some());
        let starts_cost_a_turn = sections.iter().filter(|section| section.leaves_major).count() > limits.starts
            && turn_count(&scheduler.with_fewest_turns(Limits { starts: usize::MAX, ..limits }))
                < turn_count(&schedule);
        let mut drawn = FxHashMap::default();
        for (order, &(index, turn)) in (1..).zip(&schedule) {
            let (ends, ..) = to_draw[index];
            let meets = std::mem::replace(&mut is_reached[sections[index].to], true);
            drawn.insert(board.edge(ends[0], ends[1]), Drawn { ends, order, turn: has_turns.then_some(turn), meets });
        }
        Some(Self { sections: drawn, turns: has_turns.then(|| turn_count(&schedule)), starts_cost_a_turn })
    }
}

/// For each milepost of a tree, whether the step from its parent is needed to reach an `urgent` milepost.
fn urgency(tree: &Tree, directions: &[Direction], is_start: &[bool], urgent: &[PostId]) -> Vec<bool> {
    let mut is_urgent: Vec<_> = tree.posts.iter().map(|post| urgent.contains(post)).collect();
    for index in (1..tree.posts.len()).rev() {
        is_urgent[tree.parents[index]] |= is_urgent[index];
    }
    for index in 1..tree.posts.len() {
        let parent = tree.parents[index];
        let parent_waits = !is_start[tree.posts[parent]] && (parent == 0 || directions[parent] == Direction::Back);
        // A line that is drawn back to reach an urgent one is as urgent.
        is_urgent[index] |= directions[index] == Direction::Back && parent_waits && is_urgent[parent];
    }
    is_urgent
}

fn turn_limits(position: &Position) -> Limits {
    let rules = position.board().rules();
    let Some(budget) = rules.turn_budget else { return Limits::NONE };
    let cash = position.player().and_then(|player| player.cash);
    let starts = rules.starts_per_turn().map_or(usize::MAX, |starts| starts as usize);
    Limits { budget, first_budget: cash.map_or(budget, |cash| cash.min(budget)), starts }
}

/// A milepost of the tree that passes `is_wanted`, at the end of a line if there is one.
fn end_in(tree: &Tree, is_wanted: impl Fn(PostId) -> bool) -> Option<PostId> {
    let wanted = tree.posts.iter().copied().zip(tree.degrees()).filter(|&(post, _)| is_wanted(post));
    wanted.min_by_key(|&(_, degree)| degree > 1).map(|(post, _)| post)
}

/// A tree in the order that a train travels it: the longest line first, and then its side branches.
struct TravelOrder {
    tree: Tree,
    /// The branch that each milepost is on, from 1.
    branches: Vec<usize>,
}

impl TravelOrder {
    fn of(tree: &Tree) -> Self {
        let count = tree.posts.len();
        let (mut heights, mut children) = (vec![0; count], vec![Vec::new(); count]);
        for index in (1..count).rev() {
            let parent = tree.parents[index];
            heights[parent] = heights[parent].max(heights[index] + 1);
            children[parent].push(index);
        }
        let mut order = Self { tree: Tree::line(Vec::new()), branches: Vec::new() };
        // The top of each branch that is still to come, and where its parent is in the new order.
        let mut tops = VecDeque::from([(0, 0)]);
        let mut branch = 0;
        while let Some((top, mut parent)) = tops.pop_front() {
            branch += 1;
            let mut next = Some(top);
            while let Some(index) = next {
                order.tree.parents.push(parent);
                parent = order.tree.posts.len();
                order.tree.posts.push(tree.posts[index]);
                order.branches.push(branch);
                children[index].sort_by_key(|&child| Reverse(heights[child]));
                next = children[index].first().copied();
                tops.extend(children[index].iter().skip(1).map(|&child| (child, parent)));
            }
        }
        order
    }
}

fn visits(task: &Task, tree: &Tree) -> Vec<Visit> {
    let (board, mut visits) = (task.position.board(), Vec::<Visit>::new());
    for (index, place) in task.places.iter().enumerate() {
        let posts = tree.posts.iter().filter(|&&post| place.holds(post)).unique_by(|&&post| board.city_index(post));
        for &post in posts.take(if place.quota() > 0 { usize::MAX } else { 1 }) {
            let city = board.city_index(post);
            if place.quota() == 0 || visits.iter().all(|visit| visit.stop == Stop::MyTrack || visit.city != city) {
                visits.push(Visit {
                    stop: place.stop.clone(),
                    at: board.point(post),
                    city,
                    added: index >= task.asked,
                });
            }
        }
    }
    visits
}

/// The major cities that `majors:N` did without.
fn left_out(task: &Task, tree: &Tree) -> Vec<usize> {
    if !task.places.iter().any(|place| matches!(place.stop, Stop::Majors(_))) {
        return Vec::new();
    }
    let board = task.position.board();
    let joined: FxHashSet<_> = tree.posts.iter().filter_map(|&post| board.major_at(post)).collect();
    board.majors().filter(|city| !joined.contains(city)).collect()
}
