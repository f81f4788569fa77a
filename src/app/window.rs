//! The three layers, joined into a window.

use std::path::PathBuf;

use egui::{Key, Ui, UserAttentionType, ViewportCommand};

use super::action::{Action, Leave};
use super::control::Controller;
use super::derived::Derived;
use super::job::Status;
use super::model::{Model, Opened, UndoGroup};
use super::views::{self, Inputs, Views};
use crate::board::{Draft, Source};
use crate::game::Game;
use crate::grid::Point;

const APP_ID: &str = "milepost";
const RECENT_KEY: &str = "recent";

/// What a window starts from. The default touches nothing outside the process.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A board or game to open, or a bundled board's name.
    pub file: Option<PathBuf>,
    /// Where the next start finds what was open, and unsaved work if the program is killed.
    pub recovery: Option<PathBuf>,
    /// Without the system's file dialogs, paths are typed.
    pub uses_system_dialogs: bool,
}

pub struct App {
    controller: Controller,
    derived: Derived,
    views: Views,
    /// The model's generation that `derived` and `views` belong to.
    generation: u64,
    /// Presses of a button or of Enter so far. Each starts a new step of undo.
    presses: u64,
}

/// Opens the window, and returns when it closes.
pub fn run(file: Option<PathBuf>) -> Result<(), String> {
    let folders = directories::ProjectDirs::from("", "", APP_ID);
    let recovery = folders.map(|folders| folders.data_local_dir().join("recovery"));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_inner_size([1400.0, 880.0])
        .with_min_inner_size([600.0, 520.0])
        .with_icon(views::icon());
    let create = |setup: &eframe::CreationContext| {
        let mut app = App::new(&setup.egui_ctx, Options { file, recovery, uses_system_dialogs: true });
        app.controller
            .set_recent(setup.storage.and_then(|storage| eframe::get_value(storage, RECENT_KEY)).unwrap_or_default());
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions {
        viewport,
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(without_system_menu)),
        ..Default::default()
    };
    eframe::run_native("Milepost", options, Box::new(create)).map_err(|cause| {
        format!("cannot open the window: {cause}\nThe commands need no display; `milepost --help` lists them.")
    })
}

/// The Quit of macOS's own menu ends the process at once. Without it, Cmd+Q reaches ours, which asks about unsaved work.
#[cfg(target_os = "macos")]
fn without_system_menu(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    builder.with_default_menu(false);
}

impl App {
    pub fn new(ctx: &egui::Context, options: Options) -> Self {
        views::install_theme(ctx);
        let source = Source::default();
        let (document, draft) = source.open().expect("the bundled boards are tested");
        let model = Model::new(Opened::board(&source, document, draft));
        let mut controller = Controller::new(ctx, model, options.recovery, options.uses_system_dialogs);
        controller.begin(options.file);
        Self { controller, derived: Derived::default(), views: Views::default(), generation: 0, presses: 0 }
    }

    pub fn game(&self) -> &Game {
        &self.controller.model().state().game
    }

    pub fn draft(&self) -> &Draft {
        &self.controller.model().state().draft
    }

    /// Whether any work is still going on in the background.
    pub fn is_busy(&self) -> bool {
        status(&self.controller, &self.derived).activity.is_some() || self.controller.recovery().is_writing()
    }

    /// Where a milepost is in the window, once the map has been drawn.
    pub fn screen_position(&self, at: Point) -> Option<egui::Pos2> {
        Some(self.views.map_view()?.to_screen(self.draft().grid.position(at)))
    }

    /// Lets the window close only once there is no work to lose.
    fn answer_wish_to_close(&mut self, ctx: &egui::Context) {
        if !self.controller.has_quit() {
            self.controller.apply(Action::Leave(Leave::Quit), None);
        }
        if !self.controller.has_quit() {
            // There is a question to answer, and the window may be minimized or covered.
            let attention = ViewportCommand::RequestUserAttention(UserAttentionType::Informational);
            for command in
                [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus, attention]
            {
                ctx.send_viewport_cmd(command);
            }
        }
    }

    fn undo_group(&self, ctx: &egui::Context) -> Option<UndoGroup> {
        let field = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        (field.is_some() || is_dragging).then_some(UndoGroup { field, press: self.presses })
    }
}

fn status<'a>(controller: &'a Controller, derived: &'a Derived) -> Status<'a> {
    Status::of_all([Status { activity: controller.activity(), crash: None }, derived.status()])
}

impl eframe::App for App {
    /// This alone runs while the window is hidden, so all that keeps work safe is here.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.controller.take_news();
        if ctx.input(|input| input.viewport().close_requested()) {
            self.answer_wish_to_close(ctx);
        }
        // A drag changes the state in every frame, and is kept once it ends.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.controller.keep_unsaved_work();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.presses += u64::from(ui.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Enter)));
        let model = self.controller.model();
        if std::mem::replace(&mut self.generation, model.generation) != model.generation {
            (self.derived, self.views) = Default::default();
        }
        self.derived.update(ui.ctx(), model);
        let inputs = Inputs {
            model,
            derived: &self.derived,
            dialogs: self.controller.dialogs(),
            status: status(&self.controller, &self.derived),
            recovery_trouble: self.controller.recovery().trouble(),
        };
        let mut actions = self.views.ui(ui, inputs);
        // The changes of this frame were worked out on the state that an undo takes away.
        if actions.iter().any(|action| matches!(action, Action::Undo | Action::Redo)) {
            actions.retain(|action| !matches!(action, Action::Change(_)));
        }
        let undo_group = self.undo_group(ui.ctx());
        for action in actions {
            self.controller.apply(action, undo_group);
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, RECENT_KEY, &self.controller.model().recent);
    }
}
