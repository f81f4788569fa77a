//! The starting heuristic: join the nearest place again and again, then cut each line and junction out in turn
//! and keep whatever joins the parts more cheaply or in fewer steps.

use super::bound::Bound;
use super::problem::Problem;
use super::tally::{PlaceIndex, Tally};
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::graph::{Way, is_banned};
use crate::plan::length::Length;
use crate::plan::search::{Found, Search};
use crate::plan::tree::{Solution, Tree};

type Steps = Vec<[PostId; 2]>;

/// Of some lines. The cheaper are better, and of equal costs the shorter.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Size {
    cost: u64,
    steps: usize,
}

impl Size {
    const ANY: Self = Self { cost: u64::MAX, steps: 0 };
}

pub(in crate::plan) struct Grower<'a> {
    problem: &'a Problem<'a>,
    control: &'a Control,
    places: PlaceIndex,
    search: Search,
    /// The part of the old tree that lies on each milepost, until it is joined again.
    part_at: Vec<Option<u32>>,
    /// Steps closed to keep a city within its limit.
    banned: Steps,
    /// Whether to price steps as if every meeting were cheap. Where that finds no tree that can be drawn,
    /// drawing only outward may.
    relaxed: bool,
}

impl<'a> Grower<'a> {
    pub fn new(problem: &'a Problem<'a>, control: &'a Control) -> Self {
        let count = problem.graph.post_count();
        Self {
            problem,
            control,
            places: PlaceIndex::new(problem),
            search: Search::new(count),
            part_at: vec![None; count],
            banned: Vec::new(),
            relaxed: true,
        }
    }

    /// A legal plan from nothing. It runs up to the very deadline, so that there is a plan to show.
    pub fn grow(&mut self) -> Result<Option<Solution>, Stopped> {
        for relaxed in [true, false] {
            self.relaxed = relaxed;
            if let Some(solution) = self.join(vec![Tree::line(vec![self.problem.root()])])? {
                return self.mend(&solution.tree);
            }
        }
        Ok(None)
    }

    /// A second plan, that keeps to the steps on which the bound left no slack, as the cheapest tree mostly does.
    pub fn grow_along(&mut self, bound: &Bound) -> Result<Option<Solution>, Stopped> {
        let graph = &*self.problem.graph;
        let penalty = |from, to| {
            (bound.slack_on(graph, from, to).unwrap_or(0).saturating_mul(3) / bound.tolls.parts)
                .min(Money::MAX_PRICE.0 as u32)
        };
        let tree = self.join_with(vec![Tree::line(vec![self.problem.root()])], Size::ANY, penalty)?;
        tree.map_or(Ok(None), |solution| self.mend(&solution.tree))
    }

    /// Reroutes a tree until no city has too many sections.
    pub fn mend(&mut self, tree: &Tree) -> Result<Option<Solution>, Stopped> {
        self.banned.clear();
        let mut best = self.problem.priced(self.trim(tree));
        while let Some(Solution { tree, .. }) = &best
            && let Some(sections) = tree.overfill(self.problem.position)
        {
            let mut options = Vec::new();
            for section in sections {
                self.banned.push(section);
                options.extend(
                    self.join(parts(tree, |index| tree.step(index) == section))?.map(|option| (option, section)),
                );
                self.banned.pop();
            }
            let choice = options.into_iter().min_by_key(|(option, _)| option.cost);
            self.banned.extend(choice.as_ref().map(|(_, section)| *section));
            best = choice.map(|(option, _)| option);
        }
        self.banned.clear();
        Ok(best)
    }

    /// Local search, until no cut helps or time runs out.
    pub fn improve(&mut self, mut best: Solution) -> Solution {
        let (mut cuts, mut tried, mut next) = (self.cuts(&best.tree), 0, 0);
        while tried < cuts.len() && self.control.may_improve().is_ok() {
            let cut = &cuts[next % cuts.len()];
            let found = self.rejoin(&best.tree, cut).ok().flatten();
            (tried, next) = (tried + 1, next + 1);
            if let Some(found) = found
                .filter(|found| found.is_better_than(&best) && found.tree.overfill(self.problem.position).is_none())
            {
                (cuts, tried, best) = (self.cuts(&found.tree), 0, found);
            }
        }
        best
    }

    /// The tree with some steps cut out and its parts joined again, if the new lines are cheaper or shorter.
    fn rejoin(&mut self, tree: &Tree, cut: &[usize]) -> Result<Option<Solution>, Stopped> {
        let mut is_cut = vec![false; tree.posts.len()];
        cut.iter().for_each(|&index| is_cut[index] = true);
        let mut parts = parts(tree, |index| is_cut[index]);
        // A city that is only one of the choices may give way to another.
        parts.retain(|part| part.posts.len() > 1 || !self.places.is_in_choice(part.posts[0]));
        if parts.is_empty() {
            return Ok(None);
        }
        let cost_of = |&index: &usize| {
            let [from, to] = tree.step(index);
            let cost =
                self.problem.graph.way(from, to).map_or(0, |way| self.problem.relaxed(from, to, way.out, way.back));
            let is_kept = parts.iter().any(|part| part.posts[0] == to);
            u64::from(cost.saturating_sub(if is_kept { self.problem.premiums[to] } else { 0 }))
        };
        let to_beat = Size { cost: cut.iter().map(cost_of).sum(), steps: cut.len() };
        self.join_with(parts, to_beat, |_, _| 0)
    }

    /// Each line between junctions or places, and all the lines at each of those together, as the indices of the
    /// mileposts whose step from their parent is cut.
    fn cuts(&self, tree: &Tree) -> Vec<Vec<usize>> {
        let (degrees, tally) = (tree.degrees(), Tally::of(&self.places, &tree.posts));
        let is_key = |index: usize| index == 0 || degrees[index] != 2 || tally.needs(tree.posts[index]);
        let (mut cuts, mut stars) = (Vec::new(), vec![Vec::new(); tree.posts.len()]);
        for bottom in (1..tree.posts.len()).filter(|&index| is_key(index)) {
            let line: Vec<_> =
                std::iter::successors(Some(bottom), |&at| Some(tree.parents[at]).filter(|&up| !is_key(up))).collect();
            for end in [bottom, tree.parents[line[line.len() - 1]]] {
                stars[end].extend(&line);
            }
            cuts.push(line);
        }
        cuts.extend(
            stars
                .into_iter()
                .zip(degrees)
                .filter(|(star, degree)| *degree > 1 && !star.is_empty())
                .map(|(star, _)| star),
        );
        cuts
    }

    fn trim(&self, tree: &Tree) -> Tree {
        let mut tally = Tally::of(&self.places, &tree.posts);
        tree.trimmed(|post| {
            let is_spare = !tally.needs(post);
            if is_spare {
                tally.remove(post);
            }
            is_spare
        })
    }

    /// Grows the smallest of `parts` by cheapest paths, until it holds the others and satisfies every place.
    fn join(&mut self, parts: Vec<Tree>) -> Result<Option<Solution>, Stopped> {
        self.join_with(parts, Size::ANY, |_, _| 0)
    }

    fn join_with(
        &mut self,
        mut parts: Vec<Tree>,
        to_beat: Size,
        penalty: impl Fn(PostId, PostId) -> u32,
    ) -> Result<Option<Solution>, Stopped> {
        parts.sort_by_key(|part| part.posts.len());
        for (index, part) in parts.iter().enumerate() {
            part.posts.iter().for_each(|&post| self.part_at[post] = Some(index as u32));
        }
        let steps = self.joining_steps(&parts, to_beat, penalty);
        parts.iter().flat_map(|part| &part.posts).for_each(|&post| self.part_at[post] = None);
        let Some(steps) = steps? else { return Ok(None) };
        Ok(self.problem.priced(self.trim(&Tree::span(parts[0].posts[0], steps))))
    }

    /// The steps of `parts`, and of the paths that join them to each other and to every place that they lack. The
    /// search ends as soon as those paths are no better than `to_beat`.
    fn joining_steps(
        &mut self,
        parts: &[Tree],
        to_beat: Size,
        penalty: impl Fn(PostId, PostId) -> u32,
    ) -> Result<Option<Steps>, Stopped> {
        let Self { problem, control, places, search, part_at, banned, relaxed } = self;
        let mut tally = Tally::of(places, &[]);
        parts.iter().flat_map(|part| &part.posts).for_each(|&post| tally.add(post));
        let (mut steps, mut added) = (Steps::new(), Size::default());
        let mut joined = parts[0].posts.clone();
        let mut parts_left = parts.len() - 1;
        search.clear();
        while parts_left > 0 || !tally.is_complete() {
            control.in_time()?;
            for post in joined.drain(..) {
                part_at[post] = None;
                search.start_at(post.0);
            }
            let visit = |search: &mut Search, node: u32| -> Result<Found, Stopped> {
                let post = PostId(node);
                if search.length(node).is_some_and(|length| added.cost + length.cost().0 > to_beat.cost) {
                    return Ok(Found::Goal);
                }
                if part_at[post].is_some() || tally.lacks(post) {
                    return Ok(Found::Goal);
                }
                for way in problem.graph.ways(post) {
                    let cost = if *relaxed { problem.relaxed(post, way.to, way.out, way.back) } else { way.out };
                    if cost == Way::CLOSED || is_banned(banned, post, way.to) {
                        continue;
                    }
                    // A milepost of the old tree is paid for already.
                    let paid = if part_at[way.to].is_some() { problem.premiums[way.to].min(cost) } else { 0 };
                    search.offer(node, way.to.0, u64::from(cost - paid) + u64::from(penalty(post, way.to)));
                }
                Ok(Found::Passed)
            };
            let Some(end) = search.nearest(visit)? else { return Ok(None) };
            let length = search.length(end).unwrap_or(Length::ZERO);
            added = Size { cost: added.cost + length.cost().0, steps: added.steps + length.steps() };
            if added >= to_beat {
                return Ok(None);
            }
            let path: Vec<PostId> = search.path_back(end).map(PostId).collect();
            for &[post, before] in path.array_windows() {
                steps.push([before, post]);
                if let Some(part) = part_at[post] {
                    joined.extend(&parts[part as usize].posts);
                    parts_left -= 1;
                } else {
                    joined.push(post);
                    tally.add(post);
                }
            }
        }
        Ok(Some(parts.iter().flat_map(Tree::steps).chain(steps).collect()))
    }
}

/// What is left of a tree without the steps that `is_cut`: its subtrees, and the lone mileposts at its ends.
fn parts(tree: &Tree, is_cut: impl Fn(usize) -> bool) -> Vec<Tree> {
    let (mut parts, mut tops, mut homes) = (Vec::<Tree>::new(), Vec::new(), Vec::<(usize, usize)>::new());
    for (index, &post) in tree.posts.iter().enumerate() {
        if index == 0 || is_cut(index) {
            homes.push((parts.len(), 0));
            parts.push(Tree::line(vec![post]));
            tops.push(index);
        } else {
            let (part, parent) = homes[tree.parents[index]];
            homes.push((part, parts[part].posts.len()));
            parts[part].posts.push(post);
            parts[part].parents.push(parent);
        }
    }
    let degrees = tree.degrees();
    parts
        .into_iter()
        .zip(tops)
        .filter(|(part, top)| part.posts.len() > 1 || degrees[*top] == 1)
        .map(|(part, _)| part)
        .collect()
}
