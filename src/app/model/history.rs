//! Undo and redo.

use std::collections::VecDeque;
use std::sync::Arc;

use super::state::State;

const MAX_UNDO: usize = 200;

/// Changes in a row that have the same group are undone together: one drag, or one spell of typing.
#[derive(Clone, Copy, PartialEq)]
pub struct UndoGroup {
    /// The text field being typed in, if any.
    pub field: Option<egui::Id>,
    /// The number of the press that began it.
    pub press: u64,
}

pub struct History {
    past: VecDeque<State>,
    now: State,
    future: Vec<State>,
    undo_group: Option<UndoGroup>,
}

impl History {
    pub fn new(now: State) -> Self {
        Self { past: VecDeque::new(), now, future: Vec::new(), undo_group: None }
    }

    pub fn now(&self) -> &State {
        &self.now
    }

    /// Makes `next` the present. Within the same group as the last change, it adds no step of undo.
    pub fn record(&mut self, mut next: State, undo_group: Option<UndoGroup>) {
        fn keep_address<T: PartialEq>(new: &mut Arc<T>, old: &Arc<T>) -> bool {
            let is_same = Arc::ptr_eq(new, old) || new == old;
            if is_same {
                *new = old.clone();
            }
            is_same
        }
        let files_stand = keep_address(&mut next.draft, &self.now.draft) & keep_address(&mut next.game, &self.now.game);
        if files_stand && next == self.now {
            return;
        }
        let last = std::mem::replace(&mut self.now, next);
        if std::mem::replace(&mut self.undo_group, undo_group) != undo_group || undo_group.is_none() {
            self.past.drain(..self.past.len().saturating_sub(MAX_UNDO - 1));
            self.past.push_back(last);
        }
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.undo_group = None;
        self.future.extend(self.past.pop_back().map(|last| std::mem::replace(&mut self.now, last)));
    }

    pub fn redo(&mut self) {
        self.undo_group = None;
        self.past.extend(self.future.pop().map(|next| std::mem::replace(&mut self.now, next)));
    }
}
