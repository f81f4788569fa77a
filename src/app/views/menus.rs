//! The menus and their shortcuts.

use egui::{Button, Key, KeyboardShortcut, MenuBar, Modifiers, ThemePreference, Ui};

use super::context::ViewContext;
use super::widgets::{self, at_right};
use crate::app::action::{Action, Dialog, Leave, Purpose};
use crate::app::model::{Mode, Navigation};
use crate::board::BUNDLED;
use crate::export::Format;
use crate::json::Kind;
use crate::names;
use crate::report::Report;

struct Command {
    label: String,
    shortcut: Option<KeyboardShortcut>,
    action: Option<Action>,
}

fn command(label: impl Into<String>, key: Option<(Modifiers, Key)>, action: impl Into<Action>) -> Command {
    let shortcut = key.map(|(modifiers, key)| KeyboardShortcut::new(Modifiers::COMMAND | modifiers, key));
    Command { label: label.into(), shortcut, action: Some(action.into()) }
}

impl Command {
    fn only_if(self, is_possible: bool) -> Self {
        Self { action: self.action.filter(|_| is_possible), ..self }
    }

    fn ui(self, ui: &mut Ui, cx: &mut ViewContext) {
        let keys = self.shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        if ui.add_enabled(self.action.is_some(), Button::new(self.label).shortcut_text(keys)).clicked() {
            cx.actions.extend(self.action);
        }
    }
}

const PLAIN: Modifiers = Modifiers::NONE;

fn opening_commands() -> Vec<Command> {
    vec![
        command("Open…", Some((PLAIN, Key::O)), Action::Choose(Purpose::Open)),
        command(
            "Open by path…",
            Some((Modifiers::SHIFT, Key::O)),
            Action::ShowDialog(Dialog::Path(Purpose::Open, String::new())),
        ),
    ]
}

fn making_commands() -> Vec<Command> {
    vec![
        command("New game", None, Action::Leave(Leave::NewGame)),
        command("New board…", Some((PLAIN, Key::N)), Action::ShowDialog(Dialog::NewBoard)),
        command("Import…", None, Action::Choose(Purpose::Import)),
        command("Trace a photo…", None, Action::Choose(Purpose::Trace)),
    ]
}

/// Ctrl+S saves what the mode is about.
fn saving_commands(mode: Mode) -> Vec<Command> {
    let in_hand = if mode == Mode::Game { Kind::Game } else { Kind::Board };
    let pair = |kind: Kind| {
        let key = |modifiers| (kind == in_hand).then_some((modifiers, Key::S));
        [
            command(format!("Save {kind}"), key(PLAIN), Action::Save { kind, then: None }),
            command(format!("Save {kind} as…"), key(Modifiers::SHIFT), Action::Choose(Purpose::Save(kind, None))),
        ]
    };
    [Kind::Game, Kind::Board].into_iter().flat_map(pair).collect()
}

fn editing_commands(cx: &ViewContext) -> Vec<Command> {
    vec![
        command("Undo", Some((PLAIN, Key::Z)), Action::Undo).only_if(cx.model.can_undo()),
        command("Redo", Some((Modifiers::SHIFT, Key::Z)), Action::Redo).only_if(cx.model.can_redo()),
    ]
}

fn quit_command() -> Command {
    command("Quit", Some((PLAIN, Key::Q)), Action::Leave(Leave::Quit))
}

pub fn shortcuts(ui: &Ui, cx: &mut ViewContext) {
    let groups = [opening_commands(), making_commands(), saving_commands(cx.mode), editing_commands(cx)];
    let mut commands: Vec<_> = groups.into_iter().flatten().collect();
    for (&mode, key) in Mode::ALL.iter().zip([Key::Num1, Key::Num2, Key::Num3]) {
        commands.push(command("", Some((PLAIN, key)), Navigation::Mode(mode)));
    }
    commands.extend([command("", Some((PLAIN, Key::Y)), Action::Redo).only_if(cx.model.can_redo()), quit_command()]);
    // A shortcut with Shift goes before the one without, which would otherwise take its keys.
    commands.sort_by_key(|command| command.shortcut.is_some_and(|shortcut| !shortcut.modifiers.shift));
    for command in commands {
        if command.shortcut.is_some_and(|shortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut))) {
            cx.actions.extend(command.action);
        }
    }
}

fn commands_ui(ui: &mut Ui, cx: &mut ViewContext, commands: impl IntoIterator<Item = Command>) {
    commands.into_iter().for_each(|command| command.ui(ui, cx));
}

pub fn ui(ui: &mut Ui, cx: &mut ViewContext) {
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| file_menu_ui(ui, cx));
        let editing = editing_commands(cx);
        ui.menu_button("Edit", |ui| commands_ui(ui, cx, editing));
        ui.menu_button("View", |ui| view_menu_ui(ui, cx));
        ui.menu_button("Boards", |ui| {
            commands_ui(ui, cx, BUNDLED.map(|(name, _)| command(name, None, Action::open(name))))
        });
        ui.separator();
        ui.spacing_mut().button_padding.x = 14.0;
        let mut mode = cx.mode;
        if cx.model.tracing.is_none() && widgets::choice(ui, &mut mode, Mode::ALL.iter().map(|&mode| (mode, mode))) {
            cx.act(Navigation::Mode(mode));
        }
        at_right(ui, |ui| ui.add(egui::Label::new(caption(cx)).truncate()));
    });
}

fn caption(cx: &ViewContext) -> String {
    let documents = &cx.model.documents;
    let mark = |kind| if documents.is_unsaved(kind, cx.state) { " (unsaved)" } else { "" };
    let board = format!("{}{}", names::tidy(&cx.state.draft.name), mark(Kind::Board));
    let game = documents
        .game
        .path()
        .and_then(|path| path.file_name())
        .map_or("New game".into(), |name| name.to_string_lossy());
    if cx.mode == Mode::Game { format!("{game}{} on {board}", mark(Kind::Game)) } else { board }
}

fn file_menu_ui(ui: &mut Ui, cx: &mut ViewContext) {
    commands_ui(ui, cx, opening_commands());
    let recent = &cx.model.recent;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        let commands = recent.iter().map(|path| command(path.display().to_string(), None, Action::open(path)));
        ui.menu_button("Recent", |ui| commands_ui(ui, cx, commands))
    });
    ui.separator();
    commands_ui(ui, cx, making_commands());
    ui.separator();
    commands_ui(ui, cx, saving_commands(cx.mode));
    if let Some(position) = cx.derived.setup.position() {
        ui.menu_button("Export the board", |ui| {
            widgets::formats_ui(ui, cx, Format::is_picture, || Report::of_board(position).into());
        });
    }
    ui.separator();
    quit_command().ui(ui, cx);
}

fn view_menu_ui(ui: &mut Ui, cx: &mut ViewContext) {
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
    let mut hides_photo = cx.showing.hides_photo;
    if ui.add_enabled(cx.state.draft.photo.is_some(), egui::Checkbox::new(&mut hides_photo, "Hide the photo")).changed()
    {
        cx.act(Navigation::HidePhoto(hides_photo));
    }
    let mut hides_names = cx.showing.hides_names;
    if ui.checkbox(&mut hides_names, "Hide the names").changed() {
        cx.act(Navigation::HideNames(hides_names));
    }
    command("Keys and mouse", None, Action::ShowDialog(Dialog::Help)).ui(ui, cx);
}
