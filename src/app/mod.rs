//! The window.
//!
//! Each frame, [`results`] asks for whatever the state now needs, the panels and the map read both and return
//! actions, and [`action`] applies them. Work that can outlast a frame runs as a [`job`].

mod action;
mod bar;
mod dialogs;
mod documents;
mod imported;
mod job;
mod map;
mod measured;
mod opening;
mod overlay;
mod paint;
mod panels;
mod recovery;
mod results;
mod saving;
mod state;
mod studies;
mod table;
mod theme;
mod tools;
mod tracer;
mod widgets;

use std::path::PathBuf;

use egui::{CentralPanel, Key, Panel, Ui};

use self::action::{Action, Desk};
use self::state::{History, Mode, State};
use crate::board::{Draft, Source};
use crate::drawing::Palette;
use crate::game::Game;
use crate::grid::{Grid, Point};

const APP_ID: &str = "milepost";
const RECENT_KEY: &str = "recent";

/// What a window starts from. The default touches nothing outside the process.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A board or game to open, or a bundled board's name.
    pub file: Option<PathBuf>,
    /// Where unsaved work is kept in case the program is killed.
    pub recovery: Option<PathBuf>,
    /// Without the system's file dialogs, paths are typed.
    pub uses_system_dialogs: bool,
}

pub struct App {
    ctx: egui::Context,
    uses_system_dialogs: bool,
    mode: Mode,
    history: History,
    documents: documents::Documents,
    recovery: recovery::Recovery,
    results: results::Results,
    one_off_jobs: job::OneOffJobs<Action>,
    map: map::Map,
    tools: tools::Tools,
    panels: panels::Panels,
    tracer: Option<tracer::Tracer>,
    /// The last is showing.
    dialogs: Vec<dialogs::Dialog>,
    /// The last thing worth saying, in the status bar.
    message: String,
    /// Presses of a button or of Enter so far. Each starts a new step of undo.
    presses: u64,
    /// A text field had the keyboard in the last frame. Esc leaves a field before the next one starts.
    was_typing: bool,
    may_close: bool,
}

/// Opens the window, and returns when it closes.
pub fn run(file: Option<PathBuf>) -> Result<(), String> {
    let folders = directories::ProjectDirs::from("", "", APP_ID);
    let recovery = folders.map(|folders| folders.data_local_dir().join("recovery"));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_inner_size([1400.0, 880.0])
        .with_min_inner_size([860.0, 520.0])
        .with_icon(theme::icon());
    let create = |setup: &eframe::CreationContext| {
        let mut app = App::new(&setup.egui_ctx, Options { file, recovery, uses_system_dialogs: true });
        app.documents.recent =
            setup.storage.and_then(|storage| eframe::get_value(storage, RECENT_KEY)).unwrap_or_default();
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("Milepost", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create)).map_err(
        |cause| format!("cannot open the window: {cause}\nThe commands need no display; `milepost --help` lists them."),
    )
}

impl App {
    pub fn new(ctx: &egui::Context, options: Options) -> Self {
        theme::install(ctx);
        let source = Source::default();
        let draft = source.draft().unwrap_or_else(|_| Draft::of_series("", Grid::HexRows));
        let state = State::new(draft, Game::new(&source, state::USUAL_PLAYERS));
        let recovery = recovery::Recovery::new(options.recovery);
        let mut app = Self {
            ctx: ctx.clone(),
            uses_system_dialogs: options.uses_system_dialogs,
            mode: Mode::Plan,
            documents: documents::Documents::new(ctx, Some(source), &state),
            history: History::new(state),
            dialogs: Vec::from_iter(recovery.abandoned().map(dialogs::Dialog::Recover)),
            recovery,
            results: results::Results::default(),
            one_off_jobs: job::OneOffJobs::default(),
            map: map::Map::default(),
            tools: tools::Tools::default(),
            panels: panels::Panels::default(),
            tracer: None,
            message: String::new(),
            presses: 0,
            was_typing: false,
            may_close: false,
        };
        options.file.into_iter().for_each(|file| app.open(file));
        app
    }

    pub fn game(&self) -> &Game {
        &self.history.now().game
    }

    pub fn draft(&self) -> &Draft {
        &self.history.now().draft
    }

    /// Whether any work is still going on in the background.
    pub fn is_busy(&self) -> bool {
        self.progress().is_some() || self.recovery.is_writing()
    }

    /// Where a milepost is in the window, once the map has been drawn.
    pub fn screen_position(&self, at: Point) -> Option<egui::Pos2> {
        Some(self.map.view()?.to_screen(self.draft().grid.position(at)))
    }

    fn progress(&self) -> Option<job::Progress> {
        let tracing = self.tracer.as_ref().and_then(tracer::Tracer::progress);
        self.one_off_jobs.progress().or(tracing).or_else(|| self.results.progress())
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.presses += u64::from(ui.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Enter)));
        self.take_news();
        self.results.update(ui.ctx(), self.history.now(), self.mode);
        let mut desk = Desk {
            state: self.history.now().clone(),
            mode: self.mode,
            palette: if ui.visuals().dark_mode { Palette::DARK } else { Palette::LIGHT },
            takes_keys: self.dialogs.is_empty() && !self.was_typing && !egui::Popup::is_any_open(ui.ctx()),
            saved_fingerprint: self.documents.fingerprint.clone(),
            actions: Vec::new(),
        };
        Panel::top("menus").frame(theme::bar(ui)).show(ui, |ui| self.menu_bar_ui(ui, &mut desk));
        Panel::bottom("status").frame(theme::bar(ui)).show(ui, |ui| self.status_bar_ui(ui));
        if let Some(tracer) = &mut self.tracer {
            tracer.ui(ui, &mut desk);
        } else {
            theme::side_panel(ui).show(ui, |ui| self.panels.ui(ui, &mut desk, &mut self.results, &mut self.tools));
            Panel::top("tools").frame(theme::bar(ui)).show(ui, |ui| self.tools.bar_ui(ui, &mut desk, &self.map));
            CentralPanel::no_frame().show(ui, |ui| self.map_ui(ui, &mut desk));
        }
        self.dialogs.pop_if(|dialog| !dialog.ui(ui.ctx(), &mut desk));
        self.was_typing = self.ctx.text_edit_focused();
        // The changes of this frame were worked out on the state that an undo takes away.
        if desk.actions.iter().any(|action| matches!(action, Action::Undo | Action::Redo)) {
            desk.actions.retain(|action| !matches!(action, Action::Change(_)));
        }
        for action in desk.actions {
            self.apply(action);
        }
        self.recovery.keep(&self.ctx, self.history.now(), &self.documents);
    }

    /// What has happened outside the window: finished one_off_jobs, dropped files, a changed board, a wish to close.
    fn take_news(&mut self) {
        let dropped = self.ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let is_closing = self.ctx.input(|input| input.viewport().close_requested()) && !self.may_close;
        if is_closing {
            self.ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
        }
        let news = [
            dropped.map(Action::Open),
            self.documents.board_has_changed().then_some(Action::Reload),
            is_closing.then_some(Action::Quit),
        ];
        for action in self.one_off_jobs.finished().into_iter().chain(news.into_iter().flatten()) {
            self.apply(action);
        }
    }

    /// Changes within one drag, or one spell of typing, are undone together.
    fn undo_group(&self) -> state::UndoGroup {
        let typing = self.ctx.memory(|memory| memory.focused()).filter(|_| self.ctx.text_edit_focused());
        (typing.is_some() || self.ctx.input(|input| input.pointer.any_down())).then_some((typing, self.presses))
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, RECENT_KEY, &self.documents.recent);
    }
}
