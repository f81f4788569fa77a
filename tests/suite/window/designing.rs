use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use milepost::app::Options;
use milepost::board::{LinkKind, Source};

use super::Window;
use crate::support::{Folder, point};
use crate::tracing::{Photo, photograph};

#[test]
fn a_board_is_made_from_nothing_repriced_as_it_is_painted_saved_and_reopened() {
    let (folder, mut window) = (Folder::new(), Window::with(Options::default()));
    window.key(Modifiers::COMMAND, Key::N);
    window.press("Create");
    window.press("City tool");
    for (at, name) in [("4,4", "West"), ("20,4", "East")] {
        window.drag(at);
        window.enter(name);
    }
    window.drag("20,4 22,4");
    window.press("Stops tool");
    ["4,4", "22,4"].into_iter().for_each(|city| window.drag(city));
    window.expect("West to East: $11M");
    window.key(Modifiers::NONE, Key::B);
    window.drag("10,0 10,22");
    window.key(Modifiers::NONE, Key::W);
    window.drag("15,-1 15,25");
    window.expect("West to East: $14M");
    window.key(Modifiers::NONE, Key::L);
    ["30,10", "40,10"].into_iter().for_each(|end| window.drag(end));
    window.key(Modifiers::COMMAND, Key::S);
    window.enter(folder.path("mine.json").to_str().unwrap());
    let saved = Window::open(folder.path("mine.json")).app().draft().clone();
    assert_eq!(
        (&saved, saved.symbol(point("10,4")), saved.links[0].kind),
        (window.app().draft(), '^', LinkKind::Ferry)
    );
    (0..3).for_each(|_| window.key(Modifiers::COMMAND, Key::Z));
    assert!(window.app().draft().symbols().all(|(_, symbol)| symbol == '.'));
}

#[test]
fn findings_follow_edits_and_a_note_can_be_accepted() {
    let mut window = Window::open("tutorial");
    window.press("Design");
    window.expect("Clean");
    ["Brush tool", "clear"].into_iter().for_each(|name| window.press(name));
    window.drag("2,14");
    window.press("An island of 1 milepost");
    window.press("Accept island 2,14");
    assert_eq!(window.app().draft().accepted, ["island 2,14"]);
}

#[test]
fn the_studies_follow_a_price_and_every_form_opens() {
    let mut window = Window::open("europe");
    ["Design", "Matrix", "Mean", "Detours", "Audit", "Payoffs"].into_iter().for_each(|name| window.press(name));
    window.expect("The deck pays about");
    window.press("Compare");
    window.expect("0 change cost and 0 move");
    window.fill("Price of alpine", "1");
    assert!(window.shows("moves") && !window.shows("0 change cost and 0 move"));
    ["Board", "Links", "Waters", "Grow or crop", "Rules"].into_iter().for_each(|name| window.press(name));
    window.expect("Major cities to win");
}

#[test]
fn a_board_that_changes_on_disk_is_reloaded_unless_it_has_unsaved_changes() {
    let folder = Folder::with_samples();
    let (board, mut window) = (folder.read("board-format-1.json"), Window::open(folder.path("board-format-1.json")));
    folder.write("board-format-1.json", board.replace("Firth and Fell", "Second"));
    window.wait_until(|window| window.app().draft().name == "Second");
    ["Design", "Brush tool"].into_iter().for_each(|name| window.press(name));
    window.drag("4,3");
    folder.write("board-format-1.json", board.replace("Firth and Fell", "The third"));
    window.wait_until(|window| window.shows("you have unsaved changes"));
    assert_eq!(window.app().draft().symbol(point("4,3")), '^');
}

#[test]
fn an_unfinished_board_survives_a_kill() {
    let folder = Folder::new();
    let options = Options { recovery: Some(folder.path("recovery")), ..Options::default() };
    let mut window = Window::with(options.clone());
    ["Design", "City tool"].into_iter().for_each(|name| window.press(name));
    window.drag("30,40");
    window.enter("Denver");
    window.expect("has the same name");
    let draft = window.app().draft().clone();
    drop(window);
    let window = Window::with(options);
    assert_eq!(*window.app().draft(), draft);
}

#[test]
fn a_photograph_is_traced_by_clicks_and_kept_under_the_board() {
    let (Photo { pixels, clicks, .. }, folder) = (photograph("tutorial", false), Folder::new());
    pixels.save(folder.path("photo.png")).unwrap();
    let mut window = Window::open(folder.path("photo.png"));
    let (area, size) =
        (window.0.get_by_label("Photograph").rect(), egui::vec2(pixels.width() as f32, pixels.height() as f32));
    let groups = [("Three neighbours", &clicks.neighbours), ("empty sea", &clicks.sea)];
    for (target, pixels) in
        groups.into_iter().chain(clicks.examples.iter().map(|(name, pixels)| (name.as_str(), pixels)))
    {
        window.press(target);
        for pixel in pixels.iter().take(3) {
            window.drag_through(&[
                area.center() + (egui::Vec2::from(pixel) - size / 2.0) * (area.size() / size).min_elem()
            ]);
        }
    }
    window.key(Modifiers::COMMAND, Key::Q);
    window.expect("its clicks would be lost");
    window.press("Keep tracing");
    window.press("Use this board");
    let (right, _) = crate::tracing::score(&Source::Bundled("tutorial").draft().unwrap(), window.app().draft());
    assert!(right > 0.97 && window.app().draft().photo.is_some(), "{right}");
}

#[test]
fn an_import_lists_its_links_to_confirm_before_it_is_used() {
    let folder = crate::importing::folder_of(&crate::importing::master_map());
    let mut window = Window::open(folder.path("master_map.json"));
    window.expect("was taken for Venezia");
    window.fill("Price of Arhus to Venezia ferry", "6");
    window.press("Use this board");
    assert_eq!(window.app().draft().links[0].price, Some(milepost::money::Money(6)));
    assert!(!window.shows("Use this board"));
}

#[test]
fn the_editor_makes_a_gate_and_a_ferry_with_its_own_rules() {
    let mut window = Window::with(Options::default());
    window.key(Modifiers::COMMAND, Key::N);
    ["Create", "Link tool"].into_iter().for_each(|name| window.press(name));
    ["30,10", "40,10"].into_iter().for_each(|end| window.drag(end));
    ["Own rules", "Its own limit on players", "Lowest level of train", "Trains cross without stopping"]
        .into_iter()
        .for_each(|name| window.press(name));
    window.key(Modifiers::NONE, Key::Escape);
    ["Link tool", "gate"].into_iter().for_each(|name| window.press(name));
    ["4,4", "40,20"].into_iter().for_each(|end| window.drag(end));
    let [ferry, gate] = &window.app().draft().links[..] else { panic!("there should be two links") };
    assert_eq!((ferry.players, ferry.needs_level, ferry.stops), (Some(1), Some(2), Some(false)));
    assert_eq!((gate.kind, gate.price), (LinkKind::Gate, None));
}

#[test]
fn cities_and_rivers_are_named_from_the_keyboard_and_a_strait_becomes_a_barrier() {
    let folder = Folder::new();
    let city = |name: &str, at: &str| serde_json::json!({ "name": name, "size": "small", "at": at });
    let draft = crate::support::draft(serde_json::json!({
        "map": [". . . . .", " . . . . ."],
        "cities": [city("City 1", "8,0"), city("City 2", "0,0")],
        "waters": [{ "kind": "lake", "edges": ["0,0 2,0"] }, { "kind": "river", "edges": ["4,0 6,0", "5,1 6,0"] }],
    }));
    let barrier_key = Key::from_name(&(draft.water_kinds().len() + 1).to_string()).unwrap();
    let mut window = Window::open(folder.write("board.json", draft.to_text(None)));
    ["Design", "Board", "Walk the cities"].into_iter().for_each(|name| window.press(name));
    ["Ashby", "Tin, Wool", "Eastwick", "Tea"].into_iter().for_each(|text| window.enter(text));
    let cities = window.app().draft().cities.iter().map(|city| format!("{}: {}", city.name, city.loads.join("+")));
    assert_eq!(cities.collect::<Vec<_>>(), ["Eastwick: Tea", "Ashby: Tin+Wool"]);
    window.press("Walk the waters");
    window.key(Modifiers::NONE, barrier_key);
    window.enter("Wend");
    let draft = window.app().draft();
    assert_eq!((draft.barriers.len(), draft.waters.len(), draft.waters[0].label()), (1, 1, "Wend".into()));
}

#[test]
fn the_deck_is_typed_with_completion_or_pasted() {
    let mut window = Window::open("tutorial");
    ["Design", "Deck"].into_iter().for_each(|name| window.press(name));
    let before = window.app().draft().clone();
    let city = before.cities.iter().find(|city| !city.loads.is_empty()).unwrap();
    let (load, name) = (&city.loads[0], &city.name);
    [&load[..3], &name[..4], "23"].into_iter().for_each(|text| window.enter(text));
    assert_eq!(milepost::report::Report::of_deck(window.app().draft()).tables[0].row(0)[3].to_string(), "23");
    assert_eq!(window.app().draft().cards[0][0].to_string(), format!("{load} to {name}"));
    // A key in each frame: the Tab that follows an Enter stays in the grid.
    [Key::Enter, Key::Tab, Key::Tab].into_iter().for_each(|key| {
        window.0.event(egui::Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        })
    });
    window.settle();
    assert!(window.0.get_by_label("Grid of cards").is_focused());
    let typed = window.app().draft().clone();
    window.0.event(egui::Event::Paste(format!("2\t{load}\t{name}x\t7")));
    window.settle();
    window.expect("did you mean");
    assert_eq!(*window.app().draft(), typed);
    ["Close", "Grid of cards"].into_iter().for_each(|name| window.press(name));
    window.0.event(egui::Event::Paste(format!("2\t{load}\t{name}\t7")));
    window.settle();
    assert_eq!(window.app().draft().cards[1].iter().map(|demand| demand.pays.0).collect::<Vec<_>>(), [7]);
}

#[test]
fn compare_starts_from_the_board_as_it_was_opened() {
    let mut window = Window::open("tutorial");
    ["Design", "Compare", "Brush tool", "alpine"].into_iter().for_each(|name| window.press(name));
    window.expect(", 0 change cost");
    window.drag("12,0 12,14");
    assert!(window.shows("change cost") && !window.shows(", 0 change cost"));
    window.press("As it is");
    window.expect(", 0 change cost");
}

#[test]
fn a_deck_is_generated_and_an_outlier_is_made_fair() {
    let mut window = Window::open("tutorial");
    ["Design", "Deck", "Generate"].into_iter().for_each(|name| window.press(name));
    let generated = window.app().draft().clone();
    assert!(generated.cards.len() == 120 && !generated.chips.is_empty());
    window.0.get_by_label("Grid of cards").focus();
    window.settle();
    (0..2).for_each(|_| window.key(Modifiers::NONE, Key::Tab));
    window.enter("99");
    ["Audit", "Payoffs", "Make 1 outlier fair"].into_iter().for_each(|name| window.press(name));
    window.expect("Changed 1 payoff.");
    assert!(window.app().draft().cards[0][0].pays.0.abs_diff(generated.cards[0][0].pays.0) <= 1);
}

#[test]
fn a_playtest_is_played_replayed_and_marked_once_the_board_changes() {
    let mut window = Window::open("tutorial");
    ["Design", "Playtest", "Make a deck", "Generate", "Playtest"].into_iter().for_each(|name| window.press(name));
    [("Games to play", "3"), ("Players in a game", "2")].into_iter().for_each(|(name, text)| window.fill(name, text));
    window.press("Play the games");
    window.expect("A game lasts");
    window.expect("event cards are left out");
    ["Games", "2, "].into_iter().for_each(|name| window.press(name));
    window.wait_until(|window| window.shows("delivers"));
    ["Close the replay", "Brush tool"].into_iter().for_each(|name| window.press(name));
    window.drag("12,0 12,14");
    window.expect("changed since these games");
    ["The board last played", "Play the games"].into_iter().for_each(|name| window.press(name));
    window.expect("On the same shuffles as before");
    window.press("Play the games");
    window.expect("The two versions are the same");
}

#[test]
fn a_click_on_a_heading_sorts_the_rows_and_a_second_turns_them_round() {
    let mut window = Window::open("tutorial");
    ["Design", "Matrix"].into_iter().for_each(|name| window.press(name));
    let height_of = |window: &Window, city: &str| window.0.get_by_label_contains(&format!("{city}, ")).rect().top();
    for (upper, lower) in [("Highfold", "Saltby"), ("Saltby", "Highfold")] {
        window.press("From");
        window.wait_until(|window| height_of(window, upper) < height_of(window, lower));
    }
    assert!(height_of(&window, "Saltby") < height_of(&window, "Ashby"));
}
