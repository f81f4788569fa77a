//! Questions and messages that wait for an answer.

use std::path::PathBuf;

use egui::{Id, Modal, ScrollArea, Ui};

use super::action::{Action, Desk};
use super::documents::Kind;
use super::imported::imported_ui;
use super::opening::Opened;
use super::recovery::Abandoned;
use super::saving::Purpose;
use super::widgets::{self, at_right, hint, primary};
use crate::board::Draft;
use crate::grid::Grid;
use crate::import::Imported;
use crate::words;

pub(super) enum Dialog {
    /// What went wrong, and perhaps a way on.
    Failure(String, Option<(&'static str, Box<Action>)>),
    /// What is unsaved, and the action that would lose it.
    Unsaved(Vec<Kind>, Option<Box<Action>>),
    Path {
        purpose: Option<Purpose>,
        typed: String,
        is_new: bool,
    },
    Recover(Box<Abandoned>),
    NewBoard {
        name: String,
        grid: Grid,
        size: [u16; 2],
        refusal: String,
    },
    Imported(Box<Imported>),
    Help,
}

const KEYS: [(&str, &str); 12] = [
    ("Wheel, + and -", "Zoom"),
    ("Drag, arrow keys", "Pan; with a drawing tool, hold Space or use the middle button"),
    ("Home, End", "Fit the board, fit the plan"),
    ("/", "Type a stop"),
    ("Backspace", "Remove the last stop"),
    ("Esc", "Let go of a half-made line, or of the tool"),
    ("A tool's letter", "Take that tool; its button shows the letter"),
    ("1 to 9", "In Game, whose track to draw; in Design, the terrain"),
    ("Right click", "In Design, take the terrain or water under the pointer"),
    ("Ctrl+1, 2, 3", "Plan, Game, Design"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Tab, Enter", "Reach and press any control"),
];

/// The buttons along the bottom, the first furthest right and in colour. Returns the one that was pressed.
fn buttons(ui: &mut Ui, desk: &Desk, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let button = |ui: &mut Ui, index: usize| {
        if index == 0 { ui.add(primary(labels[0], desk)) } else { ui.button(labels[index]) }
    };
    ui.horizontal(|ui| at_right(ui, |ui| (0..labels.len()).filter(|&index| button(ui, index).clicked()).min())).inner
}

/// A path as people paste it: perhaps in quotes, or from `~`.
fn typed_path(typed: &str, extension: Option<String>) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let from_home = typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    let path = from_home.unwrap_or_else(|| typed.into());
    match extension.filter(|_| path.extension().is_none()) {
        Some(extension) => path.with_extension(&extension[1..]),
        None => path,
    }
}

impl Dialog {
    pub fn path(purpose: Purpose, typed: String) -> Self {
        Self::Path { purpose: Some(purpose), typed, is_new: true }
    }

    pub fn new_board() -> Self {
        Self::NewBoard { name: "My board".into(), grid: Grid::HexRows, size: [30, 24], refusal: String::new() }
    }

    /// Returns whether it stays open.
    pub fn ui(&mut self, ctx: &egui::Context, desk: &mut Desk) -> bool {
        let modal = Modal::new(Id::unique("dialog"))
            .frame(egui::Frame::popup(&ctx.global_style()).inner_margin(18))
            .show(ctx, |ui| {
                ui.set_width(match self {
                    Self::Imported(_) => 820.0,
                    Self::Help => 600.0,
                    _ => 470.0,
                });
                self.contents_ui(ui, desk)
            });
        let is_dismissed = modal.should_close() && !matches!(self, Self::Imported(_) | Self::Recover(_));
        modal.inner.is_none() && !is_dismissed
    }

    /// `Some` once a button has ended it.
    fn contents_ui(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<()> {
        match self {
            Self::Failure(message, way_on) => {
                ScrollArea::vertical()
                    .max_height(320.0)
                    .show(ui, |ui| ui.add(egui::Label::new(&*message).selectable(true)));
                let labels: Vec<_> = ["Close"].into_iter().chain(way_on.as_ref().map(|(label, _)| *label)).collect();
                if buttons(ui, desk, &labels)? == 1 {
                    desk.act(*way_on.take()?.1);
                }
            }
            Self::Unsaved(kinds, action) => {
                ui.heading(format!("Save the {}?", words::list(&*kinds, "and the")));
                hint(ui, format!("Your work on {} has changes that are not saved.", desk.state.draft.name));
                match (buttons(ui, desk, &["Save", "Cancel", "Discard changes"])?, action.take()?) {
                    (0, action) => desk.act(Action::Save(kinds[0], Some(action))),
                    (2, action) => desk.act(Action::Regardless(action)),
                    _ => {}
                }
            }
            Self::Path { purpose, typed, is_new } => {
                let (title, extension) = purpose.as_ref().map(|purpose| (purpose.title(), purpose.writes()))?;
                ui.heading(title);
                let field = widgets::text(ui, "Path", typed, f32::INFINITY);
                if std::mem::take(is_new) {
                    widgets::focus_and_select(&field);
                }
                let (writes, path) = (extension.is_some(), typed_path(typed, extension));
                let (verb, note) = match (writes, path.exists()) {
                    (true, true) => ("Replace", "That file exists already."),
                    (true, false) => ("Save", "Type where it should go."),
                    (false, _) => ("Open", "Type or paste a path. You can also drop a file on the window."),
                };
                hint(ui, note);
                let is_entered = widgets::was_entered(ui, &field) && verb != "Replace";
                if buttons(ui, desk, &[verb, "Cancel"]).or(is_entered.then_some(0))? == 0 {
                    desk.act(purpose.take_if(|_| !typed.trim().is_empty())?.at(path));
                }
            }
            Self::Recover(work) => {
                ui.heading("Pick up where you left off?");
                ui.label(work.describe());
                let choice = buttons(ui, desk, &["Restore", "Not now", "Discard"])?;
                match (choice, std::mem::replace(self, Self::Help)) {
                    (0, Self::Recover(work)) => desk.act(work.restore().install()),
                    (2, Self::Recover(work)) => work.discard(),
                    _ => {}
                }
            }
            Self::NewBoard { name, grid, size, refusal } => {
                ui.heading("New board");
                widgets::text(ui, "Name", name, f32::INFINITY);
                ui.horizontal(|ui| widgets::choice(ui, grid, Grid::ALL.iter().map(|&grid| (grid, grid))));
                ui.horizontal(|ui| {
                    for (count, name) in size.iter_mut().zip(["Mileposts across", "Mileposts down"]) {
                        ui.label(name);
                        widgets::number(ui, name, count, 1..=5000);
                    }
                });
                hint(
                    ui,
                    "Eurorails is hex-rows, and Empire Builder hex-columns. The series' prices and rules are filled in.",
                );
                widgets::warning(ui, &*refusal);
                if buttons(ui, desk, &["Create", "Cancel"])? == 0 {
                    let draft = Draft::blank(name, *grid, size[0], size[1])
                        .map_err(|cause| *refusal = words::sentence(cause))
                        .ok()?;
                    desk.act(Opened::new(draft, None).install());
                }
            }
            Self::Imported(imported) => {
                imported_ui(ui, desk, imported);
                if buttons(ui, desk, &["Use this board", "Cancel"])? == 0 {
                    desk.act(Opened::new(imported.draft.clone(), None).install());
                    // It stays until the board is in, in case the user turns back to save their work.
                    return None;
                }
            }
            Self::Help => {
                ui.heading("Keys and mouse");
                egui::Grid::new("keys").striped(true).show(ui, |ui| {
                    for (keys, effect) in KEYS {
                        ui.label(keys);
                        ui.weak(effect);
                        ui.end_row();
                    }
                });
                buttons(ui, desk, &["Close"])?;
            }
        }
        Some(())
    }
}
