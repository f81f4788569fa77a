//! No work is lost: not the window's, and not what is on disk.

use egui::{Key, Modifiers, ViewportCommand};
use egui_kittest::kittest::Queryable;
use milepost::app::Options;

use super::playing::game_on_tutorial;
use super::{Window, key_down};
use crate::support::{Folder, edge, point};

const BOARD: &str = "board-format-1.json";
const GAME: &str = "game-format-1.json";

/// The sample game, with two sections drawn and not saved. Blue then has four.
fn game_with_new_track(path: std::path::PathBuf) -> Window {
    let mut window = Window::open(path);
    window.press("Draw tool");
    window.drag("6,3 10,3");
    assert_eq!(window.sections(), [4, 1]);
    window
}

fn type_path(window: &mut Window, path: std::path::PathBuf) {
    window.enter(path.to_str().unwrap());
}

#[test]
fn opening_the_open_game_again_and_answering_save_keeps_what_was_saved() {
    let folder = Folder::with_samples();
    let mut window = game_with_new_track(folder.path(GAME));
    window.key(Modifiers::COMMAND, Key::O);
    type_path(&mut window, folder.path(GAME));
    window.press("Save");
    assert_eq!(window.sections(), [4, 1]);
    window.key(Modifiers::COMMAND, Key::S);
    assert_eq!(Window::open(folder.path(GAME)).sections(), [4, 1]);
}

#[test]
fn dismissing_the_notice_of_an_outside_edit_does_not_let_a_save_replace_it() {
    let folder = Folder::with_samples();
    let mut window = Window::open(folder.path(BOARD));
    ["Design", "Brush tool"].into_iter().for_each(|name| window.press(name));
    window.drag("4,3");
    let outside = folder.read(BOARD).replace("Firth and Fell", "Edited outside");
    folder.write(BOARD, &outside);
    window.wait_until(|window| window.shows("you have unsaved changes"));
    window.key(Modifiers::NONE, Key::Escape);
    window.key(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read(BOARD), outside);
    window.press("Replace it");
    assert_eq!(Window::open(folder.path(BOARD)).app().draft().symbol(point("4,3")), '^');
}

/// The samples in `old`, opened, and then that folder renamed to `new`.
fn game_in_a_renamed_folder(folder: &Folder) -> Window {
    std::fs::create_dir(folder.path("old")).unwrap();
    for file in [BOARD, GAME] {
        std::fs::rename(folder.path(file), folder.path("old").join(file)).unwrap();
    }
    let window = game_with_new_track(folder.path("old").join(GAME));
    std::fs::rename(folder.path("old"), folder.path("new")).unwrap();
    window
}

#[test]
fn a_game_saved_into_its_renamed_folder_names_the_board_there() {
    let folder = Folder::with_samples();
    let mut window = game_in_a_renamed_folder(&folder);
    window.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    type_path(&mut window, folder.path("new/evening.json"));
    assert_eq!(Window::open(folder.path("new/evening.json")).sections(), [4, 1]);
}

#[test]
fn a_game_saved_away_from_its_lost_board_has_the_board_saved_first() {
    let folder = Folder::with_samples();
    let mut window = game_in_a_renamed_folder(&folder);
    window.key(Modifiers::COMMAND, Key::S);
    type_path(&mut window, folder.path("evening.json"));
    assert!(window.shows("is no longer at") && !folder.path("evening.json").exists());
    window.press("Save both");
    type_path(&mut window, folder.path("map.json"));
    assert_eq!(Window::open(folder.path("evening.json")).sections(), [4, 1]);
}

#[test]
fn a_game_whose_board_is_missing_offers_to_find_it() {
    let folder = Folder::with_samples();
    std::fs::rename(folder.path(BOARD), folder.path("moved.json")).unwrap();
    let mut window = Window::open(folder.path(GAME));
    window.expect("Find the board");
    window.press("Find the board");
    type_path(&mut window, folder.path("moved.json"));
    window.expect("(unsaved)");
    window.key(Modifiers::COMMAND, Key::S);
    assert_eq!(Window::open(folder.path(GAME)).sections(), [2, 1]);
}

#[test]
fn closing_a_hidden_window_brings_it_back_to_ask_about_unsaved_work() {
    let mut window = game_on_tutorial(Options::default());
    window.press("Draw tool");
    window.drag("4,6 10,6");
    let commands = window.close_while_hidden();
    assert!(commands.contains(&ViewportCommand::CancelClose) && commands.contains(&ViewportCommand::Minimized(false)));
    assert!(!commands.contains(&ViewportCommand::Close));
    window.close_while_hidden();
    window.settle();
    window.expect("Save the game?");
    window.press("Cancel");
    assert!(!window.shows("Save the game?"));
    assert!(!game_on_tutorial(Options::default()).close_while_hidden().contains(&ViewportCommand::CancelClose));
}

#[test]
fn quitting_asks_about_a_game_whose_file_has_been_deleted() {
    let folder = Folder::with_samples();
    let mut window = Window::open(folder.path(GAME));
    std::fs::remove_file(folder.path(GAME)).unwrap();
    window.key(Modifiers::COMMAND, Key::Q);
    window.expect("Save the game?");
}

#[test]
fn a_game_opens_with_its_track_in_place_after_its_board_was_grown() {
    let folder = Folder::with_samples();
    let mut window = Window::open(folder.path(BOARD));
    ["Design", "Board", "Prices and terrains", "Grow or crop"].into_iter().for_each(|name| window.press(name));
    window.fill("Mileposts at the left", "1");
    window.0.get_by_label("Resize").click();
    window.settle();
    window.key(Modifiers::COMMAND, Key::S);
    for _ in 0..2 {
        let mut window = Window::open(folder.path(GAME));
        assert_eq!(window.app().game().players[0].track, [edge("6,1 7,2"), edge("7,2 9,2")]);
        window.key(Modifiers::COMMAND, Key::S);
    }
}

#[test]
fn an_export_replaces_no_board_or_game() {
    let (folder, mut window) = (Folder::with_samples(), Window::open("tutorial"));
    let game = folder.read(GAME);
    ["4,6", "34,6"].into_iter().for_each(|city| window.drag(city));
    ["Export", "JSON"].into_iter().for_each(|name| window.press(name));
    type_path(&mut window, folder.path(GAME));
    window.press("Replace");
    assert_eq!(folder.read(GAME), game);
    window.expect("holds a game");
}

#[test]
fn a_game_is_not_saved_over_any_board() {
    let folder = Folder::with_samples();
    let (other, mut window) = (folder.write("other.json", folder.read(BOARD)), Window::open(folder.path(GAME)));
    window.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    type_path(&mut window, other);
    window.press("Replace");
    window.expect("holds a board");
    assert_eq!(folder.read("other.json"), folder.read(BOARD));
}

#[test]
fn the_highlighted_answer_to_a_clash_on_disk_keeps_both_files() {
    let folder = Folder::with_samples();
    let mut window = game_with_new_track(folder.path(GAME));
    let newer = folder.read(GAME).replace("Red", "Rosalind");
    folder.write(GAME, &newer);
    window.key(Modifiers::COMMAND, Key::S);
    window.press("Save as");
    type_path(&mut window, folder.path(GAME));
    window.press("Keep both");
    assert_eq!(folder.read(GAME), newer);
    assert_eq!(Window::open(folder.path("game-format-1-2.json")).sections(), [4, 1]);
}

#[test]
fn a_wish_to_quit_waits_for_the_save_before_it() {
    let folder = Folder::with_samples();
    let mut window = game_with_new_track(folder.path(GAME));
    for key in [Key::S, Key::Q] {
        let event = key_down(Modifiers::COMMAND, key);
        window.0.input_mut().events.push(event);
    }
    window.settle();
    assert!(window.shows("Saved ") && !window.shows("Save the game?"));
    assert_eq!(Window::open(folder.path(GAME)).sections(), [4, 1]);
}
