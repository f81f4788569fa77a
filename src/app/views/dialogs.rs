//! Questions and messages that wait for an answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Id, Modal, ScrollArea, Ui};
use rustc_hash::FxHashMap;

use super::context::ViewContext;
use super::imported::ImportForm;
use super::widgets::{self, at_right, hint, primary};
use crate::app::action::{Action, Answer, Dialog, Leave, Purpose};
use crate::app::model::{Abandoned, Mode, Opened};
use crate::board::Draft;
use crate::grid::Grid;
use crate::json::Kind;
use crate::words;

const KEYS: [(&str, &str); 12] = [
    ("Wheel, + and -", "Zoom"),
    ("Drag, arrow keys", "Pan; with a drawing tool, hold Space or use the middle button"),
    ("Home, End", "Fit the board, fit the plan"),
    ("/", "Type a stop"),
    ("Backspace", "Remove the last stop"),
    ("Esc", "Let go of a half-made line, or of the tool"),
    ("A tool's letter", "Take that tool; its button shows the letter"),
    ("1 to 9", "In Game, whose track to draw; in Design, the terrain"),
    ("Right click", "In Game, start a line there; in Design, take the terrain or water"),
    ("Ctrl+1, 2, 3", "Plan, Game, Design"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Tab, Enter", "Reach and press any control"),
];

/// What has been typed into the dialogs that are open, by their serial numbers.
#[derive(Default)]
pub struct Dialogs {
    paths: FxHashMap<u64, String>,
    imports: FxHashMap<u64, ImportForm>,
    new_board: NewBoardForm,
}

/// How a dialog ends: with an action, or with none if it is declined.
struct Ended(Option<Action>);

impl Dialogs {
    pub fn ui(&mut self, ctx: &egui::Context, cx: &mut ViewContext, open: &[(u64, Dialog)]) {
        let is_open = |serial: &u64| open.iter().any(|(other, _)| other == serial);
        self.paths.retain(|serial, _| is_open(serial));
        self.imports.retain(|serial, _| is_open(serial));
        let Some(&(serial, ref dialog)) = open.last() else { return };
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(18);
        let modal = Modal::new(Id::unique("dialog")).frame(frame).show(ctx, |ui| {
            let width: f32 = match dialog {
                Dialog::Imported(_) => 920.0,
                Dialog::Help => 600.0,
                _ => 470.0,
            };
            ui.set_width(width.min(ctx.content_rect().width() - 60.0));
            self.contents_ui(ui, cx, serial, dialog)
        });
        let is_dismissed = modal.should_close() && !matches!(dialog, Dialog::Imported(_) | Dialog::Recover(_));
        if let Some(Ended(action)) = modal.inner.or(is_dismissed.then_some(Ended(None))) {
            cx.act(Action::CloseDialog(serial));
            cx.actions.extend(action);
        }
    }

    fn contents_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, serial: u64, dialog: &Dialog) -> Option<Ended> {
        match dialog {
            Dialog::Notice { message, answers } => notice_ui(ui, cx, message, answers),
            Dialog::Unsaved(kinds, leave) => unsaved_ui(ui, cx, kinds, leave),
            Dialog::Path(purpose, suggestion) => {
                let is_new = !self.paths.contains_key(&serial);
                path_ui(ui, cx, purpose, self.paths.entry(serial).or_insert_with(|| suggestion.clone()), is_new)
            }
            Dialog::Recover(work) => recover_ui(ui, cx, work),
            Dialog::NewBoard => self.new_board.ui(ui, cx),
            Dialog::Imported(imported) => {
                let form = self.imports.entry(serial).or_insert_with(|| ImportForm::new(imported));
                form.ui(ui, cx, imported);
                if buttons(ui, cx, &["Use this board", "Cancel"])? == "Cancel" {
                    return Some(Ended(None));
                }
                // It stays until the board is in, in case the user turns back to save their work.
                let opened = Opened::new_board(form.draft.clone());
                let mode = if cx.mode == Mode::Game { Some(Mode::Game) } else { opened.mode };
                cx.act(Action::install(Opened { mode, ..opened }));
                None
            }
            Dialog::Help => help_ui(ui, cx),
        }
    }
}

/// The buttons along the bottom, the first furthest right and in colour. Returns the one that was pressed.
fn buttons<'a>(ui: &mut Ui, cx: &ViewContext, labels: &[&'a str]) -> Option<&'a str> {
    ui.add_space(8.0);
    let mut pressed = None;
    ui.horizontal(|ui| {
        at_right(ui, |ui| {
            for (index, &label) in labels.iter().enumerate() {
                let button = if index == 0 { primary(label, cx) } else { egui::Button::new(label) };
                pressed = pressed.or(ui.add(button).clicked().then_some(label));
            }
        })
    });
    pressed
}

fn notice_ui(ui: &mut Ui, cx: &ViewContext, message: &str, answers: &[Answer]) -> Option<Ended> {
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.add(egui::Label::new(message).selectable(true)));
    let labels: Vec<_> = answers.iter().map(|answer| answer.label).collect();
    let pressed = buttons(ui, cx, &labels)?;
    let answer = answers.iter().find(|answer| answer.label == pressed)?;
    Some(Ended(answer.action.as_deref().cloned()))
}

fn unsaved_ui(ui: &mut Ui, cx: &ViewContext, kinds: &[Kind], leave: &Leave) -> Option<Ended> {
    ui.heading(format!("Save the {}?", words::list(kinds, "and the")));
    let has_changes = kinds.iter().any(|&kind| cx.model.documents.is_unsaved(kind, cx.state));
    let state = if has_changes { "has changes that are not saved" } else { "is no longer where it was saved" };
    hint(ui, format!("Your work on {} {state}.", cx.state.draft.name));
    Some(Ended(match buttons(ui, cx, &["Save", "Cancel", "Discard changes"])? {
        "Save" => Some(kinds.iter().rev().fold(leave.clone().once_saved(), |then, &kind| then.after_saving(kind))),
        "Discard changes" => Some(Action::LeaveUnsaved(leave.clone())),
        _ => None,
    }))
}

fn path_ui(ui: &mut Ui, cx: &ViewContext, purpose: &Purpose, typed: &mut String, is_new: bool) -> Option<Ended> {
    ui.heading(purpose.title());
    let field = widgets::text(ui, "Path", typed, f32::INFINITY);
    if is_new {
        widgets::focus_and_select(&field);
    }
    let path = purpose.completed(&typed_path(typed));
    let is_taken = purpose.writes().is_some() && path.is_file();
    let spare = is_taken.then(|| free_name(&path)).flatten();
    let (labels, note) = match spare.as_deref().and_then(Path::file_name) {
        Some(name) => (
            vec!["Keep both", "Cancel", "Replace"],
            format!("That file exists already. Keep both saves as {}.", name.display()),
        ),
        None if is_taken => (vec!["Cancel", "Replace"], "That file exists already.".into()),
        None if purpose.writes().is_some() => (vec!["Save", "Cancel"], "Type where it should go.".into()),
        None => (vec!["Open", "Cancel"], "Type or paste a path.".into()),
    };
    hint(ui, note);
    // What becomes of a file that is there takes a click.
    let is_entered = widgets::was_entered(ui, &field) && !is_taken;
    match buttons(ui, cx, &labels).or(is_entered.then_some(labels[0]))? {
        "Cancel" => Some(Ended(None)),
        "Keep both" => Some(Ended(Some(purpose.clone().at(spare?)))),
        _ => (!typed.trim().is_empty()).then(|| Ended(Some(purpose.clone().at(path)))),
    }
}

/// The first of "name-2.json", "name-3.json" and so on that nothing has.
fn free_name(path: &Path) -> Option<PathBuf> {
    let (stem, extension) = (path.file_stem()?.display(), path.extension()?.display());
    (2..1000).map(|number| path.with_file_name(format!("{stem}-{number}.{extension}"))).find(|path| !path.exists())
}

/// A path as people paste it: perhaps in quotes, or from `~`.
fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let from_home = typed
        .strip_prefix('~')
        .and_then(|rest| rest.strip_prefix(std::path::is_separator))
        .zip(std::env::home_dir())
        .map(|(rest, home)| home.join(rest));
    from_home.unwrap_or_else(|| typed.into())
}

fn recover_ui(ui: &mut Ui, cx: &ViewContext, work: &Arc<Abandoned>) -> Option<Ended> {
    ui.heading("Pick up where you left off?");
    ui.label(work.describe());
    Some(Ended(match buttons(ui, cx, &["Restore", "Not now", "Discard"])? {
        "Restore" => Some(Action::Leave(Leave::Restore(work.clone()))),
        "Discard" => Some(Action::DiscardRecovered(work.clone())),
        _ => None,
    }))
}

fn help_ui(ui: &mut Ui, cx: &ViewContext) -> Option<Ended> {
    ui.heading("Keys and mouse");
    egui::Grid::new("keys").striped(true).show(ui, |ui| {
        for (keys, effect) in KEYS {
            ui.label(if ui.ctx().os().is_mac() { keys.replace("Ctrl", "Cmd") } else { keys.into() });
            hint(ui, effect);
            ui.end_row();
        }
    });
    buttons(ui, cx, &["Close"]).map(|_| Ended(None))
}

struct NewBoardForm {
    name: String,
    grid: Grid,
    across: u16,
    down: u16,
    refusal: String,
}

impl Default for NewBoardForm {
    fn default() -> Self {
        Self { name: "My board".into(), grid: Grid::HexRows, across: 30, down: 24, refusal: String::new() }
    }
}

impl NewBoardForm {
    fn ui(&mut self, ui: &mut Ui, cx: &ViewContext) -> Option<Ended> {
        ui.heading("New board");
        widgets::text(ui, "Name", &mut self.name, f32::INFINITY);
        ui.horizontal(|ui| widgets::choice(ui, &mut self.grid, Grid::ALL.iter().map(|&grid| (grid, grid))));
        ui.horizontal(|ui| {
            for (count, name) in [(&mut self.across, "Mileposts across"), (&mut self.down, "Mileposts down")] {
                ui.label(name);
                widgets::number(ui, name, count, 1..=5000);
            }
        });
        hint(ui, "Eurorails is hex-rows, and Empire Builder hex-columns. The series' prices and rules are filled in.");
        widgets::warning(ui, &self.refusal);
        if buttons(ui, cx, &["Create", "Cancel"])? == "Cancel" {
            self.refusal.clear();
            return Some(Ended(None));
        }
        let draft = Draft::blank(&self.name, self.grid, self.across, self.down);
        self.refusal = draft.as_ref().err().map(words::sentence).unwrap_or_default();
        Some(Ended(Some(Action::install(Opened::new_board(draft.ok()?)))))
    }
}
