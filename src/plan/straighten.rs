//! Taking the zigzags out of a tree where it costs nothing, so that it is quicker to draw.

use rustc_hash::FxHashSet;

use super::task::Task;
use super::tree::Tree;
use crate::board::PostId;

impl Tree {
    /// Swaps two steps wherever the other way round has the same prices and fewer bends.
    pub(crate) fn straightened(&self, task: &Task) -> Self {
        let (position, board, mut tree) = (task.position, task.position.board(), self.clone());
        let (degrees, mut held) = (self.degrees(), FxHashSet::from_iter(self.posts.iter().copied()));
        let mut children = vec![None; self.posts.len()];
        (1..self.posts.len()).for_each(|index| children[self.parents[index]] = Some(index));
        let is_plain = |post| {
            let is_stop = task.places.iter().any(|place| place.holds(post));
            !is_stop && !position.starts()[post] && board.city_index(post).is_none() && board.ferry_at(post).is_none()
        };
        let prices = |from, to| {
            position.graph().way(from, to)?;
            let [out, back] = [(from, to), (to, from)]
                .map(|(from, to)| position.step(from, to).ok().map(|price| (price.kind, price.total())));
            out.zip(back)
        };
        let heading = |from: PostId, to: PostId| board.point(from).offset_to(board.point(to));
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in (1..tree.posts.len()).filter(|&index| degrees[index] == 2) {
                let (parent, Some(child)) = (tree.parents[index], children[index]) else { continue };
                let [before, post, after] = [parent, index, child].map(|index| tree.posts[index]);
                let (first, second) = (heading(before, post), heading(post, after));
                // A line runs on into one child only, so that each swap lowers one count of bends and the loop ends.
                let arriving =
                    (children[parent] == Some(index)).then(|| heading(tree.posts[tree.parents[parent]], before));
                let leaving = children[child].map(|next| heading(after, tree.posts[next]));
                let straights =
                    |first, second| usize::from(arriving == Some(first)) + usize::from(leaving == Some(second));
                let is_as_good = |&other: &PostId| {
                    let is_same = |end| prices(end, post).is_some() && prices(end, post) == prices(end, other);
                    is_plain(post) && is_plain(other) && !held.contains(&other) && is_same(before) && is_same(after)
                };
                if straights(second, first) > straights(first, second)
                    && let Some(other) = board.post(board.point(before).shifted(second)).filter(is_as_good)
                {
                    held.remove(&post);
                    held.insert(other);
                    (tree.posts[index], has_changed) = (other, true);
                }
            }
        }
        tree
    }
}
