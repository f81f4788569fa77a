use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use milepost::app::Options;

use super::{Window, key_down};
use crate::support::{self, Folder};

fn total(board: &'static str, stops: &[&str]) -> String {
    support::plan(&support::bundled(board), stops).total.to_string()
}

#[test]
fn two_clicks_on_the_default_board_give_the_total_and_hovering_previews_it() {
    let mut window = Window::with(Options::default());
    let at = |name: &str| window.app().draft().cities.iter().find(|city| city.name == name).unwrap().at.to_string();
    let (chicago, denver, total) = (at("Chicago"), at("Denver"), total("north-america", &["Chicago", "Denver"]));
    window.expect("Click two cities");
    window.drag(&chicago);
    window.hover(&denver);
    window.0.get_by_label(&total);
    assert!(!window.shows("Proven cheapest"));
    window.drag(&denver);
    window.0.get_by_label(&total);
    window.expect("Proven cheapest");
    window.expect("Mississippi 2");
}

#[test]
fn stops_are_typed_swapped_and_removed_from_the_keyboard() {
    let mut window = Window::open("europe");
    window.key(Modifiers::NONE, Key::Slash);
    ["zur", "Lisboa"].into_iter().for_each(|stop| window.enter(stop));
    window.expect(&total("europe", &["Zürich", "Lisboa"]));
    window.enter("Pariss");
    window.expect("did you mean Paris?");
    window.key(Modifiers::NONE, Key::Escape);
    window.press("Swap");
    window.expect("Lisboa is taken as reached");
    window.press("Remove Zürich");
    window.expect("Now click where to go");
    window.press("Winning network");
    window.expect(&total("europe", &["majors:7"]));
    window.expect("It leaves out");
    window.press("Trips");
    window.expect("Mileposts");
}

#[test]
fn each_page_explains_the_plan_and_a_price_or_an_alternative_changes_it() {
    let mut window = Window::open("tutorial");
    ["4,6", "34,6"].into_iter().for_each(|city| window.drag(city));
    for (page, says) in [
        ("Orders", "From Ashby go"),
        ("Why", "The cheapest step costs 1"),
        ("Cost from", "A ring marks each turn's $20M"),
        ("Shorter", "more saves"),
    ] {
        window.press(page);
        window.expect(says);
    }
    window.press("$");
    window.expect("A shorter way that you picked");
    window.press("Prices");
    window.fill("Price of clear", "100");
    window.expect("clear (was 1)");
    assert!(!window.shows("A shorter way that you picked") && !window.shows("Proven cheapest"));
}

#[test]
fn a_sketch_is_priced_beside_the_plan_and_avoided_places_are_kept_away_from() {
    let mut window = Window::open("tutorial");
    ["4,6", "8,6"].into_iter().for_each(|stop| window.drag(stop));
    window.key(Modifiers::NONE, Key::K);
    window.drag("4,6 5,5 7,5 8,6");
    window.expect("Your sketch costs $3M, $1M more than the plan.");
    window.key(Modifiers::NONE, Key::A);
    window.drag("6,6");
    window.expect("Your sketch costs $3M, the same as the plan.");
}

#[test]
fn a_bad_file_names_its_fault_and_the_window_keeps_its_board() {
    let folder = Folder::with_samples();
    let path = folder.write("bad.json", folder.read("board-format-1.json").replace("\"22,1\"", "\"23,1\""));
    let mut window = Window::open("tutorial");
    window.key(Modifiers::COMMAND, Key::O);
    window.enter(path.to_str().unwrap());
    window.expect("bad.json: cities[1] (Brae): there is no milepost at 23,1");
    assert_eq!(window.app().draft().name, "Tutorial");
    window.press("Mend it in Design mode");
    window.expect("1 error");
}

#[test]
fn the_ledger_exports_to_a_typed_path_but_never_over_the_board() {
    let folder = Folder::with_samples();
    let (board, mut window) = (folder.read("board-format-1.json"), Window::open(folder.path("board-format-1.json")));
    ["2,1", "22,1"].into_iter().for_each(|city| window.drag(city));
    ["Export", "CSV"].into_iter().for_each(|name| window.press(name));
    window.enter(folder.path("ledger").to_str().unwrap());
    assert_eq!(folder.read("ledger.csv"), folder.run("plan Åsgard Brae --board board-format-1.json --format csv").out);
    ["Export", "JSON"].into_iter().for_each(|name| window.press(name));
    window.enter(folder.path("board-format-1.json").to_str().unwrap());
    window.press("Replace");
    window.expect("choose another file");
    assert_eq!(folder.read("board-format-1.json"), board);
}

#[test]
fn the_menus_open_and_the_theme_changes() {
    let mut window = Window::with(Options::default());
    for (menu, entry) in [("File", "Trace a photo"), ("Edit", "Undo"), ("Boards", "europe"), ("View", "Keys and mouse")]
    {
        window.press(menu);
        window.expect(entry);
        window.key(Modifiers::NONE, Key::Escape);
    }
    ["View", "Light"].into_iter().for_each(|name| window.press(name));
    assert!(!window.0.ctx.global_style().visuals.dark_mode);
}

#[test]
fn enter_counts_when_it_comes_in_one_frame_with_the_last_letter() {
    let mut window = Window::open("tutorial");
    window.key(Modifiers::NONE, Key::Slash);
    for (start, last) in [("Ashb", "y"), ("Eastwic", "k")] {
        window.0.event(egui::Event::Text(start.into()));
        window.settle();
        let enter = key_down(Modifiers::NONE, Key::Enter);
        window.0.input_mut().events.extend([egui::Event::Text(last.into()), enter]);
        window.settle();
        window.0.key_up(Key::Enter);
    }
    window.expect("Proven cheapest");
}
