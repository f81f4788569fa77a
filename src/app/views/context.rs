//! What every view reads, and where it leaves its actions.

use crate::app::action::Action;
use crate::app::derived::Derived;
use crate::app::model::{Change, GameEdit, Mode, Model, Navigation, Showing, State, TurnEdit};
use crate::drawing::Palette;
use crate::grid::Point;

pub struct ViewContext<'a> {
    pub model: &'a Model,
    /// The model's present state, what it is showing, and its mode, which nearly every view reads.
    pub state: &'a State,
    pub showing: &'a Showing,
    pub mode: Mode,
    pub derived: &'a Derived,
    pub palette: Palette,
    /// No dialog, menu or text field has the keyboard.
    pub takes_keys: bool,
    pub actions: Vec<Action>,
}

impl ViewContext<'_> {
    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    /// Plays some of the advised player's turn, if the board is fit to play on.
    pub fn play(&mut self, edit: TurnEdit) {
        if let Some(board) = self.derived.setup.board() {
            self.act(Change::Turn(board.clone(), edit));
        }
    }

    /// Answers the question of where the train is. With `None`, it has not started.
    pub fn put_train_down(&mut self, at: Option<Point>) {
        self.act(GameEdit::PlaceTrain(at));
        self.act(Navigation::PlaceTrain(false));
    }

    /// Which of the keys 1 to 9 was pressed, from 0.
    pub fn pressed_number(&self, ui: &egui::Ui) -> Option<usize> {
        ('1'..='9').position(|digit| egui::Key::from_name(&digit.to_string()).is_some_and(|key| self.pressed(ui, key)))
    }

    pub fn pressed(&self, ui: &egui::Ui, key: egui::Key) -> bool {
        let is_it = |event: &egui::Event| match *event {
            egui::Event::Key { key: hit, pressed, modifiers, .. } => {
                hit == key && pressed && !modifiers.command && !modifiers.alt
            }
            _ => false,
        };
        self.takes_keys && ui.input(|input| input.events.iter().any(is_it))
    }
}
