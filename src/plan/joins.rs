//! Which mileposts have been joined to each other so far.

use rustc_hash::FxHashMap;

use crate::board::PostId;

/// Disjoint sets of mileposts. Each is alone until it is joined.
#[derive(Default)]
pub(super) struct Joins {
    /// A milepost nearer to the one that stands for its set.
    next: FxHashMap<PostId, PostId>,
}

impl Joins {
    /// The milepost that stands for all those joined to `post`.
    pub fn leader(&mut self, mut post: PostId) -> PostId {
        while let Some(&next) = self.next.get(&post) {
            // Skipping a link on the way keeps the chains short.
            let further = self.next.get(&next).copied().unwrap_or(next);
            self.next.insert(post, further);
            post = further;
        }
        post
    }

    /// Returns whether the two were apart.
    pub fn join(&mut self, a: PostId, b: PostId) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        if a != b {
            self.next.insert(b, a);
        }
        a != b
    }
}
