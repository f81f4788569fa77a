//! Slow and plain readings of the rules, to hold the searches against. They share only the price of a step with them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet};

use itertools::Itertools;
use milepost::board::PostId;
use milepost::grid::{Edge, Point};
use milepost::plan::{Plan, Position, Question, StepKind, Stop};

const NEVER: u64 = u64::MAX / 4;

/// The mileposts of which a network must hold one, for each stop.
type Groups = Vec<Vec<PostId>>;

/// Each way that a question can be settled: what must be joined, and what is reached at the outset.
pub fn settlements(position: &Position, question: &Question) -> Vec<(Groups, Vec<PostId>)> {
    let board = position.board();
    let (majors, mut stops): (Vec<_>, Vec<_>) =
        question.stops.iter().cloned().partition(|stop| matches!(stop, Stop::Majors(_)));
    let quota = majors.iter().map(|stop| if let Stop::Majors(count) = stop { *count } else { 0 }).max().unwrap_or(0);
    let posts = |stop: &Stop| stop.posts(position).unwrap();
    let is_start = |stop: &Stop| posts(stop).iter().all(|&post| position.starts()[post]);
    let opens_at_major =
        position.setting().game.is_some() && board.rules().major_city_starts.is_some() && board.majors().count() > 0;
    let mut is_assumed = question.one_way;
    match () {
        _ if question.one_way => {}
        _ if position.has_track() && !question.detached => stops.push(Stop::MyTrack),
        _ if question.stops.iter().any(is_start) => {}
        _ if opens_at_major => stops.push(Stop::AnyMajor),
        _ => is_assumed = true,
    }
    let starts = board.posts().filter(|&post| position.starts()[post] && !question.one_way).collect_vec();
    let open = |posts: Vec<PostId>| posts.into_iter().filter(|&post| position.closed(post).is_none()).collect_vec();
    let mut settled = Vec::new();
    for cities in board.majors().combinations(quota) {
        let groups =
            stops.iter().map(posts).chain(cities.iter().map(|&city| board.area(city).to_vec())).map(open).collect_vec();
        if !is_assumed {
            settled.push((groups, starts.clone()));
            continue;
        }
        let first = if stops.is_empty() { groups.concat() } else { groups[0].clone() };
        settled.extend(
            first.into_iter().map(|post| ([&groups[..], &[vec![post]]].concat(), [&starts[..], &[post]].concat())),
        );
    }
    settled
}

/// Every open step: from, to, its cost, and whether it is a section.
fn open_steps(position: &Position) -> Vec<(PostId, PostId, u64, bool)> {
    let pairs = position.board().posts().flat_map(|from| position.board().beside(from).map(move |to| (from, to)));
    pairs
        .filter_map(|(from, to)| {
            position.step(from, to).ok().map(|price| (from, to, price.total().0, price.kind == StepKind::Build))
        })
        .collect()
}

/// A number for each milepost, the same for those that are joined.
fn pieces(count: usize, joins: impl Iterator<Item = (PostId, PostId)>) -> Vec<usize> {
    let mut sets = petgraph::unionfind::UnionFind::new(count);
    joins.for_each(|(a, b)| _ = sets.union(a.index(), b.index()));
    sets.into_labeling()
}

fn is_joined(groups: &Groups, pieces: &[usize]) -> bool {
    groups[0].iter().any(|&first| groups.iter().all(|group| group.iter().any(|&post| pieces[post] == pieces[first])))
}

/// Whether some new sections keep within the limit of every city and port.
fn has_room_for(position: &Position, sections: impl Iterator<Item = (PostId, PostId)> + Clone) -> bool {
    position.limits().all().iter().all(|limit| {
        sections.clone().filter(|(a, b)| limit.posts.contains(a) || limit.posts.contains(b)).count() <= limit.room
    })
}

/// The least cost, by drawing one section after another in every legal way.
pub fn exhaustive_play(position: &Position, question: &Question) -> Option<u64> {
    let (sections, free): (Vec<_>, Vec<_>) = open_steps(position).into_iter().partition(|step| step.3);
    let play = |(groups, starts): (Groups, Vec<PostId>)| {
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, BTreeSet::new()))]), HashSet::new());
        while let Some(Reverse((cost, built))) = queue.pop() {
            if !seen.insert(built.clone()) {
                continue;
            }
            let pieces = pieces(
                position.board().post_count(),
                free.iter().map(|step| (step.0, step.1)).chain(built.iter().copied()),
            );
            if is_joined(&groups, &pieces) {
                return Some(cost);
            }
            for &(from, to, price, _) in &sections {
                if pieces[from] != pieces[to]
                    && starts.iter().any(|&start| pieces[start] == pieces[from])
                    && has_room_for(position, built.iter().copied().chain([(from, to)]))
                {
                    queue.push(Reverse((
                        cost + price,
                        built.iter().copied().chain([(from.min(to), from.max(to))]).collect(),
                    )));
                }
            }
        }
        None
    };
    settlements(position, question).into_iter().filter_map(play).min()
}

/// The least cost where no city limits sections, by Dreyfus and Wagner's recurrence over subsets of the stops.
/// `given` is a subtree's cost if its top is reached from outside, and `alone` if it must reach its top itself.
pub fn subset_dp(position: &Position, question: &Question) -> Option<u64> {
    let (steps, count) = (open_steps(position), position.board().post_count());
    let solve = |(groups, starts): (Groups, Vec<PostId>)| {
        let (mut given, mut alone) =
            (vec![vec![NEVER; count]; 1 << groups.len()], vec![vec![NEVER; count]; 1 << groups.len()]);
        for set in 0..1usize << groups.len() {
            for post in position.board().posts() {
                if (0..groups.len()).all(|group| set >> group & 1 == 0 || groups[group].contains(&post)) {
                    given[set][post] = 0;
                }
                for part in (1..set).filter(|part| part & set == *part) {
                    given[set][post] = given[set][post].min(given[part][post] + given[set ^ part][post]);
                    alone[set][post] = alone[set][post].min(alone[part][post] + given[set ^ part][post]);
                }
            }
            loop {
                let before = (given[set].clone(), alone[set].clone());
                starts.iter().for_each(|&start| alone[set][start] = given[set][start]);
                for &(from, to, cost, _) in &steps {
                    given[set][from] = given[set][from].min(cost + given[set][to]);
                    alone[set][to] = alone[set][to].min(cost + alone[set][from]).min(alone[0][to] + given[set][to]);
                    given[set][to] = given[set][to].min(alone[set][to]);
                }
                if before == (given[set].clone(), alone[set].clone()) {
                    break;
                }
            }
        }
        alone.last()?.iter().copied().min().filter(|&cost| cost < NEVER)
    };
    settlements(position, question).into_iter().filter_map(solve).min()
}

/// The costs and lengths that no line between two places beats on both, by trying every line and every way to draw it.
pub fn front(position: &Position, groups: &Groups, starts: &[PostId]) -> Vec<(u64, usize)> {
    let (mut found, mut lines) = (Vec::new(), groups[0].iter().map(|&post| vec![post]).collect_vec());
    let reached = position.piece(starts);
    let price = |from, to| position.step(from, to).map_or(NEVER, |price| price.total().0);
    while let Some(line) = lines.pop() {
        let last = line[line.len() - 1];
        let is_section =
            |pair: &&[PostId]| !position.step(pair[0], pair[1]).is_ok_and(|price| price.kind != StepKind::Build);
        let sections = line.windows(2).filter(is_section).map(|pair| (pair[0], pair[1]));
        if groups[1].contains(&last) && has_room_for(position, sections) {
            // Bit i says that step i is drawn forward. Every milepost must be reached at the outset or drawn to.
            let cost = |forward: usize| {
                let is_reached = |at: usize| {
                    reached.contains(&line[at])
                        || at > 0 && forward >> (at - 1) & 1 == 1
                        || at + 1 < line.len() && forward >> at & 1 == 0
                };
                let steps = line.windows(2).enumerate().map(|(at, pair)| {
                    if forward >> at & 1 == 1 { price(pair[0], pair[1]) } else { price(pair[1], pair[0]) }
                });
                (0..line.len()).all(is_reached).then(|| steps.fold(0, u64::saturating_add))
            };
            found.extend(
                (0..1 << (line.len() - 1))
                    .filter_map(cost)
                    .min()
                    .filter(|&cost| cost < NEVER)
                    .map(|cost| (cost, train_time(position, &line))),
            );
        }
        let onward = position
            .board()
            .beside(last)
            .filter(|&to| !line.contains(&to) && price(last, to).min(price(to, last)) < NEVER);
        lines.extend(onward.map(|to| [&line[..], &[to]].concat()));
    }
    unbeaten(found)
}

/// In mileposts at speed 9. A ferry wastes the rest of a turn that has begun, and four mileposts of the next.
fn train_time(position: &Position, line: &[PostId]) -> usize {
    let after = |time: usize, step: &[PostId]| {
        if position.board().is_ferry_crossing(step[0], step[1]) { time.next_multiple_of(9) + 5 } else { time + 1 }
    };
    line.windows(2).fold(0, after)
}

/// The least that all the sections of a line can cost, by trying both directions of each.
pub fn cheapest_drawing(position: &Position, line: &[Point], assumed: Option<Point>) -> Option<u64> {
    let board = position.board();
    let steps = Edge::along(line).unique().map(|edge| board.ends(edge).unwrap());
    let sections = steps.filter(|&[a, b]| position.step(a, b).unwrap().kind == StepKind::Build).collect_vec();
    let starts =
        board.posts().filter(|&post| position.starts()[post] || Some(board.point(post)) == assumed).collect_vec();
    let cost = |drawing: Vec<[PostId; 2]>| {
        let mut reached = position.piece(&starts);
        for [from, to] in drawing.repeat(drawing.len()) {
            if reached.contains(&from) && !reached.contains(&to) {
                reached.extend(position.piece(&[to]));
            }
        }
        let prices = drawing.iter().map(|&[from, to]| position.step(from, to).unwrap().total().0);
        drawing.iter().all(|[from, _]| reached.contains(from)).then(|| prices.sum())
    };
    sections.iter().map(|&[a, b]| [[a, b], [b, a]]).multi_cartesian_product().filter_map(cost).min()
}

pub fn unbeaten(all: Vec<(u64, usize)>) -> Vec<(u64, usize)> {
    let is_beaten = |a: &(u64, usize)| all.iter().any(|b| b != a && b.0 <= a.0 && b.1 <= a.1);
    all.iter().copied().filter(|pair| !is_beaten(pair)).unique().sorted().collect()
}

/// Draws a plan section by section, and panics at anything that the rules forbid.
pub fn replay(position: &Position, question: &Question, plan: &Plan) {
    let board = position.board();
    let post = |at| board.post(at).unwrap();
    let starts =
        board.posts().filter(|&post| position.starts()[post] && !question.one_way).chain(plan.assumed_start.map(post));
    let mut reached = position.piece(&starts.collect_vec());
    for (index, step) in plan.sections().enumerate() {
        assert_eq!(step.order, Some(index + 1));
        assert!(reached.contains(&post(step.from)), "{} is drawn from before it is reached", step.from);
        reached.extend(position.piece(&[post(step.to)]));
    }
    let mut total = 0;
    for step in &plan.steps {
        let price = position.step(post(step.from), post(step.to)).unwrap();
        total += price.total().0;
        assert_eq!((step.kind, step.cost, step.running_total.0), (price.kind, price.total(), total));
        assert_eq!(step.cost, step.price.total());
    }
    assert_eq!(total, plan.total.0);
    assert!(plan.sections().map(|step| step.turn).is_sorted());
    for turn in plan.sections().into_group_map_by(|step| step.turn).into_values() {
        let Some(budget) = board.rules().turn_budget else { break };
        assert!(turn.iter().map(|step| step.cost.0).sum::<u64>() <= budget.0);
        let out_of_majors = turn.iter().filter(|step| board.major_at(post(step.from)).is_some()).count();
        assert!(board.rules().major_city_starts.is_none_or(|most| out_of_majors <= most as usize));
    }
    let sections = plan.sections().map(|step| (post(step.from), post(step.to))).collect_vec();
    assert!(has_room_for(position, sections.into_iter()), "too many sections at a city or port");
    let pieces = pieces(board.post_count(), plan.steps.iter().map(|step| (post(step.from), post(step.to))));
    assert!(
        settlements(position, question).iter().any(|(groups, _)| is_joined(groups, &pieces)),
        "the stops are not joined"
    );
}
