//! The starting heuristic: join the nearest place again and again, then cut each line and junction out in turn
//! and keep whatever joins the parts more cheaply or in fewer steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Bound, Problem};
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::solve::Solution;
use crate::plan::{Length, Tree, Way};

type Steps = Vec<[PostId; 2]>;

pub(in crate::plan) struct Grower<'a> {
    problem: &'a Problem<'a>,
    control: &'a Control,
    /// The places, and after them the choices, that each milepost satisfies.
    places_at: FxHashMap<PostId, Vec<usize>>,
    marks: Vec<Mark>,
    touched: Vec<PostId>,
    /// Steps closed to keep a city within its limit.
    banned: Steps,
    /// Whether to price steps as if every meeting were cheap. Where that finds no tree that can be drawn,
    /// drawing only outward may.
    relaxed: bool,
}

#[derive(Clone, Copy)]
struct Mark {
    length: Length,
    parent: PostId,
    /// The part of the old tree that lies here, until it is joined again.
    part: Option<u32>,
    is_place: bool,
}

/// How many mileposts of a tree lie in each place and choice.
struct Tally<'a> {
    grower: &'a Grower<'a>,
    counts: Vec<usize>,
    chosen: usize,
}

impl<'a> Grower<'a> {
    pub fn new(problem: &'a Problem<'a>, control: &'a Control) -> Self {
        let blank = Mark { length: Length::NEVER, parent: problem.root(), part: None, is_place: false };
        let (mut places_at, mut marks) = (FxHashMap::<_, Vec<_>>::default(), vec![blank; problem.graph.post_count()]);
        for (place, posts) in problem.places.iter().chain(&problem.choices).enumerate() {
            for &post in posts {
                places_at.entry(post).or_default().push(place);
                marks[post].is_place = true;
            }
        }
        Self { problem, control, places_at, marks, touched: Vec::new(), banned: Vec::new(), relaxed: true }
    }

    /// A legal plan from nothing. It heeds cancellation but not the deadline, so that there is a plan to show.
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
        let penalty =
            |from, to| bound.slack_on(graph, from, to).unwrap_or(0).saturating_mul(3).min(Money::MAX_PRICE.0 as u32);
        let tree = self.join_with(vec![Tree::line(vec![self.problem.root()])], penalty)?;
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
        let rank = |solution: &Solution| (solution.cost, solution.tree.step_count());
        let (mut cuts, mut tried, mut next) = (self.cuts(&best.tree), 0, 0);
        while tried < cuts.len() && self.control.in_time().is_ok() {
            let cut = &cuts[next % cuts.len()];
            let found = self.join(parts(&best.tree, |index| cut.contains(&index))).ok().flatten();
            (tried, next) = (tried + 1, next + 1);
            if let Some(found) =
                found.filter(|found| rank(found) < rank(&best) && found.tree.overfill(self.problem.position).is_none())
            {
                (cuts, tried, best) = (self.cuts(&found.tree), 0, found);
            }
        }
        best
    }

    /// Each line between junctions or places, and all the lines at each of those together, as the indices of the
    /// mileposts whose step from their parent is cut.
    fn cuts(&self, tree: &Tree) -> Vec<Vec<usize>> {
        let (degrees, tally) = (tree.degrees(), Tally::of(self, &tree.posts));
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
        let mut tally = Tally::of(self, &tree.posts);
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
        self.join_with(parts, |_, _| 0)
    }

    fn join_with(
        &mut self,
        mut parts: Vec<Tree>,
        penalty: impl Fn(PostId, PostId) -> u32,
    ) -> Result<Option<Solution>, Stopped> {
        parts.sort_by_key(|part| part.posts.len());
        let (mut marks, mut touched) = (std::mem::take(&mut self.marks), std::mem::take(&mut self.touched));
        let steps = self.paths(&parts, &mut marks, &mut touched, penalty);
        for post in touched.drain(..) {
            (marks[post].length, marks[post].part) = (Length::NEVER, None);
        }
        (self.marks, self.touched) = (marks, touched);
        Ok(steps?.and_then(|steps| self.problem.priced(self.trim(&Tree::span(parts[0].posts[0], steps)))))
    }

    fn paths(
        &self,
        parts: &[Tree],
        marks: &mut [Mark],
        touched: &mut Vec<PostId>,
        penalty: impl Fn(PostId, PostId) -> u32,
    ) -> Result<Option<Steps>, Stopped> {
        let problem = self.problem;
        let (mut tally, mut steps, mut heap) = (Tally::of(self, &[]), Steps::new(), BinaryHeap::new());
        for (index, part) in parts.iter().enumerate() {
            steps.extend(part.steps());
            touched.extend(&part.posts);
            for &post in &part.posts {
                marks[post].part = Some(index as u32);
                tally.add(post);
            }
        }
        let (mut joined, mut parts_left) = (parts[0].posts.clone(), parts.len() - 1);
        loop {
            self.control.wanted()?;
            for post in joined.drain(..) {
                (marks[post].length, marks[post].part) = (Length::ZERO, None);
                heap.push(Reverse((Length::ZERO, post)));
            }
            if parts_left == 0 && tally.is_complete() {
                return Ok(Some(steps));
            }
            let mut end = loop {
                let Some(Reverse((length, post))) = heap.pop() else { return Ok(None) };
                let mark = marks[post];
                if length != mark.length {
                    continue;
                }
                if mark.part.is_some() || mark.is_place && tally.lacks(post) {
                    break post;
                }
                for way in problem.graph.ways(post) {
                    let cost = if self.relaxed { problem.relaxed(post, way.to, way.out, way.back) } else { way.out };
                    let next = &mut marks[way.to];
                    // A milepost of the old tree is paid for already.
                    let paid = if next.part.is_some() { problem.premiums[way.to].min(cost) } else { 0 };
                    let length = length.after_step((cost - paid).saturating_add(penalty(post, way.to)));
                    if length < next.length && cost != Way::CLOSED && !self.is_banned(post, way.to) {
                        (next.length, next.parent) = (length, post);
                        touched.push(way.to);
                        heap.push(Reverse((length, way.to)));
                    }
                }
            };
            match marks[end].part {
                Some(part) => {
                    joined.extend(&parts[part as usize].posts);
                    parts_left -= 1;
                }
                None => {
                    joined.push(end);
                    tally.add(end);
                }
            }
            while marks[end].length != Length::ZERO {
                steps.push([marks[end].parent, end]);
                end = marks[end].parent;
                if marks[end].length != Length::ZERO {
                    joined.push(end);
                    tally.add(end);
                }
            }
        }
    }

    fn is_banned(&self, a: PostId, b: PostId) -> bool {
        self.banned.iter().any(|&ban| ban == [a, b] || ban == [b, a])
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

impl<'a> Tally<'a> {
    fn of(grower: &'a Grower<'a>, posts: &[PostId]) -> Self {
        let mut tally =
            Self { grower, counts: vec![0; grower.problem.places.len() + grower.problem.choices.len()], chosen: 0 };
        posts.iter().for_each(|&post| tally.add(post));
        tally
    }

    fn places_at(&self, post: PostId) -> impl Iterator<Item = usize> + use<'a> {
        self.grower.places_at.get(&post).into_iter().flatten().copied()
    }

    fn is_choice(&self, place: usize) -> bool {
        place >= self.grower.problem.places.len()
    }

    fn add(&mut self, post: PostId) {
        for place in self.places_at(post) {
            self.chosen += usize::from(self.counts[place] == 0 && self.is_choice(place));
            self.counts[place] += 1;
        }
    }

    fn remove(&mut self, post: PostId) {
        for place in self.places_at(post) {
            self.counts[place] -= 1;
            self.chosen -= usize::from(self.counts[place] == 0 && self.is_choice(place));
        }
    }

    /// Whether this milepost would satisfy something that is still wanted.
    fn lacks(&self, post: PostId) -> bool {
        let wants_more = self.chosen < self.grower.problem.wanted;
        self.places_at(post).any(|place| self.counts[place] == 0 && (wants_more || !self.is_choice(place)))
    }

    /// Whether the tree would fall short without this milepost.
    fn needs(&self, post: PostId) -> bool {
        let has_none_spare = self.chosen <= self.grower.problem.wanted;
        self.places_at(post).any(|place| self.counts[place] == 1 && (has_none_spare || !self.is_choice(place)))
    }

    fn is_complete(&self) -> bool {
        self.chosen >= self.grower.problem.wanted && !self.counts[..self.grower.problem.places.len()].contains(&0)
    }
}
