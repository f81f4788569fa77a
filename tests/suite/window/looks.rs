//! How the map and each page look, against the pictures in `tests/snapshots`.
//!
//! After a change that is meant, run `UPDATE_SNAPSHOTS=1 cargo test looks`, and look at the new pictures.

use egui_kittest::SnapshotOptions;
use milepost::app::Options;

use super::Window;
use super::turns::new_game;

impl Window {
    fn looks_like(&mut self, name: &str) {
        self.0.remove_cursor();
        self.settle();
        // Rounding differs a little between systems.
        let options = SnapshotOptions::new().max_failed_pixels(20);
        self.0.snapshot_options(name.to_lowercase().replace(' ', "-"), &options);
    }

    fn pages_look_right(&mut self, mode: &str, pages: &[&str]) {
        for page in pages {
            self.press(page);
            self.looks_like(&format!("{mode} {page}"));
        }
    }
}

fn small(mut window: Window) -> Window {
    window.resize(1000.0, 620.0);
    window
}

#[test]
fn the_map_in_both_themes() {
    let mut window = small(Window::open("europe"));
    for (theme, name) in [(egui::Theme::Light, "map light"), (egui::Theme::Dark, "map dark")] {
        window.0.ctx.set_theme(theme);
        window.looks_like(name);
    }
}

#[test]
fn the_pages_of_a_plan() {
    let mut window = small(Window::open("tutorial"));
    ["Ashby", "Eastwick", "Highfold"].into_iter().for_each(|city| window.fill("Add a stop", city));
    window.key(egui::Modifiers::NONE, egui::Key::Escape);
    window.pages_look_right("plan", &["Ledger", "Orders", "Trips", "Shorter", "Why", "Prices"]);
    window.press("Sketch tool");
    window.drag("4,6 10,6");
    window.pages_look_right("plan", &["Sketch"]);
}

#[test]
fn the_pages_of_a_game() {
    let mut window = small(new_game(Options::default()));
    window.pages_look_right("game", &["My turn", "Next build", "Players"]);
}

#[test]
fn the_pages_of_a_design() {
    let mut window = small(Window::open("tutorial"));
    ["Design", "Deck", "Generate"].into_iter().for_each(|name| window.press(name));
    window.pages_look_right("design", &["Deck", "Check", "Matrix", "Compare", "Audit", "Board"]);
    window.press("Playtest");
    [("Games to play", "4"), ("Players in a game", "2")].into_iter().for_each(|(name, text)| window.fill(name, text));
    window.press("Play the games");
    window.looks_like("design playtest");
}
