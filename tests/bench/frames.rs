//! Frames of the window, `ui` plus tessellation, with no display.

use std::time::{Duration, Instant};

use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use milepost::app::{App, Options};

use crate::{boards, quantile};

const FRAMES: usize = 200;
const MAP_CENTRE: Pos2 = pos2(720.0, 560.0);

struct Window {
    ctx: egui::Context,
    app: App,
    began: Instant,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) -> (f64, egui::PlatformOutput) {
        let (screen_rect, start) = (Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))), Instant::now());
        let input =
            RawInput { screen_rect, events, time: Some(self.began.elapsed().as_secs_f64()), ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, |ui| {
            let frame = &mut eframe::Frame::_new_kittest();
            self.app.logic(ui.ctx(), frame);
            self.app.ui(ui, frame);
        });
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        (start.elapsed().as_secs_f64() * 1e3, output.platform_output)
    }

    /// Waits for the work in the background, but not for ever.
    fn settle(&mut self) {
        let (mut calm, began) = (0, Instant::now());
        while calm < 3 && began.elapsed() < Duration::from_secs(20) {
            self.frame(Vec::new());
            calm = if self.app.is_busy() { 0 } else { calm + 1 };
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.frame(vec![
            Event::PointerMoved(pos),
            Event::PointerButton { pos, pressed, button: PointerButton::Primary, modifiers: Modifiers::NONE },
        ]);
    }

    fn click(&mut self, pos: Pos2) {
        [true, false].into_iter().for_each(|pressed| self.button(pos, pressed));
        self.settle();
    }

    fn press(&mut self, label: &str) {
        self.ctx.enable_accesskit();
        let nodes = self.frame(Vec::new()).1.accesskit_update.unwrap().nodes;
        self.ctx.disable_accesskit();
        let bounds = nodes
            .iter()
            .find(|(_, node)| node.label().is_some_and(|text| text.starts_with(label)))
            .and_then(|(_, node)| node.bounds());
        bounds.into_iter().for_each(|bounds| self.click(pos2(bounds.x0 as f32 + 5.0, bounds.y0 as f32 + 5.0)));
    }

    fn key(&mut self, key: Key) {
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        }]);
    }

    /// The 95th percentile while the pointer circles over the map, which pans it if the button is held.
    fn circle(&mut self, pans: bool) -> f64 {
        let at = |frame: usize| MAP_CENTRE + 260.0 * egui::Vec2::angled(frame as f32 * 0.05);
        pans.then(|| self.button(at(0), true));
        let times = (0..=FRAMES).map(|frame| self.frame(vec![Event::PointerMoved(at(frame))]).0).collect();
        pans.then(|| self.button(at(FRAMES), false));
        quantile(times, 0.95)
    }
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    println!("1920 x 1080, 95th percentile, milliseconds");
    for (label, path) in boards::all(folder.path()) {
        let (ctx, game) = (egui::Context::default(), folder.path().join("game.json"));
        std::fs::write(&game, milepost::json::to_text(&boards::mid_game(&path, 1, 2).0)).unwrap();
        let mut window = Window {
            app: App::new(&ctx, Options { file: Some(game), ..Options::default() }),
            ctx,
            began: Instant::now(),
        };
        window.settle();
        let mut figures = vec![("my turn", window.circle(false))];
        for (name, pages) in [
            ("next build", &["Next build"][..]),
            ("matrix", &["Design", "Matrix"]),
            ("audit", &["Audit"]),
            ("payoffs", &["Payoffs"]),
            ("deck", &["Deck"]),
        ] {
            pages.iter().for_each(|page| window.press(page));
            figures.push((name, window.circle(false)));
        }
        if label == "europe" {
            ["Playtest", "Play the games"].into_iter().for_each(|name| window.press(name));
            while window.app.is_busy() {
                window.settle();
            }
            figures.push(("playtest", window.circle(false)));
        }
        window.press("Plan");
        for (name, city) in [("preview", 0), ("plan", 1)] {
            window.click(window.app.screen_position(window.app.draft().cities[city].at).unwrap());
            figures.push((name, window.circle(false)));
        }
        ["Why", "Cost from"].into_iter().for_each(|page| window.press(page));
        figures.push(("heat", window.circle(false)));
        window.press("Ledger");
        let pan_and_zoom = |_| {
            let taken = window.circle(true);
            window.key(Key::Plus);
            taken
        };
        figures.push(("pan at the worst zoom", (0..14).map(pan_and_zoom).fold(0.0, f64::max)));
        println!(
            "{label:>8}: {}",
            itertools::join(figures.iter().map(|(name, taken)| format!("{name} {taken:.1}")), ", ")
        );
    }
}
