//! The window, driven as a user would, with no display. The harness fails on any control without a name.

mod designing;
mod keeping;
mod looks;
mod paying;
mod planning;
mod playing;
mod renderer;
mod turns;

use std::time::{Duration, Instant};

use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use milepost::app::{App, Options};

use crate::support::point;

pub struct Window(Harness<'static, Option<App>>);

impl Window {
    pub fn with(options: Options) -> Self {
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            let (app, frame) =
                (app.get_or_insert_with(|| App::new(ui.ctx(), options.clone())), &mut eframe::Frame::_new_kittest());
            app.logic(ui.ctx(), frame);
            app.ui(ui, frame);
        };
        let builder = Harness::builder().with_size([1280.0, 720.0]).renderer(renderer::Renderer::default());
        let mut window = Self(builder.build_ui_state(frame, None));
        window.settle();
        window
    }

    pub fn open(file: impl Into<std::path::PathBuf>) -> Self {
        Self::with(Options { file: Some(file.into()), ..Options::default() })
    }

    pub fn app(&self) -> &App {
        self.0.state().as_ref().unwrap()
    }

    /// Runs frames until the work in the background has ended and `is_done` holds.
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let (began, mut calm_frames) = (Instant::now(), 0);
        while calm_frames < 3 {
            self.0.step();
            calm_frames = if self.app().is_busy() || !is_done(self) { 0 } else { calm_frames + 1 };
            assert!(began.elapsed() < Duration::from_secs(120), "the window never settled");
        }
    }

    pub fn settle(&mut self) {
        self.wait_until(|_| true);
    }

    pub fn sections(&self) -> Vec<usize> {
        self.app().game().players.iter().map(|player| player.track.len()).collect()
    }

    /// Asks to close while the window is hidden, when eframe runs no frame. Returns what the app asks of the system.
    pub fn close_while_hidden(&mut self) -> Vec<egui::ViewportCommand> {
        let mut input = egui::RawInput::default();
        let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
        (viewport.minimized, viewport.events) = (Some(true), vec![egui::ViewportEvent::Close]);
        let (ctx, app) = (self.0.ctx.clone(), self.0.state_mut().as_mut().unwrap());
        let output = ctx.run_logic(&input, |ctx| app.logic(ctx, &mut eframe::Frame::_new_kittest()));
        output.viewport_commands.into_values().flatten().collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        let texts = || {
            self.0
                .query_all_by(|_| true)
                .filter_map(|node| node.accesskit_node().label().or(node.value()))
                .collect::<Vec<_>>()
        };
        assert!(self.shows(text), "\"{text}\" is not in {:?}", texts());
    }

    /// Presses the last control whose name starts so.
    #[track_caller]
    pub fn press(&mut self, name: &str) {
        let label = name.to_owned();
        self.0
            .get_all_by(move |node| node.label().is_some_and(|text| text.starts_with(&label)))
            .last()
            .unwrap()
            .click();
        self.settle();
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.0.set_size(egui::vec2(width, height));
        self.settle();
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types where the cursor is, then Enter.
    pub fn enter(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
        self.key(Modifiers::NONE, Key::Enter);
    }

    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.0.get_by_label(name).focus();
        self.settle();
        self.key(Modifiers::COMMAND, Key::A);
        self.enter(text);
    }

    fn position(&self, at: &str) -> Pos2 {
        self.app().screen_position(point(at)).unwrap()
    }

    pub fn hover(&mut self, at: &str) {
        self.0.hover_at(self.position(at));
        self.settle();
    }

    pub fn drag_through(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            pressed,
            button: PointerButton::Primary,
            modifiers: Modifiers::NONE,
        };
        let moves = path[1..].iter().map(|&pos| Event::PointerMoved(pos));
        for event in [Event::PointerMoved(path[0]), button(path[0], true)]
            .into_iter()
            .chain(moves)
            .chain([button(path[path.len() - 1], false)])
        {
            self.0.event(event);
        }
        self.settle();
    }

    /// Presses on the first milepost of `line`, and lets go on the last. With one, that is a click.
    pub fn drag(&mut self, line: &str) {
        self.drag_through(&line.split(' ').map(|at| self.position(at)).collect::<Vec<_>>());
    }
}

/// For a key that must come in one frame with other events.
fn key_down(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}
