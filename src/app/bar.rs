//! The menus, their shortcuts, and the status bar.

use std::time::Duration;

use egui::{Button, Key, KeyboardShortcut, MenuBar, Modifiers, ThemePreference, Ui};

use super::App;
use super::action::{Action, Desk};
use super::dialogs::Dialog;
use super::documents::Kind;
use super::saving::{Export, Purpose};
use super::state::Mode;
use super::tracer::Tracer;
use super::widgets::{self, at_right};
use crate::board::BUNDLED;
use crate::export::Format;
use crate::report::Report;

/// Work that ends sooner is never mentioned.
const PROGRESS_AFTER: Duration = Duration::from_millis(250);

struct Command {
    label: String,
    shortcut: Option<KeyboardShortcut>,
    action: Option<Action>,
}

fn command(label: impl Into<String>, key: Option<(Modifiers, Key)>, action: Action) -> Command {
    let shortcut = key.map(|(modifiers, key)| KeyboardShortcut::new(Modifiers::COMMAND | modifiers, key));
    Command { label: label.into(), shortcut, action: Some(action) }
}

impl Command {
    fn only_if(self, is_possible: bool) -> Self {
        Self { action: self.action.filter(|_| is_possible), ..self }
    }

    fn ui(self, ui: &mut Ui, desk: &mut Desk) {
        let keys = self.shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        if ui.add_enabled(self.action.is_some(), Button::new(self.label).shortcut_text(keys)).clicked() {
            desk.actions.extend(self.action);
        }
    }
}

const PLAIN: Modifiers = Modifiers::NONE;

impl App {
    fn opening_commands(&self) -> Vec<Command> {
        vec![
            command(
                "Open by path…",
                Some((Modifiers::SHIFT, Key::O)),
                Action::Show(Dialog::path(Purpose::Open, String::new())),
            ),
            command("Open…", Some((PLAIN, Key::O)), Action::Choose(Purpose::Open)),
        ]
    }

    fn making_commands(&self) -> Vec<Command> {
        vec![
            command("New game", None, Action::NewGame),
            command("New board…", Some((PLAIN, Key::N)), Action::Show(Dialog::new_board())),
            command("Import…", None, Action::Choose(Purpose::Import)),
            command("Trace a photo…", None, Action::Choose(Purpose::Trace)),
        ]
    }

    /// Ctrl+S saves what the mode is about.
    fn saving_commands(&self) -> Vec<Command> {
        let in_hand = if self.mode == Mode::Game { Kind::Game } else { Kind::Board };
        let pair = |kind: Kind| {
            let key = |modifiers| (kind == in_hand).then_some((modifiers, Key::S));
            [
                command(format!("Save {kind} as…"), key(Modifiers::SHIFT), Action::Choose(Purpose::Save(kind, None))),
                command(format!("Save {kind}"), key(PLAIN), Action::Save(kind, None)),
            ]
        };
        [Kind::Board, Kind::Game].into_iter().flat_map(pair).collect()
    }

    fn editing_commands(&self) -> Vec<Command> {
        vec![
            command("Redo", Some((Modifiers::SHIFT, Key::Z)), Action::Redo)
                .only_if(self.history.can_redo() && self.tracer.is_none()),
            command("Undo", Some((PLAIN, Key::Z)), Action::Undo)
                .only_if(self.tracer.as_ref().map_or(self.history.can_undo(), Tracer::has_clicks)),
        ]
    }

    /// A shortcut with Shift stands before the one without, which would otherwise take its keys.
    fn shortcuts(&self, ui: &Ui, desk: &mut Desk) {
        let modes = Mode::ALL
            .iter()
            .zip([Key::Num1, Key::Num2, Key::Num3])
            .map(|(&mode, key)| command("", Some((PLAIN, key)), Action::Switch(mode)));
        let others = [
            command("", Some((PLAIN, Key::Y)), Action::Redo).only_if(self.tracer.is_none()),
            command("", Some((PLAIN, Key::Q)), Action::Quit),
        ];
        let groups = [self.opening_commands(), self.making_commands(), self.saving_commands(), self.editing_commands()];
        for command in groups.into_iter().flatten().chain(modes).chain(others) {
            if command.shortcut.is_some_and(|shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut))) {
                desk.actions.extend(command.action);
            }
        }
    }

    pub(super) fn menu_bar_ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if self.dialogs.is_empty() {
            self.shortcuts(ui, desk);
        }
        MenuBar::new().ui(ui, |ui| {
            ui.menu_button("File", |ui| self.file_menu_ui(ui, desk));
            ui.menu_button("Edit", |ui| {
                self.editing_commands().into_iter().rev().for_each(|command| command.ui(ui, desk))
            });
            ui.menu_button("View", |ui| {
                let mut theme = ui.ctx().options(|options| options.theme_preference);
                let themes = [
                    (ThemePreference::System, "The system's theme"),
                    (ThemePreference::Light, "Light"),
                    (ThemePreference::Dark, "Dark"),
                ];
                if widgets::choice(ui, &mut theme, themes) {
                    ui.ctx().set_theme(theme);
                }
                ui.separator();
                egui::gui_zoom::zoom_menu_buttons(ui);
                ui.add_enabled(
                    desk.state.draft.photo.is_some(),
                    egui::Checkbox::new(&mut self.map.hides_photo, "Hide the photo"),
                );
                command("Keys and mouse", None, Action::Show(Dialog::Help)).ui(ui, desk);
            });
            ui.menu_button("Boards", |ui| {
                BUNDLED.iter().for_each(|(name, _)| command(*name, None, Action::Open(name.into())).ui(ui, desk))
            });
            ui.separator();
            ui.spacing_mut().button_padding.x = 14.0;
            let mut mode = self.mode;
            if self.tracer.is_none() && widgets::choice(ui, &mut mode, Mode::ALL.iter().map(|&mode| (mode, mode))) {
                desk.act(Action::Switch(mode));
            }
            at_right(ui, |ui| ui.add(egui::Label::new(self.caption()).truncate()));
        });
    }

    fn caption(&self) -> String {
        let mark = |kind| if self.documents.is_unsaved(kind, self.history.now()) { " (unsaved)" } else { "" };
        let board = format!("{}{}", self.draft().name, mark(Kind::Board));
        let game = self
            .documents
            .game
            .as_ref()
            .and_then(|path| path.file_name())
            .map_or("New game".into(), |name| name.to_string_lossy());
        if self.mode == Mode::Game { format!("{game}{} on {board}", mark(Kind::Game)) } else { board }
    }

    fn file_menu_ui(&self, ui: &mut Ui, desk: &mut Desk) {
        self.opening_commands().into_iter().rev().for_each(|command| command.ui(ui, desk));
        ui.add_enabled_ui(!self.documents.recent.is_empty(), |ui| {
            ui.menu_button("Recent", |ui| {
                for path in &self.documents.recent {
                    command(path.display().to_string(), None, Action::Open(path.clone())).ui(ui, desk);
                }
            })
        });
        ui.separator();
        self.making_commands().into_iter().for_each(|command| command.ui(ui, desk));
        ui.separator();
        self.saving_commands().into_iter().rev().for_each(|command| command.ui(ui, desk));
        if let Some(position) = self.results.position() {
            ui.menu_button("Export the board", |ui| {
                for &format in Format::ALL.iter().filter(|format| format.is_picture()) {
                    let export = Export { report: Report::of_board(position).into(), format };
                    command(format!("{}…", format.label()), None, Action::Choose(Purpose::Export(export))).ui(ui, desk);
                }
            });
        }
        ui.separator();
        command("Quit", Some((PLAIN, Key::Q)), Action::Quit).ui(ui, desk);
    }

    pub(super) fn status_bar_ui(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            at_right(ui, |ui| {
                if let Some(progress) = self.progress() {
                    ui.ctx().request_repaint_after(PROGRESS_AFTER);
                    if progress.since.elapsed() >= PROGRESS_AFTER {
                        if ui.button("Cancel").clicked() {
                            progress.control.cancel();
                        }
                        ui.label(progress.control.progress().to_string());
                    }
                } else {
                    ui.weak(&self.tools.place);
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    let message = Some(&self.message)
                        .filter(|message| !message.is_empty())
                        .or(self.recovery.trouble())
                        .or(self.map.trouble());
                    let hint = if self.tracer.is_some() { "" } else { self.tools.hint(self.mode) };
                    ui.add(
                        egui::Label::new(message.map_or(egui::RichText::new(hint).weak(), egui::RichText::new))
                            .truncate(),
                    );
                });
            });
        });
    }
}
