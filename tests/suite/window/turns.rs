//! The My turn page: a game night, click by click.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use milepost::app::Options;
use milepost::board::Demand;
use milepost::game::Player;
use milepost::money::Money;

use super::Window;
use crate::events::river_valley;
use crate::support::{Folder, edge, point};

/// Three players on the default board, of whom the user is Green, with cards 7, 8 and 9.
pub fn new_game(options: Options) -> Window {
    let mut window = Window::with(options);
    ["Game", "I am Green"].into_iter().for_each(|name| window.press(name));
    window.fill("Card's number", "7");
    ["8", "9"].into_iter().for_each(|card| window.enter(card));
    window.press("Start the game");
    window
}

/// Blue's train stands at Ash, with a card for Wool to Birch and two blank ones.
fn valley(folder: &Folder) -> Window {
    let (board, mut game) = river_valley();
    game.players[0].hand.resize(3, Vec::new());
    let mut draft = board.draft().clone();
    draft.cards = vec![vec![Demand { load: "Wool".into(), to: "Birch".into(), pays: Money(3) }]];
    folder.write("valley.json", draft.to_text(None));
    Window::open(folder.write("game.json", milepost::json::to_text(&game)))
}

fn me(window: &Window) -> Player {
    let game = window.app().game();
    game.players[game.advised_seat()].clone()
}

#[test]
fn a_turn_is_one_click_and_what_it_built_stays_on_show_until_the_next() {
    let mut window = new_game(Options::default());
    assert_eq!((me(&window).name.as_str(), me(&window).cash), ("Green", Some(Money(50))));
    window.expect("Wins about round");
    window.press("Play this turn");
    let first = me(&window);
    assert!(first.cash < Some(Money(50)) && first.to_crayon.len() == first.track.len());
    assert_eq!(window.app().game().round, Some(2));
    window.expect("Still to crayon");
    window.press("End turn");
    assert!(!window.shows("Still to crayon"));
}

#[test]
fn a_delivery_is_two_clicks_and_the_number_of_the_new_card_and_undo_takes_it_back() {
    let folder = Folder::new();
    let mut window = valley(&folder);
    let before = window.app().game().clone();
    ["Pick up Wool.", "Run 8 to Birch.", "Deliver Wool, +$10M."].into_iter().for_each(|step| window.expect(step));
    window.press("Play this turn");
    assert_eq!((me(&window).cash, me(&window).hand.len()), (Some(Money(31)), 2));
    // A second click does not play on without the card.
    window.press("Play this turn");
    assert_eq!(window.app().game().round, Some(5));
    window.press("Undo");
    assert_eq!(*window.app().game(), before);

    // An event card is drawn first, and then the cursor is back in the search.
    ["Play this turn", "Event card", "Bonus", "Apply the event"].into_iter().for_each(|name| window.press(name));
    window.enter("1");
    assert_eq!((me(&window).cash, me(&window).hand.len()), (Some(Money(41)), 3));
    window.expect("Run 1 to the milepost 1 W of Birch.");
    window.press("Play this turn");
    assert_eq!((window.app().game().round, me(&window).train.at), (Some(6), Some(point("7,0"))));
}

#[test]
fn a_flood_says_whose_bridges_it_erases_holds_the_train_up_and_is_undone() {
    let folder = Folder::new();
    let mut window = valley(&folder);
    let before = window.app().game().clone();
    ["Event card", "Choose the river", "Ouse", "Apply the event"].into_iter().for_each(|name| window.press(name));
    assert_eq!(window.sections(), [7, 1]);
    window.expect("Erase Blue's bridge (3 E of Ash) and Red's bridge");
    window.expect("Your track is in 2 pieces");
    window.press("Play this turn");
    assert_eq!((me(&window).train.at, window.sections()), (Some(point("3,0")), vec![7, 1]));
    window.press("Play this turn");
    assert!(me(&window).track.contains(&edge("3,0 4,0")) && !window.shows("Flood of") && !window.shows("pieces"));
    (0..3).for_each(|_| window.key(Modifiers::COMMAND, Key::Z));
    assert_eq!(*window.app().game(), before);
}

#[test]
fn a_turn_by_hand_keeps_the_cash_and_the_rules() {
    let folder = Folder::new();
    let mut window = valley(&folder);
    ["By hand", "Pick up Wool"].into_iter().for_each(|name| window.press(name));
    window.drag("0,0 2,0 5,0");
    window.drag("5,0 4,0 3,0");
    window.expect("cannot get to 3 E of Ash");
    window.drag("5,0 6,0 8,0");
    ["By hand", "Deliver Wool", "By hand", "Upgrade to the Fast Freight", "End turn"]
        .into_iter()
        .for_each(|name| window.press(name));
    assert_eq!((me(&window).cash, window.app().game().round), (Some(Money(11)), Some(6)));
    for (typed, cash) in [("+19", 30), ("8+19", 27), ("-99", 27)] {
        window.fill("Cash", typed);
        assert_eq!(me(&window).cash, Some(Money(cash)));
    }
    window.expect("there is no credit");
}

#[test]
fn a_rival_costs_two_clicks_and_says_what_they_spent() {
    let folder = Folder::new();
    let mut window = valley(&folder);
    window.press("Draw for Red");
    window.drag("7,1");
    window.expect("2 sections for Red, $2M.");
    window.drag("8,1");
    window.expect("1 section for Red, $1M; $3M this turn.");
    window.expect("Spent $3M");
}

#[test]
fn a_line_that_ends_on_its_own_track_closes_a_loop() {
    let mut window = super::playing::game_on_tutorial(Options::default());
    window.press("Draw for Red");
    ["6,6", "10,6", "9,5", "8,6"].into_iter().for_each(|end| window.drag(end));
    assert_eq!(window.sections(), [0, 4, 0]);
}

#[test]
fn a_chosen_run_stays_chosen_across_pages_turns_and_a_restart() {
    let folder = Folder::new();
    let options = Options { recovery: Some(folder.path("recovery")), ..Options::default() };
    let mut window = new_game(options.clone());
    window.resize(1280.0, 1400.0);
    ["2.  ", "Players", "My turn", "Play this turn"].into_iter().for_each(|name| window.press(name));
    window.key(Modifiers::COMMAND, Key::Q);
    window.press("Save");
    window.enter(folder.path("evening.json").to_str().unwrap());
    let left = me(&window);
    drop(window);
    let mut window = Window::with(options);
    window.resize(1280.0, 1400.0);
    assert!(me(&window) == left && !left.run.is_empty());
    window.expect("This follows the run that you chose");
    window.press("Follow the best");
    assert!(me(&window).run.is_empty());
}

#[test]
fn a_game_of_the_first_release_asks_where_the_train_is() {
    let folder = Folder::with_samples();
    let mut window = Window::open(folder.path("game-format-1.json"));
    window.expect("Where is your train?");
    assert!(!window.shows("Play this turn"));
    window.drag("5,2");
    window.expect("Which way is your train heading?");
    window.drag("4,1");
    assert_eq!((me(&window).train.at, me(&window).train.from), (Some(point("5,2")), Some(point("4,1"))));
    assert!(!window.shows("is your train"));
}

#[test]
fn the_page_fits_half_a_screen_and_recovers_from_it() {
    let mut window = new_game(Options::default());
    let button = |window: &Window| window.0.get_by_label("Play this turn").rect();
    let (wide, first_card) = (button(&window), window.0.get_by_label("Remove card 1").rect());
    window.resize(640.0, 720.0);
    assert!(button(&window).right() < 640.0 && button(&window).bottom() < 690.0);
    window.resize(300.0, 720.0);
    window.resize(1280.0, 720.0);
    assert_eq!((button(&window), window.0.get_by_label("Remove card 1").rect()), (wide, first_card));
}
