use egui::{Key, Modifiers};
use milepost::app::Options;
use milepost::money::Money;

use super::Window;
use crate::support::{Folder, edge};

pub fn game_on_tutorial(options: Options) -> Window {
    let mut window = Window::with(Options { file: Some("tutorial".into()), ..options });
    ["Game", "Next build"].into_iter().for_each(|name| window.press(name));
    window
}

#[test]
fn track_is_drawn_erased_and_undone() {
    let mut window = game_on_tutorial(Options::default());
    ["Draw tool", "Draw for Red"].into_iter().for_each(|name| window.press(name));
    window.drag("4,6 10,6 8,6");
    assert_eq!(window.app().game().players[1].track, [edge("4,6 6,6"), edge("6,6 8,6")]);
    window.key(Modifiers::NONE, Key::Num1);
    window.drag("6,6 10,6");
    window.expect("1 section for Blue, $1M. Passed over: Red has the section at 1 E of Ashby.");
    ["Line tool", "Draw for Green"].into_iter().for_each(|name| window.press(name));
    ["30,4", "36,4"].into_iter().for_each(|end| window.drag(end));
    window.press("Erase tool");
    window.drag("4,6 10,6");
    assert_eq!(window.sections(), [0, 0, 3]);
    window.key(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.sections(), [1, 2, 3]);
    window.key(Modifiers::COMMAND, Key::Z);
    window.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.sections(), [1, 2, 3]);
}

#[test]
fn a_plan_is_built_within_cash_undone_saved_and_reopened() {
    let (folder, mut window) = (Folder::new(), game_on_tutorial(Options::default()));
    ["Players", "Count cash", "Advice for Blue", "Green", "Next build"].into_iter().for_each(|name| window.press(name));
    window.fill("Cash", "6");
    ["4,6", "34,6"].into_iter().for_each(|city| window.drag(city));
    window.press("Build next turn");
    assert_eq!((window.sections(), window.app().game().players[2].cash), (vec![0, 0, 6], Some(Money(0))));
    window.expect("Your cash pays for none of it this turn.");
    window.fill("Cash", "50");
    window.press("Build this plan");
    let built = window.app().game().clone();
    assert!(window.sections()[2] > 15);
    window.key(Modifiers::COMMAND, Key::Z);
    assert!(window.sections()[2] == 6 && window.shows("Remove Eastwick"));
    window.key(Modifiers::COMMAND, Key::Y);
    window.key(Modifiers::COMMAND, Key::Q);
    window.expect("Save the game?");
    window.press("Save");
    window.enter(folder.path("evening.json").to_str().unwrap());
    assert_eq!(Window::open(folder.path("evening.json")).app().game().players, built.players);
    assert_eq!(folder.run("plan Ashby Eastwick --game evening.json --player Green --format json").json()["total"], 0);
}

#[test]
fn a_killed_window_gives_its_game_back_and_a_living_one_does_not() {
    let folder = Folder::new();
    let options = Options { recovery: Some(folder.path("recovery")), ..Options::default() };
    let mut first = game_on_tutorial(options.clone());
    first.press("Draw tool");
    first.drag("4,6 10,6");
    assert_eq!(Window::with(options.clone()).sections(), [0, 0, 0]);
    drop(first);
    assert!(Window::with(Options { file: Some("europe".into()), ..options.clone() }).shows("Restore"));
    let mut second = Window::with(options.clone());
    assert_eq!((second.sections(), second.app().draft().name.as_str()), (vec![3, 0, 0], "Tutorial"));
    second.expect("(unsaved)");
    second.key(Modifiers::COMMAND, Key::Q);
    second.press("Discard changes");
    drop(second);
    assert_eq!(Window::with(options).sections(), [0, 0, 0]);
}

#[test]
fn sections_that_no_longer_fit_are_named_and_saved_again() {
    let folder = Folder::with_samples();
    folder.write("board-format-1.json", folder.read("board-format-1.json").replace("\" . . . ^ #", "\" . . .   #"));
    let mut window = Window::open(folder.path("game-format-1.json"));
    window.press("Show them");
    window.expect("Blue's section 5,2 7,2");
    window.key(Modifiers::COMMAND, Key::S);
    window.expect("Saved");
    assert!(folder.read("game-format-1.json").contains("\"5,2 7,2\""));
}

#[test]
fn cards_from_the_deck_or_typed_are_listed_and_their_track_is_built() {
    let mut window = Window::with(Options::default());
    window.resize(1280.0, 1400.0);
    ["Game", "Start the game"].into_iter().for_each(|name| window.press(name));
    window.fill("Card's number", "7");
    assert_eq!(window.app().game().players[0].hand, window.app().draft().cards[6..7]);
    window.press("Type a card");
    window.fill("Load 1", "coa");
    window.fill("City 1", "chic");
    window.enter("23");
    assert_eq!(window.app().game().players[0].hand[1][0].pays, Money(23));
    window.press("Each demand");
    window.expect("draw from Chicago");
    window.expect("Change Coal to Chicago");
    window.press("Play this turn");
    assert!(window.sections()[0] > 3);
}

#[test]
fn saving_asks_before_it_replaces_a_file_that_has_changed_on_disk() {
    let folder = Folder::with_samples();
    let mut window = Window::open(folder.path("game-format-1.json"));
    let newer = folder.read("game-format-1.json").replace("Red", "Rosalind");
    folder.write("game-format-1.json", &newer);
    window.key(Modifiers::COMMAND, Key::S);
    assert!(window.shows("has changed on disk") && folder.read("game-format-1.json") == newer);
    window.press("Replace it");
    assert!(!folder.read("game-format-1.json").contains("Rosalind"));

    let newer = folder.read("board-format-1.json").replace("Firth and Fell", "Second");
    folder.write("board-format-1.json", &newer);
    window.wait_until(|window| window.app().draft().name == "Second");
    [Key::Z, Key::S].into_iter().for_each(|key| window.key(Modifiers::COMMAND, key));
    assert!(window.shows("Save both") && folder.read("board-format-1.json") == newer);
}
